"""A salted SHA-256 commitment to the ships in a setup's task forces."""

from __future__ import annotations

import hashlib
import json
from collections import Counter
from dataclasses import replace

from setup_solver.game.setup import Setup


def new_salt() -> str:
    """Without one, an opponent could try every way to share out the known ships."""
    import secrets

    return secrets.token_hex(16)


def seal_of(setup: Setup, salt: str) -> str:
    """It depends on what the task forces hold, and not on how a sheet words that.

    Sheets that were sealed earlier must still open, so what is hashed here can never change.
    """
    forces = sorted(
        [force.nation, force.name, force.place, sorted([*ship, count] for ship, count in force.ships or ())]
        for force in setup.task_forces
    )
    return hashlib.sha256(json.dumps(["setup-solver seal 1", salt, forces]).encode()).hexdigest()


def with_ships_hidden(setup: Setup) -> Setup:
    """What the opponent may see. Remarks go too, since they may speak of the ships."""
    aboard = sum((force.counts() for force in setup.task_forces), Counter())
    return replace(
        Setup.from_counts(setup.counts() - aboard, setup.nations),
        unbuilt=setup.unbuilt,
        task_forces=tuple(force._replace(ships=None) for force in setup.task_forces),
        in_warfare_boxes=setup.in_warfare_boxes,
    )


def differences(one: Setup, other: Setup) -> list[str]:
    """Each nation and place, as in `Germany in J30`, for which two setups show different things."""
    first, second = _on_show(one), _on_show(other)
    places = {f"{nation} in {place}" for nation, place, _ in (first - second) + (second - first)}
    return sorted(places | (set(one.nations) ^ set(other.nations)))


def _on_show(setup: Setup) -> Counter[tuple[str, str, object]]:
    shown = Counter[tuple[str, str, object]]()
    for each in (*setup.placements, *setup.in_warfare_boxes):
        shown[each.nation, each.place, each.unit] += each.counters
    for unbuilt in setup.unbuilt:
        shown[unbuilt.nation, "the force pool", unbuilt.unit] += unbuilt.counters
    shown.update((force.nation, force.place, (force.name, force.ships)) for force in setup.task_forces)
    return shown
