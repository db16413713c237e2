// The options of the C++ adapter, under the names that users of Khronos's library know.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef LLVM_SPIRV_ADAPTER_OPTS_H
#define LLVM_SPIRV_ADAPTER_OPTS_H

#include <llvm-spirv.h>

#include <array>
#include <cstdint>
#include <iterator>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace SPIRV {

// PoCL's build reads the line with MaximumVersion as text.
enum class VersionNumber : uint32_t {
  SPIRV_1_0 = 0x10000,
  SPIRV_1_1 = 0x10100,
  SPIRV_1_2 = 0x10200,
  SPIRV_1_3 = 0x10300,
  SPIRV_1_4 = 0x10400,
  SPIRV_1_5 = 0x10500,
  SPIRV_1_6 = 0x10600,
  MinimumVersion = SPIRV_1_0,
  MaximumVersion = SPIRV_1_6
};

enum class ExtensionID : uint32_t {
  First,
#define EXT(Name) Name,
#include "LLVMSPIRVExtensions.inc"
#undef EXT
  Last
};

enum class BIsRepresentation : uint32_t { OpenCL12, OpenCL20, SPIRVFriendlyIR };
enum class FPContractMode : uint32_t { On, Off, Fast };
enum class SPIRVDbgErrorHandlingKinds { Abort, Exit, Ignore };

enum SPIRAddressSpace : uint32_t {
  SPIRAS_Private,
  SPIRAS_Global,
  SPIRAS_Constant,
  SPIRAS_Local,
  SPIRAS_Generic,
  SPIRAS_GlobalDevice,
  SPIRAS_GlobalHost,
  SPIRAS_Input,
  SPIRAS_Output,
  SPIRAS_CodeSectionINTEL,
  SPIRAS_Count
};
using AddrSpaceMap = std::array<uint32_t, SPIRAS_Count>;

class TranslatorOpts {
public:
  using ExtensionsStatusMap = std::map<ExtensionID, std::optional<bool>>;

  // The newest version, and no extension.
  TranslatorOpts() = default;
  TranslatorOpts(VersionNumber Max, const ExtensionsStatusMap &Allowed = {})
      : MaxVersion(Max), Extensions(Allowed) {}

  VersionNumber getMaxVersion() const { return MaxVersion; }

  bool isAllowedToUseExtension(ExtensionID Id) const {
    auto Found = Extensions.find(Id);
    return Found == Extensions.end() ? AllExtensions : Found->second.value_or(false);
  }
  void setAllowedToUseExtension(ExtensionID Id, bool Allow = true) { Extensions[Id] = Allow; }
  // As --spirv-ext=+all, which names no extension.
  void enableAllExtensions() {
    AllExtensions = true;
    for (auto It = Extensions.begin(); It != Extensions.end();)
      It = It->second.value_or(false) ? std::next(It) : Extensions.erase(It);
  }

  void setSpecConst(uint32_t Id, uint64_t Bits) { Values.push_back({Id, Bits}); }
  void setDesiredBIsRepresentation(BIsRepresentation Form) { Builtins = Form; }
  void setFPContractMode(FPContractMode Mode) { Contraction = Mode; }
  void setMemToRegEnabled(bool On) { Mem2Reg = On; }
  void setGenKernelArgNameMDEnabled(bool On) { ArgNames = On; }
  void enableGenArgNameMD() { ArgNames = true; }
  void setPreserveAuxData(bool On) { AuxData = On; }
  void setPreserveOCLKernelArgTypeMetadataThroughString(bool On) { ArgTypeStrings = On; }

  // The numbers that address spaces get in the LLVM IR that readSpirv gives.
  void setAddrSpaceMap(AddrSpaceMap Map) { Spaces = Map; }
  const AddrSpaceMap *getAddrSpaceMap() const { return Spaces ? &*Spaces : nullptr; }
  uint32_t mapAddrSpace(uint32_t Space) const {
    return Spaces && Space < SPIRAS_Count ? (*Spaces)[Space] : Space;
  }
  void setFunctionProgramAddrSpace(uint32_t Space) { ProgramSpace = Space; }
  uint32_t getFunctionProgramAddrSpace() const { return ProgramSpace.value_or(mapAddrSpace(SPIRAS_Private)); }

  // Whatever is asked for, an error comes back as a message and the process goes on.
  void setErrorHandlingKind(SPIRVDbgErrorHandlingKinds Kind) { ErrorHandling = Kind; }
  SPIRVDbgErrorHandlingKinds getErrorHandlingKind() const { return ErrorHandling; }

  // Any other flags of the llvm-spirv program. Khronos's class has no such call.
  void addFlags(const std::string &Flags) { MoreFlags += " " + Flags; }

  // The options as the C library takes them.
  std::string forwardFlags() const {
    const char *Modes[] = {"on", "off", "fast"};
    return std::string("--spirv-fp-contract=") + Modes[uint32_t(Contraction)] +
           (Mem2Reg ? " --spirv-mem2reg" : "") + sharedFlags();
  }
  std::string reverseFlags() const {
    const char *Forms[] = {"CL1.2", "CL2.0", "SPV-IR"};
    return std::string("--spirv-ext=-all --spirv-target-env=") + Forms[uint32_t(Builtins)] +
           (ArgNames ? " --spirv-gen-kernel-arg-name-md" : "") + spaceFlags() + sharedFlags();
  }
  const std::vector<llvm_spirv_value> &specConstValues() const { return Values; }

private:
  std::string spaceFlags() const {
    std::string Flags;
    for (uint32_t From = 0; Spaces && From != SPIRAS_Count; ++From)
      Flags += (From ? "," : " --spirv-addrspace-map=") + std::to_string(From) + ":" + std::to_string((*Spaces)[From]);
    if (ProgramSpace)
      Flags += " --spirv-function-program-addrspace=" + std::to_string(*ProgramSpace);
    return Flags;
  }
  std::string extensionFlag(ExtensionID Id, const std::string &Name) const {
    if (!Extensions.count(Id))
      return "";
    if (isAllowedToUseExtension(Id))
      return " --spirv-ext=+" + Name;
    return AllExtensions ? " --spirv-ext=-" + Name : "";
  }
  std::string sharedFlags() const {
    std::string Flags = " --spirv-max-version=1." + std::to_string(uint32_t(MaxVersion) >> 8 & 255);
    Flags += AllExtensions ? " --spirv-ext=+all" : "";
#define EXT(Name) Flags += extensionFlag(ExtensionID::Name, #Name);
#include "LLVMSPIRVExtensions.inc"
#undef EXT
    Flags += AuxData ? " --spirv-preserve-auxdata" : "";
    Flags += ArgTypeStrings ? " --preserve-ocl-kernel-arg-type-metadata-through-string" : "";
    return Flags + MoreFlags;
  }

  VersionNumber MaxVersion = VersionNumber::MaximumVersion;
  ExtensionsStatusMap Extensions;
  bool AllExtensions = false;
  std::vector<llvm_spirv_value> Values;
  BIsRepresentation Builtins = BIsRepresentation::OpenCL12;
  FPContractMode Contraction = FPContractMode::On;
  bool Mem2Reg = false, ArgNames = false, AuxData = false, ArgTypeStrings = false;
  std::optional<AddrSpaceMap> Spaces;
  std::optional<uint32_t> ProgramSpace;
  SPIRVDbgErrorHandlingKinds ErrorHandling = SPIRVDbgErrorHandlingKinds::Exit;
  std::string MoreFlags;
};

} // namespace SPIRV

#endif
