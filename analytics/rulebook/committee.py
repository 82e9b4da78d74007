"""The settings that the technical committee checks a championship against."""

from typing import Annotated

from analytics.rulebook.section import Positive, Section, article


class DisciplineRules(Section):
    appeal_days: Annotated[Positive, article("99")] = 15


class EligibilityRules(Section):
    """`[eligibility]`: who may enter what."""


class LimitRules(Section):
    """`[limits]`: how long a world championship's events may be."""
