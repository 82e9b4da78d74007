"""What the reader of any list, or of the Challenge Series' leaderboard, should know."""

from collections.abc import Collection, Iterator, Mapping
from datetime import date

import polars as pl

from analytics.language import N_, plural
from analytics.language.notice import Notice
from analytics.rulebook.book import Rulebook
from analytics.rulebook.loading import built_in, is_example, uses_example_points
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
    """A level that is neither stored nor built in is probably a slip."""
    known = {*stored, *built_in(rulebook.book).ranking.level_weight}
    for setting in ("level_weight", "best_per_level"):
        named = {key for _, one in rulebook.ranking.formulas() for key in getattr(one, setting)}
        yield from (unmatched_key(setting, key) for key in sorted(named - known))


def unmatched_key(setting: str, key: str) -> Notice:
    text = N_(
        "The rulebook's {setting} names '{key}', which matches nothing that is stored, so it has"
        " no effect. Check its spelling."
    )
    return Notice("unmatched_key", {"setting": setting, "key": key}, text)


def level_without_weight(values: Mapping[str, object]) -> Notice:
    text = N_(
        "{championship} is left out: the rulebook's level_weight has no weight for its level,"
        " '{level}'."
    )
    return Notice("level_without_weight", values, text)


def unfinished_event(values: Mapping[str, object]) -> Notice:
    text = N_("{championship}/{event} is unfinished, so it gives no points or medals yet.")
    return Notice("unfinished_event", values, text)
