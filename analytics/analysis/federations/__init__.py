"""Statistics about federations. A result belongs to the one represented at that championship."""
