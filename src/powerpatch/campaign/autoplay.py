"""Playing the NPCs, or everyone, by the lab's tactics. Each action is an ordinary log entry."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from itertools import takewhile

from powerpatch.base.errors import Refusal
from powerpatch.campaign.campaign import Campaign, Receipt, Stale, check_revision
from powerpatch.campaign.play.fights import fight_in_progress
from powerpatch.campaign.seats.seat import seated_characters
from powerpatch.campaign.store.log import Log, LogEntry, Play
from powerpatch.dice.questions import RerollOffer
from powerpatch.narration.roster import verdict_on
from powerpatch.rules.characters.traits import Role
from powerpatch.rules.combat.events import Struck, TurnBegan
from powerpatch.rules.combat.state.fight import FIGHT, Fight
from powerpatch.simulation.advice import Understudy
from powerpatch.simulation.tactics.options import Tactics

MOST_ACTIONS = 300


@dataclass(frozen=True)
class Autoplayed:
    entries: list[LogEntry]
    why_it_stopped: str
    revision: int
    failed: bool = False  # it was cut short by a refusal, such as for a full disk
    paused_at: str = ""  # the mark of the command that waits for a player


def autoplay(
    campaign: Campaign,
    tactics: Mapping[str, Tactics],
    *,
    everyone: bool = False,
    most: int = MOST_ACTIONS,
    seed: int | None = None,
    revision: int | None = None,
    resuming: str = "",
    tell: Callable[[LogEntry], None] = lambda entry: None,
) -> Autoplayed:
    """Until a player must act or answer; with `everyone`, until the fight is decided.

    For those whom it plays, it rolls the dice and takes each reroll that they stop to consider.
    Nobody hidden is revealed. `resuming` is where an earlier run paused: it goes on from there if
    that is answered, and is refused if anything else has been done.
    """
    _check_tactics(tactics)
    with campaign.read() as (records, log):
        check_revision(revision, log.revision(FIGHT))
        paused = _still_paused(log, resuming)
        fight, seen = fight_in_progress(records), log.revision(FIGHT)
        seated, blows = seated_characters(records), blows_this_turn(log)
    if why := _why_stop(fight, seated, everyone):
        raise Refusal(f"There is nothing to play. {why}")
    understudy, entries = Understudy(fight, tactics, seed, blows), list[LogEntry]()

    def is_ours(who: str) -> bool:
        return everyone or not (who in fight and is_a_players(fight, who, seated))

    def play_one() -> str:
        """Why it must stop there, if it must."""
        nonlocal fight, seen, paused
        own_seed = None if seed is None else seed * MOST_ACTIONS + len(entries) + 1
        if paused:
            receipt = Receipt(FIGHT, seen, pending=paused)
        else:
            receipt = campaign.perform(understudy.next_command(fight), seed=own_seed, revision=seen)
        seen = receipt.revision
        while answers := _our_answers(receipt, is_ours):
            receipt = campaign.answer(answers, revision=seen)
            seen = receipt.revision
        paused = receipt.pending
        if receipt.entry is None:
            return "A player must answer."
        entries.append(receipt.entry)
        tell(receipt.entry)
        with campaign.read() as (records, log):
            if log.revision(FIGHT) != seen:
                return "Someone else has changed the fight."
            fight = fight_in_progress(records)
        return _why_stop(fight, seated, everyone)

    at_first = seen
    try:
        while not why:
            why = play_one() or ("That is all for one go." if len(entries) >= most else "")
    except Refusal as refusal:
        if seen == at_first:
            raise
        cause = str(refusal).removesuffix(" Nothing was changed.")
        why = f"What was played is saved, but the next action failed. {cause}"
        return Autoplayed(entries, why, seen, failed=True)
    return Autoplayed(entries, why, seen, paused_at=paused.nonce if paused else "")


def blows_this_turn(log: Log) -> list[Struck]:
    """Oldest first. The fight itself does not keep who went for whom."""
    events = (event for entry in log.going_back(FIGHT) for event in reversed(entry.play.events))
    recent = takewhile(lambda event: not isinstance(event, TurnBegan), events)
    return [event for event in recent if isinstance(event, Struck)][::-1]


def is_a_players(fight: Fight, who: str, seated: Collection[str]) -> bool:
    """A PC or a seat's character, or whoever obeys one. A PC who obeys an NPC is the GM's."""
    leader = fight.leader_of(fight[who])
    return leader.sheet.role is Role.PC or leader.id in seated


def _still_paused(log: Log, resuming: str) -> Play | None:
    paused, last = log.pending(FIGHT), log.to_undo(FIGHT)
    latest = paused or (last and last.play)
    if resuming and not (latest and latest.nonce == resuming):
        raise Stale("Someone else has changed the fight.")
    if paused and not resuming:
        raise Stale("A roll is still waiting for an answer: answer or cancel it first.")
    return paused


def _why_stop(fight: Fight, seated: Collection[str], everyone: bool) -> str:
    actor = fight.active
    if fight.is_over:
        return verdict_on(fight)
    if actor is None or not fight.has_action(actor):
        return ""
    if everyone:  # nobody goes for someone hidden, who could otherwise win unopposed
        return f"{actor.label} is hidden: reveal them, or act for them." if actor.hidden else ""
    return f"It is {actor.label}’s turn." if is_a_players(fight, actor.id, seated) else ""


def _our_answers(receipt: Receipt, is_ours: Callable[[str], bool]) -> dict[int, str]:
    asked = receipt.pending.open_questions if receipt.pending else {}
    return {
        number: "yes" if isinstance(answer.question, RerollOffer) else ""
        for number, answer in asked.items()
        if is_ours(answer.question.who)
    }


def _check_tactics(tactics: Mapping[str, Tactics]) -> None:
    usual = Tactics()
    if any(
        (own.punches, own.e_points) != (usual.punches, usual.e_points) for own in tactics.values()
    ):
        raise Refusal("At the table, each character keeps its own habits for punches and E-points.")
