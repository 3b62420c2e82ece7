"""Finding a fight's odds: racing each side's plans, and playing on until the answer is precise.

Every choice here is made between rounds of fights, so how they are shared out changes no result.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from powerpatch.simulation.effort import SimulationEffort
from powerpatch.simulation.tactics.plans import Plan, plan_of, plans_for
from powerpatch.simulation.tally import Estimate, Tally
from powerpatch.simulation.trial import Trial

_FIRST_HEAT, _FIRST_CHALLENGE = 40, 12  # fights
_RIVALS_SHARE = 0.3  # the most that one gets in a race, of the fights of the chosen plan
_FAR_BETTER = 3  # times the precision
_MOST_FOR_A_RIVAL = 1000  # fights, which tell apart any two plans that a GM would


class Batch(NamedTuple):
    """Some of a seed's fights, by their numbers."""

    trial: Trial
    fights: range


# Plays these. It gives each part's tally with its batch's place, and `None` while it waits.
Play = Callable[[Sequence[Batch]], Iterable[tuple[int, Tally] | None]]
_Plans = tuple[Plan, ...]  # one for each side


@dataclass(frozen=True)
class Forecast:
    trial: Trial  # with the plans that were chosen
    tally: Tally
    seed: int
    die_by_die: bool = False
    raced: Mapping[str, Mapping[Plan, Tally]] = field(default_factory=dict)  # by side


class Study:
    """`watch` is told of each part that is played, and can stop it all by raising."""

    def __init__(
        self,
        trial: Trial,
        effort: SimulationEffort,
        seed: int,
        play: Play,
        die_by_die: bool = False,
        watch: Callable[["Study"], None] = lambda study: None,
    ) -> None:
        self._trial, self.effort, self._seed, self._die_by_die = trial, effort, seed, die_by_die
        self._play, self._watch = play, watch
        self._candidates = [
            (plan_of(trial.fight, side, own),) if own.plan else plans_for(trial.fight, side, own)
            for side, own in trial.tactics.items()
        ]
        self._chosen: _Plans = tuple(plans[0] for plans in self._candidates)
        self._tallies: dict[_Plans, Tally] = {}
        self._looked_at = 0  # fights
        self._is_a_variant = False

    def as_a_variant(self, favoured: Trial, races: bool = True) -> "Study":
        """Begin with the plans of a like fight, and race only to catch one that is far better."""
        names = {side: own.plan for side, own in favoured.tactics.items()}
        self._is_a_variant = True
        self._chosen = tuple(
            next((plan for plan in plans if plan.name == names.get(side)), plans[0])
            for side, plans in zip(self._trial.sides, self._candidates, strict=True)
        )
        if not races:
            self._candidates = [(plan,) for plan in self._chosen]
        return self

    def run(self, is_settled: Callable[[Tally], bool] = lambda tally: False) -> Forecast:
        """Stop short of the precision once `is_settled`. Another run goes on from there."""
        while (done := self._looked_at) < (wanted := self.wanted):
            if done and not self.effort.fights and is_settled(self._tallies[self._chosen]):
                break
            has_choices = self.has_plans_to_race or not self.effort.fights
            fights = self.effort.next_look(done, wanted) if has_choices else wanted
            self._race(fights)
            self._play_up_to({self._chosen: fights})
            self._looked_at = fights
        assert (forecast := self.so_far)  # noqa: RUF018
        return forecast

    @property
    def has_plans_to_race(self) -> bool:
        return any(len(plans) > 1 for plans in self._candidates)

    @property
    def done(self) -> int:
        return self._fights_of(self._chosen)

    @property
    def wanted(self) -> int:
        if not (tally := self._tallies.get(self._chosen)):
            return self.effort.wanted([0.5])
        counts = (*map(tally.wins, self._trial.sides), tally.lost)
        return self.effort.wanted(count / tally.fights for count in counts)

    @property
    def so_far(self) -> Forecast | None:
        if self._chosen not in self._tallies:
            return None
        raced = {
            side: {
                plans[place]: self._tallies[plans]
                for plans in self._rivals(place)
                if plans in self._tallies
            }
            for place, side in enumerate(self._trial.sides)
        }
        trial, tally = self._following(self._chosen), self._tallies[self._chosen]
        return Forecast(trial, tally, self._seed, self._die_by_die, raced)

    def _race(self, fights: int) -> None:
        """Each side in turn answers the others, until none changes or they go round in circles."""
        sides = self._trial.sides
        places = sorted(range(len(sides)), key=lambda place: sides[place] != self._trial.main_side)
        racing = [place for place in places if len(self._candidates[place]) > 1]
        answer = self._far_better if self._is_a_variant else self._best_answer
        for _ in range(2):
            before = self._chosen
            for place in racing:
                self._chosen = answer(place, fights)
            if self._chosen == before:
                return
        first = min(_FIRST_CHALLENGE if self._is_a_variant else _FIRST_HEAT, fights)
        self._play_up_to({plans: first for place in racing for plans in self._rivals(place)})

    def _far_better(self, place: int, fights: int) -> _Plans:
        """A rival goes on while it has a fair hope of that, and must then lead on equal fights."""
        side, (usual, *rivals) = self._trial.sides[place], self._rivals(place)
        self._play_up_to({usual: fights})
        to_beat = self._tallies[usual].odds_of(side).value + _FAR_BETTER * self.effort.within
        wanted = dict.fromkeys(rivals, min(_FIRST_CHALLENGE, fights)) if to_beat < 1 else {}
        hopeful: dict[_Plans, float] = {}
        while wanted:
            self._play_up_to(wanted)
            odds = {plans: self._tallies[plans].odds_of(side) for plans in rivals}
            hopeful = {p: o.value for p, o in odds.items() if (o.value + o.high) / 2 > to_beat}
            wanted = self._doubled(hopeful, fights)
        return max(hopeful, key=hopeful.__getitem__, default=usual)

    def _best_answer(self, place: int, fights: int) -> _Plans:
        """Each heat doubles the fights of the plans that might still be clearly the best."""
        side, rivals, slack = self._trial.sides[place], self._rivals(place), self.effort.within
        most = min(max(int(fights * _RIVALS_SHARE), _FIRST_HEAT), fights, _MOST_FOR_A_RIVAL)
        wanted = dict.fromkeys(rivals, min(_FIRST_HEAT, most))
        while True:
            self._play_up_to(wanted)
            odds = {plans: self._tallies[plans].odds_of(side) for plans in rivals}
            best = max(rivals, key=lambda plans: _cautiously(odds[plans]))
            close = [
                plans
                for plans in rivals
                if plans != best and odds[plans].less(odds[best]).high > slack
            ]
            if not (close and (wanted := self._doubled([best, *close], most))):
                return best

    def _doubled(self, some: Iterable[_Plans], most: int) -> dict[_Plans, int]:
        return {p: min(2 * fights, most) for p in some if (fights := self._fights_of(p)) < most}

    def _rivals(self, place: int) -> list[_Plans]:
        """What is chosen, and then the same with each of one side's other plans."""
        chosen = self._chosen
        others = (plan for plan in self._candidates[place] if plan != chosen[place])
        return [chosen, *((*chosen[:place], plan, *chosen[place + 1 :]) for plan in others)]

    def _play_up_to(self, wanted: Mapping[_Plans, int]) -> None:
        short = [plans for plans, fights in wanted.items() if self._fights_of(plans) < fights]
        batches = [Batch(self._following(p), range(self._fights_of(p), wanted[p])) for p in short]
        for part in self._play(batches):
            if part:
                plans, tally = short[part[0]], part[1]
                self._tallies[plans] = tally + old if (old := self._tallies.get(plans)) else tally
            self._watch(self)

    def _fights_of(self, plans: _Plans) -> int:
        return self._tallies[plans].fights if plans in self._tallies else 0

    def _following(self, plans: _Plans) -> Trial:
        tactics = zip(self._trial.tactics.items(), plans, strict=True)
        chosen = {side: replace(own, plan=plan.name) for (side, own), plan in tactics}
        return replace(self._trial, tactics=chosen)


def _cautiously(odds: Estimate) -> float:
    """So that a few lucky fights do not unseat a plan that has been tried many times."""
    return (odds.value + odds.low) / 2
