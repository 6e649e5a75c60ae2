"""One row of a panel for each key. A key that isn't set shows its default, on a button that sets it."""

import textwrap
from typing import Any

import bpy

from .. import fields, markup
from ..catalogue import Field
from ..mistakes import Mistake
from .editing import Choose, Clear, Drive, EditCurve, Set

#: The part of a row that its name has.
NAME_FRACTION = 0.42
#: About the pixels of a letter, and of a panel's margins with an icon, before the interface is scaled.
LETTER_WIDTH = 6.6
MARGIN_WIDTH = 70
PICKED_KINDS = ("choice", "reference", "place", "path")


def draw_field(layout: bpy.types.UILayout, thing: bpy.types.Object, field: Field, title: str = "") -> None:
    keys = markup.read(thing)
    key = field.alias if field.alias in keys and field.name not in keys else field.name
    assert key is not None
    value = keys.get(key)
    split = layout.split(factor=NAME_FRACTION, align=True)
    name = split.row()
    name.alignment = "RIGHT"
    name.active = value is not None
    name.label(text=title or field.name, translate=False)

    row = split.row(align=True)
    if field.kind in PICKED_KINDS:
        draw_picker(row, thing, field, key, value)
    elif value is None:
        default = row.row(align=True)
        default.active = False
        default.operator(Set.bl_idname, text=default_text(field), translate=False).key = key
    else:
        draw_value(row, thing, field, key, value)
        row.operator(Clear.bl_idname, text="", icon="X").key = key
    if markup.kind_of(thing) == "camera" and field.kind == "number" and "." not in key:
        row.operator(Drive.bl_idname, text="", icon="DRIVER").key = key


def draw_setting(layout: bpy.types.UILayout, thing: bpy.types.Object, setting: Field) -> None:
    """One of a camera's settings, or its driver."""
    by, curve, lag = fields.of_driver(setting)
    if not markup.read(thing).keys() & {by.name, curve.name}:
        draw_field(layout, thing, setting)
        return
    box = layout.box().column(align=True)
    header = box.row()
    header.label(text=f"{setting.name} is driven", icon="DRIVER")
    header.operator(Clear.bl_idname, text="", icon="X", emboss=False).key = f"driven.{setting.name}"
    for field, title in ((by, "by"), (curve, "curve"), (lag, "lag")):
        draw_field(box, thing, field, title)


def default_text(field: Field) -> str:
    numbers = markup.numbers_in(field.default)
    if field.kind == "flag":
        return "on" if field.default else "off"
    if field.kind == "curve":
        return f"{len(numbers or []) // 2} keys"
    if field.kind == "names" or not numbers:
        return ", ".join(markup.names_in(field.default)) or "(none)"
    unit = "°" if field.unit == "degrees" else f" {field.unit}"
    return ", ".join(f"{number:g}" for number in numbers) + unit.rstrip()


def draw_picker(row: bpy.types.UILayout, thing: bpy.types.Object, field: Field, key: str, value: Any) -> None:
    if isinstance(value, str) and value:
        text = value
    elif value:
        text = "this zone"
    elif key in ("trigger", "shape"):
        is_sphere = thing.type == "EMPTY" and thing.empty_display_type == "SPHERE"
        text = "convex" if thing.type == "MESH" else "sphere" if is_sphere else "box"
    else:
        text = field.default if field.kind == "choice" else "(automatic)" if key == "type" else "(none)"
    row.operator(Choose.bl_idname, text=text, icon="DOWNARROW_HLT", translate=False).key = key
    if value is not None and field.kind == "choice" and key != "trigger":
        row.operator(Clear.bl_idname, text="", icon="X").key = key
    # The game can give a value of any name.
    if value is not None and field.target == "value":
        row.prop(thing, path_of(key), text="")


def draw_value(row: bpy.types.UILayout, thing: bpy.types.Object, field: Field, key: str, value: Any) -> None:
    path = path_of(key)
    is_array = isinstance(value, list) and all(isinstance(item, int | float) for item in value)
    if field.kind == "curve" and is_array:
        column = row.column(align=True)
        for index in range(len(value) // 2):
            line = column.row(align=True)
            line.prop(thing, path, index=2 * index, text=field.axes[0])
            line.prop(thing, path, index=2 * index + 1, text=field.axes[1])
            curve_button(line, key, index, "REMOVE")
        curve_button(column, key, -1, "ADD")
    elif field.kind == "vector" and is_array:
        column = row.column(align=True)
        for index, axis in enumerate(field.axes[: len(value)]):
            column.prop(thing, path, index=index, text=axis)
    elif isinstance(value, list | dict):
        # Blender has no control for a list of texts or of lists.
        row.label(text=str(value))
    else:
        row.prop(thing, path, text=field.unit if field.kind == "number" else "")


def curve_button(layout: bpy.types.UILayout, key: str, index: int, icon: str) -> None:
    button = layout.operator(EditCurve.bl_idname, text="", icon=icon)
    button.key = key
    button.index = index


def path_of(key: str) -> str:
    return f'["{bpy.utils.escape_identifier(markup.PREFIX + key)}"]'


def draw_mistake(layout: bpy.types.UILayout, context: bpy.types.Context, mistake: Mistake) -> None:
    """A label is one line, so the text is wrapped to the panel."""
    scale = context.preferences.system.ui_scale or 1.0
    pixels = context.region.width / scale if context.region else 300
    letters = max(int((pixels - MARGIN_WIDTH) / LETTER_WIDTH), 20)
    column = layout.column(align=True)
    column.alert = mistake.is_error
    text = mistake.text.replace("`", "'")
    for number, line in enumerate(textwrap.wrap(text[:1].upper() + text[1:], letters)):
        icon = "BLANK1" if number else "CANCEL" if mistake.is_error else "ERROR"
        column.label(text=line, icon=icon, translate=False)
