"""What each placing earns (Art. 44, 45), under the edition of its championship's first day.

A placing may come from matches, a published table or a knockout. `PLACINGS` has its columns.
"""

from decimal import Decimal
from fractions import Fraction
from functools import lru_cache, partial
from math import prod

import polars as pl

from analytics.rulebook.ranking import RankingRules, Rounding, Valuing
from analytics.rules.ranking.exact import fraction, rounded, twin_columns, twins, worked_out

PLACINGS = pl.Schema(
    {
        **dict.fromkeys(("athlete", "federation", "championship", "event"), pl.String()),
        **dict.fromkeys(("level", "modality"), pl.String()),
        **dict.fromkeys(("start", "end"), pl.Date()),
        "place": pl.Int64(),  # empty for someone who took part, unplaced
        "sharing": pl.Int64(),  # how many entrants have that place
        "entrants": pl.Int64(),  # the size of the field
        # The entrant's figures, and then the athlete's own, which differ only in a team.
        **dict.fromkeys(("won", "effectiveness", "own_won", "own_effectiveness"), pl.Int64()),
        **twin_columns("event_weight"),
        **twin_columns("field_strength"),
    }
)

# What the table's points are multiplied by. Their product is `weight`.
FACTORS = ("level_weight", "modality_weight", "event_weight", "field_size_weight", "field_strength")

_EVENT = ("level", "modality", "entrants", "exact_event_weight", "exact_field_strength")
_WEIGHTS = {
    **dict.fromkeys(("level_weight", "modality_weight", "field_size_weight"), pl.Float64()),
    **twin_columns("weight"),
}
_WORTH = {
    **dict.fromkeys(("table_points", "place_points", "win_points"), pl.Float64()),
    **twin_columns("result"),
}


def value(placings: pl.DataFrame, rules: RankingRules) -> pl.DataFrame:
    """`placings` with their `edition`, `table_points`, `FACTORS`, `place_points`, `win_points`,
    `result` and `bonus`. Those at a level with no weight, or in an event of weight 0, are left out.
    """
    return with_bonus(with_results(placings, rules), rules)


def with_results(placings: pl.DataFrame, rules: RankingRules) -> pl.DataFrame:
    dated = placings.with_columns(edition=edition_of(rules))
    return pl.concat(
        _valued(dated.filter(pl.col("edition").eq_missing(day), _earns(formula)), formula)
        for day, formula in rules.formulas()
    )


def results_key(rules: RankingRules) -> str:
    """A cache key: two sets of rules with the same key value every result alike."""
    keys = Valuing.model_fields.keys() - {"participation_bonus", "bonus_per"}
    return repr([(day, formula.model_dump(include=keys)) for day, formula in rules.formulas()])


def with_bonus(valued: pl.DataFrame, rules: RankingRules) -> pl.DataFrame:
    is_first = pl.col("event") == pl.col("event").min().over("athlete", "championship")
    amounts, texts = [], []
    for day, formula in rules.formulas():
        once = is_first if formula.bonus_per == "championship" else True
        gets_bonus = pl.when(pl.col("edition").eq_missing(day) & once)
        bonus, exact_bonus = twins(fraction(formula.participation_bonus))
        amounts.append(gets_bonus.then(bonus))
        texts.append(gets_bonus.then(pl.lit(exact_bonus)))
    return valued.with_columns(
        bonus=pl.coalesce(*amounts, 0.0), exact_bonus=pl.coalesce(*texts, pl.lit("0"))
    )


def edition_of(rules: RankingRules) -> pl.Expr:
    """The first day of the edition in force on `start`."""
    begun = (pl.when(pl.col("start") >= one.start).then(one.start) for one in rules.editions)
    return pl.max_horizontal(pl.lit(None, pl.Date), *begun)


def has_weighted_level(rules: RankingRules) -> pl.Expr:
    """Whether `level` has a weight in the edition in force on `start`."""
    return pl.any_horizontal(
        edition_of(rules).eq_missing(day) & pl.col("level").is_in(list(formula.level_weight))
        for day, formula in rules.formulas()
    )


def _earns(formula: Valuing) -> pl.Expr:
    return pl.col("level").is_in(list(formula.level_weight)) & (pl.col("event_weight") > 0)


def _valued(placings: pl.DataFrame, formula: Valuing) -> pl.DataFrame:
    if formula.wins == "own":
        placings = placings.with_columns(won="own_won", effectiveness="own_effectiveness")
    weighted = worked_out(placings, _EVENT, partial(_weights, formula), _WEIGHTS)
    given = ("modality", "place", "sharing", "exact_weight", *(["won"] if formula.per_win else []))
    return worked_out(weighted, given, partial(_worth, formula), _WORTH)


def _weights(
    formula: Valuing, level: str, modality: str, entrants: int, event_weight: str, strength: str
) -> tuple[float | str, ...]:
    reached = [step.weight for step in formula.field_size_weight if entrants >= step.entrants]
    own = (
        formula.level_weight[level],
        formula.modality_weight.get(modality, 1),
        reached[-1] if reached else 1,
    )
    weight = prod(map(fraction, (*own, event_weight, strength)), start=Fraction(1))
    return *map(float, own), *twins(weight)


def _worth(
    formula: Valuing,
    modality: str,
    place: int | None,
    sharing: int,
    weight: str,
    won: int | None = None,
) -> tuple[float | str, ...]:
    filled = sharing if formula.shared_places == "split" else 1
    shared_out = formula.table_for(modality)[place - 1 : place - 1 + filled] if place else ()
    return _result(shared_out, filled, weight, formula.per_win, won or 0, formula.round_results)


@lru_cache(maxsize=100_000)
def _result(
    shared_out: tuple[Decimal, ...],
    among: int,
    weight: str,
    per_win: Decimal,
    won: int,
    rounding: Rounding,
) -> tuple[float | str, ...]:
    """In the order of `_WORTH`."""
    points = _share(shared_out, among)
    for_place, for_wins = points * fraction(weight), fraction(per_win) * won
    result = for_place + for_wins
    if rounding != "none":
        result = Fraction(rounded(*result.as_integer_ratio(), rounding), result.denominator)
    return float(points), float(for_place), float(for_wins), *twins(result)


@lru_cache(maxsize=10_000)
def _share(shared_out: tuple[Decimal, ...], among: int) -> Fraction:
    return Fraction(sum(map(fraction, shared_out)), among)
