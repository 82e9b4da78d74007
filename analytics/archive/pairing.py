"""Queries about the next round."""

from analytics.archive.results import ResultQueries


class PairingQueries(ResultQueries):
    pass
