"""The release of an IDF championship, or of the ranking on any date."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import date, timedelta
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

import polars as pl

from analytics.analysis.movement import rules_mark
from analytics.archive.archive import Archive
from analytics.errors import DominorankError
from analytics.facts.championship import CATEGORIES
from analytics.language import _, ngettext
from analytics.language.catalogue import catalogue
from analytics.publish.contents import HOLDS, Contents, Figures
from analytics.publish.figures import (
    baseline_release,
    differences,
    every_list,
    of_championship,
    of_ranking,
    published_lists_of,
    rulebook_of,
)
from analytics.publish.manifest import plain, ranking_date
from analytics.publish.releases_folder import ReleasesFolder
from analytics.publish.withholding import Withholding
from analytics.rulebook.book import Rulebook
from analytics.rules.ranking.notices import EXAMPLE_POINTS

# The notebooks of a release with no championship.
RANKING_NOTEBOOKS = ("ranking", "method")
_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)")


def contents(
    store: Path,
    rulebook: Rulebook,
    subject: str,
    *,
    home: ReleasesFolder,
    lang: str,
    day: date,
    revision: int | None = None,
) -> Contents:
    """A championship or a ranking as it would be published on `day`, after those in `home`."""
    archive = Archive(store, rules=rulebook.official(), revision=revision)
    held, championship, severities = archive.championships(), None, []
    if as_of := ranking_date(subject):
        title = catalogue(lang)("Ranking of {date}", date=as_of)
        holds = _ranking_holds(archive, as_of, day)
    else:
        archive.events(championship := subject)  # which refuses an unknown one by name
        title, as_of = held.filter(championship=subject).select("name", "end").row(0)
        severities = archive.audit(subject, as_of=day, notes=False)["severity"].to_list()
        holds = _holds(archive, subject, day)
        holds |= {"blocking_findings"} if "blocking" in severities else set()
    held = held.filter(pl.col("end") <= as_of)
    baseline = baseline_release(home.releases(), subject, before=as_of)
    previous = published_lists_of(baseline) if baseline else None
    made = Contents(
        series="idf",
        subject=subject,
        title=title,
        lang=lang,
        store=store,
        revision=archive.revision,
        rulebook=archive.rulebook,
        figures=figures_of(archive, subject),
        settings=[rulebook.ranking, championship and archive.classification_rules(championship)],
        parameters={"championship": championship, "as_of": as_of.isoformat()},
        previous=previous,
        eve=_lists_of_the_eve(archive, held, championship) if previous is None else None,
        holds=tuple(hold for hold in HOLDS if hold in holds),
        invented=bool(held["invented"].any()),
        example_points=has_example_points(archive, as_of),
    )
    if not championship and made.figures["lists"].is_empty():
        raise DominorankError(
            _(
                "Nobody is ranked on {date}, so there is no list to publish. Check the date.",
                date=as_of,
            )
        )
    warnings = [_rewritten_ranking(home, made), *gaps_in_series(held["championship"])]
    if count := severities.count("warning"):
        warnings.append(
            ngettext(
                "The audit has a warning. Read it before you send the release out."
                " `dominorank audit {subject}` shows it.",
                "The audit has {count} warnings. Read them before you send the release out."
                " `dominorank audit {subject}` shows them.",
                count,
                subject=subject,
            )
        )
    return replace(made, warnings=tuple(filter(None, warnings)))


def public_figures(
    withholding: Withholding, rulebook: Rulebook, subject: str, lang: str
) -> Figures:
    """The figures as a release records them: with no name for a withheld athlete."""
    with TemporaryDirectory(prefix="dominorank-") as folder:
        store, revision = withholding.public_store(Path(folder), lang)
        return figures_of(Archive(store, rules=rulebook, revision=revision), subject)


def figures_of(archive: Archive, subject: str) -> Figures:
    as_of = ranking_date(subject)
    return of_ranking(archive, as_of) if as_of else of_championship(archive, subject)


def has_example_points(archive: Archive, day: date) -> bool:
    """Whether any list of that day counts a result by one of our example tables."""
    lists = (one for one in CATEGORIES if archive.ranking(as_of=day, category=one).height)
    return any(
        EXAMPLE_POINTS in archive.ranking_notices(as_of=day, category=one)
        for one in list(lists) or ["open"]
    )


def _holds(archive: Archive, championship: str, day: date) -> set[str]:
    finality = archive.finality(championship, as_of=day).row(0, named=True)
    is_open = finality["status"] != "final"
    holds = {
        "unfinished": not archive.events(championship)["finished"].all(),
        "appeal_period": is_open and finality["appeals_until"] >= day,
        "open_cases": is_open and finality["open_appeals"] + finality["open_protests"],
    }
    return {hold for hold, applies in holds.items() if applies}


def _ranking_holds(archive: Archive, as_of: date, day: date) -> set[str]:
    """A ranking is no more final than the championships that it counts, or would count."""
    concerned = set()
    for category in CATEGORIES:
        concerned.update(archive.about_ranking(as_of=as_of, category=category)["championships"][0])
        notices = archive.ranking_notices(as_of=as_of, category=category)
        concerned.update(n.values["championship"] for n in notices if n.code == "unfinished_event")
    holds = {hold for one in concerned for hold in _holds(archive, str(one), day)}
    return holds | ({"future_date"} if as_of > day else set())


def _lists_of_the_eve(
    archive: Archive, held: pl.DataFrame, championship: str | None
) -> pl.DataFrame | None:
    """Those of the day before it began, or before the last of those `held` did."""
    start = (held.filter(championship=championship) if championship else held)["start"].last()
    if not isinstance(start, date):
        return None
    eve = start - timedelta(days=1)
    mark = rules_mark(archive.rulebook.ranking, eve)
    return every_list(archive, eve).with_columns(rules_mark=pl.lit(mark))


def gaps_in_series(championships: Iterable[str]) -> Iterator[str]:
    """A warning for each series that skips a turn. Its ids differ only in their years."""
    series: dict[tuple[str, ...], set[int]] = {}
    for id in championships:
        if len(years := _YEAR.findall(id)) == 1:
            series.setdefault(tuple(_YEAR.split(id)), set()).add(int(years[0]))
    for around, held in series.items():
        # A series of every second year has no gap.
        step = min((b - a for a, b in pairwise(sorted(held))), default=1)
        spans = pairwise(sorted(held))
        if skipped := [year for a, b in spans for year in range(a + step, b - step + 1, step)]:
            yield _(
                "A series has a gap: {missing} is not stored, though earlier and later ones are."
                " If it was held, import it and publish again.",
                missing=", ".join(str(year).join(around) for year in skipped),
            )


def _rewritten_ranking(home: ReleasesFolder, contents: Contents) -> str | None:
    """A warning if the rulebook would alter the ranking that was last published for a subject."""
    earlier = [one.manifest for one in home.releases() if one.manifest.subject == contents.subject]
    if not earlier or "lists" not in contents.figures or contents.figures["lists"].is_empty():
        return None
    day, then = contents.figures["lists"]["as_of"][0], rulebook_of(earlier[-1]).ranking
    if rules_mark(then, day) == rules_mark(contents.rulebook.ranking, day):
        return None
    as_then = contents.rulebook.model_copy(update={"ranking": then})
    archive = Archive(contents.store, rules=as_then, revision=contents.revision)
    if not differences(
        plain({"lists": of_ranking(archive, day)["lists"]}), plain(contents.figures)
    ):
        return None
    return _(
        "The rulebook has changed since release {number}, and alters the ranking that it published."
        " If the new rules should leave the past as it was, restore [ranking], put the changes"
        " under [[ranking.editions]] with from = {day} or later, and publish again.",
        number=earlier[-1].number,
        day=day + timedelta(days=1),
    )
