"""Steps of the conversion that several powers share for their armor and infantry."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from setup_solver.game.power_state import Counts
from setup_solver.game.units import Unit, units_from_table
from setup_solver.transition.pool.basis import Basis, Row, rung
from setup_solver.transition.pool.ledger import (
    ALLOWABLE,
    AT_START,
    DELAYED,
    STATE_KEYS,
    STATES,
    Amount,
    Ledger,
)

INFANTRY_1, INFANTRY_2, INFANTRY_3 = (Unit("infantry", factor) for factor in (1, 2, 3))
# The orders in which units are removed: GS 4.15B, and where the text calls them unbuilt.
LATEST_FIRST = (DELAYED, ALLOWABLE, AT_START)
UNBUILT_FIRST = (ALLOWABLE, DELAYED, AT_START)


def take(ledger: Ledger, held: list[Amount], wanted: Amount, order: Iterable[int]) -> Amount:
    """Remove an amount from what is held in each state. Returns what could not be found."""
    for state in order:
        taken = ledger.lesser(held[state], wanted)
        held[state], wanted = held[state] - taken, wanted - taken
    return wanted


def earliest(ledger: Ledger, counts: Counts, number: int) -> tuple[Counts, Counts]:
    """The first so many units, and the others. Unlike `Counts.first`, it takes a solver's variables too."""
    later: list[Amount] = list(counts)
    take(ledger, later, number, STATES)
    return Counts(*(have - left for have, left in zip(counts, later, strict=True))), Counts(*later)


def require(
    ledger: Ledger,
    rule: str,
    cites: Sequence[str],
    what: str,
    have: Amount,
    least: int = 0,
    most: int | None = None,
) -> None:
    """A bound on the Gathering Storm units, whether the end state lists them or a solver looks for them."""
    if isinstance(have, int):
        ledger.impossible += ledger.basis.bound(rule, cites, what, have, least, most)
    else:
        ledger.forbid(ledger.greater(least - have, 0 if most is None else have - most), cites, what)


def choose_arrived(ledger: Ledger, kind: str, extra: str, most: Amount) -> Amount:
    """Of the first `most` delayed units of a kind, those whose extra infantry or air is here (GS 4.15A)."""
    basis = ledger.basis
    if turns := basis.mobilization_turns(kind):
        known = ledger.lesser(most, sum(turn + basis.delay(extra) < 1 for turn in turns))
        return ledger.choose(f"{extra}_arrived", known, known)
    return ledger.choose(f"{extra}_arrived", 0, most)


def remove_units(ledger: Ledger, unit: Unit, wanted: Amount, order: Iterable[int]) -> Amount:
    """`take`, for counters that are already in the pool."""
    held = [ledger.count(unit, [state]) for state in STATES]
    missing = take(ledger, held, wanted, order)
    for state in STATES:
        ledger.units[state][unit] = held[state]
    return missing


def add_each(ledger: Ledger, counts: Counts, yields: Mapping[str, int]) -> None:
    """Convert units that each give the same counters."""
    for unit, each in units_from_table(yields).items():
        ledger.add_by_state(unit, counts, each)


def armor_rung(basis: Basis) -> Row:
    return rung(basis.rules["armor"]["ladder"], basis.steps("armor"))


def ladder_armor(basis: Basis, counts: Counts) -> list[Counter[Unit]]:
    """The armor counters in each state. The active units are the earliest on the ladder."""
    row = armor_rung(basis)
    factors = iter(row["first"])
    later = row.get("later", row["first"][-1])
    return [Counter(Unit("armor", next(factors, later)) for _ in range(count)) for count in counts]


def add_ladder_armor(ledger: Ledger, counts: Counts) -> None:
    basis, row = ledger.basis, armor_rung(ledger.basis)
    if "later" not in row:
        what = f"armor units with {basis.steps('armor')} steps of armor research"
        ledger.impossible += basis.bound("armor", [row["cite"]], what, counts.total, most=len(row["first"]))
    for state, units in enumerate(ladder_armor(basis, counts)):
        for unit, count in units.items():
            ledger.add(state, unit, count)


def split_infantry(
    ledger: Ledger,
    state: int,
    factors: Amount,
    stock: Mapping[Unit, Amount] | None,
    cites: Sequence[str],
    small: int = 0,
) -> dict[Unit, Amount]:
    """Let the player form factors into 3-3, 2-3 and 1-3 units from a stock; by default a third of each.

    The default first sets `small` factors aside as 1-3 units.
    """
    held = {unit: factors if stock is None else stock.get(unit, 0) for unit in (INFANTRY_2, INFANTRY_1)}
    held[INFANTRY_3] = factors if stock is None else stock.get(INFANTRY_3, 0)
    default = ledger.quotient(ledger.greater(0, factors - small), 6)
    formed = {}
    for name, unit in (("threes", INFANTRY_3), ("twos", INFANTRY_2)):
        smaller = sum(each.factor * count for each, count in held.items() if each.factor < unit.factor)
        most = ledger.lesser(held[unit], ledger.quotient(factors, unit.factor))
        needed = ledger.quotient(ledger.greater(0, factors - smaller) + unit.factor - 1, unit.factor)
        formed[unit] = ledger.choose(
            f"{name}_{STATE_KEYS[state]}", ledger.lesser(needed, most), most, default
        )
        factors = factors - unit.factor * formed[unit]
    ledger.forbid(factors - held[INFANTRY_1], cites, "1-3 infantry counters for its infantry factors")
    return {**formed, INFANTRY_1: factors}


def add_first_air_infantry(ledger: Ledger) -> None:
    """Britain's and France's first air unit brings the 1-3 infantry (GS 4.54A, 4.64A)."""
    first, _ = earliest(ledger, ledger.basis.air, 1)
    arrived = choose_arrived(ledger, "air", "infantry", first.delayed)
    by_state = (first.active, first.reserve + arrived, first.delayed - arrived)
    ledger.add_by_state(INFANTRY_1, by_state, ledger.basis.rules["first_air"]["infantry"])
