"""Queries about what a proposal would have changed."""

from analytics.archive.results import ResultQueries


class ImpactQueries(ResultQueries):
    pass
