"""The two charts of a study: who gains, and the top ten across a sweep."""

from itertools import cycle

import altair as alt
import polars as pl

from analytics.analysis.impact.comparison import TOP
from analytics.analysis.impact.sweep import Sweep
from analytics.reporting.charts import BLUE, GREY, PALETTE, VERMILION, YELLOW, chart
from analytics.reporting.exhibits import Figure
from analytics.reporting.reports.impact.wording import Wording

_BAR_HEIGHT = 22


def gains_chart(
    groups: pl.DataFrame, extent: tuple[float, float], title: str, words: Wording
) -> Figure:
    """A bar a group: the places that its athletes gain on average."""
    means = groups.drop_nulls("mean_places_gained").select(
        "group", "athletes", mean=pl.col("mean_places_gained").round(1, "half_away_from_zero")
    )
    rows = [
        {
            "group": f"{group} ({words.say.number(athletes)})",
            "mean": mean,
            "label": ("+" if mean > 0 else "−" if mean < 0 else "")
            + words.say.number(abs(mean), 1),
        }
        for group, athletes, mean in means.iter_rows()
    ]
    base = alt.Chart(pl.DataFrame(rows)).encode(y=alt.Y("group:N", sort=None, title=None))
    colour = alt.when(alt.datum.mean < 0).then(alt.value(VERMILION)).otherwise(alt.value(BLUE))
    x = alt.X("mean:Q", title=words("gains.axis"), axis=alt.Axis(tickCount=5)).scale(
        domain=extent, nice=True
    )
    bars = base.mark_bar().encode(x=x, color=colour)
    # A loss is labelled across the zero line, where it cannot run into the names of the groups.
    labels = (
        base.transform_calculate(end="max(datum.mean, 0)")
        .mark_text(align="left", dx=4)
        .encode(x="end:Q", text="label:N")
    )
    described = "; ".join(f"{row['group']}: {row['label']}" for row in rows)
    return chart(
        (bars + labels).properties(height=_BAR_HEIGHT * len(rows)),
        words.say,
        title=title,
        alt=f"{words('gains.axis')}. {described}.",
    )


def sweep_chart(sweep: Sweep, words: Wording) -> Figure:
    """A line an athlete through the values tried, in colour for anyone whose place changes."""
    shown = [words.value(sweep.setting, value) for value in sweep.values]
    places = sweep.places.with_columns(
        value=pl.col("value").replace_strict(sweep.table["value"], shown, return_dtype=pl.String),
        # Whoever is further down leaves by the foot of the chart.
        place=pl.col("place").clip(upper_bound=TOP + 1),
    )
    athletes = places.group_by("athlete", maintain_order=True).agg(
        moves=pl.col("place").n_unique() > 1
    )
    hues = cycle(hue for hue in PALETTE if hue != YELLOW)
    colours = {athlete: next(hues) if moves else GREY for athlete, moves in athletes.iter_rows()}
    x = alt.X("value:O", title=words.setting(sweep.setting)).scale(
        domain=shown, type="point", padding=0.1
    )
    y = (
        alt.Y("place:Q", title=words.say("column.place"))
        .scale(domain=[TOP + 0.6, 0.5], nice=False, zero=False)
        .axis(values=list(range(1, TOP + 1)), format="d", grid=False)
    )
    colour = alt.Color("athlete:N", legend=None).scale(
        domain=list(colours), range=list(colours.values())
    )
    lines = alt.Chart(places).mark_line(clip=True, point=alt.OverlayMarkDef(clip=True))
    last = places.filter(pl.col("value") == shown[-1], pl.col("place") <= TOP)
    names = last.group_by("value", "place", maintain_order=True).agg(pl.col("name").str.join(" / "))
    labels = alt.Chart(names).mark_text(align="left", dx=8, limit=160).encode(x, y, text="name:N")
    return chart(
        (lines.encode(x, y, colour) + labels).properties(height=260),
        words.say,
        title=words("sweep.chart"),
        note=words("sweep.chart_note"),
        alt=words("sweep.chart_alt", setting=words.setting(sweep.setting)),
    )
