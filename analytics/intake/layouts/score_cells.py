"""Score cells that hold more than a number: both scores as in `200-100`, `W.O.`, or the winner."""

import re
from collections.abc import Mapping

import polars as pl

from analytics.facts.championship import INCIDENTS
from analytics.intake.cells.words import all_spaced, any_of, fold
from analytics.intake.context import Intake
from analytics.intake.layouts.forms import BY_TABLE
from analytics.language import _

# With this many matches, the first side is not always the winner by chance.
_ENOUGH_MATCHES = 8


def with_scores_apart(
    texts: pl.DataFrame, positions: Mapping[str, str], intake: Intake
) -> pl.DataFrame:
    """`texts` with a cell for each side's score, in the order in which the sheet has the sides."""
    first = min(
        (name for name in positions if re.fullmatch("(team_|name_)?[ab][12]?", name)),
        key=lambda name: int(positions[name]),
    )
    left, right = ("points_b", "points_a") if "b" in first[-2:] else ("points_a", "points_b")
    texts = texts.with_columns(
        pl.lit(None, pl.String).alias(name) for name in (left, right) if name not in texts
    )
    is_empty = pl.col(left).is_null() & pl.col(right).is_null()
    if "scores" in texts:
        texts = texts.with_columns(pl.when(is_empty).then("scores").otherwise(left).alias(left))
    alone: pl.Expr = pl.when(pl.col(right).is_null()).then(left)
    if not texts.select(alone.count()).item():
        return texts.drop("scores", strict=False)
    between = rf"\s*[-–—:/]\s*|\s+{any_of('to')}\s+|x"
    # In `200-0 (W.O.)`, the absent side is the one with no points.
    absent = "|".join(r"\W*".join(fold(text)) for text in ("absent", *INCIDENTS["absent"]))
    remark = rf"[\s(]+((?:{absent})\.?)\)?$"
    alone = alone.str.replace(rf"(?i)^([1-9]\d*)(?:{between})0{remark}", "${1}-${2}")
    alone = alone.str.replace(rf"(?i)^0(?:{between})([1-9]\d*){remark}", "${2}-${1}")
    two = alone.str.extract_groups(rf"(?i)^\(?(\d+|\pL[\pL .]*?)(?:{between})(\d+|\pL[\pL .]*)\)?$")
    is_two = two.struct[0].is_not_null() & alone.str.contains(r"\d")
    texts = texts.with_columns(is_two=is_two.fill_null(False)).with_columns(
        pl.when("is_two").then(two.struct[n]).otherwise(name).alias(name)
        for n, name in enumerate((left, right))
    )
    if left == "points_b":
        intake.warn_rows(
            texts.filter("is_two").head(1),
            _(
                "Side B's columns come first here, so the first of two scores in a cell is"
                " taken as B's."
            ),
            _("If it is A's, put A's columns first."),
        )
    if "winner" not in texts:
        _warn_of_winner_first(texts.filter("is_two"), left, right, intake)
    if "scores" in texts:
        texts = _without_lone_scores(texts, left, right, intake)
    return texts.drop("is_two", "scores", strict=False)


def with_winner_as_won(texts: pl.DataFrame, intake: Intake) -> pl.DataFrame:
    """A column that names the winner becomes that side's own figure, to be compared with ours."""
    if "winner" not in texts:
        return texts

    def key(cells: pl.Series) -> pl.Series:
        words = all_spaced(cells).str.replace_all(f" {any_of('and')} ", " ")
        return words.str.split(" ").list.sort().list.join(" ")

    winner, named, labelled = key(texts["winner"]), {}, {}
    for side, number in zip("ab", "12", strict=True):
        own = texts.select(pl.col(f"^(team_|name_)?{side}[12]?$"))
        both = own.select(pl.concat_str(pl.all(), separator=" ", ignore_nulls=True))
        named[side] = pl.any_horizontal(key(c).eq_missing(winner) for c in (*own, *both))
        labels = key(pl.Series([side, number, *BY_TABLE.headers_of(side)]))
        labelled[side] = pl.lit(winner.is_in(labels.implode()).fill_null(False))
    # `A` or `1` is a side, unless it is also the id of somebody at that table.
    is_named = named["a"] | named["b"]
    a, b = (pl.when(is_named).then(named[side]).otherwise(labelled[side]) for side in "ab")
    is_given = pl.lit(winner.fill_null("") != "")
    intake.warn_rows(
        texts.filter(is_given & (a == b)),
        _("The winner '{winner}' is not one of the two sides, so only the scores are read."),
        _("Check the row."),
    )
    return texts.with_columns(
        pl.coalesce(pl.col(f"^{name}$"), pl.when(is_given & won).then(pl.lit("1"))).alias(name)
        for name, won in (("won_a", a & ~b), ("won_b", b & ~a))
    ).drop("winner")


def _warn_of_winner_first(rows: pl.DataFrame, left: str, right: str, intake: Intake) -> None:
    is_higher = rows[left].cast(pl.Int64, strict=False) > rows[right].cast(pl.Int64, strict=False)
    if is_higher.count() >= _ENOUGH_MATCHES and is_higher.all():
        intake.warn_rows(
            rows.head(1),
            _("In every cell with two scores the higher is first, so the first side always wins."),
            _("Check that the scores are in the order of the sides, and not the winner's first."),
        )


def _without_lone_scores(
    texts: pl.DataFrame, left: str, right: str, intake: Intake
) -> pl.DataFrame:
    """In a column for both scores, one number or a bare `W.O.` does not say whose it is."""
    word = pl.col(left).replace_strict(
        _incidents(texts[left]), default=None, return_dtype=pl.String
    )
    is_bad = (
        pl.col(right).is_null()
        & pl.col(left).str.contains(r"[\pL\d]")
        & ~word.is_in(["bye", "sheet_error"]).fill_null(False)
    ).fill_null(False)
    intake.refuse_rows(
        texts.filter(is_bad),
        _("'{scores}' does not give a score for each side."),
        _("Write both in the order of the sides, like 200-100 or 200-W.O."),
    )
    return texts.with_columns(pl.when(~is_bad).then(left).alias(left), faulty=is_bad)


def _incidents(cells: pl.Series) -> dict[str, str]:
    """Each text of a score column that is an incident, with that incident."""
    known = {fold(text): name for name, texts in INCIDENTS.items() for text in (name, *texts)}
    words = cells.filter(cells.cast(pl.Int64, strict=False).is_null()).drop_nulls().unique()
    return {text: known[fold(text)] for text in words if fold(text) in known}


def with_incidents_apart(texts: pl.DataFrame, intake: Intake) -> pl.DataFrame:
    """Moves an incident that stands in place of a score to the incident of that side or entrant."""
    written = texts
    for owner, other in (("", ""), ("_a", "_b"), ("_b", "_a")):
        score, incident = f"points{owner}", f"incident{owner}"
        if score not in texts or not (words := _incidents(texts[score])):
            continue
        meant = pl.col(score).replace_strict(words, default=None)
        # An athlete's own incident already says which of the two it was.
        personal = pl.any_horizontal(False, pl.col(f"^{incident}[12]$").is_not_null())
        if other:
            doubtful = written.filter(meant == "absent", ~personal)
            _doubt_absentee(doubtful.with_columns(text=score, other=f"points{other}"), intake)
        # A side of two athletes that did not come is two absences.
        partner = pl.any_horizontal(False, pl.col(f"^(name_)?{owner[1:]}2$").is_not_null())
        of_both = (partner & (meant == "absent")).fill_null(False)
        owners = {incident: ~of_both}
        if other and texts.select(of_both.any()).item():
            owners |= {f"{incident}{nth}": of_both for nth in "12"}
        texts = texts.with_columns(
            *(
                pl.coalesce(pl.col(f"^{name}$"), pl.when(~personal & is_own).then(meant)).alias(
                    name
                )
                for name, is_own in owners.items()
            ),
            pl.when(meant.is_null()).then(score).alias(score),
        )
    return texts


def _doubt_absentee(rows: pl.DataFrame, intake: Intake) -> None:
    """Some write `W.O.` beside the winner. Only the other side's score shows who it is."""
    other = pl.col("other").cast(pl.Float64, strict=False)
    intake.refuse_rows(
        rows.filter(other == 0),
        _("'{text}' stands against a score of 0, so either side could be the absent one."),
        _("Write it for the side that did not play, and the goal for the other."),
    )
    intake.warn_rows(
        rows.filter(other.is_null()),
        _("The side whose score is '{text}' is taken as absent, and loses."),
        _("To be sure of it, write the goal as the other side's score."),
    )
