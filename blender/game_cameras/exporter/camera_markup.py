"""What a lens has that glTF has no place for, as markup: its focus and its shift."""

from typing import Any

import bpy

from .. import markup
from ..level import Level
from ..mistakes import Mistake
from .lens import APERTURE, FOCUS_DISTANCE
from .motion import Motion

SHIFT = "lens_shift"


def lens_markup(thing: bpy.types.Object, motion: Motion, level: Level, mistakes: list[Mistake]) -> dict[str, Any]:
    """The custom properties to add. Whatever can't be played as Blender shows it is added to `mistakes`."""
    lens = motion.rest.lens
    kind = markup.kind_of(thing)
    if lens is None or kind not in ("camera", "clip"):
        return {}

    def warn(text: str) -> None:
        mistakes.append(Mistake(thing.name, text, is_error=False))

    if thing.data.type not in ("PERSP", "ORTHO"):
        warn("it is panoramic, and will play as a perspective camera")
    extras: dict[str, Any] = {}
    for name in (FOCUS_DISTANCE, APERTURE):
        field = level.field(thing, name.removeprefix(markup.PREFIX))
        if name in lens.numbers and field is not None and field.min is not None and field.max is not None:
            extras[name] = min(max(lens.numbers[name], field.min), field.max)
        elif name in lens.numbers:
            extras[name] = lens.numbers[name]

    if any(sample.lens and sample.lens.shift != lens.shift for sample in motion.on_frames):
        warn("its lens shift is animated, and will stay as it is in the first frame")
    if any(lens.shift) and kind == "clip":
        warn("a clip can't have a lens shift, and will play without it")
    elif any(lens.shift):
        extras |= shift_markup(thing, lens.shift, level)
        field = level.catalogue.settings_of(SHIFT)[0]
        if field.max is not None and max(map(abs, lens.shift)) > field.max:
            mistakes.append(Mistake(thing.name, "its lens is shifted by more than the size of its picture"))
    return extras


def shift_markup(thing: bpy.types.Object, shift: tuple[float, float], level: Level) -> dict[str, Any]:
    extras: dict[str, Any] = {markup.PREFIX + SHIFT: list(shift)}
    camera = level.camera(thing.name)
    added = markup.names_in(markup.read(thing).get("add_parts"))
    if SHIFT not in (added if camera is None else camera.parts):
        extras["cam.add_parts"] = ", ".join([*added, SHIFT])
    return extras
