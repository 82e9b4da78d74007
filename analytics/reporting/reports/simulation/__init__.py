"""The simulation study: what a format or a rule would do."""
