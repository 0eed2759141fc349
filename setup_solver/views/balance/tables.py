"""A balance report's fronts, forces and rules as tables of words."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from setup_solver.analysis.fronts import FrontRange, SideRange
from setup_solver.analysis.holdings import BRANCHES, STATES, Holding
from setup_solver.analysis.scorecard.score import MODELLED, PROVEN, UNKNOWN
from setup_solver.analysis.study import UNCAPPED_BUILDS, Barred, RuleStatus, Study
from setup_solver.game.rule import Rule
from setup_solver.rules.wording import joined
from setup_solver.views.balance.section import Section
from setup_solver.views.report_text import plural

_STATE_TITLES = ("At Start", "allowable", "delayed", "tied down", "free", "due")
_MOST_NAMES = 12


def headline(study: Study) -> str:
    return {True: "LEGAL SETUPS EXIST", False: "NO LEGAL SETUP", None: "UNDECIDED"}[study.feasible]


def measure_name(measure: str) -> str:
    return "BRPs" if measure == "brps" else measure


def _figure(holding: Holding, state: str, measure: str) -> str:
    number = holding.figure(state, measure)
    return "?" if number is None else f"{number}{'+' * holding.may_be_more(state, measure)}"


def _holding_cell(holding: Holding, state: str, measures: Sequence[str]) -> str:
    figures = [_figure(holding, state, measure) for measure in measures]
    return UNKNOWN if set(figures) == {"?"} else "/".join(figures)


def _holdings(study: Study, key: str, title: str, about: str, measures: Sequence[str]) -> Section:
    states = STATES if study.feasible else STATES[:3]
    rows, strong = list[list[str]](), []
    for side in study.sides:
        strong.append(len(rows))
        named = [(f"{side.side_title}{' *' * bool(side.without)}", side)]
        named += [(each.name, each) for each in study.nations if each.side == side.name]
        rows += [[name, *(_holding_cell(each, state, measures) for state in states)] for name, each in named]
    without = [name for side in study.sides for name in side.without]
    notes = [f"* Without {joined(without)}, whose forces are unknown."] * bool(without)
    notes += ["+ or ?: the scenario does not list, or gives no value to, some units."] * any(
        set(measures) & set(each.open_ended) for each in study.nations
    )
    heads = ["", *_STATE_TITLES[: len(states)]]
    return Section(key, title, about, heads, rows, range(1, len(heads)), strong, notes)


def range_words(side: SideRange) -> str:
    if side.max is None:
        return f"{side.min} or more" if side.min else UNKNOWN
    return f"exactly {side.max}" if side.min == side.max else f"{side.min} to {side.max}"


def _ratio_words(front: FrontRange) -> str:
    if any(side.max is None for side in front.sides):
        return UNKNOWN
    ratio = front.ratios["ratio"]
    return "unopposed" if ratio is None else f"{ratio:.2f} : 1"


def _outer_range(side: SideRange) -> str:
    if side.max is None or (side.least_possible, side.most_possible) == (side.min, side.max):
        return ""
    return f"{side.least_possible} {'or more' if side.most_possible is None else f'to {side.most_possible}'}"


def _fronts(study: Study) -> Section:
    rows = [
        [
            "" if index else front.name,
            side.name,
            range_words(side),
            measure_name(side.selection.measure),
            _outer_range(side),
            "" if index else _ratio_words(front),
        ]
        for front in study.war_fronts
        for index, side in enumerate(front.sides)
    ]
    about = (
        "The least and most that each side has there in any legal setup. The ratio is the first side to the "
        "second, both at their most. Fronts share units, so their maximums do not add up."
    )
    notes = ["With doubts: if disputed hexes, unmapped bases and later mobilizations fall the side's way."]
    notes *= any(row[4] for row in rows)
    notes += [UNCAPPED_BUILDS] * (not study.scenario.at_setup)
    if others := len(study.fronts) - len(study.war_fronts):
        notes.append(f"JSON and sweeps also have {plural(others, 'front')} that this war does not.")
    heads = ["front", "side", "can bring", "in", "with doubts", "ratio"]
    return Section("fronts", "Fronts", about, heads, rows, (2, 4, 5), notes=notes)


def _trade_offs(study: Study) -> Section:
    rows = [
        [
            *(("", "") if index else (each.side, each.other_front)),
            step.aim,
            f"{step.left} {measure_name(each.measure)}",
        ]
        for each in study.trade_offs
        for index, step in enumerate(each.steps)
    ]
    about = "Fronts share one army. For each aim on one front, the most that is left for another."
    heads = ["army", "other front", "with", "left there"]
    basis = MODELLED if any(each.modelled for each in study.trade_offs) else PROVEN
    return Section("trade-offs", "One army, two fronts", about, heads, rows, (3,), basis=basis)


def _source(rule: Rule) -> str:
    return rule.cites[0] if rule.origin and rule.cites else "house rule"


def _rule_words(status: RuleStatus) -> str:
    words = status.demand or status.rule.text
    if status.implied_by is None:
        return words
    return f"{words.rstrip('.')}. It follows from {joined([*status.implied_by, 'the force pools'])}."


def _rules(key: str, title: str, about: str, statuses: Sequence[RuleStatus]) -> Section:
    rows = [[each.rule.id, _source(each.rule), _rule_words(each)] for each in statuses]
    strong = [index for index, each in enumerate(statuses) if not each.rule.origin]
    return Section(key, title, about, ["rule", "source", "what it asks"], rows, strong=strong)


def _house_rules(study: Study) -> Section:
    def effect(status: RuleStatus) -> str:
        slack = {None: "", 0: ", no slack"}.get(status.slack, f", slack {status.slack}")
        return ("redundant" if status.redundant else "restricts") + slack

    rows = [[each.rule.id, effect(each), _rule_words(each)] for each in study.rules if not each.rule.origin]
    about = "Slack is the most by which a setup can clear the rule's bound."
    return Section("house", "House rules", about, ["rule", "effect", "what it asks"], rows)


def _barred_words(study: Study, barred: Barred) -> str:
    # Without the territory rule, a unit may also stand outside the places examined.
    confined = any(each.rule.id == "territory" for each in study.rules)
    if confined and barred.rest and len(barred.rest) < len(barred.never):
        return f"only in {joined(barred.rest, 'or', most=_MOST_NAMES)}"
    return f"never in {joined(barred.never, 'or', most=_MOST_NAMES)}"


def tables_of(study: Study) -> Iterator[Section]:
    tied = (
        "Ships and shipyards count no BRPs. Tied down: the cheapest units that meet every binding minimum. "
        "Free: the rest of the At Start forces. Due: the free units that garrisons ask for, but not yet."
    )
    if study.feasible:
        if (house := _house_rules(study)).rows:
            yield house
        yield _fronts(study)
        if study.trade_offs:
            yield _trade_offs(study)
    yield _holdings(study, "brps", "Forces in BRPs", tied * bool(study.feasible), ["brps"])
    yield _holdings(study, "factors", "Forces in factors", "Each figure is ground/air/naval.", BRANCHES)
    if not study.feasible:
        return
    yield Section(
        "due",
        "Due garrisons",
        "A legal setup may leave these unmet. Short: what the At Start units cannot supply.",
        ["rule", "source", "what it asks", "short"],
        [
            [each.rule.id, _source(each.rule), each.demand or each.rule.text, str(each.short)]
            for each in study.due
        ],
        (3,),
    )
    about = "No setup meets all the other rules and breaks one of these. Any one can go, but perhaps not two."
    yield _rules("redundant", "Redundant rules", about, [each for each in study.rules if each.redundant])
    about = "Every legal setup meets these exactly: one step tighter, and there would be none."
    yield _rules("tight", "Rules with no slack", about, [each for each in study.rules if each.slack == 0])
    yield Section(
        "forced",
        "Units forced into one place",
        "Every legal setup has at least these units there.",
        ["nation", "place", "units"],
        [[each.nation, each.place, each.units] for each in study.forced],
    )
    yield Section(
        "unreachable",
        "Places out of reach",
        "Units that cannot use all of their nation's territory, or its patron's.",
        ["nation", "units", "where"],
        [
            [each.nation, joined(each.units, most=_MOST_NAMES), _barred_words(study, each)]
            for each in study.unreachable
        ],
    )
