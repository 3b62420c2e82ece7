"""What a seat can and cannot do."""

import re
from dataclasses import replace

import pytest

from powerpatch.campaign.cast.members import AddCharacters, active_members
from powerpatch.campaign.play.fights import StartFight
from powerpatch.campaign.seats.permits import GM_SITUATIONS, PERMITS
from powerpatch.campaign.seats.seating import ready_seats
from powerpatch.rules.characters.character import Power
from powerpatch.rules.characters.traits import Vulnerability, VulnerabilityKind
from powerpatch.rules.command import Command
from powerpatch.rules.encounter import Encounter
from powerpatch.rules.vehicles.entries import vehicle_entry
from powerpatch.rules.vehicles.vehicle import Armament, Vehicle
from tests.campaign.seats.tables import ANN, THUG, Phone, Table, refusal
from tests.fights import PISTOL, foe


def revision(table):
    return table.client.get("/api/log").json()["revision"]


def asking_first(table):
    fields = {"asks_first": "true"}
    assert table.client.post(f"/seats/{table.ids['Ann']}/amend", data=fields).status_code == 200


def gm_answers(table, verdict, **fields):
    fields = {"proposal": table.seat("Ann").proposal.id, **fields}
    return table.client.post(f"/seats/{table.ids['Ann']}/action/{verdict}", data=fields)


def test_a_player_attacks_on_their_own_turn_and_the_log_records_the_seat(table):
    assert refusal(table.bo.do("attack", targets=["Thug"])) == (403, "It is not your turn.")
    assert table.ann.do("attack", targets=["Thug"]).json()["text"].startswith("Ann ")
    with table.campaign.read() as (_, log):
        assert log.to_undo("fight").play.seat == table.ids["Ann"]


@pytest.mark.parametrize(
    ("kind", "fields", "message"),
    [
        ("attack", {"actor": "Bo"}, "You do not play Bo."),
        ("attack", {"actor": "Thug"}, "You do not play Thug."),
        ("attack", {"free": True}, "Only the GM can set “free”."),
        ("attack", {"hit_with": "agility"}, "Only the GM can set “hit with”."),
        ("attack", {"dodge_with": "wits"}, "Only the GM can set “dodge with”."),
        ("attack", {"situations": ["edge"]}, "Only the GM can call “edge”."),
        ("attack", {"boosts": ["dodge"]}, "Only the GM can spend a target’s E-point."),
        ("use-power", {"power": "X", "willing": True}, "Only the GM can set “willing”."),
    ],
)
def test_a_player_cannot_make_the_gms_calls(table, kind, fields, message):
    before = revision(table)
    assert refusal(table.ann.do(kind, targets=["Thug"], **fields)) == (403, message)
    assert revision(table) == before


def test_every_command_without_a_permit_is_refused(table):
    assert set(PERMITS) < set(Command.members)
    for kind in Command.members.keys() - PERMITS.keys():
        assert table.ann.do(kind).status_code == 403
    assert table.ann.post("/play/do/end-fight").status_code == 403


def test_a_player_cannot_choose_the_dice_or_a_bare_attribute(table):
    typed = table.ann.post("/api/commands/attack?dice=6+6", {"targets": ["Thug"]})
    assert typed.status_code == 403
    assert table.ann.do("attack", targets=["Thug"], using="Psyche").status_code == 400
    assert table.ann.do("charge", target="Thug", using="agility").status_code == 400


def test_a_refusal_that_gives_nothing_away_is_passed_on_whole(table):
    table.ann.do("evade")
    refused = table.ann.do("attack", targets=["Thug"])
    assert refusal(refused) == (400, "Ann is evading, and cannot attack this turn.")


def test_an_offer_goes_only_to_its_own_seat_and_to_the_gm(table):
    (offer,) = table.shoot("Ann")["questions"]
    answer = {"answers": {offer["number"]: "no"}}
    assert table.ann.fight()["questions"] == [offer]
    assert table.bo.fight()["questions"] == []
    assert "Waiting for Ann" in table.bo.get("/play").text
    assert table.bo.post("/api/answer", answer).status_code == 403
    assert table.ann.post("/api/undo").status_code == 403
    assert table.ann.post("/api/answer", answer).status_code == 200
    assert table.ann.fight()["combatants"]["Ann"]["wounded"]


def test_the_gm_answers_for_a_dead_phone(table):
    (offer,) = table.shoot("Ann")["questions"]
    assert table.client.post("/api/answer", json={"answers": {offer["number"]: "no"}}).is_success
    assert table.ann.post("/api/answer", {"answers": {offer["number"]: "yes"}}).status_code == 403
    assert table.ann.fight()["combatants"]["Ann"]["e_points"] == 1


def test_a_player_types_real_dice_when_asked(table):
    table.ann.do("set-habits", who="Ann", real_dice=True)
    (wanted,) = table.ann.do("attack", targets=["Thug"]).json()["questions"]
    assert wanted["text"] == "Ann: roll 2D6 for attack"
    wrong = table.ann.post("/api/answer", {"answers": {wanted["number"]: "7 1"}})
    assert refusal(wrong) == (400, "A D6 has no face 7: use 1 to 6.")
    table.ann.post("/play/answer", data={str(wanted["number"]): "6 5"})
    assert "<strong>11</strong>" in table.ann.get("/play").text


def test_a_late_reroll_is_its_owners_to_take(table):
    table.gm("attack", "1 1, 6", actor="Ann", free=True, targets=["Thug"])
    entry = table.ann.get("/api/log").json()["entries"][0]
    taken = {"entry": entry["id"], "number": entry["offers"][0]["number"]}
    assert table.bo.get("/api/log").json()["entries"][0]["offers"] == []
    assert table.bo.post("/api/reroll", taken).status_code == 403
    assert table.ann.post("/api/reroll", taken).status_code == 200
    assert table.ann.fight()["combatants"]["Ann"]["e_points"] == 0


def test_a_request_is_applied_once_and_its_id_belongs_to_its_seat(table):
    first, again = (table.ann.post("/api/fight/next", {"request_id": "one"}) for _ in range(2))
    assert first.json()["active"] == again.json()["active"] == "Bo"
    assert table.bo.post("/api/fight/next", {"request_id": "one"}).json()["active"] == "Thug"


def test_a_stale_revision_is_refused(table):
    seen = revision(table)
    table.bo.do("evade", who="Bo")
    assert table.ann.post("/api/fight/next", {"revision": seen}).status_code == 409


def test_a_watching_seat_changes_nothing(table):
    table.gm("virtual-ballot")
    for response in (table.tv.do("next"), table.tv.do("virtual-vote", value=3)):
        assert refusal(response) == (403, "This screen only watches.")
    assert "<form" not in table.tv.get("/tv").text


def test_a_seat_has_one_vote_under_its_own_name_and_sees_no_other(table):
    table.gm("virtual-ballot", subject="A rousing speech")
    assert table.ann.do("virtual-vote", value=1, voter="Bo").status_code == 403
    assert "1 to 20" in table.ann.do("virtual-vote", value=21).json()["error"]
    for phone, value in ((table.ann, 3), (table.ann, 17), (table.bo, 12)):
        assert phone.do("virtual-vote", value=value).status_code == 200
    assert "You voted 12." in table.bo.get("/play").text
    assert "votes 17" not in table.bo.get("/api/log?scope=virtual").text
    table.gm("virtual-roll", judge="group")
    assert "The votes (12, 17) come to 15." in table.bo.get("/play").text


def test_an_action_waits_for_approval_when_the_gm_wants_it_to(table):
    asking_first(table)
    before = revision(table)
    assert table.ann.do("attack", targets=["Thug"], situations=["team-attack"]).json()["proposed"]
    assert revision(table) == before
    asked = "Ann wants to attack Thug, claiming team attack."
    for page in (table.client.get("/seats"), table.client.get("/fight"), table.ann.get("/play")):
        assert asked in page.text
    assert gm_answers(table, "approve").status_code == 200
    assert revision(table) == before + 1
    assert asked not in table.ann.get("/play").text


def test_the_gm_approves_only_the_action_that_was_shown(table):
    asking_first(table)
    table.ann.do("something-else", text="waves")
    shown = table.seat("Ann").proposal.id
    table.ann.do("attack", targets=["Bo"])
    assert gm_answers(table, "approve", proposal=shown).status_code == 409
    gm_answers(table, "decline", reason="He is your friend.")
    assert "The GM said no to that action. He is your friend." in table.ann.get("/play").text
    assert table.ann.get("/api/me").json()["notice"].endswith("He is your friend.")
    assert table.ann.do("next").json()["text"] == "Ann is done for this turn."


def test_an_action_that_is_sent_again_is_asked_for_and_carried_out_once(table):
    def send():
        return table.ann.post("/api/commands/evade?request_id=1", {"who": "Ann"}).json()

    asking_first(table)
    send()
    shown = table.seat("Ann").proposal.id
    assert send()["proposed"]
    assert gm_answers(table, "approve", proposal=shown).status_code == 200
    assert send()["text"] == "Ann is evading for the rest of the turn."
    assert table.seat("Ann").proposal is None


def test_the_gm_is_told_in_full_why_an_approved_action_cannot_be_done(table):
    asking_first(table)
    table.gm("set-secrets", who="Thug", alias="A shape")
    table.ann.do("rouse", target="A shape")
    status, message = refusal(gm_answers(table, "approve"))
    assert status == 400
    assert "Thug" in message


def test_a_hero_built_on_a_phone_joins_the_cast_only_once_approved(table):
    def cast():
        with table.campaign.read() as (records, _):
            return {m.character.name: m.character for m in active_members(records).values()}

    path = f"/seats/{table.ids['Bo']}/hero"
    build = {"name": "Kite", "method": "modeled", "role": "major-npc", "attributes.agility": "4"}
    table.bo.post("/play/builder/save", data=build)
    assert "Bo has built Kite" in table.client.get("/seats").text
    table.client.post(f"{path}/decline", data={"reason": "Needs a weakness."})
    assert "Needs a weakness." in table.bo.get("/play").text
    assert 'value="Kite"' in table.bo.get("/play/builder").text
    assert table.client.post(f"{path}/approve").status_code == 409
    assert "Kite" not in cast()
    table.bo.post("/play/builder/save", data=build)
    assert table.client.post(f"{path}/approve").status_code == 200
    assert cast()["Kite"].role == "pc"
    assert [own["label"] for own in table.bo.get("/api/me").json()["characters"]] == ["Bo", "Kite"]


def test_undo_does_not_bring_back_a_revoked_key(table):
    table.gm("next")
    table.client.post(f"/seats/{table.ids['Ann']}/revoke")
    table.client.post("/undo")
    assert table.ann.get("/api/fight").status_code == 401
    assert Phone(table.client, table.seat("Ann").key).fight()["active"] == "Ann"


def test_a_trick_shot_at_a_strangers_weapon_means_the_one_in_its_hand(campaign, client):
    table = Table(campaign, client).with_fight(foe("Thug", weapons=[PISTOL]))
    table.gm("set-habits", who="Ann", ask="never")
    assert (
        "knocking away the Pistol"
        in table.ann.do("trick-shot", target="Thug", weapon="weapon").text
    )


def test_a_hero_takes_the_wheel_and_then_knows_the_vehicles_weapons(campaign, client):
    jeep = vehicle_entry(Vehicle("Jeep", weapons=(Armament("Harpoon"),)), "Villains")
    table = Table(campaign, client).with_fight(THUG, jeep)
    assert "Harpoon" not in table.ann.get("/play").text
    assert table.ann.do("board-vehicle", vehicle="Jeep").status_code == 200
    table.give_turn("Ann")
    for action in ("fire", "steer", "ram", "leave-vehicle"):
        assert table.ann.get(f"/play/fight/combatants/{table.id_of('Ann')}/{action}").is_success
    assert "with Harpoon" in table.ann.do("attack", targets=["Thug"], using="Harpoon").text


def test_between_fights_a_player_rolls_tasks_and_gives_first_aid_within_the_party(table):
    table.gm("correct", who="Bo", wounded=True, health_lost=1)
    table.gm("end-fight")
    assert table.ann.do("attack", targets=["Bo"]).status_code == 400
    assert table.ann.do("task", actor="Bo", using="wits").status_code == 403
    assert table.ann.do("set-habits", who="Ann", real_dice=True, ask="never").is_success
    (wanted,) = table.ann.do("first-aid", actor="Ann", target="Bo").json()["questions"]
    assert wanted["text"] in table.ann.get("/play").text
    answer = {"scope": "downtime", "answers": {wanted["number"]: "6"}}
    assert table.bo.post("/api/answer", answer).status_code == 403
    assert table.ann.post("/api/answer", answer).status_code == 200
    assert "Ann’s first aid on Bo" in table.tv.get("/tv").text


def test_an_opposed_task_cannot_be_used_to_ask_after_a_strangers_powers(table):
    asked = table.ann.do("task", using="wits", opponent="Thug", opposed_with="Flight")
    assert refusal(asked)[1].startswith("There is no attribute for an opponent to roll called")


def test_the_gms_dialog_sets_and_clears_an_alias_and_notes_and_undo_restores_them(table):
    form = {"who": table.id_of("Thug"), "unmask": "true", "forget": "true"}
    table.client.post("/do/set-secrets", data=form | {"alias": "A shape", "notes": "<b>Spy</b>"})
    dialog = f"/fight/combatants/{form['who']}/set-secrets"
    assert "&lt;b&gt;Spy&lt;/b&gt;" in table.client.get(dialog).text
    table.client.post("/do/set-secrets", data=form | {"alias": "", "notes": ""})
    assert "Spy" not in table.client.get(dialog).text
    assert "Thug" in table.ann.fight()["order"]
    table.client.post("/undo")
    assert "Spy" in table.client.get(dialog).text
    assert "A shape" in table.ann.fight()["order"]


def test_no_form_offered_to_a_player_has_a_field_that_is_the_gms(campaign, client):
    kinds = map(VulnerabilityKind, ("substance", "gizmo", "transformer", "ritual"))
    weaknesses = tuple(Vulnerability(kind, "It", 2) for kind in kinds)
    kit = {"powers": (Power("Healing", 3),), "attacks": (PISTOL,), "vulnerabilities": weaknesses}
    campaign.perform(AddCharacters(characters=(replace(ANN.character, **kit),)))
    jeep = vehicle_entry(Vehicle("Jeep", weapons=(Armament("Harpoon"),)), "Heroes")
    table = Table(campaign, client).with_fight(THUG, jeep, maneuvers="true")
    table.gm("board-vehicle", actor="Ann", free=True, vehicle="Jeep")
    table.gm("correct-vehicle", vehicle="Jeep", state="damaged")
    table.gm("correct", who="Bo", wounded=True, health_lost=1)
    page = table.ann.get("/play").text
    page += table.ann.get(f"/play/fight/combatants/{table.id_of('Ann')}").text
    dialogs = [table.ann.get(path).text for path in set(re.findall(r'data-dialog="(.+?)"', page))]
    forms = re.findall(r'action="(/[^"]*)"(.*?)</form>', page + "".join(dialogs), re.S)
    assert len(forms) > 20
    for path, markup in forms:
        permit = PERMITS[path.removeprefix("/play/do/")]
        fields = set(re.findall(r' name="([^_].*?)"', markup))
        assert fields <= {*permit.choices, *permit.people, permit.subject}, path
        assert not GM_SITUATIONS & set(re.findall(r'name="situations" value="(.+?)"', markup))


def test_two_seats_cannot_share_a_name(table):
    refused = table.client.post("/seats", data={"name": " ann "})
    assert refusal(refused) == (400, "There is already a seat called ann.")


def test_a_seat_whose_character_is_undone_still_opens(campaign, client):
    campaign.perform(AddCharacters(characters=(ANN.character,)))
    (seat,) = ready_seats(campaign)
    campaign.undo()
    assert "You have no character yet" in Phone(client, seat.key).get("/play").text
    assert "No character yet" in client.get("/seats").text


@pytest.mark.parametrize("ask", ["never", "always"])
def test_the_number_of_a_reroll_does_not_count_those_who_rolled_unseen(table, ask):
    def number_with(lurkers):
        lurking = [foe(f"Lurker {n}", entry={"hidden": True}) for n in range(lurkers)]
        start = StartFight(encounter=Encounter("Ambush", (THUG, *lurking, ANN)))
        table.campaign.perform(start, dice=["6"] * (1 + lurkers) + ["1"])
        log = table.ann.get("/api/log").json()
        (offer,) = log["questions"] or log["entries"][0]["offers"]
        if log["questions"]:
            return offer["number"], "/api/answer", {"answers": {offer["number"]: "yes"}}
        taken = {"entry": log["entries"][0]["id"], "number": offer["number"]}
        return offer["number"], "/api/reroll", taken

    table.gm("set-habits", who="Ann", ask=ask)
    alone, *_ = number_with(0)
    table.campaign.undo("fight")
    number, route, body = number_with(3)
    assert number == alone
    assert table.ann.post(route, body).is_success
    assert table.campaign.fight()["Ann"].status.e_points == 0
