"""`[ranking]`: what a result is worth, how a list is compiled, and the editions of both.

The regulations give no values, so each built-in book brings its own examples.
"""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from decimal import Decimal
from typing import Annotated, Any, Literal

from pydantic import (
    AfterValidator,
    Field,
    SerializerFunctionWrapHandler,
    field_validator,
    model_serializer,
)

from analytics.language import N_, _
from analytics.rulebook.section import (
    CHOICE,
    Count,
    Label,
    Points,
    Section,
    Switch,
    each_once,
    example,
    ruling,
)
from analytics.rulebook.steps import AgeSteps, ByLevel, ByModality, SizeSteps, StrengthSteps

Rounding = Literal["none", "nearest", "down"]
TieBreak = Literal["countback", "wins", "effectiveness"]

_ROUNDINGS: Mapping[str | int, str] = {
    "none": N_("not rounded"),
    "nearest": N_("to the nearest point, halves up"),
    "down": N_("down to a whole point"),
}


class Valuing(Section):
    """The settings in force on a championship's first day value its results."""

    place_points: Annotated[
        tuple[Points, ...],
        example("44"),
        Label(
            N_("Points for each place"),
            N_("Points for first place, second place and so on; 0 past the end."),
        ),
    ] = ()
    place_points_by_modality: Annotated[
        ByModality[tuple[Points, ...]],
        example("44"),
        Label(
            N_("Points for each place, by modality"),
            N_("A modality's own table, like { teams = [50, 30] }."),
        ),
    ] = Field(default_factory=dict)
    level_weight: Annotated[
        ByLevel[Points],
        example("44"),
        Label(
            N_("Weight of each level"),
            N_("What place points are multiplied by at each level of championship."),
        ),
    ] = Field(default_factory=dict)
    modality_weight: Annotated[
        ByModality[Points],
        example(),
        Label(
            N_("Weight of each modality"),
            N_("A further weight for a modality, like { pairs = 0.75 }; 1 for the others."),
        ),
    ] = Field(default_factory=dict)
    field_size_weight: Annotated[
        SizeSteps,
        example(),
        Label(
            N_("Weight by size of field"),
            N_(
                "A further weight from a number of entrants up, like"
                " [{ entrants = 64, weight = 1.5 }]; 1 below the first step."
            ),
        ),
    ] = ()
    field_strength: Annotated[
        StrengthSteps,
        example(),
        Label(
            N_("Strength of field"),
            N_(
                "A further weight: 1, plus what each athlete adds for their rank on the day before"
                " the championship, like [{ top = 10, adds = 0.1 }]."
            ),
        ),
    ] = ()
    shared_places: Annotated[
        Literal["full", "split"],
        example(),
        Label(
            N_("Points for a shared place"),
            N_(
                "Whether entrants who share a place each get its points (full) or share out those"
                " of the places they fill (split)."
            ),
            {
                "full": N_("each gets that place's points"),
                "split": N_("they share out the points of the places they fill"),
            },
        ),
    ] = "full"
    per_win: Annotated[
        Points, example(), Label(N_("Points for each game won"), N_("Points for each game won."))
    ] = Decimal(0)
    wins: Annotated[
        Literal["entrant", "own"],
        ruling("44"),
        Label(
            N_("A team member's wins"),
            N_(
                "Whether a team's members have the whole team's wins and effectiveness (entrant)"
                " or just their own (own)."
            ),
            {"entrant": N_("the whole team's"), "own": N_("their own")},
        ),
    ] = "entrant"
    round_results: Annotated[
        Rounding,
        example(),
        Label(
            N_("Rounding of each result"),
            N_("How each result is rounded: none, nearest or down."),
            _ROUNDINGS,
        ),
    ] = "none"
    participation_bonus: Annotated[
        Points, example("45"), Label(N_("Participation bonus"), N_("The bonus for taking part."))
    ] = Decimal(0)
    bonus_per: Annotated[
        Literal["event", "championship"],
        example("45"),
        Label(
            N_("The bonus is given"),
            N_("Whether the bonus comes once an event or once a championship."),
            {"event": N_("once an event"), "championship": N_("once a championship")},
        ),
    ] = "event"

    def table_for(self, modality: str | None) -> tuple[Decimal, ...]:
        return self.place_points_by_modality.get(modality or "", self.place_points)


class Formula(Valuing):
    """Every ranking setting. These further ones are those in force on a list's own date."""

    window_months: Annotated[
        Count,
        Field(le=12_000),
        example(),
        Label(
            N_("Months for which a championship counts"),
            N_("For how many months a championship counts; 0 for ever."),
            {0: N_("no limit")},
        ),
    ] = 0
    ageing: Annotated[
        AgeSteps,
        example(),
        Label(
            N_("Weight by age"),
            N_(
                "What a result is multiplied by once it is so many months or days old, like"
                " [{ months = 12, weight = 0.5 }]."
            ),
        ),
    ] = ()
    best_results: Annotated[
        Count,
        example(),
        Label(
            N_("Best events that count"),
            N_("How many of an athlete's best events count; 0 for all."),
            {0: N_("all")},
        ),
    ] = 0
    best_per_level: Annotated[
        ByLevel[Count],
        example(),
        Label(
            N_("Most results at each level"),
            N_("How many results may count at a level, like { regional = 2 }."),
        ),
    ] = Field(default_factory=dict)
    best_per_modality: Annotated[
        ByModality[Count],
        example(),
        Label(
            N_("Most results in each modality"),
            N_("How many results may count in a modality, like { teams = 1 }."),
        ),
    ] = Field(default_factory=dict)
    minimum_events: Annotated[
        Count,
        example(),
        Label(
            N_("Events needed to be listed"),
            N_("The fewest events that bring an athlete with no balance into the list."),
        ),
    ] = 0
    round_totals: Annotated[
        Rounding,
        example(),
        Label(
            N_("Rounding of totals"),
            N_("How totals are rounded before places are given: none, nearest or down."),
            _ROUNDINGS,
        ),
    ] = "none"
    tie_breaks: Annotated[
        tuple[TieBreak, ...],
        AfterValidator(each_once),
        ruling(),
        Label(
            N_("Equal totals go by"),
            N_(
                "What separates equal totals, in order: countback (most first places, then most"
                " second places and so on), wins or effectiveness."
            ),
            {
                "countback": N_("best places"),
                "wins": N_("games won"),
                "effectiveness": N_("effectiveness"),
            },
        ),
    ] = ("countback",)
    adopted: Annotated[
        Switch,
        CHOICE,
        Label(
            N_("Example table adopted"),
            N_("Whether the federation has adopted the example points table as its own."),
        ),
    ] = False

    def written(self) -> str:
        """Its arithmetic as text: the same for 1 and 1.0, and for a table in any order."""
        settings = self.model_dump(exclude={"adopted"}, exclude_defaults=True)
        return json.dumps(
            settings, sort_keys=True, default=lambda number: f"{number.normalize():f}"
        )


class Edition(Formula):
    """The settings that change `from` a day. Only `changes` means anything."""

    start: date = Field(alias="from")

    @field_validator("start", mode="before")
    @classmethod
    def _no_number(cls, start: object) -> object:
        """pydantic would read a number as a count of seconds."""
        if not isinstance(start, date) and not re.fullmatch(r"\d{4}-\d\d-\d\d", str(start)):
            raise ValueError(_("Write a day like 2027-01-01."))
        return start

    @property
    def changes(self) -> dict[str, Any]:
        return {key: value for key, value in self if key in self.model_fields_set - {"start"}}

    def __eq__(self, other: object) -> bool:
        own = (self.start, self.changes)
        return isinstance(other, Edition) and own == (other.start, other.changes)

    @model_serializer(mode="wrap")
    def _as_written(self, dump: SerializerFunctionWrapHandler) -> dict[str, Any]:
        whole = dump(self)
        return {"from": whole["start"], **{key: whole[key] for key in self.changes}}


def _in_date_order(editions: tuple[Edition, ...]) -> tuple[Edition, ...]:
    if len({edition.start for edition in editions}) < len(editions):
        raise ValueError(_("two editions start on the same day, so join them into one"))
    return tuple(sorted(editions, key=lambda edition: edition.start))


class RankingRules(Formula):
    """Its own settings are the first edition, which has no starting date."""

    editions: Annotated[
        tuple[Edition, ...],
        Field(max_length=200),
        AfterValidator(_in_date_order),
        example(),
        Label(
            N_("Editions"),
            N_(
                "Settings that change from a day, leaving the past as it was. Write each as"
                " [[ranking.editions]], with from = 2027-01-01 and any keys of [ranking]."
            ),
        ),
    ] = ()

    def edition_on(self, day: date) -> date | None:
        """The day on which the edition in force began; None for the first."""
        return max((one.start for one in self.editions if one.start <= day), default=None)

    def on(self, day: date | None) -> Formula:
        """The settings in force on a day; with None, those before any edition."""
        values = {key: value for key, value in self if key != "editions"}
        for edition in self.editions:
            if day is not None and edition.start <= day:
                values |= edition.changes
        return Formula.model_construct(**values)

    def formulas(self) -> Iterator[tuple[date | None, Formula]]:
        """Each edition's first day, and all that is in force from then."""
        return ((day, self.on(day)) for day in (None, *(one.start for one in self.editions)))

    @property
    def has_field_strength(self) -> bool:
        return any(settings.field_strength for settings in (self, *self.editions))

    def until(self, day: date) -> "RankingRules":
        """These rules as if no edition had begun after `day`."""
        begun = tuple(edition for edition in self.editions if edition.start <= day)
        return self.model_copy(update={"editions": begun})


def overlaid_editions(
    editions: Sequence[Edition], settings: Mapping[str, Any]
) -> list[dict[str, Any]]:
    """The editions that stand once a further file's `[ranking]` is laid over `editions`.

    A later file has the last word: its plain keys for all time, and an edition's from its day.
    """
    by_day = {
        edition.start: {key: value for key, value in edition.changes.items() if key not in settings}
        for edition in editions
    }
    newer = [Edition.model_validate(one) for one in settings.get("editions", ())]
    for edition in newer:
        for day, changes in by_day.items():
            if day >= edition.start:
                by_day[day] = {k: v for k, v in changes.items() if k not in edition.changes}
    for edition in newer:
        by_day[edition.start] = by_day.get(edition.start, {}) | edition.changes
    return [{"from": day, **changes} for day, changes in by_day.items() if changes]


class QualificationRules(Section):
    """`[qualification]`: how many places a ranking list gives, as the site shows it."""

    places: Annotated[
        Count,
        CHOICE,
        Label(N_("Places to fill"), N_("How many athletes qualify from a list; 0 if undecided.")),
    ] = 0
    per_federation: Annotated[
        Count,
        CHOICE,
        Label(
            N_("Most from one federation"),
            N_("How many athletes of one federation may qualify; 0 for no limit."),
            {0: N_("no limit")},
        ),
    ] = 0
