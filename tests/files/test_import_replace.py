from dataclasses import replace

import pytest

from powerpatch.campaign.cast.commands import AdvanceCharacter, AwardEPoints
from powerpatch.campaign.cast.members import MEMBERS, active_members
from powerpatch.campaign.seats.seat import seated_characters
from powerpatch.campaign.seats.seating import add_seat
from powerpatch.rules.combat.state.body import Body


@pytest.fixture
def bring(cli, campaign, tmp_path):
    def run(rows, *flags):
        (tmp_path / "cast.csv").write_text("Name,Wits,Health\n" + rows, "utf-8")
        return cli("hero", "import", tmp_path / "cast.csv", *flags, "--campaign", campaign.path)

    return run


def cast(campaign):
    with campaign.read() as (records, _):
        return active_members(records)


def test_replacing_keeps_wounds_and_seat_and_is_undone_as_one_step(bring, cli, campaign):
    bring("Ada,2,3")
    campaign.perform(AwardEPoints(member="Ada", points=2))
    [(id, ada)] = cast(campaign).items()
    ada = replace(ada, status=replace(ada.status, track=Body(lost=2, wounded=True)))
    with campaign.write() as records:
        records.put(MEMBERS, ada, id)
    add_seat(campaign, "Ines", [id])

    said = bring("Ada,4,3\nBo,1,1", "--replace", "--json").json
    assert [each["replaced"] for each in said["characters"]] == [True, False]
    now = cast(campaign)
    assert (len(now), str(now[id].sheet["wits"]), now[id].status) == (2, "4", ada.status)
    with campaign.read() as (records, _):
        assert seated_characters(records) == [id]

    cli("undo", "--campaign", campaign.path)
    assert cast(campaign) == {id: ada}
    cli("undo", "--campaign", campaign.path)
    assert cast(campaign)[id].status.e_points == 1


def test_a_files_advancement_is_saved_and_habits_follow_a_renamed_power(cli, campaign, tmp_path):
    file = tmp_path / "ada.yaml"
    file.write_text("name: Ada\npowers: [Bolt 3 (ranged)]\nadvancement: {Bolt: 1}")
    cli("hero", "import", file, "--campaign", campaign.path)
    [(id, ada)] = cast(campaign).items()
    with campaign.write() as records:
        records.put(MEMBERS, replace(ada, habits=replace(ada.habits, last_attack="Bolt")), id)
    file.write_text("name: Ada\npowers: [Zap 3 (ranged)]")
    cli("hero", "import", file, "--replace", "--campaign", campaign.path)
    assert cast(campaign)[id].habits.last_attack == "Zap"
    file.write_text("name: Ada\nadvancement: {Zap: 2}")
    cli("hero", "import", file, "--replace", "--campaign", campaign.path)
    assert cast(campaign)[id].sheet.powers[0].level == 5


def test_a_dry_run_shows_that_a_typed_rating_is_final_and_what_changes(bring, campaign):
    bring("Ada,2,3")
    campaign.perform(AdvanceCharacter(member="Ada", trait="wits"))
    before = cast(campaign)
    said = bring("Ada,4,3", "--replace", "--dry-run", "--role", "npc").out
    assert "What changes: Wits 4, not 3." in said
    assert "The role changes from pc to npc" in said
    assert cast(campaign) == before


@pytest.mark.parametrize(
    ("first", "then", "flags", "message"),
    [
        ("Ada,1,1\nada,2,2", "Ada,3,3", (), "2 characters called “Ada”. Rename or archive"),
        ("Ada,1,1", "Ada,2,2\nAda,3,3", (), "comes twice"),
        ("Ada,1,1", "Ada,2,2", ("--skip-existing",), "not both"),
    ],
)
def test_an_unclear_replacement_changes_nobody(bring, campaign, first, then, flags, message):
    bring(first)
    before = cast(campaign)
    assert message in bring(then, "--replace", *flags).err
    assert cast(campaign) == before


def test_the_command_line_says_what_was_passed_over(bring):
    assert "Passed over: Row 3, “Sum”" in bring("Ada,2,3\nSum,2,3").out
    assert len(bring("Ada,2,3\nSum,2,3", "--json").json["passed_over"]) == 1
