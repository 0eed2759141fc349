"""Doubts a sheet that passes only if it is read in one of two ways."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace

from setup_solver.game.data import load_table
from setup_solver.game.scenario import Scenario
from setup_solver.game.setup import Setup
from setup_solver.referee.gaps import stated_places, unknown_forces
from setup_solver.rules.findings import Finding, Report
from setup_solver.rules.wording import joined, with_article

# The sheet as it may also be read, and the sentence that says why.
_Reading = tuple[Setup, str]


def other_reading_doubts(
    scenario: Scenario, setup: Setup, judge: Callable[[Setup], Report]
) -> Iterator[Finding]:
    """For a sheet that passes as it stands."""
    for other, why in (*_without_empty_sections(scenario, setup), *_with_named_hexes(scenario, setup)):
        found = judge(other)
        yield from (
            replace(each, message=f"{why} {each.message}") for each in found.violations + found.undecided
        )


def _without_empty_sections(scenario: Scenario, setup: Setup) -> Iterator[_Reading]:
    """A nation's name with no units under it does not show that the nation has none."""
    shown = {each.nation for each in setup.placements} | {force.nation for force in setup.task_forces}
    empty = [name for name in unknown_forces(scenario, setup.nations) if name not in shown]
    if empty and shown:
        rest = replace(
            setup,
            headings=tuple(name for name in setup.headings if name not in empty),
            unbuilt=tuple(each for each in setup.unbuilt if each.nation not in empty),
        )
        yield rest, f"The sheet names {joined(map(with_article, empty))}, with no units on the board."


def _with_named_hexes(scenario: Scenario, setup: Setup) -> Iterator[_Reading]:
    """A Pacific hex is taken at the player's word, but the texts say where a few of them are."""
    known, places = load_table("regions")["pacific_hexes"], scenario.board.places
    stated = stated_places(scenario, setup)
    cities = {name: city for name in stated if (city := known.get(name.rpartition(" ")[2])) in places}
    if cities:
        renamed = replace(
            setup,
            placements=tuple(
                each._replace(place=cities.get(each.place, each.place)) for each in setup.placements
            ),
            task_forces=tuple(
                each._replace(place=cities.get(each.place, each.place)) for each in setup.task_forces
            ),
        )
        named = joined(f"{name.rpartition(' ')[2]} is {city}" for name, city in cities.items())
        yield renamed, f"By the rule texts, the Pacific hex {named}."
