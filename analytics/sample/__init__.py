"""Seeded generators of the invented sample archive."""
