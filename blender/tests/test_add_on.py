"""The add-on, installed from the archive whose path is in `ADD_ON_ARCHIVE`, and worked by its buttons.

Blender as a module can't draw, so panels are drawn into a stand-in that checks each call against Blender's own API.
"""

import os
import sys
from dataclasses import dataclass, field
from types import SimpleNamespace
from typing import Any

import bpy
import bmesh
from support import SceneTest, add, blender_views, block, camera, key

MODULE = "bl_ext.user_default.game_cameras"
ops = bpy.ops.game_cameras


def setUpModule() -> None:
    assert os.environ.get("BLENDER_USER_RESOURCES"), "this would install it for the user"
    archive = os.environ["ADD_ON_ARCHIVE"]
    bpy.ops.extensions.package_install_files(filepath=archive, repo="user_default", enable_on_install=True)


def tearDownModule() -> None:
    bpy.ops.preferences.addon_disable(module=MODULE)
    assert not hasattr(bpy.types.Scene, "game_cameras")


@dataclass
class Button:
    operator: str
    text: str
    properties: SimpleNamespace = field(default_factory=SimpleNamespace)

    def press(self, **choices: Any) -> None:
        getattr(ops, self.operator.split(".")[1])(**vars(self.properties), **choices)


class Layout:
    """Every part of a panel adds to the same lists."""

    def __init__(self) -> None:
        self.labels: list[str] = []
        self.paths: list[str] = []
        self.buttons: list[Button] = []

    def __getattr__(self, name: str) -> Any:
        parameters = bpy.types.UILayout.bl_rna.functions[name].parameters

        def call(*arguments: Any, **keywords: Any) -> Any:
            assert keywords.keys() <= set(parameters.keys()), keywords
            assert "icon" not in keywords or keywords["icon"] in parameters["icon"].enum_items, keywords
            text = keywords.get("text", "")
            if name == "label":
                self.labels.append(text)
            if name == "prop":
                arguments[0].path_resolve(arguments[1])
                self.paths.append(arguments[1])
            if name.startswith("operator"):
                self.buttons.append(Button(arguments[0], text))
                getattr(ops, arguments[0].split(".")[1]).get_rna_type()
                return self.buttons[-1].properties
            return self

        return call

    def button(self, operator: str, **properties: Any) -> Button:
        matches = [button for button in self.buttons if button.operator == f"game_cameras.{operator}"]
        return next(button for button in matches if properties.items() <= vars(button.properties).items())


def drawn(name: str = "PT_object") -> Layout:
    layout = Layout()
    getattr(bpy.types, f"GAME_CAMERAS_{name}").draw(SimpleNamespace(layout=layout), bpy.context)
    return layout


def added(entry: str) -> bpy.types.Object:
    drawn("MT_add").button("add", entry=entry).press()
    return bpy.context.object


def choose(key: str, choice: str) -> None:
    drawn().button("choose", key=key).press(choice=choice)


def open_all_sections() -> None:
    is_open = sys.modules[f"{MODULE}.ui.panel"]._open_sections
    for button in drawn().buttons:
        if button.operator == "game_cameras.toggle_section" and button.text not in is_open:
            button.press()


def markup_of(thing: bpy.types.Object) -> dict[str, Any]:
    return {name: value.to_list() if hasattr(value, "to_list") else value for name, value in thing.items()}


class AddOn(SceneTest):
    def setUp(self) -> None:
        super().setUp()
        bpy.ops.wm.save_as_mainfile(filepath=str(self.folder / "level.blend"))

    def press_export(self) -> dict[str, Any]:
        drawn("PT_level").button("export").press()
        self.assertEqual(drawn("PT_level").labels, [])
        return self.check()

    def test_every_entry_of_the_add_menu_makes_something_that_exports(self) -> None:
        for button in drawn("MT_add").buttons:
            if button.properties.entry == "sequence":
                bpy.data.objects["Camera"].select_set(True)
            button.press()
            self.assertNotIn("(scenery)", [button.text for button in drawn().buttons])
        drawn("PT_files")
        report = self.press_export()
        self.assertEqual((report["cameras"], report["zones"]), (3, 2))

    def test_a_zone_asks_for_the_camera_that_was_selected_and_is_the_size_that_it_is_drawn(self) -> None:
        added("watching_camera").location = (5, 5, 3)
        zone = added("box")
        self.assertEqual(markup_of(zone), {"cam": "zone", "cam.trigger": "box", "cam.camera": "Camera"})
        reach = zone.empty_display_size * zone.scale.x
        self.press_export()
        for x, expected in ((reach + 0.05, "follow"), (reach - 0.05, "Camera")):
            self.assertEqual(self.play("follow", [(x, 0, 0)] * 2)[-1].camera, expected)

    def test_a_setting_has_the_range_and_the_description_of_the_registry(self) -> None:
        shot = added("camera")
        choose("type", "follow")
        button = drawn().button("set", key="distance")
        self.assertEqual(button.text, "4 m")
        button.press()
        self.assertIn('["cam.distance"]', drawn().paths)
        hints = shot.id_properties_ui("cam.distance").as_dict()
        declared = self.lab("init").stdout.split("[cameras.follow]")[1].split("\ndistance =")[0].rsplit("\n#", 1)[1]
        self.assertIn(f"({hints['min']:g} to {hints['max']:g} m)", declared)
        self.assertIn(hints["description"].split(".\n")[0][-20:], declared)

        drawn().button("clear", key="distance").press()
        self.assertEqual(markup_of(shot), {"cam": "camera", "cam.type": "follow"})

    def test_every_setting_that_the_panel_offers_for_any_type_is_one_that_the_game_takes(self) -> None:
        rail = added("rail")
        for line in self.lab("cameras").stdout.splitlines():
            shot = added("camera")
            choose("type", line.split()[0])
            open_all_sections()
            for button in drawn().buttons:
                if button.operator == "game_cameras.set":
                    button.press()
                if button.operator == "game_cameras.choose" and button.properties.key == "rail":
                    button.press(choice=rail.name)
            self.assertIn("cam.zoom", shot)
        ops.export()
        self.lab("check", self.level)

    def test_so_is_every_key_of_the_other_kinds(self) -> None:
        for entry in ("camera", "sequence", "shake", "rail", "box"):
            added(entry)
            if entry == "box":
                for name, choice in (("camera", "Camera"), ("shake", "Shake"), ("face", "Floor"), ("fire", "once")):
                    choose(name, choice)
            for button in drawn().buttons:
                if button.operator == "game_cameras.set" and button.properties.key != "value":
                    button.press()
        self.assertEqual(self.press_export()["zones"], 1)

    def test_a_picker_offers_only_what_fits(self) -> None:
        added("rail_camera")
        added("box")
        for key_name, wrong in (("camera", "Rail"), ("shake", "Dolly"), ("fire", "twice")):
            self.assertRaises(TypeError, choose, key_name, wrong)
        choose("camera", "follow")
        choose("shake", "shake")

    def test_a_rig_file_s_cameras_are_offered_and_a_broken_one_is_reported(self) -> None:
        rig = self.folder / "demo-rig.toml"
        rig.write_text("version = 1\n[cameras.hero]\nparts = ['subject', 'placed', 'roll']")
        zone = added("box")
        choose("camera", "hero")
        drawn().button("add_override").press(key="hero.roll")
        self.assertEqual(zone["cam.hero.roll"], 0)

        self.scene.game_cameras.rig = "//none.toml"
        self.assertIn("can't be read", " ".join(drawn("PT_level").labels))

    def test_parts_come_and_go_with_their_settings(self) -> None:
        shot = added("camera")
        choose("type", "spring_arm")
        drawn().button("set", key="distance").press()
        drawn().button("add_part").press(part="roll")
        drawn().button("add_part").press(part="leash")
        drawn().button("remove_part", part="roll").press()
        expected = {"cam": "camera", "cam.type": "spring_arm", "cam.add_parts": "leash", "cam.remove_parts": "arm"}
        self.assertEqual(markup_of(shot), expected)
        self.press_export()

    def test_a_setting_is_driven_by_a_curve(self) -> None:
        shot = added("camera")
        choose("type", "follow")
        drawn().button("drive", key="distance").press()
        drawn().button("edit_curve", index=-1).press()
        drawn().button("edit_curve", index=0).press()
        choose("driven.distance.by", "height")
        self.assertEqual(markup_of(shot)["cam.driven.distance.curve"], [10, 4, 20, 4])
        self.press_export()
        drawn().button("clear", key="driven.distance").press()
        self.assertEqual(markup_of(shot), {"cam": "camera", "cam.type": "follow"})

    def test_a_zone_drops_the_keys_that_lose_their_use(self) -> None:
        zone = added("sphere")
        choose("camera", "top_down")
        drawn().button("set", key="blend").press()
        choose("camera", " none")
        choose("trigger", "box")
        self.assertEqual((markup_of(zone), zone.empty_display_type), ({"cam": "zone", "cam.trigger": "box"}, "CUBE"))

    def test_shots_are_added_timed_moved_and_removed(self) -> None:
        key(camera("Crane"), "location", {1: (0, 0, 1), 20: (0, 0, 5)})
        sequence = added("sequence")
        for name in ("orbit", "Crane", "follow"):
            drawn().button("pick_shot", index=-1).press(camera=name)
        drawn().button("time_shot", index=0).press(seconds=1.5)
        drawn().button("move_shot", index=1).press()
        drawn().button("remove_shot", index=2).press()
        self.assertEqual(sequence["cam.shots"], "Crane, orbit: 1.5")
        self.press_export()

    def test_a_new_sequence_plays_the_whole_of_an_animated_camera(self) -> None:
        for shot in (camera("Crane"), camera("Still")):
            shot.select_set(True)
        key(bpy.data.objects["Crane"], "location", {1: (0, 0, 1), 72: (0, 0, 5)})
        self.assertEqual(added("sequence")["cam.shots"], "Crane, Still: 2")

    def test_play_says_why_the_demo_refused_the_level(self) -> None:
        demo = self.level.with_name("demo")
        demo.write_text("#!/bin/sh\necho 'unknown camera' >&2\nexit 2\n")
        demo.chmod(0o755)
        bpy.context.preferences.addons[MODULE].preferences.demo = str(demo)
        with self.assertRaisesRegex(RuntimeError, "demo didn't start: unknown camera"):
            drawn("PT_level").button("play").press()

    def test_whatever_names_an_object_follows_its_new_name(self) -> None:
        dolly = added("rail_camera")
        sequence = added("sequence")
        zone = add("Hall", kind="zone", camera="Dolly", **{"Dolly.zoom": 2.0})
        bpy.context.view_layer.update()
        for old, new in (("Dolly", "Crane"), ("Rail", "Track")):
            bpy.data.objects[old].name = new
            bpy.context.view_layer.update()
        self.assertEqual((dolly["cam.rail"], sequence["cam.shots"]), ("Track", "Crane: 2"))
        self.assertEqual(markup_of(zone), {"cam": "zone", "cam.camera": "Crane", "cam.Crane.zoom": 2})

    def test_export_leaves_the_open_file_untouched(self) -> None:
        shot = camera()
        key(shot, "location", {1: (3, -6, 2), 21: (-2, -4, 3)})
        shot.constraints.new("TRACK_TO").target = add("Mark")
        expected = blender_views(shot, range(1, 22))
        rail = added("rail")
        rail.data.bevel_depth = 0.25
        rail.hide_viewport = True
        wall = block("Wall", (0, 50, 0))
        self.scene.frame_set(7)
        shot.location = (9, 9, 9)
        bpy.context.view_layer.objects.active = wall
        bpy.ops.object.mode_set(mode="EDIT")
        bmesh.ops.create_cube(bmesh.from_edit_mesh(wall.data), size=3)

        def state() -> list[Any]:
            counts = [len(blocks) for blocks in (bpy.data.objects, bpy.data.meshes, bpy.data.collections)]
            files = sorted(path.name for path in self.folder.glob("*.blend*"))
            of_objects = [tuple(shot.location), len(shot.constraints), rail.data.bevel_depth, rail.hide_viewport]
            return [bpy.context.mode, self.scene.frame_current, bpy.data.filepath, counts, files, of_objects]

        before = state()
        self.assertEqual(self.press_export()["triangles"], 36)
        self.assertEqual(state(), before)
        self.assert_plays("Shot", expected)

    def test_export_lists_mistakes_by_object(self) -> None:
        camera(fov_y=0)
        add("Hall", kind="zone", camera="Shto")
        with self.assertRaisesRegex(RuntimeError, "level.glb is not written:\nerror: Shot: "):
            ops.export()
        panel = drawn("PT_level")
        self.assertIn("did you mean 'Shot'?", " ".join(panel.labels))
        panel.button("select", name="Shot").press()
        self.assertIn("must be from 1 to 170", " ".join(drawn().labels))
