// A caller with another major version of LLVM gets an error, and its module is not touched.
// REQUIRES: shared-llvm, other-llvm
// RUN: c++ -std=c++17 -I%{headers} %s %{other-llvm} -L%{libraries} -lLLVMSPIRVLib -o %t
// RUN: %t | FileCheck %s
// CHECK: written 0: this LLVMSPIRVLib is for LLVM {{[0-9.]+}}, but its caller uses LLVM {{19|22}}
// CHECK-NEXT: read 0: this LLVMSPIRVLib is for LLVM

#include <LLVMSPIRVLib.h>
#include <llvm/IR/LLVMContext.h>
#include <llvm/Support/raw_ostream.h>

#include <sstream>

int main() {
  llvm::LLVMContext Context;
  llvm::Module Empty("empty", Context), *Read;
  std::stringstream Words;
  std::string Error;
  llvm::outs() << "written " << llvm::writeSpirv(&Empty, Words, Error) << ": " << Error;
  llvm::outs() << "read " << llvm::readSpirv(Context, Words, Read, Error) << ": " << Error;
}
