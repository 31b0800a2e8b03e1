"""Opens the pages of `cellstep view` in headless Chromium, and uses them as a person would.

Usage: browser_test.py PROGRAM [UNITTEST_ARGUMENT...]
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from typing import Any

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

VILLAGE = Path(__file__).resolve().with_name("village.json")
MADE_UP_WORLD = Path(__file__).resolve().parents[1] / "dat" / "made-up-world"
STATIC, BUILDING, ROOM_WALL = [79, 122, 69], [90, 70, 54], [170, 182, 200]
TRAVELLING, STANDING, EMPTY = [255, 210, 63], [230, 237, 243], [0, 0, 0]

# The middle of the map's pixels of one colour, from the middle of the map, and their number.
FIND_COLOUR = """
const map = document.getElementById("map");
const copy = new OffscreenCanvas(map.width, map.height).getContext("2d");
copy.drawImage(map, 0, 0);
const {data} = copy.getImageData(0, 0, map.width, map.height);
let [x, y, count] = [0, 0, 0];
for (let at = 0; at < data.length / 4; ++at) {
  if (!arguments[0].every((part, n) => data[4 * at + n] === part)) continue;
  [x, y, count] = [x + at % map.width, y + Math.floor(at / map.width), count + 1];
}
return count ? [x / count - map.width / 2, y / count - map.height / 2, count] : [0, 0, 0];
"""


def start_browser() -> Any:
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium") or ""
    flags = ["headless", "disable-gpu", "disable-quic", "no-first-run", "disable-sync",
             "disable-background-networking", "disable-component-update", "window-size=1100,800",
             "host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1"]
    if os.geteuid() == 0:
        flags.append("no-sandbox")  # as root, Chromium does not start with one
    for flag in flags:
        options.add_argument(f"--{flag}")
    options.set_capability("goog:loggingPrefs", {"browser": "WARNING"})
    return webdriver.Chrome(service=Service(shutil.which("chromedriver") or ""), options=options)


class PageTest(unittest.TestCase):
    program: Path
    browser: Any

    @classmethod
    def setUpClass(cls) -> None:
        cls.browser = start_browser()
        cls.addClassCleanup(cls.browser.quit)

    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def tearDown(self) -> None:
        self.assertEqual(self.browser.get_log("browser"), [])

    def cellstep(self, *arguments: object) -> None:
        result = subprocess.run([self.program, *map(str, arguments)], cwd=self.folder, text=True,
                                capture_output=True)
        self.assertEqual(result.returncode, 0, result.stderr)

    def open(self, *arguments: object) -> None:
        self.cellstep("view", *arguments, "-o", "page.html")
        self.browser.get((self.folder / "page.html").as_uri())

    def element(self, selector: str) -> Any:
        return self.browser.find_element("css selector", selector)

    def text(self, name: str) -> str:
        return str(self.element(f"#{name}").get_property("textContent"))

    def tick(self) -> int:
        return int(self.text("clock").split()[1])

    def press(self, *keys: str) -> None:
        webdriver.ActionChains(self.browser).send_keys(*keys).perform()

    def choose(self, object_id: int) -> None:
        self.press(Keys.ESCAPE)
        self.element("#find").send_keys(str(object_id), Keys.ENTER)

    def facts(self) -> dict[str, str]:
        cells = [cell.text for cell in self.browser.find_elements("css selector", "#facts > *")]
        return dict(zip(cells[::2], cells[1::2]))

    def find_colour(self, colour: list[int]) -> list[float]:
        return list(self.browser.execute_script(FIND_COLOUR, colour))

    def pointer_at(self, x: float, y: float) -> Any:
        return webdriver.ActionChains(self.browser, duration=0).move_to_element_with_offset(
            self.element("#map"), round(x), round(y))

    def test_plays_pauses_and_scrubs(self) -> None:
        self.open(VILLAGE)
        self.assertIn("Tick 0 · 5 of 5 objects", self.text("clock"))
        self.assertEqual(self.text("remarks"), "")
        self.element("#play").click()
        WebDriverWait(self.browser, 30, 0.05).until(lambda _: self.tick() > 2)
        self.press(Keys.HOME, Keys.RIGHT, Keys.RIGHT, Keys.RIGHT, Keys.LEFT)
        self.assertEqual((self.tick(), self.text("play")), (2, "Play"))
        self.assertRegex(self.text("phases"), r"^commands .*sweep \d\.\d\d.*publish")
        self.element("#scrub").click()
        self.assertEqual(self.tick(), 45)
        self.press(Keys.END)
        self.assertIn("Tick 90 · 4 of 4 objects", self.text("clock"))

    def test_positions_are_those_of_the_trace(self) -> None:
        self.cellstep("run", VILLAGE, "--trace", "trace.jsonl")
        lines = map(json.loads, (self.folder / "trace.jsonl").read_text().splitlines())
        states = [line for line in lines if line["tick"] == 45 and "event" not in line]
        self.assertEqual(len(states), 5)
        self.open(VILLAGE)
        self.element("#scrub").click()
        for state in states:
            self.choose(state["object"])
            facts = self.facts()
            self.assertEqual(facts["cell"], state["cell"])
            for shown, traced in zip(facts["origin"].split(", "), state["origin"], strict=True):
                self.assertAlmostEqual(float(shown), traced, delta=0.0051)

    def test_shows_target_voyeurs_leash_and_events(self) -> None:
        self.open(VILLAGE, "--from", 1)
        self.pointer_at(*self.find_colour(TRAVELLING)[:2]).click().perform()
        self.assertEqual(self.element("#find").get_property("value"), "1")
        self.assertEqual(self.facts()["target"], "2")
        self.assertRegex(self.text("events"), "^1target_update.*target 2")
        self.assertIn("camera's eye", self.text("legend"))
        self.element("#facts button").click()
        self.assertEqual(self.facts()["voyeurs"], "13")
        self.choose(3)
        self.assertEqual(self.facts()["leash"], "2 of 6 m used")
        self.choose(5)
        self.press(Keys.END)
        self.assertIn("not in this page", self.text("hint"))
        self.assertIn("50despawned", self.text("events"))

    def test_shows_what_an_animated_object_is_doing(self) -> None:
        commands = [{"tick": 1, "object": 1, "do": "motion", "forward": "walk", "turn": "left"},
                    {"tick": 40, "object": 1, "do": "do_motion", "motion": 0x1000005B, "speed": 2}]
        scenario = {**json.loads(VILLAGE.read_text()), "commands": commands}
        (self.folder / "s.json").write_text(json.dumps(scenario))
        self.open("s.json", "--animated")
        self.element("#scrub").click()
        self.choose(1)
        facts = self.facts()
        self.assertEqual([facts[name] for name in ("style", "substate", "axes", "actions")],
                         ["NonCombat", "Walk", "Walk × 1, TurnRight × -1", "SlashHigh × 2"])
        self.press(Keys.END)
        self.assertEqual((self.facts()["clip"], self.facts()["actions"]), ("0x03FF0002", "none"))
        self.assertRegex(self.text("events"),
                         "motion_donemotion SlashHigh, finished true.*animation_hookhook attack")
        self.open(VILLAGE)
        self.choose(1)
        self.assertNotIn("substate", self.facts())

    def test_pans_zooms_and_follows(self) -> None:
        self.open(VILLAGE, "--from", 1)
        x, y, size = self.find_colour(TRAVELLING)
        self.pointer_at(0, 0).click_and_hold().move_by_offset(40, -30).release().perform()
        moved = self.find_colour(TRAVELLING)
        self.assertAlmostEqual(moved[0], x + 40, delta=1)
        self.assertAlmostEqual(moved[1], y - 30, delta=1)
        self.press("0-")
        self.assertTrue(0 < self.find_colour(TRAVELLING)[2] < size / 2)
        self.press("nf")
        self.element("#scrub").click()
        self.assertEqual(self.element("#follow").get_attribute("aria-pressed"), "true")
        self.press(Keys.ESCAPE)  # the camera's glow tints its object
        x, y, size = self.find_colour(TRAVELLING)
        self.assertGreater(size, 0)
        self.assertLess(abs(x) + abs(y), 4)

    def test_colours_by_batch(self) -> None:
        self.open("--workload", "siege", "--objects", 300, "--ticks", 1)
        self.assertGreater(self.find_colour(STANDING)[2], 1000)
        self.press("c")
        self.assertRegex(self.text("legend"), "each of [3-9] batches")
        self.assertLess(self.find_colour(STANDING)[2], 1000)

    def test_a_recording_has_its_own_map_which_comes_and_goes(self) -> None:
        self.cellstep("run", VILLAGE, "--record", "village.log")
        self.open(VILLAGE)
        picture = self.browser.execute_script("return document.getElementById('map').toDataURL()")
        self.open("village.log")
        self.assertTrue(picture == self.browser.execute_script(
            "return document.getElementById('map').toDataURL()"))
        bare = self.find_colour(EMPTY)[2]
        self.press(Keys.END)
        self.assertEqual(self.text("legend"), "lost 4")
        self.assertGreater(self.find_colour(EMPTY)[2], bare + 100_000)

    def test_draws_a_town_and_a_dungeon_of_the_data_files(self) -> None:
        self.open("--dat", MADE_UP_WORLD, "--landblock", "0x8C61")
        self.assertEqual(self.text("remarks"), "")
        self.assertGreater(self.find_colour(STATIC)[2], 50)
        self.open("--dat", MADE_UP_WORLD, "--landblock", "0x0163")
        self.assertGreater(self.find_colour(ROOM_WALL)[2], 500)
        self.assertGreater(self.find_colour(STATIC)[2], 50)

    def test_shared_shapes_are_drawn_in_their_frames(self) -> None:
        roof = {"vertices": [[-3, 0, 3], [3, 0, 3], [3, 40, 3], [-3, 40, 3]],
                "polygons": [[0, 1, 2, 3]]}
        (self.folder / "s.json").write_text(json.dumps({
            "ticks": 0, "terrain": [{"landblock": 0x1010, "height": 0}],
            "shapes": {"post": {"cylinders": [{"base": [0, 10, 0], "radius": 4, "height": 1}]},
                       "roof": {"mesh": roof}},
            "buildings": [{"cell": 0x10100012, "shape": "roof", "origin": [66, 46, 0],
                           "heading": 270}],
            "statics": [{"shape": "post", "cell": 0x10100000, "origin": [126, 146, 0],
                         "heading": 90, "scale": 2}]}))
        self.open("s.json")
        # Both end up 50 m from the middle along each axis, on opposite sides.
        x, y, area = self.find_colour(STATIC)
        roof_x, roof_y, _ = self.find_colour(BUILDING)
        self.assertGreater(x, 50)
        for pixels in (-y, -roof_x, roof_y):
            self.assertAlmostEqual(pixels, x, delta=3)
        self.assertAlmostEqual((area / 3.14) ** 0.5, 8 * x / 50, delta=2)

    def test_says_what_was_cut(self) -> None:
        self.open("--workload", "field", "--objects", 3000, "--from", 5, "--ticks", 8)
        self.assertRegex(self.text("remarks"), r"^Ticks before 5 are cut\. Ticks after 8 are cut\. "
                         r"Cut to a square of \d+ m .* up to (9\d\d|1000) of 3000 objects\.$")
        self.assertEqual(self.tick(), 5)
        self.open(VILLAGE, "--around", 2, "--radius", 5, "--ticks", 0)
        self.assertIn("1 of 5 objects", self.text("clock"))

    def test_text_stays_text(self) -> None:
        hostile = ('</script><script>document.title="owned"</script><!--<script>RUN_DATA'
                   '<img src=x onerror="document.title=1"> &amp; \\u003c \' ${x} \u2028 ß')
        name = "<img src=x onerror=alert(1)>.json"
        scenario = json.loads(VILLAGE.read_text().replace('"human"', json.dumps(hostile)))
        (self.folder / name).write_text(json.dumps({**scenario, "about": hostile}))
        self.open(name)
        self.choose(1)
        self.assertEqual(self.text("about"), hostile)
        self.assertIn(hostile, self.text("facts"))
        self.assertEqual(self.browser.title, f"{name} · cellstep")
        self.assertEqual(self.browser.find_elements("css selector", "img"), [])
        self.assertEqual(len(self.browser.find_elements("css selector", "script")), 2)

    def test_the_policy_refuses_every_load_and_foreign_script(self) -> None:
        self.open(VILLAGE)
        refused = self.browser.execute_async_script("""
            const [done, refused] = [arguments[0], []];
            addEventListener("securitypolicyviolation", ({effectiveDirective}) => {
              if (refused.push(effectiveDirective) === 3) done(refused.sort());
            });
            fetch("data:,").catch(() => {});
            new Image().src = "data:,";
            document.body.append(Object.assign(document.createElement("script"), {text: "0"}));
        """)
        self.assertEqual(refused, ["connect-src", "img-src", "script-src-elem"])
        self.browser.get_log("browser")


if __name__ == "__main__":
    PageTest.program = Path(sys.argv.pop(1)).resolve()
    unittest.main()
