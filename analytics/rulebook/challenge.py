"""`[challenge]`: the Domino Challenge Series."""

from analytics.rulebook.section import Section


class ChallengeRules(Section):
    pass
