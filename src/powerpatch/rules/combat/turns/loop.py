"""The steps of a turn, in order, for the table and the lab alike."""

from powerpatch.dice.events import Upkeep
from powerpatch.dice.table import Table
from powerpatch.rules.combat.events import Deed, Did
from powerpatch.rules.combat.state.fight import Fight
from powerpatch.rules.combat.state.results import Result
from powerpatch.rules.combat.turns.closing import stages_of
from powerpatch.rules.combat.turns.initiative import set_order
from powerpatch.rules.combat.turns.opening import begin_slot, open_turn
from powerpatch.rules.combat.turns.settling import settle
from powerpatch.rules.combat.turns.stepper import Stepper


def begin_fight(play: Stepper) -> None:
    play.do(_announce)
    begin_turn(play)


def begin_turn(play: Stepper) -> None:
    play.do(open_turn)
    play.do(settle)
    set_order(play)
    play.do(settle)
    _first_able(play)


def move_on(play: Stepper, even_if_over: bool = False) -> None:
    """Go to the first combatant with an action to take, starting at most one new turn.

    It leaves the fight settled.
    """
    play.do(settle)
    if not play.run(_play_on if even_if_over else _go_on):
        return
    if _first_able(play):
        return
    if not play.ask(_is_closed):
        close_turn(play)
    if not play.run(_stop_if_decided):
        begin_turn(play)


def finish_command(play: Stepper) -> None:
    """What follows by itself, which may take whoever was acting out of the order."""
    acting = play.acting
    if play.do(settle) and play.acting != acting:
        move_on(play)


def close_turn(play: Stepper) -> None:
    """If this decides the fight, the first win is kept (S6)."""
    standing = play.ask(result_of)
    for happen, concerned in play.ask(stages_of):
        changed = False
        if concerned:
            for who in play.those(concerned):
                changed |= play.do(happen, who)
        else:
            changed = play.do(happen)
        if changed:
            play.do(settle)
            if play.ask(result_of) not in (None, standing):
                play.do(_keep_result)


def result_of(fight: Fight) -> Result | None:
    return fight.result


def _first_able(play: Stepper) -> bool:
    """Whether anyone is left to act this turn."""
    who = play.acting
    while who:
        is_able = play.run(_come_up, who)
        if (first := play.acting) != who:  # what happened as its place came took it off the roster
            who = first
        elif is_able:
            return True
        else:
            who = play.pass_on()
    return False


def _announce(fight: Fight, table: Table) -> Fight:
    table.note(Did(Deed.FIGHT_BEGAN, thing=fight.name))
    return fight


def _come_up(fight: Fight, table: Table, who: str) -> tuple[Fight, bool]:
    if not fight.slots[who].begun:
        fight = begin_slot(fight, who, table)
    return fight, who in fight and fight.has_action(fight[who])


def _go_on(fight: Fight, table: Table, even_if_over: bool = False) -> tuple[Fight, bool]:
    if not fight.is_under_way or (fight.is_over and not even_if_over):
        return fight, False
    table.note(Upkeep())
    if fight.decided:  # playing on decides the result afresh (S5)
        fight = fight.with_fields(decided=None)
    return fight, True


def _play_on(fight: Fight, table: Table) -> tuple[Fight, bool]:
    return _go_on(fight, table, even_if_over=True)


def _is_closed(fight: Fight) -> bool:
    return fight.turn_closed


def _keep_result(fight: Fight, table: Table) -> Fight:
    return fight if fight.decided else fight.with_fields(decided=fight.result)


def _stop_if_decided(fight: Fight, table: Table) -> tuple[Fight, bool]:
    return (fight.with_fields(turn_closed=True), True) if fight.decided else (fight, False)
