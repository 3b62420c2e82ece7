"""The chronicle as Markdown to send round: a paragraph for each scene, or blow by blow."""

from collections.abc import Iterable, Iterator
from datetime import date

from powerpatch.campaign.campaign import Campaign
from powerpatch.campaign.chronicle.chapters import Chapter, Chronicle, HeardEntry, open_chronicle
from powerpatch.campaign.chronicle.scenes import day_of
from powerpatch.campaign.notes.commands import SaveOwnNote
from powerpatch.campaign.play.fights import StartFight
from powerpatch.campaign.profile import PROFILE, Configure
from powerpatch.campaign.store.log import LogEntry
from powerpatch.dice.events import Event, Rolled
from powerpatch.files.markdown import as_text
from powerpatch.narration.stories import StoryPassage, tell
from powerpatch.narration.units import listed
from powerpatch.rules.attributes import Purpose
from powerpatch.rules.combat.commands.pacing import EndTurn
from powerpatch.rules.combat.events import Corrected, Deed, Did, TurnBegan
from powerpatch.rules.combat.state.results import Decided
from powerpatch.rules.scenes.events import CountdownNews, Moved, Tick

_BATCH = 100  # entries read at a time, so that play goes on while a long recap is written
_ROUTINE = {
    *(Deed.FIGHT_BEGAN, Deed.FIGHT_ENDED, Deed.FIGHT_RESUMED, Deed.REMOVED),
    *(Deed.PASSED, Deed.DELAYED, Deed.ACTS_TWICE, Deed.CHANGED_HABITS, Deed.CLEARED_HEAD),
}


def markdown_recap(
    campaign: Campaign,
    for_players: bool,
    since: date | None = None,
    blow_by_blow: bool = False,
    working: bool = False,
) -> str:
    """The dice of `working` belong to the blows, so it tells those."""
    if (blow_by_blow or working) and not for_players:
        return "".join(recap(campaign, since, working))
    with open_chronicle(campaign, for_players) as chronicle:
        if blow_by_blow or working:
            sections = list(_in_full(chronicle, since, working))[::-1]
        else:
            sections = [_section(one, _in_brief(one)) for one in recapped(chronicle, since)]
    return f"# {as_text(chronicle.title)}\n" + ("".join(sections) or _nothing_since(since))


def recapped(chronicle: Chronicle, since: date | None) -> list[Chapter]:
    chapters = chronicle.chapters(chronicle.numbers_since(since))
    return [one for one in chapters if one.has_news and one.last_day >= (since or date.min)]


def recap(campaign: Campaign, since: date | None = None, working: bool = False) -> Iterator[str]:
    """The GM's whole log, secrets and all, under a heading for each day and each fight."""
    yield f"# {as_text(title_of(campaign))}\n"
    today = None
    for entry in _entries(campaign):
        day = day_of(entry.at)
        if (since and day < since) or isinstance(entry.play.command, Configure | SaveOwnNote):
            continue
        if not (told := _told(entry, working)):
            continue
        headings = [] if day == today else [f"## {day_in_words(day)}"]
        if isinstance(entry.play.command, StartFight):
            headings.append(f"### {as_text(entry.play.command.encounter.name) or 'A fight'}")
        today = day
        yield "\n" + "\n\n".join([*headings, told]) if headings else told
    if today is None:
        yield _nothing_since(since)


def title_of(campaign: Campaign) -> str:
    with campaign.read() as (records, _):
        return records.one(PROFILE).name or campaign.path.stem


def _nothing_since(since: date | None) -> str:
    return f"\nNothing has happened {f'since {since}' if since else 'yet'}.\n"


def day_in_words(day: date) -> str:
    return f"{day:%A} {day.day} {day:%B %Y}"


def _entries(campaign: Campaign) -> Iterator[LogEntry]:
    last = 0
    while True:
        with campaign.read() as (_, log):
            entries = log.after(last, _BATCH)
        if not entries:
            return
        yield from entries
        last = entries[-1].id


def _told(entry: LogEntry, working: bool) -> str:
    story = entry.play.story
    only_passed = isinstance(entry.play.command, EndTurn) and len(story.action.sentences) == 1
    action = "" if only_passed else _item(story.action, "{}", working)
    return action + _item(story.upkeep, "*{}*", working)


def _item(passage: StoryPassage, style: str, working: bool) -> str:
    if not (text := as_text(passage.text)):
        return ""
    steps = (f"  - {as_text(str(step))}\n" for step in passage.steps if working)
    return f"- {style.format(text)}\n{''.join(steps)}"


def _section(chapter: Chapter, blocks: Iterable[str]) -> str:
    when = f"*{chapter.clock}. Played on {day_in_words(chapter.first_day)}.*"
    ending = chapter.result and f"**{as_text(chapter.result)}**"
    parts = (f"## {as_text(chapter.title)}", when, *blocks, ending)
    return "".join(f"\n{part.rstrip()}\n" for part in parts if part)


def _in_brief(chapter: Chapter) -> Iterator[str]:
    yield " ".join(
        as_text(f"{side or 'Also there'}: {listed(figure.name for figure in figures)}.")
        for side, figures in chapter.sides.items()
    )
    yield as_text(chapter.paragraph)
    notes = (f"{'Clue' if one.is_clue else 'Handout'}: {one.title}" for one in chapter.handouts)
    yield "".join(f"- {as_text(line)}\n" for line in (*chapter.rolls, *notes))


def _in_full(chronicle: Chronicle, since: date | None, working: bool) -> Iterator[str]:
    """Newest first, as the log unwinds."""
    for number in reversed(chronicle.numbers_since(since)):
        passages = chronicle.passages(number)
        for chapter in reversed(chronicle.chapters([number])):
            wanted = [
                p for p in passages[chapter.address] if day_of(p.entry.at) >= (since or date.min)
            ]
            told = "".join(_blows(passage, working) for passage in wanted)
            if told or (chapter.is_scene and chapter.last_day >= (since or date.min)):
                yield _section(chapter, [told])


def _blows(passage: HeardEntry, working: bool) -> str:
    events, voice = passage.heard
    story = tell((event for event in events if not _is_bookkeeping(event)), voice)
    return _item(story.action, "{}", working) + _item(story.upkeep, "{}", working)


def _is_bookkeeping(event: Event) -> bool:
    match event:
        case TurnBegan() | Corrected() | Decided() | Moved(placed=True):
            return True
        case Did():
            return event.deed in _ROUTINE
        case Rolled():
            return event.purpose == Purpose.INITIATIVE
    return isinstance(event, CountdownNews) and event.what in (Tick.CHANGED, Tick.REMOVED)
