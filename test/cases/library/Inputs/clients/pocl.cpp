// Usage: pocl BITCODE OUTPUT SPIRV-WITH-CONSTANTS

#include <LLVMSPIRVLib.h>
#include <llvm/IRReader/IRReader.h>
#include <llvm/Support/SourceMgr.h>

#include <fstream>

using namespace llvm;
using namespace SPIRV;

static TranslatorOpts options() {
  std::map<std::string, ExtensionID> ByName;
#define EXT(Name) ByName[#Name] = ExtensionID::Name;
#include <LLVMSPIRVExtensions.inc>
#undef EXT
  TranslatorOpts Options(VersionNumber::NEWEST, {{ByName.at("SPV_KHR_no_integer_wrap_decoration"), true}});
  Options.setDesiredBIsRepresentation(BIsRepresentation::OpenCL20);
#ifdef HAS_ERROR_HANDLING
  Options.setErrorHandlingKind(SPIRVDbgErrorHandlingKinds::Ignore);
#endif
  return Options;
}

static bool show(const char *Path, const TranslatorOpts &Options, std::string &Error) {
  LLVMContext Context;
  std::ifstream In(Path, std::ios::binary);
  Module *M;
  if (!readSpirv(Context, Options, In, M, Error))
    return false;
  outs() << *std::unique_ptr<Module>(M);
  return true;
}

int main(int, char **Paths) {
  LLVMContext Context;
  SMDiagnostic Problem;
  auto M = parseIRFile(Paths[1], Problem, Context);
  TranslatorOpts Options = options();
  std::string Error;
  std::ofstream Out(Paths[2], std::ios::binary);
  bool Done = writeSpirv(M.get(), Options, Out, Error) && Out.flush() && show(Paths[2], Options, Error);

  std::ifstream In(Paths[3], std::ios::binary);
  std::vector<SpecConstInfoTy> Constants;
#ifdef HAS_ERROR_HANDLING
  Done = Done && getSpecConstInfo(In, Options, Constants);
#else
  Done = Done && getSpecConstInfo(In, Constants);
#endif
  for (const auto &Constant : Constants)
    outs() << "constant " << Constant.ID << ", " << Constant.Size << " bytes\n";
  Options.setSpecConst(1, 42);
  Options.setSpecConst(2, 0x3fc00000);
  Done = Done && show(Paths[3], Options, Error);
  errs() << Error;
  return !Done;
}
