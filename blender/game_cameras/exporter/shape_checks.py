"""The mistakes in zones and rails that only their evaluated shapes show."""

from collections import Counter
from typing import Any

import bpy
from mathutils import Matrix

from .. import markup
from ..mistakes import Mistake

MOST_CORNERS = 128
#: Metres within which two corners are one, and a shape is flat.
TOLERANCE = 1e-4
#: A sphere is taken to be squashed if one of its axes is under this fraction of another.
ROUND_RATIO = 0.99


def shape_key(thing: bpy.types.Object) -> str:
    return "cam.trigger" if markup.kind_of(thing) == "zone" else "cam.shape"


def drawn_shape(thing: bpy.types.Object) -> dict[str, Any]:
    """An empty that is drawn as a sphere is one, unless it says otherwise."""
    is_sphere = thing.type == "EMPTY" and thing.empty_display_type == "SPHERE"
    return {shape_key(thing): "sphere"} if is_sphere and shape_key(thing) not in thing else {}


def check_volume(
    thing: bpy.types.Object, mesh: bpy.types.Mesh | None, extras: dict[str, Any], world: Matrix
) -> list[Mistake]:
    has_faces = mesh is not None and bool(mesh.polygons)
    shape = extras.get(shape_key(thing), "convex" if has_faces else "box")
    if shape in ("convex", "surface") and not has_faces:
        return [Mistake(thing.name, f"a {shape} shape needs a mesh with faces")]
    if shape not in ("box", "sphere", "convex"):
        return []

    sizes = list(world.to_scale())
    if mesh is not None and has_faces:
        corners = {tuple(round(number / TOLERANCE) for number in vertex.co) for vertex in mesh.vertices}
        if shape == "convex" and len(corners) > MOST_CORNERS:
            cause = (
                f"it has {len(corners)} corners, and a convex shape can have {MOST_CORNERS}; make it a box or a sphere"
            )
            return [Mistake(thing.name, cause)]
        extents = [(max(axis) - min(axis)) * TOLERANCE for axis in zip(*corners, strict=True)]
        sizes = [scale * extent for scale, extent in zip(sizes, extents, strict=True)]
    sizes = [abs(size) for size in sizes]
    if shape != "sphere" and min(sizes) < TOLERANCE:
        return [Mistake(thing.name, "it is flat; give it thickness, or make its trigger a surface")]
    if shape == "sphere" and min(sizes) < ROUND_RATIO * max(sizes):
        return [Mistake(thing.name, "a sphere can't be squashed, and will be as wide as its longest side", False)]
    return []


def check_rail(thing: bpy.types.Object, line: bpy.types.Mesh | None) -> list[Mistake]:
    if line is None:
        is_of_children = len(thing.children) >= 2
        return [] if is_of_children else [Mistake(thing.name, "a rail needs a curve, edges, or two children")]
    edges = [tuple(edge.vertices) for edge in line.edges]
    if line.polygons or not is_one_line(edges):
        return [Mistake(thing.name, "a rail must be one line or one ring, with no branches and no faces")]
    return []


def is_one_line(edges: list[tuple[int, ...]]) -> bool:
    """Whether the edges are all joined, with no more than two at any point."""
    if max(Counter(point for edge in edges for point in edge).values()) > 2:
        return False
    neighbours: dict[int, list[int]] = {}
    for a, b in edges:
        neighbours.setdefault(a, []).append(b)
        neighbours.setdefault(b, []).append(a)
    waiting = [edges[0][0]]
    while waiting:
        waiting += neighbours.pop(waiting.pop(), [])
    return not neighbours
