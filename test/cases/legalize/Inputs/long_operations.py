"""Prints a case for `execute`: one operation on so many lanes or bits that it becomes a loop.

Usage: long_operations.py OPERATION

The kernel reads its operands from buffers of 32-bit words. Python computes what it must write.
"""

import random
import sys
from dataclasses import dataclass

WORD = 1 << 32
LANES = 24
VECTOR = f"<{LANES} x i32>"
WIDE_WORDS = 12
WIDE = f"i{32 * WIDE_WORDS}"

numbers = random.Random(1)


@dataclass
class Case:
    # The type and the words of %a and of %b.
    operands: list[tuple[str, list[int]]]
    # Computes %result, which is as long as `expected`.
    code: str
    result_type: str
    expected: list[int]


def words(count: int, below: int = WORD) -> list[int]:
    return [numbers.randrange(below) for _ in range(count)]


def joined(parts: list[int]) -> int:
    return sum(part << 32 * index for index, part in enumerate(parts))


def wide(code: str, a: list[int], b: list[int], result: int) -> Case:
    expected = [(result >> 32 * index) % WORD for index in range(WIDE_WORDS)]
    return Case([(WIDE, a), (WIDE, b)], code, WIDE, expected)


def multiply() -> Case:
    a, b = words(WIDE_WORDS), words(WIDE_WORDS)
    return wide(f"%result = mul {WIDE} %a, %b", a, b, joined(a) * joined(b))


def carryless() -> Case:
    a, b = words(WIDE_WORDS), words(WIDE_WORDS)
    product = 0
    for bit in range(32 * WIDE_WORDS):
        product ^= joined(a) * (joined(b) & 1 << bit)
    return wide(f"%result = call {WIDE} @llvm.clmul({WIDE} %a, {WIDE} %b)", a, b, product)


def repack() -> Case:
    """Reverses the lanes of three bits, which straddle the limbs."""
    a = words(WIDE_WORDS)
    count = 32 * WIDE_WORDS // 3
    narrow = f"<{count} x i3>"
    code = f"""%lanes = bitcast {WIDE} %a to {narrow}
  %reversed = call {narrow} @llvm.vector.reverse.v{count}i3({narrow} %lanes)
  %result = bitcast {narrow} %reversed to {WIDE}"""
    result = sum((joined(a) >> 3 * lane & 7) << 3 * (count - 1 - lane) for lane in range(count))
    return wide(code, a, a, result)


def compress() -> Case:
    a, b = words(LANES), words(LANES)
    code = f"""%mask = trunc {VECTOR} %b to <{LANES} x i1>
  %result = call {VECTOR} @llvm.experimental.vector.compress.v{LANES}i32(
      {VECTOR} %a, <{LANES} x i1> %mask, {VECTOR} %b)"""
    kept = [value for value, choice in zip(a, b, strict=True) if choice % 2]
    return Case([(VECTOR, a), (VECTOR, b)], code, VECTOR, kept + b[len(kept) :])


def match() -> Case:
    a, b = words(LANES, below=40), words(LANES, below=40)
    code = f"""%found = call <{LANES} x i1> @llvm.experimental.vector.match(
      {VECTOR} %a, {VECTOR} %b, <{LANES} x i1> splat (i1 true))
  %result = zext <{LANES} x i1> %found to {VECTOR}"""
    return Case([(VECTOR, a), (VECTOR, b)], code, VECTOR, [int(value in b) for value in a])


def splice() -> Case:
    offset = 7
    a, b = words(LANES), [offset, *words(LANES - 1)]
    code = f"""%offset = extractelement {VECTOR} %b, i32 0
  %result = call {VECTOR} @llvm.vector.splice.left({VECTOR} %a, {VECTOR} %b, i32 %offset)"""
    return Case([(VECTOR, a), (VECTOR, b)], code, VECTOR, (a + b)[offset : offset + LANES])


def matrices() -> Case:
    """The matrices are column-major."""
    rows, inner, columns = 6, 7, 8
    a, b = words(rows * inner), words(inner * columns)
    left, right, product = (f"<{size} x i32>" for size in (len(a), len(b), rows * columns))
    overload = f"v{rows * columns}i32.v{len(a)}i32.v{len(b)}i32"
    code = f"""%result = call {product} @llvm.matrix.multiply.{overload}(
      {left} %a, {right} %b, i32 {rows}, i32 {inner}, i32 {columns})"""
    expected = [
        sum(a[step * rows + row] * b[column * inner + step] for step in range(inner)) % WORD
        for column in range(columns)
        for row in range(rows)
    ]
    return Case([(left, a), (right, b)], code, product, expected)


def select() -> Case:
    a, b = words(300), words(300)
    array = "[300 x i32]"
    code = f"""%first = extractvalue {array} %a, 0
  %is_odd = trunc i32 %first to i1
  %result = select i1 %is_odd, {array} %a, {array} %b"""
    return Case([(array, a), (array, b)], code, array, a if a[0] % 2 else b)


def listed(values: list[int]) -> str:
    return " ".join(map(hex, values))


def main() -> None:
    operations = [multiply, carryless, repack, compress, match, splice, matrices, select]
    case = {operation.__name__: operation for operation in operations}[sys.argv[1]]()
    (a_type, a), (b_type, b) = case.operands
    print(f"""; LAUNCH: k
; ARG: int[{len(case.expected)}] -> {listed(case.expected)}
; ARG: int[{len(a)}] {listed(a)}
; ARG: int[{len(b)}] {listed(b)}
target triple = "spir64"
define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %as, ptr addrspace(1) %bs) {{
  %a = load {a_type}, ptr addrspace(1) %as, align 4
  %b = load {b_type}, ptr addrspace(1) %bs, align 4
  {case.code}
  store {case.result_type} %result, ptr addrspace(1) %out, align 4
  ret void
}}""")


if __name__ == "__main__":
    main()
