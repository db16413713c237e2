// LLVM's readers of text and of bitcode. shim.rs declares the call.

#include "llvm/Bitstream/BitstreamReader.h"
#include "llvm/IR/Module.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;

// The bitcode reader calls these inline functions of LLVM for every field. Naming them compiles
// them here, and a static link takes these copies. Debian's are slower: each calls the next, and
// checks a stack canary although it has no buffer there.
[[gnu::used]] static const auto Read = &SimpleBitstreamCursor::Read;
[[gnu::used]] static const auto ReadVBR = &SimpleBitstreamCursor::ReadVBR;
[[gnu::used]] static const auto ReadVBR64 = &SimpleBitstreamCursor::ReadVBR64;
[[gnu::used]] static const auto Advance = &BitstreamCursor::advance;

extern "C" Module *ir_parse(LLVMContext *C, const char *Bytes, size_t Length, const char *Name, char **Why) {
  SMDiagnostic Problem;
  auto M = parseIR(MemoryBufferRef(StringRef(Bytes, Length), Name), Problem, *C);
  if (!M) {
    std::string Text;
    raw_string_ostream Stream(Text);
    Problem.print(nullptr, Stream, false);
    *Why = strdup(Text.c_str());
  }
  return M.release();
}
