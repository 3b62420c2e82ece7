from typing import Annotated

from typer import Option

from powerpatch.addons.maneuver import STEP
from powerpatch.addons.tracker.attacking import TrackerAttack
from powerpatch.addons.tracker.battle import Battle, HouseRules
from powerpatch.addons.tracker.choices import choices_for
from powerpatch.addons.tracker.fighter import Fighter, Stats
from powerpatch.cli import d20_options
from powerpatch.cli.declaring import Commands
from powerpatch.cli.invocation import Invocation
from powerpatch.cli.maneuvers import show_choices

app = Commands()


@app.add()
def maneuver(
    call: Invocation,
    attack: Annotated[int, d20_options.bonus("--attack", "Your attack bonus.")],
    damage: Annotated[int, d20_options.bonus("--damage", "Your damage bonus.")],
    defense: Annotated[int, d20_options.defense("--defense", "The target's.")],
    toughness: Annotated[int, d20_options.bonus("--toughness", "The target's save.")],
    own_defense: Annotated[
        int | None, d20_options.defense("--own-defense", "By default, the target's.")
    ] = None,
    their_attack: Annotated[
        int | None, d20_options.bonus("--their-attack", "By default, your own.")
    ] = None,
    minion: Annotated[bool, Option("--minion", help="The target is a minion.")] = False,
    damage_step: Annotated[int, Option(help="For another d20 game.")] = STEP,
) -> None:
    """The exact odds of all six Universal Combat Maneuvers. To play one, see `tracker`."""
    ours = Stats(
        attack=attack, damage=damage, defense=defense if own_defense is None else own_defense
    )
    theirs = Stats(
        attack=attack if their_attack is None else their_attack,
        defense=defense,
        toughness=toughness,
        minion=minion,
    )
    fighters = (Fighter("You", "Us", ours), Fighter("Target", "Them", theirs))
    battle = Battle(fighters, HouseRules(damage_step=damage_step), round=1, acting="You")
    show_choices(choices_for(battle, TrackerAttack(target="Target")), call.as_json)
