// The calls of Khronos's C++ library that drivers make, over the C library. Link with LLVMSPIRVLib
// or with llvm_spirv_c, in the build for the caller's major version of LLVM.
//
// If the library shares the caller's LLVM, it works on the caller's modules. Otherwise they cross
// as bitcode.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef LLVM_SPIRV_ADAPTER_LIB_H
#define LLVM_SPIRV_ADAPTER_LIB_H

#include "../llvm-spirv-module.h"
#include "LLVMSPIRVOpts.h"
#include "LLVMSPIRVResults.h"

#include <llvm-c/Core.h>
#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/Config/llvm-config.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/raw_ostream.h>

#include <cstdlib>

// The library defines this otherwise, and so exports the calls.
#ifndef LLVM_SPIRV_CALL
#define LLVM_SPIRV_CALL inline
#endif

namespace SPIRV {

struct SPIRVModuleReport {
  VersionNumber Version;
  uint32_t MemoryModel, AddrModel;
  std::vector<std::string> Extensions, ExtendedInstructionSets;
  std::vector<uint32_t> Capabilities;
};

// The same, with a name for each number.
struct SPIRVModuleTextReport {
  std::string Version, MemoryModel, AddrModel;
  std::vector<std::string> Extensions, ExtendedInstructionSets, Capabilities;
};

namespace adapter {

inline TranslatorOpts withAllExtensions() {
  TranslatorOpts Options;
  Options.enableAllExtensions();
  return Options;
}

// False if the library has loaded another version of LLVM into the caller's process.
inline bool checkLlvm(std::string &Error) {
  return llvm_spirv_has_private_llvm() || std::atoi(llvm_spirv_llvm_version()) == LLVM_VERSION_MAJOR ||
         failForOtherLlvm(Error, "LLVM " LLVM_VERSION_STRING);
}

} // namespace adapter
} // namespace SPIRV

namespace llvm {

struct SpecConstInfoTy {
  uint32_t ID;
  uint32_t Size;    // in bytes
  std::string Type; // such as "i1", "i32" or "f64"
};

// Translates M, which stays as it is. On failure, sets Error and writes nothing.
LLVM_SPIRV_CALL bool writeSpirv(const Module *M, const SPIRV::TranslatorOpts &Options, std::ostream &Out,
                                std::string &Error) {
  using namespace SPIRV::adapter;
  if (!checkLlvm(Error))
    return false;
  std::string Flags = Options.forwardFlags();
  if (llvm_spirv_shares_llvm(LLVMContextCreate))
    return deliver(own(llvm_spirv_module_to_spirv(wrap(M), Flags.c_str())), Out, Error);
  SmallVector<char, 0> Bitcode;
  raw_svector_ostream Stream(Bitcode);
  WriteBitcodeToFile(*M, Stream);
  return deliver(own(llvm_spirv_to_spirv(Bitcode.data(), Bitcode.size(), Flags.c_str())), Out, Error);
}

// Translates the rest of In. The caller owns M. On failure, sets Error, and M is null.
LLVM_SPIRV_CALL bool readSpirv(LLVMContext &Context, const SPIRV::TranslatorOpts &Options, std::istream &In,
                               Module *&M, std::string &Error) {
  using namespace SPIRV::adapter;
  M = nullptr;
  if (!checkLlvm(Error))
    return false;
  std::string Words = readAll(In), Flags = Options.reverseFlags();
  const auto &Values = Options.specConstValues();
  if (llvm_spirv_shares_llvm(LLVMContextCreate)) {
    LLVMModuleRef Made;
    Result R = own(llvm_spirv_to_module(wrap(&Context), Words.data(), Words.size(), Flags.c_str(), Values.data(),
                                        Values.size(), &Made));
    M = unwrap(Made);
    return M || fail(Error, R);
  }
  Result R = own(llvm_spirv_to_llvm(Words.data(), Words.size(), Flags.c_str(), Values.data(), Values.size()));
  if (R->status)
    return fail(Error, R);
  StringRef Bitcode(static_cast<const char *>(R->data), R->size);
  auto Parsed = parseBitcodeFile(MemoryBufferRef(Bitcode, ""), Context);
  if (!Parsed)
    return fail(Error, toString(Parsed.takeError()));
  M = Parsed->release();
  return true;
}

// Without options, every extension is allowed.
LLVM_SPIRV_CALL bool writeSpirv(const Module *M, std::ostream &Out, std::string &Error) {
  return writeSpirv(M, SPIRV::adapter::withAllExtensions(), Out, Error);
}
LLVM_SPIRV_CALL bool readSpirv(LLVMContext &Context, std::istream &In, Module *&M, std::string &Error) {
  return readSpirv(Context, SPIRV::adapter::withAllExtensions(), In, M, Error);
}

} // namespace llvm

#include "LLVMSPIRVQueries.h"

#endif
