"""The archive of IDF championships: every group of queries on one object."""

from analytics.archive.athletes import AthleteQueries
from analytics.archive.committee import CommitteeQueries
from analytics.archive.history import KeepingQueries
from analytics.archive.impact import ImpactQueries
from analytics.archive.pairing import PairingQueries
from analytics.archive.ranking import RankingQueries
from analytics.archive.simulation import SimulationQueries
from analytics.archive.sql import SqlQueries
from analytics.archive.statistics import StatisticsQueries


class Archive(
    AthleteQueries,
    StatisticsQueries,
    CommitteeQueries,
    PairingQueries,
    ImpactQueries,
    SimulationQueries,
    KeepingQueries,
    SqlQueries,
    RankingQueries,
):
    """The store at one revision, under one rulebook. Its answers are polars frames.

    `store` defaults as on the command line, and `revision` to the latest. `rules` is a rulebook or
    its file; the classification keys that it sets override those of every championship.
    """
