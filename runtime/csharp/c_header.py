"""Reads the declarations of the C API's headers, which keep to a few regular forms."""

import re
from dataclasses import dataclass
from pathlib import Path

INCLUDE = Path(__file__).resolve().parent.parent / "include" / "cellstep"
ABOVE = r"(?P<above>(?:^ */// .*\n)*)"
BESIDE = r"(?: *///<(?P<beside>.*))?"


@dataclass(frozen=True)
class Member:
    """A field, a parameter or an enumerator."""

    name: str
    type: str = ""
    value: int = 0
    comment: str = ""


@dataclass(frozen=True)
class Declaration:
    """An enum, whose `type` is an integer's; a `struct` or `union`; or a function."""

    name: str
    type: str
    members: list[Member]
    comment: str


def header_text() -> str:
    return "".join(path.read_text() for path in sorted(INCLUDE.rglob("*.h")))


def comment_of(match: re.Match[str]) -> str:
    text = match["above"] + (match.groupdict().get("beside") or "")
    return " ".join(text.replace("///", "").split())


def find(pattern: str, text: str) -> list[re.Match[str]]:
    return list(re.finditer(ABOVE + pattern, text, re.MULTILINE))


def enums() -> list[Declaration]:
    def enumerators(body: str) -> list[Member]:
        return [Member(found["name"], value=int(found["value"]), comment=comment_of(found))
                for found in find(r"^ +(?P<name>\w+) =\s+(?P<value>\d+)," + BESIDE, body)]

    pattern = r"^typedef (?P<type>\w+) (?P<name>\w+);\nenum \{(?P<body>[^}]*)\}"
    return [Declaration(found["name"], found["type"], enumerators(found["body"]), comment_of(found))
            for found in find(pattern, header_text())]


def structs() -> list[Declaration]:
    def fields(body: str) -> list[Member]:
        pattern = r"^ +(?P<type>(?:const )?\w+\*?)\s+(?P<names>[\w, ]+);" + BESIDE
        return [Member(name, found["type"], comment=comment_of(found))
                for found in find(pattern, body) for name in found["names"].split(", ")]

    pattern = r"^typedef (?P<type>struct|union) (?P<name>\w+) \{(?P<body>(?s:.*?))^\}"
    return [Declaration(found["name"], found["type"], fields(found["body"]), comment_of(found))
            for found in find(pattern, header_text())]


def signature(found: re.Match[str]) -> Declaration:
    parameters = re.findall(r"((?:const )?\w+\**) (\w+)", found["list"].replace("* const*", "**"))
    return Declaration(found["name"], found["type"],
                       [Member(name, kind) for kind, name in parameters], comment_of(found))


def functions() -> list[Declaration]:
    pattern = r"^CELLSTEP_API (?P<type>[\w *]+?)\s(?P<name>\w+)\((?P<list>[^)]*)\);"
    return [signature(found) for found in find(pattern, header_text())]


def callbacks() -> list[Declaration]:
    pattern = r"^typedef (?P<type>\w+) \(\*(?P<name>\w+)\)\((?P<list>[^)]*)\);"
    return [signature(found) for found in find(pattern, header_text())]


def handles() -> set[str]:
    return set(re.findall(r"^typedef uint64_t (\w+);", header_text(), re.MULTILINE))


def sets() -> set[str]:
    """The types that hold a bit for each enumerator. Each has the plural of its enum's name."""
    plurals = {enum.name + "s" for enum in enums()}
    return plurals & set(re.findall(r"^typedef uint32_t (\w+);", header_text(), re.MULTILINE))


def motion_ids() -> list[Member]:
    """The constants of motions.h, under their C++ names."""
    pattern = r"^#define CELLSTEP_MOTIONS_(?P<name>\w+) UINT32_C\((?P<value>\w+)\)" + BESIDE
    return [Member(found["name"].lower(), value=int(found["value"], 0), comment=comment_of(found))
            for found in find(pattern, header_text())]


def pascal(name: str) -> str:
    """The C++ and C# form of a C name."""
    return "".join(word.capitalize() for word in name.lower().removeprefix("cellstep_").split("_"))


def short_names(enum: Declaration) -> dict[str, Member]:
    """The enumerators, under their names in lower case and without the words that all share."""
    words = [member.name.lower().split("_") for member in enum.members]
    shared = next(i for i, column in enumerate(zip(*words)) if len(set(column)) > 1)
    return {"_".join(name[shared:]): member for name, member in zip(words, enum.members)}
