"""The map after the aggressions, and the state of Poland (GS 2.51, 5.2, 7.4-7.9, 8)."""

from __future__ import annotations

from collections.abc import Iterator

from setup_solver.game.end_state import EndState
from setup_solver.game.scenario import Scenario
from setup_solver.transition.control import holdings
from setup_solver.transition.opening.figures import Figure, heading


def territory_figures(state: EndState, scenario: Scenario) -> Iterator[Figure]:
    if state.aggressions is None:
        yield heading("control", "Control of the map", "1.21F").lacking(["aggressions"])
        yield heading("poland", "Poland", "8.11").lacking(["aggressions"])
        return
    for name, (controller, reason, cite) in holdings(state, scenario.board).items():
        figure = Figure(f"control.{name}", name, (cite,))
        if name in ("Central Poland", "Eastern Poland") and state.completed("Poland") and not state.poland:
            yield figure.lacking(["poland"])
        elif (own := scenario.control.get(name, controller)) != controller:
            yield figure.worked(own, f"set by the scenario; the end state alone gives {controller}")
        else:
            yield figure.worked(controller, reason)
    yield _rhineland(state)
    yield _poland(state)
    yield border_war(state)


def _rhineland(state: EndState) -> Figure:
    figure = heading("rhineland", "The Rhineland", "2.51", "5.22")
    if state.completed("Rhineland"):
        return figure.worked("remilitarized")
    return figure.worked("remilitarized in the first turn", "Germany then gains its idle factory")


def polish_state(state: EndState) -> tuple[str, str, str] | None:
    """One of the five states of GS 8.11, with its paragraph and meaning; None if the fate is not given."""
    if state.poland == "satellite":
        return "satellite", "B", "a German minor ally worth 25 BRPs; German units may set up anywhere in it"
    if state.poland == "conquered":
        east = "goes to Russia under the Pact" if state.has_pact else "is German too, as there is no Pact"
        return (
            "conquered",
            "C",
            f"central Poland is a German conquest worth 15 BRPs; the east, worth 10, {east}",
        )
    if state.completed("Poland") and state.poland is None:
        return None
    if {"Poland", "Danzig Corridor"} & set(state.war_over):
        return "allied", "A", "at war with Germany, and an Allied minor ally if it survives the first attack"
    if state.danzig_taken_peacefully:
        return (
            "corridor-only",
            "D",
            "the Corridor is German; central Poland, worth 15 BRPs, and the east are not",
        )
    return "neutral", "E", "a neutral minor country worth 30 BRPs"


def _poland(state: EndState) -> Figure:
    if found := polish_state(state):
        name, paragraph, meaning = found
        return heading("poland", "Poland", f"8.11{paragraph}").worked(name, meaning)
    return heading("poland", "Poland", "8.11").lacking(["poland"])


def border_war(state: EndState) -> Figure:
    figure = heading("polish_border_war_possible", "A Russo-Polish border war can break out", "8.31")
    found = polish_state(state)
    if not state.has_pact:
        return figure.worked(False, "there is no Pact")
    if found is None:
        return figure.lacking(["poland"])
    if found[0] not in ("neutral", "corridor-only"):
        return figure.worked(False, "Poland is not neutral")
    if state.pact_concessions is None:
        return figure.lacking(["pact_concessions"])
    if "Central Poland" in state.pact_concessions:
        return figure.worked(False, "central Poland is on Russia's side of the line, so Russia may attack it")
    return figure.worked(True, "when Russia demands eastern Poland from a neutral Poland")
