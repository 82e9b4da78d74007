"""The athlete's record (Art. 18, 42). Each frame covers every athlete at once."""
