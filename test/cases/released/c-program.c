// A C program of version 0.1.0 works when it is compiled again, and when it is only linked again.
// REQUIRES: library
// RUN: spirv-as --target-env spv1.1 %S/../library/Inputs/constants.spvasm -o %t.spv
// RUN: cc -std=c99 -Wall -Wextra -Werror -include llvm-spirv.h %s %{c} -o %t.compiled
// RUN: %t.compiled < %t.spv | FileCheck %s
// RUN: cc -include %S/Inputs/llvm-spirv-0.1.0.h %s %{c} -o %t.linked
// RUN: %t.linked < %t.spv | FileCheck %s
// RUN: readelf --dynamic %t.linked | grep 'libllvm_spirv_c\.so\.[0-9][0-9]]'

#include <stdio.h>
#include <string.h>

int main(void) {
  // CHECK: {{^[0-9]+\.[0-9]+\.[0-9]+ [0-9]+\.[0-9]+\.[0-9]+}} 101
  printf("%s %s %d\n", llvm_spirv_version(), llvm_spirv_llvm_version(), LLVM_SPIRV_INTERNAL_ERROR);

  // CHECK-NEXT: 0 magic 7230203 version 10200
  const char *ir = "target triple = \"spir64\" define spir_kernel void @k() { ret void }";
  llvm_spirv_result *result = llvm_spirv_to_spirv(ir, strlen(ir), "--spirv-version=1.2");
  const uint32_t *words = result->data;
  printf("%d magic %x version %x\n", result->status, words[0], words[1]);
  llvm_spirv_free(result);

  // CHECK-NEXT: 1 0 1 {{.*}}expected top-level entity
  result = llvm_spirv_to_spirv("hello", 5, NULL);
  printf("%d %zu %d %s\n", result->status, result->size, !result->data, result->message);
  llvm_spirv_free(result);

  // CHECK: 2 constants, the last 2 32 1
  static char spirv[4096];
  size_t size = fread(spirv, 1, sizeof spirv, stdin);
  result = llvm_spirv_list_constants(spirv, size);
  const llvm_spirv_constant *last = (const llvm_spirv_constant *)result->data + 1;
  printf("%zu constants, the last %u %u %u\n", result->size / sizeof *last, last->id, last->width,
         last->is_float);
  llvm_spirv_free(result);

  // CHECK: store i32 77,
  // CHECK: store float 1.5{{0*}}e+00,
  llvm_spirv_value values[] = {{.id = 1, .bits = 77}, {.id = 2, .bits = 0x3fc00000}};
  result = llvm_spirv_to_llvm(spirv, size, "-S", values, 2);
  fwrite(result->data, 1, result->size, stdout);
  llvm_spirv_free(result);
  return 0;
}
