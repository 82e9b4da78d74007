"""What the reader of any list, or of the Challenge Series' leaderboard, should know."""

from collections.abc import Collection, Iterator, Mapping
from datetime import date
from itertools import pairwise

import polars as pl

from analytics.language import N_, plural
from analytics.language.catalogue import Notice
from analytics.rulebook.book import Rulebook
from analytics.rulebook.loading import built_in, is_example, uses_example_points
from analytics.rulebook.ranking import Formula, RankingRules
from analytics.rules.ranking.counting import IS_RESULT

EXAMPLE_POINTS = Notice(
    "example_points",
    text=N_(
        "The ranking points come from dominorank's example table. They are not the federation's."
    ),
)
EXAMPLE_SERIES_POINTS = Notice(
    "example_series_points",
    text=N_(
        "The leaderboard's points come from dominorank's example table. They are not the"
        " organisers'."
    ),
)
_UNMATCHED = N_(
    "The rulebook's {setting} names '{key}', which matches nothing that is stored, so it has no"
    " effect. Check its spelling."
)


def about_the_rules(rulebook: Rulebook, ledger: pl.DataFrame, as_of: date) -> Iterator[Notice]:
    rules, results = rulebook.ranking, ledger.filter(IS_RESULT)
    tables = results.select("edition", "modality").unique().rows()
    is_ours = any(is_example(rules.on(day), modality) for day, modality in tables)
    if is_ours or (ledger.is_empty() and uses_example_points(rulebook, as_of)):
        yield EXAMPLE_SERIES_POINTS if rulebook.book == "dcs" else EXAMPLE_POINTS
    if start := rules.edition_on(as_of):
        text = N_(
            "This list follows the rules' edition of {date}. Each result keeps the value that it"
            " had under the edition of its championship's first day."
        )
        yield Notice("edition", {"date": start}, text)
    elif rules.editions:
        text = N_("This list follows the rules' original edition. The next starts on {date}.")
        yield Notice("original_edition", {"date": rules.editions[0].start}, text)
    paying = [day for day, formula in rules.formulas() if formula.per_win]
    unknown = results.filter(pl.col("won").is_null()).select("championship", "event", "edition")
    if count := sum(day in paying for day in unknown.unique()["edition"]):
        forms = plural(
            "One event lacks a record of some athletes' wins, so they earn nothing for wins there.",
            "{count} events lack a record of some athletes' wins, so they earn nothing for wins"
            " there.",
        )
        yield Notice("wins_unknown", {"count": count}, forms)


def unmatched_levels(rulebook: Rulebook, stored: Collection[str]) -> Iterator[Notice]:
    """A level that is neither stored nor built in is probably a mistake."""
    known = {*stored, *built_in(rulebook.book).ranking.level_weight}
    for setting in ("level_weight", "best_per_level"):
        named = {key for _, one in rulebook.ranking.formulas() for key in getattr(one, setting)}
        yield from (unmatched_key(setting, key) for key in sorted(named - known))


def doubtful_settings(rules: RankingRules, modalities: Collection[str]) -> list[Notice]:
    """Settings that are allowed but probably mistakes. These notices are not published."""
    found = [
        Notice("rulebook_doubt", values, text)
        for _day, formula in rules.formulas()
        for text, values in _doubts(formula, modalities)
    ]
    return [one for nth, one in enumerate(found) if one not in found[:nth]]


def _doubts(
    formula: Formula, modalities: Collection[str]
) -> Iterator[tuple[str, dict[str, object]]]:
    for setting in ("place_points_by_modality", "modality_weight", "best_per_modality"):
        for key in sorted(getattr(formula, setting).keys() - set(modalities)):
            yield _UNMATCHED, {"setting": setting, "key": key}
    for table in (formula.place_points, *formula.place_points_by_modality.values()):
        rises = [place for place, pair in enumerate(pairwise(table), 2) if pair[0] < pair[1]]
        if rises:
            yield (
                N_("In the points table, place {place} earns more than the one above."),
                {"place": rises[0]},
            )
    for step in formula.ageing:
        if step.weight > 1:
            text = N_(
                "An ageing weight of {weight} makes old results worth more. For half, write 0.5."
            )
            yield text, {"weight": step.weight}
        if formula.window_months and step.in_months >= formula.window_months:
            text = N_("A step of ageing is never reached: results expire after {months} months.")
            yield text, {"months": formula.window_months}
    for key, most in (formula.best_per_level | formula.best_per_modality).items():
        if not most:
            text = N_(
                "With a limit of 0, no '{limited}' result counts. For no limit, leave it out."
            )
            yield text, {"limited": key}


def unmatched_key(setting: str, key: str) -> Notice:
    return Notice("unmatched_key", {"setting": setting, "key": key}, _UNMATCHED)


def level_without_weight(values: Mapping[str, object]) -> Notice:
    text = N_(
        "{championship} is left out: the rulebook's level_weight has no weight for its level,"
        " '{level}'."
    )
    return Notice("level_without_weight", values, text)


def unfinished_event(values: Mapping[str, object]) -> Notice:
    text = N_("{championship}/{event} is unfinished, so it gives no points or medals yet.")
    return Notice("unfinished_event", values, text)
