"""What a player may ask for. Any other command, and any other field, is the GM's."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from powerpatch.addons.virtual.commands import CastVote
from powerpatch.base.errors import Refusal
from powerpatch.base.names import find_named
from powerpatch.base.values import stated
from powerpatch.campaign.play.calls import AnswerCall
from powerpatch.campaign.seats.seat import Forbidden, PlayerSeat
from powerpatch.campaign.seats.sight import Sight
from powerpatch.campaign.store.records import id_named
from powerpatch.rules.attributes import Attribute, Purpose
from powerpatch.rules.combat.attacks.platforms import attacks_in
from powerpatch.rules.combat.attacks.situations import Situation
from powerpatch.rules.combat.commands.access import SnatchGizmo
from powerpatch.rules.combat.commands.disarming import Disarm
from powerpatch.rules.combat.commands.moving import Move
from powerpatch.rules.combat.commands.powers import UsePower
from powerpatch.rules.combat.commands.stunts import TryStunt
from powerpatch.rules.combat.commands.work import WorkOn
from powerpatch.rules.combat.state.combatant import Combatant
from powerpatch.rules.combat.state.fight import Fight
from powerpatch.rules.combat.state.placing import loot_of
from powerpatch.rules.command import Command

GM_SITUATIONS = frozenset(
    {
        Situation.SURPRISED,
        Situation.EDGE,
        Situation.FULL_AUTO,
        Situation.FIRE_CONTROL,
        Situation.COUNTERMEASURES,
        Situation.TWO_WEAPON,
        Situation.TARGET_WOUNDED,
    }
)


@dataclass(frozen=True)
class Permit:
    choices: tuple[str, ...] = ()  # fields that the player may fill in
    people: tuple[str, ...] = ()  # more of them, which name combatants in plain sight
    subject: str = "actor"  # the field that names the player's character; with none, who is acting
    any_time: bool = False  # rather than on the character's turn
    trivial: bool = False  # never worth the GM's approval
    personal: bool = False  # not for a thrall, whose weaknesses and habits stay its own

    @property
    def fields(self) -> set[str]:
        return {*self.choices, *self.people, self.subject} - {""}


_DECLARED = ("situations", "pull", "pull_to", "single_shot")
_EFFORT = ("using", "assisted", "boost")

PERMITS = {
    "attack": Permit(
        (*_DECLARED, "using", "second", "boosts", "zone", "copy"),
        ("targets", "second_target", "escaping"),
    ),
    "trick-shot": Permit((*_DECLARED, "using", "trick", "weapon"), ("target",)),
    "use-power": Permit((*_DECLARED, "power", "zone", "copy"), ("targets",)),
    "stunt": Permit(("power", "name", "does", "zone", "e_point"), ("targets",)),
    "grapple": Permit((*_DECLARED, "garrote"), ("target",)),
    "disarm": Permit((*_DECLARED, "weapon"), ("target",)),
    "snatch-gizmo": Permit(_DECLARED, ("target",)),
    "charge": Permit(("using",), ("target",)),
    "toss": Permit(("into_something",), ("thrown", "at")),
    "rouse": Permit(people=("target",)),
    "pick-up": Permit(("weapon",)),
    "reload": Permit(("weapon",)),
    "something-else": Permit(("text",)),
    "break-free": Permit(),
    "struggle": Permit(),
    "clear-head": Permit(),
    "move": Permit(("to", "aloft"), ("bringing",)),
    "prepare": Permit(("power",)),
    "take": Permit(people=("loot",)),
    "put-down": Permit(people=("loot",)),
    "work-on": Permit(("task", "countdown", "assisted", "boost")),
    "dismiss": Permit(("effect",), ("target",), subject="who", any_time=True),
    "evade": Permit(subject="who", any_time=True),
    "release": Permit(subject="who", any_time=True),
    "task": Permit(
        (*_EFFORT, "difficulty", "fixed", "opposed_with", "skill", "talent", "what"),
        ("opponent",),
    ),
    "lift": Permit((*_EFFORT, "load")),
    "first-aid": Permit((*_EFFORT, "skilled"), ("target",)),
    "heal": Permit(("power",), ("target",)),
    "face-vulnerability": Permit(
        ("name", "using", "non_lethal"),
        subject="who",
        any_time=True,
        personal=True,
    ),
    "lose-gizmo": Permit(subject="who", any_time=True, personal=True),
    "put-on-gizmo": Permit(personal=True),
    "transform": Permit(personal=True),
    "begin-ritual": Permit(("power", "level")),
    "chant": Permit(),
    "steer": Permit(("difficulty", "stunt"), ("against",)),
    "ram": Permit(people=("target",)),
    "board-vehicle": Permit(("post",), ("vehicle", "carrying")),
    "leave-vehicle": Permit(people=("carrying",)),
    "repair-vehicle": Permit(("location", "using"), ("vehicle",)),
    "rearm-vehicle": Permit(),
    "drive-off": Permit(),
    "set-motion": Permit(("stationary",), subject="who"),
    "maneuver": Permit(("description", "plus", "minus"), subject="who"),
    "delay": Permit(people=("after",), subject="", trivial=True),
    "next": Permit(subject="", trivial=True),
    "set-habits": Permit(
        ("real_dice", "ask", "pulls_punches", "boosts"),
        subject="who",
        any_time=True,
        trivial=True,
        personal=True,
    ),
    AnswerCall.kind: Permit(("member", "boost", "call"), subject="", any_time=True, trivial=True),
    CastVote.kind: Permit(("value", "ballot"), subject="", any_time=True, trivial=True),
}


def permitted(kind: str) -> type[Command]:
    shape = Command.named(kind)
    if kind not in PERMITS:
        raise Forbidden(f"A player cannot give the command “{kind}”.")
    return shape


def vetted(command: Any, sight: Sight) -> Command:
    """The command with everyone in it named by id, if the seat may give it now."""
    permitted(command.kind)
    permit = PERMITS[command.kind]
    _check_fields(command, permit)
    if isinstance(command, CastVote):
        return replace(command, voter=sight.seat.name)
    if isinstance(command, AnswerCall):
        return _own_answer(command, sight)
    fight = sight.stage
    if not fight.turn and not command.works_between_fights:
        raise Refusal("That is done in a fight, and you are not in one.")
    actor = _subject(command, permit, fight, sight)
    _check_choices(command, fight, actor)
    ids = {field: _each(getattr(command, field), lambda w: fight[w].id) for field in permit.people}
    if permit.subject:
        ids[permit.subject] = actor.id
    given: Command = _pinned(replace(command, **ids), fight, actor)
    return given


def _pinned(command: Command, fight: Fight, actor: Combatant) -> Command:
    """What is left for the rules to choose is chosen from what the seat knows of the scene."""
    if isinstance(command, Move) and command.to:
        return replace(command, to=command.route(fight, actor).to)
    if isinstance(command, WorkOn) and not command.countdown:
        return replace(command, task=command.job(fight, actor).name)
    return command


def needs_approval(command: Command, seat: PlayerSeat) -> bool:
    """A new stunt always does (P17). So does a snatch, whose refusal would be a clue."""
    if isinstance(command, SnatchGizmo) or (isinstance(command, TryStunt) and command.does):
        return True
    return seat.asks_first and not PERMITS[command.kind].trivial


def _check_fields(command: Command, permit: Permit) -> None:
    for name in stated(command):
        if name not in permit.fields:
            raise Forbidden(f"Only the GM can set “{name.replace('_', ' ')}”.")


def _own_answer(command: AnswerCall, sight: Sight) -> AnswerCall:
    call = sight.call
    if call is None:
        raise Refusal("The GM is not asking you for a roll.")
    asked = {own.id: own.label for own in sight.characters if own.id in call.rolled}
    who = id_named(asked, command.member, "asked character of yours called")
    return replace(command, member=who, call=command.call or call.id)


def _subject(command: Command, permit: Permit, fight: Fight, sight: Sight) -> Combatant:
    named = getattr(command, permit.subject) if permit.subject else ""
    if not named and not fight.turn:
        raise Refusal(f"Say who does this, in “{permit.subject}”.")
    actor = fight[named] if named else fight.active
    if actor and sight.has_lost(actor.id):
        raise Forbidden(f"{actor.label} is under someone else’s control.")
    if actor and permit.personal and sight.has_in_thrall(actor.id):
        raise Forbidden(f"Only the GM can do that for {actor.label}.")
    if actor is None or not sight.owns(actor.id):
        raise Forbidden(
            f"You do not play {fight[named].label}." if named else "It is not your turn."
        )
    if fight.turn and actor is not fight.active and not permit.any_time:
        raise Refusal(f"It is not {actor.label}’s turn.")
    return actor


def _check_choices(command: Command, fight: Fight, actor: Combatant) -> None:
    chosen = stated(command)
    if called := GM_SITUATIONS.intersection(chosen.get("situations", ())):
        raise Forbidden(f"Only the GM can call “{min(called)}”.")
    own_rolls = {Purpose.ATTACK, Purpose.DAMAGE}
    if command.kind == "attack" and not own_rolls.issuperset(chosen.get("boosts", ())):
        raise Forbidden("Only the GM can spend a target’s E-point.")
    if isinstance(command, UsePower | TryStunt):
        use, stage = command.staged(fight) if isinstance(command, TryStunt) else (command, fight)
        if use.exceeds_its_targets(stage, stage[actor.id]):
            most = 1 + use.power_of(stage[actor.id]).carries
            takes = "one target" if most == 1 else f"one foe, or {most} others,"
            raise Forbidden(f"{use.power} takes {takes} at a time. Only the GM can allow more.")
    if isinstance(command, WorkOn):  # a secret one is refused as if there were none
        command.job(fight, actor)
    for field, (what, names) in _open_to(command, fight, actor).items():
        find_named(names, str, chosen[field], what)


def _open_to(command: Command, fight: Fight, actor: Combatant) -> dict[str, tuple[str, list[str]]]:
    """For stated fields in which the rules would take more than a player may ask for."""
    chosen = stated(command)
    if command.kind in ("attack", "trick-shot"):
        attacks = f"attack of {actor.label}’s called", [o.name for o in attacks_in(fight, actor)]
        return {field: attacks for field in ("using", "second") if field in chosen}
    if command.kind in ("charge", "repair-vehicle") and "using" in chosen:
        powers = [power.name for power in actor.powers]
        return {"using": (f"power of {actor.label}’s called", powers)}
    if isinstance(command, Disarm) and command.weapon:  # or it would find out a stranger's weapons
        held = loot_of(fight, fight[command.target].id)
        return {"weapon": ("loot in those hands called", [loot.label for loot in held])}
    if command.kind == "task" and "opponent" in chosen:  # or it would find out a stranger's powers
        field = "opposed_with" if "opposed_with" in chosen else "using"
        return {field: ("attribute for an opponent to roll called", list(Attribute))}
    return {}


def _each(value: str | tuple[str, ...], change: Callable[[str], str]) -> str | tuple[str, ...]:
    return tuple(map(change, value)) if isinstance(value, tuple) else value and change(value)
