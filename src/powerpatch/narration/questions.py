"""What the table is asking."""

from powerpatch.dice.questions import DiceWanted, Question, RerollOffer
from powerpatch.narration.units import percent
from powerpatch.narration.voice import Voice


def ask(question: Question, voice: Voice) -> str:
    name = voice.name(question.who) or "GM"
    if isinstance(question, DiceWanted):
        return f"{name}: roll {question.number}D{question.sides} for {question.purpose}"
    assert isinstance(question, RerollOffer)
    against = "" if question.against is None else f" against {question.against}"
    return (
        f"{name} can spend an E-point to reroll {question.purpose} ({question.total}{against}): "
        f"{percent(question.chance)} to do better"
    )
