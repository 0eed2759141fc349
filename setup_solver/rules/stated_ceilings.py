"""Ceilings on At Start units that an end state gives even where it does not list a power's whole forces."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from setup_solver.game.data import load_table
from setup_solver.game.end_state import AXIS_POWERS, EndState
from setup_solver.game.nations import Nation
from setup_solver.game.power_state import STEPS_PER_RESULT, PowerState
from setup_solver.game.rule import Limit, Rule, Selection
from setup_solver.game.scenario import Scenario
from setup_solver.game.turns import GameTurn
from setup_solver.game.units import Unit, unit_from_label


def starting_ships(power: str, state: PowerState) -> Counter[Unit]:
    """The named ships that the power always has (GS 4.821), and those that it launched."""
    fixed = load_table("pools")["power"][power]["ships"]
    return Counter(map(unit_from_label, fixed)) + Counter(state.launched or {})


def maginot_factors(power: str, state: PowerState) -> int:
    """Infantry factors that the extension of the Maginot Line costs (GS 4.65)."""
    free = load_table("pools")["power"][power].get("free_maginot_steps")
    return 0 if free is None else max(0, state.steps("maginot_line") - int(free))


def replacements_held(power: str, state: PowerState) -> list[int]:
    """At Start, allowable and delayed. An odd Maginot step costs one (GS 4.65)."""
    held = list(state.replacements or (0, 0, 0))
    if maginot_factors(power, state) % 2 and any(held):
        held[max(index for index, count in enumerate(held) if count)] -= 1
    return held


def turns_played(last_turn: GameTurn) -> int:
    """Of Gathering Storm."""
    return last_turn.number(GameTurn.named(load_table("opening")["calendar"]["first_turn"]))


def most_trained_nas(end_state: EndState, state: PowerState) -> int | None:
    """For Germany or Italy: one At Start NAS for each turn after each of two training results (GS 4.34D)."""
    results = min(state.steps("naval_air_training") // STEPS_PER_RESULT, 2)
    if state.naval_air_turns or not results:
        return sum(state.naval_air_turns)
    return results * turns_played(end_state.last_turn) if end_state.last_turn else None


def stated_ceilings(scenario: Scenario, pool_rule: Rule) -> Iterator[Rule]:
    """Each stands in for a part of `pool_rule`, and so has its id."""
    if scenario.end_state is None or not scenario.at_setup:
        return
    for power, state in scenario.end_state.powers.items():
        for what, cite, chosen, most in _ceilings(scenario, power, state):
            yield replace(
                pool_rule,
                text=f"{power} starts with no more {what} than its end state gives",
                cites=(*pool_rule.cites, cite),
                selection=replace(chosen, nations=(power,)),
                max=Limit(most),
                each="",
                yields_to_forces=True,
            )


def ships_not_launched(nation: Nation, state: PowerState) -> tuple[str, ...]:
    """Those under construction, and those of the texts that `launched` lacks, where it names them all."""
    absent = [hull.ship for hull in state.under_construction]
    if state.launched is not None:
        afloat = starting_ships(nation.name, state)
        # A size that the power lacks altogether has a ceiling of its own.
        named = {ship._replace(name="") for ship in afloat} - afloat.keys()
        absent += (ship for ship in nation.ships if ship not in afloat and ship._replace(name="") in named)
    return tuple(dict.fromkeys(ship.name for ship in absent if ship.name))


def _ceilings(scenario: Scenario, power: str, state: PowerState) -> Iterator[tuple[str, str, Selection, int]]:
    if state.launched is not None:
        sizes = Counter(f"{ship.type}{ship.factor}" for ship in starting_ships(power, state).elements())
        yield from (("named ships", "GS 4.82", Selection(units=(size,)), sizes[size]) for size in sizes)
        yield "named ships", "GS 4.82", Selection(units=("named ship",), except_units=tuple(sizes)), 0
    elif state.counts_cvls:
        afloat = max(0, state.cvls - sum(hull.ship.type == "CVL" for hull in state.under_construction))
        always = load_table("pools")["power"][power].get("starting_cvls", 0)
        yield "CVLs", "GS 4.82", Selection(units=("CVL",)), always + afloat
    if absent := ships_not_launched(scenario.nations[power], state):
        yield "named ships", "GS 4.82", Selection(units=absent), 0
    if state.replacements is not None:
        chosen = Selection(nations=(power,), units=("replacement",))
        # Unknown forces excuse no garrison, so the ceiling leaves room for one.
        quotas = (
            rule.min.base
            for rule in scenario.rules
            if rule.min
            and rule.origin
            and Selection(rule.selection.nations, units=rule.selection.units) == chosen
        )
        yield "replacements", "GS 4.22", chosen, max([replacements_held(power, state)[0], *quotas])
    trains = power in AXIS_POWERS and state.steps("naval_air_training") >= STEPS_PER_RESULT
    if (
        scenario.end_state
        and (state.naval_air_turns or trains)
        and (most := most_trained_nas(scenario.end_state, state)) is not None
    ):
        cite = load_table("pools")["power"][power]["cites"]["nas"]
        yield "NAS", cite, Selection(units=("NAS",)), most
