import pytest

from powerpatch.simulation import running
from tests.paths import CASES

DUEL = CASES / "duel.yaml"
QUICK = ("--fights", 2000, "--seed", 1)


def test_simulate_prints_only_json_with_the_promised_keys(cli):
    ran = cli("simulate", DUEL, *QUICK, "--json")
    assert (ran.json["fights"], ran.json["draws"], ran.err) == (2000, 0, "")
    assert ran.json["wins"] == {
        "Law": pytest.approx(1350, abs=70),
        "Outlaws": 2000 - ran.json["wins"]["Law"],
    }
    endings = ran.json["combatants"]["Marshal"]["endings"]
    assert sum(ending["value"] for ending in endings.values()) == pytest.approx(1)


def test_people_get_intervals_and_each_sides_tactics(cli):
    out = cli("simulate", DUEL, *QUICK, "--tactic", "law:target=threat").out
    assert "95% intervals" in out
    assert "Law: use their powers and work toward their goals; go for the biggest" in out
    assert "Outlaws: use their powers and work toward their goals; go for a conscious" in out


def test_set_overrides_the_files_own_settings_and_versus_set_compares(cli, tmp_path):
    file = tmp_path / "duel.yaml"
    file.write_text(DUEL.read_text("utf-8") + "settings: {ties: reroll, initiative: once}", "utf-8")
    options = (*QUICK, "--set", "ties=stalemate", "--versus-set", "double_critical=3x")
    first = cli("simulate", file, *options, "--json").json
    assert (first["settings"]["ties"], first["settings"]["initiative"]) == ("stalemate", "once")
    assert first["versus"]["settings"] == first["settings"] | {"double_critical": "3x"}
    deaths = [r["sides"]["Law"]["death"]["value"] for r in (first, first["versus"])]
    assert deaths[1] > 1.5 * deaths[0]
    assert "B. Duel" in cli("simulate", file, *options).out


def test_a_sample_fight_is_told_blow_by_blow_and_repeats_with_its_seed(cli):
    told = cli("simulate", DUEL, "--sample", 3, "--seed", 1).out
    assert "Marshal, initiative" in told
    assert "Last side standing" in told
    assert told == cli("simulate", DUEL, "--sample", 3, "--seed", 1).out


def test_the_live_fight_is_simulated_from_where_it_stands_and_left_alone(cli):
    cli("fight", "start", DUEL)
    dice = "4 4 4, 4 4, 3 3 3, 2 2 2"
    wounded = cli("fight", "attack", "Boilerplate", "--by", "Marshal", "--dice", dice, "--json")
    report = cli("simulate", "--live", *QUICK, "--json").json
    assert report["combatants"]["Boilerplate"]["endings"]["unhurt"]["value"] == 0
    assert cli("fight", "show", "--json").json["combatants"] == wounded.json["combatants"]


def test_balance_gives_an_answer_and_a_curve_and_can_prepare_it(cli):
    goal = ("--vary", "boilerplate", "--win", "50%", "--death", 100)
    found = cli("balance", DUEL, *goal, *QUICK, "--save", "--json").json
    assert found["answer"] == 1
    assert [point["meets_goal"] for point in found["curve"]] == [True, False, False]
    saved = cli("simulate", "--encounter", "Duel", *QUICK, "--json").json
    assert saved["sides"]["Law"]["win"] == found["curve"][0]["win"]
    assert "1 × Boilerplate gives Law" in cli("balance", DUEL, *goal, *QUICK).out


@pytest.fixture
def theft(tmp_path):
    file = tmp_path / "theft.yaml"
    file.write_text(
        """
zones: [Hall, Yard]
goals: [{side: Thieves, bring: Crown, to: Yard}, {side: Heroes, defeat: Fence}]
sides:
  Heroes: [{character: {name: Ann}}]
  Thieves: [{character: {name: Magpie, role: npc}, count: 2}]
  Fences: [{character: {name: Fence, role: npc}}]
  Neutral: [{object: {name: Crown, portable: true}}]
""",
        "utf-8",
    )
    return file


def test_a_forced_plan_gives_way_in_a_variant_that_cannot_follow_it(cli, theft):
    """One thief cannot split up, and nobody can go for a fence who is left out."""
    few = ("--fights", 4, "--workers", 1, "--json", "--tactic")
    found = cli("balance", theft, "--vary", "Magpie", *few, "Thieves:plan=split").json
    assert found["curve"][0]["value"] == 1
    found = cli("matters", theft, *few, "Heroes:plan=defeat").json
    assert "Fence" in [one["name"] for one in found["without"]]


def test_in_a_comparison_a_tactic_may_be_for_a_side_that_only_one_scene_has(cli, theft):
    tactic = ("--tactic", "Thieves:morale=half")
    found = cli("simulate", DUEL, "--versus", theft, "--fights", 4, *tactic, "--json").json
    assert "half strength" not in str(found["tactics"])
    assert "half strength" in str(found["versus"]["tactics"])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("simulate",), "Name one fight"),
        (("simulate", DUEL, "--fights", 0), "1 to 10,000,000"),
        (("simulate", DUEL, "--fights", 10_000_001), "1 to 10,000,000"),
        (("simulate", DUEL, "--within", 0), "from 0.1 to 25 points"),
        (("matters", DUEL, "--within", "nan"), "from 0.1 to 25 points"),
        (("balance", DUEL, "--within", 2, "--fights", 9), "not for both"),
        (("simulate", DUEL, "--tactic", "Law:plan=hide"), "plan for Law"),
        (("balance", DUEL, "--tactic", "Law:plan=hide"), "plan for Law"),
        (("simulate", DUEL, "--workers", 0), "1 to 8 workers"),
        (("simulate", DUEL, "--tactic", "focus"), "NAME=VALUE"),
        (("simulate", DUEL, "--tactic", "Lawe:target=focus"), "Did you mean “Law”"),
        (("simulate", DUEL, "--sample", 0), "numbered from 1"),
        (("balance", DUEL, "--vary", "Marshal", "--power", "Riffle"), "Did you mean “Rifle”"),
    ],
)
def test_bad_input_gets_one_message(cli, arguments, message):
    ran = cli(*arguments)
    assert (ran.status, ran.out) == (2, "")
    assert message in ran.err


@pytest.mark.parametrize("more", [[], ["--json"], ["--versus-set", "ties=reroll"]])
def test_ctrl_c_reports_the_fights_finished_if_they_are_for_a_person_to_read(
    cli, monkeypatch, more
):
    real = running.Simulator._play

    def one_batch(*given):
        yield next(real(*given))
        raise KeyboardInterrupt

    monkeypatch.setattr(running.Simulator, "_play", one_batch)
    ran = cli("simulate", DUEL, "--seed", "1", *more)
    assert ran.status == 130
    if more:
        assert not ran.out
    else:
        assert ran.out.startswith("Stopped early.\n")
        assert ": 12 fights, seed 1" in ran.out
