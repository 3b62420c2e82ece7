"""What refers to something by its name, once that has been renamed."""

import pytest

from powerpatch.campaign.cast.members import member_id
from powerpatch.campaign.notes.commands import SaveOwnNote
from powerpatch.campaign.notes.note import notes_by_the_gm
from powerpatch.campaign.seats.player import Player
from powerpatch.campaign.seats.seating import add_seat
from powerpatch.campaign.seats.secrets import notes_on
from tests.campaign.chronicle.playing import GILT, entry, scene
from tests.campaign.chronicle.test_chronicle import EGG, chapters
from tests.campaign.notes.test_links import linked_from
from tests.pictures import plain, upload

CLUE = {"side": "Heroes", "other": "Search", "wins": False, "note": "Ledger"}


@pytest.fixture
def guards(gm, campaign):
    """Two copies of one of the cast, in a fight."""
    gm("add-characters", characters=[{"name": "Guard", "role": "npc"}])
    with campaign.read() as (records, _):
        id = member_id(records, "Guard")
    gm("start-fight", encounter=scene("Vault", entry("Guard", "Crooks", member=id, count=2)))


def test_the_gms_notes_on_a_copy_outlast_a_rename_and_its_undo(guards, gm, campaign):
    def notes(label):
        with campaign.read() as (records, _):
            return notes_on(records, fight := campaign.fight(), fight[label])

    gm("set-secrets", who="Guard 1", notes="Has the key")
    gm("edit-character", member="Guard", character={"name": "Sentry"})
    assert (notes("Sentry 1"), notes("Sentry 2")) == ("Has the key", "")
    campaign.undo()
    assert notes("Guard 1") == "Has the key"


def test_copies_keep_their_face_in_the_chronicle(guards, gm, campaign, client):
    gm("set-portrait", who="Guard", image=(image := upload(client, plain())))
    gm("start-fight", encounter=scene("Afterwards", GILT))
    gm("edit-character", member="Guard", character={"name": "Sentry"})
    faces = {figure.face for figure in chapters(campaign)[0].sides["Crooks"]}
    assert faces == {image.rpartition("/")[2]}


def test_a_goal_follows_its_note_though_a_players_note_has_the_old_title(gm, campaign):
    gm("save-note", title="Ledger")
    gm("start-fight", encounter=scene("Vault", GILT, goals=[CLUE]))
    Player(campaign, add_seat(campaign, "Kim")).write(SaveOwnNote(title="Ledger", shared=True))
    with campaign.read() as (records, _):
        [id] = notes_by_the_gm(records)
    gm("save-note", note=id, title="Accounts")
    assert "Accounts" in gm("meet-goal", number=1)


@pytest.mark.parametrize("for_players", [False, True])
def test_clues_and_handouts_follow_their_notes(gm, campaign, for_players):
    for title in ("Ledger", "Map"):
        gm("save-note", title=title)
    gm("start-fight", encounter=scene("Vault", GILT, goals=[CLUE]))
    gm("meet-goal", number=1)
    gm("show-note", note="Map")
    gm("save-note", note="Ledger", title="Accounts")
    gm("save-note", note="Map", title="Chart")
    handouts = chapters(campaign, for_players)[-1].handouts
    assert [one.title for one in handouts if one.note] == ["Accounts", "Chart"]


def test_a_scenes_page_keeps_the_notes_that_link_to_it(gm, campaign, client):
    gm("save-encounter", id="e1", encounter=scene("Vault", GILT))
    gm("start-fight", encounter=scene("Vault", GILT))
    gm("save-note", title="Plan", text="See [[Vault]]")
    gm("save-encounter", id="e1", encounter={"name": "Strongroom"})
    page = client.get(f"/chronicle/{chapters(campaign)[-1].address}").text
    assert linked_from(page) == ["Plan"]


@pytest.mark.parametrize("has_ended", [False, True])
def test_a_chapter_has_one_name_for_someone_who_was_renamed(gm, campaign, has_ended):
    goal = {"side": "Crooks", "bring": "Gilt", "to": "Roof", "wins": False}
    zones = [{"name": "Street"}, {"name": "Roof"}]
    gm("start-fight", encounter=scene("Vault", GILT, EGG, goals=[goal], zones=zones))
    gm("take", actor="Gilt", loot="Egg", free=True)
    gm("place", targets=["Gilt"], to="Roof")
    if has_ended:
        gm("end-fight")
    gm("edit-character", member="Gilt", character={"name": "Brass"})
    [chapter] = chapters(campaign)
    assert chapter.paragraph == "Brass took Egg. Crooks met a goal: bring Brass to Roof."
    assert chapter.sides["Crooks"][0].name == "Brass"
    gm("start-fight", encounter=scene("Afterwards"))
    told = str(chapters(campaign)[0])
    assert ("Gilt" in told) != ("Brass" in told)
