"""Where a sheet can list units: on the board, off it, or in a task force."""

from __future__ import annotations

import re
from functools import cache

from setup_solver.files.place_names import LONGEST_PLACE, Located, PlaceFinder
from setup_solver.files.typography import bracketed, plain
from setup_solver.files.units.words import UNDER_CONSTRUCTION
from setup_solver.game.data import load_table
from setup_solver.game.errors import fold
from setup_solver.game.maps import hex_coordinates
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
    r"|(indian ocean)(?: box)?",
    re.IGNORECASE,
)
_LEADING_WORD = re.compile(r"^(?:in|at|based (?:in|at)) ", re.IGNORECASE)


def task_force_name(found: re.Match[str]) -> str:
    return f"TF{int(found[1])}" if found[1] else f"TF {found[2]}"


@cache
def _areas_of_unmapped() -> dict[str, str]:
    return {fold(name): area for area, names in load_table("regions")["within"].items() for name in names}


class Destinations(PlaceFinder):
    def find_single(self, text: str) -> Located | None:
        if place := super().find_single(text):
            return place
        text = plain(text).strip(" *_.")
        if (area := _areas_of_unmapped().get(fold(text))) and (place := super().find_single(area)):
            return place._replace(unmapped=text)
        if OFF_BOARD.fullmatch(text):
            return Located(UNBUILT, EUROPE, kind="unbuilt")
        if found := TASK_FORCE.fullmatch(text):
            return Located(task_force_name(found), EUROPE, kind="task force")
        if found := _WARFARE_BOX.fullmatch(text):
            return Located(f"{(found[1] or found[2] or '').title()} SW box".strip(), EUROPE, kind="warfare")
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
            named, outer = self.find(inside), self.find(outside)
            if end and named and outer and (named.unmapped or outer.unmapped):
                mapped, vague = (outer, named) if named.unmapped else (named, outer)
                return self.find(f"{vague.name}, {mapped.name}"), f"({vague.unmapped})"
            if end and not named:
                place, aside = self.find_with_aside(outside)
                return place, f"({inside}), {aside}".strip(", ") if place else ""
            if end and hex_coordinates(inside.upper()) and not self.find(outside):
                return self.find(inside), f"({outside})"
        return None, ""
