"""The answers to a batch of routes."""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray


class Status(IntEnum):
    """How a search ended."""

    FOUND = 0
    PARTIAL = 1
    UNREACHABLE = 2


@dataclass(frozen=True, eq=False)
class Routes:
    """The answers to a batch of routes, in the order asked."""

    statuses: NDArray[np.uint8]
    """The `Status` of each route."""
    costs: NDArray[np.float64]
    """The cost of each route; infinite where there is none."""
    offsets: NDArray[np.uintp]
    """The row of `places` at which each path starts, and then the number of rows."""
    places: NDArray[np.float64]
    """The places of all paths, one to a row."""

    def __len__(self) -> int:
        return len(self.costs)

    def path(self, index: int) -> NDArray[np.float64]:
        """The places of one route, one to a row."""
        index = range(len(self))[index]
        return self.places[self.offsets[index] : self.offsets[index + 1]]
