"""The sentences of the M&M tracker. No seat is told them."""

from powerpatch.addons.initiative import InitiativeCounted
from powerpatch.addons.tracker.attacks import Aim
from powerpatch.addons.tracker.battle import Mismatch
from powerpatch.addons.tracker.events import (
    Beat,
    FighterDescribed,
    HeroPointSpent,
    TrackerChecked,
    TrackerNoted,
    TrackerSwung,
)
from powerpatch.addons.tracker.fighter import Injury
from powerpatch.addons.tracker.hero_points import Offer
from powerpatch.addons.tracker.swing import DEGREE
from powerpatch.narration.addons.fighters import attack_text, numbers_text
from powerpatch.narration.units import count, percent, signed
from powerpatch.narration.voice import Voice, say

_BEATS = {
    Beat.JOINED: "Added to {text}: {who}.",
    Beat.EDITED: "The GM changes {who}.",
    Beat.REMOVED: "{who} leaves the fight.",
    Beat.BEGAN: "The fight begins.",
    Beat.ENDED: "The fight is over.",
    Beat.ROUND: "Round {text}.",
    Beat.MOVED: "{who} takes a move action.",
    Beat.PASSED: "{who} is done for this round.",
    Beat.STUNNED: "{who} is stunned, and loses a turn.",
    Beat.RULES_SET: "The house rules are set.",
    Beat.LOST_TURN: "{who} is {text}, and loses a turn.",
    Beat.DELAYED: "{who} delays.",
    Beat.STEPPED_IN: "{who} steps in.",
    Beat.AFFLICTED: "{who} is {text}.",
    Beat.FREED: "{who} is no longer {text}.",
    Beat.SAVED: "{who} is saved for other fights.",
    Beat.SAVED_AGAIN: "{who} is saved, in place of the saved fighter of that name.",
    Beat.PREPARED: "Prepared for “{text}”: {who}.",
    Beat.PREPARED_AGAIN: "Prepared for “{text}”, in place of its old line-up: {who}.",
    Beat.OPENED: "From “{text}”: {who}.",
    Beat.STAYED: "Already here, and left as they are: {who}.",
    Beat.FORGOTTEN: "{who} is no longer kept.",
}

_ONE_AT_A_TIME = {"bruised": "bruise", "injured": "injury"}

_INJURIES = {  # from non-lethal damage, and from lethal
    Injury.UNHARMED: ("unharmed", "unharmed"),
    Injury.BRUISED: ("bruised", "bruised and injured"),
    Injury.STUNNED: ("bruised and stunned", "bruised, injured and stunned"),
    Injury.STAGGERED: ("staggered and stunned", "staggered, disabled and stunned"),
}


def offer_text(offer: Offer) -> str:
    die, helps, succeeds = offer.die, percent(offer.helps), percent(offer.succeeds)
    chances = (f"{helps} to do better, " if helps != succeeds else "") + f"{succeeds} to succeed"
    return f"{die.who} rolled {die.face} for {die.purpose}. With a hero point: {chances}."


def mismatch_text(mismatch: Mismatch) -> str:
    force, units, against = mismatch
    if against:
        return (
            f"Mismatched sizes: {force.name} ({force.size:,}) faces {against.name} "
            f"({against.size:,}). To match, split it into {count(units, 'unit')}."
        )
    return f"{force.name} can attack only one hero a round. Split it into {count(units, 'unit')}."


@say.register
def _(event: TrackerNoted, voice: Voice) -> str:
    return _BEATS[event.beat].format(who=event.who, text=event.text)


@say.register
def _(event: InitiativeCounted, voice: Voice) -> str:
    working = f"{event.die} {signed(event.bonus)}"
    return f"Initiative for {event.who}: {event.die + event.bonus} ({working})."


@say.register
def _(event: FighterDescribed, voice: Voice) -> str:
    fighter = event.fighter
    attacks = (f" {a.name or 'Attack'}: {attack_text(a)}." for a in fighter.arsenal)
    return f"{fighter.name} has {numbers_text(fighter)}.{''.join(attacks)}"


@say.register
def _(event: HeroPointSpent, voice: Voice) -> str:
    kept = "" if event.reroll > event.before else f", so the {event.before} stands"
    return (
        f"{event.who} spends a hero point on {event.purpose}: "
        f"{event.reroll} against the first roll’s {event.before}{kept}."
    )


@say.register
def _(event: TrackerChecked, voice: Voice) -> str:
    name, roll = event.who, f"({event.total} against {event.difficulty})"
    if event.fate:
        return f"{name} is {event.fate} {roll}."
    if event.succeeds and event.condition in _ONE_AT_A_TIME:
        return f"{name} recovers from one {_ONE_AT_A_TIME[event.condition]} {roll}."
    return f"{name} is {'no longer' if event.succeeds else 'still'} {event.condition} {roll}."


@say.register
def _(event: TrackerSwung, voice: Voice) -> str:
    attacker, target, swing = event.attacker, event.target, event.swing
    using = f" with {' and '.join(event.using)}" if event.using else ""
    roll = _first_roll(event)
    if event.injury is Injury.MISS:
        if swing.aim is Aim.AREA:
            return f"{target} evades {attacker}’s attack{using}{roll}."
        unseen = ", unable to see" if swing.blind and event.total >= swing.defense else ""
        return f"{attacker} misses {target}{using}{roll}{unseen}."
    usual = "catches" if swing.aim is Aim.AREA else "hits"
    verb = "lands a critical hit on" if event.critical else usual
    return f"{attacker} {verb} {target}{using}{roll}: {target} is {_result(event)}{_save(event)}."


def _first_roll(event: TrackerSwung) -> str:
    swing = event.swing
    if swing.aim is Aim.AREA:
        half = ", for half" if event.total >= swing.reflex_difficulty and not swing.evasion else ""
        return f" (Reflex {event.total} against {swing.reflex_difficulty}{half})"
    if not swing.aim.rolls_to_hit:
        return ""
    taken = "taking 10, " if swing.takes_ten else ""
    return f" ({taken}{event.total} against Defense {swing.defense})"


def _save(event: TrackerSwung) -> str:
    if event.save is None or event.difficulty is None:
        return ""
    against = (
        f"a power check of {event.difficulty - 1}" if event.swing.opposed else event.difficulty
    )
    spared = event.injury is Injury.BRUISED and event.difficulty - event.save >= DEGREE
    twenty = ", but a natural 20" if spared else ""
    return f" ({event.swing.save.title()} {event.save} against {against}{twenty})"


def _result(event: TrackerSwung) -> str:
    if event.injury is Injury.OUT:
        return "dying" if event.hurt.dying else "out"
    if event.injury is Injury.UNHARMED and event.save is None and not event.leaves:
        return "impervious to it"
    if event.swing.stages:
        return event.leaves or "unaffected"
    return _INJURIES[event.injury][event.swing.lethal]
