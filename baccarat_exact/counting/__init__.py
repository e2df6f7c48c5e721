"""These modules work out what a bettor can earn by counting cards or seeing them early."""
