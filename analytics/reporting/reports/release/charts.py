"""The release's charts, each with the sentence that stands in for it."""

from collections.abc import Mapping

import polars as pl

from analytics.language.catalogue import Catalogue
from analytics.reporting.charts import BLUE, INK, ORANGE, PALETTE, chart
from analytics.reporting.exhibits import Figure

ROW_HEIGHT = 22
_PLACE_TICKS = (1, 2, 3, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000)
_SHAPES = ("circle", "square", "triangle-up", "diamond", "cross")


def progress_chart(paths: pl.DataFrame, say: Catalogue) -> Figure:
    """The `place` after each `round` of a few entrants, each with its `name` and `final` place."""
    import altair as alt

    rows = paths.select("round", "place", "entrant", label=pl.format("{}. {}", "final", "name"))
    labels = rows["label"].unique(maintain_order=True).to_list()
    lowest = max(2, *rows["place"])
    legend = alt.Legend(title=None, orient="bottom", columns=1, labelLimit=250, symbolOpacity=1)
    line = alt.Chart(rows).encode(
        x=alt.X("round:O", title=say("column.round")),
        # On a plain scale the places that matter would be squeezed into one line at the top.
        y=alt.Y("place:Q", title=say("column.place"))
        .scale(type="log", domain=[lowest, 1], nice=False, padding=10)
        .axis(values=[tick for tick in _PLACE_TICKS if tick <= lowest], format="d"),
        color=alt.Color("label:N", legend=legend).scale(domain=labels, range=list(PALETTE)),
        detail="entrant:N",
    )
    shape = alt.Shape("label:N", legend=legend).scale(domain=labels, range=list(_SHAPES))
    points = line.mark_point(filled=True, size=60, opacity=1).encode(shape=shape)
    told = paths.group_by("entrant", maintain_order=True).agg(
        pl.col("name").first(),
        first=pl.col("place").first(),
        lowest=pl.col("place").max(),
        last=pl.col("place").last(),
    )
    return chart(
        (line.mark_line() + points).properties(height=240),
        say,
        title=say("event_page.chart_title"),
        alt=" ".join(say("event_page.chart_alt", **row) for row in told.to_dicts()),
        note=say("event_page.chart_note") if lowest > 10 else "",
    )


def stacked_bars(
    rows: pl.DataFrame, parts: Mapping[str, str], say: Catalogue, *, title: str, alt_text: str
) -> Figure:
    """A bar for each `label`, in the order given, made of two columns under their `parts` names."""
    import altair as alt

    stacked = (
        rows.with_row_index("row")
        .unpivot(list(parts), index=["row", "label"], variable_name="part")
        .with_columns(pl.col("part").replace(parts), turn=pl.col("part") != next(iter(parts)))
    )
    bars = (
        alt.Chart(stacked, height=ROW_HEIGHT * max(rows.height, 3))
        .mark_bar()
        .encode(
            x=alt.X("value:Q", title=None).axis(tickCount=5, tickMinStep=1, labelSeparation=8),
            y=alt.Y("label:N", title=None, sort=None).axis(labelLimit=240),
            color=alt.Color("part:N", title=None).scale(
                domain=list(parts.values()), range=[BLUE, ORANGE]
            ),
            order="turn:O",
        )
    )
    return chart(bars, say, title=title, alt=alt_text)


def win_rate_chart(performance: pl.DataFrame, say: Catalogue, alt_text: str) -> Figure:
    """Each federation's win rate on its interval, against a line at one half."""
    import altair as alt

    rows = alt.Chart(performance.select("federation_name", "^win_rate.*$")).encode(
        y=alt.Y("federation_name:N", title=None, sort=None)
    )
    x = (
        alt.X("win_rate_low:Q", title=None)
        .scale(zero=False)
        .axis(format="%", tickCount=6, labelSeparation=8)
    )
    intervals = rows.mark_rule(color=BLUE, strokeWidth=2, opacity=0.6).encode(
        x=x, x2="win_rate_high:Q"
    )
    points = rows.mark_circle(size=70, opacity=1).encode(x="win_rate:Q")
    half = alt.Chart(pl.DataFrame({"half": [0.5]})).mark_rule(color=INK, strokeDash=[3, 3])
    layers = intervals + points + half.encode(x="half:Q")
    return chart(
        layers.properties(height=ROW_HEIGHT * max(performance.height, 3)),
        say,
        title=say("statistics.win_rate_chart"),
        alt=alt_text,
    )


def meetings_chart(meetings: pl.DataFrame, say: Catalogue, *, alt_text: str, note: str) -> Figure:
    """A grid of federation against federation, coloured by the row's win rate."""
    import altair as alt

    size = meetings["federation"].n_unique()
    grid = (
        alt.Chart(meetings.select("federation", "opponent", "win_rate"), height=ROW_HEIGHT * size)
        .mark_rect(stroke="white")
        .encode(
            x=alt.X("opponent:N", title=say("column.opponent")).axis(
                orient="top", labelAngle=-90, labelOverlap=False, domain=False
            ),
            y=alt.Y("federation:N", title=None),
            color=alt.Color("win_rate:Q", title=say("statistics.rows_win_rate"))
            .scale(
                domain=[0.2, 0.5, 0.8],
                range=[ORANGE, "#EDEFF2", BLUE],
                clamp=True,
                interpolate="rgb",
            )
            .legend(format="%", orient="bottom", values=[0.2, 0.5, 0.8], titleLimit=300),
        )
    )
    return chart(grid, say, title=say("statistics.meetings_chart"), alt=alt_text, note=note)
