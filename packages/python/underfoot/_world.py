"""What every kind of world has."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Self, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._errors import invalid, not_opened
from ._native import Engine
from ._opening import Options, PathLike, open_engine
from ._routes import Routes


class Picture(bytes):
    """A PNG file. A notebook shows it."""

    def _repr_png_(self) -> bytes:
        return bytes(self)

    def __repr__(self) -> str:
        return f"<a PNG file of {len(self)} bytes>"


class World:
    """An open world. Its class in `underfoot.worlds` adds a method for each call."""

    _KIND: ClassVar[str] = ""
    _METHODS: ClassVar[tuple[str, ...]] = ()

    def __init__(self, engine: Engine) -> None:
        if not isinstance(engine, Engine):
            name = type(self).__name__
            raise TypeError(f"make a world with {name}.open(path) or {name}.from_terrain(array)")
        self._engine = engine

    @classmethod
    def open(cls, world: PathLike, **options: Unpack[Options]) -> Self:
        """Opens a world.toml, a folder, a game's own file or "demo:KIND"."""
        engine = open_engine(world, options)
        if cls is not World and cls._fits(engine):
            return cls(engine)
        # A game may add methods to its kind of world, so the class with the most fits best.
        fitting = [each for each in cls.__subclasses__() if each._fits(engine)]
        if not fitting:
            raise not_opened("kind", f"{world} is a {engine.kind()} world, and no {cls.__name__}")
        return max(fitting, key=lambda each: len(each._METHODS))(engine)

    @classmethod
    def from_terrain(cls, terrain: ArrayLike, palette: Sequence[str] | None = None) -> Self:
        """Makes a world with the default rules. `terrain[y, x]` is an index into `palette`."""
        if terrain is None:
            raise not_opened("terrain", "terrain: expected an array, got None")
        files = {"world.toml": f"kind = '{cls._KIND}'"}
        return cls.open("world.toml", files=files, terrain=terrain, palette=palette)

    @classmethod
    def _fits(cls, engine: Engine) -> bool:
        return engine.kind() == cls._KIND and all(map(engine.has, cls._METHODS))

    @property
    def kind(self) -> str:
        """The world's kind, such as "grid"."""
        return self._engine.kind()

    @property
    def tick(self) -> int:
        """The tick that ended last."""
        return self._engine.tick()

    @property
    def hash(self) -> str:
        """The same world and the same writes give the same hash on every machine."""
        return self._engine.hash()

    @property
    def events(self) -> list[dict[str, Any]]:
        """The events that the last write raised."""
        return self._engine.events()

    @property
    def left_out(self) -> list[dict[str, Any]]:
        """A fault for each damaged part that was left out when the world was opened."""
        return self._engine.left_out()

    def call(self, method: str, /, **params: Any) -> Any:
        """Calls any method of the protocol. Write `from_` for `from`."""
        if "from_" in params:
            params["from"] = params.pop("from_")
        return self._engine.call(method, params)

    def positions(self) -> NDArray[np.float64]:
        """Where the agents are: a row for each, in order of id."""
        return self._engine.positions()

    def ids(self) -> NDArray[np.uint64]:
        """The id of the agent in each row of `positions`."""
        return self._engine.ids()

    def routes(self, starts: ArrayLike, goals: ArrayLike, profile: str | None = None) -> Routes:
        """Finds a route for each row of `starts` and `goals`. Either may be one place for all."""
        dimensions = self._engine.dimensions()
        sides = [np.atleast_2d(np.asarray(side, np.float64)) for side in (starts, goals)]
        for field, side in zip(("starts", "goals"), sides, strict=True):
            if side.size and side.shape[1:] != (dimensions,):
                raise invalid(field, f"the shape is {side.shape}, and must be (n, {dimensions})")
        starts, goals = (side.reshape(-1, dimensions) for side in sides)
        if len(starts) != len(goals) and 1 not in (len(starts), len(goals)):
            raise invalid("goals", f"there are {len(goals)}, for {len(starts)} starts")
        ends = np.hstack(np.broadcast_arrays(starts, goals)).ravel()
        statuses, costs, offsets, coordinates = self._engine.routes(ends, profile)
        offsets //= np.uintp(dimensions)
        return Routes(statuses, costs, offsets, coordinates.reshape(-1, dimensions))

    def draw(
        self,
        route: Mapping[str, Any] | None = None,
        *,
        size: int = 700,
        layers: Sequence[str] | None = None,
        profile: str | None = None,
        around: ArrayLike | None = None,
        radius: int = 50,
    ) -> Picture:
        """Draws the world as it is now, with an answer of `route` or `goto` over it."""
        view = {"size": size, "layers": layers, "profile": profile}
        part = {"around": around, "radius": radius}
        return Picture(self._engine.draw({"route": route, **view, **part}))

    def _repr_png_(self) -> bytes:
        return bytes(self.draw())

    def __repr__(self) -> str:
        return f"<{type(self).__name__} at tick {self.tick}>"
