"""Queries about federations."""

import polars as pl

from analytics.analysis.federations import cards, medals, performance, turnout
from analytics.analysis.federations.ranking import rank_federations
from analytics.archive.pinned import Day
from analytics.archive.progress import ProgressQueries
from analytics.facts.championship import CATEGORIES
from analytics.language.notice import Notice


class StatisticsQueries(ProgressQueries):
    def medals(self, championship: str | None = None) -> pl.DataFrame:
        """A row a medal, for one championship or all. A mixed pair wins one a federation."""
        calculation = self._calculation if championship is None else self._narrowed(championship)
        return medals.medals(calculation)

    def federations(self, championship: str) -> pl.DataFrame:
        """The medal table, with the athletes who took part and the points earned there."""
        return medals.medal_table(self._narrowed(championship))

    def federations_notices(self, championship: str) -> list[Notice]:
        """What that table leaves out, and whether its points are only an example."""
        return medals.medal_table_notices(self._narrowed(championship))

    def federation_entries(self, championship: str) -> pl.DataFrame:
        """Athletes entered, by federation, category and gender. No category means all of them."""
        return turnout.entries(self._narrowed(championship))

    def federation_performance(self, championship: str) -> pl.DataFrame:
        """Win rate and effectiveness a match, each with its 95% confidence interval."""
        return performance.performance(self._narrowed(championship))

    def federation_meetings(self, championship: str) -> pl.DataFrame:
        """Federation against federation: the tables at which they met, won and lost."""
        return performance.meetings(self._narrowed(championship))

    def federation_cards(self, championship: str) -> pl.DataFrame:
        """Cards per hundred matches, with a 95% confidence interval."""
        return cards.card_rates(self._narrowed(championship))

    def federation_ranking(self, *, as_of: Day = None, category: str | None = None) -> pl.DataFrame:
        """The points that count in the ranking lists of a date, by the federation that they were
        earned for. With no `category`, the lists of all categories are added together.
        """
        categories = CATEGORIES if category is None else [category]
        return rank_federations(pl.concat(self._list(as_of, one).ledger for one in categories))

    def growth(self, championship: str, *, by_federation: bool = False) -> pl.DataFrame:
        """Athletes, newcomers and returners at each championship up to this one."""
        self._narrowed(championship)  # refuses an unknown name
        return turnout.growth(self._calculation, championship, by_federation=by_federation)
