"""What the audit can find: each finding's check, severity and article, its words and its cure."""

from typing import NamedTuple

from analytics.language import N_, plural

SEVERITIES = BLOCKING, WARNING, NOTE = ("blocking", "warning", "note")


class Code(NamedTuple):
    check: str
    severity: str
    article: str
    what: str | tuple[str, str]
    cure: str


# A finding blocks if a published place or point may be wrong until it is resolved.
# fmt: off
CODES = {
    "event_without_results": Code(
        "events", BLOCKING, "34",
        N_("The event has neither results nor a published table."),
        N_("Import its results or places, or remove it from 'events' if it was not held."),
    ),
    "rounds_missing": Code(
        "rounds", BLOCKING, "89",
        N_("There are no results."),
        N_("Import what is missing. If the event closed early, correct 'rounds' in 'events'."),
    ),
    "tables_missing": Code(
        "rounds", BLOCKING, "89",
        N_("At least one table seems to be missing. These have no row: {entrants}."),
        N_("Add the missing results. Record anyone who left in 'withdrawals'."),
    ),
    "tables_pending": Code(
        "rounds", BLOCKING, "89",
        plural("One table has no score yet.", "{count} tables have no score yet."),
        N_("Enter each score, or the incident that decided the table."),
    ),
    "rounds_beyond_plan": Code(
        "rounds", WARNING, "61",
        N_("The results hold {played} rounds, but the plan has {planned}."),
        N_("Correct 'rounds' in 'events', or the results' round numbers."),
    ),
    "entrants_missing": Code(
        "rounds", WARNING, "63",
        N_("No row for {entrants}, so the round counts for nothing for them."),
        N_("Add the result, bye or no-show, or record the departure in 'withdrawals'."),
    ),
    "entrants_never_seated": Code(
        "rounds", WARNING, "63",
        N_("Entered, but in no result: {entrants}."),
        N_("Add their results, remove them from 'entries', or record a withdrawal from round 1."),
    ),
    "played_after_withdrawal": Code(
        "rounds", WARNING, "27",
        N_("{entrant} has a result, though withdrawn from round {from_round}."),
        N_("Correct the round in 'withdrawals', or the result."),
    ),
    "score_beyond_one_hand": Code(
        "scores", WARNING, "52",
        N_("A score of {score} is further past the goal of {goal} than one hand can take it."),
        N_("Check it against the score sheet."),
    ),
    "places_disagree": Code(
        "published", BLOCKING, "63",
        N_("The published table and the results disagree on {entrant}: {differences}. The"
           " results decide."),
        N_("Correct whichever is wrong, or import under the rules it was played by. If the"
           " published table is to stand, set 'official' to places in 'events'."),
    ),
    "results_disagree": Code(
        "published", WARNING, "63",
        N_("The published table and the results disagree on {entrant}: {differences}. The"
           " published table decides."),
        N_("Correct whichever is wrong, or add the results that are missing."),
    ),
    "places_incomplete": Code(
        "published", WARNING, "63",
        N_("The published table leaves out some who played: {entrants}."),
        N_("Add them to 'places', or set 'field_size' in 'events' if it lists only the top"
           " of the field."),
    ),
    "hand_missing": Code(
        "hands", BLOCKING, "59",
        N_("The hand before this one is missing, so the sheet gives no score."),
        N_("Add it, or number the hands from 1 without gaps."),
    ),
    "hand_incomplete": Code(
        "hands", BLOCKING, "57",
        N_("The hand lacks a side's pips, or the side that went out, so the sheet gives no"
           " score."),
        N_("Fill in 'pips_a' and 'pips_b' (0 if none are left), and 'went_out' unless it"
           " was blocked."),
    ),
    "hand_blocked_and_out": Code(
        "hands", BLOCKING, "54",
        N_("The hand is blocked, yet a side is said to have gone out."),
        N_("Correct 'ending', or empty 'went_out'."),
    ),
    "hand_too_many_pips": Code(
        "hands", BLOCKING, "52",
        N_("More pips are left than a set of tiles holds."),
        N_("Correct 'pips_a' and 'pips_b' from the score sheet."),
    ),
    "hand_after_goal": Code(
        "hands", BLOCKING, "60",
        N_("This hand follows the one that reached the goal."),
        N_("Correct the earlier hands, add a pair's missing penalty, or remove this hand."),
    ),
    "hands_level": Code(
        "hands", BLOCKING, "62",
        N_("The hands leave the two sides level, and a match must have a winner."),
        N_("Add the deciding hand, or correct the others."),
    ),
    "hands_disagree": Code(
        "hands", BLOCKING, "59",
        N_("The results say {points_a} to {points_b}, but the hands add up to {hands_a} to"
           " {hands_b}."),
        N_("Correct whichever differs from the signed score sheet."),
    ),
    "hands_without_table": Code(
        "hands", BLOCKING, "59",
        N_("There are hands for a table that the results do not have."),
        N_("Correct the hands' round and table, or seat that table in 'results'."),
    ),
    "too_old": Code(
        "age", BLOCKING, "41",
        N_("Athlete {athlete} was {age} on the first day, too old for {category}."),
        N_("Correct the birth date or the event's category, or record a disqualification."),
    ),
    "permission_missing": Code(
        "age", BLOCKING, "41",
        N_("Athlete {athlete} belongs to {own_category} and has no permission to play in"
           " {category}."),
        N_("Record the permission in 'permissions', correct the birth date, or record a"
           " disqualification."),
    ),
    "young_for_under_18": Code(
        "age", WARNING, "41",
        N_("Athlete {athlete} belongs to {own_category} and plays in {category} with no"
           " permission. Art. 41 gives that category no lower age: asking for one is our"
           " ruling."),
        N_("Record a permission in 'permissions' if your federation asks for one, or"
           " correct the birth date."),
    ),
    "wrong_gender": Code(
        "gender", BLOCKING, "40",
        N_("The recorded gender of athlete {athlete} is not this event's ({gender})."),
        N_("Correct the athlete's or the event's gender, or record a disqualification."),
    ),
    "barred": Code(
        "barred", BLOCKING, "66",
        N_("Athlete {athlete} is in this event after being expelled from {expelled_from}."),
        N_("Remove the entry or record a disqualification. If this event came first,"
           " correct 'order' in 'events'."),
    ),
    "suspended": Code(
        "barred", BLOCKING, "66",
        N_("Athlete {athlete} is suspended from {first_day} to {last_day}."),
        N_("Remove the entry or record a disqualification, or correct the suspension in"
           " {imposed_at}."),
    ),
    "mixed_nationalities": Code(
        "nationality", BLOCKING, "101",
        N_("The members of {entrant} share no nationality: {nationalities}."),
        N_("Correct a nationality, mark them as 'guest' in 'entries', or record a"
           " disqualification."),
    ),
    "country_changed": Code(
        "country", BLOCKING, "102",
        N_("Athlete {athlete} represents {federation}, but represented {former} at"
           " {former_championship}."),
        N_("Record the new nationality in 'nationalities', or correct the federation. It"
           " must be dated after {former_championship} ended, and no later than the first"
           " day."),
    ),
    "transfer_missing": Code(
        "transfers", WARNING, "42",
        N_("Athlete {athlete} plays for {federation}, but was last recorded with {former}."),
        N_("Record the transfer in 'transfers', dated no later than the first day, or"
           " correct the federation."),
    ),
    "possible_duplicate": Code(
        "people", WARNING, "42",
        N_("Athletes {athlete} and {other} have alike names and never played in the same"
           " event, so they may be one person."),
        N_("`dominorank athletes duplicates` shows their names. If they are one person, run"
           " `dominorank athletes merge {other} {athlete}`."),
    ),
    "substitute_already_entered": Code(
        "substitutes", BLOCKING, "27",
        N_("The substitute, athlete {substitute}, already plays here for {own_entrant}."),
        N_("Correct the substitute's id or entry."),
    ),
    "too_many_substitutions": Code(
        "substitutes", BLOCKING, "27",
        N_("{entrant} replaces more athletes than a team may: {count}, against a limit of"
           " {limit}."),
        N_("Correct 'substitutions', or disqualify a substitute."),
    ),
    "replaced_athlete_returns": Code(
        "substitutes", BLOCKING, "27",
        N_("Athlete {athlete} plays again after being replaced from round {from_round}."),
        N_("Correct the substitution or the results, or record a disqualification."),
    ),
    "substitute_played_early": Code(
        "substitutes", BLOCKING, "27",
        N_("Athlete {athlete} plays, though a substitute only from round {from_round}."),
        N_("Correct 'from_round' in 'substitutions', or the results."),
    ),
    "void_round_too_late": Code(
        "substitutes", BLOCKING, "27",
        N_("A voided round is one that the substitute, athlete {substitute}, played: they"
           " came in for round {from_round}."),
        N_("Correct 'void_rounds' or 'from_round' in 'substitutions'."),
    ),
    "red_card_without_forfeit": Code(
        "forfeits", BLOCKING, "66",
        N_("Athlete {athlete} has a red card, but the result shows no forfeit."),
        N_("Give the result the incident red, or correct the card. Leave its round empty"
           " if it was shown between matches."),
    ),
    "played_after_exclusion": Code(
        "forfeits", BLOCKING, "66",
        N_("Athlete {athlete} is still seated after being put out in round {out_in}."),
        N_("Correct the sanction's round, record a substitute, or mark the later matches absent."),
    ),
    "black_card_without_forfeit": Code(
        "forfeits", WARNING, "92",
        N_("Athlete {athlete} has a black card, but the result shows no forfeit."),
        N_("If it was shown during the match, give the result the incident red. If it came"
           " after, the result stands."),
    ),
    "accumulation_without_forfeit": Code(
        "forfeits", WARNING, "68",
        N_("The year's count of athlete {athlete} reaches {total}, which costs the match,"
           " but the result shows no forfeit."),
        N_("If the referee gave the forfeit, give the result the incident red. Otherwise"
           " it is for the committee to decide."),
    ),
    "forfeit_without_card": Code(
        "forfeits", WARNING, "86",
        N_("{entrant} lost by the incident red, but no red or black card is recorded."),
        N_("Add the card to 'cards', or correct the incident."),
    ),
    "no_show_without_card": Code(
        "forfeits", WARNING, "67",
        N_("{entrant} did not show up, and no yellow card is recorded."),
        N_("Add the yellow card to 'cards', or record the departure in 'withdrawals'."),
    ),
    "signalling_partner_without_card": Code(
        "forfeits", WARNING, "87",
        N_("Athlete {athlete} has a card for signalling, but their partner, athlete"
           " {partner}, has none."),
        N_("Add the partner's card, or correct 'signalling'."),
    ),
    "accumulation_unsupported": Code(
        "cards", WARNING, "66",
        N_("Athlete {athlete} has a card by accumulation, which takes a count of {needed},"
           " but the recorded cards make {total}."),
        N_("Record the earlier cards, or correct 'by_accumulation'."),
    ),
    "card_outside_dates": Code(
        "cards", WARNING, "66",
        N_("A card of athlete {athlete} is dated {card_day}, outside the championship's dates."),
        N_("Check the date: it decides the year in which the card counts."),
    ),
    "sanction_outside_event": Code(
        "cards", WARNING, "66",
        N_("Athlete {athlete} is sanctioned in an event that they are not in."),
        N_("Check the id and the event. In a pair, name the athlete and not the pair."),
    ),
    "suspension_missing": Code(
        "cards", WARNING, "66",
        N_("Athlete {athlete} was expelled by a black card, and no suspension is recorded."),
        N_("Add the board's suspension, of {least} to {most} years, to 'suspensions'."),
    ),
    "suspension_length": Code(
        "cards", WARNING, "66",
        N_("The suspension of athlete {athlete}, from {first_day} to {last_day}, is not of"
           " {least} to {most} years."),
        N_("Check its dates against the board's decision."),
    ),
    "appeal_unmatched": Code(
        "appeals", BLOCKING, "99",
        N_("The appeal of athlete {athlete} matches no one recorded sanction, so it can"
           " revoke nothing."),
        N_("Give it the sanction's event, round and kind. A revoked sanction keeps its own row."),
    ),
    "forfeit_undecided": Code(
        "appeals", BLOCKING, "100",
        N_("The sanction of athlete {athlete} was revoked, but the decision does not say"
           " what becomes of the forfeit."),
        N_("Set 'forfeit' in 'appeals' to stands or replaced."),
    ),
    "forfeit_not_replaced": Code(
        "appeals", BLOCKING, "100",
        N_("The appeal of athlete {athlete} replaced the forfeit, but the results do not"
           " show the score that was decided."),
        N_("Correct that result, and import it with the decision as the reason."),
    ),
    "forfeit_not_kept": Code(
        "appeals", BLOCKING, "100",
        N_("The appeal of athlete {athlete} left the forfeit standing, but the results"
           " show none."),
        N_("Restore the incident, or correct 'forfeit' in 'appeals'."),
    ),
    "appeal_late": Code(
        "appeals", WARNING, "99",
        N_("The appeal of athlete {athlete} was lodged on {lodged_day}; the last day was"
           " {last_day}."),
        N_("Check the date, and whether the Honor Council admitted it."),
    ),
    "appeal_overdue": Code(
        "appeals", WARNING, "100",
        N_("The appeal of athlete {athlete}, lodged on {lodged_day}, was due a decision by"
           " {due_day}."),
        N_("Obtain the decision and record it in 'appeals'."),
    ),
    "decision_missing": Code(
        "appeals", WARNING, "100",
        N_("An appeal or protest has a date of decision but no decision, so it counts as open."),
        N_("Fill in 'decision', or empty 'decided'."),
    ),
    "appeal_open": Code(
        "appeals", NOTE, "100",
        N_("The appeal of athlete {athlete}, lodged on {lodged_day}, is open until"
           " decided, by {due_day} at the latest."),
        N_("Record the decision in 'appeals' when it comes."),
    ),
    "appeal_decided_late": Code(
        "appeals", NOTE, "100",
        N_("The appeal of athlete {athlete} was decided on {decided_day}, after the limit"
           " of {due_day}."),
        N_("Check the dates. The decision applies either way."),
    ),
    "protest_open": Code(
        "appeals", NOTE, "98",
        N_("A protest lodged on {lodged_day} is open."),
        N_("Record the decision in 'protests' when it comes."),
    ),
    "too_many_rounds": Code(
        "limits", WARNING, "61",
        N_("The event has {length} rounds; a world championship allows {max_rounds}."),
        N_("Correct 'rounds' or the level, or set the approved limit in the rulebook's [limits]."),
    ),
    "too_few_rounds": Code(
        "limits", WARNING, "61",
        N_("At a world championship, a goal of {goal} needs at least"
           " {long_goal_min_rounds} rounds; the event has {length}."),
        N_("Correct 'rounds' or 'goal', or set the approved limit in the rulebook's [limits]."),
    ),
    "goal_too_high": Code(
        "limits", WARNING, "61",
        N_("The goal is {goal}; a world championship plays to {max_goal} at most, or by"
           " exception to {long_goal}."),
        N_("Correct 'goal' or the level, or set the approved limit in the rulebook's [limits]."),
    ),
    "pairings_depart": Code(
        "pairings", NOTE, "63",
        N_("The pairings differ from the Swiss system as read here, in {reasons}."),
        N_("Nothing, if another program paired the event or a later correction moved the"
           " standings."),
    ),
}
# fmt: on
