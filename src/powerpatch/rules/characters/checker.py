"""Every rule of character creation, checked at once."""

from powerpatch.rules.characters.character import Character, Method
from powerpatch.rules.characters.checks import attributes, powers, things, vulnerabilities
from powerpatch.rules.characters.derive import work_out
from powerpatch.rules.characters.report import Problem, Remark, Report

_CHECKS = (*attributes.CHECKS, *powers.CHECKS, *things.CHECKS, *vulnerabilities.CHECKS)
# A modeled character needs only valid ratings (C6), and an invalid one cannot be constructed.
_MODELED_CHECKS = (things.unmodeled_tweaks, attributes.stray_advancement)


def check(character: Character) -> Report:
    working = work_out(character)
    checks = _MODELED_CHECKS if character.method is Method.MODELED else _CHECKS
    findings = dict.fromkeys(finding for rule in checks for finding in rule(character, working))
    return Report(
        problems=tuple(finding for finding in findings if isinstance(finding, Problem)),
        remarks=tuple(finding for finding in findings if isinstance(finding, Remark)),
        approved=character.approved,
    )
