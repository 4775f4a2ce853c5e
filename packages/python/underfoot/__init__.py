"""A deterministic world-and-movement engine for games."""

from importlib.metadata import version
from typing import Any, Unpack

from . import worlds
from ._errors import CallError, LoadError, UnderfootError
from ._opening import Options, PathLike
from ._routes import Routes, Status
from ._world import Picture, World

__all__ = [
    "CallError",
    "LoadError",
    "Picture",
    "Routes",
    "Status",
    "UnderfootError",
    "World",
    "open",
    "worlds",
]
__version__ = version(__name__)


def open(world: PathLike, **options: Unpack[Options]) -> Any:
    """Opens a world.toml, a folder, a game's own file or "demo:KIND", as its class in `worlds`.

    A type checker cannot know which class that is. Tell it with `worlds.GridWorld.open(...)`.
    """
    return World.open(world, **options)
