"""Has Blender's own exporter encode meshes, with their materials and textures."""

import tempfile
from pathlib import Path

import bpy

from .glb import Glb

#: The custom property that says which mesh an object is only there to carry.
CARRIER = "game_cameras.mesh"


def encode(meshes: list[bpy.types.Mesh], skinned: list[bpy.types.Object]) -> Glb:
    """The file has the meshes in `Glb.mesh_numbers`, and no nodes but those of the `skinned` objects and their
    armatures, which are exported as they are, with their animations."""
    kept = detach([*dict.fromkeys(thing.find_armature() for thing in skinned)], skinned)
    top = bpy.context.scene.collection
    for collection in list(top.children):
        top.children.unlink(collection)
    for thing in list(top.objects):
        top.objects.unlink(thing)
    for thing in kept:
        top.objects.link(thing)
    for number, mesh in enumerate(meshes):
        carrier = bpy.data.objects.new("carrier", mesh)
        carrier[CARRIER] = number
        top.objects.link(carrier)
    bpy.context.view_layer.update()

    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "meshes.glb")
        run_exporter(path, has_animations=bool(skinned))
        glb = Glb.load(path)
    carriers = {number: node for number, node in enumerate(glb.nodes) if CARRIER in node.get("extras", {})}
    glb.mesh_numbers = {meshes[node["extras"][CARRIER]]: node["mesh"] for node in carriers.values() if "mesh" in node}
    glb.remove_nodes(set(carriers))
    return glb


def detach(armatures: list[bpy.types.Object], skinned: list[bpy.types.Object]) -> list[bpy.types.Object]:
    """The exporter reaches an object only through its parents, and they are about to leave the scene."""
    for thing in (*armatures, *skinned):
        parent = thing.find_armature() if thing in skinned else None
        if thing.parent != parent:
            world = thing.matrix_world.copy()
            thing.parent = parent
            thing.matrix_world = world
    return [*armatures, *skinned]


def run_exporter(path: Path, has_animations: bool) -> None:
    wanted = {
        "export_format": "GLB",
        "use_active_scene": True,
        "export_extras": True,
        "export_apply": True,
        "use_mesh_edges": True,
        "export_animations": has_animations,
        "export_frame_range": False,
        "export_current_frame": True,
        "export_rest_position_armature": False,
    }
    # Options come and go between versions of Blender.
    known = bpy.ops.export_scene.gltf.get_rna_type().properties.keys()
    bpy.ops.export_scene.gltf(filepath=str(path), **{name: value for name, value in wanted.items() if name in known})
