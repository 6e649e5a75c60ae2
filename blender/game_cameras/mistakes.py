"""What is wrong with an object."""

from dataclasses import dataclass


@dataclass(frozen=True, order=True)
class Mistake:
    #: The object's name. It is empty for a mistake of the whole file's.
    thing: str
    text: str
    #: The game would refuse the level. Anything less is a warning, and the level is exported.
    is_error: bool = True

    def __str__(self) -> str:
        severity = "error" if self.is_error else "warning"
        return f"{severity}: {self.thing}: {self.text}" if self.thing else f"{severity}: {self.text}"
