"""The objects of a scene, as its markup can name them."""

from collections.abc import Callable, Iterator
from dataclasses import replace

import bpy

from . import fields, markup
from .catalogue import Camera, Catalogue, Field
from .markup import Markup
from .timing import could_move


def instanced_collection(thing: bpy.types.Object) -> bpy.types.Collection | None:
    return thing.instance_collection if thing.instance_type == "COLLECTION" else None


def included_objects(view_layer: bpy.types.ViewLayer) -> list[bpy.types.Object]:
    """Those that aren't in an excluded collection, and those of the collections that they are instances of."""
    found = dict.fromkeys(objects_under(view_layer.layer_collection))
    waiting = list(found)
    while waiting:
        collection = instanced_collection(waiting.pop())
        new = [] if collection is None else [inner for inner in collection.all_objects if inner not in found]
        found.update(dict.fromkeys(new))
        waiting += new
    return list(found)


def objects_under(layer: bpy.types.LayerCollection) -> Iterator[bpy.types.Object]:
    """An object that is in several collections comes more than once."""
    if not layer.exclude:
        yield from layer.collection.objects
    for child in layer.children:
        yield from objects_under(child)


class Level:
    def __init__(
        self,
        view_layer: bpy.types.ViewLayer,
        catalogue: Catalogue,
        is_animated: Callable[[bpy.types.Object], bool] = could_move,
    ) -> None:
        """Until the scene has been played, it can only be said that a camera might be animated."""
        self.is_animated = is_animated
        self.catalogue = catalogue
        self.objects = {thing.name: thing for thing in included_objects(view_layer)}
        #: The markup of each of its cameras as that is now, with the type that one has if it says none.
        self.camera_keys = {thing.name: self.with_default_type(thing) for thing in self.of_kind("camera")}

    def with_default_type(self, camera: bpy.types.Object) -> Markup:
        lenses = [camera] if camera.type == "CAMERA" else [child for child in camera.children if child.type == "CAMERA"]
        is_animated = len(lenses) == 1 and lenses[0].name in self.objects and self.is_animated(lenses[0])
        return {"type": "animated" if is_animated else "fixed", **markup.read(camera)}

    def of_kind(self, kind: str) -> list[bpy.types.Object]:
        return [thing for thing in self.objects.values() if markup.kind_of(thing) == kind]

    def camera(self, name: str) -> Camera | None:
        """One of the level's cameras or the rig's. It is `None` if there is none, or if it isn't known what it is."""
        return self.catalogue.compose({"extends": name}, self.camera_keys)

    def settings(self, name: str) -> dict[str, Field] | None:
        camera = self.camera(name)
        return None if camera is None else self.catalogue.settings(camera)

    def names(self, target: str) -> dict[str, str]:
        """What a reference can name, each with a description."""
        catalogue = self.catalogue
        if target == "type":
            return {name: entry["doc"] for name, entry in sorted(catalogue.types.items())}
        if target == "value":
            return catalogue.driving_values
        if target == "clip":
            moves = (str(markup.read(take).get("move", take.name)) for take in self.of_kind("clip"))
            players = (name for name in self.camera_keys if self.plays_clip(name))
            return dict.fromkeys(sorted({*moves, *players}), "")
        of_rig = {"camera": catalogue.cameras, "shake": catalogue.shakes, "sequence": catalogue.sequences}
        names = dict.fromkeys(sorted(thing.name for thing in self.of_kind(target)), "In this level")
        return names | {name: "In the rig" for name in sorted(of_rig.get(target, [])) if name not in names}

    def plays_clip(self, name: str) -> bool:
        camera = self.camera(name)
        return camera is not None and self.catalogue.plays_clip(camera)

    def fields_of(self, thing: bpy.types.Object) -> dict[str, Field]:
        """The keys that an object can have, but for a zone's overrides and the numbers that a camera carries."""
        kind = markup.kind_of(thing) or ""
        known = {field.name: field for field in (*fields.COMMON, *fields.BY_KIND.get(kind, []))}
        if kind == "shake":
            known |= {setting.name: setting for setting in self.catalogue.shake_settings}
        if kind == "camera":
            for key, setting in (self.settings(thing.name) or {}).items():
                known[key] = setting
                if setting.kind in ("number", "integer"):
                    known |= {field.name: field for field in fields.of_driver(replace(setting, name=key))}
        return known

    def field(self, thing: bpy.types.Object, key: str) -> Field | None:
        """What one key of an object's can be, under that key's name."""
        field = self.fields_of(thing).get(key)
        camera, _, setting = key.rpartition(".")
        if field is None and markup.kind_of(thing) == "zone":
            field = (self.settings(camera) or {}).get(setting)
        if field is None and markup.kind_of(thing) == "camera" and camera.startswith("values"):
            field = Field(key, "One of the game's own numbers.", "number", 0.0)
        return None if field is None else replace(field, name=key)
