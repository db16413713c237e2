#include <llvm-spirv.h>
#include <stdio.h>

int main(void) { return printf("llvm-spirv %s\n", llvm_spirv_version()) < 0; }
