"""Hand logs: a column for each hand, a column for each card, or the bare sequence of cards."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from itertools import chain, groupby, islice
from unicodedata import normalize

from ..analysis.replay import LoggedCoup
from ..errors import BaccaratError, located, note, one_of, quoted, suggestion
from ..game.cards import Card, parse_cards
from ..game.play import Hand, next_side
from ..game.procedure import Procedure
from ..game.rules import PUNTO_BANCO, SIDE_NAMES, Rules, printed_cards
from .card_lists import card_texts, is_title_or_cards
from .tables import SAMPLE, Row, body, label_names, open_table, word
from .text import Source, name_of

_HEADINGS = {
    **{f"{side}_cards": rf"({side}|{side[0]})s?(cards|hand)|{side}" for side in SIDE_NAMES},
    **{
        f"{side[0]}{place}": rf"({side}|{side[0]})(card|c)?{place}"
        for side in SIDE_NAMES
        for place in "123"
    },
    "card": "cards?",
    "shoe": "(shoe|boot|sabot)(id|no|nr|num|number)?",
    "winner": "winner|result|outcome|wonby",
}
ROLES = tuple(_HEADINGS)

_WINNERS = {
    spelling + ending: outcome
    for outcome, spellings in {
        "banker": ("banker", "b", "bank", "banco"),
        "player": ("player", "p", "punto"),
        "tie": ("tie", "t", "draw", "egalite"),
    }.items()
    for spelling in spellings
    for ending in ("", "win", "wins")
}
_BLANKS = ("", "-", "--", "na", "n/a", "nan", "none", "null", "\N{EN DASH}", "\N{EM DASH}")


def read_log(
    source: Source,
    *,
    columns: Mapping[str, str] | None = None,
    burn: bool = False,
    rules: Rules = PUNTO_BANCO,
) -> Iterator[LoggedCoup]:
    """The coups of a hand log, for `replay`.

    `columns` maps a role, such as "player_cards", "p1", "shoe" or "winner", to the heading that
    the file uses; "" says that no column has the role. `burn` says that a bare sequence of cards
    begins with the burn.
    """
    chosen = {one_of(role, ROLES, "column role"): name for role, name in (columns or {}).items()}
    with open_table(source, partial(_header, chosen=chosen), spaces=False) as rows:
        sample = list(islice(rows, SAMPLE))
        found = _header(sample, chosen)
        if found is None:
            _refuse_other_tables(sample, chosen)
            texts = ((number, "", text) for number, text in card_texts(chain(sample, rows)))
            coups = _sequence(texts, burn, rules, name_of(source))
        else:
            (top, header), roles = found
            below = [row for row in sample if row[0] > top]
            cards = [at for role, at in roles.items() if role not in ("shoe", "winner")]
            records = _with_shoes(body(chain(below, rows), header, cards), roles.get("shoe"))
            if "card" in roles:
                texts = ((number, shoe, cells[roles["card"]]) for number, shoe, cells in records)
                coups = _sequence(texts, burn, rules, name_of(source))
            elif burn:
                raise BaccaratError("--burn is for a bare sequence of cards; leave it out")
            else:
                labels = label_names(header, cards, below)
                if "shoe" not in roles | chosen and len(labels) > ("winner" in roles):
                    note("the log is read as one shoe; --column shoe=NAME would part it")
                coups = _hands(records, roles, labels, name_of(source))
        first = next(coups, None)
        if first is None:
            raise BaccaratError("the log holds no coup; add the cards of at least one")
        yield from chain([first], coups)


def _header(rows: list[Row], chosen: dict[str, str]) -> tuple[Row, dict[str, int]] | None:
    """The header row, and the column that has each role."""
    layouts = (["p1", "p2", "b1", "b2"], ["player_cards", "banker_cards"], ["card"])
    for number, cells in rows:
        words = [word(cell) for cell in cells]
        taken = [word(name) for name in chosen.values()]
        if not all(name in words for name in taken if name):
            continue
        matches = {role: [words.index(word(name))] for role, name in chosen.items() if name}
        for role in _HEADINGS.keys() - chosen.keys():
            found = [at for at, each in enumerate(words) if re.fullmatch(_HEADINGS[role], each)]
            # A column that is only called "player" gives way to one called "player_cards".
            exact = [at for at in found if words[at] not in SIDE_NAMES] or found
            matches[role] = [at for at in exact if words[at] not in taken]
        complete = [each for each in layouts if all(matches.get(role) for role in each)]
        if not complete or (complete[0] == ["card"] and is_title_or_cards(cells)):
            continue
        layout = max(complete, key=lambda each: len(chosen.keys() & each))
        used = [*layout, *["p3", "b3"] * ("p1" in layout), "shoe", "winner"]
        for role in used:
            if len(found := matches.get(role, [])) > 1:
                raise BaccaratError(
                    f"row {number}: {quoted(cells[found[0]])} and {quoted(cells[found[1]])} could "
                    f"both be the {role} column; choose with --column {role}=NAME"
                )
        return (number, cells), {role: matches[role][0] for role in used if matches.get(role)}
    return None


def _is_cards(cell: str) -> bool:
    try:
        return bool(parse_cards(cell))
    except BaccaratError:
        return False


def _no_cards() -> BaccaratError:
    return BaccaratError(
        "the log has results but no cards, so it cannot give a composition; "
        "add player_cards and banker_cards, or name their columns with --column"
    )


def _refuse_other_tables(rows: list[Row], chosen: dict[str, str]) -> None:
    """A file without a known header is a bare sequence, unless it is plainly something else."""
    cells = [cell for _, row in rows for cell in row]
    for name in chosen.values():
        if name and word(name) not in map(word, cells):
            advice = suggestion(name, cells[:100], "check --column")
            raise BaccaratError(f"there is no column {quoted(name)}; {advice}")
    tokens = re.findall(r"\w+", " ".join(cells).lower())
    results = [token for token in tokens if token != "t" and token in _WINNERS]
    if len(results) > 2 or any(re.fullmatch("[bpt]*[bp][bpt]*", token) for token in tokens):
        raise _no_cards()
    for number, row in rows[:-1]:
        if any(map(_is_cards, row)):
            break
        if any(re.fullmatch(_HEADINGS["winner"], word(cell)) for cell in row):
            raise _no_cards()
        if chosen or (sum(map(bool, row)) == len(rows[-1][1]) > 1 and not row[0].startswith("#")):
            raise BaccaratError(
                f"row {number}: no columns of cards were found; name them player_cards and "
                "banker_cards, or p1 to b3, or say --column player_cards=NAME"
            )


def _with_shoes(rows: Iterable[Row], column: int | None) -> Iterator[tuple[int, str, list[str]]]:
    shoe = ""
    for number, cells in rows:
        name = "" if column is None else normalize("NFKC", cells[column]).lower()
        if name not in _BLANKS:  # Often only a shoe's first row names it.
            shoe = name.removesuffix(".0")
        yield number, shoe, cells


def _hands(
    records: Iterable[tuple[int, str, list[str]]],
    roles: dict[str, int],
    labels: dict[str, int],
    file: str,
) -> Iterator[LoggedCoup]:
    sides = [[at for role, at in roles.items() if role[0] == side[0]] for side in SIDE_NAMES]
    for index, (number, shoe, cells) in enumerate(records):
        with located(f"row {number}"):
            player, banker = (_hand([cells[at] for at in columns]) for columns in sides)
            stated = cells[roles["winner"]] if "winner" in roles else ""
            if stated.lower() not in _BLANKS and word(stated) not in _WINNERS:
                raise BaccaratError(
                    f"unknown winner {quoted(stated)}; write banker, player or tie, "
                    "or pass over the column with --column winner="
                )
        if index == 0 and len(player) == len(banker) == 1:  # These are totals.
            raise _no_cards()
        yield LoggedCoup(
            player=player,
            banker=banker,
            winner=_WINNERS.get(word(stated)),
            shoe=shoe,
            labels={name: cells[at] for name, at in labels.items()},
            place=f"{file}: row {number}",
        )


def _hand(cells: list[str]) -> tuple[Card, ...]:
    parts = [() if cell.lower() in _BLANKS else parse_cards(cell) for cell in cells]
    if len(cells) > 1 and (not parts[0] or not parts[1] or max(map(len, parts)) > 1):
        raise BaccaratError("each of a hand's first two columns needs one card; correct the row")
    return tuple(chain(*parts))


def _sequence(
    texts: Iterable[tuple[int, str, str]], burn: bool, rules: Rules, file: str
) -> Iterator[LoggedCoup]:
    """Deal the cards out by the rules."""

    def cards_of(rows: Iterable[tuple[int, str, str]]) -> Iterator[tuple[int, Card]]:
        for number, _, text in rows:
            with located(f"row {number}"):
                cards = parse_cards(text)
            yield from ((number, card) for card in cards)

    for shoe, rows in groupby(texts, key=lambda row: row[1]):
        cards = cards_of(rows)
        shown = tuple(card for _, card in islice(cards, int(burn)))
        for _ in islice(cards, Procedure().face_down(shown[0].value) if shown else 0):
            pass  # Burnt face down, so they stay among the unseen cards.
        hands, left_over = [list(printed) for printed in printed_cards(rules)], 0
        for number, card in cards:
            hands[next_side(rules, *map(Hand.of, hands)) or 0].append(card)
            left_over += 1
            if next_side(rules, *map(Hand.of, hands)) is None:
                yield LoggedCoup(
                    player=tuple(hands[0]),
                    banker=tuple(hands[1]),
                    shoe=shoe,
                    shown=shown,
                    labels={"shoe": shoe} if shoe else {},
                    place=f"{file}: row {number}",
                )
                hands, left_over, shown = [list(each) for each in printed_cards(rules)], 0, ()
        if left_over:
            note(f"row {number}: the cards end {left_over} into a coup, which is left out")
