"""A power's choices of ground and air counters, as the rules and the solver ask about them.

The solver is loaded only by the questions that need it.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from setup_solver.game.forces import Forces, Kind, Quota
from setup_solver.game.units import Unit
from setup_solver.transition.pool.basis import UNIT_KINDS, is_converted, part_of
from setup_solver.transition.pool.choices.intervals import IntervalLedger, ends
from setup_solver.transition.pool.conversion import write_conversion
from setup_solver.transition.pool.judge import nearest_legal
from setup_solver.transition.pool.ledger import ALLOWABLE, AT_START, DELAYED, Amount, Ledger, PlainLedger

if TYPE_CHECKING:
    from setup_solver.transition.pool.choices.search import SolverLedger


class ConversionChoices:
    """Implements `PoolChoices`. `usual` are the forces of the `default` conversion."""

    def __init__(self, default: PlainLedger, usual: Forces) -> None:
        self._default, self._usual, self._basis = default, usual, default.basis
        self._bounds: dict[int | None, dict[Kind, tuple[int, int]]] = {}
        self._left: dict[object, list[tuple[int, int]]] = {}

    @property
    def cites(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(map(self._basis.cite, UNIT_KINDS)))

    def _numbers(self, ledger: Ledger, turn: int | None) -> dict[Kind, Amount]:
        units = [unit for unit in ledger.whole_pool() if is_converted(unit)]
        if turn is None:
            return {(self._basis.power, unit): ledger.count(unit, [AT_START]) for unit in units}
        pending = self._usual.whole_pool() - self._usual.arrived_by(turn)
        arrived = self._usual.all_delayed() - pending
        return {
            (self._basis.power, unit): ledger.count(unit, [AT_START, ALLOWABLE])
            + self._arrived(ledger, unit, arrived, pending)
            for unit in units
        }

    @staticmethod
    def _arrived(ledger: Ledger, unit: Unit, arrived: Counter[Unit], pending: Counter[Unit]) -> Amount:
        """The delayed counters that have certainly come. Only the usual pool's have known turns."""
        delayed = ledger.count(unit, [DELAYED])
        if arrived and not any(part_of(each) == part_of(unit) for each in filter(is_converted, pending)):
            return delayed if any(part_of(each) == part_of(unit) for each in arrived) else 0
        return (
            ledger.lesser(arrived[unit], ledger.greater(0, delayed - pending[unit])) if arrived[unit] else 0
        )

    @cached_property
    def _intervals(self) -> IntervalLedger:
        ledger = IntervalLedger(self._basis)
        if nearest_legal(self._default, None):
            write_conversion(ledger)
        return ledger

    def bounds(self, turn: int | None) -> Mapping[Kind, tuple[int, int]]:
        if turn not in self._bounds:
            spans = {kind: ends(each) for kind, each in self._numbers(self._intervals, turn).items()}
            spans = {kind: (max(low, 0), high) for kind, (low, high) in spans.items()}
            usual = self._usual.at_hand(turn)
            self._bounds[turn] = {
                kind: span for kind, span in spans.items() if span != (usual.get(kind[1], 0),) * 2
            }
        return self._bounds[turn]

    def _ledger(self, model: Any = None) -> SolverLedger:
        from setup_solver.transition.pool.choices.search import every_conversion

        return every_conversion(self._default, model)

    def add_to(self, model: Any, turn: int | None) -> Mapping[Kind, Any]:
        return self._numbers(self._ledger(model), turn)

    def nearest(
        self, shown: Mapping[Kind, int], exact: Collection[Kind], turn: int | None
    ) -> dict[Kind, int]:
        ledger, usual = self._ledger(), self._usual.at_hand(turn)
        numbers = self._numbers(ledger, turn)
        misses = (
            ledger.greater(have - numbers[kind], numbers[kind] - have if kind in exact else 0)
            for kind, have in shown.items()
        )
        changes = (ledger.distance(numbers[kind], usual.get(kind[1], 0)) for kind in shown)
        result = ledger.least(
            {"counters unexplained": sum(misses), "counters unlike the usual": sum(changes)}
        )
        return {kind: result.value_of(number) for kind, number in numbers.items()}

    def left_for(self, quotas: Sequence[Quota]) -> list[tuple[int, int]]:
        key = tuple((tuple(weights.items()), amount) for weights, amount in quotas)
        if key not in self._left:
            ledger = self._ledger()
            numbers = self._numbers(ledger, None)
            held = [sum(weight * numbers[kind] for kind, weight in each.weights.items()) for each in quotas]
            shortage = sum(
                ledger.greater(0, each.amount - has) for each, has in zip(quotas, held, strict=True)
            )
            ledger.model.add(shortage <= ledger.least({"shortage": shortage}).value)
            self._left[key] = [
                (ledger.least({"held": has}).value, -ledger.least({"not held": -has}).value) for has in held
            ]
        return self._left[key]
