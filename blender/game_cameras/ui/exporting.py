"""The panel that exports the level and plays it, and lists the mistakes by object."""

import subprocess
import tempfile
from itertools import groupby
from pathlib import Path

import bpy
from bpy.props import StringProperty

from .. import background
from ..mistakes import Mistake
from . import settings
from .adding import select_only
from .panel import TAB
from .rows import draw_mistake

#: How long the demo is given to refuse a level.
REFUSAL_SECONDS = 2.0

#: Those of the last export, by the name of the .blend file and of the scene.
last_mistakes: dict[tuple[str, str], list[Mistake]] = {}


def mistakes_of(scene: bpy.types.Scene) -> list[Mistake]:
    return last_mistakes.setdefault((bpy.data.filepath, scene.name), [])


class Export(bpy.types.Operator):
    """Write the scene as a level. A game that is playing it reloads it. The open file is left as it is"""

    bl_idname = "game_cameras.export"
    bl_label = "Export"

    def execute(self, context: bpy.types.Context) -> set[str]:
        return {"FINISHED"} if export(self, context) else {"CANCELLED"}


def export(operator: bpy.types.Operator, context: bpy.types.Context) -> bool:
    scene = context.scene
    level = settings.level_file(scene)
    if level is None:
        operator.report({"ERROR"}, "Save the .blend file first, or give a file for the level")
        return False
    mistakes = mistakes_of(scene)
    mistakes[:] = background.export(level, settings.catalogue_file(scene), settings.rig_file(scene))
    errors = [mistake for mistake in mistakes if mistake.is_error]
    if errors:
        operator.report({"ERROR"}, "\n".join([f"{level.name} is not written:", *map(str, errors)]))
    elif mistakes:
        operator.report({"WARNING"}, f"Exported {level.name}, with warnings")
    else:
        operator.report({"INFO"}, f"Exported {level.name}")
    return not errors


class Play(bpy.types.Operator):
    """Export, and start the demo in the level. While it runs, Export is enough"""

    bl_idname = "game_cameras.play"
    bl_label = "Play"

    def execute(self, context: bpy.types.Context) -> set[str]:
        preferences = settings.preferences(context)
        demo = None if preferences is None else settings.absolute(preferences.demo)
        level = settings.level_file(context.scene)
        if demo is None:
            self.report({"ERROR"}, "Under Files, set Demo to the program demo-app")
            return {"CANCELLED"}
        if not export(self, context) or level is None:
            return {"CANCELLED"}
        rig = settings.rig_file(context.scene)
        command = [str(demo), "--level", str(level)]
        if rig is not None:
            command += ["--rig", str(rig)]
        problem = start(command, level.parent)
        if problem is not None:
            self.report({"ERROR"}, f"{demo.name} didn't start: {problem}")
            return {"CANCELLED"}
        return {"FINISHED"}


def start(command: list[str], folder: Path) -> str | None:
    """Leaves a program running. Returns why, if it can't be run or fails at once."""
    with tempfile.TemporaryFile() as messages:
        try:
            status = subprocess.Popen(command, cwd=folder, stderr=messages).wait(REFUSAL_SECONDS)
        except OSError as error:
            return error.strerror
        except subprocess.TimeoutExpired:
            return None
        messages.seek(0)
        return messages.read().decode(errors="replace").strip() if status else None


class Select(bpy.types.Operator):
    """Select this object"""

    bl_idname = "game_cameras.select"
    bl_label = "Select"
    bl_options = {"UNDO", "INTERNAL"}

    name: StringProperty()

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        return bool(context.mode == "OBJECT")

    def execute(self, context: bpy.types.Context) -> set[str]:
        thing = context.view_layer.objects.get(self.name)
        if thing is None:
            self.report({"WARNING"}, f"{self.name} has been renamed, or is in a collection that is only instanced")
            return {"CANCELLED"}
        select_only(context, thing)
        return {"FINISHED"}


class LevelPanel(bpy.types.Panel):
    bl_idname = "GAME_CAMERAS_PT_level"
    bl_label = "Level"
    bl_space_type = "VIEW_3D"
    bl_region_type = "UI"
    bl_category = TAB

    def draw(self, context: bpy.types.Context) -> None:
        buttons = self.layout.row(align=True)
        buttons.scale_y = 1.3
        buttons.operator(Export.bl_idname, icon="EXPORT")
        buttons.operator(Play.bl_idname, icon="PLAY")
        problem = settings.file_problem(context.scene)
        if problem is not None:
            draw_mistake(self.layout, context, Mistake("", problem))
        for name, mistakes in groupby(mistakes_of(context.scene), key=lambda mistake: mistake.thing):
            box = self.layout.box()
            if name:
                box.operator(Select.bl_idname, text=name, icon="RESTRICT_SELECT_OFF", translate=False).name = name
            for mistake in mistakes:
                draw_mistake(box, context, mistake)


class FilesPanel(bpy.types.Panel):
    bl_idname = "GAME_CAMERAS_PT_files"
    bl_label = "Files"
    bl_space_type = "VIEW_3D"
    bl_region_type = "UI"
    bl_parent_id = LevelPanel.bl_idname
    bl_options = {"DEFAULT_CLOSED"}

    def draw(self, context: bpy.types.Context) -> None:
        for name in ("level", "rig", "catalogue"):
            self.layout.prop(context.scene.game_cameras, name)
        preferences = settings.preferences(context)
        if preferences is not None:
            self.layout.prop(preferences, "demo")


CLASSES = (Export, Play, Select, LevelPanel, FilesPanel)
