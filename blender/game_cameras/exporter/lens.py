"""What a camera sees, for the shape of the scene's render size."""

import math
from dataclasses import dataclass

import bpy

from .space import metres_per_unit

FOCUS_DISTANCE = "cam.focus_distance"
APERTURE = "cam.aperture"


@dataclass
class Lens:
    #: `perspective` or `orthographic`, as glTF has it.
    projection: str
    #: Those that can be animated, by their names in glTF or in markup.
    numbers: dict[str, float]
    aspect: float
    #: How far its window is slid right and up, in half widths and half heights.
    shift: tuple[float, float]


def measure(camera: bpy.types.Object, depsgraph: bpy.types.Depsgraph) -> Lens:
    """`camera` is an evaluated object."""
    data = camera.data
    unit = metres_per_unit()
    top_right, _, bottom_left, _ = data.view_frame(scene=depsgraph.scene_eval)
    half_size = (top_right - bottom_left) / 2
    centre = (top_right + bottom_left) / 2

    numbers = {"znear": data.clip_start * unit, "zfar": data.clip_end * unit}
    if data.type == "ORTHO":
        numbers["ymag"] = half_size.y * unit
    else:
        numbers["yfov"] = 2 * math.atan(half_size.y / -centre.z)
    if data.dof.use_dof:
        numbers[FOCUS_DISTANCE] = focus_distance(camera) * unit
        numbers[APERTURE] = data.dof.aperture_fstop
    return Lens(
        projection="orthographic" if data.type == "ORTHO" else "perspective",
        numbers=numbers,
        aspect=half_size.x / half_size.y,
        shift=(round(centre.x / half_size.x, 5), round(centre.y / half_size.y, 5)),
    )


def focus_distance(camera: bpy.types.Object) -> float:
    """Along the view, to the focus object or its bone if there is one."""
    dof = camera.data.dof
    if dof.focus_object is None:
        return float(dof.focus_distance)
    target = dof.focus_object.matrix_world
    pose = dof.focus_object.pose
    if pose is not None and dof.focus_subtarget in pose.bones:
        target = target @ pose.bones[dof.focus_subtarget].matrix
    back = camera.matrix_world.col[2].xyz.normalized()
    return abs(float(back.dot(target.translation - camera.matrix_world.translation)))
