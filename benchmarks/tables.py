"""Markdown for the results."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

MEGABYTE = 10**6


def table(title: str, method: str, heads: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [f"| {' | '.join(row)} |" for row in (heads, ["---"] * len(heads), *rows)]
    return "\n".join([f"## {title}", "", method, "", *lines, ""])


def _figure(number: float) -> str:
    return f"{number:,.0f}" if number >= 100 else f"{number:.1f}" if number >= 1 else f"{number:.2f}"


def duration(seconds: float) -> str:
    return f"{_figure(seconds * 1000)} ms" if seconds < 1 else f"{_figure(seconds)} s"


def megabytes(size: float) -> str:
    return f"{_figure(size / MEGABYTE)} MB"


def times(ratio: float) -> str:
    return f"{ratio:.2f}×" if ratio < 2 else f"{_figure(ratio)}×"
