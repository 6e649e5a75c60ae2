"""The files that a scene goes with, and where the demo is."""

from pathlib import Path

import bpy
from bpy.props import StringProperty

from .. import catalogue
from ..level import Level

ADD_ON = __package__.rpartition(".")[0]
#: The rig file that the demo's editor saves, in the folder that it is started in.
DEMO_RIG = "demo-rig.toml"
#: Since Blender 4.5, a path must say that it can be relative to the .blend file.
RELATIVE = {"PATH_SUPPORTS_BLEND_RELATIVE"} if bpy.app.version >= (4, 5) else set()


class SceneSettings(bpy.types.PropertyGroup):
    level: StringProperty(
        name="Level",
        description="The .glb file to export to. Left empty, it is beside the .blend file and has its name",
        subtype="FILE_PATH",
        options=RELATIVE,
    )
    rig: StringProperty(
        name="Rig",
        description=f"The game's rig file, whose cameras can then be picked. Left empty, it is any {DEMO_RIG} "
        "beside the level",
        subtype="FILE_PATH",
        options=RELATIVE,
    )
    catalogue: StringProperty(
        name="Catalogue",
        description="For a game with camera types or parts of its own: the file that its programmers made of them",
        subtype="FILE_PATH",
        options=RELATIVE,
    )


class Preferences(bpy.types.AddonPreferences):
    bl_idname = ADD_ON

    demo: StringProperty(name="Demo", description="The program demo-app, which Play starts", subtype="FILE_PATH")

    def draw(self, _context: bpy.types.Context) -> None:
        self.layout.prop(self, "demo")


CLASSES = (SceneSettings, Preferences)


def preferences(context: bpy.types.Context) -> Preferences | None:
    add_on = context.preferences.addons.get(ADD_ON)
    return None if add_on is None else add_on.preferences


def absolute(path: str) -> Path | None:
    return Path(bpy.path.abspath(path)).absolute() if path else None


def level_file(scene: bpy.types.Scene) -> Path | None:
    """There is none until it is given, or the .blend file is saved."""
    path = absolute(scene.game_cameras.level or bpy.data.filepath)
    return None if path is None or path.is_dir() else path.with_suffix(".glb")


def rig_file(scene: bpy.types.Scene) -> Path | None:
    level = level_file(scene)
    if not scene.game_cameras.rig and level is not None and level.with_name(DEMO_RIG).exists():
        return level.with_name(DEMO_RIG)
    return absolute(scene.game_cameras.rig)


def catalogue_file(scene: bpy.types.Scene) -> Path | None:
    return absolute(scene.game_cameras.catalogue)


def file_problem(scene: bpy.types.Scene) -> str | None:
    try:
        catalogue.load(catalogue_file(scene), rig_file(scene))
    except ValueError as error:
        return str(error)
    return None


def level_of(context: bpy.types.Context) -> Level:
    """While one of the scene's files can't be read, it has the stock cameras. The Export panel says why."""
    scene = context.scene
    files = () if file_problem(scene) else (catalogue_file(scene), rig_file(scene))
    return Level(context.view_layer, catalogue.load(*files))
