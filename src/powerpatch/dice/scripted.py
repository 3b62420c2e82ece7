"""The table for tests and worked examples."""

from powerpatch.dice.questions import DiceWanted, RerollOffer
from powerpatch.dice.rolling import Faces, RollingTable


class ScriptedTable(RollingTable):
    """Answers from a script such as `"6 5 1, 2 2, yes, 6 6, pick 0"`.

    An urgent E-point offer takes `yes` or `no`; any other is declined unless `yes` comes next.
    Used as a context manager, the table also fails on answers that were never asked for.
    """

    def __init__(self, script: str = "") -> None:
        super().__init__()
        self._script = [line.strip() for line in script.split(",") if line.strip()]

    def __enter__(self) -> "ScriptedTable":
        return self

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        if self._script and failure is None:
            raise AssertionError(f"Unused answers: {', '.join(self._script)}")

    def pick(self, options: int) -> int:
        word, _, number = self._next(f"a pick below {options}").partition(" ")
        if word != "pick" or not 0 <= int(number) < options:
            raise AssertionError(f"Wanted a pick below {options}, not “{word} {number}”")
        return int(number)

    def _faces(self, who: str, purpose: str, number: int, sides: int, edge: bool = False) -> Faces:
        question = DiceWanted(who, purpose, number, sides, edge)
        return question.read(self._next(question))

    def _accepts(self, offer: RerollOffer) -> bool:
        if not offer.urgent and self._script[:1] != ["yes"]:
            return False
        answer = self._next(offer)
        if answer not in ("yes", "no"):
            raise AssertionError(f"Wanted yes or no for {offer}, not “{answer}”")
        return answer == "yes"

    def _next(self, question: object) -> str:
        if not self._script:
            raise AssertionError(f"The script has no answer for {question}")
        return self._script.pop(0)
