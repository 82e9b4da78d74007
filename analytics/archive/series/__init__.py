"""The Domino Challenge Series in the store."""

from analytics.archive.series.seasons import Series

__all__ = ["Series"]
