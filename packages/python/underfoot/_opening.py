"""Turns the ways to open a world into the native module's arguments."""

import os
from collections.abc import Mapping, Sequence
from typing import TypedDict
from weakref import WeakSet

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._errors import not_opened
from ._native import Engine

PathLike = str | os.PathLike[str]


class Options(TypedDict, total=False):
    """More ways to open a world."""

    files: Mapping[str, str | bytes]
    """Files by their paths, to read in place of the disk."""
    flags: Mapping[str, PathLike | Sequence[PathLike]]
    """Flags of the command's `serve`, without their dashes. A switch has the value ""."""
    threads: int
    """How many to use. The default is one for each core."""
    terrain: ArrayLike
    """Indices into `palette`, as [y, x] or [z, y, x], in place of the manifest's terrain."""
    palette: Sequence[str] | None
    """Names for `terrain`. The default is "open" and "blocked", or for voxels "air" and "stone"."""


_engines: WeakSet[Engine] = WeakSet()
_is_forked = False


def _after_fork() -> None:
    """The child has none of its parent's threads, and would wait for them for ever."""
    global _is_forked
    _is_forked = True
    for engine in _engines:
        engine.forget_threads()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_after_fork)


def open_engine(world: PathLike, options: Options) -> Engine:
    if unknown := options.keys() - Options.__annotations__.keys():
        raise TypeError(f"{min(unknown)!r} is not one of {', '.join(Options.__annotations__)}")
    files = None
    if options.get("files") is not None:
        files = [
            (path, contents.encode() if isinstance(contents, str) else contents)
            for path, contents in options["files"].items()
        ]
    flags = [
        (name, os.fspath(value))
        for name, values in (options.get("flags") or {}).items()
        for value in ([values] if isinstance(values, str | os.PathLike) else values)
    ]
    terrain = None
    if options.get("terrain") is not None:
        size, cells = _flatten(options["terrain"])
        # A voxel world would take "open" for an unknown block, which is solid.
        usual = ("air", "stone") if len(size) == 3 else ("open", "blocked")
        palette = options.get("palette")
        terrain = (size, cells, list(usual if palette is None else palette))
    elif options.get("palette") is not None:
        raise TypeError("'palette' names the cells of 'terrain', and there is no 'terrain'")
    threads = options.get("threads")
    if threads is None and _is_forked:
        threads = 1
    if threads is not None and threads < 1:
        raise ValueError(f"threads: {threads} is less than 1; leave it out to use every core")
    engine = Engine(world, files, flags, threads, terrain)
    _engines.add(engine)
    return engine


def _flatten(terrain: ArrayLike) -> tuple[list[int], NDArray[np.uint16]]:
    given = np.asarray(terrain)
    with np.errstate(invalid="ignore"):
        cells = given.astype(np.uint16) if given.dtype.kind in "biuf" else None
    if cells is None or not np.array_equal(cells, given):
        raise not_opened("terrain", "terrain: each cell must be a whole number from 0 to 65535")
    return list(reversed(cells.shape)), cells.ravel()
