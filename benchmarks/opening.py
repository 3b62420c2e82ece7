"""Does a long log slow a campaign down? Run: python benchmarks/opening.py

Prints each time with 100,000 logged commands, as a ratio to that with 1,000. Near 1 is no slower.
"""

import statistics
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from powerpatch.campaign.campaign import Campaign
from powerpatch.campaign.demo import fill_with_demo
from powerpatch.campaign.library import open_campaign
from powerpatch.rules.combat.commands.pacing import EndTurn
from powerpatch.rules.combat.fight import FIGHT

SHORT, LONG = 1_000, 100_000
ROUNDS = 200
_SAMPLES = 20


def pad_log(campaign: Campaign, commands: int) -> None:
    """Lengthen the log of a campaign with a fight to `commands` entries, leaving the fight as is.

    A few turns are really played and rolled back, and their rows copied with a request id each.
    The copies are only history: they cannot be undone.
    """
    with campaign.database.transaction(write=True) as connection:
        (have,) = connection.execute("SELECT count(*) FROM log").fetchone()
        connection.execute("SAVEPOINT sample")
        for seed in range(_SAMPLES):
            campaign.perform(EndTurn(), seed=seed, asks_people=False)
        samples = connection.execute(
            "SELECT scope, seat, at, play, changes FROM log ORDER BY id DESC LIMIT ?", (_SAMPLES,)
        ).fetchall()
        connection.execute("ROLLBACK TO sample")
        connection.executemany(
            "INSERT INTO log (scope, seat, at, play, changes) VALUES (?, ?, ?, ?, ?)",
            (samples[number % _SAMPLES] for number in range(have, commands)),
        )
        connection.execute(
            "INSERT INTO requests SELECT hex(randomblob(16)), scope, id FROM log WHERE id > ?",
            (have,),
        )


def open_and_read(campaign: Campaign) -> None:
    with open_campaign(campaign.path) as opened, opened.read() as (_, log):
        assert opened.fight()
        assert log.recent(FIGHT, 12)


def perform(campaign: Campaign) -> None:
    campaign.perform(EndTurn(), asks_people=False, request_id=str(time.perf_counter_ns()))


def undo_and_redo(campaign: Campaign) -> None:
    campaign.undo()
    campaign.redo()


def medians(work: Callable[[Campaign], None], campaigns: list[Campaign]) -> list[float]:
    """The campaigns take turns, so that a busy machine slows them alike."""
    times: list[list[float]] = [[] for _ in campaigns]
    for _ in range(ROUNDS):
        for campaign, taken in zip(campaigns, times, strict=True):
            start = time.perf_counter()
            work(campaign)
            taken.append(time.perf_counter() - start)
    return [statistics.median(taken) for taken in times]


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        Campaign(Path(folder, "short.powerpatch"), create=True) as short,
        Campaign(Path(folder, "long.powerpatch"), create=True) as long,
    ):
        for campaign, commands in ((short, SHORT), (long, LONG)):
            fill_with_demo(campaign)
            pad_log(campaign, commands)
        print(f"{'':16}{SHORT:>10,}{LONG:>10,}{'ratio':>8}")
        for work in (open_and_read, perform, undo_and_redo):
            few, many = medians(work, [short, long])
            name = work.__name__.replace("_", " ")
            print(f"{name:16}{few * 1000:7.2f} ms{many * 1000:7.2f} ms{many / few:8.2f}")


if __name__ == "__main__":
    main()
