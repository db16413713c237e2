/* Translation between LLVM IR and OpenCL SPIR-V: bytes in, bytes out.
 * SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
 *
 * Any thread may call any function at any time. Nothing is printed, and no file is touched. */

#ifndef LLVM_SPIRV_H
#define LLVM_SPIRV_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The status of a fault in this library, as opposed to one in the input. */
#define LLVM_SPIRV_INTERNAL_ERROR 101

/* A specialisation constant of a module. */
typedef struct llvm_spirv_constant {
  uint32_t id;       /* its SpecId */
  uint32_t width;    /* in bits; 1 for a Boolean */
  uint32_t is_float; /* 0 or 1 */
} llvm_spirv_constant;

/* A value for a specialisation constant. */
typedef struct llvm_spirv_value {
  uint32_t id;
  uint64_t bits; /* the bit pattern, in the low bits */
} llvm_spirv_value;

/* One of the modules that llvm_spirv_link joins. */
typedef struct llvm_spirv_input {
  const char *name; /* what messages call it; may be null */
  const void *data; /* LLVM IR or SPIR-V, in any form */
  size_t size;      /* in bytes */
} llvm_spirv_input;

/* What each call returns; never null. Give it to llvm_spirv_free. */
typedef struct llvm_spirv_result {
  int status;          /* 0, or the exit status that the llvm-spirv program would have */
  const char *message; /* the error; on success, any warnings; UTF-8, never null */
  const void *data;    /* the output, aligned to 8 bytes; null on failure */
  size_t size;         /* in bytes */
} llvm_spirv_result;

/* Translates LLVM bitcode or text to SPIR-V. `flags` are those of the program, in one string and
 * quoted as for a shell, such as "--spirv-max-version=1.2 --spirv-ext=+all". It may be null. */
llvm_spirv_result *llvm_spirv_to_spirv(const void *ir, size_t size, const char *flags);

/* Translates SPIR-V to LLVM bitcode, or with "-S" to text. A value for a constant that the module
 * lacks is ignored. `values` may be null if `count` is 0. */
llvm_spirv_result *llvm_spirv_to_llvm(const void *spirv, size_t size, const char *flags,
                                      const llvm_spirv_value *values, size_t count);

/* Joins LLVM IR and SPIR-V into one SPIR-V module, as --link does. `flags` apply to the result, and
 * are as for llvm_spirv_to_spirv. The status is 27 if the inputs do not fit together. */
llvm_spirv_result *llvm_spirv_link(const llvm_spirv_input *inputs, size_t count, const char *flags);

/* All the extensions that a failed call needed and its flags did not allow, with a space between
 * two names; otherwise "". The text lives as long as the result. */
const char *llvm_spirv_missing_extensions(const llvm_spirv_result *result);

/* Lists a module's specialisation constants: the output is an array of llvm_spirv_constant. */
llvm_spirv_result *llvm_spirv_list_constants(const void *spirv, size_t size);

/* Lists what a module declares. The output is lines of a key, a space and a value. One line each of
 * "version", "addressing" and "memory", and any number of "capability", have SPIR-V's numbers;
 * "extension" and "import" have names. The status is 19 for a wrong magic number, 20 for an
 * unknown version and 21 for a missing memory model. */
llvm_spirv_result *llvm_spirv_list_declarations(const void *spirv, size_t size);

/* The name of a number, as the output and with no NUL. `kind` is one of the four keys above that
 * have numbers, or "status" for a status of llvm_spirv_list_declarations. */
llvm_spirv_result *llvm_spirv_name(const char *kind, uint32_t number);

/* Whether --spirv-ext takes this name. */
int llvm_spirv_knows_extension(const char *name);

/* Frees a result, with its message and data. Null is allowed. */
void llvm_spirv_free(llvm_spirv_result *result);

/* The library's version, such as "0.1.0". */
const char *llvm_spirv_version(void);

/* The version of its LLVM, such as "22.1.8": the newest IR that it reads, and the IR it writes. */
const char *llvm_spirv_llvm_version(void);

#ifdef __cplusplus
}
#endif

#endif
