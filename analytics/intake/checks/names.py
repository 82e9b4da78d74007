"""Entrants whose names suggest that they are one, or are nobody."""

from collections.abc import Iterator
from itertools import combinations

import polars as pl

from analytics.intake.cells.words import all_spaced, distinct, numbered, words_of
from analytics.intake.context import Intake
from analytics.language import _

# Names are compared two by two, which would be slow among more than this.
_MOST_COMPARED = 300

Names = Iterator[tuple[str, str]]


def warn_of_lookalikes(results: pl.DataFrame, column: str, intake: Intake) -> None:
    """Without a list of athletes, each spelling is an entrant. Two that never meet may be one."""
    written = distinct(results[column])
    rows = results.select("file", "line", who=column, turn=pl.coalesce("round", "match"))
    faults = {
        _(
            "'{one}' and '{other}' differ only in case, accents, punctuation, order or zeros,"
            " and are counted apart."
        ): _same_but_for_form(written),
        _("'{other}' looks like '{one}' with a number stuck to it, and is counted apart."): (
            _with_a_score(written, rows)
        ),
        _("'{one}' and '{other}' never play in the same round, and are counted apart."): (
            _nearly_the_same(written, results, column)
        ),
    }
    told: set[frozenset[str]] = set()
    for fault, found in faults.items():
        new = [names for names in dict.fromkeys(found) if frozenset(names) not in told]
        told.update(map(frozenset, new))
        if new:
            pairs = pl.DataFrame(new, ["one", "other"], orient="row")
            both = pairs.with_columns(who=pl.concat_list("one", "other")).explode("who")
            both = both.join(rows, on="who").sort("file", "line")
            # A team's units sit apart, so its two spellings may share a round.
            met = (pl.col("who").n_unique().over("one", "other", "turn") > 1) & (column != "team")
            apart = both.with_columns(met=met).filter(~pl.col("met").any().over("one", "other"))
            firsts = apart.unique(["one", "other", "who"], keep="first", maintain_order=True)
            cure = _("If they are one, spell them alike.")
            intake.warn_clashes(firsts, ["one", "other"], fault, cure)


def _same_but_for_form(written: pl.Series) -> Names:
    """`Peña` and `PENA`, `007` and `7`, or `Ana Gil` and `Gil, Ana`."""
    words = pl.col("words")
    split = pl.DataFrame({"name": written, "words": all_spaced(written).str.split(" ")})
    joined = split.with_columns(key=words.list.join("").str.strip_chars_start("0"))
    in_order = split.filter(words.list.len() > 1).with_columns(key=words.list.sort().list.join(" "))
    for names in (joined.filter(pl.col("key") != ""), in_order):
        names = names.select(pl.first("name").over("key").alias("first"), "name")
        yield from names.filter(pl.col("first") != pl.col("name")).rows()


def _with_a_score(written: pl.Series, rows: pl.DataFrame) -> Names:
    """`Dani 67`, on one row or two, beside `Dani`."""
    if written.str.contains("^[0-9]+$").all():
        return
    spaced = all_spaced(written)
    stems = spaced.str.replace(r"(\pL{2}) ?\d{1,3}$|^\d{1,3} (\pL{2})", "$1$2")
    known = dict(zip(spaced, written, strict=True))
    cut = pl.DataFrame({"name": written, "stem": stems}).filter(stems != spaced)
    if found := {name: known[stem] for name, stem in cut.rows() if stem in known}:
        counts = rows.filter(pl.col("who").is_in(list(found))).group_by("who").len().sort("who")
        yield from ((found[name], name) for name, count in counts.rows() if count <= 2)


def _nearly_the_same(written: pl.Series, results: pl.DataFrame, column: str) -> Names:
    """Names that each miss some rounds, and differ by a letter or by being cut short."""
    if results["round"].has_nulls():
        return
    names = written.filter(written.str.contains(r"^\D{3,}$"))
    rounds = results.select(column, "round").filter(pl.col(column).is_in(names.implode()))
    rounds = rounds.group_by(column, maintain_order=True).agg(pl.n_unique("round"))
    names = rounds.filter(pl.col("round") < results["round"].n_unique())[column].head(
        _MOST_COMPARED
    )
    if len(names) < 2:
        return
    from analytics.facts.names import likeness  # slow to load, and most files never get here

    for two in combinations(names, 2):
        short, long = sorted(two, key=len)
        # One letter is too much of a very short name to be a slip.
        if _shortens(short, long) or (len(short) > 4 and likeness(*two)):
            yield two


def _shortens(short: str, long: str) -> bool:
    """`Tigres` for `Los Tigres`, or `Dani` for `Daniel Sol`."""
    left = iter(words_of(long))
    return bool(words_of(short)) and all(
        any(word == cut or (len(cut) > 2 and word.startswith(cut)) for word in left)
        for cut in words_of(short)
    )


def warn_of_scoreless(results: pl.DataFrame, intake: Intake) -> None:
    """Whatever it is called, an opponent who never scores may be a bye."""
    scoreless = results.filter(
        pl.col("entrant").is_in(results.filter(points=0)["entrant"].implode())
    )
    scoreless = scoreless.drop_nulls("points").filter(
        ((pl.col("points") == 0) & pl.col("incident").is_null()).all().over("entrant")
    )
    if scoreless.is_empty():
        return
    # A real entrant may well lose one match with no points.
    names = scoreless["entrant"]
    odd = numbered(names, "placeholder")
    intake.warn_clashes(
        scoreless.filter(names.is_duplicated() | names.is_in(odd) | (all_spaced(names) == "")),
        ["entrant"],
        _("'{entrant}' never scores, but is classified like anyone else."),
        _("If nobody played there, write BYE instead."),
    )


def warn_of_made_up_names(rows: pl.DataFrame, column: str, intake: Intake) -> None:
    """A name such as `Fantasma 2` fills a table, and should take no place."""
    names = distinct(rows[column])
    parts = names.str.split("/").explode()
    if found := [*numbered(parts, "stand_in", before=r"(\w+ )?"), *numbered(parts, "bye")]:
        made_up = names.filter(names.str.split("/").list.set_intersection(found).list.len() > 0)
        firsts = rows.filter(pl.col(column).is_in(made_up.implode())).unique(
            column, keep="first", maintain_order=True
        )
        intake.warn_rows(
            firsts.select("file", "line", who=column),
            _("'{who}' looks like a made-up player, but is classified like anyone else."),
            _(
                "If it only fills a table, write yes under stand_in in a championship's athletes."
                " If nobody played, make it a bye."
            ),
        )
