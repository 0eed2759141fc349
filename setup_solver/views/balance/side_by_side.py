"""Several scorecards in one table for each topic, each beside the first."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from setup_solver.analysis.scorecard.card import NOT_HERE, Scorecard
from setup_solver.views.balance.scorecard import (
    NO_WINNER,
    TOPIC_TITLES,
    difference_sentences,
    topic_basis,
    topic_notes,
)
from setup_solver.views.balance.section import Section

# By the name that heads each one's column.
Cards = Mapping[str, Scorecard]
_LEANS = {
    "axis": "differences that favor the Axis",
    "enemies": "differences that favor its enemies",
    "tilt": "tilt to the Axis",
    "distance": "distance",
}


def comparison_sentences(cards: Cards) -> list[str]:
    first, *others = cards
    said = [f"{name}, beside {first}: {' '.join(difference_sentences(cards[name]))}" for name in others]
    return [*said, NO_WINNER]


def comparison_tables(cards: Cards, verdicts: list[str]) -> Iterator[Section]:
    heads, numeric = ["", *cards], range(1, len(cards) + 1)
    leans = [card.lean for card in cards.values()]
    rows = [["a legal setup", *verdicts]]
    rows += [[words, *(f"{each[key]:g}" for each in leans)] for key, words in _LEANS.items()]
    note = (
        "The distance is the mean gap between two scorecards' figures, in percent, and the tilt is that mean "
        "with gaps against the Axis below 0. Both weigh every figure alike, as no player would."
    )
    yield Section("lean", f"Beside {heads[1]}", "", heads, rows, numeric, notes=[note])
    for topic, title in TOPIC_TITLES.items():
        columns = [{each.key: each for each in card.scores if each.topic == topic} for card in cards.values()]
        if scores := [score for column in columns for score in column.values()]:
            rows = [
                [key, *(column[key].text if key in column else NOT_HERE for column in columns)]
                for key in dict.fromkeys(each.key for each in scores)
            ]
            key, notes = topic.replace(" ", "-"), topic_notes(scores)
            yield Section(key, title, "", heads, rows, numeric, notes=notes, basis=topic_basis(scores))
