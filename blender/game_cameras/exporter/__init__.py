"""Writes the open scene as a level, as Blender shows it.

Nothing is worked out from actions, constraints or modifiers. The scene is played, and Blender is asked where each
thing is in each frame (`motion`) and what shape it has (`shapes`). Those answers become glTF nodes (`nodes`). Blender's
own exporter only encodes the meshes, with their materials (`meshes`).

It takes the scene apart to do so. Run it in a Blender that is thrown away afterwards, as `background` does.
"""

from pathlib import Path

import bpy

from .. import checks
from ..catalogue import Catalogue
from ..level import Level, included_objects
from ..mistakes import Mistake
from . import meshes, motion, prepare
from .animate import has_keys
from .nodes import NodeWriter
from .shapes import Shapes


def export(path: Path, catalogue: Catalogue) -> list[Mistake]:
    """Returns the mistakes, by object. If any is an error, the file is left as it was."""
    things = included_objects(bpy.context.view_layer)
    tree = prepare.survey()
    prepare.reveal(things)
    mistakes = prepare.choose_animations(things)
    motions = motion.record(things)
    level = Level(bpy.context.view_layer, catalogue, is_animated=lambda camera: has_keys(motions[camera]))
    mistakes += [mistake for thing in things for mistake in checks.check(thing, level)]
    shapes = Shapes(things)
    if bpy.app.autoexec_fail:
        cause = f"a script isn't run ({bpy.app.autoexec_fail_message}); tick Auto Run Python Scripts in the preferences"
        mistakes.append(Mistake("", cause, is_error=False))

    writer = NodeWriter(level, motions, shapes)
    writer.add_scene(tree)
    mistakes += writer.mistakes
    if not any(mistake.is_error for mistake in mistakes):
        glb = meshes.encode(writer.meshes, writer.skinned)
        writer.write_into(glb)
        glb.save(path)
    return sorted(set(mistakes))
