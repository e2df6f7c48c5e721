"""The game's words: cards, shoes, rules and the order of play. Immutable values, no I/O."""
