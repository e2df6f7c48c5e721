"""The HTML report: its contents, its charts and its template."""
