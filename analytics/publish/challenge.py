"""The release of a week of the Challenge Series, with its season up to that week."""

from pathlib import Path

import polars as pl

from analytics.archive.series import Series
from analytics.challenge.frames import discreet
from analytics.language.catalogue import catalogue
from analytics.publish.contents import Contents
from analytics.rulebook.book import Rulebook
from analytics.rulebook.loading import uses_example_points

_HOLDS = {
    "unfinished_week": "unfinished_week",
    "week_in_doubt": "series_findings",
    "gifts_refused": "series_findings",
}


def contents(
    store: Path,
    rulebook: Rulebook,
    lang: str,
    subject: str | None = None,
    *,
    revision: int | None = None,
) -> Contents:
    """`subject` is a week: by default, the latest. So a new week is news, not a correction."""
    series = Series(store, rules=rulebook, revision=revision).up_to(subject)
    weeks = series.weeks()
    notices = [*series.leaderboard_notices(), *series.badges_notices()]
    return Contents(
        series="challenge",
        subject=weeks["week"][-1],
        title=catalogue(lang)("Domino Challenge Series: {week}", week=weeks["name"][-1]),
        lang=lang,
        store=store,
        revision=series.revision,
        rulebook=rulebook,
        figures=_figures(series),
        settings=[series.week_rules(), series.rulebook.ranking],
        parameters={"up_to": weeks["week"][-1]},
        holds=tuple(dict.fromkeys(_HOLDS[n.code] for n in notices if n.code in _HOLDS)),
        invented=weeks["invented"].any(),
        example_points=uses_example_points(rulebook),
    )


def figures(
    store: Path, rulebook: Rulebook, revision: int, subject: str
) -> dict[str, pl.DataFrame]:
    return _figures(Series(store, rules=rulebook, revision=revision).up_to(subject))


def _figures(series: Series) -> dict[str, pl.DataFrame]:
    found = {"weeks": series.weeks(), "leaderboard": series.leaderboard()}
    for week in found["weeks"]["week"]:
        found[f"week/{week}"] = series.places(week)
        found[f"bracket/{week}"] = discreet(series.bracket(week))
    return found | {"badges": series.badges(), "gifts": series.gifts()}
