"""A glTF node in the making, and writing it into a file."""

from dataclasses import dataclass, field
from typing import Any

import bpy
from mathutils import Matrix

from .glb import Glb, Json
from .keys import Keys
from .lens import Lens
from .space import Z_UP_TO_Y_UP, has_shear

POINTER = "KHR_animation_pointer"
LINES = 1
TRANSFORM = ("translation", "rotation", "scale")


@dataclass
class Node:
    name: str
    #: In glTF's space.
    matrix: Matrix
    extras: dict[str, Any] = field(default_factory=dict)
    mesh: bpy.types.Mesh | None = None
    #: The edges of a rail.
    line: bpy.types.Mesh | None = None
    lens: Lens | None = None
    #: By the name of a part of its transform, or of a number of its lens.
    keys: dict[str, Keys] = field(default_factory=dict)
    animation_name: str = ""
    children: list["Node"] = field(default_factory=list)


@dataclass
class Clock:
    """From frames to seconds. No key's time may be negative."""

    first_frame: float
    rate: float


def parts_of(matrix: Matrix) -> dict[str, tuple[float, ...]]:
    translation, rotation, scale = matrix.decompose()
    return {"translation": tuple(translation), "rotation": (*rotation[1:], rotation.w), "scale": tuple(scale)}


def write(node: Node, glb: Glb, clock: Clock) -> int:
    """Returns its number."""
    written: Json = {"name": node.name}
    number = glb.add("nodes", written)
    if has_shear(node.matrix) and not node.keys:
        written["matrix"] = [value for column in node.matrix.col for value in column]
    else:
        unmoved = parts_of(Matrix())
        written |= {part: value for part, value in parts_of(node.matrix).items() if value != unmoved[part]}
    if node.extras:
        written["extras"] = node.extras
    if node.line is not None:
        written["mesh"] = write_line(node.name, node.line, glb)
    elif node.mesh in glb.mesh_numbers:
        written["mesh"] = glb.mesh_numbers[node.mesh]
    if node.lens is not None:
        written["camera"] = write_lens(node.name, node.lens, glb)
    if node.keys:
        write_animation(node, number, glb, clock)
    if node.children:
        written["children"] = [write(child, glb, clock) for child in node.children]
    return number


def write_line(name: str, line: bpy.types.Mesh, glb: Glb) -> int:
    """The points keep their order, which says which way a rail runs."""
    points = glb.add_floats([Z_UP_TO_Y_UP @ vertex.co for vertex in line.vertices])
    indices = glb.add_indices([index for edge in line.edges for index in edge.vertices])
    primitive = {"mode": LINES, "attributes": {"POSITION": points}, "indices": indices}
    return glb.add("meshes", {"name": name, "primitives": [primitive]})


def write_lens(name: str, lens: Lens, glb: Glb) -> int:
    numbers = {key: value for key, value in lens.numbers.items() if not key.startswith("cam.")}
    width = {"xmag": numbers["ymag"] * lens.aspect} if "ymag" in numbers else {"aspectRatio": lens.aspect}
    return glb.add("cameras", {"name": name, "type": lens.projection, lens.projection: numbers | width})


def write_animation(node: Node, number: int, glb: Glb, clock: Clock) -> None:
    animation: Json = {"name": node.animation_name, "samplers": [], "channels": []}
    for index, (name, keys) in enumerate(node.keys.items()):
        times = glb.add_floats([((frame - clock.first_frame) / clock.rate,) for frame in keys.frames])
        values = glb.add_floats(keys.values)
        animation["samplers"].append({"input": times, "output": values, "interpolation": keys.interpolation})
        animation["channels"].append({"sampler": index, "target": target_of(name, number, glb)})
    glb.add("animations", animation)


def target_of(name: str, node: int, glb: Glb) -> Json:
    if name in TRANSFORM:
        return {"node": node, "path": name}
    if name.startswith("cam."):
        pointer = f"/nodes/{node}/extras/{name}"
    else:
        camera = glb.nodes[node]["camera"]
        pointer = f"/cameras/{camera}/{glb.items('cameras')[camera]['type']}/{name}"
    if POINTER not in glb.items("extensionsUsed"):
        glb.items("extensionsUsed").append(POINTER)
    return {"path": "pointer", "extensions": {POINTER: {"pointer": pointer}}}
