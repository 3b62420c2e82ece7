"""A player's own sheet: downloading it, and proposing a change."""

import re

import pytest

from powerpatch.campaign.cast.members import MEMBERS
from powerpatch.dice.rolling import RandomTable
from powerpatch.rules.characters.character import Character, Power, Summons
from powerpatch.rules.characters.generator import generate
from powerpatch.rules.powers.effects import Effect
from powerpatch.web.building.builder import finished_character
from powerpatch.web.building.comparing import compare
from powerpatch.web.building.hero_form import character_draft
from tests.campaign.seats.tables import refusal
from tests.web.building.test_builder import Visit


def member(table, name="Ann"):
    with table.campaign.read() as (records, _):
        return records.get(MEMBERS, table.seat(name).characters[0])


def propose(table, changes, name="Ann"):
    form = {}
    for key, value in character_draft(member(table, name).character).pairs():
        form.setdefault(key, []).append(value)
    hero = table.seat(name).characters[0]
    return table.ann.post(f"/play/builder/save?hero={hero}", data=form | changes)


def differences(table):
    page = table.client.get("/seats").text
    return re.findall(r'<tr><th scope="row">(.*?)</th><td>(.*?)</td><td>(.*?)</td>', page)


def approve(table):
    return table.client.post(f"/seats/{table.ids['Ann']}/hero/approve")


@pytest.mark.parametrize("suffix, start", [("pdf", b"%PDF"), ("txt", b"Ann"), ("yaml", b"name")])
def test_a_player_downloads_their_own_sheet_and_nobody_elses(table, suffix, start):
    path = f"/play/sheets/{table.id_of('Ann')}/sheet.{suffix}"
    assert path in table.ann.get("/play").text
    assert table.ann.get(path).content.startswith(start)
    assert table.bo.get(path).status_code == table.tv.get(path).status_code == 403


def test_the_gm_is_shown_just_what_differs_and_approving_keeps_the_wounds(table):
    table.gm("correct", who="Ann", wounded=True, e_points=4)
    assert propose(table, {"name": "Ann <i>", "attributes.agility": "4"}).status_code == 200
    assert member(table).character.name == "Ann"
    assert "Ann would change" in table.client.get("/downtime").text
    assert differences(table) == [("Name", "Ann", "Ann &lt;i&gt;"), ("Agility", "3", "4")]
    assert approve(table).status_code == 200
    ann = member(table)
    assert (ann.sheet.name, ann.status.e_points, ann.status.track.wounded) == ("Ann <i>", 4, True)
    assert table.seat("Ann").hero is None and len(table.seat("Ann").characters) == 1


def test_an_earned_power_that_is_renamed_keeps_its_advancement_and_none_can_be_claimed(table):
    table.gm("earn-power", member="Ann", name="Spark", level=2)
    table.gm("advance-character", member="Ann", trait="Spark")
    claimed = {"powers.1.name": "Doom", "powers.1.level": "5", "powers.1.earned": "true"}
    propose(table, {"powers.0.name": "Blaze", "role": "npc", "sidekick": "Bo", **claimed})
    reopened = table.ann.get(f"/play/builder?hero={table.id_of('Ann')}").text
    assert 'name="powers.0.was" value="Spark"' in reopened
    approve(table)
    ann = member(table).character
    assert (ann.earned_powers, ann.advancement) == (("Blaze",), {"Blaze": 1})
    assert (ann.role, ann.sidekick) == ("pc", "")


def test_approving_a_change_keeps_a_power_that_was_earned_while_it_waited(table):
    propose(table, {"skills": "chess"})
    table.gm("earn-power", member="Ann", name="Spark", level=2)
    assert [what for what, *_ in differences(table)] == ["Skills"]
    approve(table)
    ann = member(table).character
    assert (ann.skills, ann.earned_powers) == (("chess",), ("Spark",))


def test_a_second_hero_begun_while_a_change_waits_does_not_overwrite_the_first(table):
    propose(table, {"skills": "chess"})
    second = Visit(table.ann, "/play/builder")
    approve(table)
    second.post("/play/builder/save", {"name": "Newt"}).raise_for_status()
    approve(table)
    assert member(table).character.name == "Ann" and len(table.seat("Ann").characters) == 2


def test_a_hero_with_a_name_that_the_cast_has_is_not_approved(table):
    Visit(table.ann, "/play/builder").post("/play/builder/save", {"name": "Bo"})
    assert "already has someone called Bo" in refusal(approve(table))[1]


def test_a_second_tabs_hero_does_not_push_out_the_one_that_is_waiting(table):
    first, second = (Visit(table.ann, "/play/builder") for _ in range(2))
    first.post("/play/builder/save", {"name": "Newt"}).raise_for_status()
    assert "already sent Newt" in second.post("/play/builder/save", {"name": "Eft"}).text
    first.post("/play/builder/save", {"name": "Newt II"}).raise_for_status()


def test_a_seat_changes_only_its_own_and_only_while_it_plays_them(table):
    assert propose(table, {}, "Bo").status_code == 403
    assert table.ann.get(f"/play/builder?hero={table.id_of('Bo')}").status_code == 403
    propose(table, {})
    taken = {f"plays.{table.id_of('Ann')}": "false"}
    table.client.post(f"/seats/{table.ids['Ann']}/amend", data=taken).raise_for_status()
    assert "no longer plays" in refusal(approve(table))[1]


def test_a_change_does_not_push_out_a_new_hero_that_is_waiting(table):
    table.ann.post("/play/builder/save", data=dict(character_draft(Character("Newt")).pairs()))
    assert "already sent Newt" in refusal(propose(table, {}))[1]
    table.ann.post("/play/builder/withdraw")
    assert propose(table, {}).status_code == 200


def test_players_stays_in_the_menu_of_a_campaign_that_opens_on_an_add_on(table):
    table.gm("configure", tool="virtual")
    menu = re.search(r'<nav aria-label="Pages">.*?</nav>', table.client.get("/virtual").text, re.S)[
        0
    ]
    assert 'href="/seats"' in menu and 'href="/fight"' not in menu


def test_a_change_that_no_sheet_prints_is_still_pointed_out():
    def hero(turns):
        power = Power("Knack", 2, effect=Effect("Glow", turns=turns))
        return Character("Ann", powers=(power,))

    (line,) = compare(hero(1), hero(5))
    assert line.after.startswith("Knack works differently")


def test_a_generated_hero_sent_in_untouched_differs_in_nothing():
    for seed in range(15):
        hero = generate(RandomTable(seed))
        assert compare(hero, finished_character(character_draft(hero).pairs())) == []


def test_the_gm_sees_what_a_new_hero_summons_before_approving_it(table):
    call = Power("Call", 3, summons=Summons(character=Character("Rex", powers=(Power("Doom", 7),))))
    form = {}
    for key, value in character_draft(Character("Cy", powers=(call,))).pairs():
        form.setdefault(key, []).append(value)
    assert table.ann.post("/play/builder/save", data=form).status_code == 200
    page = table.client.get("/seats").text
    assert '<b class="pl">7</b> <b>Doom</b>' in page.partition("<h3>Summoned: Rex</h3>")[2]
