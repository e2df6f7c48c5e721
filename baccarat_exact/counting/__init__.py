"""These modules work out what a bettor can earn by following or seeing the cards."""
