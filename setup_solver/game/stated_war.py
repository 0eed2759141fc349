"""What a scenario's `[war]` table says of the first turn."""

from __future__ import annotations

from dataclasses import dataclass

from setup_solver.game.shapes import Either, ListOf, Table, Text


def _names(about: str) -> Either:
    return Either((Text(), ListOf(Text(), most=50)), about=about)


_ATTACK_SHAPE = Table(
    {
        "attackers": _names("The nations that attack together"),
        "defenders": _names("The nations that they attack, and any country that they march through"),
    },
    required=("attackers", "defenders"),
)
WAR_SHAPE = Table(
    {
        "attacks": ListOf(
            _ATTACK_SHAPE, most=20, about="The first turn's attacks, in place of those that the rules allow"
        ),
        "setup_order": ListOf(Text(), most=50, about="Nations in the order in which they set up"),
    },
    about="Who attacks whom in the first turn, and who sets up first",
)


@dataclass(frozen=True, slots=True)
class StatedWar:
    # Each attack's attackers and defenders; None leaves the attacks to the rules.
    attacks: tuple[tuple[tuple[str, ...], tuple[str, ...]], ...] | None = None
    setup_order: tuple[str, ...] = ()
