"""The camera types, the parts and the settings that the game has. It is all read from the game's registry."""

import json
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any

from .markup import Markup, names_in

STOCK = Path(__file__).with_name("catalogue.json")
VERSION = 1
STAGES = ("target", "heading", "body", "collide", "aim", "lens")


@dataclass(frozen=True)
class Field:
    """One key of the markup, and what it can be."""

    name: str
    doc: str
    #: number, integer, flag, vector, curve, choice, names or text; place or path, which name an object; or
    #: reference, which names a thing of the kind `target`.
    kind: str
    default: Any = None
    min: float | None = None
    max: float | None = None
    unit: str = ""
    alias: str | None = None
    choices: list[str] = field(default_factory=list)
    axes: list[str] = field(default_factory=list)
    target: str = ""

    def describe(self) -> str:
        """Its description and its range, as a tooltip. Blender adds the last full stop itself."""
        text = self.doc.replace("`", "").removesuffix(".")
        if self.min is None or self.max is None:
            return text
        return f"{text}.\nFrom {self.min:g} to {self.max:g} {self.unit}".rstrip()


@dataclass
class Section:
    title: str
    fields: list[Field]
    part: str | None = None


@dataclass
class Camera:
    """What a camera is made of."""

    #: `None` for a list of parts.
    type: str | None
    parts: list[str]


class Catalogue:
    def __init__(self, data: dict[str, Any]) -> None:
        if data.get("version") != VERSION:
            raise ValueError(f"is not a catalogue of version {VERSION}")
        self.common_names: list[str] = data["common_names"]
        self.parts: dict[str, Any] = {part["name"]: part for part in data["parts"]}
        self.types: dict[str, Any] = {entry["name"]: entry for entry in data["types"]}
        self.every_camera = fields_of(data["every_camera"])
        self.shake_settings = fields_of(data["shake_settings"])
        self.driving_values: dict[str, str] = {value["name"]: value["doc"] for value in data["driving_values"]}
        #: What the rig has before any level is loaded, each with its keys.
        self.cameras: dict[str, Markup] = {camera["name"]: camera for camera in data["cameras"]}
        self.shakes: list[str] = data["shakes"]
        self.sequences: list[str] = []

    def add_rig(self, rig: dict[str, Any]) -> None:
        """Takes in the names of a rig file, and what its cameras are made of."""
        for name, table in rig.get("cameras", {}).items():
            is_new = any(key in table for key in ("type", "extends", "parts"))
            self.cameras[name] = table if is_new else {**self.cameras.get(name, {"type": name}), **table}
        self.shakes = sorted({*self.shakes, *rig.get("shakes", {})})
        self.sequences = list(rig.get("sequences", {}))

    def compose(self, keys: Markup, others: dict[str, Markup]) -> Camera | None:
        """The camera that these keys give, among the level's `others`. It is `None` if they name something unknown."""
        if "extends" in keys:
            name = str(keys["extends"])
            known = {**self.cameras, **others}
            # With the base out of the running, a camera that extends itself is unknown, and no endless loop.
            rest = {**others, name: {"type": None}}
            base = self.compose(known[name], rest) if name in known else None
        elif "parts" in keys:
            base = Camera(None, names_in(keys["parts"]))
        else:
            name = keys.get("type", "fixed")
            base = Camera(name, self.types[name]["parts"]) if isinstance(name, str) and name in self.types else None
        if base is None:
            return None
        removed = [name.lower() for name in names_in(keys.get("remove_parts"))]
        parts = [name.lower() for name in base.parts if name.lower() not in removed]
        parts += [name.lower() for name in names_in(keys.get("add_parts"))]
        if not all(part in self.parts for part in parts):
            return None
        return Camera(base.type, sorted(parts, key=lambda part: STAGES.index(self.stage_of(part))))

    def stage_of(self, part: str) -> str:
        return str(self.parts[part]["stage"])

    def can_remove(self, part: str) -> bool:
        """A body can only be replaced, and a part that is one type's own couldn't be put back."""
        return self.stage_of(part) != "body" and not self.parts[part]["is_private"]

    def plays_clip(self, camera: Camera) -> bool:
        if any(self.parts[part]["plays_clip"] for part in camera.parts):
            return True
        entry = self.types.get(camera.type or "")
        return entry is not None and entry["plays_clip"] and not self.plays_clip(Camera(None, entry["parts"]))

    def sections(self, camera: Camera) -> list[Section]:
        """A camera's settings: the type's own, each part's, and those of every camera. Each is listed once."""
        entry = self.types.get(camera.type or "", {"settings": [], "parts": []})
        redeclared = {own.alias or own.name: own for own in fields_of(entry["settings"])}
        inherited = [setting for part in entry["parts"] for setting in self.settings_of(part)] + self.every_camera
        inherited_names = {setting.name for setting in inherited}

        own = [setting for name, setting in redeclared.items() if name not in inherited_names]
        sections = [Section(f"type: {camera.type}", own)] if own else []
        groups = [(f"{self.stage_of(part)}: {part}", self.settings_of(part), part) for part in camera.parts]
        listed = {setting.name for setting in own}
        for title, settings, part in [*groups, ("every camera", self.every_camera, None)]:
            declared = [redeclared.get(setting.name, setting) for setting in settings]
            sections.append(Section(title, [setting for setting in declared if setting.name not in listed], part))
            listed.update(setting.name for setting in declared)
        return sections

    def settings_of(self, part: str) -> list[Field]:
        return fields_of(self.parts[part]["settings"])

    def settings(self, camera: Camera) -> dict[str, Field]:
        """By name, and by alias where that is no other setting's name."""
        settings = [setting for section in self.sections(camera) for setting in section.fields]
        by_alias = {setting.alias: setting for setting in settings if setting.alias}
        return by_alias | {setting.name: setting for setting in settings}


def fields_of(declarations: list[dict[str, Any]]) -> list[Field]:
    known = Field.__dataclass_fields__
    return [Field(**{key: value for key, value in keys.items() if key in known}) for keys in declarations]


def load(catalogue: Path | None = None, rig: Path | None = None) -> Catalogue:
    """The stock catalogue or a game's own, with a rig file's names. An error is a `ValueError` that names the file."""
    files = [path for path in (catalogue, rig) if path is not None]
    try:
        stamps = tuple(path.stat().st_mtime_ns for path in files)
    except OSError as error:
        raise ValueError(f"{error.filename} can't be read: {error.strerror}") from error
    return _load(catalogue or STOCK, rig, stamps)


@lru_cache(maxsize=4)
def _load(catalogue: Path, rig: Path | None, _stamps: tuple[int, ...]) -> Catalogue:
    """A panel asks for it each time that it is drawn. With the files' times as an argument, a change is still seen."""
    reading = catalogue
    try:
        loaded = Catalogue(json.loads(catalogue.read_bytes()))
        if rig is not None:
            # The command line reads no rig, and so runs on a Blender whose Python is older than this module.
            import tomllib

            reading = rig
            loaded.add_rig(tomllib.loads(rig.read_text(encoding="utf-8-sig")))
    except (OSError, ValueError, KeyError, TypeError, AttributeError) as error:
        raise ValueError(f"{reading} can't be read: {error}") from error
    return loaded
