"""What a change to the store does to places and ranking points."""

from collections.abc import Collection, Sequence
from datetime import date

import polars as pl

from analytics.challenge.leaderboard import all_leaderboards, all_places
from analytics.facts.championship import ENTRANT_KEY, EVENTS
from analytics.facts.document import Facts
from analytics.facts.register import ADJUSTMENTS, BALANCES
from analytics.rulebook.book import Rulebook
from analytics.rules.calculation import Calculation
from analytics.rules.lists import RankingList, last_end


def place_changes(
    before: Calculation, after: Calculation, championships: Collection[str]
) -> pl.DataFrame:
    """The entrants of `championships` whose place differs."""
    old, new = (
        side.classification.filter(pl.col("championship").is_in(list(championships)))
        for side in (before, after)
    )
    return _differing(old, new, ENTRANT_KEY, ["place"]).sort(
        "championship", "event", "place_after", "place_before", "entrant", nulls_last=True
    )


def ranking_changes(before: Calculation, after: Calculation) -> pl.DataFrame:
    """The athletes whose points or place differ in each category's current list.

    A modality's list that has balances of its own comes too, and then there is a `modality`.
    """
    lists = {("open", "")}
    for facts in (before.facts, after.facts):
        lists |= {(category, "") for category in facts[EVENTS]["category"]}
        lists |= set(facts[BALANCES].select("category", pl.col("modality").fill_null("")).rows())
    key = ["category", "modality", "athlete"]
    old, new = (_lists(side, lists) for side in (before, after))
    changed = _differing(old, new, key, ["place", "points"], label="name").sort(
        "category", "modality", "place_after", "place_before", "athlete", nulls_last=True
    )
    return changed if (changed["modality"] != "").any() else changed.drop("modality")


def series_place_changes(before: Facts, after: Facts) -> pl.DataFrame:
    """The members whose place differs in a week of the Challenge Series."""
    changed = _differing(all_places(before), all_places(after), ["week", "member"], ["place"])
    return changed.sort("week", "place_after", "place_before", "member", nulls_last=True)


def leaderboard_changes(before: Facts, after: Facts, rulebook: Rulebook) -> pl.DataFrame:
    """The members whose points or place differ in a season's leaderboard."""
    old, new = (all_leaderboards(facts, rulebook) for facts in (before, after))
    changed = _differing(old, new, ["season", "member"], ["place", "points"], label="name")
    return changed.sort("season", "place_after", "place_before", "member", nulls_last=True)


def _lists(calculation: Calculation, lists: Collection[tuple[str, str]]) -> pl.DataFrame:
    facts = calculation.facts
    days = [last_end(facts), *facts[BALANCES]["date"], *facts[ADJUSTMENTS]["date"]]
    as_of = max(filter(None, days), default=date.today())
    return pl.concat(
        RankingList(calculation, as_of, category, modality or None).table.with_columns(
            category=pl.lit(category), modality=pl.lit(modality)
        )
        for category, modality in lists
    )


def _differing(
    old: pl.DataFrame,
    new: pl.DataFrame,
    key: Sequence[str],
    figures: Sequence[str],
    label: str | None = None,
) -> pl.DataFrame:
    both = old.join(new, on=key, how="full", coalesce=True, suffix="_after")
    labels = [pl.coalesce(f"{label}_after", label).alias(label)] if label else []
    sides = (
        column
        for name in figures
        for column in (pl.col(name).alias(f"{name}_before"), pl.col(f"{name}_after"))
    )
    differs = pl.any_horizontal(pl.col(n).ne_missing(pl.col(f"{n}_after")) for n in figures)
    return both.filter(differs).select(*key, *labels, *sides)
