"""The first-turn odds as the page shows them: the map's layers, the leads, and the attack on one hex."""

from __future__ import annotations

from typing import Any

from setup_solver import api
from setup_solver.api.workbench.game import Game
from setup_solver.views.map import threat_layers


def threats_of(game: Game, picked: str | None) -> dict[str, Any]:
    scenario = game.scenario
    place = scenario.board.places.get(picked or "")
    hexes = [place.name] if place and place.kind == "hex" else []
    found = api.threats(game.setup, scenario, hexes=hexes)
    attack = found.on(hexes[0]) if hexes else None
    steps = found.explain(hexes[0]) if attack else [f"No attack reaches {each}." for each in hexes]
    return {
        "headline": found.caption(),
        "layers": threat_layers(scenario, found, attack),
        "attack": [each.strip() for each in steps],
        "leads": [{"message": line, "places": [name] if name else []} for line, name in found.leads()],
        "notes": [*found.notes, found.to_json()["model"]["note"]],
    }
