"""What the buttons that edit the active object have in common."""

from typing import Any

import bpy

from .. import markup
from ..catalogue import Field
from ..level import Level
from .settings import level_of

#: The id, the title and the description of one line of a drop-down.
Item = tuple[str, str, str]

#: Blender doesn't keep the strings of a drop-down that Python makes, and reads freed memory unless Python does.
_kept_items: dict[Item, Item] = {}

#: The most that a whole number can be in Blender.
MOST_INTEGER = 2**31 - 1


def kept(items: list[Item]) -> list[Item]:
    return [_kept_items.setdefault(item, item) for item in items]


class ObjectOperator(bpy.types.Operator):
    bl_options = {"UNDO", "INTERNAL"}

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        return context.object is not None and context.object.library is None

    def execute(self, context: bpy.types.Context) -> set[str]:
        self.edit(context.object, level_of(context))
        for area in context.screen.areas if context.screen else ():
            area.tag_redraw()
        return {"FINISHED"}

    def edit(self, thing: bpy.types.Object, level: Level) -> None:
        raise NotImplementedError


class SearchOperator(ObjectOperator):
    """It first has the designer pick from a searchable list: the items of its `bl_property`."""

    def invoke(self, context: bpy.types.Context, _event: bpy.types.Event) -> set[str]:
        context.window_manager.invoke_search_popup(self)
        return {"RUNNING_MODAL"}


def store(thing: bpy.types.Object, field: Field, value: Any) -> None:
    """Sets a custom property, and gives it the range and the description that Blender's own controls then show."""
    markup.put(thing, field.name, value)
    hints = thing.id_properties_ui(markup.PREFIX + field.name)
    hints.update(description=field.describe())
    if field.kind == "integer":
        hints.update(min=int(field.min or 0) if field.max else -MOST_INTEGER, max=int(field.max or MOST_INTEGER))
    elif field.kind == "flag":
        # Before Blender 3.5, a flag is a whole number.
        if not isinstance(thing[markup.PREFIX + field.name], bool):
            hints.update(min=0, max=1)
    elif field.kind in ("number", "vector") and field.min is not None and field.max is not None:
        hints.update(min=field.min, max=field.max, soft_min=field.min, soft_max=field.max, default=value)
        hints.update(step=drag_step(field))


def drag_step(field: Field) -> float:
    """In hundredths, as Blender has it: about a fiftieth of the default, so that a drag is fine near that."""
    size = max(map(abs, markup.numbers_in(field.default) or [0.0]))
    usual = 100.0 if field.unit == "degrees" else 1.0
    return max(2.0 * size, 0.1) if size else usual


def first_value(field: Field) -> Any:
    """What a key is given when it is first set: its default, or for a flag the other way."""
    numbers = markup.numbers_in(field.default) or [0.0]
    by_kind = {
        "flag": not field.default,
        "integer": int(numbers[0]),
        "number": numbers[0],
        "vector": numbers,
        "curve": numbers,
        "names": ", ".join(markup.names_in(field.default)),
    }
    return by_kind.get(field.kind, "")
