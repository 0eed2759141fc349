"""Lines of hexes that an enemy cannot walk through."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice
from random import Random

from setup_solver.game.places import bits_of
from setup_solver.tactics.habits.stance import Sector, Stance

# How many times over a line may fall back by a hex, to find a length that the army can hold.
_DEEPEST = 4
# The most hexes that a line gives up for the sake of variety, and how many such lines are kept.
_MOST_GIVEN_UP, _VARIANTS = 3, 12


class Lines:
    """The ways to cut a sector's enemy off from the heart of the land behind it."""

    def __init__(self, stance: Stance, sector: Sector) -> None:
        self._survey, self._usable, self._sector = stance.survey, stance.usable, sector
        self._heart = stance.capital & sector.mass or self._far_side()
        self._not_given_up = self._survey.cities | self._survey.forts
        self._known: dict[int, int] = {}
        self._variants: dict[int, list[int]] = {}

    def _far_side(self) -> int:
        """Away from home: the objectives, or else the cities, or else whatever is furthest from the enemy."""
        survey, mass = self._survey, self._sector.mass
        return (
            mass & survey.objectives
            or mass & survey.cities
            or [*survey.layers(self._sector.beyond, mass)][-1]
        )

    def _facing(self, yielded: int) -> int:
        """The line that shuts in an enemy who has the run of these hexes."""
        if yielded not in self._known:
            beside, mass, lost = self._survey.grid.beside, self._sector.mass, yielded
            while unusable := (line := beside(lost) & mass & ~lost) & ~self._usable:
                lost |= unusable
            # A salient that leads nowhere need not be held.
            behind = self._survey.joined_to(self._heart, mass & ~lost & ~line)
            self._known[yielded] = line & (behind | beside(behind & ~line) | self._not_given_up)
        return self._known[yielded]

    def _retreats(self) -> Iterator[int]:
        yielded = self._sector.beyond
        yield yielded
        for depth in self._sector.depths:
            if depth & self._heart:
                return
            yield (yielded := yielded | depth)

    def choose(self, held: int, units: int, random: Random) -> int:
        """A line as far forward as that many more units can complete; 0 if there is none."""

        def is_affordable(line: int) -> bool:
            return (line & ~held).bit_count() <= units

        for yielded in islice(self._retreats(), _DEEPEST):
            if is_affordable(line := self._facing(yielded)):
                variants = self._variants.setdefault(yielded, [])
                if len(variants) < _VARIANTS:
                    variants.append(varied := self._varied(yielded, random))
                else:
                    varied = random.choice(variants)
                return varied if is_affordable(varied) else line
        return 0

    def _varied(self, yielded: int, random: Random) -> int:
        """Give up a few hexes of open country, where that makes the line no longer."""
        line = self._facing(yielded)
        for _ in range(random.randint(0, _MOST_GIVEN_UP)):
            if open_country := list(bits_of(line & ~self._not_given_up & ~self._survey.grid.rough)):
                more = yielded | 1 << random.choice(open_country)
                if (bent := self._facing(more)).bit_count() <= line.bit_count():
                    yielded, line = more, bent
        return line
