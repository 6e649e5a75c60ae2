"""The panel of the active object's markup."""

import bpy
from bpy.props import StringProperty

from .. import checks, fields, markup
from ..catalogue import Camera, Field, Section
from ..level import Level
from . import shots
from .composing import AddOverride, AddPart, RemovePart
from .editing import Clear, Mark
from .rows import draw_field, draw_mistake, draw_setting
from .settings import level_of

TAB = "Game Cameras"
#: The settings that a camera takes from its object, and from its lens. They are changed there.
FROM_OBJECT = {"position", "angles", "centre"}
FROM_LENS = {"fov_y", "near", "far", "focal_length", "sensor_height"}

#: The titles of the sections that are open.
_open_sections = {"Common"}


class ToggleSection(bpy.types.Operator):
    """Show or hide these settings"""

    bl_idname = "game_cameras.toggle_section"
    bl_label = "Section"
    bl_options = {"INTERNAL"}

    title: StringProperty()

    def execute(self, _context: bpy.types.Context) -> set[str]:
        _open_sections.symmetric_difference_update({self.title})
        return {"FINISHED"}


class ObjectPanel(bpy.types.Panel):
    bl_idname = "GAME_CAMERAS_PT_object"
    bl_label = "Object"
    bl_space_type = "VIEW_3D"
    bl_region_type = "UI"
    bl_category = TAB
    bl_order = 1

    def draw(self, context: bpy.types.Context) -> None:
        if context.object is None:
            self.layout.label(text="Use Add > Game Camera.")
        else:
            draw_object(self.layout, context, context.object)


def draw_object(layout: bpy.types.UILayout, context: bpy.types.Context, thing: bpy.types.Object) -> None:
    level = level_of(context)
    kind = markup.kind_of(thing)
    header = layout.row(align=True)
    header.prop(thing, "name", text="")
    header.operator_menu_enum(Mark.bl_idname, "kind", text=kind or "(scenery)", translate=False)
    for mistake in checks.check(thing, level):
        draw_mistake(layout, context, mistake)

    column = layout.column()
    if kind == "camera":
        draw_camera(column, thing, level)
    elif kind == "zone":
        draw_zone(column, thing, level)
    else:
        draw_other(column, thing, level, kind or "")
    keys = markup.read(thing)
    if thing.type == "MESH" or "solid" in keys:
        draw_field(column, thing, fields.SOLID)
    if "animation" in keys:
        draw_field(column, thing, fields.ANIMATION)
    draw_strays(column, thing, level)


def draw_other(layout: bpy.types.UILayout, thing: bpy.types.Object, level: Level, kind: str) -> None:
    shown = fields.BY_KIND.get(kind, [])
    if kind == "sequence":
        shots.draw(layout, thing)
    if kind == "shake":
        # One that plays its animation has only these.
        is_noise = thing.type != "CAMERA"
        shown = [field for field in level.catalogue.shake_settings if is_noise or field.name in ("range", "speed")]
    for field in shown:
        if field.name != "shots":
            draw_field(layout, thing, field)


def draw_zone(layout: bpy.types.UILayout, thing: bpy.types.Object, level: Level) -> None:
    keys = markup.read(thing)
    unusable = fields.unusable_in_zone(keys)
    shown = [field for field in fields.BY_KIND["zone"] if field not in unusable or field.name in keys]
    for field in shown:
        if field not in fields.EASING:
            draw_field(layout, thing, field)

    layout.separator()
    layout.operator(AddOverride.bl_idname, icon="ADD")
    for key in keys:
        override = level.field(thing, key) if "." in key else None
        if override is not None:
            draw_field(layout, thing, override)
    for field in shown:
        if field in fields.EASING:
            draw_field(layout, thing, field)


def draw_camera(layout: bpy.types.UILayout, thing: bpy.types.Object, level: Level) -> None:
    keys = markup.read(thing)
    camera = level.camera(thing.name)
    for field in fields.COMPOSITION:
        # Where the parts are known, they are shown as sections.
        if field.kind == "reference" or (camera is None and field.name in keys):
            draw_field(layout, thing, field)
    if camera is None:
        return
    if level.catalogue.plays_clip(camera) or "anchor" in keys:
        draw_field(layout, thing, fields.ANCHOR)
    if thing.type == "CAMERA":
        lens = layout.row()
        lens.prop(thing.data, "lens")
    for section in sections_of(thing, camera, level):
        draw_section(layout, thing, section, level)
    layout.operator(AddPart.bl_idname, icon="ADD")
    for key in keys:
        carried = level.field(thing, key) if key.startswith("values.") else None
        if carried is not None:
            draw_field(layout, thing, carried)


def sections_of(thing: bpy.types.Object, camera: Camera, level: Level) -> list[Section]:
    """The first has the common settings, and any others that have been set."""
    keys = markup.read(thing)
    given = (FROM_OBJECT | FROM_LENS if thing.type == "CAMERA" else FROM_OBJECT) - keys.keys()

    def is_set(setting: Field) -> bool:
        return bool(keys.keys() & {setting.name, setting.alias, f"driven.{setting.name}.by"})

    sections = level.catalogue.sections(camera)
    for section in sections:
        section.fields = [setting for setting in section.fields if setting.name not in given]
    settings = [setting for section in sections for setting in section.fields]
    common = [setting for setting in settings if setting.name in level.catalogue.common_names or is_set(setting)]
    return [Section("Common", common), *sections] if common else sections


def draw_section(layout: bpy.types.UILayout, thing: bpy.types.Object, section: Section, level: Level) -> None:
    is_open = section.title in _open_sections
    header = layout.row(align=True)
    title = header.row()
    title.alignment = "LEFT"
    icon = "DOWNARROW_HLT" if is_open else "RIGHTARROW"
    title.operator(ToggleSection.bl_idname, text=section.title, icon=icon, emboss=False).title = section.title
    if section.part is not None and level.catalogue.can_remove(section.part):
        end = header.row()
        end.alignment = "RIGHT"
        end.operator(RemovePart.bl_idname, text="", icon="X", emboss=False).part = section.part
    for setting in section.fields if is_open else ():
        draw_setting(layout, thing, setting)


def draw_strays(layout: bpy.types.UILayout, thing: bpy.types.Object, level: Level) -> None:
    """Keys that aren't known: slips, or those of a game's own camera."""
    for key, value in markup.read(thing).items():
        if level.field(thing, key) is None:
            row = layout.row(align=True)
            row.label(text=f"{key} = {value}", translate=False)
            row.operator(Clear.bl_idname, text="", icon="X").key = key


CLASSES = (ToggleSection, ObjectPanel)
