"""Limits on how much a caller may send, and how often."""

import time
from collections.abc import Callable
from typing import NamedTuple

from starlette.exceptions import HTTPException
from starlette.types import Message, Receive

from powerpatch.base.limits import MAX_FOLDER_BYTES, MAX_INPUT_BYTES, MAX_PICTURE_BYTES


class BodyLimit(NamedTuple):
    file: int  # bytes
    form: int  # and the room for the form around it

    @property
    def most(self) -> int:
        return self.file + self.form

    @property
    def refusal(self) -> str:
        return f"That request is too large; the limit is {self.file // 2**20:,} MB."


USUAL_BODY = BodyLimit(MAX_INPUT_BYTES, 64 * 1024)
PICTURE_BODY = BodyLimit(MAX_PICTURE_BYTES, 2**20)
FOLDER_BODY = BodyLimit(MAX_FOLDER_BYTES, 4 * 2**20)
CAMPAIGN_BODY = BodyLimit(2**30, 2**20)

_MOST_CALLERS = 1_000


def bounded(receive: Receive, limit: BodyLimit) -> Receive:
    """A body need not declare its length, so it is counted as it arrives."""
    received = 0

    async def counting() -> Message:
        nonlocal received
        message = await receive()
        received += len(message.get("body", b""))
        if received > limit.most:
            raise HTTPException(413, limit.refusal)
        return message

    return counting


class RateLimit:
    """A token bucket for each caller."""

    def __init__(
        self, burst: int, per_second: float, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._burst, self._per_second, self._clock = burst, per_second, clock
        self._buckets: dict[str, tuple[float, float]] = {}  # tokens and when; the idlest first

    def admits(self, caller: str) -> bool:
        now = self._clock()
        tokens, then = self._buckets.pop(caller, (self._burst, now))
        tokens = min(tokens + (now - then) * self._per_second, self._burst)
        self._buckets[caller] = (tokens - 1 if tokens >= 1 else tokens, now)
        if len(self._buckets) > _MOST_CALLERS:
            del self._buckets[next(iter(self._buckets))]
        return tokens >= 1
