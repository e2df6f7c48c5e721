"""These modules make the report, the calculator and the charts."""
