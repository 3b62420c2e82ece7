"""A suggested action in words: what it is, why, and how it may come out."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction

from powerpatch.narration.cautions import banes_in
from powerpatch.narration.events.combat import OUTCOMES
from powerpatch.narration.forecast import endings
from powerpatch.narration.powers import what_it_does
from powerpatch.narration.units import count, listed, sentence_case
from powerpatch.odds.attacks import attack_odds
from powerpatch.rules.combat.attacks.options import UNARMED
from powerpatch.rules.combat.attacks.platforms import find_attack
from powerpatch.rules.combat.attacks.situations import Situation
from powerpatch.rules.combat.commands.attacking import MakeAttack
from powerpatch.rules.combat.commands.loot import Take
from powerpatch.rules.combat.commands.moving import Move
from powerpatch.rules.combat.commands.pacing import EndTurn
from powerpatch.rules.combat.commands.powers import UsePower
from powerpatch.rules.combat.commands.roster import SetStanding
from powerpatch.rules.combat.commands.work import WorkOn
from powerpatch.rules.combat.events import Struck
from powerpatch.rules.combat.state.combatant import Combatant, Standing
from powerpatch.rules.combat.state.fight import Fight, FightCommand
from powerpatch.rules.combat.state.harm import Outcome
from powerpatch.rules.combat.state.structures import is_barrier
from powerpatch.rules.combat.turns.action import acting
from powerpatch.rules.scenes.countdowns import ActiveCountdown, Countdown
from powerpatch.rules.scenes.goals import Goal
from powerpatch.rules.scenes.openings import Opening
from powerpatch.rules.vehicles.commands.chasing import RunChase, chase_by
from powerpatch.rules.vehicles.commands.driving import Ram
from powerpatch.simulation.advice import Suggestion, suggestions
from powerpatch.simulation.tactics.choices import Duty
from powerpatch.simulation.tactics.plans import PlanAim

# By a command's kind, where its own words will not do.
_DEEDS = {"first-aid": "Give first aid to", "next": "End the turn"}
_PURPOSES = {
    "break-free": "Nobody who is held can fight properly.",
    "evade": "It makes each attack that is still to come this turn harder to land.",
    "first-aid": "It may save a life, or bring someone back sooner.",
    "grapple": "Whoever is held drops any loot, and must break free before fighting on.",
    "next": "Nothing that can be done now gains more than it costs.",
    "rouse": "It brings someone who is knocked out back at once.",
    "run-chase": "A chase has one contest in each turn, which is nobody’s action.",
    "take": "It is free, and then nobody else can take it.",
    "transform": "The powers work only in the other form.",
}
_DUTIES = {
    Duty.TRAPPED: "There is no fighting from inside a vehicle that is out of action.",
    Duty.GUARDS: "{actor} has orders to guard {zone}.",
    Duty.HAS_A_TARGET: "{actor} has orders to go for {target}.",
    Duty.IS_HURT: "{actor} has orders to flee when hurt.",
    Duty.IS_LEADERLESS: "{actor} has orders to flee once the leader has fallen.",
    Duty.HAS_THE_LOOT: "{actor} has orders to get away with the loot.",
    Duty.SEARCHES: "Nobody can see into {zone}, and what the goal names is still to be found.",
    Duty.IS_SHUT_OUT: "{actor} has no real chance of getting into {zone} alone.",
    Duty.IS_IN_HARMS_WAY: "It is not safe to wait where {actor} is.",
    Duty.GIVES_A_LIFT: "That is quicker than {target} could get there alone.",
    Duty.HAS_BROKEN: "The side has broken.",
    Duty.CHASES_THE_LOOT: "{target} has the loot.",
}
_FATAL = (Outcome.DYING, Outcome.DEAD)
_A_REAL_RISK, _SLIM = Fraction(1, 10), Fraction(1, 20)


@dataclass(frozen=True)
class Advice:
    command: FightCommand
    action: str
    reason: str
    then: str  # the deed that it is a step toward, if it is only that
    gain: float | None
    odds: dict[str, Fraction]  # of the deed: exact, with no E-point rerolls, and adding up to 1

    @property
    def worth(self) -> str:
        if self.gain is None:
            return ""
        points = round(self.gain * 100)
        if points < 1:
            return "Little change to the side’s chance"
        return f"Roughly {count(points, 'point')} more to the side’s chance"


def advice_on(fight: Fight, blows: Iterable[Struck] = ()) -> list[Advice]:
    """`blows` are those of this turn so far, which say what would be a team attack."""
    best, *others = suggestions(fight, blows)
    advice = [_advice(one, fight) for one in (best, *filter(_is_worth_offering, others))]
    # Going on with a trip, and setting out on it again, are one thing to a reader.
    said = [(one.action, one.then) for one in advice]
    return [
        one
        for n, one in enumerate(advice)
        if said[n] not in said[:n] and (one.action, "") not in said[:n]
    ]


def _is_worth_offering(one: Suggestion) -> bool:
    """After the best, not a last resort: a hopeless attack, or one on a friend under control."""
    if not isinstance(attack := one.deed, MakeAttack) or one.choice.gain:
        return True
    if one.stage[attack.targets[0]].own_side == acting(one.stage).side:
        return False
    return not _is_hopeless(_first_odds(attack, one.stage))


def _first_odds(attack: MakeAttack, fight: Fight) -> dict[Outcome, Fraction]:
    return attack_odds(attack.plans(fight)[attack.targets[0]])


def _is_hopeless(odds: dict[Outcome, Fraction]) -> bool:
    return 1 - odds[Outcome.MISS] - odds[Outcome.UNHARMED] < _SLIM


def _advice(one: Suggestion, fight: Fight) -> Advice:
    command, gain, action = one.command, one.choice.gain, _action(one.command, fight)
    if barrier := _barrier_in_the_way(one, fight):
        reason = " ".join((f"{barrier} is in the way.", *_ends(one)))
        return Advice(command, action, reason, "", None, _odds(command, fight))
    then = "" if one.deed == command else _action(one.deed, one.stage)
    reason = " ".join((*_means(one), *_ends(one))) or _PURPOSES.get(one.deed.kind, "")
    return Advice(command, action, reason, then, gain, _odds(one.deed, one.stage))


def _barrier_in_the_way(one: Suggestion, fight: Fight) -> str:
    match command := one.command:
        case MakeAttack(targets=(whom,)) if is_barrier(fight[whom]):
            return fight[whom].label
        case WorkOn() if fight.active:
            door = command.job(fight, fight.active).serves
            return door.label if isinstance(door, Opening) else ""
    return ""


def _action(command: FightCommand, fight: Fight) -> str:
    if isinstance(command, RunChase):
        chase = chase_by(fight, command.pursuer)
        return f"Roll the chase: {fight[chase.pursuer].label} after {fight[chase.quarry].label}"
    actor = acting(fight)
    whom = listed(fight[who].label for who in command.people_named if who != actor.id)
    match command:
        case MakeAttack(using=using, second=second, boosts=boosts):
            team = ", as a team attack" if Situation.TEAM_ATTACK in command.situations else ""
            pulled = {None: "", True: ", pulled", False: ", at full force"}[command.pull]
            bought = "".join(f", spending an E-point on the {purpose} roll" for purpose in boosts)
            means = "unarmed" if using == UNARMED.name else f"with {using}"
            return f"Attack {whom} {means}{second and f' and {second}'}{team}{pulled}{bought}"
        case UsePower():
            return _use(command, actor, whom)
        case Move():
            return _move(command, fight, actor)
        case WorkOn():
            return _work(command, fight, actor)
        case Take():
            return f"Pick up {whom}"
        case SetStanding(standing=standing):
            return "Flee" if standing is Standing.FLED else "Surrender"
    deed = _DEEDS.get(command.kind) or sentence_case(command.kind)
    thing = getattr(command, "power", "") or getattr(command, "weapon", "")
    return " ".join(filter(None, (deed, whom, whom and thing and "with", thing)))


def _use(use: UsePower, actor: Combatant, whom: str) -> str:
    if use.zone and not use.power_of(actor).terrain:
        return f"Use {use.power} to {f'move {whom}' if whom else 'go'} to {use.zone}"
    on = whom or use.zone
    return f"Use {use.power}{on and f' on {on}'}{use.copy and f', copying {use.copy}'}"


def _move(move: Move, fight: Fight, actor: Combatant) -> str:
    route = move.route(fight, actor)
    cost = count(route.actions_left + 1, "action") if route.actions else "free"
    if route.to == route.traveller.zone:
        return f"{'Go aloft' if route.aloft else 'Land'} ({cost})"
    if brought := listed(fight[who].label for who in route.bringing):
        return f"Bring {brought} to {route.to} ({cost})"
    return f"{'Fly' if route.aloft else 'Move'} to {route.to} ({cost})"


def _work(work: WorkOn, fight: Fight, actor: Combatant) -> str:
    job = work.job(fight, actor)
    if isinstance(job.serves, Opening):
        return f"Pick the lock of {job.name}"
    return f"Work on {'stopping ' if isinstance(job.serves, ActiveCountdown) else ''}“{job.name}”"


def _means(one: Suggestion) -> Iterator[str]:
    """What the deed does."""
    fight, deed = one.stage, one.deed
    actor = fight.active
    match deed:
        case MakeAttack(targets=(whom, *_)) if actor:
            target = fight[whom]
            yield _aim_of(deed, fight, target)
            for bane in banes_in(fight, actor, target, find_attack(fight, actor, deed.using)):
                yield f"A hit also exposes {target.label} to {bane.title}, a vulnerability."
        case Ram(target=whom):
            yield f"It should cost {fight[whom].label} more than it costs the vehicle."
        case Move(aloft=True):
            yield "Only a flier reaches a flier in melee."
        case Move(to=""):
            yield "The trip is begun."
        case _ if actor and (name := getattr(deed, "power", "")):
            yield from (what_it_does(p, stunts=False) for p in actor.powers if p.name == name)
        case _ if deed.kind == "grapple":
            yield _PURPOSES[deed.kind]


def _aim_of(attack: MakeAttack, fight: Fight, target: Combatant) -> str:
    odds = _first_odds(attack, fight)
    fatal = sum(odds.get(outcome, 0) for outcome in _FATAL)
    drops = sum(chance for outcome, chance in odds.items() if outcome.drops)
    if not target.track.is_person:
        return f"It is the best way to break {target.label}."
    if 2 * fatal >= 1:
        return f"It will probably kill {target.label}."
    if fatal >= _A_REAL_RISK and 2 * fatal >= drops:
        return f"If it puts {target.label} out of the fight, it will probably kill."
    if _is_hopeless(odds):
        return f"It is unlikely to hurt {target.label}, but nothing at hand is likelier."
    return f"It is the best way to put {target.label} out of the fight."


def _ends(one: Suggestion) -> Iterator[str]:
    """What it is for."""
    choice, fight = one.choice, one.stage
    match choice.why:
        case Duty() as duty if (actor := fight.active) and choice.deed:
            target, zone = fight[choice.deed.target or actor.id], choice.way.zone
            yield _DUTIES[duty].format(actor=actor.label, target=target.label, zone=zone)
        case PlanAim(serves=Countdown(name=name)):
            yield f"It is the way to stop “{name}”."
        case PlanAim(serves=Goal() as goal):
            yield _goal(goal)


def _goal(goal: Goal) -> str:
    if goal.defeat:
        return f"The goal is to defeat {goal.defeat}."
    if goal.brought:
        return f"The goal is to bring {goal.brought} to {goal.to}."
    return f"“{goal.task_name}” is {'the' if goal.wins else 'a'} goal."


def _odds(command: FightCommand, fight: Fight) -> dict[str, Fraction]:
    """Of several targets, the first's."""
    match command:
        case Move() | EndTurn() | SetStanding():
            return {}
        case MakeAttack(targets=(whom, *_), second=""):
            odds = _first_odds(command, fight)
            return {f"{fight[whom].label} is {OUTCOMES[o]}": p for o, p in odds.items() if p}
        case UsePower(targets=(first, _, *_)):
            return endings(replace(command, targets=(first,)), fight)
    return endings(command, fight)
