"""Mistakes are listed by object, by the exporter, by the command line, and by `check` after Blender's own exporter."""

import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any
from unittest import mock

import bpy
from support import SceneTest, add, block, camera, collection, curve, key

from game_cameras import catalogue, checks, exporter
from game_cameras.exporter import nodes

SCRIPT = Path(__file__).parent.parent / "export.py"
#: Opens a file and runs a script. It ends at once, for the reason in `run.py`.
AS_BLENDER = """
import bpy, os, runpy, sys
bpy.ops.wm.open_mainfile(filepath=sys.argv[1])
try:
    runpy.run_path(sys.argv[2], run_name="__main__")
except SystemExit as stop:
    os._exit(stop.code)
os._exit(0)
"""
LINE = [(0, 0, 0), (4, 0, 0)]


def two_lines() -> None:
    curve("It", LINE, kind="rail").data.splines.new("POLY").points.add(1)


def ball() -> None:
    bpy.ops.mesh.primitive_uv_sphere_add()
    add("It", bpy.context.object.data, kind="zone")


def excluded_rail() -> None:
    collection("Old", curve("Track", LINE, kind="rail")).exclude = True
    camera("It", type="spline", rail="Track")


def still_shot() -> None:
    key(camera("Held"), "location", {1: (3, -6, 2), 25: (3, -6, 2)})
    add("It", kind="sequence", shots="Held")


def marked(**markup: Any) -> Callable[[], object]:
    return lambda: add("It", **markup)


def filmed(**markup: Any) -> Callable[[], object]:
    return lambda: camera("It", **markup)


#: How to make each, and the start of what is said of it.
ERRORS: list[tuple[Callable[[], object], str]] = [
    (marked(kind="zoen"), "there is no kind `zoen`; did you mean `zone`?"),
    (marked(camera="follow"), "has markup, but no `cam`"),
    (filmed(type="follow", distanse=3), "it can't have `cam.distanse`; did you mean `distance`?"),
    (filmed(fov_y=200), "`cam.fov_y` must be from 1 to 170, not 200"),
    (filmed(type="pan", screen_position=[0.1]), "`cam.screen_position` must be 2 numbers"),
    (filmed(type="follow", eye_spline=[5, 1, 0, 1]), "`cam.eye_spline` must be 1 to 8 keys"),
    (filmed(type="spline"), "it needs a rail"),
    (filmed(type="spline", rail="Floor"), "`cam.rail` names `Floor`, which isn't marked as a rail"),
    (filmed(type="spline", rail="Flor"), "`cam.rail` names `Flor`, and there is no such object"),
    (excluded_rail, "`cam.rail` names `Track`, which is in an excluded collection"),
    (filmed(parts="subject, composer"), "it must have one body"),
    (filmed(type="pan", extends="follow"), "it can have only one of"),
    (filmed(**{"driven.zoom.by": "speed"}), "a driven setting needs"),
    (lambda: setattr(camera("It").data, "type", "ORTHO"), "it is orthographic"),
    (marked(kind="clip"), "it plays its animation, so it must be a camera object"),
    (filmed(kind="shake"), "it is a shake, but has no animation"),
    (marked(kind="zone", blend=1), "`cam.blend` needs a camera"),
    (marked(kind="zone", fire="twice"), "`cam.fire` must be one of continuous, edge, once"),
    (marked(kind="zone", trigger="convex"), "a convex shape needs a mesh"),
    (marked(kind="zone", **{"follow.distance": -1}), "`cam.follow.distance` must be from"),
    (lambda: block("It", (0, 0, 0), (1, 1, 0), kind="zone"), "it is flat"),
    (ball, "it has 482 corners"),
    (two_lines, "a rail must be one line or one ring"),
    (marked(kind="rail"), "a rail needs a curve"),
    (marked(kind="sequence"), "it needs a shot"),
    (marked(kind="sequence", shots="follow"), "the shot `follow` needs a time"),
    (still_shot, "the shot `Held` needs a time"),
    (marked(kind="interest"), "it needs a range"),
]


class Exporter(SceneTest):
    def test_each_error_names_its_object_and_leaves_the_old_level(self) -> None:
        for make, message in ERRORS:
            with self.subTest(message):
                self.setUp()
                make()
                self.level.write_text("old")
                mistakes = self.mistakes()
                self.assertEqual(len(mistakes), 1, mistakes)
                self.assertTrue(mistakes[0].startswith(f"error: It: {message}"), mistakes)
                self.assertEqual(self.level.read_text(), "old")

    def test_the_game_refuses_each_of_those_too(self) -> None:
        for make, message in ERRORS:
            with self.subTest(message):
                self.setUp()
                make()
                with (
                    mock.patch.object(checks, "check", return_value=[]),
                    mock.patch.object(nodes, "check_rail", return_value=[]),
                    mock.patch.object(nodes, "check_volume", return_value=[]),
                ):
                    self.assertEqual(self.mistakes(), [])
                self.assertIn("`It`", self.lab("check", self.level, status=2).stderr)

    def test_all_are_listed_at_once(self) -> None:
        camera("B", fov_y=0, zoom=0)
        add("A", kind="interest")
        self.assertEqual([mistake.split(": ")[1] for mistake in self.mistakes()], ["A", "B", "B"])

    def test_a_name_that_the_game_may_have_is_only_warned_of_until_its_rig_is_given(self) -> None:
        def build() -> None:
            add("Hall", kind="zone", camera="hero", shake="thud", **{"hero.roll": 5})

        build()
        mistakes = self.mistakes()
        self.assertEqual(len(mistakes), 3)
        self.assertTrue(all(mistake.startswith("warning: Hall: ") for mistake in mistakes))
        self.assertTrue(self.level.exists())

        self.setUp()
        build()
        rig = self.folder / "rig.toml"
        rig.write_text("version = 1\n[shakes.thud]\n[cameras.hero]\nextends = 'follow'\nadd_parts = ['roll']")
        self.assertEqual(exporter.export(self.level, catalogue.load(rig=rig)), [])
        self.lab("check", self.level, "--rig", rig)


class CommandLine(SceneTest):
    def run_script(self, *arguments: str | Path) -> subprocess.CompletedProcess[str]:
        """As `blender level.blend --python export.py -- ...` does."""
        blend = self.folder / "level.blend"
        bpy.ops.wm.save_as_mainfile(filepath=str(blend))
        before = blend.read_bytes()
        command = [sys.executable, "-I", "-B", "-c", AS_BLENDER, blend, SCRIPT, "--", *arguments]
        finished = subprocess.run(command, capture_output=True, text=True)
        self.assertEqual(blend.read_bytes(), before)
        return finished

    def test_it_exports(self) -> None:
        camera()
        self.assertEqual(self.run_script(self.level).returncode, 0)
        self.assertEqual(self.check()["cameras"], 1)

    def test_it_fails_with_a_status(self) -> None:
        self.assertEqual(self.run_script("level.obj").returncode, 2)
        unwritable = self.run_script(self.folder / "none" / "level.glb")
        self.assertEqual(unwritable.returncode, 2)
        self.assertIn("level.glb can't be written: No such file", unwritable.stderr)

        camera(fov_y=0)
        mistaken = self.run_script(self.level)
        self.assertEqual(mistaken.returncode, 2)
        self.assertIn("error: Shot: `cam.fov_y` must be from 1 to 170", mistaken.stderr)
        self.assertFalse(self.level.exists())


class BlendersOwnExporter(SceneTest):
    def checked(self, status: int = 0, **options: bool) -> str:
        bpy.ops.export_scene.gltf(filepath=str(self.level), **options)
        finished = self.lab("check", self.level, status=status)
        return finished.stdout + finished.stderr

    def test_no_custom_properties(self) -> None:
        camera()
        self.assertIn("it has no custom properties at all", self.checked(export_cameras=True))

    def test_no_cameras(self) -> None:
        camera()
        add("Start", kind="anchor")
        self.assertIn("it has no cameras", self.checked(export_extras=True))
        add("Hall", kind="zone", camera="Shot")
        self.assertIn("Include > Cameras", self.checked(status=2, export_extras=True))

    def test_markup_on_a_mesh_s_data(self) -> None:
        hall = block("Hall", (0, 0, 0))
        hall.data.name = "Hall mesh"
        hall.data["cam"] = "zone"
        self.assertIn("the mesh data `Hall mesh` has markup", self.checked(export_extras=True))
        self.assertIn("its data has markup", self.mistakes()[0])

    def test_a_dropped_zoom(self) -> None:
        key(camera().data, "lens", {1: 50, 20: 20})
        self.assertIn("if `Shot` or another camera zooms", self.checked(export_extras=True, export_cameras=True))

    def test_a_level_that_has_lost_nothing_gets_no_warning(self) -> None:
        add("Hall", kind="zone", camera="top_down")
        add("For renders", bpy.data.cameras.new("For renders"))
        self.assertNotIn("warning", self.checked(export_extras=True, export_cameras=True))
