// Usage: igc SPIRV

#include <LLVMSPIRVLib.h>
#include <llvm/Support/raw_ostream.h>

#include <fstream>

using namespace llvm;
using namespace SPIRV;

static bool report(const char *Path) {
  std::ifstream In(Path, std::ios::binary);
  int Code = -1;
  std::optional<SPIRVModuleReport> Report = getSpirvReport(In, Code);
  if (!Report || Code) {
    outs() << "no report: " << Code << ", " << getErrorMessage(Code) << "\n";
    return false;
  }
  SPIRVModuleTextReport Text = formatSpirvReport(*Report);
  outs() << "SPIR-V " << Text.Version << ", " << Text.AddrModel << " (" << Report->AddrModel << "), "
         << Text.MemoryModel << " (" << Report->MemoryModel << ")\n";
  for (size_t I = 0; I != Text.Capabilities.size(); ++I)
    outs() << "capability " << Text.Capabilities[I] << " (" << Report->Capabilities[I] << ")\n";
  for (const std::string &Name : Text.Extensions)
    outs() << "extension " << Name << "\n";
  for (const std::string &Name : Text.ExtendedInstructionSets)
    outs() << "import " << Name << "\n";
  return true;
}

int main(int, char **Paths) {
  if (!report(Paths[1]))
    return 1;
  TranslatorOpts Options;
  Options.enableAllExtensions();
  Options.enableGenArgNameMD();
  Options.setDesiredBIsRepresentation(BIsRepresentation::SPIRVFriendlyIR);
  Options.setPreserveOCLKernelArgTypeMetadataThroughString(true);
  Options.setEmitFunctionPtrAddrSpace(true);
  Options.setPreserveAuxData(true);
  LLVMContext Context;
  std::ifstream In(Paths[1], std::ios::binary);
  Module *M;
  std::string Error;
  if (!readSpirv(Context, Options, In, M, Error)) {
    outs() << "not read: " << Error;
    return 1;
  }
  outs() << *std::unique_ptr<Module>(M);
}
