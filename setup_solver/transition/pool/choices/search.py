"""Searches every set of the player's choices with CP-SAT. Import it only when needed: it loads the solver."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence

from ortools.sat.python import cp_model

from setup_solver.solver.model.engine import Model
from setup_solver.solver.model.objectives import Objective, Result, optimize
from setup_solver.transition.pool.basis import Basis
from setup_solver.transition.pool.claims.target import Target
from setup_solver.transition.pool.conversion import convert, write_conversion
from setup_solver.transition.pool.ledger import Amount, Ledger, PlainLedger
from setup_solver.transition.pool.totals import required_brps, terms

# No amount in a conversion, nor any count in a claim, comes near this.
_LARGEST = 10**6
# No choice has so many options.
_MOST_CHOSEN = 500


class SolverLedger(Ledger):
    """Each choice is a variable, and each rule a constraint."""

    def __init__(self, basis: Basis, model: Model | None = None) -> None:
        super().__init__(basis)
        self.model = model or Model()
        self.variables: dict[str, Amount] = {}

    def _variable(self, least: int = 0) -> cp_model.IntVar:
        return self.model.new_int_var(least, _LARGEST, "")

    def choose(self, name: str, least: Amount, most: Amount, default: Amount = 0, step: int = 1) -> Amount:
        if (
            isinstance(least, int)
            and isinstance(most, int)
            and least == most
            and name not in self.basis.state.choices
        ):
            self.variables[name] = least
            return least
        chosen = self.variables[name] = self.model.new_int_var(0, _MOST_CHOSEN, "")
        self.model.add(chosen == least + step * self._variable() if step > 1 else chosen >= least)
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

    def distance(self, amount: Amount, number: int) -> Amount:
        """Exact only where it is minimized."""
        gap = self._variable()
        self.model.add(gap >= amount - number)
        self.model.add(gap >= number - amount)
        return gap

    def least(self, amounts: Mapping[str, Amount]) -> Result:
        """The choices that make the named amounts least, in their order."""
        return optimize(self.model, [Objective(*each) for each in amounts.items()]).proven()


def build_model(basis: Basis, total: int | None = None, model: Model | None = None) -> SolverLedger:
    """Every legal set of choices. `total` replaces the BRPs that the mobilizations pay for."""
    ledger = SolverLedger(basis, model)
    write_conversion(ledger)
    if (required := required_brps(basis) if total is None else total) is not None:
        ledger.model.add(sum(term.brps for term in terms(ledger, ledger.whole_pool())) == required)
    return ledger


def every_conversion(default: PlainLedger, model: Model | None = None) -> SolverLedger:
    """No choice changes the total, so a wrong one, which a scenario may let pass, is kept as it is."""
    total = None if default.faults else sum(term.brps for term in terms(default, default.whole_pool()))
    return build_model(default.basis, total, model)


def nearest_conversion(default: PlainLedger, target: Target | None = None) -> PlainLedger | None:
    """The legal conversion nearest to the target, and then to the default; None if there is no legal one."""
    ledger, picks = every_conversion(default), default.picks
    changes = sum(ledger.distance(each, picks[name]) for name, each in ledger.variables.items())
    result = ledger.least(
        {"counters off the target": target.distance(ledger) if target else 0, "changes": changes}
    )
    if not result.found:
        return None
    return convert(default.basis, {name: result.value_of(each) for name, each in ledger.variables.items()})
