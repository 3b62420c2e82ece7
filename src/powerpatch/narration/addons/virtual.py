"""The sentences of the virtual roll."""

from powerpatch.addons.virtual.commands import (
    BallotClosed,
    BallotMarked,
    BallotOpened,
    Judge,
    VirtualRolled,
)
from powerpatch.addons.virtual.roll import (
    USUAL_VALUE,
    Roller,
    VirtualMethod,
    VirtualProspect,
    VirtualResult,
    VirtualUse,
)
from powerpatch.narration.units import signed
from powerpatch.narration.voice import Voice, say

JUDGES = {Judge.GM: "the GM", Judge.PLAYER: "the player", Judge.GROUP: "the group"}
_VERDICTS = {VirtualUse.ATTACK: ("a hit", "a miss"), VirtualUse.SAVE: ("saved", "not saved")}


def way_of_rolling(way: str, roller: Roller) -> str:
    """A key of `compare_with_bonus`, in words."""
    words: dict[str, str] = {
        VirtualMethod.VIRTUAL: f"Virtual {roller.value}",
        VirtualMethod.HALF_RANDOM: f"Half random: d10 + {roller.value // 2}",
        VirtualMethod.REAL: "A plain d20",
    }
    return words.get(way, f"A d20 with a {signed(roller.value - USUAL_VALUE)} bonus instead")


def totals_text(prospect: VirtualProspect) -> str:
    lowest, highest, _ = prospect
    return str(lowest) if lowest == highest else f"{lowest} to {highest}"


def verdict_text(event: VirtualRolled) -> str:
    if event.result in (None, VirtualResult.TIE):
        return "a tie" if event.result else ""
    won, lost = _VERDICTS.get(event.check.use, ("a success", "a failure"))
    return won if event.result is VirtualResult.SUCCESS else lost


@say.register
def _(event: VirtualRolled, voice: Voice) -> str:
    roller, opponent = event.check.roller, event.check.opponent
    source = f"from {JUDGES[event.judge]}"
    die = {
        VirtualMethod.VIRTUAL: f"a virtual {event.die} {source}",
        VirtualMethod.HALF_RANDOM: f"a half-random {event.die} (on {roller.value} {source})",
        VirtualMethod.REAL: f"a rolled {event.die}",
    }[roller.method]
    who = roller.name or "The character"
    told = f"{who} has {die}, {signed(roller.bonus)}: {event.total}"
    if event.against is None:
        return f"{told}."
    whose = f"{opponent.name or 'the opponent'}’s " if opponent else ""
    return f"{told} against {whose}{event.against}, {verdict_text(event)}."


@say.register
def _(event: BallotOpened, voice: Voice) -> str:
    return f"The group votes on “{event.subject}”, from 1 to {event.highest}."


@say.register
def _(event: BallotMarked, voice: Voice) -> str:
    return f"{event.voter} votes {event.value}."


@say.register
def _(event: BallotClosed, voice: Voice) -> str:
    if event.value is None:
        return f"The vote on “{event.subject}” is called off."
    return f"The votes ({', '.join(map(str, event.votes))}) come to {event.value}."
