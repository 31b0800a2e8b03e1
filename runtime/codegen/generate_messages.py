"""Writes all that follows from the structs of commands.hpp and events.hpp: their C declarations,
the pairs of C and C++ structs, and the lists of stored fields. `./dev generate` runs it."""

import argparse
import sys
import textwrap
from collections.abc import Iterable, Iterator
from pathlib import Path

import c_messages
from c_messages import WIDTH
from cpp_messages import ROOT, Family, SourceError, read_commands, read_events
from layout_lock import Lock

LOCK = "runtime/codegen/messages.lock"
NOTICE = "`./dev generate` writes this from commands.hpp and events.hpp. Do not edit it."
BEGIN = "// clang-format off\n"
END = "// clang-format on\n"


def between_markers(lines: Iterable[str]) -> str:
    return BEGIN + "\n" + "\n".join(lines) + "\n\n" + END


def c_header(path: Path, family: Family) -> str:
    """The header, with a new part between its two markers."""
    before, _, rest = path.read_text().partition(BEGIN)
    _, end, after = rest.partition(END)
    if not end:
        raise SourceError(f"{path.name} lacks the clang-format markers around its generated part")
    return before + between_markers(c_messages.lines(family)) + after


def cpp_header(purpose: str, includes: list[str], namespace: str, lines: Iterable[str]) -> str:
    included = "".join(f'#include "{name}"\n' for name in includes)
    return (f"// {purpose}\n// {NOTICE}\n#pragma once\n\n{included}\nnamespace {namespace} {{\n\n"
            f"{between_markers(lines)}\n}}  // namespace {namespace}\n")


def c_form_lines(commands: Family, events: Family, lock: Lock) -> Iterator[str]:
    for message in commands.messages + events.messages:
        if message.members:
            yield f"{c_messages.c_type(message.name)} c_form({message.name});"
    # In the same scope as its overloads, since from an inner one it would hide them.
    yield ("\n/// Gives their defaults to the members that came after the caller was built."
           " Its bytes there are\n/// padding or the rest of the union, and may be anything.")
    yield "void reset_newer_members(auto& /*command*/, std::size_t /*size*/) {}"
    for message in commands.messages:
        if any(versions := lock.versions(message)):
            yield f"\ninline void reset_newer_members({message.name}& v, std::size_t size) {{"
            for member, version in zip(message.members, versions):
                if version:
                    yield (f"  if (predates<{version}>(size))"
                           f" v.{member.name} = {message.name}{{}}.{member.name};")
            yield "}"


def field_lines(family: Family, lock: Lock) -> Iterator[str]:
    names = ", ".join(message.name for message in family.messages)
    yield f"static_assert(std::is_same_v<{family.variant}, std::variant<"
    yield from textwrap.wrap(names + ">>,", WIDTH, initial_indent="    ", subsequent_indent="    ")
    yield '    "run ./dev generate");\n'
    for message in family.messages:
        calls = [f"members<{len(message.members)}>(v);"]
        for member, version in zip(message.members, lock.versions(message)):
            call = f"since<{version}>(a, " if version else "a("
            calls.append(f'{call}"{member.name}", v.{member.name});')
        head = f"void fields(auto&{' a' if message.members else ''}, Is<{message.name}> auto& v) {{"
        whole = " ".join([head, *calls, "}"])
        yield whole if len(whole) <= WIDTH else "\n  ".join([head, *calls]) + "\n}"


def outputs(root: Path) -> dict[Path, str]:
    commands, events = read_commands(root), read_events(root)
    lock = Lock((root / LOCK).read_text(), [commands, events])
    files = {root / LOCK: lock.text()}
    for family in commands, events:
        path = root / f"runtime/include/cellstep/c/{family.noun}s.h"
        files[path] = c_header(path, family)
        files[root / f"runtime/core/storage/{family.noun}_fields.g.hpp"] = cpp_header(
            f"The stored fields of each {family.noun}.",
            [f"cellstep/{family.header.name}", "core/state/versioning.hpp"], "cellstep::detail",
            field_lines(family, lock))
    files[root / "runtime/capi/c_forms.g.hpp"] = cpp_header(
        "The C struct of each command and event with members. `c_form` is only named, not called.",
        ["messages.hpp"], "cellstep::capi", c_form_lines(commands, events, lock))
    return files


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="only say whether all is up to date")
    check = parser.parse_args().check
    try:
        stale = {path: text for path, text in outputs(ROOT).items()
                 if not path.exists() or path.read_text() != text}
    except SourceError as error:
        print(f"generate: {error}", file=sys.stderr)
        return 1
    for path, text in stale.items():
        if check:
            print(f"{path.relative_to(ROOT)} is out of date: run ./dev generate")
        else:
            path.write_text(text)
    return 1 if check and stale else 0


if __name__ == "__main__":
    sys.exit(main())
