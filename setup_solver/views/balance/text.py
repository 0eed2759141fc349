"""The balance report for a terminal."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from setup_solver.analysis.comparison import Change
from setup_solver.analysis.study import Study
from setup_solver.game.scenario import Scenario
from setup_solver.rules.findings import Report
from setup_solver.views.balance.tables import Section, change_tables, headline, tables_of
from setup_solver.views.report_text import plural, remarks_text, report_text, wrapped
from setup_solver.views.text_table import table_lines


def title_of(scenario: Scenario) -> str:
    settings = f" with {', '.join(scenario.settings)}" * bool(scenario.settings)
    return f"{scenario.name}{' (illustrative)' * scenario.illustrative}{settings}"


def comparison_words(other: Scenario, changes: Sequence[Change]) -> str:
    return f"{plural(len(changes), 'change') if changes else 'No change'} from {title_of(other)}."


def _table(table: Section) -> str:
    if not table.rows:
        return f"{table.title}: none."
    lines = [f"{table.title}:", *[wrapped(table.about, "  ")] * bool(table.about)]
    lines += table_lines(table.heads, table.rows, table.numeric)
    return "\n".join([*lines, *(wrapped(note, "  ") for note in table.notes)])


def _verdict(study: Study) -> str:
    if study.feasible:
        return wrapped(f"{headline(study)}  {title_of(study.scenario)}")
    conflict = Report(violations=study.report.violations, undecided=study.report.undecided)
    return report_text(conflict, study.scenario, headline=headline(study), clash=True)


def balance_text(study: Study) -> str:
    remarks = remarks_text(replace(study.report, due=()))
    return "\n\n".join([_verdict(study), *map(_table, tables_of(study)), *remarks])


def changes_text(study: Study, other: Scenario, changes: Sequence[Change]) -> str:
    summary = wrapped(comparison_words(other, changes))
    return "\n\n".join([_verdict(study), summary, *map(_table, change_tables(changes))])
