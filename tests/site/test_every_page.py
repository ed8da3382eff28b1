"""Every page in a real browser, on a plain host and under a sub-path."""

from urllib.parse import urljoin

from playwright.sync_api import expect

from tests.site.browsing import clipped

OPEN_ALL = "document.querySelectorAll('details').forEach(each => each.open = true)"
UNNAMED = """[...document.querySelectorAll('input, select, textarea, button, a')]
    .filter(each => each.checkVisibility() && !each.labels?.length)
    .filter(each => !(each.textContent.trim() || each.ariaLabel || each.title))
    .filter(each => !each.matches('[aria-labelledby]'))
    .map(each => each.outerHTML)"""


def test_every_page_is_whole_and_keeps_text_as_text(page, site):
    for file in sorted(site.rglob("*.html")):
        page.goto(path := file.relative_to(site).as_posix())
        page.evaluate(OPEN_ALL)
        expect(page.locator("h1")).to_have_count(1)
        assert page.title().endswith('Odds <img src=x> & "ends"')
        assert (path, clipped(page), page.evaluate(UNNAMED), page.faults) == (path, [], [], [])


def test_the_report_is_whole_and_asks_for_nothing(page, site_build):
    page.set_content((site_build / "data/report/index.html").read_text(encoding="utf-8"))
    page.evaluate(OPEN_ALL)


def test_the_menu_works_by_keyboard_and_plots_follow_the_dark(open_page, site_url):
    page = open_page(site_url, color_scheme="dark")
    page.goto("index.html")
    page.locator(".menu summary").press("Enter")
    page.get_by_role("navigation").get_by_role("link", name="Yatzy").press("Enter")
    expect(page).to_have_url(urljoin(site_url, "yatzy/index.html"))
    label = page.locator("figure text").first
    for medium in ("screen", "print"):
        page.emulate_media(media=medium)
        ink = page.evaluate("getComputedStyle(document.body).color")
        expect(label).to_have_css("fill", ink)
        assert (int(ink[4:].split(",")[0]) > 128) == (medium == "screen")


def test_clipping_and_console_errors_are_noticed(open_page, site_url):
    page = open_page(site_url)
    page.set_content('<p style="width: 3em; overflow: hidden">292,201,338</p>')
    page.evaluate("console.error('Oops')")
    assert (clipped(page), page.faults) == (['<p class=""> 292,201,338'], ["Oops"])
    page.faults.clear()
    page.close()
