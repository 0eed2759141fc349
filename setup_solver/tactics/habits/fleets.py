"""Where ships lie: in a few balanced groups, in the main ports of each sea."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass

from setup_solver.tactics.habits.muster import NAVAL, Hand, Muster, draw
from setup_solver.tactics.habits.survey import Survey
from setup_solver.tactics.habits.weights import PlacementWeights

# A fleet forms a group for about every so many factors, and two as soon as it has the second number.
_GROUP_FACTORS, _TWO_GROUPS, _MOST_GROUPS = 34, 16, 5
# A port keeps this much of its weight for each group that lies on its front already.
_SAME_SEA = 0.15
# A port with less of the best port's weight than this gets no group of its own.
_MINOR_PORT = 0.1


@dataclass(slots=True)
class _Group:
    share: float
    factors: int = 0
    escorts: int = 0


def form_fleets(survey: Survey, weights: PlacementWeights, muster: Muster) -> None:
    groups: dict[int, _Group] = {}
    for unit, bit, number in muster.field.ships[muster.nation]:
        group = groups.setdefault(bit, _Group(1))
        group.factors += unit.factor * number
        group.escorts += number * (not unit.info.carries)
    tonnage: dict[int, int] = defaultdict(int)
    for hand in muster.hands[NAVAL]:
        tonnage[hand.spots] += hand.kind[1].factor * hand.left
    for spots in sorted(tonnage, key=tonnage.__getitem__, reverse=True):
        factors = sum(number for others, number in tonnage.items() if others & spots)
        _open_groups(survey, weights.of(muster.nation, NAVAL, spots), factors, groups, muster)
    # Each class of ship is shared out on its own, so that every group gets some of each.
    classes: dict[tuple[bool, str], list[Hand]] = defaultdict(list)
    for hand in muster.hands[NAVAL]:
        info = hand.kind[1].info
        classes[bool(info.carries), "" if info.named else info.name].append(hand)
    for _, hands in sorted(classes.items()):
        muster.random.shuffle(hands)
        _share_out(muster, hands, groups)


def _open_groups(
    survey: Survey, ports: dict[int, float], factors: int, groups: dict[int, _Group], muster: Muster
) -> None:
    """Choose ports until the ships that may lie in these have as many groups as they need."""
    spots, best = survey.board.spots, max(ports.values(), default=0)
    wanted = round(factors / _GROUP_FACTORS + muster.random.random() - 0.3)
    wanted = min(max(wanted, 1 + (factors >= _TWO_GROUPS)), _MOST_GROUPS)
    free = {
        bit: weight for bit, weight in ports.items() if bit not in groups and weight >= best * _MINOR_PORT
    }
    while free and len(chosen := [bit for bit in groups if bit in ports]) < wanted:
        seas = [spots[bit].front for bit in chosen]
        bit = draw(
            muster.random,
            {bit: each**2 * _SAME_SEA ** (2 * seas.count(spots[bit].front)) for bit, each in free.items()},
        )
        groups[bit] = _Group((free.pop(bit) / best) ** 0.4 * muster.random.uniform(0.85, 1.15))


def _share_out(muster: Muster, hands: list[Hand], groups: dict[int, _Group]) -> None:
    dealt = dict.fromkeys(groups, 0.0)
    for hand in hands:
        unit = hand.kind[1]
        open_to = [bit for bit in groups if hand.spots >> bit & 1]
        if unit.info.carries:
            open_to = [bit for bit in open_to if groups[bit].escorts] or open_to
        while hand.left and open_to:
            bit = min(open_to, key=lambda bit: (dealt[bit] + groups[bit].factors / 8 + 1) / groups[bit].share)
            # A large flotilla goes out a few ships at a time.
            if number := muster.put(hand, bit, hand.left // (2 * len(open_to)) or 1):
                dealt[bit] += unit.factor * number
                groups[bit].factors += unit.factor * number
                groups[bit].escorts += number * (not unit.info.carries)
            else:
                open_to.remove(bit)
