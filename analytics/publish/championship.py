"""The release of an IDF championship."""

from datetime import date
from decimal import Decimal
from itertools import product
from pathlib import Path

import polars as pl

from analytics.archive.archive import Archive
from analytics.facts.championship import CATEGORIES, GENDERS, MODALITIES
from analytics.facts.table import SOURCE
from analytics.publish.contents import Contents
from analytics.publish.manifest import digest, plain
from analytics.publish.releases_folder import ReleasesFolder
from analytics.reporting.published import LISTS
from analytics.rulebook.book import Rulebook
from analytics.rulebook.loading import uses_example_points
from analytics.rules.match import FIGURES

_STANDINGS = ("place", "entrant", "name", "federation", *FIGURES)
_RANKING = ("place", "athlete", "name", "federation", "points", "bonus", "events")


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
        figures=_figures(archive, championship),
        parameters={"championship": championship, "as_of": about["end"].isoformat()},
        previous=last_published_lists(shelf, championship, before=about["end"]),
        holds=_holds(archive, championship, day, is_blocked="blocking" in severities),
        audit_warnings=severities.count("warning"),
        invented=bool(
            archive.championships().filter(pl.col("end") <= about["end"])["invented"].any()
        ),
        example_points=uses_example_points(rulebook),
    )


def figures(
    store: Path, rulebook: Rulebook, revision: int, subject: str
) -> dict[str, pl.DataFrame]:
    return _figures(Archive(store, rules=rulebook, revision=revision), subject)


def _about(archive: Archive, championship: str) -> pl.DataFrame:
    archive.events(championship)  # which refuses an unknown one by name
    return archive.championships().filter(championship=championship)


def _figures(archive: Archive, championship: str) -> dict[str, pl.DataFrame]:
    about, events = _about(archive, championship), archive.events(championship)
    end = about["end"].item()
    described = ("event", "modality", "category", "gender", "goal", "rounds", "finished")
    found = {"championship": about, "events": events.select(described)}
    for event in events["event"]:
        standings = archive.standings(championship, event)
        found[f"standings/{event}"] = standings.select(_STANDINGS)
        found[f"matches/{event}"] = _fingerprint(archive.matches(championship, event))
    rankings = {one: archive.ranking(as_of=end, category=one) for one in CATEGORIES}
    categories = [category for category, ranking in rankings.items() if ranking.height]
    found |= {f"ranking/{one}": rankings[one].select(_RANKING) for one in categories}
    return found | {
        "lists": _lists(archive, end, categories),
        "federations": archive.federations(championship),
        "federation_cards": _fingerprint(archive.federation_cards(championship)),
        "sanctions": _fingerprint(archive.sanctions(as_of=end, public=True)),
        "suspensions": _fingerprint(archive.suspensions(as_of=end, public=True)),
        "careers": _fingerprint(archive.athlete_events(as_of=end)),
        "transfers": _fingerprint(archive.athlete_changes(as_of=end)),
        "rules": _rules(archive, championship),
    }


def _fingerprint(frame: pl.DataFrame) -> pl.DataFrame:
    """Shows a change in a table that is too bulky to record, or that must not lie beside names."""
    columns = plain({"rows": frame.drop(*SOURCE, strict=False)})["rows"]
    rows = sorted(map(repr, zip(*columns.values(), strict=True)))
    return pl.DataFrame({"rows": [frame.height], "sha256": [digest(rows)]})


def _lists(archive: Archive, day: date, categories: list[str]) -> pl.DataFrame:
    """Every ranking list, for the next release to measure movement against."""
    lists = [
        archive.ranking(as_of=day, category=category, modality=modality, gender=gender)
        .with_columns(
            as_of=day, category=pl.lit(category), modality=pl.lit(modality), gender=pl.lit(gender)
        )
        .select(LISTS.names())
        .cast(LISTS)
        for category, modality, gender in product(categories, (None, *MODALITIES), (None, *GENDERS))
    ]
    return pl.concat([pl.DataFrame(schema=LISTS), *lists])


def _rules(archive: Archive, championship: str) -> pl.DataFrame:
    """The settings behind the figures, which the method page prints."""
    sections = (archive.classification_rules(championship), archive.rulebook.ranking)
    settings = {key: value for section in sections for key, value in section.model_dump().items()}
    return pl.DataFrame({key: [_written(value)] for key, value in settings.items()})


def _written(value: object) -> str:
    """The same for 1 and 1.0, and for a table in any order."""
    if isinstance(value, dict):
        return _written([f"{key}={_written(item)}" for key, item in sorted(value.items())])
    if isinstance(value, list | tuple):
        return " ".join(map(_written, value))
    return f"{value.normalize():f}" if isinstance(value, Decimal) else str(value)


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
    as_text = pl.Schema({**LISTS, "as_of": pl.String()})
    lists = pl.DataFrame(max(earlier)[-1].figures["lists"], schema=as_text)
    return lists.with_columns(pl.col("as_of").str.to_date("%Y-%m-%d"))
