"""Finding out why something went wrong: who stalled, what blocked it, and which tick was slow."""

from pathlib import Path
from typing import Any

from page_case import (BLOCKER, DUNGEON, ROOM, STALLED, STANDING, TRAVELLING, VILLAGE, PageCase,
                       village)
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.select import Select

VERSION_1 = Path(__file__).resolve().parents[1] / "storage" / "samples" / "version1.log"
MARKER = [230, 237, 243]
# The door opens in tick 160, but the creature's sliding normal goes on holding it.
STILL_AT_THE_DOOR = "44 door until tick 159, and has not moved since"
# The words that the next drawing puts on the map.
DRAWN_WORDS = """
const [words, context] = [[], document.getElementById("map").getContext("2d")];
context.fillText = text => words.push(text);
document.body.click();
delete context.fillText;
return words;
"""


def two_storeys() -> dict[str, Any]:
    """The village's room with a creature in it, under a room that is half as long."""
    lower = village()["cells"][0]
    upper = {**lower, "id": "0xA9B40101", "origin": [44, 30, 24],
             "vertices": [[x / 2, y, z] for x, y, z in lower["vertices"]]}
    return village(cells=[lower, upper], commands=[], ticks=1, objects=[
        {"id": 1, "shape": "human", "cell": "0xA9B40100", "origin": [41, 39, 20.005]},
        {"id": 2, "shape": "human", "cell": "0xA9B40101", "origin": [41, 33, 24.005]}])


class DiagnosisTest(PageCase):
    def stalled_by_tick(self) -> list[set[int]]:
        stalled: list[set[int]] = [set()]
        for frame in self.run_data()["frames"]:
            states = {status["id"]: status["state"] for status in frame["statuses"]}
            stalled.append(stalled[-1] - set(states) |
                           {one for one, state in states.items() if state == "stalled"})
        return stalled[1:]

    def test_lists_and_marks_the_stalled(self) -> None:
        self.open(*DUNGEON)
        stalled = self.stalled_by_tick()
        ticks = [tick for tick, ids in enumerate(stalled) if ids]
        width = self.element("#strip").size["width"]
        x, _, area = self.find_colour(STALLED, "strip")
        self.assertGreater(area, 100)
        self.assertTrue(ticks[0] < (x / width + 0.5) * 240 < ticks[-1])

        self.element("[data-filter=stalled]").click()
        rows = self.browser.execute_script(
            "return arguments[0].map(row => row.dataset.object)", self.elements("#spells button"))
        self.assertEqual(set(map(int, rows)), set().union(*stalled))
        self.element("#spells button").click()
        self.assertEqual(self.value("find"), rows[0])
        self.assertRegex(self.facts()["state"], "^stalled")
        self.assertNotIn(int(rows[0]), stalled[self.tick() - 1])

        self.enter("tick", 175)
        self.assertEqual(self.element("[data-filter=stalled]").text, f"stalled {len(stalled[175])}")
        self.press(Keys.ESCAPE, "0n")
        self.assertEqual(self.value("find"), str(min(stalled[175])))
        self.press(Keys.ESCAPE)
        dimmed, ringed = self.find_colour(TRAVELLING)[2], self.find_colour(STALLED)[2]
        self.element("[data-filter=stalled]").click()
        self.assertFalse(self.element("#spells").is_displayed())
        self.assertGreater(self.find_colour(TRAVELLING)[2], 10 * dimmed + 100)
        self.assertGreater(ringed, 2 * self.find_colour(STALLED)[2])

    def test_names_and_draws_the_shut_door(self) -> None:
        self.open(*DUNGEON)
        self.enter("tick", 175)
        self.choose(43)
        self.assertEqual(self.facts()["blocked by"], STILL_AT_THE_DOOR)
        self.assertGreater(self.find_colour(BLOCKER)[2], 50)
        self.assertGreater(self.find_colour(STALLED)[2], 250, "the creature is not hidden")
        self.element("#facts [data-frame]").click()
        self.assertEqual((self.tick(), self.facts()["blocked by"]), (159, "44 door"))
        self.element("#facts [data-object='44']").click()
        self.assertEqual(self.facts()["kind"], "item, door, solid")
        self.choose(43)
        self.enter("tick", 190)
        self.assertEqual(self.facts()["blocked by"], "nothing")

    def test_an_open_door_is_an_outline_and_a_shut_one_a_bar(self) -> None:
        self.open("--workload", "dungeon", "--objects", 4, "--ticks", 240)
        self.choose(4)
        areas = {}
        for tick in range(30, 150, 20):
            self.enter("tick", tick)
            colour = self.browser.execute_script(
                "return getComputedStyle(arguments[0]).color.match(/\\d+/g).map(Number)",
                self.element(f"[data-filter={self.facts()['state'].split(',')[0]}] i"))
            areas[self.facts()["kind"]] = self.find_colour(colour)[2]
        # It is 0.2 m by 4 m, at 24 pixels a metre.
        self.assertTrue(400 < areas["item, door, solid"] < 800, areas)
        self.assertLess(areas["item, door, ethereal"], 100)

    def test_follows_a_queue_to_the_wall_at_its_head(self) -> None:
        queue = [{"id": n, "shape": "human", "cell": "0xA9B40100", "origin": [41, y, 20.005]}
                 for n, y in ((1, 40), (2, 38))]
        commands = [{"tick": 1, "object": n, "do": "move_to_position", "cell": "0xA9B4000B",
                     "origin": [41, 60, 20]} for n in (1, 2)]
        self.open_scenario(village(objects=queue, commands=commands))
        self.choose(2)
        self.enter("tick", 5)
        self.assertEqual(self.facts()["blocked by"], "nothing")
        self.press(Keys.END)
        self.assertEqual(self.facts()["blocked by"],
                         "1 human, behind a wall, a static or the ground")

    def test_labels_a_blocker_whose_label_would_cover_the_chosen_one(self) -> None:
        queue = [{"id": n, "shape": "human", "cell": "0xA9B40100", "origin": [x, 36, 20.005]}
                 for n, x in ((1, 44), (2, 42))]
        commands = [{"tick": 1, "object": 2, "do": "move_to_position", "cell": "0xA9B4000B",
                     "origin": [60, 36, 20]}]
        self.open_scenario(village(objects=queue, commands=commands))
        self.press(Keys.END)
        self.choose(2)
        self.assertLessEqual({"2", "1 human"}, set(self.browser.execute_script(DRAWN_WORDS)))

    def test_what_falls_is_airborne_and_a_door_is_not(self) -> None:
        high = {"shape": "human", "cell": "0xA9B40001", "kind": "item"}
        self.open_scenario(village(ticks=3, commands=[], objects=[
            {**high, "id": 1, "origin": [5, 5, 40]},
            {**high, "id": 2, "origin": [10, 5, 40], "gravity": False, "velocity": [1, 0, 0]}]))
        self.press(Keys.END)
        self.assertEqual(self.element("[data-filter=airborne]").text, "airborne 2")
        self.open(*DUNGEON)
        self.choose(44)
        self.assertRegex(self.facts()["state"], "^standing")

    def test_shows_one_storey_at_a_time(self) -> None:
        self.open_scenario(two_storeys())
        self.choose(1)
        lower = self.find_colour(ROOM)[2]
        self.choose(2)
        self.assertAlmostEqual(self.find_colour(ROOM)[2] / lower, 0.5, delta=0.1)
        self.press(Keys.ESCAPE)
        both = self.find_colour(STANDING)[2]
        storey = Select(self.element("#storey"))
        storey.select_by_visible_text("Storey at 24 m")
        x, y, upper = self.find_colour(STANDING)
        self.assertAlmostEqual(upper / both, 0.5, delta=0.1)
        self.assertLess(abs(x) + abs(y), 4)
        storey.select_by_visible_text("Storey at 20 m")
        self.assertAlmostEqual(self.find_colour(STANDING)[1], -6 * 24, delta=3)

    def test_a_recording_has_all_events_and_the_names_of_shapes(self) -> None:
        self.open(*DUNGEON)
        live = [frame["events"] for frame in self.run_data()["frames"]]
        self.assertIn("collision_began", {event["event"] for tick in live for event in tick})
        self.cellstep("run", *DUNGEON, "--record", "dungeon.log")
        self.open("dungeon.log")
        self.assertTrue(live == [frame["events"] for frame in self.run_data()["frames"]])
        self.assertEqual(self.text("remarks"), "")
        self.enter("tick", 175)
        self.choose(43)
        self.assertEqual(self.facts()["blocked by"], STILL_AT_THE_DOOR)

    def test_a_recording_has_the_times_of_its_run(self) -> None:
        self.cellstep("run", *DUNGEON, "--record", "dungeon.log")
        times = []
        for _ in range(2):  # two replays would never take the same time
            self.open("dungeon.log")
            times.append([frame["phase_ms"] for frame in self.run_data()["frames"]])
        self.assertTrue(times[0] == times[1])
        self.assertTrue(all(sum(phases) > 0 for phases in times[0][1:]))

    def test_a_flight_recording_begins_late_and_has_events_names_and_times(self) -> None:
        scene = ("--workload", "dungeon", "--objects", 20, "--ticks", 6000)
        self.open(*scene, "--from", 5900)
        live = [frame["events"] for frame in self.run_data()["frames"]]
        self.assertTrue(any(live))
        self.cellstep("run", *scene, "--flight-recorder", "last.log")
        self.open("last.log", "--from", 5900)
        self.assertTrue(live == [frame["events"] for frame in self.run_data()["frames"]])
        self.assertEqual(self.text("remarks"), "Ticks before 5900 are cut.")
        self.choose(4)
        self.assertRegex(self.facts()["kind"], "^item, door")

        self.open("last.log", "--from", 1)
        first = self.run_data()["frames"][0]["tick"]
        self.assertGreater(first, 1)
        self.assertEqual(self.text("remarks"), f"The recording begins at tick {first}. "
                                               f"Ticks after {first + 900} are cut.")
        self.enter("tick", first)
        self.assertEqual(self.text("clock"), "20 of 20 objects · not timed")
        self.press(Keys.RIGHT)
        self.assertRegex(self.text("clock"), r"· \d+\.\d\d ms$")

    def test_warns_of_what_an_old_recording_lacks(self) -> None:
        self.open(VERSION_1)
        self.assertEqual(self.text("remarks"),
                         "The recording has no tick times, so these are the replay's. "
                         "The recording has no names for its shapes.")
        self.choose(50)
        self.press(Keys.END)
        self.assertIn("shape 4", self.facts()["kind"])

    def test_marks_the_slowest_tick_and_does_not_clip_it(self) -> None:
        self.open(VILLAGE)
        page = self.folder / "page.html"
        text = page.read_text()
        for tick, ms in ((30, 4000), (60, 1000)):
            start = text.index('"phase_ms":[', text.index(f'{{"tick":{tick},'))
            text = f'{text[:start]}"phase_ms":[0,0,0,{ms},0,0{text[text.index("]", start):]}'
        page.write_text(text.replace('"phase_ms":[0,0,0,1000,0,0', '"phase_ms":[0,0,0,0,1000,0'))
        self.browser.refresh()
        self.assertEqual(self.text("slowest"), "▼ Slowest: tick 30, 4000.00 ms")
        width = self.element("#strip").size["width"]
        self.assertAlmostEqual(self.find_colour(MARKER, "strip")[0], -width / 6, delta=2)
        watch, manage = (self.find_colour(colour, "strip")[2]
                         for colour in ([184, 134, 11], [194, 80, 58]))
        self.assertAlmostEqual(watch / manage, 2, delta=0.4)
        self.element("#slowest").click()
        self.assertEqual(self.tick(), 30)

    def test_the_map_stays_when_an_object_leaves_the_world(self) -> None:
        self.open_scenario(village(commands=[]))
        before = self.address()
        far: dict[str, Any] = {"do": "set_position", "cell": "0x10100001", "origin": [5, 5, 0]}
        exits = [({"do": name}, "outside") for name in ("leave_world", "exit_world", "contain")]
        for command, state in [*exits, (far, "lost")]:
            self.open_scenario(village(commands=[{"tick": 9, "object": 5, **command}]))
            self.assertEqual(self.address(), before, command)
            self.press(Keys.END)
            self.element(f"[data-filter={state}]").click()
            self.assertEqual(self.text("spells"), "5 humanticks 9–90")

    def test_the_map_stays_when_a_parent_takes_its_child_out_of_the_world(self) -> None:
        attach = {"tick": 1, "object": 3, "do": "attach", "parent": 1, "origin": [1, 0, 0]}
        self.open_scenario(village(commands=[attach]))
        before = self.address()
        for name in ("leave_world", "exit_world", "contain"):
            self.open_scenario(village(commands=[attach, {"tick": 9, "object": 1, "do": name}]))
            self.assertEqual(self.address(), before, name)

    def test_ids_in_events_are_links(self) -> None:
        self.open(VILLAGE)
        self.choose(1)
        self.element("#events small button").click()
        self.assertEqual(self.value("find"), "2")
        self.choose(5)
        self.element("#events button").click()
        self.assertEqual(self.tick(), 50)
