"""Reads the commands and events from their C++ headers, which keep to a few regular forms."""

import re
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
COMMENT = r"(?P<above>(?:^ */// .*\n)*)"
STRUCT = COMMENT + r"^struct (?P<name>\w+) \{(?:\};|\n(?P<body>(?s:.*?))^\};)"
MEMBER = (COMMENT + r"^  (?P<type>[\w:<>]+) (?P<name>\w+)(?: = \w[\w:.]*| = -[\w.]+|\{.*\});"
          r"(?: +///< (?P<beside>.*))?\n")


class SourceError(Exception):
    """A mistake in a source of the generator. The text says where it is, and how to mend it."""


@dataclass(frozen=True)
class Member:
    type: str
    name: str
    comment: str


@dataclass(frozen=True)
class Message:
    name: str
    members: list[Member]
    comment: str


@dataclass(frozen=True)
class Family:
    """All commands, or all events, in the order of their variant."""

    noun: str
    variant: str
    header: Path
    messages: list[Message]


def snake(name: str) -> str:
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", name).lower()


def comment_of(match: re.Match[str]) -> str:
    text = match["above"] + (match.groupdict().get("beside") or "")
    return " ".join(text.replace("///", "").split())


def read_message(header: Path, struct: re.Match[str]) -> Message:
    body = struct["body"] or ""
    if unread := re.sub(MEMBER, "", body, flags=re.MULTILINE).strip():
        raise SourceError(f"{header.name}: {struct['name']} must hold only members with defaults,"
                          f" one to a line, unlike `{unread.splitlines()[0]}`")
    members = [Member(found["type"], found["name"], comment_of(found))
               for found in re.finditer(MEMBER, body, re.MULTILINE)]
    return Message(struct["name"], members, comment_of(struct))


def read_family(noun: str, alias: str, header: Path) -> Family:
    """Every struct above the one that holds the variant is a message, or a member of one."""
    owner = noun.capitalize()
    above, _, below = header.read_text().partition(f"struct {owner} {{")
    structs = {found["name"]: found for found in re.finditer(STRUCT, above, re.MULTILINE)}
    names = re.findall(r"\w+", re.findall(rf"using {alias} =\s+std::variant<([^>]*)>", below)[0])
    if missing := [name for name in names if name not in structs]:
        raise SourceError(f"{header.name}: define `struct {missing[0]}` above {owner}")
    messages = [read_message(header, structs[name]) for name in names]
    used = {member.type for message in messages for member in message.members}.union(names)
    if unused := [name for name in structs if name not in used]:
        raise SourceError(f"{header.name}: add {unused[0]} at the end of {owner}::{alias}")
    return Family(noun, f"{owner}::{alias}", header, messages)


def read_commands(root: Path = ROOT) -> Family:
    return read_family("command", "Action", root / "runtime/include/cellstep/commands.hpp")


def read_events(root: Path = ROOT) -> Family:
    events = read_family("event", "Data", root / "physics/include/cellstep/events.hpp")
    body = re.findall(r"enum class EventKind : \S+ \{([^}]*)\}", events.header.read_text())[0]
    kinds = re.findall(r"\w+", re.sub("//.*", "", body))
    wanted = [snake(message.name) for message in events.messages]
    if kinds != wanted:
        raise SourceError(f"{events.header.name}: to match Event::Data, EventKind must list"
                          f" {', '.join(wanted)}")
    return events
