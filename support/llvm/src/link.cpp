// LLVM's mover of modules, which the C API lacks. link.rs declares these functions.

#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/TypeFinder.h"
#include "llvm/Linker/IRMover.h"
#include "llvm/Support/Error.h"

using namespace llvm;

namespace {
struct Collector : DiagnosticHandler {
  raw_ostream &Stream;
  Collector(raw_ostream &Stream) : Stream(Stream) {}
  bool handleDiagnostics(const DiagnosticInfo &Info) override {
    DiagnosticPrinterRawOStream Printer(Stream);
    Info.print(Printer);
    Stream << "\n";
    return true;
  }
};
} // namespace

extern "C" {

IRMover *ir_linker_new(Module *M) { return new IRMover(*M); }
void ir_linker_free(IRMover *Mover) { delete Mover; }

// Frees Source. The result is empty, unless LLVM has an error or a warning.
char *ir_linker_add(IRMover *Mover, Module *Source, Value **Skipped, size_t Count) {
  SmallPtrSet<Value *, 16> IsSkipped(Skipped, Skipped + Count);
  std::vector<GlobalValue *> Moved;
  for (GlobalValue &G : Source->global_values())
    if (!G.isDeclaration() && !IsSkipped.contains(&G))
      Moved.push_back(&G);

  std::string Text;
  raw_string_ostream Stream(Text);
  LLVMContext &C = Source->getContext();
  auto Earlier = C.getDiagnosticHandler();
  C.setDiagnosticHandler(std::make_unique<Collector>(Stream));
  if (Error Problem = Mover->move(std::unique_ptr<Module>(Source), Moved, nullptr, false))
    Stream << toString(std::move(Problem));
  C.setDiagnosticHandler(std::move(Earlier));
  return strdup(Text.c_str());
}

void ir_copy_target(Module *To, Module *From) {
  // LLVM 19 empties a layout that is assigned to itself.
  if (To == From)
    return;
  To->setTargetTriple(From->getTargetTriple());
  To->setDataLayout(From->getDataLayout());
}

void ir_for_each_struct(Module *M, void (*Visit)(void *, Type *), void *State) {
  TypeFinder Finder;
  Finder.run(*M, false);
  for (StructType *T : Finder)
    Visit(State, T);
}
}
