"""The page in headless Chromium, served by the real command. Any console error or foreign request fails a test."""

import os

import pytest

from analysis.importers.base import importing
from analysis.importers.source import ImportSource
from ledgers.events.imports import Named
from ledgers.runfile.writer import RunWriter
from tests.folkmoot.viewer.browsing import CHROMIUM, chromium
from tests.folkmoot.viewer.onlooking import HOSTILE, watched
from tests.scene import Scene
from world_configs.loading import load_settings

if os.environ.get("FOLKMOOT_REQUIRE_BROWSER") != "1":
    pytest.importorskip("playwright")
    pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs chromium on PATH")

from playwright.sync_api import expect

PATIENCE_MS = 60_000
expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="module")
def browser():
    assert CHROMIUM, "FOLKMOOT_REQUIRE_BROWSER is set, but there is no chromium on PATH"
    with chromium() as browser:
        yield browser


@pytest.fixture
def page(browser):
    complaints = []
    with browser.new_context(viewport={"width": 900, "height": 600}, reduced_motion="reduce") as context:
        page = context.new_page()
        page.set_default_timeout(PATIENCE_MS)
        page.on("console", lambda message: message.type in ("error", "warning") and complaints.append(message.text))
        page.on("pageerror", lambda error: complaints.append(error.stack))
        page.on("request", lambda sent: sent.url.startswith("http://127.0.0.1:") or complaints.append(sent.url))
        yield page
    assert complaints == []


@pytest.fixture
def visit(page):
    """Opens a run. The page is left before its server ends."""
    servers = []

    def open_run(folder, link=""):
        servers.append(server := watched(folder))
        page.goto(server.__enter__() + link)
        page.wait_for_selector("body[data-shown]:not([data-shown=''])")

    yield open_run
    page.close()
    for server in servers:
        server.__exit__(None, None, None)


def scrub(page, t):
    page.get_by_label("Time", exact=True).fill(f"{t:g}")
    page.wait_for_selector(f"body[data-shown='{t:g}']")


def press(page, name, within="#panel"):
    page.locator(within).get_by_role("button", name=name).first.click()


def open_a_villager_and_ask_why(page):
    press(page, "people", "#tabs")
    press(page, "Ada")
    expect(page.locator("#panel .gauge")).to_have_count(9)
    page.get_by_text("Over the whole life").click()
    expect(page.locator("#panel .gauge")).to_have_count(18)
    expect(page.locator("#panel")).to_contain_text("1 iron axe")
    press(page, "feed", "#tabs")
    press(page, "Why?", ".entry[data-kind=death]")
    expect(page.locator(".chain")).to_contain_text("Ada chose fight: Bo")


def test_a_finished_run_is_scrubbed_and_linked_to(page, visit, hamlet):
    visit(hamlet.folder)
    expect(page.locator("#masthead")).to_contain_text("Day 1")
    by_day = page.locator("#map").screenshot()
    scrub(page, 1050)
    expect(page.locator("#masthead")).to_contain_text("Night 2")
    assert page.locator("#map").screenshot() != by_day

    press(page, "people", "#tabs")
    page.locator("#panel .row").first.click()
    press(page, "Prompt")
    expect(page.locator("#panel pre").first).to_contain_text('"choice"')
    press(page, "Back")
    press(page, "Why?", "section[data-key='Last decision']")
    expect(page.locator(".chain")).to_contain_text("was offered")
    page.wait_for_url(lambda url: "t=1050&tab=why" in url)
    chain = page.locator(".chain").inner_text()
    page.reload()
    expect(page.locator(".chain")).to_have_text(chain, use_inner_text=True)
    expect(page.locator("#time b")).to_have_text("0:17:30")

    press(page, "run", "#tabs")
    expect(page.locator("#panel")).to_contain_text("$0.00 of the default $5.00")
    expect(page.locator("#panel")).to_contain_text(", behaviour ")

    page.get_by_label("Play", exact=True).click()
    expect(page.locator("#time b")).not_to_have_text("0:17:30")


def test_a_killing_is_traced_and_hostile_speech_is_text_wherever_it_shows(page, visit, feud):
    visit(feud.folder, f"#t={feud.logged('said')[0].t}")
    expect(page.locator(".bubble")).to_contain_text(HOSTILE)
    expect(page.locator(".entry q").first).to_contain_text(HOSTILE)
    open_a_villager_and_ask_why(page)
    expect(page.locator(".chain")).to_contain_text("Ada formed a grudge against Bo")
    press(page, "Why?", ".chain .entry[data-kind=trespass]")
    expect(page.locator(".chain .entry").first).to_contain_text("Bo trespassed on Ada")

    press(page, "feed", "#tabs")
    page.get_by_label("Search").fill("<script>")
    expect(page.locator("#panel")).to_contain_text("1 match")
    press(page, "Prompt")
    expect(page.locator("#panel pre").first).to_contain_text("<script>window.hacked")
    press(page, "hearsay", "#tabs")
    press(page, "Ada killed Bo")
    expect(page.locator(".contact").last).to_contain_text("Di from Cy")
    page.wait_for_selector(f"body[data-shown='{feud.logged('said')[0].t:g}']")  # played to its last hearing
    assert page.locator("body img, body script").count() == 0
    assert page.evaluate("window.hacked") is None


def test_a_live_run_is_followed_from_its_empty_start_through_a_pause_and_a_cut(page, visit, tmp_path):
    with Scene(tmp_path, budget=7) as scene:
        visit(tmp_path)
        expect(page.locator(".meter")).to_contain_text("running$0.00 of $7.000 failed attempts")
        ada, bo = scene.villagers("Ada", "Bo")
        before = len(scene.events)
        ada.kills(bo)
        scene.passes("5s")
        scene._writer.flush()
        expect(page.locator("#legend")).to_have_text("1 death")
        page.get_by_label("Pause").click()
        scrub(page, int(scene.logged("death")[0].t) + 1)
        open_a_villager_and_ask_why(page)
    expect(page.locator(".meter b")).to_have_text("paused")
    with RunWriter.reopen(tmp_path) as writer:
        writer.truncate_after(before)
        expect(page.locator(".meter b")).to_have_text("running")
        expect(page.locator("#masthead")).to_contain_text("2 living")
        expect(page.locator("#panel")).to_have_text("The run holds no such event.")


@pytest.mark.werewolf
def test_the_switch_hides_the_roles_on_a_phone(page, visit, game):
    page.set_viewport_size({"width": 390, "height": 800})
    visit(game.folder, f"#t={next(game.events(kind='secret_learnt'))['t']}")
    expect(page.locator(".seat")).not_to_have_count(0)
    expect(page.locator(".role, #legend li")).to_have_count(0)
    page.get_by_label("Hide roles").uncheck()
    expect(page.locator(".role[data-role=wolf]")).to_have_count(3)
    expect(page.locator("#panel")).to_contain_text("divined")
    page.locator(".seat:has([data-role=seer]) .pawn").click()
    press(page, "Prompt", "section[data-key='Last decision']")
    expect(page.locator("#panel")).to_contain_text("System text")
    page.locator(".seat .pawn").first.click()
    expect(page.locator("#panel")).to_contain_text("Last decision")
    press(page, "feed", "#tabs")
    page.get_by_label("Hide roles").check()
    expect(page.locator(".role")).to_have_count(0)
    expect(page.locator("#panel")).to_contain_text("Nothing of these kinds")
    page.locator(".seat .pawn").first.click()
    expect(page.locator("#panel")).to_contain_text("hidden with the roles")
    for _ in range(3):
        page.go_back()
    expect(page.locator("#panel")).to_contain_text("hidden with the roles")
    assert not {"wolf", "wolves", "seer", "divined"} & set(page.locator("body").inner_text().split())
    assert page.evaluate("document.documentElement.scrollWidth") == 390


def test_an_imported_run_says_what_it_lacks(page, visit, tmp_path):
    facts = {"importer": "test", "title": "Logs", "creator": "Family, Given", "licence": "MIT", "changes": "None."}
    with importing(tmp_path, ImportSource(**facts, url="", kinds=("said",)), load_settings("will-1", {})) as log:
        row = log.keep("log.txt", 1, HOSTILE, 0)
        log.arrive("va65", "<b>ナギ", row)
        log.arrive("vb07", "Bo", row)
        log.add("va65", Named(name="<i>丘", cell=(11, 3)), row)
        log.say("va65", "こんにちは", log.keep("log.txt", 2, "…", 5))
    visit(tmp_path, "#t=5&tab=people&who=va65")
    expect(page.locator(".bubble")).to_have_text("<b>ナギ こんにちは")
    expect(page.locator("#caveat")).to_contain_text("The run holds no terrain. 1 of the living cannot be placed.")
    expect(page.locator("section[data-key=Inventory]")).to_contain_text("The run does not hold it.")
    press(page, "run", "#tabs")
    expect(page.locator("#panel")).to_contain_text("Logs, by Family, Given")
