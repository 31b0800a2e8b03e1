"""Writes Interop.g.cs, the C API's enums, structs and functions in C#. `./dev generate` runs it."""

import argparse
import html
import re
import sys
from collections.abc import Iterator
from pathlib import Path

import c_header
from c_header import Declaration, Member, pascal

OUTPUT = Path(__file__).resolve().parent / "Interop.g.cs"
ENUMS = {enum.name: enum for enum in c_header.enums()}
STRUCTS = {struct.name: struct for struct in c_header.structs()}
CALLBACKS = {callback.name: callback for callback in c_header.callbacks()}
HANDLES = c_header.handles()
SETS = c_header.sets()
SCALARS = {"uint8_t": "byte", "uint16_t": "ushort", "uint32_t": "uint", "uint64_t": "ulong",
           "size_t": "nuint", "float": "float", "double": "double", "char": "byte",
           "int32_t": "int", "int64_t": "long", "void": "void", "cellstep_bool": "bool"}
# They hold pointers or handles, or come with an array, so hand-written types stand for them.
INTERNAL = {name for name, struct in STRUCTS.items()
            if any("*" in field.type or field.type in HANDLES for field in struct.members)
            } | {"cellstep_portal_def", "cellstep_streamer_def", "cellstep_motion_state",
                 "cellstep_motion_timing", "cellstep_flight_recorder_def"}


def field_type(c_type: str) -> str:
    name = c_type.removeprefix("const ")
    if name.endswith("*"):
        return field_type(name[:-1]) + "*"
    if name in HANDLES:
        return "nint"
    if name in CALLBACKS:
        types = [member.type for member in CALLBACKS[name].members] + [CALLBACKS[name].type]
        return f"delegate* unmanaged<{', '.join(map(field_type, types))}>"
    if name in SETS:
        return f"EnumSet<{pascal(name[:-1])}>"
    return SCALARS.get(name) or ("Native" if name in INTERNAL else "") + pascal(name)


def parameter(function: Declaration, member: Member) -> str:
    handle = member.type.removesuffix("*")
    if member.type == "const char*":
        kind = "[MarshalAs(UnmanagedType.LPUTF8Str)] string"
    elif handle in HANDLES and not function.name.endswith("_destroy"):
        kind = ("" if handle == member.type else "out ") + pascal(handle) + "Handle"
    else:
        kind = field_type(member.type)
    return f"{kind} {member.name.replace('object', 'id')}"


def summary(comment: str, indent: str = "") -> Iterator[str]:
    if comment:
        text = re.sub("`(.*?)`", r"<c>\1</c>", html.escape(comment, quote=False))
        yield f"{indent}/// <summary>{text}</summary>"


def enum_lines(enum: Declaration) -> Iterator[str]:
    yield from summary(enum.comment)
    if enum.name + "s" in SETS:
        yield "[SetMember]"
    yield f"public enum {pascal(enum.name)} : {SCALARS[enum.type]}\n{{"
    for name, member in c_header.short_names(enum).items():
        yield from summary(member.comment, "    ")
        yield f"    {pascal(name)} = {member.value},"
    yield "}\n"


def motion_lines() -> Iterator[str]:
    yield from summary("The classes of motion, and retail's ids of the common ones.")
    yield "public static class Motions\n{"
    for motion in c_header.motion_ids():
        yield from summary(motion.comment, "    ")
        yield f"    public const uint {pascal(motion.name)} = 0x{motion.value:08X};"
    yield "}\n"


def struct_lines(struct: Declaration) -> Iterator[str]:
    name = field_type(struct.name)
    is_union = struct.type == "union"
    yield from summary(struct.comment)
    yield f"[StructLayout(LayoutKind.{'Explicit' if is_union else 'Sequential'})]"
    yield f"{'internal unsafe' if struct.name in INTERNAL else 'public'} partial struct {name}\n{{"
    for field in struct.members:
        yield from summary(field.comment, "    ")
        access = "internal" if field.name == "size" else "public"
        offset = "[FieldOffset(0)] " if is_union else ""
        yield f"    {offset}{access} {field_type(field.type)} {pascal(field.name)};"
    if any(field.type == struct.name for field in STRUCTS["cellstep_command_data"].members):
        yield from summary("The default arguments.", "    ")
        yield f"    public {name}() => this = new Command(0, CommandKind.{name}).As.{name};"
    yield "}\n"


def command_lines() -> Iterator[str]:
    yield "public partial struct Command\n{"
    for field in STRUCTS["cellstep_command_data"].members:
        name = pascal(field.name)
        yield from summary(STRUCTS[field.type].comment, "    ")
        yield (f"    public Command(uint id, in {name} arguments) : this(id, CommandKind.{name})"
               f" => As.{name} = arguments;")
    yield "}\n"


def function_lines() -> Iterator[str]:
    yield "internal static unsafe partial class Native\n{"
    for function in c_header.functions():
        parameters = ", ".join(parameter(function, member) for member in function.members)
        yield f'    [DllImport("libcellstep", EntryPoint = "{function.name}")]'
        yield (f"    public static extern {field_type(function.type)}"
               f" {pascal(function.name)}({parameters});")
    yield "}\n"


def lines() -> Iterator[str]:
    yield "// <auto-generated> by generate.py, from cellstep.h. </auto-generated>"
    yield "#pragma warning disable CS1591 // a member whose name says it all has no comment\n"
    yield "using System.Runtime.InteropServices;\n\nnamespace Cellstep;\n"
    for enum in ENUMS.values():
        yield from enum_lines(enum)
    yield from motion_lines()
    for struct in STRUCTS.values():
        yield from struct_lines(struct)
    yield from command_lines()
    yield from function_lines()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="only say whether it is up to date")
    text = "\n".join(lines())
    if not parser.parse_args().check:
        OUTPUT.write_text(text)
    elif OUTPUT.read_text() != text:
        print(f"{OUTPUT.name} is out of date: run ./dev generate")
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
