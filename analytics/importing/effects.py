"""What a change to the store does to places and ranking points."""

from collections.abc import Collection, Sequence
from datetime import date

import polars as pl

from analytics.challenge.leaderboard import all_leaderboards, all_places
from analytics.facts.championship import ENTRANT_KEY, EVENTS
from analytics.facts.document import Facts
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
    """The athletes whose points or place differ in each category's current list."""
    changed = _differing(
        _lists(before), _lists(after), ["category", "athlete"], ["place", "points"], label="name"
    )
    return changed.sort("category", "place_after", "place_before", "athlete", nulls_last=True)


def series_place_changes(before: Facts, after: Facts) -> pl.DataFrame:
    """The members whose place differs in a week of the Challenge Series."""
    changed = _differing(all_places(before), all_places(after), ["week", "member"], ["place"])
    return changed.sort("week", "place_after", "place_before", "member", nulls_last=True)


def leaderboard_changes(before: Facts, after: Facts, rulebook: Rulebook) -> pl.DataFrame:
    """The members whose points or place differ in a season's leaderboard."""
    old, new = (all_leaderboards(facts, rulebook) for facts in (before, after))
    changed = _differing(old, new, ["season", "member"], ["place", "points"], label="name")
    return changed.sort("season", "place_after", "place_before", "member", nulls_last=True)


def _lists(calculation: Calculation) -> pl.DataFrame:
    categories = sorted({"open", *calculation.facts[EVENTS]["category"]})
    as_of = last_end(calculation.facts) or date.today()
    return pl.concat(
        RankingList(calculation, as_of, category).table.with_columns(category=pl.lit(category))
        for category in categories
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
