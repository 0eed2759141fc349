"""The book in which a conversion is written.

Each power's conversion is written once, against `Ledger`. A `PlainLedger` works it out for one set of
choices; the ledger in `search.py` turns the same steps into a CP-SAT model of every set.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from setup_solver.game.units import Unit
from setup_solver.rules.findings import Finding
from setup_solver.transition.pool.basis import Basis, pool_table

# A whole number, or a linear expression in the solver's variables. Never compare one: ask the ledger.
Amount: TypeAlias = Any

AT_START, ALLOWABLE, DELAYED = STATES = (0, 1, 2)
STATE_KEYS = ("at_start", "allowable", "delayed")
STATE_NAMES = ("At Start", "allowable", "delayed")


@dataclass(frozen=True, slots=True)
class Choice:
    """A decision left to the player. Its options are those that the choices before it leave open."""

    name: str
    # The scenario key that fixes it.
    key: str
    about: str
    cite: str
    value: int
    options: range
    fixed: bool


class Ledger(ABC):
    def __init__(self, basis: Basis) -> None:
        self.basis = basis
        self.units: tuple[dict[Unit, Amount], ...] = tuple(defaultdict(int) for _ in STATES)
        # Faults of the end state that no choice can mend.
        self.impossible: list[Finding] = []
        # The special rules that shaped the armor, infantry or air, for a refusal to cite.
        self.applied: dict[str, list[str]] = defaultdict(list)

    @abstractmethod
    def choose(self, name: str, least: Amount, most: Amount, default: Amount = 0, step: int = 1) -> Amount:
        """The player's choice of a number. Left open, it is the option nearest to the default."""

    @abstractmethod
    def lesser(self, *amounts: Amount) -> Amount: ...

    @abstractmethod
    def greater(self, *amounts: Amount) -> Amount: ...

    @abstractmethod
    def quotient(self, amount: Amount, divisor: int) -> Amount:
        """Rounds down an amount that is not negative."""

    @abstractmethod
    def forbid(self, shortfall: Amount, cites: Sequence[str], what: str) -> None:
        """No legal set of choices leaves the power short of something."""

    def remainder(self, amount: Amount, divisor: int) -> Amount:
        return amount - divisor * self.quotient(amount, divisor)

    def add(self, state: int, unit: Unit, count: Amount = 1) -> None:
        self.units[state][unit] = self.units[state][unit] + count

    def add_by_state(self, unit: Unit, counts: Iterable[Amount], each: int = 1) -> None:
        for state, count in enumerate(counts):
            self.add(state, unit, each * count)

    def count(self, unit: Unit, states: Iterable[int] = STATES) -> Amount:
        return sum(self.units[state].get(unit, 0) for state in states)

    def whole_pool(self) -> dict[Unit, Amount]:
        return {unit: self.count(unit) for units in self.units for unit in units}


class PlainLedger(Ledger):
    """Uses the choices that the scenario fixes, then `picks`, then the defaults."""

    def __init__(self, basis: Basis, picks: Mapping[str, int] | None = None) -> None:
        super().__init__(basis)
        self._picks = picks or {}
        self.choices: list[Choice] = []
        # Rules that this set of choices breaks, and by how much in all.
        self.faults: list[Finding] = []
        self.gap = 0

    @property
    def picks(self) -> dict[str, int]:
        return {choice.name: choice.value for choice in self.choices}

    def choose(self, name: str, least: int, most: int, default: int = 0, step: int = 1) -> int:
        basis, fixed = self.basis, self.basis.state.choices.get(name)
        cite, about = pool_table()["choices"][basis.power][name]
        wanted = self._picks.get(name, default) if fixed is None else fixed
        options = range(least, most + 1, step)
        value = options[min(max(0, (wanted - least) // step), len(options) - 1)]
        choice = Choice(name, basis.key(f"choices.{name}"), about, cite, value, options, fixed is not None)
        self.choices.append(choice)
        if choice.fixed and value != wanted:
            self.gap += abs(value - wanted)
            message = f"{choice.key} is {wanted}, but can only be {spell_options(options)} here. ({about}.)"
            numbers = {"have": wanted, "min": least, "max": options[-1]}
            self.faults.append(basis.finding("choice", [cite], message, **numbers))
        return value

    def lesser(self, *amounts: int) -> int:
        return min(amounts)

    def greater(self, *amounts: int) -> int:
        return max(amounts)

    def quotient(self, amount: int, divisor: int) -> int:
        return amount // divisor

    def forbid(self, shortfall: int, cites: Sequence[str], what: str) -> None:
        if shortfall > 0:
            self.gap += shortfall
            message = f"{self.basis.power} has too few {what}: {shortfall} more would be needed."
            self.faults.append(self.basis.finding("shortfall", cites, message))


def spell_options(options: range) -> str:
    """`2`, `0 or 1`, `0 to 12`, or `2 to 14 in steps of 3`."""
    if len(options) <= 2:
        return " or ".join(map(str, options))
    return f"{options[0]} to {options[-1]}" + (f" in steps of {options.step}" if options.step > 1 else "")
