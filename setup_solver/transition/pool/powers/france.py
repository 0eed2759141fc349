"""GS 4.6."""

from __future__ import annotations

from setup_solver.transition.pool.air import air_unit_squadrons, form_army_air
from setup_solver.transition.pool.basis import Basis
from setup_solver.transition.pool.ground import (
    INFANTRY_1,
    INFANTRY_2,
    LATEST_FIRST,
    add_each,
    add_first_air_infantry,
    add_ladder_armor,
    remove_units,
)
from setup_solver.transition.pool.ledger import Ledger


def convert(basis: Basis, ledger: Ledger) -> None:
    add_ladder_armor(ledger, basis.armor)
    add_each(ledger, basis.infantry, basis.rules["infantry"])
    add_first_air_infantry(ledger)
    form_army_air(ledger, air_unit_squadrons(ledger))
    # GS 4.65. An odd step costs a replacement, which is outside this ledger.
    if pairs := basis.maginot_factors // INFANTRY_2.factor:
        unpaid = INFANTRY_2.factor * remove_units(ledger, INFANTRY_2, pairs, LATEST_FIRST)
        missing = remove_units(ledger, INFANTRY_1, unpaid, LATEST_FIRST)
        ledger.forbid(missing, ["GS 4.65"], "infantry factors to pay for the Maginot Line")
        ledger.applied["infantry"] += ["GS 4.65", "GS 4.15B"]
