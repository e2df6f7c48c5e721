"""The arguments of public functions, converted in one place.

What is natural works, such as `odds(6)`, `odds("banker")`, `odds(decks=6)` or
`replay("log.csv")`. The rest is refused by name, and at the call even if it makes a generator.
"""

import numbers
import os
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from functools import cache, partial, wraps
from inspect import Parameter, signature
from itertools import repeat
from math import inf
from operator import itemgetter
from typing import IO, Any, NamedTuple, ParamSpec, TypeVar

from ..errors import BaccaratError, located, quoted
from ..game.rules import Rules
from ..game.shoe import Shoe
from ..output.stream import Stream
from ..quantities import INFINITE
from .argument_kinds import (
    PLAIN_BY_ANNOTATION,
    PLAIN_BY_NAME,
    Given,
    Kind,
    Unfit,
    all_of,
    instance,
    iterated,
    numbers_in,
    require,
)
from .bet import Bet
from .catalogue import BetLike, Bets, find_bets

Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")

Source = str | os.PathLike[str] | IO[str] | IO[bytes]
"""A path, "-" for standard input, or an open stream, which is left open."""
Labelled = tuple[dict[str, str], Shoe]
ShoeOrBets = Shoe | float | Mapping[str, int] | Source | Bets
"""A shoe in any form, or bets that stand in its place. The function gets a `Shoe`."""
Shoes = Iterable[Shoe | Labelled | Mapping[str, int] | str] | Shoe | Source
"""The function gets `LabelledShoes`."""

_DECKS = re.compile(rf"(?i)[-+\d.,\s]*|\s*({'|'.join(INFINITE)})\s*")
_FILE = re.compile(r"(?i)\.[a-z]+$")


class LabelledShoes(Stream[Labelled]):
    """Shoes, each after its labels, and the name of the file that they come from."""

    def __init__(self, source: Iterator[Labelled], name: str = "the input") -> None:
        super().__init__(source)
        self.name = name


def checked(function: Callable[Arguments, Answer]) -> Callable[Arguments, Answer]:
    """Convert each argument by its parameter's annotation or name. None means the default."""

    @wraps(function)
    def call(*args: Any, **kwargs: Any) -> Answer:
        parameters, positional = _parameters(function)
        given = dict(zip(positional, args, strict=False))
        if len(given) < len(args) or given.keys() & kwargs.keys():
            return function(*args, **kwargs)  # Python words the TypeError.
        given |= kwargs
        if "shoe" in parameters:
            _find_shoe(given, parameters)
        for name, value in given.items():
            if name in parameters:
                given[name] = _converted(name, value, given, *parameters[name])
        return function(**given)  # type: ignore[call-arg]

    return call


class _Slot(NamedTuple):
    kind: Kind | None
    default: object


@cache
def _parameters(function: Callable[..., object]) -> tuple[dict[str, _Slot], list[str]]:
    every = signature(function).parameters.values()
    slots = {each.name: _Slot(_kind_of(each), each.default) for each in every}
    return slots, [each.name for each in every if each.kind is each.POSITIONAL_OR_KEYWORD]


def _kind_of(parameter: Parameter) -> Kind | None:
    counts_coups = parameter.name == "coups" and "LoggedCoup" not in str(parameter.annotation)
    if parameter.name in _BY_NAME and not counts_coups:
        return _BY_NAME[parameter.name]
    for annotation, kind in _BY_ANNOTATION:
        if parameter.annotation in (annotation, annotation | None):
            return kind
    return None


def _converted(name: str, value: object, given: Given, kind: Kind | None, default: object) -> Any:
    # For a flag, None could as well mean False.
    if value is None and default is not Parameter.empty and not isinstance(default, bool):
        return default
    if kind is None:
        return value
    try:
        return kind.convert(value, given)
    except Unfit:
        raise BaccaratError(f"`{name}` cannot be {_shown(value)}; give {kind.wanted}") from None


def _shown(value: object) -> str:
    if isinstance(value, str):
        return quoted(value)
    text = repr(value)
    return text if len(text) <= 40 and "\n" not in text else f"this {type(value).__name__}"


def _find_shoe(given: Given, parameters: Collection[str]) -> None:
    """Let bets stand where the shoe goes, and `decks` stand for it."""
    if "bets" in parameters and _names_bets(given.get("shoe")):
        if _names_bets(given.get("bets")):
            raise BaccaratError('give several `bets` as one list, like ["banker", "tie"]')
        given["bets"], given["shoe"] = given["shoe"], given.get("bets")
    if (decks := given.pop("decks", None)) is not None:
        if given.get("shoe") is not None:
            raise BaccaratError("`shoe` and `decks` both say what the shoe is; keep one")
        if isinstance(decks, list | tuple | range) or re.search(r"\d, ?\d\d?\b", str(decks)[:99]):
            raise BaccaratError("`decks` is one number here; to compare several, use odds_by_decks")
        with located("`decks`"):
            given["shoe"] = Shoe.of_decks(decks)


def _names_bets(value: object) -> bool:
    if isinstance(value, str):
        return not (_DECKS.fullmatch(value) or _is_file(value) or re.search("[=:]", value))
    if isinstance(value, Mapping):
        return any(isinstance(each, Bet) for each in value.values())
    if isinstance(value, list | tuple | set | frozenset):
        return bool(value) and all(map(_names_bets, value))
    return isinstance(value, Bet)


def _is_file(value: object) -> bool:
    if isinstance(value, str):
        return bool(_FILE.search(value))
    return isinstance(value, os.PathLike) or hasattr(value, "read")


def _deck_counts(value: object, given: Given) -> list[Any]:
    counts = numbers_in(value, given)
    shoes = [Shoe.of_decks(count) for count in counts]
    if isinstance(value, str):
        return [inf if shoe.infinite else shoe.size // 52 for shoe in shoes]
    return counts


def _bets(value: Any, given: Given) -> object:
    if isinstance(value, Mapping):
        all_of(Bet | str, value.values(), given)
    elif not isinstance(value, Bet | str):
        value = all_of(Bet | str, value, given)
    find_bets(value)
    return value


def _source(value: Any, given: Given) -> object:
    if hasattr(value, "read"):
        return value
    require(isinstance(value, str | os.PathLike) and "\0" not in str(value))
    if value != "-" and not os.path.exists(value):
        raise BaccaratError(f"{value}: no such file or directory; check the path of the file")
    return value


def _read(reader: str, source: object, given: Given, *options: str) -> Any:
    """Files are a layer above this one, so their readers are fetched only when one is named."""
    from ..files import compositions, definitions, logs, shoes

    readers: dict[str, Callable[..., object]] = {
        "shoe": shoes.read_shoe,
        "shoes": compositions.read_shoes,
        "log": logs.read_log,
        "rules": definitions.read_rules,
    }
    read = readers[reader]
    known = given.keys() & signature(read).parameters.keys()
    return read(_source(source, given), **{name: given[name] for name in known & {*options}})


def _rules(value: object, given: Given) -> object:
    return _read("rules", value, given) if _is_file(value) else instance(Rules, value, given)


def _shoe(value: Any, given: Given) -> Any:
    if isinstance(value, Shoe):
        return value
    if _is_file(value):
        return _read("shoe", value, given, "tens")
    instance(numbers.Number | str | Mapping, value, given)
    require(not _names_bets(value))
    with located("`shoe`"):
        if isinstance(value, Mapping) or re.search("[=:]", str(value)):
            return Shoe.of_counts(value, tens=given.get("tens"))
        return Shoe.of_decks(value)


def _labelled_shoes(value: Any, given: Given) -> LabelledShoes:
    def one(item: Any) -> Any:
        if isinstance(item, Shoe):
            return {}, item
        if isinstance(item, tuple) and item and isinstance(item[-1], Shoe):
            return item[0] if isinstance(item[0], dict) else {}, item[-1]
        # Bare numbers could be decks, or the counts of a single shoe.
        if isinstance(item, Mapping) or (isinstance(item, str) and "=" in item):
            return {}, _shoe(item, given)
        raise BaccaratError(f"`shoes` cannot hold {_shown(item)}; give {_SHOES}")

    if _is_file(value) or (isinstance(value, str) and "=" not in value):
        value = _read("shoes", value, given, "tens")
    if isinstance(value, LabelledShoes):
        return value
    if isinstance(value, Shoe | Mapping | str):
        value = [value]
    if isinstance(value, list) and set(map(type, value)) == {Shoe}:
        return LabelledShoes(zip(repeat({}), value.copy()))
    shoes = map(one, iterated(value))
    return LabelledShoes(iter(list(shoes)) if isinstance(value, Collection) else shoes)


def _shoes(value: Any, given: Given) -> Iterable[Shoe]:
    return map(itemgetter(1), _labelled_shoes(value, given).source)


def _coups(value: Any, given: Given) -> object:
    if _is_file(value) or isinstance(value, str):
        return _read("log", value, given, "rules", "skip_faults")
    if hasattr(value, "banker"):
        return [value]
    iterated(value)
    require(not isinstance(value, Collection) or all(hasattr(coup, "banker") for coup in value))
    return value


_SHOE = Kind('a Shoe, a number of decks, or labelled counts like "A=4,2=3,T=16"', _shoe)
_SHOES = "a file, or shoes such as Shoe.of_decks(8) or labelled counts"

_BY_ANNOTATION: list[tuple[Any, Kind]] = [
    *PLAIN_BY_ANNOTATION,
    (Shoe, _SHOE),
    (ShoeOrBets, _SHOE),
    (Iterable[Shoe], Kind(_SHOES, _shoes)),
    (Shoes, Kind(_SHOES, _labelled_shoes)),
    (Rules, Kind("Rules, or the file that states them", _rules)),
    (BetLike, Kind('a Bet or its name, like "banker"', partial(instance, Bet | str))),
    (Bets, Kind('bets or their names, like ["banker", "tie"]', _bets)),
]
_BY_NAME = {
    **PLAIN_BY_NAME,
    "coups": Kind("a hand log's file, what read_log gives, or a list of LoggedCoup", _coups),
    "decks": Kind('numbers of decks, like [1, 8, "inf"]', _deck_counts),
    "source": Kind("a path or an open file", _source),
}
