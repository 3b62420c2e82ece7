import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from powerpatch.campaign.archive import library
from powerpatch.campaign.archive.library import file_name
from powerpatch.campaign.campaign import Campaign
from tests.campaign.files import contents, overwrite_the_middle, pass_turn, sql


def names(cli):
    return [campaign["name"] for campaign in cli("campaign", "list", "--json").json["campaigns"]]


def test_first_use_makes_one_whole_demo_however_many_start_at_once():
    with ThreadPoolExecutor(3) as pool:
        for campaign in pool.map(library.open_campaign, [None] * 3):
            campaign.close()
    (demo,) = library.known_paths()
    assert library.describe(demo).name == "Port Meridian (demo)"
    scopes = [scope for (scope,) in sql(demo, "SELECT scope FROM log ORDER BY id")]
    assert list(dict.fromkeys(scopes)) == ["settings", "cast", "encounters", "notes", "fight"]
    assert scopes.count("fight") == 1


def test_commands_go_to_the_campaign_last_chosen(cli):
    cli("fight", "show")
    cli("campaign", "new", "Night Watch")
    assert "no fight yet" in cli("fight", "show").err
    assert names(cli) == ["Night Watch", "Port Meridian (demo)"]
    assert cli("campaign", "open", "port meridian (DEMO)").status == 0
    assert cli("fight", "show").status == 0
    assert "Did you mean “Night Watch”?" in cli("campaign", "open", "Nite Watch").err


def test_a_campaign_kept_elsewhere_is_listed_until_it_is_deleted(cli, path, tmp_path):
    cli("campaign", "new", "Away", "--campaign", away := tmp_path / "a b#c?%41.db")
    assert library.default_path() == away
    assert "already exists" in cli("campaign", "new", "Again", "--campaign", away).err
    away.unlink()
    assert library.default_path() == path


def test_two_campaigns_of_one_name_get_two_files_and_are_told_apart_by_them(cli):
    files = [cli("campaign", "new", "Vigil!", "--json").json["file"] for _ in range(2)]
    assert [Path(file).name for file in files] == ["vigil.powerpatch", "vigil-2.powerpatch"]
    assert "More than one" in cli("campaign", "open", "Vigil!").err
    assert cli("campaign", "open", "vigil", "--json").json["file"] == files[0]


@pytest.mark.parametrize(
    ("title", "stem"),
    [
        ("Night Watch: 1985", "night-watch-1985"),
        ("../../etc\\x", "etc-x"),
        ("CON", "con-campaign"),
        ("🦸", "campaign"),
        ("東京 हिन्दी", "東京-हिन्दी"),
        ("The very long and winding chronicle of 1985", "the-very-long-and-winding-chronicle-of"),
        ("x" * 200, "x" * 40),
    ],
)
def test_any_name_makes_a_file_name_that_every_system_takes(title, stem):
    assert file_name(title) == f"{stem}.powerpatch"


@pytest.mark.parametrize("text", ["", "{", "7", "[7]", '["\\u0000"]', '{"a": 1}'])
def test_a_spoilt_list_of_recent_campaigns_is_passed_over(path, text):
    (library.data_folder() / "recent.json").write_text(text, "utf-8")
    assert library.known_paths() == [path]


def test_a_damaged_default_never_sends_a_command_to_another_campaign(cli, path):
    other = library.new_campaign("Other")
    library.choose(path)
    overwrite_the_middle(path)
    before = contents(other)
    for words in (["fight", "show"], ["do", "configure", "name=Lost"]):
        ran = cli(*words)
        assert ran.status == 2 and f"{path} is damaged" in ran.err
    assert contents(other) == before


def test_an_export_imports_as_the_same_campaign_with_its_undo(cli, path, tmp_path):
    file = tmp_path / "export"
    with Campaign(path) as campaign:
        pass_turn(campaign)
        later = campaign.fight()
        campaign.undo()
        assert cli("campaign", "export", file).status == 0
    path = path.rename(tmp_path / "on another computer")
    imported = cli("campaign", "import", file, "--json").json
    assert contents(imported["file"]) == contents(path)
    with Campaign(imported["file"]) as campaign:
        campaign.redo()
        assert campaign.fight() == later


def test_an_export_replaces_a_file_only_if_forced_and_never_a_campaign_in_use(cli, path, tmp_path):
    (file := tmp_path / "notes").write_text("mine", "utf-8")
    assert (
        "add --force" in cli("campaign", "export", file).err and file.read_text("utf-8") == "mine"
    )
    assert cli("campaign", "export", file, "--force").status == 0
    assert contents(file) == contents(path)
    assert "the campaign itself" in cli("campaign", "export", path, "--force").err
    with Campaign(shutil.copy(path, tmp_path / "open")) as other:
        assert "in use" in cli("campaign", "export", other.path, "--force").err


@pytest.mark.parametrize(
    "change",
    [
        "UPDATE log SET play = replace(play, '\"next\"', '\"moonwalk\"') WHERE id = 9",
        "UPDATE log SET changes = '[[1]]', undone = -1 WHERE id = 9",
        'UPDATE log SET changes = \'[["fight", "", [{}]]]\' WHERE id = 9',
        'UPDATE log SET changes = \'[["seat", "s", [{"path": []}]]]\' WHERE id = 9',
        "UPDATE log SET at = 'teatime' WHERE id = 9",
        "UPDATE log SET at = '2460000.5' WHERE id = 9",
        "UPDATE log SET at = '2025-02-31T10:00:00' WHERE id = 9",
        "UPDATE scopes SET revision = 'many'",
        "UPDATE scopes SET pending = '{}'",
        "UPDATE requests SET entry = 999999",
        "INSERT INTO records VALUES ('tool:virtual', '', '[]')",
        "UPDATE records SET data = json_set(data, '$.queue[0]', 'nobody') WHERE shelf = 'fight'",
    ],
)
def test_an_import_that_would_fail_later_is_refused_now_and_saves_nothing(cli, path, change):
    sql(path, change)
    ran = cli("campaign", "import", path)
    assert ran.status == 2 and f"{path} is damaged" in ran.err
    assert list(library.data_folder().iterdir()) == [path]


def test_an_import_does_not_take_the_place_of_the_campaign_in_use(cli, tmp_path):
    cli("fight", "show")
    demo = library.default_path()
    cli("campaign", "import", library.new_campaign("Aardvarks", tmp_path / "sent"))
    assert library.default_path() == demo
