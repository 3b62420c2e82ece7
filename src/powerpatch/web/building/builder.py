"""One showing of the builder. A page says where it is and where it saves, and nothing more.

    builder = Builder("/builder", "/builder/save", settings).showing(form.pairs)
    page(request, "builder.html", builder=builder)

A page of another seat includes `building/character.html` in its own frame, and its save route
reads the form with `finished_character`.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self

from powerpatch.base.codec import load
from powerpatch.base.errors import Refusal
from powerpatch.base.names import check_name, folded
from powerpatch.campaign.campaign import Stale
from powerpatch.campaign.cast.merging import Merge, T, merge
from powerpatch.narration.events.versions import changed_by_modeling
from powerpatch.narration.powers import what_it_does
from powerpatch.narration.units import listed
from powerpatch.rules.characters import budget
from powerpatch.rules.characters.catalogue.summons import at_level
from powerpatch.rules.characters.character import Character, Method, Power, Race
from powerpatch.rules.characters.derive import LOWEST_RAISABLE_LEVEL, derive_sheet, work_out
from powerpatch.rules.characters.revising import lost_advancement, rebuilt
from powerpatch.rules.settings import Settings
from powerpatch.web.building import choices
from powerpatch.web.building.buttons import press
from powerpatch.web.building.draft import FormDraft
from powerpatch.web.building.hero_form import (
    as_json,
    before_modeling,
    character_draft,
    character_from,
    copies_for,
    effects_of,
    from_json,
    power_from,
    power_rows,
    powers_roll,
    race_from,
    remember_method,
    renames_in,
    shown,
)
from powerpatch.web.building.review import Review, ReviewLine, review_of
from powerpatch.web.building.uses import uses_of


@dataclass(frozen=True)
class Builder:
    path: str  # shows the form again when it is posted, and names the browser's kept draft
    save_to: str
    settings: Settings = Settings()
    races: Sequence[Race] = ()
    cast: Mapping[str, Character] = field(default_factory=dict)  # by id; none, for a player
    original: Character | None = None  # the character being edited
    save_label: str = "Save"
    chooses_role: bool = True  # and whatever else is the GM's to say
    draft: FormDraft = field(default_factory=FormDraft)
    review: Review | None = None
    refusal: str = ""  # why the draft could not be read, or its button pressed
    lost_advancement: Sequence[str] = ()  # the original's advanced traits that the draft lacks
    meanwhile: Merge[Any] | None = None  # how the draft lies over the original as that is now

    choices = choices
    copies_for = staticmethod(copies_for)

    def showing(self, posted: Iterable[tuple[str, str]] = ()) -> Self:
        """With the posted form, after its button; with none, the original or a blank hero."""
        draft = FormDraft.posted(posted)
        if not draft.fields:
            draft = character_draft(self.original or Character("?", method=Method.PASS))
            draft.fill({"name": self.original and self.original.name})
            draft.fill({"begun": self.original and as_json(self.original)})
        try:
            draft = self._pressed(draft)
            character = character_from(draft)
            meanwhile = _over(self.original, character, draft) if self.original else None
        except Refusal as refusal:
            return replace(self, draft=draft, refusal=str(refusal))
        remember_method(draft)
        lost = []
        if self.original and meanwhile:
            lost = lost_advancement(self.original, meanwhile.result, renames_in(draft))
            character = rebuilt(self.original, meanwhile.result, renames_in(draft))
        review = review_of(character, self.settings, powers_roll(draft))
        return replace(self, draft=draft, review=review, lost_advancement=lost, meanwhile=meanwhile)

    def showing_race(self, posted: Iterable[tuple[str, str]], original: Race | None) -> Self:
        draft = FormDraft.posted(posted)
        if not draft.fields:
            shown(draft, original or Race("?"))
            draft.fill(
                {"name": original and original.name, "begun": original and as_json(original)}
            )
        try:
            draft = self._pressed(draft)
            race = race_from(draft.copy().fill({"name": draft.text("name") or "Unnamed race"}))
            meanwhile = _over(original, race, draft) if original else None
        except Refusal as refusal:
            return replace(self, draft=draft, refusal=str(refusal))
        return replace(self, draft=draft, meanwhile=meanwhile)

    def _pressed(self, draft: FormDraft) -> FormDraft:
        try:
            if button := draft.text("do"):
                draft = press(draft, button, self.cast)
        finally:  # the form is drawn after a refusal too
            for power in power_rows(draft):
                _refit(power)
        return draft

    @property
    def changed_by_modeling(self) -> list[str]:
        if not self.review:
            return []
        character = self.review.character
        return changed_by_modeling(before_modeling(self.draft, character), character)

    @property
    def race_choices(self) -> dict[str, str]:
        offered = {as_json(race): race.name for race in self.races}
        race = self.review and self.review.character.race
        if race and as_json(race) not in offered:
            offered[as_json(race)] = f"{race.name} (as built)"
        return offered

    @property
    def cast_choices(self) -> dict[str, str]:
        names = {id: character.name for id, character in self.cast.items()}
        return dict(sorted(names.items(), key=lambda item: folded(item[1])))

    @property
    def sidekick_choices(self) -> dict[str, str]:
        own = self.original and self.original.name
        return {name: name for name in self.cast_choices.values() if name != own}

    def sentence_for(self, row: FormDraft, name: str = "") -> str:
        """Given the `name` of one of the character's own, it is at the PL that play will use."""
        power = self._final_powers.get(name) or _readable(row)
        return what_it_does(power) if power else ""

    @cached_property
    def _final_powers(self) -> dict[str, Power]:
        powers = derive_sheet(self.review.character).powers if self.review else ()
        return {power.name: power for power in powers}

    def line_for(self, name: str) -> ReviewLine | None:
        lines = reversed(self.review.powers) if self.review else ()
        return next((line for line in lines if line.name == name), None)

    def levels_for(self, power: FormDraft) -> list[str]:
        character = self.review and self.review.character
        if not character or character.method is Method.MODELED or power.is_on("earned"):
            return choices.LEVELS
        allowed = budget.power_levels(character, power.is_on("bought"), power.is_on("superskill"))
        return [str(level) for level in allowed]

    @property
    def raisable(self) -> dict[str, str]:
        """What a point could raise, besides the character's own powers."""
        if not self.review:
            return {}
        character = self.review.character
        innate = [power.name for power in character.race.powers] if character.race else []
        attributes = work_out(character).attributes.items()
        high = [a for a, steps in attributes if steps.without_points.level >= LOWEST_RAISABLE_LEVEL]
        return {a.value: a.title() for a in high} | {name: name for name in innate}

    @property
    def rolls_power_count(self) -> bool:
        character = self.review and self.review.character
        return bool(character and budget.power_count(character) == budget.DIE)


def finished_character(
    posted: Iterable[tuple[str, str]], now: Character | None = None
) -> Character:
    """A draft may go unnamed, but not a character that is saved. `now` is the one being edited."""
    draft = FormDraft.posted(posted)
    check_name(draft.text("name"), "character's name")
    return _finished(character_from(draft), now, draft)


def finished_race(posted: Iterable[tuple[str, str]], now: Race | None) -> Race:
    draft = FormDraft.posted(posted)
    return _finished(race_from(draft), now, draft)


def _finished(edited: T, now: T | None, draft: FormDraft) -> T:
    _check_no_choice_is_pending(draft)
    if now is None:
        return edited
    merged = _over(now, edited, draft)
    if merged.clashes and not draft.is_on("replacing"):
        raise Stale(
            f"Since you began, {listed(merged.clashes)} changed elsewhere too. Tick "
            "“Replace with mine”, or discard your draft."
        )
    return merged.result


def _over(now: T, edited: T, draft: FormDraft) -> Merge[T]:
    begun = from_json(draft, "begun", "This draft cannot be read. Discard it.")
    merged = merge(load(type(now), begun) if begun else now, edited, now, renames_in(draft))
    if not merged.clashes:
        draft.remove("replacing")  # so that it cannot answer for a later clash
    return merged


def _check_no_choice_is_pending(draft: FormDraft) -> None:
    """A creature or a gift that was chosen, and whose button was not pressed, would be lost."""
    for row in power_rows(draft):
        summons, name = row.part("summons"), row.text("name") or "a summons"
        if not (row.is_on("has_summons") and summons.is_on("has_character")):
            continue
        if summons.text("member"):
            raise Refusal(f"Under {name}, press “Copy them here”, or clear “From the cast”.")
        if summons.text("gift"):
            raise Refusal(f"Under {name}, press “Add”, or clear “Give it”.")


def _readable(row: FormDraft) -> Power | None:
    try:
        return power_from(row)
    except Refusal:  # which the builder shows once, for the whole form
        return None


def _refit(power: FormDraft) -> None:
    """After a change: a roll has no PL to set, and a ready summons goes by its level."""
    power.fill({"uses": uses_of(power)})
    for row in (change for effect in effects_of(power) for change in effect.rows("changes")):
        how = row.text("change").partition(":")[0]
        if not any(key.startswith(f"{how}:") for key in choices.changes_for(row.text("target"))):
            row.fill({"change": choices.FIRST_CHANGE})
    lags = power.part("summons").text("made_for") not in ("", power.text("level"))
    if lags and (was := _readable(power)) and (now := at_level(was, was.level)) != was:
        power.parts["summons"] = shown(FormDraft(power.path), now).part("summons")
