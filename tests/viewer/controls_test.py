"""Getting about: the address, typed ticks and ids, the keyboard, legends, and a phone's screen."""

import itertools
import json
import math
from collections.abc import Sequence
from typing import Any

from page_case import CHOSEN, DUNGEON, STANDING, VILLAGE, PageCase, village
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.select import Select

# Where each part of the page is, after every drawing until play ends.
WATCH_LAYOUT = """
const [done, layouts] = [arguments[0], new Set()];
const parts = "#map, #strip, #slowest, #legend button, #phases li, #spells li, dt, #events li";
document.getElementById("play").click();
(function look() {
  if (document.getElementById("play").textContent === "Play") return done([...layouts]);
  layouts.add(JSON.stringify([...document.querySelectorAll(parts)].map(
    part => [part.id || part.tagName, part.getBoundingClientRect()])));
  requestAnimationFrame(look);
})();
"""


def with_guids() -> dict[str, Any]:
    """Two creatures that are far apart, one after the other."""
    objects = [{"id": guid, "shape": "human", "cell": "0xA9B40000", "origin": [at, at, 20.005]}
               for guid, at in (("0x7A9B4000", 170), ("0x80000001", 100), (43, 10))]
    return village(objects=objects, commands=[
        {"tick": 1, "object": "0x7A9B4000", "do": "set_target", "target": "0x80000001"}])


class ControlsTest(PageCase):
    def controls(self) -> list[str]:
        pressed = [button.text for button in self.elements("[aria-pressed=true]")]
        return [*map(self.value, ("tick", "scrub", "find", "speed", "colours", "storey")), *pressed]

    def test_the_address_holds_the_view(self) -> None:
        self.open(*DUNGEON)
        self.enter("tick", 175)
        self.choose(43)
        self.press("+d")
        self.element("[data-filter=stalled]").click()
        Select(self.element("#storey")).select_by_value("3")
        Select(self.element("#speed")).select_by_value("4")
        address, controls, ring = self.address(), self.controls(), self.find_colour(CHOSEN)
        self.assertEqual((address["tick"], address["object"]), ("175", "43"))
        sent = self.browser.current_url
        for is_reload in (True, False):
            if is_reload:
                self.browser.refresh()
            else:
                self.browser.get("about:blank")
                self.browser.get(sent)
            self.assertEqual((self.address(), self.controls()), (address, controls))
            self.assertLess(math.dist(self.find_colour(CHOSEN)[:2], ring[:2]), 1)
        self.assertAlmostEqual(ring[0], -60, delta=2)

    def test_says_what_is_wrong_with_an_address(self) -> None:
        self.open(VILLAGE)
        picture, page = self.picture(), self.browser.current_url.split("#")[0]
        self.browser.get(f"{page}#tick=91&object=9&filter=constructor&speed=0&x=1&y=no&span=0")
        for part in ("no tick “91”", "no object 9", "unknown filter", "unknown speed", "x, y and"):
            self.assertIn(part, self.text("complaint"))
        self.assertEqual(self.picture(), picture)

    def test_a_tick_can_be_typed(self) -> None:
        self.open(VILLAGE, "--from", 10)
        self.enter("tick", 42)
        self.assertEqual((self.tick(), self.value("scrub")), (42, "32"))
        for bad in ("9", "91", "4.5", "soon"):
            self.enter("tick", bad)
            self.assertEqual(self.element("#complaint").text,
                             f"There is no tick “{bad}”. This page has ticks 10 to 90.")
        self.press(Keys.ESCAPE)
        self.assertEqual((self.tick(), self.text("complaint")), (42, ""))

    def test_a_guid_comes_into_view_and_ids_stay_in_hex(self) -> None:
        self.open_scenario(with_guids(), "--from", 1)
        self.choose(43)
        self.assertEqual(self.value("find"), "43")
        for typed in ("0x7A9B4000", " 7a9b4000 ", 0x7A9B4000):
            self.choose(43)
            self.choose(typed)
            self.assertEqual(self.value("find"), "0x7A9B4000")
            self.assertEqual(self.facts()["target"], "0x80000001")
            x, y, area = self.find_colour(STANDING)
            self.assertTrue(area > 250 and abs(x) + abs(y) < 4)
        self.assertIn("target 0x80000001", self.text("events"))
        self.element("#facts button").click()
        self.assertGreater(self.find_colour(CHOSEN)[2], 0, "a link brings its object into view")
        self.choose("0x2b")
        self.assertEqual((self.value("find"), self.address()["object"]), ("0x0000002B",) * 2)

    def test_a_bad_id_gets_a_message(self) -> None:
        self.open(VILLAGE)
        self.choose(2)
        for bad in ("mob", "0x", "-1", "0", "1.5", "0x100000000"):
            self.choose(bad)
            self.assertIn(f"“{bad}” is not an id", self.element("#complaint").text)
            self.assertEqual(self.value("find"), bad)
        self.choose("0x7A9B4000")
        self.assertEqual(self.text("complaint"), "There is no object 0x7A9B4000 in this page.")
        self.assertEqual(self.address()["object"], "2")
        self.choose(3)
        self.assertFalse(self.element("#complaint").is_displayed())

    def test_controls_agree_with_the_map_after_back(self) -> None:
        self.open(VILLAGE)
        self.enter("tick", 20)
        self.choose(1)
        first = self.controls()
        self.choose(3)
        Select(self.element("#colours")).select_by_value("batch")
        self.element("#scrub").click()
        self.address()
        second = self.controls()
        self.browser.get("about:blank")
        self.browser.back()
        self.assertEqual((self.controls(), self.facts()["leash"]), (second, "2 of 6 m used"))
        self.assertLess(self.find_colour(STANDING)[2], 50)
        self.browser.back()
        self.wait_until(lambda: self.controls() == first)
        self.assertEqual(self.facts()["leash"], "none")
        self.assertGreater(self.find_colour(STANDING)[2], 200)

    def test_space_and_tab_act_as_usual_on_a_focused_control(self) -> None:
        self.open(VILLAGE)
        self.element("#find").send_keys("1", Keys.TAB)
        self.assertEqual(self.facts()["kind"], "creature, human, solid")
        self.assertEqual(self.browser.switch_to.active_element, self.element("#follow"))
        self.press(" ")
        self.assertEqual(self.element("#follow").get_attribute("aria-pressed"), "true")
        self.press(Keys.TAB, Keys.END)
        self.assertEqual((self.value("colours"), self.tick(), self.text("play")),
                         ("batch", 0, "Play"))
        state = self.element("[data-filter=travelling]")
        state.send_keys(" ")
        self.assertEqual((state.get_attribute("aria-pressed"), self.text("play")), ("true", "Play"))
        self.element("#map").send_keys(" ")
        self.wait_until(lambda: self.tick() > 0)

    def test_the_panel_holds_still_during_play(self) -> None:
        self.open("--workload", "siege", "--objects", 120, "--ticks", 150)
        self.choose(3)
        self.element("[data-filter=stuck]").click()
        self.assertGreater(len(self.elements("#events li")), 5)
        link = self.element("#legend button")
        first, *others = map(json.loads, self.browser.execute_async_script(WATCH_LAYOUT))
        moved = [b for other in others for a, b in zip(first, other, strict=True) if a != b]
        self.assertEqual(moved[:3], [])
        self.assertEqual(self.tick(), 150)
        self.assertEqual(link, self.element("#legend button"), "a click could have been lost")

    def test_the_legend_names_the_ground_and_no_colour_has_two_meanings(self) -> None:
        self.open(VILLAGE)
        for name in ("terrain", "water", "building", "room", "wall", "portal", "static"):
            self.assertIn(name, self.element("#key").text)
        page = self.browser.current_url.split("#")[0]
        colours: dict[str, list[int]] = {}
        for state in ("stalled", "stuck", "moving", "airborne", "asleep", "attached", "outside",
                      "scenery"):  # the village has the others
            self.browser.get(f"{page}#filter={state}")
            colours.update(self.browser.execute_script("""
                return [...document.querySelectorAll("li:not(.marks) i[style]")].map(dot => [
                  dot.nextSibling.textContent, dot.style.color.match(/\\d+/g).map(Number)])"""))
        self.assertEqual(len(colours), 11 + 7 + 6 + 6)
        alike = [(a, b) for a, b in itertools.combinations(colours, 2)
                 if math.dist(colours[a], colours[b]) < 38]
        self.assertEqual(alike, [])


class PhoneTest(PageCase):
    def setUp(self) -> None:
        super().setUp()
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", {
            "width": 390, "height": 844, "deviceScaleFactor": 1, "mobile": True})
        self.addCleanup(self.browser.execute_cdp_cmd, "Emulation.clearDeviceMetricsOverride", {})
        self.open_scenario(with_guids(), "--from", 1)

    def touch(self, *moments: Sequence[tuple[float, float]]) -> None:
        """Puts fingers down, moves them and lifts them. Each is placed from the map's middle."""
        box = self.element("#map").rect
        for index, fingers in enumerate((*moments, ())):
            self.browser.execute_cdp_cmd("Input.dispatchTouchEvent", {
                "type": "touchStart" if index == 0 else "touchMove" if fingers else "touchEnd",
                "touchPoints": [{"id": n, "x": box["x"] + box["width"] / 2 + x,
                                 "y": box["y"] + box["height"] / 2 + y}
                                for n, (x, y) in enumerate(fingers)]})

    def on_screen(self, selector: str) -> dict[str, float]:
        return dict(self.browser.execute_script("return arguments[0].getBoundingClientRect()",
                                                self.element(selector)))

    def test_pinches_and_taps(self) -> None:
        before = self.address()
        self.touch(*([(-apart, 0), (apart, 0)] for apart in (30, 50, 70, 90)))
        after = self.address()
        self.assertAlmostEqual(float(before["span"]) / float(after["span"]), 3, delta=0.05)
        self.assertAlmostEqual(float(after["x"]), float(before["x"]), delta=1)
        self.assertNotIn("object", after)
        x, y, _ = self.find_colour(STANDING)
        self.touch([(x + 8, y)])
        self.assertEqual(self.address()["object"], "0x80000001")

    def test_has_zoom_buttons(self) -> None:
        whole = float(self.address()["span"])
        for name, factor in (("zoom-in", 1.5), ("zoom-in", 2.25), ("zoom-out", 1.5), ("fit", 1)):
            self.element(f"#{name}").click()
            self.assertAlmostEqual(whole / float(self.address()["span"]), factor, delta=0.01)

    def test_a_message_is_in_sight_of_the_box(self) -> None:
        self.browser.execute_script("arguments[0].scrollIntoView()", self.element("#find"))
        self.choose("mob")
        top = self.on_screen("#complaint")["top"]
        self.assertIn("not an id", self.element("#complaint").text)
        self.assertTrue(0 <= top < 400, top)

    def test_a_long_description_does_not_hide_the_warnings(self) -> None:
        self.open_scenario(village(about="A long story. " * 40), "--from", 1)
        self.assertEqual(self.text("remarks"), "Ticks before 1 are cut.")
        self.assertLess(self.on_screen("#remarks")["bottom"], self.on_screen("header")["bottom"])

    def test_the_map_stays_in_sight_of_the_panel(self) -> None:
        self.choose("0x7A9B4000")
        self.browser.execute_script("scrollTo(0, document.body.scrollHeight)")
        self.element("#events small button").click()
        self.assertEqual(self.value("find"), "0x80000001")
        self.assertGreater(self.browser.execute_script("return scrollY"), 400)
        self.assertEqual(self.on_screen("#map")["top"], 0)
        self.element("#follow").send_keys(Keys.SHIFT, Keys.TAB)
        self.assertGreaterEqual(self.on_screen("#find")["top"], self.on_screen("#map")["bottom"])

    def test_ids_are_whole_and_nothing_is_wider_than_the_screen(self) -> None:
        self.choose("0x7A9B4000")
        self.element("[data-filter=standing]").click()
        self.assertEqual(self.element("html").get_property("scrollWidth"), 390)
        self.assertEqual(self.element("#map").size["width"], 390)
        ids = self.elements("#facts button, #events small button, #spells span:first-child")
        self.assertGreater(len(ids), 4)
        for part in [*ids, self.element("#find"), *self.elements("#facts dd")]:
            self.assertLessEqual(part.get_property("scrollWidth"), part.rect["width"] + 1)
            self.assertLessEqual(part.rect["x"] + part.rect["width"], 390)
        for part in ids:
            self.assertLess(part.rect["height"], 35, "it is on one line")
            self.assertGreaterEqual(float(part.value_of_css_property("font-size")[:-2]), 12)
