"""Rows of words as aligned columns for a terminal."""

from __future__ import annotations

import textwrap
from collections.abc import Collection, Iterator, Sequence
from itertools import zip_longest

from setup_solver.views.report_text import WIDTH

_GAP, _LONGEST_WORD = "  ", 40


def _widths(rows: Sequence[Sequence[str]]) -> list[int]:
    """The widest columns give way until the table fits, or only breaking words would help."""
    columns = list(zip(*rows, strict=True))
    widths = [max(1, min(max(map(len, column)), WIDTH)) for column in columns]
    words = [max(map(len, " ".join(column).split()), default=0) for column in columns]
    while sum(widths) + len(_GAP) * len(widths) > WIDTH:
        loose = [index for index, width in enumerate(widths) if width > min(words[index], _LONGEST_WORD)]
        if not loose:
            break
        widths[max(loose, key=widths.__getitem__)] -= 1
    return widths


def table_lines(
    heads: Sequence[str], rows: Sequence[Sequence[str]], numeric: Collection[int] = ()
) -> Iterator[str]:
    widths = _widths([heads, *rows])
    for row in (heads, *rows):
        cells = (
            textwrap.wrap(cell, width, break_on_hyphens=False)
            for cell, width in zip(row, widths, strict=True)
        )
        for line in zip_longest(*cells, fillvalue=""):
            padded = (
                text.rjust(widths[index]) if index in numeric else text.ljust(widths[index])
                for index, text in enumerate(line)
            )
            yield (_GAP + _GAP.join(padded)).rstrip()
