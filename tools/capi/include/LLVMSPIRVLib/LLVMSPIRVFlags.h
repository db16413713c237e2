// A TranslatorOpts as the flags that the C library takes. The class is ours or Khronos's, so only
// the getters that both have are used.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef LLVM_SPIRV_ADAPTER_FLAGS_H
#define LLVM_SPIRV_ADAPTER_FLAGS_H

#include <cstdint>
#include <string>

namespace SPIRV::adapter {

inline const char *when(bool Condition, const char *Flag) { return Condition ? Flag : ""; }

// Khronos's class has these getters from version 23.
template <class Opts> auto spaceFlags(const Opts &Options, int) -> decltype(Options.getAddrSpaceMap(), std::string()) {
  std::string Flags;
  const auto *Map = Options.getAddrSpaceMap();
  for (uint32_t From = 0; Map && From != Map->size(); ++From)
    Flags += (From ? "," : " --spirv-addrspace-map=") + std::to_string(From) + ":" + std::to_string((*Map)[From]);
  if (uint32_t Space = Options.getFunctionProgramAddrSpace(); Space != Options.mapAddrSpace(0))
    Flags += " --spirv-function-program-addrspace=" + std::to_string(Space);
  return Flags;
}
template <class Opts> std::string spaceFlags(const Opts &, long) { return ""; }

template <class Opts> std::string sharedFlags(const Opts &Options) {
  std::string Flags = " --spirv-max-version=1." + std::to_string(uint32_t(Options.getMaxVersion()) >> 8 & 255);
  Flags += when(Options.preserveAuxData(), " --spirv-preserve-auxdata");
  Flags += when(Options.shouldPreserveOCLKernelArgTypeMetadataThroughString(),
                " --preserve-ocl-kernel-arg-type-metadata-through-string");
  return Flags + when(Options.shouldEmitFunctionPtrAddrSpace(), " --spirv-emit-function-ptr-addr-space");
}

// The flags of a translation to SPIR-V, but for the extensions. Intrinsics holds the prefixes of
// the unknown intrinsics that are allowed, if any are.
template <class Opts, class Prefixes> std::string forwardFlags(const Opts &Options, const Prefixes &Intrinsics) {
  const char *Contractions[] = {"on", "off", "fast"};
  const char *DebugFormats[] = {"legacy", "ocl-100", "nonsemantic-shader-100", "nonsemantic-shader-200"};
  std::string Flags = std::string("--spirv-fp-contract=") + Contractions[uint32_t(Options.getFPContractMode())] +
                      " --spirv-debug-info-version=" + DebugFormats[uint32_t(Options.getDebugInfoEIS())];
  Flags += when(Options.isSPIRVMemToRegEnabled(), " --spirv-mem2reg");
  Flags += when(Options.allowExtraDIExpressions(), " --spirv-allow-extra-diexpressions");
  Flags += when(!Options.shouldReplaceLLVMFmulAddWithOpenCLMad() && Options.getExtInst() == ExtInst::None,
                " --spirv-replace-fmuladd-with-ocl-mad=false");
  if (Intrinsics) {
    Flags += when(Intrinsics->empty(), " --spirv-allow-unknown-intrinsics");
    for (const auto &Prefix : *Intrinsics) {
      Flags += " --spirv-allow-unknown-intrinsics=";
      for (char Letter : Prefix)
        Flags += {'\\', Letter};
    }
  }
  return Flags + sharedFlags(Options);
}

// The flags of a translation to LLVM IR. They allow no extension yet.
template <class Opts> std::string reverseFlags(const Opts &Options) {
  const char *Environments[] = {"CL1.2", "CL2.0", "SPV-IR"};
  std::string Flags = "--spirv-ext=-all --spirv-target-env=";
  Flags += Environments[uint32_t(Options.getDesiredBIsRepresentation())];
  Flags += when(Options.isGenArgNameMDEnabled(), " --spirv-gen-kernel-arg-name-md");
  Flags += when(Options.getBuiltinFormat() == BuiltinFormat::Global, " --spirv-builtin-format=global");
  return Flags + spaceFlags(Options, 0) + sharedFlags(Options);
}

} // namespace SPIRV::adapter

#endif
