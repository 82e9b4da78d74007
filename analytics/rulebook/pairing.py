"""`[pairing]`: who meets whom."""

from typing import Annotated

from analytics.rulebook.section import Count, Section, Switch, article, ruling


class PairingRules(Section):
    separate_countries: Annotated[Switch, article("63")] = True
    winner_at_last_table: Annotated[Switch, article("63")] = True
    avoid_rematches: Annotated[Switch, ruling("63")] = False
    avoid_repeated_partners: Annotated[Switch, ruling("63")] = False
    avoid_team_mates: Annotated[Switch, ruling("63")] = False
    draw: Annotated[Count, ruling("63")] = 1
