"""What changed since an earlier release of the same subject: who moved, and why."""

from collections.abc import Iterator, Mapping
from typing import Any

import polars as pl

from analytics.facts.championship import CATEGORIES
from analytics.facts.document import Facts
from analytics.language.catalogue import Catalogue, catalogue
from analytics.publish.contents import Contents
from analytics.publish.manifest import Manifest, PlainFigures, Release, plain
from analytics.publish.privacy import is_discreet
from analytics.publish.progress import Progress
from analytics.reporting.exhibits import Bullets, Column, Exhibit, Heading, Item, Paragraph, Title
from analytics.reporting.publication import Report
from analytics.reporting.reports.championship import titles_of
from analytics.reporting.tables import table
from analytics.store.store import Store

CORRECTION = "about-correction"
_IDS = ("athlete", "entrant", "member", "player")
_CHALLENGE_KINDS = ("week", "series")
_MOVES = pl.Schema(
    {
        **dict.fromkeys(("id", "name"), pl.String()),
        **dict.fromkeys(("place_before", "place_after"), pl.Int64()),
        **dict.fromkeys(("points_before", "points_after"), pl.Float64()),
    }
)


def correction(earlier: Release, now: Manifest, contents: Contents, progress: Progress) -> Report:
    say, before = catalogue(contents.lang), earlier.manifest
    since = say("correction.subtitle", number=str(before.number), date=before.date)
    reasons = [*_reasons(before, contents, say, progress), *_changed_settings(before, now, say)]
    software = Item(say("correction.software", version=now.software_version))
    moved = list(_tables(earlier.figures, plain(contents.figures), say))
    return Report(
        CORRECTION,
        [
            Title(say("correction.title"), since),
            Heading(say("correction.why")),
            Bullets(reasons or [software]),
            Heading(say("correction.moved")),
            *(moved or [Paragraph(say("correction.nobody"))]),
        ],
    )


def _reasons(
    before: Manifest, contents: Contents, say: Catalogue, progress: Progress
) -> Iterator[Item]:
    store = Store(contents.store)
    first, last = sorted((before.store_revision, contents.revision))
    changes = store.history().filter(
        pl.col("revision").is_between(first, last, closed="right"),
        pl.col("kind").is_in(_CHALLENGE_KINDS) == (contents.series == "challenge"),
    )
    facts = Facts() if changes.is_empty() else store.facts(contents.revision)
    for revision, reason in changes.select("revision", "reason").unique(maintain_order=True).rows():
        is_withheld = reason and not is_discreet(reason, facts, contents.lang)
        if is_withheld:
            progress.warn(
                f"The reason for revision {revision} is not published: it gives a birth date,"
                " or a name together with a sanction."
            )
        text = say("correction.results_changed") if is_withheld or not reason else reason
        yield Item(text, detail=say("site.revision", revision=str(revision)))


def _changed_settings(before: Manifest, now: Manifest, say: Catalogue) -> Iterator[Item]:
    for section in ("ranking", "discipline", "eligibility"):
        for key, value in now.rulebook[section].items():
            if before.rulebook.get(section, {}).get(key, value) != value:
                yield Item(say("correction.setting", setting=f"{section}.{key}"))


def _tables(before: PlainFigures, after: PlainFigures, say: Catalogue) -> Iterator[Exhibit]:
    labels = _labels(before, say) | _labels(after, say)
    for name in dict.fromkeys([*after, *before]):
        moves = who_moved(before.get(name, {}), after.get(name, {}))
        if moves.is_empty():
            continue
        kind, _, which = name.partition("/")
        label = labels.get(name, which)
        key = f"correction.list.{kind}"
        points = ("points_before", "points_after") if kind != "standings" else ()
        columns = [
            Column("name", link="athlete" if kind == "ranking" else "", link_by="id"),
            *(Column(n, say(f"correction.{n}"), missing="—") for n in _MOVES if "place" in n),
            Column("gained", say("correction.gained"), style="movement"),
            *(Column(n, say(f"correction.{n}"), missing="—", wide=True) for n in points),
        ]
        title = say(key, name=label) if key in say else name.replace("/", ": ").capitalize()
        yield table(moves, columns, say, title=title, data=f"moved-{name.replace('/', '-')}")


def _labels(figures: PlainFigures, say: Catalogue) -> dict[str, str]:
    """What a reader calls each event's table and each category's list."""
    events = titles_of(pl.DataFrame(figures.get("events")), say)
    lists = {f"ranking/{category}": say(f"category.{category}") for category in CATEGORIES}
    return lists | {f"standings/{event}": title for event, title in events.items()}


def who_moved(before: Mapping[str, list[Any]], after: Mapping[str, list[Any]]) -> pl.DataFrame:
    """Everyone in two versions of a table of places whose place or points differ."""
    old, new = _placed(before), _placed(after)
    rows = []
    for id in dict.fromkeys([*new, *old]):
        old_name, old_place, old_points = old.get(id, (None, None, None))
        name, place, points = new.get(id, (old_name, None, None))
        if (old_place, old_points) != (place, points):
            rows.append((id, name, old_place, place, old_points, points))
    moves = pl.DataFrame(rows, schema=_MOVES, orient="row", strict=False)
    return moves.with_columns(gained=pl.col("place_before") - pl.col("place_after"))


def _placed(columns: Mapping[str, list[Any]]) -> dict[str, tuple[Any, Any, Any]]:
    ids = next((columns[name] for name in _IDS if name in columns), None)
    if ids is None or not {"place", "name"} <= columns.keys():
        return {}
    points = columns.get("points", [None] * len(ids))
    return dict(zip(ids, zip(columns["name"], columns["place"], points, strict=True), strict=True))
