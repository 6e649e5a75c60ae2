"""Exports the open Blender scene as a level with camera markup.

    blender --background level.blend --python export.py -- level.glb

It does what the add-on's Export button does, and needs the add-on's folder beside it. It changes the scene in memory,
and never saves it. If there is an error it writes nothing, and ends with the status 2.
"""

import sys
import traceback
from pathlib import Path

FAILED = 2


def export(path: Path) -> bool:
    """Prints any mistakes, and returns whether the level was written."""
    sys.path.insert(0, str(Path(__file__).parent))
    from game_cameras import catalogue, exporter

    try:
        mistakes = exporter.export(path, catalogue.load())
    except OSError as error:
        print(f"error: {path} can't be written: {error.strerror}", file=sys.stderr)
        return False
    for mistake in mistakes:
        print(mistake, file=sys.stderr)
    return not any(mistake.is_error for mistake in mistakes)


def main() -> int:
    if sys.argv[-2:-1] != ["--"] or not sys.argv[-1].endswith(".glb"):
        print(__doc__, file=sys.stderr)
        return FAILED
    try:
        return 0 if export(Path(sys.argv[-1]).resolve()) else FAILED
    except Exception:
        # Blender would print it too, but then end with the status 0.
        traceback.print_exc()
        return FAILED


if __name__ == "__main__" and (status := main()):
    sys.exit(status)
