"""However a camera is moved in Blender, the game plays what Blender's own matrices say."""

import math
import unittest

import bpy
from bpy_extras.object_utils import world_to_camera_view
from mathutils import Vector
from support import TO_GAME, SceneTest, add, blender_views, block, camera, collection, curve, key

from game_cameras.timing import curves

PATH = [(0, -5, 1), (4, 0, 2), (0, 6, 4)]
THERE_AND_ON = {1: (3, -6, 2), 21: (-2, -4, 3)}


def follow_path(thing: bpy.types.Object, path: bpy.types.Object) -> None:
    """As the constraint's Animate Path button does."""
    constraint = thing.constraints.new("FOLLOW_PATH")
    constraint.target = path
    constraint.use_curve_follow = True
    with bpy.context.temp_override(object=thing, active_object=thing):
        bpy.ops.constraint.followpath_path_animate(constraint=constraint.name, length=40)


def push_down(thing: bpy.types.Object, start: int) -> bpy.types.NlaStrip:
    data = thing.animation_data
    strip = data.nla_tracks.new().strips.new(data.action.name, start, data.action)
    data.action = None
    return strip


class Motion(SceneTest):
    def test_follow_path_with_animate_path(self) -> None:
        shot = camera(place=(0, 0, 0))
        follow_path(shot, curve("Path", PATH))
        self.assert_plays_as_shown(shot, range(1, 61))

    def test_a_camera_parented_to_a_curve(self) -> None:
        shot = camera(place=PATH[0])
        path = curve("Path", PATH)
        shot.select_set(True)
        bpy.context.view_layer.objects.active = path
        bpy.ops.object.parent_set(type="FOLLOW")
        self.assert_plays_as_shown(shot, range(1, 61))

    def test_a_camera_that_looks_at_something_on_a_path(self) -> None:
        mark = add("Mark")
        follow_path(mark, curve("Path", PATH))
        shot = camera()
        shot.constraints.new("TRACK_TO").target = mark
        key(shot.data, "lens", {1: 50, 30: 20})
        self.assert_plays_as_shown(shot, range(1, 61))

    def test_actions_in_the_nla(self) -> None:
        shot = camera()
        key(shot, "location", THERE_AND_ON)
        push_down(shot, 10).scale = 2
        key(shot, "location", {1: (-2, -4, 3), 11: (5, -9, 1)})
        push_down(shot, 70).extrapolation = "HOLD_FORWARD"
        self.assert_plays_as_shown(shot, range(10, 90))

    def test_the_one_action_that_the_markup_names(self) -> None:
        shot = camera(animation="Wide")
        key(shot, "location", THERE_AND_ON)
        shot.animation_data.action.name = "Wide"
        expected = blender_views(shot, range(1, 22))
        push_down(shot, 30)
        key(shot, "location", {1: (9, 9, 9), 11: (5, -9, 1)})
        self.export()
        self.assert_plays("Shot", expected)

    def test_drivers(self) -> None:
        shot = camera()
        shot.driver_add("location", 0).driver.expression = "frame / 10"
        dial = add("Dial")
        key(dial, "location", {1: (20, 0, 0), 40: (60, 0, 0)})
        driver = shot.data.driver_add("lens").driver
        driver.type = "SUM"
        variable = driver.variables.new()
        variable.targets[0].id = dial
        variable.targets[0].data_path = "location.x"
        self.assert_plays_as_shown(shot, range(1, 61))

    def test_a_hidden_camera(self) -> None:
        ways = {
            "by its eye": lambda shot: shot.hide_set(True),
            "from viewports": lambda shot: setattr(shot, "hide_viewport", True),
            "from renders": lambda shot: setattr(shot, "hide_render", True),
            "with its collection": lambda shot: setattr(collection("Hidden", shot).collection, "hide_viewport", True),
        }
        for way, hide in ways.items():
            with self.subTest(way):
                self.setUp()
                shot = camera()
                key(shot, "location", THERE_AND_ON)
                shot.constraints.new("TRACK_TO").target = add("Mark")
                expected = blender_views(shot, range(1, 22))
                hide(shot)
                self.export()
                self.assert_plays("Shot", expected)

    @unittest.skipIf(bpy.app.version < (4, 4), "actions have slots since Blender 4.4")
    def test_a_slotted_action_that_two_objects_share(self) -> None:
        first = camera("First")
        key(first, "location", THERE_AND_ON)
        second = camera("Second")
        action = first.animation_data.action
        second.animation_data_create().action = action
        second.animation_data.action_slot = action.slots.new("OBJECT", "Second")
        key(second, "location", {30: (0, -9, 1), 50: (7, 2, 5)})
        of_first = blender_views(first, range(1, 22))
        of_second = blender_views(second, range(30, 51))
        self.export()
        self.assert_plays("First", of_first)
        self.assert_plays("Second", of_second)
        self.assertAlmostEqual(self.key_times("First")[1], 21 / 24, places=5)

    def test_a_frame_rate_with_a_base(self) -> None:
        self.scene.render.fps = 30
        self.scene.render.fps_base = 2.002
        shot = camera()
        key(shot, "location", THERE_AND_ON)
        key(shot.data, "lens", {1: 50, 21: 20})
        self.assert_plays_as_shown(shot, range(1, 22), fps=30 / 2.002)

    def test_negative_frames(self) -> None:
        shot = camera()
        key(shot, "location", {-20: (3, -6, 2), 10: (-2, -4, 3)})
        key(shot.data, "lens", {-10: 50, 5: 20})
        self.assert_plays_as_shown(shot, range(-20, 11))
        self.assertEqual(self.key_times("Shot")[0], 0)

    def test_a_whole_turn_under_a_squashed_parent(self) -> None:
        crane = add("Crane", place=(1, 2, 0))
        crane.scale = (2, 2, 0.5)
        key(crane, "rotation_euler", {1: (0, 0, 0), 49: (0, 0, 2.7 * math.pi)})
        shot = camera()
        shot.rotation_euler = (math.pi / 2, 0, 0.4)
        shot.parent = crane
        self.assert_plays_as_shown(shot, range(1, 50))

    def test_keys_that_hold_a_camera_still_are_part_of_its_shot(self) -> None:
        key(camera("Late"), "location", {1: (3, -6, 2), 25: (3, -6, 2), 49: (0, -6, 2)})
        add("Intro", kind="sequence", shots="Late")
        self.export()
        first, last = self.key_times("Late")
        self.assertAlmostEqual(last - first, 2, places=5)

    def test_a_constant_key_is_a_cut(self) -> None:
        shot = camera()
        key(shot, "location", {1: (3, -6, 2), 11: (-2, -4, 3), 21: (-2, -4, 3)})
        for channel in curves(shot.animation_data):
            channel.keyframe_points[0].interpolation = "CONSTANT"
        self.export()
        views = self.play("Shot", [(0, 0, 0)] * 100, fps=101)
        self.assertEqual({round(view.position.x, 3) for view in views}, {3, -2})
        self.assertEqual(sum(view.is_cut for view in views[1:]), 1)

    def test_a_door_in_the_nla_moves_and_the_rest_has_no_keys(self) -> None:
        door = block("Door", (0, 0, 1))
        key(door, "location", {1: (0, 0, 1), 25: (2, 0, 1)})
        push_down(door, 13)
        block("Handle", (0.4, 0, 0)).parent = door
        self.export()
        self.assertEqual([round(24 * time) for time in self.key_times("Door")], [13, 37])
        self.assertEqual(len(self.node("Door")["children"]), 1)
        self.assertRaises(AssertionError, self.key_times, "Handle")


class Lenses(SceneTest):
    def test_lens_shift(self) -> None:
        for name, markup in (("Still", {}), ("Moving", {"type": "animated", "add_parts": "roll"})):
            with self.subTest(name):
                self.setUp()
                shot = camera(**markup)
                shot.data.shift_x = 0.1
                shot.data.shift_y = -0.2
                expected = blender_views(shot, [1])
                point = shot.matrix_world @ Vector((1, -1, -9))
                in_blender = world_to_camera_view(self.scene, shot, point).xy * 2 - Vector((1, 1))
                self.export()
                self.assert_plays("Shot", expected)

                view = expected[0]
                local = view.rotation.inverted() @ (TO_GAME @ point - view.position)
                half_height = math.tan(math.radians(view.fov_y) / 2) * -local.z
                unshifted = Vector((local.x / (half_height * 16 / 9), local.y / half_height))
                in_game = unshifted - Vector(self.node("Shot")["extras"]["cam.lens_shift"])
                self.assertLess((in_game - in_blender).length, 1e-4)

    def test_unit_scale(self) -> None:
        self.scene.unit_settings.scale_length = 0.01
        bpy.data.objects["Floor"].location.z = -50_000
        shot = camera(place=(300, -600, 200))
        shot.data.clip_start = 20
        shot.data.clip_end = 50_000
        shot.data.dof.use_dof = True
        shot.data.dof.focus_distance = 400
        key(shot, "location", {1: (300, -600, 200), 21: (-200, -400, 300)})
        expected = blender_views(shot, range(1, 22), metres_per_unit=0.01)
        self.export()
        self.assert_plays("Shot", expected)
        self.assertAlmostEqual(self.node("Shot")["extras"]["cam.focus_distance"], 4, places=4)

    def test_a_tall_picture(self) -> None:
        self.scene.render.resolution_x = 900
        self.scene.render.resolution_y = 1600
        expected = blender_views(camera(), [1])
        self.export()
        self.assert_plays("Shot", expected)

    def test_a_shift_that_cannot_be_played_is_warned_of(self) -> None:
        key(camera().data, "shift_x", {1: 0.0, 10: 0.2})
        camera("Punch", kind="clip").data.shift_y = 0.1
        self.assertEqual(
            self.mistakes(),
            [
                "warning: Punch: a clip can't have a lens shift, and will play without it",
                "warning: Shot: its lens shift is animated, and will stay as it is in the first frame",
            ],
        )
