"""What the search for one side's best setup came to."""

from __future__ import annotations

from dataclasses import dataclass
from math import inf

from setup_solver.tactics.odds.threat import Threat

ATTACKER, DEFENDER = "attacker", "defender"
# The search counts odds in hundredths, as they are shown. This many stand for a hex entered without a fight.
OPEN = 1_000_000


def hundredths(threat: Threat | None) -> int:
    if threat is None:
        return 0
    return threat.attack * 100 // threat.defense if threat.defense else OPEN


def odds_of(scaled: int) -> float:
    return inf if scaled >= OPEN else scaled / 100


@dataclass(frozen=True, slots=True)
class BestOdds:
    """Odds are 0 for a hex that cannot be attacked, and infinite for one that is entered without a fight."""

    # attacker or defender.
    role: str
    nations: tuple[str, ...]
    enemies: tuple[str, ...]
    target: str
    # For a defender, those of the attacker's best reply, or of his setup if that was kept.
    odds: float
    # No legal attack has higher odds; no legal defense has lower.
    bound: float
    # Whether the other side's setup was kept, and not searched for.
    against_kept: bool

    @property
    def optimal(self) -> bool:
        """Whether it is proven that no legal setup does better on the target."""
        return self.odds == self.bound
