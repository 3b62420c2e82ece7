"""Dodging, extra actions, lasting harm, tags, limitations and objects (P1, P6 to P10)."""

from fractions import Fraction

import pytest

from powerpatch import Outcome, Refusal
from powerpatch.odds.attacks import attack_odds
from tests.rules.scenery import (
    do,
    end_of_turn,
    knock_out,
    one,
    planned,
    power,
    said,
    scene,
)

BLUR = power("Blur", 4, movement=True, dodges=True)
HOSE = power("Hose", 1, attack="ranged", tags=["Water"])
WATER = {"kind": "substance", "name": "water", "level": 1}


@pytest.mark.parametrize(("agility", "rolls"), [(1, "Blur"), (4, "Agility"), (5, "Agility")])
def test_a_power_that_dodges_is_rolled_when_it_is_the_higher(agility, rolls):
    fight = scene([one("Zip", BLUR, agility=agility)], [one("Thug")])
    assert planned(fight, "Thug", "Zip").dodge.source == rolls


def test_it_escapes_an_area_but_not_a_mind_or_when_out_and_the_gms_stand_in_outranks_it():
    fight = scene([one("Zip", BLUR, power("Luck", 2))], [one("Thug")])
    assert attack_odds(planned(fight, "Thug", "Zip", situations=["area"]))[Outcome.MISS] > Fraction(
        9, 10
    )
    assert not planned(knock_out(fight, "Zip"), "Thug", "Zip", situations=["area"]).escapable
    assert planned(fight, "Thug", "Zip", using="Psyche").dodge.source == "Psyche"
    fight = do(fight, "substitute", who="Zip", replaces="dodge", power="Luck")
    assert planned(fight, "Thug", "Zip").dodge.source == "Luck"


def test_an_extra_action_starts_next_turn_and_nobody_has_more_than_three():
    haste = power(
        "Haste", 1, effect={"name": "Hasted", "extra_action": True, "lasts": "until-removed"}
    )
    quick = [power(name, 1, extra_action=True) for name in ("Quick", "Quicker")]
    fight = scene([one("Ann", haste), one("Zip", *quick)], [one("Thug")])
    fight = do(fight, "use-power", actor="Ann", free=True, power="Haste", targets=["Ann", "Zip"])
    assert fight.slots[fight["Ann"].id].actions == 1
    assert [slot.actions for slot in end_of_turn(fight).slots.values()] == [2, 3, 1]


@pytest.mark.parametrize("lethal", [False, True])
def test_lasting_harm_strikes_as_each_turn_ends_and_is_lethal_only_if_the_power_is(lethal):
    burn = power(
        "Burn",
        2,
        lethal=lethal,
        effect={"name": "Burning", "harms": True, "lasts": "until-removed"},
    )
    fight = do(
        scene([one("Ann", burn)], [one("Thug", health=3)]),
        "use-power",
        power="Burn",
        willing=True,
        targets=["Thug"],
    )
    body = end_of_turn(fight, "2 3, 4")["Thug"].track
    assert (body.wounded, body.dazes) == (lethal, int(not lethal))
    assert do(fight, "end-fight")["Thug"].status.effects == ()


def test_a_tagged_hit_exposes_its_target_once_a_turn_and_a_miss_does_not():
    fight = scene([one("Ann", HOSE)], [one("Slag", weak=[WATER], health=2)])
    spray = {"actor": "Ann", "free": True, "targets": ["Slag"]}
    fight = do(fight, "attack", "1, 6", **spray)
    fight = do(fight, "attack", "4, 3, 1, 6, 4, 1 2", **spray)
    assert fight["Slag"].track.lost == 1
    fight = do(fight, "attack", "4, 3, 1, 6", **spray)
    assert "Exposure to water leaves" in said(
        end_of_turn(fight), "attack", "4, 3, 1, 6, 1, 6", **spray
    )


def test_a_zones_tag_exposes_as_the_turn_ends():
    fight = scene(
        [one("Ann")], [one("Slag", weak=[WATER])], zones=[{"name": "Pool", "tags": ["WATER"]}]
    )
    assert end_of_turn(fight, "4, 3")["Slag"].track.wounded


def test_a_phobia_is_faced_once_on_first_sharing_a_zone_with_its_tag():
    fear = {"kind": "phobia", "name": "Creepy things", "level": 1, "tags": ["spider"]}
    fight = scene(
        [one("Ann", weak=[fear])],
        [one("Spinner", tags=["spider"], zone="Nest")],
        zones=["Hall", "Nest"],
    )
    fight = do(fight, "place", "1, 6", targets=["Ann"], to="Nest")
    assert [a.effect.name for a in fight["Ann"].status.effects] == ["Ruled by Creepy things"]
    do(do(fight, "place", targets=["Ann"], to="Hall"), "place", targets=["Ann"], to="Nest")


def test_immunity_makes_attacks_effects_and_hazards_do_nothing_with_no_roll():
    soak = power("Soak", 1, tags=["water"], effect={"name": "Soaked", "resisted": "physical"})
    fish = one("Fish", power("Gills", 1, immune=["water"]), zone="Flood")
    zones = ["Bank", {"name": "Flood", "hazard": 3, "tags": ["water"]}]
    fight = scene([one("Ann", HOSE, soak)], [fish], zones=zones)
    assert attack_odds(planned(fight, "Ann", "Fish"))[Outcome.UNHARMED] == 1
    assert "Fish is immune" in said(fight, "attack", targets=["Fish"])
    assert do(fight, "use-power", power="Soak", targets=["Fish"])["Fish"].status.effects == ()
    assert end_of_turn(fight)["Fish"] == fight["Fish"]


def test_immunity_to_the_physical_leaves_the_mind_open():
    fight = scene([one("Ghost", power("Mist", 1, immune=["physical"]))], [one("Thug")])
    assert [planned(fight, "Thug", "Ghost", using=u).immune for u in ("Unarmed", "Psyche")] == [
        True,
        False,
    ]


def limited(**limits):
    zap = power("Zap", 1, attack="ranged", limits=limits, effect={"name": "Zapped"})
    foes = [one("Robot", tags=["machine"]), one("Thug"), one("Sniper", zone="Roof")]
    return scene([one("Ann", zap)], foes, zones=["Street", {"name": "Roof", "tags": ["sunlight"]}])


@pytest.mark.parametrize("kind", ["attack", "use-power"])
@pytest.mark.parametrize(
    ("limits", "target", "message"),
    [
        ({"touch": True}, "Sniper", "Sniper is in Roof, out of Ann’s reach"),
        ({"only_on": ["Machine"]}, "Thug", "works only on targets tagged Machine"),
        ({"never_on": ["machine"]}, "Robot", "never works on"),
        ({"prepared": True}, "Thug", "must first spend an action to prepare Zap"),
        ({"only_where": ["sunlight"]}, "Thug", "does not have the use of Zap"),
    ],
)
def test_a_limitation_enforces_itself(kind, limits, target, message):
    with pytest.raises(Refusal, match=message):
        do(
            limited(**limits),
            kind,
            targets=[target],
            **{"using" if kind == "attack" else "power": "Zap"},
        )


def test_preparing_is_good_for_one_use():
    fight = end_of_turn(do(limited(prepared=True), "prepare", power="Zap"))
    fight = end_of_turn(do(fight, "attack", "1, 6", targets=["Thug"]))
    with pytest.raises(Refusal, match="to prepare"):
        do(fight, "attack", targets=["Thug"])


def test_a_power_works_once_its_user_is_where_it_must_be():
    fight = do(limited(only_where=["sunlight"]), "place", targets=["Ann"], to="Roof")
    assert [power.name for power in fight["Ann"].powers] == ["Zap"]


def test_a_power_that_must_be_kept_up_ends_when_its_user_attacks():
    zap = {"actor": "Ann", "free": True, "power": "Zap", "targets": ["Thug"], "willing": True}
    fight = do(limited(kept_up=True), "use-power", **zap)
    assert len(fight["Thug"].status.effects) == 1
    assert do(fight, "attack", "1, 6", targets=["Robot"])["Thug"].status.effects == ()


def test_an_object_takes_no_turns_dodges_at_0_and_breaks_as_a_vehicle_is_disabled():
    gun = {"name": "Gun", "kind": "ranged", "damage": 1}
    fight = scene([one("Ann", attacks=[gun])], [one("Thug"), {"object": {"name": "Door"}}])
    assert [c.label for c in fight.still_to_act] == ["Thug"]
    assert knock_out(fight, "Thug").winner == "Heroes"
    shot = {"actor": "Ann", "free": True, "targets": ["Door"]}
    damaged = do(fight, "attack", "3, 5, 5, 3", **shot)
    broken = do(damaged, "attack", "3, 5, 5, 3", **shot)
    assert (damaged["Door"].is_up, broken["Door"].is_up) == (True, False)
    with pytest.raises(Refusal, match="no mind"):
        planned(fight, "Ann", "Door", using="Psyche")


def test_the_gm_adjusts_one_roll_for_a_reason():
    fight = scene([one("Ann")], [one("Thug")])
    plan = planned(fight, "Ann", "Thug", adjust=2, adjust_roll="damage", reason="a lamp post")
    assert [(m.name, m.levels) for m in plan.damage.modifiers] == [("a lamp post", 2)]
    assert "a success" in said(fight, "task", "2 2, 3", using="wits", adjust=1)
    with pytest.raises(Refusal, match="by how many PLs"):
        planned(fight, "Ann", "Thug", reason="luck")
