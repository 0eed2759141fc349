"""The `[hosts]` table: who may also set up in a country, beside its own army."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace

from setup_solver.files.scenarios.layers import Layer, Problems
from setup_solver.files.scenarios.sections.control import standard_place
from setup_solver.files.scenarios.sections.counters import nations_named
from setup_solver.game.board import Board
from setup_solver.game.errors import nearest
from setup_solver.game.nations import NON_NATIONAL_CONTROLLERS, Nation
from setup_solver.rules.language.names import as_list
from setup_solver.rules.wording import joined, with_article


def with_guests(
    nations: Mapping[str, Nation],
    layers: Sequence[Layer],
    board: Board,
    control: Mapping[str, str],
    problems: Problems,
) -> tuple[dict[str, Nation], list[str]]:
    """The nations with the places where they are guests, and remarks that own up to it."""
    hosts: dict[str, list[str]] = {}
    for layer in layers:
        for key, guests in layer.entries("hosts"):
            path = ("hosts", key)
            if place := standard_place(board, key):
                hosts[place] = nations_named(as_list(guests), layer, path, problems)
            else:
                options = (*board.countries, *board.spellings)
                problems.at(layer, path, "is not a country, an area, a city or a hex.", nearest(key, options))
    result = dict(nations)
    for place, guests in hosts.items():
        for name in guests:
            stays = ((place, controller) for controller in _own_controllers(place, board, control))
            result[name] = replace(result[name], guest_in=(*result[name].guest_in, *stays))
    return result, [
        f"The scenario lets {joined([with_article(name) for name in guests])} set up in {place}."
        for place, guests in hosts.items()
        if guests
    ]


def _own_controllers(place: str, board: Board, control: Mapping[str, str]) -> list[str]:
    """Who holds the place itself, so that guests stay out of any part that another power has taken."""
    if place in board.countries:
        holders = [control[area] for area in board.countries[place]]
        free = [each for each in holders if each in NON_NATIONAL_CONTROLLERS]
        own = control.get(place) or max(holders, key=holders.count)
        return list(dict.fromkeys(free if own in free or place not in control else ())) or [own]
    if place in board.area_masks:
        return [control[place]]
    spot = board.places[board.spellings[place]]
    return [control.get(spot.name) or control[spot.area]]
