"""Keeps the C API in step with the C++ one, and with its own past."""

import re
import subprocess
import sys
import unittest
from pathlib import Path

import c_header
from c_header import pascal
from c_sizes import INCLUDES, c_sizes

CPP = re.sub(r"//.*", "", "".join(
    path.read_text() for folder in INCLUDES for path in folder.rglob("*.hpp")))
LIBRARY, COMPILER, NM = sys.argv[1:4]
# Their fields are copied by name, or they have no C++ twin. The rest are copied by position.
UNLIKE_CPP = {
    "optional", "face", "mesh_def", "cell_def", "building_def", "landblock_def", "shape_def",
    "world_def", "world_info", "filter", "outcome", "command", "command_data", "event",
    "event_data", "room_shape_def", "record_source", "stream_event", "animation_def",
    "motion_entry_def", "motion_table_def", "record", "motion_timing", "motion_state",
    "tick_stats"}


def cpp_block(head: str) -> str:
    """What is between the braces of a C++ declaration."""
    return str(re.findall(head + r" \{(.*?\};|\n(?s:.*?)\n\};)", CPP)[0])


def cpp_enum(name: str) -> dict[str, int]:
    values: dict[str, int] = {}
    value = -1
    for member, given in re.findall(r"(\w+)(?: = (\w+))?", cpp_block(rf"enum class {name} : \S+")):
        value = int(given, 0) if given else value + 1
        values[member] = value
    return values


def cpp_fields(name: str) -> list[str]:
    lines = re.findall(r"^  [\w:<>]+ (\w+(?: = |\{).*);", cpp_block(f"struct {name}"), re.MULTILINE)
    return [field for line in lines for field in re.findall(r"(?:^|, )(\w+)(?: = |\{)", line)]


class AgainstCpp(unittest.TestCase):
    def test_enums_have_the_same_values(self) -> None:
        for enum in c_header.enums():
            values = {name: member.value for name, member in c_header.short_names(enum).items()}
            if enum.name == "cellstep_status":
                self.assertEqual({name: value for name, value in values.items() if 0 < value < 128},
                                 cpp_enum("ErrorCode"))
            elif enum.name != "cellstep_command_kind":  # which is generated from a variant
                self.assertEqual(values, cpp_enum(pascal(enum.name)), enum.name)

    def test_motions_have_the_same_ids(self) -> None:
        in_cpp = re.findall(r"constexpr MotionId (\w+) = (\S+);", CPP)
        self.assertEqual({motion.name: motion.value for motion in c_header.motion_ids()},
                         {name: int(value.replace("'", ""), 0) for name, value in in_cpp})

    def test_structs_have_the_same_fields_in_order(self) -> None:
        for struct in c_header.structs():
            if struct.name.removeprefix("cellstep_") not in UNLIKE_CPP:
                self.assertEqual([field.name for field in struct.members if field.name != "size"],
                                 cpp_fields(pascal(struct.name)), struct.name)


class Binary(unittest.TestCase):
    def test_c99_gives_the_released_sizes(self) -> None:
        sizes = c_sizes(COMPILER).splitlines()
        released = Path(__file__).with_name("sizes.txt").read_text().splitlines()
        changed = [line for line in released if line[0] != "#" and line not in sizes]
        self.assertEqual(changed, [], "see the head of tests/capi/sizes.txt")

    def test_every_function_has_a_comment(self) -> None:
        self.assertEqual([found.name for found in c_header.functions() if not found.comment], [])

    def test_only_the_public_api_is_exported(self) -> None:
        mangled = subprocess.check_output([NM, "-D", "--defined-only", LIBRARY], text=True)
        # llvm-nm's own demangler gives up on a name that has a version.
        listing = subprocess.check_output(["c++filt"], input=mangled, text=True)
        symbols = re.findall(r"^\w+ [^A] (.*)", listing, re.MULTILINE)
        in_c = {symbol.split("@")[0] for symbol in symbols if symbol.startswith("cellstep_")}
        self.assertEqual(in_c, {function.name for function in c_header.functions()})
        public = re.findall(r"CELLSTEP_API [^;({]*?(\w+)(?:\(| \{)", CPP)
        allowed = rf"cellstep_\w+@@CELLSTEP_\d+$|cellstep::({'|'.join(public)})\b.*@@CELLSTEP_CXX_"
        self.assertEqual([symbol for symbol in symbols if not re.match(allowed, symbol)], [])


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
