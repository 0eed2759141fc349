"""Who holds each area when Gathering Storm ends."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from setup_solver.game.board import Board
from setup_solver.game.data import load_table
from setup_solver.game.end_state import EndState
from setup_solver.game.nations import NEUTRAL

_REST_OF_POLAND = ("Central Poland", "Eastern Poland")


class Holding(NamedTuple):
    controller: str
    reason: str
    cite: str


def areas_of(country: str) -> list[str]:
    """A minor country's areas, the one with its capital first."""
    return list(load_table("minors")["country"][country].get("areas", [country]))


def holdings(state: EndState, board: Board) -> dict[str, Holding]:
    """Every area that an aggression can affect, and any single hex that differs from its area."""
    rows = load_table("opening")["aggression"]
    areas = [area for row in rows.values() for area in row["areas"]]
    held = dict.fromkeys((*areas, *_REST_OF_POLAND), Holding(NEUTRAL, "", "GS 1.21F"))
    for target in state.under_attack:
        row = rows[target]
        if target == "Ethiopia":
            holding = Holding(
                "Italy", "Italian units stand there, but the conquest is not complete", "GS 7.32A"
            )
        elif target in state.war_over:
            holding = Holding("Allies", f"the aggression against {target} was contested", "GS 2.43")
        else:
            holding = Holding(NEUTRAL, "at war with Italy, which holds none of it", "GS 7.32B")
        held |= dict.fromkeys(areas_of(row["country"]) if "country" in row else row["areas"], holding)
    for target, row in rows.items():
        if state.completed(target):
            holding = Holding(row["by"], f"the aggression against {target} succeeded", "GS 1.21F")
            held |= dict.fromkeys(row["areas"], holding)
    if "Albania" in state.under_attack and (durazzo := board.find("Durazzo")):
        held[durazzo.name] = Holding("Italy", "Durazzo, where the invasion lands", "GS 2.43E")
    return {name: each for name, each in (held | _poland(state)).items() if board.find(name)}


def _poland(state: EndState) -> dict[str, Holding]:
    if state.poland == "satellite":
        return dict.fromkeys(_REST_OF_POLAND, Holding("Axis", "Poland is a German minor ally", "GS 8.11B"))
    if state.poland != "conquered":
        # An unconquered Poland keeps what the Pact promises Russia, until Russia takes it (GS 8.31).
        return {}
    held = dict.fromkeys(_REST_OF_POLAND, Holding("Germany", "Poland was conquered", "GS 8.11C"))
    if state.has_pact:
        held["Eastern Poland"] = Holding("Russia", "assigned by the Pact", "GS 8.11C")
        held |= dict.fromkeys(conceded_hexes(state), Holding("Russia", "a further concession", "GS 9.62A"))
    return held


def conceded_hexes(state: EndState) -> list[str]:
    """The central Polish hexes that Russia took under GS 9.62A."""
    return [name for name in state.pact_concessions or () if name in load_table("opening")["pact"]["hexes"]]


def control_after(state: EndState, board: Board, control: Mapping[str, str]) -> dict[str, str]:
    """The whole map's control. It changes only if the end state lists the aggressions."""
    if state.aggressions is None:
        return dict(control)
    held = holdings(state, board)
    kept = {
        name: controller
        for name, controller in control.items()
        if name in board.area_masks or name not in board.places or board.places[name].area not in held
    }
    return kept | {name: each.controller for name, each in held.items()}
