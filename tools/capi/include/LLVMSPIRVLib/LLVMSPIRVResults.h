// The C library's results as streams and strings.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef LLVM_SPIRV_ADAPTER_RESULTS_H
#define LLVM_SPIRV_ADAPTER_RESULTS_H

#include "../llvm-spirv.h"

#include <istream>
#include <memory>
#include <ostream>
#include <sstream>
#include <string>

namespace SPIRV::adapter {

using Result = std::unique_ptr<llvm_spirv_result, decltype(&llvm_spirv_free)>;

inline Result own(llvm_spirv_result *Raw) { return {Raw, llvm_spirv_free}; }

inline std::string textOf(const Result &R) { return {static_cast<const char *>(R->data), R->size}; }

// Goes to the stream's buffer, so that no state of the stream can throw.
inline std::string readAll(std::istream &In) {
  std::string All;
  char Piece[4096];
  while (std::streamsize Count = In.rdbuf() ? In.rdbuf()->sgetn(Piece, sizeof Piece) : 0)
    All.append(Piece, size_t(Count));
  return All;
}

// Mesa appends its own text to a message, so each ends with a newline.
inline bool fail(std::string &Error, const std::string &Why) {
  Error = Why + "\n";
  return false;
}

// A driver's user has no command line, so advice about flags is left out.
inline bool fail(std::string &Error, const Result &R) {
  std::string Why = R->message;
  if (size_t Help = Why.rfind("\n  help: "); Help != Why.npos && Why.find("--", Help) != Why.npos)
    Why.erase(Help);
  if (const char *Missing = llvm_spirv_missing_extensions(R.get()); *Missing)
    Why += std::string("\n  the module needs: ") + Missing;
  return fail(Error, Why);
}

inline bool deliver(const Result &R, std::ostream &Out, std::string &Error) {
  if (R->status)
    return fail(Error, R);
  return Out.write(static_cast<const char *>(R->data), std::streamsize(R->size)) ||
         fail(Error, "cannot write the SPIR-V to its stream");
}

// Callers names the caller's LLVM.
inline bool failForOtherLlvm(std::string &Error, const std::string &Callers) {
  return fail(Error, std::string("this LLVMSPIRVLib is for LLVM ") + llvm_spirv_llvm_version() +
                         ", but its caller uses " + Callers + "; install the build for that version");
}

} // namespace SPIRV::adapter

#endif
