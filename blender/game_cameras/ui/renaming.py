"""Markup names objects by their names. When one is renamed, this changes whatever named it."""

import bpy
from bpy.app.handlers import persistent

from .. import markup
from ..markup import Shot
from .settings import level_of

#: Each object's name when it was last seen.
_names: dict[int, str] = {}


def identity(thing: bpy.types.Object) -> int:
    """It outlasts an undo, where Blender has such a number."""
    return int(getattr(thing, "session_uid", None) or thing.as_pointer())


@persistent
def note_names(*_arguments: object) -> None:
    _names.clear()
    _names.update((identity(thing), thing.name) for thing in bpy.data.objects)


@persistent
def follow_renames(_scene: bpy.types.Scene, depsgraph: bpy.types.Depsgraph) -> None:
    renames = {}
    for update in depsgraph.updates:
        if isinstance(update.id, bpy.types.Object):
            thing = update.id.original
            old = _names.get(identity(thing), thing.name)
            _names[identity(thing)] = thing.name
            if old != thing.name:
                renames[old] = thing
    if renames:
        rename_references(renames)


def rename_references(renames: dict[str, bpy.types.Object]) -> None:
    level = level_of(bpy.context)

    def new_name(name: str, kind: str) -> str:
        """A name of the rig's, or a word, may be the same as that of an object of another kind."""
        thing = renames.get(name)
        return str(thing.name) if thing is not None and kind in ("", markup.kind_of(thing)) else name

    for thing in level.objects.values():
        keys = markup.read(thing) if thing.library is None else {}
        for key, value in keys.items():
            camera, _, setting = key.rpartition(".")
            new_key = key
            if camera and markup.kind_of(thing) == "zone":
                new_key = f"{new_name(camera, 'camera')}.{setting}"
            field = level.field(thing, new_key)
            new_value = value
            if key == "shots":
                shots = [Shot(new_name(shot.camera, "camera"), shot.seconds) for shot in markup.shots_in(keys)]
                new_value = value if shots == markup.shots_in(keys) else ", ".join(map(str, shots))
            elif key == "cameras" and renames.keys() & set(markup.names_in(value)):
                new_value = ", ".join(new_name(name, "camera") for name in markup.names_in(value))
            elif field is not None and field.kind in ("reference", "place", "path") and isinstance(value, str):
                new_value = new_name(value, "rail" if field.kind == "path" else field.target)
            if (new_key, new_value) != (key, value):
                markup.put(thing, key, None)
                markup.put(thing, new_key, new_value)


#: After an undo, the names and the markup have both gone back.
FRESH_STARTS = ("load_post", "undo_post", "redo_post")


def start() -> None:
    for event in FRESH_STARTS:
        getattr(bpy.app.handlers, event).append(note_names)
    bpy.app.handlers.depsgraph_update_post.append(follow_renames)
    # The file's objects can't be read while an add-on is being switched on.
    bpy.app.timers.register(note_names)


def stop() -> None:
    for event in FRESH_STARTS:
        getattr(bpy.app.handlers, event).remove(note_names)
    bpy.app.handlers.depsgraph_update_post.remove(follow_renames)
