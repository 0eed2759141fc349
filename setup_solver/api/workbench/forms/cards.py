"""A nation's scenario card: what is known of it before the player fills it in."""

from __future__ import annotations

from typing import Any

from setup_solver.api.reference import rules_in_force
from setup_solver.api.workbench.forms.own_file import OwnFile, written
from setup_solver.api.workbench.game import Game
from setup_solver.files.scenarios import load_scenario
from setup_solver.files.sheets.writing.wording import unit_listing
from setup_solver.game.errors import InputError
from setup_solver.game.forces import UnitCounts
from setup_solver.game.nations import Nation
from setup_solver.game.scenario import Scenario
from setup_solver.game.units import Unit, listing_order
from setup_solver.rules.wording import sentence

# A count whose digits are in no unit's label.
_SAMPLE = 1000


def _without_cards(game: Game) -> Scenario:
    """The scenario less the player's own forces and limits, or the default one while the rest has faults."""
    try:
        name, data = game.recipe[:2]
        own = data and written(OwnFile(name, data).table | {"forces": None, "rule": None})
        return game.recipe._replace(file=own).scenario
    except InputError:
        return load_scenario()


def forces_table(scenario: Scenario, nation: str) -> dict[str, Any]:
    """A nation's forces as a scenario file gives them."""
    forces = scenario.forces[nation]

    def listed(units: UnitCounts) -> str:
        return ", ".join(unit_listing(units.items(), nation, scenario))

    dated = {str(turn): listed(units) for turn, units in forces.delayed.items()}
    table = {
        "at_start": listed(forces.at_start),
        "allowable": listed(forces.allowable),
        "delayed": listed(forces.all_delayed()) if None in forces.delayed else dated,
        "unlisted": list(forces.unlisted),
    }
    return {key: value for key, value in table.items() if value}


def card_nations() -> list[str]:
    """Those whose forces the rule texts do not give in full."""
    forces = load_scenario().forces
    return [name for name, each in forces.items() if not each.complete or each.unlisted]


def _row(nation: Nation, unit: Unit) -> dict[str, str]:
    """A unit's label, and what a sheet writes before and after its count."""
    label = nation.label(unit)
    before, _, after = nation.phrase(unit, _SAMPLE).partition(str(unit.written_count(_SAMPLE)))
    return {"label": label, "before": before, "after": after}


def card_of(game: Game, nation: str) -> dict[str, Any]:
    scenario = _without_cards(game)
    own, forces = scenario.nations[nation], scenario.forces[nation]
    counters = {unit for unit in (*own.counters, *forces.whole_pool()) if not unit.name}
    if scenario.end_state and forces.complete:
        note = "These forces follow from the end state. A change here is your claim, which is judged by it."
    else:
        note = "Copy the counts from your card. What the rule texts fix is already here."
    return {
        "note": note,
        "known": forces_table(scenario, nation),
        "units": [_row(own, unit) for unit in sorted(counters, key=listing_order)],
        "ships": [own.phrase(unit, 1) for unit in sorted(own.ships, key=listing_order)],
    }


def limits_on(scenario: Scenario, nation: str) -> list[tuple[str, str]]:
    """The rules in force that name the nation, each with its citation. The player's own come first."""
    entries = [each for each in rules_in_force(scenario).entries if nation in each.rule.selection.nations]
    return [
        (each.rule.cites[0] if each.rule.cites else "Yours", each.demand or sentence(each.rule.text))
        for each in sorted(entries, key=lambda each: each.rule.kind != "house")
    ]
