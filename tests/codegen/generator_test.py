"""Edits a copy of the generator's sources, and checks what it then writes or refuses."""

import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from cpp_messages import ROOT, SourceError
from generate_messages import LOCK, outputs

COMMANDS = "runtime/include/cellstep/commands.hpp"
EVENTS = "physics/include/cellstep/events.hpp"
INCLUDES = ["physics/include", "runtime/include", "runtime/common/include", "runtime/capi"]
# Sends one command as a new program would, and then as one that was built without `delay`.
CALLER = """
#include "messages.cpp"
#include "sized.cpp"
#include "status.cpp"
int main() {
  cellstep_command command{.size = sizeof command, .kind = CELLSTEP_COMMAND_WAKE};
  command.as.wake.delay = 5;
  for (int n = 0; n < 2; ++n, command.size -= 8) {
    std::printf("%g ", std::get<cellstep::Wake>(cellstep::capi::from_c(command).action).delay);
  }
}
"""


class Generator(unittest.TestCase):
    def setUp(self) -> None:
        self.root = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.root)
        for folder in *INCLUDES, "runtime/codegen":
            shutil.copytree(ROOT / folder, self.root / folder)
        (self.root / "runtime/core/storage").mkdir(parents=True)

    def edit(self, name: str, old: str, new: str) -> None:
        path = self.root / name
        self.assertIn(old, path.read_text())
        path.write_text(path.read_text().replace(old, new, 1))

    def written(self) -> dict[str, str]:
        return {path.name: text for path, text in outputs(self.root).items()}

    def assert_refused(self, reason: str) -> None:
        with self.assertRaisesRegex(SourceError, reason):
            outputs(self.root)

    def test_a_new_command(self) -> None:
        self.edit(COMMANDS, "/// One request", "/// Ends a `StickTo`.\nstruct TryOut {\n"
                  "  ObjectId other = 0;  ///< see `World::events`\n};\n/// One request")
        self.assert_refused("add TryOut at the end of Command::Action")
        self.edit(COMMANDS, ">;\n\n  ObjectId object", ", TryOut>;\n\n  ObjectId object")
        files = self.written()
        self.assertIn("/// Ends a `stick_to`.\ntypedef struct cellstep_try_out {\n"
                      "  uint32_t other;  ///< see `cellstep_world_events`\n", files["commands.h"])
        self.assertIn("cellstep_try_out c_form(TryOut);", files["c_forms.g.hpp"])
        self.assertIn('Is<TryOut> auto& v) { members<1>(v); a("other", v.other); }',
                      files["command_fields.g.hpp"])
        self.assertIn("command TryOut(ObjectId other)\nevent ", files["messages.lock"])

    def test_a_new_event_needs_its_kind(self) -> None:
        self.edit(EVENTS, "/// The kinds of event", "struct TriedOut {};\n/// The kinds of event")
        self.edit(EVENTS, ">;\n\n  ObjectId object", ", TriedOut>;\n\n  ObjectId object")
        self.assert_refused("EventKind must list .*, tried_out$")
        self.edit(EVENTS, "};\nusing EventKinds", "  tried_out,\n};\nusing EventKinds")
        self.assertIn("CELLSTEP_EVENT_TRIED_OUT = ", self.written()["events.h"])

    def test_a_new_member_needs_its_version(self) -> None:
        self.edit(COMMANDS, "struct Wake {};", "struct Wake {\n  float delay = 0;\n};")
        self.assert_refused("Wake has a new member: add `float delay since N`")
        self.edit(LOCK, "Wake()", "Wake(float delay since 7)")
        self.assertIn('since<7>(a, "delay", v.delay);', self.written()["command_fields.g.hpp"])

    def test_an_older_program_gets_the_default_of_a_new_member(self) -> None:
        header = "runtime/capi/messages.hpp"
        sizes = re.findall(r"released_command_sizes\{[^}]*", (self.root / header).read_text())[0]
        self.edit(header, sizes, sizes + ", sizeof(cellstep_command) - 8")
        self.edit("runtime/include/cellstep/c/commands.h", "} cellstep_command;",
                  "  uint64_t trial;\n} cellstep_command;")
        self.edit(COMMANDS, "struct Wake {};", "struct Wake {\n  float delay = 0;\n};")
        self.edit(LOCK, "Wake()", f"Wake(float delay since {sizes.count(',') + 3})")
        for path, text in outputs(self.root).items():
            path.write_text(text)
        subprocess.run([os.environ.get("CXX", "c++"), "-std=c++20", "-xc++", "-", "-o", "caller",
                        *(f"-I{folder}" for folder in INCLUDES)],
                       input=CALLER, text=True, cwd=self.root, check=True)
        self.assertEqual(subprocess.check_output([self.root / "caller"], text=True), "5 0 ")

    def test_versions_only_rise(self) -> None:
        self.edit(LOCK, "float start, float max", "float start since 2, float max")
        self.assert_refused("ConstrainTo.* needs `since`")

    def test_commands_keep_their_order(self) -> None:
        self.edit(COMMANDS, "Sleep, Wake", "Wake, Sleep")
        self.assert_refused("has Sleep where the variant has Wake")

    def test_members_keep_their_order(self) -> None:
        self.edit(EVENTS, "from = 0;\n  CellId to", "to = 0;\n  CellId from")
        self.assert_refused("CellChanged.* cannot change or move")

    def test_members_keep_their_types(self) -> None:
        self.edit(COMMANDS, "float heading", "double heading")
        self.assert_refused("TurnToHeading.* cannot change or move")

    def test_a_command_cannot_vanish(self) -> None:
        self.edit(LOCK, "event TargetUpdate", "command TryOut()\nevent TargetUpdate")
        self.assert_refused("has TryOut, which Command::Action lacks")

    def test_no_member_goes_unread(self) -> None:
        self.edit(COMMANDS, "float start = 0;\n  float max = 0;", "float start = 0, max = 0;")
        self.assert_refused("ConstrainTo must hold only members with defaults")


if __name__ == "__main__":
    unittest.main()
