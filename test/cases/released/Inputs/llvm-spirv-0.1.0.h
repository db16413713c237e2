/* The declarations of version 0.1.0, as programs that are already compiled know them. Never edit. */

#ifndef LLVM_SPIRV_H
#define LLVM_SPIRV_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define LLVM_SPIRV_INTERNAL_ERROR 101

typedef struct llvm_spirv_constant {
  uint32_t id;
  uint32_t width;
  uint32_t is_float;
} llvm_spirv_constant;

typedef struct llvm_spirv_value {
  uint32_t id;
  uint64_t bits;
} llvm_spirv_value;

typedef struct llvm_spirv_result {
  int status;
  const char *message;
  const void *data;
  size_t size;
} llvm_spirv_result;

llvm_spirv_result *llvm_spirv_to_spirv(const void *ir, size_t size, const char *flags);

llvm_spirv_result *llvm_spirv_to_llvm(const void *spirv, size_t size, const char *flags,
                                      const llvm_spirv_value *values, size_t count);

llvm_spirv_result *llvm_spirv_list_constants(const void *spirv, size_t size);

void llvm_spirv_free(llvm_spirv_result *result);

const char *llvm_spirv_version(void);

const char *llvm_spirv_llvm_version(void);

#ifdef __cplusplus
}
#endif

#endif
