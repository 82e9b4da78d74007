"""The IDF regulations as pure functions of facts and a rulebook."""
