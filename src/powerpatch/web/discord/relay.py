"""The task that keeps a channel up with the table. Nothing in play ever waits for it."""

import asyncio
import json
import logging
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from starlette.concurrency import run_in_threadpool

from powerpatch.base import codec
from powerpatch.base.errors import Refusal
from powerpatch.campaign.archive.library import data_folder
from powerpatch.campaign.campaign import Campaign
from powerpatch.files.text import write_bytes
from powerpatch.narration.units import count
from powerpatch.web.discord.channel import REOPENING, Channel, ChannelPost, Message
from powerpatch.web.discord.webhook import Archived, Gone, Rejected, TooSoon, Unreachable, Webhook
from powerpatch.web.session import Session, mark_of

COURTESY_SECONDS = 0.25  # after a change, the screens have the campaign first
FIRST_RETRY_SECONDS = 2.0
_LONGEST_RETRY = 60.0

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class RelayStatus:
    """What the GM's pages say, which never includes the address."""

    is_set: bool = False
    has_posted: bool = False
    problem: str = ""
    missed: int = 0


class Relay:
    def __init__(self, session: Session) -> None:
        self.status = RelayStatus()
        self._session = session
        self._campaign: Campaign | None = None  # the one whose channel this is
        self._channel: Channel | None = None
        self._keeping = asyncio.Lock()
        self._problem = ""  # with the latest call
        self._not_before = 0.0
        self._retry_seconds = FIRST_RETRY_SECONDS
        self._correct_again_at = 0.0
        self._reopened = False  # the thread, since all was last in order

    async def point_at(self, campaign: Campaign, address: str) -> None:
        """Post from now on to this webhook. Discord is not asked first, so this does not wait."""
        Webhook.at(address)
        channel = await run_in_threadpool(Channel.from_now, address.strip(), campaign)
        await self._change_to(campaign, channel)

    async def stop_posting(self, campaign: Campaign) -> None:
        await self._change_to(campaign, None)

    async def run(self) -> None:
        while True:
            change = self._session.next_change
            rest: float | None = _LONGEST_RETRY
            try:
                rest = await self._step()
                self._report()
            except Refusal as refusal:  # the campaign cannot be read, or the channel kept
                self._report(f"Posting to Discord is held up. {refusal}")
            except Exception:
                _log.exception("Posting to Discord failed.")
                self._report("Posting to Discord failed. The terminal has the details.")
            with suppress(TimeoutError):
                async with asyncio.timeout(rest):
                    await change.wait()
                await asyncio.sleep(COURTESY_SECONDS)

    async def _step(self) -> float | None:
        """Makes one call at most. Gives the seconds until the next, if there is one to make."""
        campaign = self._session.campaign
        async with self._keeping:
            if campaign is not self._campaign:
                self._adopt(campaign, await run_in_threadpool(kept_channel, campaign))
        channel, clock = self._channel, asyncio.get_running_loop().time
        if channel is None or channel.gone:
            return None
        # Always just before sending, so that what has been undone meanwhile never goes out.
        await run_in_threadpool(channel.catch_up, campaign)
        if not (due := channel.due):
            self._reopened = False
            return None
        wait = max(self._not_before, self._correct_again_at if due[0].refusals else 0) - clock()
        if wait > 0:
            return wait
        if channel is self._channel:
            problem, rest = await self._try(channel, due[0])
            async with self._keeping:
                if channel is self._channel:  # or a forgotten address would be saved again
                    self._problem, self._not_before = problem, clock() + rest
                    await run_in_threadpool(keep_channel, campaign, channel)
        return max(self._not_before - clock(), 0)

    async def _try(self, channel: Channel, post: ChannelPost) -> tuple[str, float]:
        """Gives what went wrong, and how long to leave Discord alone."""
        webhook, problem = Webhook.at(channel.address), ""
        corrects = _needs_correcting(post)
        try:
            await _mend(post, webhook)
            post.refusals = self._correct_again_at = 0  # it may have reopened the thread
        except Unreachable as error:
            rest = self._retry_seconds
            self._retry_seconds = min(rest * 2, _LONGEST_RETRY)
            return f"{error} The log will be posted once it is back.", rest
        except TooSoon:
            if webhook.rest > _LONGEST_RETRY:
                problem = "Discord has asked for a pause. The log will be posted after it."
        except Gone as error:
            channel.gone = str(error)
        except Rejected as error:
            problem = str(error)
            if corrects:
                self._put_off(channel, post, is_archived=isinstance(error, Archived))
            else:
                channel.missed += 1
        self._retry_seconds = FIRST_RETRY_SECONDS
        return problem, webhook.rest

    def _put_off(self, channel: Channel, post: ChannelPost, is_archived: bool) -> None:
        """The channel may be showing a secret, so a correction is tried until it is taken."""
        rest = min(FIRST_RETRY_SECONDS * 2 ** min(post.refusals, 10), _LONGEST_RETRY)
        self._correct_again_at = asyncio.get_running_loop().time() + rest
        post.refusals += 1
        if is_archived and not self._reopened:
            self._reopened = True
            channel.posts.append(ChannelPost([REOPENING]))

    async def _change_to(self, campaign: Campaign, channel: Channel | None) -> None:
        async with self._keeping:
            await run_in_threadpool(keep_channel, campaign, channel)
            self._adopt(campaign, channel)
        self._session.wake_screens()

    def _adopt(self, campaign: Campaign, channel: Channel | None) -> None:
        self._campaign, self._channel = campaign, channel
        self._problem, self._not_before, self._retry_seconds = "", 0, FIRST_RETRY_SECONDS
        self._correct_again_at, self._reopened = 0, False
        self._report()

    def _report(self, fault: str = "") -> None:
        status, problem = RelayStatus(), fault or self._problem
        if channel := self._channel:
            if refused := sum(post.refusals > 0 for post in channel.due):
                problem = (
                    f"Discord has refused to correct {count(refused, 'message')}, and will be "
                    f"asked again. Until then players can read the old words. {problem}"
                ).strip()
            if channel.gone:
                problem = f"{channel.gone} Nothing is posted until you give a new address."
            has_posted = any(message.id for post in channel.posts for message in post.sent)
            status = RelayStatus(True, has_posted, problem, channel.missed)
        if status.problem not in ("", self.status.problem):
            _log.warning("%s", status.problem)
        if status != self.status:
            self.status = status
            self._session.wake_screens()


def kept_channel(campaign: Campaign) -> Channel | None:
    try:
        channel = codec.load(Channel, json.loads(_file_of(campaign).read_bytes()))
        Webhook.at(channel.address)
    except (FileNotFoundError, NotADirectoryError):
        return None
    except (OSError, ValueError, RecursionError, Refusal):  # whose words could quote the address
        return Channel("", gone="The saved Discord webhook cannot be read.")
    return channel


def keep_channel(campaign: Campaign, channel: Channel | None) -> None:
    path = _file_of(campaign)
    try:
        if channel is None:
            path.unlink(missing_ok=True)
            return
        path.parent.mkdir(0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise Refusal(f"{path} cannot be changed: {error.strerror}.") from None
    write_bytes(path, json.dumps(codec.dump(channel)).encode())


def _needs_correcting(post: ChannelPost) -> bool:
    """Whether the next call is about a message that is already in the channel."""
    place = post.first_wrong
    return place < len(post.sent) and bool(post.sent[place].id)


async def _mend(post: ChannelPost, webhook: Webhook) -> None:
    """Bring one of its messages into line. A new one that Discord rejects is not sent again."""
    place = post.first_wrong
    id = post.sent[place].id if place < len(post.sent) else ""
    if place == len(post.wanted):
        if id:
            await webhook.delete(id)
        del post.sent[place]
    elif id:
        await webhook.edit(id, post.wanted[place])
        post.sent[place] = Message(id, post.wanted[place])
    else:
        try:
            id = await webhook.post(post.wanted[place])
        except Rejected:
            post.sent[place : place + 1] = [Message("", post.wanted[place])]
            raise
        post.sent[place : place + 1] = [Message(id, post.wanted[place])]


def _file_of(campaign: Campaign) -> Path:
    """Apart from the campaign, so that no copy of that holds the address."""
    return data_folder() / "discord" / f"{mark_of(campaign)}.json"
