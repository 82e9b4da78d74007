"""`[pairing]`: who meets whom."""

from typing import Annotated

from analytics.rulebook.section import Count, Label, Section, Switch, article, ruling


class PairingRules(Section):
    separate_countries: Annotated[
        Switch, article("63"), Label("Partners from different federations in round 1")
    ] = True
    """Whether round 1 gives each athlete a partner from another federation, as far as possible."""

    winner_at_last_table: Annotated[
        Switch, article("63"), Label("A sure winner plays at the last table")
    ] = True
    """Whether, at a world championship, an entrant who can no longer be caught plays at the last
    table.
    """

    avoid_rematches: Annotated[Switch, ruling("63"), Label("Avoid rematches")] = False
    """Whether pairing tries to keep apart those who have already played against each other."""

    avoid_repeated_partners: Annotated[Switch, ruling("63"), Label("Avoid repeated partners")] = (
        False
    )
    """Whether pairing tries to give each athlete a partner they have not yet had."""

    avoid_team_mates: Annotated[Switch, ruling("63"), Label("Keep team-mates apart")] = False
    """Whether pairing tries to keep team-mates from playing against each other."""

    draw: Annotated[Count, ruling("63"), Label("Number of the draw")] = 1
    """The number of the draw that orders entrants whom results, seeds and the ranking leave level.
    Another number gives another draw.
    """
