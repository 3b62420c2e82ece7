"""The sentences of tasks, vulnerabilities, healing and the passing of time."""

from powerpatch.dice.contest import Degree
from powerpatch.narration.units import span
from powerpatch.narration.voice import Voice, say
from powerpatch.rules.attributes import Attribute
from powerpatch.rules.combat.events import Attempted, Happened, Happening, Lifted
from powerpatch.rules.healing import Mended, Mending

_SENTENCES = {
    Happening.FEAR_MASTERED: "{who} keeps going in spite of {weakness}.",
    Happening.OVERCOME: "{who} is overcome by {weakness}.",
    Happening.HELD_OFF: "{who} holds off {weakness}.",
    Happening.NOT_HELD_OFF: "{who} cannot hold off {weakness}.",
    Happening.ILLNESS_HELD: "{who} holds out against {weakness}.",
    Happening.ILLNESS_WORSE: "{who} grows worse with {weakness}.",
    Happening.LOST_GIZMO: "{who} is powerless without {thing}.",
    Happening.SNATCHED: "{who} snatches {thing} from {other}.",
    Happening.SNATCH_MISSED: "{who} tries to snatch {thing} from {other}, and misses.",
    Happening.SUITING_UP: "{who} starts to put on {thing}{taking}.",
    Happening.REGAINED_GIZMO: "{who} has {thing} back, and can use its powers.",
    Happening.TRANSFORMED: "{who} transforms.",
    Happening.CHANGED_BACK: "{who} changes back, and has no powers.",
    Happening.CHANTED: "{who} chants, and has a spell ready.",
    Happening.PREPARED: "{who} prepares {power}.",
    Happening.RITUAL_BEGAN: "{who} begins a ritual for {power}{taking}.",
    Happening.RITUAL_COMPLETE: "{who} completes the ritual for {power}.",
    Happening.RITUAL_BROKEN: "{who}’s ritual for {power} is broken off.",
    Happening.SWITCHED_OFF: "{who} loses the use of {power}.",
    Happening.SWITCHED_ON: "{who} has the use of {power} again.",
    Happening.GADGET_HELD: "{who}’s gadget{named} keeps working.",
    Happening.GADGET_FAILED: "{who}’s gadget{named} fails.",
    Happening.AID_WORKED: "{who}’s first aid{on} works.",
    Happening.AID_FAILED: "{who}’s first aid{on} does not help.",
    Happening.TENDED: "{who} uses {thing}{on}.",
    Happening.CURED: "{who} cures {thing}{in_}.",
    Happening.NOT_CURED: "{who} fails to cure {thing}{in_}.",
    Happening.RESURRECTED: "{who} brings {other} back from the dead.",
    Happening.NOT_RESURRECTED: "{who} fails to bring {other} back.",
    Happening.HOSPITALIZED: "{who} is in hospital.",
    Happening.RESTING: "{who} rests.",
    Happening.NOT_RESTING: "{who} is up and about, and does not rest.",
    Happening.TIME_PASSED: "The clock moves on {span}.",
}

_RESULTS = {
    Degree.CRITICAL: "a critical success",
    Degree.SUCCESS: "a success",
    Degree.TIE: "a tie, so nothing changes",
    Degree.FAILURE: "a failure",
    Degree.CRITICAL_FAILURE: "a critical failure",
}


@say.register
def _(event: Happened, voice: Voice) -> str:
    known, other = voice.knows(event.who), voice.name(event.other)
    alone = event.other == event.who
    return _SENTENCES[event.what].format(
        who=voice.name(event.who),
        other=other,
        on="" if alone else f" on {other}",
        in_="" if alone else f" in {other}",
        thing=event.thing,
        weakness=event.thing if known else "a weakness",
        power=event.thing if known else "a power",
        named=f" ({event.thing})" if known else "",
        span=span(event.turns),
        taking=f", which takes {span(event.turns)}" if known else "",
    )


@say.register
def _(event: Attempted, voice: Voice) -> str:
    against = f" against {voice.whom(event.opponent)}" if event.opponent else ""
    return f"{voice.name(event.who)} {_attempt(event)}{against}: {_RESULTS[event.degree]}."


def _attempt(event: Attempted) -> str:
    """It is named by a rating, by the GM's own words, or by a countdown that it works against."""
    task, countdown = event.task, event.countdown
    if countdown is not None:
        return f"tries to stop “{countdown}”" if countdown else "tries a task"
    if task.lower() in set(Attribute):
        return f"rolls {task}"
    return f"tries {task}" if task.startswith("to ") else f"rolls for “{task}”"


@say.register
def _(event: Lifted, voice: Voice) -> str:
    who = voice.name(event.who)
    return f"{who} tries to lift a Size {event.size} load: {_RESULTS[event.degree]}."


@say.register
def _(event: Mending, voice: Voice) -> str:
    if not voice.knows(event.who):
        return ""
    return f"{voice.name(event.who)} starts a healing period of {span(event.turns)}."


@say.register
def _(event: Mended, voice: Voice) -> str:
    who = voice.name(event.who)
    if event.whole:
        return f"{who} is fully healed."
    return f"{who} regains a Health PL." if voice.knows(event.who) else f"{who} looks better."
