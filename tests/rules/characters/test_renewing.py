"""Ready powers grow with their PL, and a hero can take the newer version of one."""

from dataclasses import replace

import pytest

from powerpatch import Refusal
from powerpatch.campaign.cast.members import MEMBERS, AddCharacters
from powerpatch.files.characters import Format, export, import_bytes, read_character
from powerpatch.narration.powers import what_it_does
from powerpatch.rules.characters.catalogue.powers import POWERS
from powerpatch.rules.characters.catalogue.summons import at_level
from powerpatch.rules.characters.character import Character
from powerpatch.rules.characters.renewing import has_newer_version, newer_version, renewals
from powerpatch.rules.powers.effects import Lasts, Resisted
from tests.paths import CASES


def grows_in_a_fight(power):
    """By being rolled, or by what it leaves. Reach and a Duration of hours do not count."""
    effect = power.used_effect
    rolled = power.attack or power.dodges or power.heals or power.superskill
    rolled = (
        rolled or effect.resisted is not Resisted.NO or (power.terrain and power.terrain.hazard)
    )
    lends = power.raises or power.moves or effect.becomes or effect.lasts is Lasts.TURN_PER_PL
    follows = at_level(power, 5).summons != at_level(power, 4).summons
    return rolled or lends or follows or any(map(grows_in_a_fight, power.stunt_powers))


def test_every_ready_power_gets_better_with_its_pl():
    assert [name for name, power in POWERS.items() if not grows_in_a_fight(power)] == []


def test_a_ready_power_that_changes_ones_own_body_is_for_oneself_alone():
    shapes = [
        "Shrinking",
        "Alternate form",
        "Beast shape",
        "Mist form",
        "Intangibility",
        "Disguise",
    ]
    assert [name for name in shapes if not POWERS[name].effect.self_only] == []


@pytest.mark.parametrize("form", Format)
def test_every_ready_power_comes_back_whole_from_a_file(form):
    hero = Character("Ada", powers=tuple(POWERS.values()))
    assert import_bytes(export([hero], form), f"ada.{form}")[0].character == hero


def test_a_sentence_tells_what_the_table_will_do_at_that_pl():
    assert what_it_does(at_level(POWERS["Shrinking"], 5)) == (
        "Use it on yourself. Until you end it, you have at least PL 5 in Agility, "
        "and get +1 PL to dodge and −1 PL in Strength."
    )
    assert what_it_does(at_level(POWERS["Wall of fire"], 4)) == (
        "For the rest of the fight, one zone in reach becomes a PL 2 lethal hazard and counts as "
        "fire. It hurts friend and foe as each turn ends. Counts as fire."
    )


def test_no_ready_power_is_offered_a_newer_version_of_itself():
    assert [name for name, power in POWERS.items() if has_newer_version(at_level(power, 5))] == []
    with pytest.raises(Refusal, match="no newer version"):
        newer_version(POWERS["Teleport"])


def test_the_newer_version_keeps_the_pl_the_limitations_and_the_heros_own_words():
    old = read_character(CASES / "museum" / "nimbra.yaml")
    old = replace(old, powers=(replace(old.powers[2], limitations=("outdoors",)),))
    [(was, now)] = renewals(old)
    assert (now.level, now.limitations, now.description) == (4, ("outdoors",), was.description)
    assert now.terrain


def test_a_stored_hero_keeps_a_power_until_its_page_s_offer_is_taken(campaign, client):
    campaign.perform(AddCharacters(characters=(read_character(CASES / "museum" / "mote.yaml"),)))
    with campaign.read() as (records, _):
        [(id, mote)] = records.all(MEMBERS).items()
    assert not mote.sheet.powers[0].effect.self_only
    assert "Take the newer Shrinking" in client.get(f"/cast/{id}/profile").text
    client.post("/api/commands/renew-power", json={"member": id, "power": "shrinking"})
    page = client.get(f"/cast/{id}/profile").text
    assert ("Take the newer" in page, "at least PL 4 in Agility" in page) == (False, True)


@pytest.mark.parametrize("name", ["Tunnelling", "Shadow step"])
def test_a_way_through_solid_things_passes_walls_and_an_older_one_is_offered_that(name):
    assert newer_version(replace(POWERS[name], phases=False)).phases
