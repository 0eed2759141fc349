"""Words the finding for a requirement that a sheet breaks, certainly or perhaps."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from setup_solver.game.names import with_article
from setup_solver.game.setup import Placement
from setup_solver.rules.findings import Finding
from setup_solver.rules.quantities import TermCounts, constant_of, span_of, terms_of
from setup_solver.rules.reading import NOTHING
from setup_solver.rules.ruleset import Ruleset
from setup_solver.rules.tally import AllOf, Node, Requirement, Tally
from setup_solver.rules.wording.doubts import doubts_about
from setup_solver.rules.wording.numbers import Standing, counted_text, placement_text, standing_of, where_text
from setup_solver.rules.wording.phrases import MOST_LISTED, amount_text, joined, sentence


class _Miss(NamedTuple):
    """How a tally, or a branch of several, is missed."""

    text: str
    nations: tuple[str, ...]
    counted: list[Placement]
    standing: Standing | None


def _subject(nations: Sequence[str]) -> str:
    names = joined(map(with_article, nations), most=MOST_LISTED) or "the sheet"
    return f"{names[0].upper()}{names[1:]} {'have' if len(nations) > 1 else 'has'}"


class _Breach:
    def __init__(
        self, ruleset: Ruleset, requirement: Requirement, count: TermCounts, placements: Sequence[Placement]
    ) -> None:
        self._ruleset, self._requirement, self._count = ruleset, requirement, count
        self._placements, self._rule = placements, requirement.rule

    def of(self, node: Node) -> _Miss:
        if isinstance(node, Tally):
            return self._of_tally(node, certain=not node.outcome(self._count).possibly)
        outcomes = {branch: branch.outcome(self._count) for branch in node.branches}
        failed = [each for each, outcome in outcomes.items() if not outcome.possibly]
        if not (failed and isinstance(node, AllOf)):
            failed = [each for each, outcome in outcomes.items() if not outcome.certainly]
        misses = list(map(self.of, failed))
        if len(misses) == 1:
            return misses[0]
        only_bans = all(isinstance(each, Tally) and constant_of(each.most) == NOTHING for each in failed)
        if isinstance(node, AllOf) or only_bans:
            text = " ".join(dict.fromkeys(each.text for each in misses))
        else:
            ways = " ".join(f"({number}) {each.text}" for number, each in enumerate(misses, 1))
            sure = "" if not node.outcome(self._count).possibly else "certainly "
            none = "Neither way" if len(misses) == 2 else f"None of its {len(misses)} ways"
            text = f"{none} is {sure}met. {ways}"
        nations = tuple(dict.fromkeys(name for each in misses for name in each.nations))
        return _Miss(text, nations, [entry for each in misses for entry in each.counted], None)

    def _counted(self, tally: Tally, certain: bool) -> list[Placement]:
        places, terms = self._ruleset.board.places, list(terms_of(tally.amount, raising=True))

        def counts(each: Placement) -> bool:
            weights = (term.weight(each.nation, each.unit, places[each.place]) for term in terms)
            return any(weight.low if certain else weight.high for weight in weights)

        return list(filter(counts, self._placements))

    def _of_tally(self, tally: Tally, certain: bool) -> _Miss:
        counted = self._counted(tally, certain)
        have, least, most = standing_of(tally, self._count, certain)
        too_many = most is not None and have > most
        nations = tuple(dict.fromkeys(each.nation for each in counted)) if too_many else tally.nations
        span, at_most, term = span_of(tally.amount, self._count), too_many != certain, tally.term
        if too_many and term and any(term.weigh(each.unit).is_vague for each in self._counted(tally, False)):
            # A unit without a BRP value leaves no highest total to show.
            have, at_most = span.low, False
        amount = counted_text(self._ruleset, tally, have)
        if span.is_vague and (have or not at_most):
            amount = f"{'at most' if at_most else 'at least' if have else 'perhaps'} {amount}"
        standing, has = Standing(have, least, most), f"{_subject(nations)} {amount}"
        limit = most if too_many else least
        if self._requirement.to_build:
            text = f"{has} available for this, and must build {(least or 0) - have} to reach {least}."
            return _Miss(text, nations, [], standing)
        if self._rule.each == "ship" and tally.unit:
            text = f"The {tally.unit.name} is on the sheet {'twice' if have == 2 else f'{have} times'}."
        elif too_many and constant_of(tally.most) == NOTHING:
            text = f"{_subject(nations)} {self._forbidden(tally, counted)}."
        elif limit is None:
            text = f"{has} {where_text(tally)}."
        elif certain:
            text = f"{has} {where_text(tally)}{self._comparison(have, limit, too_many)}."
        else:
            text = f"{has} {where_text(tally)}, against a {'limit' if too_many else 'minimum'} of {limit}."
        return _Miss(text, nations, counted, standing)

    def _forbidden(self, tally: Tally, counted: Sequence[Placement]) -> str:
        listed = joined((placement_text(self._ruleset, each) for each in counted), most=MOST_LISTED)
        at_setup = self._ruleset.scenario.at_setup
        lack = "is not among its At Start forces" if at_setup else "is not in its pool this turn"
        return f"{listed}, but that unit {lack}" if tally.unit else listed

    def _comparison(self, have: int, limit: int, too_many: bool) -> str:
        """How a count stands to the limit that it certainly misses."""
        gap = f"{have - limit} too many" if too_many else f"{limit - have} short"
        if not self._requirement.binds:
            return f", which is more than {limit}" if too_many else f", {gap} of {limit}"
        if self._rule.each == "counter" and self._ruleset.scenario.at_setup:
            return f"; its At Start forces have {limit} ({gap})"
        return f"; the {'most' if too_many else 'least'} allowed is {limit} ({gap})"


def finding_for(
    ruleset: Ruleset,
    requirement: Requirement,
    count: TermCounts,
    placements: Sequence[Placement],
    certain: bool,
) -> Finding:
    rule = requirement.rule
    text, nations, counted, standing = _Breach(ruleset, requirement, count, placements).of(requirement.demand)
    doubts = [] if certain else doubts_about(ruleset, requirement, count, placements)
    have, least, most = standing or (None, None, None)
    places = [each.place for each in counted] or [requirement.place] * bool(requirement.place)
    return Finding(
        rule.id,
        rule.kind,
        rule.cites,
        " ".join([sentence(rule.text), text, *doubts]),
        nations[0] if len(nations) == 1 else None,
        have,
        least,
        most,
        tuple(sorted({each.line for each in counted if each.line})),
        tuple(dict.fromkeys(places)),
    )


def waiting_note(requirement: Requirement, count: TermCounts) -> Finding | None:
    """The note for a rule that is off, because a garrison that comes before it cannot be filled."""
    short = [each for each in requirement.shortages if each.outcome(count).certainly]
    if not short:
        return None
    rule, nations = requirement.rule, requirement.nations
    lacking = (
        amount_text(each.selection, span_of(each.most, count).low + 1 - span_of(each.amount, count).high)
        for each in short
        if each.most
    )
    message = (
        f"The units asked for {rule.where or 'by this rule'} are not required for now: "
        f"{joined(map(with_article, nations))} must first build {joined(lacking)} {where_text(short[0])}."
    )
    return Finding(rule.id, rule.kind, rule.cites, message, nations[0] if len(nations) == 1 else None)
