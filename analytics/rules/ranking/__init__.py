"""The ranking (Art. 43–45) in three steps: value each result, count some of them, order totals."""
