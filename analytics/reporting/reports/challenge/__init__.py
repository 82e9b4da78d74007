"""The exhibits of a Challenge Series release."""
