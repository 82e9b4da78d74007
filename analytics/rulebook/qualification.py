"""`[qualification]`: how many places a ranking list gives, as the site shows it."""

from typing import Annotated

from analytics.language import N_
from analytics.rulebook.section import CHOICE, Count, Label, Section


class QualificationRules(Section):
    places: Annotated[
        Count,
        CHOICE,
        Label(N_("Places to fill"), N_("How many athletes qualify from a list; 0 if undecided.")),
    ] = 0
    per_federation: Annotated[
        Count,
        CHOICE,
        Label(
            N_("Most from one federation"),
            N_("How many athletes of one federation may qualify; 0 for no limit."),
            {0: N_("no limit")},
        ),
    ] = 0
