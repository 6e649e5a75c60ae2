"""The keys of a node, from its object's motion."""

from collections.abc import Callable

from mathutils import Matrix

from ..timing import hull
from . import space
from .keys import Channel, Keys, Value
from .motion import Motion, Sample
from .node import parts_of

#: Gives a node's matrix at one moment.
Placer = Callable[[Sample], Matrix]


def has_keys(motion: Motion) -> bool:
    """Whether a camera is seen to move, zoom or pull focus."""
    lens_numbers = list(motion.rest.lens.numbers) if motion.rest.lens else []
    return bool(keys_of(motion, lambda sample: space.of_camera(sample.world), lens_numbers))


def keys_of(motion: Motion, place: Placer, lens_numbers: list[str]) -> dict[str, Keys]:
    """They run over the frames in which anything changes, and those with keys that hold it still. So a shot lasts as
    long as it was made to, and one that a driver or a path moves lasts as long as it is seen to move."""
    if not motion.frames:
        return {}
    on_frames = values_of(motion.on_frames, place, lens_numbers)
    between_frames = values_of(motion.between_frames, place, lens_numbers)
    keep_to_one_hemisphere(on_frames["rotation"], between_frames["rotation"])
    channels = {name: Channel(motion.frames, on_frames[name], between_frames[name]) for name in on_frames}

    changing = {name: frames for name, channel in channels.items() if (frames := channel.changing_frames())}
    span = hull(motion.keyed, *changing.values())
    return {name: channels[name].keys(span) for name in changing}


def values_of(samples: list[Sample], place: Placer, lens_numbers: list[str]) -> dict[str, list[Value]]:
    values: dict[str, list[Value]] = {}
    for sample in samples:
        for part, value in parts_of(place(sample)).items():
            values.setdefault(part, []).append(value)
        for name in lens_numbers:
            earlier = values.setdefault(name, [])
            # Depth of field can be switched off for a while, and then its numbers stay as they were.
            number = sample.lens.numbers.get(name) if sample.lens else None
            earlier.append((number,) if number is not None else earlier[-1] if earlier else (0.0,))
    return values


def keep_to_one_hemisphere(on_frames: list[Value], between_frames: list[Value]) -> None:
    """A quaternion and its negative are one rotation. Keys go the short way only if each is the nearer to the last."""
    last = on_frames[0]
    for index in range(len(on_frames)):
        for rotations in (on_frames, between_frames):
            if sum(a * b for a, b in zip(last, rotations[index], strict=True)) < 0:
                rotations[index] = tuple(-number for number in rotations[index])
            last = rotations[index]
