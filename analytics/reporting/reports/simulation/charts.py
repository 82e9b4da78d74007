"""The simulation study's charts."""

from itertools import pairwise

import altair as alt
import numpy as np
import polars as pl

from analytics.analysis.simulation.calibration import Calibration
from analytics.language.catalogue import Catalogue
from analytics.reporting.charts import chart
from analytics.reporting.exhibits import Figure

_BANDS = 10


def by_spread(played: pl.DataFrame, names: dict[str, str], say: Catalogue) -> Figure:
    """How often the strongest wins at each spread, with twice the Monte Carlo error."""
    value, margin = pl.col("value"), 2 * pl.col("error")
    rows = played.filter(measure="strongest_wins").select(
        "spread", "value", pl.col("rules").replace(names), low=value - margin, high=value + margin
    )
    base = alt.Chart(rows).encode(
        alt.X("spread:Q", title=say("simulation.spread"))
        .scale(zero=False, padding=20)
        .axis(tickCount=5),
        alt.Color("rules:N", title=None).scale(domain=list(names.values())),
    )
    wins = say("simulation.measure.strongest_wins")
    lines = base.mark_line(point=True).encode(alt.Y("value:Q", title=wins).axis(format=".1~%"))
    errors = base.mark_rule().encode(alt.Y("low:Q"), alt.Y2("high:Q"))
    return chart(
        (lines + errors).properties(height=260),
        say,
        alt=say("simulation.by_spread.alt"),
        note=say("simulation.by_spread.note"),
    )


def losers_scores(fit: Calibration, say: Catalogue) -> Figure:
    """The share of losers in each band of score. Shut-outs have a band of their own."""
    tops = np.linspace(0, fit.goal - 1, _BANDS + 1).round().astype(int)
    bands = ["0", *(f"{low + 1}–{high}" for low, high in pairwise(tops))]
    rows = pl.concat(
        pl.DataFrame(
            {
                "band": bands,
                "source": say(f"simulation.source.{source}"),
                "share": np.bincount(tops[:-1].searchsorted(scores), minlength=len(bands))
                / len(scores),
            }
        )
        for source, scores in fit.scores.items()
    )
    bars = alt.Chart(rows, height=220).mark_bar()
    drawing = bars.encode(
        alt.X("band:N", sort=bands, title=say("simulation.scores.axis")),
        alt.XOffset("source:N", sort=None),
        alt.Y("share:Q", title=say("simulation.scores.share")).axis(format=".0%"),
        alt.Color("source:N", sort=None, title=None),
    )
    title = say("simulation.scores.title", goal=fit.goal)
    return chart(drawing, say, alt=say("simulation.scores.alt"), title=title)
