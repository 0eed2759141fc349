"""Searches every set of the player's choices with CP-SAT. Import it only when needed: it loads the solver."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from ortools.sat.python import cp_model

from setup_solver.solver.model.engine import solve
from setup_solver.transition.pool.basis import Basis
from setup_solver.transition.pool.conversion import convert, write_conversion
from setup_solver.transition.pool.ledger import Amount, Ledger, PlainLedger
from setup_solver.transition.pool.target import Target
from setup_solver.transition.pool.totals import required_brps, terms

# No amount in a conversion, nor any count in a claim, comes near this.
_LARGEST = 10**7
# One counter nearer to the target outweighs any number of choices left at their defaults.
_COUNTER_WEIGHT = 10**4


class SolverLedger(Ledger):
    """Each choice is a variable, and each rule a constraint."""

    def __init__(self, basis: Basis) -> None:
        super().__init__(basis)
        self.model = cp_model.CpModel()
        self.variables: dict[str, cp_model.IntVar] = {}

    def _variable(self, least: int = 0) -> cp_model.IntVar:
        return self.model.new_int_var(least, _LARGEST, "")

    def choose(self, name: str, least: Amount, most: Amount, default: Amount = 0, step: int = 1) -> Amount:
        chosen = self.variables[name] = self._variable()
        self.model.add(chosen == least + step * self._variable())
        self.model.add(chosen <= most)
        if name in self.basis.state.choices:
            self.model.add(chosen == self.basis.state.choices[name])
        return chosen

    def _extreme(
        self, amounts: Sequence[Amount], plain: Callable[..., int], post: Callable[..., object]
    ) -> Amount:
        if all(isinstance(amount, int) for amount in amounts):
            return plain(amounts)
        result = self._variable(-_LARGEST)
        post(result, amounts)
        return result

    def lesser(self, *amounts: Amount) -> Amount:
        return self._extreme(amounts, min, self.model.add_min_equality)

    def greater(self, *amounts: Amount) -> Amount:
        return self._extreme(amounts, max, self.model.add_max_equality)

    def quotient(self, amount: Amount, divisor: int) -> Amount:
        if isinstance(amount, int):
            return amount // divisor
        result = self._variable()
        self.model.add_linear_constraint(amount - divisor * result, 0, divisor - 1)
        return result

    def forbid(self, shortfall: Amount, cites: Sequence[str], what: str) -> None:
        self.model.add(shortfall <= 0)


def build_model(basis: Basis, total: int | None = None) -> SolverLedger:
    """Every legal set of choices. `total` replaces the BRPs that the mobilizations pay for."""
    ledger = SolverLedger(basis)
    write_conversion(ledger)
    if (required := required_brps(basis) if total is None else total) is not None:
        ledger.model.add(sum(term.brps for term in terms(ledger, ledger.whole_pool())) == required)
    return ledger


def nearest_conversion(default: PlainLedger, target: Target | None = None) -> PlainLedger | None:
    """The legal conversion nearest to the target, and then to the default; None if there is no legal one."""
    # No choice changes the total, so a wrong one, which a scenario may let pass, is kept as it is.
    total = None if default.faults else sum(term.brps for term in terms(default, default.whole_pool()))
    ledger, picks = build_model(default.basis, total), default.picks
    changes = sum(
        ledger.greater(each - picks[name], picks[name] - each) for name, each in ledger.variables.items()
    )
    ledger.model.minimize(_COUNTER_WEIGHT * (target.distance(ledger) if target else 0) + changes)
    solver = solve(ledger.model)
    if solver is None:
        return None
    return convert(default.basis, {name: solver.value(each) for name, each in ledger.variables.items()})
