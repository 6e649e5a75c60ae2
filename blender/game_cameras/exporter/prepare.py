"""Notes what the scene shows, and then has Blender evaluate all of it, hidden or not."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import bpy

from .. import markup
from ..level import instanced_collection, objects_under
from ..mistakes import Mistake
from ..timing import influences


@dataclass
class Placement:
    """An object in the scene, or in one instance of a collection."""

    thing: bpy.types.Object
    is_rendered: bool
    #: The objects of the collection that it is an instance of.
    contents: list["Placement"] = field(default_factory=list)


def survey() -> list[Placement]:
    top = bpy.context.view_layer.layer_collection
    return place(list(objects_under(top)), set(rendered_under(top)))


def place(things: list[bpy.types.Object], rendered: set[bpy.types.Object]) -> list[Placement]:
    placements = []
    for thing in sorted(set(things), key=lambda thing: thing.name):
        placement = Placement(thing, thing in rendered and not thing.hide_render)
        collection = instanced_collection(thing)
        if collection is not None:
            inner = set(rendered_in(collection)) if placement.is_rendered else set()
            placement.contents = place(list(collection.all_objects), inner)
        placements.append(placement)
    return placements


def rendered_under(layer: bpy.types.LayerCollection) -> Iterator[bpy.types.Object]:
    if layer.collection.hide_render:
        return
    if not layer.exclude:
        yield from layer.collection.objects
    for child in layer.children:
        yield from rendered_under(child)


def rendered_in(collection: bpy.types.Collection) -> Iterator[bpy.types.Object]:
    if not collection.hide_render:
        yield from collection.objects
        for child in collection.children:
            yield from rendered_in(child)


def reveal(things: list[bpy.types.Object]) -> None:
    """Blender neither moves nor modifies what is hidden in the viewport, and holds back a mesh that is being edited."""
    visible = bpy.data.collections.new("visible")
    bpy.context.scene.collection.children.link(visible)
    for thing in things:
        thing.hide_viewport = False
        visible.objects.link(thing)
    bpy.context.view_layer.update()
    for thing in things:
        thing.hide_set(False)
    if bpy.context.mode != "OBJECT":
        bpy.ops.object.mode_set(mode="OBJECT")


def choose_animations(things: list[bpy.types.Object]) -> list[Mistake]:
    """Has each object with a `cam.animation` play that action alone."""
    mistakes = []
    for thing in things:
        name = markup.read(thing).get("animation")
        users = [] if name is None else [other for other in influences(thing) if play_only(other, str(name))]
        if name is not None and not users:
            mistakes.append(Mistake(thing.name, f"`cam.animation` names `{name}`, and it has no such action or track"))
    return mistakes


def play_only(thing: bpy.types.Object, name: str) -> bool:
    """Returns whether the object has an action or an NLA track of this name."""
    data = thing.animation_data
    if data is None:
        return False
    if data.action is None or data.action.name != name:
        strips = [(track, strip) for track in data.nla_tracks for strip in track.strips if strip.action]
        strip = next((strip for track, strip in strips if name in (track.name, strip.action.name)), None)
        if strip is None:
            return False
        data.use_tweak_mode = False
        data.action = strip.action
        if hasattr(strip, "action_slot"):
            data.action_slot = strip.action_slot
    data.use_nla = False
    return True
