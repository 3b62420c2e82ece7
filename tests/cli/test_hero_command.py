import io
import json

import pytest

from powerpatch.rules.characters.character import Category, Method
from tests.paths import CASES

HEROES = json.loads((CASES / "heroes" / "expected.json").read_text("utf-8"))
TYPED = json.loads((CASES / "typed" / "expected.json").read_text("utf-8"))
GRANITE = CASES / "heroes" / "granite.yaml"
ROSTER = CASES / "typed" / "spreadsheet.csv"


@pytest.fixture
def hero(cli, tmp_path):
    return lambda *words: cli("hero", *words, "--campaign", tmp_path / "game.powerpatch")


def names(hero):
    return [each["name"] for each in hero("list", "--json").json["characters"]]


@pytest.mark.parametrize("name", HEROES)
def test_check_gives_the_expected_verdict_and_ratings(hero, name):
    ran = hero("check", CASES / "heroes" / name, "--json")
    expected = {key: value for key, value in HEROES[name].items() if key != "why"}
    assert {key: ran.json[key] for key in expected} == expected
    assert ran.status == (0 if expected["legal"] else 1)
    assert any(problem["message"] for problem in ran.json["problems"]) != expected["legal"]


def test_check_tells_people_each_problem_and_its_fix(hero):
    file = CASES / "heroes" / "ideal-speed.yaml"
    problem = hero("check", file, "--json").json["problems"][0]
    out = hero("check", file).out
    assert out.startswith("Sprinter: not legal")
    assert all(text in out for text in problem.values())


def test_a_misspelt_key_is_one_message_and_status_2(hero, tmp_path):
    (tmp_path / "a.yaml").write_text("name: A\ncatagory: genius", "utf-8")
    ran = hero("check", tmp_path / "a.yaml", "--json")
    assert (ran.status, ran.out, ran.err.count("\n")) == (2, "", 1)
    assert "Line 2" in ran.err
    assert "“category”" in ran.err


@pytest.mark.parametrize("category", Category)
def test_a_new_character_is_a_file_that_passes_the_check(hero, tmp_path, category):
    for method in Method:
        words = ("new", "--category", category, "--method", method, "--seed", 7)
        data = hero(*words, "--json").json
        (tmp_path / "new.yaml").write_text(hero(*words).out, "utf-8")
        checked = hero("check", tmp_path / "new.yaml", "--json").json
        assert (data["category"], data["method"]) == (category, method)
        assert (checked["legal"], checked["name"]) == (True, data["name"])


@pytest.mark.parametrize("name", TYPED)
def test_a_dry_run_gives_the_expected_characters_and_saves_nothing(hero, tmp_path, name):
    found = hero("import", CASES / "typed" / name, "--dry-run", "--json").json["characters"]
    assert [{key: each[key] for key in TYPED[name][0]} for each in found] == TYPED[name]
    assert list(tmp_path.iterdir()) == []


def test_an_import_is_saved_whole_and_undone_whole(hero, cli, tmp_path):
    assert hero("import", GRANITE, ROSTER).out.endswith("Read 3 and saved 3.\n")
    assert names(hero) == ["Granite", "Señor Ancla", "Dock rat"]
    assert "Anchor swing 4" in hero("list").out
    cli("undo", "--campaign", tmp_path / "game.powerpatch")
    assert names(hero) == []


def test_a_whole_roster_can_be_given_one_role(hero):
    hero("import", ROSTER, "--role", "Major NPC")
    assert [each["role"] for each in hero("list", "--json").json["characters"]] == ["major-npc"] * 2


def test_one_bad_row_saves_nobody(hero, tmp_path):
    hero("import", GRANITE)
    (tmp_path / "bad.csv").write_text("Name,Wits\nAda,1\nBo,11", "utf-8")
    ran = hero("import", ROSTER, tmp_path / "bad.csv")
    assert (ran.status, names(hero)) == (2, ["Granite"])
    assert "bad.csv: Cell B3" in ran.err


def test_a_name_that_is_taken_is_reported_and_can_be_skipped(hero):
    hero("import", GRANITE)
    assert hero("import", GRANITE, ROSTER, "--skip-existing", "--json").json["saved"] == 2
    assert "this makes another" in hero("import", GRANITE).out
    assert names(hero).count("Granite") == 2


def test_a_stat_block_can_be_piped_back_in(hero, monkeypatch):
    block = hero("sheet", GRANITE).out
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(block.encode()), "utf-8"))
    [found] = hero("import", "-", "--json").json["characters"]
    assert found["attributes"] == HEROES["granite.yaml"]["attributes"]
    assert hero("sheet", "granite").out == block


@pytest.mark.parametrize("suffix", ["yaml", "json", "csv"])
def test_an_export_imports_into_another_campaign_unchanged(hero, cli, tmp_path, suffix):
    hero("import", GRANITE, ROSTER)
    file, other = tmp_path / f"cast.{suffix}", ("--campaign", tmp_path / "other.powerpatch")
    assert hero("export", "--output", file, "--json").json["exported"] == 3
    cli("hero", "import", file, *other)
    assert cli("hero", "export", *other).out == hero("export").out
    assert hero("export", "dock RAT", "--json").json["name"] == "Dock rat"


@pytest.mark.parametrize(
    ("suffix", "start"), [("PDF", b"%PDF"), ("html", b"<!doctype"), ("md", b"# Granite")]
)
def test_a_sheet_takes_its_kind_from_the_name_of_the_output(hero, tmp_path, suffix, start):
    ran = hero("sheet", GRANITE, "--output", tmp_path / f"sheet.{suffix}")
    assert (ran.status, ran.err) == (0, "")
    assert (tmp_path / f"sheet.{suffix}").read_bytes().startswith(start)


@pytest.mark.parametrize(
    ("output", "message"),
    [
        ("a.docx", "no kind of sheet"),
        ("gone/a.md", "cannot be written"),
        ("a.txt", "also the input"),
    ],
)
def test_a_sheet_that_cannot_be_written_leaves_the_folder_alone(hero, tmp_path, output, message):
    (tmp_path / "a.txt").write_text("Ada\nWits 2", "utf-8")
    ran = hero("sheet", tmp_path / "a.txt", "--output", tmp_path / output)
    assert ran.status == 2
    assert message in ran.err
    assert [(file.name, file.read_text("utf-8")) for file in tmp_path.iterdir()] == [
        ("a.txt", "Ada\nWits 2")
    ]


def test_an_export_is_not_written_over_the_default_campaign(cli):
    file = cli("campaign", "new", "Harbour", "--json").json["file"]
    cli("hero", "import", GRANITE)
    assert "also the input" in cli("hero", "export", "--format", "yaml", "--output", file).err
    assert cli("hero", "list", "--json").json["characters"][0]["name"] == "Granite"
