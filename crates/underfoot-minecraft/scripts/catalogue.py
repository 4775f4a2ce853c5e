#!/usr/bin/env python3
"""Writes ../data/catalogue.txt: every block's boxes, default properties and hardness.

    catalogue.py [RELEASE]

RELEASE is one of npm's `minecraft-data`, by default the latest. Its newest Java edition is used. A catalogue is part
of the rules, so if a released one changes, raise the voxel world's `RULES`.
"""

import argparse
import fnmatch
import itertools
import json
from pathlib import Path
from typing import NotRequired, TypedDict

from source import Source

OUTPUT = Path(__file__).resolve().parent.parent / "data/catalogue.txt"

# Boxes are written in 32nds of a block, and a tall one ends half a block above its cell.
UNITS = 32
LIMITS = (UNITS, UNITS * 3 // 2, UNITS) * 2

# What the source does not record.
FLAGS = {
    "falls": ["sand", "red_sand", "gravel", "suspicious_*", "*_concrete_powder", "*anvil", "dragon_egg"],
    "harms": ["nether_portal", "end_portal", "end_gateway"],
    "platform": ["scaffolding"],
}

# Shapes in place of the source's. Scaffolding is only a platform. A cactus is a sixteenth taller than the game's, so
# that its span stays the whole cell and the cell above it is the one that hurts.
OWN_SHAPES = {"scaffolding": "-", "cactus": "2,0,2,30,32,30"}

# Names and values that files since 1.13 have, and today's game does not.
FORMER_NAMES = {
    "chain": "iron_chain",
    "grass": "short_grass",
    "grass_path": "dirt_path",
    "sign": "oak_sign",
    "wall_sign": "oak_wall_sign",
}
FORMER_WALL_VALUES = {"none": "none/false", "low": "low/true"}

HEADER = """\
# The blocks of Minecraft: Java Edition {game}. Written by scripts/catalogue.py, so do not edit it.
# Derived from minecraft-data {release} (https://github.com/PrismarineJS/minecraft-data), by the PrismarineJS
# contributors, under the MIT licence. underfoot-voxel's block/catalogue.rs describes the form.
"""


class Property(TypedDict):
    name: str
    values: NotRequired[list[str]]


class Block(TypedDict):
    name: str
    hardness: float
    defaultState: int
    minStateId: int
    states: list[Property]


class Shapes(TypedDict):
    blocks: dict[str, int | list[int]]
    shapes: dict[str, list[list[float]]]


def fetch(release: str) -> tuple[str, list[Block], Shapes]:
    """The header, and the newest blocks and shapes of a release."""
    with Source.fetch(release) as source:
        game = source.versions("pc", "blockCollisionShapes")[-1]
        blocks, shapes = (json.loads(source.part("pc", game, part)) for part in ("blocks", "blockCollisionShapes"))
        return HEADER.format(game=game, release=source.release), blocks, shapes


def shape_line(boxes: list[list[float]]) -> str:
    """What lies outside the cell is cut off: it is the arm of a piston, or a root in the soil."""
    scaled = ([min(max(round(at * UNITS), 0), limit) for at, limit in zip(box, LIMITS, strict=True)] for box in boxes)
    solid = (box for box in scaled if all(box[axis] < box[axis + 3] for axis in range(3)))
    return " ".join(",".join(map(str, box)) for box in solid) or "-"


def family_line(block: Block, shapes: list[int]) -> str:
    """`shapes` has the shape of each state, or one for all."""
    names = [it["name"] for it in block["states"]]
    values = [it.get("values", ["true", "false"]) for it in block["states"]]
    states = list(itertools.product(*values))
    shape_of = dict(zip(states, itertools.cycle(shapes)))
    default = states[block["defaultState"] - block["minStateId"]]

    def matters(index: int) -> bool:
        return any(shape_of[it] != shape_of[(*it[:index], default[index], *it[index + 1 :])] for it in states)

    def spelt(value: str) -> str:
        return FORMER_WALL_VALUES.get(value, value) if block["name"].endswith("_wall") else value

    varying = [index for index in range(len(names)) if matters(index)]
    choices = [values[index] if index in varying else [default[index]] for index in range(len(names))]
    parts = (
        ",".join(f"{name}={value}" for name, value in zip(names, default, strict=True)),
        ",".join(f"{names[index]}={'|'.join(map(spelt, values[index]))}" for index in varying),
        " ".join(str(shape_of[state]) for state in itertools.product(*choices)),
    )
    return ";".join(parts)


def catalogue(blocks: list[Block], source: Shapes) -> list[str]:
    shapes: dict[str, int] = {}
    families: dict[str, int] = {}
    entries: dict[str, str] = {}
    for block in sorted(blocks, key=lambda it: it["name"]):
        name, ids = block["name"], source["blocks"][block["name"]]
        flags = [flag for flag, patterns in FLAGS.items() if any(fnmatch.fnmatchcase(name, it) for it in patterns)]
        boxes = [source["shapes"][str(it)] for it in (ids if isinstance(ids, list) else [ids])]
        lines = [OWN_SHAPES[name]] if name in OWN_SHAPES else map(shape_line, boxes)
        family = family_line(block, [shapes.setdefault(line, len(shapes)) for line in lines])
        entries[name] = " ".join([str(families.setdefault(family, len(families))), f"{block['hardness']:g}", *flags])
    entries = {former: entries[name] for former, name in FORMER_NAMES.items()} | entries
    lines_of_blocks = [f"{name} {entry}" for name, entry in sorted(entries.items())]
    return ["[shapes]", *shapes, "[families]", *families, "[blocks]", *lines_of_blocks]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("release", nargs="?", default="latest")
    header, blocks, shapes = fetch(parser.parse_args().release)
    OUTPUT.write_text(header + "\n".join(catalogue(blocks, shapes)) + "\n")


if __name__ == "__main__":
    main()
