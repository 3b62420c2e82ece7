"""The dice and arithmetic beneath a sentence."""

from dataclasses import dataclass

from powerpatch.dice.contest import Degree
from powerpatch.dice.events import Contested, Rolled, Thrown
from powerpatch.dice.pool import SIDES, Pool
from powerpatch.dice.questions import reads_both_ways
from powerpatch.dice.table import time_from
from powerpatch.narration.units import sentence_case, signed, span
from powerpatch.narration.voice import Voice


@dataclass(frozen=True)
class Step:
    """One line of working: `title`, `rating`, the dice, `arithmetic`, then `result`."""

    title: str
    result: str
    rating: str = ""
    throws: tuple[tuple[int, ...], ...] = ()
    arithmetic: str = ""
    is_verdict: bool = False

    def __str__(self) -> str:
        dice = " or ".join(f"[{' '.join(map(str, faces))}]" for faces in self.throws)
        working = " ".join(filter(None, (self.rating, dice, self.arithmetic)))
        return f"{self.title}: {working and f'{working} = '}{self.result}"


def degree_name(degree: Degree) -> str:
    return degree.key.replace("_", " ")


def explain_pool(pool: Pool) -> str:
    """Such as `Agility 3, wounded −1 → PL 2`."""
    if pool.fixed is not None:
        return f"{pool.source or 'fixed at'} {pool.fixed}"
    parts = [f"{pool.source or 'PL'} {pool.rating}"]
    parts += [f"{modifier.name} {signed(modifier.levels)}" for modifier in pool.modifiers]
    return ", ".join(parts) + (f" → PL {pool.effective}" if pool.modifiers else "")


def explain_prospect(pool: Pool) -> str:
    """The same before the roll, with what will be done to the total."""
    extras = [f"each die assigned {pool.face}"] if pool.face is not None else []
    extras += [f"{signed(bonus.points)} {bonus.name}" for bonus in pool.bonuses]
    if pool.edge:
        extras.append("lowest die rerolled")
    if pool.best_of > 1:
        extras.append("best of two")
    return explain_pool(pool) + (f" ({', '.join(extras)})" if extras else "")


def step_of(event: Rolled | Thrown | Contested, voice: Voice) -> Step:
    if isinstance(event, Contested):
        ours, theirs = event.totals
        return Step(f"{ours} against {theirs}", degree_name(event.degree), is_verdict=True)
    roll = event.called or event.purpose if isinstance(event, Rolled) else event.purpose
    title = f"{voice.name(event.who)}, {roll}" if event.who else sentence_case(roll)
    if isinstance(event, Thrown):
        return _plain_step(title, event) if voice.knows(event.who) else Step(title, "rolled")
    title += " (E-point reroll)" if event.reroll else ""
    if not voice.knows(event.who):
        return Step(title, str(event.total))
    throws, typed = _faces(event.throws, event.pool.dice.number)
    arithmetic = " ".join(filter(None, (typed, _arithmetic(event))))
    return Step(title, str(event.total), explain_pool(event.pool), throws, arithmetic)


def _plain_step(title: str, throw: Thrown) -> Step:
    throws, typed = _faces((throw.faces,), throw.number, throw.sides)
    arithmetic = f"{typed} {signed(throw.plus)}".strip() if throw.plus else typed
    pips = sum(throw.faces)
    result = span(time_from(pips, throw.plus, throw.unit)) if throw.unit else str(pips)
    return Step(title, result, f"{throw.number}D{throw.sides}", throws, arithmetic)


def _faces(
    throws: tuple[tuple[int, ...], ...], number: int, sides: int = SIDES
) -> tuple[tuple[tuple[int, ...], ...], str]:
    totals = [_typed_total(faces[0], number, sides) for faces in throws if len(faces) != number]
    return tuple(faces for faces in throws if len(faces) == number), " or ".join(totals)


def _typed_total(total: int, number: int, sides: int) -> str:
    if reads_both_ways(total, number, sides):
        return f"({total} taken as the total; for faces, type “{' '.join(str(total))}”)"
    return f"(dice totalling {total})"


def _arithmetic(roll: Rolled) -> str:
    pool = roll.pool
    if pool.fixed is not None:
        return ""
    parts = [f"(each die assigned {pool.face})"] if pool.face is not None else []
    parts += [f"(lowest die rerolled: {face})" for face in roll.edge]
    parts += ["−3 at PL 0"] if pool.effective.level == 0 else []
    parts += [signed(pool.effective.pip)] if pool.effective.pip else []
    parts += [f"{signed(bonus.points)} {bonus.name}" for bonus in pool.bonuses]
    return " ".join(parts)
