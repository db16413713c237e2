"""Usage: damage.py MODULE FOLDER COUNT. Writes copies with faults in their debug instructions."""

import random
import struct
import sys
from pathlib import Path

EXT_INST, OPENCL_STD = 12, 1

data = Path(sys.argv[1]).read_bytes()
words = list(struct.unpack(f"<{len(data) // 4}I", data))
numbers: list[int] = []
operands: list[int] = []
results: list[int] = []
at = 5
while at < len(words):
    end = at + (words[at] >> 16)
    if words[at] & 0xFFFF == EXT_INST and words[at + 3] != OPENCL_STD:
        results.append(words[at + 2])
        numbers.append(at + 4)
        operands.extend(range(at + 5, end))
    at = end

folder = Path(sys.argv[2])
folder.mkdir(parents=True, exist_ok=True)
for seed in range(int(sys.argv[3])):
    choose = random.Random(seed).choice
    damaged = words.copy()
    for _ in range(choose([1, 3, 10, 40])):
        values = choose([results, results, results, range(words[3]), [0, 2**31, 2**32 - 1]])
        damaged[choose(operands)] = choose(values)
    if seed % 3 == 0:
        damaged[choose(numbers)] = choose([*range(37), *range(101, 108), *range(200, 204)])
    (folder / f"{seed}.spv").write_bytes(struct.pack(f"<{len(words)}I", *damaged))
