"""The public API for notebooks: the exhibits, and the report behind each shipped notebook."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from analytics.present.catalogue import catalogue as catalogue
    from analytics.present.charts import chart as chart
    from analytics.present.exhibits import Bullets as Bullets
    from analytics.present.exhibits import Column as Column
    from analytics.present.exhibits import Details as Details
    from analytics.present.exhibits import Figure as Figure
    from analytics.present.exhibits import Group as Group
    from analytics.present.exhibits import Heading as Heading
    from analytics.present.exhibits import Item as Item
    from analytics.present.exhibits import KeyFigure as KeyFigure
    from analytics.present.exhibits import KeyFigures as KeyFigures
    from analytics.present.exhibits import Link as Link
    from analytics.present.exhibits import Links as Links
    from analytics.present.exhibits import Medallist as Medallist
    from analytics.present.exhibits import Note as Note
    from analytics.present.exhibits import Paragraph as Paragraph
    from analytics.present.exhibits import Podium as Podium
    from analytics.present.exhibits import Title as Title
    from analytics.present.published import published_lists as published_lists
    from analytics.present.reports.athlete.report import AthleteReport as AthleteReport
    from analytics.present.reports.audit import AuditReport as AuditReport
    from analytics.present.reports.challenge.season import SeasonReport as SeasonReport
    from analytics.present.reports.challenge.week import WeekReport as WeekReport
    from analytics.present.reports.impact.report import ImpactReport as ImpactReport
    from analytics.present.reports.release.bonuses import BonusReport as BonusReport
    from analytics.present.reports.release.classification import (
        ClassificationReport as ClassificationReport,
    )
    from analytics.present.reports.release.federations import FederationReport as FederationReport
    from analytics.present.reports.release.front import FrontReport as FrontReport
    from analytics.present.reports.release.method import MethodReport as MethodReport
    from analytics.present.reports.release.ranking import RankingReport as RankingReport
    from analytics.present.reports.release.wall_sheet import WallSheetReport as WallSheetReport
    from analytics.present.reports.sanctions import SanctionsReport as SanctionsReport
    from analytics.present.reports.simulation.report import SimulationReport as SimulationReport
    from analytics.present.tables import table as table

# Each is loaded on first use, so that a kernel waits only for its own report.
_HOMES = {
    "Title": "exhibits",
    "Heading": "exhibits",
    "Paragraph": "exhibits",
    "Note": "exhibits",
    "Bullets": "exhibits",
    "Item": "exhibits",
    "Links": "exhibits",
    "Link": "exhibits",
    "KeyFigures": "exhibits",
    "KeyFigure": "exhibits",
    "Podium": "exhibits",
    "Medallist": "exhibits",
    "Column": "exhibits",
    "Figure": "exhibits",
    "Details": "exhibits",
    "Group": "exhibits",
    "table": "tables",
    "chart": "charts",
    "catalogue": "catalogue",
    "published_lists": "published",
    "FrontReport": "reports.release.front",
    "ClassificationReport": "reports.release.classification",
    "RankingReport": "reports.release.ranking",
    "BonusReport": "reports.release.bonuses",
    "FederationReport": "reports.release.federations",
    "AthleteReport": "reports.athlete.report",
    "SanctionsReport": "reports.sanctions",
    "MethodReport": "reports.release.method",
    "WallSheetReport": "reports.release.wall_sheet",
    "AuditReport": "reports.audit",
    "ImpactReport": "reports.impact.report",
    "SimulationReport": "reports.simulation.report",
    "SeasonReport": "reports.challenge.season",
    "WeekReport": "reports.challenge.week",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'analytics.reporting' has no attribute '{name}'")
    return getattr(import_module(f"analytics.present.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
