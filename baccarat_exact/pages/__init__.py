"""The report, the calculator and the charts."""
