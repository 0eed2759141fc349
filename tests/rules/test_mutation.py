"""Changes each shipped rule by the least amount, and shows that the table cases notice."""

from dataclasses import replace
from functools import cache
from importlib import import_module

import pytest

from setup_solver.game.rule import Limit, holds
from setup_solver.rules.language import rulebook
from tests.rules.cases import found_in

# With the forces of the rule texts, breaking one of these always breaks another rule too.
# They stay because they give the player the number that the rulebook prints.
REDUNDANT = {
    "australia-home-most": "More infantry than the pool holds also breaks `forces`.",
    "india-home-most": "More infantry than the pool holds also breaks `forces`.",
    "india-europe-factors": "One 2-2, one 1-2 and nothing else (AWAW 72.14) are three factors at most.",
    **dict.fromkeys(
        ("australia-builds-first-production", "india-builds-first-production"),
        "The slower rate of building counts from Spring 1942 too.",
    ),
    "india-produced-large": "The other limits let at most four 2-2 units leave India, which the pool has.",
}
# These warn, or own up to a gap; no verdict hangs on them.
ADVISORY = {
    *("airbases-china", "communists-build-unknown", "wang-in-manchuria"),
    *("at-peace-russia-germany", "at-peace-russia-japan", "at-peace-britain-japan"),
    *("australia-builds-unknown", "australia-europe-at-war"),
    *(
        "manchuria-armor-owed",
        "manchuria-parity-figure",
        "us-filipinos",
        "us-first-turn-abroad",
        "first-turn-neutrals",
        "first-turn-west",
    ),
    "manchuria-war-threshold",
    "manchuria-outmatched",
}
# Conditions that only spare work, since the bound asks for nothing without them.
IDLE_CONDITIONS = {
    **{
        f"polish-resistance-{kind}": {"polish_resistance", "polish_resistance.min"}
        for kind in ("armor", "infantry", "air")
    },
    "japanese-armor-active": {"storm_over_asia"},
    "manchuria-parity-figure": {"chinese_ground_factors", "chinese_ground_factors.min"},
    "manchuria-new-armor": {"japanese_armor_factors", "japanese_armor_factors.max"},
}


def bounds_in(clause, path=()):
    """Each bound with the way to it: a key and an index for each branch taken, and then its side."""
    yield from (((*path, side), limit) for side in ("min", "max") if (limit := getattr(clause, side)))
    for key in ("all_of", "any_of"):
        for index, branch in enumerate(getattr(clause, key)):
            yield from bounds_in(branch, (*path, key, index))


_BOUNDS = [(rule, path, limit) for rule in rulebook() for path, limit in bounds_in(rule)]
each_rule = pytest.mark.parametrize("rule", rulebook(), ids=lambda rule: rule.id)


def each_of(bounds):
    return pytest.mark.parametrize(
        ("rule", "path"),
        [(rule, path) for rule, path, _ in bounds],
        ids=[" ".join(map(str, (rule.id, *path))) for rule, path, _ in bounds],
    )


@cache
def cases_of(origin):
    """The cases in the test file that is named after a file of rules."""
    module = import_module(f"tests.rules.test_{origin.removesuffix('.toml').replace('-', '_')}")
    return [case for cases in module.CASES.values() for case in cases]


def firing(rule):
    return [case for case in cases_of(rule.origin) if rule.id in case.rules]


def report_with(case, rule, mutant):
    """The case's report with the rule replaced, or with None, dropped."""
    rules = (mutant if each.id == rule.id else each for each in case.scenario.rules)
    return case.report(replace(case.scenario, rules=tuple(filter(None, rules))))


def times_found(rule, found):
    return sum(count for each, count in found.items() if each.rule == rule.id)


def loosened(clause, path, steps):
    if path[1:]:
        key, index, *rest = path
        branches = list(getattr(clause, key))
        branches[index] = loosened(branches[index], rest, steps)
        return replace(clause, **{key: tuple(branches)})
    [side] = path
    limit = getattr(clause, side)
    # Cruisers come in twos, so a bound on them moves by two.
    by = steps * (2 if clause.selection.units == ("CA",) else 1) * (1 if side == "max" else -1)
    at_least = limit.at_least and limit.at_least + by
    return replace(clause, **{side: replace(limit, base=limit.base + by, at_least=at_least)})


@each_of(_BOUNDS)
def test_some_case_is_just_beyond_each_bound(rule, path):
    mutant = loosened(rule, path, 1)
    assert any(
        times_found(rule, found_in(report_with(case, rule, mutant))) < times_found(rule, case.expected)
        for case in firing(rule)
    )


# A minimum of the whole pool asks for no more when it is raised.
@each_of(
    [each for each in _BOUNDS if each[2] != Limit(0) and (each[1][-1], each[2]) != ("min", Limit(pool=True))]
)
def test_some_case_is_just_within_each_bound(rule, path):
    mutant = loosened(rule, path, -1)
    met = (case for case in cases_of(rule.origin) if holds(rule.when, case.scenario.facts))
    assert any(
        times_found(rule, found_in(report_with(case, rule, mutant))) > times_found(rule, case.expected)
        for case in met
    )


@each_rule
def test_dropping_a_rule_changes_a_verdict_unless_it_is_listed(rule):
    assert firing(rule)
    decides = any(report_with(case, rule, None).verdict != case.report().verdict for case in firing(rule))
    assert decides == (rule.id not in REDUNDANT.keys() | ADVISORY)


def test_the_lists_name_shipped_rules():
    assert REDUNDANT.keys() <= {rule.id for rule in rulebook()}
    assert {
        rule.id for rule in rulebook() if rule.breach in ("note", "not_checked") and not rule.binds_when
    } == ADVISORY


def widened(condition):
    """The condition with one fact left out, or one end of a range moved out by one; each with a name."""
    for index, option in enumerate(condition):
        # At the other moment, a twin rule usually finds the same fault.
        for fact in option.keys() - {"moment"}:
            wanted = option[fact]
            variants = {fact: {name: each for name, each in option.items() if name != fact}}
            for end, step in (("min", -1), ("max", 1)):
                if isinstance(wanted, dict) and isinstance(wanted.get(end), int):
                    variants[f"{fact}.{end}"] = option | {fact: wanted | {end: wanted[end] + step}}
            for name, variant in variants.items():
                yield name, (*condition[:index], variant, *condition[index + 1 :])


def unnoticed_conditions(rule):
    for name, when in widened(rule.when):
        newly_bound = (
            case
            for case in cases_of(rule.origin)
            if holds(when, case.scenario.facts) and not holds(rule.when, case.scenario.facts)
        )
        mutant = replace(rule, when=when)
        if all(found_in(report_with(case, rule, mutant)) == case.expected for case in newly_bound):
            yield name


@each_rule
def test_some_case_is_just_outside_each_condition(rule):
    assert set(unnoticed_conditions(rule)) == IDLE_CONDITIONS.get(rule.id, set())
