"""This module lists the commands for `--help`. Each is defined in a module named after it."""

SECTIONS = {
    "For everyone": {
        "odds": "Give each bet's chances and house edge, for any shoe.",
        "compare": "Compare shoes, payouts or rules side by side.",
        "bets": "List the built-in bets, or print one to copy and edit.",
        "table": "Print a standard table, such as the edge by number of decks.",
    },
    "For players, hosts and teachers": {
        "explain": "Show why Banker wins more often, rule by rule.",
        "session": "Give the chances of winning or losing money over many coups.",
        "streaks": "Give the chance of a run of Banker or Player wins.",
        "calculator": "Write a web page that updates the odds as cards are dealt.",
        "chemin": "Find the best play in chemin de fer, where both sides choose.",
        "banque": "Find the best play in baccarat banque, with two Player hands.",
    },
    "For game designers and test labs": {
        "chance": "Give the probability of any condition on the two hands.",
        "paytable": "Show how often each payout of a bet hits, and its return.",
        "price": "Find the payouts, or the jackpot, that give a house edge.",
        "formula": "Give a bet's expected value as an algebraic formula.",
        "report": "Write the mathematics of some bets as one web page.",
    },
    "For game protection": {
        "replay": "Give the odds before each coup of a hand log.",
        "batch": "Give the odds for each of many shoes in a file.",
        "removal": "Show how removing each card changes a bet's expected value.",
        "count": "Show what a card counter earns, and which bets are at risk.",
        "perfect-play": "Show what a bettor earns if he tracks every card dealt.",
        "peek": "Show what knowing some of the next cards is worth.",
    },
}
COMMANDS = [name for section in SECTIONS.values() for name in section]
