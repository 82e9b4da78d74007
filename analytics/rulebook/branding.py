"""`[branding]`: whose name, logo and colour the reports carry."""

from analytics.rulebook.section import Section


class Branding(Section):
    pass
