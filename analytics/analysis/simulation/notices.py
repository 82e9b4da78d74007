"""What a simulation's figures rest on, and what they leave out, in words."""

from analytics.language import N_
from analytics.language.notice import Notice

_TEXTS = {
    "spread_chosen": N_(
        "The spread of strength is {spread}, as you chose: an athlete that far above"
        " average wins {wins}% of matches among average players."
    ),
    "spread_assumed": N_(
        "The spread of strength is assumed to be {spread}, because fewer than {fewest}"
        " played matches are stored: an athlete that far above average wins {wins}% of"
        " matches among average players. Set another with --spread."
    ),
    "spread_estimated": N_(
        "The spread of strength is {spread} (95% interval: {low} to {high}), estimated"
        " from {matches} stored matches: an athlete that far above average wins {wins}%"
        " of matches among average players."
    ),
    "spread_unsettled": N_(
        "The {matches} stored matches do not settle how much athletes differ: the"
        " spread of strength could be anything from 0 to {high}. It is assumed to be"
        " {spread}: an athlete that far above average wins {wins}% of matches among"
        " average players. Set another with --spread."
    ),
    "spread_none": N_(
        "The {matches} stored matches show no spread of strength (it could be up to"
        " {high}), so every simulated event is a lottery. Set a spread with --spread to"
        " compare formats."
    ),
    "scores_default": N_(
        "Scores come from the default model, which fits one club's public log, because"
        " fewer than {fewest} matches to one goal are stored."
    ),
    "scores_fitted": N_("Scores are calibrated on {matches} stored matches to {goal}."),
    "scores_fit_badly": N_(
        "The match model does not reproduce the stored losers' scores well. Treat the"
        " figures on ties and time with caution."
    ),
    "repeats_allowed": N_(
        "'{name}' avoids rematches or repeated partners, but the simulation pairs"
        " without avoiding them."
    ),
    "settings_ignored": N_(
        "The simulation leaves out what '{name}' changes in {settings}. The command"
        " dominorank impact replays changes of classification and ranking."
    ),
    "spread_understated": N_(
        "The spread of strength is taken as {spread}, estimated from {matches} stored"
        " matches, and is probably higher: an athlete that far above average wins"
        " {wins}% of matches among average players. Set another with --spread."
    ),
    "spread_unknown": N_(
        "The {matches} stored matches do not settle how much athletes differ. The"
        " spread of strength is assumed to be {spread}: an athlete that far above"
        " average wins {wins}% of matches among average players. Set another with"
        " --spread."
    ),
}


def notice(code: str, **values: object) -> Notice:
    return Notice(f"simulation.{code}", values, _TEXTS[code])
