"""Mobilizations made and to come, Russian ICs, and construction (GS 3, 5.13, 5.2, 6.55A, 9.4)."""

from __future__ import annotations

from collections.abc import Iterator

from setup_solver.game.data import load_table
from setup_solver.game.end_state import EUROPEAN_POWERS, EndState
from setup_solver.transition.calendar.mobilizations import (
    cohesion_level,
    factories,
    idle_factories_left,
    mobilizations_to_come,
)
from setup_solver.transition.opening.figures import (
    Figure,
    absent,
    counted,
    heading,
    listed,
    power_number,
    summed,
)


def mobilization_figures(state: EndState) -> Iterator[Figure]:
    for power in EUROPEAN_POWERS:
        yield _given(state, power, "mobilizations", heading("mobilizations", "Mobilizations made", "3.11"))
        yield mobilizations_left(state, power)
        yield _schedule(state, power)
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


def mobilizations_left(state: EndState, power: str) -> Figure:
    rules = {"Germany": ("3.11", "5.21", "5.22"), "Russia": ("3.21", "9.42")}.get(power, ("3.11",))
    figure = heading(f"powers.{power}.mobilizations_left", "Mobilizations to come", *rules)
    plan, made = mobilizations_to_come(state, power), state.mobilizations(power)
    if plan.left is None or made is None:
        return figure.lacking(plan.needs)
    return figure.worked(plan.left, summed([*factories(state, power), (-made, "made")]))


def _schedule(state: EndState, power: str) -> Figure:
    rules = ("3.21", "9.41", "9.42") if power == "Russia" else ("3.11", "3.12", "5.3")
    figure = heading(f"powers.{power}.mobilization_turns", "Turns of those mobilizations", *rules)
    plan = mobilizations_to_come(state, power)
    if plan.needs or state.first_turn is None:
        return figure.lacking([*absent(state, "last_turn"), *plan.needs])
    turns = [str(state.first_turn.later(number - 1)) for number in plan.turns]
    if not plan.left:
        return figure.worked([], "fully mobilized")
    if power == "Russia":
        return figure.worked(
            turns, _russian_pace(state, plan.left, bool(turns)), None if turns else "no fixed turn"
        )
    brps = load_table("opening")["economy"]["factory_brps"]
    units = load_table("pools")["power"][power]["rate"]
    return figure.worked(
        turns, f"one a turn; each adds {brps} BRPs to base and level, and {units} BRPs of units"
    )


def _russian_pace(state: EndState, left: int, dated: bool) -> str:
    if state.starts_at_war("Russia"):
        return "at war, Russia mobilizes every turn"
    tables, russia = load_table("opening"), state.powers["Russia"]
    idle, tension = idle_factories_left(russia.mobilizations or 0), tables["russia"]["civilian_rgt"]
    civilian = counted(left - idle, "civilian factory", "civilian factories")
    civilian += f" from a Russo-German tension of {tension}"
    if not idle:
        reached = ", which is reached: the first comes at once, and any others by AWAW 36.11B" * dated
        return f"no idle factory is left; {civilian}{reached}"
    cohesion = cohesion_level(state)
    interval = tables["cohesion"][cohesion]["interval"]
    return (
        f"{counted(idle, 'idle factory', 'idle factories')}, one every {interval} turns after "
        f"{russia.last_mobilization} at {cohesion} cohesion, each adding its units over two turns; "
        f"then {civilian}"
    )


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
