"""An action that waits for the GM: how long it stands, and how it is put in words."""

from dataclasses import replace
from typing import Any

from powerpatch.base.errors import Refusal
from powerpatch.base.values import stated
from powerpatch.campaign.seats.permits import PERMITS
from powerpatch.campaign.seats.seat import Proposal
from powerpatch.rules.combat.commands.stunts import StuntAim, TryStunt
from powerpatch.rules.combat.state.fight import Fight, Slot
from powerpatch.rules.command import Command

# What follows “wants to”. A kind that is missing is its own words.
_DEEDS = {
    "trick-shot": "try a trick shot at",
    "use-power": "use",
    "stunt": "try a stunt with",
    "pick-up": "pick up",
    "something-else": "do something else",
    "clear-head": "clear their head",
    "work-on": "work on",
    "take": "pick up",
    "release": "let go",
    "task": "try a task",
    "first-aid": "give first aid to",
    "face-vulnerability": "face",
    "snatch-gizmo": "snatch a Gizmo from",
    "lose-gizmo": "lose the Gizmo",
    "put-on-gizmo": "put on the Gizmo",
    "begin-ritual": "begin a ritual for",
    "board-vehicle": "board",
    "leave-vehicle": "leave the vehicle",
    "repair-vehicle": "repair",
    "rearm-vehicle": "rearm the vehicle",
    "set-motion": "have the vehicle",
}
# The first of these that is stated is the deed's object.
_OBJECTS = (
    "target",
    "power",
    "targets",
    "thrown",
    "vehicle",
    "weapon",
    "load",
    "name",
    "countdown",
    "task",
    "loot",
)
# These follow it, in this order. A pair is for no and yes.
PHRASES: dict[str, str | tuple[str, str]] = {
    **dict.fromkeys(("text", "what", "description", "stunt", "trick"), "(“{}”)"),
    **dict.fromkeys(("target", "thrown", "vehicle", "load", "name", "countdown"), "{}"),
    **dict.fromkeys(("task", "loot"), "{}"),
    "to": "to {}",
    "aloft": (", landing", ", going aloft"),
    "bringing": ", bringing {}",
    "effect": ", ending “{}”",
    "stationary": ("get under way", "hold still"),
    "does": "to {}",
    "targets": "on {}",
    "zone": ", aimed at {}",
    "copy": ", copying {}",
    "e_point": ("", ", spending an E-point"),
    "at": "at {}",
    "power": "with {}",
    "using": "with {}",
    "second": "and with {}",
    "second_target": "at {}",
    "level": "at PL {}",
    "post": "as {}",
    "opponent": "against {}",
    "against": "against {}",
    "weapon": ", aiming at {}",
    "location": ", starting with the {} section",
    "opposed_with": ", who uses {}",
    "difficulty": ", at difficulty {}",
    "fixed": ", with {} to beat",
    "skill": ", counting as {}",
    "carrying": ", carrying {}",
    "escaping": ", with {} trying to get clear",
    "plus": ", raising {}",
    "minus": ", lowering {}",
    "situations": ", claiming {}",
    "pull": (", at full force", ", pulling the blow"),
    "pull_to": ", holding back to PL {}",
    "boosts": ", spending an E-point on {}",
    "boost": ("", ", spending an E-point"),
    "single_shot": ("", ", firing a single shot"),
    "garrote": ("", ", with a garrote"),
    "into_something": ("", ", into something hard"),
    "assisted": ("", ", with help"),
    "talent": ("", ", using a natural talent"),
    "skilled": (", untrained", ", with training"),
    "non_lethal": ("", ", as non-lethal harm"),
}
_AIMS = {
    StuntAim.DARKEN: "darken a place",
    StuntAim.COVER: "make cover",
    StuntAim.HAZARD: "make a hazard",
}
_KEYWORDS = ("situations", "skill", "post", "plus", "minus", "boosts")


def moment_of(command: Command, fight: Fight | None) -> str:
    """Changes once the chance for this action has gone, and is the same from the seat's view."""
    permit = PERMITS[command.kind]
    who = getattr(command, permit.subject)
    if fight is None or who not in fight:
        return ""
    slot = fight.slots.get(who, Slot())
    chance = () if permit.any_time else (fight[who] is fight.active, slot.actions)
    return repr((fight.name, fight.ended, fight.turn, slot.total, *chance))


def stands(proposal: Proposal, fight: Fight | None) -> bool:
    if proposal.moment is None:
        return proposal.turn == (fight.turn if fight and not fight.ended else 0)
    return proposal.moment == moment_of(proposal.command, fight)


def as_allowed(command: Command, adjust: int) -> Command:
    """The GM can change a stunt's PL in allowing it (P17)."""
    if not adjust:
        return command
    if not isinstance(command, TryStunt):
        raise Refusal("Only a stunt’s PL can be changed as it is allowed.")
    return replace(command, adjust=adjust)


def describe(proposal: Proposal, stage: Fight) -> str:
    """Such as `Petrel wants to attack Wrecker 2 with Squall.`, in the names of `stage`."""
    kind = proposal.command.kind
    permit, chosen = PERMITS[kind], stated(proposal.command)

    def word(field: str, value: Any) -> str:
        if field in (*permit.people, permit.subject):
            return stage[value].label if value in stage else "someone"
        if field == "does":
            return _AIMS.get(value, str(value))
        if field in ("countdown", "task"):
            return f"“{value}”"
        if (kind, field) == ("stunt", "name"):
            return f"(“{value}”)"
        return str(value).replace("-", " ") if field in _KEYWORDS else str(value)

    def words(field: str) -> str:
        value = chosen.pop(field)
        return " and ".join(word(field, v) for v in (value if type(value) is tuple else (value,)))

    parts = [words(permit.subject), "wants to", _DEEDS.get(kind, kind.replace("-", " "))]
    parts += [words(field) for field in [name for name in _OBJECTS if name in chosen][:1]]
    phrases = PHRASES | {"targets": "{}"} if "does" in chosen else PHRASES
    for field, phrase in phrases.items():
        if field in chosen:
            is_yes_or_no = isinstance(phrase, tuple)
            parts.append(
                phrase[chosen[field]] if is_yes_or_no else str(phrase).format(words(field))
            )
    return "".join(p if p[0] == "," else f" {p}" for p in parts if p).strip() + "."
