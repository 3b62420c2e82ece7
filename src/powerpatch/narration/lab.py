"""The lab's findings in words, for the page and the command line alike."""

from collections.abc import Iterator, Sequence

from powerpatch.base.limits import MAX_SIMULATED_TURNS
from powerpatch.narration.events.scenes import aim_of
from powerpatch.narration.settings import house_rules_in_words
from powerpatch.rules.combat.state.results import Ending
from powerpatch.simulation.report import UNDECIDED, Report, ResultReport
from powerpatch.simulation.tally import Estimate

_OUTLOOKS = {  # from the least chance that each is for
    0.9: "An easy one for {}",
    0.62: "The odds favour {}",
    0.38: "It could go either way for {}",
    0.1: "The odds are against {}",
    0: "Next to hopeless for {}",
}
_ENDINGS: dict[str, str] = {
    UNDECIDED: f"Undecided after {MAX_SIMULATED_TURNS} turns",
    Ending.LAST_STANDING: "As the last side standing",
    Ending.NOBODY_STANDING: "Nobody is left standing",
    Ending.CALLED_OFF: "Called off",
    Ending.GOALS_FAILED: "Their goals can no longer be met",
    Ending.ALL_GOALS_MET: "By meeting every goal",
    Ending.ALL_STOPPED: "By stopping every countdown",
}
_RISK_WORTH_TELLING, _GAP_WORTH_TELLING = 0.05, 0.02
_DYING_WORTH_TELLING = 0.25


def lead_sentence(report: Report) -> str:
    """The players' chance, the plan that gives it, and the risk to their lives."""
    name = report.main_side
    side, plans = report.sides[name], report.plans[name]
    if report.stalemate and report.draw.value >= 0.5:
        often = "" if report.draw.value > 0.95 else f" in {report.draw.value:.0%} of fights"
        return f"A stalemate{often}: {report.stalemate}."
    outlook = next(words for least, words in _OUTLOOKS.items() if side.win.value >= least)
    price = _price(side.death.value, side.death_or_dying.value)
    if price and side.win.value >= max(_OUTLOOKS):
        outlook = "A likely win for {}, at a price"
    said = f"{outlook.format(name)}: {_roughly(side.win.value)} to win"
    if worse := [p for p in plans[1:] if p.odds.less(side.win).high < -_GAP_WORTH_TELLING]:
        said += f" {plans[0].clause}, but {_roughly(worse[0].chance)} {worse[0].clause}"
    elif len(plans) > 1:
        said += f" {plans[0].clause}"
    return f"{said}; one of them {price}." if price else f"{said}."


def _price(dead: float, dead_or_dying: float) -> str:
    """A small risk of a death must not hide a great one of someone left dying."""
    is_often = dead_or_dying >= max(_DYING_WORTH_TELLING, dead + _RISK_WORTH_TELLING)
    if dead >= _RISK_WORTH_TELLING:
        more = f", and is left dying in another {_roughly(dead_or_dying - dead)}"
        return f"dies in {_roughly(dead)} of fights{more if is_often else ''}"
    state = "dead or dying" if dead else "dying"
    return f"is {state} at the end of {_roughly(dead_or_dying)} of fights" if is_often else ""


def _roughly(chance: float) -> str:
    """In whole points, which is as far as the usual run can tell."""
    if not 0.01 <= chance <= 0.99:
        return f"about {round(chance):.0%}"
    return f"{chance:.0%}"


def column_title(place: int, compared: Sequence[Report]) -> str:
    """Its letter and name, and the house rules that set it apart from the other."""
    ours, theirs = (house_rules_in_words(compared[n].settings) for n in (place, 1 - place))
    apart = "; ".join(rule for rule in ours if rule not in theirs)
    if not apart and ours != theirs:
        apart = "the usual rule" if len(theirs) == len(ours) + 1 else "the usual rules"
    return f"{'AB'[place]}. {compared[place].name}" + (f" ({apart})" if apart else "")


def who_wins(result: ResultReport) -> str:
    return result.winner or ("Lost" if result.loser else "Draw")


def how_it_ends(result: ResultReport) -> str:
    if result.goal and result.winner:
        return f"By their goal: {aim_of(result.goal)}"
    if result.countdown:
        return f"As time runs out: {result.countdown}"
    return _ENDINGS[result.how]


def has_ways_to_tell(report: Report) -> bool:
    """Whether any fight ended other than with one side left standing."""
    return any(result.how != Ending.LAST_STANDING for result in report.results)


def bystanders_fates(report: Report) -> dict[str, Estimate]:
    if (fates := report.bystanders) is None:
        return {}
    found = {
        "A bystander is harmed": fates.harm,
        "A bystander is dead or dying": fates.death_or_dying,
        "A bystander is dead": fates.death,
    }
    for label, one in report.combatants.items():
        if one.bystander and len(one.zones) > 1:
            found |= {f"{label} ends alive in {zone}": odds for zone, odds in one.zones.items()}
    return found


def departures(report: Report) -> dict[str, Estimate]:
    """Who fled, surrendered or was captured."""
    return {
        f"{label} {'was ' if how == 'captured' else ''}{how}": chance
        for label, one in report.combatants.items()
        for how, chance in one.left.items()
    }


def powers_used(report: Report) -> Iterator[tuple[str, str, str]]:
    """Whose, which, and its mean uses in a fight."""
    for label, powers in report.uses.items():
        for power, uses in powers.items():
            yield label, power, "0" if not uses else "<0.01" if uses < 0.005 else f"{uses:.2f}"


def points(change: float) -> str:
    """A change in a chance, in percentage points."""
    return f"{change * 100:+.1f}".replace("-", "−") if round(change, 3) else "0.0"


def points_span(change: Estimate) -> str:
    return f"{points(change.low)} to {points(change.high)}"
