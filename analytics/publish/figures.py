"""The figures that a release records, and how they compare with those of another time."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from datetime import date
from itertools import product
from typing import Any, get_args

import polars as pl

from analytics.analysis.movement import rules_mark
from analytics.archive.archive import Archive
from analytics.errors import DominorankError
from analytics.facts.championship import CATEGORIES, GENDERS, MODALITIES
from analytics.language import N_, _
from analytics.publish.contents import Figures
from analytics.publish.manifest import Manifest, PlainFigures, Release, digest, plain
from analytics.reporting.published import LISTS
from analytics.rulebook.book import Correction, Rulebook
from analytics.rules.match import FIGURES

# Columns are named one by one, so that a query may gain a column without changing any figure.
_STANDINGS = ("place", "entrant", "name", "federation", *FIGURES)
_RANKING = ("place", "athlete", "name", "federation", "points", "bonus", "events")
_MATCHES = (
    *("round", "table", "match", "side", "entrant", "unit", "players", "partner", "opponents"),
    *("result", "points_for", "points_against", "effectiveness"),
)
_CAREERS = (
    *("athlete", "championship", "event", "start", "end", "level", "modality", "category"),
    *("federation", "entrant", "place", "entrants", "finished", "took_part", *FIGURES),
)
_CARDS = (
    "federation",
    "matches",
    "cards",
    *(f"cards_per_hundred{x}" for x in ("", "_low", "_high")),
)
_CHANGES = ("athlete", "date", "change", "before", "after")

PREVIOUS = "previous"  # the lists that a release's movement is measured from
# Those lists are only recorded, and so were format 1's settings and its sanctions by athlete.
_NOT_COMPARED = (PREVIOUS, "rules", "sanctions", "suspensions")

# Each came after format 1.
_CORRECTIONS: dict[Correction, str] = {
    "absent_but_for_byes": N_(
        "an entrant who was absent from every round but its byes did not take part"
    ),
    "below_the_published_top": N_(
        "the entries below the published top of a field took part, and earn the bonus"
    ),
    "gender_recorded_later": N_("a gender that is recorded later applies to earlier lists"),
}


def of_championship(archive: Archive, championship: str) -> dict[str, pl.DataFrame]:
    events = archive.events(championship)
    about = archive.championships().filter(championship=championship)
    described = ("event", "modality", "category", "gender", "goal", "rounds", "finished")
    found = {"championship": about, "events": events.select(described)}
    for event in events["event"]:
        found[f"standings/{event}"] = archive.standings(championship, event).select(_STANDINGS)
        found[f"matches/{event}"] = _fingerprint(
            archive.matches(championship, event).select(_MATCHES)
        )
    public = {"as_of": about["end"].item(), "public": True, "championship": championship}
    return found | {
        **of_ranking(archive, about["end"].item()),
        "federations": archive.federations(championship),
        "federation_cards": _fingerprint(archive.federation_cards(championship).select(_CARDS)),
        "public_sanctions": _fingerprint(archive.sanctions(**public)),
        "public_suspensions": _fingerprint(archive.suspensions(**public)),
    }


def of_ranking(archive: Archive, day: date) -> dict[str, pl.DataFrame]:
    rankings = {one: archive.ranking(as_of=day, category=one) for one in CATEGORIES}
    return {
        **{
            f"ranking/{one}": rows.select(_RANKING) for one, rows in rankings.items() if rows.height
        },
        "lists": every_list(archive, day),
        "careers": _fingerprint(archive.athlete_events(as_of=day).select(_CAREERS)),
        "transfers": _fingerprint(archive.athlete_changes(as_of=day).select(_CHANGES)),
    }


def _fingerprint(frame: pl.DataFrame) -> pl.DataFrame:
    """Shows a change in a table that is too bulky to record, or that must not lie beside names."""
    columns = plain({"rows": frame})["rows"]
    rows = sorted(map(repr, zip(*columns.values(), strict=True)))
    return pl.DataFrame({"rows": [frame.height], "sha256": [digest(rows)]})


def every_list(archive: Archive, day: date) -> pl.DataFrame:
    """Narrowed ones too, for the next release to measure movement against."""
    categories = [one for one in CATEGORIES if archive.ranking(as_of=day, category=one).height]
    none = LISTS.to_frame().drop("rules_mark")
    lists = [
        archive.ranking(as_of=day, category=category, modality=modality, gender=gender)
        .with_columns(
            as_of=day, category=pl.lit(category), modality=pl.lit(modality), gender=pl.lit(gender)
        )
        .select(none.columns)
        .cast(none.schema)
        for category, modality, gender in product(categories, (None, *MODALITIES), (None, *GENDERS))
    ]
    return pl.concat([none, *lists])


def read_lists(columns: Mapping[str, list[Any]]) -> pl.DataFrame:
    given = {name: columns.get(name) if columns else [] for name in LISTS}
    lists = pl.DataFrame(given, schema={**LISTS, "as_of": pl.String()})
    return lists.with_columns(pl.col("as_of").str.to_date("%Y-%m-%d"))


def published_lists_of(release: Release) -> pl.DataFrame:
    """Its ranking lists, marked with the rules that they were made under."""
    mark = rules_mark(rulebook_of(release.manifest).ranking, release.list_date)
    return read_lists(release.figures["lists"]).with_columns(rules_mark=pl.lit(mark))


def baseline_release(releases: Iterable[Release], subject: str, *, before: date) -> Release | None:
    """The one to measure a subject's movement from: the newest of the latest earlier date."""
    newest = {one.manifest.subject: one for one in releases if one.manifest.series == "idf"}
    earlier = [one for id, one in newest.items() if id != subject and one.list_date < before]
    return max(earlier, key=lambda one: (one.list_date, one.manifest.number), default=None)


def rulebook_of(manifest: Manifest) -> Rulebook:
    """The rules that a release was made under, with none of the software's later corrections."""
    uncorrected = get_args(Correction) if manifest.format == 1 else ()
    try:
        return Rulebook.model_validate({**manifest.rulebook, "uncorrected": uncorrected})
    except ValueError as error:
        raise DominorankError(
            _(
                "Its rulebook cannot be read. Use dominorank {version}.",
                version=manifest.software_version,
            )
        ) from error


def differences(published: PlainFigures, now: PlainFigures) -> list[str]:
    """The published tables that differ now. A table or column that is new is no difference."""
    return [
        name
        for name, columns in published.items()
        if name not in _NOT_COMPARED
        and any(now.get(name, {}).get(column) != values for column, values in columns.items())
    ]


def has_figures(release: Release, figures: PlainFigures) -> bool:
    """Whether a release published these very figures, whatever the software and its settings."""
    if release.manifest.figures_sha256 == digest(figures):
        return True
    try:
        return not differences(release.figures, figures)
    except DominorankError:  # Its figures are damaged, so nothing shows that they were the same.
        return False


def corrected_rules(release: Release, calculate: Callable[[Rulebook], Figures]) -> Iterator[str]:
    """The software's later corrections that would change a release's figures, in words."""
    rulebook = rulebook_of(release.manifest)

    def differs_with(*corrections: str) -> bool:
        left_out = tuple(one for one in rulebook.uncorrected if one not in corrections)
        figures = calculate(rulebook.model_copy(update={"uncorrected": left_out}))
        return bool(differences(release.figures, plain(figures)))

    if rulebook.uncorrected and differs_with(*rulebook.uncorrected):
        alone = [one for one in rulebook.uncorrected if differs_with(one)]
        yield from (_(_CORRECTIONS[one]) for one in alone or rulebook.uncorrected)
