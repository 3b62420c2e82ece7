"""A character's final ratings and standing, as `hero check` and `hero import` report them."""

from typing import Any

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
