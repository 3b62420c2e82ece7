"""Discord's webhook API. The address is the secret, so no error or log line may quote it."""

import asyncio
import logging
import re
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from importlib.metadata import version
from typing import Any

import httpx2

from powerpatch.base.errors import Refusal

PATIENCE_SECONDS = 10.0
_LONGEST_WAIT = 3600.0
_VERSION = "v10"  # with none, Discord answers as a deprecated one
_UNKNOWN_MESSAGE, _ARCHIVED_THREAD = 10008, 50083
_SUPPRESS_EMBEDS = 4
_ADDRESS = re.compile(
    r"(?P<host>https://((canary|ptb)\.)?discord(app)?\.com|(?P<local>http://127\.0\.0\.1:\d{1,5}))"
    r"/api(/v\d+)?(?P<path>/webhooks/\d+/[\w-]+)/?(\?(wait=\w+&?|thread_id=(?P<thread>\d+)&?)*)?",
    re.ASCII,
)
_certificates = cache(httpx2.create_ssl_context)

# It logs the address of every request.
logging.getLogger("httpx2").addFilter(lambda record: "/webhooks/" not in record.getMessage())


class Unreachable(Exception):
    """Worth trying again."""


class Gone(Exception):
    """The webhook must not be used again, or Discord bars the caller for a while."""


class Rejected(Exception):
    """This call was refused, though another may not be."""


class Archived(Rejected):
    """Nothing in the thread can be changed until something new is posted there."""


class TooSoon(Exception):
    """Try again after `Webhook.rest`."""


@dataclass
class Webhook:
    url: str = field(repr=False)
    thread: str = ""
    is_local: bool = False
    rest: float = 0  # the seconds that Discord's last answer asked us to wait

    @classmethod
    def at(cls, address: str) -> "Webhook":
        """Discord's own, or a program's on this computer that speaks the same API."""
        match = _ADDRESS.fullmatch(address.strip())
        if match is None:
            raise Refusal(
                "That is not the address of a Discord webhook. Use Copy Webhook URL in Discord; "
                "it starts with https://discord.com/api/webhooks/."
            )
        url = f"{match['host']}/api/{_VERSION}{match['path']}"
        return cls(url, match["thread"] or "", bool(match["local"]))

    async def post(self, content: str) -> str:
        """Gives the message's id."""
        message = await self._call("POST", "", content, wait="true")
        if not re.fullmatch(r"[0-9]+", id := str(message.get("id"))):
            raise Rejected("The answer did not look like Discord’s.")
        return id

    async def edit(self, id: str, content: str) -> None:
        await self._call("PATCH", f"/messages/{id}", content)

    async def delete(self, id: str) -> None:
        await self._call("DELETE", f"/messages/{id}")

    async def _call(
        self, method: str, path: str, content: str = "", **query: str
    ) -> dict[str, Any]:
        # An edit does not inherit `allowed_mentions`, so it goes with every message.
        body = {"content": content, "allowed_mentions": {"parse": []}, "flags": _SUPPRESS_EMBEDS}
        query |= {"thread_id": self.thread} if self.thread else {}
        self.rest = 0
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                async with await asyncio.to_thread(self._client) as client:
                    response = await client.request(
                        method, self.url + path, params=query, json=body if content else None
                    )
        except TimeoutError:
            raise Unreachable("Discord did not answer.") from None
        except (httpx2.HTTPError, httpx2.InvalidURL, OSError):
            raise Unreachable("Discord cannot be reached.") from None
        return self._read(response)

    def _client(self) -> httpx2.AsyncClient:
        """Slow the first time, since it loads certificates."""
        agent = f"DiscordBot (powerpatch, {version('powerpatch')})"
        headers = {"User-Agent": agent}
        return httpx2.AsyncClient(
            headers=headers, timeout=None, trust_env=not self.is_local, verify=_certificates()
        )

    def _read(self, response: httpx2.Response) -> dict[str, Any]:
        status, headers, said = response.status_code, response.headers, _object_in(response)
        if status == 429:
            self.rest = _seconds(said.get("retry_after"), headers.get("Retry-After"))
            raise TooSoon
        if headers.get("X-RateLimit-Remaining") == "0":
            self.rest = _seconds(headers.get("X-RateLimit-Reset-After"))
        if response.is_success or said.get("code") == _UNKNOWN_MESSAGE:  # a moderator deleted it
            return said
        if status in (401, 403, 404):
            raise Gone(f"Discord no longer accepts this webhook (status {status}).")
        if status >= 500:
            raise Unreachable(f"Discord is in trouble (status {status}).")
        reason = str(said.get("message", f"status {status}"))
        reason = reason.replace(self.url.rpartition("/")[2], "…")[:200].rstrip(".")
        refused = Archived if said.get("code") == _ARCHIVED_THREAD else Rejected
        raise refused(f"Discord refused a message: {reason}.")


def _object_in(response: httpx2.Response) -> dict[str, Any]:
    with suppress(ValueError):
        if isinstance(said := response.json(), dict):
            return said
    return {}


def _seconds(*stated: object) -> float:
    """The first that makes sense."""
    for value in stated:
        with suppress(ValueError):
            if (seconds := float(str(value))) > 0:
                return min(seconds, _LONGEST_WAIT)
    return 1
