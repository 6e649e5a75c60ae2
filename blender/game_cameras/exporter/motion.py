"""Plays the scene, and notes where each object is in each frame."""

from dataclasses import dataclass, field

import bpy
from mathutils import Matrix

from ..timing import could_move, hull, keyed_frames
from . import lens
from .lens import Lens


@dataclass
class Sample:
    """An object at one moment, in Blender's space."""

    world: Matrix
    #: Relative to its parent.
    local: Matrix
    lens: Lens | None


@dataclass
class Motion:
    #: In the scene's first frame.
    rest: Sample
    keyed: range
    #: Those that were watched: the scene's, and any others that it has keys in. There are none if it can't move.
    frames: range
    on_frames: list[Sample] = field(default_factory=list)
    #: Half a frame after each of those. They tell a cut from a quick move.
    between_frames: list[Sample] = field(default_factory=list)


def record(things: list[bpy.types.Object]) -> dict[bpy.types.Object, Motion]:
    """It leaves the scene in its first frame."""
    scene = bpy.context.scene
    scene.frame_set(scene.frame_start)
    depsgraph = bpy.context.evaluated_depsgraph_get()
    motions = {}
    moving = {}
    for thing in things:
        motions[thing] = Motion(sample(thing, depsgraph), range(0), range(0))
        if could_move(thing):
            moving[thing] = motions[thing]
            moving[thing].keyed = keyed_frames(thing)
            moving[thing].frames = hull(range(scene.frame_start, scene.frame_end + 1), moving[thing].keyed)

    for frame in hull(*(motion.frames for motion in moving.values())):
        watched = [(thing, motion) for thing, motion in moving.items() if frame in motion.frames]
        scene.frame_set(frame)
        for thing, motion in watched:
            motion.on_frames.append(sample(thing, depsgraph))
        scene.frame_set(frame, subframe=0.5)
        for thing, motion in watched:
            motion.between_frames.append(sample(thing, depsgraph))
    scene.frame_set(scene.frame_start)
    return motions


def sample(thing: bpy.types.Object, depsgraph: bpy.types.Depsgraph) -> Sample:
    evaluated = thing.evaluated_get(depsgraph)
    world = evaluated.matrix_world.copy()
    local = world if evaluated.parent is None else evaluated.parent.matrix_world.inverted_safe() @ world
    return Sample(world, local, lens.measure(evaluated, depsgraph) if thing.type == "CAMERA" else None)


def frame_rate() -> float:
    render = bpy.context.scene.render
    return float(render.fps / render.fps_base)
