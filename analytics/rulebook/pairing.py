"""`[pairing]`: who meets whom."""

from typing import Annotated

from analytics.language import N_
from analytics.rulebook.section import Count, Label, Section, Switch, article, ruling


class PairingRules(Section):
    separate_countries: Annotated[
        Switch,
        article("63"),
        Label(
            N_("Partners from different federations in round 1"),
            N_(
                "Whether round 1 gives each athlete a partner from another federation, as far "
                "as possible."
            ),
        ),
    ] = True
    winner_at_last_table: Annotated[
        Switch,
        article("63"),
        Label(
            N_("A sure winner plays at the last table"),
            N_(
                "Whether, at a world championship, an entrant who can no longer be caught plays"
                " at the last table."
            ),
        ),
    ] = True
    avoid_rematches: Annotated[
        Switch,
        ruling("63"),
        Label(
            N_("Avoid rematches"),
            N_(
                "Whether pairing tries to keep apart those who have already played against each"
                " other."
            ),
        ),
    ] = False
    avoid_repeated_partners: Annotated[
        Switch,
        ruling("63"),
        Label(
            N_("Avoid repeated partners"),
            N_("Whether pairing tries to give each athlete a partner they have not yet had."),
        ),
    ] = False
    avoid_team_mates: Annotated[
        Switch,
        ruling("63"),
        Label(
            N_("Keep team-mates apart"),
            N_("Whether pairing tries to keep team-mates from playing against each other."),
        ),
    ] = False
    draw: Annotated[
        Count,
        ruling("63"),
        Label(
            N_("Number of the draw"),
            N_(
                "The number of the draw that orders entrants whom results, seeds and the "
                "ranking leave level. Another number gives another draw."
            ),
        ),
    ] = 1
