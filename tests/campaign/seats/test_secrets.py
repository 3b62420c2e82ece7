"""Secrets are planted, the game is played, and every byte that a seat can get is searched."""

import html
import re
from dataclasses import replace

import pytest

from powerpatch.campaign.seats.permits import PERMITS
from powerpatch.dice.rating import Rating
from powerpatch.rules.characters.character import Power
from powerpatch.rules.characters.traits import Reach, Vulnerability, VulnerabilityKind, Weapon
from powerpatch.rules.powers.effects import Effect
from powerpatch.rules.vehicles.entries import vehicle_entry, with_crew
from powerpatch.rules.vehicles.vehicle import Armament, Vehicle
from tests.campaign.seats.tables import THUG, Table, refusal
from tests.fights import foe, someone

# Every secret word starts with this, which no page or key can hold by chance.
SECRET = "xyzzyq"
SECRET_RATING = "7+1"
SURE_HIT = "6, 1 1 2, 3 3, 4, 6 6"

LURKER = someone(
    "Xyzzyq Lurker",
    "Xyzzyq Cabal",
    role="major-npc",
    weapons=[Weapon("Xyzzyq rifle", Reach.RANGED, Rating(2))],
    powers=[Power("Xyzzyq cloak", 3)],
    entry={"hidden": True},
)
MASK = foe(
    "Xyzzyq Mayor",
    weapons=[Weapon("Cane", lethal=False), Weapon("Xyzzyq stiletto")],
    powers=[
        Power("Xyzzyq gaze", 4, movement=True),
        Power("Glue", 6, effect=Effect("Glue", holds=True)),
    ],
    charisma=SECRET_RATING,
    protection=4,
    entry={"alias": "The Mask"},
)
PHOBIA = Vulnerability(VulnerabilityKind.PHOBIA, "Xyzzyq moths", 2)
MASK = replace(MASK, character=replace(MASK.character, vulnerabilities=(PHOBIA,)))
MOB = foe("Xyzzyq Cop", health=4, entry={"count": 3, "mob": 2, "alias": "Rioter"})
ARMY = foe("Militia", entry={"force": 4321})
VAN = Vehicle("Xyzzyq van", description="xyzzyq", weapons=(Armament("Xyzzyq cannon"),))

_SCOPES = ("fight", "downtime", "cast")
_FOLLOWED_BY_DIALOGS = ("set-secrets", "board-vehicle", "advance-clock")


def everything_for(phone, dialogs=True):
    """Each page, the API, and each dialog that the player's page offers."""
    responses = [phone.get(path) for path in ("/play?cards=500", "/tv", "/api/me", "/api/fight")]
    responses += [phone.get("/api/log", params={"limit": 500, "scope": s}) for s in _SCOPES]
    responses += the_past_for(phone)
    for path in set(re.findall(r'data-dialog="([^"]+)"', responses[0].text) if dialogs else ()):
        responses.append(phone.get(path))
        assert responses[-1].status_code == 200, responses[-1].text
    assert all(response.status_code in (200, 303) for response in responses[:5])
    return responses


def the_past_for(phone):
    """The chronicle, each of its pages, and the recap."""
    contents = phone.get("/play/chronicle")
    paths = set(re.findall(r'href="(/play/chronicle/[^"]+)"', contents.text))
    responses = [contents, *map(phone.get, paths)]
    assert all(response.status_code == 200 for response in responses)
    return responses


def guesses_by(phone, table):
    """On her turn Ann tries everything on everyone; the GM undoes what succeeds."""
    names = ("Xyzzyq Lurker", "Xyzzyq Mayor", "Xyzzyq Cop 1", "Xyzzyq van")
    for who in (*map(table.id_of, names), "Xyzzy Lurker", "Xyzzy Mayor", "nobody"):
        yield phone.post("/play/fight/odds/attack", data={"targets": who})
        yield phone.get(f"/play/fight/combatants/{who}/habits")
        yield phone.do("evade", who=who)
        for kind, permit in PERMITS.items():
            if permit.people:
                field = permit.people[0]
                fields = {field: [who] if field == "targets" else who}
                response = phone.do(kind, **fields, **({"using": "wits"} if kind == "task" else {}))
                yield response
                if response.status_code == 200:
                    table.client.post("/api/undo")


def assert_no_leak(responses):
    for response in responses:
        received = html.unescape(f"{response.headers} {response.text}").lower()
        received = re.sub("[0-9a-f]{12,}", "", received)  # a random stamp or id may hold any digits
        assert response.status_code < 500
        for secret in (SECRET, SECRET_RATING, "pile", "4321", "4,321", "glue 6"):
            at = received.find(secret)
            assert at < 0, f"{response.url}: {received[max(at - 150, 0) : at + 150]}"


@pytest.fixture
def table(campaign, client):
    van = with_crew(replace(vehicle_entry(VAN, "Villains"), alias="A van"))
    others = (THUG, LURKER, MASK, MOB, ARMY, van)
    options = dict.fromkeys(("mobs", "forces", "maneuvers", "virtual_rolls"), "true")
    return Table(campaign, client).with_fight(*others, **options)


def test_no_planted_secret_reaches_a_seat_through_a_fight_with_undo(table):
    lurker = {"actor": "Xyzzyq Lurker", "free": True}
    mayor = {"actor": "Xyzzyq Mayor", "free": True}
    offstage = {"kind": "task", "actor": "Xyzzyq Lurker", "using": "wits", "what": "xyzzyq"}
    steps = [
        ("set-secrets", {"who": "Thug", "notes": "xyzzyq: takes bribes"}),
        ("use-power", {**lurker, "power": "Xyzzyq cloak"}),
        ("something-else", {**lurker, "text": "xyzzyq creeps closer"}),
        ("attack", {**lurker, "targets": ["Bo"], "dice": "6, 2 2, 3 3, 4"}),  # pauses for Bo
        ("undo", {}),
        ("set-habits", {"who": "Ann", "ask": "never"}),
        ("set-habits", {"who": "Xyzzyq Lurker", "ask": "never"}),
        ("attack", {**lurker, "targets": ["Ann"], "dice": SURE_HIT}),
        ("undo", {}),
        ("redo", {}),
        ("grapple", {**lurker, "target": "Bo", "dice": "5, 2 2"}),
        ("use-power", {**mayor, "power": "Glue", "targets": ["Bo"]}),
        ("break-free", {"actor": "Bo", "free": True, "dice": "3, 4"}),
        ("correct", {"who": "Ann", "wounded": False}),
        ("face-vulnerability", {"who": "Xyzzyq Mayor", "dice": "1, 6 6"}),
        ("remove-effect", {"who": "Xyzzyq Mayor", "name": "Ruled by Xyzzyq moths"}),
        ("task", {**lurker, "using": "Xyzzyq cloak", "opponent": "Thug", "opposed_with": "wits"}),
        (
            "attack",
            {"actor": "Ann", "free": True, "targets": ["Xyzzyq Cop 1"], "dice": "2 2, 3, 2 2, 3"},
        ),
        ("form-mob", {"target": "Xyzzyq Cop 2", "piles": 1}),
        ("split-force", {"target": "Militia", "units": 2}),
        ("assign-face", {"target": "Xyzzyq Mayor", "face": 5}),
        ("correct", {"who": "Xyzzyq Mayor", "label": "Xyzzyq Ex-mayor", "e_points": 3}),
        ("set-secrets", {"who": "Xyzzyq Ex-mayor", "hidden": True}),
        ("undo", {}),
        ("start-chase", {"pursuer": "Xyzzyq Lurker", "quarry": "Xyzzyq van"}),
        ("run-chase", {"pursuer": "Xyzzyq Lurker", "dice": "3, 3"}),
        ("correct-vehicle", {"vehicle": "Xyzzyq van", "state": "damaged", "handling": 2}),
        ("board-vehicle", {**lurker, "vehicle": "Xyzzyq van", "anyway": True}),
        ("set-habits", {"who": "Xyzzyq Lurker", "real_dice": True}),
        (
            "attack",
            {**lurker, "targets": ["Thug"], "using": "Xyzzyq rifle"},
        ),  # pauses for the lurker's own dice
        ("undo", {}),
        ("change-side", {"who": "Xyzzyq Lurker", "side": "Xyzzyq Splinter"}),
        ("remove", {"who": "Xyzzyq Lurker"}),
        ("remove", {"who": "Xyzzyq Ex-mayor"}),
        ("end-fight", {}),
        ("between-fights", {"command": offstage, "dice": "3, 3"}),
        ("advance-clock", {"amount": 30}),
    ]
    for kind, fields in steps:
        if kind in ("undo", "redo"):
            assert table.client.post(f"/api/{kind}").status_code == 200
        else:
            table.gm(kind, **fields)
        assert_no_leak(everything_for(table.ann, dialogs=kind in _FOLLOWED_BY_DIALOGS))
        assert_no_leak([table.bo.get("/play")])
    assert (
        "Someone hits Ann with something unseen: Ann is wounded"
        in table.tv.get("/api/log?limit=99").text
    )
    with pytest.raises(AssertionError):  # the search does find what is there
        assert_no_leak([table.client.get("/fight")])


def test_no_refusal_preview_or_result_of_a_players_own_gives_a_secret_away(table):
    responses = list(guesses_by(table.ann, table))
    assert_no_leak(responses)
    assert {response.status_code for response in responses} == {200, 400, 403}


def test_a_strangers_ratings_and_piles_make_no_difference_to_any_byte(table):
    def received():
        responses = everything_for(table.ann)
        responses += [
            table.ann.post("/play/fight/odds/attack", data={"targets": label})
            for label in ("Thug", "The Mask", "Rioter 1", "A van")
        ]
        return sorted(re.sub(r'revision"(:| value=")\d+', "", each.text) for each in responses)

    table.gm("set-habits", who="Ann", pulls_punches=False)
    table.gm("correct", who="Thug", dazes=1)
    before = received()
    ratings = {"agility": "6", "health": "5", "protection": "0", "speed": "4"}
    table.gm("correct", who="Thug", attributes=ratings, e_points=4, dazes=3)
    table.gm("correct", who="Xyzzyq Mayor", attributes=ratings)
    table.gm("form-mob", target="Xyzzyq Cop 1", piles=3)
    table.gm("set-secrets", who="Thug", notes="A coward")
    table.gm("add-effect", targets=["Xyzzyq Lurker"], effect={"name": "Ready"})
    assert received() == before


def test_someone_hidden_is_refused_in_the_same_words_as_someone_who_does_not_exist(table):
    for hidden, absent in (
        ("Xyzzyq Lurker", "Xyzzyq Larker"),
        (table.id_of(LURKER.character.name), "c99"),
    ):
        real, unreal = (refusal(table.ann.do("attack", targets=[who])) for who in (hidden, absent))
        assert (real[0], real[1].replace(hidden, absent)) == unreal


def test_while_someone_hidden_acts_the_turn_is_nobodys(table):
    table.give_turn("Xyzzyq Lurker")
    assert table.ann.fight()["active"] is None
    assert "Over to the GM" in table.ann.get("/play").text
    assert refusal(table.ann.do("next")) == (403, "It is not your turn.")
    assert_no_leak(everything_for(table.ann))


def test_players_see_a_strangers_health_in_words_and_the_totals_they_roll_against(table):
    table.gm("correct", who="Thug", wounded=True, health_lost=1)
    table.gm("attack", "2 3, 6, 1 1, 6 6 6", actor="Ann", free=True, targets=["Thug"])
    thug = table.bo.fight()["combatants"]["Thug"]
    assert (thug["health"], thug["e_points"], thug["looks"]) == (None, None, "Wounded")
    assert table.bo.fight()["combatants"]["Ann"]["health"] == "2"
    working = table.bo.get("/api/log").json()["entries"][0]["working"]
    assert working[0] == "Ann, attack: Strength 2 [2 3] = 5"
    assert "Thug, resist: 18" in working


def test_a_mask_put_on_later_covers_earlier_entries_even_after_its_wearer_leaves(table):
    table.gm("something-else", actor="Thug", free=True, text="spits")
    table.gm("set-secrets", who="Thug", alias="A shape")
    assert table.tv.log()[0] == "A shape: spits"
    table.gm("remove", who="Thug")
    assert table.tv.log()[:2] == ["A shape leaves the fight.", "A shape: spits"]
    table.client.post("/api/undo")
    table.gm("set-secrets", who="Thug", hidden=True)
    table.gm("remove", who="Thug")
    assert not re.search("Thug|A shape|spits", table.ann.get("/play").text)


def test_revealing_someone_does_not_reveal_what_it_did_in_hiding(table):
    table.gm("something-else", actor="Xyzzyq Lurker", free=True, text="xyzzyq plants a bomb")
    table.gm("set-secrets", who="Xyzzyq Lurker", hidden=False)
    table.gm("set-secrets", who="Xyzzyq Mayor", unmask=True)
    log = table.tv.log()
    assert log[:2] == ["The Mask turns out to be Xyzzyq Mayor.", "Xyzzyq Lurker appears."]
    assert "bomb" not in " ".join(log)


def test_a_crew_named_after_its_vehicle_is_masked_and_hidden_with_it(table):
    table.gm("set-secrets", who="Xyzzyq van", alias="A truck")
    assert {"A truck", "A truck driver"} <= set(table.tv.fight()["order"])
    table.gm("set-secrets", who="Xyzzyq van", hidden=True)
    table.gm("set-secrets", who="Xyzzyq Cop 1", hidden=True, copies=True)
    assert table.tv.fight()["order"] == ["Ann", "Bo", "Thug", "The Mask", "Militia"]


def test_a_hidden_hero_is_seen_only_from_its_own_seat(table):
    table.gm("set-secrets", who="Ann", hidden=True)
    assert table.ann.fight()["active"] == "Ann"
    assert "Ann" not in table.bo.get("/play").text
    assert "Ann" not in table.ann.get("/tv").text


def test_copies_keep_their_numbers_under_an_alias_and_can_be_attacked_by_it(table):
    table.gm("set-secrets", who="Thug", alias="The Mask")
    assert {"Rioter 1", "Rioter 3", "The Mask", "The Mask (2)"} <= set(table.ann.fight()["order"])
    assert "Rioter 2" in table.ann.do("attack", targets=["Rioter 2"]).json()["text"]


def test_a_hero_in_a_hidden_grip_can_try_to_break_free(table):
    table.gm("grapple", "5, 1 1 2", actor="Xyzzyq Lurker", free=True, target="Ann")
    assert "/break-free" in table.ann.get("/play").text
    assert re.match(
        r"Ann (cannot )?breaks? free of someone", table.ann.do("break-free").json()["text"]
    )


def test_a_failing_disk_does_not_tell_a_player_where_the_campaign_is(table):
    table.campaign.path.rename(table.campaign.path.with_name("moved"))
    status, message = refusal(table.ann.do("next"))
    assert status == 507
    assert table.campaign.path.name not in message


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        ("task", {"actor": "Xyzzyq Lurker", "free": True, "using": "wits"}),
        ("task", {"actor": "Xyzzyq Lurker", "free": True, "using": "wits", "opponent": "Thug"}),
        ("attack", {"actor": "Thug", "free": True, "targets": ["Xyzzyq Lurker"]}),
        ("fall", {"who": "Xyzzyq Lurker", "distance": 2}),
    ],
)
def test_dice_rolled_against_someone_hidden_leave_no_entry(table, kind, fields):
    before = table.ann.get("/api/log").json()["entries"]
    table.gm("set-habits", who="Xyzzyq Lurker", ask="never")
    assert table.gm(kind, **fields)["working"]
    assert [e["id"] for e in table.ann.get("/api/log").json()["entries"]] == [
        e["id"] for e in before
    ]


def test_between_fights_a_heros_difficulty_is_shown_and_a_strangers_is_not(table):
    table.gm("end-fight")
    for actor in ("Ann", "Xyzzyq Lurker"):
        table.gm(
            "between-fights", "3, 4", command={"kind": "task", "actor": actor, "using": "wits"}
        )
    (entry,) = table.bo.get("/api/log?scope=downtime").json()["entries"]
    assert entry["working"] == ["Ann, task: Wits 1 [3] = 3", "Task: 4", "3 against 4: failure"]


def test_a_hero_who_ends_a_fight_hidden_rejoins_the_party_after_it(table):
    table.gm("set-secrets", who="Ann", hidden=True)
    table.gm("end-fight")
    tried = table.bo.do("task", actor="Bo", using="wits", opponent="Ann")
    assert tried.json()["text"].startswith("Bo rolls Wits against Ann")
