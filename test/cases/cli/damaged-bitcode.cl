// LLVM's reader crashes on some damaged bitcode. That is an error which names the file.
// RUN: rm -rf %t && mkdir -p %t/in %t/out
// RUN: clang -cc1 -triple spir64 -O2 -debug-info-kind=limited -emit-llvm-bc -o %t/in/good.bc < %s -x cl
// RUN: python3 %S/Inputs/change_bytes.py %t/in/good.bc %t/in

// A batch goes on to its last file. A signal would make `not` fail.
// RUN: not llvm-spirv -j 2 --out-dir %t/out %t/in/*.bc 2> %t/errors
// RUN: llvm-spirv %t/in/good.bc -o - | cmp - %t/out/good.spv
// RUN: grep --max-count=1 'LLVM crashed' %t/errors | grep -o 'damaged-[0-9]*.bc' | tail -n 1 > %t/name

// RUN: echo old > %t/old.spv
// RUN: bash -c 'cp %t/in/$(cat %t/name) %t/bad.bc'
// RUN: bash -c 'llvm-spirv %t/bad.bc -o %t/old.spv; echo status $?' 2>&1 | FileCheck %s --check-prefixes=CRASH,STATUS
// RUN: bash -c 'llvm-spirv --link %t/in/good.bc %t/bad.bc -o %t/old.spv; echo status $?' 2>&1 | FileCheck %s --check-prefixes=CRASH,STATUS
// RUN: grep -x old %t/old.spv
// CRASH: bad.bc: LLVM crashed or ran out of memory while reading this file
// STATUS: status 1{{$}}

// RUN: not llvm-spirv --round-trip %t/bad.bc %t/in/good.bc > %t/verdicts 2>&1
// RUN: FileCheck %s --check-prefix=CRASH < %t/verdicts
// RUN: grep 'good.bc.*same' %t/verdicts

struct pair { int left; float right[3]; };

kernel void sum(global struct pair *pairs, int count) {
  for (int index = 1; index < count; index++)
    pairs[0].right[index % 3] += pairs[index].left;
}
