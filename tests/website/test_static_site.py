"""The static site, under a path on a server of our own."""

from playwright.sync_api import expect

from scripts.bench_site import NO_CACHING, ROWS, first_own_card, first_screen, served


def test_the_byte_budgets_and_the_policy(visit, site):
    with served(site) as (url, sent), served(site) as (elsewhere, leaked):
        page = visit(url, before=NO_CACHING, locale="ja")
        first_screen(page)
        assert sum(sent.values()) <= 1_000_000
        for kit in ROWS:
            first_own_card(page, kit)
            page.wait_for_selector("#list-outcome[aria-busy=false] #list-steps li")
        assert sum(sent.values()) <= 15_000_000, sent
        assert not page.troubles
        assert (
            page.evaluate("url => fetch(url, {mode: 'no-cors'}).then(() => 'sent', () => 'held')", elsewhere) == "held"
        )
        assert not leaked
        page.wait_for_timeout(200)
        page.troubles.clear()


def test_it_works_offline_after_one_visit(visit, site):
    with served(site) as (url, _):
        page = visit(url)
        expect(page.locator("#offline")).to_have_text("This page now works offline.")
    page.context.set_offline(True)
    page.reload()
    page.click("[data-key=negaimashite] .primary")
    page.wait_for_selector("#first img[src]")
