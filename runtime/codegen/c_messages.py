"""Writes the commands and events in C: their kinds, their structs and the union of those."""

import re
import textwrap
from collections.abc import Iterator

from cpp_messages import Family, Message, snake

WIDTH = 100
# Any other type has a C twin of the same name, such as `cellstep_move_options`.
TYPES = {"float": "float", "double": "double", "ObjectId": "uint32_t", "CellId": "uint32_t",
         "ShapeId": "uint32_t", "MotionId": "uint32_t", "LandblockId": "uint16_t",
         "ErrorCode": "cellstep_status", "std::optional<float>": "cellstep_optional"}
# What C says in place of a phrase whose name it lacks, or spells in no regular way.
PHRASES = {"in `World::applied`": "among the tick's submitted commands",
           "`jump_speed`": "`cellstep_jump_speed`"}
KIND_TYPES = {"command": "uint32_t", "event": "uint8_t"}
KIND_COMMENTS = {
    "command": "The kinds of command. One with arguments is explained at its struct.",
    "event": "The kinds of event. Skip any that you do not know: later releases may add some."}
UNION_COMMENTS = {"command": "The arguments of a command, under the name of its kind.",
                  "event": "The details of an event, under the name of its kind."}


def c_type(cpp_type: str) -> str:
    if re.fullmatch(r"std::u?int\d+_t", cpp_type):
        return cpp_type.removeprefix("std::")
    return TYPES.get(cpp_type) or f"cellstep_{snake(cpp_type)}"


def c_comment(comment: str) -> str:
    for phrase, in_c in PHRASES.items():
        comment = comment.replace(phrase, in_c)
    comment = comment.replace("`World::", "`cellstep_world_")
    return re.sub(r"`[A-Z]\w+`", lambda name: snake(name[0]), comment)


def comment_above(comment: str, indent: str = "") -> list[str]:
    prefix = f"{indent}/// "
    return textwrap.wrap(c_comment(comment), WIDTH, initial_indent=prefix, subsequent_indent=prefix)


def struct_lines(message: Message) -> Iterator[str]:
    name = c_type(message.name)
    yield from comment_above(message.comment)
    yield f"typedef struct {name} {{"
    for member in message.members:
        line = f"  {c_type(member.type)} {member.name};"
        commented = f"{line}  ///< {c_comment(member.comment)}" if member.comment else line
        if len(commented) > WIDTH:
            yield from comment_above(member.comment, "  ")
        yield line if len(commented) > WIDTH else commented
    yield f"}} {name};\n"


def lines(family: Family) -> Iterator[str]:
    noun = family.noun
    yield from comment_above(KIND_COMMENTS[noun])
    yield f"typedef {KIND_TYPES[noun]} cellstep_{noun}_kind;\nenum {{"
    for index, message in enumerate(family.messages):
        if not message.members:
            yield from comment_above(message.comment, "  ")
        yield f"  CELLSTEP_{noun.upper()}_{snake(message.name).upper()} = {index},"
    yield "};\n"

    with_members = [message for message in family.messages if message.members]
    for message in with_members:
        yield from struct_lines(message)
    yield from comment_above(UNION_COMMENTS[noun])
    yield f"typedef union cellstep_{noun}_data {{"
    for message in with_members:
        yield f"  {c_type(message.name)} {snake(message.name)};"
    yield f"}} cellstep_{noun}_data;"
