"""The review's page in a real browser, with no network."""

import os
import re
import shutil
import subprocess

import pytest
from playwright.sync_api import expect, sync_playwright

MARKUP = "</script><img src=x onerror=alert(1)>@@data@@"
SCHOLARS_MATE = f"""[White "{MARKUP}"]
[Black "Kari"]
[Date "2026.01.03"]

1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 {{<b>Oops</b> [%clk 0:09:00]}} 4. Qxf7# 1-0
"""
UNDERPROMOTION = """[White "Kari"]
[Black "Ola"]
[Date "2026.02.03"]
[FEN "8/2q1P1k1/8/8/8/8/5PPP/6K1 w - - 0 40"]

40. h3 Qxe7 0-1
"""
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=os.environ.get("ROKADE_BROWSER") or shutil.which("chromium"),
            args=["--disable-background-networking", "--disable-component-update"],
        )


@pytest.fixture
def review(rokade, browser, tmp_path):
    """Opens the page of some games. It must ask for nothing else, and raise no error."""
    troubles, contexts = [], []

    def open_page(pgn, *flags, **device):
        path = tmp_path / "review.html"
        command = [rokade, "review", "-", "--nodes", "40000", "--html", path, *flags]
        subprocess.run(command, input=pgn, text=True, check=True, capture_output=True)
        contexts.append(browser.new_context(offline=True, **device))
        page = contexts[-1].new_page()
        page.on("pageerror", troubles.append)
        page.on("dialog", troubles.append)
        page.on("console", troubles.append)
        page.on("request", lambda it: it.url.startswith(path.as_uri()) or troubles.append(it.url))
        page.goto(path.as_uri())
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert troubles == []


def square(page, name):
    return page.locator(f"[data-square={name}]")


def expect_piece(page, name, letter):
    expect(square(page, name)).to_have_attribute("data-piece", letter)


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def play(page, *squares):
    for name in squares:
        square(page, name).click()


def test_keys_buttons_and_the_chart_step_through_the_game_and_into_the_better_line(review):
    page = review(SCHOLARS_MATE)
    press(page, "ArrowRight")
    expect_piece(page, "e4", "P")
    page.get_by_role("button", name="Nf6??").click()
    expect(page.locator(".remark")).to_contain_text("A blunder: it allows mate in one (4.Qxf7#).")
    for arrow in ("played", "better", "threat"):
        expect(page.locator(f".arrows .{arrow}")).to_have_count(1)

    press(page, "b")
    expect_piece(page, "g8", "n")
    press(page, "Escape", "r")
    expect_piece(page, "f7", "Q")
    expect(square(page, "e8")).to_have_class("square check")
    page.get_by_role("button", name="To the start").click()
    expect_piece(page, "e2", "P")

    chart = page.get_by_role("slider")
    chart.click(position={"x": chart.bounding_box()["width"] * 5 / 7, "y": 20})
    expect(page.locator(".remark h3")).to_contain_text("3.Qh5")


def test_names_and_comments_stay_text(review):
    page = review(SCHOLARS_MATE)
    page.get_by_role("button", name="Nf6??").click()
    expect(page.locator(".player strong").last).to_have_text(MARKUP)
    expect(page.locator(".comment")).to_have_text("<b>Oops</b>")
    expect(page.locator("img, b")).to_have_count(0)


def test_a_wrong_move_is_told_why_and_comes_back_on_a_later_visit(review):
    page = review(SCHOLARS_MATE + UNDERPROMOTION, "--player", "kari")
    page.get_by_role("link", name="Practice").click()
    remark = page.locator(".remark")
    expect(remark).to_contain_text("Black to move. In the game, 3...Nf6 was played.")
    expect(page.locator(".arrows path")).to_have_count(0)
    play(page, "a7", "a4")
    expect(remark).to_contain_text("not legal")
    play(page, "a7", "a6")
    expect(remark).to_contain_text("a6? A blunder: it allows mate in one")

    page.reload()
    expect(page.get_by_text("Solved: 0 of 2. To try again: 1.")).to_be_visible()
    square(page, "d8").drag_to(square(page, "e7"))
    expect(remark).to_contain_text("Right: Qe7")
    page.get_by_role("button", name="Next").click()
    play(page, "e7", "e8")
    page.get_by_role("button", name="White knight", exact=True).click()
    expect(remark).to_contain_text("Right: e8=N+ is a good move.")
    page.reload()
    expect(remark).to_contain_text("You have solved them all.")


def test_missed_puzzles_do_not_keep_the_others_out_of_reach(review):
    waits = ["a6", "b6", "a5", "b5", "h6", "d6"]
    games = (f"1. e4 e5 2. Bc4 {wait} 3. Qf3 Nc6 4. Qxf7# 1-0\n" for wait in waits)
    page = review("".join(f'[Black "Kari"]\n{game}' for game in games), "--player", "Kari")
    page.get_by_role("link", name="Practice").click()
    for _ in range(2 * len(waits)):
        page.get_by_role("button", name="Show the answer").click()
        expect(page.locator(".remark")).to_contain_text("Better is")
        page.get_by_role("button", name="Next").click()
    expect(page.get_by_text(re.compile(r"Solved: 0 of (\d+)\. To try again: \1\."))).to_be_visible()


def test_a_puzzle_is_solved_by_keyboard_alone(review):
    page = review(SCHOLARS_MATE, "--player", "Kari")
    press(page, "Tab", "Tab", "Tab", "Enter")
    expect(page.locator(".board.playable")).to_be_visible()
    press(page, "Tab", "ArrowLeft", "ArrowLeft", "ArrowLeft", "Enter", "ArrowUp", "Enter")
    expect(page.locator(".remark")).to_contain_text("Right: g6")
    expect(page.get_by_role("button", name="Next")).to_be_focused()


def test_the_summary_leads_to_the_games_and_fits_a_phone_in_norwegian(review):
    flags = ["--player", "Kari", "--language", "nb"]
    page = review(SCHOLARS_MATE + UNDERPROMOTION, *flags, color_scheme="dark", **PHONE)
    expect(page.locator("h2")).to_have_text("Kari: 2 partier (0 vunnet, 0 remis, 2 tapt)")
    expect(page.locator(".timeline .dot")).to_have_count(2)
    for link in ("Øving", "Sammendrag", "Partier", "Kari – Ola"):  # noqa: RUF001
        page.get_by_role("link", name=link).tap()
        page.wait_for_timeout(50)
        assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.get_by_role("button", name="Neste feil").tap()
    expect(page.locator(".remark")).to_contain_text("En tabbe: trekket ")
    square(page, "g4").drag_to(square(page, "b4"))
    expect_piece(page, "e7", "q")
