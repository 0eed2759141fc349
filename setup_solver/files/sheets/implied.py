"""Units that a sheet implies and the scenario spells out: a standard garrison, and unnamed ships."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence

from setup_solver.files.place_names import Located
from setup_solver.files.sheets.entry import Entry
from setup_solver.game.errors import InputError
from setup_solver.game.rule import Limit, holds
from setup_solver.game.scenario import Scenario
from setup_solver.game.units import Unit, unit_from_label

STANDARD_GARRISON = re.compile(
    r"[\s(]*+(?:the )?(?:(?:standard|std\.?|usual|normal|required|listed|default|full|mandatory) "
    r"(?:\w+ )?garrison"
    r"|garrison(?: (?:as )?per (?:the )?rules)?|standard)[\s.)]*+",
    re.IGNORECASE,
)


def standard_garrison(scenario: Scenario, nation: str, place: Located) -> list[tuple[Unit, int]]:
    """The counters with which the rules make a nation start in an area, if they list them all."""
    facts, garrison = {**scenario.facts, "moment": "setup"}, list[tuple[Unit, int]]()
    for rule in scenario.rules:
        chosen = rule.selection
        applies = rule.kind == "garrison" and chosen.nations == (nation,) and place.name in chosen.places
        if applies and rule.min and holds(rule.when, facts):
            try:
                (label,) = chosen.units
                unit = unit_from_label(label)
            except ValueError:
                break
            if rule.min != Limit(base=rule.min.base) or chosen.measure != "units":
                break
            garrison.append((unit, rule.min.base))
    else:
        if garrison:
            return garrison
    raise InputError(
        f"The rules give {nation} no fixed garrison in {place.name} in this game. List its units."
    )


def name_ships(entries: Sequence[Entry], scenario: Scenario) -> None:
    """`3 PBs` are the three that the nation starts with. Ships of one type and size are alike in play."""
    unnamed = [each for each in entries if any(unit.info.named and not unit.name for unit, _ in each.units)]
    if not unnamed:
        return
    counts: Counter[tuple[str, Unit]] = Counter()
    for entry in entries:
        for unit, count in entry.units:
            counts[entry.nation, unit] += count
    names: dict[tuple[str, Unit], list[Unit]] = {}
    for (nation, unit), count in list(counts.items()):
        forces = scenario.forces[nation]
        # Once the war is under way, a major power's unnamed ship may be a new one.
        if not scenario.at_setup and scenario.nations[nation].status == "major":
            continue
        pool = forces.possible_by(0 if scenario.at_setup else int(scenario.facts["turn"] or 1))
        if unit.info.named and not unit.name and unit not in pool:
            left = [ship for ship in pool if ship[:2] == unit[:2] and not counts[nation, ship]]
            if count == len(left) or (count < len(left) and forces.knows_all(unit)):
                names[nation, unit] = left
    for entry in unnamed:
        units = []
        for unit, count in entry.units:
            ships = names.get((entry.nation, unit))
            units += [(ships.pop(0), 1) for _ in range(count)] if ships else [(unit, count)]
        entry.units = units
