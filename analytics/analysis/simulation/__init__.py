"""Whole events played by chance, to see what a format or a rule would do."""
