"""The ranking list that a federation has kept so far: compared with ours, or taken over."""

import datetime
from collections.abc import Mapping
from dataclasses import replace
from decimal import Decimal
from pathlib import Path

import polars as pl

from analytics.arguments import as_date
from analytics.errors import Problem
from analytics.facts import register
from analytics.facts.championship import CATEGORIES, GENDER, GENDERS, MODALITIES, PLACE
from analytics.facts.document import Document, Facts
from analytics.facts.names import likeness, words
from analytics.facts.register import BALANCES
from analytics.facts.spellings import chosen
from analytics.facts.table import FactColumn, FactTable, Kind
from analytics.importing.change import Change, make_change
from analytics.importing.importer import change_of, matcher_for
from analytics.importing.matching import Chooser, Matcher
from analytics.intake.cells.federations import federation_code
from analytics.intake.context import Intake
from analytics.intake.layouts.tables import read_table
from analytics.intake.options import ReadOptions
from analytics.language import _
from analytics.rulebook.loading import Rules
from analytics.rules.people import Listing, People
from analytics.shipped import PathLike
from analytics.store.store import Store

PUBLISHED_LIST = FactTable(
    "list",
    "ranking",
    (
        PLACE,
        FactColumn("athlete", Kind.TEXT),
        FactColumn("name", Kind.TEXT),
        FactColumn("federation", Kind.FEDERATION),
        FactColumn("points", Kind.DECIMAL),
        GENDER,
    ),
)


def take_over(
    path: PathLike,
    *,
    date: datetime.date | str,
    category: str = "open",
    modality: str | None = None,
    gender: str | None = None,
    federation: str | None = None,
    store: PathLike | None = None,
    rules: Rules = None,
    reason: str | None = None,
    options: ReadOptions | None = None,
    same: Mapping[str, str] | None = None,
    choose: Chooser | None = None,
    check_only: bool = False,
) -> Change:
    """Stores a ranking list that was kept elsewhere, as the balances of `date`.

    `gender` is for the rows that give none, and `federation` for new athletes who have none.
    The rest is as in `import_files`.

    >>> size = Path("old.csv").write_text("name,federation,points\\nAna Gil,VEN,822")
    >>> take_over("old.csv", date="2024-12-31").ranking().select("name", "points_after").rows()
    [('Ana Gil', 822.0)]
    """
    day, read = as_date(date), Intake(options or ReadOptions())
    rows = _read(Path(path), read).with_columns(
        pl.col("gender").fill_null(pl.lit(gender and chosen("gender", gender, GENDERS), pl.String)),
        register=pl.lit(register.ID),
        date=day,
        category=pl.lit(chosen("category", category, CATEGORIES)),
        modality=pl.lit(modality and chosen("modality", modality, MODALITIES), pl.String),
    )
    _require(
        rows, ["points"], _("A balance needs points."), _("Give them in a column `points`."), read
    )
    incoming = Document(register.KIND, register.ID, Facts({BALANCES: rows}), read.take_sources())

    def plan(target: Store, latest: int) -> Change:
        stored, intake = target.facts(latest), Intake(warnings=list(read.warnings))
        matcher = matcher_for(target, stored, [incoming], same, choose)
        matched = _matched(rows, matcher, intake, f"balances/{day}")
        matcher.raise_problems()
        balances = BALANCES.conform(_completed(matched, matcher.people, federation, intake))
        document = replace(incoming, facts=Facts({BALANCES: balances}))
        return change_of([document], intake.warnings, stored, matcher, rules)

    return make_change(store, plan, action="take-over", reason=reason, check_only=check_only)


def _completed(
    rows: pl.DataFrame, people: People, federation: str | None, intake: Intake
) -> pl.DataFrame:
    """With the name and federation on record, where the list gives none."""

    def on_record(detail: str) -> pl.Expr:
        values = ([getattr(one, detail) for one in people.listings(a)] for a in rows["athlete"])
        latest = [next(filter(None, reversed(own)), None) for own in values]
        return pl.col(detail).fill_null(pl.Series(latest, dtype=pl.String))

    intake.refuse_rows(
        rows.filter(~pl.col("is_known"), pl.col("name").is_null()),
        _("There is no athlete '{given}'."),
        _("Give their name in a column `name`."),
    )
    intake.raise_problems()
    rows = rows.with_columns(on_record("name"), on_record("federation"))
    if federation:
        rows = rows.with_columns(pl.col("federation").fill_null(federation_code(federation)))
    cure = _("Give it in a column `federation`. Or name one for all such rows with --federation.")
    _require(rows, ["federation"], _("A new athlete needs a federation."), cure, intake)
    intake.warn_rows(
        rows.filter("is_known", "by_name", pl.col("given").is_not_null(), ~pl.col("id_clashes")),
        _("'{name}' has the unknown id {given}, and is taken to be athlete {athlete}."),
        _('If they are two people, say so with --same "{name}=new".'),
    )
    return rows


def compare_published(
    ours: pl.DataFrame, path: Path, people: People, options: ReadOptions
) -> tuple[pl.DataFrame, list[Problem]]:
    """A row for each athlete of either list, and any warnings about the published one.

    `difference` is `none`, `place`, `points`, `place_and_points`, `only_ours`, `only_theirs`,
    or `below_their_list` where theirs stops short.
    """
    intake, matcher = Intake(options), Matcher(people, used_ids=people.ids())
    rows = _matched(_read(path, intake), matcher, intake, "")
    for question in matcher.questions:
        one = question.athlete
        fault = _("'{name}' may be {choices}.", name=one.name, choices=question.choices)
        cure = _("To compare them, give that id in a column `athlete`.")
        intake.warn(fault, cure, one.file, (one.line,))
    own_id = pl.when(~pl.col("id_clashes")).then("given")
    theirs = rows.with_columns(
        pl.col("points").cast(pl.Float64),
        athlete=pl.when("is_known").then("athlete").otherwise(own_id),
    )
    both = ours.join(theirs, on="athlete", how="full", coalesce=True, suffix="_published")
    table = both.select(
        *("place", "place_published", "athlete"),
        *(pl.coalesce(name, f"{name}_published") for name in ("name", "federation")),
        *("points", "points_published"),
        difference=_difference(theirs),
    )
    order = (pl.coalesce("place", "place_published"), "name", "athlete")
    return table.sort(pl.col("place").is_null(), *order, nulls_last=True), intake.warnings


def _read(path: Path, intake: Intake) -> pl.DataFrame:
    rows = read_table(path, PUBLISHED_LIST, intake)
    if rows.is_empty() and not intake.problems:
        intake.refuse(_("This list has no rows."), _("Check that it is the right file."), str(path))
    intake.raise_problems()
    cure = _("Give at least one of the two.")
    _require(rows, ["athlete", "name"], _("There is no athlete or name."), cure, intake)
    _require(rows, ["place", "points"], _("There is no place or points."), cure, intake)
    spelt = pl.Series([" ".join(words(name or "")) for name in rows["name"]])
    who = pl.coalesce(
        "athlete", pl.concat_str(spelt, "federation", separator="/", ignore_nulls=True)
    )
    intake.refuse_clashes(
        rows.with_columns(who=who, shown=pl.coalesce("athlete", "name")).filter(
            pl.col("who").is_duplicated()
        ),
        ["who"],
        _("Athlete {shown} is listed twice."),
        _("List a person once, or give two people their ids in an `athlete` column."),
    )
    intake.raise_problems()
    return rows


def _require(rows: pl.DataFrame, any_of: list[str], fault: str, cure: str, intake: Intake) -> None:
    lacking = rows.filter(pl.all_horizontal(pl.col(any_of).is_null()))
    if lacking.height == rows.height:
        intake.refuse(fault, cure, rows["file"][0])
    else:
        intake.refuse_rows(lacking, fault, cure)
    intake.raise_problems()


def _matched(rows: pl.DataFrame, matcher: Matcher, intake: Intake, label: str) -> pl.DataFrame:
    """With our id as `athlete`, and the list's as `given`.

    A list may number its athletes in its own way. So a row is matched `by_name` if its id is
    unknown here, or belongs to someone else (`id_clashes`). `is_known` says if we have the athlete.
    """
    people, known_ids = matcher.people, matcher.people.ids()
    listings, by_name, clashes = [], set[str](), []
    for number, row in enumerate(rows.to_dicts()):
        given, name = row["athlete"], row["name"]
        known = people.listings(given) if given else []
        id_clashes = bool(known and name) and not any(likeness(name, one.name) for one in known)
        if id_clashes:
            fault = _("'{name}' has the id of {other}, so the name is used instead.")
            cure = _("If they are one person, spell the name alike.")
            intake.warn(fault.format(name=name, other=known[-1]), cure, row["file"], (row["line"],))
        athlete = given if given and not id_clashes else f"\n{number}"  # No id has a newline.
        by_name |= {athlete} if id_clashes or not known else set()
        clashes.append(id_clashes)
        name = name or (known[-1].name if known else given)
        details = (row["federation"], row["gender"], None, row["file"], row["line"])
        listings.append(Listing(label, athlete, name, *details))
    ids = matcher.identify(listings, by_name, keep=set(rows["athlete"]))
    athletes = [people.person(ids.get(one.athlete, one.athlete)) for one in listings]
    rows = rows.with_columns(
        given="athlete",
        athlete=pl.Series(athletes),
        by_name=pl.Series([one.athlete in by_name for one in listings]),
        id_clashes=pl.Series(clashes),
        is_known=pl.Series([one in known_ids for one in athletes]),
    )
    twice = rows.filter("is_known", pl.col("athlete").is_duplicated())
    intake.refuse_clashes(
        twice, ["athlete"], _("Athlete {athlete} is listed twice."), _("Keep one row.")
    )
    intake.raise_problems()
    return rows


def _difference(theirs: pl.DataFrame) -> pl.Expr:
    # Their points are compared as they print them: to as many decimals as their list shows.
    exponents = (Decimal(str(p)).normalize().as_tuple().exponent for p in theirs["points"] if p)
    decimals = max((-int(exponent) for exponent in exponents), default=0)
    rounded = pl.col("points").round(max(decimals, 0), mode="half_away_from_zero")
    # An empty cell agrees with nothing, but a column that they lack is not compared.
    has_points, has_places = (theirs[name].count() > 0 for name in ("points", "place"))
    points = ((rounded - pl.col("points_published")).abs() > 1e-9).fill_null(has_points)
    place = (pl.col("place") != pl.col("place_published")).fill_null(has_places)
    theirs_lacks = pl.col("line").is_null()
    cases = {
        "only_theirs": pl.col("place").is_null(),
        "below_their_list": theirs_lacks & (pl.col("place") > theirs.height),
        "only_ours": theirs_lacks,
        "place_and_points": place & points,
        "place": place,
        "points": points,
    }
    return pl.coalesce(
        *(pl.when(case).then(pl.lit(n)) for n, case in cases.items()), pl.lit("none")
    )
