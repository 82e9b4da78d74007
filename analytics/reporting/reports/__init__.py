"""The exhibits of each report. Its notebook chooses among them and puts them in order."""
