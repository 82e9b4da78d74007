"""Moved to `analytics.facts.names`."""

from analytics.facts.names import likeness as likeness
from analytics.facts.names import words as words
