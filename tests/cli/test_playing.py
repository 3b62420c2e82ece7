import subprocess
import sys
from functools import partial

import pytest

BANK_JOB = """
name: Bank job
sides:
  Heroes:
    - character: {name: "D’Arc [red]", attributes: {health: 3}}
  Robbers:
    - count: 2
      character:
        name: Robber
        role: npc
        attacks: [{name: Pistol, kind: ranged, damage: 2}]
"""
HERO = "D’Arc [red]"
ATTACK = ["odds", "attack", "--attack", 2, "--dodge", 1, "--damage", 2, "--protection", 1]


@pytest.fixture
def table(cli, tmp_path):
    (tmp_path / "bank.yaml").write_text(BANK_JOB, "utf-8")
    run = partial(cli, "--campaign", tmp_path / "game.db")
    assert run("fight", "start", tmp_path / "bank.yaml", "--dice", "5, 4, 3").status == 0
    return run


def test_roll_takes_real_dice_and_rolls_the_rest(cli):
    rolled = cli("roll", 3, 2, "--dice", "6 5 1, 2 2", "--json").json
    assert (rolled["totals"], rolled["degree"]) == ([12, 4], "critical")
    assert cli("roll", "1+1", 2, "--dice", "6", "--json").json["totals"][0] == 7


def test_a_seed_repeats_a_roll(cli):
    rolls = [cli("roll", 7, 7, "--seed", seed).out for seed in (4, 4, 5)]
    assert rolls[0] == rolls[1] != rolls[2]


def test_odds_are_drawn_as_bars_with_a_warning_when_a_punch_turns_lethal(cli):
    printed = cli(*ATTACK).out
    assert "█" in printed
    assert "turns lethal" in printed


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["roll", 9, 1], "PL 9"),
        (["roll", "1+2", 1], "“1+2” is not a rating"),
        (["roll", 2, 1, "--dice", "7 1"], "no face 7"),
        (["roll", 1, 1, "--dice", "1,2,3"], "more rolls than the contest needs: 3."),
        (["roll", 1, 1, "--set", "tie=reroll"], "Did you mean “ties”"),
        (["roll", 1, 1, "--set", "ties=maybe"], "stalemate or reroll"),
        (["roll", 1, 1, "--set", "ties"], "NAME=VALUE"),
        ([*ATTACK, "--health", "x"], "--health"),
        ([*ATTACK, "--with", "darknes"], "Did you mean “darkness”"),
        ([*ATTACK, "--with", "evading,surprised"], "cannot evade"),
        ([*ATTACK, "--with", "evading,hard-cover"], "in the open"),
        ([*ATTACK, "--with", "area,area-power"], "weapon or a power"),
        ([*ATTACK, "--with", "area-power,non-vital"], "cannot be aimed"),
        ([*ATTACK, "--with", "pulled", "--lethal"], "lethal attack"),
        ([*ATTACK, "--with", "countermeasures"], "fire-control"),
        ([*ATTACK, "--with", "weak-spot"], "vehicle"),
        (["rol", 1, 1], "Did you mean “roll”"),
        (["do", "grappel"], "Did you mean “grapple”"),
        (["do", "grapple", "traget=Bob"], "Did you mean “target”"),
        (["fight", "show", "--campaign", "nowhere.db"], "no campaign file"),
        (["roll", 1, 1, "--campaign", "x" * 300], "Could not use"),
        (["undo", "--scope", "\udcff"], "not text"),
    ],
)
def test_bad_input_exits_2_with_one_message_that_names_the_cause(cli, arguments, cause):
    ran = cli(*arguments)
    assert (ran.status, ran.out, ran.err.count("\n")) == (2, "", 1)
    assert cause in ran.err


def test_a_fight_is_played_undone_and_redone_from_the_command_line(table):
    start = table("fight", "show", "--json").json
    assert (start["turn"], start["active"]) == (1, HERO)
    assert start["order"] == [HERO, "Robber 1", "Robber 2"]
    shot = table(
        "fight", "attack", HERO, "--by", "robber 2", "--dice", "4, 3, 2 2, 3", "--json"
    ).json
    wounded = {"health": "2", "wounded": True, "dazes": 0, "e_points": 1, "condition": "up"}
    assert wounded.items() <= shot["combatants"][HERO].items()
    assert shot["active"] == HERO
    assert table("undo", "--json").json == start
    assert table("redo", "--json").json == shot
    assert (
        table("fight", "attack", "Robber 1", "--dice", "1, 6", "--json").json["active"]
        == "Robber 1"
    )
    assert table("fight", "remove", "Robber 1", "--json").json["active"] == "Robber 2"
    assert table("fight", "next", "--json").json["turn"] == 2


def test_names_are_printed_as_typed_and_the_dice_are_explained(table):
    printed = table("fight", "attack", "Robber 1", "--with", "darkness", "--dice", "6, 6").out
    assert f"{HERO}, attack: Strength 1, darkness −1 → PL 0 [6] −3 at PL 0 = 3" in printed
    assert f"{HERO} attacks Robber 1 unarmed, and misses." in table("fight", "log").out


def test_an_attacks_spare_dice_never_become_the_next_turns_initiative(table):
    table("fight", "next")
    table("fight", "next")
    ran = table("fight", "attack", HERO, "--dice", "1, 6, 6 6, 1", "--json")
    assert (ran.json["turn"], ran.err) == (2, "These dice were not needed: 6 6, 1\n")


def test_a_bad_name_in_a_fight_changes_nothing(table):
    before = table("fight", "show", "--json").json
    assert "no combatant called “Robber”" in table("fight", "attack", "Robber").err
    assert "attack of" in table("fight", "attack", "Robber 1", "--using", "Laser").err
    assert table("fight", "show", "--json").json == before


def test_at_a_terminal_an_e_point_offer_is_asked(table, monkeypatch):
    answers = iter(["perhaps", "yes"])
    monkeypatch.setattr("sys.stdin.isatty", lambda: True, raising=False)
    monkeypatch.setattr("builtins.input", lambda: next(answers))
    ran = table("fight", "attack", HERO, "--by", "Robber 1", "--dice", "4, 3, 2 2, 3", "--json")
    assert ran.json["combatants"][HERO]["e_points"] == 0
    assert "Answer yes or no" in ran.err


def test_do_gives_any_command(table):
    assert "in a hold" in table("do", "grapple", "target=Robber 1", "--dice", "4, 3").out
    table("do", "add-effect", "targets=Robber 2", "effect.name=Wet", "effect.lasts=until-removed")
    assert table("fight", "show", "--json").json["combatants"]["Robber 2"]["effects"] == ["Wet"]


def test_roll_starts_without_the_server_or_pictures():
    command = [sys.executable, "-X", "importtime", "-m", "powerpatch", "roll", "3", "2"]
    imports = subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stderr
    loaded = {line.rpartition("|")[2].strip() for line in imports.splitlines()}
    assert "typer" in loaded
    assert not loaded & {"PIL", "fastapi", "uvicorn", "sqlite3"}
