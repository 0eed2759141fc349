"""Table cases: a short sheet, some facts, and everything that the rules must find on it."""

from collections import Counter
from dataclasses import replace
from functools import cache, cached_property, partial
from typing import NamedTuple

import pytest

from setup_solver.rules.findings import SECTIONS
from tests.support import report_on, scenario_of, setup_of


class Found(NamedTuple):
    """A finding in numbers: the sheet has so much, which is `over` or `short` of a limit."""

    rule: str
    side: str
    have: int
    limit: int | None
    section: str


def over(rule, have, most, section="violations"):
    return Found(rule, "over", have, most, section)


def short(rule, have, least, section="violations"):
    return Found(rule, "short", have, least, section)


def due(rule, have, least):
    return short(rule, have, least, "due")


def several(rule, section="violations"):
    """A finding on more than one count, which therefore gives no single number."""
    return short(rule, None, None, section)


def found_in(report):
    return Counter(
        over(each.rule, each.have, each.max, section)
        if each.max is not None and (each.min is None or each.have > each.max)
        else short(each.rule, each.have, each.min, section)
        for section in SECTIONS
        for each in getattr(report, section)
    )


@cache
def _scenario(toml, settings, ceilings):
    """The ceilings on unknown forces are tested apart, so that other cases may use any units."""
    whole = scenario_of(toml, *settings)
    rules = (rule for rule in whole.rules if rule.origin.endswith("-ceilings.toml") == ceilings)
    return replace(whole, rules=tuple(rules))


class Case:
    """A semicolon in the sheet starts a new line. With nothing expected, the sheet meets every rule."""

    def __init__(self, sheet, *expected, toml="", **facts):
        self.sheet = "\n".join(line.strip() for line in sheet.split(";"))
        self.expected, self.toml = Counter(expected), toml
        self.settings = tuple(f"{name}={value}" for name, value in facts.items())
        self.rules = {each.rule for each in expected}

    @cached_property
    def scenario(self):
        return _scenario(self.toml, self.settings, isinstance(self, Ceiling))

    @cached_property
    def setup(self):
        return setup_of(self.sheet, self.scenario)

    def report(self, scenario=None):
        return report_on(self.setup, scenario or self.scenario)

    def check(self):
        found = found_in(self.report())
        assert found == self.expected, f"{dict(found)}\n{self.sheet}\n{self.settings}\n{self.toml}"


class Ceiling(Case):
    """A case for the ceilings alone."""


def at_most(rule, nation, unit, most, **facts):
    """A sheet at a ceiling, and one a counter over it. Light ships go by factors."""

    def sheet(count):
        units = f"{unit}{count}" if unit in ("CA", "DD") else f"{count} x {unit}"
        return (
            f"{nation}; {'European Russia' if nation == 'Russia' else nation}: {units}" if count else nation
        )

    beyond = most + (2 if unit == "CA" else 1)
    return [Ceiling(sheet(most), **facts), Ceiling(sheet(beyond), over(rule, beyond, most), **facts)]


turn_end = partial(Case, moment="turn-end")


def each_case(table):
    """Run a test on every case of a table that lists them by topic."""
    named = {f"{topic} {number}": case for topic in table for number, case in enumerate(table[topic], 1)}
    return pytest.mark.parametrize("case", named.values(), ids=list(named))
