// An input that is neither LLVM IR nor SPIR-V gets a message that says what it is.
// RUN: not llvm-spirv %s -o %t.spv 2>&1 | FileCheck %s --check-prefix=SOURCE
// RUN: not llvm-spirv -r %s -o %t.bc 2>&1 | FileCheck %s --check-prefix=SOURCE
// SOURCE: is source code in OpenCL C
// SOURCE: help: compile it first: clang

// RUN: echo 'int x;' | clang -c -x c - -o %t.o
// RUN: not llvm-spirv %t.o -o %t.spv 2>&1 | FileCheck %s --check-prefix=OBJECT
// RUN: not llvm-spirv -r %t.o -o %t.bc 2>&1 | FileCheck %s --check-prefix=OBJECT
// RUN: not llvm-spirv --spirv-print-report %t.o 2>&1 | FileCheck %s --check-prefix=OBJECT
// OBJECT: is an object file
// OBJECT: help: compile to LLVM IR

// RUN: rm -f %t.a && llvm-ar rc %t.a %t.o
// RUN: not llvm-spirv %t.a -o %t.spv 2>&1 | FileCheck %s --check-prefix=ARCHIVE
// RUN: not llvm-spirv --link %t.a -o %t.spv 2>&1 | FileCheck %s --check-prefix=ARCHIVE
// ARCHIVE: .a is an archive, not LLVM IR
// ARCHIVE: help: extract its members

kernel void k(global int *out) { *out = 1; }
