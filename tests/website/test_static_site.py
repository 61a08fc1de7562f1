"""The static site, under a path on a server of our own."""

import lzma
import os

from playwright.sync_api import expect

from scripts.bench_site import NO_CACHING, ROWS, first_own_card, first_screen, served
from scripts.website.supplies import ROOT


def test_the_byte_budgets_and_the_policy(visit, site):
    with served(site) as (url, sent), served(site) as (elsewhere, leaked):
        page = visit(url, before=NO_CACHING, locale="ja")
        first_screen(page)
        assert sum(sent.values()) <= 1_000_000
        for kit in ROWS:
            first_own_card(page, kit)
            page.wait_for_selector("#list-outcome[aria-busy=false] #list-steps li")
        assert sum(sent.values()) <= 15_000_000, sent
        # No list has needed these modules so far, so the request stops for them and starts again.
        assert not any("rest" in name for name in sent)
        page.get_by_label("クラス分").check()
        expect(page.locator("#list-figures #packs")).to_be_visible()
        assert not page.troubles
        assert (
            page.evaluate("url => fetch(url, {mode: 'no-cors'}).then(() => 'sent', () => 'held')", elsewhere) == "held"
        )
        assert not leaked
        page.wait_for_timeout(200)
        page.troubles.clear()


def test_the_snapshot_holds_nothing_of_the_computer_that_built_it(site):
    (packed,) = site.glob("files/*-memory.xz.bin")
    memory = lzma.decompress(packed.read_bytes())
    assert b"/engine/cardgen/" in memory
    assert os.fsencode(ROOT) not in memory


def test_it_works_offline_after_one_visit(visit, site):
    with served(site) as (url, _):
        page = visit(url)
        expect(page.locator("#offline")).to_have_text("This page now works offline.")
    page.context.set_offline(True)
    page.reload()
    page.click("[data-key=negaimashite] .primary")
    page.wait_for_selector("#first img[src]")
