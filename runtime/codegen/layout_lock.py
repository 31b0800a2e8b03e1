"""Keeps messages.lock, which fixes the order of the commands and events, and of their members.

Stored files and compiled programs depend on both. So a new message is added to the lock unasked,
but a change to one that is there is refused until somebody has made it in the lock too.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from cpp_messages import Family, Message, SourceError

HEADING = """\
# Each command and event with its members, in the order that stored files and the C API rely on.
# `./dev generate` adds new ones. A released line may only gain a member at its end, followed by
# `since` and the storage version that brings it. See docs/contributing.md.
"""


@dataclass(frozen=True)
class Entry:
    noun: str
    name: str
    members: list[str]
    """Each as `float mass`, or as `float mass since 3`."""

    def __str__(self) -> str:
        return f"{self.noun} {self.name}({', '.join(self.members)})"


def entry_of(family: Family, message: Message) -> Entry:
    return Entry(family.noun, message.name,
                 [f"{member.type} {member.name}" for member in message.members])


def parse(text: str) -> Iterator[Entry]:
    for line in text.splitlines():
        if line and not line.startswith("#"):
            head, _, members = line.removesuffix(")").partition("(")
            noun, _, name = head.partition(" ")
            yield Entry(noun, name, members.split(", ") if members else [])


def versions_of(entry: Entry) -> list[int]:
    """The storage version that brought each member, or 0 if it came with its message."""
    versions = [member.partition(" since ")[2] or "0" for member in entry.members]
    if not all(map(str.isdecimal, versions)) or versions != sorted(versions, key=int):
        raise SourceError(f"messages.lock: in `{entry}`, each member after one with `since`"
                          " needs `since` and a version that is no lower")
    return [int(version) for version in versions]


def check(locked: Entry, found: Entry) -> None:
    if locked.name != found.name:
        raise SourceError(f"messages.lock has {locked.name} where the variant has {found.name}:"
                          f" a new {found.noun} goes at the end")
    old = [member.partition(" since ")[0] for member in locked.members]
    if found.members[:len(old)] != old:
        raise SourceError(f"messages.lock has `{locked}`, but the header has `{found}`: a released"
                          " member cannot change or move. If it is unreleased, correct the lock")
    if added := found.members[len(old):]:
        raise SourceError(f"{found.name} has a new member: add `{added[0]} since N` to its line in"
                          " messages.lock, where N is the storage version that brings it")


class Lock:
    """The lock's entries, checked against the headers, and entries for the new messages."""

    def __init__(self, text: str, families: list[Family]) -> None:
        self.entries: dict[str, Entry] = {}
        for family in families:
            locked = [entry for entry in parse(text) if entry.noun == family.noun]
            found = [entry_of(family, message) for message in family.messages]
            for old, new in zip(locked, found):
                check(old, new)
            if gone := locked[len(found):]:
                raise SourceError(f"messages.lock has {gone[0].name}, which {family.variant} lacks."
                                  " If it is unreleased, delete its line")
            self.entries |= {entry.name: entry for entry in locked + found[len(locked):]}

    def versions(self, message: Message) -> list[int]:
        return versions_of(self.entries[message.name])

    def text(self) -> str:
        return HEADING + "".join(f"{entry}\n" for entry in self.entries.values())
