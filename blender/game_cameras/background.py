"""Exports in a second Blender, from a copy of the open file.

Exporting plays the scene, leaves Edit Mode and shows what is hidden. Putting all that back would still lose a pose
that has yet to be keyed, or a simulation that isn't baked. This way nothing of the open file is touched.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

import bpy

from .mistakes import Mistake

WORKER = Path(__file__).with_name("worker.py")
#: Lines from the end of a failed Blender's output that are shown.
SHOWN_LINES = 3


def export(level: Path, catalogue: Path | None, rig: Path | None) -> list[Mistake]:
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder, "copy.blend")
        report = Path(folder, "report.json")
        bpy.ops.wm.save_as_mainfile(filepath=str(copy), copy=True, compress=False)
        arguments = [str(path or "") for path in (copy, level, report, catalogue, rig)]
        finished = subprocess.run([*second_blender(), "--", *arguments], capture_output=True, check=False)
        if report.exists():
            return [Mistake(**mistake) for mistake in json.loads(report.read_bytes())]
    output = (finished.stdout + finished.stderr).decode(errors="replace")
    print(output)
    return [Mistake("", "the export failed: " + " ".join(output.strip().splitlines()[-SHOWN_LINES:]))]


def second_blender() -> list[str]:
    """The command that runs the worker. Blender as a module of Python's has no program of its own."""
    if bpy.app.binary_path:
        return [bpy.app.binary_path, "--background", "--python", str(WORKER)]
    return [sys.executable, "-P", str(WORKER)]
