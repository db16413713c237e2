// Each call of the C library, shared and static. It prints nothing of its own.
// REQUIRES: library
// RUN: spirv-as --target-env spv1.1 %S/Inputs/constants.spvasm -o %t.spv
// RUN: cc -std=c99 -pedantic -Wall -Wextra -Werror %s %{c} -o %t.shared
// RUN: %t.shared < %t.spv 2> %t.err | FileCheck %s
// RUN: count 0 < %t.err
// RUN: cc %s %{static} %{static-needs} -Wl,--as-needed %{c} -o %t.static
// RUN: env LD_LIBRARY_PATH= %t.static < %t.spv | FileCheck %s

// Only the header's functions are exported: none of LLVM, and no allocator.
// RUN: nm --defined-only --extern-only --just-symbols %{static} | not grep -v '^llvm_spirv_'

#include <llvm-spirv.h>
#include <stdio.h>
#include <string.h>

#define TRIPLE "target triple = \"spir64\"\n"

static void show(llvm_spirv_result *result) {
  printf("status %d, %s: %s\n", result->status, result->data ? "data" : "null", result->message);
  if (result->data)
    fwrite(result->data, 1, result->size, stdout);
  llvm_spirv_free(result);
}

static void forward(const char *ir, const char *flags) {
  show(llvm_spirv_to_spirv(ir, strlen(ir), flags));
}

int main(void) {
  static char spirv[4096];
  size_t size = fread(spirv, 1, sizeof spirv, stdin);

  // CHECK: {{^[0-9]+\.[0-9]+\.[0-9]+}} with LLVM {{19|22}}.
  printf("%s with LLVM %s\n", llvm_spirv_version(), llvm_spirv_llvm_version());

  // CHECK-NEXT: constant 1, 32 bits, float 0
  // CHECK-NEXT: constant 2, 32 bits, float 1
  llvm_spirv_result *list = llvm_spirv_list_constants(spirv, size);
  const llvm_spirv_constant *constants = list->data;
  for (size_t i = 0; i < list->size / sizeof *constants; i++)
    printf("constant %u, %u bits, float %u\n", constants[i].id, constants[i].width,
           constants[i].is_float);
  llvm_spirv_free(list);

  // CHECK-NEXT: status 0, data:
  // CHECK: store i32 5,
  // CHECK: store float 1.5{{0*}}e+00,
  llvm_spirv_value values[] = {{2, 0x3fc00000}, {77, 1}};
  show(llvm_spirv_to_llvm(spirv, size, "-S", values, 2));

  // CHECK: store i32 9,
  // CHECK: store float 2.5{{0*}}e-01,
  show(llvm_spirv_to_llvm(spirv, size, "-S --spec-const '1:i32:9'", NULL, 0));

  // CHECK: status 0, data: Note: --spirv-target-env option ignored
  // CHECK: Version: 1.3
  // CHECK: OpEntryPoint Kernel {{.*}} "k"
  forward(TRIPLE "define spir_kernel void @k() { ret void }",
          "--spirv-version=1.3 --spirv-tools-dis --spirv-target-env=CL2.0");

  // CHECK: status 1, null: <input>:1:1: error: expected top-level entity
  forward("hello", NULL);
  // CHECK: status 1, null: InvalidTargetTriple:
  forward("target triple = \"x86_64\" declare void @f()", NULL);
  // CHECK: status 11, null: InvalidLlvmModule:
  forward(TRIPLE "define void @f() {\n%a = add i32 %a, 1\nret void\n}", NULL);
  // CHECK: status 255, null: Can't translate, the input is empty
  forward("", NULL);
  // CHECK: status 255, null: Unknown command line argument '--fast'
  forward(TRIPLE, "--fast");
  // CHECK-COUNT-3: status 255, null: the library takes no file names
  forward(TRIPLE, "-o out.spv");
  forward(TRIPLE, "@flags");
  forward(TRIPLE, "--help");
  // CHECK: status 255, null: a pointer is null
  show(llvm_spirv_to_spirv(NULL, 8, NULL));
  // CHECK: status {{1[05]}}, null: Invalid
  show(llvm_spirv_to_llvm(spirv, 28 + 2, NULL, NULL, 0));
  // CHECK: status 10, null: InvalidModule:
  show(llvm_spirv_list_constants("not SPIR-V at all, this", 24));

  // CHECK: status 0, data:
  // CHECK-DAG: OpEntryPoint Kernel {{.*}} "k"
  // CHECK-DAG: OpEntryPoint Kernel {{.*}} "other"
  // CHECK-DAG: SpecId 2
  const char *other = TRIPLE "define spir_kernel void @other() { ret void }";
  llvm_spirv_input inputs[] = {
      {"k.spv", spirv, size}, {"other.ll", other, strlen(other)}, {NULL, spirv, size}};
  show(llvm_spirv_link(inputs, 2, "--spirv-tools-dis"));
  // CHECK: status 27, null: LinkError: the kernel 'k' is defined twice: in k.spv and in <input 2>
  show(llvm_spirv_link(inputs, 3, NULL));
  // CHECK: status 255, null: There is nothing to link
  show(llvm_spirv_link(NULL, 0, NULL));

  // CHECK: missing: SPV_INTEL_function_pointers{{$}}
  const char *indirect = TRIPLE "define void @f(ptr %p) { call void %p() ret void }";
  llvm_spirv_result *refusal = llvm_spirv_to_spirv(indirect, strlen(indirect), NULL);
  printf("missing: %s\n", llvm_spirv_missing_extensions(refusal));
  llvm_spirv_free(refusal);

  llvm_spirv_free(NULL);
  return 0;
}
