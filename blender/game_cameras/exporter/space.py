"""From Blender's space, with +Z up and its own unit, to glTF's, with +Y up and metres."""

import math

import bpy
from mathutils import Matrix

Z_UP_TO_Y_UP = Matrix(((1, 0, 0, 0), (0, 0, 1, 0), (0, -1, 0, 0), (0, 0, 0, 1)))
#: A matrix is taken to have no shear if its axes are within this many radians of square.
SQUARE_TOLERANCE = 1e-4


def metres_per_unit() -> float:
    units = bpy.context.scene.unit_settings
    return 1.0 if units.system == "NONE" else float(units.scale_length)


def of_object(matrix: Matrix) -> Matrix:
    """An object's own axes are turned too, as the points of its mesh are."""
    return in_metres(Z_UP_TO_Y_UP @ matrix @ Z_UP_TO_Y_UP.transposed())


def of_camera(matrix: Matrix) -> Matrix:
    """A camera looks down its -Z in both. Its scale and its shear change nothing that it sees, and are dropped."""
    back = matrix.col[2].xyz.normalized()
    right = matrix.col[1].xyz.cross(back).normalized()
    rotation = Matrix((right, back.cross(right), back)).transposed()
    return in_metres(Z_UP_TO_Y_UP @ Matrix.Translation(matrix.translation) @ rotation.to_4x4())


def in_metres(matrix: Matrix) -> Matrix:
    scaled = matrix.copy()
    scaled.translation *= metres_per_unit()
    return scaled


def has_shear(matrix: Matrix) -> bool:
    """Only a matrix with none can be given as a translation, a rotation and a scale, which is all that keys can be."""
    x, y, z = (matrix.col[axis].xyz.normalized() for axis in range(3))
    return any(math.fabs(a.dot(b)) > SQUARE_TOLERANCE for a, b in ((x, y), (y, z), (z, x)))
