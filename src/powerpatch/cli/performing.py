"""Carrying out a campaign command from a terminal, or from a script that has none."""

import os
import sys

from powerpatch.base.errors import Refusal
from powerpatch.campaign.campaign import Campaign, Receipt, Stale
from powerpatch.campaign.store.log import Play
from powerpatch.campaign.summaries.results import ResultSummary
from powerpatch.cli.invocation import Invocation
from powerpatch.cli.output import printable, remark, remark_on_unused, show_json, show_story
from powerpatch.dice.questions import DiceWanted
from powerpatch.narration.questions import ask
from powerpatch.narration.stories import tell
from powerpatch.rules.command import Command


def perform(call: Invocation, campaign: Campaign, command: Command) -> Receipt:
    """Finish the command and, unless for JSON, tell it. Without a terminal nobody is asked."""
    asks = _someone_is_there()
    receipt = campaign.perform(command, dice=call.rolls, seed=call.seed, asks_people=asks)
    while receipt.pending:
        receipt = _ask_at_the_terminal(campaign, receipt, receipt.pending)
    report(call, receipt)
    return receipt


def give(call: Invocation, command: Command, create: bool = False) -> None:
    """Open the campaign for one command, and tell it or print its receipt."""
    with call.campaign(create) as campaign:
        receipt = perform(call, campaign, command)
    if call.as_json:
        show_json(ResultSummary.of(receipt).as_data())


def report(call: Invocation, receipt: Receipt) -> None:
    remark_on_unused(receipt.unused_dice)
    if receipt.entry and not call.as_json:
        show_story(receipt.entry.play.story)


def _someone_is_there() -> bool:
    """On Windows NUL passes for a terminal, so there the question must be going to one too."""
    streams = (sys.stdin, sys.stderr) if os.name == "nt" else (sys.stdin,)
    return all(stream is not None and stream.isatty() for stream in streams)


def _ask_at_the_terminal(campaign: Campaign, receipt: Receipt, paused: Play) -> Receipt:
    number, answer = next(iter(paused.open_questions.items()))
    for step in tell(paused.events, paused.voice).action.steps[-2:]:
        remark(f"  {step}")
    for line in paused.briefing.lines:
        remark(line)
    hint = "(Enter to roll)" if isinstance(answer.question, DiceWanted) else "[y/N]"
    while True:
        print(printable(f"{ask(answer.question, paused.voice)} {hint} "), end="", file=sys.stderr)
        sys.stderr.flush()
        try:
            return campaign.answer({number: input()}, receipt.scope, revision=receipt.revision)
        except Stale:
            raise
        except Refusal as refusal:
            remark(str(refusal))
