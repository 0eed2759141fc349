"""What stands above the findings: what a sheet asks of the game, a broken seal, a nation listed twice."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from setup_solver.api.workbench.game import Game
from setup_solver.api.workbench.sheets.requests import requests_in
from setup_solver.api.workbench.sheets.sealing import has_outgrown_its_seal


def cautions_of(game: Game) -> Iterator[dict[str, Any]]:
    for side, scenario, settings, lines in requests_in(game):
        wishes = [f"the scenario {scenario}"] * bool(scenario) + list(settings)
        text = f"The {side} sheet asks for {'; '.join(wishes)}. It is judged in your game, without that."
        yield {"text": text, "request": side, "sheets": {side: lines}}
    for side in game.sheets:
        if has_outgrown_its_seal(game, side):
            yield {"text": f"The {side} task forces have changed since the seal. Undo, or seal anew."}
    for nation in game.setup.nations:
        if len(sides := game.sides_listing(nation)) > 1:
            yield {"text": f"{nation} is on the {' and '.join(sides)} sheets, and its counters add up."}
