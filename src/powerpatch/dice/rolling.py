"""Tables on which dice really fall: the part they share, and the one that is plainly random."""

from abc import abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from itertools import product
from random import Random

from powerpatch.dice.chances import chance_to_improve, total_weights, with_edge
from powerpatch.dice.contest import Contest, Roll, Terms, Verdict, keep_higher, reroll_order
from powerpatch.dice.events import Contested, Event, Rolled, Thrown
from powerpatch.dice.pool import SIDES
from powerpatch.dice.questions import RerollOffer
from powerpatch.dice.table import Table, time_from

Faces = tuple[int, ...]
Totals = tuple[int, int]

_MOST_LISTED = 5


class NotingTable(Table):
    """Keeps what it is told, and who plays each part in a rule."""

    def __init__(self) -> None:
        self.events: list[Event] = []
        self._roles: Mapping[str, str] = {}

    def note(self, event: Event) -> None:
        self.events.append(event)

    @contextmanager
    def casting(self, roles: Mapping[str, str]) -> Iterator[None]:
        outer, self._roles = self._roles, roles
        try:
            yield
        finally:
            self._roles = outer


class RollingTable(NotingTable):
    """Plays contests out die by die and keeps the working. Subclasses supply the answers."""

    @abstractmethod
    def _faces(self, who: str, purpose: str, number: int, sides: int, edge: bool = False) -> Faces:
        """The faces of one throw, or just their total."""

    @abstractmethod
    def _accepts(self, offer: RerollOffer) -> bool:
        """Whether the roller spends an E-point."""

    def _gather(self) -> None:
        """Called before faces are first relied on, so that people can be asked for many at once."""

    def contest(self, contest: Contest) -> Verdict:
        actor, opponent, terms = contest.actor, contest.opponent, contest.terms
        rerolled = (False, False)
        while True:
            ours, theirs = self._roll(actor), self._roll(opponent)
            self._gather()
            self.events += (ours, theirs)
            totals = (ours.total, theirs.total)
            if actor.points or opponent.points:
                totals, rerolled = self._exchange((actor, opponent), terms, totals, rerolled)
            degree = terms.degree(totals)
            self.events.append(Contested(ours.who, theirs.who, actor.purpose, totals, degree))
            if not terms.repeats(degree):
                return Verdict(degree, rerolled)

    def totals(self, rolls: Sequence[Roll]) -> list[tuple[int, bool]]:
        return [
            self._offer_alone(roll, total)
            for roll, total in zip(rolls, self._roll_together(rolls), strict=True)
        ]

    def throw(self, who: str, purpose: str, number: int = 1, sides: int = SIDES) -> int:
        return self._throw(who, purpose, number, sides)

    def timer(self, who: str, purpose: str, number: int = 1, plus: int = 0, unit: int = 1) -> int:
        return time_from(self._throw(who, purpose, number, SIDES, plus, unit), plus, unit)

    def _who(self, role: str) -> str:
        return self._roles.get(role, role)

    def _throw(
        self, who: str, purpose: str, number: int, sides: int, plus: int = 0, unit: int = 0
    ) -> int:
        who = self._who(who)
        faces = self._faces(who, purpose, number, sides)
        self._gather()
        self.note(Thrown(who, purpose, number, sides, faces, plus, unit))
        return sum(faces)

    def _roll_together(self, rolls: Sequence[Roll], reroll: bool = False) -> list[int]:
        rolled = [self._roll(roll, reroll) for roll in rolls]
        self._gather()
        self.events += rolled
        return [event.total for event in rolled]

    def _roll(self, roll: Roll, reroll: bool = False) -> Rolled:
        who, purpose, dice = self._who(roll.who), roll.purpose, roll.pool.dice
        if dice.number and dice.best_of == 1 and not dice.edge:  # nearly every roll
            faces = self._faces(who, purpose, dice.number, SIDES)
            total = dice.total(sum(faces))
            return Rolled(who, purpose, roll.pool, (faces,), total, (), reroll, roll.called)
        throws: tuple[Faces, ...] = ()
        edge: Faces = ()
        best = 0
        for _ in range(dice.best_of if dice.number else 0):
            faces = self._faces(who, purpose, dice.number, SIDES, dice.edge)
            throws += (faces,)
            if dice.edge:
                edge += self._faces(who, f"{purpose} edge", 1, SIDES)
            best = max(best, with_edge(faces, edge[-1]) if dice.edge else sum(faces))
        return Rolled(who, purpose, roll.pool, throws, dice.total(best), edge, reroll, roll.called)

    def _exchange(
        self, rolls: tuple[Roll, Roll], terms: Terms, totals: Totals, before: tuple[bool, bool]
    ) -> tuple[Totals, tuple[bool, bool]]:
        """Offer each side the one reroll that it gets in a contest, unless it took it `before`."""
        rerolled = list(before)
        first = terms.degree(totals)
        for side in reroll_order(first):
            roll, degree = rolls[side], terms.degree(totals)
            may_reroll = roll.points and not rerolled[side] and not terms.repeats(degree)
            if may_reroll and terms.could_improve(side, totals):
                chance = float(chance_to_improve(terms, side, totals))
                who, urgent = self._who(roll.who), degree in roll.rerolls_on
                offer = RerollOffer(
                    who,
                    roll.purpose,
                    totals[side],
                    totals[1 - side],
                    chance,
                    urgent,
                    called=roll.called,
                )
                if self._accepts(offer):
                    rerolled[side] = True
                    totals = keep_higher(totals, side, self._roll_together([roll], True)[0])
            if terms.degree(totals) is first:
                break
        return totals, (rerolled[0], rerolled[1])

    def _offer_alone(self, roll: Roll, total: int) -> tuple[int, bool]:
        """With no one total to beat, a reroll is never urgent: it waits on the card."""
        if not roll.points or total == roll.pool.dice.highest:
            return total, False
        weights = total_weights(roll.pool.dice)
        chance = sum(w for new, w in weights.items() if new > total) / sum(weights.values())
        offer = RerollOffer(self._who(roll.who), roll.purpose, total, None, chance, urgent=False)
        if not self._accepts(offer):
            return total, False
        return max(total, *self._roll_together([roll], reroll=True)), True


@cache
def _every_throw(number: int) -> list[Faces]:
    """Drawing a whole throw from a list is quicker than drawing its dice one by one."""
    return list(product(range(1, SIDES + 1), repeat=number))


class RandomTable(RollingTable):
    """Random dice and no people: each character takes exactly the rerolls that it would ask for."""

    def __init__(self, seed: int | None = None) -> None:
        super().__init__()
        self._random = Random(seed)

    def pick(self, options: int) -> int:
        return self._random.randrange(options)

    def _faces(self, who: str, purpose: str, number: int, sides: int, edge: bool = False) -> Faces:
        if sides == SIDES and number <= _MOST_LISTED:
            throws = _every_throw(number)
            return throws[int(self._random.random() * len(throws))]
        return tuple(self._random.choices(range(1, sides + 1), k=number))

    def _accepts(self, offer: RerollOffer) -> bool:
        return offer.urgent
