"""Whatever refers to a character, a power, a zone, a countdown or a note follows its rename.

Most tests look for the old name anywhere in the scene, so a new field that forgets to declare
what it refers to is caught as soon as the scene below uses it.
"""

import json
import re
from dataclasses import replace

import pytest

from powerpatch.base import codec
from powerpatch.campaign.archive.demo import fill_with_demo
from powerpatch.campaign.cast.members import MEMBERS, AddCharacters, member_id
from powerpatch.campaign.play.encounters import SaveEncounter, prepared, prepared_encounter
from powerpatch.campaign.play.fights import StartFight, cast_entry
from powerpatch.campaign.play.garage import PARKED
from powerpatch.campaign.play.scene_copies import CopyEncounter
from powerpatch.rules.combat.state.fight import FIGHT
from powerpatch.rules.encounter import Entry
from powerpatch.rules.vehicles.entries import as_character
from powerpatch.rules.vehicles.hull import Hull
from tests.rules.scenery import one, power
from tests.web.map.scenes import encounter, give

PETREL = one(
    "Petrel",
    power("Gale", 3, attack="ranged", limits={"uses": 2}),
    power("Wings", 3, movement=True, flies=True),
    power("Flock", 3, summons={"count": 2}),
    power("Lore", 2, superskill=True, limitations=["needs books"]),
    role="major-npc",
)
FOG = power("Fog", 3, terrain={"dark": True})
TASK = {"using": "Lore", "difficulty": 1, "zone": "Vault"}
HEIST = {
    "name": "Heist",
    "zones": ["Street", {"name": "Vault", "walls": 3}],
    "distances": [{"between": ["Street", "vault"], "distance": 1}],
    "openings": [{"between": ["Street", "Vault"]}],
    "countdowns": [
        {"name": "Flood", "turns": 9, "damage": 1, "zone": "Vault"}
        | {"stopped_by": {"task": "Lore", "zone": "Vault"}}
    ],
    "goals": [
        {"side": "Heroes", "defeat": "Petrel"},
        {"side": "Heroes", "stop": "Flood"},
        {"side": "Villains", "escape": "petrel"},
        {"side": "Villains", "bring": "Petrel", "to": "Vault"},
        {"side": "Villains", "wins": False, "note": "Ledger", "task": TASK},
    ],
    "chases": [{"pursuer": "Ann", "quarry": "Petrel", "quarry_uses": "Wings"}],
    "sides": {
        "Heroes": [one("Ann", FOG, role="pc", protection=8) | {"orders": {"target": "Petrel"}}],
        "Villains": [
            PETREL | {"attack": "Gale"},
            one("Guard", zone="Vault", arrives_with="Flood")
            | {"orders": {"guards": "Vault", "flees": "leaderless", "leader": "Petrel"}},
        ],
    },
}


def mentions(value, name):
    """Where a name is, leaving aside the count of the labels that have been given out."""

    def places(data, path):
        if isinstance(data, dict | list):
            for key, part in data.items() if isinstance(data, dict) else enumerate(data):
                if key != "numbered":
                    yield from places(str(key), path)
                    yield from places(part, f"{path}.{key}")
        elif re.search(rf"\b{name}\b", str(data), re.IGNORECASE):
            yield path

    return list(places(codec.dump(value), ""))


def scene(campaign):
    with campaign.read() as (records, _):
        return prepared_encounter(records, "heist")


def start(campaign):
    campaign.perform(StartFight(encounter=scene(campaign)), seed=1, asks_people=False)


def rename(campaign, was, now, member="Petrel"):
    """A character or one of its powers."""
    with campaign.read() as (records, _):
        built = codec.dump(records.get(MEMBERS, member_id(records, member)).character)
    rebuilt = json.loads(json.dumps(built).replace(f'"{was}"', f'"{now}"'))
    give(campaign, "edit-character", member=member, character=rebuilt)


@pytest.fixture(params=["by id", "by name", "as the lab’s variant"])
def heist(campaign, request):
    """Prepared and under way, with the ways in which an entry can be one of the cast."""
    heist = encounter(HEIST)
    ann, petrel, guard = heist.entries
    give(campaign, "add-characters", characters=[petrel.character])
    give(campaign, "save-note", title="Ledger")
    if request.param != "by name":
        with campaign.read() as (records, _):
            petrel = replace(petrel, member=member_id(records, "Petrel"))
    if request.param == "as the lab’s variant":
        petrel = replace(petrel, character=replace(petrel.character, size=2), own_ratings=("size",))
    heist = replace(heist, entries=(ann, petrel, guard))
    campaign.perform(SaveEncounter(encounter=heist, id="heist"))
    start(campaign)
    give(campaign, "use-power", actor="Petrel", free=True, power="Flock", turns=9)
    give(campaign, "attack", actor="Petrel", free=True, targets=["Ann"], using="Gale", anyway=True)
    give(campaign, "switch-power", who="Petrel", power="Lore", on=False)
    give(
        campaign, "add-effect", targets=["Petrel"], effect={"name": "Tar", "shifts": {"Wings": -1}}
    )


by_id = pytest.mark.parametrize("heist", ["by id"], indirect=True)


def test_a_renamed_character_is_followed_by_the_fight_and_by_prepared_scenes(campaign, heist):
    before = campaign.fight()
    rename(campaign, "Petrel", "Skua")
    assert mentions(scene(campaign), "Petrel") == mentions(campaign.fight(), "Petrel") == []
    assert campaign.fight().goals[0].subjects == before.goals[0].subjects
    assert campaign.fight()["Skua 2"].summoner == before["Petrel"].id
    start(campaign)
    assert campaign.fight()["Skua"].id == before["Petrel"].id


def test_a_rename_can_be_undone_after_play_has_gone_on(campaign, heist):
    rename(campaign, "Petrel", "Skua")
    give(campaign, "set-standing", who="Skua 2", standing="surrendered")
    campaign.undo(f"character:{campaign.fight()['Skua'].member}")
    assert mentions(scene(campaign), "Skua") == mentions(campaign.fight(), "Skua") == []


def test_the_fight_can_be_undone_to_its_start_after_a_rename(campaign, heist):
    rename(campaign, "Petrel", "Skua")
    give(campaign, "next")
    while campaign.fight():
        campaign.undo(FIGHT)


@by_id
@pytest.mark.parametrize("name", ["Gale", "Wings", "Flock", "Lore"])
def test_a_renamed_power_is_followed_with_what_has_been_spent_of_it(campaign, heist, name):
    give(campaign, "dismiss", who="Petrel")
    before = mentions(campaign.fight(), name)
    rename(campaign, name, "Knack")
    assert mentions(scene(campaign), name) == []
    assert mentions(campaign.fight(), "Knack") == before
    start(campaign)


@by_id
def test_a_renamed_zone_is_followed(campaign, heist):
    give(campaign, "use-power", actor="Ann", free=True, power="Fog", zone="Vault", anyway=True)
    before = mentions(campaign.fight(), "Vault")
    give(campaign, "set-zone", replaces="Vault", zone={"name": "Crypt", "walls": 3})
    assert mentions(campaign.fight(), "Crypt") == before


@by_id
def test_a_renamed_countdown_is_followed(campaign, heist):
    give(campaign, "set-countdown", replaces="Flood", countdown={"name": "Tide", "turns": 3})
    fight = campaign.fight()
    assert fight.goals[1].goal.stop == fight.arrivals[0].countdown == "Tide"


@by_id
def test_a_retitled_note_is_followed_by_the_goals_that_share_it(campaign, heist):
    give(campaign, "save-note", note="Ledger", title="Diary")
    assert scene(campaign).goals[4].note == campaign.fight().goals[4].goal.note == "Diary"


@by_id
def test_a_copied_scenes_goal_shares_its_own_copy_of_a_note(campaign, heist):
    give(campaign, "save-note", note="Ledger", scene="Heist")
    campaign.perform(CopyEncounter(encounter=scene(campaign), id="again", of="Heist"))
    with campaign.read() as (records, _):
        assert prepared_encounter(records, "again").goals[4].note == "Ledger (copy)"
    assert scene(campaign).goals[4].note == "Ledger"


@by_id
def test_a_running_goal_follows_a_new_label(campaign, heist):
    give(campaign, "dismiss", who="Petrel")
    give(campaign, "correct", who="Petrel", label="The Gull")
    assert campaign.fight().goals[0].goal.defeat == "The Gull"
    assert campaign.fight()["Ann"].orders.target == "The Gull"


def test_a_goal_about_one_of_several_copies_follows_their_original(campaign):
    give(campaign, "add-characters", characters=[{"name": "Thug", "role": "npc"}])
    plain = encounter(
        {"sides": {"Heroes": [one("Ann")], "Villains": [one("Thug", count=2)]}}
        | {"goals": [{"side": "Heroes", "defeat": "Thug 2"}]}
    )
    with campaign.read() as (records, _):
        thugs = replace(cast_entry(records, "Thug", "Villains"), count=2)
    tied = replace(plain, entries=(plain.entries[0], thugs))
    campaign.perform(SaveEncounter(encounter=tied, id="heist"))
    rename(campaign, "Thug", "Goon", member="Thug")
    start(campaign)
    assert campaign.fight().goals[0].subjects == (campaign.fight()["Goon 2"].id,)


def test_a_goal_follows_a_vehicle_that_is_renamed_in_the_garage(campaign):
    give(campaign, "save-vehicle", vehicle={"name": "Van"})
    with campaign.read() as (records, _):
        [(id, parked)] = records.all(PARKED).items()
    plain = encounter(
        {"sides": {"Heroes": [one("Ann")], "Villains": [one("Van")]}}
        | {"goals": [{"side": "Heroes", "defeat": "Van"}]}
    )
    van = Entry(
        as_character(parked.vehicle), "Villains", track=Hull(vehicle=parked.vehicle, garage=id)
    )
    campaign.perform(
        SaveEncounter(encounter=replace(plain, entries=(plain.entries[0], van)), id="heist")
    )
    give(campaign, "save-vehicle", replaces="Van", vehicle={"name": "Truck"})
    assert scene(campaign).goals[0].defeat == "Truck"


def test_each_of_the_adventures_scenes_starts_once_its_whole_cast_is_renamed(campaign):
    fill_with_demo(campaign)
    with campaign.read() as (records, _):
        names = [member.character.name for member in records.all(MEMBERS).values()]
    for name in names:
        rename(campaign, name, f"New {name}", member=name)
    with campaign.read() as (records, _):
        scenes = prepared(records).values()
    for each in scenes:
        assert campaign.perform(StartFight(encounter=each), seed=1, asks_people=False).entry
    assert "Petrel" in names and len(scenes) > 2


def test_numbered_copies_of_a_member_follow_its_rename(campaign):
    goals = [{"side": "Heroes", "defeat": "Petrel"}, {"side": "Heroes", "defeat": "Petrel 2"}]
    sides = {"Heroes": [one("Ann", role="pc")], "Villains": [PETREL | {"count": 3}]}
    written = encounter({"sides": sides, "goals": goals})
    ann, petrels = written.entries
    give(campaign, "add-characters", characters=[petrels.character])
    with campaign.read() as (records, _):
        entries = (ann, replace(petrels, member=member_id(records, "Petrel")))
    campaign.perform(StartFight(encounter=replace(written, entries=entries)), seed=1)
    give(campaign, "correct", who="Petrel 3", label="Runt", dazes=1)
    rename(campaign, "Petrel", "Skua")
    fight = campaign.fight()
    assert [one.label for one in fight.combatants] == ["Ann", "Skua 1", "Skua 2", "Runt"]
    assert fight["Runt"].track.dazes == 1
    assert mentions(fight, "Petrel") == []


def test_a_files_hero_who_is_just_as_in_the_cast_follows_edits_and_a_variant_does_not(campaign):
    def duel(wits):
        return encounter({"sides": {"Heroes": [one("Ann", role="pc", wits=wits)]}})

    campaign.perform(AddCharacters(characters=(duel(2).entries[0].character,)))
    campaign.perform(SaveEncounter(encounter=duel(2), id="same"))
    campaign.perform(SaveEncounter(encounter=duel(3), id="variant"))
    give(campaign, "edit-character", member="Ann", character={"name": "Ann", "skills": ["chess"]})
    with campaign.read() as (records, _):
        skills = {id: each.entries[0].character.skills for id, each in prepared(records).items()}
    assert skills == {"same": ("chess",), "variant": ()}
