"""Entrants whose names suggest that they are one, or are nobody."""

import re
from collections.abc import Iterator
from itertools import combinations

import polars as pl

from analytics.facts.names import likeness
from analytics.intake.cells.words import any_of, fold, is_numbered, spaced, words_of
from analytics.intake.context import Intake
from analytics.language import _

# Names are compared two by two, which would be slow among more than this.
_MOST_COMPARED = 300
_SCORE_STUCK = re.compile(r"(.*\D\D.*?)[\s(:=,-]*\d{1,3}\)?|\d{1,3}[\s.-]+(\D\D.*)")

Names = Iterator[tuple[str, str]]


def warn_of_lookalikes(results: pl.DataFrame, column: str, intake: Intake) -> None:
    """Without a list of athletes, each spelling is an entrant. Two that never meet may be one."""
    named = results[column].drop_nulls()
    written = named.filter(named.hash().is_first_distinct()).to_list()  # quicker than unique()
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
            _nearly_the_same(results, column)
        ),
    }
    told: set[frozenset[str]] = set()
    for fault, found in faults.items():
        new = [names for names in found if frozenset(names) not in told]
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


def _same_but_for_form(written: list[str]) -> Names:
    """`Peña` and `PENA`, `007` and `7`, or `Ana Gil` and `Gil, Ana`."""
    firsts: dict[object, str] = {}
    for name in written:
        for key in {fold(name).lstrip("0") or name, tuple(sorted(words_of(name))) or name}:
            if (first := firsts.setdefault(key, name)) != name:
                yield first, name


def _with_a_score(written: list[str], rows: pl.DataFrame) -> Names:
    """`Dani 67`, on one row or two, beside `Dani`."""
    known = {fold(name): name for name in written}
    stems = ((_SCORE_STUCK.fullmatch(name[:100]), name) for name in written)
    found = {name: known.get(fold(stem[1] or stem[2])) for stem, name in stems if stem}
    if suspects := [name for name, plain in found.items() if plain]:
        counts = rows.filter(pl.col("who").is_in(suspects)).group_by("who").len().sort("who")
        yield from ((str(found[name]), name) for name, count in counts.rows() if count <= 2)


def _nearly_the_same(results: pl.DataFrame, column: str) -> Names:
    """Names that each miss some rounds, and differ by a letter or by an initial."""
    if results["round"].has_nulls():
        return
    rounds = results.group_by(column, maintain_order=True).agg(pl.n_unique("round")).drop_nulls()
    partial = rounds.filter(pl.col("round") < results["round"].n_unique())[column]
    names = partial.filter(partial.str.contains(r"^\D{5,}$")).head(_MOST_COMPARED)
    if len(names) > 1:
        yield from ((one, other) for one, other in combinations(names, 2) if likeness(one, other))


def warn_of_made_up_names(rows: pl.DataFrame, column: str, intake: Intake) -> None:
    """A name such as `Fantasma 2` fills a table, and should take no place."""
    ghost = re.compile(rf"(?:\w+ )?{any_of('stand_in')}(?: ?\d+| \w{{1,3}})?")
    names = rows[column].filter(rows[column].hash().is_first_distinct()).drop_nulls()
    if found := [
        name for name in names if ghost.fullmatch(spaced(name)) or is_numbered(name, "bye")
    ]:
        firsts = rows.filter(pl.col(column).is_in(found)).unique(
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
