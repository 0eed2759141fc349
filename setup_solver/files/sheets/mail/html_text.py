"""The text of an HTML mail, with its quoting, lists, tables and struck-out words marked as in plain mail."""

from __future__ import annotations

import re
from html.parser import HTMLParser

from setup_solver.files.units.ship_names import is_ship_name
from setup_solver.files.units.words import mentions_units

_BLOCKS = frozenset(
    ("p", "div", "li", "tr", "ul", "ol", "pre", "table", "blockquote", "h1", "h2", "h3", "h4")
)
_UNSEEN = frozenset(("style", "script", "title"))
_STRUCK = frozenset(("s", "del", "strike"))
_DEEPEST = 20
_WIDEST = 20
# Marks a line break inside a cell.
_BREAK = "\n"


def strikes_out(text: str) -> bool:
    return "~~" in text


def html_to_text(html: str) -> str:
    page = _Page()
    page.feed(html)
    page.close()
    page.end_line()
    return "\n".join(page.lines)


def _in_one_line(cell: str) -> str:
    """A cell with an entry on each line needs commas between them."""
    pieces = [piece.strip() for piece in cell.split(_BREAK) if piece.strip()]
    is_list = all(mentions_units(piece) or is_ship_name(piece) for piece in pieces)
    return ", ".join(piece.rstrip(",") for piece in pieces) if is_list else " ".join(pieces)


class _Page(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.lines: list[str] = []
        self._line: list[str] = []
        # How many of each element are open. An element that strikes out counts as "s".
        self._open = dict.fromkeys(("blockquote", "ul", "ol", "pre", "tr", "s", *_UNSEEN), 0)
        self._striking: dict[str, list[bool]] = {}
        self._row = self._column = 0
        # The last row that a merged cell covers, by its column.
        self._merged: dict[int, int] = {}

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag == "br" or tag in _BLOCKS:
            self._break(tag, blank=tag == "br")
        strikes = tag in _STRUCK or "line-through" in (dict(attrs).get("style") or "")
        self._striking.setdefault(tag, []).append(strikes)
        self._open["s"] += strikes
        if tag != "s" and tag in self._open:
            self._open[tag] += 1
        if tag == "table":
            self._merged.clear()
        elif tag == "tr":
            self._row, self._column = self._row + 1, 0
        elif tag in ("td", "th"):
            self._start_cell(dict(attrs).get("rowspan") or "")
        elif tag == "li":
            self._line.append("  " * min(self._open["ul"] + self._open["ol"], _DEEPEST) + "- ")

    def _start_cell(self, rows: str) -> None:
        while self._merged.get(self._column, -1) >= self._row:
            self._line.append("\t")
            self._column += 1
        if re.fullmatch("[0-9]{1,4}", rows) and self._column < _WIDEST:
            self._merged[self._column] = self._row + int(rows) - 1
        self._column += 1

    def handle_endtag(self, tag: str) -> None:
        if not self._striking.get(tag):
            return
        self._open["s"] -= self._striking[tag].pop()
        if tag in _BLOCKS:
            self._break(tag)
        elif tag in ("td", "th"):
            self._line.append("\t")
        if tag != "s" and tag in self._open:
            self._open[tag] -= 1

    def handle_data(self, data: str) -> None:
        if any(self._open[tag] for tag in _UNSEEN):
            return
        for index, piece in enumerate(
            data.split("\n") if self._open["pre"] else [re.sub(r"[ \t\n]+", " ", data)]
        ):
            if index:
                self.end_line(blank=True)
            piece = piece if self._line or self._open["pre"] else piece.lstrip(" ")
            if piece:
                self._line.append(f"~~{piece}~~" if self._open["s"] and piece.strip() else piece)

    def _break(self, tag: str, *, blank: bool = False) -> None:
        """A paragraph inside a cell or a list item does not end the line."""
        if self._open["tr"] and tag not in ("tr", "table"):
            self._line.append(_BREAK)
        elif tag != "p" or not self._line or self._line[-1].strip() != "-":
            self.end_line(blank=blank)

    def end_line(self, *, blank: bool = False) -> None:
        text, self._line = "".join(self._line).replace("\xa0", " ").rstrip(), []
        if _BREAK in text:
            text = "\t".join(map(_in_one_line, text.split("\t")))
        if text or blank:
            self.lines.append("> " * min(self._open["blockquote"], _DEEPEST) + text)
