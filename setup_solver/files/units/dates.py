"""Recognizes what a spreadsheet makes of factors such as 2-3, in many countries' formats."""

from __future__ import annotations

import re
from datetime import date, timedelta

from setup_solver.files.typography import plain, shown
from setup_solver.game.errors import InputError

_EPOCH = date(1899, 12, 30)
_LONGEST_DATE = 40
# No factor is above 6, so no month is after June.
_MONTH = (
    r"(?:(?:j[aä]n|feb|f[eé]v|m[aä]r(?!in)|apr|avr|abr|ma[yi]|jun|juin)[a-z]{0,6}"
    r"|mrz|mrt|m[aá]j|mei|mag|giu|ene|gen|sty|lut|kwi|cze|янв|фев|мар|апр|ма[йя]|июн)\.?"
)
_DATE = re.compile(
    r"(?P<serial>[34]\d{4})(?:[.,]0+)?"
    r"|\d{1,4}[-/.] ?\d\d?[-/.] ?\d{1,4}(?:[ T]\d\d?:.*)?|\d\d?/\d\d?|0\d\.0\d|(?:\d{4}年)?\d\d?月\d\d?日"
    rf"|(?:[a-z]+day, )?(?:\d\d?[-/. ]+{_MONTH}|{_MONTH}[-/., ]+\d+)(?:[-/., ]+\d+)*",
    re.IGNORECASE,
)


def refuse_date(item: str) -> None:
    """Which number was the day depends on the country, so the factors cannot be recovered."""
    found = _DATE.fullmatch(plain(item).rstrip(". ")) if len(item) < _LONGEST_DATE else None
    if found:
        day = f" ({_EPOCH + timedelta(int(found['serial']))})" if found["serial"] else ""
        raise InputError(
            f"{shown(item)} is a date{day}, not a unit: a spreadsheet turns factors such as 2-3 into dates. "
            'Write the type too, as in "2-3 infantry".'
        )
