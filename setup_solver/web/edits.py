"""The changes that the page can ask for, each of which gives a new sheet."""

from __future__ import annotations

from collections import Counter
from typing import Any

from setup_solver.files.place_names import PlaceFinder
from setup_solver.files.sheets.builder import unknown_nation
from setup_solver.game.errors import InputError, fold
from setup_solver.game.facts import known_facts
from setup_solver.game.scenario import Scenario
from setup_solver.game.setup import Position, Setup
from setup_solver.web.fields import Fields, last_part, malformed, unit_from_key
from setup_solver.web.work import Work


def edited(work: Work, fields: Fields) -> Work:
    if scenario := fields.optional("scenario", str):
        # Loading the file that a sheet already names keeps the sheet's settings.
        is_same = last_part(work.raw.scenario or "") == scenario
        work = work.under(scenario, work.raw.settings if is_same else ())
    if facts := fields.optional("facts", dict):
        work = _with_facts(work, facts)
    if scenario or facts:
        # Refuses a faulty scenario before it takes the place of a sound one.
        _ = work.scenario
    if fields.optional("clear", bool):
        work = Work("", work.upload).under(work.raw.scenario, work.raw.settings)
    if moves := fields.optional("moves", list):
        work = _with_moves(work, [Fields(each) for each in moves])
    return work


def fact_set_by(setting: str) -> str:
    return fold(setting.partition("=")[0].removeprefix("facts."))


def _with_facts(work: Work, facts: dict[str, Any]) -> Work:
    """A fact that is null, or has the scenario's own value, needs no `set:` line."""
    if not facts.keys() <= known_facts().keys():
        raise malformed("fact")
    kept = [each for each in work.raw.settings if fact_set_by(each) not in map(fold, facts)]
    own = work.under(work.raw.scenario, kept).scenario.facts
    values = {name: Fields(facts).optional(name, str) for name in facts}
    new = [f"{name}={value}" for name, value in values.items() if value not in (None, str(own[name]).lower())]
    return work.under(work.raw.scenario, [*kept, *new])


def place_named(text: str, scenario: Scenario) -> str:
    finder = PlaceFinder(scenario.board)
    if place := finder.find(text.strip()):
        return place.name
    raise InputError(finder.problem(text.strip()))


def nation_named(fields: Fields, scenario: Scenario) -> str:
    nation = fields.required("nation", str)
    if nation not in scenario.nations:
        raise InputError(unknown_nation(nation))
    return nation


def take_off(counts: Counter[Position], position: Position, number: int) -> None:
    if counts[position] < number:
        raise InputError(f"Those counters are no longer in {position.place}.")
    counts[position] -= number


def _with_moves(work: Work, moves: list[Fields]) -> Work:
    counts, arrivals = work.setup.counts(), set()
    for move in moves:
        nation, unit = nation_named(move, work.scenario), unit_from_key(move.required("unit", str))
        number = move.required("count", int)
        if number < 1:
            raise malformed("count")
        if start := move.optional("from", str):
            take_off(counts, Position(nation, unit, start), number)
        if end := move.optional("to", str):
            arrivals.add(arrival := Position(nation, unit, place_named(end, work.scenario)))
            counts[arrival] += number
    # A nation whose last counter goes back to the tray leaves the sheet.
    bare = tuple(set(work.setup.headings) - {each.nation for each in work.setup.placements})
    # Pacific hexes are read together, since one hex cannot lie in two areas.
    places = work.scenario.board.places
    doubtful = {each: n for each, n in counts.items() if each in arrivals or each.place not in places}
    work.refuse_unreadable(Setup.from_counts(doubtful))
    return work.showing(Setup.from_counts(counts, bare))
