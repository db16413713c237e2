// A module with debug information is valid whatever else it has: alias scopes, untyped variables,
// or a generic pointer that only the debug information mentions.
// REQUIRES: recent-spirv-tools
// RUN: %clang_cc1 -triple spir64 -cl-std=CL2.0 -O2 -debug-info-kind=limited -emit-llvm-bc %s -o %t.bc

// RUN: llvm-spirv %t.bc -o %t.spv
// RUN: spirv-val %t.spv
// RUN: spirv-dis %t.spv | FileCheck %s --check-prefix=TYPED
// TYPED: OpCapability GenericPointer
// TYPED-NOT: OpTypePointer Generic
// TYPED: DebugGlobalVariable {{.*}} %launches

// RUN: llvm-spirv --spirv-ext=+SPV_INTEL_memory_access_aliasing %t.bc -o %t.spv
// RUN: spirv-val %t.spv
// RUN: spirv-dis %t.spv | FileCheck %s --check-prefix=SCOPES
// SCOPES: OpModuleProcessed
// SCOPES: OpAliasScopeDeclINTEL

// RUN: llvm-spirv --spirv-ext=+all %t.bc -o %t.spv
// RUN: spirv-val %t.spv
// RUN: llvm-spirv -r -S %t.spv -o - | FileCheck %s --check-prefix=UNTYPED
// RUN: llvm-spirv --spirv-ext=+all --spirv-debug-info-version=nonsemantic-shader-100 %t.bc -o %t.spv
// RUN: spirv-val %t.spv
// RUN: llvm-spirv -r -S %t.spv -o - | FileCheck %s --check-prefix=UNTYPED
// UNTYPED: @launches = {{.*}} !dbg

struct node { int value; struct node *next; };

global int launches;

static void move(global int *restrict to, global const int *restrict from) { *to = *from; }

kernel void shift(global struct node *n, global int *b) {
  move(&n->value, b);
  launches++;
}
