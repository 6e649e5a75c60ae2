"""The buttons that set and clear one key of the active object."""

import bpy
from bpy.props import EnumProperty, IntProperty, StringProperty

from .. import fields, markup
from ..catalogue import Field
from ..checks import MOST_CURVE_KEYS
from ..level import Level
from .operator import Item, ObjectOperator, SearchOperator, first_value, kept, store
from .settings import level_of

#: The id of the line that clears a key. No name starts with a space.
NONE = " none"
ITSELF = " itself"
#: Where a new driver's keys are, over the speed in m/s.
DRIVER_SPAN = (0.0, 10.0)


def describe(context: bpy.types.Context, key: str) -> str:
    field = level_of(context).field(context.object, key) if context.object else None
    return "" if field is None else field.describe()


class Set(ObjectOperator):
    bl_idname = "game_cameras.set"
    bl_label = "Change"

    key: StringProperty()

    @classmethod
    def description(cls, context: bpy.types.Context, properties: bpy.types.OperatorProperties) -> str:
        return describe(context, properties.key) + ".\nClick to give it a value of its own"

    def edit(self, thing: bpy.types.Object, level: Level) -> None:
        field = level.field(thing, self.key)
        if field is not None:
            store(thing, field, thing.name if field.name == "move" else first_value(field))


class Clear(ObjectOperator):
    """Go back to the default"""

    bl_idname = "game_cameras.clear"
    bl_label = "Clear"

    key: StringProperty()

    def edit(self, thing: bpy.types.Object, _level: Level) -> None:
        # A driver is several keys.
        for key in markup.read(thing):
            if key == self.key or (self.key.startswith("driven.") and key.startswith(f"{self.key}.")):
                markup.put(thing, key, None)
        drop_what_has_no_use(thing)


def drop_what_has_no_use(thing: bpy.types.Object) -> None:
    """The game refuses a zone's keys that have nothing to act on, and the panel would no longer show them."""
    if markup.kind_of(thing) == "zone":
        for field in fields.unusable_in_zone(markup.read(thing)):
            markup.put(thing, field.name, None)


def options(field: Field, level: Level) -> list[Item]:
    if field.kind == "choice":
        return [(word, word, "") for word in field.choices]
    if field.kind == "place":
        names = dict.fromkeys(sorted(level.objects), "")
    else:
        names = level.names("rail" if field.kind == "path" else field.target)
    items = [(name, name, doc.replace("`", "").removesuffix(".")) for name, doc in names.items()]
    if field.name == "confine":
        items.insert(0, (ITSELF, "this zone", "Keep the eye in the zone's own shape"))
    return [(NONE, "(none)", ""), *items]


def choose_items(operator: bpy.types.OperatorProperties, context: bpy.types.Context | None) -> list[Item]:
    context = context or bpy.context
    level = level_of(context)
    field = level.field(context.object, operator.key) if context.object else None
    return kept([] if field is None else options(field, level))


class Choose(SearchOperator):
    bl_idname = "game_cameras.choose"
    bl_label = "Choose"
    bl_property = "choice"

    key: StringProperty()
    choice: EnumProperty(items=choose_items)

    @classmethod
    def description(cls, context: bpy.types.Context, properties: bpy.types.OperatorProperties) -> str:
        return describe(context, properties.key)

    def edit(self, thing: bpy.types.Object, level: Level) -> None:
        choice = self.choice
        if self.key in ("type", "extends") and choice != NONE:
            for field in fields.COMPOSITION:
                markup.put(thing, field.name, None)
        markup.put(thing, self.key, {NONE: None, ITSELF: 1}.get(choice, choice))
        if self.key in ("trigger", "shape") and thing.type == "EMPTY":
            thing.empty_display_type = {"box": "CUBE", "sphere": "SPHERE"}.get(choice, "PLAIN_AXES")
        if self.key in ("type", "extends"):
            drop_lost_settings(thing, level)
        drop_what_has_no_use(thing)


def drop_lost_settings(thing: bpy.types.Object, before: Level) -> None:
    """Removes the settings that a camera had `before` it was given another type or other parts, and now lacks."""
    after = level_of(bpy.context)
    if after.camera(thing.name) is None:
        return
    for key in markup.read(thing):
        if before.field(thing, key) is not None and after.field(thing, key) is None:
            markup.put(thing, key, None)


class Drive(ObjectOperator):
    """Drive it by a curve over the player's speed, or another value"""

    bl_idname = "game_cameras.drive"
    bl_label = "Drive"

    key: StringProperty()

    def edit(self, thing: bpy.types.Object, level: Level) -> None:
        setting = level.field(thing, self.key)
        if setting is None:
            return
        by, curve, _ = fields.of_driver(setting)
        number = float(markup.read(thing).get(self.key, setting.default))
        markup.put(thing, self.key, None)
        markup.put(thing, by.name, "speed")
        store(thing, curve, [DRIVER_SPAN[0], number, DRIVER_SPAN[1], number])


class EditCurve(ObjectOperator):
    """Add a key at the end, or remove this one"""

    bl_idname = "game_cameras.edit_curve"
    bl_label = "Curve Key"

    key: StringProperty()
    #: The key to remove, or -1 to add one.
    index: IntProperty()

    def edit(self, thing: bpy.types.Object, level: Level) -> None:
        field = level.field(thing, self.key)
        numbers = markup.numbers_in(markup.read(thing).get(self.key))
        if field is None or numbers is None:
            return
        if self.index < 0 and len(numbers) < 2 * MOST_CURVE_KEYS:
            gap = numbers[-2] - numbers[-4] if len(numbers) > 2 else 1.0
            numbers += [numbers[-2] + gap, numbers[-1]]
        elif self.index >= 0 and len(numbers) > 2:
            del numbers[2 * self.index : 2 * self.index + 2]
        store(thing, field, numbers)


class Mark(ObjectOperator):
    """Say what the object is to the game's cameras. This clears any markup that it has"""

    bl_idname = "game_cameras.mark"
    bl_label = "Kind"

    kind: EnumProperty(
        items=[(NONE, "(scenery)", "No markup"), *((kind, kind, doc) for kind, doc in fields.KINDS.items())]
    )

    def edit(self, thing: bpy.types.Object, level: Level) -> None:
        if self.kind == markup.kind_of(thing):
            return
        for name in [name for name in thing.keys() if markup.is_markup(name)]:
            del thing[name]
        if self.kind == NONE:
            return
        thing[markup.KIND] = self.kind
        if self.kind in ("zone", "volume") and thing.type == "MESH":
            thing.display_type = "WIRE"
        elif self.kind in ("zone", "volume") and thing.type == "EMPTY" and thing.empty_display_type != "SPHERE":
            thing.empty_display_type = "CUBE"
        if self.kind == "interest":
            field = fields.BY_KIND["interest"][0]
            store(thing, field, first_value(field))


CLASSES = (Set, Clear, Choose, Drive, EditCurve, Mark)
