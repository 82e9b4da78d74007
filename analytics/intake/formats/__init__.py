"""From bytes to grids of text: CSV, workbooks and tables in web pages."""
