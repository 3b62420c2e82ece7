"""What matters here: how a side's odds change without each combatant, power or arrival."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import partial

from powerpatch.dice.rolling import RandomTable
from powerpatch.rules.characters.character import Power
from powerpatch.rules.combat.commands.roster import Remove
from powerpatch.rules.combat.state.combatant import Combatant
from powerpatch.rules.combat.state.fight import Fight
from powerpatch.rules.combat.state.track import Carrier
from powerpatch.rules.combat.turns.progress import carry_out
from powerpatch.simulation.effort import SimulationEffort
from powerpatch.simulation.report import Report
from powerpatch.simulation.running import Simulator
from powerpatch.simulation.study import Study
from powerpatch.simulation.tally import Estimate, Tally
from powerpatch.simulation.trial import Trial
from powerpatch.simulation.wording import has_mechanics

_AS_IT_IS = 2  # times the fights, since its error is in every change
_CLEAR = 2  # a change this many times its own margin needs no more fights
_SLIGHT = 3  # nor does one that is surely less than this many times the precision


class Kind(StrEnum):
    COMBATANT = "combatant"
    POWER = "power"
    ARRIVAL = "arrival"


@dataclass(frozen=True)
class Factor:
    kind: Kind
    name: str
    side: str
    without: Fight
    note: str = ""  # what else goes with it


@dataclass(frozen=True)
class Influence:
    kind: Kind
    name: str
    side: str
    note: str
    win: Estimate  # without it
    change: Estimate
    fights: int

    @property
    def is_clear(self) -> bool:
        """Whether sampling error alone would seldom give such a change."""
        return self.change.low > 0 or self.change.high < 0


@dataclass(frozen=True)
class Matters:
    side: str
    report: Report  # of the fight as it is
    factors: int  # of which some may not be weighed yet
    influences: tuple[Influence, ...] = ()  # the greatest first

    @property
    def win(self) -> Estimate:
        return self.report.sides[self.side].win

    @property
    def fights(self) -> int:
        """The most that any factor took."""
        return max((one.fights for one in self.influences), default=0)


def weigh(
    trial: Trial,
    side: str,
    simulator: Simulator,
    effort: SimulationEffort,
    seed: int,
    watch: Callable[[Study], None] = lambda study: None,
) -> Iterator[Matters]:
    """What has been found, after each factor and now and then between. The last is the whole."""
    factors = factors_of(trial.fight)
    as_it_is = simulator.study(trial, effort.times(_AS_IT_IS), seed, watch=watch).run()
    found, weighed = Matters(side, Report.of(as_it_is), len(factors)), dict[int, Influence]()

    def with_influence(place: int, win: Estimate, change: Estimate, fights: int) -> Matters:
        factor = factors[place]
        named = factor.kind, factor.name, factor.side, factor.note
        weighed[place] = Influence(*named, win, change, fights)
        ranks = sorted(weighed, key=lambda place: (-abs(weighed[place].change.value), place))
        return replace(found, influences=tuple(weighed[place] for place in ranks))

    fought = [place for place, factor in enumerate(factors) if not factor.without.is_over]
    for place, factor in enumerate(factors):
        if place not in fought:
            certain = Estimate(*[float(factor.without.winner == side)] * 3)
            found = with_influence(place, certain, certain.less(found.win), 0)
    yield found
    trials = [trial.varied(factors[place].without) for place in fought]
    is_clear = partial(_is_clear, side, as_it_is.tally, _SLIGHT * effort.within)
    for done in simulator.forecasts(trials, as_it_is, effort, is_clear):
        if done:
            tally = done[1].tally
            change = tally.change_from(as_it_is.tally, side)
            found = with_influence(
                fought[done[0]], found.win.moved_by(change), change, tally.fights
            )
        yield found


def _is_clear(side: str, as_it_is: Tally, slight: float, tally: Tally) -> bool:
    change = tally.change_from(as_it_is, side)
    return not slight - change.margin < abs(change.value) <= _CLEAR * change.margin


def factors_of(fight: Fight) -> list[Factor]:
    """Copies on one side go together. Bystanders and objects are the scene itself, and stay."""
    groups: dict[tuple[str, str], list[Combatant]] = {}
    for one in fight.everyone:
        if one.is_present and (one.takes_turns or isinstance(one.track, Carrier)):
            groups.setdefault((one.group or one.id, one.true_side), []).append(one)
    people = [_absence(fight, copies) for copies in groups.values()]
    powers = [
        _loss(fight, copies, power)
        for copies in groups.values()
        for power in copies[0].sheet.powers
        if has_mechanics(power)
    ]
    return people + powers


def _absence(fight: Fight, copies: list[Combatant]) -> Factor:
    """A vehicle takes its occupants along. A goal that is left with nobody to name goes too."""
    seats = [seat for c in copies if isinstance(c.track, Carrier) for seat in c.track.seats]
    gone = {*(c.id for c in copies), *(seat.who for seat in seats)}
    goals = tuple(a for a in fight.goals if not (a.subjects and gone.issuperset(a.subjects)))
    arrivals = (
        replace(arrival, combatants=tuple(c for c in arrival.combatants if c.id not in gone))
        for arrival in fight.arrivals
    )
    chases = tuple(chase for chase in fight.chases if not gone & {chase.pursuer, chase.quarry})
    without = fight.with_fields(
        goals=goals,
        arrivals=tuple(arrival for arrival in arrivals if arrival.combatants),
        chases=chases,
    )
    for one in fight.combatants:
        if one.id in gone and one.id in without:
            without = carry_out(Remove(who=one.id), without, RandomTable(0))
    also = ["those aboard"] if seats else []
    if goals != fight.goals:
        also.append("the goal that names them")
    if chases != fight.chases:
        also.append("their chase")
    kind = Kind.COMBATANT if copies[0].id in fight else Kind.ARRIVAL
    note = f"and {' and '.join(also)}" if also else ""
    return Factor(kind, _name(fight, copies), copies[0].true_side, without, note)


def _loss(fight: Fight, copies: list[Combatant], power: Power) -> Factor:
    """It is switched off as a limitation would do it, so the rules say what goes with it."""
    ids, limited = {c.id for c in copies}, replace(power, limitations=("It is left out.",))

    def deprived(one: Combatant) -> Combatant:
        if one.id not in ids:
            return one
        powers = tuple(limited if own.name == power.name else own for own in one.sheet.powers)
        one = replace(one, sheet=replace(one.sheet, powers=powers))
        one = one.with_access(switched_off=(*one.status.access.switched_off, power.name))
        return replace(one, aloft=one.aloft and one.can_fly)

    def kept(who: str, uses: str) -> str:
        return "" if who in ids and uses == power.name else uses

    chases = tuple(
        replace(
            c,
            pursuer_uses=kept(c.pursuer, c.pursuer_uses),
            quarry_uses=kept(c.quarry, c.quarry_uses),
        )
        for c in fight.chases
    )
    without = fight.map_combatants(deprived).with_fields(chases=chases)
    name = f"{power.name} of {_name(fight, copies)}"
    return Factor(Kind.POWER, name, copies[0].true_side, without)


def _name(fight: Fight, copies: list[Combatant]) -> str:
    first = copies[0]
    name = first.label if len(copies) == 1 else f"{len(copies)} × {first.sheet.name}"
    for arrival in fight.arrivals:
        if any(c.id == first.id for c in arrival.combatants):
            when = f"on turn {arrival.turn}" if arrival.turn else f"with “{arrival.countdown}”"
            return f"{name}, due {when}"
    return name
