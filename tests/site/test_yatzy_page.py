"""The score card in a real browser. The rules `tiny` have three dice and four boxes."""

import re

import pytest
from playwright.sync_api import expect

import oddsbook
from tests.site.browsing import clipped

PAGE = "yatzy/index.html"
TINY = f"{PAGE}?rules=tiny"
LAST_TURN = f"{TINY}&game=111.b0.222.b1.366.b2"  # Only chance is open, and the total is 26.
REFUSAL = {"error": "That would take <b>too long</b>."}


@pytest.fixture(scope="module")
def book(site_build):
    return oddsbook.open(site_build)


def button(page, name):
    return page.get_by_role("button", name=name, exact=isinstance(name, str))


def box(page, name):
    return page.locator("#card").get_by_role("button", name=name)


def enter(page, dice, turn):
    expect(page.locator("#turn")).to_contain_text(turn)
    page.keyboard.type(dice)


def test_a_whole_game_by_thumb_and_by_keyboard_ends_with_pythons_review(open_page, site_url, book):
    page = open_page(site_url)
    yatzy, best = book.yatzy("tiny"), page.locator("#best button")
    page.goto(TINY)
    for key in ["2", "5", "Erase the last die", "2", "6"]:
        button(page, key).click()
    first, second, *_ = yatzy.advise("226")
    expect(best).to_contain_text(first.move.capitalize())
    expect(page.locator("#others button").first).to_contain_text(f"{second.loss:.2f}")
    assert clipped(page) == []
    best.click()
    expect(page.get_by_role("img", name="2, kept")).to_have_count(2)
    enter(page, "2", "Turn 1 of 4, roll 2")
    expect(best).to_contain_text("Score 6 in twos")
    page.keyboard.press("Enter")

    enter(page, "156", "Turn 2 of 4, roll 1")
    button(page, "Hold 5").click()
    page.locator("#own-keep").get_by_role("button", name="Keep 5").click()
    enter(page, "55", "roll 2")
    box(page, "Chance").click()
    button(page, "Undo").click()
    page.reload()
    box(page, "Ones").click()
    enter(page, "344", "Turn 3")
    box(page, "One pair").click()
    enter(page, "123", "Turn 4")
    box(page, "Chance").click()

    review = yatzy.review("226 22 222 twos\n156 5 555 ones\n344 one pair\n123 chance")
    expect(page.locator("#best")).to_have_text(f"You scored {review.score}")
    expect(page.locator("#review tbody tr").first).to_contain_text(review.decisions[0].dice)
    sums = page.locator("#review dd").all_inner_texts()
    shown = [float(text.replace("\N{MINUS SIGN}", "-")) for text in sums]
    assert shown == pytest.approx([review.mean, -review.loss, review.luck], abs=0.03)


def test_no_link_or_button_destroys_the_game_in_progress(open_page, site_url):
    page = open_page(site_url, 1280)
    turn = page.locator("#turn")
    page.goto(f"{TINY}&game=111.b0")
    enter(page, "222", "Turn 2")
    box(page, "Twos").click()
    mine = page.url

    page.goto(LAST_TURN)
    enter(page, "123", "Turn 4")
    page.reload()
    expect(box(page, "Chance")).to_be_visible()
    button(page, "Back to mine").click()
    expect(page).to_have_url(mine)

    for bad in ("rules=tiny&game=111.b0.111.b0", "rules=<img src=x>&game=123"):
        page.goto(f"{PAGE}?{bad}")
        expect(page.get_by_role("alert")).to_contain_text("in that address")
        expect(page).to_have_url(mine)

    button(page, "New game").click()
    expect(turn).to_contain_text("Turn 1")
    for rules in ("unsolved", "tiny"):
        page.get_by_label("Rules").select_option(rules)
        expect(page).to_have_url(re.compile(f"rules={rules}$"))
    button(page, "Undo").click()
    expect(page).to_have_url(mine)

    page.goto(LAST_TURN)
    button(page, "Replace mine with this").click()
    page.goto(PAGE)
    expect(turn).to_contain_text("Turn 4")


def test_without_values_or_a_server_the_card_says_so_and_keeps_score(open_page, site_url):
    page = open_page(site_url)
    page.goto(f"{PAGE}?rules=unsolved&game=66.b1.12")
    expect(page.locator("#best")).to_contain_text("oddsbook serve")
    expect(page.locator("#game").get_by_text("oddsbook serve").filter(visible=True)).to_have_count(
        1
    )
    expect(page.locator("#turn")).to_contain_text("2 saved")
    box(page, "Chance").click()
    expect(page.locator("#card .total")).to_have_text("Total 15")


def test_the_server_adds_a_target_and_the_rulesets_without_values(open_page, served_url, book):
    page = open_page(served_url, 1280)
    best = page.locator("#best button")
    page.goto(f"{LAST_TURN}.556")
    expect(best).to_contain_text("Score 16 in chance")
    page.get_by_label("final score").fill("44")
    page.keyboard.press("Enter")
    page.reload()
    move = book.yatzy("tiny").advise("556", 2, "chance", 9, need=18)[0]
    expect(best).to_have_text(f"Keep 6 Best chance of 44 or more: {move.chance:.1%}")

    page.route("**/api/yatzy*need=*", lambda route: route.fulfill(status=422, json=REFUSAL))
    page.reload()
    expect(page.locator("#best .note")).to_contain_text(f"not for your target. {REFUSAL['error']}")
    expect(best).to_contain_text("Score 16 in chance Best move")
    assert all("422" in fault for fault in page.faults)
    page.faults.clear()
    page.unroute_all()

    page.goto(f"{PAGE}?rules=unsolved&game=66.b1.12")
    expect(best).to_contain_text("Best move")
    box(page, "Chance").click()
    enter(page, "11", "Turn 3")
    best.click()
    review = book.yatzy("unsolved").review("66 sixes\n12 chance\n11 ones")
    expect(page.locator("#review dd").first).to_have_text(f"{review.mean:.2f}")
    expect(page.locator("#review tbody tr").first).to_contain_text(
        f"{review.decisions[0].loss:.2f}"
    )
