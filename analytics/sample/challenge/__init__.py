"""The invented Challenge season, and the program that plays its games."""
