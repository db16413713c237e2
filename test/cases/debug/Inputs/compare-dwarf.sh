#!/bin/sh
# Usage: compare-dwarf.sh BITCODE FLAVOUR. Fails unless the round trip of BITCODE compiles to the
# same DWARF as BITCODE itself, and leaves the listing of that in BITCODE.FLAVOUR.txt.
set -e
list() {
  # From LLVM 23, llc refuses the layout of another target.
  llvm-dis "$1" -o - | grep -v '^target datalayout' | llc -mtriple=x86_64 -O0 -filetype=obj -o "$2.o"
  llvm-dwarfdump --verify --quiet "$2.o"
  python3 "$(dirname "$0")/dwarf.py" "$2.o" > "$2.txt"
}
llvm-spirv "$1" --spirv-debug-info-version="$2" -o "$1.$2.spv"
llvm-spirv -r "$1.$2.spv" -o "$1.$2.bc"
list "$1" "$1"
list "$1.$2.bc" "$1.$2"
diff "$1.txt" "$1.$2.txt"
