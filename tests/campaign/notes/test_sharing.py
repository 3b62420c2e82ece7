"""Who reads which note, and who can fetch which picture."""

import re
from io import BytesIO

from pypdf import PdfReader

from powerpatch.campaign.archive import backups, library
from powerpatch.campaign.archive.exports import export_campaign
from powerpatch.campaign.campaign import Campaign
from powerpatch.campaign.chronicle.recaps import recap
from powerpatch.campaign.play.encounters import ENCOUNTERS
from powerpatch.campaign.seats.player import Player
from powerpatch.campaign.seats.seating import add_seat, amend_seat, remove_seat
from tests.campaign.seats.tables import refusal
from tests.pictures import opened, plain, upload


def notes(reader, **query):
    return reader.get("/api/notes", params=query).json()["notes"]


def titles(reader, **query):
    return [note["title"] for note in notes(reader, **query)]


def titles_for(campaign, seat_id):
    with Player(campaign, seat_id).look() as sight:
        return [note.title for note in sight.notes]


def write(phone, **fields):
    return phone.request("POST", "/play/notes/save", data=fields)


def fetchers(table, image):
    phones = {"Ann": table.ann, "Bo": table.bo, "TV": table.tv}
    return [name for name, phone in phones.items() if phone.get(image).status_code == 200]


def test_a_note_is_the_gms_own_or_for_everyone_or_a_whisper(table):
    table.gm("save-note", title="Plot")
    table.gm("save-note", title="Map", shared=True)
    table.gm("save-note", title="Psst", seats=["ann"])
    assert titles(table.client) == ["Plot", "Map", "Psst"]
    assert [titles(phone) for phone in (table.ann, table.bo, table.tv)] == [
        ["Map", "Psst"],
        ["Map"],
        ["Map"],
    ]
    for path in ("/play", "/play/notes", "/play/notes?q=psst", "/tv", "/api/log"):
        assert "Psst" not in table.bo.get(path).text and "Plot" not in table.ann.get(path).text
    assert table.bo.get("/api/log?scope=notes").status_code == 403


def test_sharing_with_a_seat_ends_sharing_with_everyone_and_both_at_once_are_refused(table):
    table.gm("save-note", title="Map", shared=True)
    table.gm("save-note", note="Map", seats=["Bo"])
    assert (titles(table.ann), titles(table.bo)) == ([], ["Map"])
    both = {"note": "Map", "seats": ["Bo"], "shared": True}
    assert "not both" in table.client.post("/api/commands/save-note", json=both).text


def test_a_search_finds_every_word_and_only_the_gm_knows_what_a_note_is_attached_to(table):
    table.gm(
        "save-note", title="Clue", text="A WET boot", character="Bo", scene="Heist", shared=True
    )
    table.gm("save-note", title="Weather", text="wet")
    assert (
        titles(table.client, search="boot wet") == titles(table.client, search="heist") == ["Clue"]
    )
    assert titles(table.ann, search="heist") == []
    assert [(n["character"], n["scene"]) for n in notes(table.ann)] == [(None, None)]


def test_a_seat_fetches_a_handout_only_while_it_may_read_the_note(table):
    image = upload(table.client, plain())
    table.gm("save-note", title="Map", image=image)
    assert fetchers(table, image) == []
    assert refusal(table.ann.get(image)) == refusal(table.ann.get(f"/api/pictures/{'0' * 32}.png"))
    table.gm("save-note", note="Map", seats=["Ann"])
    assert fetchers(table, image) == ["Ann"]
    assert opened(table.ann.get(notes(table.ann)[0]["image"]).content).size == (60, 40)
    table.campaign.undo()
    assert fetchers(table, image) == []


def test_an_alias_or_hiding_withholds_a_portrait_from_all_but_its_own_player(table):
    thug, ann = upload(table.client, plain("red")), upload(table.client, plain("blue"))
    table.gm("set-portrait", who="thug", image=thug)
    table.gm("set-portrait", who="Ann", image=ann)
    assert fetchers(table, thug) == fetchers(table, ann) == ["Ann", "Bo", "TV"]
    for secret in ({"alias": "A stranger"}, {"hidden": True}):
        table.gm("set-secrets", who="Thug", **secret)
        table.gm("set-secrets", who="Ann", **secret)
        assert (fetchers(table, thug), fetchers(table, ann)) == ([], ["Ann"])
        assert not any("/api/pictures/" in table.bo.get(path).text for path in ("/play", "/tv"))
        table.campaign.undo(), table.campaign.undo()


def test_the_portraits_and_backdrops_of_scenes_to_come_are_withheld(table):
    scene = {"name": "Lair", "entries": [{"character": {"name": "Boss"}, "side": "foes"}]}
    table.gm("save-encounter", encounter=scene)
    face, lair = upload(table.client, plain("red")), upload(table.client, plain("blue"))
    table.gm("set-portrait", who="Boss", image=face)
    table.gm("set-backdrop", scene="lair", image=lair)
    assert fetchers(table, face) == fetchers(table, lair) == []
    table.gm("start-fight", encounter=scene)
    assert fetchers(table, face) == fetchers(table, lair) == ["Ann", "Bo", "TV"]


def test_a_scenes_notes_and_backdrop_follow_it_when_it_is_renamed(table):
    scene = {"name": "Lair", "entries": [{"character": {"name": "Boss"}, "side": "foes"}]}
    table.gm("save-encounter", encounter=scene)
    table.gm("set-backdrop", scene="Lair", image=(lair := upload(table.client, plain())))
    table.gm("save-note", title="The trap", scene="lair")
    with table.campaign.read() as (records, _):
        [id] = records.all(ENCOUNTERS)
    table.gm("save-encounter", encounter={**scene, "name": "Den"}, id=id)
    assert "The trap" not in table.client.get("/fight").text
    table.gm("start-fight", encounter={**scene, "name": "Den", "zones": [{"name": "Hall"}]})
    assert "The trap" in table.client.get("/fight").text and lair in table.tv.get("/tv").text


def test_a_portrait_is_on_every_sheet_that_can_show_one(table):
    table.gm("set-portrait", who="Ann", image=(face := upload(table.client, plain())))
    ann = f"/cast/{table.id_of('Ann')}"
    for path in ("/cast", f"{ann}/profile", f"/fight/combatants/{table.id_of('Ann')}"):
        assert face in table.client.get(path).text
    html = table.client.get(f"{ann}/sheet.html")
    assert (
        "data:image/png" in html.text and "img-src data:" in html.headers["content-security-policy"]
    )
    assert (
        len(PdfReader(BytesIO(table.client.get(f"{ann}/sheet.pdf").content)).pages[0].images) == 1
    )


def test_a_note_that_is_shown_reaches_only_the_screens_of_its_readers(table):
    def screens():
        pages = [table.ann.get("/play"), table.bo.get("/play"), table.client.get("/tv")]
        return [re.findall(r"<summary><h2>(\w+)", page.text) for page in pages]

    table.gm("save-note", title="Psst", seats=["Ann"], show=True)
    assert screens() == [["Psst"], [], []]
    table.gm("save-note", title="Map")
    table.gm("show-note", note="Map")
    assert screens() == [["Map"]] * 3
    table.gm("save-note", note="Map", shared=False)
    assert screens() == [[], [], []]


def test_a_players_note_is_their_own_until_they_send_it(table):
    assert write(table.ann, title="Diary", text="I suspect Bo").status_code == 200
    [note] = notes(table.ann)
    assert titles(table.client) == titles(table.bo) == []
    told = table.client.get("/api/log", params={"scope": f"seat:{table.ids['Ann']}"}).text
    assert "Diary" not in told + "".join(recap(table.campaign))
    write(table.ann, note=note["id"], readers="gm")
    assert ([n["author"] for n in notes(table.client)], titles(table.bo)) == (["Ann"], [])
    write(table.ann, note=note["id"], readers="everyone")
    assert notes(table.bo)[0]["text"] == "I suspect Bo"
    table.gm("delete-note", note="Diary")
    assert (titles(table.ann), titles(table.bo)) == (["Diary"], [])


def test_a_seat_changes_no_note_but_its_own(table):
    table.gm("save-note", title="Map", shared=True)
    write(table.ann, title="Diary", readers="everyone")
    before = notes(table.client)
    for note in before:
        assert write(table.bo, note=note["id"], text="mine").status_code == 400
        assert write(table.bo, note=note["id"], delete="yes").status_code == 400
    assert table.bo.do("save-own-note", author=table.ids["Ann"], title="x").status_code == 403
    assert write(table.tv, title="x").status_code == 403
    assert table.bo.request("POST", "/play/notes/rewind").status_code == 400
    assert notes(table.client) == before


def test_a_player_undoes_their_own_notes_and_the_gms_undo_and_redo_leave_them_alone(table):
    table.gm("save-note", title="Plot")
    write(table.ann, title="Diary")
    table.campaign.undo()
    write(table.ann, note="Diary", delete="yes")
    table.ann.request("POST", "/play/notes/rewind")
    table.campaign.redo()
    assert (titles(table.client), titles(table.ann)) == (["Plot"], ["Diary"])


def test_a_seat_keeps_its_notes_when_renamed_or_moved_to_another_machine(table, tmp_path):
    table.gm("save-note", title="Psst", seats=["Ann"])
    write(table.ann, title="Diary")
    export_campaign(table.campaign.path, tmp_path / "export.powerpatch", everything=True)
    amend_seat(table.campaign, table.ids["Ann"], "Annie", {}, None)
    assert titles(table.ann) == ["Psst", "Diary"]
    assert titles_for(table.campaign, add_seat(table.campaign, "Ann")) == []
    with Campaign(library.import_campaign(tmp_path / "export.powerpatch")) as copy:
        assert titles_for(copy, add_seat(copy, "Ann")) == ["Psst", "Diary"]


def test_a_removed_seats_private_notes_go_to_nobody_even_after_a_restore(table):
    table.gm("save-note", title="Psst", seats=["Ann"])
    write(table.ann, title="Diary")
    write(table.ann, title="Plan", text="Run %% and hide %%", readers="everyone")
    backup = backups.back_up(table.campaign.path).path
    remove_seat(table.campaign, table.ids["Ann"])
    namesake = add_seat(table.campaign, "Ann")
    for _ in range(2):
        assert titles_for(table.campaign, namesake) == ["Plan"]
        assert [(n["title"], n["text"]) for n in notes(table.client)] == [
            ("Psst", ""),
            ("Plan", "Run"),
        ]
        assert "Diary" not in table.client.get("/notes").text
        backups.restore(table.campaign.path, backup)
    table.gm("delete-note", note="Plan")
    assert titles(table.bo) == []


def test_a_form_drawn_before_the_text_changed_is_refused(client):
    client.post("/notes/save", data={"title": "Plot", "text": "one"})
    page = client.get("/notes/write", params={"note": notes(client)[0]["id"]}).text
    stale = {"note": "Plot", "version": page.split('name="version" value="')[1][:16]}
    assert client.post("/notes/save", data={**stale, "text": "two\r\nlines"}).status_code == 200
    assert "changed elsewhere" in client.post("/notes/save", data={**stale, "text": "three"}).text
    assert notes(client)[0]["text"] == "two\nlines"


def test_the_limits_are_named_and_a_refused_note_leaves_no_picture_behind(campaign, client):
    files = {"picture": ("map.png", plain())}
    long = client.post("/notes/save", data={"title": "x", "text": "😀" * 100_001}, files=files)
    assert "100,000" in long.json()["error"]
    assert "25 MB" in client.post("/api/pictures", content=bytes(27 * 2**20)).json()["error"]
    with campaign.read() as (records, _):
        assert records.pictures.names() == []
    longest = {"title": "x", "text": "😀" * 100_000}
    assert client.post("/notes/save", data=longest, files=files).is_success
    assert upload(client, plain(size=(1200, 1200), format="BMP"))  # past the usual 2 MB
