"""A titled table of words, which the terminal, the page and a notebook each show in their own way."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from html import escape

from setup_solver.game.scenario import Scenario
from setup_solver.views.notebook import table_html
from setup_solver.views.report_text import wrapped
from setup_solver.views.text_table import table_lines


def title_of(scenario: Scenario) -> str:
    settings = f" with {', '.join(scenario.settings)}" * bool(scenario.settings)
    return f"{scenario.name}{' (illustrative)' * scenario.illustrative}{settings}"


def paragraphs_html(sentences: Iterable[str]) -> str:
    # Notebooks typeset anything between dollar signs as mathematics.
    return "".join(f"<p>{escape(each).replace('$', '<span>$</span>')}</p>" for each in sentences if each)


@dataclass(frozen=True)
class Section:
    key: str
    title: str
    about: str
    heads: Sequence[str]
    rows: Sequence[Sequence[str]]
    # The columns of numbers, and the rows that stand out: sides, and house rules.
    numeric: Sequence[int] = ()
    strong: Sequence[int] = ()
    notes: Sequence[str] = ()
    # proven or modelled, where the whole table is.
    basis: str = ""
    # A terminal shows its single row as a sentence.
    inline: bool = False
    # The cells, by row and column, that differ from a reference.
    changed: Collection[tuple[int, int]] = ()

    @property
    def heading(self) -> str:
        return f"{self.title} ({self.basis})" if self.basis else self.title

    def to_text(self) -> str:
        if not self.rows:
            return wrapped(" ".join([f"{self.heading}:", *(self.notes or ["none."])]))
        if self.inline:
            pairs = "; ".join(map(" ".join, zip(self.heads[1:], self.rows[0][1:], strict=True)))
            return "\n".join(
                [wrapped(f"{self.heading}: {pairs}."), *(wrapped(note, "  ") for note in self.notes)]
            )
        lines = [f"{self.heading}:", *[wrapped(self.about, "  ")] * bool(self.about)]
        lines += table_lines(self.heads, self.rows, self.numeric)
        return "\n".join([*lines, *(wrapped(note, "  ") for note in self.notes)])

    def to_notebook(self) -> str:
        rows = [dict(zip(self.heads, row, strict=True)) for row in self.rows]
        notes = self.notes if rows else self.notes or ["None."]
        return table_html(self.heading, rows) + f"<small>{paragraphs_html([self.about, *notes])}</small>"
