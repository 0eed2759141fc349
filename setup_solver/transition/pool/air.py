"""Steps of the conversion that turn air squadrons into AAF and NAS."""

from __future__ import annotations

from setup_solver.game.units import Unit
from setup_solver.transition.pool.ground import UNBUILT_FIRST, earliest, take
from setup_solver.transition.pool.ledger import ALLOWABLE, AT_START, DELAYED, STATE_KEYS, Amount, Ledger

AAF, NAS, SQUADRON, BOMBER = Unit("AAF"), Unit("NAS"), Unit("air squadron"), Unit("strategic bomber")
SQUADRONS_PER_FACTOR = 3


def air_unit_squadrons(ledger: Ledger) -> list[Amount]:
    """The squadrons that the Gathering Storm air units give in each state."""
    basis = ledger.basis
    each = basis.rules["squadrons"]
    of_first = basis.rules.get("first_air", {}).get("squadrons", each)
    return [
        of_first * first + each * rest for first, rest in zip(*earliest(ledger, basis.air, 1), strict=True)
    ]


def add_grants(ledger: Ledger, squadrons: list[Amount]) -> None:
    """Add what research gives, and pay for the counted units with unbuilt squadrons."""
    for grant in ledger.basis.grants:
        ledger.add(ALLOWABLE, grant.unit)
        if grant.counted:
            missing = take(ledger, squadrons, SQUADRONS_PER_FACTOR, UNBUILT_FIRST)
            ledger.forbid(missing, grant.cites, f"air squadrons to pay for its {grant.unit.type} unit")
            ledger.applied["air"].append(grant.cites[0])


def form_army_air(ledger: Ledger, squadrons: list[Amount]) -> None:
    """For the powers whose squadrons come only in whole AAF."""
    ledger.add_by_state(AAF, [ledger.quotient(each, SQUADRONS_PER_FACTOR) for each in squadrons])


def form_factors(ledger: Ledger, state: int, squadrons: Amount, nas: Amount) -> Amount:
    """Add the NAS, and form the other squadrons into AAF. Returns the one or two left over (GS 4.14)."""
    factors = ledger.quotient(squadrons - nas, SQUADRONS_PER_FACTOR)
    ledger.add(state, NAS, nas)
    ledger.add(state, AAF, factors)
    return squadrons - nas - SQUADRONS_PER_FACTOR * factors


def form_unbuilt_air(
    ledger: Ledger,
    squadrons: list[Amount],
    carried: Amount,
    owed_nas: Amount = 0,
    closed_from: int | None = None,
) -> None:
    """Form the allowable, then the delayed squadrons. From the state `closed_from` none may be left over."""
    basis = ledger.basis
    for state in (ALLOWABLE, DELAYED):
        held = squadrons[state] + carried
        least = ledger.lesser(owed_nas, held)
        with_remnant = least + ledger.remainder(held - least, SQUADRONS_PER_FACTOR)
        name = f"nas_{STATE_KEYS[state]}"
        if closed_from is not None and state >= closed_from:
            nas = ledger.choose(name, with_remnant, held, step=SQUADRONS_PER_FACTOR)
        else:
            more_to_come = state == ALLOWABLE and basis.has_delayed("air")
            nas = ledger.choose(name, least, held, least if more_to_come else with_remnant)
        carried = form_factors(ledger, state, held, nas)
        owed_nas = ledger.greater(0, owed_nas - nas)
    ledger.add(DELAYED, SQUADRON, carried)
    ledger.forbid(owed_nas, [basis.cite("nas")], "air squadrons for the NAS of its CVLs")


def form_axis_air(ledger: Ledger, squadrons: list[Amount]) -> None:
    """Training limits the At Start NAS, and those of a CVL are At Start if they can be (GS 4.34D, 4.44B)."""
    needed, trained, active = ledger.basis.carrier_nas, ledger.basis.trained_nas, squadrons[AT_START]
    most = active if ledger.basis.most_nas is None else ledger.lesser(ledger.basis.most_nas, active)
    nas = ledger.choose("nas_at_start", 0 if trained is None else ledger.lesser(needed, most), most, needed)
    owed = ledger.greater(0, needed - nas)
    spare = ledger.lesser(owed, active - nas)
    lacking = ledger.lesser(spare, ledger.greater(0, owed - squadrons[ALLOWABLE]))
    unbuilt = ledger.choose("carrier_squadrons_unbuilt", lacking, spare)
    form_unbuilt_air(ledger, squadrons, form_factors(ledger, AT_START, active - unbuilt, nas) + unbuilt, owed)
