"""Events, who took part and where they stand, from the store or from a loose file."""

from pathlib import Path

import polars as pl

from analytics.analysis.participation import earnings, participants, with_entrant_names
from analytics.errors import DominorankError, Problem, warn_of
from analytics.facts.championship import ENTRANT_KEY, EVENT_KEY
from analytics.intake.options import ReadOptions
from analytics.language import N_, _, plural
from analytics.language.catalogue import Notice
from analytics.rulebook.loading import Rules, as_rulebook
from analytics.rules.calculation import Calculation
from analytics.rules.classification import recorded
from analytics.rules.lineups import MEMBER_KEY, entrant_marks
from analytics.rules.match import FIGURES
from analytics.shipped import PathLike

_FIRST = ("place", "entrant", *FIGURES, "name", "federation")
_NOTICES: dict[str, str | tuple[str, str]] = {
    "what_if": N_(
        "This is a what-if: the championship was played under other classification rules."
    ),
    "pending_tables": plural(
        "One table has no scores yet, and counts for nothing.",
        "{count} tables have no scores yet, and count for nothing.",
    ),
    "rounds_to_play": N_(
        "The event is unfinished: it has results for {played} of its {rounds} rounds."
    ),
    "round_not_played": N_("The results go no further than round {played}."),
    "by_places": N_("These are the published places, not calculated ones."),
}


def events_of(calculation: Calculation) -> pl.DataFrame:
    real = calculation.classification.join(
        calculation.stand_in_entrants, on=ENTRANT_KEY, how="anti"
    )
    entrants = real.group_by(EVENT_KEY).agg(entrants=pl.len().cast(pl.Int64))
    return (
        calculation.events.join(entrants, on=EVENT_KEY, how="left")
        .with_columns(pl.col("entrants").fill_null(0), pl.col("weight").cast(pl.Float64))
        .sort("end", "championship", "order", "event")
    )


def participants_of(calculation: Calculation) -> pl.DataFrame:
    points = ("points", "place_points", "win_points", "bonus")
    earned = earnings(calculation).select(*MEMBER_KEY, *points)
    return (
        participants(calculation)
        .join(earned, on=MEMBER_KEY, how="left", maintain_order="left")
        .with_columns(pl.col(points).fill_null(0))
        .drop("unit")
    )


def standings_of(event: Calculation, through_round: int | None) -> pl.DataFrame:
    if through_round is None:
        table = event.classification
    elif through_round < 1:
        raise DominorankError(
            _("There is no round {round}. Rounds count from 1.", round=through_round)
        )
    elif event.matches["round"].null_count() == event.matches.height:
        raise DominorankError(
            _(
                "These results have no rounds, so there is no table after a round."
                " Leave the round out, or give the results a `round` column."
            )
        )
    else:
        table = event.from_results(through_round)
    marks = entrant_marks(event.facts, event.lineups, through_round)
    marked = table.join(marks, on=ENTRANT_KEY, how="left", maintain_order="left")
    return with_entrant_names(marked, event).select(*_FIRST, pl.exclude(*_FIRST, *EVENT_KEY))


def standings_notices(event: Calculation, through_round: int | None) -> list[Notice]:
    state = event.events.row(0, named=True)
    played, own = state["rounds_played"], recorded(event.facts)
    pending = event.matches.filter("pending")
    if through_round is not None:
        pending = pending.filter(pl.col("round") <= through_round)
    whole_event = through_round is None or through_round > played
    applies = {
        "what_if": bool(own) and own != event.rules,
        "pending_tables": pending.height > 0,
        "rounds_to_play": whole_event and not state["finished"] and (state["rounds"] or 0) > played,
        "round_not_played": through_round is not None and through_round > played,
        "by_places": state["by_places"] and through_round is None,
    }
    values = {"count": pending["match"].n_unique(), "played": played, "rounds": state["rounds"]}
    return [
        Notice(f"standings.{code}", values, _NOTICES[code])
        for code, true in applies.items()
        if true
    ]


def standings(
    path: PathLike,
    *,
    goal: int | None = None,
    round: int | None = None,
    rules: Rules = None,
    options: ReadOptions | None = None,
) -> pl.DataFrame:
    """The classification that a results file gives, or as it stood after `round`.

    `goal` is 200 unless given. Anything doubtful in the file comes as a Python warning.

    >>> size = Path("final.csv").write_text("a,b,points_a,points_b\\nOsos,Tigres,120,205")
    >>> standings("final.csv").select("place", "entrant", "effectiveness").rows()
    [(1, 'Tigres', 80), (2, 'Osos', -80)]
    """
    event, doubts = read_event(Path(path), goal, rules, options or ReadOptions())
    warn_of(doubts)
    return standings_of(event, round)


def read_event(
    path: Path, goal: int | None, rules: Rules, options: ReadOptions
) -> tuple[Calculation, list[Problem]]:
    from analytics.intake.reading import read_results  # slow to load

    rulebook = as_rulebook(rules)
    reading = read_results(path, goal=goal, rules=rulebook.classification, options=options)
    return Calculation(reading.documents[0].facts, rulebook), reading.warnings
