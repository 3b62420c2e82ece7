"""Does a campaign survive being killed? Run: python scripts/killing.py [KILLS [SEED]]

A child process gives a stream of commands, some with pictures, and acknowledges each once it
returns. It is killed (`kill -9`) at a random moment, 100 times by default. After each kill the file
must open, be sound, hold every acknowledged command, and have exactly the state that its log adds
up to, with every picture whole.

Then as many children are killed while they upgrade a campaign of the first release. Each file must
be either just as it was, or upgraded with its command and a backup in the old format.
"""

import itertools
import json
import random
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

from PIL import Image

from powerpatch.base import codec
from powerpatch.base.errors import Refusal
from powerpatch.campaign.archive.backups import backups_of, rotate
from powerpatch.campaign.archive.copies import checked, pool_beside
from powerpatch.campaign.archive.demo import fill_with_demo
from powerpatch.campaign.campaign import Campaign
from powerpatch.campaign.notes.artwork import BACKDROPS, PORTRAITS
from powerpatch.campaign.notes.commands import SaveNote
from powerpatch.campaign.notes.note import NOTES
from powerpatch.campaign.store.changes import ABSENT, moved_to
from powerpatch.campaign.store.database import StorageError
from powerpatch.campaign.store.formats import FORMAT, format_of
from powerpatch.campaign.store.integrity import backup_folder
from powerpatch.campaign.store.log import Play
from powerpatch.campaign.store.pictures import Pictures, name_of
from powerpatch.campaign.store.records import Records
from powerpatch.rules.combat.commands.attacking import MakeAttack
from powerpatch.rules.combat.commands.pacing import EndTurn
from powerpatch.rules.combat.state.fight import FIGHT

LONGEST_RUN = 0.25  # seconds from the first acknowledgement to the kill
FIRST_RELEASE = Path(__file__).parent.parent / "tests/cases/format-1.powerpatch"


def play_until_killed(path: Path, run: str) -> None:
    chance = random.Random(run)
    campaign = Campaign(path)
    with campaign.database.transaction() as connection:
        connection.execute("PRAGMA wal_autocheckpoint = 20")  # so that kills land in these too
    for number in itertools.count():
        give = hand_out_a_picture if number % 10 == 1 else give_a_command
        give(campaign, chance, f"{run}-{number}")
        if chance.random() < 0.02:
            rotate(path)


def give_a_command(campaign: Campaign, chance: random.Random, request: str) -> None:
    actor, target = chance.sample(campaign.fight().combatants, 2)
    attack = MakeAttack(actor=actor.id, targets=(target.id,), free=True)
    command = chance.choice([attack, EndTurn()])
    try:
        campaign.perform(command, asks_people=False, request_id=request)
    except StorageError:
        raise
    except Refusal:  # an illegal move
        return
    print(request, flush=True)
    if command is attack:  # taken back, so that the fight never ends
        campaign.undo(FIGHT, request_id=f"{request}-undo")
        print(f"{request}-undo", flush=True)


def hand_out_a_picture(campaign: Campaign, chance: random.Random, request: str) -> None:
    Image.frombytes("L", (200, 200), chance.randbytes(200 * 200)).save(file := BytesIO(), "PNG")
    with campaign.keeping(file.getvalue()) as name:
        campaign.perform(SaveNote(title=request, image=name), request_id=request)
    print(request, flush=True)


def upgrade_until_killed(path: Path) -> None:
    campaign = Campaign(path)
    Image.preinit()
    codec.adapter(Play), codec.adapter(SaveNote)  # slow at first, and no part of the upgrade
    print("ready", flush=True)
    hand_out_a_picture(campaign, random.Random(0), "upgraded")
    sys.stdin.read()


def kill_repeatedly(path: Path, kills: int, seed: int) -> Iterator[int]:
    """Yields the number of commands acknowledged so far, after each kill has been checked."""
    with Campaign(path, create=True) as campaign:
        fill_with_demo(campaign)
    chance, acknowledged = random.Random(seed), set()
    for kill in range(kills):
        command = [sys.executable, __file__, "--play", str(path), f"{seed}-{kill}"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="ascii") as child:
            try:
                first = child.stdout.readline()
                time.sleep(chance.uniform(0, LONGEST_RUN))
                assert first and child.poll() is None, "The child stopped by itself."
            finally:
                child.kill()
            acknowledged |= {line[:-1] for line in [first, *child.stdout] if line.endswith("\n")}
        verify(path, acknowledged)
        yield len(acknowledged)


def verify(path: Path, acknowledged: set[str]) -> None:
    with Campaign(path) as campaign, campaign.database.transaction() as connection:
        assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        saved = {id for (id,) in connection.execute("SELECT id FROM requests")}
        assert acknowledged <= saved, f"Lost: {sorted(acknowledged - saved)}"
        rows = connection.execute("SELECT shelf, id, data FROM records")
        state = {(shelf, id): json.loads(data) for shelf, id, data in rows}
        assert state == state_from_log(connection), "A command was half saved."
        assert shown_pictures(connection) == whole_pictures(connection), "A picture was half saved."
    for backup in backups_of(path)[:1]:
        with checked(backup.path) as copy:
            assert state_from_log(copy), "The latest backup is empty."
            for name in shown_pictures(copy) - whole_pictures(copy):
                pooled = pool_beside(backup.path) / name
                assert name_of(pooled.read_bytes()) == name, "A backup lacks a picture."


def shown_pictures(connection: sqlite3.Connection) -> set[str]:
    shelves = map(Records(connection).all, (NOTES, PORTRAITS, BACKDROPS))
    return {record.image for shelf in shelves for record in shelf.values() if record.image}


def whole_pictures(connection: sqlite3.Connection) -> set[str]:
    pictures = Pictures(connection)
    return set(filter(pictures.find, pictures.names()))


def kill_upgrades(folder: Path, kills: int, seed: int) -> Counter[str]:
    """How far each had got. The first is left to finish, to learn how long an upgrade takes."""
    chance, outcomes, longest = random.Random(seed), Counter[str](), 0.0
    for kill in range(kills + 1):
        path = Path(shutil.copy(FIRST_RELEASE, folder / f"old-{kill}.powerpatch"))
        before = rows_of(path)
        command, pipe = [sys.executable, __file__, "--upgrade", str(path)], subprocess.PIPE
        with subprocess.Popen(command, stdin=pipe, stdout=pipe, encoding="ascii") as child:
            try:
                assert child.stdout.readline() == "ready\n", "The child stopped by itself."
                started = time.monotonic()
                said = "" if kill else child.stdout.readline()
                longest = longest or time.monotonic() - started
                time.sleep(chance.uniform(0, longest) if kill else 0)
            finally:
                child.kill()
            acknowledged = bool(said or child.stdout.read())
        outcomes[verify_upgrade(path, before, acknowledged)] += bool(kill)
    return outcomes


def verify_upgrade(path: Path, before: set[tuple[object, ...]], acknowledged: bool) -> str:
    had_begun = backup_folder(path).exists()
    with checked(path) as connection:
        format, pictures = format_of(connection), whole_pictures(connection)
        assert pictures == shown_pictures(connection), "A picture was half saved."
    if format == FORMAT:
        assert pictures and before < rows_of(path), "The upgrade lost something."
    else:
        assert not acknowledged and rows_of(path) == before, "The upgrade was half made."
        with Campaign(path) as campaign:  # it can be tried again
            campaign.perform(SaveNote(title="Again"))
    without_seats = {row for row in before if row[0] != "seat"}
    assert {frozenset(rows_of(b.path)) for b in backups_of(path)} == {frozenset(without_seats)}, (
        "There is no backup of the old format."
    )
    return "after it" if format == FORMAT else "during it" if had_begun else "before its backup"


def rows_of(path: Path) -> set[tuple[object, ...]]:
    with checked(path) as connection:
        tables = ("records", "log", "scopes", "requests")
        return {row for table in tables for row in connection.execute(f"SELECT * FROM {table}")}


def state_from_log(connection: sqlite3.Connection) -> dict[tuple[str, str], object]:
    state: dict[tuple[str, str], object] = {}
    for (changes,) in connection.execute("SELECT changes FROM log WHERE undone = 0 ORDER BY id"):
        for shelf, id, places in json.loads(changes):
            state[shelf, id] = moved_to("after", state.get((shelf, id), ABSENT), places)
    return {key: data for key, data in state.items() if data is not ABSENT}


def main(kills: int = 100, seed: int = 1) -> None:
    with tempfile.TemporaryDirectory() as folder:
        *_, acknowledged = kill_repeatedly(Path(folder, "killed.powerpatch"), kills, seed)
        with checked(Path(folder, "killed.powerpatch")) as connection:
            pictures = len(whole_pictures(connection))
        print(f"{kills} kills: all {acknowledged:,} commands and {pictures:,} pictures kept.")
        outcomes = kill_upgrades(Path(folder), kills, seed)
    print(f"{kills} kills of an upgrade, and nothing lost: {dict(outcomes)}")


if __name__ == "__main__":
    if sys.argv[1:2] == ["--play"]:
        play_until_killed(Path(sys.argv[2]), sys.argv[3])
    elif sys.argv[1:2] == ["--upgrade"]:
        upgrade_until_killed(Path(sys.argv[2]))
    else:
        main(*map(int, sys.argv[1:]))
