"""From seats to results: penalties in points, and scores that are impossible or doubtful."""

import polars as pl

from analytics.intake.checks.seating import numbered_matches
from analytics.intake.context import Intake
from analytics.intake.layouts.forms import header_list
from analytics.language import _
from analytics.rulebook.classification import ClassificationRules
from analytics.rules.match import PIPS_IN_A_SET, score_faults, seated

_SCORES = ("of_a", "of_b")
_ENOUGH_SCORES = 12
_LEAST_PENALTY_PERCENT = 20  # Art. 66


def with_penalty_points(seats: pl.DataFrame, events: pl.DataFrame) -> pl.DataFrame:
    """A percentage is of the event's goal, rounded down."""
    goal = pl.col("event").replace_strict(events["event"], events["goal"], default=None)

    def points(name: str) -> pl.Expr:
        if seats[name].null_count() == seats.height:
            return pl.lit(0, pl.Int64).alias(name)
        amount = pl.col(name).str.strip_suffix("%").cast(pl.Int64)
        is_share = pl.col(name).str.ends_with("%")
        return (
            pl.when(is_share).then(amount * goal // 100).otherwise(amount).fill_null(0).alias(name)
        )

    return seats.with_columns(points(name) for name in ("penalty", "side_penalty") if name in seats)


def checked_results(
    seats: pl.DataFrame, events: pl.DataFrame, rules: ClassificationRules, intake: Intake
) -> pl.DataFrame:
    """The rows of the table of results, from seats that have one row an athlete or fixed pair."""
    results = numbered_matches(_with_side_columns(seats, intake), events, intake)
    results = results.with_columns(championship=pl.lit(events["championship"].first(), pl.String))
    _check_goals(results, events, intake)
    _warn_of_unreached_goals(results, events, intake)
    _check_scores(results, events, intake)
    _warn_of_odd_penalties(results, events, intake)
    _warn_of_large_awards(results, events, rules, intake)
    return results


def _with_side_columns(seats: pl.DataFrame, intake: Intake) -> pl.DataFrame:
    """A side's penalty or incident goes to its fixed pair. For two athletes, it is refused."""
    of_two = pl.col("seats").eq_missing(4) & ~pl.col("faulty")
    cure = _("Put it in the column of each athlete who incurred it, such as {column}.")
    if "side_penalty" in seats:
        rows = seats.filter(of_two, pl.col("side_penalty") > 0)
        fault = _("Side {side} has a penalty, but here a penalty is personal.")
        intake.refuse_rows(rows, fault, cure.format(column=header_list(["penalty_a1"])))
        seats = seats.with_columns(pl.col("penalty") + pl.col("side_penalty"))
    if "side_incident" in seats:
        rows = seats.filter(of_two, pl.col("side_incident") != "sheet_error")
        fault = _("Side {side} is `{side_incident}`, but here an incident is personal.")
        intake.refuse_rows(rows, fault, cure.format(column=header_list(["incident_a1"])))
        gravest = pl.max_horizontal("incident", "side_incident")  # the gravest is the last in A-Z
        seats = seats.with_columns(incident=gravest)
    return seats


def _check_goals(seats: pl.DataFrame, events: pl.DataFrame, intake: Intake) -> None:
    """An event has one goal, whatever its rows say."""
    if "goal" not in seats:
        return
    rows = seats.join(events.select("event", used="goal"), on="event", maintain_order="left")
    intake.refuse_rows(
        rows.filter(pl.col("goal") != pl.col("used")).unique(["event", "goal"], keep="first"),
        _("The goal here is {goal}, but the event's is {used}."),
        _("Correct one of them. Matches to another goal are another event."),
    )


def _warn_of_unreached_goals(seats: pl.DataFrame, events: pl.DataFrame, intake: Intake) -> None:
    """Time ends some matches short of the goal, but hardly all of them."""
    highest = (
        seats.lazy()
        .group_by("event")
        .agg(pl.col("file").first(), highest=pl.max("points"), scores=pl.count("points"))
        .join(events.lazy().select("event", "goal"), on="event")
        .filter(pl.col("highest") < pl.col("goal"), pl.col("scores") >= _ENOUGH_SCORES)
    )
    intake.warn_rows(
        highest.sort("event").collect().with_columns(line=None),
        _("No side reached the goal of {goal}: the highest score is {highest}."),
        _("If the goal was lower, correct it in the events. For a loose file, give --goal."),
    )


def _warn_of_odd_penalties(results: pl.DataFrame, events: pl.DataFrame, intake: Intake) -> None:
    penalty, goal = pl.col("penalty"), pl.col("goal")
    rows = results.filter(penalty > 0).select("event", "entrant", "penalty", "file", "line")
    rows = rows.join(events.select("event", "goal"), on="event", maintain_order="left")
    rows = rows.with_columns(
        percent=_LEAST_PENALTY_PERCENT, least=goal * _LEAST_PENALTY_PERCENT // 100
    )
    intake.warn_rows(
        rows.filter(penalty < pl.col("least")),
        _(
            "'{entrant}' has a penalty of {penalty} points, but the least is {percent}% of the"
            " goal, which is {least} (Art. 66)."
        ),
        _("If it is a percentage, write it with its sign, like {percent}%."),
    )
    intake.warn_rows(
        rows.filter(penalty > goal),
        _("'{entrant}' has a penalty of {penalty} points, which is more than the goal of {goal}."),
        _("Check it."),
    )


def _warn_of_large_awards(
    results: pl.DataFrame, events: pl.DataFrame, rules: ClassificationRules, intake: Intake
) -> None:
    """With a low goal, the usual award for not playing is worth more than any win."""
    rows = results.drop_nulls("incident").select("event", "incident", "seats", "file", "line")
    rows = rows.join(events.select("event", "goal"), on="event", maintain_order="left")
    awarded = {
        "bye": rows.filter(incident="bye"),
        "no_show": rows.filter(incident="absent", seats=4),
    }
    for kind, own in awarded.items():
        settings = {key: getattr(rules, key) for key in (f"{kind}_points", f"{kind}_effectiveness")}
        firsts = own.unique("event", keep="first", maintain_order=True)
        intake.warn_rows(
            firsts.with_columns(worth=max(settings.values())).filter(
                pl.col("worth") > pl.col("goal")
            ),
            _(
                "A win without playing is worth {worth} here, which is more than the"
                " goal of {goal}."
            ),
            _(
                "Set {settings} under [classification] in a file given as --rules.",
                settings=", ".join(settings),
            ),
        )


def _check_scores(results: pl.DataFrame, events: pl.DataFrame, intake: Intake) -> None:
    sound = results.filter(~pl.col("faulty"))
    faults = score_faults(seated(_possibly_wrong(sound, events), events)).collect()
    key, fault = ["match_id"], pl.col("fault")
    intake.refuse_clashes(
        faults.filter(fault == "level"),
        key,
        _("The match is tied at {score_a}, and a match cannot end in a tie."),
        _("Check the scores and penalties. Leave both scores empty if it is still to be played."),
    )
    intake.refuse_clashes(
        faults.filter(fault == "both_at_goal"),
        key,
        _("Both sides reached the goal of {goal}, with {score_a} and {score_b}."),
        _("Check the scores, and the goal in the events. For a loose file, give --goal."),
    )
    intake.warn_clashes(
        faults.filter(fault == "beyond_one_hand").with_columns(pips=PIPS_IN_A_SET),
        key,
        _("A score of {net} is too high for a goal of {goal}: a hand has {pips} pips."),
        _("Check the score and the goal."),
    )
    if "points_against" in results:
        _check_both_views(seated(sound, events), intake)


def _possibly_wrong(results: pl.DataFrame, events: pl.DataFrame) -> pl.DataFrame:
    """For speed, leaves out the tables whose scores are right under every goal of these events."""
    goal, low, high = (
        pl.lit(events["goal"].min()),
        pl.min_horizontal(_SCORES),
        pl.max_horizontal(_SCORES),
    )
    is_odd = (
        (low >= goal) | (low == high) | (high >= goal + PIPS_IN_A_SET) | (pl.col("penalty") > 0)
    )
    # This also keeps another event's match with the same number, which is harmless.
    return results.filter(pl.col("match").is_in(pl.col("match").filter(is_odd).implode()))


def _check_both_views(tables: pl.LazyFrame, intake: Intake) -> None:
    """Where each row also gives the other side's score, the two sides must agree."""
    points, against = pl.col("points"), pl.col("points_against")
    others = (
        pl.when(side="a")
        .then(points.filter(side="b").max().over("match_id"))
        .otherwise(points.filter(side="a").max().over("match_id"))
    )
    differs = (against != pl.col("others")) & (against != pl.col("opposing"))
    wrong = (
        tables.filter(gravity=0).with_columns(others=others).filter(differs.any().over("match_id"))
    )
    intake.refuse_clashes(
        wrong.sort(~differs).collect(),
        ["match_id"],
        _("'{entrant}' has {points_against} for the other side, whose own rows say {others}."),
        _("Check this table's scores."),
    )
