"""Names the layouts that cannot be read, by their top line."""

from __future__ import annotations

import re

from setup_solver.files.units.words import mentions_units
from setup_solver.game.nations import find_nation

_BETWEEN_COLUMNS = re.compile(r"[\t|]| {3,}+")
_PLACE_COLUMN = re.compile(r"hex(?:es)?|place|location|city|area", re.IGNORECASE)
_LONGEST_TOP_LINE = 500


def unread_layout(text: str) -> str | None:
    cells = [cell.strip(" :") for cell in _BETWEEN_COLUMNS.split(text[:_LONGEST_TOP_LINE]) if cell.strip()]
    if len(cells) < 2:
        return None
    # `India`, a tab and `India` is a nation and a place.
    if all(map(find_nation, cells)) and len(set(cells)) == len(cells):
        return "Nations side by side cannot be read. Put each one's lists below the last one's."
    if _PLACE_COLUMN.fullmatch(cells[0]) and any(mentions_units(cell) for cell in cells[1:]):
        return 'A table with a column for each counter cannot be read. Write each row as "place: units".'
    return None
