"""What a seat sees of a scene, and does in it."""

import re

import pytest

from powerpatch.campaign.seats.player import Player
from powerpatch.campaign.seats.seating import change_seat
from powerpatch.narration.events.scenes import aim_of
from powerpatch.narration.roster import verdict_on
from tests.campaign.seats.staging import BO, staged
from tests.campaign.seats.tables import refusal
from tests.rules.scenery import one, power, thing

ANN = one(
    "Ann", power("Wings", 3, flies=True), power("Nova", 3, limits={"prepared": True}), role="pc"
)
FUSE = {"name": "Fuse", "turns": 3, "stopped_by": {"task": "wits", "successes": 2, "difficulty": 0}}


@pytest.fixture
def table(campaign, client):
    villains = [
        one("Thug", count=2, zone="Roof"),
        one("Thug", hidden=True),
        one("Thug", arrives=3),
        one("Mayor") | {"alias": "The Mask"},
        one("Lurker", hidden=True),
    ]
    aims = [{"defeat": name} for name in ("Thug", "Mayor", "Lurker")] + [{"stop": "Trap"}]
    return staged(
        *(campaign, client, [ANN, BO], villains, [one("Clerk", bystander=True)]),
        zones=[{"name": "Street"}, {"name": "Roof", "high": True, "distance": 2}],
        countdowns=[FUSE, {**FUSE, "name": "Trap", "secret": True}],
        goals=[
            *({"side": "Heroes", **aim} for aim in aims),
            {"side": "Villains", "defeat": "Bo", "secret": True},
        ],
    )


def test_a_seat_sees_the_map_and_where_everyone_in_sight_is(table):
    assert table.ann.do("move", to="Roof", aloft=True, bringing="Clerk").status_code == 200
    table.gm("place", targets=["Mayor"], to="Roof")
    table.give_turn("Thug 1")
    table.gm("move", to="Street")
    seen = table.seen_by("TV")
    assert [zone.name for zone in seen.map.zones] == ["Street", "Roof"]
    assert (seen["Ann"].zone, seen["Ann"].aloft) == ("Roof", True)
    assert (seen["Clerk"].zone, seen["Clerk"].bystander) == ("Roof", True)
    assert (seen["Thug 1"].zone, seen["Thug 1"].trip.to) == ("Roof", "Street")
    assert table.tv.log()[:3] == [
        "Thug 1 heads for Street: 9 more actions to go.",
        "The Mask is now in Roof.",
        "Ann moves to Roof with Clerk. Ann goes aloft.",
    ]


def test_shown_goals_name_and_count_only_what_is_in_sight(table):
    assert [(aim_of(a.goal), len(a.subjects)) for a in table.seen_by("TV").goals] == [
        ("defeat Thug", 2),
        ("defeat The Mask", 1),
        ("defeat an unknown foe", 0),
        ("stop an unknown threat", 0),
    ]


def test_a_player_works_on_a_shown_countdown_and_cannot_find_a_secret_one(table):
    secret, absent = (refusal(table.ann.do("work-on", countdown=n)) for n in ("Trap", "Trip"))
    assert (secret[0], secret[1].replace("Trap", "Trip")) == absent
    assert "to stop “Fuse”" in table.ann.do("work-on", countdown="Fuse").json()["text"]
    table.gm("work-on", "6, 1", actor="Bo", free=True, countdown="Fuse")
    (fuse,) = table.seen_by("TV").countdowns
    assert fuse.successes == table.campaign.fight().countdowns[0].successes > 0


def test_a_countdown_that_is_made_secret_leaves_the_log(table):
    table.gm("set-countdown", countdown={"name": "Flood", "turns": 2})
    assert table.tv.log()[0] == "A countdown starts: “Flood”, in 2 turns."
    table.gm("show-countdown", name="Flood", secret=True)
    assert "Flood" not in str(table.tv.log())


@pytest.mark.parametrize(
    ("fallen", "told"),
    [
        ("Bo", "The win goes to Villains, whose goal is met."),
        ("Mayor", "The win goes to Heroes, whose goal is met: defeat The Mask."),
    ],
)
def test_the_result_names_a_goal_only_as_it_was_shown(table, fallen, told):
    table.gm("set-standing", who=fallen, standing="captured")
    assert verdict_on(table.seen_by("TV")) == told
    assert table.tv.log()[0].endswith(told)


def test_a_fight_is_not_shown_as_won_while_it_goes_on(campaign, client):
    table = staged(campaign, client, [ANN, BO], [one("Thug"), one("Boss", arrives=2)])
    table.gm("set-standing", who="Thug", standing="captured")
    assert (table.tv.fight()["over"], table.tv.fight()["winner"]) == (False, None)


def test_a_player_prepares_a_power_but_never_overrules_or_adjusts(table):
    for fields in ({"anyway": True}, {"adjust": 2}):
        assert table.ann.do("attack", targets=["Thug 1"], **fields).status_code == 403
    assert table.ann.do("move", to="Roof", anyway=True).status_code == 403
    assert table.ann.do("prepare", power="Nova").status_code == 200


@pytest.mark.parametrize(
    ("kind", "fields", "words"),
    [
        (
            "move",
            {"to": "Roof", "aloft": True, "bringing": "Clerk"},
            "move to Roof, going aloft, bringing Clerk",
        ),
        ("work-on", {"countdown": "Fuse"}, "work on “Fuse”"),
        ("prepare", {"power": "Nova"}, "prepare Nova"),
    ],
)
def test_a_request_to_act_in_the_scene_is_put_in_words(table, kind, fields, words):
    change_seat(table.campaign, table.ids["Ann"], "Ann", ["Ann"], asks_first=True)
    assert table.ann.do(kind, **fields).json()["proposed"]
    assert f"Ann wants to {words}." in table.client.get("/fight").text


def test_once_a_fight_is_won_the_tv_no_longer_says_who_acts(table):
    assert "Ann acts" in table.tv.get("/tv").text
    table.gm("set-standing", who="Mayor", standing="captured")
    page = table.tv.get("/tv").text
    assert "is decided" in page
    assert "Ann acts" not in page


def test_a_goal_says_break_of_an_object_but_not_of_a_hidden_one(table):
    for name in ("Chain", "Safe"):
        assert table.client.post("/fight/join", data={"thing.name": name}).status_code == 200
        table.gm("set-goal", goal={"side": "Heroes", "defeat": name})
    table.gm("set-secrets", who="Safe", hidden=True)
    gms, players = table.client.get("/fight").text, table.ann.get("/play").text
    assert all(f">{aim}<" in gms for aim in ("Break Chain", "Break Safe", "Defeat Thug"))
    assert re.findall(r">(Break .*?)<", players) == ["Break Chain"]


def test_what_is_only_out_of_sight_is_named_but_not_placed_or_counted(campaign, client):
    inside = {"zone": "Vault"}
    villains = [one("Thug"), one("Mayor", **inside) | {"alias": "The Mask"}]
    villains += [one("Lurker", hidden=True, **inside), one("Boss", arrives=3)]
    aims = [{"defeat": name} for name in ("Mayor", "Lurker", "Boss")]
    table = staged(
        *(campaign, client, [ANN, BO], villains, [thing("Key", "Vault", portable=True)]),
        zones=["Street", {"name": "Vault", "walls": 3, "secret": True}],
        countdowns=[{"name": "Fuse", "turns": 3, "stopped_by": {"breaking": "Key"}}],
        goals=[{"side": "Heroes", **aim} for aim in ({"bring": "Key", "to": "Street"}, *aims)],
    )
    seen = table.seen_by("TV")
    assert [(aim_of(a.goal), a.subjects) for a in seen.goals] == [
        ("bring Key to Street", ()),
        ("defeat The Mask", ()),
        ("defeat an unknown foe", ()),
        ("defeat an unknown foe", ()),
    ]
    assert seen.countdowns[0].countdown.stopped_by.breaking == "Key"
    assert "Vault" not in table.ann.get("/play").text


@pytest.mark.parametrize("name", ["Trap", "Fuse", "the bleeding"])
def test_a_task_is_told_as_it_was_typed_though_it_sounds_like_a_countdown(table, name):
    told = table.ann.do("task", using="wits", what=f"to stop {name}").json()["text"]
    assert told.startswith(f"Ann tries to stop {name}: ")


def test_work_on_a_countdown_that_is_made_secret_no_longer_names_it(table):
    table.gm("work-on", "6, 1", countdown="Fuse")
    table.gm("show-countdown", name="Fuse", secret=True)
    assert table.tv.log()[0] == "Ann tries a task: a critical success."


def test_a_player_asks_to_snatch_a_gizmo_and_learns_nothing_by_asking(campaign, client):
    mage = one("Mage", weak=[{"kind": "gizmo", "name": "Amulet"}])
    table = staged(campaign, client, [ANN, BO], [one("Thug"), mage])
    table.gm("set-habits", who="Ann", ask="never")
    dialog = table.ann.get(f"/play/fight/combatants/{table.id_of('Ann')}/snatch-gizmo").text
    assert re.findall(r"<option[^>]*>(Bo|Thug|Mage)<", dialog) == ["Thug", "Mage"]
    for target in ("Thug", "Mage"):
        assert table.ann.do("snatch-gizmo", target=target).json()["proposed"]
    assert "Ann wants to snatch a Gizmo from Mage." in client.get("/seats").text
    Player(campaign, table.ids["Ann"]).carry_out(table.seat("Ann").proposal)
    assert re.match("Ann (snatches|tries to snatch) Amulet from Mage", table.tv.log()[0])
