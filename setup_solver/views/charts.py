"""What every chart shares: colors, type, and becoming an SVG in which users' text stays text."""

from __future__ import annotations

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from html import escape
from typing import Any

import matplotlib as mpl
from matplotlib.figure import Figure

# Okabe and Ito's colors, which color-blind readers can tell apart. Charts repeat each in a pattern or a word.
BLUE, ORANGE, SKY, VERMILION, GREEN, PURPLE = "#0072b2", "#e69f00", "#56b4e9", "#d55e00", "#009e73", "#cc79a7"
INK, GRAY, PALE = "#16191d", "#6b6f76", "#dcdee2"
_STYLE: dict[Any, Any] = {
    "svg.fonttype": "none",
    "svg.hashsalt": "setup-solver",
    "text.parse_math": False,
    "font.size": 9,
    "font.sans-serif": ["Helvetica", "Arial", "DejaVu Sans"],
    "text.color": INK,
    "axes.edgecolor": GRAY,
    "axes.axisbelow": True,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "grid.color": "#e9eaec",
    "legend.frameon": False,
    "hatch.linewidth": 0.7,
}


def label(text: str, most: int = 40) -> str:
    """Short enough for an axis, and without characters that XML forbids."""
    text = "".join(each if each.isprintable() else " " for each in text)
    return text if len(text) <= most else f"{text[: most - 1]}…"


@contextmanager
def figure_of(width: float, height: float) -> Iterator[Figure]:
    """A figure to draw and save within the block. The size is in inches."""
    with mpl.rc_context(_STYLE), warnings.catch_warnings():
        # The reader's browser supplies the letters that our font lacks.
        warnings.filterwarnings("ignore", "Glyph .* missing")
        yield Figure((width, height))


def svg_of(figure: Figure, title: str) -> str:
    """The `<svg>` element alone, fit for a file or a page."""
    file = io.StringIO()
    figure.savefig(file, format="svg", metadata=dict.fromkeys(("Creator", "Date", "Format", "Type")))
    # Matplotlib's one style rule would reach the whole of a page.
    svg = file.getvalue().replace(">*{stroke-linejoin", ">.chart *{stroke-linejoin", 1)
    return f'<svg class="chart" role="img" aria-label="{escape(label(title, 200))}"{svg.partition("<svg")[2]}'
