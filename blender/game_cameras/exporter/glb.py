"""A .glb file that can be added to."""

import json
import os
import struct
from collections.abc import Hashable, Sequence
from pathlib import Path
from typing import Any

Json = dict[str, Any]

HEADER = struct.Struct("<4sII")
CHUNK_HEADER = struct.Struct("<I4s")
FLOAT = 5126
UNSIGNED_INT = 5125
TYPES = {1: "SCALAR", 3: "VEC3", 4: "VEC4"}


class Glb:
    def __init__(self, document: Json, data: bytes) -> None:
        self.document = document
        self.data = bytearray(data)
        #: Where each of Blender's meshes is among the file's. One with nothing in it isn't.
        self.mesh_numbers: dict[Hashable, int] = {}

    @staticmethod
    def load(path: Path) -> "Glb":
        whole = path.read_bytes()
        length, _ = CHUNK_HEADER.unpack_from(whole, HEADER.size)
        start = HEADER.size + CHUNK_HEADER.size
        return Glb(json.loads(whole[start : start + length]), whole[start + length + CHUNK_HEADER.size :])

    def save(self, path: Path) -> None:
        """In one step, so that a game that is watching the file never reads half of it."""
        self.document["buffers"] = [{"byteLength": len(self.data)}] if self.data else []
        filled = {key: value for key, value in self.document.items() if value != []}
        text = json.dumps(filled, separators=(",", ":"), allow_nan=False).encode()
        text += b" " * (-len(text) % 4)
        chunks = CHUNK_HEADER.pack(len(text), b"JSON") + text
        if self.data:
            chunks += CHUNK_HEADER.pack(len(self.data), b"BIN\0") + self.data

        draft = path.with_name(f".{path.name}.{os.getpid()}")
        try:
            draft.write_bytes(HEADER.pack(b"glTF", 2, HEADER.size + len(chunks)) + chunks)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)

    def items(self, key: str) -> list[Any]:
        found: list[Any] = self.document.setdefault(key, [])
        return found

    @property
    def nodes(self) -> list[Json]:
        return self.items("nodes")

    @property
    def roots(self) -> list[int]:
        """The nodes at the top of the scene."""
        if not self.items("scenes"):
            self.add("scenes", {})
        roots: list[int] = self.items("scenes")[self.document.setdefault("scene", 0)].setdefault("nodes", [])
        return roots

    def add(self, key: str, item: Json) -> int:
        self.items(key).append(item)
        return len(self.items(key)) - 1

    def add_floats(self, values: Sequence[Sequence[float]]) -> int:
        """Returns the accessor's number."""
        width = len(values[0])
        packed = struct.pack(f"<{len(values) * width}f", *(number for value in values for number in value))
        # The bounds must be those of the numbers as they are stored.
        columns = list(zip(*struct.iter_unpack(f"<{width}f", packed), strict=True))
        bounds = {"min": [min(column) for column in columns], "max": [max(column) for column in columns]}
        return self.add_accessor(packed, {"componentType": FLOAT, "type": TYPES[width], "count": len(values), **bounds})

    def add_indices(self, indices: Sequence[int]) -> int:
        packed = struct.pack(f"<{len(indices)}I", *indices)
        return self.add_accessor(packed, {"componentType": UNSIGNED_INT, "type": "SCALAR", "count": len(indices)})

    def add_accessor(self, packed: bytes, accessor: Json) -> int:
        view = self.add("bufferViews", {"buffer": 0, "byteOffset": len(self.data), "byteLength": len(packed)})
        self.data += packed
        return self.add("accessors", {"bufferView": view, **accessor})

    def remove_nodes(self, removed: set[int]) -> None:
        """They must be at the top of the scene, with nothing else that refers to them."""
        kept = [number for number in range(len(self.nodes)) if number not in removed]
        new_numbers = {old: new for new, old in enumerate(kept)}
        self.roots[:] = [new_numbers[root] for root in self.roots if root not in removed]
        self.nodes[:] = [self.nodes[number] for number in kept]
        targets = [channel["target"] for animation in self.items("animations") for channel in animation["channels"]]
        for user in (*self.nodes, *self.items("skins"), *targets):
            for key in user.keys() & {"children", "joints"}:
                user[key] = [new_numbers[number] for number in user[key]]
            for key in user.keys() & {"skeleton", "node"}:
                user[key] = new_numbers[user[key]]
