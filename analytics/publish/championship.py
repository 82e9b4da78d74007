"""The release of an IDF championship."""

from datetime import date, timedelta
from pathlib import Path

import polars as pl

from analytics.analysis.movement import rules_mark
from analytics.archive.archive import Archive
from analytics.facts.championship import CATEGORIES
from analytics.language import _
from analytics.publish.contents import Contents
from analytics.publish.figures import (
    differences,
    of_championship,
    of_ranking,
    published_lists_of,
    rulebook_of,
)
from analytics.publish.manifest import plain
from analytics.publish.releases_folder import ReleasesFolder
from analytics.rulebook.book import Rulebook
from analytics.rules.ranking.notices import EXAMPLE_POINTS


def contents(
    store: Path,
    rulebook: Rulebook,
    championship: str,
    *,
    shelf: ReleasesFolder,
    lang: str,
    day: date,
    revision: int | None = None,
) -> Contents:
    """The championship as it would be published on `day`, after the releases on `shelf`."""
    archive = Archive(store, rules=rulebook.official(), revision=revision)
    about = _about(archive, championship).row(0, named=True)
    severities = archive.audit(championship, as_of=day, notes=False)["severity"].to_list()
    return Contents(
        series="idf",
        subject=championship,
        title=about["name"],
        lang=lang,
        store=store,
        revision=archive.revision,
        rulebook=archive.rulebook,
        figures=of_championship(archive, championship),
        parameters={"championship": championship, "as_of": about["end"].isoformat()},
        previous=last_published_lists(shelf, championship, before=about["end"]),
        holds=_holds(archive, championship, day, is_blocked="blocking" in severities),
        audit_warnings=severities.count("warning"),
        invented=bool(
            archive.championships().filter(pl.col("end") <= about["end"])["invented"].any()
        ),
        example_points=has_example_points(archive, about["end"]),
    )


def figures(
    store: Path, rulebook: Rulebook, revision: int, subject: str
) -> dict[str, pl.DataFrame]:
    return of_championship(Archive(store, rules=rulebook, revision=revision), subject)


def has_example_points(archive: Archive, day: date) -> bool:
    """Whether any list of that day counts a result by one of our example tables."""
    lists = (one for one in CATEGORIES if archive.ranking(as_of=day, category=one).height)
    return any(
        EXAMPLE_POINTS in archive.ranking_notices(as_of=day, category=one)
        for one in list(lists) or ["open"]
    )


def _about(archive: Archive, championship: str) -> pl.DataFrame:
    archive.events(championship)  # which refuses an unknown one by name
    return archive.championships().filter(championship=championship)


def _holds(archive: Archive, championship: str, day: date, *, is_blocked: bool) -> tuple[str, ...]:
    finality = archive.finality(championship, as_of=day).row(0, named=True)
    is_open = finality["status"] != "final"
    holds = {
        "unfinished": not archive.events(championship)["finished"].all(),
        "appeal_period": is_open and finality["appeals_until"] >= day,
        "open_cases": is_open and finality["open_appeals"] + finality["open_protests"],
        "blocking_findings": is_blocked,
    }
    return tuple(hold for hold, applies in holds.items() if applies)


def last_published_lists(
    shelf: ReleasesFolder, championship: str, *, before: date
) -> pl.DataFrame | None:
    """The lists with the latest date before this one, as their newest release has them."""
    releases = [one for one in shelf.releases() if one.manifest.series == "idf"]
    newest = {one.manifest.subject: one for one in releases if one.manifest.subject != championship}
    dated = [(one.figures["championship"]["end"][0], one) for one in newest.values()]
    earlier = [(end, one.manifest.number, one) for end, one in dated if end < before.isoformat()]
    if not earlier:
        return None
    return published_lists_of(max(earlier)[-1])


def rewritten_ranking(shelf: ReleasesFolder, contents: Contents) -> str | None:
    """A warning if the rulebook would alter the ranking that was last published for a subject."""
    earlier = [one.manifest for one in shelf.releases() if one.manifest.subject == contents.subject]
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
