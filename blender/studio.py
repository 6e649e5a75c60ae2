"""Builds the sample scene, which has one of each kind of markup, and exports it.

    blender --background --factory-startup --python studio.py -- studio.blend studio.glb matrices.json

The matrices are Blender's own, for each animated camera in each of its frames.
"""

import json
import math
import sys
from pathlib import Path

import bpy
from mathutils import Vector

sys.path.append(str(Path(__file__).parent))
import export
from game_cameras.timing import keyed_frames

Point = tuple[float, float, float]
Markup = dict[str, str | float]


def finish(name: str, kind: str | None = None, markup: Markup | None = None) -> bpy.types.Object:
    """Names and marks up the object that was just added."""
    thing = bpy.context.object
    thing.name = name
    if kind:
        thing["cam"] = kind
        thing.display_type = "WIRE"
    for key, value in (markup or {}).items():
        thing[f"cam.{key}"] = value
    return thing


def block(name: str, centre: Point, size: Point) -> None:
    bpy.ops.mesh.primitive_cube_add(size=1, location=centre)
    finish(name).scale = size


def empty(name: str, place: Point, kind: str | None = None, markup: Markup | None = None) -> bpy.types.Object:
    bpy.ops.object.empty_add(type="CUBE" if kind == "zone" else "ARROWS", location=place)
    return finish(name, kind, markup)


def aim(thing: bpy.types.Object, place: Point, target: Point) -> None:
    thing.location = place
    thing.rotation_euler = (
        (Vector(target) - Vector(place)).to_track_quat("-Z", "Y").to_euler("XYZ", thing.rotation_euler)
    )


def camera(name: str, place: Point, target: Point, kind: str, markup: Markup | None = None) -> bpy.types.Object:
    bpy.ops.object.camera_add()
    thing = finish(name, kind, markup)
    thing.data.lens, thing.data.clip_end = 22, 500
    aim(thing, place, target)
    return thing


def key(thing: bpy.types.Object, frame: int) -> None:
    for path in ("location", "rotation_euler"):
        thing.keyframe_insert(path, frame=frame)


def scenery() -> None:
    """A lane that runs along +Y, with a station every few metres."""
    block("Floor", (0, 28, -0.5), (30, 76, 1))
    for side in (-1, 1):
        block("Side wall", (15 * side, 28, 2), (0.6, 76, 4))
        block("End wall", (0, 28 + 38 * side, 2), (30, 0.6, 4))
        for y in (4, 9, 12, 17, 20, 25, 28, 42, 45, 51):
            block("Post", (2.5 * side, y, 0.5), (0.3, 0.3, 1))
    block("Low wall", (-6, -2, 0.55), (4, 0.5, 1.1))
    block("Ledge", (10, 0, 1.2), (6, 10, 2.4))
    block("Tower", (-10, 58, 6), (4, 4, 12))
    for y in range(29, 43, 3):
        bpy.ops.mesh.primitive_cylinder_add(vertices=12, radius=0.4, depth=4, location=(-3.5, y, 2))
        finish("Pillar")
    empty("Start", (0, -3, 0.05), "anchor")


def placed_cameras() -> None:
    camera("Corner", (6, 11, 4), (0, 6.5, 1), "camera")
    empty("Hall", (0, 6.5, 1.5), "zone", {"camera": "Corner", "blend": 0.8}).scale = (2.5, 2.5, 1.5)

    camera("Watcher", (-11, 15, 5), (0, 14.5, 1), "camera", {"type": "pan", "subject_size": 0.45})
    empty("Square", (0, 14.5, 1), "zone", {"trigger": "sphere", "camera": "Watcher", "blend": 0}).scale = (2.8,) * 3

    camera("Swing", (3.5, 22.5, 2.2), (0, 22.5, 1), "camera", {"type": "pivot", "yaw_reach": 50})
    bpy.ops.mesh.primitive_cylinder_add(vertices=6, radius=2.8, depth=3, location=(0, 22.5, 1.5))
    finish("Rotunda", "zone", {"camera": "Swing", "blend": 0.8})

    bpy.ops.curve.primitive_bezier_curve_add()
    points = finish("Dolly track", "rail").data.splines[0].bezier_points
    for point, place, handle in zip(points, [(4, 25, 1.2), (5, 44, 4)], [(4, 6, 0), (-3, 6, 1)], strict=True):
        point.handle_left_type = point.handle_right_type = "FREE"
        point.co, point.handle_left, point.handle_right = (
            place,
            Vector(place) - Vector(handle),
            Vector(place) + Vector(handle),
        )
    guide = empty("Walk", (0, 28, 0), "rail")
    for number, along in enumerate((0, 14)):
        empty(f"Walk {number}", (0, along, 0)).parent = guide
    empty("Dolly", (4, 25, 1.2), "camera", {"type": "spline", "rail": "Dolly track", "guide": "Walk"})
    empty("Colonnade", (0, 35, 1.5), "zone", {"camera": "Dolly", "blend": 1}).scale = (3, 7, 1.5)


def settings_zones() -> None:
    empty("Vista", (0, 48, 2), "zone", {"follow.distance": 8, "depth": 2.5, "face": "Tower"}).scale = (9, 3, 2)
    bpy.ops.mesh.primitive_cube_add(size=1, location=(6.5, 48, 1.5))
    finish("Alcove", "zone", {"trigger": "box", "follow.fov_y": 75, "confine": 1}).scale = (4, 5, 3)
    empty("Sprinting", (0, -5, 0), "zone", {"trigger": "timer", "value": "sprint", "follow.lag": 0.2})
    empty("Tremor", (0, -6, 0), "zone", {"trigger": "timer", "after": 45, "every": 45, "fire": "edge", "shake": "Thud"})


def cut_scene() -> None:
    """A camera on a scaled, turning crane, and one that a constraint aims while it zooms and pulls focus."""
    crane, rider = empty("Crane arm", (0, 54, 1)), camera("Crane", (0, -3, 1), (0, 0, 0), "camera")
    rider.parent, crane.scale = crane, (1.5,) * 3
    for frame, turn, place in ((1, 0, (0, -3, 0.6)), (61, 110, (0, -5, 3))):
        crane.rotation_euler.z = math.radians(turn)
        aim(rider, place, (0, 0, 0))
        key(crane, frame)
        key(rider, frame)

    mark, tracker = (
        empty("Mark", (0, 54, 1.4)),
        camera("Tracker", (2, 50.5, 1.5), (0, 54, 1.4), "camera", {"sway": 0.3}),
    )
    tracker.constraints.new("TRACK_TO").target = mark
    tracker.data.dof.use_dof, tracker.data.dof.focus_object, tracker.data.dof.aperture_fstop = True, mark, 0.8
    for frame, place, lens in ((1, (0, 54, 1.4), 60), (25, (0, 54, 1.4), 60), (73, (-8, 58, 6), 28)):
        mark.location, tracker.data.lens = place, lens
        key(mark, frame)
        tracker.data.keyframe_insert("lens", frame=frame)

    empty("Arrival", (0, 54, 1.5), "sequence", {"shots": "Crane, Tracker", "blend_out": 1})
    bpy.ops.mesh.primitive_plane_add(size=2, location=(0, 54.7, 0.03))
    finish("Pad", "zone", {"trigger": "surface", "solid": 1, "fire": "once", "sequence": "Arrival", "shake": "Thud"})


def melee_and_shake() -> None:
    """The anchor is where the attacker stands, and faces +Y. It is turned, to show that clips don't mind."""
    anchor = empty("Fight", (-9, 6, 0), "anchor")
    anchor.rotation_euler.z = math.radians(90)
    for name, side in (("Punch left", -1), ("Punch right", 1)):
        take = camera(name, (0, 0, 0), (0, 1, 0), "clip", {"move": "punch", "anchor": "Fight"})
        take.parent = anchor
        for frame, place in ((1, (2.2 * side, -1.6, 1.7)), (15, (2.3 * side, 0.2, 1.1)), (31, (2.6 * side, 1.4, 1.3))):
            aim(take, place, (0, 0.7, 1.3))
            key(take, frame)

    thud = camera("Thud", (-12, 0, 2), (-12, 1, 2), "shake")
    for step, size in enumerate((0, 1, -0.6, 0.3, -0.1, 0)):
        thud.location.z, thud.rotation_euler.x = 2 - 0.08 * size, math.radians(90 - 2 * size)
        key(thud, 1 + 2 * step)


def measure(thing: bpy.types.Object, frame: int) -> list[float]:
    scene = bpy.context.scene
    scene.frame_set(frame)
    size = {"x": scene.render.resolution_x, "y": scene.render.resolution_y}
    projection = thing.calc_matrix_camera(bpy.context.evaluated_depsgraph_get(), **size)
    fov_y = 2 * math.atan(1 / projection[1][1])
    focus = thing.data.dof.focus_object
    distance = thing.data.dof.focus_distance
    if focus is not None:
        distance = -(thing.matrix_world.normalized().inverted() @ focus.matrix_world.translation).z
    rows = [value for row in thing.matrix_world[:3] for value in row]
    return [round(value, 6) for value in (*rows, fov_y, distance)]


def main(blend: Path, glb: Path, matrices: Path) -> None:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    for part in (scenery, placed_cameras, settings_zones, cut_scene, melee_and_shake):
        part()
    bpy.context.preferences.filepaths.save_version = 0
    bpy.ops.wm.save_as_mainfile(filepath=str(blend), compress=True)

    cameras = [thing for thing in bpy.context.scene.objects if thing.type == "CAMERA" and keyed_frames(thing)]
    about = (
        "For each frame: the top three rows of matrix_world with +Z up, the vertical field of view, the focus distance"
    )
    frames = {thing.name: [measure(thing, frame) for frame in keyed_frames(thing)] for thing in cameras}
    text = json.dumps({"about": about, "fps": bpy.context.scene.render.fps, "cameras": frames})
    matrices.write_text(text.replace("], ", "],\n") + "\n")
    if not export.export(glb):
        sys.exit(export.FAILED)


if __name__ == "__main__":
    main(*(Path(argument).resolve() for argument in sys.argv[-3:]))
