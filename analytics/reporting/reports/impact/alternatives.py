"""Exhibits that set things side by side: a proposal's changes, other proposals, and a sweep."""

from collections.abc import Sequence

import polars as pl

from analytics.analysis.impact.comparison import TOP, within
from analytics.analysis.impact.replay import side_by_side
from analytics.analysis.impact.study import Study
from analytics.analysis.impact.sweep import Sweep
from analytics.reporting.exhibits import Bullets, Column, Details, Group, Item, Paragraph, Table
from analytics.reporting.reports.impact.charts import sweep_chart
from analytics.reporting.reports.impact.summary import sweep_summary
from analytics.reporting.reports.impact.wording import Wording
from analytics.reporting.tables import table


def each_change(study: Study, words: Wording) -> Group:
    rows = study.each_change.with_columns(
        setting=pl.Series([words.setting(change.setting) for change in study.changes]),
        detail=pl.Series([" → ".join(words.change(change)) for change in study.changes]),
    )
    together = study.overview.rename({"proposal": "setting"}).with_columns(
        setting=pl.lit(
            words("each.together" if study.replayed == study.changes else "each.replayed")
        ),
        detail=pl.lit(""),
    )
    overview = _overview(pl.concat([rows, together]), "setting", words, "each-change")
    return Group([Paragraph(words("each.text")), overview])


def proposals(studies: Sequence[Study], words: Wording) -> Group:
    described = [
        "; ".join(f"{words.setting(one.setting)}: {words.change(one)[1]}" for one in study.changes)
        for study in studies
    ]
    rows = pl.concat(study.overview for study in studies).with_columns(
        proposal=pl.Series([words.proposal(study.proposal) for study in studies]),
        detail=pl.Series(described),
    )
    examples = [words.proposal(study.proposal) for study in studies if study.proposal.example]
    text = [words("side.text")]
    if examples:
        quoted = [words("quoted", text=name) for name in examples]
        text.append(words("side.examples", names=quoted))
    overview = _overview(rows, "proposal", words, "proposals")
    return Group([Paragraph(" ".join(text)), overview, _top_tens(studies, words)])


def _overview(rows: pl.DataFrame, subject: str, words: Wording, data: str) -> Table:
    column = words.column
    columns = [
        column(subject, under="detail", strong=True),
        column("leader", missing=words("not_replayed")),
        column("top_ten_joined"),
        column("up", wide=True),
        column("down", wide=True),
        column("new_champions", wide=True),
        column("new_podiums"),
    ]
    # A season has no events to classify again.
    columns = columns[:-2] if words.scope.season else columns
    return table(
        rows, columns, words.say, title=words(f"side.{data}"), data=data, keep=["spearman"]
    )


def _top_tens(studies: Sequence[Study], words: Wording) -> Table:
    replayed = [study for study in studies if study.replayed or not study.changes]
    places = {f"place_after_{one.proposal.name}": words.proposal(one.proposal) for one in replayed}
    rows = side_by_side(studies).filter(
        pl.any_horizontal(within(pl.col(name), TOP) for name in ("place_before", *places))
    )
    columns = [
        words.column("name"),
        words.column("place_before", label=words("side.none"), short="", strong=True, missing="–"),
        *(Column(name, label, missing="–") for name, label in places.items()),
    ]
    return table(rows, columns, words.say, title=words("side.top_ten"))


def sweep(tried: Sweep, words: Wording) -> Group:
    shown = pl.Series([words.value(tried.setting, value) for value in tried.values])
    columns = [
        words.column("value", label=words.setting(tried.setting), strong=True),
        *(words.column(name) for name in ("leader", "top_ten_in", "top_ten_out")),
        words.column(
            "top_ten_changes", label=words("sweep.order_changes"), short="", meaning="", wide=True
        ),
    ]
    steps = tried.table.with_columns(value=shown)
    turning = steps.filter(
        pl.col("leader_changes")
        | (pl.col("top_ten_in").list.len() + pl.col("top_ten_out").list.len() > 0)
    )
    every = table(steps, columns, words.say, title=words("sweep.every"), data="sweep")
    turns = table(turning, columns[:-1], words.say, title=words("sweep.turning"))
    return Group(
        [
            Bullets([Item(sentence) for sentence in sweep_summary(tried, words)]),
            *([sweep_chart(tried, words)] if tried.places.height else []),
            *([turns] if turning.height else []),
            Details(words("figures"), [every]),
        ]
    )
