"""The buttons that change a camera's parts, and that give a zone a setting to change."""

import bpy
from bpy.props import EnumProperty, StringProperty

from .. import markup
from ..catalogue import STAGES
from ..level import Level
from .editing import drop_lost_settings
from .operator import Item, ObjectOperator, SearchOperator, first_value, kept, store
from .settings import level_of


def change_list(thing: bpy.types.Object, key: str, part: str, has_it: bool) -> bool:
    """Puts a part in a list, or takes it out. Returns whether that was a change."""
    old = markup.names_in(markup.read(thing).get(key))
    new = [name for name in old if name.lower() != part] + [part] * has_it
    markup.put(thing, key, ", ".join(new) or None)
    return len(new) != len(old)


def add_part(thing: bpy.types.Object, part: str) -> None:
    if not change_list(thing, "remove_parts", part, False):
        change_list(thing, "parts" if "parts" in markup.read(thing) else "add_parts", part, True)


def remove_part(thing: bpy.types.Object, part: str) -> None:
    if not change_list(thing, "add_parts", part, False) and not change_list(thing, "parts", part, False):
        change_list(thing, "remove_parts", part, True)


def part_items(_operator: bpy.types.OperatorProperties, context: bpy.types.Context | None) -> list[Item]:
    context = context or bpy.context
    level = level_of(context)
    catalogue = level.catalogue
    camera = level.camera(context.object.name) if context.object else None
    if camera is None:
        return []
    # One whole camera decides its own heading and body.
    is_whole = camera.type is not None and not catalogue.types[camera.type]["is_made_of_parts"]
    stages = [stage for stage in STAGES if not (is_whole and stage in ("heading", "body"))]
    items = []
    for stage in stages:
        for name, part in sorted(catalogue.parts.items()):
            if part["stage"] == stage and name not in camera.parts and not part["is_private"]:
                items.append((name, f"{stage}: {name}", part["doc"].replace("`", "").removesuffix(".")))
    return kept(items)


class AddPart(SearchOperator):
    """Give the camera a part. A body takes the place of the one that it has"""

    bl_idname = "game_cameras.add_part"
    bl_label = "Add Part"
    bl_property = "part"

    part: EnumProperty(items=part_items)

    def edit(self, thing: bpy.types.Object, level: Level) -> None:
        part = self.part
        camera = level.camera(thing.name)
        stage_of = level.catalogue.stage_of
        if camera is not None and stage_of(part) == "body":
            for body in (other for other in camera.parts if stage_of(other) == "body"):
                remove_part(thing, body)
        add_part(thing, part)
        drop_lost_settings(thing, level)


class RemovePart(ObjectOperator):
    """Take this part away, with its settings"""

    bl_idname = "game_cameras.remove_part"
    bl_label = "Remove Part"

    part: StringProperty()

    def edit(self, thing: bpy.types.Object, level: Level) -> None:
        remove_part(thing, self.part)
        drop_lost_settings(thing, level)


def override_items(_operator: bpy.types.OperatorProperties, context: bpy.types.Context | None) -> list[Item]:
    """Each setting of each camera, starting with the common ones of the first, which is the player's."""
    level = level_of(context or bpy.context)
    common = level.catalogue.common_names
    items = []
    for camera in dict.fromkeys([*level.catalogue.cameras, *level.camera_keys]):
        settings = [field for key, field in (level.settings(camera) or {}).items() if key == field.name]
        for field in sorted(settings, key=lambda field: field.name not in common):
            key = f"{camera}.{field.name}"
            items.append((key, f"{camera}: {field.name}", field.describe()))
    return kept(items)


class AddOverride(SearchOperator):
    """Have the zone change a camera's setting while it is in effect"""

    bl_idname = "game_cameras.add_override"
    bl_label = "Change a Setting"
    bl_property = "key"

    key: EnumProperty(items=override_items)

    def edit(self, thing: bpy.types.Object, level: Level) -> None:
        field = level.field(thing, self.key)
        if field is not None and field.name not in markup.read(thing):
            store(thing, field, field.default if field.kind == "choice" else first_value(field))


CLASSES = (AddPart, RemovePart, AddOverride)
