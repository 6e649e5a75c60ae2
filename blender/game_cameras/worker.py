"""The script that `background` runs in a second Blender."""

import json
import sys
from dataclasses import asdict
from pathlib import Path

import bpy


def main(blend: str, level: str, report: str, catalogue_file: str, rig_file: str) -> None:
    # It is run as a script, outside its package. This Blender ends with it, so its path can be changed.
    sys.path.insert(0, str(Path(__file__).parent.parent))
    from game_cameras import catalogue, exporter
    from game_cameras.mistakes import Mistake

    bpy.ops.wm.open_mainfile(filepath=blend)
    try:
        known = catalogue.load(Path(catalogue_file) if catalogue_file else None, Path(rig_file) if rig_file else None)
        mistakes = exporter.export(Path(level), known)
    except OSError as error:
        mistakes = [Mistake("", f"{level} can't be written: {error.strerror}")]
    except ValueError as error:
        mistakes = [Mistake("", str(error))]
    Path(report).write_text(json.dumps([asdict(mistake) for mistake in mistakes]))


if __name__ == "__main__":
    main(*sys.argv[sys.argv.index("--") + 1 :])
