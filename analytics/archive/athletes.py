"""Queries about one athlete's record."""

from analytics.archive.results import ResultQueries


class AthleteQueries(ResultQueries):
    pass
