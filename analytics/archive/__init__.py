"""The facade that notebooks, commands and users' programs call."""
