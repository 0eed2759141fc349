"""What a search for the best setups came to, in a player's words."""

from __future__ import annotations

from math import inf

from setup_solver.game.scenario import Scenario
from setup_solver.rules.wording import joined
from setup_solver.tactics.best.outcome import DEFENDER, BestOdds
from setup_solver.tactics.odds.threat import as_players_say
from setup_solver.views.threats_text import hex_name

BY_A_MODEL = "The odds are those of the first-turn model, which `threats` explains."


def odds_text(odds: float) -> str:
    """`3.25 (3:1)`."""
    if odds in (0, inf):
        return "open" if odds else "out of reach"
    return f"{odds:.2f} ({as_players_say(round(odds * 100), 100)})"


def best_text(best: BestOdds, scenario: Scenario) -> str:
    """`Best defense of Poland: Warsaw at 3.00 (3:1) against Germany's best reply. This is proven.`"""
    nations, enemies = joined(best.nations, most=3), joined(best.enemies, most=3)
    state = (
        f"{hex_name(scenario, best.target)} {'is' if best.odds in (0, inf) else 'at'} {odds_text(best.odds)}"
    )
    if best.role == DEFENDER:
        against = "the kept setup of" if best.against_kept else "the best reply of"
        claim, doubt = f"defense of {nations}", f"none gets below {best.bound:.2f}"
    else:
        against = "the kept defense of" if best.against_kept else "our setup of"
        claim, doubt = f"attack by {nations}", f"none gets above {best.bound:.2f}"
    if best.optimal:
        return f"Best {claim}, proven: {state}, against {against} {enemies}."
    bound = f"; {doubt}" if 0 < best.bound < inf else ""
    return f"Best {claim} so far, not proven: {state}, against {against} {enemies}{bound}."
