import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from powerpatch.base.errors import Refusal
from powerpatch.campaign.cast.members import MEMBERS, AddCharacters, active_members
from powerpatch.campaign.play.downtime import AdvanceClock, BetweenFights, Unit, time_now
from powerpatch.campaign.play.fights import StartFight
from powerpatch.campaign.profile import Configure
from powerpatch.campaign.store.records import Records
from powerpatch.rules.characters.character import Power
from powerpatch.rules.characters.traits import Vulnerability, VulnerabilityKind
from powerpatch.rules.combat.commands.access import LoseGizmo
from powerpatch.rules.combat.commands.corrections import Correct, SetHabits
from powerpatch.rules.combat.commands.pacing import EndTurn
from powerpatch.rules.combat.commands.powers import Dismiss, UsePower
from powerpatch.rules.combat.commands.roster import EndFight, Remove
from powerpatch.rules.combat.commands.tasks import Task
from powerpatch.rules.combat.state.body import Body
from powerpatch.rules.combat.state.harm import Condition
from powerpatch.rules.duration import DAY, HOUR
from powerpatch.rules.encounter import Encounter
from powerpatch.rules.powers.effects import Effect, Lasts
from tests.fights import foe, someone
from tests.rules.people import having, weak_to

WARD = Power("Ward", 2, effect=Effect("Ward", lasts=Lasts.KEPT_UP))
ANN = having(someone("Ann", role="pc", wits=2, powers=[WARD]), skills=("first aid",))
BO = someone("Bo", role="pc", health=3)
RAID = StartFight(encounter=Encounter("Raid", (ANN, foe("Thug"))))
DYING = {"lost": 4, "wounded": True, "condition": Condition.DYING}


@pytest.fixture
def cast(campaign):
    campaign.perform(AddCharacters(characters=(ANN.character, BO.character)))
    return campaign


def members(campaign):
    with campaign.read() as (records, _):
        return {m.character.name: (id, m) for id, m in active_members(records).items()}


def status(campaign, name):
    return members(campaign)[name][1].status


def injure(campaign, name, **body):
    id, member = members(campaign)[name]
    hurt = replace(member, status=replace(member.status, track=Body(**body)))
    with campaign.database.transaction(write=True) as connection:
        Records(connection).put(MEMBERS, hurt, id)


def now(campaign):
    with campaign.read() as (records, _):
        return time_now(records, active_members(records).values())


def wait(campaign, amount, unit="days", dice=(), **more):
    receipt = campaign.perform(AdvanceClock(amount=amount, unit=Unit(unit), **more), dice=dice)
    return receipt.entry.play.story.action.text


def test_the_clock_runs_everyones_timers_reports_them_and_can_be_undone(cast):
    injure(cast, "Ann", condition=Condition.OUT, turns_left=30, rousable=True, dazes=2)
    injure(cast, "Bo", turns_left=2 * HOUR, **DYING)
    assert wait(cast, 1, "hours") == "The clock moves on 1 hour. Ann comes to."
    assert status(cast, "Ann").track == Body()
    assert wait(cast, 1, "hours") == "The clock moves on 1 hour. Bo dies."
    cast.undo()
    assert (now(cast), status(cast, "Bo").track.turns_left) == (HOUR, HOUR)


def test_under_heroic_death_a_hero_does_not_die_of_the_clock(cast):
    cast.perform(Configure(settings={"death": "heroic"}))
    injure(cast, "Bo", turns_left=2, **DYING)
    wait(cast, 1, "years")
    assert status(cast, "Bo").track == Body()


def test_a_healing_period_waits_for_real_dice(cast):
    injure(cast, "Bo", lost=1, wounded=True)
    cast.perform(BetweenFights(command=SetHabits(who="Bo", real_dice=True)))
    assert cast.perform(AdvanceClock(amount=3)).pending
    assert now(cast) == 0
    assert "Bo is fully healed" in cast.answer({0: "1 2"}, "downtime").entry.play.story.action.text
    assert now(cast) == 3 * DAY


def test_the_clock_rolls_against_an_illness_once_a_year(campaign):
    campaign.perform(AddCharacters(characters=(weak_to(BO, "illness", "Rot", 2).character,)))
    assert "Rot" not in wait(campaign, 364)
    told = wait(campaign, 2, "years", dice=["9", "4", "3", "4"])
    assert told.endswith("Bo holds out against Rot. Bo grows worse with Rot.")


def test_turns_of_a_fight_count_on_the_clock_once_for_everyone(cast):
    injure(cast, "Bo", turns_left=10, **DYING)
    injure(cast, "Ann", lost=1, wounded=True)
    cast.perform(RAID)
    while cast.fight().turn < 4:
        cast.perform(EndTurn())
    assert now(cast) == 3
    wait(cast, 2, "turns", dice=["1 1"], end_fight=True)
    assert (now(cast), status(cast, "Bo").track.turns_left) == (5, 5)
    assert status(cast, "Ann").track.recovery.turns_left == 2 * DAY - 2


def test_the_clock_waits_for_an_undecided_fight_and_ends_a_decided_one(cast):
    cast.perform(RAID)
    with pytest.raises(Refusal, match="Raid is still being fought"):
        wait(cast, 1)
    with pytest.raises(Refusal, match="Ann is in Raid"):
        cast.perform(BetweenFights(command=Task(actor="Ann", using="wits")))
    cast.perform(Remove(who="Thug"))
    assert wait(cast, 1) == "“Raid” is over. Last side standing: Heroes. The clock moves on 1 day."
    assert cast.fight().ended


def test_an_effect_that_is_kept_up_lasts_until_its_user_dies(cast):
    cast.perform(BetweenFights(command=UsePower(actor="Ann", power="Ward", targets=("Bo",))))
    wait(cast, 1)
    assert status(cast, "Bo").effects
    injure(cast, "Ann", turns_left=5, **DYING)
    assert wait(cast, 1).endswith("Ann dies. “Ward” ends for Bo.")


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        (AdvanceClock(amount=0), "one turn to 100 years"),
        (AdvanceClock(amount=101, unit=Unit.YEARS), "one turn to 100 years"),
        (BetweenFights(command=EndTurn()), "cannot be done between fights"),
        (BetweenFights(command=Task(using="wits")), "Say who"),
        (BetweenFights(command=Task(actor="Anne", using="wits")), "Did you mean “Ann”"),
    ],
)
def test_a_bad_command_between_fights_names_its_cause(cast, command, cause):
    with pytest.raises(Refusal, match=cause):
        cast.perform(command)


def test_a_hero_is_healed_from_the_command_line(cast, cli):
    def run(*words):
        return cli(*words, "--campaign", cast.path, "--json").json

    injure(cast, "Bo", lost=2, wounded=True)
    chances = run("act", "Ann", "first-aid", "target=Bo", "--odds")["chances"]
    assert chances == run("odds", "contest", "2", "1")["chances"]
    run("act", "Ann", "first-aid", "target=Bo", "--dice", "3 3, 2")
    run("act", "Bo", "set-care", "care=hospital", "--dice", "2")
    assert "Heals a PL in 1 day" in run("clock", "1", "day")["cast"][0]["state"]
    later = run("clock", "25h")
    assert (later["time"], later["cast"]) == ("Day 3, 01:00", [])


def test_the_task_command_follows_a_character_into_the_fight(cast, cli):
    task = ["task", "Ann", "wits", "--difficulty", "2", "--dice", "6 6, 1 1", "--json"]
    assert cli(*task, "--campaign", cast.path).json["scope"] == "downtime"
    cast.perform(RAID)
    answer = cli(*task, "--campaign", cast.path).json
    assert answer["scope"] == "fight"
    assert answer["text"].startswith("Ann rolls Wits: a critical success.")


def test_the_task_dialog_shows_both_ratings_and_the_odds(cast, client):
    form = {"actor": "Ann", "using": "wits", "skill": "unfamiliar", "free": "true"}
    between = client.post("/downtime/fight/matchup/task", data=form).text
    assert "Wits 2, unfamiliar −1 → PL 1" in between
    assert "16.7%" in between
    cast.perform(RAID)
    assert client.post("/fight/matchup/task", data=form).text == between


def test_a_card_with_very_much_to_tell_is_abridged(campaign, client):
    campaign.perform(AddCharacters(characters=(weak_to(BO, "illness", "Rot", 2).character,)))
    wait(campaign, 100, "years")
    assert "And 41 more things happened." in client.get("/downtime").text
    wait(campaign, 1, "days")
    assert "And 41 more things happened." in client.get("/downtime").text
    assert "more thing" not in client.get("/api/log?scope=downtime").text


def test_every_dialog_that_is_offered_opens_in_a_fight_and_between_fights(campaign, client):
    kinds = ("gizmo", "transformer", "ritual", "spellcraft", "substance")
    marvel = having(
        someone("Ann", role="pc", powers=[Power("Healing", 3, gadget=True)]),
        vulnerabilities=tuple(Vulnerability(VulnerabilityKind(kind), level=2) for kind in kinds),
    )
    entries = (marvel, weak_to(BO, "talisman"), foe("Cy", role="pc"), foe("Thug"))
    campaign.perform(StartFight(encounter=Encounter("Raid", entries, {"secondary_blast": "on"})))
    campaign.perform(Correct(who="Bo", health_lost=1))
    campaign.perform(Correct(who="Cy", condition=Condition.DEAD))
    client.post("/do/lose-gizmo", data={"who": "Bo"})

    def opened(prefix):
        pages = [client.get(f"{prefix}/{id}").text for id, _ in members(campaign).values()]
        urls = re.findall(r'data-dialog="([^"]+)"', "".join(pages))
        assert {client.get(url).status_code for url in urls} == {200}
        return {url.rpartition("/")[2] for url in urls}

    both = {"task", "lift", "first-aid", "heal", "cure", "resurrect", "face-vulnerability"}
    both |= {"lose-gizmo", "put-on-gizmo", "transform", "begin-ritual", "strain-gadget"}
    assert opened("/fight/combatants") >= both | {"chant", "snatch-gizmo", "secondary-blast"}
    campaign.perform(EndFight())
    assert opened("/downtime/cast") >= both | {"set-care", "get-first-aid", "switch-power"}


def test_the_gm_saves_a_dying_hero_and_heals_it_over_days(cast, page):
    injure(cast, "Bo", turns_left=HOUR, **DYING)
    cast.perform(BetweenFights(command=SetHabits(who="Ann", real_dice=True)))
    page.goto("/downtime")
    expect(page.locator("#dying")).to_contain_text("Dying: Bo")
    page.get_by_role("button", name="Get first aid").click()
    expect(page.locator("dialog .odds")).to_contain_text("83.8%")
    page.get_by_role("button", name="Give first aid").click()
    page.locator(".prompt input:not([type=hidden])").fill("6 6")
    page.get_by_role("button", name="Use these dice").click()
    expect(page.locator(".card.latest")).to_contain_text("Bo is stable.")
    page.get_by_role("button", name="Rest or hospital").click()
    page.get_by_role("button", name="Set the care").click()
    expect(page.locator("#resting")).to_contain_text("In hospital")
    page.get_by_label("Or by").fill("24")
    page.get_by_role("button", name="Move the clock").click()
    expect(page.locator(".card.latest")).to_contain_text("Bo is fully healed.")
    expect(page.locator("#clock")).to_contain_text("Day 25, 00:00")


def test_a_virtual_roll_serves_for_one_task_between_fights(cast, cli):
    here = ("--campaign", cast.path, "--set", "virtual_rolls=on")
    odds = ("task", "Ann", "wits", "--fixed", 9, "--odds", "--json", *here)
    assert cli("act", "Ann", "assign-face", "purpose=task", "face=5", *here).status == 0
    assert cli(*odds).json["chances"]["success"] == "1"
    assert cli("task", "Ann", "wits", *here).status == 0
    assert cli(*odds).json["chances"]["success"] == "1/6"
    assert "against" in cli("task", "Ann", "wits", "--odds", *here).out


def test_what_is_kept_up_on_another_is_dismissed_between_fights(cast, client):
    cast.perform(BetweenFights(command=UsePower(actor="Ann", power="Ward", targets=("Bo",))))
    ann = members(cast)["Ann"][0]
    assert "End Ward" in client.get(f"/downtime/cast/{ann}/dismiss").text
    told = client.post("/downtime/do/dismiss", data={"who": ann}).json()["text"]
    assert (told, status(cast, "Bo").effects) == ("Ann lets a power go. “Ward” ends for Bo.", ())


def test_losing_a_gizmo_between_fights_ends_what_it_kept_up_on_another(campaign):
    wearer = replace(ANN.character, vulnerabilities=(Vulnerability(VulnerabilityKind.GIZMO),))
    campaign.perform(AddCharacters(characters=(wearer, BO.character)))
    campaign.perform(BetweenFights(command=UsePower(actor="Ann", power="Ward", targets=("Bo",))))
    assert (
        "“Ward” ends for Bo." in campaign.perform(BetweenFights(command=LoseGizmo(who="Ann"))).text
    )


def test_a_shape_taken_in_a_fight_can_be_dropped_after_it(campaign):
    wolf = Power("Wolf", 4, effect=Effect("Wolf", lasts=Lasts.DURATION))
    cy = someone("Cy", role="pc", powers=[wolf])
    campaign.perform(StartFight(encounter=Encounter("Hunt", (cy, foe("Thug")))))
    campaign.perform(UsePower(actor="Cy", power="Wolf", free=True))
    campaign.perform(EndFight())
    assert "“Wolf” ends for Cy." in campaign.perform(BetweenFights(command=Dismiss(who="Cy"))).text
