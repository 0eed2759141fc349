"""Each power's conversion of its ground and air units (GS 4.3-4.7)."""

from collections.abc import Callable

from setup_solver.transition.pool.basis import Basis
from setup_solver.transition.pool.ledger import Ledger
from setup_solver.transition.pool.powers import britain, france, germany, italy, russia

CONVERSIONS: dict[str, Callable[[Basis, Ledger], None]] = {
    "Germany": germany.convert,
    "Italy": italy.convert,
    "Britain": britain.convert,
    "France": france.convert,
    "Russia": russia.convert,
}
