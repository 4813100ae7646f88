"""The overview, and the links between it and the reports, in a real Chromium."""

import io
import json
import shutil
from datetime import date
from pathlib import Path

import pdfplumber
import pytest
from playwright.sync_api import sync_playwright

import reportgen
from reportgen.overview.files import write_overview
from reportgen.overview.gather import gather
from reportgen.stored.pages import address_end
from tests.outputs.test_browser import DESKTOP, OFFLINE
from tests.support import audit_tables, counted

NAME = "流失 #1 50%"
FIRST, SECOND, LAST = "a #1", "b %41 二", "c"
LONG_NAME = "card_not_present_fraud_detector_for_europe_v2"
OUTSIDE = """() => [...document.querySelectorAll("tbody :is(th, td), p")].filter((part) =>
    part.getBoundingClientRect().right > innerWidth || part.scrollWidth > part.clientWidth + 2
).map((part) => part.outerHTML)"""
COLOURS = """() => [...document.querySelectorAll("h1, small, th, .stamp, .mark")].map((part) => {
    let ground = part;
    while (getComputedStyle(ground).backgroundColor === "rgba(0, 0, 0, 0)") {
        ground = ground.parentElement;
    }
    return [getComputedStyle(part).color, getComputedStyle(ground).backgroundColor];
})"""


def store(home, edition, day, caught=900):
    result = audit_tables(
        home,
        counted(caught, 100, 1000 - caught, 900),
        as_of=f"2026-10-{day:02}",
        name=NAME,
        edition=edition,
        positive_class=1,
        requirements=[{"metric": "recall", "min": 0.75}],
        history="reports/*/*/report.json",
    )
    return reportgen.write(result, home / "reports" / NAME / edition, "html")[0]


def sum_up(reports, out=None, language="en"):
    found = gather(reports, [], date(2026, 10, 4), language)
    return write_overview(found, out or reports, ["html", "json"]).paths[0]


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    folder = tmp_path_factory.mktemp("home")
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        store(folder, FIRST, 1)
        store(folder, SECOND, 2)
        store(folder, LAST, 3, caught=500)
    sum_up(folder / "reports")
    return folder


@pytest.fixture(scope="module")
def crowded(home, tmp_path_factory):
    """Named editions, and a long name with 24 months."""
    reports = shutil.copytree(home / "reports", tmp_path_factory.mktemp("crowded") / "reports")
    stored = json.loads((reports / NAME / FIRST / "report.json").read_bytes())
    for month in (f"{year}-{number:02}" for year in (2024, 2025) for number in range(1, 13)):
        (reports / month).mkdir()
        copy = stored | {"name": LONG_NAME, "edition": month}
        (reports / month / "report.json").write_text(json.dumps(copy))
    return {code: sum_up(reports, reports / code, code) for code in ("en", "zh")}


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=OFFLINE)


@pytest.fixture
def page(browser):
    page, faults = browser.new_page(viewport=DESKTOP), []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("request", lambda sent: sent.is_navigation_request() or faults.append(sent.url))
    yield page
    page.close()
    assert faults == []


def follow(page, selector):
    with page.expect_navigation():
        page.click(selector)
    return page.url.split("?")[0]


def shown_links(page):
    return page.locator("#links a:not([hidden])").all_text_contents()


@pytest.mark.parametrize("language", ["en", "zh"])
def test_nothing_is_cut_off_at_any_width(crowded, page, language):
    page.goto(crowded[language].as_uri())
    for width in (1400, 1313, 1000, 641, 320, 375):
        page.set_viewport_size({"width": width, "height": 700})
        assert page.evaluate(OUTSIDE) == []
    assert page.locator(".attention td:last-child").first.bounding_box()["width"] == 345
    assert page.locator(".grid tbody th").all_inner_texts() == [LONG_NAME, NAME]
    heading = "(cell) => getComputedStyle(cell, '::before').content"
    assert "2025" in page.locator(".months td.edition").nth(12).evaluate(heading)


def luminance(colour):
    """As WCAG 2 defines it."""
    shares = [int(part) / 255 for part in colour[4:-1].split(",")]
    linear = [s / 12.92 if s <= 0.04045 else ((s + 0.055) / 1.055) ** 2.4 for s in shares]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_each_scheme_has_enough_contrast(home, page, scheme):
    page.emulate_media(color_scheme=scheme)
    page.goto((home / "reports/overview.html").as_uri())
    pairs = [[luminance(colour) + 0.05 for colour in pair] for pair in page.evaluate(COLOURS)]
    assert (pairs[0][0] > pairs[0][1]) == (scheme == "dark")
    assert min(max(pair) / min(pair) for pair in pairs) >= 4.5


def test_a_failure_prints_white_on_red_without_backgrounds(home, page):
    page.emulate_media(color_scheme="dark")
    page.goto((home / "reports/overview.html").as_uri())
    with pdfplumber.open(io.BytesIO(page.pdf(print_background=False))) as printed:
        marks = [char for char in printed.pages[0].chars if char["text"] == "✖"]
        fills = [rect["non_stroking_color"] for rect in printed.pages[0].rects]
    assert [mark["non_stroking_color"] for mark in marks] == [(1, 1, 1)] * 2
    assert fills.count(pytest.approx((163 / 255, 32 / 255, 15 / 255), abs=0.01)) == 2


@pytest.mark.parametrize("place", ["moved %41 #处/overview.html", "site #1 站/index.html"])
def test_links_lead_to_a_report_its_earlier_editions_and_back(home, page, tmp_path, place):
    reports = shutil.copytree(home / "reports", tmp_path / "moved %41 #处")
    overview = sum_up(reports, (tmp_path / place).parent).rename(tmp_path / place)
    page.goto(overview.as_uri())
    assert follow(page, ".attention a") == (reports / NAME / LAST / "report.html").as_uri()
    page.click("nav a")
    page.reload()
    assert shown_links(page) == ["← Back to the overview", f"“{SECOND}”", f"“{FIRST}”"]
    for edition in (SECOND, FIRST):
        page.click("#links summary")
        assert (
            follow(page, "#links details a") == (reports / NAME / edition / "report.html").as_uri()
        )
    assert follow(page, "#links .overview") == overview.as_uri()


def test_a_report_in_its_folder_links_to_earlier_editions_but_does_not_print_them(home, page):
    page.goto((home / "reports" / NAME / LAST / "report.html").as_uri())
    assert shown_links(page) == [f"“{SECOND}”", f"“{FIRST}”"]
    page.click("#links summary")
    assert (
        follow(page, "#links details a")
        == (home / "reports" / NAME / SECOND / "report.html").as_uri()
    )
    page.emulate_media(media="print")
    assert page.locator("#links").is_hidden()


@pytest.mark.parametrize(
    "folder", ["mail", LAST, f"{NAME}/{LAST}", f"reports/{NAME}/{LAST}/kept-1"]
)
def test_a_report_that_is_moved_alone_shows_no_link(home, page, tmp_path, folder):
    (tmp_path / folder).mkdir(parents=True)
    copy = shutil.copy(home / "reports" / NAME / LAST / "report.html", tmp_path / folder)
    page.goto(Path(copy).as_uri())
    assert page.locator("#links").is_hidden()


def test_the_overview_vouches_for_no_edition_that_is_gone(home, page, tmp_path):
    reports = shutil.copytree(home / "reports", tmp_path / "site")
    shutil.rmtree(reports / NAME / SECOND)
    page.goto(sum_up(reports).as_uri())
    follow(page, ".stamp")
    assert shown_links(page) == ["← Back to the overview", f"“{FIRST}”"]


@pytest.mark.parametrize("way", ["javascript:void(0)", "//elsewhere.invalid", "https://a.invalid"])
def test_the_way_back_stays_on_the_site(home, page, way):
    folder = home / "reports" / NAME / LAST
    page.goto(f"{(folder / 'report.html').as_uri()}?overview={way}")
    assert page.locator("#links .overview").evaluate("(a) => a.href").startswith(folder.as_uri())


def test_a_rerun_after_the_overview_gives_the_same_bytes_and_names_no_folder(home, monkeypatch):
    folder = home / "reports" / NAME / LAST
    before = {path: path.read_bytes() for path in folder.glob("report.*")}
    monkeypatch.chdir(home)
    store(home, LAST, 3, caught=500)
    assert len(before) == 2 and before == {path: path.read_bytes() for path in before}
    assert not any(home.name.encode() in content for content in before.values())


def test_only_the_end_of_an_address_is_stored(tmp_path):
    folder = tmp_path / "ann/reports/churn/1"
    folder.mkdir(parents=True)
    stored = Path("../ann/reports/churn/1/report.json")
    assert address_end(tmp_path / "ann", stored) is None
    (folder / "report.pdf").touch()
    assert address_end(tmp_path / "ann", stored) == "reports/churn/1/report.pdf"
    assert address_end(tmp_path, folder / "report.json") == "1/report.pdf"
    assert address_end(tmp_path, folder / "copy.json") is None
