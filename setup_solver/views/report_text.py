"""Findings as text for a terminal."""

from __future__ import annotations

import textwrap
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

from setup_solver.files.place_names import theater_of
from setup_solver.game.scenario import Scenario
from setup_solver.game.setup import Placement, Setup
from setup_solver.rules.findings import ILLEGAL, Finding, Report

WIDTH = 100
_MOST_LINES = 8


def wrapped(text: str, first: str = "", rest: str = "  ") -> str:
    # Most lines fit as they are, and wrapping is slow.
    if text and len(first + text) <= WIDTH and text.isprintable() and not text.endswith(" "):
        return first + text
    return textwrap.fill(text, WIDTH, initial_indent=first, subsequent_indent=rest, break_on_hyphens=False)


def plural(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def conflict_headline(report: Report) -> str:
    return "NO LEGAL SETUP" if report.verdict == ILLEGAL else "UNDECIDED"


def entries_text(scenario: Scenario, entries: Iterable[Placement]) -> list[str]:
    """`K40 (Minsk): 3-5 armor, 5 AAF`, one for each nation and place."""
    grouped = defaultdict(list)
    for each in entries:
        phrase = scenario.nations[each.nation].phrase(
            each.unit, each.counters, theater_of(scenario.board, each.place)
        )
        grouped[each.nation, each.place].append(phrase)
    places = scenario.board.places
    return [
        f"{places[name].title if name in places else name}: {', '.join(units)}"
        for (_, name), units in grouped.items()
    ]


def _sheet_lines(finding: Finding, scenario: Scenario, lines: Mapping[int, list[Placement]]) -> Iterator[str]:
    shown = [number for number in finding.lines if number in lines]
    for number in shown[:_MOST_LINES]:
        yield wrapped("; ".join(entries_text(scenario, lines[number])), f"    line {number}  ", "      ")
    if rest := shown[_MOST_LINES:]:
        yield wrapped(f"and lines {', '.join(map(str, rest))}", "    ", "      ")


def _finding(finding: Finding) -> str:
    return wrapped(f"{finding.cites[0] if finding.cites else finding.rule}  {finding.message}")


def remarks_text(report: Report) -> list[str]:
    """The blocks that follow the verdict's own findings: what is due, worth knowing and not checked."""
    blocks = []
    for title, findings in (
        ("Due, but no violation", report.due),
        ("Notes", report.notes),
        ("Not checked", report.not_checked),
    ):
        items = (f"{each.message} ({each.cites[0]})" if each.cites else each.message for each in findings)
        blocks += ["\n".join([f"{title}:", *(wrapped(item, "  - ", "    ") for item in items)])] * bool(
            findings
        )
    return blocks


def report_text(
    report: Report, scenario: Scenario, setup: Setup | None = None, headline: str = "", clash: bool = False
) -> str:
    """With `clash`, the findings are one conflict: rules that cannot all be met, with shared lines."""
    by_line = defaultdict(list)
    for each in setup.placements if setup else ():
        by_line[each.line or 0].append(each)
    counts = [plural(len(report.violations), "violation")] * bool(report.violations)
    counts += [f"{len(report.undecided)} undecided"] * bool(report.undecided)
    if clash and counts:
        counts = [
            "these cannot all hold" if len(report.violations or report.undecided) > 1 else "because of this"
        ]
    else:
        counts += [f"{plural(report.rules_met, 'rule')} met"] * bool(report.rules_met)
        counts += [f"{len(report.due)} due"] * bool(report.due)
        counts += [f"{len(report.not_checked)} not checked"] * bool(report.not_checked)
    blocks = [f"{headline or report.headline}  {', '.join(counts)}".rstrip()]
    for findings, title in (
        (report.violations, ""),
        (report.undecided, "Undecided:" * bool(report.violations)),
    ):
        blocks += [title] * bool(title and findings)
        for finding in findings:
            quoted = _sheet_lines(finding, scenario, by_line) if not clash or finding is findings[-1] else ()
            blocks.append("\n".join([_finding(finding), *quoted]))
    return "\n\n".join([*blocks, *remarks_text(report)])
