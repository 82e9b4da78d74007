"""What the audit of a week and the replay of a log can find, with the words for each."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Protocol

from analytics.language import N_


class Sourced(Protocol):
    @property
    def file(self) -> str: ...
    @property
    def line(self) -> int: ...


@dataclass(frozen=True)
class Flaw:
    code: str
    values: Mapping[str, object] = field(default_factory=dict)
    file: str = ""
    lines: tuple[int, ...] = ()


def found(code: str, *rows: Sourced, **values: object) -> Flaw:
    """A flaw in `rows`, which are all of one file."""
    lines = sorted({row.line for row in rows if row.line})
    return Flaw(code, values, rows[0].file or "" if rows else "", tuple(lines))


# A breach puts a week's places in doubt.
BREACHES = {
    "banned": N_("{member} played in round {round}, though banned from {date}."),
    "not_a_member": N_("{member} played in round {round} without being a member on the day."),
    "early_sign_up": N_("{member} played, but signed up before sign-up opened."),
    "late_sign_up": N_("{member} played, but signed up after sign-up closed."),
    "late_arrival": N_("{member} played, but logged in after the start."),
    "wrong_advance": N_(
        "{member} is in round {round}, but did not go through from round {out_in}."
    ),
    "re_entry": N_("{member} is back in round {round}, after going out in round {out_in}."),
    "substitute": N_(
        "{member} is in round {round} without having signed up. Substitutes are not allowed."
    ),
    "skipped_rounds": N_(
        "{member} first appears in round {round}. If that is after a bye, record the bye."
    ),
    "missing_player": N_(
        "{member} was due in round {round}, but has no row in it. If they did not come,"
        " record them as late."
    ),
    "no_scores": N_(
        "Round {round}, table {table} has no scores, though a later round is recorded."
    ),
    "not_a_multiple": N_("{member}'s {score} in round {round} is not a multiple of {against}."),
    "below_the_board": N_(
        "{member}'s {score} in round {round} is below the {against} needed to start scoring."
    ),
    "several_at_goal": N_(
        "{members} each have {against} or more at round {round}, table {table}, but the"
        " game ends with the first."
    ),
    "ended_early": N_(
        "Round {round}, table {table} stopped after {minutes} of {against} minutes,"
        " with nobody at the goal."
    ),
    "unsettled_tie": N_(
        "{members} are level on {score} at round {round}, table {table}, and no draw settles it."
    ),
    "log_differs": N_("{member} has {score} in round {round}, but the play log gives {against}."),
    "no_such_badge": N_(
        "{member} gave away this week's badge on {date}, but none had been won by then."
    ),
    "not_the_holder": N_("{member} gave away this week's badge on {date}, but did not hold it."),
    "not_an_extra_badge": N_(
        "{member} gave away this week's badge on {date}, but only an extra badge may be given."
    ),
    "one_on_one": N_(
        "Round {round}, table {table} has only {members}. The rules do not allow one-on-one play."
    ),
}
# A remark is only worth a look.
REMARKS = {
    "no_roster": N_("No members are stored, so membership was not checked."),
    "other_day": N_("{date} is not the series' usual day of the week."),
    "turned_away": N_("{member} signed up but could not play: {reason}."),
    "seat_order": N_("From {member} on, the seats of round {round} are not in sign-up order."),
    "needless_draw": N_(
        "{member} has a draw in round {round}, but is level with nobody. Check the scores."
    ),
    "log_falls_short": N_(
        "{member} has {score} in round {round}. The play log has gaps, and accounts for"
        " only {against}."
    ),
}
# Why someone who signed up may not play.
REFUSALS = {
    "banned": N_("banned from the series"),
    "not_a_member": N_("not a member on the day"),
    "early_sign_up": N_("sign-up had not opened"),
    "late_sign_up": N_("sign-up had closed"),
    "late_arrival": N_("logged in after the start"),
}


# What is wrong with a play log, and its cure.
LOG_FAULTS = {
    "not_a_tile": (
        N_("'{tile}' is not a tile of the double-six set."),
        N_("Write a tile like 6-4, or like 6|4 if your spreadsheet turns that into a date."),
    ),
    "played_twice": (
        N_("The tile {tile} is played twice in one hand."),
        N_("Correct one of the two."),
    ),
    "no_match": (
        N_("Illegal play: {tile} does not match the open end at {arm}, which shows {numbers}."),
        N_("Check the tile and the arm, and that no earlier play is missing."),
    ),
    "arm_closed": (
        N_("Illegal play: arm {arm} is not open until both sides of the spinner are covered."),
        N_("Check the tile and the arm, and that no earlier play is missing."),
    ),
    "after_going_out": (
        N_("Illegal play: the hand ended when seat {seat} went out at move {move}."),
        N_("Check the seats of the earlier plays, or start a new hand here."),
    ),
    "no_lead": (
        N_("The first play of a hand is not its lead."),
        N_("Write lead under arm, or add the plays that came before."),
    ),
    "second_lead": (
        N_("Illegal play: this hand already has a lead."),
        N_("Write W, E, N or S under arm, or start a new hand here."),
    ),
    "wrong_first_lead": (
        N_("Wrong opener: the first hand must open with {due}, not {tile}."),
        N_(
            "Check the tile and the hand's number. If an empty seat held that double, mark"
            " the seat empty among the tiles left."
        ),
    ),
    "wrong_lead_after_lock": (
        N_("Wrong opener: the hand after a lock must open with {due}, not {tile}."),
        N_("Check the tile, and that the hand before is logged to its end."),
    ),
    "wrong_lead_after_leaving": (
        N_(
            "Wrong opener: the last hand's winner has left, so this must open with {due},"
            " not {tile}."
        ),
        N_("Check the tile, and which seat is marked empty."),
    ),
    "wrong_opener": (
        N_("Wrong opener: seat {winner} won the hand before and must open, not seat {seat}."),
        N_("Check the seat. If its player had left, mark it empty among this hand's tiles left."),
    ),
    "tiles_left_count": (
        N_("This seat has {due} left by the log, but the tiles listed number {listed}."),
        N_("List every tile that it held, with spaces between, or correct the log."),
    ),
    "left_but_played": (
        N_("The tile {tile} was played, at move {move}."),
        N_("Correct this or the log."),
    ),
    "left_twice": (N_("The tile {tile} is left over twice."), N_("Correct one of the two.")),
    "no_such_hand": (
        N_("The log has no hand {hand} of game '{game}'."),
        N_("Check the game and hand."),
    ),
    "hands_missing": (
        N_(
            "Game '{game}' lacks the hand before hand {hand}, so the opener is not checked"
            " and a seat that had already scored may be given too little."
        ),
        N_("Add the missing plays for exact figures."),
    ),
    "hand_unfinished": (
        N_(
            "In game '{game}', nobody went out of the hand before hand {hand}, and it was"
            " not locked. So it has no award, and this opener is not checked."
        ),
        N_("Add its last plays for exact figures."),
    ),
    "lock_unscored": (
        N_("Hand {hand} of game '{game}' ends in a lock, whose award is left out of the totals."),
        N_("To score it, give all four seats' tiles with --tiles-left, or in a week's tiles_left."),
    ),
    "after_goal": (
        N_("Game '{game}' goes on after a seat reached the goal. These plays are counted too."),
        N_("Remove them if the game was over."),
    ),
    "out_of_turn": (
        N_("Out of turn: move {move} falls to seat {due}, not seat {seat}."),
        N_("Check the seat, and that each pass or lost turn leaves out one move number."),
    ),
    "turn_skipped": (
        N_(
            "Game '{game}' has plays that are out of turn, unless a seat passed or lost its"
            " turn. The first is in hand {hand}: seat {seat} plays in the turn of seat"
            " {due}."
        ),
        N_(
            "Check the seats. Leave out a move number for each pass, and the order is"
            " checked exactly."
        ),
    ),
    "seat_taken_as_empty": (
        N_(
            "Seat {seat} of game '{game}' makes no play from hand {hand} on, so it is taken"
            " to be empty."
        ),
        N_(
            "If it was, mark it empty among the tiles left. If not, check the seats and the opener."
        ),
    ),
}
