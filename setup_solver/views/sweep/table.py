"""A sweep as text for a terminal, and as CSV."""

from __future__ import annotations

import csv
import io
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from setup_solver.analysis.sweep.variant import Variant
from setup_solver.views.report_text import plural, wrapped
from setup_solver.views.text_table import table_lines

_MOST_ROWS, _MOST_COLUMNS = 200, 5
_VERDICTS = {
    "legal": "with a legal setup",
    "illegal": "without",
    "undecided": "undecided",
    "refused": "refused",
}


def value_words(value: Any) -> str:
    if isinstance(value, list):
        return ", ".join(map(value_words, value))
    return "unknown" if value is None else str(value).lower() if isinstance(value, bool) else str(value)


def changing_figures(variants: Sequence[Variant]) -> list[str]:
    """The figures that differ among the variants with a legal setup, less any that only repeats another."""
    figures = [each.figures for each in variants if each.feasible]
    columns = {
        name: [each.get(name) for each in figures]
        for name in {name: None for each in figures for name in each}
    }
    changing = [name for name, values in columns.items() if len(set(values)) > 1]
    # A side's figures move with its nations', which say more.
    names = [name for name in changing if " side: " not in name] or changing
    distinct = {tuple(columns[name]): name for name in reversed(names)}
    return [name for name in names if name in distinct.values()]


def sweep_headline(variants: Sequence[Variant]) -> str:
    counts = Counter(each.verdict for each in variants)
    parts = (f"{counts[verdict]:,} {words}" for verdict, words in _VERDICTS.items() if counts[verdict])
    said = (
        ", ".join(parts) if counts["legal"] else ", ".join(parts).replace("without", "without a legal setup")
    )
    return f"{plural(len(variants), 'variant')}: {said}"


def _answer(variant: Variant) -> str:
    return {"legal": "yes", "illegal": "no"}.get(variant.verdict, variant.verdict)


def outcome_words(variant: Variant) -> str:
    return ": ".join(filter(None, [_answer(variant), variant.cause]))


def summary_rows(variants: Sequence[Variant]) -> list[dict[str, str]]:
    """The first variants, with the first few figures that change."""
    names = changing_figures(variants)[: max(_MOST_COLUMNS - len(variants[0].facts), 1)]
    return [
        {key: value_words(value) for key, value in each.facts.items()}
        | {"legal setup": _answer(each)}
        | {name: value_words(each.figures.get(name)) if each.feasible else "" for name in names}
        | {"because of": each.cause}
        for each in variants[:_MOST_ROWS]
    ]


def sweep_text(variants: Sequence[Variant]) -> str:
    """Causes are numbered, and follow the table."""
    rows, keys = summary_rows(variants), len(variants[0].facts)
    causes: dict[str, int] = {}
    for row in rows:
        if cause := row.pop("because of"):
            row["legal setup"] += f" ({causes.setdefault(cause, len(causes) + 1)})"
    heads = list(rows[0])
    lines = list(table_lines(heads, [list(row.values()) for row in rows], range(keys + 1, len(heads))))
    lines += [wrapped(cause, f"  ({number}) ", "      ") for cause, number in causes.items()]
    notes = ["No figure changes."] * (
        len(heads) == keys + 1 and sum(bool(each.feasible) for each in variants) > 1
    )
    notes += list(dict.fromkeys(note for each in variants for note in each.notes))[:1]
    notes += [f"Only the first {_MOST_ROWS} variants are shown."] * (len(variants) > _MOST_ROWS)
    notes.append(
        "A table written with -o has every variant and figure. `balance --set` explains one variant."
    )
    return "\n\n".join([sweep_headline(variants), "\n".join(lines), wrapped(" ".join(notes), rest="")])


def _cell(value: Any) -> Any:
    """A spreadsheet would take some text for a formula."""
    if isinstance(value, str) and (
        value.lstrip().startswith(("=", "+", "-", "@")) or value[:1] in ("\t", "\r")
    ):
        return f"'{value}"
    return value_words(value) if isinstance(value, bool) else value


def csv_text(rows: Iterable[Mapping[str, Any]], heads: Iterable[str] = ()) -> str:
    """An unknown figure is an empty cell. The columns are `heads`, or the keys of the first row."""
    text, names = io.StringIO(), list(heads)
    writer = csv.writer(text)
    for number, row in enumerate(rows):
        if not number:
            names = names or list(row)
            writer.writerow(map(_cell, names))
        writer.writerow(_cell(row.get(name)) for name in names)
    # Excel takes a file for UTF-8 only if it has the mark.
    return "\ufeff" * (not text.getvalue().isascii()) + text.getvalue()


def sweep_csv(variants: Sequence[Variant]) -> str:
    """A row for each variant."""
    fullest_first = sorted(variants, key=lambda each: not each.feasible)
    return csv_text(map(Variant.row, variants), {name: None for each in fullest_first for name in each.row()})
