/* Translation of the caller's own LLVM modules, with no trip through bitcode.
 * SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
 *
 * These calls need a library that shares the caller's LLVM: ask llvm_spirv_shares_llvm first.
 * During a call, no other thread may use the context. No option of LLVM is changed. */

#ifndef LLVM_SPIRV_MODULE_H
#define LLVM_SPIRV_MODULE_H

#include "llvm-spirv.h"

#include <llvm-c/Types.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Whether the library uses the caller's very LLVM. Pass LLVMContextCreate, which is not called. */
int llvm_spirv_shares_llvm(LLVMContextRef (*create_context)(void));

/* Whether the library was built with an LLVM of its own. The calls below then fail. */
int llvm_spirv_has_private_llvm(void);

/* As llvm_spirv_to_spirv. It works on a copy, so the module stays as it is. */
llvm_spirv_result *llvm_spirv_module_to_spirv(LLVMModuleRef module, const char *flags);

/* The same, but faster: it rewrites the module, even if it fails. The caller still owns the module.
 * With "-s" the rewriting is all that happens, and the output is empty. */
llvm_spirv_result *llvm_spirv_module_into_spirv(LLVMModuleRef module, const char *flags);

/* As llvm_spirv_to_llvm, but the output is empty and *module is a new module in the context, which
 * the caller owns. On failure *module is null. */
llvm_spirv_result *llvm_spirv_to_module(LLVMContextRef context, const void *spirv, size_t size,
                                        const char *flags, const llvm_spirv_value *values,
                                        size_t count, LLVMModuleRef *module);

#ifdef __cplusplus
}
#endif

#endif
