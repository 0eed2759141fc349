"""A scorecard in words: a few sentences on whom the differences favor, and a small table for each topic."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from setup_solver.analysis.scorecard import score as topics
from setup_solver.analysis.scorecard.card import Pairing, Scorecard
from setup_solver.analysis.scorecard.score import MODELLED, PROVEN, UNKNOWN, Score
from setup_solver.rules.wording import joined
from setup_solver.views.balance.section import Section, title_of
from setup_solver.views.report_text import plural

TOPIC_TITLES = {
    topics.FIRST_TURN: "The first turn",
    topics.SURPRISE: "Russia's border",
    topics.FORCES: "Forces At Start, in BRPs and in factors",
    topics.ECONOMY: "Economy",
    topics.POLITICS: "Politics",
    topics.ARRIVALS: "Arrivals, in BRPs of units",
}
NO_WINNER = "The scorecard names no winner."
_MOST_NAMED = 3
# What a table's title or its other columns make plain.
_UNDERSTOOD = ("at start ", "arrivals in ", " of garrisons", " to its enemies")


def _side_words(side: str) -> str:
    return side if side == topics.RUSSIA else f"the {side}"


def _difference(pairing: Pairing) -> str:
    modelled = ", modelled" * pairing.score.modelled
    return f"{pairing.score.words} ({' against '.join(pairing.texts)}{modelled})"


def _weightiest(pairings: Sequence[Pairing]) -> list[Pairing]:
    """Each topic's leading figure first, where it differs most; then each topic's next, and so on."""
    ordered = sorted(pairings, key=lambda each: -each.gap)
    ranks: dict[Pairing, tuple[int, int]] = {}
    for place, topic in enumerate(TOPIC_TITLES):
        names = list(dict.fromkeys(each.score.name for each in pairings if each.score.topic == topic))
        own = sorted(
            (each for each in ordered if each.score.topic == topic),
            key=lambda each: names.index(each.score.name),
        )
        ranks |= {each: (rank, place) for rank, each in enumerate(own)}
    return sorted(pairings, key=ranks.__getitem__)


def _attacks(scores: Sequence[Score]) -> list[str]:
    return list(dict.fromkeys(each.subject for each in scores if each.topic == topics.FIRST_TURN))


def difference_sentences(card: Scorecard) -> Iterator[str]:
    for side, pairings in sorted(card.favors.items(), key=lambda item: -len(item[1])):
        named = joined([*map(_difference, _weightiest(pairings))], most=_MOST_NAMED)
        verb = "favors" if len(pairings) == 1 else "favor"
        yield f"{plural(len(pairings), 'difference')} {verb} {_side_words(side)}: {named}."
    if not card.favors:
        yield "No figure that both scenarios know differs in a side's favor."
    own, other = _attacks(card.scores), _attacks(card.reference_scores)
    if set(own) != set(other):
        yield (
            f"The first turn differs in kind. Here: {'; '.join(own) or 'no attack'}. "
            f"There: {'; '.join(other) or 'no attack'}."
        )
    both = [each for each in card.pairings if each.own and each.reference and each.score.more_favors]
    if unknown := sum(each.values is None for each in both):
        yield f"{unknown} of {len(both)} figures cannot be compared, being unknown in one scenario or both."


def sentences_of(card: Scorecard) -> list[str]:
    closing = f"{NO_WINNER} A ? marks what is unknown."
    if card.is_own_reference:
        return ["This is the reference itself: other scenarios' scorecards are set beside it.", closing]
    return [
        f"Beside {title_of(card.reference)}, whose figures are in brackets:",
        *difference_sentences(card),
        closing,
    ]


def topic_basis(scores: Sequence[Score]) -> str:
    known = {each.basis for each in scores} - {UNKNOWN}
    return MODELLED if MODELLED in known else PROVEN if known else UNKNOWN


def topic_notes(scores: Sequence[Score]) -> list[str]:
    return list(dict.fromkeys(each.note for each in scores if each.note))


def _head(name: str) -> str:
    for words in _UNDERSTOOD:
        name = name.replace(words, "")
    return name


def _cell(card: Scorecard, pairing: Pairing) -> str:
    text, other = ("?" if text == UNKNOWN else text for text in pairing.texts)
    return text if card.is_own_reference else f"{text} ({other})"


def _first_turn_table(card: Scorecard) -> Section:
    """A row for each target of this scenario's attacks. The sentences name the reference's other attacks."""
    pairings = [each for each in card.pairings if each.own and each.score.topic == topics.FIRST_TURN]
    rows, targets = list[list[str]](), dict[str, list[str]]()
    for index, each in enumerate(pairings):
        score, target = each.score, each.score.name.removeprefix("odds on ")
        is_repeat = index and pairings[index - 1].score.subject == score.subject
        rows.append(["" if is_repeat else score.subject, target, _cell(card, each)])
        if score.note:
            targets.setdefault(score.note, []).append(score.words.removeprefix("the odds on "))
    notes = [
        f"On {joined(dict.fromkeys(names))}: {note[0].lower()}{note[1:]}" for note, names in targets.items()
    ]
    return Section(
        topics.FIRST_TURN.replace(" ", "-"),
        TOPIC_TITLES[topics.FIRST_TURN],
        "",
        ["attack", "on", "odds to 1"],
        rows,
        (2,),
        notes=notes or ["No attack is allowed."] * (not rows),
        basis=topic_basis([each.score for each in pairings]) if rows else "",
        changed={(index, 2) for index, each in enumerate(pairings) if each.gap},
    )


def _topic_table(card: Scorecard, topic: str) -> Section:
    """A row for each subject, and a column for each figure."""
    pairings = [each for each in card.pairings if each.score.topic == topic]
    own = [each.own for each in pairings if each.own]
    names = list(dict.fromkeys(each.score.name for each in pairings))
    cells: dict[str, dict[str, str]] = {}
    for each in pairings:
        cells.setdefault(each.score.subject, {})[each.score.name] = _cell(card, each)
    rows = [[subject, *(row.get(name, "") for name in names)] for subject, row in cells.items()]
    places = list(cells)
    changed = {
        (places.index(each.score.subject), names.index(each.score.name) + 1) for each in pairings if each.gap
    }
    notes = [" ".join(topic_notes(own))] if topic_notes(own) else []
    return Section(
        topic.replace(" ", "-"),
        TOPIC_TITLES[topic],
        "",
        ["", *map(_head, names)],
        rows,
        range(1, len(names) + 1),
        notes=notes,
        basis=topic_basis(own) if own else "",
        changed=changed,
        inline=topic in (topics.SURPRISE, topics.POLITICS),
    )


def scorecard_tables(card: Scorecard) -> list[Section]:
    present = {each.score.topic for each in card.pairings}
    tables = (_topic_table(card, topic) for topic in TOPIC_TITLES if topic in present - {topics.FIRST_TURN})
    return [*[_first_turn_table(card)] * (topics.FIRST_TURN in present), *tables]
