"""The site under `oddsbook serve`."""


def test_a_page_finds_the_server_and_may_ask_it(served_page):
    served_page.goto("")
    answer = served_page.evaluate(
        """async () => {
            const { api } = await (await fetch("server.json")).json();
            return (await fetch(`${api}poker?hand=flush`)).json();
        }"""
    )
    assert answer["hand"] == "flush"
