"""Keys that follow a varied key: in step with it, or against it so that their total stays."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from setup_solver.analysis.sweep.current import current_number, path_of
from setup_solver.game.errors import InputError, Problem, nearest
from setup_solver.game.scenario import Scenario
from setup_solver.game.shapes import shown

Followers = Mapping[str, Iterable[str] | str]


class Link(NamedTuple):
    key: str
    leader: str
    # 1 to move as the leader does, and -1 to move against it.
    sign: int
    offset: int

    def value(self, leading: int) -> int:
        return self.offset + self.sign * leading


def read_links(options: Iterable[str]) -> dict[str, list[str]]:
    """The leaders and followers of `KEY=OTHER,-OTHER` options."""
    links: dict[str, list[str]] = {}
    for option in options:
        leader, _, text = (part.strip() for part in option.partition("="))
        if not (leader and text):
            raise InputError(Problem(f"{shown(option)} must be KEY=OTHER or KEY=-OTHER.", "--link"))
        links.setdefault(leader, []).extend(filter(None, map(str.strip, text.split(","))))
    return links


def links_in(scenario: Scenario, varied: Iterable[str], followers: Followers) -> tuple[Link, ...]:
    """Each follower starts from its value in the scenario. A minus before its key turns it round."""
    leaders = {path_of(scenario, key): key for key in varied} if followers else {}
    taken, links = set(leaders), []
    for written, keys in followers.items():
        leader = leaders.get(path_of(scenario, written))
        if leader is None:
            message = f"{shown(written)} is not varied, so nothing can follow it."
            raise InputError(Problem(message, "--link", None, nearest(written, leaders.values())))
        start = current_number(scenario, leader, "nothing can follow it")
        for signed in [keys] if isinstance(keys, str) else keys:
            sign, key = -1 if signed.startswith("-") else 1, signed.lstrip("+- ")
            if (path := path_of(scenario, key)) in taken:
                raise InputError(Problem(f"{shown(key)} is already varied or linked.", "--link"))
            taken.add(path)
            links.append(
                Link(key, leader, sign, current_number(scenario, key, "it cannot follow") - sign * start)
            )
    return tuple(links)
