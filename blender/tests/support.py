"""Building scenes, exporting them, and playing the result with `camera-lab`, whose path is in `CAMERA_LAB`."""

import csv
import json
import math
import os
import subprocess
import tempfile
import unittest
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import bpy
from mathutils import Matrix, Quaternion, Vector

from game_cameras import catalogue, exporter
from game_cameras.exporter.glb import Glb

Point = tuple[float, float, float]

#: Blender's (x, y, z) is the game's (x, z, -y).
TO_GAME = Matrix.Rotation(-math.pi / 2, 4, "X")
FLOOR_TRIANGLES = 12
#: Metres and degrees by which the game may differ from Blender.
POSITION_TOLERANCE = 0.001
ANGLE_TOLERANCE = 0.05


@dataclass
class View:
    """In the game's space, with the field of view in degrees."""

    position: Vector
    rotation: Quaternion
    fov_y: float
    camera: str = ""
    is_cut: bool = False


def add(name: str, data: bpy.types.ID | None = None, place: Point = (0, 0, 0), **markup: Any) -> bpy.types.Object:
    """`kind` is the object's `cam`, and the other keywords are its `cam.` properties."""
    thing = bpy.data.objects.new(name, data)
    bpy.context.scene.collection.objects.link(thing)
    thing.location = place
    for key, value in markup.items():
        thing["cam" if key == "kind" else f"cam.{key}"] = value
    return thing


def block(name: str, place: Point, size: Point = (1, 1, 1), **markup: Any) -> bpy.types.Object:
    bpy.ops.mesh.primitive_cube_add(size=1)
    cube = bpy.context.object
    mesh = cube.data
    bpy.data.objects.remove(cube)
    thing = add(name, mesh, place, **markup)
    thing.scale = size
    return thing


def camera(name: str = "Shot", place: Point = (3, -6, 2), **markup: Any) -> bpy.types.Object:
    thing = add(name, bpy.data.cameras.new(name), place, **{"kind": "camera", **markup})
    thing.rotation_euler = (1.4, 0.1, 0.4)
    return thing


def curve(name: str, points: Iterable[Point], is_closed: bool = False, **markup: Any) -> bpy.types.Object:
    data = bpy.data.curves.new(name, "CURVE")
    data.dimensions = "3D"
    spline = data.splines.new("BEZIER")
    places = list(points)
    spline.bezier_points.add(len(places) - 1)
    for point, place in zip(spline.bezier_points, places, strict=True):
        point.co = place
        point.handle_left_type = point.handle_right_type = "AUTO"
    spline.use_cyclic_u = is_closed
    return add(name, data, **markup)


def key(owner: bpy.types.ID, path: str, values: dict[int, Any]) -> None:
    for frame, value in values.items():
        setattr(owner, path, value)
        owner.keyframe_insert(path, frame=frame)


def collection(name: str, *things: bpy.types.Object) -> bpy.types.LayerCollection:
    """Moves objects into a new collection."""
    new = bpy.data.collections.new(name)
    bpy.context.scene.collection.children.link(new)
    for thing in things:
        bpy.context.scene.collection.objects.unlink(thing)
        new.objects.link(thing)
    return bpy.context.view_layer.layer_collection.children[name]


def blender_views(thing: bpy.types.Object, frames: Iterable[int], metres_per_unit: float = 1.0) -> list[View]:
    """From Blender's own world and projection matrices."""
    scene = bpy.context.scene
    views = []
    for frame in frames:
        scene.frame_set(frame)
        depsgraph = bpy.context.evaluated_depsgraph_get()
        evaluated = thing.evaluated_get(depsgraph)
        world = TO_GAME @ evaluated.matrix_world
        projection = evaluated.calc_matrix_camera(depsgraph, x=scene.render.resolution_x, y=scene.render.resolution_y)
        fov_y = math.degrees(2 * math.atan(1 / projection[1][1]))
        views.append(View(world.translation * metres_per_unit, world.to_quaternion(), fov_y))
    return views


class SceneTest(unittest.TestCase):
    """Each test starts with a floor far below, since a level must have something to be played."""

    def setUp(self) -> None:
        bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
        self.scene = bpy.context.scene
        self.scene.frame_end = 60
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.level = self.folder / "level.glb"
        block("Floor", (0, 0, -500), (40, 40, 1))

    def mistakes(self) -> list[str]:
        return [str(mistake) for mistake in exporter.export(self.level, catalogue.load())]

    def export(self) -> dict[str, Any]:
        """Returns what `check` says of the level. Neither it nor the exporter may have anything against it."""
        self.assertEqual(self.mistakes(), [])
        return self.check()

    def check(self) -> dict[str, Any]:
        report = json.loads(self.lab("check", "--json", self.level).stdout)
        self.assertEqual(report["warnings"], [])
        return report

    def lab(self, *arguments: str | Path, status: int = 0) -> subprocess.CompletedProcess[str]:
        finished = subprocess.run([os.environ["CAMERA_LAB"], *arguments], capture_output=True, text=True)
        self.assertEqual(finished.returncode, status, finished.stderr)
        return finished

    def play(self, request: str, places: Iterable[Point], fps: float = 24) -> list[View]:
        """The game's view in each frame, with the player at each of these places of Blender's."""
        track = self.folder / "track.csv"
        trace = self.folder / "trace.csv"
        rows = [f"{frame / fps},{x},{z},{-y},{request}" for frame, (x, y, z) in enumerate(places)]
        track.write_text("\n".join(["t,x,y,z,request", *rows]))
        self.lab("run", "--level", self.level, "--track", track, "--out", trace)
        views = []
        for row in csv.DictReader(trace.read_text().splitlines()):
            position = Vector([float(row[axis]) for axis in "xyz"])
            rotation = Quaternion([float(row[f"q{axis}"]) for axis in "wxyz"])
            views.append(View(position, rotation, float(row["fov_y"]), row["camera"], row["cut"] == "1"))
        return views

    def assert_plays(self, name: str, expected: list[View], fps: float = 24) -> None:
        played = self.play(name, [(0, 0, 0)] * len(expected), fps)
        for frame, (ours, blenders) in enumerate(zip(played, expected, strict=True)):
            where = f"{frame} frames in"
            self.assertLess((ours.position - blenders.position).length, POSITION_TOLERANCE, where)
            for axis in (Vector((0, 0, 1)), Vector((0, 1, 0))):
                gap = (ours.rotation @ axis - blenders.rotation @ axis).length
                self.assertLess(math.degrees(gap), ANGLE_TOLERANCE, where)
            self.assertAlmostEqual(ours.fov_y, blenders.fov_y, delta=ANGLE_TOLERANCE, msg=where)

    def assert_plays_as_shown(self, thing: bpy.types.Object, frames: range, fps: float = 24) -> None:
        expected = blender_views(thing, frames)
        moved = (expected[0].position - expected[-1].position).length + abs(expected[0].fov_y - expected[-1].fov_y)
        self.assertGreater(moved, 0.5, "the scene is meant to move the camera")
        name = thing.name
        self.export()
        self.assert_plays(name, expected, fps)

    def node(self, name: str) -> dict[str, Any]:
        return next(node for node in Glb.load(self.level).nodes if node["name"] == name)

    def key_times(self, name: str) -> tuple[float, float]:
        """The seconds of the first and the last key of an object's."""
        glb = Glb.load(self.level)
        number = glb.nodes.index(self.node(name))
        for animation in glb.items("animations"):
            if animation["channels"][0]["target"].get("node") == number:
                times = glb.items("accessors")[animation["samplers"][0]["input"]]
                return times["min"][0], times["max"][0]
        raise AssertionError(f"{name} has no keys")
