"""The page in headless Chromium, served by the real command. Any console error or foreign request fails a test."""

import os
import re

import numpy as np
import pytest

from analysis.importers.base import importing
from analysis.importers.source import ImportSource
from body_bridge.minecraft.seen_land import SEEN_LAND, keep_seen
from body_bridge.terrain import WATER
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
    page.get_by_label("Speed").select_option("15")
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


def show_tab(page, is_shown):
    """Headless Chromium never hides a tab by itself. Showing it also makes the page poll at once."""
    page.evaluate("shown => Object.defineProperty(document, 'hidden', {value: !shown, configurable: true})", is_shown)
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


def pause(writer, reason):
    writer.notice("paused", reason)
    writer.set_meta("status", "paused")


def test_the_page_claims_no_state_that_it_does_not_know(page, visit, tmp_path):
    meter = page.locator(".meter")
    with Scene(tmp_path, budget=7) as scene:
        scene._writer.notice("outage", f"Waiting for baseline ({HOSTILE}).")
        visit(tmp_path, "#tab=run")
        expect(page.locator(".meter.waiting")).to_contain_text(f"Waiting for baseline ({HOSTILE}).")
        scene._writer.notice("recovered", "baseline answers again.")
        expect(meter.locator("b")).to_have_text("running")

        page.evaluate("() => { window.working = fetch; fetch = () => Promise.reject(new TypeError('no network')) }")
        expect(meter).to_contain_text("State unknownThe run was running when the viewer last answered")
        expect(page.locator("#panel dd").first).to_contain_text("unknown")
        expect(page.locator("#trouble")).to_contain_text("The viewer does not answer")
        pause(scene._writer, "The first reason.")
    page.evaluate("() => { fetch = working }")
    expect(meter).to_contain_text("paused$0.00 of $7.000 failed attemptsThe first reason.")
    expect(page.locator("#trouble")).to_be_hidden()

    show_tab(page, False)
    with RunWriter.reopen(tmp_path) as writer:
        writer.set_meta("settings", writer.meta["settings"] | {"budget": 9})
        pause(writer, "The second reason.")
    show_tab(page, True)
    expect(meter).to_contain_text("paused$0.00 of $9.000 failed attemptsThe second reason.")
    expect(page.locator("#panel")).to_contain_text("pausedThe second reason.")


_KEEP_TIMERS = """{
    const start = setInterval
    window.timers = []
    window.setInterval = (work, ms) => { timers.push(work); return start(work, ms) }
}"""


def test_links_and_back_hold_while_playing_and_a_link_from_another_run_is_not_opened(page, visit, feud):
    page.add_init_script(_KEEP_TIMERS)
    link, chain = f"#t=3&tab=why&why={feud.logged('death')[0].seq}", page.locator(".chain .entry")
    visit(feud.folder, f"{link}&run=another")
    expect(page.locator("#foreign")).to_be_visible()
    expect(page.locator(".tab.on")).to_have_text("feed")
    press(page, "Open it anyway", "#foreign")
    expect(chain.first).to_contain_text("Ada killed Bo")

    press(page, "feed", "#tabs")
    page.get_by_label("Play", exact=True).click()
    own = re.search("run=.*", page.url)[0]
    # The page's timers fire at the worst moment: just after the address has changed.
    page.evaluate("link => { location.hash = link; timers.forEach(work => work()) }", f"{link}&{own}")
    expect(chain.first).to_contain_text("Ada killed Bo")
    expect(page.locator("#foreign")).to_be_hidden()

    page.get_by_label("Play", exact=True).click()
    page.evaluate("() => { document.querySelector('.tab').click(); history.back() }")
    expect(page.get_by_label("Play", exact=True)).to_be_visible()
    expect(page.locator(".tab.on")).to_have_text("why?")


_PIXEL = """([x, y]) => {
    const pen = new OffscreenCanvas(1, 1).getContext('2d')
    pen.drawImage(document.getElementById('map'), -x, -y)
    return [...pen.getImageData(0, 0, 1, 1).data].slice(0, 3)
}"""
_GREEN = f"({_PIXEL})([5, 300])[1]"
"""How green the map's edge is. Land and sea by day are over 100."""


def test_a_search_unfolds_hearsay_a_rumour_dims_only_while_open_and_a_bad_reply_is_explained(page, visit, feud):
    visit(feud.folder, f"#t={feud.logged('unanswered')[0].t}&tab=hearsay&topics=thoughts")
    place = page.locator("#panel .item", has_text="Elmwick")
    expect(page.get_by_text("Place names")).to_be_visible()
    expect(place).to_be_hidden()
    page.get_by_label("Search").fill("wick elm")
    place.click()
    page.wait_for_selector(f"body[data-shown='{feud.logged('said')[0].t:g}']")
    page.wait_for_function(f"() => {_GREEN} < 100")
    press(page, "feed", "#tabs")
    page.wait_for_function(f"() => {_GREEN} > 100")

    scrub(page, int(feud.logged("unanswered")[0].t) + 1)
    press(page, "Prompt", ".entry[data-kind=unanswered]")
    expect(page.locator(".fault").first).to_contain_text("Attempt 1 was refused: the reply is not valid JSON")
    expect(page.locator(".fault").first).to_contain_text("The reply was empty.")


def test_land_that_bots_saw_is_drawn_where_they_saw_it_and_the_rest_is_left_bare(page, visit, tmp_path):
    settings = load_settings("village", {"world": "minecraft", "server": "localhost:25565", "nature.day": "20m"})
    RunWriter.create(tmp_path, settings.model_dump(mode="json")).close()
    (tmp_path / "minecraft").mkdir()
    meadow, lake = (np.stack([np.full((16, 16), 70), np.full((16, 16), cover)]) for cover in (0, WATER))
    chunks = {(x, z): meadow if x < -8 else lake for x in range(-11, -5) for z in range(20, 23)}
    keep_seen(tmp_path / "minecraft" / SEEN_LAND, chunks)
    visit(tmp_path, "#t=0&camera=-128_344_2")
    expect(page.locator("#caveat")).to_contain_text("The bare grid is land that nobody saw.")
    box = page.locator("#map").bounding_box()
    land, water, unseen = (
        page.evaluate(_PIXEL, [box["width"] // 2 + 2 * east_m, box["height"] // 2]) for east_m in (-24, 24, 80)
    )
    assert (land, water, unseen) == ([0x7F, 0xB0, 0x66], [0x2F, 0x70, 0x96], [0x55, 0x74, 0x5A])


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


def test_an_imported_run_opens_on_its_people_traces_their_speech_and_says_what_it_lacks(page, visit, tmp_path):
    facts = {"importer": "test", "title": "Logs", "creator": "Family, Given", "licence": "MIT", "changes": "None."}
    with importing(tmp_path, ImportSource(**facts, url="", kinds=("said",)), load_settings("will-1", {})) as log:
        row = log.keep("log.txt", 1, HOSTILE, 0)
        log.arrive("va65", "<b>ナギ", row)
        log.arrive("vb07", "Bo", row)
        log.say("va65", "こんにちは", log.keep("log.txt", 2, "…", 60))
        log.add("va65", Named(name="<i>丘", cell=(11, 3)), log.keep("the_log.txt", 3, '{"e": "name"}', 61))
    visit(tmp_path)
    expect(page.locator("#time b")).to_have_text("0:01:01")
    press(page, "Trace name")
    press(page, "Why?", ".contact")
    expect(page.locator(".chain")).to_contain_text("<b>ナギ used the place name <i>丘")
    expect(page.locator(".chain")).to_contain_text("Read from line 3 of the_log.txt")
    expect(page.locator(".chain pre")).to_be_hidden()
    page.evaluate("location.hash = '#t=61&tab=people&who=va65'")
    expect(page.locator(".bubble")).to_have_text("<b>ナギ こんにちは")
    expect(page.locator("#caveat")).to_contain_text("The run holds no terrain. 1 of the living cannot be placed.")
    expect(page.locator("section[data-key=Inventory]")).to_contain_text("The run does not hold it.")
    press(page, "run", "#tabs")
    expect(page.locator("#panel")).to_contain_text("Logs, by Family, Given")
