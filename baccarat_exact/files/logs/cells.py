from .words import starts_shoe


def marks_shoe(cells: list[str]) -> bool:
    return starts_shoe(" ".join(cells))
