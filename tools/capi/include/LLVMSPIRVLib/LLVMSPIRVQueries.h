// The calls that ask about a SPIR-V module. They are the same for our headers and for Khronos's.
// Whoever includes this has declared their types, and defined LLVM_SPIRV_CALL.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef LLVM_SPIRV_ADAPTER_QUERIES_H
#define LLVM_SPIRV_ADAPTER_QUERIES_H

#include "LLVMSPIRVResults.h"

#include <cstdlib>

namespace SPIRV {
namespace adapter {

inline std::string nameOf(const char *Kind, uint32_t Number, const char *Otherwise = "Unknown") {
  Result R = own(llvm_spirv_name(Kind, Number));
  return R->status ? Otherwise : textOf(R);
}

} // namespace adapter

// What the module in the rest of In declares. Code becomes 0, or says why there is no report.
LLVM_SPIRV_CALL std::optional<SPIRVModuleReport> getSpirvReport(std::istream &In, int &Code) {
  using namespace adapter;
  std::string Words = readAll(In);
  Result R = own(llvm_spirv_list_declarations(Words.data(), Words.size()));
  Code = R->status;
  if (R->status)
    return std::nullopt;
  SPIRVModuleReport Report{};
  std::istringstream Lines(textOf(R));
  for (std::string Key, Value; std::getline(Lines, Key, ' ') && std::getline(Lines, Value);) {
    auto Number = uint32_t(std::strtoul(Value.c_str(), nullptr, 10));
    if (Key == "version")
      Report.Version = VersionNumber(Number);
    else if (Key == "addressing")
      Report.AddrModel = Number;
    else if (Key == "memory")
      Report.MemoryModel = Number;
    else if (Key == "capability")
      Report.Capabilities.push_back(Number);
    else if (Key == "extension")
      Report.Extensions.push_back(Value);
    else if (Key == "import")
      Report.ExtendedInstructionSets.push_back(Value);
  }
  return Report;
}

LLVM_SPIRV_CALL std::optional<SPIRVModuleReport> getSpirvReport(std::istream &In) {
  int Code;
  return getSpirvReport(In, Code);
}

LLVM_SPIRV_CALL SPIRVModuleTextReport formatSpirvReport(const SPIRVModuleReport &Report) {
  using adapter::nameOf;
  SPIRVModuleTextReport Text;
  Text.Version = nameOf("version", uint32_t(Report.Version), "unknown");
  Text.MemoryModel = nameOf("memory", Report.MemoryModel);
  Text.AddrModel = nameOf("addressing", Report.AddrModel);
  Text.Extensions = Report.Extensions;
  Text.ExtendedInstructionSets = Report.ExtendedInstructionSets;
  for (uint32_t Capability : Report.Capabilities)
    Text.Capabilities.push_back(nameOf("capability", Capability));
  return Text;
}

// The text for a code of getSpirvReport.
LLVM_SPIRV_CALL std::string getErrorMessage(int Code) {
  return adapter::nameOf("status", uint32_t(Code), "Unknown error code");
}

} // namespace SPIRV

namespace llvm {

// Appends the specialisation constants of the module in In. False if it cannot be read.
LLVM_SPIRV_CALL bool getSpecConstInfo(std::istream &In, std::vector<SpecConstInfoTy> &Constants) {
  using namespace SPIRV::adapter;
  std::string Words = readAll(In);
  Result R = own(llvm_spirv_list_constants(Words.data(), Words.size()));
  auto *First = static_cast<const llvm_spirv_constant *>(R->data);
  for (auto *C = First; C != First + R->size / sizeof *C; ++C)
    Constants.push_back({C->id, (C->width + 7) / 8, (C->is_float ? "f" : "i") + std::to_string(C->width)});
  return R->status == 0;
}

// No option changes which constants a module has.
LLVM_SPIRV_CALL bool getSpecConstInfo(std::istream &In, const SPIRV::TranslatorOpts &,
                                      std::vector<SpecConstInfoTy> &Constants) {
  return getSpecConstInfo(In, Constants);
}

} // namespace llvm

#endif
