// A table and a switch that are too long for one instruction keep every entry.
// RUN: clang --target=spir64 -O1 -Xclang -disable-llvm-passes -emit-llvm -c %s -o %t.bc
// RUN: llvm-spirv %t.bc -o %t.spv && spirv-val %t.spv
// RUN: llvm-spirv -r %t.spv -o - | opt -S -passes='module(function(sroa),ipsccp)' | FileCheck %s
// CHECK-LABEL: define {{.*}}@check(
// CHECK: ret i32 4321

constant short table[66000] = {[1] = 1, [65999] = 20};

#define CASES_4(n) case n: case n + 1: case n + 2: case n + 3:
#define CASES_16(n) CASES_4(n) CASES_4(n + 4) CASES_4(n + 8) CASES_4(n + 12)
#define CASES_64(n) CASES_16(n) CASES_16(n + 16) CASES_16(n + 32) CASES_16(n + 48)
#define CASES_256(n) CASES_64(n) CASES_64(n + 64) CASES_64(n + 128) CASES_64(n + 192)
#define CASES_1K(n) CASES_256(n) CASES_256(n + 256) CASES_256(n + 512) CASES_256(n + 768)
#define CASES_4K(n) CASES_1K(n) CASES_1K(n + 1024) CASES_1K(n + 2048) CASES_1K(n + 3072)

static int choose(int selector) {
  switch (selector) {
  CASES_4K(0) return 1;
  CASES_4K(4096) return 2;
  CASES_4K(8192) return 3;
  CASES_4K(12288) return 4;
  case 20000: return 4300;
  default: return 6;
  }
}

int check(void) {
  int first = 1, last = 65999;
  return table[first] + table[last] + choose(20000);
}
