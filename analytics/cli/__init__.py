"""The `dominorank` command: argument handling and printing only."""
