"""`[format]`: the event that `simulate` plays. Stored events have their own format."""

from typing import Annotated

from analytics.rulebook.section import Positive, Section, article


class FormatRules(Section):
    rounds: Annotated[Positive, article("61")] = 15
    goal: Annotated[Positive, article("61")] = 200
