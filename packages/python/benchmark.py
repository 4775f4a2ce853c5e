"""Routes beside tcod and pathfinding, and the cost of a call: `benchmark.py MAP.map...`.

Each Moving AI map needs its `.scen` file beside it. Times are CPU times, so threads gain nothing.
"""

import math
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import tcod.path
from numpy.typing import NDArray
from pathfinding.core.diagonal_movement import DiagonalMovement
from pathfinding.core.grid import Grid
from pathfinding.finder.a_star import AStarFinder

from underfoot.worlds import GridWorld

Place = tuple[int, int]
Search = Callable[[Place, Place], object]
QUERIES = 40
SLOW_QUERIES = 4


def seconds(work: Callable[[], object], times: int = 1) -> float:
    start = time.process_time()
    for _ in range(times):
        work()
    return (time.process_time() - start) / times


def best(work: Callable[[], object], times: int = 1) -> float:
    return min(seconds(work, times) for _ in range(5))


def ask(search: Search, queries: list[tuple[Place, Place]]) -> None:
    for start, goal in queries:
        search(start, goal)


def with_tcod(is_open: NDArray[np.bool_]) -> dict[str, Search]:
    """Both of its searches. They cut corners, which is less work than the maps' rule."""
    cost = is_open.T.astype(np.int8)
    old = tcod.path.AStar(cost, diagonal=math.sqrt(2))
    finder = tcod.path.Pathfinder(tcod.path.SimpleGraph(cost=cost, cardinal=70, diagonal=99))

    def new(start: Place, goal: Place) -> object:
        finder.clear()
        finder.add_root(start)
        return finder.path_to(goal)

    return {"AStar": lambda start, goal: old.get_path(*start, *goal), "Pathfinder": new}


def with_pathfinding(is_open: NDArray[np.bool_]) -> Search:
    grid = Grid(matrix=is_open.astype(int).tolist())
    finder = AStarFinder(diagonal_movement=DiagonalMovement.only_when_no_obstacle)
    return lambda start, goal: finder.find_path(grid.node(*start), grid.node(*goal), grid)


def compare(path: Path) -> None:
    rows = path.read_text().splitlines()[4:]
    is_open = np.array([[cell in ".G" for cell in row] for row in rows if row])
    lines = [line.split() for line in Path(f"{path}.scen").read_text().splitlines()[1:] if line]
    lines = lines[len(lines) // QUERIES // 2 :: len(lines) // QUERIES][:QUERIES]
    queries = [((int(it[4]), int(it[5])), (int(it[6]), int(it[7]))) for it in lines]

    world = GridWorld.open(path)
    first = seconds(partial(ask, world.route, queries))
    for query, line in zip(queries, lines, strict=True):
        assert math.isclose(world.route(*query)["cost"] or 0, float(line[8]), abs_tol=0.01)
    ours = best(partial(ask, world.route, queries)) / QUERIES
    tcods = min(seconds(partial(ask, it, queries)) for it in with_tcod(is_open).values()) / QUERIES
    few = queries[QUERIES // SLOW_QUERIES // 2 :: QUERIES // SLOW_QUERIES]
    slow = seconds(partial(ask, with_pathfinding(is_open), few))
    slow_ratio = slow / best(partial(ask, world.route, few))
    print(
        f"| {path.stem} | {first * 1e3:,.0f} ms | {ours * 1e6:,.0f} µs "
        f"| {tcods / ours:,.0f} | {slow_ratio:,.0f} |"
    )


def overheads() -> None:
    world = GridWorld.from_terrain(np.zeros((100, 100)))
    call = best(lambda: world.sight((0, 0), (0, 0)), 20_000)
    print(f"\nA call that does next to nothing takes {call * 1e6:.2f} µs.")
    for index in range(10_000):
        world.spawn(index, divmod(index, 100))
    print(f"10,000 positions take {best(world.positions, 200) * 1e6:.0f} µs.")


if __name__ == "__main__":
    print("| map | the first 40 routes | then each | times `tcod` | times `pathfinding` |")
    print("|---|---|---|---|---|")
    for argument in sys.argv[1:]:
        compare(Path(argument))
    overheads()
