"""For each attack that the opening allows: the odds on the capital and the front, and what they cost."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from math import inf

from setup_solver.analysis.ranges import valued_term
from setup_solver.analysis.scorecard.score import ALLIES, AXIS, FIRST_TURN, RUSSIA, Score
from setup_solver.analysis.study import Depth, Study
from setup_solver.analysis.trade_offs import Step, TradeOff
from setup_solver.game.outbreak import Attack
from setup_solver.game.rule import Selection
from setup_solver.rules.compile import compile_rules
from setup_solver.rules.ruleset import Ruleset
from setup_solver.rules.wording import joined
from setup_solver.solver.clock import announce, deadline_in
from setup_solver.solver.generate.generator import Generator
from setup_solver.tactics.best.contest import contest_of, target_of
from setup_solver.tactics.best.legal import Counts
from setup_solver.tactics.best.outcome import OPEN, BestOdds, odds_of
from setup_solver.tactics.best.search import BestSearch
from setup_solver.tactics.habits.planner import Planner
from setup_solver.tactics.odds.battleground import Battleground
from setup_solver.tactics.war import War

# The most rounds of a quick search for a defense, and the seconds after which even a thorough one ends.
_QUICK_ROUNDS, _THOROUGH_SECONDS = 6, 300
# A figure has to be a number, so a hex that is entered without a fight counts as these odds.
_OPEN_ODDS = 99.0
# A trade-off is given for odds of 1:1, 2:1 and so on, up to this.
_HIGHEST_STEP = 6
_MANY_HOUSE_RULES = 30
_SEED = 0


class FirstTurn:
    """The figures of one study. Every attack starts from the same ordinary setup."""

    def __init__(self, study: Study, depth: Depth) -> None:
        self._study, self._scenario, self._depth = study, study.scenario, depth
        self._war = War(study.scenario)
        self.scores: list[Score] = []
        self.trade_offs: list[TradeOff] = []
        for attack in self._war.attacks:
            self._add(Battleground(study.scenario, attack, self._war))

    @property
    def _rounds(self) -> int | None:
        """Many house rules make every round slow."""
        house_rules = sum(not rule.origin for rule in self._scenario.rules)
        return None if self._depth.thorough else _QUICK_ROUNDS if house_rules <= _MANY_HOUSE_RULES else 1

    def _unknown(self, attack: Attack) -> list[str]:
        forces = self._scenario.forces
        sides = (*attack.attackers, *attack.defenders)
        return [name for name in sides if name in forces and not forces[name].complete]

    @cached_property
    def _ruleset(self) -> Ruleset:
        known = (each for each in self._war.attacks if not self._unknown(each))
        fighting = {name for each in known for name in (*each.attackers, *each.defenders)}
        armed = (name for name, forces in self._scenario.forces.items() if forces.at_start)
        return compile_rules(self._scenario, [name for name in armed if name in fighting])

    @cached_property
    def _planner(self) -> Planner:
        return Planner(self._ruleset)

    @cached_property
    def _usual(self) -> Counts:
        generator = Generator(self._ruleset, self._planner, seed=_SEED)
        return {} if generator.stuck else next(generator.setups(1))

    def _name(self, hex_id: str) -> str:
        return next(iter(self._scenario.terrain.hexes[hex_id].cities), hex_id)

    def _leaders(self, side: Sequence[str]) -> str:
        nations = self._scenario.nations
        return joined(
            [name for name in side if name in nations and nations[name].status == "major"] or side[:1]
        )

    def _blank(self, attack: Attack, name: str, words: str) -> Score:
        sides = (self._war.side(each[0]) for each in (attack.attackers, attack.defenders))
        gains, loses = (side if side in (AXIS, ALLIES, RUSSIA) else "" for side in sides)
        loses = loses or (ALLIES if gains == AXIS else AXIS)
        subject = " against ".join(map(self._leaders, (attack.attackers, attack.defenders)))
        return Score(FIRST_TURN, subject, name, None, words, gains, loses if gains else "", modelled=True)

    def _add(self, ground: Battleground) -> None:
        attack = ground.attack
        capital = target_of(ground, attack.defenders, self._war) if ground.capitals else None
        city = self._name(capital) if capital else ""
        on_capital = self._blank(attack, f"odds on {city}", f"the odds on {city}")
        words = f"the odds on the weakest hex of {attack.defenders[0]}"
        # It comes from one ordinary setup, so a difference in it may be chance.
        on_front = replace(
            self._blank(attack, "odds on the weakest hex", words), more_favors="", less_favors=""
        )
        if (unknown := self._unknown(attack)) or not self._usual:
            note = f"The forces of {joined(unknown, most=3)} are not known." if unknown else ""
            self.scores += (replace(each, note=note) for each in [on_capital] * bool(capital) + [on_front])
            return
        announce(f"Finding the odds of {on_front.subject}")
        deadline = deadline_in(_THOROUGH_SECONDS) if self._depth.thorough else inf
        search = BestSearch(self._ruleset, self._planner, (), _SEED, self._usual, deadline, may_settle=False)
        weakest = search.replies(ground).weakest()
        if capital:
            contest = contest_of(ground, capital, attack.attackers, attack.defenders)
            best = search.defend(contest, False, self._rounds)
            score = _with_odds(on_capital, best.odds, _proof(best))
            lower = f"{best.bound:.2f} to" if best.bound else "at most"
            self.scores.append(score if best.optimal else replace(score, shown=f"{lower} {score.shown}"))
            if self._depth.details and best.odds >= 1:
                self.trade_offs += self._trade_offs(search, ground, best)
        note = "No defended hex of an ordinary setup can be attacked."
        if weakest:
            note = f"The best direct attack on one ordinary setup, at {self._name(weakest.way.target)}."
        self.scores.append(_with_odds(on_front, odds_of(weakest.odds) if weakest else 0, note))

    def _other_fronts(self, attack: Attack) -> Iterator[tuple[str, Selection]]:
        for front in self._study.war_fronts:
            for own, other in (front.sides, front.sides[::-1]):
                is_other = set(other.selection.nations).isdisjoint(attack.defenders)
                if is_other and attack.attackers[0] in own.selection.nations:
                    yield front.name, replace(own.selection, nations=attack.attackers[:1])

    def _trade_offs(self, search: BestSearch, ground: Battleground, best: BestOdds) -> Iterator[TradeOff]:
        city = self._name(best.target)
        aims: Sequence[tuple[str, int]] = (
            [(f"{city} taken unopposed", OPEN)]
            if best.odds == inf
            else [(f"{n}:1 on {city}", 100 * n) for n in range(1, min(int(best.odds), _HIGHEST_STEP) + 1)]
        )
        for name, chosen in self._other_fronts(ground.attack):
            term = valued_term(self._ruleset, chosen)
            replies = search.replies(ground, term)
            wanted = [(f"no attack on {city}", 0), *aims]
            left = replies.most_left(term, best.target, [odds for _, odds in wanted])
            steps = tuple(Step(aim, number) for (aim, _), number in zip(wanted, left, strict=False))
            yield TradeOff(ground.attack.attackers[0], name, chosen.measure, steps, modelled=True)


def _with_odds(score: Score, odds: float, note: str) -> Score:
    shown = "open" if odds == inf else f"{odds:.2f}" if odds else "out of reach"
    return replace(score, value=float(min(odds, _OPEN_ODDS)), shown=shown, note=note)


def _proof(best: BestOdds) -> str:
    if best.optimal:
        return "The best reply to the best defense, proven under the model."
    return (
        "The best reply to the best defense found, which comparisons use; no defense gets below a lower "
        "figure shown. A thorough search narrows the two."
    )
