from typer import Argument, Option

from powerpatch.cli import options
from powerpatch.cli.attempting import Attempting, attempt
from powerpatch.cli.declaring import Commands
from powerpatch.rules.combat.commands.tasks import Task

app = Commands()
app.gives(
    "task",
    Task,
    attempt,
    "Roll a task against a difficulty or another character.",
    call=Attempting,
    actor=Argument(metavar="who", help="Someone in the fight or the cast."),
    using=Argument(help="An attribute, a power or a superskill."),
    difficulty=options.rating("--difficulty", "By default, 1."),
    fixed=Option(help="A number to beat, in place of a roll."),
    opponent=Option("--against", metavar="NAME", help="An opponent."),
    opposed_with=Option(metavar="RATING", help="What the opponent rolls."),
    skill=Option(help="Unfamiliar is -1 PL, specialized -2."),
    talent=Option("--talent", help="Natural talent covers it."),
    what=Option(help="A few words for the log."),
    assisted=Option("--assisted", help="Others help: the difficulty is 1 PL lower."),
    boost=Option("--boost", help="Spend an E-point for +1 PL."),
    adjust=options.ADJUST,
    reason=options.REASON,
)
