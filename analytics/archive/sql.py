"""The archive's tables, for SQL and as frames."""

from analytics.archive.results import ResultQueries


class SqlQueries(ResultQueries):
    pass
