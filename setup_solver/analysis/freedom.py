"""Units that every legal setup has in one place, and parts of its own territory that a unit never reaches."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache

from setup_solver.analysis.study import Barred, Forced
from setup_solver.game.board import Board
from setup_solver.game.forces import Kind
from setup_solver.game.places import Region
from setup_solver.game.units import Unit, listing_order
from setup_solver.rules.known_units import known_units
from setup_solver.rules.quantities import Term
from setup_solver.rules.reading import NOTHING, Span
from setup_solver.rules.ruleset import Ruleset
from setup_solver.solver.bounds.leeway import Leeway


@lru_cache(maxsize=4)
def _areas(board: Board) -> dict[str, Region]:
    return {name: board.areas([name]) for name in board.area_masks}


@lru_cache(maxsize=4)
def _named_places(board: Board) -> list[tuple[str, int]]:
    """Areas and then countries, each with the spots that may be in it."""
    places = [(name, region.possible) for name, region in _areas(board).items()]
    for name, areas in board.countries.items():
        if len(areas) > 1:
            places.append((f"{name} (all its areas)" if name in areas else name, board.areas(areas).possible))
    return places


def _forced_places(ruleset: Ruleset, leeway: Leeway, kind: Kind, reach: int) -> Iterator[tuple[str, int]]:
    """The narrowest places that always hold such counters, and how many. A whole territory is no news."""
    board, territory = ruleset.board, ruleset.atlas.territory(kind[0]).certain
    alone = [mask for mask in leeway.layout.classes if mask & reach and mask.bit_count() == 1]
    hexes = [(board.spots[mask.bit_length() - 1].title, mask) for mask in alone]
    found: list[tuple[int, int]] = []
    for name, spots in (*hexes, *_named_places(board)):
        if spots & reach and territory & ~spots and (count := leeway.fewest(kind, spots)):
            within = [(mask, number) for mask, number in found if not mask & ~spots]
            if count > sum(number for _, number in within):
                found = [*(each for each in found if each not in within), (spots, count)]
                yield name, count


def _spot_names(board: Board, spots: int) -> tuple[str, ...]:
    """Whole areas by name, and other spots one by one."""
    names: list[str] = []
    for name, region in _areas(board).items():
        inside = region.certain & ~board.kind_masks["city"]
        if inside and not inside & ~spots:
            names.append(name)
        else:
            names += [spot.title for spot in board.spots_in(region.certain & spots)]
    return tuple(names)


def _labels(ruleset: Ruleset, nation: str, units: Iterable[Unit]) -> tuple[str, ...]:
    label = ruleset.scenario.nations[nation].label
    return tuple(f"{label(unit)} {unit.name}".rstrip() for unit in sorted(units, key=listing_order))


def units_at_home(ruleset: Ruleset) -> list[Term]:
    """What the components for `freedom_of` must not leave out."""
    known = known_units(ruleset.scenario)

    def term(name: str) -> Term:
        def weigh(unit: Unit) -> Span:
            return Span(1, 1) if known[name][unit] else NOTHING

        return Term(frozenset([name]), weigh, ruleset.atlas.territory(name))

    return list(map(term, ruleset.nations))


def freedom_of(ruleset: Ruleset, leeways: Iterable[Leeway]) -> tuple[list[Forced], list[Barred]]:
    """For the units that the ruleset's nations are known to start with."""
    scenario, board = ruleset.scenario, ruleset.board
    known = known_units(scenario)
    forced: dict[tuple[str, str], dict[Unit, int]] = defaultdict(dict)
    barred: dict[tuple[str, int, int], list[Unit]] = defaultdict(list)
    usable = 0
    for leeway in leeways:
        usable = usable or leeway.component.problem.usable_spots()
        kinds = [
            (name, unit)
            for name, unit in leeway.component.allowed
            if name in ruleset.nations and known[name][unit]
        ]
        for (name, unit), reach in leeway.reach(kinds).items() if kinds else ():
            for place, count in _forced_places(ruleset, leeway, (name, unit), reach):
                forced[name, place][unit] = count
            territory = ruleset.atlas.territory(name).certain & usable
            if territory & ~reach:
                barred[name, territory & ~reach, territory & reach].append(unit)
    order = list(scenario.nations).index
    return (
        [
            Forced(name, place, scenario.nations[name].listing(forced[name, place]))
            for name, place in sorted(forced, key=lambda key: (order(key[0]), key[1]))
        ],
        [
            Barred(name, _labels(ruleset, name, units), _spot_names(board, closed), _spot_names(board, left))
            for (name, closed, left), units in sorted(
                barred.items(), key=lambda item: (order(item[0][0]), item[0])
            )
        ],
    )
