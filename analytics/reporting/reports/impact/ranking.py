"""Exhibits about the ranking list: its top, its gainers and losers, and its order."""

import polars as pl

from analytics.analysis.impact.groups import GROUPINGS
from analytics.analysis.impact.study import Study
from analytics.reporting.exhibits import Details, Exhibit, Group, Paragraph, Table
from analytics.reporting.reports.impact.charts import gains_chart
from analytics.reporting.reports.impact.wording import Wording
from analytics.reporting.tables import table

_BIGGEST = 5
_GAINED = pl.col("places_gained")
# A chart of two or three bars says no more than its table.
_FEWEST_BARS = 4


def athletes(rows: pl.DataFrame, words: Wording, title: str = "", data: str = "") -> Table:
    column = words.column
    columns = [
        column("name", under="federation" if "federation" in rows.columns else ""),
        column("place_before", missing="–"),
        column("place_after", strong=True, missing="–"),
        column("places_gained", style="movement"),
        column("points_before", wide=True, missing="–"),
        column("points_after", wide=True, missing="–"),
    ]
    return table(
        rows, columns, words.say, title=title, data=data, keep=["athlete"], bulletin=not data
    )


def biggest_moves(study: Study, words: Wording) -> Group:
    moves = {
        "rises": study.ranking.filter(_GAINED > 0).sort(-_GAINED, maintain_order=True),
        "falls": study.ranking.filter(_GAINED < 0).sort(_GAINED, maintain_order=True),
    }
    return Group(
        [
            athletes(rows.head(_BIGGEST), words, words(f"ranking.{way}"))
            for way, rows in moves.items()
            if rows.height
        ]
    )


def gains(study: Study, words: Wording) -> Group:
    """A chart or a table for each way of grouping the athletes that has more than one group."""
    exhibits: list[Exhibit] = []
    groupings = {by: words.groups(study.gains(by), by) for by in GROUPINGS}
    # On one scale for all the charts, a small difference looks small.
    means = [0, *pl.concat(one["mean_places_gained"] for one in groupings.values()).drop_nulls()]
    for by, groups in groupings.items():
        if groups.height < 2:
            continue
        figures = _gains_table(groups, by, words)
        if groups["mean_places_gained"].count() < _FEWEST_BARS:
            exhibits.append(figures)
        else:
            drawn = gains_chart(groups, (min(means), max(means)), figures.title, words)
            exhibits += [drawn, Details(words("figures"), [figures])]
    return Group(exhibits)


def _gains_table(groups: pl.DataFrame, by: str, words: Wording) -> Table:
    column = words.column
    columns = [
        *(column(name) for name in ("group", "athletes", "up", "down")),
        column("same", wide=True),
        *(column(name, wide=True) for name in ("joined", "dropped") if groups[name].sum()),
        column("mean_places_gained", style="signed", decimals=1, strong=True),
        column("mean_points_gained", style="signed", decimals=1, wide=True),
    ]
    return table(groups, columns, words.say, title=words(f"gains.{by}"), data=f"gains-by-{by}")


def order(study: Study, words: Wording) -> Paragraph | None:
    spearman, swapped = study.overview.select("spearman", "reversed_share").row(0)
    if spearman is None:
        return None
    share = words.say.percent(swapped, 1)
    if 0 < swapped < 0.0005:
        share = words("order.under", share=words.say.percent(0.001, 1))
    # Rounding must not show as 1, which the sentence explains as no change, an order that changed.
    shown = words.say.number(spearman if spearman == 1 else min(spearman, 0.999), 3)
    return Paragraph(words("order.text", share=share, spearman=shown))


def tie_breaks(study: Study, words: Wording) -> Group:
    names = ("decided_before", "decided_after", "left_level_before", "left_level_after")
    columns = [
        words.column("criterion", words="criterion"),
        *(words.column(name, missing="–") for name in names),
    ]
    tables = [
        table(rows, columns, words.say, title=words(f"order.{scope}"), data=f"tie-breaks-{scope}")
        for (scope,), rows in study.tie_breaks.group_by("scope", maintain_order=True)
    ]
    return Group([Paragraph(words("order.tie_breaks")), *tables])
