"""Finds the mistakes in markup that the game would refuse a level for, and some that it would pass over.

A name that might be in a rig file or a registry that hasn't been given is only warned of.
"""

import difflib
import math
from collections.abc import Iterable

import bpy

from . import fields, markup
from .catalogue import Camera, Field
from .level import Level
from .mistakes import Mistake

#: What a reference can name without it being an object of the level.
OUTSIDE_TARGETS = ("camera", "shake", "sequence", "type", "clip", "value")
MOST_CURVE_KEYS = 8
#: The fraction by which a number may be out of its range, since Blender and the game round differently.
RANGE_TOLERANCE = 1e-6


def check(thing: bpy.types.Object, level: Level) -> list[Mistake]:
    checker = Checker(thing, level)
    checker.run()
    return checker.found


def suggestion(word: str, known: Iterable[str]) -> str:
    nearest = difflib.get_close_matches(word, list(known), n=1)
    return f"; did you mean `{nearest[0]}`?" if nearest else ""


class Checker:
    def __init__(self, thing: bpy.types.Object, level: Level) -> None:
        self.thing = thing
        self.level = level
        self.kind = markup.kind_of(thing)
        self.keys = markup.read(thing)
        self.found: list[Mistake] = []

    def error(self, text: str) -> None:
        self.found.append(Mistake(self.thing.name, text))

    def warn(self, text: str) -> None:
        self.found.append(Mistake(self.thing.name, text, is_error=False))

    def run(self) -> None:
        data = self.thing.data
        if data is not None and any(markup.is_markup(name) for name in data.keys()):
            self.warn("its data has markup, which is ignored; move that from the Data tab to the Object tab")
        if self.kind is None:
            if self.keys.keys() - {"solid"}:
                self.error("has markup, but no `cam` to say what it is")
            return
        if self.kind not in fields.KINDS:
            self.error(f"there is no kind `{self.kind}`{suggestion(self.kind, fields.KINDS)}")
            return
        for key, value in self.keys.items():
            self.key(key, value)
        by_kind = {
            "camera": self.camera,
            "zone": self.zone,
            "sequence": self.sequence,
            "shake": self.shake,
            "clip": self.clip,
            "interest": self.interest,
        }
        if self.kind in by_kind:
            by_kind[self.kind]()

    def key(self, key: str, value: object) -> None:
        field = self.level.field(self.thing, key)
        camera, _, setting = key.rpartition(".")
        if field is not None:
            self.value(field, value)
        elif self.kind == "zone" and camera:
            settings = self.level.settings(camera)
            if settings is None:
                self.reference(f"`cam.{key}`", camera, "camera")
            else:
                # The game's rig file may have given its own camera more parts.
                report = self.error if camera in self.level.camera_keys else self.warn
                report(f"`{camera}` has no setting `{setting}`{suggestion(setting, settings)}")
        elif self.kind != "camera" or self.level.camera(self.thing.name) is not None:
            report = self.warn if "extends" in self.keys else self.error
            report(f"it can't have `cam.{key}`{suggestion(key, self.level.fields_of(self.thing))}")

    def value(self, field: Field, value: object) -> None:
        name = f"`cam.{field.name}`"
        numbers = markup.numbers_in(value)
        if field.kind == "flag" or (field.name == "confine" and numbers is not None):
            if numbers not in ([0.0], [1.0]):
                self.error(f"{name} must be 0 or 1")
        elif field.kind in ("number", "integer", "vector", "curve"):
            self.numbers(field, numbers)
        elif field.kind == "names":
            if numbers:
                self.error(f"{name} must be names, with commas between them")
        elif not isinstance(value, str) or not value.strip():
            self.error(f"{name} must be a name")
        elif field.kind == "choice" and value.strip() not in field.choices:
            self.error(f"{name} must be one of {', '.join(field.choices)}, not `{value}`")
        elif field.kind in ("place", "path", "reference"):
            self.reference(name, value.strip(), "rail" if field.kind == "path" else field.target)

    def numbers(self, field: Field, numbers: list[float] | None) -> None:
        name = f"`cam.{field.name}`"
        count = len(field.axes) or 1
        if field.kind == "curve":
            places = (numbers or [])[::2]
            is_whole = numbers is not None and len(numbers) == 2 * len(places) and 1 <= len(places) <= MOST_CURVE_KEYS
            if numbers is None or not is_whole or places != sorted(set(places)):
                self.error(f"{name} must be 1 to {MOST_CURVE_KEYS} keys of two numbers, whose first numbers rise")
                return
            numbers = numbers[1::2]
        elif numbers is None or len(numbers) != count:
            self.error(f"{name} must be {'a number' if count == 1 else f'{count} numbers'}")
            return
        least = -math.inf if field.min is None else field.min - abs(field.min) * RANGE_TOLERANCE
        most = math.inf if field.max is None else field.max + abs(field.max) * RANGE_TOLERANCE
        for number in numbers:
            if not math.isfinite(number):
                self.error(f"{name} must be finite")
            elif not least <= number <= most:
                self.error(f"{name} must be from {field.min:g} to {field.max:g}, not {number:g}")
            elif field.kind == "integer" and field.name != "priority" and not number.is_integer():
                self.error(f"{name} must be a whole number")

    def reference(self, where: str, name: str, target: str) -> None:
        """With no `target`, any object will do."""
        known = self.level.names(target) if target else self.level.objects
        if name in known or target == "value":
            return
        if name in self.level.objects and target in fields.KINDS:
            self.error(f"{where} names `{name}`, which isn't marked as a {target}")
        elif name in bpy.data.objects and target != "type":
            self.error(f"{where} names `{name}`, which is in an excluded collection or in another scene")
        elif target in OUTSIDE_TARGETS:
            hint = suggestion(name, known)
            missing = f"{where} names `{name}`, which isn't in this scene or the rig file{hint or '.'}"
            self.warn(f"{missing} Pick another {target}, or the level loads only in a game that adds this one")
        else:
            self.error(f"{where} names `{name}`, and there is no such object{suggestion(name, known)}")

    def needs(self, keys: Iterable[Field], what: str) -> None:
        for field in keys:
            if field.name in self.keys:
                self.error(f"`cam.{field.name}` needs {what}")

    def camera(self) -> None:
        catalogue = self.level.catalogue
        name = self.thing.name
        if len(self.keys.keys() & {"type", "extends", "parts"}) > 1:
            self.error("it can have only one of `cam.type`, `cam.extends` and `cam.parts`")
        if name in catalogue.cameras and not catalogue.cameras[name].get("gives_way"):
            self.error("the rig has a camera of this name; rename the object")
        for part in (part for key in ("parts", "add_parts") for part in markup.names_in(self.keys.get(key))):
            if part.lower() not in catalogue.parts:
                hint = suggestion(part, catalogue.parts)
                self.warn(f"the game will refuse the level unless it has a part `{part}`{hint}")
        for driver in {key.rpartition(".")[0] for key in self.keys if key.startswith("driven.")}:
            if not {f"{driver}.by", f"{driver}.curve"} <= self.keys.keys():
                self.error(f"a driven setting needs `cam.{driver}.by` and `cam.{driver}.curve`")
        camera = self.level.camera(name)
        if camera is not None:
            self.known_camera(camera)

    def known_camera(self, camera: Camera) -> None:
        catalogue = self.level.catalogue
        bodies = [part for part in camera.parts if catalogue.stage_of(part) == "body"]
        is_made_of_parts = camera.type is None or catalogue.types[camera.type]["is_made_of_parts"]
        if len(bodies) != int(is_made_of_parts):
            self.error(f"it must have {'one body' if is_made_of_parts else 'no body'} among its parts")
        if len(set(camera.parts)) < len(camera.parts):
            self.error("it has a part twice")
        if "rail" in catalogue.settings(camera) and not self.keys.keys() & {"rail", "extends"}:
            self.error("it needs a rail")
        if catalogue.plays_clip(camera):
            self.clip()
            return
        self.needs([fields.ANCHOR], "a camera that plays its animation")
        if self.thing.type == "CAMERA" and self.thing.data.type == "ORTHO":
            self.error("it is orthographic, which only the type `animated` can be")

    def zone(self) -> None:
        for group, what in fields.unmet_needs(self.keys):
            self.needs(group, what)
        if {"depth", "value"} <= self.keys.keys():
            self.error("it can't have both `cam.depth` and `cam.value`")
        if self.keys.get("trigger") in ("timer", "script", "surface"):
            if "depth" in self.keys or markup.numbers_in(self.keys.get("confine")) == [1.0]:
                self.error("`cam.depth` and `cam.confine` need a box, a sphere or a convex shape")

    def sequence(self) -> None:
        shots = markup.shots_in(self.keys)
        if "shots" not in self.keys:
            self.error("it needs a shot")
        for shot in shots:
            self.reference("a shot", shot.camera, "camera")
            is_known = self.level.camera(shot.camera) is not None
            if shot.seconds is None and is_known and not self.level.plays_clip(shot.camera):
                self.error(f"the shot `{shot.camera}` needs a time, since its camera plays no animation")
            if shot.seconds is not None and not 0 <= shot.seconds <= fields.LONGEST_TIME:
                self.error(f"the shot `{shot.camera}` must last from 0 to {fields.LONGEST_TIME:g} s")

    def shake(self) -> None:
        if self.thing.name in self.level.catalogue.shakes:
            self.error("the rig has a shake of this name; rename the object")
        if self.thing.type == "CAMERA" and not self.level.is_animated(self.thing):
            self.error("it is a shake, but has no animation; key it, or use an empty for noise")

    def clip(self) -> None:
        holds_camera = sum(child.type == "CAMERA" for child in self.thing.children) == 1
        if self.thing.type != "CAMERA" and not holds_camera:
            self.error("it plays its animation, so it must be a camera object")

    def interest(self) -> None:
        if "range" not in self.keys:
            self.error("it needs a range")
