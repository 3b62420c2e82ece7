import re
from typing import Annotated

from typer import Argument, Option

from powerpatch.addons.virtual.commands import Judge, VirtualRolled
from powerpatch.addons.virtual.roll import (
    USUAL_VALUE,
    Check,
    Roller,
    VirtualMethod,
    VirtualProspect,
    VirtualUse,
    compare_with_bonus,
    group_value,
    resolve_check,
)
from powerpatch.base.errors import Refusal
from powerpatch.cli import d20_options
from powerpatch.cli.declaring import Commands
from powerpatch.cli.invocation import Rolling
from powerpatch.cli.output import remark_on_unused, show, show_json, show_table
from powerpatch.dice.live import LiveTable
from powerpatch.narration.addons.virtual import totals_text, way_of_rolling
from powerpatch.narration.units import percent
from powerpatch.narration.voice import Voice, say

app = Commands()


@app.add()
def virtual(
    call: Rolling,
    value: Annotated[int | None, Argument(help="From 1 to 20; 10 if left out.")] = None,
    bonus: Annotated[int, d20_options.bonus("--bonus", "The character's own modifier.")] = 0,
    votes: Annotated[str, Option(metavar="A,B,C", help="The group's votes, for the value.")] = "",
    half: Annotated[bool, Option("--half", help="Roll 1d10 and add half the value.")] = False,
    use: Annotated[VirtualUse, Option("--for", help="What the roll is for.")] = VirtualUse.SKILL,
    difficulty: Annotated[int | None, Option("--dc", help="The number to reach.")] = None,
    opponent_bonus: Annotated[
        int | None, d20_options.bonus("--opponent-bonus", "Oppose it with a real d20.")
    ] = None,
    opponent_value: Annotated[int | None, Option(help="Oppose it with a virtual roll.")] = None,
    compare: Annotated[bool, Option("--compare", help="Set it beside a bonus.")] = False,
) -> None:
    """Make a d20 check with the die assigned for the roleplaying."""
    method = VirtualMethod.HALF_RANDOM if half else VirtualMethod.VIRTUAL
    roller = Roller("", _value(value, votes), bonus, method)
    check = Check(roller, use, difficulty, _opponent(opponent_value, opponent_bonus))
    table = LiveTable(typed=call.rolls, seed=call.seed, asks_people=False)
    checked = resolve_check(check, table)
    remark_on_unused(table.typed)
    ways = compare_with_bonus(check) if compare else {}
    if call.as_json:
        compared = {way: _summary(prospect) for way, prospect in ways.items()}
        show_json(checked._asdict() | ({"compared": compared} if compare else {}))
        return
    show(say(VirtualRolled(check, Judge.GROUP if votes else Judge.GM, *checked), Voice({})))
    if compare:
        rows = (_row(way_of_rolling(way, roller), prospect) for way, prospect in ways.items())
        show_table(("The die", "Total", "Succeeds"), rows)


def _summary(prospect: VirtualProspect) -> dict[str, object]:
    chance = prospect.success
    return prospect._asdict() | {"success": None if chance is None else str(chance)}


def _row(words: str, prospect: VirtualProspect) -> tuple[str, str, str]:
    chance = prospect.success
    return words, totals_text(prospect), "" if chance is None else percent(chance)


def _value(value: int | None, votes: str) -> int:
    if not votes:
        return USUAL_VALUE if value is None else value
    if value is not None:
        raise Refusal("Give a value or --votes, not both.")
    if not re.fullmatch(r"[\s,]*(?:[0-9]{1,9}(?:[\s,]+|$))+", votes):
        raise Refusal(f"--votes takes whole numbers, such as 14,16,17, not “{votes[:40]}”.")
    return group_value([int(vote) for vote in re.findall("[0-9]+", votes)])


def _opponent(value: int | None, bonus: int | None) -> Roller | None:
    if value is not None:
        return Roller(value=value, bonus=bonus or 0)
    return None if bonus is None else Roller(bonus=bonus, method=VirtualMethod.REAL)
