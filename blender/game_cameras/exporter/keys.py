"""Turns samples into keys. It knows nothing of Blender."""

from dataclasses import dataclass

Value = tuple[float, ...]

#: Two values are the same within this, and within this fraction of their size. Blender's numbers have about seven
#: digits, and a parent's transform that is applied and taken off again loses one or two.
ABSOLUTE_TOLERANCE = 1e-5
RELATIVE_TOLERANCE = 2e-6
#: The fraction of a frame at which a value that then jumps is still held.
HELD_UNTIL = 0.99


def is_same(a: Value, b: Value) -> bool:
    tolerance = ABSOLUTE_TOLERANCE + RELATIVE_TOLERANCE * max(map(abs, a))
    return all(abs(x - y) <= tolerance for x, y in zip(a, b, strict=True))


@dataclass
class Keys:
    frames: list[float]
    values: list[Value]
    #: glTF's word for it.
    interpolation: str


@dataclass
class Channel:
    """One property over a run of frames."""

    frames: range
    on_frames: list[Value]
    between_frames: list[Value]

    def changing_frames(self) -> range:
        """From the last frame with its first value to the first with its last. There are none if it is constant."""
        values = self.on_frames
        moved = [index for index, value in enumerate(values) if not is_same(value, values[0])]
        if not moved:
            return range(0)
        unsettled = [index for index, value in enumerate(values) if not is_same(value, values[-1])] or moved[:1]
        return self.frames[min(moved[0] - 1, unsettled[-1]) : max(unsettled[-1] + 1, moved[0]) + 1]

    def keys(self, span: range) -> Keys:
        """A key on each frame of `span`. Where the value stays and then jumps, so do the keys."""
        first = self.frames.index(span.start)
        values = self.on_frames[first : first + len(span)]
        changes = [step for step in range(len(span) - 1) if not is_same(values[step], values[step + 1])]
        jumps = {step for step in changes if self.jumps_after(first + step)}
        if jumps and len(jumps) == len(changes):
            return Keys([*span], values, "STEP")

        keys = Keys([], [], "LINEAR")
        for step, (frame, value) in enumerate(zip(span, values, strict=True)):
            for moment in (frame, frame + HELD_UNTIL) if step in jumps else (frame,):
                keys.frames.append(moment)
                keys.values.append(value)
        return keys

    def jumps_after(self, index: int) -> bool:
        """Any motion that is continuous has begun by half way, however little. A held key hasn't at all."""
        return self.between_frames[index] == self.on_frames[index]
