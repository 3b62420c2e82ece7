"""Suggest, and Play the NPCs."""

import time
from dataclasses import replace
from fractions import Fraction
from types import SimpleNamespace

import pytest
import yaml
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

import powerpatch as pp
from powerpatch.base.errors import Refusal
from powerpatch.campaign.autoplay import autoplay, blows_this_turn
from powerpatch.campaign.campaign import Stale
from powerpatch.campaign.play.fights import StartFight
from powerpatch.narration.advice import advice_on
from powerpatch.rules.combat.state.fight import FIGHT, Grip
from powerpatch.rules.combat.turns.muster import open_fight
from powerpatch.rules.combat.turns.progress import carry_out
from powerpatch.simulation.tactics.options import Tactics
from powerpatch.simulation.tactics.plans import plans_for
from tests.fights import parse_encounter
from tests.paths import CASES
from tests.rules.scenery import do, one, power, scene
from tests.whole.test_random_scenes import everything

PISTOL = {"name": "Pistol", "kind": "ranged", "damage": 2, "range": 2}
WALL = one("Wall", role="pc", protection=7, wits=0)
QUICK = {"wits": 6, "speed": 6}
CONTROL = power("Puppetry", 5, effect={"name": "Ruled", "resisted": "mental", "controls": True})


def start(campaign, heroes, villains, **keys):
    written = {"sides": {"Heroes": heroes, "Villains": villains}, **keys}
    written["settings"] = {"initiative": "once", "critical_initiative": False}
    encounter = parse_encounter(yaml.safe_dump(written, sort_keys=False).encode())
    campaign.perform(StartFight(encounter=encounter), seed=1, asks_people=False)
    return campaign.fight()


def test_a_trip_that_is_under_way_is_suggested_once():
    zones = [{"name": "Street"}, {"name": "Sump", "distance": 2}]
    clerk = {"character": {"name": "Clerk"}, "bystander": True, "zone": "Sump"}
    goals = [{"side": "Heroes", "rescue": "Clerk", "to": "Street"}]
    fight = scene([one("Ann")], [one("Thug")], [clerk], zones=zones, goals=goals)
    fight = do(do(fight, "move", actor="Ann", to="Sump"), "next")
    assert fight.active.label == "Ann"
    actions = [advice.action for advice in advice_on(fight)]
    assert actions.count("Move to Sump (2 actions)") == 1


def test_the_weakness_of_whoever_the_goal_names_comes_first_with_its_exact_odds():
    hose = power("Hose", 3, attack="ranged", tags=["water"])
    slag = one("Slag", protection=5, weak=[{"kind": "substance", "name": "Water", "level": 5}])
    goals = [{"side": "Heroes", "defeat": "Slag"}]
    best, *others = advice_on(scene([one("Ann", hose)], [one("Thug"), slag], goals=goals))
    assert best.action == "Attack Slag with Hose"
    assert "Water" in best.reason
    assert "The goal is to defeat Slag" in best.reason
    assert sum(best.odds.values()) == 1
    assert best.odds["Slag is missed"] == pp.attack_odds(3, 1, 3, 5)[pp.Outcome.MISS]
    assert 1 <= len(others) <= 2
    assert all((other.gain or 0) <= best.gain for other in others)


def test_a_power_is_suggested_with_what_it_does_and_the_chance_that_it_lands():
    brute = one("Brute", strength=5, protection=6)
    best = advice_on(scene([one("Ann", CONTROL)], [brute, one("Thug")]))[0]
    assert best.action == "Use Puppetry on Brute"
    assert best.reason
    assert Fraction(9, 10) < max(best.odds.values()) < 1


def test_a_move_says_what_it_is_for_and_nobody_hidden_is_suggested():
    foes = [one("Lurker", hidden=True), one("Thug", zone="Yard")]
    advice = advice_on(scene([one("Ann", strength=4)], foes, zones=["Hall", "Yard"]))
    assert advice[0].action.startswith("Move to Yard")
    assert advice[0].then == "Attack Thug unarmed"
    assert advice[0].odds["Thug is missed"] == pp.attack_odds(4, 1, 4, 1)[pp.Outcome.MISS]
    assert not any("Lurker" in one.action + one.reason for one in advice)


def test_an_area_attack_on_the_same_people_is_suggested_once():
    blast = power("Blast", 3, attack="ranged", area=True)
    foes = [one("Thug"), one("Ox", protection=2), one("Imp", agility=2)]
    actions = [advice.action for advice in advice_on(scene([one("Ann", blast)], foes))]
    assert sum("with Blast" in action for action in actions) == 1


def test_a_lift_says_whom_it_speeds_and_leaving_a_hazard_says_why():
    zones = ["Quay", {"name": "Fire", "hazard": 2}, {"name": "Tower", "high": True}]
    stopper = {"task": "wits", "difficulty": 3, "zone": "Tower"}
    clocks = [{"name": "Wreck", "turns": 4, "loses": "Heroes", "stopped_by": stopper}]

    def best_for(first):
        fight = scene([first, one("Doc", wits=5, agility=0)], [], zones=zones, countdowns=clocks)
        best = advice_on(fight)[0]
        return best.action, best.reason

    assert best_for(one("Gull", power("Wings", 4, flies=True, movement=True), wits=0)) == (
        "Bring Doc to Tower (free)",
        "That is quicker than Doc could get there alone.",
    )
    assert best_for(one("Lug", wits=0, zone="Fire")) == (
        "Move to Quay (1 action)",
        "It is not safe to wait where Lug is.",
    )


def test_a_plan_that_was_chosen_for_two_is_not_kept_for_one(monkeypatch):
    def race(trial, fights):
        plans = {side: plans_for(trial.fight, side, own) for side, own in trial.tactics.items()}
        last = {side: Tactics(plan=own[-1].name) for side, own in plans.items()}
        chosen.append(last["Heroes"].plan)
        return SimpleNamespace(trial=replace(trial, tactics=last))

    chosen = []
    monkeypatch.setattr("powerpatch.simulation.advice.race", race)
    goals = [{"side": "Heroes", "name": "Safe", "task": {"using": "wits"}}]
    fight = scene([one("Ann"), one("Bea")], [one("Thug")], goals=goals)
    assert advice_on(fight)
    assert advice_on(do(fight, "set-bystander", who="Bea"))
    assert chosen == ["split", "fight"]


def test_whoever_is_held_is_first_told_to_break_free():
    fight = scene([one("Ann")], [one("Thug")])
    held = fight.with_fields(grips=(Grip("c2", "c1", 1),))
    assert advice_on(held)[0].action == "Break free"


def test_in_a_scene_with_everything_each_suggestion_has_a_reason_and_can_be_done():
    table = pp.RandomTable(1)
    fight, kinds = open_fight(everything(), table), set()
    for step in range(8):
        command = pp.command("next")
        if fight.active and fight.is_acting(fight.active) and not fight.active.is_neutral:
            advice = advice_on(fight)
            assert all(one.action and one.reason for one in advice)
            command = advice[step % len(advice)].command
        fight = carry_out(command, fight, table)
        kinds.add(command.kind)
    assert len(kinds) > 2


def test_the_npcs_play_until_a_players_turn_and_every_action_can_be_undone(campaign):
    before = start(campaign, [WALL], [one("Thug", count=3, attacks=[PISTOL], **QUICK)])
    played = autoplay(campaign, {}, seed=1)
    assert played.why_it_stopped == "It is Wall’s turn."
    assert len(played.entries) >= 3
    with pytest.raises(Refusal, match="It is Wall’s turn"):
        autoplay(campaign, {})
    for _ in played.entries:
        campaign.undo(FIGHT)
    assert campaign.fight() == before


def test_a_disk_that_fills_midway_is_told_with_what_was_saved(campaign, client):
    start(campaign, [one("Rock", protection=8)], [one("Stone", protection=8)])
    with campaign.database.transaction() as connection:
        [pages] = connection.execute("PRAGMA page_count").fetchone()
        connection.execute(f"PRAGMA max_page_count = {pages + 3}")
    warning = client.post("/fight/autoplay").json()["warning"]
    with campaign.read() as (_, log):
        saved = len(log.recent(FIGHT, 500)) - 1
    assert saved > 1 and warning.startswith(f"Played {saved} actions.")
    assert "disk is full" in warning and "Nothing was changed" not in warning


def test_it_stops_at_a_players_question_and_answers_an_npcs(campaign):
    boss = one("Boss", role="major-npc", strength=4, agility=6, **QUICK)
    start(campaign, [one("Ann", role="pc")], [boss])
    campaign.perform(pp.command("set-habits", who="Boss", real_dice=True))
    campaign.perform(pp.command("set-habits", who="Ann", real_dice=True))
    assert autoplay(campaign, {}, seed=1).why_it_stopped == "A player must answer."
    with campaign.read() as (_, log):
        assert log.pending(FIGHT).asked == [campaign.fight()["Ann"].id]
    with pytest.raises(Stale, match="waiting for an answer"):
        autoplay(campaign, {})


@pytest.fixture
def asked(campaign):
    """Three thugs are about to attack a hero who rolls real dice."""
    start(campaign, [WALL], [one("Thug", count=3, attacks=[PISTOL], **QUICK)])
    campaign.perform(pp.command("set-habits", who="Wall", real_dice=True))


def pending(campaign):
    with campaign.read() as (_, log):
        return log.pending(FIGHT)


def test_it_goes_on_from_its_question_only_once_that_is_answered(asked, campaign):
    paused_at = autoplay(campaign, {}, seed=1).paused_at
    waiting = autoplay(campaign, {}, resuming=paused_at)
    assert (waiting.entries, waiting.paused_at) == ([], paused_at)
    while pending(campaign):
        campaign.answer(dict.fromkeys(pending(campaign).open_questions, ""))
    assert autoplay(campaign, {}, resuming=paused_at).paused_at not in ("", paused_at)


def test_it_does_not_go_on_after_the_gm_has_taken_over(asked, campaign):
    paused_at = autoplay(campaign, {}, seed=1).paused_at
    campaign.undo()
    with pytest.raises(Stale):
        autoplay(campaign, {}, resuming=paused_at)
    assert campaign.perform(pp.command("attack", targets=["Wall"])).pending
    with pytest.raises(Stale):
        autoplay(campaign, {}, resuming=paused_at)


def test_at_the_table_one_press_plays_the_npcs_through_every_answer(asked, campaign, client):
    assert "goes on by itself" in client.post("/fight/autoplay").json()["text"]
    deadline = time.monotonic() + 30
    while campaign.fight().active.label != "Wall":
        assert time.monotonic() < deadline
        if play := pending(campaign):
            answers = dict.fromkeys(play.open_questions, "")
            assert client.post("/api/answer", json={"answers": answers}).is_success
        time.sleep(0.01)


def test_someone_hidden_acts_and_stays_hidden(campaign):
    start(campaign, [WALL], [one("Lurker", hidden=True, attacks=[PISTOL], **QUICK)])
    with pytest.raises(Refusal, match="Lurker is hidden"):
        autoplay(campaign, {}, everyone=True)
    entries = autoplay(campaign, {}, seed=1).entries
    assert {entry.play.command.kind for entry in entries} == {"attack"}
    assert all(entry.play.people["c2"].hidden for entry in entries)
    assert campaign.fight()["Lurker"].hidden


def test_a_fight_that_cannot_end_is_played_only_so_far(campaign):
    start(campaign, [one("Rock", protection=8)], [one("Stone", protection=8)])
    played = autoplay(campaign, {}, most=5, seed=1)
    assert (len(played.entries), played.why_it_stopped) == (5, "That is all for one go.")


def test_a_stale_screen_or_a_tactic_that_is_a_habit_plays_nothing(campaign):
    before = start(campaign, [WALL], [one("Thug", **QUICK)])
    with pytest.raises(Stale):
        autoplay(campaign, {}, revision=0)
    with pytest.raises(Refusal, match="own habits"):
        autoplay(campaign, {"Villains": Tactics().overridden({"punches": "pulled"})})
    assert campaign.fight() == before


def test_the_command_line_suggests_carries_out_and_plays_a_whole_scene(cli):
    cli("fight", "start", CASES / "rooftop.yaml", "--seed", 1)
    best = cli("fight", "suggest", "--json").json["suggestions"][0]
    assert f"1. {best['action']}" in cli("fight", "suggest").out
    assert "no suggestion 9" in cli("fight", "suggest", "--do", 9).err
    assert cli("fight", "suggest", "--do", 1).status == 0
    ended = cli("fight", "play", "--everyone", "--seed", 1, "--json").json
    assert ended["winner"] in ended["stopped"]
    assert len(ended["played"]) > 8


def test_in_the_browser_a_suggestion_is_one_click_and_so_are_the_npcs(page, campaign):
    blast = power("Blast", 1, attack="ranged", area=True)
    thugs = one("<i>Thug", count=2, protection=6, strength=0, wits=0)
    start(campaign, [one("Ann", blast, role="pc", protection=7, strength=0, **QUICK)], [thugs])
    page.goto("/fight")
    expect(page.get_by_role("button", name="Play the NPCs")).to_have_count(0)
    while campaign.fight().active.label == "Ann":
        best, cards = advice_on(campaign.fight())[0], page.locator("#log .card").count()
        page.get_by_role("button", name="Suggest").click()
        expect(page.locator("dialog h3").first).to_have_text(best.action)
        assert Axe().run(page).violations_count == 0
        page.get_by_role("button", name="Do it").first.click()
        expect(page.locator("#log .card")).not_to_have_count(cards)
        with campaign.read() as (_, log):
            assert log.to_undo(FIGHT).play.command == best.command
    page.get_by_role("button", name="Play the NPCs").click()
    expect(page.locator(".toast")).to_contain_text("It is Ann’s turn.")


def test_an_attack_on_someone_whom_an_ally_went_for_first_is_offered_as_a_team_attack(campaign):
    gunmen = one("Thug", count=2, attacks=[PISTOL], **QUICK)
    fight = start(campaign, [one("Ann", agility=2, protection=2, wits=0, strength=6)], [gunmen])
    campaign.perform(pp.command("attack", targets=["Ann"], using="Pistol"), dice=("1", "6 6"))
    with campaign.read() as (_, log):
        blows = blows_this_turn(log)
    assert [blow.attacker for blow in blows] == [fight.active.id]
    attacks = [one.action for one in advice_on(campaign.fight(), blows) if "Pistol" in one.action]
    assert attacks == ["Attack Ann with Pistol, as a team attack"]


def test_the_chase_roll_comes_first_when_it_is_due():
    fight = scene([one("Ann")], [one("Thug")], chases=[{"pursuer": "Ann", "quarry": "Thug"}])
    best = advice_on(fight)[0]
    assert best.action == "Roll the chase: Ann after Thug"
    assert sum(best.odds.values()) == 1
    assert "chase" not in advice_on(carry_out(best.command, fight, pp.RandomTable(1)))[0].action


def test_it_says_kill_when_that_is_likely_and_not_when_punches_are_pulled():
    for role, says_so in (("npc", True), ("pc", False)):
        fight = scene([one("Ox", role=role, strength=6)], [one("Weed")])
        attack = next(one for one in advice_on(fight) if one.command.kind == "attack")
        assert ("probably kill Weed" in attack.reason) is says_so


def test_the_outcomes_of_an_area_two_weapons_and_a_grapple_each_add_up():
    blast = power("Blast", 3, attack="ranged", area=True)
    twins = [PISTOL, PISTOL | {"name": "Spare"}]
    actors = (one("Ann", blast), one("Ann", attacks=twins, agility=5), one("Ann"))
    area, pair, bare = (advice_on(scene([ann], [one("Thug", count=2)])) for ann in actors)
    best = [area[0], pair[0], next(one for one in bare if one.command.kind == "grapple")]
    assert (len(best[0].command.targets), best[1].command.second) == (2, "Spare")
    assert [sum(one.odds.values()) for one in best] == [1, 1, 1]
