"""Moved to `published_list`."""

from analytics.importing.published_list import compare_lists as compare_lists
