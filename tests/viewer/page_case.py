"""What the browser tests share: the browser, and ways to use a page and to read it."""

import atexit
import functools
import json
import os
import shutil
import subprocess
import tempfile
import unittest
from collections.abc import Callable
from pathlib import Path
from typing import Any

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

VILLAGE = Path(__file__).resolve().with_name("village.json")
MADE_UP_WORLD = Path(__file__).resolve().parents[1] / "dat" / "made-up-world"
DUNGEON = ("--workload", "dungeon", "--objects", 400, "--ticks", 240)
STATIC, BUILDING, ROOM, WALL = [111, 174, 90], [95, 70, 48], [47, 47, 77], [122, 135, 148]
TRAVELLING, STANDING, STALLED = [255, 210, 63], [201, 209, 217], [255, 61, 240]
CHOSEN, BLOCKER, EMPTY = [255, 255, 255, 255], [255, 43, 43], [0, 0, 0]

# The middle of a canvas's pixels of one colour, from the middle of the canvas, and their number.
FIND_COLOUR = """
const map = document.getElementById(arguments[1]);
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


@functools.cache
def shared_browser() -> Any:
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
    browser = webdriver.Chrome(service=Service(shutil.which("chromedriver") or ""), options=options)
    atexit.register(browser.quit)
    return browser


class PageCase(unittest.TestCase):
    program: Path

    def setUp(self) -> None:
        self.browser = shared_browser()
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
        return int(self.value("tick"))

    def press(self, *keys: str) -> None:
        webdriver.ActionChains(self.browser).send_keys(*keys).perform()

    def choose(self, object_id: object) -> None:
        self.enter("find", object_id)

    def facts(self) -> dict[str, str]:
        cells = self.browser.execute_script(
            "return [...document.getElementById('facts').children].map(cell => cell.textContent)")
        return dict(zip(cells[::2], cells[1::2]))

    def find_colour(self, colour: list[int], canvas: str = "map") -> list[float]:
        return list(self.browser.execute_script(FIND_COLOUR, colour, canvas))

    def pointer_at(self, x: float, y: float) -> Any:
        return webdriver.ActionChains(self.browser, duration=0).move_to_element_with_offset(
            self.element("#map"), round(x), round(y))

    def open_scenario(self, scenario: dict[str, Any], *arguments: object) -> None:
        (self.folder / "s.json").write_text(json.dumps(scenario))
        self.open("s.json", *arguments)

    def elements(self, selector: str) -> list[Any]:
        return list(self.browser.find_elements("css selector", selector))

    def value(self, name: str) -> str:
        return str(self.element(f"#{name}").get_property("value"))

    def enter(self, name: str, text: object) -> None:
        box = self.element(f"#{name}")
        box.click()
        box.send_keys(Keys.CONTROL, "a")
        box.send_keys(str(text), Keys.ENTER)

    def wait_until(self, condition: Callable[[], object]) -> None:
        WebDriverWait(self.browser, 30, 0.05).until(lambda _: condition())

    def picture(self) -> int:
        """A hash of the map's pixels."""
        return hash(self.browser.execute_script("return arguments[0].toDataURL()",
                                                self.element("#map")))

    def address(self) -> dict[str, str]:
        """The fields after the `#`, once the page has had time to write them."""
        return dict(self.browser.execute_async_script("""
            const fields = () => [...new URLSearchParams(location.hash.slice(1))];
            setTimeout(() => arguments[0](fields()), 450);"""))

    def run_data(self) -> Any:
        return json.loads(self.text("run"))


def village(**changes: Any) -> dict[str, Any]:
    return {**json.loads(VILLAGE.read_text()), **changes}
