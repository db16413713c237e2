// A C++ program that makes each call of version 0.1.0's adapter.
// REQUIRES: library
// RUN: spirv-as --target-env spv1.1 %S/../library/Inputs/constants.spvasm -o %t.spv
// RUN: c++ -std=c++17 %s %{adapter} %{llvm} -o %t
// RUN: %t < %t.spv | FileCheck %s

#include <LLVMSPIRVLib/LLVMSPIRVLib.h>

#include <iostream>
#include <sstream>

using namespace SPIRV;

int main() {
  TranslatorOpts Options(VersionNumber::SPIRV_1_4, TranslatorOpts::ExtensionsStatusMap());
  Options.enableAllExtensions();
  Options.setAllowedToUseExtension(ExtensionID::SPV_KHR_untyped_pointers, false);
  Options.setSpecConst(1, 77);
  Options.setDesiredBIsRepresentation(BIsRepresentation::OpenCL20);
  Options.setFPContractMode(FPContractMode::Off);
  Options.setMemToRegEnabled(true);
  Options.setGenKernelArgNameMDEnabled(false);
  Options.enableGenArgNameMD();
  Options.setPreserveAuxData(false);
  Options.setPreserveOCLKernelArgTypeMetadataThroughString(true);
  Options.setErrorHandlingKind(SPIRVDbgErrorHandlingKinds::Ignore);
  Options.addFlags("--spirv-tools-dis");
  // CHECK: 1 0
  llvm::outs() << (Options.getMaxVersion() == VersionNumber::SPIRV_1_4) << " "
               << Options.isAllowedToUseExtension(ExtensionID::SPV_KHR_untyped_pointers) << "\n";

  std::stringstream Input;
  Input << std::cin.rdbuf();
  std::istringstream Listed(Input.str());
  std::vector<llvm::SpecConstInfoTy> Constants;
  // CHECK-NEXT: 1 2 f32
  llvm::outs() << llvm::getSpecConstInfo(Listed, Constants) << " " << Constants.at(1).ID << " "
               << Constants.at(1).Type << "\n";

  TranslatorOpts Reading;
  Reading.setSpecConst(1, 77);
  llvm::LLVMContext Context;
  llvm::Module *Module;
  std::string Error;
  std::ostringstream Output;
  if (!llvm::readSpirv(Context, Reading, Input, Module, Error) ||
      !llvm::writeSpirv(Module, Options, Output, Error)) {
    std::cerr << Error;
    return 1;
  }
  // CHECK: OpExecutionMode {{.*}} ContractionOff
  // CHECK: OpConstant %uint 77
  llvm::outs() << Output.str();
}
