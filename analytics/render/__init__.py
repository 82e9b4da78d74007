"""From exhibits to web pages, a PDF and a workbook."""
