"""This module lists the commands as `--help` shows them. Each has a module of the same name."""

SECTIONS = {
    "For everyone": {
        "odds": "Each bet's chances, expected value and edge, for any shoe.",
        "compare": "Shoes, payouts and rules side by side, with a chart.",
        "bets": "List the built-in bets, or print one to copy.",
        "table": "Outcomes, final totals, edge by deck count, drawing rules.",
    },
    "For players, hosts and teachers": {
        "explain": "Why Banker wins more often, rule by rule.",
        "session": "The chances of money won or lost over many coups.",
        "streaks": "How likely a run of Bankers or Players is.",
        "calculator": "One HTML page that gives the odds as cards are tapped.",
        "chemin": "The best play in chemin de fer, and what it is worth.",
        "banque": "The same for baccarat banque.",
    },
    "For game designers and test labs": {
        "chance": "The probability of any condition, or a table of them.",
        "paytable": "A bet's return table.",
        "price": "The payouts, or the jackpot, that give a house edge.",
        "formula": "The expected value in closed form.",
        "report": "One HTML page with the mathematics of some bets.",
    },
    "For game protection": {
        "replay": "The odds before each coup of a hand log.",
        "batch": "The odds of each composition in a file.",
        "removal": "The effect of removing each card.",
        "count": "What a card counter earns, and which bets are at risk.",
        "perfect-play": "The most that anyone could earn.",
        "peek": "What knowing some of the next cards is worth.",
    },
}
COMMANDS = [name for section in SECTIONS.values() for name in section]
