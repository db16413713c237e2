// The calls of Khronos's C++ library that drivers make, over llvm-spirv.h. Modules cross as
// bitcode, so the caller keeps its own LLVM, which has the same major version as the library's.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef LLVM_SPIRV_ADAPTER_LIB_H
#define LLVM_SPIRV_ADAPTER_LIB_H

#include "LLVMSPIRVOpts.h"

#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/raw_ostream.h>

#include <istream>
#include <iterator>
#include <memory>
#include <ostream>

namespace SPIRV::adapter {

using Result = std::unique_ptr<llvm_spirv_result, decltype(&llvm_spirv_free)>;

inline Result own(llvm_spirv_result *Raw) { return {Raw, llvm_spirv_free}; }

inline std::string readAll(std::istream &In) { return {std::istreambuf_iterator<char>(In), {}}; }

inline bool fail(std::string &Error, std::string Why) {
  Error = std::move(Why);
  return false;
}

inline TranslatorOpts withAllExtensions() {
  TranslatorOpts Options;
  Options.enableAllExtensions();
  return Options;
}

} // namespace SPIRV::adapter

namespace llvm {

// Translates M, which stays as it is. On failure, sets Error and writes nothing.
inline bool writeSpirv(const Module *M, const SPIRV::TranslatorOpts &Options, std::ostream &Out,
                       std::string &Error) {
  using namespace SPIRV::adapter;
  SmallVector<char, 0> Bitcode;
  raw_svector_ostream Stream(Bitcode);
  WriteBitcodeToFile(*M, Stream);
  Result R = own(llvm_spirv_to_spirv(Bitcode.data(), Bitcode.size(), Options.forwardFlags().c_str()));
  if (R->status)
    return fail(Error, R->message);
  return Out.write(static_cast<const char *>(R->data), std::streamsize(R->size)) ||
         fail(Error, "cannot write the SPIR-V to its stream");
}

// Translates the rest of In. The caller owns M. On failure, sets Error, and M is null.
inline bool readSpirv(LLVMContext &Context, const SPIRV::TranslatorOpts &Options, std::istream &In,
                      Module *&M, std::string &Error) {
  using namespace SPIRV::adapter;
  M = nullptr;
  std::string Words = readAll(In);
  const auto &Values = Options.specConstValues();
  Result R = own(llvm_spirv_to_llvm(Words.data(), Words.size(), Options.reverseFlags().c_str(),
                                    Values.data(), Values.size()));
  if (R->status)
    return fail(Error, R->message);
  StringRef Bitcode(static_cast<const char *>(R->data), R->size);
  auto Parsed = parseBitcodeFile(MemoryBufferRef(Bitcode, ""), Context);
  if (!Parsed)
    return fail(Error, toString(Parsed.takeError()));
  M = Parsed->release();
  return true;
}

// Without options, every extension is allowed.
inline bool writeSpirv(const Module *M, std::ostream &Out, std::string &Error) {
  return writeSpirv(M, SPIRV::adapter::withAllExtensions(), Out, Error);
}
inline bool readSpirv(LLVMContext &Context, std::istream &In, Module *&M, std::string &Error) {
  return readSpirv(Context, SPIRV::adapter::withAllExtensions(), In, M, Error);
}

struct SpecConstInfoTy {
  uint32_t ID;
  uint32_t Size;    // in bytes
  std::string Type; // such as "i1", "i32" or "f64"
};

// Appends the specialisation constants of the module in In. False if it cannot be read.
inline bool getSpecConstInfo(std::istream &In, std::vector<SpecConstInfoTy> &Constants) {
  using namespace SPIRV::adapter;
  std::string Words = readAll(In);
  Result R = own(llvm_spirv_list_constants(Words.data(), Words.size()));
  auto *First = static_cast<const llvm_spirv_constant *>(R->data);
  for (auto *C = First; C != First + R->size / sizeof *C; ++C)
    Constants.push_back({C->id, (C->width + 7) / 8, (C->is_float ? "f" : "i") + std::to_string(C->width)});
  return R->status == 0;
}

// No option changes which constants a module has.
inline bool getSpecConstInfo(std::istream &In, const SPIRV::TranslatorOpts &,
                             std::vector<SpecConstInfoTy> &Constants) {
  return getSpecConstInfo(In, Constants);
}

} // namespace llvm

#endif
