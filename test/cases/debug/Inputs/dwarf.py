"""Lists the functions, variables, types and lines in an object file, in an order of their own."""

import re
import subprocess
import sys

KEPT = [
    "name",
    "linkage_name",
    "specification",
    "abstract_origin",
    "import",
    "type",
    "decl_line",
    "call_line",
    "count",
    "const_value",
    "data_member_location",
]
PLACED = {"variable", "formal_parameter", "subprogram", "inlined_subroutine", "lexical_block"}


def dump(option: str) -> list[str]:
    return subprocess.check_output(["llvm-dwarfdump", option, sys.argv[1]], text=True).splitlines()


def entries() -> list[str]:
    """Each entry with its attributes, behind those of its parents."""
    found: list[list[list[str]]] = []
    path: list[list[str]] = []
    for line in dump("--debug-info"):
        if tag := re.match(r"0x\w+: ( *)DW_TAG_(\w+)", line):
            path = [*path[: len(tag[1]) // 2], [tag[2]]]
            found.append(path[1:])
        elif field := re.match(r"\s+DW_AT_(\w+)\s+\((?:0x\w+ )?(.*)", line):
            if field[1] in KEPT:
                path[-1].append(f"{field[1]}={field[2].removesuffix(')')}")
            elif field[1] in ("location", "low_pc", "ranges") and path[-1][0] in PLACED:
                path[-1].append("placed")
    return [" / ".join(map(" ".join, parents)) for parents in found]


def lines() -> list[str]:
    rows = (line.split() for line in dump("--debug-line") if line.startswith("0x"))
    return [f"line {row[1]}:{row[2]}" for row in rows if row[1] != "0"]


print(*sorted({*entries(), *lines()}), sep="\n")
