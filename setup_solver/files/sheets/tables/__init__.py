"""Sheets saved as CSV or as a workbook."""
