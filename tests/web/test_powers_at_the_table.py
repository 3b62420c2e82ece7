"""The GM's attack form with powers and zones, its odds, and the dialogs around it."""

import re

import pytest
import yaml
from playwright.sync_api import expect

from powerpatch.campaign.play.fights import StartFight
from powerpatch.rules.combat.commands.corrections import Correct, SetHabits
from powerpatch.rules.combat.commands.effects import AddEffect
from powerpatch.rules.combat.state.harm import Condition
from powerpatch.rules.powers.effects import Effect
from powerpatch.web.fight.attack_form import AttackForm
from powerpatch.web.fight.dialogs import actions_for
from tests.accessibility import violations
from tests.campaign.seats.staging import BO, PUPPETRY, WOLVES, control, staged
from tests.fights import parse_encounter
from tests.pages import aim, press, target, unfold
from tests.rules.scenery import do, one, power, scene

PISTOL = {"name": "Pistol", "kind": "ranged", "damage": 2}
BLAST = power("Blast", 3, attack="ranged")
HOSE = power("Hose", 3, attack="ranged", tags=["water"])
STORM = power("Storm", 3, attack="ranged", area=True)
SHIELD = power("Shield", 3, effect={"name": "Shielded", "lasts": "kept-up"})
MEND = power("Mend", 4, heals="healing")
DOOR = {"object": {"name": "Door", "protection": 2}}
ZONES = ["Street", {"name": "Roof", "distance": 2}]


def opening(fight):
    form = AttackForm(fight, fight.active)
    return form.usual.name, form.usual.verb, form.first_target.label


def odds(client, kind, **fields):
    return client.post(f"/fight/odds/{kind}", data=fields).raise_for_status().text


@pytest.mark.parametrize(
    ("powers", "choice", "verb"),
    [
        ([PUPPETRY], "Puppetry", "Roll"),
        ([PUPPETRY, BLAST], "Puppetry", "Roll"),
        ([PUPPETRY, BLAST | {"level": 4}], "Blast", "Roll"),
        ([WOLVES], "Howl", "Summon"),
        ([SHIELD], "Shield", "Use it"),
        ([SHIELD | {"level": 6}, BLAST], "Blast", "Roll"),
        ([BLAST | {"limits": {"prepared": True}}], "Blast", "Prepare"),
        ([MEND], "Unarmed", "Roll"),
    ],
)
def test_the_form_opens_on_the_likeliest_action(powers, choice, verb):
    assert opening(scene([one("Ann", *powers)], [one("Thug")])) == (choice, verb, "Thug")


def test_the_form_opens_on_what_can_reach_and_hurt_someone():
    knife = {"name": "Knife", "damage": 1}
    far = [one("Sniper", zone="Roof")]
    assert opening(scene([one("Ann", attacks=[knife, PISTOL])], far, zones=ZONES))[0] == "Pistol"
    foes = [
        one("Kid", bystander=True),
        DOOR,
        one("Eel", power("Gills", 1, immune=["water"])),
        one("Thug"),
    ]
    assert opening(scene([one("Ann", HOSE)], foes)) == ("Hose", "Roll", "Thug")


def test_a_healers_button_heals_once_a_friend_is_hurt():
    fight = scene([one("Ann", MEND), one("Bo", health=2)], [one("Thug")])
    assert opening(do(fight, "correct", who="Bo", health_lost=1))[:2] == ("Mend", "Heal")
    assert opening(do(fight, "correct", who="Thug", wounded=True))[:2] == ("Unarmed", "Roll")


def test_a_player_is_not_told_that_a_stranger_fails_a_limitation():
    hack = power("Hack", 3, attack="ranged", limits={"only_on": ["robot"]})
    fight = scene([one("Ann", hack)], [one("Thug")])
    thug = fight["Thug"].id
    assert AttackForm(fight, fight.active).remarks[thug][0].text == "ruled out"
    assert not AttackForm(fight, fight.active, seated=True).remarks[thug]


def test_a_player_can_aim_a_power_that_works_only_on_a_tag(campaign, client):
    hack = power("Hack", 3, attack="ranged", limits={"only_on": ["robot"]})
    table = staged(
        campaign, client, [one("Ann", hack, role="pc"), BO], [one("Unit", tags=["robot"])]
    )
    assert "Hack 3" in table.ann.post("/play/fight/odds/attack", data={"targets": "Unit"}).text


def test_the_odds_warn_the_gm_alone_of_exposure_and_immunity(campaign, client):
    ember = one("Ember", weak=[{"kind": "substance", "name": "Water", "level": 5}])
    eel = one("Eel", power("Gills", 1, immune=["water", "mental"]))
    table = staged(campaign, client, [one("Ann", HOSE, PUPPETRY, role="pc"), BO], [ember, eel])
    assert "also exposes Ember to Water 5" in odds(client, "attack", targets="Ember")
    assert "Water 5 <i>against</i> Health 1" in odds(client, "attack", targets="Ember")
    assert "exposes" not in odds(client, "attack", targets="Ember", using="Unarmed")
    assert "Eel is immune: Hose does nothing" in odds(client, "attack", targets="Eel")
    assert "Eel is immune" in odds(client, "use-power", power="Puppetry", targets="Eel")
    for foe in ("Ember", "Eel"):
        seen = table.ann.post("/play/fight/odds/attack", data={"targets": foe}).text
        assert "Hose 3" in seen
        assert "notice" not in seen


def test_the_odds_warn_only_a_controllers_side_of_freeing_a_thrall(campaign, client):
    table = staged(campaign, client, [one("Ann", role="pc"), BO], [one("Thug"), one("Boss")])
    control(table, "Thug", by="Bo")
    assert "this frees Thug from control" in odds(client, "attack", targets="Thug")
    assert "frees" not in odds(client, "attack", targets="Thug", actor="Boss", free="true")


def test_a_phone_offers_nothing_for_a_lost_hero_and_nothing_personal_for_a_thrall(campaign, client):
    table = staged(campaign, client, [one("Ann", role="pc"), BO], [one("Thug"), one("Boss")])
    control(table, "Thug", by="Bo")
    thug = table.id_of("Thug")
    page = table.bo.get("/play").text + table.bo.get(f"/play/fight/combatants/{thug}").text
    assert f"{thug}/evade" in page
    assert f"{thug}/habits" not in page
    assert "/play/do/attack" in table.ann.get("/play").text
    control(table, "Ann", by="Boss")
    page = table.ann.get("/play").text
    assert "/play/do/attack" not in page
    assert "/play/fight/combatants" not in page


def test_a_powers_odds_are_exact(campaign, client):
    staged(campaign, client, [one("Ann", PUPPETRY | {"level": 2}, role="pc"), BO], [one("Thug")])
    assert "83.8%" in odds(client, "use-power", power="Puppetry", targets="Thug")  # 181 in 216


def test_an_object_has_only_the_actions_that_suit_a_thing():
    fight = scene([one("Ann", attacks=[PISTOL])], [one("Thug"), DOOR])
    offered = {action.name for action in actions_for(fight, fight["Door"])}
    assert offered >= {"add-effect", "correct", "fall", "set-secrets"}
    assert offered.isdisjoint({"disarm", "evade", "habits", "standing", "start-chase"})


def test_only_a_lasting_shape_can_be_dropped_at_will():
    fury = power("Fury", 3, effect={"name": "Furious", "lasts": "turns", "turns": 3})
    shape = power("Shift", 3, effect={"name": "Bear", "lasts": "until-removed"})
    fight = scene([one("Ann", fury, shape)], [one("Thug")])
    for name in ("Fury", "Shift"):
        fight = do(fight, "use-power", power=name, free=True)
    assert [a.effect.name for a in do(fight, "dismiss", who="Ann")["Ann"].status.effects] == [
        "Furious"
    ]


def test_a_combatants_dialog_shows_its_notes_tags_immunities_and_weaknesses(campaign, client):
    weak = [{"kind": "substance", "name": "Rust", "level": 4, "tags": ["water"]}]
    robot = one("Unit", power("Sealed", 1, immune=["poison"]), tags=["robot"], weak=weak)
    robot["character"]["notes"] = ["Obeys <the Professor>"]
    table = staged(campaign, client, [one("Ann", role="pc"), BO], [robot])
    dialog = client.get("/fight/combatants/Unit").text
    for words in ("Obeys &lt;the Professor&gt;", "robot", "poison", "Rust 4", "set off by water"):
        assert words in dialog
    control(table, "Unit", by="Ann")
    assert "Professor" not in table.ann.get("/play").text


@pytest.mark.parametrize("name", ["grapple", "charge", "toss", "trick-shot", "use-power"])
def test_only_the_gm_has_anyway_and_only_where_there_is_distance(campaign, client, name):
    heroes, path = [one("Ann", PUPPETRY, role="pc"), BO], f"/fight/combatants/Ann/{name}"
    table = staged(campaign, client, heroes, [one("Thug", zone="Roof")], zones=ZONES)
    assert 'name="anyway"' in client.get(path).text
    own = table.ann.get(f"/play/fight/combatants/{table.id_of('Ann')}/{name}").raise_for_status()
    assert 'name="anyway"' not in own.text
    text = yaml.safe_dump({"sides": {"Heroes": heroes, "Villains": [one("Thug")]}})
    campaign.perform(StartFight(encounter=parse_encounter(text.encode())))
    assert 'name="anyway"' not in client.get(path).raise_for_status().text


def test_only_the_gm_adjusts_a_task(campaign, client):
    table = staged(campaign, client, [one("Ann", role="pc", wits=2), BO], [one("Thug")])
    path = f"/fight/combatants/{table.id_of('Ann')}/task"
    assert 'name="adjust"' in client.get(path).text
    assert 'name="adjust"' not in table.ann.get("/play" + path).raise_for_status().text
    fields = {"using": "wits", "adjust": "1", "reason": "a good map"}
    assert "a good map" in client.post("/fight/matchup/task", data=fields).text


@pytest.fixture
def rooftop(campaign, client, page):
    ann = one("Ann", STORM, PUPPETRY, SHIELD, attacks=[PISTOL], role="pc")
    villains = [one("Sniper", zone="Roof"), one("Spotter", zone="Roof"), one("Thug")]
    hostage = one("Clerk", zone="Roof", bystander=True)
    staged(campaign, client, [ann, BO | {"zone": "Roof"}], villains, [hostage], zones=ZONES)
    page.goto("/fight")
    return page.locator("form.attack")


def test_each_choice_shows_whom_it_reaches_and_the_gm_can_allow_more(rooftop, page):
    def radio(name):
        return rooftop.get_by_role("radio", name=re.compile(name))

    radio("^Pistol").check()
    aim(rooftop, "Sniper")
    expect(rooftop.locator(".whom summary").first).to_contain_text("Sniper (−1 PL at this range)")
    expect(rooftop.locator(".odds")).to_contain_text("long range")
    radio("^Unarmed").check()
    expect(rooftop.locator(".whom summary").first).to_contain_text("Sniper (out of reach)")
    expect(rooftop.locator(".odds")).to_contain_text("Sniper is in Roof, out of Ann’s reach")
    rooftop.get_by_label("Allow it anyway").check()
    unfold(rooftop, "Situation")
    rooftop.get_by_label("±PL").fill("2")
    rooftop.get_by_label("Reason").fill("a thrown brick")
    expect(rooftop.locator(".odds")).to_contain_text("a thrown brick")
    assert violations(page) == []
    press(page, "Roll")
    expect(page.locator(".card.latest")).to_contain_text("a thrown brick")


def test_a_zone_picks_an_areas_targets_and_warns_of_friends_and_bystanders(rooftop, page):
    rooftop.get_by_role("radio", name="Storm").check()
    page.get_by_role("button", name="Catch all in Roof").click()
    expect(rooftop.locator(".odds")).to_contain_text("Ann’s own side: Bo")
    expect(rooftop.locator(".odds")).to_contain_text("a bystander: Clerk")
    page.get_by_role("button", name="Aim at Clerk").click()
    expect(rooftop.locator(".odds h3")).to_have_text(["Sniper", "Spotter", "Bo"])
    rooftop.get_by_role("radio", name="Pistol").check()
    expect(rooftop.locator(".odds h3")).to_have_count(0)


def test_a_chosen_power_outlasts_an_update_and_takes_real_dice_and_an_undo(campaign, rooftop, page):
    rooftop.get_by_role("radio", name="Storm").check()
    unfold(rooftop, "Situation")
    rooftop.get_by_label("Non-vital").check()
    rooftop.get_by_role("radio", name="Shield").check()
    campaign.perform(Correct(who="Thug", label="Lug"))
    changed = campaign.perform(SetHabits(who="Ann", real_dice=True))
    expect(page.locator(".card.latest")).to_contain_text(changed.text)
    expect(rooftop.locator("button.big")).to_contain_text(
        "Use it", use_inner_text=True, ignore_case=True
    )
    expect(rooftop.locator(".odds")).to_contain_text("Shielded")
    rooftop.get_by_role("radio", name="Puppetry").check()
    expect(rooftop.locator(".odds")).to_contain_text("Puppetry 4 against Psyche 1")
    page.keyboard.press("r")
    page.get_by_label("Ann: roll 4D6").fill("6 6 6 6")
    press(page, "Use these dice")
    while page.locator(".prompt").count():
        press(page, "Use these dice")
    assert campaign.fight()["Lug"].side == "Heroes"
    press(page, "Undo")
    assert campaign.fight()["Lug"].side == "Villains"
    expect(rooftop.get_by_role("radio", name="Puppetry")).to_be_checked()


def test_what_was_picked_stays_when_the_suggestion_changes(campaign, rooftop, page):
    rooftop.get_by_role("radio", name="Pistol").check()
    aim(rooftop, "Spotter")
    campaign.perform(Correct(who="Thug", condition=Condition.OUT))
    campaign.perform(AddEffect(targets=("Ann",), effect=Effect("Drained", {"Puppetry": -3})))
    expect(page.locator("#roster")).to_contain_text("Drained")
    expect(rooftop.locator("[data-gives][checked]")).to_have_value("attack Storm")
    expect(rooftop.get_by_role("radio", name="Pistol")).to_be_checked()
    expect(target(rooftop, "Spotter")).to_be_checked()


def test_the_gm_adds_a_burning_effect_and_makes_a_bystander(campaign, rooftop, page):
    page.locator("#roster").get_by_role("button", name="Thug", exact=True).click()
    page.get_by_role("button", name="Add an effect").click()
    page.get_by_label("Damaged at its PL").check()
    page.get_by_text("Tags and immunities").click()
    page.locator("[name='effect.tags']").first.fill("fire")
    press(page, "Add the effect")
    [burning] = (active.effect for active in campaign.fight()["Thug"].status.effects)
    assert (burning.harms, burning.tags, burning.immune) == (True, ("fire",), ())
    page.locator("#roster").get_by_role("button", name="Thug", exact=True).click()
    page.get_by_role("button", name="Bystander or fighter").click()
    press(page, "Become a bystander")
    assert campaign.fight()["Thug"].bystander
