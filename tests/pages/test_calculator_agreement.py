"""The calculator gives the command's result or refuses, and its links keep their figures."""

import json
import random
import shlex
from pathlib import Path
from urllib.parse import quote

import pytest

from baccarat_exact.game.cards import DECK
from support import calculator_sessions as sessions
from support.calculator_visitor import PAGES, QUICK, Visitor, evs

HERE = Path(__file__).parent
MARKUP = "</script><img src=x onerror=alert(1)><!-- $data"
FORMULA = '=1+1,"it\'s" $(touch made) `touch made`;\uff1d2'


@pytest.fixture(scope="module")
def after(browser, made):
    """Return a function that runs sessions on a page. Each page stays open in its own tab."""
    visitors = {}

    def run(page, given):
        if page not in visitors:
            visitors[page] = Visitor(browser).open(made(PAGES.get(page, QUICK)))
        ends = sessions.run(visitors[page].page.evaluate, given)
        assert not visitors[page].faults
        return ends

    return run


def shared(end, other):
    return {bet: ev for bet, ev in end["evs"].items() if bet in other["evs"]}


@pytest.mark.parametrize(
    ("field", "entry", "option"),
    [
        ("#typed", sessions.card_list, "--remove"),
        ("#commission", sessions.commission, "--commission"),
        (sessions.TIE_PAYS, sessions.payout, "--tie-pays"),
    ],
)
def test_an_entry_gives_the_commands_result_or_is_refused(after, run, field, entry, option):
    chance = random.Random(1)
    texts = sorted({entry(chance) for _ in range(50)})
    ends = after(
        "six", [("decks=8&commission=5&pays=usual&chart=", [[field, text]]) for text in texts]
    )
    taken = [(text, end) for text, end in zip(texts, ends, strict=True) if not end["message"]]
    assert len(texts) / 4 < len(taken) < len(texts)
    for text, end in taken:
        line = f"odds --bet banker,tie --format csv {option}={shlex.quote(text)}"
        result = run.result(line)
        if result.exit_code and option == "--commission":  # The field is headed "%".
            result = run.result(f"{line}%")
        assert end["csv"].splitlines()[:3] == result.stdout.splitlines(), text


def test_typed_cards_follow_the_same_table_of_cases_as_the_command(after):
    cases = json.loads((HERE.parent / "game" / "typed-cards.json").read_text(encoding="utf-8"))
    ends = after("quick", [("chart=", [["#typed", case["text"]]]) for case in cases])
    for case, end in zip(cases, ends, strict=True):
        assert end["fragment"].partition("dealt=")[2] == ",".join(case.get("cards", [])), case
        assert bool(end["message"]) == ("refused" in case), case
        assert case.get("refused", "") in end["message"], case


def test_the_csv_describes_each_kind_of_shoe_as_the_command_does(after, run):
    links = """decks=8&dealt=5,5,K decks=8&remove=0:128 decks=6&add=9:4&dealt=2H,2C,0 decks=1000
        decks=1&dealt=TS,TH,TD,TC,JS,JH,JD,JC,QS,QH,QD,QC,KS,KH,KD,KC counts=0:3,5:3 counts=KS:9
        counts=A:4,2:3,3:1,4:1,0:9&dealt=2 counts=A:4,2:4,3:4,4:4,5:4,6:4,7:4,8:4,9:4,0:16&dealt=K
        counts=A:8,2:8,3:8,4:8,6:8,7:8,8:8,9:8,0:32&add=A:1
        counts=AS:2,2H:3,KD:4&add=5C:1&dealt=0"""
    many_kinds = "counts=" + ",".join(f"{card}:{count}" for count, card in enumerate(DECK))
    for end in after("six", [(f"{link}&chart=", []) for link in [*links.split(), many_kinds]]):
        assert not end["message"]
        assert end["csv"] == run(f"{end['command'].split(' ', 1)[1]} --format csv")


def test_what_the_command_reads_plainly_the_page_does_too(after):
    steps = [[sessions.TIE_PAYS, "9-1"], ["#commission", "5"], ["#typed", "AS-10H 5=all 5h"]]
    (end,) = after("own", [("decks=8", steps)])
    expected = evs("--bet banker,tie,player-pair --tie-pays 9-1 --remove 'AS-10H 5=all 5h'")
    assert end["evs"] == {bet: str(ev) for bet, ev in expected.items()}
    assert "--commission 5%" in end["command"]


def test_very_small_and_very_large_figures_are_spelt_as_the_command_spells_them(after, run):
    shoes = [f"decks=1000000&add=0:{count}" for count in (10**7, 9 * 10**8)]
    payouts = [f"pays=tie:1:{pays}" for pays in ("0.0001", "1/10000000", 10**20)]
    ends = after("six", [(f"{link}&commission=0.001", []) for link in shoes + payouts])
    for end in ends:
        assert end["csv"] == run(f"{end['command'].split(' ', 1)[1]} --format csv")
    assert any("e-0" in end["csv"] for end in ends)


@pytest.mark.parametrize(("page", "other"), [("six", "own"), ("own", "six")])
def test_the_copied_command_and_link_give_the_pages_figures(after, run, page, other):
    ends = after(page, [("", []), *sessions.walks(random.Random(page), 5)])
    assert len({end["csv"] for end in ends}) == len(ends)
    elsewhere = after(other, [(end["fragment"], []) for end in ends])
    for end, there in zip(ends, elsewhere, strict=True):
        assert end["csv"] == run(f"{end['command'].split(' ', 1)[1]} --format csv")
        assert shared(end, there) == shared(there, end), end["fragment"]


def test_a_link_from_other_rules_says_that_the_figures_differ(after):
    (end,) = after("six", [("rules=Player%20draws%20on%200-4&dealt=5", [])])
    assert "differs from the link in its rules" in end["notice"]


def test_a_link_between_pages_that_define_a_bet_differently_says_so(after):
    own, standard = (after(page, [("decks=8&dealt=5", [])])[0] for page in ("replaced", "six"))
    (end,) = after("six", [(own["fragment"], [])])
    assert "defines “banker” differently" in end["notice"]
    assert end["evs"]["banker"] == str(evs("banker --remove 5")["banker"])
    at_home, away = after("replaced", [(own["fragment"], []), (standard["fragment"], [])])
    assert at_home == own
    assert "may define “banker” differently" in away["notice"]
    (end,) = after("six", [("pays=usual,banker:1:1%20to%201,banker:2:push", [])])
    assert "may define “banker” differently" in end["notice"]


def test_a_damaged_link_changes_nothing(after):
    links = """dealt=5,X dealt=5%2 dealt=5:33 dealt=5&dealt=6 dealt decks=0 decks= decks=inf&dealt=5
        decks=6&counts=A:9 unidentified=0 pays=tie:2:9 pays=tie commission=x __proto__=1"""
    before, *ends = after("six", [(link, []) for link in ["dealt=2", *links.split()]])
    for end in ends:
        assert end["message"].startswith("The link is damaged")
        assert (end["fragment"], end["evs"]) == (before["fragment"], before["evs"])


@pytest.mark.parametrize("page", ["six", "own"])
def test_links_of_the_first_release_open_unchanged(after, page):
    """Its pages wrote the links in the file, or opened them, and showed the figures there."""
    links = json.loads((HERE / "released-links.json").read_text(encoding="utf-8"))[page]
    ends = after(page, [(fragment, []) for fragment in links])
    assert [(end["message"], end["evs"]) for end in ends] == [("", each) for each in links.values()]


@pytest.mark.parametrize(("decks", "left", "vague"), [(8, 120, 0), (6, 60, 0.4), (1, 7, 0.3)])
def test_every_bet_equals_the_command_on_a_depleted_shoe(visitor, made, decks, left, vague):
    chance = random.Random(decks)

    def seen(card):
        if chance.random() >= vague:
            return str(card)
        return "0" if card.value == 0 and chance.random() < 0.5 else card.rank

    dealt = ",".join(map(seen, chance.sample(DECK * decks, 52 * decks - left)))
    visitor.open(made("--bet all"), f"decks={decks}&chart=&dealt={dealt}")
    removed = ",".join(f"{card}=1" for card in dealt.split(","))
    assert visitor.evs == evs(f"--bet all --decks {decks} --remove {removed}")
    visitor.assert_exports_agree()


def test_own_bets_rules_and_shoe_and_text_that_stays_text(visitor, made, run):
    Path("my bets.toml").write_text(
        f"""
        [[bet]]
        name = '''{FORMULA} '''
        title = '{MARKUP}'
        line = [
            {{event = '{MARKUP}', when = "tie and banker.total == 7", pays = "10% of meter"}},
            {{event = "Any pair", when = "banker.pair", pays = "3 for 2", commission = true}},
        ]
        [[bet]]
        name = "tie"
        line = [{{when = "tie", pays = 9}}]
        """
    )
    options = (
        "--bet-file 'my bets.toml' --rules examples/seven-up.toml --shoe examples/shoe.csv "
        "--remove 0=1 --meter 250 --commission 1/30 --tie-pays 8"
    )
    visitor.open(made(options), f"dealt={quote(MARKUP)}")
    assert "“</script><img” is an unknown card" in visitor.message
    assert visitor.evs == evs(options)
    assert visitor.page.locator("#suits").is_hidden()
    visitor.page.locator("#bets").get_by_role("button", name=MARKUP).tap()
    visitor.type(f"Payout of {MARKUP}: Any pair", "2:1")
    visitor.tap("king")
    visitor.page.reload()
    assert visitor.evs == evs(f"{options} --remove K --pays {shlex.quote(f'{FORMULA}:2=2')}")
    assert visitor.page.locator("img").count() == 0
    assert visitor.downloaded().splitlines()[1].startswith("\"'=1+1")
    visitor.assert_exports_agree()
    assert f"--bet {shlex.quote(FORMULA)}" in visitor.copied("command")
