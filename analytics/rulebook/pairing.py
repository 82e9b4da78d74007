"""`[pairing]`: who meets whom."""

from analytics.rulebook.section import Section


class PairingRules(Section):
    pass
