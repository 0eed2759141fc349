"""Mobilizations made and to come, Russian ICs, and construction (GS 3, 5.13, 5.2, 6.55A, 9.4)."""

from __future__ import annotations

from collections.abc import Iterator

from setup_solver.game.data import load_table
from setup_solver.game.end_state import EUROPEAN_POWERS, EndState, GameTurn
from setup_solver.transition.opening.figures import (
    Figure,
    absent,
    counted,
    heading,
    listed,
    power_number,
    summed,
)
from setup_solver.transition.opening.russia import cohesion_level


def mobilization_figures(state: EndState) -> Iterator[Figure]:
    for power in EUROPEAN_POWERS:
        yield _given(state, power, "mobilizations", heading("mobilizations", "Mobilizations made", "3.11"))
        yield mobilizations_left(state, power)
        yield _russian_schedule(state) if power == "Russia" else _schedule(state, power)
        if power == "Russia":
            yield _russian_ics(state)
        yield _construction_modifier(state, power)
        if "shipyards" in load_table("pools")["power"][power]:
            rule = {"Germany": "4.35A", "Italy": "4.45A", "Britain": "4.55A"}[power]
            yield _given(state, power, "shipyards", heading("shipbuilding", "Shipbuilding points", rule))


def _given(state: EndState, power: str, key: str, figure: Figure) -> Figure:
    figure = figure._replace(key=f"powers.{power}.{figure.key}")
    number = power_number(state, power, key)
    return figure.lacking([f"{power.lower()}.{key}"]) if number is None else figure.worked(number)


def gained_factories(state: EndState) -> list[str]:
    """The aggressions that gave Germany a factory during Gathering Storm (GS 5.21)."""
    return list(filter(state.completed, load_table("pools")["power"]["Germany"]["factories_from"]))


def mobilizations_left(state: EndState, power: str) -> Figure:
    rules = {"Germany": ("3.11", "5.21", "5.22"), "Russia": ("3.21", "9.42")}.get(power, ("3.11",))
    figure = heading(f"powers.{power}.mobilizations_left", "Mobilizations to come", *rules)
    made = power_number(state, power, "mobilizations")
    needs = absent(state, f"{power.lower()}.mobilizations", *["aggressions"] * (power == "Germany"))
    if needs or made is None:
        return figure.lacking(needs)
    terms = [(max(load_table("pools")["power"][power]["factories"]), "factories")]
    if power == "Germany":
        # The Rhineland's factory comes with the war, if not before.
        terms += [(1, name) for name in dict.fromkeys(("Rhineland", *gained_factories(state)))]
    terms.append((-made, "made"))
    return figure.worked(max(0, sum(amount for amount, _ in terms)), summed(terms))


def _schedule(state: EndState, power: str) -> Figure:
    figure = heading(
        f"powers.{power}.mobilization_turns", "Turns of those mobilizations", "3.11", "3.12", "5.3"
    )
    left = mobilizations_left(state, power)
    if left.value is None or state.first_turn is None:
        return figure.lacking([*absent(state, "last_turn"), *left.needs])
    if not left.value:
        return figure.worked([], "fully mobilized")
    brps, units = (
        load_table("opening")["economy"]["factory_brps"],
        load_table("pools")["power"][power]["rate"],
    )
    working = f"one a turn; each adds {brps} BRPs to base and level, and {units} BRPs of units"
    return figure.worked(_turns(state.first_turn, left.value), working)


def _russian_schedule(state: EndState) -> Figure:
    figure = heading(
        "powers.Russia.mobilization_turns", "Turns of those mobilizations", "3.21", "9.41", "9.42"
    )
    made, tables = power_number(state, "Russia", "mobilizations"), load_table("opening")
    if made is None or state.first_turn is None or state.at_war is None:
        return figure.lacking(absent(state, "last_turn", "at_war", "russia.mobilizations"))
    left = mobilizations_left(state, "Russia").value
    if "Russia" in state.at_war:
        return figure.worked(_turns(state.first_turn, left), "at war, Russia mobilizes every turn")
    idle = max(0, load_table("pools")["power"]["Russia"]["before_civilian"] - made)
    civilian = (
        f"{counted(left - idle, 'civilian factory', 'civilian factories')} from a Russo-German tension of 10"
    )
    if not idle:
        return figure.worked([], f"no idle factory is left; {civilian}", "no fixed turn")
    cohesion, last = cohesion_level(state), state.powers["Russia"].last_mobilization
    if cohesion is None or last is None:
        return figure.lacking(absent(state, "purges", "russia.last_mobilization"))
    interval = tables["cohesion"][cohesion]["interval"]
    start = max(state.first_turn, GameTurn.named(last).later(interval))
    working = (
        f"{counted(idle, 'idle factory', 'idle factories')}, one every {interval} turns after {last} "
        f"at {cohesion} cohesion, each adding its units over two turns; then {civilian}"
    )
    return figure.worked(_turns(start, idle, interval), working)


def _turns(start: GameTurn, count: int, interval: int = 1) -> list[str]:
    return [str(start.later(number * interval)) for number in range(count)]


def _russian_ics(state: EndState) -> Figure:
    figure = heading("powers.Russia.ics", "ICs", "5.13")
    made, table = power_number(state, "Russia", "mobilizations"), load_table("opening")["russia"]
    if made is None:
        return figure.lacking(["russia.mobilizations"])
    count = max(0, made - table["siberian_factories"])
    cities = table["ics"][:count] + ["a city of Russia's choice"] * (count - len(table["ics"]))
    return figure.worked(cities, summed([(made, "factories"), (-table["siberian_factories"], "in Siberia")]))


def _construction_modifier(state: EndState, power: str) -> Figure:
    figure = heading(f"powers.{power}.construction_modifier", "Change to the construction limit", "6.55A")
    table = load_table("opening")["economy"]
    if power not in table["prepared_powers"]:
        return figure.worked(
            0, f"economic preparation affects only {listed(table['prepared_powers'])}", "none"
        )
    steps, ladder = state.steps("economic_preparation", power), table["construction_modifier"]
    levels = steps // load_table("research")["steps_a_level"]
    modifier = ladder[min(levels, len(ladder) - 1)]
    working = f"{counted(steps, 'step')} of economic preparation: {counted(levels, 'level')}"
    return figure.worked(modifier, working, f"{modifier:+d} BRPs a turn" if modifier else "none")
