"""The public API for notebooks: the exhibits, and the report behind each shipped notebook."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from analytics.language.catalogue import catalogue as catalogue
    from analytics.reporting.charts import chart as chart
    from analytics.reporting.classes.release import BonusReport as BonusReport
    from analytics.reporting.classes.wall_sheet import WallSheetReport as WallSheetReport
    from analytics.reporting.exhibits import Bullets as Bullets
    from analytics.reporting.exhibits import Column as Column
    from analytics.reporting.exhibits import Details as Details
    from analytics.reporting.exhibits import Figure as Figure
    from analytics.reporting.exhibits import Group as Group
    from analytics.reporting.exhibits import Heading as Heading
    from analytics.reporting.exhibits import Item as Item
    from analytics.reporting.exhibits import KeyFigure as KeyFigure
    from analytics.reporting.exhibits import KeyFigures as KeyFigures
    from analytics.reporting.exhibits import Link as Link
    from analytics.reporting.exhibits import Links as Links
    from analytics.reporting.exhibits import Medallist as Medallist
    from analytics.reporting.exhibits import Note as Note
    from analytics.reporting.exhibits import Paragraph as Paragraph
    from analytics.reporting.exhibits import Podium as Podium
    from analytics.reporting.exhibits import Title as Title
    from analytics.reporting.names import Names as Names
    from analytics.reporting.names import sentences as sentences
    from analytics.reporting.published import published_lists as published_lists
    from analytics.reporting.reports.athlete.report import AthleteReport as AthleteReport
    from analytics.reporting.reports.audit import AuditReport as AuditReport
    from analytics.reporting.reports.challenge.season import SeasonReport as SeasonReport
    from analytics.reporting.reports.challenge.week import WeekReport as WeekReport
    from analytics.reporting.reports.impact.report import ImpactReport as ImpactReport
    from analytics.reporting.reports.release.classification import (
        ClassificationReport as ClassificationReport,
    )
    from analytics.reporting.reports.release.federations import FederationReport as FederationReport
    from analytics.reporting.reports.release.front import FrontReport as FrontReport
    from analytics.reporting.reports.release.method import MethodReport as MethodReport
    from analytics.reporting.reports.release.ranking import RankingReport as RankingReport
    from analytics.reporting.reports.sanctions import SanctionsReport as SanctionsReport
    from analytics.reporting.reports.simulation.report import SimulationReport as SimulationReport
    from analytics.reporting.tables import table as table

# Each is loaded on first use, so that a kernel waits only for its own report.
_HOMES = {
    "Title": "reporting.exhibits",
    "Heading": "reporting.exhibits",
    "Paragraph": "reporting.exhibits",
    "Note": "reporting.exhibits",
    "Bullets": "reporting.exhibits",
    "Item": "reporting.exhibits",
    "Links": "reporting.exhibits",
    "Link": "reporting.exhibits",
    "KeyFigures": "reporting.exhibits",
    "KeyFigure": "reporting.exhibits",
    "Podium": "reporting.exhibits",
    "Medallist": "reporting.exhibits",
    "Column": "reporting.exhibits",
    "Figure": "reporting.exhibits",
    "Details": "reporting.exhibits",
    "Group": "reporting.exhibits",
    "table": "reporting.tables",
    "chart": "reporting.charts",
    "catalogue": "language.catalogue",
    "Names": "reporting.names",
    "sentences": "reporting.names",
    "published_lists": "reporting.published",
    "FrontReport": "reporting.reports.release.front",
    "ClassificationReport": "reporting.reports.release.classification",
    "RankingReport": "reporting.reports.release.ranking",
    "BonusReport": "reporting.classes.release",
    "FederationReport": "reporting.reports.release.federations",
    "AthleteReport": "reporting.reports.athlete.report",
    "SanctionsReport": "reporting.reports.sanctions",
    "MethodReport": "reporting.reports.release.method",
    "WallSheetReport": "reporting.classes.wall_sheet",
    "AuditReport": "reporting.reports.audit",
    "ImpactReport": "reporting.reports.impact.report",
    "SimulationReport": "reporting.reports.simulation.report",
    "SeasonReport": "reporting.reports.challenge.season",
    "WeekReport": "reporting.reports.challenge.week",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'analytics.reporting' has no attribute '{name}'")
    return getattr(import_module(f"analytics.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
