"""What makes tables that were read impossible or doubtful."""
