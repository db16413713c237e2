"""Usage: damage.py MODULE COUNT. Damages the debug instructions of a module, and checks -r on each.

Some faults are chosen, and COUNT copies get random ones. Prints what became of each, and fails if
a run crashes, or if a translation is invalid or has other code than that of the intact module.
"""

import random
import re
import struct
import subprocess
import sys
from collections import Counter
from pathlib import Path

HEADER_WORDS = 5
ID_BOUND = 3
EXT_INST = 12
OPENCL_STD = 1

# Positions in an OpExtInst.
RESULT = 2
SET = 3
NUMBER = 4
OPERANDS = 5

INFO_NONE = 0
COMPILATION_UNIT = 1
TYPE_FUNCTION = 8
LOCAL_VARIABLE = 26
ALL_NUMBERS = [*range(37), *range(101, 108), *range(200, 204)]


def debug_instructions(words: list[int]) -> list[range]:
    """The positions of the words of each."""
    found = []
    start = HEADER_WORDS
    while start < len(words):
        end = start + (words[start] >> 16)
        if words[start] & 0xFFFF == EXT_INST and words[start + SET] != OPENCL_STD:
            found.append(range(start, end))
        start = end
    return found


def with_number(words: list[int], number: int) -> list[range]:
    return [inst for inst in debug_instructions(words) if words[inst[NUMBER]] == number]


def changed(words: list[int], position: int, word: int) -> list[int]:
    return [*words[:position], word, *words[position + 1 :]]


def randomly_damaged(words: list[int], seed: int) -> list[int]:
    instructions = debug_instructions(words)
    results = [words[inst[RESULT]] for inst in instructions]
    operands = [position for inst in instructions for position in inst[OPERANDS:]]
    choose = random.Random(seed).choice
    damaged = words.copy()
    for _ in range(choose([1, 3, 10, 40])):
        values = choose([results, results, results, range(words[ID_BOUND]), [0, 2**31, 2**32 - 1]])
        damaged[choose(operands)] = choose(values)
    if seed % 3 == 0:
        damaged[choose(instructions)[NUMBER]] = choose(ALL_NUMBERS)
    return damaged


def translate(words: list[int]) -> subprocess.CompletedProcess[bytes]:
    module = struct.pack(f"<{len(words)}I", *words)
    command = ["llvm-spirv", "-r", "-S", "-o", "-"]
    return subprocess.run(command, input=module, capture_output=True, check=False)


def verified_code(name: str, llvm: bytes) -> list[bytes]:
    """The functions, without debug information. opt only warns if that is invalid."""
    # The verifier runs before stripping only, and without the rules for merging types in a linker.
    flags = ["-disable-verify", "-disable-debug-info-type-map"]
    command = ["opt", *flags, "-passes=verify,strip", "-S"]
    run = subprocess.run(command, input=llvm, capture_output=True, check=False)
    complaints = [line for line in run.stderr.splitlines() if b"target machine" not in line]
    if run.returncode != 0 or complaints:
        sys.exit(f"{name}: the verifier says {complaints}")
    text = re.sub(rb"!\d+", b"!N", run.stdout)
    return re.findall(rb"^define .*?^}$", text, re.MULTILINE | re.DOTALL)


def outcome(name: str, words: list[int], code: list[bytes]) -> str:
    run = translate(words)
    message = " ".join(run.stderr.decode().split())
    if run.returncode < 0 or run.returncode == 101 or "LLVM crashed" in message:
        sys.exit(f"{name}: crashed with status {run.returncode}: {message}")
    if run.returncode != 0:
        return f"refused with status {run.returncode}: {message}"
    if verified_code(name, run.stdout) != code:
        sys.exit(f"{name}: the code has changed")
    if b"!llvm.dbg.cu" in run.stdout:
        return f"kept, with {message}" if message else "kept"
    if message:
        return f"dropped: {message}"
    if with_number(words, COMPILATION_UNIT):
        sys.exit(f"{name}: the debug information is gone without a warning")
    return "no unit"


def main() -> None:
    data = Path(sys.argv[1]).read_bytes()
    words = list(struct.unpack(f"<{len(data) // 4}I", data))
    code = verified_code("intact", translate(words).stdout)
    print(f"intact: {len(code)} functions, {outcome('intact', words, code)}")

    unit = with_number(words, COMPILATION_UNIT)[0]
    signature = words[with_number(words, TYPE_FUNCTION)[0][RESULT]]
    type_of_variable = with_number(words, LOCAL_VARIABLE)[0][OPERANDS + 1]
    invalid = changed(words, type_of_variable, signature)
    # The first operand of a unit is its version, which is no language's number.
    version = words[unit[OPERANDS]]
    chosen = {
        "a variable of a function's type": invalid,
        "that, in an unknown language": changed(invalid, unit[OPERANDS + 3], version),
        "the unit is DebugInfoNone": changed(words, unit[NUMBER], INFO_NONE),
        "an id is defined twice": changed(words, unit[RESULT], signature),
    }
    for name, damaged in chosen.items():
        print(f"{name}: {outcome(name, damaged, code)}")

    seeds = range(int(sys.argv[2]))
    outcomes = Counter(outcome(f"seed {s}", randomly_damaged(words, s), code) for s in seeds)
    for text, count in outcomes.most_common():
        print(f"random: {count} {text}")


main()
