// libLLVMSPIRVLib works on a host's modules, gives what the program gives, and leaves the host alone.
// REQUIRES: shared-llvm
// RUN: c++ -std=c++17 -I%{headers} %s -L%{libraries} -lLLVMSPIRVLib %{llvm} -o %t
// RUN: clang --target=spir64 -cl-std=CL2.0 -O2 -g -emit-llvm -c %S/Inputs/scale.cl -o %t.bc
// RUN: llvm-spirv %t.bc -o %t.program.spv --spirv-max-version=1.4 --spirv-preserve-auxdata
// RUN: %t %t.bc %t.spv 2>&1 | FileCheck %s
// RUN: cmp %t.spv %t.program.spv

// It exports no part of Rust's runtime, so a host that is written in Rust keeps its panic hook.
// RUN: llvm-nm -DC --defined-only %{libraries}/libLLVMSPIRVLib.so | FileCheck %s --check-prefix=EXPORTS
// RUN: llvm-nm -DC --defined-only %{libraries}/libLLVMSPIRVLib.so | not grep -Ev ' (llvm_spirv_|llvm::|SPIRV::)'
// EXPORTS: llvm::writeSpirv(

#include <LLVMSPIRVLib.h>
#include <llvm/AsmParser/Parser.h>
#include <llvm/IR/Verifier.h>
#include <llvm/IRReader/IRReader.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/SourceMgr.h>

#include <fstream>
#include <pthread.h>
#include <sstream>
#include <sys/resource.h>
#include <unistd.h>

using namespace llvm;
using namespace SPIRV;

static const char *Needy = R"(
target triple = "spir64"
declare spir_func float @_Z21__spirv_AtomicFAddEXTPU3AS1fiif(ptr addrspace(1), i32, i32, float)
declare spir_func i32 @_Z23intel_sub_group_shuffleij(i32, i32)
declare void @llvm.vendor.thing()
define spir_kernel void @k(ptr addrspace(1) %p) {
  call spir_func float @_Z21__spirv_AtomicFAddEXTPU3AS1fiif(ptr addrspace(1) %p, i32 1, i32 0, float 1.0)
  call spir_func i32 @_Z23intel_sub_group_shuffleij(i32 1, i32 2)
  call void @llvm.vendor.thing()
  ret void
})";

static void write(const char *What, const char *Source, const TranslatorOpts &Options) {
  LLVMContext Context;
  SMDiagnostic Problem;
  std::ostringstream Out;
  std::string Error;
  bool Done = writeSpirv(parseAssemblyString(Source, Problem, Context).get(), Options, Out, Error);
  outs() << What << ": " << Done << " " << Error << "end\n";
}

static void *work(void *Arguments) {
  char **Paths = static_cast<char **>(Arguments);
  LLVMContext Context;
  SMDiagnostic Problem;
  TranslatorOpts Options(VersionNumber::SPIRV_1_4);
  Options.setPreserveAuxData(true);
  Options.setAllowedToUseExtension(ExtensionID::SPV_KHR_non_semantic_info);
  std::stringstream Words;
  std::string Error;

  // A module that is read lazily, in a context that is set up as clang's is.
  // CHECK: written 1, names are discarded 1
  auto M = getLazyIRFileModule(Paths[1], Problem, Context);
  cantFail(M->materializeMetadata());
  cantFail(M->getFunction("scale")->materialize());
  Context.setDiscardValueNames(true);
  outs() << "written " << writeSpirv(M.get(), Options, Words, Error) << Error;
  outs() << ", names are discarded " << Context.shouldDiscardValueNames() << "\n";
  std::ofstream(Paths[2], std::ios::binary) << Words.str();

  // CHECK-NEXT: read 1, broken 0, debug information 1
  Module *Back;
  outs() << "read " << readSpirv(Context, Options, Words, Back, Error) << Error;
  outs() << ", broken " << verifyModule(*Back) << ", debug information " << !!Back->getFunction("scale")->getSubprogram()
         << "\n";
  delete Back;

  // CHECK-NEXT: read 0, Invalid{{Module|WordCount}}:
  std::istringstream Cut(Words.str().substr(0, 402));
  outs() << "read " << readSpirv(Context, Options, Cut, Back, Error) << ", " << Error;

  // A message names all that is missing, advises no flag, and ends with a newline.
  // CHECK: refused: 0 RequiresExtension:
  // CHECK-NOT: --
  // CHECK: the module needs: SPV_EXT_shader_atomic_float_add SPV_INTEL_subgroups{{$}}
  // CHECK-NEXT: {{^}}end
  Options.setSPIRVAllowUnknownIntrinsics({"llvm.other 'one'", "llvm.vendor"});
  write("refused", Needy, Options);
  // CHECK-NEXT: allowed: 1 end
  Options.enableAllExtensions();
  write("allowed", Needy, Options);
  // CHECK-NEXT: intrinsic: 0 InvalidFunctionCall:
  Options.setSPIRVAllowUnknownIntrinsics({"llvm.other"});
  write("intrinsic", Needy, Options);
  // CHECK: invalid: 0 InvalidLlvmModule:
  write("invalid", "define i32 @f() { %a = add i32 %a, 1 ret i32 %a }", Options);
  return nullptr;
}

// Leaves the process 64 MiB of address space beyond what it has.
static void limitMemory() {
  rlim_t Pages;
  std::ifstream("/proc/self/statm") >> Pages;
  rlimit Limit{Pages * getpagesize() + (64 << 20), RLIM_INFINITY};
  if (setrlimit(RLIMIT_AS, &Limit))
    abort();
}

int main(int, char **Paths) {
  limitMemory();
  pthread_attr_t Small;
  pthread_t Thread;
  pthread_attr_init(&Small);
  pthread_attr_setstacksize(&Small, 128 << 10);
  if (pthread_create(&Thread, &Small, work, Paths) || pthread_join(Thread, nullptr))
    return 1;

  // CHECK: options of LLVM that are set: none
  outs() << "options of LLVM that are set: ";
  for (auto &Entry : cl::getRegisteredOptions())
    if (Entry.second->getNumOccurrences())
      outs() << Entry.second->ArgStr << " ";
  outs() << "none\n";
}
