"""The print and export forms, in a real browser."""

import io
import json
import re

import pytest
from PIL import Image
from preview_kit import demo, downloaded, edit, unzipped

expect = pytest.importorskip("playwright.sync_api").expect


def test_what_is_chosen_for_one_game_stays_with_it(served, open_page):
    page = open_page(served[0], "#view=print&game=negaimashite")
    form = page.locator("#order")
    form.get_by_text("More choices").click()
    form.get_by_label("Group size").select_option("3")
    form.get_by_label("Number of pupils").fill("33")
    expect(page.locator("#groups b")).to_have_text("11")
    expect(form.locator(".more summary")).to_contain_text("Up to 3 pupils")
    form.locator("[name=game]").select_option("tontu")
    expect(page.locator("#packs b")).to_have_text("6")
    form.locator("[name=game]").select_option("negaimashite")
    expect(form.get_by_label("Group size")).to_have_value("3")
    form.get_by_label("What to print").select_option("!worksheets")
    form.get_by_label("Language").select_option("ja")
    form.get_by_label("School year").select_option("2")
    expect(form.get_by_label("Signs")).to_have_value("+-")


def test_a_newly_declared_option_gets_its_control_and_is_sent(served, open_page):
    page = open_page(served[0], "static/icon.svg")
    declared = {"section": "what", "type": "text", "default": "a", "least": None, "only_with": None}

    def with_one_more(route):
        reply = json.loads(route.fetch().text())
        option = {"name": "flavour", "label": "Flavour", "choices": [["a", "Apple"], ["b", "Berry"]]}
        reply["answer"]["jobs"]["class"].append(declared | option)
        route.fulfill(body=json.dumps(reply) + "\n")

    page.route("**/api/forms", with_one_more)
    page.goto(served[0] + "#view=print&game=one")
    with page.expect_request(lambda asked: '"flavour":"b"' in (asked.post_data or "")):
        page.get_by_label("Flavour").select_option("b")


def test_nothing_of_one_game_stays_under_another_and_games_are_listed_after_a_restart(visit, tmp_path):
    demo(tmp_path).rename(tmp_path / "sound")
    edit(demo(tmp_path) / "cards.yaml", "Beta", "long words " * 200)
    page = visit("sound", at="#view=export")
    page.get_by_label("Udonarium").check()
    downloaded(page, page.get_by_role("button", name="Download the files"))
    expect(page.locator("#exported")).to_contain_text("What to do next")
    page.select_option("#game", "demo")
    expect(page.locator("#exported")).to_be_empty()
    page.get_by_role("button", name="Print", exact=True).click()
    expect(page.locator("#refusal")).to_contain_text("Error")
    expect(page.locator("#outcome")).not_to_contain_text("Drawing")


def test_the_switch_shows_the_duller_colours_of_a_press(served, open_page):
    page = open_page(served[0], "#game=one&view=cards&press=on")
    page.wait_for_function("() => document.querySelector('.tile[data-key=b] img')?.naturalWidth")
    seen = Image.open(io.BytesIO(page.locator(".tile[data-key=b] .face").screenshot())).convert("RGB")
    red, green, blue = seen.getpixel((seen.width // 2, seen.height * 3 // 4))
    # The card is pure blue, which no press can print.
    assert 120 < blue < 200 and max(red, green) > 30


def test_what_an_export_leaves_out_comes_first(served, open_page):
    page = open_page(served[0], "#game=one&view=export")
    page.get_by_label("The Game Crafter").check()
    _, data = downloaded(page, page.get_by_role("button", name="Download the files"))
    expect(page.locator("#exported > :first-child")).to_contain_text("left out")
    assert b"left out" in unzipped(data)["next-steps.txt"].splitlines()[0]


def test_tabletop_simulator_needs_only_a_folder(served, open_page):
    page = open_page(served[0], "#game=one&view=export")
    page.get_by_label("Tabletop Simulator").check()
    (button := page.get_by_role("button", name="Download the files")).click()
    expect(folder := page.locator("#export [name=base_url]")).to_be_focused()
    folder.fill("C:\\Games\\my cards")
    files = unzipped(downloaded(page, button)[1])
    addresses = re.findall(r'"(?:Face|Back)URL": "(.*?)"', files["demo.json"].decode())
    assert addresses and all(address.startswith("file:///C:") for address in addresses)
    assert all(re.split(r"[/\\]", address)[-1] in files for address in addresses)
