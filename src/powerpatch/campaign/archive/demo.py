"""The campaign that a newcomer sees first: the starter adventure, with its first scene begun."""

from dataclasses import dataclass
from pathlib import Path

import powerpatch
from powerpatch.campaign.campaign import Campaign
from powerpatch.campaign.cast.members import AddCharacters
from powerpatch.campaign.notes.artwork import SetBackdrop, SetPortrait
from powerpatch.campaign.notes.commands import NotebookCommand, SaveNote
from powerpatch.campaign.play.encounters import SaveEncounter
from powerpatch.campaign.play.fights import StartFight
from powerpatch.campaign.profile import Configure
from powerpatch.campaign.store.pictures import Pictures
from powerpatch.files.documents import read_document
from powerpatch.files.encounters import read_encounter
from powerpatch.rules.encounter import Encounter

DEMO_NAME = "Port Meridian (demo)"

_PACKAGE = Path(powerpatch.__file__).parent
_IN_A_WHEEL, _IN_A_CLONE = _PACKAGE / "adventure", _PACKAGE.parents[1] / "examples" / "drowned-bell"
FOLDER = _IN_A_WHEEL if _IN_A_WHEEL.is_dir() else _IN_A_CLONE

_OPENING_SEED = 1  # so that every newcomer starts on a hero's turn


@dataclass(frozen=True)
class _Scene:
    file: str
    backdrop: str


@dataclass(frozen=True)
class _Note:
    title: str
    text: str
    scene: str = ""
    image: str = ""
    shared: bool = False


@dataclass(frozen=True)
class _Adventure:
    settings: dict[str, str]
    scenes: tuple[_Scene, ...]
    portraits: dict[str, str]
    notes: tuple[_Note, ...]


def fill_with_demo(campaign: Campaign, name: str = DEMO_NAME) -> None:
    adventure = read_document(_Adventure, FOLDER / "adventure.yaml")
    scenes = [read_encounter(FOLDER / scene.file) for scene in adventure.scenes]
    fighters = (e.character for s in scenes for e in s.entries if not e.track and not e.bystander)
    cast = {character.name: character for character in fighters}
    with campaign.write() as records:
        campaign.perform(Configure(name=name, settings={**adventure.settings}))
        campaign.perform(AddCharacters(characters=tuple(cast.values())))
        for scene in scenes:
            campaign.perform(SaveEncounter(encounter=scene))
        for command in _notebook(records.pictures, adventure, scenes):
            campaign.perform(command)
        campaign.perform(StartFight(encounter=scenes[0]), seed=_OPENING_SEED)


def _notebook(
    pictures: Pictures, adventure: _Adventure, scenes: list[Encounter]
) -> list[NotebookCommand]:
    def picture(file: str) -> str:
        return file and pictures.keep((FOLDER / "pictures" / file).read_bytes())

    commands: list[NotebookCommand] = [
        SetPortrait(who=who, image=picture(file)) for who, file in adventure.portraits.items()
    ]
    commands += [
        SetBackdrop(scene=scene.name, image=picture(listed.backdrop))
        for scene, listed in zip(scenes, adventure.scenes, strict=True)
    ]
    commands += [
        SaveNote(title=n.title, text=n.text, scene=n.scene, image=picture(n.image), shared=n.shared)
        for n in adventure.notes
    ]
    return commands
