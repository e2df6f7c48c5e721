"""These modules draw the charts. `pages.charting` says which result gets which chart."""
