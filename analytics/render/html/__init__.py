"""Exhibits as web pages that load nothing from the network."""
