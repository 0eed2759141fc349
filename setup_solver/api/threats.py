"""What an attacker can do to a setup in the first turn."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from math import isfinite
from typing import Any

from setup_solver.api.checking import occasion_of
from setup_solver.api.result import Tabular
from setup_solver.api.sheets import ScenarioSource, Sheet, scenario_for
from setup_solver.game.arguments import as_written, listed
from setup_solver.game.errors import InputError, Problem, nearest
from setup_solver.game.nations import find_nation
from setup_solver.game.outbreak import Attack
from setup_solver.game.scenario import Scenario
from setup_solver.game.setup import Setup
from setup_solver.game.shapes import shown
from setup_solver.game.units import EUROPE
from setup_solver.rules.wording import joined
from setup_solver.tactics.odds.caveats import LEFT_OUT, MODEL_NOTE
from setup_solver.tactics.odds.threat import Threat
from setup_solver.tactics.threats import Threats, find_threats
from setup_solver.tactics.war import War
from setup_solver.views import threats_text as words
from setup_solver.views.notebook import table_html
from setup_solver.views.verdict_text import occasion_text

Names = Iterable[str] | str
_ASKED = "as asked"


@dataclass(frozen=True, repr=False)
class ThreatsResult(Tabular, Threats):
    """The odds under a model: never a verdict, and never a winner."""

    setup: Sheet
    # The hexes whose attacks `to_text` gives in full.
    picked: tuple[str, ...] = ()

    def caption(self) -> str:
        return words.headline(self)

    def summary(self) -> list[str]:
        """The few lines that a player needs, such as `Warsaw: 2:1 by exploitation through N35`."""
        return [line for line, _ in self.leads()]

    def leads(self) -> list[tuple[str, str | None]]:
        """The lines of `summary`, each with the hex that it is about, if there is one."""
        return list(words.leads(self, self.setup.scenario))

    def explain(self, place: str) -> list[str]:
        """The strongest attack on a hex or city, step by step; nothing if there is none."""
        threat = self.on(hex_named(self.setup.scenario, place))
        return list(words.attack_lines(threat, self.setup.scenario)) if threat else []

    def rows(self) -> list[dict[str, Any]]:
        scenario = self.setup.scenario
        kinds = {"exploitation": self.exploitation, "direct": self.hexes, "open": self.open}
        return [
            {
                "hex": name,
                "city": next(iter(scenario.terrain.hexes[name].cities), ""),
                "kind": kind,
                **({"ratio": each.ratio, "odds": each.odds} if each.defense else {"ratio": "", "odds": None}),
                **{"attack": each.attack, "defense": each.defense},
                "through": each.breakthrough.hex if each.breakthrough else "",
                "units": words.forces_words(each, scenario),
            }
            for kind, found in (kinds | {"open to exploitation": self.open_to_exploitation}).items()
            for name, each in found.items()
        ]

    def to_json(self) -> dict[str, Any]:
        scenario = self.setup.scenario

        def by_hex(found: Mapping[str, Threat]) -> dict[str, Any]:
            return {name: threat_json(each, scenario) for name, each in found.items()}

        return {
            "format": 1,
            "scenario": scenario.name,
            **occasion_of(self.setup).to_json(),
            "attacks": [
                {"attackers": list(each.attackers), "defenders": list(each.defenders), "source": each.source}
                for each in self.attacks
            ],
            "summary": self.summary(),
            "hexes": by_hex(self.hexes),
            "exploitation": by_hex(self.exploitation),
            "open": list(self.open),
            "open_to_exploitation": by_hex(self.open_to_exploitation),
            "notes": list(self.notes),
            "model": model_json(scenario),
        }

    def to_text(self) -> str:
        return words.threats_text(
            self, self.setup.scenario, self.picked, occasion_text(occasion_of(self.setup))
        )

    def _repr_html_(self) -> str:
        notes = [{"note": each} for each in (*self.notes, MODEL_NOTE)]
        return table_html(". ".join([self.caption(), *self.summary()]), self.rows()) + table_html("", notes)


def model_json(scenario: Scenario) -> dict[str, Any]:
    return {"note": MODEL_NOTE, "leaves_out": list(LEFT_OUT), "figures": scenario.combat._asdict()}


def odds_json(odds: float) -> float | None:
    """JSON has no infinity, so a hex that is entered without a fight has null."""
    return odds if isfinite(odds) else None


def threat_json(threat: Threat, scenario: Scenario) -> dict[str, Any]:
    units = [
        {
            "nation": each.nation,
            "unit": scenario.nations[each.nation].label(each.unit, EUROPE),
            **{"count": each.counters, "place": each.place, "from": each.attacks_from},
        }
        for each in threat.units
    ]
    found = {"odds": odds_json(threat.odds), "ratio": threat.ratio, "attack": threat.attack}
    found |= {"defense": threat.defense, "defending_factors": threat.defenders}
    found |= {"air": threat.attack - threat.ground, "air_cancelled": threat.cancelled}
    if first := threat.breakthrough:
        return {**found, "units": units, "through": first.hex, "breakthrough": threat_json(first, scenario)}
    return {**found, "units": units}


def hex_named(scenario: Scenario, name: str) -> str:
    """The id of the European hex that a user means by an id or a city."""
    place = scenario.board.find(name.strip())
    if place is None or place.kind != "hex":
        cities = [city for row in scenario.terrain.hexes.values() for city in row.cities]
        message = f"{shown(name)} is not a hex or a city of the European board."
        raise InputError(Problem(message, suggestion=None if place else nearest(name, cities)))
    return place.name


def _belligerents(scenario: Scenario, names: Names, countries: bool) -> tuple[str, ...]:
    """With `countries`, also those without an army, which can be marched through."""
    board, found = scenario.board, []
    lands = [name for name in board.countries if board.region([name]).possible & board.kind_masks["hex"]]
    for name in as_written(names):
        nation, country = find_nation(name), board.standard_spelling(name)
        if nation or (countries and country in lands):
            found.append(nation.name if nation else str(country))
        else:
            options = [*scenario.nations, *lands * countries]
            raise InputError(Problem(f"Unknown nation {shown(name)}.", suggestion=nearest(name, options)))
    return tuple(dict.fromkeys(found))


def chosen_attacks(scenario: Scenario, attackers: Names = (), defenders: Names = ()) -> Sequence[Attack]:
    """The war that the caller names. Whatever is left out comes from the opening."""
    attacking, defending = _belligerents(scenario, attackers, False), _belligerents(scenario, defenders, True)
    if both := [name for name in attacking if name in defending]:
        raise InputError(f"{joined(both)} cannot be both attacker and defender.")
    if attacking and defending:
        return [Attack(attacking, defending, _ASKED)]
    opening = War(scenario).attacks
    if not attacking and not defending:
        return opening
    if attacking:
        found = [
            Attack(attacking, each.defenders, each.source, each.through)
            for each in opening
            if set(attacking) & set(each.attackers) and not set(attacking) & set(each.defenders)
        ]
    else:
        found = [
            Attack(each.attackers, defending, each.source, each.through)
            for each in opening
            if set(defending) & {*each.defenders, *each.through} and not set(defending) & set(each.attackers)
        ]
    if not found:
        side, missing = ("by", "a defender") if attacking else ("on", "an attacker")
        named = joined(attacking or defending)
        raise InputError(
            f"The scenario has no first-turn attack {side} {named}. Name {missing} too, to try one."
        )
    return found


def threats(
    setup: Setup,
    scenario: ScenarioSource | None = None,
    *,
    attackers: Names = (),
    defenders: Names = (),
    hexes: Names = (),
) -> ThreatsResult:
    """The best first-turn odds on each defended hex, the open cities, and what exploitation reaches.

    Without `attackers` and `defenders`, the attacks that the opening allows. The setup need not be legal.
    `hexes` names hexes or cities to explain in full; exploitation is then worked out for them too.
    """
    scenario = scenario_for(setup, scenario)
    picked = tuple(hex_named(scenario, name) for name in listed(hexes))
    found = find_threats(setup, scenario, chosen_attacks(scenario, attackers, defenders), picked)
    return ThreatsResult(**vars(found), setup=Sheet.of(setup, scenario), picked=picked)
