"""The exact chances of totals and contests, in integer weights."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from itertools import combinations_with_replacement
from math import factorial, prod

from powerpatch.dice.contest import ACTOR, Degree, Terms, Verdict, keep_higher, reroll_order
from powerpatch.dice.pool import SIDES, Dice

Weights = Mapping[int, int]
Policies = tuple[frozenset[Degree], frozenset[Degree]]

NO_REROLLS: Policies = (frozenset(), frozenset())


def with_edge(faces: tuple[int, ...], new_face: int) -> int:
    """The dice's sum when the lowest is rerolled and the higher face kept (V4)."""
    return sum(faces) + max(new_face - min(faces), 0)


@lru_cache(maxsize=256)
def sum_weights(number: int, sides: int = SIDES) -> Weights:
    weights: Weights = {0: 1}
    for _ in range(number):
        grown: Counter[int] = Counter()
        for pips, weight in weights.items():
            for face in range(1, sides + 1):
                grown[pips + face] += weight
        weights = grown
    return weights


@lru_cache(maxsize=4096)
def total_weights(dice: Dice) -> Weights:
    """How many ways there are to reach each total, lowest total first."""
    sums = _edge_weights(dice.number) if dice.edge else sum_weights(dice.number)
    weights: Counter[int] = Counter()
    below = 0
    for pips in sorted(sums):
        weights[dice.total(pips)] += (below + sums[pips]) ** dice.best_of - below**dice.best_of
        below += sums[pips]
    return weights


def chance_to_improve(terms: Terms, side: int, totals: tuple[int, int]) -> Fraction:
    weights = total_weights(terms.dice[side])
    better = sum(w for total, w in weights.items() if terms.improves(side, totals, total))
    return Fraction(better, sum(weights.values()))


@lru_cache(maxsize=65536)
def verdict_chances(terms: Terms, policies: Policies = NO_REROLLS) -> Mapping[Verdict, Fraction]:
    """Solve a contest in which each side rerolls on the degrees in its policy."""
    weights = _exchange_weights(terms, policies) if any(policies) else _plain_weights(terms)
    if terms.repeats(Degree.TIE):
        weights.pop(Verdict(Degree.TIE), None)
    whole = sum(weights.values())
    chances: dict[Verdict, Fraction] = {}
    for verdict, weight in weights.items():
        share = Fraction(weight, whole)
        if not terms.repeats(verdict.degree):
            chances[verdict] = chances[verdict] + share if verdict in chances else share
            continue
        # A reroll made the tie: the contest starts over, and the points stay spent.
        spent = verdict.rerolled
        left = (frozenset() if spent[0] else policies[0], frozenset() if spent[1] else policies[1])
        for again, chance in verdict_chances(terms, left).items():
            both = (spent[0] or again.rerolled[0], spent[1] or again.rerolled[1])
            final = Verdict(again.degree, both)
            chances[final] = chances.get(final, 0) + share * chance
    return chances


@lru_cache(maxsize=16)
def _edge_weights(number: int) -> Weights:
    weights: Counter[int] = Counter()
    for faces in combinations_with_replacement(range(1, SIDES + 1), number):
        orders = factorial(number) // prod(map(factorial, Counter(faces).values()))
        for new_face in range(1, SIDES + 1):
            weights[with_edge(faces, new_face)] += orders
    return weights


def _plain_weights(terms: Terms) -> dict[Verdict, int]:
    actor, opponent = map(total_weights, terms.dice)
    weights = dict.fromkeys(Degree, 0)
    for ours, our_weight in actor.items():
        for theirs, their_weight in opponent.items():
            weights[terms.degree((ours, theirs))] += our_weight * their_weight
    return {Verdict(degree): weight for degree, weight in weights.items() if weight}


def _exchange_weights(terms: Terms, policies: Policies) -> dict[Verdict, int]:
    """Weights over both first rolls and both rerolls, whether or not those are made."""
    throws = [total_weights(dice) for dice in terms.dice]
    ways = [sum(weights.values()) for weights in throws]

    def rerolls(side: int, totals: tuple[int, int]) -> bool:
        degree = terms.degree(totals)
        return (
            degree in policies[side]
            and not terms.repeats(degree)
            and terms.could_improve(side, totals)
        )

    verdicts: Counter[Verdict] = Counter()
    answered: Counter[tuple[int, tuple[int, int]]] = Counter()
    for ours, our_weight in throws[0].items():
        for theirs, their_weight in throws[1].items():
            totals, weight = (ours, theirs), our_weight * their_weight
            degree = terms.degree(totals)
            first, second = reroll_order(degree)
            if not rerolls(first, totals):
                verdicts[Verdict(degree)] += weight * ways[first] * ways[second]
                continue
            spent = (first == ACTOR, first != ACTOR)
            for new_total, new_weight in throws[first].items():
                now = keep_higher(totals, first, new_total)
                if terms.degree(now) is not degree and rerolls(second, now):
                    answered[second, now] += weight * new_weight
                else:
                    verdicts[Verdict(terms.degree(now), spent)] += (
                        weight * new_weight * ways[second]
                    )
    for (second, totals), weight in answered.items():
        for new_total, new_weight in throws[second].items():
            final = terms.degree(keep_higher(totals, second, new_total))
            verdicts[Verdict(final, (True, True))] += weight * new_weight
    return verdicts
