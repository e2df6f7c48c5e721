"""These modules make the HTML report from its sections and its template."""
