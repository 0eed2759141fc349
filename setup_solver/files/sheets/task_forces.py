"""Puts together what a sheet says of a task force: its place, and its ships there or elsewhere."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from setup_solver.files.place_names import Located
from setup_solver.files.sheets.entry import Entry
from setup_solver.game.errors import Problem
from setup_solver.game.setup import TaskForce
from setup_solver.game.units import Unit


def sails(unit: Unit) -> bool:
    """Whether a task force can hold the unit."""
    return unit.branch == "naval" or unit.matches("NAS")


@dataclass(slots=True)
class _Mentions:
    markers: list[Entry] = field(default_factory=list)
    ships: list[Entry] = field(default_factory=list)


def gather_task_forces(entries: Sequence[Entry], problems: list[Problem]) -> list[TaskForce]:
    """Also gives each listed ship the place of its task force."""
    found: dict[tuple[str, str], _Mentions] = {}
    for entry in entries:
        if entry.task_force:
            mentions = found.setdefault((entry.nation, entry.task_force), _Mentions())
            (mentions.markers if entry.is_marker else mentions.ships).append(entry)
    forces = []
    for (nation, name), mentions in found.items():
        # A list that merely stands under a place says where the task force is only if nothing else does.
        markers = [each for each in mentions.markers if not each.by_layout] or mentions.markers
        faults = list(_faults(nation, name, markers, mentions.ships))
        problems += faults
        if not faults:
            forces.append(_task_force(markers[0], mentions.ships))
    return forces


def _faults(nation: str, name: str, markers: list[Entry], ships: list[Entry]) -> Iterator[Problem]:
    if not markers:
        message = (
            f'{name} of {nation} has no place. Name it among the units of its port, as in "Kiel: {name}".'
        )
        yield Problem(message, ships[0].source, ships[0].line)
    for other in markers[1:]:
        if other.place.name != markers[0].place.name:
            message = f"{name} of {nation} cannot be in both {markers[0].place.name} and {other.place.name}."
            yield Problem(message, other.source, other.line)


def _task_force(marker: Entry, ships: list[Entry]) -> TaskForce:
    place: Located = marker.place
    aboard: Counter[Unit] = Counter()
    for entry in ships:
        entry.place = place
        for unit, count in entry.units:
            aboard[unit] += count
    return TaskForce(marker.nation, marker.task_force, place.name, tuple(aboard.items()) or None, marker.line)
