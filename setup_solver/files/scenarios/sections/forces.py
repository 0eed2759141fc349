"""The `[forces.NATION]` tables."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

from setup_solver.files.scenarios.layers import MOST_PROBLEMS, Layer, Problems
from setup_solver.files.typography import plain
from setup_solver.files.units.lists import read_units
from setup_solver.game.board import shipped_board
from setup_solver.game.errors import InputError, nearest
from setup_solver.game.facts import known_facts
from setup_solver.game.forces import Forces, UnitCounts
from setup_solver.game.nations import Nation, find_nation, shipped_nations
from setup_solver.game.rule import Facts
from setup_solver.game.shapes import Flaw, KeyPath
from setup_solver.game.turns import GameTurn, first_turn
from setup_solver.game.units import AIRBASE, PACIFIC, Unit
from setup_solver.rules.language import read_selection
from setup_solver.transition.calendar.american_builds import redated

UNKNOWN_FORCES = Forces(complete=False)
_TYPED_COUNTER = re.compile(r"(?<!\d)([1-6])-\d (armor|infantry)", re.IGNORECASE)


class Listing(NamedTuple):
    """What one layer says of one nation: some fields of `Forces`."""

    layer: Layer
    nation: Nation
    fields: Mapping[str, Any]
    # The nation as the layer spells it.
    key: str

    def applied_to(self, forces: Forces) -> Forces:
        """A file replaces the forces whole. A setting changes only its key, unless nothing was known."""
        if not self.layer.is_setting or forces == UNKNOWN_FORCES:
            return Forces(**self.fields)
        fields = dict(self.fields)
        if fields.get("delayed") and None not in fields["delayed"]:
            fields["delayed"] = {**forces.delayed, **fields["delayed"]}
        return replace(forces, **fields)


def with_turn_numbers(listing: Listing, first: GameTurn | None, problems: Problems) -> Listing:
    """The listing, with a number for each turn of arrival that it names."""
    if not any(isinstance(turn, GameTurn) for turn in listing.fields.get("delayed", ())):
        return listing
    path, delayed = ("forces", listing.key, "delayed"), dict[int, UnitCounts]()
    for turn, units in listing.fields["delayed"].items():
        number = turn if isinstance(turn, int) else turn.number(first) if first else None
        if number is None:
            problems.at(listing.layer, path, f"names {turn}, which needs gathering_storm.last_turn.")
        elif any(known_facts()["turn"].shape.flaws(number)):
            problems.at(
                listing.layer, path, f"names {turn}, which is no turn of a war that starts in {first}."
            )
        elif number in delayed:
            problems.at(listing.layer, path, f"gives turn {number} twice, by its number and by its name.")
        else:
            delayed[number] = units
    return listing._replace(fields={**listing.fields, "delayed": delayed})


def on_calendar(listing: Listing, facts: Facts, problems: Problems) -> Listing:
    """Classic arrivals are dated (GS 10.22), so their turns move if the war does not start in Fall 1939."""
    if not listing.layer.is_classic or "delayed" not in listing.fields:
        return with_turn_numbers(listing, first_turn(facts), problems)
    forces = redated(Forces(**listing.fields), facts)
    return listing._replace(fields={name: getattr(forces, name) for name in listing.fields})


def with_listings(forces: Mapping[str, Forces], listings: Iterable[Listing]) -> dict[str, Forces]:
    result = dict(forces)
    for listing in listings:
        name = listing.nation.name
        result[name] = listing.applied_to(result.get(name, UNKNOWN_FORCES))
    return result


def read_listings(
    layers: Iterable[Layer], nations: Mapping[str, Nation], problems: Problems
) -> list[Listing]:
    listings = []
    changed = tuple(nation for name, nation in nations.items() if nation is not shipped_nations()[name])
    for layer in layers:
        found, flaws = _read_layer(layer, changed)
        problems.of(layer, flaws)
        listings += found
    return listings


@lru_cache(maxsize=8)
def _read_layer(layer: Layer, changed: tuple[Nation, ...]) -> tuple[list[Listing], list[Flaw]]:
    listings: dict[str, Listing] = {}
    flaws: list[Flaw] = []
    for key in layer.get("forces", default={}):
        nation = find_nation(key)
        if len(flaws) > MOST_PROBLEMS:
            break
        if nation is None:
            flaws.append(Flaw(("forces", key), "is not a nation.", nearest(key, shipped_nations())))
        elif nation.name in listings:
            flaws.append(Flaw(("forces", key), f"lists the forces of {nation.name} a second time."))
        else:
            nation = next((each for each in changed if each.name == nation.name), nation)
            listings[nation.name] = Listing(layer, nation, _read_fields(layer, key, nation, flaws), key)
    return list(listings.values()), flaws


def _read_fields(layer: Layer, key: str, nation: Nation, flaws: list[Flaw]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for field, value in layer.entries("forces", key):
        path = ("forces", key, field)
        if field == "complete":
            fields[field] = value
        elif field == "unlisted":
            selection, found = read_selection({"units": value}, shipped_board(), ())
            flaws += [flaw._replace(path=(*path, *flaw.path[1:])) for flaw in found]
            fields[field] = selection.units
        elif field == "delayed":
            fields[field] = _read_delayed(value, nation, path, flaws)
        else:
            fields[field] = read_unit_list(value, nation, path, flaws)
    for ship, count in Forces(**fields).whole_pool().items():
        if ship.name and count > 1:
            flaws.append(Flaw(("forces", key), f"lists the {ship.name} more than once."))
    return fields


def _read_delayed(
    value: Any, nation: Nation, path: KeyPath, flaws: list[Flaw]
) -> dict[int | GameTurn | None, UnitCounts]:
    if not isinstance(value, dict):
        units = read_unit_list(value, nation, path, flaws)
        return {None: units} if units else {}
    delayed: dict[int | GameTurn | None, UnitCounts] = {}
    for key, listed in value.items():
        digits = key.lower().removeprefix("turn").strip(" _-")
        number = int(digits) if digits.isdecimal() and len(digits) < 5 else 0
        turn = GameTurn.parse(key) if any(known_facts()["turn"].shape.flaws(number)) else number
        if turn is None or turn in delayed:
            example = 'such as 5 = "2 AAF" or "Fall 1940" = "2 AAF"'
            flaws.append(Flaw((*path, key), f"must be a turn of the war, given once, {example}."))
        else:
            delayed[turn] = read_unit_list(listed, nation, (*path, key), flaws)
    return delayed


def _unseen_counters(nation: Nation, text: str) -> list[Unit]:
    """The texts lack the Japanese and Chinese orders of battle, so a scenario may bring in other sizes."""
    if nation.theater != PACIFIC or nation.status == "commonwealth":
        return []
    return [Unit(kind.lower(), int(factor)) for factor, kind in set(_TYPED_COUNTER.findall(plain(text)))]


def read_unit_list(
    value: str | list[str], nation: Nation, path: KeyPath, flaws: list[Flaw]
) -> dict[Unit, int]:
    units = Counter[Unit]()
    texts = {path: value} if isinstance(value, str) else {(*path, i): each for i, each in enumerate(value)}
    for where, text in texts.items():
        listed = ", ".join(filter(None, (line.strip(" \t,") for line in text.splitlines())))
        try:
            for unit, count in read_units(listed, nation, nation.theater, _unseen_counters(nation, listed)):
                units[unit] += count
        except InputError as error:
            flaws += [Flaw(where, each.message, each.suggestion) for each in error.problems]
    if AIRBASE in units:
        flaws.append(Flaw(path, "lists an airbase, but airbase counters are outside the force pool."))
    return dict(+units)
