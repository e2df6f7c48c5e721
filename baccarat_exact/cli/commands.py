"""Every command, under its heading in `--help`. Each has a module of its name."""

SECTIONS = {
    "Odds": {
        "odds": "Each bet's chances, expected value and edge, for any shoe.",
        "table": "Outcomes, final totals, edge by deck count, drawing rules.",
        "calculator": "One HTML page that gives the odds as cards are tapped.",
        "report": "One HTML page with the mathematics of some bets.",
    },
    "Designing a bet": {
        "bets": "List the built-in bets, or print one to copy.",
        "chance": "The probability of any condition.",
        "paytable": "A bet's return table.",
        "price": "The payout that gives a house edge.",
        "formula": "The expected value in closed form.",
    },
    "A whole evening": {
        "session": "The chances of money won or lost over many coups.",
        "streaks": "How likely a run of Bankers or Players is.",
    },
    "Many shoes": {
        "batch": "The odds of each composition in a file.",
        "replay": "The odds before each coup of a hand log.",
    },
    "Card counting": {
        "removal": "The effect of removing each card.",
        "count": "What a counting system earns.",
        "perfect-play": "The most that anyone could earn.",
        "peek": "What knowing some of the next cards is worth.",
    },
    "Games with choices": {
        "chemin": "Solve chemin de fer.",
        "banque": "Solve baccarat banque.",
    },
}
COMMANDS = [name for section in SECTIONS.values() for name in section]
