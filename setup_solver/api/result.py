"""What every result can do: become JSON, text, a data frame, or a table in a notebook."""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from setup_solver.files.atomic import write_atomically
from setup_solver.rules.findings import EXIT_STATUS, SECTIONS, Report
from setup_solver.views.notebook import table_html
from setup_solver.views.picture import picture_bytes

if TYPE_CHECKING:
    import pandas as pd


class Tabular(ABC):
    __slots__ = ()

    @abstractmethod
    def rows(self) -> list[dict[str, Any]]: ...

    @abstractmethod
    def to_json(self) -> dict[str, Any]: ...

    @abstractmethod
    def to_text(self) -> str: ...

    def caption(self) -> str:
        return ""

    def to_frame(self) -> pd.DataFrame:
        import pandas as pd

        return pd.DataFrame(self.rows()).convert_dtypes()

    def _repr_html_(self) -> str:
        return table_html(self.caption(), self.rows())

    def __repr__(self) -> str:
        return self.to_text()


class Judged(Tabular):
    """A result with findings and a verdict."""

    report: Report

    @property
    def verdict(self) -> str:
        """legal, illegal or undecided."""
        return self.report.verdict

    @property
    def exit_status(self) -> int:
        return EXIT_STATUS[self.verdict]

    def caption(self) -> str:
        return self.report.headline


@dataclass(frozen=True, repr=False)
class Chart:
    """An SVG picture, which a notebook shows as it is."""

    svg: str

    def save(self, path: str | Path) -> None:
        """As PNG if the path ends in `.png`, and otherwise as SVG."""
        write_atomically(path, picture_bytes(self.svg, path))

    def _repr_svg_(self) -> str:
        return self.svg

    def __repr__(self) -> str:
        return "A chart: save() writes it as SVG or PNG."


def finding_rows(report: Report) -> list[dict[str, Any]]:
    return [
        {
            "section": section,
            "rule": each.rule,
            "cites": ", ".join(each.cites),
            **{key: getattr(each, key) for key in ("nation", "have", "min", "max")},
            "lines": ", ".join(map(str, each.lines)),
            "message": each.message,
        }
        for section in SECTIONS
        for each in getattr(report, section)
    ]


def conflict_json(report: Report) -> dict[str, Any]:
    """The answer of a solving command that found no setup."""
    return {**report.to_json(), "conflict": [each.to_json() for each in report.violations]}
