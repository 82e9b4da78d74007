"""Reading the Challenge Series' files."""

from analytics.intake.challenge.documents import is_challenge, read_challenge

__all__ = ["is_challenge", "read_challenge"]
