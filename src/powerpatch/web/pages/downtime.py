"""Between fights: the campaign clock, calls for a roll, and the cast's dialogs."""

from dataclasses import replace
from typing import Any, get_args

from fastapi import APIRouter, Request, Response

from powerpatch.base.errors import unknown
from powerpatch.base.names import folded
from powerpatch.campaign.campaign import Campaign
from powerpatch.campaign.cast.members import Member, active_members
from powerpatch.campaign.notes.readings import notes_about, notes_at_hand
from powerpatch.campaign.play.calls import CALL, heroes_awake
from powerpatch.campaign.play.downtime import (
    DOWNTIME,
    BetweenFights,
    Unit,
    fight_under_way,
    time_now,
)
from powerpatch.campaign.play.fights import find_fight, scene_of
from powerpatch.campaign.seats.portraits import waiting_portraits
from powerpatch.campaign.seats.seat import SEATS
from powerpatch.narration.roster import all_chips, chips_of
from powerpatch.narration.stories import Card, StoryPassage
from powerpatch.narration.units import count, time_on_the_clock
from powerpatch.rules.characters.traits import Role
from powerpatch.rules.clock import is_at_rest
from powerpatch.rules.combat.commands.treatment import FirstAid, can_take_first_aid, knows_first_aid
from powerpatch.rules.combat.state.combatant import Combatant
from powerpatch.rules.combat.state.fight import Fight
from powerpatch.rules.combat.state.harm import Condition
from powerpatch.rules.command import Command
from powerpatch.web.calls import roll_called
from powerpatch.web.fight.dialogs import CloseUp, FightAction, Group, all_actions
from powerpatch.web.forms import Form
from powerpatch.web.history import history_of
from powerpatch.web.rendering import Link, fragment, page
from powerpatch.web.session import OpenCampaign

router = APIRouter()
LINKS = [Link(30, "Downtime", "/downtime")]

_MOST_LISTED = 40
_MOST_TOLD = 60  # sentences, or rolls, on one card
_LATEST_NOTES = 5
_SHORTCUTS = ("get-first-aid", "set-care", "task")


@router.get("/downtime")
def screen(request: Request, campaign: OpenCampaign, q: str = "") -> Response:
    with campaign.read() as reading:
        records, log = reading
        members, last = active_members(records), find_fight(records)
        found = [id for id, m in members.items() if folded(q) in folded(m.character.name)]
        found.sort(key=lambda id: _urgency(members[id]))
        scene, history = scene_of(records, found[:_MOST_LISTED]), history_of(log, DOWNTIME, 6)
        context = {
            "now": time_on_the_clock(time_now(records, members.values())),
            "units": list(Unit),
            "fight": fight_under_way(records),
            "dying": [c for c in scene.combatants if c.track.condition is Condition.DYING],
            "unlisted": len(found) - len(scene.combatants),
            "shortcuts": [_actions()[name] for name in _SHORTCUTS],
            "history": replace(history, cards=list(map(_abridged, history.cards))),
            "called": roll_called(reading),
            "new_heroes": [seat for seat in records.all(SEATS).values() if seat.waiting_hero],
            "offered": waiting_portraits(records),
            "notes": notes_at_hand(records, last.name if last else "", _LATEST_NOTES)[::-1],
        }
    return page(request, "downtime/screen.html", q=q, scene=scene, all_chips=all_chips, **context)


@router.get("/downtime/cast/{who}")
def member(who: str, campaign: OpenCampaign) -> Response:
    scene = _whole_cast(campaign)
    actor = scene[who]
    actions = [action for action in _actions().values() if action.applies(scene, actor)]
    attached = campaign.consult(notes_about, actor.member)
    seen = CloseUp(actor, chips_of(scene, actor), actions)
    return fragment("downtime/member.html", seen=seen, attached=attached)


@router.get("/downtime/cast/{who}/{name}")
def dialog(who: str, name: str, campaign: OpenCampaign) -> Response:
    if name not in _actions():
        raise unknown("action", name, _actions())
    scene = _whole_cast(campaign)
    return _actions()[name].dialog(scene, scene[who], "downtime", routes="/downtime")


@router.post("/downtime/do/{kind}")
def do(kind: str, form: Form, campaign: OpenCampaign) -> Response:
    return form.perform(campaign, BetweenFights(command=form.load(Command.named(kind))))


@router.get("/calls/new")
def call_for_a_roll(campaign: OpenCampaign) -> Response:
    with campaign.read() as (records, log):
        heroes, history = heroes_awake(records), history_of(log, CALL, 1)
    return fragment("calls/dialog.html", heroes=heroes, history=history)


def _actions() -> dict[str, FightAction]:
    receiving = FightAction(
        "get-first-aid",
        "Get first aid",
        "Other",
        lambda _, one: can_take_first_aid(one),
        _helpers,
        gives=FirstAid,
    )
    borrowed = [action for action in all_actions().values() if action.command.works_between_fights]
    borrowed.sort(key=lambda action: get_args(Group).index(action.group))
    return {action.name: action for action in (receiving, *borrowed)}


def _helpers(scene: Fight, patient: Combatant) -> dict[str, Any]:
    trained = {c.id: knows_first_aid(c.sheet) for c in scene.combatants if c.is_up}
    best_first = sorted(trained, key=lambda who: (not trained[who], who == patient.id))
    notes = {who: " (trained)" if trained[who] else "" for who in best_first}
    return {"helpers": {who: scene[who].label + note for who, note in notes.items()}}


def _abridged(card: Card) -> Card:
    """A large cast can have thousands of things happen to it in one step of the clock."""
    whole = card.story.action
    told = StoryPassage(whole.sentences[:_MOST_TOLD], whole.steps[:_MOST_TOLD])
    if untold := len(whole.sentences[_MOST_TOLD:]):
        told.sentences.append(f"And {count(untold, 'more thing')} happened.")
    return card if told == whole else replace(card, story=replace(card.story, action=told))


def _urgency(member: Member) -> tuple[bool, ...]:
    """The dying first, then the PCs, then whoever else has something going on."""
    condition = member.status.track.condition
    busy = condition is not Condition.DEAD and not is_at_rest(member.status)
    return condition is not Condition.DYING, member.character.role is not Role.PC, not busy


def _whole_cast(campaign: Campaign) -> Fight:
    with campaign.read() as (records, _):
        return scene_of(records, active_members(records))
