#!/usr/bin/env python3
"""Writes mannequin.glb beside this file: a skinned figure, 1.8 m tall and facing +z, with five animations."""

import json
import struct
from collections.abc import Callable, Sequence
from math import cos, pi, radians, sin
from pathlib import Path
from typing import Any, NamedTuple

Vector = tuple[float, float, float]
# Each joint's turn in degrees about x, y and z. About x, a limb swings backwards.
Turns = dict[str, Vector]

SIDES = {"left": 1, "right": -1}
THIGH, SHIN, ANKLE = 0.43, 0.42, 0.08

# Each joint's parent, and its place at rest.
JOINTS: dict[str, tuple[str, Vector]] = {
    "hips": ("", (0, 0.98, 0)),
    "chest": ("hips", (0, 1.15, 0)),
    "head": ("chest", (0, 1.52, 0)),
}
for side, x in SIDES.items():
    JOINTS |= {
        f"arm_{side}": ("chest", (0.23 * x, 1.43, 0)),
        f"forearm_{side}": (f"arm_{side}", (0.25 * x, 1.15, 0)),
        f"hand_{side}": (f"forearm_{side}", (0.25 * x, 0.9, 0)),
        f"thigh_{side}": ("hips", (0.1 * x, ANKLE + SHIN + THIGH, 0)),
        f"shin_{side}": (f"thigh_{side}", (0.1 * x, ANKLE + SHIN, 0)),
        f"foot_{side}": (f"shin_{side}", (0.1 * x, ANKLE, 0)),
    }
INDEX = {name: index for index, name in enumerate(JOINTS)}


class Ring(NamedTuple):
    """A level slice of a tube. With two joints, it follows each by half."""

    centre: Vector
    width: float
    depth: float
    joints: str


def tubes() -> list[tuple[Vector, list[Ring]]]:
    """Each part's colour, and its rings from the bottom."""
    shirt, trousers, skin, dark = (0.85, 0.2, 0.07), (0.05, 0.16, 0.38), (0.9, 0.62, 0.4), (0.03, 0.03, 0.04)
    parts = [
        (trousers, [Ring((0, 0.86, 0), 0.17, 0.1, "hips"), Ring((0, 1.02, 0), 0.17, 0.11, "hips")]),
        (shirt, [Ring((0, 1.02, 0), 0.175, 0.115, "hips"), Ring((0, 1.15, 0), 0.16, 0.11, "hips chest"),
                 Ring((0, 1.42, 0), 0.22, 0.13, "chest"), Ring((0, 1.5, 0), 0.1, 0.07, "chest")]),
        (skin, [Ring((0, 1.48, 0), 0.05, 0.05, "chest"), Ring((0, 1.55, 0), 0.05, 0.05, "chest head"),
                Ring((0, 1.58, 0.02), 0.09, 0.1, "head"), Ring((0, 1.73, 0.01), 0.11, 0.12, "head")]),
        (dark, [Ring((0, 1.73, 0.05), 0.125, 0.18, "head"), Ring((0, 1.75, 0.01), 0.115, 0.125, "head"),
                Ring((0, 1.82, 0), 0.07, 0.08, "head")]),
    ]
    for side, x in SIDES.items():
        arm, forearm, hand, thigh, shin, foot = (
            f"{part}_{side}" for part in ("arm", "forearm", "hand", "thigh", "shin", "foot"))
        parts += [
            (shirt, [Ring((0.25 * x, 0.92, 0), 0.04, 0.04, forearm),
                     Ring((0.25 * x, 1.15, 0), 0.055, 0.06, f"{arm} {forearm}"),
                     Ring((0.235 * x, 1.4, 0), 0.062, 0.065, arm),
                     Ring((0.2 * x, 1.47, 0), 0.04, 0.05, f"{arm} chest")]),
            (skin, [Ring((0.25 * x, 0.78, 0), 0.025, 0.035, hand), Ring((0.25 * x, 0.85, 0), 0.04, 0.055, hand),
                    Ring((0.25 * x, 0.92, 0), 0.03, 0.03, f"{forearm} {hand}")]),
            (trousers, [Ring((0.1 * x, 0.1, 0), 0.05, 0.05, shin), Ring((0.1 * x, 0.42, 0), 0.065, 0.07, shin),
                        Ring((0.1 * x, 0.5, 0), 0.068, 0.08, f"{thigh} {shin}"),
                        Ring((0.1 * x, 0.58, 0), 0.072, 0.078, thigh), Ring((0.09 * x, 0.93, 0), 0.088, 0.1, thigh)]),
            (dark, [Ring((0.1 * x, 0, 0.05), 0.06, 0.14, foot), Ring((0.1 * x, 0.05, 0.05), 0.06, 0.135, foot),
                    Ring((0.1 * x, 0.12, 0), 0.05, 0.055, f"{shin} {foot}")]),
        ]
    return parts


class Key(NamedTuple):
    turns: Turns
    # Of the lower foot, above the floor.
    height: float = 0


def idle(progress: float) -> Key:
    breath = sin(2 * pi * progress)
    turns: Turns = {"chest": (1.5 * breath, 0, 0), "head": (-1.5 * breath, 0, 0)}
    for side, x in SIDES.items():
        turns |= {f"arm_{side}": (0, 0, x * (5 + breath)), f"forearm_{side}": (-10 - 2 * breath, 0, 0)}
    return Key(turns)


def gait(progress: float, stride: float, knee: float, elbow: float, lean: float, flight: float) -> Key:
    """Every gait has its left foot furthest forward at 0, so that any blend of them is in step."""
    angle = 2 * pi * progress
    turns: Turns = {"hips": (0, -5 * cos(angle), 0), "chest": (lean, 13 * cos(angle), 0),
                    "head": (-lean / 2, -8 * cos(angle), 0)}
    for side, x in SIDES.items():
        forward = x * cos(angle)
        bend = knee * (0.1 + 0.9 * max(0, -x * sin(angle + 0.45)) ** 1.5)
        thigh = -stride * forward - 0.35 * bend
        turns |= {f"thigh_{side}": (thigh, 0, 0), f"shin_{side}": (bend, 0, 0),
                  f"foot_{side}": (-0.5 * (thigh + bend), 0, 0), f"arm_{side}": (stride * forward, 0, 6 * x),
                  f"forearm_{side}": (-elbow + 10 * forward, 0, 0)}
    return Key(turns, flight * cos(angle) ** 2)


def hump(progress: float, start: float, end: float) -> float:
    return sin(pi * (progress - start) / (end - start)) if start < progress < end else 0


def jump(progress: float) -> Key:
    crouch, air = hump(progress, 0, 0.28) + hump(progress, 0.72, 1), hump(progress, 0.25, 0.75)
    turns: Turns = {"chest": (25 * crouch, 0, 0)}
    for side, x in SIDES.items():
        fold = 45 * crouch + (35 + 20 * x) * air
        turns |= {f"thigh_{side}": (-fold, 0, 0), f"shin_{side}": (90 * crouch + 70 * air, 0, 0),
                  f"foot_{side}": (-45 * crouch + 10 * air, 0, 0),
                  f"arm_{side}": (35 * crouch - 120 * air, 0, x * (6 + 20 * air)), f"forearm_{side}": (-25, 0, 0)}
    return Key(turns, 0.65 * air)


def wave(progress: float) -> Key:
    swing = sin(2 * pi * progress)
    return Key({"chest": (0, -18, -3), "head": (-4, -22, 0), "arm_left": (0, 0, 7), "forearm_left": (-12, 0, 0),
                "arm_right": (0, 0, -115 - 6 * swing), "forearm_right": (0, 0, -45 - 28 * swing),
                "hand_right": (0, 70, -12 * swing)})


ANIMATIONS: dict[str, tuple[float, Callable[[float], Key]]] = {
    "idle": (2, idle),
    "walk": (1, lambda progress: gait(progress, stride=24, knee=55, elbow=20, lean=3, flight=0)),
    "run": (0.625, lambda progress: gait(progress, stride=42, knee=110, elbow=85, lean=14, flight=0.14)),
    "jump": (1, jump),
    "wave": (0.625, wave),
}


def quaternion(turn: Vector) -> list[float]:
    """Turns about x, then y, then z."""
    (sx, cx), (sy, cy), (sz, cz) = ((sin(radians(angle) / 2), cos(radians(angle) / 2)) for angle in turn)
    return [sx * cy * cz - cx * sy * sz, cx * sy * cz + sx * cy * sz, cx * cy * sz - sx * sy * cz,
            cx * cy * cz + sx * sy * sz]


def hips_place(key: Key) -> Vector:
    def reach(side: str) -> float:
        thigh, shin = (radians(key.turns.get(f"{part}_{side}", (0, 0, 0))[0]) for part in ("thigh", "shin"))
        return THIGH * cos(thigh) + SHIN * cos(thigh + shin)

    return (0, JOINTS["hips"][1][1] - THIGH - SHIN + max(map(reach, SIDES)) + key.height, 0)


class Buffer:
    """The binary chunk, and the accessors into it."""

    def __init__(self) -> None:
        self.data = b""
        self.accessors: list[dict[str, Any]] = []
        self.views: list[dict[str, int]] = []

    def add(self, rows: Sequence[Sequence[float]], code: str = "f", bounded: bool = False) -> int:
        width = len(rows[0])
        packed = b"".join(struct.pack(f"<{width}{code}", *row) for row in rows)
        accessor: dict[str, Any] = {
            "bufferView": len(self.views), "count": len(rows), "componentType": {"f": 5126, "H": 5123, "B": 5121}[code],
            "type": {1: "SCALAR", 3: "VEC3", 4: "VEC4", 16: "MAT4"}[width]}
        if bounded:
            columns = list(zip(*struct.iter_unpack(f"<{width}{code}", packed)))
            accessor |= {"min": [min(column) for column in columns], "max": [max(column) for column in columns]}
        self.views.append({"buffer": 0, "byteOffset": len(self.data), "byteLength": len(packed)})
        self.data += packed + bytes(-len(packed) % 4)
        self.accessors.append(accessor)
        return len(self.accessors) - 1


def primitive(buffer: Buffer, parts: list[list[Ring]], material: int) -> dict[str, Any]:
    around = 8
    positions: list[Vector] = []
    joints: list[list[int]] = []
    weights: list[list[float]] = []
    indices: list[int] = []
    for rings in parts:
        first = len(positions)
        for (x, y, z), width, depth, names in rings:
            followed = [INDEX[name] for name in names.split()]
            for step in range(around):
                angle = 2 * pi * (step + 0.5) / around
                positions.append((x + width * sin(angle), y, z + depth * cos(angle)))
                joints.append((followed + [0, 0, 0])[:4])
                weights.append([1, 0, 0, 0] if len(followed) == 1 else [0.5, 0.5, 0, 0])
        top = len(positions) - around
        for low in range(first, top, around):
            for step in range(around):
                a, b = low + step, low + (step + 1) % around
                indices += [a, b, b + around, a, b + around, a + around]
        for step in range(1, around - 1):
            indices += [first, first + step + 1, first + step, top, top + step, top + step + 1]
    return {"attributes": {"POSITION": buffer.add(positions, bounded=True), "JOINTS_0": buffer.add(joints, "B"),
                           "WEIGHTS_0": buffer.add(weights)},
            "indices": buffer.add([[index] for index in indices], "H"), "material": material}


def animation(buffer: Buffer, name: str) -> dict[str, Any]:
    length, key_at = ANIMATIONS[name]
    progress = [step / 16 for step in range(17)]
    keys = [key_at(share) for share in progress]
    times = buffer.add([[share * length] for share in progress], bounded=True)
    tracks = [("hips", "translation", buffer.add([hips_place(key) for key in keys]))]
    tracks += [(joint, "rotation", buffer.add([quaternion(key.turns[joint]) for key in keys]))
               for joint in keys[0].turns]
    return {"name": name, "samplers": [{"input": times, "output": values} for _, _, values in tracks],
            "channels": [{"sampler": index, "target": {"node": INDEX[joint], "path": path}}
                         for index, (joint, path, _) in enumerate(tracks)]}


def node(name: str) -> dict[str, Any]:
    parent, place = JOINTS[name]
    origin = JOINTS[parent][1] if parent else (0, 0, 0)
    children = [INDEX[child] for child in JOINTS if JOINTS[child][0] == name]
    translation = [round(own - base, 4) for own, base in zip(place, origin)]
    return {"name": name, "translation": translation} | ({"children": children} if children else {})


def main() -> None:
    buffer = Buffer()
    colours = list(dict.fromkeys(colour for colour, _ in tubes()))
    unbind = [[1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -x, -y, -z, 1] for _, (x, y, z) in JOINTS.values()]
    document = {
        "asset": {"version": "2.0", "generator": "flinch make_mannequin.py"},
        "scene": 0,
        "scenes": [{"nodes": [0, len(JOINTS)]}],
        "nodes": [*map(node, JOINTS), {"name": "mannequin", "mesh": 0, "skin": 0}],
        "skins": [{"joints": list(INDEX.values()), "inverseBindMatrices": buffer.add(unbind)}],
        "materials": [{"pbrMetallicRoughness": {"baseColorFactor": [*colour, 1], "metallicFactor": 0}}
                      for colour in colours],
        "meshes": [{"primitives": [primitive(buffer, [rings for own, rings in tubes() if own == colour], index)
                                   for index, colour in enumerate(colours)]}],
        "animations": [animation(buffer, name) for name in ANIMATIONS],
        "accessors": buffer.accessors,
        "bufferViews": buffer.views,
        "buffers": [{"byteLength": len(buffer.data)}],
    }
    text = json.dumps(document, separators=(",", ":")).encode()
    text += b" " * (-len(text) % 4)
    chunks = struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(buffer.data), b"BIN") + buffer.data
    Path(__file__).with_name("mannequin.glb").write_bytes(struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks)


if __name__ == "__main__":
    main()
