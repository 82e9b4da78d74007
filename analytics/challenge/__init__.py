"""The Domino Challenge Series as pure functions of facts and a rulebook."""
