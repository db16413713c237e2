// libLLVMSPIRVLib for clients that are compiled against our own headers.

#define LLVM_SPIRV_CALL __attribute__((visibility("default")))
#include <LLVMSPIRVLib.h>
