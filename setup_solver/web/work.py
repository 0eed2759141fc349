"""A player's work: a text sheet, and the scenario file that was loaded for it, if any.

The sheet is the only record of the setup, the scenario's name and the changed facts.
"""

from __future__ import annotations

import hashlib
from collections.abc import Sequence
from functools import cached_property, lru_cache

from setup_solver.files.decoding import decode
from setup_solver.files.scenarios import load_scenario, scenario_from_bytes
from setup_solver.files.scenarios.chain import shipped_names
from setup_solver.files.scenarios.layers import CLASSIC
from setup_solver.files.scenarios.shape import standard_word
from setup_solver.files.sheets import WORKBOOK_START, RawSheet, parse_sheet, resolve
from setup_solver.files.sheets.raw import Draft, directive
from setup_solver.files.sheets.writing import setup_to_text
from setup_solver.files.typography import shown, split_outside_quotes
from setup_solver.game.errors import InputError, Problem, nearest
from setup_solver.game.nations import find_nation
from setup_solver.game.scenario import Scenario
from setup_solver.game.setup import Placement, Setup
from setup_solver.game.units import listing_order
from setup_solver.web.fields import Fields, File, last_part

SHEET = "Sheet"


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


@lru_cache(maxsize=16)
def _work(sheet: str, upload: File | None) -> Work:
    """A request brings back the sheet of the last answer, which need not be read again."""
    return Work(sheet, upload)


class Work:
    def __init__(self, sheet: str, upload: File | None = None) -> None:
        self.sheet, self.upload = sheet, upload

    @staticmethod
    def from_fields(fields: Fields) -> Work:
        return _work(fields.required("sheet", str), fields.file("upload"))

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
        identity = (_source(self.scenario.source, self.upload), self.scenario.settings)
        return hashlib.sha256(ascii(identity).encode()).hexdigest()[:16]

    def showing(self, setup: Setup) -> Work:
        """The work with its sheet written afresh. The player's comments are gathered at the top."""
        work = _work(setup_to_text(setup, self.scenario, comments=self._comments()), self.upload)
        # A written sheet reads back as the same setup, and reading it would be the slowest part of a move.
        work.scenario, work.setup = self.scenario, _numbered(setup, work.sheet)
        return work

    def refuse_unreadable(self, setup: Setup) -> None:
        """Raise the faults that a sheet with these entries would have."""
        try:
            _ = Work(setup_to_text(setup, self.scenario), self.upload).setup
        except InputError as error:
            raise InputError(*(each.message for each in error.problems)) from None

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
        return _work("\n".join([*head, "", "\n".join(kept).strip("\n")]).rstrip("\n") + "\n", self.upload)

    def opening(self, file: File) -> Work:
        """A text sheet opens as it is, so that its faults can be mended on the page."""
        raw = parse_sheet(file.data, file.name)
        if not file.data.startswith(WORKBOOK_START) and not _is_table(
            raw, text := decode(file.data, file.name)
        ):
            return Work(text, self.upload)
        scenario = _scenario(_source(raw.scenario, self.upload), raw.settings)
        return Work(setup_to_text(resolve(raw, scenario, allow_empty=True), scenario), self.upload)


def _numbered(setup: Setup, written: str) -> Setup:
    """The setup as its written sheet lists it: a nation on a line, then an indented line for each place."""
    lines, nations, nation = {}, setup.nations, ""
    for number, line in enumerate(written.split("\n"), 1):
        if line in nations:
            nation = line
        lines[nation, line.partition(": ")[0]] = number
    placements = [
        Placement(*position, count, lines.get((position.nation, f"  {position.place}")))
        for position, count in setup.counts().items()
    ]
    placements.sort(key=lambda each: (each.line or 0, listing_order(each.unit)))
    return Setup(tuple(placements), tuple(sorted(nations, key=lambda name: lines[name, name])), SHEET)


def _is_table(raw: RawSheet, text: str) -> bool:
    """Whether a sheet is in CSV or JSON."""
    return bool(raw.rows) or (not raw.lines and text.lstrip().startswith(("{", "[")))
