"""The page as Chromium and Firefox show it. Only local files are opened."""

import os
import re
import shutil
from base64 import b64decode
from pathlib import Path

import msgspec
import pytest

from relsub_verify.reporting.documents import documents
from relsub_verify.reporting.terminal import one_line
from relsub_verify.theory.results.record import ClaimResult, Results
from tests.running import run

BUNDLED = Path(__file__).resolve().parents[3] / "reports" / "results.json"
FLAGS = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync --disable-dev-shm-usage"
)


def programs(browser, driver):
    found = shutil.which(browser) or shutil.which(f"{browser}-esr"), shutil.which(driver)
    if not all(found):
        pytest.skip(f"{browser} or {driver} is absent")
    return found


@pytest.fixture(scope="module")
def chromium(tmp_path_factory):
    from selenium import webdriver

    options = webdriver.ChromeOptions()
    options.binary_location, service = programs("chromium", "chromedriver")
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    for flag in [*FLAGS.split(), f"--user-data-dir={tmp_path_factory.mktemp('profile')}"]:
        options.add_argument(flag)
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    with webdriver.Chrome(options, webdriver.ChromeService(service)) as driver:
        yield driver


@pytest.fixture(scope="module")
def firefox():
    from selenium import webdriver

    options = webdriver.FirefoxOptions()
    options.binary_location, service = programs("firefox", "geckodriver")
    options.enable_bidi = True
    options.add_argument("--headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(service)) as driver:
        yield driver


@pytest.fixture(params=["chromium", "firefox"])
def browser(request):
    return request.getfixturevalue(request.param)


in_chromium = pytest.mark.parametrize("browser", ["chromium"], indirect=True)


@pytest.fixture
def show(browser, tmp_path):
    def load(results, address="", width=1100, media="screen", scheme="light"):
        page = results
        if isinstance(results, Results):
            page = tmp_path / "report.html"
            page.write_text(documents(results)["report.html"], encoding="utf-8")
        size = {"width": width, "height": 800}
        if browser.name == "chrome":
            screen = size | {"deviceScaleFactor": 1, "mobile": False}
            browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", screen)
            features = [{"name": "prefers-color-scheme", "value": scheme}]
            browser.execute_cdp_cmd(
                "Emulation.setEmulatedMedia", {"media": media, "features": features}
            )
        else:
            window = browser.current_window_handle
            browser.browsing_context.set_viewport(context=window, viewport=size)
        browser.get(page.as_uri() + address)
        return browser

    yield load
    if browser.name == "chrome":
        assert browser.get_log("browser") == []  # no script error, and nothing fetched or blocked


@pytest.fixture(scope="module")
def bundled(tmp_path_factory):
    page = tmp_path_factory.mktemp("bundled") / "report.html"
    record = msgspec.json.decode(BUNDLED.read_bytes(), type=Results)
    page.write_text(documents(record)["report.html"], encoding="utf-8")
    return page


@pytest.fixture
def long():
    """Claims that fill many screens, proved and bounded in turn."""
    verdicts = ["proved", "bounded"] * 30
    return Results(
        claims=[
            ClaimResult(id=f"c{n}", verdict=verdict, ok=True, uses=["c40"] * (n == 41))
            for n, verdict in enumerate(verdicts)
        ]
    )


def find(page, selector):
    return page.find_element("css selector", selector)


def texts(page, selector):
    script = (
        "return [...document.querySelectorAll(arguments[0])]"
        ".filter(e => e.checkVisibility()).map(e => e.innerText)"
    )
    return [" ".join(text.split()) for text in page.execute_script(script, selector)]


def comes_into_view(page, anchor):
    from selenium.webdriver.support.wait import WebDriverWait

    script = """const target = document.getElementById(arguments[0]);
        const below = target.getBoundingClientRect().top - filters.getBoundingClientRect().bottom;
        return target.checkVisibility() && below > -2 && below < 60"""
    return WebDriverWait(page, 10, 0.05).until(lambda _: page.execute_script(script, anchor))


def state(page):
    """What the controls say, and how many claims are shown."""
    values = [find(page, f"[name={name}]").get_property("value") for name in ("verdict", "text")]
    return *values, len(texts(page, "article"))


def test_the_summary_keeps_verdicts_apart_in_words(show, varied):
    page = show(varied)
    assert texts(page, ".totals b") == ["1", "1", "2", "1", "1"]
    names = ["✓ proved", "≤ bounded", "✗ refuted", "? unknown", "– unchecked"]
    assert texts(page, ".totals .verdict") == names
    assert texts(page, "#claim-slip .margin") == ["✗ refuted as expected"]
    assert texts(page, "#claim-mistake .margin") == ["✗ refuted FAILED expected to hold"]


def test_filters_combine_and_a_link_lifts_them(show, varied):
    page = show(varied)
    find(page, "option[value=refuted]").click()
    assert texts(page, "article h3 a") == ["slip", "mistake"]
    find(page, "[name=unexpected]").click()
    assert texts(page, "article h3 a") == ["mistake"]
    assert texts(page, "output") == ["1 of 6 shown"]
    page.execute_script("scrollTo(0, 0)")
    find(page, ".index a[href='#claim-slow']").click()
    assert len(texts(page, "article")) == 6
    find(page, "[name=text]").send_keys("SECTION luk\n")
    assert texts(page, "article h3 a") == ["theorem"]


def test_a_reload_keeps_the_filter_and_the_claim(show, long):
    page = show(long)
    find(page, "option[value=bounded]").click()
    find(page, "#claim-c31 h3 a").click()
    assert page.current_url.endswith("?verdict=bounded#claim-c31")
    assert comes_into_view(page, "claim-c31")
    page.refresh()
    assert comes_into_view(page, "claim-c31") and state(page) == ("bounded", "", 30)


def test_a_pasted_link_to_a_hidden_claim_shows_it(show, long):
    page = show(long, "?verdict=bounded#claim-c20")
    assert comes_into_view(page, "claim-c20") and state(page) == ("", "", 60)
    find(page, "option[value=bounded]").click()
    page.get(f"{page.current_url}#claim-c30")
    assert comes_into_view(page, "claim-c30") and state(page) == ("", "", 60)


def test_back_and_forward_keep_the_controls_and_the_claims_in_step(show, long):
    page = show(long)
    find(page, "option[value=bounded]").click()
    find(page, "[name=text]").send_keys("c41")
    find(page, "#claim-c41 dd a").click()
    assert comes_into_view(page, "claim-c40")
    assert state(page) == ("", "", 60)
    for expected in [("bounded", "c41", 1), ("bounded", "", 30), ("", "", 60)]:
        page.back()
        assert state(page) == expected
    page.forward()
    page.get("about:blank")
    page.back()
    assert state(page) == ("bounded", "", 30)


def test_clear_lifts_every_filter_and_restores_the_order(show, varied):
    page = show(varied, "?verdict=refuted&unexpected=on&text=mistake")
    assert state(page) == ("refuted", "mistake", 1)
    find(page, "[name=clear]").click()
    assert texts(page, "article h3 a") == [claim.id for claim in varied.claims]
    assert page.current_url.endswith("report.html")


def test_a_finding_leads_to_its_witness_and_repair_and_back(show, varied):
    page = show(varied)
    assert texts(page, "#overview h2")[:2] == ["Not as expected", "1 finding in Doe 2020"]
    for place, target in [
        ("#finding-slip", "claim-slip"),
        ("#claim-slip", "claim-theorem"),
        ("#claim-theorem", "claim-slip"),
        ("#claim-slip", "finding-slip"),
    ]:
        link = find(page, f"{place} a[href='#{target}']")
        page.execute_script("arguments[0].scrollIntoView({block: 'center'})", link)
        link.click()
        assert find(page, ":target").get_attribute("id") == target


def test_search_matches_phrases_ignores_spacing_and_ranks(show):
    said = {
        "words": "A lemma on 2 classes, assuming little.",
        "later": "Lemma 20.",
        "mention": "As in Lemma 2.",
        "lemma-2": "S → aSS | b",
        "spaced": "S -> a S S | b, with (brackets",
    }
    claims = [ClaimResult(id=id, says=says, verdict="proved", ok=True) for id, says in said.items()]
    page = show(Results(claims=claims))
    paste = """arguments[0].value = arguments[1];
        arguments[0].dispatchEvent(new Event("input", {bubbles: true}))"""
    for query, hits in {
        "Lemma 2": ["lemma-2", "mention"],
        "aSS": ["lemma-2", "spaced"],
        "S->a S S|b": ["lemma-2", "spaced"],
        "assum": ["words"],
        "little lemma": ["words"],
        '"little lemma"': [],
        "(br": ["spaced"],
        "\\": [],
    }.items():
        page.execute_script(paste, find(page, "[name=text]"), query)
        assert texts(page, "article h3 a") == hits, query


def clipped_texts(page):
    """Whatever reaches past the screen, or past a box that scrolls."""
    return page.execute_script("""
        for (const details of document.querySelectorAll("details")) details.open = true;
        const edge = document.documentElement.clientWidth + 1;
        return [...document.querySelectorAll("body *:not(svg *, option)")]
          .filter(e => e.getBoundingClientRect().right > edge ||
                       e.clientWidth && e.scrollWidth > e.clientWidth + 1)
          .map(e => e.outerHTML.slice(0, 200))""")


def test_no_text_is_clipped_on_a_phone(show, bundled, tmp_path):
    assert clipped_texts(show(bundled, width=390)) == []
    run("explore", 'regex("(a|b)*abb")', "--timeout", 60, "--report", tmp_path)
    page = show(tmp_path / "explore.html", width=390)
    assert page.execute_script("return innerWidth") == 390 and clipped_texts(page) == []


def test_the_four_words_are_aligned_on_their_factors(show, varied):
    cells = show(varied).find_elements("css selector", ".words .x, .words .y")
    assert [cell.text for cell in cells] == ["aabbb", "abbab"] * 2
    assert len({cell.rect["x"] for cell in cells}) == 1


def test_markup_stays_text_and_fits_a_phone(show, marked_up, markup):
    page = show(marked_up, width=340)
    assert page.title == one_line(markup)
    assert texts(page, "h1") == texts(page, ".says")[:1] == [one_line(markup)]
    assert page.execute_script("return document.scripts.length") == 1
    assert page.execute_script("return document.documentElement.scrollWidth <= innerWidth")


def luminance(colour):
    channels = [int(part) / 255 for part in colour.strip("rgb()").split(",")]
    linear = [((c + 0.055) / 1.055) ** 2.4 for c in channels]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


@in_chromium
@pytest.mark.parametrize(
    ("media", "scheme", "dark"),
    [("screen", "light", False), ("screen", "dark", True), ("print", "dark", False)],
)
def test_all_text_has_contrast(show, varied, media, scheme, dark):
    paper, *inks = show(varied, media=media, scheme=scheme).execute_script("""
        const inks = [...document.querySelectorAll("body *")].map(e =>
          getComputedStyle(e)[e.tagName == "text" ? "fill" : "color"]);
        return [getComputedStyle(document.body).backgroundColor, ...new Set(inks)]""")
    assert (luminance(paper) < 0.1) == dark
    for ink in inks:
        low, high = sorted([luminance(ink), luminance(paper)])
        assert (high + 0.05) / (low + 0.05) >= 4.5, ink


@in_chromium
def test_print_drops_the_filters_and_unfolds_the_lists(show, varied):
    varied.claims[2].finding = ""
    page = show(varied, media="print")
    assert texts(page, "#filters") == [] and "slip" not in texts(page, ".index a")
    page.execute_script("dispatchEvent(new Event('beforeprint'))")
    assert "slip" in texts(page, ".index a")


@in_chromium
def test_print_breaks_no_word_of_a_table_and_fits_three_claims_to_a_page(show, bundled):
    page = show(bundled, width=690, media="print")
    broken = page.execute_script("""
        return [...document.querySelectorAll(":is(td, th):not(.long)")].filter(cell => {
          const range = new Range();
          range.selectNodeContents(cell);
          return range.getClientRects().length > cell.textContent.split(/[ -]/).length;
        }).map(cell => cell.textContent)""")
    assert broken == []
    pdf = b64decode(page.execute_cdp_cmd("Page.printToPDF", {})["data"])
    assert 0 < len(re.findall(rb"/Type /Page\b", pdf)) < len(texts(page, "article")) / 3
