// A program with its own LLVM makes the calls of Mesa, IGC and PoCL, on either library.
// REQUIRES: library
// RUN: spirv-as --target-env spv1.1 %S/Inputs/constants.spvasm -o %t.constants.spv
// RUN: c++ -std=c++17 -fno-exceptions -c %s %{adapter} %{llvm} -o %t.o
// RUN: c++ %t.o %{adapter} %{llvm} -o %t.shared
// RUN: %t.shared %t.constants.spv %t.spv | FileCheck %s
// RUN: spirv-val %t.spv
// RUN: c++ %t.o %{static} %{static-needs} %{llvm} -o %t.static
// RUN: %t.static %t.constants.spv %t.spv | FileCheck %s

#include <LLVMSPIRVLib/LLVMSPIRVLib.h>
#include <llvm/AsmParser/Parser.h>
#include <llvm/Support/SourceMgr.h>

#include <fstream>
#include <sstream>

using namespace llvm;
using namespace SPIRV;

static const char *Source = R"(
target triple = "spir64"
define spir_kernel void @add(ptr addrspace(1) %sum) {
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %term = uitofp i64 %id to float
  %old = call spir_func float @_Z21__spirv_AtomicFAddEXTPU3AS1fiif(ptr addrspace(1) %sum, i32 1, i32 0, float %term)
  ret void
}
declare spir_func i64 @_Z13get_global_idj(i32)
declare spir_func float @_Z21__spirv_AtomicFAddEXTPU3AS1fiif(ptr addrspace(1), i32, i32, float)
)";

static void read(const char *Path, const TranslatorOpts &Options) {
  LLVMContext Context;
  std::ifstream In(Path, std::ios::binary);
  Module *M;
  std::string Error;
  if (readSpirv(Context, Options, In, M, Error))
    outs() << *std::unique_ptr<Module>(M);
  else
    outs() << "not read: " << Error << "\n";
}

int main(int, char **Arguments) {
  const char *WithConstants = Arguments[1], *Written = Arguments[2];
  LLVMContext Context;
  SMDiagnostic Problem;
  auto M = parseAssemblyString(Source, Problem, Context);
  std::string Error;

  // CHECK: written 0, 0 bytes: RequiresExtension:
  // CHECK-NEXT: SPV_EXT_shader_atomic_float_add
  std::ostringstream Refused;
  outs() << "written " << writeSpirv(M.get(), TranslatorOpts(), Refused, Error) << ", "
         << Refused.str().size() << " bytes: " << Error << "\n";

  // CHECK: written 1
  std::map<std::string, ExtensionID> ByName;
#define EXT(Name) ByName[#Name] = ExtensionID::Name;
#include <LLVMSPIRVLib/LLVMSPIRVExtensions.inc>
#undef EXT
  TranslatorOpts::ExtensionsStatusMap Allowed;
  Allowed[ByName.at("SPV_EXT_shader_atomic_float_add")] = true;
  TranslatorOpts Options(VersionNumber::SPIRV_1_2, Allowed);
  Options.setPreserveOCLKernelArgTypeMetadataThroughString(true);
  Options.setErrorHandlingKind(SPIRVDbgErrorHandlingKinds::Exit);
  {
    std::ofstream Out(Written, std::ios::binary);
    outs() << "written " << writeSpirv(M.get(), Options, Out, Error) << "\n";
  }

  // CHECK: define spir_kernel void @add({{.*}} !kernel_arg_name
  // CHECK: call spir_func i64 @_Z13get_global_idj(i32 0)
  Options.setDesiredBIsRepresentation(BIsRepresentation::OpenCL20);
  Options.enableGenArgNameMD();
  read(Written, Options);

  // CHECK: call spir_func i64 @_Z33__spirv_BuiltInGlobalInvocationIdi(i32 0)
  TranslatorOpts Friendly;
  Friendly.enableAllExtensions();
  Friendly.setDesiredBIsRepresentation(BIsRepresentation::SPIRVFriendlyIR);
  read(Written, Friendly);

  // CHECK: target datalayout = "{{.*}}-A5-P2{{(-G1)?}}"
  // CHECK: define spir_kernel void @add(ptr addrspace(7) %sum) addrspace(2)
  TranslatorOpts Mapped = Friendly;
  Mapped.setAddrSpaceMap({5, 7, 2, 3, 4, 5, 6, 7, 8, 9});
  Mapped.setFunctionProgramAddrSpace(2);
  read(Written, Mapped);

  // CHECK: not read: {{.*}}SPV_EXT_shader_atomic_float_add
  read(Written, TranslatorOpts());
  // CHECK: not read: {{.*}}version
  read(WithConstants, TranslatorOpts(VersionNumber::SPIRV_1_0));

  // CHECK: constant 1, 4 bytes, i32
  // CHECK-NEXT: constant 2, 4 bytes, f32
  // CHECK-NEXT: listed 0
  std::ifstream In(WithConstants, std::ios::binary);
  std::vector<SpecConstInfoTy> Constants;
  if (getSpecConstInfo(In, Constants))
    for (const auto &C : Constants)
      outs() << "constant " << C.ID << ", " << C.Size << " bytes, " << C.Type << "\n";
  outs() << "listed " << getSpecConstInfo(In, Constants) << "\n";

  // CHECK: store i32 42,
  Friendly.setSpecConst(1, 42);
  read(WithConstants, Friendly);
}
