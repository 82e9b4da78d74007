"""The athlete's record as a page."""
