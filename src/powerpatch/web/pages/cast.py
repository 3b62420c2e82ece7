"""The campaign's characters: the list, and each one's own page."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from powerpatch.base.names import folded
from powerpatch.campaign.campaign import Campaign
from powerpatch.campaign.cast.commands import CloneCharacter, unused_name
from powerpatch.campaign.cast.members import (
    CAST,
    MEMBERS,
    AddCharacters,
    Member,
    active_members,
    member_scope,
    members_added,
)
from powerpatch.campaign.cast.races import RACES, race_id
from powerpatch.campaign.chronicle.fates import life_stories
from powerpatch.campaign.notes.artwork import PORTRAITS, portrait_of
from powerpatch.campaign.notes.readings import notes_about, notes_linking_to
from powerpatch.campaign.play.fights import find_fight_in_progress
from powerpatch.campaign.profile import settings_of
from powerpatch.campaign.seats.seat import SEATS
from powerpatch.campaign.store.log import Log, LogEntry
from powerpatch.campaign.store.records import Records
from powerpatch.dice.rating import Rating
from powerpatch.dice.rolling import RandomTable
from powerpatch.files.sheets.content import sheet_content
from powerpatch.narration.events.heroes import legality_chip
from powerpatch.narration.powers import what_it_does
from powerpatch.narration.roster import Chip, condition_chips, effect_chip
from powerpatch.rules.attributes import Attribute
from powerpatch.rules.characters.character import Category, Method
from powerpatch.rules.characters.checker import check
from powerpatch.rules.characters.generator import generate
from powerpatch.rules.characters.renewing import renewals
from powerpatch.rules.characters.revising import trait_levels, undodging
from powerpatch.rules.characters.sheet import Sheet
from powerpatch.rules.characters.traits import Role
from powerpatch.rules.combat.state.ratings import rating_of
from powerpatch.rules.command import Command
from powerpatch.web.building import choices
from powerpatch.web.building.review import review_of
from powerpatch.web.forms import Form
from powerpatch.web.history import history_of
from powerpatch.web.rendering import Link, fragment, page
from powerpatch.web.session import OpenCampaign

router = APIRouter()
LINKS = [Link(20, "Cast", "/cast")]

_PAGE_SIZE = 48
_UNDO_REACH = 30  # how far back in the whole log the list looks for a change to the cast


@dataclass(frozen=True)
class CastCard:
    id: str
    member: Member
    sheet: Sheet
    subtitle: str
    chips: list[Chip]
    ratings: dict[Attribute, Rating]  # as they stand now
    working: set[str]  # the powers that it has the use of

    @classmethod
    def of(cls, id: str, member: Member) -> "CastCard":
        character, combatant = member.character, member.as_combatant(id)
        content = sheet_content(character)
        chips = [
            legality_chip(check(character)),
            *condition_chips(combatant),
            *map(effect_chip, member.status.effects),
        ]
        ratings = {attribute: rating_of(combatant, attribute) for attribute in Attribute}
        working = {power.name for power in combatant.powers}
        subtitle = f"{content.role} · {content.subtitle}"
        return cls(id, member, combatant.sheet, subtitle, chips, ratings, working)


@dataclass(frozen=True)
class UndoableChange:
    """A change that the list can undo or redo, in whichever character's history it is."""

    scope: str
    revision: int
    text: str
    warnings: tuple[str, ...] = ()


@dataclass(frozen=True)
class Wish:
    """What the generator's form asks for."""

    category: Category | None = None
    method: Method | None = None
    role: Role = Role.PC
    race: str = ""
    seed: int | None = None


@router.get("/cast")
def cast(
    request: Request,
    campaign: OpenCampaign,
    find: str = "",
    archived: bool = False,
    number: Annotated[int, Query(alias="page", ge=1)] = 1,
) -> Response:
    with campaign.read() as (records, log):
        members, races = records.all(MEMBERS), records.all(RACES)
        faces = {id: portrait_of(records, id) for id in members} if records.all(PORTRAITS) else {}
        undo, stories = _undo_step(records, log), life_stories(records)
        redo = _step(log, log.to_redo(log.scope_to_redo()))
    wanted, ranks = folded(find), list(Role)
    found = [
        (id, member)
        for id, member in members.items()
        if member.archived == archived and wanted in folded(member.character.name)
    ]
    found.sort(key=lambda item: (ranks.index(item[1].character.role), _name(item[1])))
    pages = max(1, -(-len(found) // _PAGE_SIZE))
    number = min(number, pages)
    shown = found[(number - 1) * _PAGE_SIZE : number * _PAGE_SIZE]
    return page(
        request,
        "cast.html",
        cards=[CastCard.of(id, member) for id, member in shown],
        faces=faces,
        stories=stories,
        total=len(found),
        archive_size=sum(member.archived for member in members.values()),
        query={"find": find, "archived": archived, "page": number},
        pages=pages,
        races=races,
        undo=undo,
        redo=redo,
        choices=choices,
    )


@router.get("/cast/undo")
def confirm_undo(campaign: OpenCampaign) -> Response:
    with campaign.read() as (records, log):
        return fragment("cast_undo.html", step=_undo_step(records, log))


@router.get("/cast/{id}/profile")
def profile(id: str, request: Request, campaign: OpenCampaign) -> Response:
    with campaign.read() as (records, log):
        member, settings = records.get(MEMBERS, id), settings_of(records)
        character, cast = member.character, active_members(records).items()
        context = {
            "history": history_of(log, member_scope(id)),
            "story": life_stories(records)[id],
            "sidekicks": [id for id, other in cast if _name(other) == folded(character.sidekick)],
            "face": portrait_of(records, id),
            "attached": notes_about(records, id),
            "linking": notes_linking_to(records, character.name),
            "card": CastCard.of(id, member),
            "review": review_of(character, settings, habits=member.habits),
            "undodging": undodging(character),
            "renewals": [(old, new, what_it_does(new)) for old, new in renewals(character)],
            "traits": trait_levels(character),
        }
    return page(request, "character.html", choices=choices, **context)


@router.post("/cast/generate")
def generate_one(form: Form, campaign: OpenCampaign) -> Response:
    wish = form.load(Wish)
    with campaign.read() as (records, _):
        race = records.get(RACES, race_id(records, wish.race)) if wish.race else None
        table = RandomTable(wish.seed)
        character = generate(table, wish.category, wish.method, role=wish.role, race=race)
        character = replace(character, name=unused_name(records, character.name))
    return go_to_newcomer(form, campaign, AddCharacters(characters=(character,)))


@router.post("/cast/{id}/clone")
def clone(id: str, form: Form, campaign: OpenCampaign) -> Response:
    return go_to_newcomer(form, campaign, CloneCharacter(member=id))


def profile_path(id: str) -> str:
    return f"/cast/{id}/profile"


def go_to_newcomer(form: Form, campaign: Campaign, command: Command) -> Response:
    """Carry out a command that adds one character, and lead to that character's page."""
    receipt = campaign.perform(command, **form.guards)
    with campaign.read() as (_, log):
        added = map(profile_path, members_added(log, receipt.entry))
    return form.done(receipt, next(added, "/cast"))


def _name(member: Member) -> str:
    return folded(member.character.name)


def _step(log: Log, *entries: LogEntry | None) -> UndoableChange | None:
    for entry in filter(None, entries):
        if entry.scope == CAST or entry.scope.startswith(member_scope("")):
            return UndoableChange(
                entry.scope, log.revision(entry.scope), entry.play.story.action.text
            )
    return None


def _undo_step(records: Records, log: Log) -> UndoableChange | None:
    step = _step(log, *log.recent(None, _UNDO_REACH))
    if step is None:
        return None
    leaving = members_added(log, log.to_undo(step.scope))
    return replace(step, warnings=tuple(_in_use(records, leaving)))


def _in_use(records: Records, leaving: list[str]) -> Iterator[str]:
    fight, seats = find_fight_in_progress(records), records.all(SEATS).values()
    for id in leaving:
        uses = [f"fighting in {fight.name}"] if fight and id in fight else []
        uses += [f"played by {seat.name}" for seat in seats if id in seat.characters]
        if uses:
            name = records.get(MEMBERS, id).character.name
            yield f"This takes {name} out of the cast, who is {' and '.join(uses)}."
