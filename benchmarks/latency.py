"""How soon does every screen show a command? Run: python benchmarks/latency.py

A real server process on loopback, 40 combatants, and nine screens: the GM's and eight seats'. Each
screen does what a page does: it holds a WebSocket open and fetches its page at each new stamp. A
sample runs from sending an attack until the last screen has received a page that includes it. It
leaves out the browser's own drawing.

Release 2 comes from this repository's history, and sets up the same fight with its own benchmark.
The servers take turns, attack by attack, so a busy machine slows them alike.
"""

import asyncio
import io
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, ExitStack, aclosing, asynccontextmanager, contextmanager
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

from opening import LONG, SHORT, pad_log
from websockets.asyncio.client import connect

from powerpatch.campaign.campaign import Campaign
from powerpatch.campaign.play.fights import StartFight
from powerpatch.campaign.seats.seating import ready_seats
from powerpatch.dice.rating import Rating
from powerpatch.rules.attributes import Attribute
from powerpatch.rules.characters.character import Character
from powerpatch.rules.characters.traits import Role
from powerpatch.rules.combat.commands.corrections import SetHabits
from powerpatch.rules.encounter import Encounter, Entry
from powerpatch.rules.epoints import Ask
from powerpatch.rules.scenes.zones import Zone

SEATS, COMBATANTS, COMMANDS = 8, 40, 300
GM_KEY = "the-gm-key-for-this-benchmark"
RELEASE_2 = "4bfcdbb"
ZONES = (
    Zone("Street"),
    Zone("Lobby", cover=True),
    Zone("Vault", dark=True, low=True),
    Zone("Alley"),
    Zone("Roof", high=True),
    Zone("Park", distance=2),
)


class Server(NamedTuple):
    title: str
    port: int
    seat_keys: list[str]


def prepare(path: Path, commands: int) -> list[str]:
    """A fight among people too tough to drop, so that it lasts. Gives the seats' keys."""
    tough = {Attribute.AGILITY: Rating(2), Attribute.PROTECTION: Rating(6)}
    heroes = [Character(f"Hero {n}", attributes=tough) for n in range(SEATS)]
    goon = Character("Goon", role=Role.NPC, attributes=tough)
    entries = [Entry(hero, "Heroes") for hero in heroes]
    entries += [Entry(goon, "Goons", 4, hidden=True), Entry(goon, "Goons", 4, alias="Mask")]
    entries += [Entry(goon, "Goons", COMBATANTS - SEATS - 8)]
    brawl = Encounter("Brawl", tuple(entries), zones=ZONES)
    with Campaign(path, create=True) as campaign:
        campaign.perform(StartFight(encounter=brawl), seed=1)
        for hero in heroes:
            campaign.perform(SetHabits(who=hero.name, ask=Ask.NEVER))
        pad_log(campaign, commands)
        return [seat.key for seat in ready_seats(campaign)]


def unpack_release_2(folder: Path) -> dict[str, str]:
    """Gives the environment in which Python runs it."""
    archive = ["git", "archive", "--format=zip", RELEASE_2, "src", "benchmarks"]
    packed = subprocess.check_output(archive, cwd=Path(__file__).parents[1])
    zipfile.ZipFile(io.BytesIO(packed)).extractall(folder)
    return {"PYTHONPATH": f"{folder / 'src'}{os.pathsep}{folder / 'benchmarks'}"}


def prepare_in_release_2(path: Path, environment: dict[str, str]) -> list[str]:
    script = "import sys, latency as its; print(*its.prepare(its.Path(sys.argv[1]), its.SHORT))"
    command = [sys.executable, "-P", "-c", script, path]
    return subprocess.check_output(command, env=os.environ | environment, text=True).split()


@contextmanager
def serving(path: Path, environment: dict[str, str]) -> Iterator[int]:
    command = [sys.executable, "-m", "powerpatch", "serve", "--port", "0", "--no-browser"]
    settings = {"POWERPATCH_GM_KEY": GM_KEY, "POWERPATCH_HOME": str(path.parent / path.stem)}
    with subprocess.Popen(
        [*command, "--campaign", path],
        env=os.environ | environment | settings,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        text=True,
    ) as server:
        try:
            yield urlsplit(server.stdout.readline().split()[-1]).port
        finally:
            server.terminate()


class Connection:
    """Just enough HTTP: a full client would take more of the machine than the server does."""

    def __init__(self, key: str, reader: asyncio.StreamReader, writer: asyncio.StreamWriter):
        self.key, self.reader, self.writer = key, reader, writer

    async def call(self, path: str, body: object = None) -> bytes:
        data = "" if body is None else json.dumps(body)
        self.writer.write(
            f"{'POST' if data else 'GET'} {path} HTTP/1.1\r\nHost: localhost\r\n"
            f"Authorization: Bearer {self.key}\r\nContent-Type: application/json\r\n"
            f"Content-Length: {len(data)}\r\n\r\n{data}".encode()
        )
        head = await self.reader.readuntil(b"\r\n\r\n")
        assert head.startswith(b"HTTP/1.1 200"), head + await self.reader.read(500)
        return await self.reader.readexactly(int(head.split(b"content-length:")[1].split()[0]))


@asynccontextmanager
async def connected(port: int, key: str) -> AsyncIterator[Connection]:
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    try:
        yield Connection(key, reader, writer)
    finally:
        writer.close()


async def stamps(port: int, key: str) -> AsyncIterator[None]:
    """Yields at each change, but not at a beat."""
    address, headers = f"ws://127.0.0.1:{port}/live", {"Authorization": f"Bearer {key}"}
    async with connect(address, additional_headers=headers, proxy=None) as socket:
        shown = None
        async for stamp in socket:
            if stamp != shown:
                shown = stamp
                yield


class Screen(NamedTuple):
    path: str
    changes: AsyncIterator[None]
    pages: Connection

    async def next_page(self) -> bytes:
        await anext(self.changes)
        return await self.pages.call(self.path)


class Table:
    async def open(self, stack: AsyncExitStack, server: Server) -> "Table":
        self.gm = await stack.enter_async_context(connected(server.port, GM_KEY))
        self.screens = []
        for key in (GM_KEY, *server.seat_keys):
            changes = await stack.enter_async_context(aclosing(stamps(server.port, key)))
            pages = await stack.enter_async_context(connected(server.port, key))
            self.screens.append(Screen("/fight" if key == GM_KEY else "/play", changes, pages))
            await self.screens[-1].next_page()
        return self

    async def time_an_attack(self) -> float:
        fight = json.loads(await self.gm.call("/api/fight"))
        target = "Goon 9" if fight["active"].startswith("Hero") else "Hero 0"
        start = time.perf_counter()
        _, *pages = await asyncio.gather(
            self.gm.call("/api/commands/attack", {"targets": [target]}),
            *(screen.next_page() for screen in self.screens),
        )
        taken = time.perf_counter() - start
        (entry,) = json.loads(await self.gm.call("/api/log?limit=1"))["entries"]
        assert all(f'id="card-{entry["id"]}-latest"'.encode() in page for page in pages)
        assert all(b'id="map"' in page for page in pages)
        return taken


async def measure(servers: list[Server]) -> list[list[float]]:
    for server in servers:  # the first pages are slow, and others' idle connections would close
        async with AsyncExitStack() as stack:
            await (await Table().open(stack, server)).time_an_attack()
    async with AsyncExitStack() as stack:
        tables = [await Table().open(stack, server) for server in servers]
        rounds = [[await table.time_an_attack() for table in tables] for _ in range(COMMANDS)]
    return [list(times) for times in zip(*rounds, strict=True)]


def start_servers(stack: ExitStack, folder: Path) -> Iterator[Server]:
    path, release_2 = folder / "old.powerpatch", unpack_release_2(folder / "release-2")
    keys = prepare_in_release_2(path, release_2)
    port = stack.enter_context(serving(path, release_2))
    yield Server(f"Release 2, {SHORT:,} logged", port, keys)
    for commands in (SHORT, LONG):
        path = folder / f"{commands}.powerpatch"
        keys = prepare(path, commands)
        yield Server(f"Today, {commands:,} logged", stack.enter_context(serving(path, {})), keys)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        servers = list(start_servers(stack, Path(folder)))
        cuts = [statistics.quantiles(times, n=100) for times in asyncio.run(measure(servers))]
    places = {"median": 49, "p95": 94, "p99": 98}
    print(" " * 24 + "".join(f"{name:>12}{'ratio':>7}" for name in places))
    for server, own in zip(servers, cuts, strict=True):
        figures = (f"{own[n] * 1000:9.1f} ms{own[n] / cuts[0][n]:7.2f}" for n in places.values())
        print(f"{server.title:24}{''.join(figures)}")


if __name__ == "__main__":
    main()
