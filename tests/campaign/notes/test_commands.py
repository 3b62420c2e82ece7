import pytest

from tests.pictures import plain


@pytest.fixture
def picture(tmp_path):
    (tmp_path / "map.jpg").write_bytes(plain())
    return tmp_path / "map.jpg"


def test_a_note_is_added_listed_edited_deleted_and_brought_back(cli, picture):
    added = cli(
        "note", "add", "Map", "--text", "**X**", "--image", picture, "--share", "--json"
    ).json
    assert (added["title"], added["text"], added["shared"]) == ("Map", "**X**", True)
    assert added["image"].startswith("/api/pictures/")
    assert cli("note", "list", "--json").json["notes"][-1] == added
    edited = cli("note", "edit", "map", "--no-image", "--unshare", "--json").json
    assert edited == {**added, "image": None, "shared": False}
    cli("note", "delete", "Map")
    assert "No note mentions" in cli("note", "list", "--search", "**X**").out
    cli("undo"), cli("undo")
    assert cli("note", "read", "Map", "--json").json == added


def test_a_markdown_file_is_taken_whole_however_it_was_saved(cli, tmp_path):
    (file := tmp_path / "plot.md").write_bytes("```\r\ncafé\r\n```".encode("utf-16"))
    assert cli("note", "add", "Plot", "--file", file, "--json").json["text"] == "```\ncafé\n```"


def test_an_empty_file_does_not_wipe_a_note(cli, tmp_path):
    (file := tmp_path / "plot.md").touch()
    cli("note", "add", "Plot", "--text", "thickens")
    assert "plot.md: The file is empty" in cli("note", "edit", "Plot", "--file", file).err


def test_a_notes_file_is_read_in_the_encoding_that_is_named(cli, tmp_path):
    (file := tmp_path / "plot.md").write_text("Заговор", "cp1251")
    added = cli("note", "add", "Plot", "--file", file, "--encoding", "cp1251", "--json")
    assert added.json["text"] == "Заговор"


def test_a_notes_text_is_no_code_to_the_terminal(cli):
    cli("note", "add", "[red]Plot", "--text", "\x1b[2J")
    assert cli("note", "read", "[red]Plot").out == "# [red]Plot\n\n\\x1b[2J\n"
    assert "[red]Plot" in cli("note", "list").out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["note", "add", " "], "title is empty"),
        (["note", "add", "x", "--image", "nowhere.png"], "nowhere.png: There is no such file"),
        (["note", "add", "x", "--image", __file__], "not a picture"),
        (["note", "add", "x", "--to", "Nobody"], "no seat called"),
        (["note", "add", "x", "--character", "Nobody"], "no character called"),
        (["note", "show", "x"], "no note called"),
        (["note", "hide"], "No note is being shown"),
        (["picture", "portrait", "Petrel"], "--remove"),
        (["picture", "portrait", "Docker", "--remove"], "Docker has no portrait"),
        (["do", "set-portrait", "who=Petrel", "image=x.png"], "no picture “x.png”"),
    ],
)
def test_bad_input_is_named_and_changes_nothing(cli, arguments, cause):
    before = cli("note", "list", "--json").json
    ran = cli(*arguments)
    assert ran.status == 2 and cause in ran.err
    assert cli("note", "list", "--json").json == before


def test_a_portrait_and_a_backdrop_are_set_and_removed(cli, picture):
    scene = cli("fight", "show", "--json").json["name"]
    assert cli("picture", "portrait", "petrel", picture).out == "Set the portrait of Petrel.\n"
    assert cli("picture", "backdrop", scene, picture, "--json").json["image"].endswith(".png")
    assert cli("picture", "backdrop", scene, "--remove", "--json").json["image"] is None
