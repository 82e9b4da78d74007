"""Statistics and studies that build on the rules."""
