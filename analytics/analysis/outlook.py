"""Looking ahead from a list: the points that will be lost, and the place that an athlete needs."""

from dataclasses import dataclass, replace
from datetime import date
from itertools import pairwise

import polars as pl

from analytics.errors import DominorankError, UnknownNameError
from analytics.language import N_, _
from analytics.language.catalogue import Notice
from analytics.rules.expressions import first_true
from analytics.rules.lists import RankingList
from analytics.rules.ranking.counting import count, first_day_at
from analytics.rules.ranking.exact import as_shown
from analytics.rules.ranking.ordering import rank
from analytics.rules.ranking.valuing import PLACINGS, value

MOST_ENTRANTS = 5_000

_ENTRY = ("athlete", "kind", "championship", "event", "end", "reason")
_CHANGES = pl.Schema(
    {
        "athlete": pl.String(),
        "date": pl.Date(),
        **dict.fromkeys(("change", "kind", "championship", "event"), pl.String()),
        "end": pl.Date(),
        **dict.fromkeys(("points_before", "points_after", "points_lost"), pl.Float64()),
    }
)


def expiring(listed: RankingList, months: int) -> pl.DataFrame:
    """A row for each time that a row of the ledger changes its worth, if nothing more is played.

    `change` is `expires`, `ages`, `counts` (it takes the room of another), `dropped` (the reverse)
    or `unlisted` (too few events are left).
    """
    last = pl.Series([listed.as_of]).dt.offset_by(f"{months}mo").item()
    days = [day for day in _days_of_change(listed) if listed.as_of < day <= last]
    ledgers = [listed.ledger, *(listed.ledger_on(day, listed.rules) for day in days)]
    changes = [_changes(*both, day) for both, day in zip(pairwise(ledgers), days, strict=True)]
    return pl.concat([_CHANGES.to_frame(), *changes]).sort("athlete", "date", "end", *_ENTRY[1:4])


def _days_of_change(listed: RankingList) -> list[date]:
    ends = pl.concat(rows.select("end") for rows in (listed.placings, listed.other_points)).unique()
    days = {edition.start for edition in listed.rules.editions}
    for _day, formula in listed.rules.formulas():
        for age in (f"{formula.window_months}mo", *(step.age for step in formula.ageing)):
            days.update(ends.select(first_day_at(age)).to_series())
    return sorted(days)


def _changes(before: pl.DataFrame, after: pl.DataFrame, day: date) -> pl.DataFrame:
    old, new = (rows.select(*_ENTRY, "points", "counted", "listed") for rows in (before, after))
    both = old.join(new, on=_ENTRY, how="full", coalesce=True, nulls_equal=True, suffix="_after")
    counts, counted = pl.col("counted_after"), pl.col("counted")
    change = first_true(
        "ages",
        expires=counts.is_null(),
        unlisted=~pl.col("listed_after"),
        counts=counts & ~(counted & pl.col("listed")).fill_null(False),
        dropped=counted & ~counts,
    )
    return (
        both.with_columns(pl.col("points", "points_after").fill_null(0))
        .with_columns(
            date=pl.lit(day),
            change=change,
            points_before="points",
            points_lost=(pl.col("points") - pl.col("points_after")).round(9),
        )
        .filter(pl.col("points_lost") != 0)
        .select(_CHANGES.names())
    )


@dataclass(frozen=True, kw_only=True)
class ComingEvent:
    day: date
    level: str
    modality: str
    entrants: int
    weight: float
    wins: int

    def assumptions(self) -> Notice:
        text = N_(
            "This assumes an event on {day} (level {level}, {modality}, weight {weight}) with"
            " {entrants} entrants, in which the athlete wins {wins} games and shares no place. The"
            " field's strength is taken as 1. Nobody else earns anything, not even a partner, and"
            " everyone's points age and expire as usual. If others earn points, it will take more."
        )
        return Notice("needed_assumptions", vars(self), text)


def needed(listed: RankingList, athlete: str, target: int, event: ComingEvent) -> pl.DataFrame:
    """One row: the lowest `place` in `event` that brings `athlete` to the rank `target` or better.

    `outcome` is `already` (without playing), `taking_part`, `place` or `out_of_reach`. `rank` and
    `points` are those that follow; for `out_of_reach`, from the best result.
    """
    _check(event, listed, athlete)
    chances = _rank_by_place(listed, athlete, event)
    enough = chances.filter(pl.col("rank") <= target)
    if enough.is_empty():
        by_playing = chances.filter(pl.col("place") > 0).sort("rank", "place", nulls_last=True)
        chosen, outcome = by_playing.head(1), "out_of_reach"
    elif 0 in enough["place"]:
        chosen, outcome = enough.filter(place=0), "already"
    else:
        chosen = enough.sort("place").tail(1)
        outcome = "taking_part" if enough.height == event.entrants else "place"
    return chosen.select(
        athlete=pl.lit(athlete),
        target=pl.lit(target, pl.Int64),
        outcome=pl.lit(outcome),
        place=pl.when(outcome in ("place", "taking_part")).then("place"),
        rank="rank",
        points="points",
    )


def _rank_by_place(listed: RankingList, athlete: str, event: ComingEvent) -> pl.DataFrame:
    """The `rank` and `points` that each `place` would bring. Place 0 means not playing.

    The athlete is copied once for each place, and all the copies are ranked together.
    """
    formula = listed.rules.on(event.day)
    whole = replace(listed, gender=None, federation=None, club=())
    copies = pl.select(tried=pl.int_range(event.entrants + 1)).with_columns(
        copy=pl.format("\t{}", "tried")  # No stored id holds a tab.
    )

    def with_copies(rows: pl.DataFrame) -> pl.DataFrame:
        own = rows.filter(athlete=athlete).join(copies, how="cross").with_columns(athlete="copy")
        return pl.concat([rows.filter(pl.col("athlete") != athlete), own.select(rows.columns)])

    about = {"level": event.level, "modality": event.modality, "championship": "", "event": ""}
    coming = copies.filter(pl.col("tried") > 0).select(
        **{name: pl.lit(text) for name, text in about.items()},
        **dict.fromkeys(("start", "end"), event.day),
        **dict.fromkeys(("won", "own_won"), event.wins),
        athlete="copy",
        place="tried",
        sharing=1,
        entrants=event.entrants,
        event_weight=event.weight,
        field_strength=1,
    )
    parts = [with_copies(whole.placings), as_shown(coming, "event_weight", "field_strength")]
    placings = pl.concat([PLACINGS.to_frame(), *parts], how="diagonal_relaxed")
    ledger = count(
        value(placings, listed.rules), with_copies(whole.other_points), formula, event.day
    )
    ranked = rank(ledger, formula).collect()
    rivals = listed.of_its_athletes(
        ranked.join(copies, left_on="athlete", right_on="copy", how="anti")
    )
    own = copies.join(ranked, left_on="copy", right_on="athlete", how="left")
    above = rivals["place"].sort().search_sorted(own["place"]).cast(pl.Int64)
    return own.select(
        "points", place="tried", rank=pl.when(pl.col("place").is_not_null()).then(above + 1)
    )


def _check(event: ComingEvent, listed: RankingList, athlete: str) -> None:
    levels = listed.rules.on(event.day).level_weight
    if event.level not in levels:
        raise UnknownNameError("level", event.level, levels)
    if event.day < listed.as_of:
        raise DominorankError(_("The event must be on or after the list's date."))
    if event.entrants > MOST_ENTRANTS:
        raise DominorankError(_("An event may have {most} entrants at most.", most=MOST_ENTRANTS))
    is_counted = listed.modality in (None, event.modality)
    if not is_counted or listed.of_its_athletes(pl.DataFrame({"athlete": [athlete]})).is_empty():
        raise DominorankError(
            _("That list leaves out this athlete or this event. Choose a wider one.")
        )
