import re
import sqlite3
from contextlib import closing

import pytest

from powerpatch.campaign.archive import library
from powerpatch.campaign.campaign import Campaign
from powerpatch.campaign.chronicle.recaps import recap
from powerpatch.campaign.notes.commands import SaveNote
from powerpatch.campaign.notes.former_names import mark_of_name
from powerpatch.campaign.notes.readings import gm_views
from powerpatch.campaign.seats.seating import remove_seat
from tests.campaign.files import sql
from tests.campaign.notes.test_sharing import write
from tests.campaign.seats.tables import Table
from tests.capped import capped_table
from tests.pictures import plain, upload

GONE = {
    *("deleted", "title", "draft", "undone", "forgotten", "replaced"),
    *("diary", "whisper", "aside", "retracted", "left"),
}


@pytest.fixture
def table(campaign, client):
    """Every text that must not be shared is marked GONE."""
    table = Table(campaign, client).with_fight()
    red, green, blue = (upload(client, plain(colour)) for colour in ("red", "green", "blue"))
    table.gm("save-note", title="GONE-title", text="GONE-deleted " * 2000, image=red)
    table.gm("delete-note", note="GONE-title")
    table.gm("save-note", title="Plot", text="GONE-draft")
    table.gm("save-note", note="Plot", text="The butler %% did it %%")
    table.gm("set-portrait", who="Ann", image=green)
    table.gm("set-portrait", who="Ann", image=blue)
    table.gm("save-note", title="GONE-undone")
    campaign.undo()
    table.gm("set-secrets", who="Ann", notes="GONE-forgotten")
    table.gm("set-secrets", who="Ann", forget=True)
    table.gm("set-secrets", who="Thug", notes="GONE-replaced", alias="The Mask")
    table.gm("set-secrets", who="Thug", notes="A coward")
    table.gm("something-else", text="bows", actor="Ann", free=True)
    write(table.ann, title="GONE-diary", text=f"![The map]({red})")
    write(table.ann, title="GONE-whisper", readers="gm")
    write(table.ann, title="Plan", text="GONE-retracted", readers="everyone")
    write(table.ann, note="Plan", text="Run <!-- GONE-aside -->")
    write(table.bo, title="GONE-left")
    remove_seat(campaign, table.ids["Bo"])
    return table


def gone_in(data):
    return {word for word in GONE if f"GONE-{word}".encode() in data}


def test_no_byte_of_what_is_deleted_or_private_is_in_an_export_which_says_so(table, cli, tmp_path):
    ran = cli("campaign", "export", file := tmp_path / "out", "--campaign", table.campaign.path)
    for said in (" ".join(ran.out.split()), table.client.get("/campaigns").text):
        assert re.search(r"Left out: deleted notes.*\(3 notes\).*\(2 pictures\)", said)
    assert gone_in(file.read_bytes() + table.client.get("/campaigns/export").content) == set()
    assert sql(file, "SELECT count(data) FROM pictures") == [(1,)]


def test_the_rest_is_whole_and_its_play_can_be_undone(table, tmp_path):
    (file := tmp_path / "out").write_bytes(table.client.get("/campaigns/export").content)
    with Campaign(library.import_campaign(file)) as copy:
        with copy.read() as (records, log):
            texts, entries = [note.text for note in gm_views(records)], log.recent("fight", 99)
        assert texts == ["The butler %% did it %%", "Run"] and b"A coward" in file.read_bytes()
        assert copy.fight() == table.campaign.fight() and "bows" in "".join(recap(copy))
        for _ in entries[:-1]:
            copy.undo("fight")
        assert copy.fight()["Thug"].alias == ""


def test_a_former_title_cannot_be_guessed_at_unless_a_link_spells_it_out(table, tmp_path):
    for was, now in [("Bell did it", "Suspects"), ("Old quay", "Docks"), ("Red herring", "Cut")]:
        table.gm("save-note", title=was)
        table.gm("save-note", note=was, title=now)
    table.gm("delete-note", note="Cut")
    table.gm("save-note", title="Route", text="Past [[Old quay]]")
    (file := tmp_path / "out").write_bytes(table.client.get("/campaigns/export").content)
    for title in ("Bell did it", "Red herring"):
        assert mark_of_name(title).encode() not in file.read_bytes()
    with Campaign(file) as copy, copy.read() as (records, _):
        assert gm_views(records)[-1].text == "Past [[Docks]]"


def test_an_export_of_everything_keeps_it_all(table, cli, tmp_path):
    file, path = tmp_path / "out", table.campaign.path
    assert "share" in cli("campaign", "export", file, "--everything", "--campaign", path).out
    download = table.client.get("/campaigns/export?everything=true")
    assert gone_in(file.read_bytes()) == gone_in(download.content) == GONE
    assert "test-everything.powerpatch" in download.headers["Content-Disposition"]


def test_the_page_of_campaigns_still_opens_when_the_file_has_gone(campaign, client):
    campaign.path.rename(campaign.path.with_name("elsewhere"))
    assert "Start the adventure" in client.get("/campaigns").text


def test_a_campaign_is_exported_and_backed_up_under_a_cap_on_memory(campaign, tmp_path):
    with campaign.database.transaction(write=True):
        for number in range(60):
            with campaign.keeping(bytes([number]) * 2**21) as name:
                campaign.perform(SaveNote(title="Map", image=name))
    campaign.close()
    file = tmp_path / "out"
    with capped_table(campaign.path, megabytes=400) as gm:
        with gm.stream("GET", "/campaigns/export") as download, file.open("wb") as out:
            out.writelines(download.iter_bytes())
        assert gm.post("/campaigns/backup", data={"file": str(campaign.path.resolve())}).is_success
        assert not list(tmp_path.glob(".*"))  # no draft is left
    with closing(sqlite3.connect(file)) as copy:
        assert copy.execute("SELECT total(length(data)) FROM pictures").fetchone() == (120 * 2**20,)
    for large in tmp_path.rglob("*"):
        if large.is_file():
            large.unlink()


def test_the_history_of_a_scene_names_its_notes_as_they_are_now(table, tmp_path):
    clue = {"side": "Heroes", "other": "Search", "wins": False}
    table.gm("set-goal", goal=clue | {"note": "GONE-title"})  # before there is such a note
    for title in ("GONE-title", "GONE-deleted"):
        table.gm("save-note", title=title)
    table.gm("set-goal", goal=clue | {"other": "Dig", "note": "GONE-deleted"})
    table.gm("set-goal", goal=clue | {"other": "Dig", "note": "Unwritten"}, number=2)
    table.gm("meet-goal", number=2)
    table.gm("meet-goal", number=1)
    table.gm("save-note", note="GONE-title", title="Ledger")
    table.gm("delete-note", note="GONE-deleted")
    (file := tmp_path / "out").write_bytes(table.client.get("/campaigns/export").content)
    assert gone_in(file.read_bytes()) == set()
    with Campaign(library.import_campaign(file)) as copy:
        assert "A note is shared: “Ledger”" in "".join(recap(copy))
        assert copy.fight() == table.campaign.fight()
        for _ in range(5):
            copy.undo("fight")
        assert copy.fight().goals == ()
