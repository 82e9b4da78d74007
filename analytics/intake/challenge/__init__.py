"""Reading the Challenge Series' files."""
