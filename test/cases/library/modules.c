// The C library's calls on modules work where it shares the caller's LLVM, and else fail.
// REQUIRES: library
// RUN: clang --target=spir64 -cl-std=CL2.0 -O2 -emit-llvm -c %S/Inputs/scale.cl -o %t.bc
// RUN: cc -Wall -Werror %s %{c} %{llvm} -o %t
// RUN: %t < %t.bc | FileCheck %s --check-prefix=%if shared-llvm %{SHARED%} %else %{PRIVATE%}

// PRIVATE:      shares 0, private 1
// PRIVATE-NEXT: status 255: this build of the library has an LLVM of its own

// SHARED:      shares 1, private 0
// SHARED-NEXT: status 0:
// SHARED-NEXT: unchanged 1
// SHARED-NEXT: same bytes 1, unchanged 0
// SHARED:      define spir_kernel void @scale(
// SHARED:      @_Z13get_global_idj(i32 0)
// SHARED:      cut off: status 10, no module 1
// SHARED-NEXT: null: a pointer is null
// SHARED-NEXT: mode: a module can only be translated to SPIR-V, or with -s

#include <llvm-c/BitReader.h>
#include <llvm-c/Core.h>
#include <llvm-spirv-module.h>
#include <stdio.h>
#include <string.h>

int main(void) {
  LLVMContextRef context = LLVMContextCreate();
  LLVMMemoryBufferRef bitcode;
  LLVMModuleRef module, back;
  char *why;
  if (LLVMCreateMemoryBufferWithSTDIN(&bitcode, &why) || LLVMParseBitcodeInContext2(context, bitcode, &module))
    return 1;
  const char *before = LLVMPrintModuleToString(module);

  printf("shares %d, private %d\n", llvm_spirv_shares_llvm(LLVMContextCreate), llvm_spirv_has_private_llvm());
  llvm_spirv_result *copied = llvm_spirv_module_to_spirv(module, NULL);
  printf("status %d: %s\n", copied->status, copied->message);
  if (copied->status)
    return 0;
  printf("unchanged %d\n", !strcmp(before, LLVMPrintModuleToString(module)));
  llvm_spirv_result *spirv = llvm_spirv_module_into_spirv(module, "");
  printf("same bytes %d, unchanged %d\n", spirv->size == copied->size && !memcmp(spirv->data, copied->data, spirv->size),
         !strcmp(before, LLVMPrintModuleToString(module)));

  llvm_spirv_to_module(context, spirv->data, spirv->size, "--spirv-target-env=CL2.0", NULL, 0, &back);
  puts(LLVMPrintModuleToString(back));
  int status = llvm_spirv_to_module(context, spirv->data, 22, NULL, NULL, 0, &back)->status;
  printf("cut off: status %d, no module %d\n", status, !back);
  printf("null: %s\n", llvm_spirv_module_to_spirv(NULL, NULL)->message);
  printf("mode: %s\n", llvm_spirv_module_to_spirv(module, "--to-text")->message);
  LLVMContextDispose(context);
}
