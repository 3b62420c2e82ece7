"""The odds explorer: heat maps of contests and attacks."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from fastapi import APIRouter, Request, Response

from powerpatch.base.errors import unknown
from powerpatch.campaign.campaign import Campaign
from powerpatch.campaign.profile import settings_of
from powerpatch.dice.rating import Rating
from powerpatch.narration.settings import whom_death_spares
from powerpatch.odds.grids import RATINGS, Grid, attack_grid, contest_grid, grid_csv
from powerpatch.rules.combat.attacks.situations import Situation
from powerpatch.rules.combat.state.harm import Outcome
from powerpatch.rules.settings import Settings
from powerpatch.web.forms import Form
from powerpatch.web.rendering import Link, fragment, page
from powerpatch.web.responses import download_headers
from powerpatch.web.session import OpenCampaign

router = APIRouter()
LINKS = [Link(45, "Odds explorer", "/odds", "powergame-tools")]

Kind = Literal["attack", "contest"]


class OutcomeGroup(NamedTuple):
    title: str
    outcomes: tuple[str, ...]


_HARMFUL = [outcome for outcome in Outcome if not outcome.is_harmless]
_MEASURES: dict[Kind, dict[str, OutcomeGroup]] = {
    "attack": {
        "drops": OutcomeGroup("Out of the fight", tuple(o for o in Outcome if o.drops)),
        "hits": OutcomeGroup("A hit", (Outcome.UNHARMED, *_HARMFUL)),
        "harms": OutcomeGroup("Any harm", tuple(_HARMFUL)),
        "dazed": OutcomeGroup("Only dazed", (Outcome.DAZED,)),
        "wounded": OutcomeGroup(
            "Wounded or damaged, and still up", (Outcome.WOUNDED, Outcome.DAMAGED)
        ),
        "dying": OutcomeGroup("Dying or worse", (Outcome.DYING, Outcome.DEAD, Outcome.DESTROYED)),
        "dead": OutcomeGroup("Dead or destroyed", (Outcome.DEAD, Outcome.DESTROYED)),
    },
    "contest": {
        "wins": OutcomeGroup("A win", ("critical", "success")),
        "critical": OutcomeGroup("A critical", ("critical",)),
        "tie": OutcomeGroup("A tie", ("tie",)),
        "loses": OutcomeGroup("A loss", ("failure", "critical_failure")),
        "critical_failure": OutcomeGroup("A critical failure", ("critical_failure",)),
    },
}
_AXIS_TITLES = {
    "power": "Attack power (hits and damages)",
    "attack": "Attack",
    "damage": "Damage",
    "dodge": "Dodge",
    "protection": "Protection",
    "health": "Health",
}


@dataclass(frozen=True)
class Exploration:
    kind: Kind = "attack"
    measure: str = ""
    down: str = "power"
    across: str = "protection"
    ratings: dict[str, Rating] = field(default_factory=dict)
    lethal: bool = False
    vehicle: bool = False
    situations: tuple[Situation, ...] = ()
    settings: dict[str, str] = field(default_factory=dict)

    def rules(self, campaign: Campaign) -> Settings:
        return campaign.consult(settings_of, self.settings)

    def grid(self, campaign: Campaign) -> Grid:
        settings = self.rules(campaign)
        if self.kind == "contest":
            return contest_grid(settings)
        return attack_grid(
            self.down,
            self.across,
            self.ratings,
            lethal=self.lethal,
            vehicle=self.vehicle,
            situations=self.situations,
            settings=settings,
        )


@router.get("/odds")
def explorer(request: Request, of: Kind = "attack") -> Response:
    return page(
        request,
        "lab/odds.html",
        kind=of,
        measures={key: measure.title for key, measure in _MEASURES[of].items()},
        axes=_AXIS_TITLES,
        ratings=[str(rating) for rating in RATINGS],
        situations=list(Situation),
    )


@router.post("/odds/map")
def heat_map(form: Form, campaign: OpenCampaign) -> Response:
    asked = form.load(Exploration)
    measures = _MEASURES[asked.kind]
    measure = measures.get(asked.measure or next(iter(measures)))
    if measure is None:
        raise unknown("measure", asked.measure, measures)
    grid = asked.grid(campaign)
    heat = {
        cell: sum(chances.get(outcome, 0) for outcome in measure.outcomes)
        for cell, chances in grid.cells.items()
    }
    at_a_person = asked.kind == "attack" and not asked.vehicle
    spared = whom_death_spares(asked.rules(campaign)) if at_a_person else ""
    return fragment(
        "lab/heat_map.html", grid=grid, heat=heat, measure=measure, ratings=RATINGS, spared=spared
    )


@router.post("/odds/odds.csv")
def export(form: Form, campaign: OpenCampaign) -> Response:
    text = grid_csv(form.load(Exploration).grid(campaign))
    return Response(text, media_type="text/csv", headers=download_headers())
