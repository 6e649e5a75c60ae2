"""Makes a node for each object, as Blender shows it."""

from typing import Any

import bpy
from mathutils import Matrix

from .. import markup
from ..level import Level, instanced_collection
from ..mistakes import Mistake
from . import node as gltf_node
from . import space
from .animate import Placer, keys_of
from .camera_markup import lens_markup
from .glb import Glb
from .motion import Motion, Sample, frame_rate
from .node import Clock, Node
from .prepare import Placement
from .shape_checks import check_rail, check_volume, drawn_shape
from .shapes import Shapes

GENERATOR = "Game Cameras for Blender"
VOLUMES = ("zone", "volume")
FILMING = ("camera", "clip", "shake")


class NodeWriter:
    def __init__(self, level: Level, motions: dict[bpy.types.Object, Motion], shapes: Shapes) -> None:
        self.level = level
        self.motions = motions
        self.shapes = shapes
        self.roots: list[Node] = []
        self.mistakes: list[Mistake] = []
        #: The meshes that are left to Blender's own exporter whole, since bones bend them.
        self.skinned: list[bpy.types.Object] = []
        self._meshes: dict[bpy.types.Mesh, None] = {}
        self._first_frame = 0.0

    @property
    def meshes(self) -> list[bpy.types.Mesh]:
        return list(self._meshes)

    def add_scene(self, placements: list[Placement]) -> None:
        in_scene = {placement.thing for placement in placements}
        for placement in placements:
            thing = placement.thing
            is_plain = placement.is_rendered and markup.kind_of(thing) is None
            if thing.type == "MESH" and is_plain and thing.find_armature() in in_scene:
                self.skinned.append(thing)
        left_out = {*self.skinned, *(thing.find_armature() for thing in self.skinned)}
        self.roots = self.tree([placement for placement in placements if placement.thing not in left_out], Matrix())

    def write_into(self, glb: Glb) -> None:
        glb.document["asset"]["generator"] = f"{GENERATOR} {bpy.app.version_string}"
        for mesh, number in glb.mesh_numbers.items():
            glb.items("meshes")[number]["name"] = self.shapes.names[mesh]
        if glb.roots and space.metres_per_unit() != 1.0:
            in_metres = {"name": "Skinned", "scale": [space.metres_per_unit()] * 3, "children": glb.roots[:]}
            glb.roots[:] = [glb.add("nodes", in_metres)]
        clock = Clock(self._first_frame, frame_rate())
        glb.roots.extend([gltf_node.write(root, glb, clock) for root in self.roots])

    def tree(self, placements: list[Placement], offset: Matrix) -> list[Node]:
        """The nodes at the top of the scene, or of an instance of a collection, whose objects are moved by `offset`."""
        present = {placement.thing for placement in placements}
        nodes = {}
        top: list[Node] = []
        for placement in placements:
            is_child = placement.thing.parent in present and self.stays_child(placement.thing)
            nodes[placement.thing] = (self.node(placement, self.placer(placement.thing, is_child, offset)), is_child)
        for thing, (node, is_child) in nodes.items():
            (nodes[thing.parent][0].children if is_child else top).append(node)
        return top

    def stays_child(self, thing: bpy.types.Object) -> bool:
        """Any other object goes at the top, where its transform is simply the one that Blender shows."""
        parent = thing.parent
        is_resized = parent.type == "EMPTY" and markup.kind_of(parent) in VOLUMES
        if parent.type == "CAMERA" or is_resized or "animation" in markup.read(thing):
            return False
        if thing.type == "CAMERA":
            # Its parent is the camera that the markup is of, and it is only the lens.
            return markup.kind_of(thing) is None and markup.kind_of(parent) in FILMING
        return not any(space.has_shear(sample.local) for sample in self.motions[thing].on_frames)

    def placer(self, thing: bpy.types.Object, is_child: bool, offset: Matrix) -> Placer:
        convert = space.of_camera if thing.type == "CAMERA" else space.of_object
        size = Matrix()
        if thing.type == "EMPTY" and markup.kind_of(thing) in VOLUMES:
            # The game has an empty reach 1 m each way, before its scale.
            size = Matrix.Scale(thing.empty_display_size * space.metres_per_unit(), 4)

        def place(sample: Sample) -> Matrix:
            return convert(sample.local if is_child else offset @ sample.world) @ size

        return place

    def node(self, placement: Placement, place: Placer) -> Node:
        thing = placement.thing
        motion = self.motions[thing]
        node = Node(thing.name, place(motion.rest), extras_of(thing), lens=motion.rest.lens)
        self.add_shape(node, placement)

        lens_numbers = []
        if node.lens is not None:
            node.extras |= lens_markup(thing, motion, self.level, self.mistakes)
            lens_numbers = [name for name in node.lens.numbers if name in node.extras or not markup.is_markup(name)]
        node.keys = keys_of(motion, place, lens_numbers)
        node.animation_name = animation_name(thing)
        self._first_frame = min([self._first_frame, *(keys.frames[0] for keys in node.keys.values())])
        if not node.keys:
            node.extras.pop("cam.animation", None)

        collection = instanced_collection(thing)
        if collection is not None:
            node.children += self.tree(placement.contents, Matrix.Translation(-collection.instance_offset))
        return node

    def add_shape(self, node: Node, placement: Placement) -> None:
        thing = placement.thing
        kind = markup.kind_of(thing)
        own = self.shapes.own.get(thing)
        is_solid = bool(thing.get("cam.solid", placement.is_rendered and kind is None))
        is_drawn = is_solid or (placement.is_rendered and kind is None)

        if kind == "rail":
            line = self.shapes.lines.get(thing, own)
            node.line = line if line is not None and line.edges else None
            self.mistakes += check_rail(thing, node.line)
            if is_solid and own is not None and own is not line:
                node.children.append(Node(f"{thing.name} mesh", Matrix(), mesh=self.use(own)))
        elif own is not None and (is_drawn or kind in VOLUMES):
            node.mesh = self.use(own)
        if kind in VOLUMES:
            node.extras |= drawn_shape(thing)
            self.mistakes += check_volume(thing, own, node.extras, self.motions[thing].rest.world)
        if is_drawn:
            extras = {} if is_solid else {"cam.solid": 0}
            for piece in self.shapes.instances.get(thing, []):
                node.children.append(Node(piece.name, space.of_object(piece.matrix), extras, self.use(piece.mesh)))

    def use(self, mesh: bpy.types.Mesh) -> bpy.types.Mesh:
        self._meshes[mesh] = None
        return mesh


def extras_of(thing: bpy.types.Object) -> dict[str, Any]:
    """Its custom properties, the game's own too. Those that add-ons keep their settings in are left out."""
    is_add_ons = thing.bl_rna.properties.__contains__
    extras = {name: markup.plain(value) for name, value in thing.items() if not is_add_ons(name) and name != "cycles"}
    return extras | {markup.PREFIX + key: value for key, value in markup.read(thing).items()}


def animation_name(thing: bpy.types.Object) -> str:
    action = thing.animation_data.action if thing.animation_data else None
    return str(markup.read(thing).get("animation") or (action or thing).name)
