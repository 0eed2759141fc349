"""Where infantry stands: posts, filled in the order of their worth for as long as the units last."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from setup_solver.game.places import bits_of
from setup_solver.solver.generate.plan import Post
from setup_solver.tactics.habits.lines import Lines
from setup_solver.tactics.habits.muster import ARMOR, INFANTRY, Muster, draw, union
from setup_solver.tactics.habits.stance import MAIN, NEIGHBOR, Sector, Stance

# What each duty is worth. Those from VITAL up are filled before the armor and the air are placed.
_CAPITAL, _FORTRESS, _FORT, _SCREEN, _STRONGHOLD, _LINE, _COLONY, _QUIET_LINE = (
    100,
    96,
    93,
    90,
    87,
    84,
    80,
    76,
)
VITAL = 70
_FIRST_PICKET, _SECOND_IN_FORT, _FAR_SCREEN, _PICKET, _OBJECTIVE, _DEPTH, _ISLAND = 68, 58, 54, 60, 46, 36, 36
# Each further picket of a sector keeps this much of the last one's worth.
_NEXT_PICKET = 0.93
# Chance reorders lesser duties that lie this close in worth.
_WHIM = 14
# A capital this near to the enemy is screened before any line is thought of.
_CLOSE = 3


class Duty(NamedTuple):
    worth: float
    bit: int
    # Whether it takes the strongest unit in hand, or the weakest.
    strong: bool = False
    # Whether it adds a unit to a hex that has one.
    second: bool = False


class Infantry:
    def __init__(self, stance: Stance) -> None:
        self._stance, self._survey = stance, stance.survey
        self._lines = {sector: Lines(stance, sector) for sector in stance.sectors if sector.needs_line}
        self._ring = self._survey.grid.beside(stance.capital) & stance.usable
        # The steps from the capital to the nearest enemy who may attack before the nation moves.
        self._peril = min(filter(None, map(self._steps_to_capital, stance.sectors)), default=0)

    def _steps_to_capital(self, sector: Sector) -> int:
        """0 if the sector is not threatened, or if the capital is beyond a move and an exploitation."""
        if not sector.threatened:
            return 0
        layers = islice(
            self._survey.layers(sector.land, self._survey.passable), 2 * self._survey.pace(sector.enemies[0])
        )
        return next((steps for steps, layer in enumerate(layers, 1) if layer & self._stance.capital), 0)

    @property
    def is_capital_in_peril(self) -> bool:
        return 0 < self._peril <= _CLOSE

    def hold_vitals(self, muster: Muster) -> None:
        """The capital, forts and strongholds; then a line in each sector at war, and the colonies."""
        menace = self._menace(muster)
        self._fill(muster, [*self._fixed_duties, *self._capital_duties(muster, menace)])
        for sector, lines in self._lines.items():
            self._fill(muster, list(self._line_duties(muster, sector, lines, menace)))
        self._fill(muster, list(self._colony_duties(muster)))

    def hold_strongholds(self, muster: Muster) -> None:
        self._fill(muster, [duty for duty in self._fixed_duties if duty.worth < _FORT])

    def hold_the_rest(self, muster: Muster) -> None:
        if muster.left(INFANTRY, self._stance.usable):
            self._fill(muster, list(self._lesser_duties(muster, self._menace(muster))))

    def cover_borders(self, muster: Muster) -> None:
        """One unit, at least, on every border with a rival."""
        sectors = (each for each in self._stance.sectors if each.percent > NEIGHBOR and not each.attacks)
        bare = (each for each in sectors if not muster.occupied & sum(each.depths[:2]))
        for sector in bare:
            self._fill(muster, [Duty(_FIRST_PICKET, bit) for bit in self._pickets(muster, sector, 0)[:1]])

    def _fill(self, muster: Muster, duties: list[Duty]) -> None:
        if not duties:
            return
        left = muster.left(INFANTRY)
        kinds = tuple(dict.fromkeys(hand.kind for hand in muster.hands[INFANTRY]))
        for worth, bit, strong, second in sorted(duties, reverse=True):
            if not left and worth < VITAL:
                break
            if muster.occupied >> bit & 1 and not second:
                continue
            if left and muster.send(INFANTRY, bit, strong):
                left -= 1
                muster.plan.posts.append(Post(kinds, bit, round(worth)))
            elif worth >= VITAL and not second and not self._stance.no_armor >> bit & 1:
                muster.send(ARMOR, bit, strongest=False)

    def _menace(self, muster: Muster) -> int:
        """The hexes near the armor of enemies who have set up, or else near any of their units."""
        enemies = {name for sector in self._stance.sectors if sector.needs_line for name in sector.enemies}
        massed = muster.field.armor_of(enemies) or muster.field.held_by(enemies)
        beside = self._survey.grid.beside
        return beside(massed | beside(massed)) if massed else 0

    @cached_property
    def _fixed_duties(self) -> list[Duty]:
        stance, survey = self._stance, self._survey
        duties = [Duty(_FORTRESS, bit) for bit in bits_of(survey.fortresses & stance.usable)]
        for sector in stance.sectors:
            forts = bits_of(survey.forts & ~survey.fortresses & sector.depths[0] & stance.usable)
            duties += [Duty(_FORT, bit, sector.needs_line) for bit in forts if sector.percent > NEIGHBOR]
        duties += [
            Duty(_STRONGHOLD + percent / 10_000, bit)
            for bit, percent in survey.strongholds.items()
            if percent >= 100 and self._is_its_charge(bit)
        ]
        return [duty for duty in duties if not survey.excused >> duty.bit & 1]

    def _is_its_charge(self, bit: int) -> bool:
        """A Commonwealth country holds its own home, and Britain the other places that they share."""
        nation, nations = self._stance.nation, self._survey.scenario.nations
        country = self._survey.board.spots[bit].country
        is_dominion = country in nations and nations[country].patron
        own = country == nation or not (is_dominion or nations[nation].patron)
        return bool(own and self._survey.welcome[nation] >> bit & 1)

    def _capital_duties(self, muster: Muster, menace: int) -> Iterator[Duty]:
        capital = self._stance.capital.bit_length() - 1
        if not self._stance.capital & ~self._survey.excused:
            return
        # Where infantry is scarce, a capital in no danger can be left to the armor.
        spared = not self._peril and muster.left(ARMOR, self._stance.capital)
        yield Duty(_STRONGHOLD + 1 if spared else _CAPITAL, capital, strong=bool(self._peril))
        if self.is_capital_in_peril:
            spare = muster.left(INFANTRY, self._ring) - 1 - (self._ring & ~muster.occupied).bit_count()
            # The second unit is the better use of one, unless it would leave the ring open.
            if spare:
                yield Duty(_CAPITAL - 1, capital, strong=True, second=True)
            yield from self._screen(muster, _FORT + 1 if spare >= 0 else _SCREEN, menace)

    def _screen(self, muster: Muster, worth: int, menace: int) -> Iterator[Duty]:
        """The ring round the capital, the side toward the enemy first."""
        border = union(sector.depths[0] for sector in self._stance.sectors if sector.threatened)
        toward = self._survey.within(border, max(self._peril - 2, 0))
        # A distant enemy cannot go round to the far side.
        for bit in bits_of(
            self._ring
            if self.is_capital_in_peril
            else self._ring & self._survey.within(border, self._peril - 1)
        ):
            bonus = (menace >> bit & 1) + (toward >> bit & 1) / 2 + muster.random.random() * 0.75
            yield Duty(worth + bonus * 0.8, bit, strong=True)

    def _line_duties(self, muster: Muster, sector: Sector, lines: Lines, menace: int) -> Iterator[Duty]:
        if self.is_capital_in_peril and sector.mass & self._ring and not self._ring & ~muster.occupied:
            # A closed ring is a line already, so another is held only if the army can spare it.
            units = muster.left(INFANTRY, sector.mass) // 2
        else:
            units = muster.left(INFANTRY, sector.mass)
        touching = self._survey.grid.beside(sector.land)
        for bit in bits_of(lines.choose(muster.occupied, units, muster.random)):
            bonus = (menace >> bit & 1) + (self._survey.settled >> bit & 1) / 2 + muster.random.random()
            strong = sector.percent == MAIN or bool(touching >> bit & 1)
            yield Duty((_LINE if sector.threatened else _QUIET_LINE) + bonus, bit, strong)

    def _colony_duties(self, muster: Muster) -> Iterator[Duty]:
        for keys in self._colony_keys:
            if not muster.occupied & keys:
                yield Duty(_COLONY, muster.random.choice(list(bits_of(keys))))

    @cached_property
    def _colony_keys(self) -> list[int]:
        """For each land away from home that faces a major power, the cities of which one is to be held."""
        stance, survey, found = self._stance, self._survey, {}
        for sector in stance.sectors:
            if sector.enemies and sector.mass != stance.masses[0]:
                areas = {spot.area for spot in survey.board.spots_in(sector.depths[0])}
                colony = sum(survey.board.area_masks[area] for area in areas) & sector.mass & stance.usable
                ranks = {
                    bit: (
                        survey.strongholds.get(bit, 0),
                        bit not in survey.strongholds and bool(survey.board.port_mask >> bit & 1),
                    )
                    for bit in bits_of(colony & survey.cities or colony)
                }
                found[colony] = sum(1 << bit for bit, rank in ranks.items() if rank == max(ranks.values()))
        return [keys for keys in found.values() if keys]

    def _pickets(self, muster: Muster, sector: Sector, opposite: int) -> list[int]:
        """The hexes of a border in a random order, with the better ones likelier to come first."""
        survey, random = self._survey, muster.random.random
        strong = survey.cities | survey.grid.rough
        hexes = sector.depths[0] if sector.at_war else sector.depths[0] & survey.settled
        near_capital = survey.within(self._stance.capital, _CLOSE)
        keys = {
            bit: random()
            ** (
                1
                / (weight + 1e-9)
                / (1 + (strong >> bit & 1) + 2 * (near_capital >> bit & 1) + 3 * (opposite >> bit & 1))
            )
            for bit, weight in self._stance.appeal(hexes & ~muster.occupied).items()
        }
        return sorted(keys, key=keys.__getitem__, reverse=True)

    def _lesser_duties(self, muster: Muster, menace: int) -> Iterator[Duty]:
        stance, survey, random = self._stance, self._survey, muster.random.random

        def whim() -> float:
            return (random() - 0.5) * _WHIM

        if self._peril:
            capital = stance.capital.bit_length() - 1
            if self._peril > _CLOSE and muster.occupied & stance.capital:
                yield Duty(_SECOND_IN_FORT + whim(), capital, strong=True, second=True)
                yield from self._screen(muster, round(_FAR_SCREEN + whim()), menace)
            # Depth for the screen: a second unit in the ring, or one beyond it.
            outer = survey.grid.beside(self._ring) & stance.usable & ~stance.capital
            for bit in bits_of(outer) if self.is_capital_in_peril else ():
                yield Duty(
                    _DEPTH + 4 * (menace >> bit & 1) + 2 * whim(), bit, second=bool(self._ring >> bit & 1)
                )
        for sector in stance.sectors:
            border = sector.depths[0] & muster.occupied
            if sector.needs_line:
                for bit in bits_of(border & (menace | (survey.forts if sector.percent == MAIN else 0))):
                    yield Duty(
                        _SECOND_IN_FORT + 6 * (menace >> bit & 1) + whim(), bit, strong=True, second=True
                    )
                continue
            opposite = survey.grid.beside(muster.field.held_by(sector.enemies[:1]))
            worth = _PICKET * (sector.percent / stance.sectors[0].percent) ** 0.5
            worth *= _NEXT_PICKET ** border.bit_count()
            share = 1 if sector.percent > NEIGHBOR or not stance.sectors[0].enemies else 0.3
            pickets = self._pickets(muster, sector, opposite)
            for bit in pickets[: round(len(pickets) * share)]:
                yield Duty(worth + whim(), bit, strong=sector.percent == stance.sectors[0].percent)
                worth *= _NEXT_PICKET
        for bit in bits_of(survey.objectives & (stance.exposed & stance.usable | stance.exploitable)):
            yield Duty((_PICKET if stance.exploitable >> bit & 1 else _OBJECTIVE) + whim(), bit)
        for bit, percent in self._lesser_strongholds:
            if random() * 100 < percent:
                yield Duty(_OBJECTIVE + whim(), bit)
        for island in stance.islands:
            if not island & muster.occupied and (ports := stance.appeal(island & survey.cities)):
                yield Duty(_ISLAND + 2 * whim(), draw(muster.random, ports))

    @cached_property
    def _lesser_strongholds(self) -> list[tuple[int, int]]:
        return [pair for pair in self._survey.strongholds.items() if self._stance.usable >> pair[0] & 1]
