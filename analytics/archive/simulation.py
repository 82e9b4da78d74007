"""Queries about strength and simulated events."""

from analytics.archive.results import ResultQueries


class SimulationQueries(ResultQueries):
    pass
