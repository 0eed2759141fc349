"""Minor countries' diplomatic modifiers (GS 7.2)."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from itertools import product

from setup_solver.game.data import load_table
from setup_solver.game.end_state import TRADE_PACT_FLAGS, EndState, Influence
from setup_solver.transition.opening.figures import Figure, counted, heading, listed

_DIE = range(1, 7)


def shift_chances(influences: Sequence[Influence]) -> dict[int, Fraction]:
    """Each shift that the flags can give, with its chance. Two sides' shifts do not add up (GS 7.23B)."""
    table = load_table("minors")
    outcomes = [
        [
            table["certain_shift"][each.flags] + (roll <= table["shifts_on"][each.flags])
            for roll in ([each.roll] if each.roll else _DIE)
        ]
        for each in influences
    ]
    counts = Counter(max(shifts, default=0) for shifts in product(*outcomes))
    return {shift: Fraction(counts[shift], counts.total()) for shift in sorted(counts)}


def alignment(state: EndState, country: str) -> Figure:
    influences, rules = state.influences(country), ["7.21", "7.22"]
    if country == "Poland" and state.poland == "satellite":
        rules.append("8.11B")
        if not any(each.side == "axis" and each.trade_pact for each in influences):
            influences = (Influence("axis", TRADE_PACT_FLAGS, "Germany"),)
    sides = {each.side for each in influences}
    rules += ["7.23"] * ("russia" in sides)
    basic, sign = load_table("minors")["country"][country]["alignment"], 1 if "axis" in sides else -1
    chances = {basic + sign * shift: chance for shift, chance in shift_chances(influences).items()}
    flags = [
        f"{counted(each.flags, 'flag')} of {each.owner}"
        + (f" and a roll of {each.roll}" if each.roll else "")
        for each in influences
    ]
    working = f"{_signed(basic)} basic, with {listed(flags)}" if flags else ""
    if "russia" in sides:
        working += "; a shift benefits only the side that gains it"
    odds = [f"{_signed(modifier)} (chance {chance})" for modifier, chance in chances.items()]
    value = {
        "min": min(chances),
        "max": max(chances),
        "chances": {str(modifier): float(chance) for modifier, chance in chances.items()},
    }
    figure = heading(f"minors.{country}.alignment", "Diplomatic modifier", *rules)
    return figure.worked(value, working, listed(odds, "or") if len(odds) > 1 else _signed(min(chances)))


def _signed(modifier: int) -> str:
    return f"{modifier:+d}" if modifier else "0"
