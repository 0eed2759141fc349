"""What the page needs once for each scenario: the empty map, the facts and the names of places."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from setup_solver.game.board import hex_distance
from setup_solver.game.errors import fold
from setup_solver.game.facts import known_facts
from setup_solver.game.places import Region
from setup_solver.game.scenario import Scenario
from setup_solver.game.shapes import Text, Whole
from setup_solver.rules.compile import nations_with_forces
from setup_solver.rules.regions import Atlas
from setup_solver.views.map import draw_map
from setup_solver.web.edits import fact_set_by
from setup_solver.web.work import Work

_FRONTIER_DEPTH, _RADIUS_SHOWN = 2, 8


def board_of(work: Work) -> dict[str, Any]:
    scenario = work.scenario
    atlas, board = Atlas(scenario, scenario.board), scenario.board
    return {
        "key": work.scenario_key,
        "source": scenario.source,
        "about": scenario.description,
        "map": draw_map(scenario, crop=False),
        "facts": list(_facts(scenario)),
        "homes": {nation: _home(atlas, nation) for nation in nations_with_forces(scenario)},
        "places": sorted(name for name in board.spellings if not name[-1].isdigit()),
    }


def _home(atlas: Atlas, nation: str) -> list[str]:
    """The places to show first for a nation: its own country, or else wherever it may set up."""
    board, own = atlas.board, atlas.scenario.nations[nation]
    territory = atlas.territory(nation).certain
    country = board.region([nation] if nation in board.countries else []).certain
    home = territory & country & board.theater(own.theater).certain
    guest = board.region(place for place, _ in own.guest_in).certain & territory
    foreign = board.kind_masks["hex"] & ~territory
    # Russia is too large to show whole, and Britain too scattered: keep to the middle of the frontier.
    if frontier := list(board.spots_in(home & board.near(Region(foreign, foreign), _FRONTIER_DEPTH).certain)):
        middle = min(frontier, key=lambda one: sum(hex_distance(one, other) for other in frontier))
        home &= board.near(Region(middle.mask, middle.mask), _RADIUS_SHOWN).certain
    return [spot.name for spot in board.spots_in(home or guest or territory)]


def _facts(scenario: Scenario) -> Iterator[dict[str, Any]]:
    changed = set(map(fact_set_by, scenario.settings))
    for name, fact in known_facts().items():
        entry: dict[str, Any] = {
            "name": name,
            "about": fact.about,
            "value": scenario.facts[name],
            "changed": fold(name) in changed,
        }
        if isinstance(fact.shape, Whole):
            entry |= {"min": fact.shape.least, "max": fact.shape.most}
        elif isinstance(fact.shape, Text):
            entry["choices"] = fact.shape.choices
        if not fact.needs or scenario.facts[fact.needs] or entry["changed"]:
            yield entry
