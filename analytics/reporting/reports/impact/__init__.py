"""The study of a proposal, for a general assembly that is about to vote on it."""
