"""The HTML page in a real Chromium."""

import io
import re
import shutil
from itertools import pairwise

import pdfplumber
import pytest
import yaml
from playwright.sync_api import expect, sync_playwright

import reportgen
from tests.support import AS_OF, CONFIGS, audit_tables

OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]
DESKTOP = {"width": 1280, "height": 800}
PHONE = {"width": 375, "height": 700}
BANDS = [
    "under -20",
    "-20 to -5",
    "-5 to 0.25",
    "0.25 to 0.5",
    "0.5 to 90",
    "90 to 1,000",
    "1,000 to 2,500",
    "2,500 to 10,000",
    "10,000 or more",
]
# Eight cases, counted by hand. As logged: 2 caught, 1 false alarm, 2 missed. No threshold does so.
LOGGED = {
    "t": [1, 1, 0, 1, 0, 1, 0, 0],
    "s": [0.9, 0.8, 0.7, 0.6, 0.4, 0.3, 0.2, 0.1],
    "p": [1, 0, 0, 1, 1, 0, 0, 0],
}
CUT_OFF = """() => [...document.querySelectorAll("table:not(.grid) :is(td, th, .fill, .track)")]
    .filter((part) => part.checkVisibility())
    .filter((part) => {
        const edge = (part.closest(".frame") ?? document.body).getBoundingClientRect().right;
        const overflows = part.matches("td, th") && part.scrollWidth > part.clientWidth + 2;
        return overflows || part.getBoundingClientRect().right > edge + 1;
    })
    .map((part) => part.outerHTML)"""
BROKEN_WORDS = """() => {
    const texts = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
    const broken = [];
    while (texts.nextNode()) {
        if (!texts.currentNode.parentElement.closest("table")) continue;
        for (const word of texts.currentNode.data.matchAll(/\\b[A-Za-z]{2,20}\\b/g)) {
            const range = new Range();
            range.setStart(texts.currentNode, word.index);
            range.setEnd(texts.currentNode, word.index + word[0].length);
            if (range.getClientRects().length > 1) broken.push(word[0]);
        }
    }
    return broken;
}"""


def fraud_audit(**changes):
    spec = yaml.safe_load((CONFIGS / "fraud.yaml").read_bytes())
    spec["data"] = {"test": str(CONFIGS / "data/payments-validation.csv.gz")}
    return reportgen.audit(spec | {"threshold": 0.5, "slices": []} | changes, as_of=AS_OF)


def written(result, folder):
    return reportgen.write(result, folder / "out", ["html"])[0].as_uri()


@pytest.fixture(scope="module")
def showcase():
    return reportgen.audit(CONFIGS / "fraud.yaml", as_of=AS_OF)


@pytest.fixture(scope="module")
def address(showcase, tmp_path_factory):
    return written(showcase, tmp_path_factory.mktemp("showcase"))


@pytest.fixture(scope="module")
def logged_address(tmp_path_factory):
    folder = tmp_path_factory.mktemp("logged")
    costs = {"fp": 0.12, "fn": 0.15, "currency": "USD"}
    return written(audit_tables(folder, LOGGED, positive_class=1, costs=costs), folder)


@pytest.fixture(scope="module")
def classes_address(tmp_path_factory):
    """Fourteen classes, and nine bands whose names sort wrongly as text."""
    folder, cases = tmp_path_factory.mktemp("classes"), range(630)
    table = {
        "t": [case % 14 for case in cases],
        "p": [(case + (case % 11 == 0)) % 14 for case in cases],
        "balance": [BANDS[case % 9] for case in cases],
    }
    return written(audit_tables(folder, table, slices=["balance"], title="At −$1,250"), folder)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=OFFLINE)


@pytest.fixture(scope="module")
def tab(browser):
    return browser.new_page()


@pytest.fixture
def page(tab):
    tab.goto("about:blank")
    tab.set_viewport_size(DESKTOP)
    tab.emulate_media(media="null", color_scheme="light")
    earlier_errors = len(tab.page_errors())
    yield tab
    assert not tab.page_errors()[earlier_errors:]


def output(page, name):
    return page.locator(f"output[name={name}]")


def number(page, name):
    return float(output(page, name).get_attribute("data-value"))


def counts(page):
    return {name: number(page, name) for name in ("tp", "fp", "fn", "tn")}


def style(page, selector, name):
    return page.locator(selector).first.evaluate(f"(part) => getComputedStyle(part).{name}")


def test_the_slider_equals_a_real_run_at_that_threshold(page, address, showcase):
    page.goto(address)
    page.fill("input[name=fp_price]", "12")
    page.get_by_role("slider", name="Threshold", exact=True).fill("60")
    spec = yaml.safe_load((CONFIGS / "fraud.yaml").read_bytes())
    test = spec["data"]["test"] | {"path": str(CONFIGS / "data/payments.csv.gz")}
    real = fraud_audit(
        data={"test": test},
        threshold=float(output(page, "threshold").inner_text()),
        costs={"fp": 12, "fn": {"column": "amount"}},
    ).overall
    assert counts(page) == real.outcomes.model_dump()
    for name in ("recall", "precision", "fpr", "flag_rate", "f1", "mcc"):
        assert number(page, name) == pytest.approx(real.metrics[name].value, abs=1e-9)
    assert number(page, "cost") == pytest.approx(real.cost.total)
    today = showcase.overall.cost.total + (12 - 5) * showcase.overall.outcomes.fp
    assert number(page, "difference") == pytest.approx(real.cost.total - today)
    page.fill("input[name=fn_price]", "3")
    assert number(page, "cost") == pytest.approx(real.cost.total + 2 * real.cost.by_outcome["fn"])


def test_it_opens_on_thresholds_by_group_and_resets_to_them(page, address, showcase):
    page.goto(address)
    assert counts(page) == showcase.overall.outcomes.model_dump()
    assert page.locator(".mark b").all_inner_texts() == ["Today", "Advised"]
    assert float(output(page, "cheapest").inner_text()) == showcase.thresholds.min_cost.shortest
    page.click("[name=to_advice]")
    # Page one advises the rule on the expected loss, which beats any one threshold here.
    advised = showcase.thresholds.expected_loss
    assert counts(page) == advised.outcomes.model_dump()
    assert number(page, "difference") == pytest.approx(advised.cost - showcase.overall.cost.total)
    page.fill("input[name=fp_price]", "99")
    page.click("[type=reset]")
    expect(output(page, "threshold")).to_contain_text("risk_tier")
    assert number(page, "cost") == pytest.approx(showcase.overall.cost.total)


def test_logged_decisions_cents_and_the_cheapest_threshold(page, logged_address):
    page.goto(logged_address)
    assert counts(page) == {"tp": 2, "fp": 1, "fn": 2, "tn": 3}
    expect(output(page, "threshold")).to_have_text("as logged")
    expect(output(page, "cost")).to_have_text("$0.42")
    expect(output(page, "cheapest")).to_have_text("0.3")
    page.fill("input[name=fp_price]", "1")
    expect(output(page, "cheapest")).to_have_text("0.8")
    page.click("[name=to_cheapest]")
    expect(output(page, "cost")).to_have_text("$0.30")
    expect(output(page, "difference")).to_have_text("−$1")
    page.fill("input[name=fn_price]", "")
    expect(output(page, "cost")).to_have_text("Enter a number for each cost")
    assert [output(page, name).inner_text() for name in ("difference", "cheapest")] == ["–", "–"]
    page.click("[type=reset]")
    expect(output(page, "cost")).to_have_text("$0.42")


def test_the_cheapest_never_costs_more_than_the_advice_and_costs_have_units(page, address):
    page.goto(address)
    assert [unit.strip() for unit in page.locator(".price").all_inner_texts()] == [
        "USD",
        "× the audit's costs",
    ]
    page.click("[name=to_advice]")
    advised, note = number(page, "cost"), page.locator("#what-if .note:visible")
    page.click("[name=to_cheapest]")
    assert number(page, "cost") == advised
    expect(note).to_contain_text("“Advised” costs less than the cheapest threshold, because")
    # With free false alarms it is cheapest to flag far more than the advice does.
    page.fill("input[name=fp_price]", "0")
    page.click("[name=to_cheapest]")
    assert output(page, "threshold").inner_text() == output(page, "cheapest").inner_text()
    expect(note).to_have_count(0)


def test_words_that_only_the_script_shows_are_there_for_the_font_subset(tmp_path):
    result = audit_tables(
        tmp_path, LOGGED, positive_class=1, costs={"fp": 1, "fn": 2}, language="zh"
    )
    (path, *_) = reportgen.write(result, tmp_path / "out", ["html"])
    assert "请在每项代价中填入数字" in path.read_text(encoding="utf-8")


def test_it_is_right_after_back(page, logged_address):
    page.goto(logged_address)
    page.fill("input[name=fp_price]", "3")
    page.fill("input[name=point]", "0")
    page.goto("about:blank")
    page.go_back()
    expect(page.locator("input[name=fp_price]")).to_have_value("3")
    expect(output(page, "cost")).to_have_text("$12")


def test_it_agrees_with_the_report_in_real_use(page, tmp_path):
    result = fraud_audit(production_prevalence=0.004, report={"sections": ["threshold"]})
    page.goto(written(result, tmp_path))
    live = result.production
    expect(output(page, "threshold")).to_have_text("0.5")
    assert number(page, "cost") == pytest.approx(live.cost.total)
    assert number(page, "precision") == pytest.approx(live.metrics["precision"].value)
    page.click("[name=to_advice]")
    assert counts(page) == pytest.approx(live.expected_loss.outcomes.model_dump())
    assert number(page, "cost") == pytest.approx(live.expected_loss.cost)


# 640 px is what a 1280 px window leaves at 200% zoom.
@pytest.mark.parametrize("width", [375, 640, 820])
def test_nothing_is_cut_off_on_a_narrow_screen(page, address, width):
    page.set_viewport_size({"width": width, "height": 700})
    page.goto(address)
    page.evaluate("document.querySelectorAll('details').forEach((part) => part.open = true)")
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert page.evaluate(CUT_OFF) == []
    assert page.evaluate(BROKEN_WORDS) == []


def test_a_long_table_sorts_by_number_and_filters(page, tmp_path):
    sizes = [900, 1200, 80, 10000, 70, 60, 50, 40, 30]
    shops = [f"shop {letter}" for letter in "abcdefghi"]
    table = {"t": [1, 0] * 9, "p": [1, 0] * 9, "n": sorted(sizes * 2, key=sizes.index)}
    table["shop"] = sorted(shops * 2)
    page.goto(written(audit_tables(tmp_path, table, positive_class=1, slices=["shop"]), tmp_path))
    names = page.locator("#slices tbody th:visible")
    as_reported = names.all_inner_texts()
    for expected in ("ihgfecabd", "dbacefghi"):
        page.click("#slices th button:text('Cases')")
        assert names.all_inner_texts() == [f"shop {letter}" for letter in expected]
    page.click("#slices th button:text('Cases')")
    assert names.all_inner_texts() == as_reported
    page.fill("#slices [type=search]", "Shop C")
    assert names.all_inner_texts() == ["shop c"]
    page.fill("#slices [type=search]", "absent")
    expect(page.locator("#slices [role=status]")).to_have_text("No row matches.")
    page.emulate_media(media="print")
    assert names.count() == 9


def test_a_chart_gives_its_values_and_its_guide(page, logged_address):
    page.goto(logged_address)
    assert page.locator("#scores figure").count() == page.locator("#scores figure .guide").count()
    page.click("figure.roc summary")
    today = page.locator("figure.roc tr", has_text="Today")
    assert today.inner_text().split() == ["25%", "Today", "50%"]
    page.click("figure.trade_off summary")
    rows = [row.split("\t") for row in page.locator("figure.trade_off tr").all_inner_texts()]
    assert rows[0] == ["Threshold", "Recall", "Precision"]
    assert ["0.8", "50%", "100%"] in rows


def test_what_scrolls_says_so_and_only_that_is_a_tab_stop(page, classes_address):
    def sign(selector, side):
        script = f"(part) => getComputedStyle(part, '::{side}').content"
        return page.locator(selector).evaluate(script)

    page.goto(classes_address)
    stops, matrix = page.locator(".frame[tabindex]"), ".frame:has(.grid)"
    page.set_viewport_size(PHONE)
    expect(stops).to_have_count(1)
    assert "Scroll sideways for more" in sign(matrix, "before") and "→" in sign(matrix, "before")
    assert "›" in sign("nav ol", "after") and sign("nav ol", "before") == "none"
    for selector in (matrix, "nav ol"):
        page.locator(selector).evaluate("(part) => part.scrollTo(9999, 0)")
    expect(page.locator(".more-after")).to_have_count(0)
    assert "←" in sign(matrix, "before") and "‹" in sign("nav ol", "before")
    assert "Class" in sign("#classes .stacks tbody th >> nth=0", "before")
    page.set_viewport_size(DESKTOP)
    expect(stops).to_have_count(0)
    assert sign(matrix, "before") == "none"


def test_the_filter_takes_numbers_whole_and_ranges_sort_as_numbers(page, classes_address, address):
    page.goto(classes_address)
    names = page.locator("#classes .sortable").last.locator("tbody:not(.totals) th:visible")
    for wanted, expected in (("8", ["8"]), ("1", ["1"]), ("(", [])):
        page.locator("#classes [type=search]").last.fill(wanted)
        assert names.all_inner_texts() == expected
    page.click("#slices th button:text('balance')")
    bands = page.locator("#slices .sortable tbody th").all_inner_texts()
    assert [band.rstrip(" !") for band in bands] == BANDS
    # Shares and plain numbers are mixed here, and each is rounded.
    page.goto(address)
    page.click("#metrics th button:text('95% range')")
    ranges = page.locator("#metrics .sortable .range[data-value]").all_inner_texts()
    ranges = [one.replace(",", "") for one in ranges]
    lows = [float(re.search(r"[\d.]+", one)[0]) / (100 if "%" in one else 1) for one in ranges]
    assert len(lows) > 5 and all(later > low - 0.01 for low, later in pairwise(lows))


def test_a_sign_stays_with_its_number(page, classes_address):
    page.goto(classes_address)
    lines = page.get_by_text("−$1,250").last.evaluate(
        """(part) => {
            part.closest("h1").style.width = "1px";
            const range = new Range();
            range.selectNodeContents(part);
            return range.getClientRects().length;
        }"""
    )
    assert lines == 1


def test_a_printed_table_has_its_headings_on_every_page(page, classes_address):
    page.goto(classes_address)
    page.add_style_tag(content="main > :not(#classes) { display: none }")
    with pdfplumber.open(io.BytesIO(page.pdf(width="210mm", height="80mm"))) as printed:
        texts = [sheet.extract_text() for sheet in printed.pages]
    with_rows = [text for text in texts if re.search(r"\d–\d", text)]
    assert len(with_rows) > 1 and all("Class Cases Recall" in text for text in with_rows)


@pytest.mark.parametrize("size", [PHONE, DESKTOP])
def test_the_focus_never_hides_behind_the_contents(page, address, size):
    page.set_viewport_size(size)
    page.goto(address)
    page.locator("#scores summary").nth(1).focus()
    earlier = page.locator("#scores summary").first
    earlier.evaluate("(part) => scrollBy(0, part.getBoundingClientRect().top - 5)")
    page.keyboard.press("Shift+Tab")
    expect(earlier).to_be_focused()
    assert earlier.bounding_box()["y"] >= page.locator("nav").bounding_box()["height"]


def test_the_contents_stay_in_reach_and_every_link_leads_to_a_section(page, address):
    page.goto(address)
    targets = page.eval_on_selector_all("a[href]", "(links) => links.map((link) => link.hash)")
    assert all(page.locator(f"section{target}").count() == 1 for target in targets)
    page.click("nav a[href='#scores']")
    contents, title = (page.locator(part).bounding_box() for part in ("nav", "#scores h2"))
    assert contents["y"] == 0 and contents["height"] <= title["y"] < 200


def test_the_dark_scheme_reaches_the_charts_but_not_paper(page, address):
    page.emulate_media(color_scheme="dark")
    page.goto(address)
    assert style(page, "main", "backgroundColor") == "rgb(22, 27, 34)"
    assert style(page, "figure text", "fill") == style(page, ".guide", "color")
    assert style(page, ".guide", "color") == "rgb(165, 175, 189)"
    page.emulate_media(media="print")
    assert style(page, "main", "backgroundColor") == "rgb(255, 255, 255)"


def test_it_prints_its_stamp_and_bars_without_background_graphics(page, address):
    page.goto(address)
    assert style(page, ".verdict", "printColorAdjust") == "exact"
    stamp = page.inner_text(".verdict")
    with pdfplumber.open(io.BytesIO(page.pdf(print_background=False))) as printed:
        assert stamp in printed.pages[0].extract_text()
        fills = {
            tuple(round(255 * channel) for channel in box["non_stroking_color"])
            for sheet in printed.pages[:5]
            for box in sheet.rects
            if isinstance(box["non_stroking_color"], tuple)
        }
    grey_bar = (0xAE, 0xB6, 0xC1)
    assert grey_bar in fills


def test_one_small_file_that_is_complete_without_javascript(browser, address):
    page = browser.new_page(java_script_enabled=False, viewport={"width": 360, "height": 740})
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    assert len(page.goto(address).body()) < 250_000
    assert [url for url in requests if not url.startswith("data:")] == [address]
    assert page.locator("#what-if").is_hidden() and page.locator("figure svg").count() == 7
    assert page.locator("figure details").count() == 7
    assert "What should we do?" in page.inner_text("#summary")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
