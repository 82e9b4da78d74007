"""From notebooks to a release. Nothing else imports papermill."""
