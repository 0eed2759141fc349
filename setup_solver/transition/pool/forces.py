"""The European powers' forces from an end state, each with the choices that its player still has."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace

from setup_solver.game.end_state import EUROPEAN_POWERS, EndState
from setup_solver.game.forces import Forces, PoolChoices
from setup_solver.transition.pool.basis import Basis
from setup_solver.transition.pool.choices.shared_ships import LightShipChoices
from setup_solver.transition.pool.choices.supply import ConversionChoices
from setup_solver.transition.pool.conversion import basis_for, claimed_forces, default_conversion, forces_of


def powers_forces(end_state: EndState, claims: Mapping[str, Forces]) -> dict[str, Forces]:
    """Each power's claim, or else its usual pool; nothing if the end state does not list its units either."""
    forces: dict[str, Forces] = {}
    choices: dict[str, list[PoolChoices]] = {power: [] for power in EUROPEAN_POWERS}
    for power in EUROPEAN_POWERS:
        if power in claims:
            forces[power] = claimed_forces(Basis(end_state, power), claims[power])
        elif (basis := basis_for(end_state, power, claims)).state.lists_units:
            default = default_conversion(basis)
            forces[power] = forces_of(default)
            choices[power].append(ConversionChoices(default, forces[power]))
    bases = [Basis(end_state, power, claims) for power in EUROPEAN_POWERS]
    for group in dict.fromkeys(
        frozenset([each.power, each.rules.get("partner", each.power)]) for each in bases
    ):
        shared = LightShipChoices([each for each in bases if each.power in group], forces)
        for power in group & end_state.powers.keys():
            choices[power].append(shared)
    return {
        power: replace(
            each, choices=tuple(choices[power]), before_choosing=_before_choosing(end_state, power, claims)
        )
        for power, each in forces.items()
    }


def _before_choosing(end_state: EndState, power: str, claims: Mapping[str, Forces]) -> Forces | None:
    basis = Basis(end_state, power)
    if not (basis.state.lists_units and (power in claims or basis.state.choices)):
        return None
    default = default_conversion(basis_for(basis.with_units(choices={}).end_state, power, {}))
    usual = forces_of(default)
    return replace(usual, choices=(ConversionChoices(default, usual),))
