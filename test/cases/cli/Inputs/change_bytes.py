"""Writes copies of a file into a folder. In each, another byte is changed.

Usage: change_bytes.py FILE FOLDER
"""

import sys
from pathlib import Path

COPIES = 400

original, folder = map(Path, sys.argv[1:])
good = original.read_bytes()
for at in range(4, len(good), max(1, len(good) // COPIES)):
    damaged = good[:at] + bytes([good[at] ^ 0x15]) + good[at + 1 :]
    (folder / f"damaged-{at}{original.suffix}").write_bytes(damaged)
