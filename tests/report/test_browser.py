"""The report in a real browser: by keyboard, at phone width and without scripts."""

import csv
import gzip
import os
import shutil
from contextlib import contextmanager
from urllib.parse import unquote

import pytest
from playwright.sync_api import expect, sync_playwright
from support import ROOT, Project

from guesslab._studies.wordle.rules import score

pytestmark = pytest.mark.browser
PHONE, DESKTOP = 390, 1280
HOSTILE = "</script><img/>"
# Within two guesses, only an opener that tells all the others apart can work.
WORDS = ["abcdefghijklmno", "bcdefghijklmnop", "aaaaaaaaaaaaaaz", "aaaaaaaaaaaaaao", "żżżżżżżżżżżżżżż", HOSTILE]


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        (pytest.fail if os.environ.get("GUESSLAB_SKIP_NOTHING") else pytest.skip)("needs chromium on the PATH")
    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu"])
        yield launched
        launched.close()


@pytest.fixture(scope="module")
def one_study(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("one study"))
    (project.folder / "words.txt").write_text("\n".join(WORDS), encoding="utf-8")
    project.configure(
        studies=["wordle"],
        corpora={"odd": {"path": "words.txt", "symbols": "any", "format": "list"}},
        wordle={
            "lists": [{"name": "odd", "answers": "odd"}],
            "strategies": ["entropy", "optimal"],
            "modes": ["normal"],
            "max_guesses": 2,
            "shortlist": 10,
        },
        figures={"formats": ["svg"]},
    )
    project.run()
    return project.results


@pytest.fixture(params=["one study", pytest.param("default", marks=pytest.mark.default_run)])
def results(request):
    return ROOT / "results" if request.param == "default" else request.getfixturevalue("one_study")


@contextmanager
def opened(browser, results, width=DESKTOP, scripts=True):
    """The page must load nothing and complain of nothing, whatever is done on it."""
    context = browser.new_context(viewport={"width": width, "height": 800}, java_script_enabled=scripts, offline=True)
    page, address, faults = context.new_page(), (results / "report.html").as_uri(), []
    page.on("console", lambda message: faults.append(message.text))
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on("request", lambda request: request.url.startswith((address, "data:")) or faults.append(request.url))
    page.goto(address)
    yield page
    context.close()
    assert faults == []


def table(results, name):
    with (results / "tables" / f"{name}.csv").open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


def tab_to(page, target):
    for _ in range(300):
        page.keyboard.press("Tab")
        if target.evaluate("element => element === document.activeElement"):
            return
    pytest.fail("the Tab key does not get there")


def unfold_all(page):
    page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")


def test_each_headline_leads_to_its_figure_and_every_link_somewhere(browser, results):
    assert (results / "report.html").stat().st_size < 7_000_000
    with opened(browser, results) as page:
        assert page.locator(".headline").count() == page.locator("section").count() - 1
        for headline in page.locator(".headline").all():
            link = headline.get_by_text("See the figure")
            link.press("Enter")
            expect(page.locator("figure:target img")).to_be_in_viewport()
            expect(page.locator("nav")).to_be_in_viewport()
        ids = page.eval_on_selector_all("[id]", "all => all.map(element => element.id)")
        links = set(map(unquote, page.eval_on_selector_all("a", "all => all.map(a => a.getAttribute('href'))")))
        assert len(ids) == len(set(ids))
        assert {link[1:] for link in links if link.startswith("#")} <= set(ids)
        assert [link for link in links if not link.startswith(("#", "data:"))] == []


def test_every_figures_numbers_are_saved_from_the_page_alone(browser, results, tmp_path):
    shutil.copy(results / "report.html", tmp_path)
    with opened(browser, tmp_path) as page:
        unfold_all(page)
        links = page.locator("a[download]")
        assert links.count() == page.locator("figure").count()
        for link in (links.first, links.last):
            with page.expect_download() as saved:
                link.click()
            name = saved.value.suggested_filename
            content = saved.value.path().read_bytes()
            unpacked = gzip.decompress(content) if name.endswith(".gz") else content
            assert unpacked == (results / "figures" / name.removesuffix(".gz")).read_bytes()


def test_on_a_desktop_every_table_fits_the_page(browser, results):
    with opened(browser, results) as page:
        unfold_all(page)
        too_wide = "all => all.filter(each => each.scrollWidth > each.clientWidth).map(each => each.ariaLabel)"
        assert page.eval_on_selector_all("section > details > .scroll, .fold > details > .scroll", too_wide) == []


def test_a_whole_game_is_followed_by_keyboard(browser, results):
    best = table(results, "wordle_optimal")[0]
    arm = {"list": best["list"], "mode": best["mode"], "opener": best["opener"], "strategy": "optimal"}
    games = [row["path"].split() for row in table(results, "wordle_paths") if arm.items() <= row.items()]
    game = max(games, key=len)
    with opened(browser, results) as page:
        status = page.locator(".tree [aria-live]")
        tab_to(page, page.locator(".tile").first)
        for guess in game:
            tiles = page.locator(".tiles").last.locator(".tile")
            assert "".join(text[0] for text in tiles.all_text_contents()) == guess
            advice = status.inner_text()
            assert f"Guess {guess}," in advice or advice == f"The answer is {guess}."
            for place, colour in enumerate(score(guess, game[-1])):
                known = any(earlier[place] == guess[place] == game[-1][place] for earlier in game[: game.index(guess)])
                assert ("green" in tiles.nth(place).inner_text()) == known
                for _ in range(0 if known else "BYG".index(colour)):
                    page.keyboard.press("Space")
                    assert status.inner_text() == advice  # a row is not judged while it is being entered
                page.keyboard.press("Tab")
            page.keyboard.press("Enter")
        expect(page.locator(".tree")).to_contain_text(f"Solved with guess {len(game)}.")
        page.keyboard.press("Tab")
        page.keyboard.press("Enter")
        expect(page.locator(".tiles")).to_have_count(len(game) - 1)
        page.get_by_role("button", name="Start again").click()
        expect(page.locator(".tiles")).to_have_count(1)
        for place, tile in enumerate(page.locator(".tile").all()):
            tile.click(click_count=2 if place else 1)  # all green but one yellow, which no word can give
        page.get_by_role("button", name="Next guess").click()
        expect(status).to_have_text("No answer gives these colours.")


def test_an_opener_is_looked_up_by_keyboard(browser, results):
    best = table(results, "wordle_optimal")[0]
    with opened(browser, results) as page:
        tab_to(page, page.get_by_label("Look up any opener"))
        page.keyboard.type(f" {best['opener'].upper()} ")
        expect(page.locator(".answers")).to_contain_text(f"Exactly {int(best['total']):,} guesses")
        page.keyboard.type("?")
        expect(page.locator(".answers")).to_contain_text("does not allow that word")


def test_numbers_sort_as_numbers_by_keyboard(browser, results):
    with opened(browser, results) as page:
        fold = page.locator("details", has=page.locator("> summary", has_text="least informative openers")).first
        fold.locator("summary").press("Enter")
        tab_to(page, fold.get_by_role("button", name="Max"))
        for descending in (False, True):
            page.keyboard.press("Enter")
            sizes = [int(text.replace(",", "")) for text in fold.locator("td:last-child").all_text_contents()]
            assert len(set(sizes)) > 1
            assert sizes == sorted(sizes, reverse=descending)


@pytest.mark.parametrize("scripts", [True, False])
def test_on_a_phone_no_figure_is_cut_and_a_table_keeps_its_row_names(browser, results, scripts):
    with opened(browser, results, PHONE, scripts) as page:
        pixels = page.eval_on_selector_all("section > figure img", "all => all.map(image => image.naturalWidth)")
        assert set(pixels) == {720}  # the narrow layout
        unfold_all(page)
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE
        assert not page.eval_on_selector_all(".picture", "all => all.some(box => box.scrollWidth > box.clientWidth)")
        figure = page.locator("figure").last
        figure.get_by_role("checkbox").press("Space")
        assert figure.locator("img").bounding_box()["width"] > 1.5 * PHONE
        wide = page.get_by_role("region", name="Every strategy").first
        label = wide.locator("tbody th").first
        before = label.bounding_box()
        assert wide.evaluate("region => (region.scrollLeft = 9999, region.scrollLeft)") > 100
        assert label.bounding_box()["x"] == before["x"]
        assert before["width"] < 0.4 * PHONE
        if scripts:
            expect(wide.locator("xpath=preceding-sibling::p")).to_be_visible()
        for link in page.locator("nav a").all():
            expect(link).to_be_in_viewport(ratio=1)


def test_it_reads_without_scripts(browser, results):
    with opened(browser, results, scripts=False) as page:
        expect(page.locator(".lookup")).to_contain_text("tables/wordle_openers.csv")
        assert page.locator("button").count() == 0
        page.get_by_text("The best openers among").first.press("Enter")
        expect(
            page.get_by_role("region", name="The best openers among").first.get_by_text("Rank").first
        ).to_be_visible()


def test_users_words_stay_text_and_an_impossible_opener_is_called_so(browser, one_study):
    impossible = next(row for row in table(one_study, "wordle_optimal") if row["status"] == "impossible")
    with opened(browser, one_study) as page:
        box = page.get_by_label("Look up any opener")
        box.fill(HOSTILE)
        expect(page.locator(".answers h4")).to_have_text(f"{HOSTILE}: odd list")
        box.fill(impossible["opener"])
        expect(page.locator(".answers")).to_contain_text("Proven impossible: some answer needs more than 2 guesses")
        assert page.locator("img:not([src])").count() == 0
        assert "tic-tac-toe" not in page.inner_text("main")


@pytest.mark.default_run
def test_the_default_page_is_short_and_shows_each_source(browser):
    with opened(browser, ROOT / "results") as page:
        assert page.evaluate("document.documentElement.scrollHeight") < 15_000
        text = page.inner_text("main")
        for said in ("12 attempts", "among all 12,972", "tic-tac-toe", "Jeffries", "PIG-Demo", "COMPSCI 389"):
            assert said in text
        page.get_by_label("Look up any opener").fill("adieu")
        answer = page.locator(".answers > div").first
        expect(answer).to_contain_text("Outside the 10 best. At least")
        expect(answer.locator("code").last).to_have_text("guesslab wordle optimal --opener adieu --mode hard")
        page.get_by_label("Look up any opener").fill("crane")
        expect(answer).to_contain_text("Rank 6 among all 12,972 openers. Exactly 7,930")
