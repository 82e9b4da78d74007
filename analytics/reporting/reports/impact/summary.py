"""The plain-language summary of a study or a sweep. Every sentence comes from its figures."""

from collections.abc import Iterator
from itertools import pairwise

import polars as pl

from analytics.analysis.impact.comparison import AFTER, BEFORE, MOVED, TOP, within
from analytics.analysis.impact.events import EventReplay
from analytics.analysis.impact.study import Study
from analytics.analysis.impact.sweep import Sweep
from analytics.reporting.reports.impact.wording import Wording

# The average of fewer athletes, or of less than a place, is no finding to lead with.
_FEWEST_IN_A_GROUP = 5
_LEAST_MEAN_MOVE = 1
# Any reshuffle leaves some group on top. It is named only if its members' moves agree this well.
_STANDARD_ERRORS = 3
_MOST_TITLES = 3


def summary(study: Study, words: Wording) -> list[str]:
    if not study.changes:
        return [words("summary.no_change")]
    if not study.replayed:
        return [words("summary.nothing_replayed")]
    events = list(_events(study.events, words)) if study.events else []
    if study.ranking.is_empty():
        return [words("summary.empty_list"), *events]
    if study.ranking.filter(MOVED).is_empty():
        repriced = study.ranking.filter(pl.col("points_gained") != 0).height
        return [
            words("summary.only_points" if repriced else "summary.same_list", count=repriced),
            *events,
        ]
    if not events and study.replayed == study.changes:
        events = [words("summary.events_untouched")]
    return [
        _leader(study.ranking, words),
        _top_ten(study.top_ten, words),
        *events,
        *_movement(study, words),
        *_groups(study, words),
    ]


def _leader(ranking: pl.DataFrame, words: Wording) -> str:
    before, after = (ranking.filter(place == 1) for place in (BEFORE, AFTER))
    same = set(before["athlete"]) == set(after["athlete"])
    return words(
        "summary.same_leader" if same else "summary.new_leader",
        before=words.some(before["name"].to_list()),
        after=words.some(after["name"].to_list()),
    )


def _top_ten(top: pl.DataFrame, words: Wording) -> str:
    ways = {"top_ten_in": ~within(BEFORE, TOP), "top_ten_out": ~within(AFTER, TOP)}
    sentences = [
        words(f"summary.{way}", count=len(names), names=words.some(names))
        for way, condition in ways.items()
        if (names := top.filter(condition)["name"].to_list())
    ]
    same = "summary.top_ten_reordered" if top.filter(MOVED).height else "summary.top_ten_same"
    return " ".join(sentences) or words(same)


def _events(events: EventReplay, words: Wording) -> Iterator[str]:
    table = events.summary
    if table.is_empty():
        yield words("summary.no_events")
        return
    champions = table.filter("champion_changes").height
    podiums = table.filter(pl.col("medal_changes") > 0).height
    if not podiums:
        moved = table["moved"].sum()
        yield words("summary.same_medals" if moved else "summary.same_events", count=moved)
        return
    crowned = words(
        "summary.new_champions" if champions else "summary.same_champions", count=champions
    )
    yield f"{words('summary.new_podiums', count=table.height, podiums=podiums)} {crowned}"
    if champions <= _MOST_TITLES:
        for row in table.filter("champion_changes").iter_rows(named=True):
            yield words(
                "summary.new_title",
                championship=words.championship(row["championship"]),
                event=words.event(row),
                before=row["champion_before"],
                after=row["champion_after"],
            )


def _movement(study: Study, words: Wording) -> Iterator[str]:
    counts = study.overview.row(0, named=True)
    ways = [way for way in ("up", "down", "same", "joined", "dropped") if counts[way]]
    parts = [words(f"summary.{way}", count=counts[way]) for way in ways]
    sentences = [words("summary.movement", count=counts["athletes"], parts=parts)]
    moves = study.ranking.filter(pl.col("places_gained") != 0)["places_gained"].abs().sort()
    if len(moves):
        typical = words("places", count=moves[(len(moves) - 1) // 2])
        sentences.append(words("summary.typical_move", typical=typical, most=moves[-1]))
    yield " ".join(sentences)


def _groups(study: Study, words: Wording) -> Iterator[str]:
    # A mean leaves out whoever joins or leaves the list, and they gain or lose most of all.
    if study.ranking["places_gained"].has_nulls():
        return
    mean = pl.col("mean_places_gained")
    stands_out = (
        (pl.col("up") + pl.col("down") + pl.col("same") >= _FEWEST_IN_A_GROUP)
        & (mean.abs() >= _LEAST_MEAN_MOVE)
        & (mean.abs() >= _STANDARD_ERRORS * pl.col("places_standard_error"))
    )
    for by in ("championships", "federation"):
        groups = words.groups(study.gains(by).drop_nulls(by), by)
        if groups.height < 2:
            continue
        extremes = {
            "gain": groups.filter(mean == mean.max(), mean > 0, stands_out),
            "lose": groups.filter(mean == mean.min(), mean < 0, stands_out),
        }
        sentences = [
            words(
                f"summary.{by}_{way}",
                group=words.some(rows["group"].to_list()),
                places=words("places", count=int(abs(rows["mean_places_gained"][0]) + 0.5)),
            )
            for way, rows in extremes.items()
            if rows.height
        ]
        if sentences:
            yield " ".join(sentences)


def sweep_summary(sweep: Sweep, words: Wording) -> list[str]:
    """Where the leader changes, and where the top ten does."""
    values = [words.value(sweep.setting, value) for value in sweep.values]
    spans = ["", *(words("sweep.between", first=a, second=b) for a, b in pairwise(values))]
    steps = sweep.table.with_columns(span=pl.Series(spans)).rows(named=True)
    first = words.some(steps[0]["leader"])
    leaders = [
        words("sweep.new_leader", span=step["span"], names=words.some(step["leader"]))
        for step in steps
        if step["leader_changes"]
    ]
    opening = "sweep.first_leader" if leaders else "sweep.same_leader"
    entries = [step["span"] for step in steps if step["top_ten_in"] or step["top_ten_out"]]
    if entries:
        top_ten = words("sweep.new_top_ten", spans=entries)
    else:
        top_ten = words("sweep.reordered" if sweep.table["top_ten_changes"].any() else "sweep.same")
    return [" ".join([words(opening, value=values[0], names=first), *leaders]), top_ten]
