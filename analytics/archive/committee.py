"""Queries about discipline, eligibility and the audit."""

from analytics.archive.results import ResultQueries


class CommitteeQueries(ResultQueries):
    pass
