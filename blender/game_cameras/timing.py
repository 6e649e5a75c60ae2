"""Which objects might move, and the frames that they have keys in. How they do move is found by playing the scene."""

import math
from collections.abc import Iterator

import bpy


def influences(thing: bpy.types.Object) -> list[bpy.types.Object]:
    """The object, its parents and the targets of its constraints, and theirs in turn."""
    found = [thing]
    for known in found:
        others = [known.parent]
        for constraint in known.constraints:
            others.append(getattr(constraint, "target", None))
        found += [other for other in dict.fromkeys(others) if other is not None and other not in found]
    return found


def animations(thing: bpy.types.Object) -> Iterator[bpy.types.AnimData]:
    """Those of all that influences it, and of their lenses, paths and shape keys."""
    for other in influences(thing):
        for owner in (other, other.data, getattr(other.data, "shape_keys", None)):
            if owner is not None and owner.animation_data is not None:
                yield owner.animation_data


def could_move(thing: bpy.types.Object) -> bool:
    """Whether its pose or its lens can depend on the frame. Most of a level can't, and needn't be watched."""
    if any(data.action or data.drivers or data.nla_tracks for data in animations(thing)):
        return True
    focus = thing.data.dof.focus_object if thing.type == "CAMERA" and thing.data.dof.use_dof else None
    if focus is not None and focus.type != "CAMERA" and could_move(focus):
        return True
    return any(is_simulated(other) for other in influences(thing))


def is_simulated(thing: bpy.types.Object) -> bool:
    """Whether it can move with no animation of its own: by physics, by a cache, or on a mesh that is deformed."""
    is_on_mesh = thing.parent_type in ("VERTEX", "VERTEX_3") and bool(thing.parent and thing.parent.modifiers)
    has_cache = any(constraint.type == "TRANSFORM_CACHE" for constraint in thing.constraints)
    return thing.rigid_body is not None or is_on_mesh or has_cache


def keyed_frames(thing: bpy.types.Object) -> range:
    """From the first key of all that influences it to the last. Keys that hold it still count."""
    frames = [frame for data in animations(thing) for frame in key_frames(data)]
    return range(math.floor(min(frames)), math.ceil(max(frames)) + 1) if frames else range(0)


def key_frames(data: bpy.types.AnimData) -> Iterator[float]:
    """The first and the last frame of each curve of its action, and of each strip that plays."""
    if data.action is not None and data.action.use_frame_range:
        yield from data.action.frame_range
    elif data.action is not None:
        for curve in curves(data):
            if curve.keyframe_points:
                yield from curve.range()

    tracks = data.nla_tracks if data.use_nla else []
    playing = [track for track in tracks if track.is_solo] or [track for track in tracks if not track.mute]
    for strip in (strip for track in playing for strip in track.strips if not strip.mute):
        yield from (strip.frame_start, strip.frame_end)


def curves(data: bpy.types.AnimData) -> Iterator[bpy.types.FCurve]:
    """Since Blender 4.4, an action can be shared, with a slot of curves for each user."""
    if not hasattr(data, "action_slot"):
        yield from data.action.fcurves
    elif data.action_slot is not None:
        for strip in (strip for layer in data.action.layers for strip in layer.strips):
            bag = strip.channelbag(data.action_slot)
            yield from bag.fcurves if bag is not None else ()


def hull(*spans: range) -> range:
    """The shortest run of frames that has all of these."""
    filled = [span for span in spans if span]
    return range(min(span.start for span in filled), max(span.stop for span in filled)) if filled else range(0)
