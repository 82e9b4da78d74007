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

from analytics.language import _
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
    "none": "not rounded",
    "nearest": "to the nearest point, halves up",
    "down": "down to a whole point",
}


class Valuing(Section):
    """The settings in force on a championship's first day value its results."""

    place_points: Annotated[tuple[Points, ...], example("44"), Label("Points for each place")] = ()
    """Points for first place, second place and so on; 0 past the end."""

    place_points_by_modality: Annotated[
        ByModality[tuple[Points, ...]], example("44"), Label("Points for each place, by modality")
    ] = Field(default_factory=dict)
    """A modality's own table, like { teams = [50, 30] }."""

    level_weight: Annotated[ByLevel[Points], example("44"), Label("Weight of each level")] = Field(
        default_factory=dict
    )
    """What place points are multiplied by at each level of championship."""

    modality_weight: Annotated[ByModality[Points], example(), Label("Weight of each modality")] = (
        Field(default_factory=dict)
    )
    """A further weight for a modality, like { pairs = 0.75 }; 1 for the others."""

    field_size_weight: Annotated[SizeSteps, example(), Label("Weight by size of field")] = ()
    """A further weight from a number of entrants up, like [{ entrants = 64, weight = 1.5 }]; 1
    below the first step.
    """

    field_strength: Annotated[StrengthSteps, example(), Label("Strength of field")] = ()
    """A further weight: 1, plus what each athlete adds for their rank on the day before the
    championship, like [{ top = 10, adds = 0.1 }].
    """

    shared_places: Annotated[
        Literal["full", "split"],
        example(),
        Label(
            "Points for a shared place",
            {
                "full": "each gets that place's points",
                "split": "they share out the points of the places they fill",
            },
        ),
    ] = "full"
    """Whether entrants who share a place each get its points (full) or share out those of the
    places they fill (split).
    """

    per_win: Annotated[Points, example(), Label("Points for each game won")] = Decimal(0)
    """Points for each game won."""

    wins: Annotated[
        Literal["entrant", "own"],
        ruling("44"),
        Label("A team member's wins", {"entrant": "the whole team's", "own": "their own"}),
    ] = "entrant"
    """Whether a team's members have the whole team's wins and effectiveness (entrant) or just their
    own (own).
    """

    round_results: Annotated[Rounding, example(), Label("Rounding of each result", _ROUNDINGS)] = (
        "none"
    )
    """How each result is rounded: none, nearest or down."""

    participation_bonus: Annotated[Points, example("45"), Label("Participation bonus")] = Decimal(0)
    """The bonus for taking part."""

    bonus_per: Annotated[
        Literal["event", "championship"],
        example("45"),
        Label(
            "The bonus is given", {"event": "once an event", "championship": "once a championship"}
        ),
    ] = "event"
    """Whether the bonus comes once an event or once a championship."""

    def table_for(self, modality: str | None) -> tuple[Decimal, ...]:
        return self.place_points_by_modality.get(modality or "", self.place_points)


class Formula(Valuing):
    """Every ranking setting. These further ones are those in force on a list's own date."""

    window_months: Annotated[
        Count,
        Field(le=12_000),
        example(),
        Label("Months for which a championship counts", {0: "no limit"}),
    ] = 0
    """For how many months a championship counts; 0 for ever."""

    ageing: Annotated[AgeSteps, example(), Label("Weight by age")] = ()
    """What a result is multiplied by once it is so many months or days old, like [{ months = 12,
    weight = 0.5 }].
    """

    best_results: Annotated[Count, example(), Label("Best events that count", {0: "all"})] = 0
    """How many of an athlete's best events count; 0 for all."""

    best_per_level: Annotated[ByLevel[Count], example(), Label("Most results at each level")] = (
        Field(default_factory=dict)
    )
    """How many results may count at a level, like { regional = 2 }."""

    best_per_modality: Annotated[
        ByModality[Count], example(), Label("Most results in each modality")
    ] = Field(default_factory=dict)
    """How many results may count in a modality, like { teams = 1 }."""

    minimum_events: Annotated[Count, example(), Label("Events needed to be listed")] = 0
    """The fewest events that bring an athlete with no balance into the list."""

    round_totals: Annotated[Rounding, example(), Label("Rounding of totals", _ROUNDINGS)] = "none"
    """How totals are rounded before places are given: none, nearest or down."""

    tie_breaks: Annotated[
        tuple[TieBreak, ...],
        AfterValidator(each_once),
        ruling(),
        Label(
            "Equal totals go by",
            {
                "countback": "best places",
                "wins": "games won",
                "effectiveness": "effectiveness",
            },
        ),
    ] = ("countback",)
    """What separates equal totals, in order: countback (most first places, then most second places
    and so on), wins or effectiveness.
    """

    adopted: Annotated[Switch, CHOICE, Label("Example table adopted")] = False
    """Whether the federation has adopted the example points table as its own."""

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
        Label("Editions"),
    ] = ()
    """Settings that change from a day, leaving the past as it was. Write each as
    [[ranking.editions]], with from = 2027-01-01 and any keys of [ranking].
    """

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

    The later file wins: its plain keys apply at every date, and an edition's from its first day.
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

    places: Annotated[Count, CHOICE, Label("Places to fill")] = 0
    """How many athletes qualify from a list; 0 if undecided."""

    per_federation: Annotated[Count, CHOICE, Label("Most from one federation", {0: "no limit"})] = 0
    """How many athletes of one federation may qualify; 0 for no limit."""
