"""Chases, on wheels, wings or foot (V5)."""

from dataclasses import dataclass, replace

from powerpatch.base.errors import Refusal
from powerpatch.dice.contest import Degree
from powerpatch.dice.rating import Modifier
from powerpatch.dice.table import Table
from powerpatch.rules.attributes import Attribute, Purpose
from powerpatch.rules.combat.attacks.contests import Contender, contend
from powerpatch.rules.combat.attacks.reach import mover
from powerpatch.rules.combat.commands.impacts import speed_of
from powerpatch.rules.combat.commands.roster import with_standing
from powerpatch.rules.combat.state.body import out_of_turn
from powerpatch.rules.combat.state.combatant import Combatant, Standing
from powerpatch.rules.combat.state.fight import Chase, Fight, FightCommand
from powerpatch.rules.combat.state.placing import place
from powerpatch.rules.combat.state.ratings import pool_of, rating_of
from powerpatch.rules.combat.turns.progress import move_on
from powerpatch.rules.combat.turns.staging import with_chase
from powerpatch.rules.command import Someone
from powerpatch.rules.scenes.chases import CAUGHT, ESCAPED, STARTING_GAP, Pursuit
from powerpatch.rules.vehicles.commands.driving import maneuvering
from powerpatch.rules.vehicles.events import Befell, GapChanged, Incident
from powerpatch.rules.vehicles.hull import Hull

_FASTER = Modifier("faster", 1)
_STEPS_GAINED = {
    Degree.CRITICAL: 2,
    Degree.SUCCESS: 1,
    Degree.TIE: 0,
    Degree.FAILURE: -1,
    Degree.CRITICAL_FAILURE: -2,
}


def gap_after(gap: int, pursuers_degree: Degree) -> int:
    """A win moves the gap one step, and a critical two."""
    return min(max(gap - _STEPS_GAINED[pursuers_degree], CAUGHT), ESCAPED)


def can_run(fight: Fight, party: Combatant) -> bool:
    if isinstance(party.track, Hull):
        return party.track.pilot(fight, party) is not None
    return fight.is_at_large(party)


def settled_without_a_roll(fight: Fight, chase: Chase) -> Incident | None:
    """A pursuer that cannot move drops out, and a quarry that cannot is caught (V5)."""
    if not can_run(fight, fight[chase.pursuer]):
        return Incident.DROPPED_OUT
    return None if can_run(fight, fight[chase.quarry]) else Incident.RUN_DOWN


def chase_by(fight: Fight, pursuer: str) -> Chase:
    ids = (fight[pursuer].id, mover(fight, pursuer).id)
    for chase in fight.running_chases:
        if chase.pursuer in ids:
            return chase
    raise Refusal(f"{fight[pursuer].label} is not chasing anyone.")


@dataclass(frozen=True, kw_only=True)
class StartChase(FightCommand):
    """A runner or flier goes by Agility, or by the movement power that it `uses`."""

    pursuer: Someone
    quarry: Someone
    gap: int = STARTING_GAP
    pursuer_uses: str = ""
    quarry_uses: str = ""

    def apply(self, fight: Fight, table: Table) -> Fight:
        uses = (self.pursuer_uses, self.quarry_uses)
        fight = with_chase(fight, Pursuit(self.pursuer, self.quarry, self.gap, *uses))
        table.note(Befell(Incident.CHASE_BEGAN, fight.chases[-1].pursuer, fight.chases[-1].quarry))
        return fight


@dataclass(frozen=True, kw_only=True)
class RunChase(FightCommand):
    """This turn's contest of a chase. With `end_turn`, nobody else acts before the next turn."""

    pursuer: Someone
    end_turn: bool = False

    def apply(self, fight: Fight, table: Table) -> Fight:
        chase, fight = chase_by(fight, self.pursuer), self.take(fight, table)
        goes_on = any(other.pursuer == chase.pursuer for other in fight.chases)
        if self.end_turn and (goes_on or (fight[chase.quarry].escaped and not fight.is_over)):
            return move_on(fight.with_fields(queue=()), table, even_if_over=True)
        return move_on(fight, table) if fight.active and not fight.active.can_act else fight

    def take(self, fight: Fight, table: Table) -> Fight:
        chase = chase_by(fight, self.pursuer)
        if incident := settled_without_a_roll(fight, chase):
            table.note(Befell(incident, chase.pursuer, chase.quarry))
            fight = fight.with_fields(chases=tuple(c for c in fight.running_chases if c != chase))
            return _caught_up(fight, chase) if incident is Incident.RUN_DOWN else fight
        if fight.turn and chase.turn == fight.turn:
            raise Refusal("This turn’s contest has been rolled. The next one comes next turn.")
        fight, degree = contend(fight, *self.sides(fight), table)
        gap = gap_after(chase.gap, degree)
        table.note(GapChanged(chase.pursuer, chase.quarry, chase.gap, gap))
        loser = {Degree.CRITICAL: chase.quarry, Degree.CRITICAL_FAILURE: chase.pursuer}.get(degree)
        if loser:
            table.note(Befell(Incident.MAY_CRASH, loser))
        chases = [other for other in fight.running_chases if other != chase]
        if CAUGHT < gap < ESCAPED:
            chases.append(replace(chase, gap=gap, turn=fight.turn))
        fight = fight.with_fields(chases=tuple(chases))
        if gap == CAUGHT:
            fight = _caught_up(fight, chase)
        pursuers = (fight[other.pursuer] for other in chases if other.quarry == chase.quarry)
        if gap == ESCAPED and not any(can_run(fight, pursuer) for pursuer in pursuers):
            fight = with_standing(fight, fight[chase.quarry], Standing.FLED, table, escaped=True)
        return fight

    def sides(self, fight: Fight) -> tuple[Contender, Contender]:
        """Maneuver ratings, with +1 PL to the side of higher Speed."""
        chase = chase_by(fight, self.pursuer)
        pursuer, quarry = fight[chase.pursuer], fight[chase.quarry]
        if incident := settled_without_a_roll(fight, chase):
            stuck, fate = (
                (quarry, "is caught") if incident is Incident.RUN_DOWN else (pursuer, "drops out")
            )
            raise Refusal(f"{stuck.label} cannot move, and {fate} with no roll.")
        ours, our_speed = _running(fight, pursuer, chase.pursuer_uses, quarry)
        theirs, their_speed = _running(fight, quarry, chase.quarry_uses, pursuer)
        return _paced(ours, our_speed > their_speed), _paced(theirs, their_speed > our_speed)


@dataclass(frozen=True, kw_only=True)
class EndChase(FightCommand):
    """Call a chase off."""

    pursuer: Someone

    def apply(self, fight: Fight, table: Table) -> Fight:
        chase = chase_by(fight, self.pursuer)
        table.note(Befell(Incident.CHASE_CALLED_OFF, chase.pursuer, chase.quarry))
        return fight.with_fields(chases=tuple(c for c in fight.running_chases if c != chase))


def _caught_up(fight: Fight, chase: Chase) -> Fight:
    """At a gap of 0 the two share a zone (Z6)."""
    pursuer, zone = fight[chase.pursuer], fight[chase.quarry].zone
    return fight if pursuer.zone == zone else place(fight, pursuer.id, zone, pursuer.aloft)


def _running(fight: Fight, party: Combatant, uses: str, rival: Combatant) -> tuple[Contender, int]:
    """A party's roll and its Speed. A power that has stopped working leaves it on foot."""
    if isinstance(party.track, Hull):
        return maneuvering(fight, party, Purpose.TASK, rival), speed_of(fight, party)
    power = next((power for power in party.powers if power.name == uses), None)
    speed = max(speed_of(fight, party), rating_of(party, power).level if power else 0)
    pool = pool_of(party, power or Attribute.AGILITY, Purpose.TASK)
    return Contender(party.id, Purpose.TASK, pool), speed


def _paced(side: Contender, faster: bool) -> Contender:
    """The contest is nobody's action, so a daze does not reach it (D2)."""
    pool = out_of_turn(side.pool)
    return side._replace(pool=pool.modified(_FASTER) if faster else pool)
