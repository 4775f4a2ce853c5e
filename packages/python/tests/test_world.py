import multiprocessing
import pickle
import shutil
import subprocess
import sys
import sysconfig
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import underfoot
from underfoot.worlds import GridWorld, HexWorld, VoxelWorld


@pytest.fixture
def world():
    walls = np.zeros((8, 12), bool)
    walls[:6, 5] = True
    walls[:, 10] = True
    return GridWorld.from_terrain(walls)


def test_each_kind_opens_as_its_class_with_a_method_for_each_call():
    for kind in ["grid", "hex", "map", "mesh", "space", "voxel"]:
        world = underfoot.open(f"demo:{kind}")
        assert type(world).__name__ == f"{kind.title()}World"
        served = {method["name"] for method in world.call("rpc.discover")["methods"]}
        assert served == set(world._METHODS)
        assert not served & set(vars(underfoot.World))
        assert world.getworld()["hash"] == world.hash


def test_a_class_refuses_another_kind():
    with pytest.raises(underfoot.LoadError, match="is a space world"):
        HexWorld.open("demo:space")


def test_a_bad_file_is_placed():
    with pytest.raises(underfoot.LoadError) as raised:
        underfoot.open("world.toml", files={"world.toml": "\nkind = 'gird'"})
    assert raised.value.diagnostics[0]["line"] == 2


@pytest.mark.parametrize("cell", [-1, 0.5, 65536, float("nan"), "wall"])
def test_a_cell_that_is_no_index_is_refused(cell):
    with pytest.raises(underfoot.LoadError, match="whole number"):
        GridWorld.from_terrain([[cell]])


def test_an_array_is_read_by_its_indices_whatever_its_memory_order():
    blocks = np.zeros((4, 3, 2), int, order="F")
    blocks[3, 2, 1] = 1
    world = VoxelWorld.from_terrain(blocks, ["air", "stone"])
    assert world.getblock((1, 2, 3))["name"] == "minecraft:stone"
    assert world.getblock((0, 2, 3))["name"] == "minecraft:air"


def test_voxels_with_no_palette_are_air_and_stone():
    world = VoxelWorld.from_terrain([[[False, True]]])
    names = [world.getblock((x, 0, 0))["name"] for x in (0, 1)]
    assert names == ["minecraft:air", "minecraft:stone"]


def test_a_mistake_in_opening_is_named():
    with pytest.raises(TypeError, match=r"GridWorld\.open"):
        GridWorld("demo:grid")
    with pytest.raises(TypeError, match="no 'terrain'"):
        underfoot.open("demo:space", palette=["open"])
    with pytest.raises(ValueError, match="threads: 0"):
        underfoot.open("demo:space", threads=0)


def test_positions_have_a_row_for_each_agent_and_can_be_given_back(world):
    assert world.positions().shape == (0, 2)
    world.spawn(7, (1, 2))
    world.spawn(np.int64(3), np.array([4, 0]))
    assert world.ids().tolist() == [3, 7]
    assert world.positions().tolist() == [[4, 0], [1, 2]]
    first, second = world.positions()
    assert world.route(from_=first, to=second) == world.call("route", from_=[4, 0], to=[1, 2])


def test_a_batch_equals_single_routes(world):
    goals = [(9, 0), (11, 0), (2, 2)] * 20
    routes = world.routes((0, 0), goals)
    assert routes.statuses[:3].tolist() == [0, underfoot.Status.UNREACHABLE, 0]
    for index, goal in enumerate(goals):
        single = world.route((0, 0), goal)
        assert routes.costs[index] == single.get("cost", np.inf)
        assert routes.path(index).tolist() == single.get("path", [])
    assert len(world.routes([], [])) == 0
    with pytest.raises(underfoot.CallError, match="shape"):
        world.routes([(0, 0, 0)], [(1, 1, 1)])


def test_an_error_names_its_field_and_changes_nothing(world):
    before, endless = world.hash, []
    endless.append(endless)
    for at in [(5, 0), "here", object(), (float("inf"), 0), (2**70, 0), endless]:
        with pytest.raises(underfoot.CallError) as raised:
            world.spawn(1, at)
        assert raised.value.field == "at"
    assert pickle.loads(pickle.dumps(raised.value)).field == "at"
    assert world.hash == before


def test_a_picture_shows_a_route(world):
    assert world._repr_png_().startswith(b"\x89PNG")
    assert world.draw(world.route((0, 0), (9, 0))) != world.draw()
    with pytest.raises(underfoot.CallError, match="no layer"):
        world.draw(layers=["moon"])


def test_threads_share_a_world(world):
    def work(id):
        world.spawn(id, (id % 5, id // 5))
        return world.route((0, 0), (9, 0))["cost"]

    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(work, range(30)))) == 1
    assert world.ids().tolist() == list(range(30))


@pytest.mark.skipif(sys.platform != "linux", reason="needs fork")
def test_a_forked_child_does_not_wait_for_its_parents_threads(world):
    def batches():
        field = {"files": {"world.toml": "kind = 'grid'"}, "terrain": np.zeros((8, 12))}
        for each in [
            world,
            GridWorld.open(".", **field),
            GridWorld.open(".", **field, threads=None),
        ]:
            assert len(each.routes((0, 0), [(9, 0)] * 100)) == 100

    batches()
    child = multiprocessing.get_context("fork").Process(target=batches, daemon=True)
    child.start()
    child.join(60)
    assert child.exitcode == 0


def test_the_command_is_installed(tmp_path):
    command = shutil.which("underfoot", path=sysconfig.get_path("scripts"))
    subprocess.run([command, "init", "grid", tmp_path], check=True)
    assert underfoot.open(tmp_path).kind == "grid"
    assert subprocess.run([command, "check", tmp_path / "none"]).returncode == 2
