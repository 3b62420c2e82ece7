"""A seat runs whoever obeys its hero, and loses a hero who obeys someone else (P4, P5)."""

import pytest

from powerpatch.campaign.seats.approvals import approve_hero
from powerpatch.campaign.seats.player import Player
from powerpatch.rules.characters.character import Character
from tests.campaign.seats.staging import BO, PUPPETRY, WOLVES, control, staged
from tests.campaign.seats.tables import refusal
from tests.rules.scenery import one, power

ANN = one("Ann", PUPPETRY, WOLVES, role="pc")
BRUTE = one(
    "Xyzzyq Mayor",
    power("Quake", 3, attack="ranged", description="xyzzyq taught him"),
    power("Whistle", 2, summons={"character": {"name": "Hound", "notes": ["xyzzyq"]}}),
    weak=[{"kind": "phobia", "name": "Xyzzyq moths", "level": 2}],
    tags=["xyzzyq"],
    strength=4,
) | {"alias": "Brute"}


@pytest.fixture
def table(campaign, client):
    return staged(campaign, client, [ANN, BO], [BRUTE, one("Boss", PUPPETRY)])


def run_by(phone):
    return [c["label"] for c in phone.get("/api/me").json()["characters"] if c["runs"]]


def test_a_player_runs_its_summons_until_it_dismisses_them(table):
    assert "brings in Wolf 1 and Wolf 2" in table.ann.do("use-power", power="Howl").json()["text"]
    assert run_by(table.ann) == ["Ann", "Wolf 1", "Wolf 2"]
    table.give_turn("Wolf 1")
    assert refusal(table.bo.do("attack", targets=["Boss"])) == (403, "It is not your turn.")
    assert table.ann.do("attack", targets=["Boss"]).json()["text"].startswith("Wolf 1")
    assert table.ann.do("dismiss", who="Ann", target="Wolf 2").status_code == 200
    assert run_by(table.ann) == ["Ann", "Wolf 1"]


def test_a_player_acts_for_a_thrall_and_learns_only_what_that_takes(table):
    control(table, "Xyzzyq Mayor", by="Ann")
    table.gm("set-secrets", who="Xyzzyq Mayor", notes="xyzzyq")
    table.give_turn("Xyzzyq Mayor")
    _, brute = table.ann.get("/api/me").json()["characters"]
    assert (brute["label"], brute["thrall"]) == ("Brute", True)
    assert brute["attacks"] == ["Quake", "Unarmed"]
    assert brute["sheet"]["attributes"]["strength"] == "4"
    assert table.seen_by("Bo")["Brute"].sheet.powers == ()
    received = [table.ann.get(path) for path in ("/play", "/api/me", "/api/fight", "/api/log")]
    received += [table.ann.do("attack", using="Quack", targets=["Boss"])]
    received += [table.ann.do("face-vulnerability", who="Brute")]
    received += [table.ann.do("set-habits", who="Brute", real_dice=True)]
    received += [table.ann.do("attack", using="Quake", targets=["Boss"])]
    assert [each.status_code for each in received[4:]] == [400, 403, 403, 200]
    assert not [each.url for each in received if "xyzzyq" in each.text.lower()]


def test_what_a_thrall_summons_obeys_the_same_player_and_keeps_its_secrets(table):
    control(table, "Xyzzyq Mayor", by="Ann")
    table.give_turn("Xyzzyq Mayor")
    table.ann.do("use-power", power="Whistle")
    characters = table.ann.get("/api/me").json()["characters"]
    assert {c["label"]: c["thrall"] for c in characters} == {
        "Ann": False,
        "Brute": True,
        "Hound": True,
    }


def test_a_player_with_real_dice_rolls_them_for_a_thrall(table):
    control(table, "Xyzzyq Mayor", by="Ann")
    table.gm("set-habits", who="Ann", real_dice=True)
    table.give_turn("Xyzzyq Mayor")
    (asked,) = table.ann.do("attack", using="Quake", targets=["Boss"]).json()["questions"]
    assert asked["text"] == "Brute: roll 3D6 for attack"
    assert table.bo.fight()["questions"] == []
    with table.looking("Bo") as sight:
        assert sight.paused().waiting_for == ("Ann",)
    answers = {"answers": {asked["number"]: "6 6 6"}}
    assert table.bo.post("/api/answer", answers).status_code == 403
    assert table.ann.post("/api/answer", answers).status_code == 200


def test_a_controlled_hero_and_its_summons_are_lost_to_their_seat_until_it_ends(table):
    table.ann.do("use-power", power="Howl")
    control(table, "Ann", by="Boss")
    table.give_turn("Ann")
    assert run_by(table.ann) == []
    assert refusal(table.ann.do("next")) == (403, "Ann is under someone else’s control.")
    assert table.ann.fight()["combatants"]["Ann"]["health"] == "1"
    table.gm("remove-effect", who="Ann", name="Obedient")
    assert run_by(table.ann) == ["Ann", "Wolf 1", "Wolf 2"]


def test_a_controlled_hero_is_not_asked_for_its_dice(table):
    table.gm("set-habits", who="Bo", real_dice=True)
    control(table, "Bo", by="Boss")
    assert table.gm("attack", actor="Bo", free=True, targets=["Ann"], dice=", , , ")["text"]
    table.gm("set-habits", who="Boss", real_dice=True)
    assert table.gm("task", actor="Bo", free=True, using="wits")["questions"]
    assert table.bo.fight()["questions"] == []


def test_a_hero_controlled_by_another_is_run_from_the_others_seat(table):
    control(table, "Bo", by="Ann")
    assert (run_by(table.ann), run_by(table.bo)) == (["Ann", "Bo"], [])


def test_a_thrall_whom_the_gm_hides_is_the_gms_to_run(table):
    control(table, "Boss", by="Ann")
    table.gm("set-secrets", who="Boss", hidden=True)
    assert run_by(table.ann) == ["Ann"]


def test_everyone_sees_who_obeys_whom(table):
    control(table, "Xyzzyq Mayor", by="Ann")
    control(table, "Bo", by="Boss")
    seen = table.seen_by("TV")
    assert [seen.leader_of(seen[who]).label for who in ("Brute", "Bo")] == ["Ann", "Boss"]


def test_a_resisted_power_takes_one_target_from_a_player(table):
    status, why = refusal(table.ann.do("use-power", power="Puppetry", targets=["Brute", "Boss"]))
    assert (status, why) == (
        403,
        "Puppetry takes one target at a time. Only the GM can allow more.",
    )
    assert table.ann.do("use-power", power="Puppetry", targets=["Boss"]).status_code == 200


def test_creatures_summoned_as_a_turn_ends_are_named_and_rolled_for_before_they_are_saved(table):
    table.gm("set-habits", who="Ann", real_dice=True)
    table.gm("delay", after="Boss")
    for _ in range(3):
        table.gm("next")
    table.ann.do("use-power", power="Howl")
    (duration,) = table.ann.fight()["questions"]
    table.ann.post("/api/answer", {"answers": {duration["number"]: ""}})
    asked = {question["text"].partition(":")[0] for question in table.ann.fight()["questions"]}
    assert asked == {"Ann", "Wolf 1", "Wolf 2"}
    with table.looking("TV") as sight:
        assert "brings in Wolf 1 and Wolf 2" in sight.paused().story.action.text


def test_a_seat_runs_its_heros_sidekick_in_a_fight_and_after_it(campaign, client):
    ann = one("Ann", role="pc")
    ann["character"]["sidekick"] = "pip"
    table = staged(campaign, client, [ann, BO, one("Pip", role="major-npc")], [one("Thug")])
    assert (run_by(table.ann), run_by(table.bo)) == (["Ann", "Pip"], ["Bo"])
    table.give_turn("Pip")
    assert table.ann.do("attack", targets=["Thug"]).json()["text"].startswith("Pip")
    table.gm("end-fight")
    tried = table.ann.do("task", actor="Pip", using="wits").json()["text"]
    assert tried.startswith("Pip rolls Wits")


def test_only_the_gm_links_a_sidekick_and_a_resent_hero_keeps_its_own(campaign, client):
    ann = one("Ann", role="pc")
    ann["character"]["sidekick"] = "Pip"
    table = staged(
        campaign, client, [ann, BO, one("Pip", role="pc")], [one("Boss", role="major-npc")]
    )
    Player(campaign, table.ids["Ann"]).offer_hero(Character("Ann", sidekick="Boss"))
    approve_hero(campaign, table.ids["Ann"])
    assert run_by(table.ann) == ["Ann", "Pip"]


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        ("task", {"using": "wits", "boost": True}),
        ("attack", {"targets": ["Boss"], "boosts": ["attack"]}),
    ],
)
def test_a_thralls_e_points_can_be_neither_spent_nor_counted(table, kind, fields):
    control(table, "Xyzzyq Mayor", by="Ann")
    table.give_turn("Xyzzyq Mayor")
    without = refusal(table.ann.do(kind, **fields))
    table.gm("correct", who="Xyzzyq Mayor", e_points=2)
    assert refusal(table.ann.do(kind, **fields)) == without
