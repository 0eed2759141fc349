"""Changes a text sheet to list another setup, and leaves the rest of it as its author wrote it.

Every edit is read back. If it does not give the setup, a coarser one is tried: first single entries are
changed, then the lists that hold them are written anew, and at last the whole sheet is.
"""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from setup_solver.files.place_names import Kind
from setup_solver.files.scenarios.layers import CLASSIC
from setup_solver.files.sheets import parse_sheet, read_entries
from setup_solver.files.sheets.builder import SetupBuilder
from setup_solver.files.sheets.entry import Entry
from setup_solver.files.sheets.raw import RawSheet, directive
from setup_solver.files.sheets.writing import sections_text
from setup_solver.files.sheets.writing.lines import list_lines
from setup_solver.files.sheets.writing.text_lines import NotFoundError, TextLines
from setup_solver.files.sheets.writing.wording import wordings
from setup_solver.game.errors import InputError
from setup_solver.game.scenario import Scenario
from setup_solver.game.setup import Setup
from setup_solver.game.snapshots import snapshot
from setup_solver.game.units import Unit

# Counters by kind. A name stands for a task force's marker.
Pieces = Counter[Unit | str]


class _List(NamedTuple):
    """One nation's list for a place, a task force, an SW box or its unbuilt units."""

    nation: str
    kind: Kind
    name: str


@dataclass(slots=True)
class _Written:
    """An entry of the sheet, and what it is to hold."""

    entry: Entry
    list: _List
    pieces: Pieces
    changed: bool = False
    # What is to follow it.
    added: Pieces = field(default_factory=Counter)

    @property
    def lines(self) -> range:
        item = self.entry.item
        return range(self.entry.head_line or item.line or 0, (item.last_line or item.line or 0) + 1)


@lru_cache(maxsize=32)
def parse_text(text: str) -> RawSheet:
    return parse_sheet(text.encode(), "sheet")


@lru_cache(maxsize=16)
def _read(text: str, scenario: Scenario) -> tuple[RawSheet, SetupBuilder, Setup]:
    raw = parse_text(text)
    builder = read_entries(raw, scenario)
    return raw, builder, builder.finish(allow_empty=True)


def read_text(text: str, scenario: Scenario) -> Setup:
    """The setup in a text, which may be empty. The last few are remembered, so an edit costs one reading."""
    return _read(text, snapshot(scenario))[2]


def edit_sheet(text: str, setup: Setup, scenario: Scenario) -> str:
    """The text, changed to list the setup. It must be a sheet without faults, or empty."""
    raw, builder, _ = _read(text, snapshot(scenario))
    wanted = _lists(setup)
    if raw.is_plain_text:
        for whole_lists in (False, True):
            with suppress(InputError, NotFoundError):
                edited = _Editor(text, builder, wanted).edited(setup.nations, whole_lists=whole_lists)
                again = read_text(edited, scenario)
                if _lists(again) == wanted and set(again.nations) == set(setup.nations):
                    return edited
    head = [directive("scenario", raw.scenario)] if raw.scenario else []
    return sections_text([*head, *(directive("set", each) for each in raw.settings)], setup, scenario)


def with_head(text: str, game: Sequence[str], sealing: Sequence[str]) -> str:
    """A text sheet with these `scenario:` and `set:` lines, and these `seal:` and `salt:` lines."""
    raw, lines = parse_text(text), TextLines(text)
    named = parse_text("\n".join(game))
    is_same_game = (raw.scenario or CLASSIC, raw.settings) == (named.scenario or CLASSIC, named.settings)
    for key in ("seal", "salt") if is_same_game else ("seal", "salt", "scenario", "set"):
        for number in raw.head_lines.get(key, ()):
            lines.replace_lines(range(number, number + 1), [])
    lines.insert(0, [*(() if is_same_game else game), *sealing, *[""] * bool(sealing)])
    return lines.joined()


def _lists(setup: Setup) -> dict[_List, Pieces]:
    lists: dict[_List, Pieces] = defaultdict(Counter)
    for each in setup.placements:
        lists[_List(each.nation, "board", each.place)][each.unit] += each.counters
    for each in setup.in_warfare_boxes:
        lists[_List(each.nation, "warfare", each.place)][each.unit] += each.counters
    for off_board in setup.unbuilt:
        lists[_List(off_board.nation, "unbuilt", "Unbuilt")][off_board.unit] += off_board.counters
    for force in setup.task_forces:
        port = lists[_List(force.nation, "board", force.place)]
        port[force.name] = 1
        for ship, count in force.ships or ():
            port[ship] -= count
            lists[_List(force.nation, "task force", force.name)][ship] += count
    return {key: +pieces for key, pieces in lists.items() if +pieces}


def _as_written(entries: Iterable[Entry]) -> list[_Written]:
    written, markers = [], set[tuple[str, str]]()
    for entry in entries:
        nation, pieces = entry.nation, Counter[Unit | str]()
        key = _List(nation, entry.place.kind, entry.place.name)
        if entry.is_marker:
            pieces[entry.task_force] = int((nation, entry.task_force) not in markers)
            markers.add((nation, entry.task_force))
        elif entry.task_force:
            key = _List(nation, "task force", entry.task_force)
        for unit, count in entry.units:
            pieces[unit] += count
        written.append(_Written(entry, key, pieces))
    return written


class _Editor:
    def __init__(self, text: str, builder: SetupBuilder, wanted: dict[_List, Pieces]) -> None:
        self._text, self._builder = TextLines(text), builder
        self._written = _as_written(builder.entries)
        self._new_lists: dict[_List, Pieces] = {}
        by_list = defaultdict(list)
        for each in self._written:
            by_list[each.list].append(each)
        for key in {**by_list, **wanted}:
            self._share_out(key, wanted.get(key, Counter()), by_list[key])

    def _share_out(self, key: _List, wanted: Pieces, entries: list[_Written]) -> None:
        """Earlier entries keep what they have, and what is left over joins an entry of its kind."""
        left = wanted.copy()
        for each in entries:
            kept = each.pieces & left
            each.changed, each.pieces = kept != +each.pieces, kept
            left -= kept
        loose = [each for each in entries if not each.entry.is_marker]
        for piece, count in left.items():
            if alike := next((each for each in loose if list(each.pieces) == [piece]), None):
                alike.pieces[piece] += count
                alike.changed = True
            elif loose:
                loose[-1].added[piece] = count
            else:
                self._new_lists.setdefault(key, Counter())[piece] = count

    def edited(self, nations: Iterable[str], *, whole_lists: bool) -> str:
        blocks = _blocks(self._written)
        for lines, entries in blocks:
            if any(each.changed or each.added for each in entries):
                if whole_lists or not any(each.pieces or each.added for each in entries):
                    self._rewrite(lines, entries)
                else:
                    self._change_entries(entries)
        for total in self._builder.totals if whole_lists else ():
            self._text.comment_out(total.line)
        self._add_lists(blocks, list(nations))
        return self._text.joined()

    def _change_entries(self, entries: list[_Written]) -> None:
        changes = defaultdict(list)
        for each in entries:
            item = each.entry.item
            old = re.match(r"\D*\d*", item.text.strip()) if each.entry.is_marker else None
            text = old[0] if old else item.text.strip()
            new = self._phrases(each.list, each.pieces) if each.changed else [text]
            changes[item.line or 0].append((text, [*new, *self._phrases(each.list, each.added)]))
        for line, replacements in changes.items():
            if any([old] != new for old, new in replacements):
                self._text.replace_entries(line, replacements)

    def _rewrite(self, lines: range, entries: list[_Written]) -> None:
        lists: dict[_List, Pieces] = defaultdict(Counter)
        for each in entries:
            lists[each.list] += each.pieces + each.added
        lead, new = self._text.lead(lines[0]), list[str]()
        names_nation = lines[0] in self._builder.headings.values()
        for key, pieces in lists.items():
            new += [self._text.quoting(lines[0]) + key.nation] * names_nation + self._list(key, pieces, lead)
        self._text.replace_lines(lines, new)

    def _add_lists(self, blocks: list[tuple[range, list[_Written]]], nations: list[str]) -> None:
        """A new list goes below its nation's others, and a new nation below the last."""
        headings = {nation: line or 0 for nation, line in self._builder.headings.items()}
        ends = {nation: (line, f"{self._text.quoting(line)}  ") for nation, line in headings.items()}
        for lines, entries in blocks:
            ends[entries[-1].list.nation] = lines[-1], self._text.lead(lines[0])
        last = max((line for line, _ in ends.values()), default=self._text.last_filled)
        quoting = self._text.quoting(last) if ends else ""
        for nation in sorted(nations, key=lambda name: name not in ends):
            line, lead = ends.get(nation, (last, f"{quoting}  "))
            if nation not in ends:
                self._text.insert(line, [quoting.rstrip(), quoting + nation])
            for key, pieces in self._new_lists.items():
                if key.nation == nation:
                    self._text.insert(line, self._list(key, pieces, lead))
        for nation in headings.keys() - nations:
            self._text.replace_lines(range(headings[nation], headings[nation] + 1), [])

    def _list(self, key: _List, pieces: Pieces, lead: str) -> list[str]:
        title = wordings(self._builder.scenario).spot(key.name).title if key.kind == "board" else key.name
        return list_lines(title, self._phrases(key, pieces), lead) if pieces else []

    def _phrases(self, key: _List, pieces: Pieces) -> list[str]:
        scenario = self._builder.scenario
        words = wordings(scenario)
        theater = (
            words.spot(key.name).theater if key.kind == "board" else scenario.nations[key.nation].theater
        )
        units = {piece: count for piece, count in pieces.items() if isinstance(piece, Unit)}
        markers = [piece for piece in pieces if isinstance(piece, str)]
        return [*(each.phrase for each in words.listed(key.nation, units, theater)), *markers]


def _blocks(written: list[_Written]) -> list[tuple[range, list[_Written]]]:
    """The entries in groups that share no line, each with the lines from its place to its last unit."""
    blocks: list[tuple[range, list[_Written]]] = []
    for each in written:
        if blocks and each.lines[0] <= blocks[-1][0][-1]:
            lines, entries = blocks.pop()
            entries.append(each)
            blocks.append((range(lines[0], max(lines.stop, each.lines.stop)), entries))
        else:
            blocks.append((each.lines, [each]))
    return blocks
