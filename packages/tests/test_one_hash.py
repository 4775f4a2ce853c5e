"""One script of calls for each world gives one hash in Rust, Python, Node, Chromium and C.

UNDERFOOT is the command, and UNDERFOOT_PLAY is c/tests/play.c, built.
"""

import json
import os
import random
import subprocess
from pathlib import Path

import pytest

import underfoot

KINDS = sorted({each._KIND for each in underfoot.World.__subclasses__()})
AGENTS = 8


def output(*words, input=None):
    done = subprocess.run(words, input=input, stdout=subprocess.PIPE, text=True, check=True)
    return done.stdout.splitlines()


def play_in_python(kind):
    """Sends agents to each other's places. Gives the calls that were made, and the hash."""
    world, chance, calls, places = underfoot.open(f"demo:{kind}"), random.Random(kind), [], []
    if not hasattr(world, "step"):
        return calls, world.hash

    def call(method, **params):
        world.call(method, **params)
        calls.append({"method": method, "params": params})

    dimensions, before = world.positions().shape[1], world.hash
    profiles = world.getworld().get("profiles")
    profile = {"profile": profiles[0]} if profiles else {}
    for _ in range(10_000):
        at = [chance.randrange(40 if kind != "space" else 5) for _ in range(dimensions)]
        try:
            call("spawn", id=10**6 + len(places), at=at, **profile)
        except underfoot.CallError:
            continue
        places.append(at)
        if len(places) == AGENTS:
            break
    start = world.positions()
    for index in range(AGENTS):
        call("goto", id=10**6 + index, to=places[index - 1])
    call("step", ticks=30)
    call("rewind", tick=world.tick - 12)
    call("step", ticks=25)
    assert world.hash != before and world.positions().tolist() != start.tolist()
    return calls, world.hash


@pytest.fixture(scope="module")
def played():
    return {kind: play_in_python(kind) for kind in KINDS}


@pytest.mark.parametrize("kind", KINDS)
def test_rust(played, kind):
    calls, hash = played[kind]
    lines = [{"jsonrpc": "2.0", "id": 1, **call} for call in [*calls, {"method": "getworld"}]]
    command = [os.environ["UNDERFOOT"], "serve", "--stdio", f"demo:{kind}"]
    answers = output(*command, input="\n".join(map(json.dumps, lines)) + "\n")
    assert json.loads(answers[-1])["result"]["hash"] == hash


@pytest.mark.parametrize("kind", KINDS)
def test_c(played, kind):
    calls, hash = played[kind]
    words = [word for call in calls for word in (call["method"], json.dumps(call["params"]))]
    assert output(os.environ["UNDERFOOT_PLAY"], f"demo:{kind}", *words) == [hash]


@pytest.mark.parametrize("where", ["node", "chromium"])
def test_javascript(played, where, tmp_path):
    scripts = [tmp_path / f"{kind}.json" for kind in KINDS]
    for script in scripts:
        script.write_text(json.dumps(played[script.stem][0]))
    runner = Path(__file__).parents[1] / "js/tests/hash.js"
    assert output("node", runner, where, *scripts) == [played[kind][1] for kind in KINDS]
