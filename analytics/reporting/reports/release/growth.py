"""Newcomers, returners and growth across championships."""

from collections.abc import Iterator

import polars as pl

from analytics.language.catalogue import Catalogue
from analytics.reporting.exhibits import Column, Details, Figure, Paragraph, Table
from analytics.reporting.reports.championship import ChampionshipView
from analytics.reporting.reports.columns import NAMED_FEDERATION
from analytics.reporting.reports.release.charts import stacked_bars
from analytics.reporting.reports.sentences import summary
from analytics.reporting.tables import table

MOST_BARS = 12
# A federation is not missed at the championship of another region.
_CONCERNED = (pl.col("athletes") > 0) | (pl.col("change") != 0)
_COUNTS = (
    Column("athletes", strong=True),
    Column("newcomers"),
    Column("returners", wide=True),
    Column("change", style="signed", missing="–"),
)


def in_words(rows: pl.DataFrame, say: Catalogue) -> Paragraph | None:
    """`rows` are those of `Archive.growth`, for everybody or for one federation."""
    return summary(*_sentences(rows, say), bulletin="federation" not in rows.columns)


def _sentences(rows: pl.DataFrame, say: Catalogue) -> Iterator[str]:
    if rows.height == 1:
        yield say("statistics.first_championship")
    if rows.height < 2:
        return
    now = rows.row(-1, named=True)
    if now["athletes"]:
        yield say("statistics.newcomers", **now)
    if now["change"] or (now["change"] == 0 and now["athletes"]):
        before = rows.filter(championship=now["compared_with"])["name"].item()
        trend = "more" if now["change"] > 0 else "fewer" if now["change"] else "as_many"
        yield say(f"statistics.{trend}", count=abs(now["change"]), before=before)


def bars(rows: pl.DataFrame, view: ChampionshipView) -> Figure | None:
    say, rows = view.say, rows.tail(MOST_BARS)
    if rows.height < 2:
        return None
    label = pl.format("{} · {}", pl.col("end").dt.year(), "level_name")
    rows = rows.with_columns(
        level_name=pl.Series([view.level(level) for level in rows["level"]])
    ).with_columns(
        label=pl.when(label.is_unique())
        .then(label)
        .otherwise(pl.format("{} · {}", pl.col("end").dt.year(), "championship"))
    )
    return stacked_bars(
        rows,
        {part: say(f"column.{part}") for part in ("returners", "newcomers")},
        say,
        title=say("statistics.growth_chart"),
        alt_text=" ".join(say("statistics.growth_alt", **row) for row in rows.to_dicts()),
    )


def by_championship(rows: pl.DataFrame, say: Catalogue) -> Table | None:
    of_one = "federation" in rows.columns
    if rows.height < 2:
        return None
    partial = pl.when("partial").then(pl.lit(say("statistics.partial")))
    columns = [
        Column("name", say("column.championship"), under="remarks"),
        Column("end", wide=True),
        *([] if of_one else [Column("federations", wide=True)]),
        *_COUNTS,
    ]
    return table(
        rows.filter(_CONCERNED).reverse().with_columns(remarks=partial),
        columns,
        say,
        note=say("statistics.growth_note"),
        data="federation-growth" if of_one else "growth",
        keep=["championship", "compared_with"],
        bulletin=not of_one,
    )


def by_federation(rows: pl.DataFrame, say: Catalogue) -> Details | None:
    rows = rows.filter(_CONCERNED)
    if rows.is_empty():
        return None
    shown = table(rows, [NAMED_FEDERATION, *_COUNTS], say)
    return Details(say("statistics.growth_by_federation"), [shown])
