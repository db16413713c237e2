// What a module of another program needs before and after a translation. host.rs declares these.

#include "llvm/Config/llvm-config.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/Error.h"

#include <cstring>

using namespace llvm;

extern "C" {

bool ir_materialize(Module *M, char **Why) {
  Error Problem = M->materializeAll();
  if (!Problem)
    return true;
  *Why = strdup(toString(std::move(Problem)).c_str());
  return false;
}

#if LLVM_VERSION_MAJOR >= 21
void ir_use_debug_records(Module *) {}
void ir_use_default_debug_form(Module *) {}
#else
void ir_use_debug_records(Module *M) { M->setIsNewDbgInfoFormat(true); }
void ir_use_default_debug_form(Module *M) { M->setIsNewDbgInfoFormat(Module("", M->getContext()).IsNewDbgInfoFormat); }
#endif
}
