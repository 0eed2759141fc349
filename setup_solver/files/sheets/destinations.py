"""Where a sheet can list units: on the board, off it, or in a task force."""

from __future__ import annotations

import re
from functools import cache, lru_cache

from setup_solver.files.place_names import LONGEST_PLACE, Located, PlaceFinder
from setup_solver.files.prose import NOT_THE_SETUP
from setup_solver.files.typography import bracketed, plain
from setup_solver.files.units.words import UNDER_CONSTRUCTION
from setup_solver.game.board import Board
from setup_solver.game.data import load_table
from setup_solver.game.errors import fold
from setup_solver.game.maps import hex_coordinates
from setup_solver.game.places import Place
from setup_solver.game.units import EUROPE

UNBUILT = "Unbuilt"
OFF_BOARD = re.compile(
    r"(?:un-?built|not built|lost|losses|eliminated|sunk|dead pile|(?:in (?:the )?)?force ?pool"
    r"|allowables?(?: builds?)?)(?: units)?",
    re.IGNORECASE,
)
TASK_FORCE = re.compile(
    r"(?:TF|task ?force)(?:[ #.-]*+(?:no\.? ?)?(\d{1,3})|[ -]((?-i:[A-Z])))(?![\w-])", re.IGNORECASE
)
_WARFARE_BOX = re.compile(
    r"(?:the )?(?:(atlantic|pacific|indian ocean) )?(?:SW|strategic warfare)(?: box)?"
    r"|(indian ocean(?= box|$)|atlantic$)(?: box)?",
    re.IGNORECASE,
)
# Like ships in a shipyard, these are not yet in play, so their list is only a remark.
_LATER = re.compile(r"(?:delayed|deferred)(?: units| builds)?|reinforcements", re.IGNORECASE)
# Only these make a label: any other word beside a place may be a second place, or say "near".
_FORMATION = re.compile(
    r"\b(?:fleet|squadron|flotilla|force|army|armee|[ck]orps|group|division|garrison|reserve|command|HQ"
    r"|capital|BEF|RAF|DAK|Luftwaffe|Luftflotte|Kriegsmarine|navy|Maginot|West ?wall)\b",
    re.IGNORECASE,
)
_NEARBY = re.compile(
    r"\b(?:near|by|beside|behind|around|outside|adjacent|next|to|from|for|and|or|facing|opposite|vs|against)\b",
    re.IGNORECASE,
)
_LABEL_AND_PLACE = re.compile(r"([\w .'-]+?)(?: ?\((.+)\)|(?:,| [-–—@]| in| at) (.+))")
_GARRISON = re.compile(r"(.+) garrison", re.IGNORECASE)
_LEADING_WORD = re.compile(r"^(?:in|at|based (?:in|at)) ", re.IGNORECASE)


def task_force_name(found: re.Match[str]) -> str:
    return f"TF{int(found[1])}" if found[1] else f"TF {found[2]}"


@cache
def _areas_of_unmapped() -> dict[str, str]:
    return {fold(name): area for area, names in load_table("regions")["within"].items() for name in names}


@lru_cache(maxsize=4)
def destinations_on(board: Board) -> Destinations:
    """A board never changes, so what its names mean holds from one sheet to the next."""
    return Destinations(board)


class Destinations(PlaceFinder):
    def _look_up(self, text: str) -> Place | None:
        area = _areas_of_unmapped().get(fold(text))
        return super()._look_up(text) or (super()._look_up(area) if area else None)

    def is_unmapped(self, text: str) -> bool:
        """Whether a name, or a half of it, is one for which our map knows only the area."""
        names = (text, *(half for halves in self._halves(text) for half in halves))
        return any(fold(name) in _areas_of_unmapped() and not self.is_name(name) for name in names)

    def find_single(self, text: str) -> Located | None:
        if place := super().find_single(text):
            return place
        text = plain(text).strip(" *_.")
        if OFF_BOARD.fullmatch(text):
            return Located(UNBUILT, EUROPE, kind="unbuilt")
        if found := TASK_FORCE.fullmatch(text):
            return Located(task_force_name(found), EUROPE, kind="task force")
        if found := _WARFARE_BOX.fullmatch(text):
            return Located(f"{(found[1] or found[2] or '').title()} SW box".strip(), EUROPE, kind="warfare")
        if _LATER.fullmatch(text):
            return Located(text, EUROPE, kind="shipyard")
        yard = UNDER_CONSTRUCTION.search(text)
        rest = f"{text[: yard.start()]} {text[yard.end() :]}".strip(" ()-") if yard else ""
        if yard and (rest.lower() in ("", "ships") or super().find_single(_LEADING_WORD.sub("", rest))):
            return Located(text, EUROPE, kind="shipyard")
        return None

    def find_with_aside(self, text: str) -> tuple[Located | None, str]:
        """The place, and what else is said of it as an entry of its list: `N26 (Cologne)`, `TF1 at Kiel`."""
        if (place := self.find(text)) or len(text) > LONGEST_PLACE:
            return place, ""
        if force := TASK_FORCE.search(text):
            rest = f"{text[: force.start()]} {text[force.end() :]}".strip(" ,-–/")
            place = self.find(_LEADING_WORD.sub("", rest.strip("() ")))
            if place and place.kind == "board":
                return place, f"{task_force_name(force)}:"
        for start, end in bracketed(text)[-1:]:
            outside, inside = (
                f"{text[:start]} {text[end or len(text) :]}".strip(),
                text[start:end].strip("()[] "),
            )
            if end and not self.find(inside):
                place, aside = self.find_with_aside(outside)
                if place:
                    return place, f"({inside}), {aside}".strip(", ")
            if end and hex_coordinates(inside.upper()) and not self.find(outside):
                return self.find(inside), f"({outside})"
        return self._labelled(text)

    def _labelled(self, text: str) -> tuple[Located | None, str]:
        """`BEF (Calais)`, `Force H at Gibraltar`, `Malta garrison`."""
        found = _LABEL_AND_PLACE.fullmatch(text)
        if found is None:
            held = _GARRISON.fullmatch(text)
            return self.find(held[1]) if held else None, ""
        label, place = found[1], self.find(found[2] or found[3])
        is_label = _FORMATION.search(label) and not any(
            words.search(label) for words in (_NEARBY, NOT_THE_SETUP, OFF_BOARD)
        )
        if place and place.kind == "board" and is_label and not any(map(self.is_name, label.split())):
            return place, "" if label.lower() == "garrison" else f"({label})"
        return None, ""
