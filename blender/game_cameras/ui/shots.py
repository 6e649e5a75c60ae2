"""The list of a sequence's shots."""

import bpy
from bpy.props import BoolProperty, EnumProperty, FloatProperty, IntProperty

from .. import fields, markup
from ..level import Level
from ..markup import Shot
from .adding import SHOT_SECONDS, new_shot
from .operator import Item, ObjectOperator, SearchOperator, kept
from .settings import level_of

AT_THE_END = -1


def camera_items(_operator: bpy.types.OperatorProperties, context: bpy.types.Context | None) -> list[Item]:
    names = level_of(context or bpy.context).names("camera")
    return kept([(name, name, where) for name, where in names.items()])


class PickShot(SearchOperator):
    """Pick the camera that films a shot"""

    bl_idname = "game_cameras.pick_shot"
    bl_label = "Add Shot"
    bl_property = "camera"

    index: IntProperty(default=AT_THE_END)
    camera: EnumProperty(items=camera_items)

    def edit(self, thing: bpy.types.Object, level: Level) -> None:
        shots = markup.shots_in(markup.read(thing))
        shot = new_shot(self.camera, level)
        if self.index == AT_THE_END:
            shots.append(shot)
        else:
            shots[self.index] = Shot(self.camera, shots[self.index].seconds or shot.seconds)
        markup.put_shots(thing, shots)


class TimeShot(ObjectOperator):
    """Say how long the shot lasts"""

    bl_idname = "game_cameras.time_shot"
    bl_label = "Length of the Shot"

    index: IntProperty(options={"HIDDEN"})
    seconds: FloatProperty(name="Seconds", min=0.0, max=fields.LONGEST_TIME, default=SHOT_SECONDS)
    is_whole: BoolProperty(name="Whole animation", description="It lasts as long as its camera's animation")

    def invoke(self, context: bpy.types.Context, _event: bpy.types.Event) -> set[str]:
        seconds = markup.shots_in(markup.read(context.object))[self.index].seconds
        self.is_whole = seconds is None
        self.seconds = SHOT_SECONDS if seconds is None else seconds
        return set(context.window_manager.invoke_props_dialog(self))

    def edit(self, thing: bpy.types.Object, _level: Level) -> None:
        shots = markup.shots_in(markup.read(thing))
        shots[self.index].seconds = None if self.is_whole else round(self.seconds, 3)
        markup.put_shots(thing, shots)


class MoveShot(ObjectOperator):
    """Move the shot earlier"""

    bl_idname = "game_cameras.move_shot"
    bl_label = "Move Shot"

    index: IntProperty()

    def edit(self, thing: bpy.types.Object, _level: Level) -> None:
        shots = markup.shots_in(markup.read(thing))
        shots.insert(max(self.index - 1, 0), shots.pop(self.index))
        markup.put_shots(thing, shots)


class RemoveShot(ObjectOperator):
    """Remove the shot"""

    bl_idname = "game_cameras.remove_shot"
    bl_label = "Remove Shot"

    index: IntProperty()

    def edit(self, thing: bpy.types.Object, _level: Level) -> None:
        shots = markup.shots_in(markup.read(thing))
        del shots[self.index]
        markup.put_shots(thing, shots)


def draw(layout: bpy.types.UILayout, thing: bpy.types.Object) -> None:
    column = layout.column(align=True)
    for index, shot in enumerate(markup.shots_in(markup.read(thing))):
        row = column.row(align=True)
        row.operator(PickShot.bl_idname, text=shot.camera, icon="CAMERA_DATA").index = index
        time = "whole" if shot.seconds is None else f"{shot.seconds:g} s"
        row.operator(TimeShot.bl_idname, text=time).index = index
        row.operator(MoveShot.bl_idname, text="", icon="TRIA_UP").index = index
        row.operator(RemoveShot.bl_idname, text="", icon="X").index = index
    layout.operator(PickShot.bl_idname, icon="ADD").index = AT_THE_END


CLASSES = (PickShot, TimeShot, MoveShot, RemoveShot)
