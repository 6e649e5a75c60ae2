"""Exports the open Blender scene as a level with camera markup.

    blender --background level.blend --python export.py -- level.glb

Beyond Blender's own exporter, it bakes constraints, turns curves into rails and writes animated lenses. It changes
the scene in memory to do so, and never saves it.
"""

import json
import math
import struct
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import bpy

Json = dict[str, Any]
FLOAT = 5126


def fov_y(camera: bpy.types.Object) -> float:
    """In radians, for the shape of the scene's render size."""
    corner = camera.data.view_frame(scene=bpy.context.scene)[0]
    return 2 * math.atan(abs(corner.y / corner.z))


def focus_distance(camera: bpy.types.Object) -> float:
    """Along the view, to the focus object if there is one."""
    target = camera.data.dof.focus_object
    if target is None:
        return float(camera.data.dof.focus_distance)
    return abs(float((camera.matrix_world.normalized().inverted() @ target.matrix_world.translation).z))


def movers(thing: bpy.types.Object, seen: set[str]) -> Iterator[bpy.types.Object]:
    """The object, and every other whose movement moves it."""
    seen.add(thing.name)
    yield thing
    for other in (thing.parent, *(getattr(constraint, "target", None) for constraint in thing.constraints)):
        if other is not None and other.name not in seen:
            yield from movers(other, seen)


def frames_of(thing: bpy.types.Object) -> range:
    """The frames over which anything that moves the object, or its lens, is animated."""
    owners = [owner for mover in movers(thing, set()) for owner in (mover, mover.data) if owner is not None]
    actions = [owner.animation_data.action for owner in owners if owner.animation_data]
    ends = [end for action in actions if action is not None for end in action.frame_range]
    return range(math.floor(min(ends)), math.ceil(max(ends)) + 1) if ends else range(0)


def sample(thing: bpy.types.Object, measure: Callable[[bpy.types.Object], Any]) -> list[Any]:
    """What `measure` gives in each of the object's frames."""
    values = []
    for frame in frames_of(thing):
        bpy.context.scene.frame_set(frame)
        values.append(measure(thing))
    return values


def select_only(thing: bpy.types.Object) -> None:
    bpy.ops.object.select_all(action="DESELECT")
    thing.select_set(True)
    bpy.context.view_layer.objects.active = thing


def sample_lenses(cameras: list[bpy.types.Object]) -> dict[str, dict[str, tuple[range, list[float]]]]:
    """For each camera, the lens values that change, by their glTF names. Depth of field also becomes markup."""
    lenses = {}
    for camera in cameras:
        measures: dict[str, Callable[[bpy.types.Object], float]] = (
            {"yfov": fov_y} if camera.data.type == "PERSP" else {}
        )
        if camera.data.dof.use_dof and camera.get("cam") in ("camera", "clip"):
            focus: dict[str, Callable[[bpy.types.Object], float]] = {
                "cam.focus_distance": focus_distance,
                "cam.aperture": lambda it: it.data.dof.aperture_fstop,
            }
            for key, measure in focus.items():
                camera[key] = measure(camera)
            measures |= focus
        samples = {key: sample(camera, measure) for key, measure in measures.items()}
        lenses[camera.name] = {
            key: (frames_of(camera), values) for key, values in samples.items() if len(set(values)) > 1
        }
    return lenses


def bake_constraints(cameras: list[bpy.types.Object]) -> None:
    """glTF has no constraints, so what they do becomes keys."""
    for camera in cameras:
        thing = camera
        while thing is not None:
            if thing.constraints:
                frames = frames_of(thing) or [bpy.context.scene.frame_start]
                select_only(thing)
                span = {"frame_start": frames[0], "frame_end": frames[-1]}
                bpy.ops.nla.bake(
                    **span, only_selected=False, visual_keying=True, clear_constraints=True, bake_types={"OBJECT"}
                )
            thing = thing.parent


def add_accessor(gltf: Json, data: bytearray, values: list[float]) -> int:
    packed = struct.pack(f"<{len(values)}f", *values)
    stored = struct.unpack(f"<{len(values)}f", packed)
    views, accessors = gltf.setdefault("bufferViews", []), gltf.setdefault("accessors", [])
    views.append({"buffer": 0, "byteOffset": len(data), "byteLength": len(packed)})
    data += packed
    shape = {"componentType": FLOAT, "type": "SCALAR", "count": len(values)}
    accessors.append({"bufferView": len(views) - 1, **shape, "min": [min(stored)], "max": [max(stored)]})
    return len(accessors) - 1


def add_lens_animation(path: Path, lenses: dict[str, dict[str, tuple[range, list[float]]]]) -> None:
    """Rewrites a .glb file with a KHR_animation_pointer channel for each lens value that changes."""
    glb = path.read_bytes()
    json_end = 20 + struct.unpack_from("<I", glb, 12)[0]
    gltf, data = json.loads(glb[20:json_end]), bytearray(glb[json_end + 8 :])
    # Blender's exporter times its own keys by the whole-number frame rate too.
    fps = bpy.context.scene.render.fps
    for number, node in enumerate(gltf.get("nodes", [])):
        for key, (frames, values) in lenses.get(node.get("name"), {}).items():
            pointer = (
                f"/cameras/{node['camera']}/perspective/yfov" if key == "yfov" else f"/nodes/{number}/extras/{key}"
            )
            target = {"path": "pointer", "extensions": {"KHR_animation_pointer": {"pointer": pointer}}}
            times = add_accessor(gltf, data, [frame / fps for frame in frames])
            sampler = {"input": times, "output": add_accessor(gltf, data, values)}
            animation = {
                "name": f"{node['name']} {key}",
                "samplers": [sampler],
                "channels": [{"sampler": 0, "target": target}],
            }
            gltf.setdefault("animations", []).append(animation)
    gltf["extensionsUsed"] = sorted({*gltf.get("extensionsUsed", []), "KHR_animation_pointer"})
    gltf["buffers"] = [{"byteLength": len(data)}]
    text = json.dumps(gltf, separators=(",", ":")).encode()
    text += b" " * (-len(text) % 4)
    chunks = struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(data), b"BIN\0") + data
    path.write_bytes(struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks)


def export(path: Path) -> None:
    scene = bpy.context.scene
    cameras = [thing for thing in scene.objects if thing.type == "CAMERA"]
    lenses = sample_lenses(cameras)
    bake_constraints(cameras)
    for curve in [thing for thing in scene.objects if thing.type == "CURVE" and thing.get("cam") == "rail"]:
        select_only(curve)
        bpy.ops.object.convert(target="MESH")
    scene.frame_set(scene.frame_start)
    wanted = {"export_extras": True, "export_cameras": True, "use_mesh_edges": True, "export_apply": True}
    bpy.ops.export_scene.gltf(filepath=str(path), export_format="GLB", export_frame_range=False, **wanted)
    if any(lenses.values()):
        add_lens_animation(path, lenses)


if __name__ == "__main__":
    if sys.argv[-2:-1] != ["--"] or not sys.argv[-1].endswith(".glb"):
        sys.exit(__doc__)
    export(Path(sys.argv[-1]).resolve())
