"""What the JSON API takes and gives. These are its OpenAPI schemas."""

from typing import Any

from pydantic import BaseModel, Field

from powerpatch.rules.combat.combatant import Standing
from powerpatch.rules.combat.fight import FIGHT
from powerpatch.rules.combat.track import Condition


class Guarded(BaseModel, extra="forbid"):
    revision: int | None = Field(
        default=None, description="Refuse with 409 unless this is still current."
    )
    request_id: str = Field(
        default="", description="A request with the same id is applied only once."
    )


class Scoped(Guarded):
    scope: str = Field(default=FIGHT, pattern=r"^[ -~]{1,200}$")


class Answers(Scoped):
    answers: dict[int, str] = Field(
        description="By question number: `yes`, `no`, or dice. Blank dice are rolled."
    )


class Reroll(Scoped):
    entry: int
    number: int


class Error(BaseModel):
    error: str


class Question(BaseModel):
    number: int
    kind: str = Field(description="`dice-wanted` or `reroll-offer`.")
    text: str


class Combatant(BaseModel, extra="allow"):
    health: str | None = Field(description="Null below PL 0, and for an NPC seen from a seat.")
    wounded: bool
    dazes: int
    e_points: int | None = Field(description="Null for an NPC seen from a seat.")
    condition: Condition
    side: str
    standing: Standing
    actions: int
    effects: list[str]


class Fight(BaseModel, extra="allow"):
    name: str
    turn: int
    active: str | None
    order: list[str]
    combatants: dict[str, Combatant]
    over: bool
    questions: list[Question]


class Result(BaseModel, extra="allow"):
    scope: str
    revision: int
    text: str
    working: list[str]
    questions: list[Question] = Field(description="If there are any, the command is paused.")
    proposed: bool = Field(default=False, description="The action waits for the GM’s approval.")


class Entry(BaseModel):
    id: int
    text: str
    working: list[str]
    offers: list[Question] = Field(description="Rerolls that can be taken until the next action.")


class Log(BaseModel):
    scope: str
    revision: int
    entries: list[Entry] = Field(description="Newest first.")
    questions: list[Question]


class Me(BaseModel):
    name: str
    gm: bool
    scope: str = Field(default=FIGHT, description="A seat acts in `fight` or `downtime`.")
    characters: list[dict[str, Any]] = Field(description="Each with `label`, `attacks`, `sheet`.")
    commands: list[str] = Field(description="The kinds that this key may give.")
    ballot: dict[str, Any] | None = Field(
        description="The open vote: `number`, `subject`, `highest`."
    )
    waiting: bool = Field(default=False, description="An action waits for the GM’s approval.")
