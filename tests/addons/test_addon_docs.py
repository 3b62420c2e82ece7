import re
import shlex

from powerpatch.rules.combat.turns.muster import line_up
from powerpatch.rules.settings import Settings
from tests.fights import parse_encounter
from tests.paths import ROOT

MANUAL = (ROOT / "docs" / "add-ons.md").read_text("utf-8")


def blocks(language):
    return re.findall(f"```{language}\n(.*?)```", MANUAL, re.DOTALL)


def test_the_manuals_commands_run_in_order(cli):
    lines = [line for block in blocks("sh") for line in block.splitlines()]
    for line in (line for line in lines if "--campaign" not in line):
        ran = cli(*shlex.split(line, comments=True)[1:])
        assert (ran.status, ran.err) == (0, ""), line


def test_the_manuals_encounter_lines_up():
    [text] = blocks("yaml")
    assert len(line_up(parse_encounter(text.encode()), Settings()).combatants) == 13
