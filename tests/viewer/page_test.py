"""The page's basics: playing, what it shows of objects and geometry, and its safety."""

import json

from page_case import (BUILDING, EMPTY, MADE_UP_WORLD, STANDING, STATIC, TRAVELLING, VILLAGE, WALL,
                       PageCase)
from selenium.webdriver.common.keys import Keys


class PageTest(PageCase):
    def test_plays_pauses_and_scrubs(self) -> None:
        self.open(VILLAGE)
        self.assertIn("5 of 5 objects", self.text("clock"))
        self.assertEqual(self.text("remarks"), "")
        self.element("#play").click()
        self.wait_until(lambda: self.tick() > 2)
        self.press(Keys.HOME, Keys.RIGHT, Keys.RIGHT, Keys.RIGHT, Keys.LEFT)
        self.assertEqual((self.tick(), self.text("play")), (2, "Play"))
        self.assertRegex(self.text("phases"), r"^commands .*sweep \d\.\d\d.*publish")
        self.element("#scrub").click()
        self.assertEqual(self.tick(), 45)
        self.press(Keys.END)
        self.assertIn("4 of 4 objects", self.text("clock"))
        self.assertEqual(self.tick(), 90)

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
        self.assertRegex(self.text("events"), "^1 target_update.*target 2")
        self.assertIn("its camera", self.text("key"))
        self.element("#facts button").click()
        self.assertEqual(self.facts()["voyeurs"].split(), ["1", "3"])
        self.choose(3)
        self.assertEqual(self.facts()["leash"], "2 of 6 m used")
        self.choose(5)
        self.press(Keys.END)
        self.assertEqual(self.facts()["state"], "not in this page after tick 49")
        self.assertIn("50 despawned", self.text("events"))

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
                         "animation_hookhook attack.*motion_donemotion SlashHigh, finished true")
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
        self.assertRegex(self.text("key"), "each of [3-9] batches")
        self.assertLess(self.find_colour(STANDING)[2], 1000)

    def test_a_recording_has_its_own_map_which_comes_and_goes(self) -> None:
        self.cellstep("run", VILLAGE, "--record", "village.log")
        self.open(VILLAGE)
        picture = self.picture()
        self.open("village.log")
        self.assertEqual(self.picture(), picture)
        bare = self.find_colour(EMPTY)[2]
        self.press(Keys.END)
        self.assertIn("lost 4", self.text("legend"))
        self.assertGreater(self.find_colour(EMPTY)[2], bare + 100_000)

    def test_draws_a_town_and_a_dungeon_of_the_data_files(self) -> None:
        self.open("--dat", MADE_UP_WORLD, "--landblock", "0x8C61")
        self.assertEqual(self.text("remarks"), "")
        self.assertGreater(self.find_colour(STATIC)[2], 50)
        self.open("--dat", MADE_UP_WORLD, "--landblock", "0x0163")
        self.assertGreater(self.find_colour(WALL)[2], 500)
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
