"""The state and the steps of each job, with no widgets."""
