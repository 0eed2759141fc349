"""Findings as text for a terminal."""

from __future__ import annotations

import re
import textwrap
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import dropwhile, groupby, takewhile, zip_longest

from setup_solver.files.place_names import theater_of
from setup_solver.game.scenario import Scenario
from setup_solver.game.setup import Placement, Setup
from setup_solver.referee.sources import short_names, sources_of
from setup_solver.rules.findings import ILLEGAL, Finding, Report

WIDTH = 100
# Findings are pasted into e-mail, which wraps longer lines.
REPLY_WIDTH = 72
_MOST_LINES = 8
_SENTENCE_END = re.compile(r"(?<=[a-z\d)]\.) (?=[A-Z])")


def wrapped(text: str, first: str = "", rest: str = "  ", width: int = WIDTH) -> str:
    # Most lines fit as they are, and wrapping is slow.
    if text and len(first + text) <= width and text.isprintable() and not text.endswith(" "):
        return first + text
    return textwrap.fill(text, width, initial_indent=first, subsequent_indent=rest, break_on_hyphens=False)


def for_reply(text: str, first: str = "", rest: str = "  ") -> str:
    return wrapped(text, first, rest, REPLY_WIDTH)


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
    return [f"{_title(scenario, name)}: {', '.join(units)}" for (_, name), units in grouped.items()]


def _title(scenario: Scenario, place: str) -> str:
    places = scenario.board.places
    return places[place].title if place in places else place


def line_numbers(setup: Setup, lines: Iterable[int]) -> str:
    """`line 3`, `lines 3-5, 9`; with several files, `axis.txt line 3; allies.txt line 7`."""
    runs: dict[str, list[list[int]]] = defaultdict(list)
    for source, number in map(setup.origin, sorted(set(lines))):
        if runs[source] and runs[source][-1][-1] == number - 1:
            runs[source][-1].append(number)
        else:
            runs[source].append([number])
    names = short_names([each.source for each in setup.files])
    parts = []
    for source, found in runs.items():
        numbers = ", ".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in found)
        word = "line" if numbers.isdigit() else "lines"
        parts.append(f"{names.get(source, '')} {word} {numbers}".lstrip())
    return "; ".join(parts)


class _Quoter:
    """Shows the lines of a sheet that a finding is about."""

    def __init__(self, scenario: Scenario, setup: Setup) -> None:
        self._scenario, self._setup = scenario, setup
        self._placements, self._hidden = defaultdict(list), defaultdict(list)
        for each in setup.placements:
            self._placements[each.line].append(each)
        for force in setup.task_forces:
            if force.hidden:
                self._hidden[force.line].append(f"{_title(scenario, force.place)}: {force.name}")

    def lines(self, finding: Finding) -> Iterator[str]:
        shown = [number for number in finding.lines if number in self._placements or number in self._hidden]
        for number in shown[:_MOST_LINES]:
            entries = [*entries_text(self._scenario, self._placements[number]), *self._hidden[number]]
            yield for_reply(f"{line_numbers(self._setup, [number])}  {'; '.join(entries)}", "    ", "      ")
        if rest := shown[_MOST_LINES:]:
            yield for_reply(f"and {line_numbers(self._setup, rest)}", "    ", "      ")
        if not shown and (files := _files_of(finding, self._setup)):
            yield for_reply(f"in {files}", "    ", "      ")


def _files_of(finding: Finding, setup: Setup | None) -> str:
    """Nothing, unless the position has several files."""
    if setup is None or not setup.files:
        return ""
    names = short_names([each.source for each in setup.files])
    return ", ".join(names[source] for source in sources_of(finding, setup))


def remarks_text(report: Report, setup: Setup | None = None) -> list[str]:
    """The blocks that follow the verdict's own findings: what is due, worth knowing and not checked."""

    def item(finding: Finding) -> str:
        sources = "; ".join(filter(None, [*finding.cites[:1], _files_of(finding, setup)]))
        return for_reply(f"{finding.message} ({sources})" if sources else finding.message, "  - ", "    ")

    sections = {"Due, but no violation": report.due, "Notes": report.notes, "Not checked": report.not_checked}
    return [
        "\n".join([f"{title}:", *map(item, findings)]) for title, findings in sections.items() if findings
    ]


def _counts(report: Report, conflict: bool) -> str:
    if conflict and (faults := report.violations or report.undecided):
        return "these cannot all hold" if len(faults) > 1 else "because of this"
    counts = {
        plural(len(report.violations), "violation"): report.violations,
        f"{len(report.undecided)} undecided": report.undecided,
        f"{plural(report.rules_met, 'rule')} met": report.rules_met,
        f"{len(report.due)} due": report.due,
        f"{len(report.not_checked)} not checked": report.not_checked,
    }
    return ", ".join(text for text, any_found in counts.items() if any_found)


def _source(finding: Finding) -> str:
    return finding.cites[0] if finding.cites else finding.rule


def _block(findings: Sequence[Finding], quoter: _Quoter | None) -> Iterator[str]:
    """The findings of one rule. What they all begin with is said once, and so are lines that they share."""
    quotes = [list(quoter.lines(each)) if quoter else [] for each in findings]
    sentences = [_SENTENCE_END.split(each.message) for each in findings]
    said = sentences[0][:-1] if findings[1:] else sentences[0]
    said = list(takewhile(lambda words: all(words in each for each in sentences), said))
    yield for_reply(f"{_source(findings[0])}  {' '.join(said)}".rstrip())
    for message, lines, next_lines in zip_longest(sentences, quotes, quotes[1:]):
        if findings[1:]:
            yield for_reply(
                " ".join([*dropwhile(said.__contains__, message[:-1]), message[-1]]), "  - ", "    "
            )
            said += message[:-1]
        if lines != next_lines:
            yield from lines


def report_text(
    report: Report,
    scenario: Scenario,
    setup: Setup | None = None,
    headline: str = "",
    conflict: bool = False,
    caveats: Sequence[str] = (),
) -> str:
    """With `conflict`, the findings are one conflict: rules that cannot all be met, with shared lines.

    `caveats` limit the headline, and stand right under it.
    """
    quoter = _Quoter(scenario, setup or Setup())
    top = f"{headline or report.headline}  {_counts(report, conflict)}".rstrip()
    blocks = ["\n".join(map(for_reply, [top, *caveats]))]
    for findings, title in (
        (report.violations, ""),
        (report.undecided, "Undecided:" * bool(report.violations)),
    ):
        blocks += [title] * bool(title and findings)
        for _, alike in groupby(findings, lambda each: id(each) if conflict else (each.rule, _source(each))):
            same_rule = list(alike)
            quoted = not conflict or same_rule[-1] is findings[-1]
            blocks.append("\n".join(_block(same_rule, quoter if quoted else None)))
    return "\n\n".join([*blocks, *remarks_text(report, setup)])
