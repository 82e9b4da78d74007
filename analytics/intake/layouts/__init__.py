"""From grids of text to the tables of facts."""
