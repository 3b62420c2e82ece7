"""What a channel should show and what it has been sent. Posting is closing that gap."""

import sys
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import UTC, datetime

from powerpatch.addons.virtual.commands import VIRTUAL
from powerpatch.campaign.campaign import Campaign, CampaignReading
from powerpatch.campaign.play.downtime import DOWNTIME
from powerpatch.campaign.seats.seat import ONLOOKER
from powerpatch.campaign.seats.sight import Sight
from powerpatch.campaign.seats.view_cache import ViewCache
from powerpatch.campaign.store.database import untouched
from powerpatch.campaign.store.log import Log, LogEntry, timeline
from powerpatch.campaign.store.records import Records
from powerpatch.files.markdown import as_text
from powerpatch.narration.stories import Card, Story
from powerpatch.rules.combat.state.fight import FIGHT

GREETING = "*The table’s log will be posted here, as the players see it.*"
TAKEN_BACK = "*Taken back.*"
RESTORED = "*The GM has restored a saved game, so some of the above no longer stands.*"
REOPENING = "*Correcting some of the above.*"  # a new message reopens an archived thread

_REMEMBERED = 200  # posts that can wait to be sent, or be corrected once their fight is over
_REREAD = 30  # the latest entries of a scope, which may have been redone
LONGEST_MESSAGE = 2000
# Escaping can double a character, as can UTF-16. Cutting first never parts one from its escape.
_LONGEST_LINE = LONGEST_MESSAGE // 2 - 10


@dataclass
class Message:
    id: str  # empty if Discord refused it
    content: str


@dataclass
class ChannelPost:
    """An entry of the log, or with no `entry` a notice of our own."""

    wanted: list[str]
    entry: int = 0
    at: str = ""  # an id alone may be used again, after a backup is restored
    scope: str = ""
    sent: list[Message] = field(default_factory=list)
    refusals: int = 0  # of a correction, which is never given up

    @property
    def is_due(self) -> bool:
        return self.wanted != [message.content for message in self.sent]

    @property
    def first_wrong(self) -> int:
        """The place of the first message that is missing, outdated or surplus."""
        pairs = enumerate(zip(self.wanted, self.sent, strict=False))
        outdated = (place for place, (wanted, sent) in pairs if wanted != sent.content)
        return next(outdated, min(len(self.wanted), len(self.sent)))


@dataclass
class Channel:
    address: str = field(repr=False)
    # Entries as far as this one are not ours to post.
    after_entry: int = 0
    after_time: str = ""
    posts: list[ChannelPost] = field(default_factory=list)
    missed: int = 0  # messages that were refused, or waited too long
    gone: str = ""  # why the webhook must not be used again
    secrecy: str = ""  # under which every post was last retold
    fight_from: int = 0  # the first entry that a secret of this fight could still change

    @classmethod
    def from_now(cls, address: str, campaign: Campaign) -> "Channel":
        with campaign.read() as (_, log):
            latest = log.recent(None, 1)
        now = datetime.now(UTC).isoformat(timespec="seconds")
        return cls(address, latest[0].id if latest else 0, now, [ChannelPost([GREETING])])

    @property
    def due(self) -> list[ChannelPost]:
        """In order, but that a correction which Discord refuses holds up nothing else."""
        due = (post for post in self.posts if post.is_due)
        return sorted(due, key=lambda post: (post.wanted != [REOPENING], post.refusals))

    def catch_up(self, campaign: Campaign) -> None:
        """Want what a seat that only watches would be shown now.

        It reads by its own connection, so play goes on while a long fight is retold.
        """
        ids = [post.entry for post in self.posts if post.entry]
        with untouched(campaign.path) as connection:
            records, log = Records(connection), Log(connection)
            sight = Sight(CampaignReading(records, log), ONLOOKER, ViewCache(records))
            secrecy = sight.secrecy
            start = (max if secrecy == self.secrecy else min)(ids, default=self.after_entry)
            told = {
                scope: {card.id: card for card in sight.retold(_back_to(start, log, scope))}
                for scope in (FIGHT, DOWNTIME, VIRTUAL)
            }
            ids += (id for cards in told.values() for id in cards)
            logged = timeline(connection, min(ids, default=start))
        if secrecy != self.secrecy:
            self.secrecy, self.fight_from = secrecy, min(told[FIGHT], default=sys.maxsize)
        self._forget_the_lost({(id, moment.at) for id, moment in logged.items()})
        for post in self.posts:
            if post.entry:
                _revise(post, logged[post.entry].stands, told[post.scope].get(post.entry))
        known = {post.entry for post in self.posts}
        fresh = [
            ChannelPost(messages_of(card.story), id, logged[id].at, scope)
            for scope, cards in told.items()
            for id, card in cards.items()
            if not card.is_blank and id not in known and self._is_ours(id, logged[id].at)
        ]
        self.posts += sorted(fresh, key=lambda post: post.entry)
        self._forget_the_oldest()

    def _is_ours(self, entry: int, at: str) -> bool:
        return entry > self.after_entry or at > self.after_time

    def _forget_the_lost(self, logged: set[tuple[int, str]]) -> None:
        """One notice does better than taking back a whole evening, message by message."""
        lost = [post for post in self.posts if post.entry and (post.entry, post.at) not in logged]
        self.posts = [post for post in self.posts if post not in lost]
        if any(post.sent for post in lost):
            self.posts.append(ChannelPost([RESTORED]))

    def _forget_the_oldest(self) -> None:
        """But none that is in the channel and needs correcting, or yet may."""
        oldest, latest, self.posts = self.posts[:-_REMEMBERED], self.posts[-_REMEMBERED:], []
        for post in oldest:
            if post.sent and (post.is_due or post.entry >= self.fight_from):
                self.posts.append(post)
                continue
            self.missed += post.is_due
            self.after_entry = max(self.after_entry, post.entry)
            self.after_time = max(self.after_time, post.at)
        self.posts += latest


def messages_of(story: Story) -> list[str]:
    """In Discord's Markdown: what happened, its dice in small print, then how the game moved on."""
    lines = [*_lines(story.action.text, "{}")]
    lines += (line for step in story.action.steps for line in _lines(str(step), "-# {}"))
    lines += _lines(story.upkeep.text, "*{}*")
    messages: list[str] = []
    for line in lines:
        if messages and _length(joined := f"{messages[-1]}\n{line}") <= LONGEST_MESSAGE:
            messages[-1] = joined
        else:
            messages.append(line)
    return messages


def _back_to(start: int, log: Log, scope: str) -> Iterator[LogEntry]:
    for count, entry in enumerate(log.going_back(scope)):
        if entry.id < start and count >= _REREAD:
            return
        yield entry


def _revise(post: ChannelPost, stands: bool, card: Card | None) -> None:
    """A blank card has been hidden since. With none, the entry is undone or was not retold."""
    if card and not card.is_blank:
        post.wanted = messages_of(card.story)
    elif card or not stands:
        post.wanted = [TAKEN_BACK] if post.sent else []


def _lines(text: str, style: str) -> Iterator[str]:
    pieces = textwrap.wrap(text, _LONGEST_LINE, break_on_hyphens=False)
    return (style.format(escaped) for piece in pieces if (escaped := as_text(piece)))


def _length(text: str) -> int:
    """Discord does not say how it counts, so this is the larger way."""
    return len(text.encode("utf-16-le")) // 2
