"""What one running server shares between its requests."""

import asyncio
import hashlib
import os
import secrets
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from typing import Annotated
from urllib.parse import urlencode

from fastapi import Depends, Request
from starlette.requests import HTTPConnection

from powerpatch.base.errors import Refusal
from powerpatch.campaign.campaign import Campaign
from powerpatch.campaign.seats.player import Player
from powerpatch.campaign.seats.seat import SEATS, Forbidden, PlayerSeat
from powerpatch.campaign.store.log import GM
from powerpatch.web.access.addresses import NetworkReach
from powerpatch.web.haste import promptly

_POLL_SECONDS = 0.1  # how soon a change made from the command line reaches the screens


class Session:
    def __init__(self, campaign: Campaign, gm_key: str, reach: NetworkReach | None = None) -> None:
        self.campaign = campaign
        self.gm_key = gm_key
        self.reach = reach or NetworkReach()
        self.stamp = ""  # differs after each change, and says nothing about it
        self.rebind: Callable[[bool], Awaitable[None]] | None = None  # set by its server
        self.autoplay: asyncio.Task[None] | None = None  # Play the NPCs, waiting for an answer
        self.next_change = asyncio.Event()
        self._seen: object = None
        self._seat_keys: set[str] = set()  # as of the last announcement

    def gm_link(self, port: int, path: str = "/") -> str:
        return f"http://127.0.0.1:{port}{path}?{urlencode({'key': self.gm_key})}"

    async def announce_changes(self) -> None:
        """Wake every screen if the campaign has changed. Called only after a change is saved."""
        campaign = self.campaign
        with suppress(Exception):  # a failing disk is reported by the request that meets it
            version, keys = await promptly(campaign, lambda: _state_of(campaign))
            if (campaign, version) != self._seen:
                self._seen, self._seat_keys = (campaign, version), keys
                self.wake_screens()

    def wake_screens(self) -> None:
        self.stamp = secrets.token_hex(6)
        changed, self.next_change = self.next_change, asyncio.Event()
        changed.set()

    async def set_lan(self, lan: bool) -> None:
        if self.rebind is None:
            raise Refusal("This table was not started by `serve`, so it cannot change networks.")
        await self.rebind(lan)
        self.reach = replace(self.reach, lan=lan)
        self.wake_screens()

    def set_public_url(self, public_url: str) -> None:
        self.reach = replace(self.reach, public_url=public_url)
        self.wake_screens()

    async def watch_other_processes(self) -> None:
        while True:
            await self.announce_changes()
            await asyncio.sleep(_POLL_SECONDS)

    async def changes(self, caller: HTTPConnection) -> AsyncIterator[None]:
        """Yields at once, so that a screen that has been away catches up, then at each change.

        The last change is the one that takes away the caller's key, or the address that it came by.
        """
        changed = self.next_change
        yield
        while True:
            await changed.wait()
            changed, welcome = self.next_change, self._still_admits(caller)
            yield
            if not welcome:
                return

    def _still_admits(self, caller: HTTPConnection) -> bool:
        has_key = caller.state.seat_id == GM or caller.state.key in self._seat_keys
        return has_key and self.reach.allows_host(caller.headers["host"])


def _state_of(campaign: Campaign) -> tuple[object, set[str]]:
    with campaign.read() as (records, _):
        return campaign.database.version(), {seat.key for seat in records.all(SEATS).values()}


def mark_of(campaign: Campaign) -> str:
    """What a page sends back, to say which campaign it was drawn for."""
    return hashlib.sha256(os.fsencode(campaign.path.resolve())).hexdigest()[:16]


def seat_link(origin: str, seat: PlayerSeat) -> str:
    return f"{origin}/{'tv' if seat.watches else 'play'}?{urlencode({'key': seat.key})}"


async def _session(request: Request) -> Session:
    """The gate keeps seats from the GM's routes, and so, a second time, does this."""
    if request.state.seat_id != GM:
        raise Forbidden("That is only for the GM.")
    session: Session = request.app.state.session
    return session


async def _campaign(request: Request) -> Campaign:
    """The one that the gate saw, even if the table has opened another since."""
    await _session(request)
    campaign: Campaign = request.state.campaign
    return campaign


async def _caller(request: Request) -> Campaign | Player:
    campaign: Campaign = request.state.campaign
    return campaign if request.state.seat_id == GM else Player(campaign, request.state.seat_id)


async def _player(request: Request) -> Player:
    caller = await _caller(request)
    if not isinstance(caller, Player):
        raise Forbidden("This is a player’s page. Open a seat’s link from the Players page.")
    return caller


CurrentSession = Annotated[Session, Depends(_session)]
OpenCampaign = Annotated[Campaign, Depends(_campaign)]
Caller = Annotated[Campaign | Player, Depends(_caller)]  # the GM has the campaign itself
SeatedPlayer = Annotated[Player, Depends(_player)]
