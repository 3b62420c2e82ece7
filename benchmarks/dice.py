"""Contests and exact odds beside `d20` and `icepool`, as ratios in one run."""

import time
from collections.abc import Callable
from itertools import product

import d20
import icepool

from powerpatch.dice import chances
from powerpatch.dice.contest import Contest, Roll, degree_of
from powerpatch.dice.pool import Pool
from powerpatch.dice.rating import Rating
from powerpatch.dice.rolling import RandomTable
from powerpatch.odds import attacks
from powerpatch.odds.contests import contest_odds

PAIRS = list(product(range(9), repeat=2))


def best_times(*works: Callable[[], object], repeats: int) -> list[float]:
    """CPU seconds a call. The contenders take turns, so that a busy machine slows them alike."""
    best = [float("inf")] * len(works)
    for _, (place, work) in product(range(7), enumerate(works)):
        start = time.process_time()
        for _ in range(repeats):
            work()
        best[place] = min(best[place], (time.process_time() - start) / repeats)
    return best


def contests() -> None:
    table = RandomTable()
    contest = Contest(Roll("", "actor", Pool(Rating(3))), Roll("", "opponent", Pool(Rating(2))))

    def ours() -> None:
        table.contest(contest)
        table.events.clear()

    mine, theirs = best_times(ours, lambda: (d20.roll("3d6"), d20.roll("2d6")), repeats=3000)
    print(
        f"A contest with its faces kept: {mine * 1e6:.1f} µs, {theirs / mine:.1f}× as fast as d20"
    )


def odds_table() -> None:
    def ours() -> None:
        for cached in (chances.sum_weights, chances.total_weights, chances.verdict_chances):
            cached.cache_clear()
        for actor, opponent in PAIRS:
            contest_odds(Rating(actor), Rating(opponent))

    def pool(level: int) -> icepool.Die[int]:
        return level @ icepool.d6 if level else (icepool.d6 - 3).clip(0, None)

    def peer() -> None:
        for actor, opponent in PAIRS:
            icepool.map(degree_of, pool(actor), pool(opponent))

    mine, theirs = best_times(ours, peer, repeats=1)
    print(f"The 9×9 table from cold: {mine * 1e3:.1f} ms, {theirs / mine:.1f}× as fast as icepool")


def one_attack() -> None:
    def odds() -> None:
        attacks.attack_odds(attacks.attack_between(*map(Rating, (4, 3, 4, 3)), health=Rating(3)))

    def new_attack() -> None:
        attacks._solve.cache_clear()
        odds()

    fresh, again = best_times(new_attack, odds, repeats=50)
    print(f"One attack’s odds: {fresh * 1e3:.2f} ms warm, {again * 1e3:.2f} ms if asked again")


if __name__ == "__main__":
    contests()
    odds_table()
    one_attack()
