"""The bridge page in Chromium. The site's suit has six cards; the server answers for thirteen."""

import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

import oddsbook
from oddsbook.paths import HOME, SITE
from tests.site.browsing import clipped, hosting

FIRST_ANSWER = 200_000  # bytes
# What the default build's page has beyond that of the tests' site: its chapter and examples, and
# its largest files of odds and of lines.
FULL_SUIT_ALLOWANCE = 85_000


def visit(page, query=""):
    page.goto(f"bridge/index.html{query}")
    return settled(page)


def settled(page):
    page.wait_for_selector('#result[aria-busy="false"]', state="attached")
    return page


def tap(page, name):
    page.get_by_role("button", name=name, exact=True).click()
    settled(page)


def unfold(page, summary):
    page.locator("summary", has_text=summary).click()


def type_in(page, holding):
    page.get_by_label("North / South").fill(holding)
    page.keyboard.press("Enter")


def offered(page):
    return page.locator("#cards button").all_text_contents()


def query(page):
    return urlsplit(page.url).query


def bytes_for(page, holding):
    responses = []
    page.on("response", lambda response: responses.append(response))
    visit(page, f"?holding={holding}")
    expect(page.locator("#line")).to_contain_text("The line")
    return sum(int(response.headers["content-length"]) for response in responses)


def test_a_holding_is_typed_or_tapped_and_back_returns_to_each(page):
    answer = visit(page).locator("#answer")
    page.get_by_role("link", name="AQ/xx").click()
    expect(answer).to_contain_text("AQ opposite T9")
    expect(answer).to_contain_text("52.0% for 2 tricks")  # With two missing, the king may fall.
    expect(page.locator("#line")).to_contain_text("Play from the top.")
    unfold(page, "Where it wins and loses")
    expect(page.locator("#layouts caption")).to_have_text(["It wins: 52.0%", "It loses: 48.0%"])
    tap(page, "South's king")
    assert (query(page), clipped(page)) == ("holding=AQ/KT9", [])
    expect(page.get_by_role("button", name="South's king")).to_be_focused()
    expect(page.locator("#line")).to_contain_text("The rest of this line is not stored.")
    page.locator("#goal-mean").click()
    expect(answer).to_contain_text("3.00 tricks on average")
    type_in(page, "x,x ♠qa")
    expect(answer).to_contain_text("T9 opposite AQ")
    expect(page.locator("#line")).to_contain_text("Play from the top.")
    for earlier in ("3.00 tricks on average", "100% for 3 tricks", "52.0% for 2 tricks"):
        page.go_back()
        expect(answer).to_contain_text(earlier)
    expect(page.get_by_label("North / South")).to_have_value("AQ/xx")
    expect(page.locator(".note:visible")).to_contain_text("oddsbook serve")


def test_the_line_is_played_out_with_legal_cards_and_undo(open_page, site_url):
    page = visit(open_page(site_url), "?holding=AQ/xx")
    unfold(page, "Play it out")
    assert offered(page) == ["K", "J", "Shows out"]
    tap(page, "Shows out")
    assert offered(page) == ["K", "J"]  # West must have both.
    expect(page.locator("#cards button").first).to_be_focused()
    tap(page, "Undo")
    tap(page, "king")
    assert offered(page) == ["J", "Shows out"]
    tap(page, "jack")
    page.reload()
    expect(page.locator("#turn")).to_contain_text("You have made 2 tricks.")
    assert query(page) == "holding=AQ/xx&play=KJ"
    tap(page, "Start again")
    expect(page.locator("#turn")).to_have_text("Lead the ace from North. What does East play?")


def test_splits_languages_whole_hands_and_mistakes(open_page, site_url):
    page = visit(open_page(site_url), "?split=5,13,13")
    expect(page.locator("#split tr", has_text="3\N{EN DASH}2")).to_contain_text("67.83%")
    page.locator("#split_missing").select_option("1")
    page.locator("#split_west").select_option("7")
    expect(page.locator("#split tr", has_text="1\N{EN DASH}0")).to_contain_text("35.00%")
    assert query(page) == "split=1,7,13"
    type_in(page, "ED/xx")
    expect(page.locator("#error")).to_contain_text("'E' in 'ED' is not a card")
    unfold(page, "Options")
    page.get_by_label("Honours").select_option("sv")
    expect(page.locator("#answer")).to_contain_text("AQ opposite T9")
    tap(page, "South's jack")
    assert query(page) == "holding=ED/KnT9&honours=sv"
    visit(page, "?holding=AK.Q..J x.A..K")
    tap(page, "Hearts")
    expect(page.locator("#answer")).to_contain_text("Q opposite A")
    type_in(page, "<img src=x>/A")
    expect(page.locator("#error")).to_contain_text("'<' in '<img src=x>' is not a card")
    visit(page, "?holding=AQ/xx&entries=0,1&play=<b>&tricks=99")
    expect(page.locator("#error")).to_contain_text("need the solver")
    expect(page.locator("#answer")).to_be_empty()
    tap(page, "Reset the options")
    expect(page.locator("#answer")).to_contain_text("52.0% for 2 tricks")


def test_the_page_and_its_scripts_leave_room_for_a_full_suit(open_page, site_url):
    assert bytes_for(open_page(site_url), "AQ/xx") + FULL_SUIT_ALLOWANCE <= FIRST_ANSWER


def test_a_first_answer_from_the_default_build_is_small(open_page):
    """The bound is for the worst case: an answer that needs the largest file of each kind."""
    if not (data := HOME / SITE / "data/bridge/13_13").exists():
        pytest.skip("the full suit needs the default build; run make first")
    with hosting(HOME / SITE) as address:
        page, files = open_page(address), []
        page.on("request", lambda at: files.extend(re.findall(r"13_13/(.*)", at.url)))
        fetched = bytes_for(page, "AKTxx/xxx")
    size = {file: file.stat().st_size for file in data.rglob("*.gz")}
    largest = (max(size[file] for file in kind.iterdir()) for kind in data.iterdir())
    assert len(files) == 2
    assert fetched - sum(size[data / file] for file in files) + sum(largest) <= FIRST_ANSWER


def test_the_server_adds_lines_conditions_and_the_next_card(open_page, served_url, tmp_path):
    page, book = visit(open_page(served_url), "?holding=AKT98/xxxx"), oddsbook.open(tmp_path)
    answer = page.locator("#answer")
    expect(page.locator(".note:visible")).to_have_count(0)
    expect(page.locator("#line li")).to_have_text(
        ["If East plays an honour on the first round, lead low to the ten."]
    )
    unfold(page, "Play it out")
    page.get_by_label("Choose declarer's cards too").check()
    settled(page).locator("#play-2").click()
    assert offered(settled(page)) == ["Q", "J", "7", "6", "Shows out"]
    visit(page, "?holding=AKT98/xxxx&own=1&play=26KQ37")
    expect(page.locator("#play-T")).to_contain_text("64.7%")  # Restricted choice: 11 to 6.
    expect(page.locator("#play-A")).to_contain_text("35.3%")
    unfold(page, "Options")
    page.locator("#west_vacant").select_option("9")
    page.get_by_label("Entries to South").select_option("0")
    page.get_by_label("On lead").select_option("N")
    tap(page, "West's queen")
    suit = book.bridge("AKT98/xxxx", vacant=(9, 13), entries=(None, 0), on_lead="N", west_has="Q")
    expect(answer).to_contain_text(f"{suit.odds[4].probability:.1%} for 5 tricks")
    expect(answer).to_contain_text("North is on lead. West has Q.")
    assert offered(page)[0].startswith(suit.cards(5)[0].card)


def test_the_server_adds_matchpoints_and_mixed_lines(open_page, served_url):
    page = visit(open_page(served_url, 1280), "?holding=AJ98/K32&tricks=matchpoints")
    expect(page.locator("#line")).to_contain_text("Every line is beaten by another.")
    visit(page, "?holding=AK9543/J2&mixed=1")
    expect(page.locator("#line")).to_contain_text("That makes it 15.26%.")
