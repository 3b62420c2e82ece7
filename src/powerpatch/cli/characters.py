"""A character's final ratings and standing, as `hero check` and `hero import` report them."""

from typing import Any

from powerpatch.cli.output import show
from powerpatch.rules.characters.character import Character
from powerpatch.rules.characters.checker import check
from powerpatch.rules.characters.derive import derive_sheet
from powerpatch.rules.characters.report import Finding


def character_summary(character: Character) -> dict[str, Any]:
    sheet, report = derive_sheet(character), check(character)
    return {
        "legal": report.legal,
        "approved": report.approved,
        "problems": [_finding(problem) for problem in report.problems],
        "remarks": [_finding(remark) for remark in report.remarks],
        "name": character.name,
        "attributes": {name.value: str(rating) for name, rating in sheet.attributes.items()},
        "powers": {power.name: power.level for power in sheet.powers},
        "notes": list(character.notes),
    }


def _finding(finding: Finding) -> dict[str, str]:
    return {"message": finding.message, "rule": finding.rule, "fix": finding.fix}


def show_character(summary: dict[str, Any]) -> None:
    standing = "approved by the GM" if summary["approved"] else "legal"
    show(f"{summary['name']}: {standing if summary['legal'] else 'not legal'}")
    show("  " + ", ".join(f"{name.title()} {pl}" for name, pl in summary["attributes"].items()))
    if summary["powers"]:
        show(f"  Powers: {powers_line(summary)}")
    for finding in summary["problems"]:
        show_finding("Problem", finding)


def show_finding(kind: str, finding: dict[str, str]) -> None:
    show(f"  {kind}: {finding['message']}\n    {finding['fix']} [{finding['rule']}]")


def powers_line(summary: dict[str, Any]) -> str:
    return ", ".join(f"{name} {level}" for name, level in summary["powers"].items())
