"""Results as tables, and tables as text, workbooks and pages."""
