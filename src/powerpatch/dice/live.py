"""The table of live play: recorded answers first, then typed dice, then people or chance."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace

from powerpatch.base.errors import Refusal
from powerpatch.dice.contest import EXTRA_LEVEL, Contest, Roll, Verdict
from powerpatch.dice.events import Event, Rolled, Upkeep
from powerpatch.dice.questions import Answer, DiceWanted, Question, RerollOffer
from powerpatch.dice.rolling import Faces, RandomTable


class Suspended(Exception):
    """The rule cannot go on until someone gives the table's open answers."""


class Diverged(Exception):
    """On replay the rule asked something other than what was recorded."""


class LiveTable(RandomTable):
    """Records every answer, so that a rule can be stopped and later run again from its start.

    `typed` dice go to the first rolls asked for, up to the game's own upkeep, but never to a
    reroll, which was not foreseen when they were typed. If they no longer fit once the rule has
    been resumed, they are `set_aside` and the roll is asked for. With `asks_people` off, the table
    rolls for everyone and declines every offer.

    A late reroll buys one roll. So the answers that followed it the first time are `kept`, and each
    is given again if its question comes up again.
    """

    def __init__(
        self,
        recorded: Sequence[Answer] = (),
        *,
        typed: Sequence[str] = (),
        kept: Sequence[Answer] = (),
        seed: int | None = None,
        asks_people: bool = True,
        rolls_own_dice: Callable[[str], bool] = lambda who: False,
    ) -> None:
        super().__init__()
        self._seed = seed
        self.answers: list[Answer] = []
        self.typed = list(typed)
        self.kept = list(kept)
        self.set_aside: list[str] = []
        self.rolls_own_dice = rolls_own_dice
        self._recorded = recorded
        self._asks_people = asks_people
        self.in_upkeep = False
        self._waiting = False
        self._called, self._rerolling = "", False  # of the rating that is being rolled
        self._sides: tuple[str, ...] = ()  # of the contest that is being played

    def contest(self, contest: Contest) -> Verdict:
        self._sides = (self._who(contest.actor.who), self._who(contest.opponent.who))
        try:
            return super().contest(contest)
        finally:
            self._sides = ()

    def pick(self, options: int) -> int:
        question = DiceWanted("", "pick", 1, options)
        return self._answer(question, lambda: self._rolled(question))[0] - 1

    def note(self, event: Event) -> None:
        self.in_upkeep |= isinstance(event, Upkeep)
        super().note(event)

    def _roll(self, roll: Roll, reroll: bool = False) -> Rolled:
        if EXTRA_LEVEL in roll.pool.modifiers and not reroll:
            self._lapse_offers_to([self._who(roll.who)])
        self._called, self._rerolling = roll.called, reroll
        rolled = super()._roll(roll, reroll)
        self._called, self._rerolling = "", False
        return rolled

    def _faces(self, who: str, purpose: str, number: int, sides: int, edge: bool = False) -> Faces:
        called = self._called and self._called + (" edge" if purpose.endswith(" edge") else "")
        question = DiceWanted(who, purpose, number, sides, edge, self._rerolling, called=called)
        # The ones stand in for an open answer until `_gather` suspends the rule.
        return self._answer(question, lambda: self._new_faces(question)) or (1,) * number

    def _accepts(self, offer: RerollOffer) -> bool:
        stops = offer.urgent and self._asks_people
        unasked = Answer(offer, None if stops else (0,))
        accepted = self._answer(offer, lambda: self._take_kept(offer) or unasked) == (1,)
        self._gather()
        if accepted:
            self._lapse_offers_to([offer.who, *self._sides])
        return accepted

    def _lapse_offers_to(self, people: Collection[str]) -> None:
        """An E-point stays spent, so nobody whom it concerns can go back to before it."""
        for number, answer in enumerate(self.answers):
            if answer.passed_over and answer.question.who in people:
                self.answers[number] = replace(answer, lapsed=True)

    def _take_kept(self, question: Question) -> Answer | None:
        for number, answer in enumerate(self.kept):
            if answer.sides == self._sides and _is_same(answer.question, question):
                return replace(self.kept.pop(number), question=question)
        return None

    def _gather(self) -> None:
        if self._waiting:
            raise Suspended

    def _new_faces(self, question: DiceWanted) -> Answer:
        if self.typed and not self.in_upkeep and not question.reroll:
            return self._typed_faces(question)
        if self._asks_people and self.rolls_own_dice(question.who):
            return self._take_kept(question) or Answer(question, None)
        return self._rolled(question)

    def _rolled(self, question: DiceWanted) -> Answer:
        return self._take_kept(question) or Answer(question, self._automatic(question))

    def _typed_faces(self, question: DiceWanted) -> Answer:
        text = self.typed[0]
        try:
            faces = question.read(text) if text.strip() else self._rolled(question).value
        except Refusal:
            if not self._recorded:
                raise
            self.set_aside, self.typed = self.typed, []
            return Answer(question, None)
        return Answer(question, faces, typed=self.typed.pop(0))

    def _automatic(self, question: DiceWanted) -> Faces:
        if self._seed is not None:
            # Seeded by position, so that a pause changes none of the dice after it.
            self._random.seed(f"{self._seed}:{len(self.answers)}")
        return super()._faces(question.who, question.purpose, question.number, question.sides)

    def _answer(self, question: Question, fresh: Callable[[], Answer]) -> Faces:
        position = len(self.answers)
        if position >= len(self._recorded):
            answer = fresh()
        else:
            answer = self._recorded[position]
            if _essence(answer.question) != _essence(question):
                raise Diverged
            if answer.value is None and answer.by:  # handed back to the table to roll
                assert isinstance(question, DiceWanted)
                answer = Answer(question, self._automatic(question))
        self.answers.append(replace(answer, sides=self._sides))
        self._waiting |= answer.value is None
        return answer.value or ()


def _is_same(one: Question, other: Question) -> bool:
    """As `_essence`, and a reroll's dice are not those of the roll itself."""
    if isinstance(one, DiceWanted) and isinstance(other, DiceWanted):
        return one == other and one.reroll == other.reroll
    return _essence(one) == _essence(other)


def _essence(question: Question) -> object:
    """An offer stays the same question when its owner changes when to be asked."""
    if isinstance(question, RerollOffer):
        return question.who, question.purpose, question.total, question.against
    return question
