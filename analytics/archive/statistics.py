"""Queries about federations."""

from analytics.archive.results import ResultQueries


class StatisticsQueries(ResultQueries):
    pass
