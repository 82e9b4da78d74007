"""The sample archive of IDF championships. Every athlete and result in it is invented."""
