// The options of the C++ adapter, under the names that users of Khronos's library know.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef LLVM_SPIRV_ADAPTER_OPTS_H
#define LLVM_SPIRV_ADAPTER_OPTS_H

#include "../llvm-spirv.h"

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
enum class ExtInst : uint32_t { None, OpenCL };
enum class BuiltinFormat : uint32_t { Function, Global };
enum class DebugInfoEIS : uint32_t {
  SPIRV_Debug,
  OpenCL_DebugInfo_100,
  NonSemantic_Shader_DebugInfo_100,
  NonSemantic_Shader_DebugInfo_200
};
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

} // namespace SPIRV

#include "LLVMSPIRVFlags.h"

// Khronos's class has another layout. The inner namespace keeps a linker from confusing the two.
namespace SPIRV {
inline namespace adapted {

class TranslatorOpts {
public:
  using ExtensionsStatusMap = std::map<ExtensionID, std::optional<bool>>;
  using ArgList = std::vector<std::string>;

  // The newest version, and no extension.
  TranslatorOpts() = default;
  TranslatorOpts(VersionNumber Max, const ExtensionsStatusMap &Allowed = {})
      : MaxVersion(Max), Extensions(Allowed) {}

  VersionNumber getMaxVersion() const { return MaxVersion; }
  bool isAllowedToUseVersion(VersionNumber Version) const { return Version <= MaxVersion; }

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

  void setPreserveAuxData(bool On) { AuxData = On; }
  bool preserveAuxData() const { return AuxData; }
  void setPreserveOCLKernelArgTypeMetadataThroughString(bool On) { ArgTypeStrings = On; }
  bool shouldPreserveOCLKernelArgTypeMetadataThroughString() const { return ArgTypeStrings; }
  void setEmitFunctionPtrAddrSpace(bool On) { FunctionSpace = On; }
  bool shouldEmitFunctionPtrAddrSpace() const { return FunctionSpace; }

  // For writeSpirv.
  void setFPContractMode(FPContractMode Mode) { Contraction = Mode; }
  FPContractMode getFPContractMode() const { return Contraction; }
  void setMemToRegEnabled(bool On) { Mem2Reg = On; }
  bool isSPIRVMemToRegEnabled() const { return Mem2Reg; }
  void setDebugInfoEIS(DebugInfoEIS Set) { DebugFormat = Set; }
  DebugInfoEIS getDebugInfoEIS() const { return DebugFormat; }
  void setAllowExtraDIExpressionsEnabled(bool On) { ExtraExpressions = On; }
  bool allowExtraDIExpressions() const { return ExtraExpressions; }
  // Two ways to choose whether llvm.fmuladd becomes mad.
  void setReplaceLLVMFmulAddWithOpenCLMad(bool On) { Mad = On; }
  bool shouldReplaceLLVMFmulAddWithOpenCLMad() const { return Mad; }
  void setExtInst(ExtInst Set) { Mad = Set == ExtInst::OpenCL; }
  ExtInst getExtInst() const { return Mad ? ExtInst::OpenCL : ExtInst::None; }
  // Takes prefixes of names. An empty list allows every intrinsic.
  template <class List = ArgList> void setSPIRVAllowUnknownIntrinsics(const List &Prefixes) {
    Intrinsics.emplace(Prefixes.begin(), Prefixes.end());
  }

  // For readSpirv.
  void setSpecConst(uint32_t Id, uint64_t Bits) { Values.push_back({Id, Bits}); }
  void setDesiredBIsRepresentation(BIsRepresentation Form) { Builtins = Form; }
  BIsRepresentation getDesiredBIsRepresentation() const { return Builtins; }
  void setBuiltinFormat(BuiltinFormat Form) { Variables = Form; }
  BuiltinFormat getBuiltinFormat() const { return Variables; }
  void setGenKernelArgNameMDEnabled(bool On) { ArgNames = On; }
  void enableGenArgNameMD() { ArgNames = true; }
  bool isGenArgNameMDEnabled() const { return ArgNames; }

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
  std::string forwardFlags() const { return adapter::forwardFlags(*this, Intrinsics) + extensionFlags() + MoreFlags; }
  std::string reverseFlags() const { return adapter::reverseFlags(*this) + extensionFlags() + MoreFlags; }
  const std::vector<llvm_spirv_value> &specConstValues() const { return Values; }

private:
  std::string extensionFlag(ExtensionID Id, const char *Name) const {
    if (!Extensions.count(Id))
      return "";
    if (isAllowedToUseExtension(Id))
      return std::string(" --spirv-ext=+") + Name;
    return AllExtensions ? std::string(" --spirv-ext=-") + Name : "";
  }
  std::string extensionFlags() const {
    std::string Flags = adapter::when(AllExtensions, " --spirv-ext=+all");
#define EXT(Name) Flags += extensionFlag(ExtensionID::Name, #Name);
#include "LLVMSPIRVExtensions.inc"
#undef EXT
    return Flags;
  }

  VersionNumber MaxVersion = VersionNumber::MaximumVersion;
  ExtensionsStatusMap Extensions;
  bool AllExtensions = false;
  std::vector<llvm_spirv_value> Values;
  BIsRepresentation Builtins = BIsRepresentation::OpenCL12;
  FPContractMode Contraction = FPContractMode::On;
  BuiltinFormat Variables = BuiltinFormat::Function;
  DebugInfoEIS DebugFormat = DebugInfoEIS::OpenCL_DebugInfo_100;
  bool Mem2Reg = false, ArgNames = false, AuxData = false, ArgTypeStrings = false;
  bool FunctionSpace = false, ExtraExpressions = false, Mad = true;
  std::optional<ArgList> Intrinsics;
  std::optional<AddrSpaceMap> Spaces;
  std::optional<uint32_t> ProgramSpace;
  SPIRVDbgErrorHandlingKinds ErrorHandling = SPIRVDbgErrorHandlingKinds::Exit;
  std::string MoreFlags;
};

} // namespace adapted
} // namespace SPIRV

#endif
