"""Moved to `analytics.rules.people`."""

from analytics.rules.people import Listing as Listing
from analytics.rules.people import People as People
