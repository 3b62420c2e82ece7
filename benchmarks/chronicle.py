"""Do ten times the scenes cost more than ten times as much? Run: python benchmarks/chronicle.py

A scene is played twice alike, by the lab's tactics. The second playing leaves the fight just as it
found it, so copies of its log make a sound campaign of any length.
"""

import shutil
import sqlite3
import tempfile
import time
from contextlib import closing
from pathlib import Path
from statistics import mean

from fastapi.testclient import TestClient

from powerpatch.campaign.autoplay import autoplay
from powerpatch.campaign.campaign import Campaign
from powerpatch.campaign.play.fights import StartFight
from powerpatch.files.encounters import read_encounter
from powerpatch.web.app import create_app
from powerpatch.web.session import Session

SCENE = Path(__file__).parents[1] / "tests" / "cases" / "museum" / "heist.yaml"
SIZES = (30, 300)
ACTIONS = 30
RUNS = 7
KEY = "a-key-for-the-benchmark"
# Spaces make each copy's text its own, or it would be decoded only once.
COPY = """INSERT INTO log (scope, seat, at, play, changes)
    SELECT scope, seat, at, play || ?, changes FROM log WHERE id > ? AND id <= ? ORDER BY id"""


def play_twice(path: Path) -> tuple[int, int]:
    """The ids that end each of two scenes, which are played alike."""
    ends = []
    with Campaign(path, create=True) as campaign:
        encounter = read_encounter(SCENE)
        campaign.perform(StartFight(encounter=encounter), seed=1, asks_people=False)
        for _ in range(2):
            campaign.perform(StartFight(encounter=encounter, fresh=True), seed=1, asks_people=False)
            ends.append(autoplay(campaign, {}, everyone=True, most=ACTIONS, seed=1).entries[-1].id)
    return ends[0], ends[1]


def seconds(page: str, path: Path) -> list[float]:
    """Just after the campaign is opened, and then again."""
    times, headers = [], {"Authorization": f"Bearer {KEY}"}
    with Campaign(path) as campaign:
        app = create_app(Session(campaign, KEY))
        with TestClient(app, base_url="http://127.0.0.1", headers=headers) as client:
            client.get("/settings").raise_for_status()
            for _ in range(2):
                start = time.process_time()
                response = client.get(page)
                times.append(time.process_time() - start)
                assert "Gilt" in response.text, f"{page} does not tell of the scene"
    return times


def mean_seconds(page: str, paths: list[Path]) -> list[list[float]]:
    """The campaigns take turns, so that a busy machine slows them alike.

    It is not the best time, since only a short run can dodge the garbage collector.
    """
    rounds = [[seconds(page, path) for path in paths] for _ in range(RUNS)]
    by_path = zip(*rounds, strict=True)
    return [[mean(times) for times in zip(*runs, strict=True)] for runs in by_path]


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        played = Path(folder, "played.powerpatch")
        ends, paths = play_twice(played), [Path(folder, f"{size}.powerpatch") for size in SIZES]
        for size, path in zip(SIZES, paths, strict=True):
            with closing(sqlite3.connect(shutil.copy(played, path))) as connection, connection:
                connection.executemany(COPY, ((" " * n, *ends) for n in range(1, size - 2)))
        pages = {
            "The chronicle": "/chronicle?players=true",
            "An early scene's page": f"/chronicle/{ends[0] + 1}?players=true",
            "The cast, with fates": "/cast",
            "The whole recap, as a comic": "/chronicle/recap?players=true",
        }
        print(f"{'':30}{f'first time, {SIZES[1]} scenes':>24}{'ratio':>7}{'again':>10}{'ratio':>7}")
        for name, page in pages.items():
            few, many = mean_seconds(page, paths)
            cold, warm = (f"{b * 1000:,.0f} ms{b / a:7.1f}" for a, b in zip(few, many, strict=True))
            print(f"{name:30}{cold:>31}{warm:>17}")


if __name__ == "__main__":
    main()
