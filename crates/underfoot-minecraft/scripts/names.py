#!/usr/bin/env python3
"""Writes the tables in ../data that turn other names of blocks into Java Edition's.

    names.py [RELEASE]

RELEASE is one of npm's `minecraft-data`, by default the latest.
"""

import argparse
import fnmatch
import itertools
import json
import textwrap
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from source import Source

FOLDER = Path(__file__).resolve().parent.parent / "data"

HEADER = """\
# {about}
# Written by scripts/names.py, so do not edit it. Derived from minecraft-data {release}
# (https://github.com/PrismarineJS/minecraft-data), by the PrismarineJS contributors, under the MIT licence.
"""

# A state's properties, with its name under the key NAME.
State = dict[str, str]
NAME = "name"
Pairs = tuple[tuple[str, str], ...]
# For some of Bedrock's properties and one of Java's, the value of that one.
Rules = dict[tuple[Pairs, str], str]

SIDES = ("north", "east", "south", "west")
# Properties that follow from a block's neighbours. The reader works them out.
JOINED = {"*_fence": SIDES, "*_pane": SIDES, "*_bars": SIDES, "*_stairs": ("shape",)}
NUMBERED_JOINED = JOINED | {"*_wall": (*SIDES, "up")}

# Where several of Java's states are one of Bedrock's, the source names any of them. These are the usual ones.
USUAL = {
    "air": {NAME: "air"},
    "bed": {NAME: "red_bed"},
    "*chest": {"type": "single"},
    "flower_pot": {NAME: "flower_pot"},
    "noteblock": {"instrument": "harp", "note": "0"},
    "skull": {NAME: "skeleton_skull"},
    "standing_banner": {NAME: "white_banner"},
    "*tnt": {"unstable": "false"},
    "unknown": {NAME: "unknown"},
    "wall_banner": {NAME: "white_wall_banner"},
}

# Cubes that no fence joins, and blocks that are joined though they are lower than a cube.
NOT_STURDY = ("*_leaves", "*shulker_box", "barrier", "*pumpkin", "jack_o_lantern", "melon", "chorus_flower")
STURDY = ("soul_sand", "mud")


def matches(name: str, patterns: Iterable[str]) -> bool:
    return any(fnmatch.fnmatchcase(name, pattern) for pattern in patterns)


def parse(text: str) -> State:
    name, _, rest = text.removeprefix("minecraft:").partition("[")
    pairs = (pair.partition("=") for pair in rest.rstrip("]").split(",") if pair)
    return {NAME: name} | {key: value for key, _, value in sorted(pairs)}


def spell(pairs: Iterable[tuple[str, str]]) -> str:
    return ",".join(f"{key}={value}" for key, value in pairs)


def unjoined(state: State, joined: dict[str, tuple[str, ...]]) -> State:
    dropped = [key for pattern, keys in joined.items() if matches(state[NAME], [pattern]) for key in keys]
    return {key: value for key, value in state.items() if key not in dropped}


def numbered(source: Source) -> Iterator[str]:
    states: dict[int, dict[int, State]] = defaultdict(dict)
    for code, text in json.loads(source.read("pc/common/legacy.json"))["blocks"].items():
        number, data = map(int, code.split(":"))
        states[number][data] = unjoined(parse(text), NUMBERED_JOINED)
    for block in sorted(json.loads(source.part("pc", "1.12", "blocks")), key=lambda it: int(it["id"])):
        known = states[block["id"]]
        # Data that means nothing gives the state of 0, and a torch with none stands on the floor.
        known.setdefault(0, min(known.values(), key=lambda it: "wall_" in it[NAME]))
        yield f"{block['id']} {block['name']}"
        for data, state in sorted(known.items()):
            properties = spell(it for it in state.items() if it[0] != NAME)
            yield f" {data} {state[NAME]}" + (f"[{properties}]" if properties else "")


def rules_for(states: list[tuple[State, State]]) -> Rules:
    """Makes each of Java's properties depend on as few of Bedrock's as it can."""
    keys = sorted({key for bedrock, _ in states for key in bedrock} - {NAME})
    rules: Rules = {}
    for field in sorted({key for _, java in states for key in java}):
        for chosen in itertools.chain.from_iterable(itertools.combinations(keys, n) for n in range(len(keys) + 1)):
            found = {(tuple((it, b[it]) for it in chosen if it in b), java.get(field, "")) for b, java in states}
            if len(dict(found)) == len(found):
                rules |= {(condition, field): value for condition, value in sorted(found) if value}
                break
    return rules


def bedrock_states(table: dict[str, str]) -> dict[str, list[tuple[State, State]]]:
    by_name = defaultdict(list)
    for own, other in table.items():
        bedrock = {key: {"true": "1", "false": "0"}.get(value, value) for key, value in parse(own).items()}
        java = unjoined(parse(other), JOINED)
        for pattern, usual in USUAL.items():
            if matches(bedrock[NAME], [pattern]):
                java |= {key: value for key, value in usual.items() if key in java}
        by_name[bedrock[NAME]].append((bedrock, java))
    return by_name


def bedrock(source: Source) -> Iterator[str]:
    """An older version adds the names and properties that no newer one has."""
    rules: dict[str, Rules] = {}
    keys: dict[str, set[str]] = defaultdict(set)
    versions = reversed(source.versions("bedrock", "blocksB2J"))
    for table in dict.fromkeys(source.part("bedrock", version, "blocksB2J") for version in versions):
        for name, states in bedrock_states(json.loads(table)).items():
            own = {key for state, _ in states for key in state}
            if own <= keys[name]:
                continue
            found = rules_for(states)
            if name not in rules:
                rules[name] = {((), NAME): states[0][1][NAME]} | found
            else:
                rules[name] |= {rule: it for rule, it in found.items() if dict(rule[0]).keys() - keys[name]}
            keys[name] |= own

    families = defaultdict(list)
    for name, found in sorted(rules.items()):
        java = found.pop(((), NAME))
        results = defaultdict(list)
        for (condition, field), value in sorted(found.items()):
            results[condition].append((field, value))
        lines = tuple(f" {spell(condition)}>{spell(result)}" for condition, result in results.items())
        families[lines].append(name if java == name else f"{name}>{java}")
    for lines, names in sorted(families.items(), key=lambda it: not it[0]):
        yield from textwrap.wrap(" ".join(names), 120)
        yield from lines


def sturdy(source: Source) -> list[str]:
    shapes = json.loads(source.part("pc", source.versions("pc", "blockCollisionShapes")[-1], "blockCollisionShapes"))

    def is_cube(ids: int | list[int]) -> bool:
        states = ids if isinstance(ids, list) else [ids]
        return all(shapes["shapes"][str(it)] == [[0, 0, 0, 1, 1, 1]] for it in states)

    cubes = (name for name, ids in shapes["blocks"].items() if is_cube(ids) and not matches(name, NOT_STURDY))
    return textwrap.wrap(" ".join(sorted([*cubes, *STURDY])), 120)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("release", nargs="?", default="latest")
    with Source.fetch(parser.parse_args().release) as source:
        tables = {
            "numbered": ("Each block's number and name until 1.12, and the state in 1.13 for its data.", numbered),
            "bedrock": ("Bedrock's blocks as Java's. src/formats/upgrade/bedrock.rs describes the form.", bedrock),
            "sturdy": ("The blocks that a fence, pane or wall joins on every side.", sturdy),
        }
        for name, (about, lines) in tables.items():
            header = HEADER.format(about=about, release=source.release)
            (FOLDER / f"{name}-blocks.txt").write_text(header + "\n".join(lines(source)) + "\n")


if __name__ == "__main__":
    main()
