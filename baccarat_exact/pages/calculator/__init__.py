"""These modules build the calculator, a web page that updates the odds as cards are dealt."""
