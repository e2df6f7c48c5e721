"""What a bettor who remembers the cards can earn."""
