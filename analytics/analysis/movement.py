"""How a ranking list differs from an earlier one, and why."""

from dataclasses import replace
from datetime import date
from hashlib import sha256

import polars as pl

from analytics.facts.identity import merged_ids
from analytics.rulebook.ranking import RankingRules
from analytics.rules.lists import RankingList
from analytics.rules.ranking.ordering import rank


def rules_mark(rules: RankingRules, day: date) -> str:
    """Equal for two rulebooks that say the same about everything up to `day`."""
    history = [(start, formula.written()) for start, formula in rules.until(day).formulas()]
    return sha256(repr(history).encode()).hexdigest()[:16]


def movement(
    current: RankingList, since: date, previous: pl.DataFrame | None = None
) -> pl.DataFrame:
    """`current` with each athlete's `previous_place`, and the places `moved` up since then:
    `by_expiry`, `by_play` and `by_rules`, taken in that order. All are empty for a newcomer.

    `previous` is the list of the day `since` as it was published, perhaps with its `rules_mark`.
    Someone whose ids have been merged since is measured from the better of their places.
    """
    rulebook, rules = current.calculation.rulebook, current.rules
    old_rules = rules.until(since)
    has_new_edition = old_rules.editions != rules.until(current.as_of).editions
    marks = [] if previous is None else previous.get_column("rules_mark", default=None)
    is_rewritten = marks is not None and any(set(marks) - {None, rules_mark(rules, since)})

    before = replace(current, as_of=since)
    unchanged = current
    if has_new_edition:
        old_book = rulebook.model_copy(update={"ranking": old_rules})
        unchanged = replace(current, calculation=current.calculation.under(old_book))
    without_play = rank(before.ledger_on(current.as_of, old_rules), old_rules.on(since)).collect()
    published = (before.table if previous is None else previous).select(
        pl.col("athlete").cast(pl.String).replace(merged_ids(current.calculation.facts)),
        pl.col("place").cast(pl.Int64),
    )

    was, now = _place_in(published), pl.col("place")
    # Someone who is missing from a list on the way stands just below its last place.
    recalculated, after_expiry, after_play = (
        _place_in(table).fill_null(table.height + 1)
        for table in (before.table, without_play, unchanged.table)
    )
    by_rules = after_play - now + (was - recalculated if is_rewritten else 0)
    by_expiry, is_known = recalculated - after_expiry, pl.when(was.is_not_null())
    return current.table.with_columns(
        previous_place=was,
        moved=was - now,
        by_play=was - now - by_expiry - by_rules,
        by_expiry=is_known.then(by_expiry),
        by_rules=is_known.then(by_rules),
        rules_changed=pl.lit(has_new_edition or is_rewritten),
    )


def _place_in(table: pl.DataFrame) -> pl.Expr:
    best = dict(table.sort("place", descending=True).select("athlete", "place").rows())
    return pl.col("athlete").replace_strict(best, default=None, return_dtype=pl.Int64)
