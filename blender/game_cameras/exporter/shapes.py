"""The shape of each object after its modifiers, and of whatever it scatters."""

from collections.abc import Hashable
from dataclasses import dataclass

import bpy
from mathutils import Matrix

from .. import markup
from ..level import instanced_collection
from .space import metres_per_unit

#: Blender gives the surface of any other type, such as text or a bevelled curve, as an instance of a mesh.
MESH = "MESH"


@dataclass
class Piece:
    """One mesh of an object's."""

    name: str
    #: A copy, in metres.
    mesh: bpy.types.Mesh
    #: Relative to the object, in Blender's space.
    matrix: Matrix


class Shapes:
    """It is taken in the scene's present frame."""

    def __init__(self, things: list[bpy.types.Object]) -> None:
        self.own: dict[bpy.types.Object, bpy.types.Mesh] = {}
        #: What Geometry Nodes, particles or instancing on vertices put about.
        self.instances: dict[bpy.types.Object, list[Piece]] = {}
        #: The bare line of each curve that is a rail.
        self.lines: dict[bpy.types.Object, bpy.types.Mesh] = {}
        #: The name that each copy's original has.
        self.names: dict[bpy.types.Mesh, str] = {}
        self._copies: dict[Hashable, bpy.types.Mesh] = {}
        self._take_surfaces(set(things))
        self._take_lines([thing for thing in things if thing.type == "CURVE" and markup.kind_of(thing) == "rail"])

    def _take_surfaces(self, things: set[bpy.types.Object]) -> None:
        depsgraph = bpy.context.evaluated_depsgraph_get()
        for found in depsgraph.object_instances:
            thing = found.object.original
            owner = found.parent.original if found.is_instance else thing
            if found.object.type != MESH or owner not in things or instanced_collection(owner) is not None:
                continue
            if not found.is_instance:
                if is_drawn_itself(thing):
                    self.own[thing] = self._copy(found.object, depsgraph)
                continue
            if thing != owner and markup.kind_of(thing) is not None and not thing.get("cam.solid"):
                continue
            mesh = self._copy(found.object, None)
            matrix = found.parent.matrix_world.inverted_safe() @ found.matrix_world
            if owner.type != MESH and owner not in self.own and thing == owner and is_identity(matrix):
                self.own[owner] = mesh
            else:
                self.instances.setdefault(owner, []).append(Piece(f"{owner.name} instance", mesh, matrix))

    def _copy(self, evaluated: bpy.types.Object, depsgraph: bpy.types.Depsgraph | None) -> bpy.types.Mesh:
        """Objects that share a mesh and its materials share the copy."""
        materials = tuple(slot.material.name if slot.material else "" for slot in evaluated.material_slots)
        identity = (evaluated.data.as_pointer(), materials)
        if identity not in self._copies:
            keeps_layers = depsgraph is not None
            copy = bpy.data.meshes.new_from_object(
                evaluated, preserve_all_data_layers=keeps_layers, depsgraph=depsgraph
            )
            copy.transform(Matrix.Scale(metres_per_unit(), 4))
            self.names[copy] = evaluated.data.name
            self._copies[identity] = copy
        return self._copies[identity]

    def _take_lines(self, curves: list[bpy.types.Object]) -> None:
        for curve in curves:
            data = curve.data
            data.bevel_depth = data.extrude = data.offset = 0
            data.bevel_object = None
            # A closed curve in 2D would be filled.
            data.dimensions = "3D"
        depsgraph = bpy.context.evaluated_depsgraph_get()
        for curve in curves:
            self.lines[curve] = bpy.data.meshes.new_from_object(curve.evaluated_get(depsgraph))
            self.lines[curve].transform(Matrix.Scale(metres_per_unit(), 4))


def is_drawn_itself(thing: bpy.types.Object) -> bool:
    """A render leaves out the pattern that a parent repeats, and may leave out that parent."""
    on_parts = ("VERTS", "FACES")
    if thing.parent is not None and thing.parent.instance_type in on_parts:
        return False
    scatters = thing.instance_type in on_parts or bool(thing.particle_systems)
    return bool(thing.show_instancer_for_render) or not scatters


def is_identity(matrix: Matrix) -> bool:
    tolerance = 1e-4
    return all(abs(matrix[row][column] - (row == column)) < tolerance for row in range(4) for column in range(4))
