class ZeroForNoCard(Exception):
    CAUSE = ""
