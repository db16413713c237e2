"""Prints a case for `execute`, whose two kernels store the same long array."""

ARRAY = "[300 x i32]"
ELEMENTS = ", ".join(f"i32 {number}" for number in range(300))

print('target triple = "spir64"')
for name, index in ("first", 5), ("second", 298):
    print(f"""; LAUNCH: {name}
; ARG: int[2] {index} -> {index} {index}
define spir_kernel void @{name}(ptr addrspace(1) %data) {{
  %table = alloca {ARRAY}
  store {ARRAY} [{ELEMENTS}], ptr %table
  %index = load i32, ptr addrspace(1) %data
  %address = getelementptr {ARRAY}, ptr %table, i32 0, i32 %index
  %element = load i32, ptr %address
  %out = getelementptr i32, ptr addrspace(1) %data, i32 1
  store i32 %element, ptr addrspace(1) %out
  ret void
}}""")
