"""The strength of each event's field, from the list on the day before its championship."""

from collections.abc import Callable
from datetime import date, timedelta

import polars as pl

from analytics.facts.championship import EVENT_KEY
from analytics.rulebook.ranking import RankingRules
from analytics.rulebook.steps import StrengthSteps
from analytics.rules.ranking.counting import count
from analytics.rules.ranking.exact import fraction, twin_columns, twins
from analytics.rules.ranking.ordering import rank
from analytics.rules.ranking.valuing import value

_STRENGTHS = {**dict.fromkeys(EVENT_KEY, pl.String()), **twin_columns("field_strength")}


def with_field_strength(
    placings: pl.DataFrame,
    fields: pl.DataFrame,
    other_points: Callable[[str], pl.DataFrame],
    rules: RankingRules,
) -> pl.DataFrame:
    """`placings` with the `field_strength` of their events, where the rules give one.

    `fields` has everyone who took part in each event, and `other_points` gives a category's.
    """
    if not rules.has_field_strength:
        return placings
    rated = [placings.clear()]
    for (category,), own in placings.partition_by("category", as_dict=True).items():
        # Each strength depends on the list before it, which depends on the strengths before that.
        valued, others = value(own.clear(), rules), other_points(str(category))
        for _, starting in own.sort("start").group_by("start", maintain_order=True):
            start: date = starting["start"][0]
            if steps := rules.on(start).field_strength:
                eve = start - timedelta(days=1)
                listed = rank(count(valued, others, rules.on(eve), eve), rules.on(eve))
                field = fields.join(starting.select(EVENT_KEY).unique(), on=EVENT_KEY)
                starting = starting.update(_strengths(field, listed, steps), on=EVENT_KEY)
            rated.append(starting)
            valued = pl.concat([valued, value(starting, rules)])
    return pl.concat(rated)


def _strengths(field: pl.DataFrame, listed: pl.LazyFrame, steps: StrengthSteps) -> pl.DataFrame:
    top = listed.select("athlete", "place").filter(pl.col("place") <= steps[-1].top).collect()
    events = field.select(*EVENT_KEY, "athlete").join(top, on="athlete").group_by(EVENT_KEY)
    rows = []
    for *event, places in events.agg("place").rows():
        adding = (next(step.adds for step in steps if place <= step.top) for place in places)
        rows.append((*event, *twins(sum(map(fraction, adding), fraction(1)))))
    return pl.DataFrame(rows, schema=_STRENGTHS, orient="row")
