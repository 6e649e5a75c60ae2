"""Markup, as the custom properties of an object. A key here is a property's name without `cam.`."""

from dataclasses import dataclass
from typing import Any

import bpy

KIND = "cam"
PREFIX = "cam."

Markup = dict[str, Any]


def kind_of(thing: bpy.types.ID) -> str | None:
    kind = thing.get(KIND)
    return None if kind is None else str(kind).strip()


def is_markup(name: str) -> bool:
    return name == KIND or name.startswith(PREFIX)


def read(thing: bpy.types.ID) -> Markup:
    """As plain Python values. A property that points at an object gives its name."""
    markup = {}
    for name, value in thing.items():
        if name.startswith(PREFIX):
            markup[name.removeprefix(PREFIX)] = value.name if isinstance(value, bpy.types.ID) else plain(value)
    return markup


def plain(value: Any) -> Any:
    """Any custom property's value, as JSON can hold it."""
    if isinstance(value, bpy.types.ID):
        return {"name": value.name, "type": type(value).__name__}
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    if hasattr(value, "to_list"):
        return value.to_list()
    if hasattr(value, "items"):
        return {key: plain(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return [plain(inner) for inner in value]
    return value


def put(thing: bpy.types.Object, key: str, value: Any) -> None:
    """With `None`, the property is removed."""
    name = PREFIX + key
    # Blender would otherwise convert the value to the type of the old one.
    thing.pop(name, None)
    if value is not None:
        thing[name] = value


def names_in(value: Any) -> list[str]:
    """A list of names, which may be text with commas."""
    items = value.split(",") if isinstance(value, str) else value if isinstance(value, list) else []
    return [name for name in (str(item).strip() for item in items) if name]


def numbers_in(value: Any) -> list[float] | None:
    """A number, a flag or lists of them as one list, or `None` for anything else."""
    if isinstance(value, int | float):
        return [float(value)]
    if not isinstance(value, list):
        return None
    numbers = []
    for item in value:
        inner = numbers_in(item)
        if inner is None:
            return None
        numbers += inner
    return numbers


@dataclass
class Shot:
    camera: str
    #: With `None`, it lasts as long as the camera's animation.
    seconds: float | None = None

    @staticmethod
    def parse(text: str) -> "Shot":
        camera, _, seconds = text.rpartition(":")
        try:
            return Shot(camera.strip(), float(seconds)) if camera else Shot(text)
        except ValueError:
            # The colon is part of the camera's name.
            return Shot(text)

    def __str__(self) -> str:
        return self.camera if self.seconds is None else f"{self.camera}: {self.seconds:g}"


def shots_in(markup: Markup) -> list[Shot]:
    return [Shot.parse(text) for text in names_in(markup.get("shots"))]


def put_shots(thing: bpy.types.Object, shots: list[Shot]) -> None:
    put(thing, "shots", ", ".join(map(str, shots)) or None)
