"""Each character's story: the scenes that it was in, and what became of it."""

from bisect import bisect
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from powerpatch.campaign.cast.members import MEMBERS
from powerpatch.campaign.chronicle.scenes import PlayedScene, played_scenes
from powerpatch.campaign.store.log_search import LogSearch
from powerpatch.campaign.store.records import Records
from powerpatch.rules.characters.events import CharacterFate, FateSet
from powerpatch.rules.combat.events import Deed, Did
from powerpatch.rules.combat.state.fight import FIGHT
from powerpatch.rules.combat.state.harm import Condition

_FATES = {
    Deed.CAPTURED: CharacterFate.CAPTURED,
    Deed.SURRENDERED: CharacterFate.CAPTURED,
    Deed.FLED: CharacterFate.FLED,
    Deed.REJOINED: None,
}


@dataclass
class LifeStory:
    scenes: list[PlayedScene] = field(default_factory=list)  # oldest first
    fate: CharacterFate | None = None
    met_in: PlayedScene | None = None  # where it was captured or fled, unless the GM ruled so


def life_stories(records: Records) -> dict[str, LifeStory]:
    """By id, for the whole cast. Whoever turns up in a later scene is at large again."""
    members, search = records.all(MEMBERS), LogSearch(records.connection)
    scenes, stories = played_scenes(records), {id: LifeStory() for id in members}
    starts, last_came = [scene.id for scene in scenes], dict.fromkeys(members, 0)
    for entry, who, _ in search.people(FIGHT):
        if who in stories and (place := bisect(starts, entry)):
            scene = scenes[place - 1]
            if scene not in stories[who].scenes[-1:]:
                stories[who].scenes.append(scene)
                last_came[who] = entry
    turns = [*search.events("deed", _FATES), *search.events("kind", [FateSet.kind])]
    for entry, _, event in sorted(turns, key=lambda turn: turn.entry):
        if isinstance(event, Did | FateSet) and entry >= last_came.get(event.who, entry + 1):
            story = stories[event.who]
            if isinstance(event, Did):
                story.fate, story.met_in = _FATES[event.deed], story.scenes[-1]
            else:
                story.fate = None if event.fate is CharacterFate.DEAD else event.fate
                story.met_in = None
    for id, member in members.items():
        if member.status.track.condition is Condition.DEAD:  # the body alone says so
            stories[id].fate, stories[id].met_in = CharacterFate.DEAD, None
    return stories


def remarks_on_fates(names: Mapping[str, str], stories: Mapping[str, LifeStory]) -> Iterator[str]:
    """On bringing into a scene those of the cast who have these names, by id."""
    for id, name in names.items():
        story = stories.get(id, LifeStory())
        if story.fate is CharacterFate.DEAD:
            yield f"{name} is dead, and takes no turns. You can change that under Cast."
        elif story.fate is CharacterFate.CAPTURED:
            since = f", since “{story.met_in.name}”" if story.met_in else ""
            yield f"{name} is in prison{since}. Coming into this scene counts as getting out."
