"""A result as an HTML table, for notebooks."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from html import escape
from typing import Any

_MOST_ROWS = 60


def _row(tag: str, values: Sequence[Any]) -> str:
    # Notebooks typeset anything between dollar signs as mathematics.
    texts = (escape("" if value is None else str(value)).replace("$", "<span>$</span>") for value in values)
    return "<tr>" + "".join(f'<{tag} style="text-align:left">{text}</{tag}>' for text in texts) + "</tr>"


def table_html(caption: str, rows: Sequence[Mapping[str, Any]]) -> str:
    columns = list(
        dict.fromkeys(key for row in rows for key, value in row.items() if value not in (None, ""))
    )
    body = "".join(_row("td", [row.get(key) for key in columns]) for row in rows[:_MOST_ROWS])
    head = f"<p><strong>{escape(caption)}</strong></p>" if caption else ""
    rest = f"<p>{len(rows) - _MOST_ROWS:,} more rows: see <code>to_frame()</code>.</p>" * (
        len(rows) > _MOST_ROWS
    )
    return f"{head}<table><thead>{_row('th', columns)}</thead><tbody>{body}</tbody></table>{rest}"
