"""First-turn odds as text for a terminal."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from setup_solver.game.scenario import Scenario
from setup_solver.game.units import EUROPE, Unit
from setup_solver.rules.wording import joined
from setup_solver.tactics.odds.battleground import AAF
from setup_solver.tactics.odds.caveats import MODEL_NOTE
from setup_solver.tactics.odds.threat import Engaged, Threat
from setup_solver.tactics.threats import Threats
from setup_solver.views.report_text import wrapped
from setup_solver.views.text_table import table_lines


def hex_name(scenario: Scenario, name: str) -> str:
    """A city's name, or else the hex id."""
    return next(iter(scenario.terrain.hexes[name].cities), name)


def odds_words(threat: Threat) -> str:
    """`2:1 by exploitation through N35`."""
    if threat.breakthrough:
        odds = f"{threat.ratio} by" if threat.defense else "empty, and open to"
        return f"{odds} exploitation through {threat.breakthrough.hex}"
    return f"{threat.ratio} by direct attack" if threat.defense else "empty, and open"


def headline(threats: Threats) -> str:
    wars = "; ".join(f"{joined(each.attackers)} against {joined(each.defenders)}" for each in threats.attacks)
    return f"First-turn odds, by a model: {wars or 'no attack'}"


def leads(threats: Threats, scenario: Scenario) -> Iterator[tuple[str, str | None]]:
    """The few lines that a player needs, each with the hex that it is about, if there is one."""
    for name in threats.prizes:
        if (threat := threats.on(name)) and (name in threats.capitals or name not in threats.open):
            other = threats.hexes.get(name) if threat.breakthrough else threats.exploitation.get(name)
            also = f" ({odds_words(other)})" if other else ""
            yield f"{hex_name(scenario, name)}: {odds_words(threat)}{also}", name
    if safe := [hex_name(scenario, name) for name in threats.capitals if not threats.on(name)]:
        yield f"{joined(safe)}: out of reach", None
    for attack in threats.attacks:
        whose = f" for an attack by {joined(attack.attackers, most=3)}" * (len(threats.attacks) > 1)
        own = (each for each in threats.hexes.values() if each.units[0].nation in attack.attackers)
        if weakest := next(own, None):
            title = scenario.board.places[weakest.hex].title
            yield f"Weakest hex{whose}: {title}, at {weakest.ratio}", weakest.hex
    if threats.attacks and not threats.hexes:
        yield "No defended hex can be attacked directly.", None
    if cities := [hex_name(scenario, name) for name in threats.open if scenario.terrain.hexes[name].cities]:
        yield f"Open cities: {', '.join(cities)}", None


def _listing(scenario: Scenario, units: Iterable[Engaged], several: bool) -> str:
    by_nation: dict[str, Counter[Unit]] = defaultdict(Counter)
    for each in units:
        by_nation[each.nation][each.unit] += each.counters
    return ", ".join(
        f"{name} " * several + scenario.nations[name].listing(own, EUROPE) for name, own in by_nation.items()
    )


def forces_words(threat: Threat, scenario: Scenario, by_hex: bool = False) -> str:
    """`2 x 4-6 armor, 5 AAF (2 cancelled)`; `by_hex` adds where each attacks from, and where it starts."""
    several = len({each.nation for each in threat.units}) > 1
    cancelled = f" ({threat.cancelled} AAF cancelled)" * bool(threat.cancelled)
    if not by_hex:
        return _listing(scenario, threat.units, several) + cancelled
    parts = []
    for each in threat.units:
        moved = f"{each.place} to {each.attacks_from}" if each.place != each.attacks_from else ""
        where = (
            f"from {moved or hex_name(scenario, each.place)}"
            if moved or each.unit == AAF
            else f"in {each.place}"
        )
        parts.append(f"{_listing(scenario, [each], several)} {where}")
    return "; ".join(parts) + cancelled


def attack_lines(threat: Threat, scenario: Scenario) -> Iterator[str]:
    """An attack in full: a sentence for the breakthrough, if any, and one for the attack on the hex."""
    for step in filter(None, (threat.breakthrough, threat)):
        title, forces = scenario.board.places[step.hex].title, forces_words(step, scenario, by_hex=True)
        verb = "Break through" if step is not threat else "Exploit to" if threat.breakthrough else "Attack"
        if step.defense:
            yield f"{verb} {title} at {step.ratio}, {step.attack} to {step.defense}: {forces}."
        else:
            yield f"{'Walk into' if verb == 'Attack' else verb} {title}, which is empty: {forces}."


def threats_text(threats: Threats, scenario: Scenario, picked: Iterable[str], game: str) -> str:
    """With `picked` hexes, their attacks in full take the place of the objectives' and of the table."""
    blocks = [
        "\n".join(
            [
                wrapped(headline(threats)),
                *(wrapped(each, "  ", "    ") for each, _ in leads(threats, scenario)),
            ]
        )
    ]
    picked = list(picked)
    fought_for = (name for name in threats.prizes if name in {*threats.hexes, *threats.exploitation})
    for name in picked or fought_for:
        threat = threats.on(name)
        title = scenario.board.places[name].title
        lines = [wrapped(each, "  ", "    ") for each in attack_lines(threat, scenario)] if threat else []
        blocks.append("\n".join([f"{title}: {odds_words(threat) if threat else 'no attack found'}", *lines]))
    if threats.hexes and not picked:
        rows = [
            (
                *(scenario.board.places[name].title, each.ratio, f"{each.odds:.2f}"),
                *(str(each.attack), str(each.defense), forces_words(each, scenario)),
            )
            for name, each in threats.hexes.items()
        ]
        table = table_lines(("hex", "odds", "exactly", "attack", "defense", "by"), rows, numeric=(1, 2, 3, 4))
        blocks.append("\n".join(["Direct attacks, each as if the attacker spent everything on it", *table]))
    caveats = "\n".join(wrapped(each) for each in (*threats.notes, MODEL_NOTE))
    return "\n\n".join([*blocks, game, caveats])
