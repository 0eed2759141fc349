"""Places, and sets of them.

Each spot on which a counter can stand has one bit, so a set of spots is an integer and set
operations cost almost nothing.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal, NamedTuple

# hex: a European hex. spread: a European area, or a country, somewhere in which a unit stands.
# area: a Pacific area of unknown size. site: a one-hex Pacific area. city: a Pacific city.
# stated: a Pacific hex, taken at the player's word. box: an off-board box.
PlaceKind = Literal["hex", "spread", "area", "site", "city", "stated", "box"]


class Place(NamedTuple):
    """Anything that a sheet can put a unit in."""

    name: str
    kind: PlaceKind
    area: str
    country: str
    theater: str
    front: str
    # The spot's own bit; -1 for a spread.
    bit: int
    # The spots on which a unit listed here may be standing, without and with disputed hexes.
    mask: int
    reach: int
    cities: tuple[str, ...] = ()
    ports: tuple[str, ...] = ()
    air_bases: int = 0
    source: str = ""
    alternative: str = ""
    row: int = -1
    column: int = -1

    @property
    def is_wide(self) -> bool:
        """Whether a unit listed here may stand on any of several hexes."""
        return self.kind in ("spread", "area")

    @property
    def title(self) -> str:
        """The name for a report: `K40 (Minsk)`."""
        return f"{self.name} ({self.cities[0]})" if self.kind == "hex" and self.cities else self.name


class Region(NamedTuple):
    """The spots that certainly belong to a set, and those that may."""

    certain: int
    possible: int
    # Made of whole areas: a unit listed by area is then inside it whichever way a hex is disputed.
    by_area: bool = True

    def union(self, other: Region) -> Region:
        return self._with(other, self.certain | other.certain, self.possible | other.possible)

    def intersection(self, other: Region) -> Region:
        return self._with(other, self.certain & other.certain, self.possible & other.possible)

    def without(self, other: Region) -> Region:
        return self._with(other, self.certain & ~other.possible, self.possible & ~other.certain)

    def _with(self, other: Region, certain: int, possible: int) -> Region:
        # Most regions are in no doubt, and a mask is as wide as the board, so equal masks are kept once.
        return Region(certain, certain if possible == certain else possible, self.by_area and other.by_area)

    def holds(self, place: Place) -> tuple[bool, bool]:
        """Whether a unit listed in the place is certainly inside, and whether it may be."""
        mask = place.mask if self.by_area else place.reach
        if not mask & self.possible:
            return False, False
        return mask & self.certain == mask, True


NOWHERE = Region(0, 0)


def bits_of(mask: int) -> Iterator[int]:
    """The positions of the set bits, lowest first."""
    if not mask:
        return
    offset = (mask & -mask).bit_length() - 1
    digits = bin(mask >> offset)[:1:-1]
    found = 0
    while found >= 0:
        yield offset + found
        found = digits.find("1", found + 1)
