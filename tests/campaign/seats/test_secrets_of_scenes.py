"""Two games that differ only in a secret are played alike, and a seat's bytes are compared."""

from contextlib import ExitStack
from itertools import count

import pytest
from fastapi.testclient import TestClient

from powerpatch.campaign.autoplay import autoplay
from powerpatch.campaign.campaign import Campaign
from powerpatch.campaign.play.fights import StartFight
from powerpatch.campaign.seats.seating import add_seat
from powerpatch.rules.encounter import Encounter
from powerpatch.simulation.tactics.options import Tactics
from powerpatch.web.app import create_app
from powerpatch.web.session import Session
from tests.campaign.seats.staging import BO, WOLVES, control, staged
from tests.campaign.seats.tables import refusal
from tests.campaign.seats.test_secrets import assert_no_leak, everything_for
from tests.fights import someone
from tests.rules.scenery import one, power, thing
from tests.serving import GM_KEY

ANN = one(
    "Ann",
    power("Jet", 2, attack="ranged", tags=["water"]),
    power("Wave", 2, attack="ranged", area=True, tags=["water"]),
    power("Soak", 2, effect={"name": "Wet", "resisted": "physical"}, tags=["water"]),
    power("Hack", 2, attack="ranged", limits={"only_on": ["robot"]}),
    role="pc",
)
ZONES = [{"name": "Street"}, {"name": "Roof"}]
BOMB = {"name": "Xyzzyq bomb", "turns": 3, "secret": True, "wins": "Villains", "damage": 0}
BOMB |= {"stopped_by": {"task": "wits", "successes": 2}}
LURKER = one("Xyzzyq Lurker", WOLVES, hidden=True)

STRANGERS = {
    "immunity": one("Thug", power("Xyzzyq hide", 2, immune=["water"])),
    "tags": one("Thug", tags=["robot"]),
    "dodge power": one("Thug", power("Xyzzyq blur", 1, movement=True, dodges=True)),
    "vulnerability": one("Thug", weak=[{"kind": "substance", "name": "Water", "level": 5}]),
}


@pytest.fixture
def stage(tmp_path):
    """Sets a scene in a campaign of its own."""
    numbers = count()

    def stage(*villains, **keys):
        path = tmp_path / str(next(numbers)) / "game.powerpatch"
        path.parent.mkdir()
        campaign = opened.enter_context(Campaign(path, create=True))
        app, headers = create_app(Session(campaign, GM_KEY)), {"Authorization": f"Bearer {GM_KEY}"}
        client = opened.enter_context(TestClient(app, base_url="http://127.0.0.1", headers=headers))
        return staged(campaign, client, [ANN, BO], list(villains), **{"zones": ZONES} | keys)

    with ExitStack() as opened:
        yield stage


def bytes_of(table, responses):
    """With the campaign's random keys and ids made alike."""
    assert_no_leak(responses)
    random = {table.ann.key: "key", table.id_of("Ann"): "ann", table.id_of("Bo"): "bo"}
    random[table.ids["Ann"]] = "seat"
    texts = [f"{each.request.url.path} {each.status_code} {each.text}" for each in responses]
    for actual, plain in random.items():
        texts = [text.replace(actual, plain) for text in texts]
    return sorted(texts)


def received(table, dialogs=False):
    return bytes_of(table, everything_for(table.ann, dialogs))


def end_the_turn(table):
    turn = table.campaign.fight().turn
    while (fight := table.campaign.fight()).turn == turn and not fight.turn_closed:
        table.gm("next")


def test_arrivals_secret_objectives_and_the_scenes_text_make_no_difference_to_any_byte(stage):
    shown = {"side": "Heroes", "defeat": "Thug"}
    plain = stage(one("Thug"), goals=[shown])
    plotted = stage(
        one("Thug", count=2, arrives=4),
        one("Thug"),
        one("Xyzzyq Boss", zone="Roof", arrives_with=BOMB["name"]),
        countdowns=[BOMB],
        goals=[{"side": "Villains", "other": "xyzzyq", "secret": True}, shown],
        text="xyzzyq",
    )
    assert received(plotted, dialogs=True) == received(plain, dialogs=True)
    for table in (plain, plotted):
        end_the_turn(table)
    assert received(plotted) == received(plain)
    plotted.gm("show-countdown", name=BOMB["name"])
    with pytest.raises(AssertionError):  # the comparison does find what is there
        received(plotted)


def test_no_word_of_a_secret_reaches_a_seat_as_the_gm_works_the_scene(stage):
    table = stage(
        one("Thug"),
        one("Xyzzyq Boss", hidden=True, arrives=2),
        one("Xyzzyq Aide", hidden=True, arrives_with=BOMB["name"]),
        countdowns=[BOMB],
        goals=[{"side": "Heroes", "stop": BOMB["name"]}],
    )
    steps = [
        ("set-scene-text", {"text": "xyzzyq"}),
        ("set-goal", {"goal": {"side": "Villains", "other": "xyzzyq", "secret": True}}),
        ("set-goal", {"goal": {"side": "Heroes", "defeat": "Xyzzyq Boss"}}),
        ("work-on", {"actor": "Bo", "free": True, "countdown": BOMB["name"], "dice": "6, 1"}),
        ("set-countdown", {"countdown": BOMB | {"turns": 2}, "replaces": BOMB["name"]}),
        ("remove-goal", {"number": 3}),
    ]
    for kind, fields in steps:
        table.gm(kind, **fields)
    received(table)
    end_the_turn(table)
    table.gm("set-habits", who="Ann", real_dice=True)
    assert table.gm("trigger-countdown", name=BOMB["name"])["questions"]
    assert "must withstand the blast" in str(received(table))
    table.client.post("/api/undo")
    table.gm("meet-goal", number=2)
    table.gm("end-fight")
    assert "The win goes to Villains, whose goal is met." in str(received(table))


def test_where_someone_hidden_is_and_goes_makes_no_difference_to_any_byte(stage):
    seen = []
    for start, end in (("Street", "Roof"), ("Roof", "Street")):
        table = stage(one("Thug"), LURKER | {"zone": start})
        before = received(table, dialogs=True)
        table.gm("move", actor="Xyzzyq Lurker", free=True, to=end)
        seen.append([*before, *received(table)])
    assert seen[0] == seen[1]


def test_nothing_leads_from_a_summons_or_a_thrall_to_its_hidden_master(stage):
    table = stage(one("Thug"), sides={"Xyzzyq Cabal": [LURKER]})
    control(table, "Bo", by="Ann")
    for who in ("Thug", "Bo"):
        control(table, who, by="Xyzzyq Lurker")
    table.gm("use-power", actor="Xyzzyq Lurker", free=True, power="Howl")
    assert not any(word in str(received(table)) for word in ("Wolf", "Obeys"))
    table.gm("change-side", who="Xyzzyq Lurker", side="Villains")
    table.gm("set-secrets", who="Wolf 1", hidden=False)
    seen = table.seen_by("Ann")
    assert [one.master for one in seen.combatants] == [""] * 4
    assert table.id_of("Xyzzyq Lurker") not in repr(seen.combatants[2:])
    assert "Howl" not in str(received(table))


def test_someone_carried_off_by_the_hidden_is_seen_to_arrive(stage):
    table = stage(one("Thug"), one("Clerk", bystander=True), LURKER)
    table.gm("move", actor="Xyzzyq Lurker", free=True, to="Roof", bringing="Clerk")
    assert table.tv.log()[0] == "Clerk is now in Roof."


def probes_by(table):
    """All that Ann can learn of the thug before her dice are settled."""
    table.gm("set-habits", who="Ann", real_dice=True)
    responses = everything_for(table.ann)
    tries = [("attack", {"using": name}) for name in ("Jet", "Wave", "Hack")]
    for kind, fields in [*tries, ("use-power", {"power": "Soak"})]:
        responses += [table.ann.post(f"/play/fight/odds/{kind}", data=fields | {"targets": "Thug"})]
        responses += [table.ann.do(kind, **fields, targets=["Thug", "nobody"])]
    responses += [table.ann.do("task", using="wits", opponent="Thug", opposed_with="Xyzzy blur")]
    return bytes_of(table, responses)


def test_a_strangers_workings_make_no_difference_to_pages_odds_or_refusals(stage):
    plain = probes_by(stage(one("Thug")))
    assert "rules out" not in str(plain)
    for secret, thug in STRANGERS.items():
        assert probes_by(stage(thug)) == plain, secret


def test_a_limitation_that_rules_a_stranger_out_does_not_say_which_tag_it_has(stage):
    tried = stage(one("Thug")).ann.do("attack", using="Hack", targets=["Thug"])
    assert refusal(tried) == (400, "That cannot be done as things stand. Ask the GM.")
    assert stage(STRANGERS["tags"]).ann.do("attack", using="Hack", targets=["Thug"]).is_success


@pytest.mark.parametrize("secret", ["tags", "dodge power", "vulnerability"])
def test_a_strangers_workings_make_no_difference_to_the_stakes(stage, secret):
    """An immunity is plain to see as soon as the attack is made, since nothing is rolled."""

    def stakes(table):
        table.gm("set-habits", who="Ann", real_dice=True)
        for using in ("Jet", "Wave"):
            for dice in ("", "6 5, 1"):
                table.gm("attack", dice, using=using, targets=["Thug"])
                yield table.ann.fight()["questions"][0]["stakes"]
                table.client.post("/api/undo")

    assert list(stakes(stage(STRANGERS[secret]))) == list(stakes(stage(one("Thug"))))


HALL, VAULT = {"name": "Hall", "walls": 3}, {"name": "Vault", "walls": 5, "hazard": 0}
DOOR = {"between": ["Hall", "Vault"], "kind": "locked", "name": "Vault door"}
CRYPT = {"name": "Xyzzyq crypt", "walls": 2, "secret": True}
TRAPDOOR = {"between": ["Hall", CRYPT["name"]], "kind": "locked"}


def test_who_is_in_an_unseen_room_and_what_they_do_there_makes_no_difference_to_any_byte(stage):
    rooms = {"zones": [HALL, VAULT | {"hazard": None}, {"name": "Cell", "walls": 0}]}
    rooms["openings"] = [DOOR, {"between": ["Vault", "Cell"], "kind": "locked", "name": "Grille"}]
    plain = stage(one("Thug"), one("Clerk", zone="Vault"), thing("Urn", "Cell"), **rooms)
    thief = one("Xyzzyq Thief", WOLVES, power("Ray", 6, attack="ranged", lethal=True), zone="Vault")
    robbed = stage(one("Thug"), thief, thing("Xyzzyq Egg", "Vault", portable=True), **rooms)
    assert received(robbed, dialogs=True) == received(plain, dialogs=True)
    deeds = [
        ("take", "", {"loot": "Xyzzyq Egg"}),
        ("use-power", "", {"power": "Howl"}),
        ("attack", "6 6 6 6 6 6, 1, 6 6 6 6 6 6, 4", {"targets": ["Grille"], "using": "Ray"}),
        ("move", "", {"to": "Cell"}),
    ]
    for kind, dice, fields in deeds:
        robbed.gm(kind, dice, actor="Xyzzyq Thief", free=True, **fields)
        plain.gm("something-else", actor="Clerk", free=True, text="xyzzyq")
    assert received(robbed) == received(plain)
    robbed.gm("set-door", opening="Vault door")
    assert {"Xyzzyq Thief", "Wolf 1"} & set(robbed.tv.fight()["combatants"]) == {"Wolf 1"}
    robbed.gm("reveal-zone", zone="Cell")
    assert robbed.tv.fight()["combatants"]["Xyzzyq Thief"]["holding"] == ["Xyzzyq Egg"]


def test_a_secret_zone_makes_no_difference_to_any_byte_until_it_is_found(stage):
    plain = stage(one("Thug"), one("Clerk", zone="Vault"), zones=[HALL, VAULT], openings=[DOOR])
    lair = stage(
        one("Thug"),
        one("Xyzzyq Boss", zone=CRYPT["name"]),
        zones=[HALL, CRYPT, VAULT],
        openings=[TRAPDOOR | {"difficulty": 1}, DOOR],
    )

    def probes(table):
        tries = [table.ann.do("move", to=name) for name in ("Vault", "Crypt", "Cript")]
        tries += [table.ann.do("work-on"), table.ann.post("/play/fight/next-step")]
        tries += [table.ann.do("attack", targets=["Door between Hall and crypt"])]
        return bytes_of(table, [*tries, *everything_for(table.ann, True)])

    assert probes(lair) == probes(plain)
    lair.gm("attack", actor="Thug", free=True, targets=["Door between Hall and Xyzzyq crypt"])
    lair.gm("set-goal", goal={"side": "Villains", "bring": "Thug", "to": CRYPT["name"]})
    lair.gm(
        "set-countdown", countdown={"name": "Gas", "turns": 9, "damage": 0, "zone": CRYPT["name"]}
    )
    lair.gm("move", actor="Thug", free=True, anyway=True, to=CRYPT["name"])
    received(lair)
    assert lair.tv.log()[0].startswith("Thug slips out of sight.")
    lair.gm("set-door", opening="Door between Hall and Xyzzyq crypt")
    assert "The way to Xyzzyq crypt is discovered." in lair.tv.log()[0]
    lair.gm("set-door", opening="Door between Hall and Xyzzyq crypt", open=False)
    seen = lair.tv.fight()
    assert (CRYPT["name"] in seen["zones"], "Xyzzyq Boss" in seen["combatants"]) == (True, False)


def test_what_was_seen_stays_in_the_log_and_what_happens_out_of_sight_does_not_reach_it(stage):
    doorways = [{"between": ["Hall", "Yard"]}, {"between": ["Yard", "Vault"]}]
    goals = [{"side": "Heroes", "defeat": "Thug"}]
    table = stage(
        one("Thug", zone="Yard"), zones=[HALL, "Yard", VAULT], openings=doorways, goals=goals
    )
    for _ in ("Ann", "Bo"):
        table.gm("next")
    assert "hazard of Vault" in str(table.gm("move", to="Vault"))
    assert table.tv.log()[0] == "Thug moves to Vault. Turn 2."
    assert "hazard of Vault" not in str(received(table))
    assert table.tv.fight()["goals"][0]["aim"] == "defeat Thug"


def test_a_clue_is_secret_until_its_task_is_done_and_again_if_that_is_undone(stage):
    goal = {"side": "Heroes", "task": {"using": "wits"}, "wins": False, "note": "Xyzzyq ledger"}
    table = stage(one("Thug"), goals=[goal])
    assert "no note with that title" in table.client.get("/api/log").text
    table.gm("save-note", title="Xyzzyq ledger", text="It was the butler.")
    received(table)
    table.gm("work-on", "6, 1")
    assert "A note is shared: “Xyzzyq ledger”." in table.tv.log()[0]
    assert [note["text"] for note in table.ann.get("/api/notes").json()["notes"]] == [
        "It was the butler."
    ]
    table.client.post("/api/undo")
    received(table)


def test_orders_make_no_difference_to_any_byte(stage):
    plain = stage(one("Thug"), one("Boss"))
    told = stage(one("Thug", orders={"flees": "hurt"}), one("Boss"))
    for who in ("Boss", "Ann"):
        told.gm("set-orders", who=who, guards="Roof", goes_for="Bo", punches="pulled")
        plain.gm("set-orders", who=who)
    assert received(told, dialogs=True) == received(plain, dialogs=True)
    assert not any("rders" in text for text in received(told))


def test_what_the_npcs_play_out_in_an_unseen_room_reaches_no_seat(stage):
    rooms = {"zones": [HALL, VAULT | {"hazard": None}], "openings": [DOOR]}
    loot = thing("Xyzzyq Egg", "Vault", portable=True)
    goals = [{"side": "Villains", "bring": "Xyzzyq Egg", "to": "Hall", "secret": True}]
    table = stage(one("Xyzzyq Thief", zone="Vault", strength=6), loot, goals=goals, **rooms)
    while table.campaign.fight().active.label != "Xyzzyq Thief":
        table.gm("next")
    played = autoplay(table.campaign, {"Villains": Tactics(plan="bring")}, most=1, seed=1)
    assert [entry.play.command.kind for entry in played.entries] == ["take"]
    assert_no_leak(everything_for(table.ann))


@pytest.mark.parametrize("aim", [{"rescue": "Kid", "to": "Street"}, {"defeat": "Kid"}])
def test_the_big_button_sends_a_player_searching_the_same_way_wherever_the_missing_are(stage, aim):
    zones = ["Street", *({"name": name, "walls": 7} for name in ("Hall", "Den", "Attic"))]
    openings = [{"between": ["Hall", name]} for name in ("Street", "Den", "Attic")]
    keys = {"zones": zones, "openings": openings, "goals": [{"side": "Heroes", **aim}]}
    tables = [
        stage(one("Kid", bystander="rescue" in aim, zone=zone), **keys) for zone in ("Den", "Attic")
    ]
    [button] = {table.ann.post("/play/fight/next-step").text for table in tables}
    assert "Move to Hall" in button


def test_the_players_are_told_what_an_npc_that_is_run_from_a_seat_sees(stage):
    rooms = {"zones": [HALL, VAULT | {"hazard": None}], "openings": [DOOR]}
    spy = one("Spy", zone="Vault", role="major-npc")
    table = stage(one("Clerk", zone="Vault"), sides={"Allies": [spy]}, **rooms)
    table.gm("something-else", actor="Clerk", free=True, text="counts coins")
    assert "counts coins" not in str(table.tv.log())
    add_seat(table.campaign, "Cy", ["Spy"])
    table.gm("something-else", actor="Clerk", free=True, text="shuts the ledger")
    assert "shuts the ledger" in table.tv.log()[0]


def test_a_trick_shot_is_offered_at_loot_in_a_foes_hands(stage):
    table = stage(one("Thug"), thing("Egg", portable=True))
    table.gm("take", actor="Thug", free=True, loot="Egg")
    dialog = table.client.get(f"/fight/combatants/{table.id_of('Ann')}/trick-shot")
    assert '<option value="Egg"' in dialog.text


@pytest.mark.parametrize("attacks", [[], [{"name": "Club", "damage": 2}]])
def test_a_players_trick_shot_at_loot_is_at_the_loot(stage, attacks):
    table = stage(one("Thug", attacks=attacks), thing("Egg", portable=True))
    table.gm("set-habits", who="Ann", ask="never")
    table.gm("take", actor="Thug", free=True, loot="Egg")
    shot = table.ann.do("trick-shot", target="Thug", using="Jet", weapon="Egg")
    assert "knocking away the Egg" in shot.text


@pytest.mark.parametrize(("shown", "stays"), [("", False), ("Map", True)])
def test_the_next_scene_takes_a_clue_off_the_screens_but_no_other_note(stage, shown, stays):
    goal = {"side": "Heroes", "task": {"using": "wits"}, "note": "Ledger"}
    table = stage(one("Thug"), goals=[goal])
    for title in ("Ledger", "Map"):
        table.gm("save-note", title=title, text="Read me.")
    table.gm("work-on", "6, 1")
    if shown:
        table.gm("show-note", note=shown)
    assert "Read me." in table.tv.get("/tv").text
    table.campaign.perform(StartFight(encounter=Encounter("Next", (someone("Cy"),))))
    assert ("Read me." in table.tv.get("/tv").text) == stays
