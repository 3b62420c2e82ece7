"""A first command in a new campaign, and command lines as other shells pass them on."""

import io
import subprocess
import sys
from pathlib import Path

import pytest

from powerpatch.base.errors import Refusal
from powerpatch.campaign.archive.library import open_campaign
from powerpatch.campaign.campaign import Campaign
from tests.paths import CASES

DUEL = CASES / "duel.yaml"


@pytest.mark.parametrize(
    "command",
    [
        ("fight", "start", DUEL, "--dice", "9 9 9"),
        ("fight", "start", DUEL, "--set", "tise=reroll"),
        ("do", "end-turn"),
    ],
)
def test_a_refused_first_command_leaves_no_campaign_behind(cli, tmp_path, command):
    assert cli(*command, "--campaign", tmp_path / "new" / "deep" / "a.powerpatch").status == 2
    assert list(tmp_path.iterdir()) == []


def test_a_refusal_leaves_a_campaign_that_was_there_or_is_in_use(cli, tmp_path):
    path = tmp_path / "a.powerpatch"
    with pytest.raises(Refusal), open_campaign(path, create=True):
        other = Campaign(path)
        raise Refusal
    other.close()
    assert cli("do", "end-turn", "--campaign", path).status == 2
    assert path.exists()


def test_a_tilde_and_a_star_are_expanded_when_the_shell_has_not(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    for name in ("Bo", "Ada"):
        Path(f"{name}.yaml").write_text(f"name: {name}", "utf-8")
    found = cli("hero", "import", "*.yaml", "--campaign", "~/a.powerpatch", "--json").json
    assert [character["name"] for character in found["characters"]] == ["Ada", "Bo"]
    assert (tmp_path / "a.powerpatch").exists()
    assert "no campaign file" in cli("hero", "list", "--campaign", "~no-such-user").err


def test_a_console_with_few_letters_shows_the_rest_and_redirects_utf_8(cli, tmp_path, monkeypatch):
    (file := tmp_path / "a.yaml").write_text("name: 鉄人", "utf-8")
    path = tmp_path / "a.powerpatch"
    monkeypatch.setattr("sys.stdout", console := io.TextIOWrapper(io.BytesIO(), "cp437"))
    for command in (("hero", "import", file), ("hero", "list"), ("campaign", "recap")):
        assert cli(*command, "--campaign", path).status == 0
    console.flush()
    shown = console.buffer.getvalue()
    assert shown.startswith(rb"\u9244\u4eba: legal")
    assert "Added 鉄人".encode() in shown


def loaded_by(*arguments):
    command = [sys.executable, "-X", "importtime", "-m", "powerpatch", *map(str, arguments)]
    listing = subprocess.run(command, capture_output=True, check=True).stderr.decode()
    return {line.rpartition("|")[2].strip() for line in listing.splitlines()}


def test_showing_a_fight_loads_no_numeric_or_web_stack_and_no_file_reader(cli):
    cli("fight", "show")
    loaded = loaded_by("fight", "show")
    assert "sqlite3" in loaded
    assert not loaded & {"PIL", "fastapi", "yaml", "openpyxl"}


def test_simulating_loads_only_the_readers_and_add_ons_that_its_file_needs(tmp_path):
    (tmp_path / "ada.yaml").write_text("name: Ada")
    plain, mob = tmp_path / "plain.yaml", tmp_path / "mob.yaml"
    plain.write_text("sides: {A: [ada.yaml], B: [{count: 3, file: ada.yaml}]}")
    mob.write_text("settings: {mobs: true}\n" + plain.read_text().replace("3,", "3, mob: true,"))
    unneeded = {"addons", "campaign", "files.d20", "files.rosters", "files.typed", "files.overlays"}
    loaded = loaded_by("simulate", plain, "--fights", 1)
    assert "powerpatch.simulation" in loaded
    assert not loaded & {f"powerpatch.{name}" for name in unneeded}
    assert "powerpatch.addons" in loaded_by("simulate", mob, "--fights", 1)
