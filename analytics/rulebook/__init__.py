"""Typed settings with their articles, and the files that override them."""
