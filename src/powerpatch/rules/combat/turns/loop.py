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

_UPKEEP = Upkeep()


def begin_fight(play: Stepper) -> None:
    play.do(_announce)
    begin_turn(play)


def begin_turn(play: Stepper) -> None:
    play.do(open_turn)
    play.run(_settle)
    set_order(play)
    play.run(_settle)
    _first_able(play)


def move_on(play: Stepper, even_if_over: bool = False) -> None:
    """Go to the first combatant with an action to take, starting at most one new turn.

    It leaves the fight settled.
    """
    if not (play.run(_settle) or (even_if_over and play.run(_play_on))):
        return
    play.table.note(_UPKEEP)
    if _first_able(play):
        return
    if not play.ask(_is_closed):
        close_turn(play)
    if not play.run(_stop_if_decided):
        begin_turn(play)


def finish_command(play: Stepper) -> None:
    """What follows by itself, which may take whoever was acting out of the order."""
    acting = play.queue[:1]
    play.run(_settle)
    if play.queue[:1] != acting:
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
            play.run(_settle)
            if play.ask(result_of) not in (None, standing):
                play.do(_keep_result)


def result_of(fight: Fight) -> Result | None:
    return fight.result


def _first_able(play: Stepper) -> bool:
    """Whether anyone is left to act this turn."""
    while queue := play.queue:
        is_able, is_there = play.run(_come_up, queue[0])
        if is_able:
            return True
        if is_there:
            play.pass_on()
    return False


def _announce(fight: Fight, table: Table) -> Fight:
    table.note(Did(Deed.FIGHT_BEGAN, thing=fight.name))
    return fight


def _come_up(fight: Fight, table: Table, who: str) -> tuple[Fight, tuple[bool, bool]]:
    """Whether it can act, and whether what happened as its place came left it on the roster."""
    if not fight.slots[who].begun:
        fight = begin_slot(fight, who, table)
    return fight, (fight.has_action(fight[who]), True) if who in fight else (False, False)


def _settle(fight: Fight, table: Table) -> tuple[Fight, bool]:
    """Also whether play goes on."""
    fight = settle(fight, table)
    return fight, fight.is_under_way and not fight.is_over


def _play_on(fight: Fight, table: Table) -> tuple[Fight, bool]:
    """That decides the result afresh (S5)."""
    if not fight.is_under_way:
        return fight, False
    return fight.with_fields(decided=None) if fight.decided else fight, True


def _is_closed(fight: Fight) -> bool:
    return fight.turn_closed


def _keep_result(fight: Fight, table: Table) -> Fight:
    return fight if fight.decided else fight.with_fields(decided=fight.result)


def _stop_if_decided(fight: Fight, table: Table) -> tuple[Fight, bool]:
    return (fight.with_fields(turn_closed=True), True) if fight.decided else (fight, False)
