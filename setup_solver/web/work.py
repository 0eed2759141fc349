"""A player's work: a text sheet, and the scenario file that was loaded for it, if any.

The sheet is the only record of the setup, the scenario's name and the changed facts.
"""

from __future__ import annotations

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from setup_solver.files.decoding import decode
from setup_solver.files.raw_sheet import Draft, directive
from setup_solver.files.scenario_chain import shipped_names
from setup_solver.files.scenario_layers import CLASSIC
from setup_solver.files.scenario_shape import standard_word
from setup_solver.files.scenarios import load_scenario, scenario_from_bytes
from setup_solver.files.sheets import RawSheet, parse_sheet, resolve
from setup_solver.files.typography import shown, split_outside_quotes
from setup_solver.files.writing import setup_to_text
from setup_solver.game.errors import InputError, Problem, nearest
from setup_solver.game.nations import find_nation
from setup_solver.game.scenario import Scenario
from setup_solver.game.setup import Setup
from setup_solver.web.fields import Fields, File, last_part

SHEET = "Sheet"
_WORKBOOK = b"PK\x03\x04"


@lru_cache(maxsize=16)
def _scenario(source: str | File, settings: tuple[str, ...]) -> Scenario:
    if isinstance(source, File):
        return scenario_from_bytes(source.data, source.name, settings)
    return load_scenario(source, settings)


def _source(named: str | None, upload: File | None) -> str | File:
    """A shipped scenario or the loaded one. Whatever path a sheet gives, it is never opened."""
    if shipped := standard_word(named or CLASSIC, shipped_names()):
        return shipped
    if upload and last_part(named or "") == upload.name:
        return upload
    message = (
        f"The sheet's scenario, {shown(named or '')}, is not a shipped one. "
        "Choose “Load a scenario file” in the list of scenarios."
    )
    raise InputError(Problem(message, suggestion=nearest(named or "", shipped_names())))


@dataclass(frozen=True)
class Work:
    sheet: str
    upload: File | None = None

    @classmethod
    def from_fields(cls, fields: Fields) -> Work:
        return cls(fields.required("sheet", str), fields.file("upload"))

    @cached_property
    def raw(self) -> RawSheet:
        return parse_sheet(self.sheet.encode(errors="replace"), SHEET)

    @cached_property
    def scenario(self) -> Scenario:
        return _scenario(_source(self.raw.scenario, self.upload), self.raw.settings)

    @cached_property
    def setup(self) -> Setup:
        return resolve(self.raw, self.scenario, allow_empty=True)

    @property
    def scenario_key(self) -> str:
        """Differs whenever the scenario does, so that the page knows when to fetch the map again."""
        identity = (_source(self.raw.scenario, self.upload), self.scenario.settings)
        return hashlib.sha256(ascii(identity).encode()).hexdigest()[:16]

    def showing(self, setup: Setup) -> Work:
        """The work with its sheet written afresh. The player's comments are gathered at the top."""
        return replace(self, sheet=setup_to_text(setup, self.scenario, comments=self._comments()))

    def _comments(self) -> list[str]:
        comments = []
        for line in self.sheet.splitlines():
            _, *rest = split_outside_quotes(line, "#") if "#" in line else [line]
            comment = "#".join(rest).strip("# \t")
            # A hex's city is written again by itself, and a nation's name was a Markdown heading.
            if comment and comment not in self.scenario.board.spellings and not find_nation(comment):
                comments.append(comment)
        return comments

    def under(self, scenario: str | None, settings: Sequence[str]) -> Work:
        """The same lines under another scenario or other settings, even while they have faults."""
        text = self.showing(self.setup).sheet if _is_table(self.raw, self.sheet) else self.sheet
        kept = [line for line in text.splitlines() if not Draft(SHEET).take_directive(line.strip(), 0)]
        head = [directive("scenario", scenario or CLASSIC), *(directive("set", each) for each in settings)]
        return replace(self, sheet="\n".join([*head, "", "\n".join(kept).strip("\n")]).rstrip("\n") + "\n")

    def opening(self, file: File) -> Work:
        """A text sheet opens as it is, so that its faults can be mended on the page."""
        raw = parse_sheet(file.data, file.name)
        if not file.data.startswith(_WORKBOOK) and not _is_table(raw, text := decode(file.data, file.name)):
            return replace(self, sheet=text)
        scenario = _scenario(_source(raw.scenario, self.upload), raw.settings)
        return replace(self, sheet=setup_to_text(resolve(raw, scenario, allow_empty=True), scenario))


def _is_table(raw: RawSheet, text: str) -> bool:
    """Whether a sheet is in CSV or JSON."""
    return bool(raw.rows) or (not raw.lines and text.lstrip().startswith(("{", "[")))
