"""What changed since an earlier release of the same subject: who moved, and why."""

from collections.abc import Iterator, Mapping
from typing import Any

import polars as pl

from analytics.facts.championship import CATEGORIES, RESULTS
from analytics.facts.register import WITHHELD
from analytics.language import N_, _
from analytics.language.catalogue import Catalogue, catalogue
from analytics.publish.championship import public_figures
from analytics.publish.figures import rulebook_of
from analytics.publish.manifest import Manifest, PlainFigures, Release, plain
from analytics.publish.privacy import corrects_birth_date
from analytics.publish.progress import Progress
from analytics.publish.withholding import Withholding
from analytics.reporting.exhibits import Bullets, Column, Exhibit, Heading, Item, Paragraph, Title
from analytics.reporting.names import event_titles
from analytics.reporting.publication import Report
from analytics.reporting.tables import table
from analytics.rules.privacy import Discretion

CORRECTION = "about-correction"
_IDS = ("athlete", "entrant", "member", "player")
_CHALLENGE_KINDS = ("week", "series")
_TITLES = {
    "standings": N_("Classification: {name}"),
    "ranking": N_("Ranking: {name}"),
    "leaderboard": N_("Leaderboard"),
    "week": N_("Places in {name}"),
}
_MOVES = pl.Schema(
    {
        **dict.fromkeys(("id", "name"), pl.String()),
        **dict.fromkeys(("place_before", "place_after"), pl.Int64()),
        **dict.fromkeys(("points_before", "points_after"), pl.Float64()),
    }
)


def correction(
    earlier: Release,
    now: Manifest,
    figures: PlainFigures,
    withholding: Withholding,
    progress: Progress,
) -> Report:
    say, before = catalogue(now.lang), earlier.manifest
    since = say(
        "Since release {number} of {date}, which is kept",
        number=str(before.number),
        date=before.date,
    )
    reasons = [*_reasons(before, now, withholding, progress), *_changed_settings(before, now, say)]
    software = say(
        "The figures were calculated again with dominorank {version}.", version=now.software_version
    )
    moved = list(_tables(_comparable(earlier, withholding, now), figures, say))
    return Report(
        CORRECTION,
        [
            Title(say("What changed"), since),
            Heading(say("Why")),
            Bullets(reasons or [Item(software)]),
            Heading(say("Who moved")),
            *(moved or [Paragraph(say("No place and no points total has changed."))]),
        ],
    )


def _comparable(earlier: Release, withholding: Withholding, now: Manifest) -> PlainFigures:
    """The earlier figures. If either release withholds anyone, they withhold the same people."""
    before = earlier.manifest
    if not (before.withheld_at or now.withheld_at):
        return earlier.figures
    then = Withholding(withholding.store, before.store_revision, withholding.decided_at)
    return plain(public_figures(then, rulebook_of(before), before.subject, now.lang))


def _reasons(
    before: Manifest, now: Manifest, withholding: Withholding, progress: Progress
) -> Iterator[Item]:
    say = catalogue(now.lang)
    first, last = sorted((before.store_revision, now.store_revision))
    changes = withholding.store.history().filter(
        pl.col("revision").is_between(first, last, closed="right"),
        pl.col("kind").is_in(_CHALLENGE_KINDS) == (now.series == "challenge"),
    )
    for revision, reason in changes.select("revision", "reason").unique(maintain_order=True).rows():
        earlier, later = (
            withholding.store.facts(one, without=[RESULTS]) for one in (revision - 1, revision)
        )
        # Why someone is withheld is as private as their name.
        is_withholding = set(earlier[WITHHELD]["athlete"]) != set(later[WITHHELD]["athlete"])
        if is_withholding:
            reason = say("A name was withheld or shown again.")
        elif reason and (
            not can_be_quoted(reason, withholding) or corrects_birth_date(earlier, later)
        ):
            progress.warn(
                _(
                    "The reason for revision {revision} is not published: it may give a birth"
                    " date, a withheld athlete, or a name together with a sanction.",
                    revision=revision,
                )
            )
            reason = None
        detail = say("Store revision {revision}", revision=str(revision))
        yield Item(reason or say("The stored results were changed."), detail=detail)


def can_be_quoted(reason: str, withholding: Withholding) -> bool:
    return Discretion(withholding.known).allows(reason) and not withholding.is_named_in(reason)


def _changed_settings(before: Manifest, now: Manifest, say: Catalogue) -> Iterator[Item]:
    for section in ("ranking", "discipline", "eligibility"):
        for key, value in now.rulebook[section].items():
            if before.rulebook.get(section, {}).get(key, value) != value:
                setting = f"{section}.{key}"
                yield Item(say("The rulebook's setting {setting} was changed.", setting=setting))


def _tables(before: PlainFigures, after: PlainFigures, say: Catalogue) -> Iterator[Exhibit]:
    labels = _labels(before, say) | _labels(after, say)
    for name in dict.fromkeys([*after, *before]):
        moves = who_moved(before.get(name, {}), after.get(name, {}))
        if moves.is_empty():
            continue
        kind, _slash, which = name.partition("/")
        points = [
            Column("points_before", say("Points before"), missing="—", wide=True),
            Column("points_after", say("Points now"), missing="—", wide=True),
        ]
        columns = [
            Column("name", link="athlete" if kind == "ranking" else "", link_by="id"),
            Column("place_before", say("Place before"), missing="—"),
            Column("place_after", say("Place now"), missing="—"),
            Column("gained", say("Change"), style="movement"),
            *(points if kind != "standings" else ()),
        ]
        title = say(_TITLES.get(kind, "{name}"), name=labels.get(name, which or kind.capitalize()))
        yield table(moves, columns, say, title=title, data=f"moved-{name.replace('/', '-')}")


def _labels(figures: PlainFigures, say: Catalogue) -> dict[str, str]:
    """What a reader calls each event's table and each category's list."""
    events = event_titles(pl.DataFrame(figures.get("events")), say)
    lists = {f"ranking/{category}": say.word("category", category) for category in CATEGORIES}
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
