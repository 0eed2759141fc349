"""What a report shows first, and what it folds away."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from setup_solver.analysis.comparison import Change
from setup_solver.analysis.scorecard.card import Scorecard
from setup_solver.analysis.study import Study
from setup_solver.rules.findings import Report
from setup_solver.views.balance.changes import change_tables, comparison_words
from setup_solver.views.balance.scorecard import scorecard_tables, sentences_of
from setup_solver.views.balance.section import Section, paragraphs_html, title_of
from setup_solver.views.balance.side_by_side import Cards, comparison_sentences, comparison_tables
from setup_solver.views.balance.tables import headline, tables_of
from setup_solver.views.notebook import table_html
from setup_solver.views.report_text import remarks_text, report_text, wrapped


@dataclass(frozen=True)
class Layout:
    title: str
    sentences: Sequence[str]
    first: Sequence[Section]
    folded: Sequence[Section] = ()
    # The scenario whose verdict opens the report.
    study: Study | None = None
    # What is not checked, and notes.
    remarks: Report = field(default_factory=Report)

    def to_text(self, full: bool = True) -> str:
        parts = [
            _verdict_text(self.study) if self.study else wrapped(self.title),
            "\n".join(map(wrapped, self.sentences)),
            *(each.to_text() for each in self.first),
        ]
        if full:
            parts += [*(each.to_text() for each in self.folded), *remarks_text(self.remarks)]
        elif self.folded:
            titles = [each.title.lower() for each in self.folded] + ["what is not checked"] * bool(
                self.remarks
            )
            parts.append(wrapped(f"--full adds: {'; '.join(titles).replace('brp', 'BRP')}."))
        return "\n\n".join(parts)

    def to_notebook(self) -> str:
        findings = (self.study.report.violations or self.study.report.undecided) if self.study else ()
        caption = f"{headline(self.study)}: {self.title}" if self.study else self.title
        parts = [
            table_html(caption, [{"rule": each.rule, "message": each.message} for each in findings]),
            paragraphs_html(self.sentences),
            *(each.to_notebook() for each in self.first),
        ]
        folds = [(each.title, each.to_notebook()) for each in self.folded]
        if remarks := [each.message for each in (*self.remarks.notes, *self.remarks.not_checked)]:
            folds.append(("Not checked, and notes", paragraphs_html(remarks)))
        return "".join(
            parts + [f"<details><summary>{title}</summary>{body}</details>" for title, body in folds]
        )


def _verdict_text(study: Study) -> str:
    if study.feasible:
        return wrapped(f"{headline(study)}  {title_of(study.scenario)}")
    conflict = Report(violations=study.report.violations, undecided=study.report.undecided)
    return report_text(conflict, study.scenario, headline=headline(study), conflict=True)


def scorecard_layout(study: Study, card: Scorecard) -> Layout:
    return Layout(title_of(study.scenario), sentences_of(card), scorecard_tables(card), study=study)


def balance_layout(study: Study, card: Scorecard) -> Layout:
    remarks = Report(not_checked=study.report.not_checked, notes=study.report.notes)
    return replace(scorecard_layout(study, card), folded=list(tables_of(study)), remarks=remarks)


def changes_layout(study: Study, card: Scorecard, changes: Sequence[Change]) -> Layout:
    layout = scorecard_layout(study, card)
    quiet = {each.name for each in study.fronts if not each.in_this_war}
    changes = [each for each in changes if each.section != "front" or each.subject not in quiet]
    sentences = [comparison_words(card.reference, changes), *layout.sentences]
    return replace(layout, sentences=sentences, folded=list(change_tables(changes)))


def comparison_layout(cards: Cards, studies: Sequence[Study]) -> Layout:
    verdicts = [{True: "yes", False: "no", None: "undecided"}[each.feasible] for each in studies]
    title = f"Scorecards of {'; '.join(title_of(each.scenario) for each in studies)}"
    return Layout(title, comparison_sentences(cards), list(comparison_tables(cards, verdicts)))
