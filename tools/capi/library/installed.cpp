// libLLVMSPIRVLib for installed clients, compiled against the Khronos headers that they were built
// with. Those change within one soname, so nothing here knows a layout or an extension's number.
//
// Two options have no getter, and are read from their fields: this needs -fno-access-control.

#include <functional>
#include <string_view>

#include <LLVMSPIRVLib.h>

#ifdef LLVM_SPIRV_ADAPTER_LIB_H
#error "--khronos-headers names the headers of this project, and not those of Khronos"
#endif

#define LLVM_SPIRV_CALL __attribute__((visibility("default")))
#include "../include/LLVMSPIRVLib/LLVMSPIRVFlags.h"
#include "../include/LLVMSPIRVLib/LLVMSPIRVQueries.h"
#include "../include/llvm-spirv-module.h"

#include <llvm-c/Core.h>

#include <atomic>
#include <dlfcn.h>
#include <link.h>

using namespace SPIRV;
using namespace SPIRV::adapter;

namespace {

struct Extension {
  ExtensionID Id;
  const char *Name;
};

const Extension Extensions[] = {
#define EXT(Name) {ExtensionID::Name, #Name},
#include <LLVMSPIRVExtensions.inc>
#undef EXT
};

// To allow an extension only permits it, so one that we do not know can be left out.
std::string extensionFlags(const TranslatorOpts &Options) {
  static const std::vector<Extension> Known = [] {
    std::vector<Extension> Found;
    for (const Extension &E : Extensions)
      if (llvm_spirv_knows_extension(E.Name))
        Found.push_back(E);
    return Found;
  }();
  std::string Flags;
  for (const Extension &E : Known)
    if (Options.isAllowedToUseExtension(E.Id))
      Flags.append(Flags.empty() ? " --spirv-ext=+" : ",+").append(E.Name);
  return Flags;
}

TranslatorOpts withAllExtensions() {
  TranslatorOpts Options;
  Options.enableAllExtensions();
  return Options;
}

// A symbol as the program or library that holds this address sees it, or null.
void *symbolSeenFrom(const void *Address, const char *Name) {
  Dl_info Info;
  link_map *Object;
  if (!dladdr1(Address, &Info, reinterpret_cast<void **>(&Object), RTLD_DL_LINKMAP))
    return nullptr;
  void *Handle = dlopen(*Object->l_name ? Object->l_name : nullptr, RTLD_LAZY | RTLD_NOLOAD);
  if (!Handle)
    return nullptr;
  void *Symbol = dlsym(Handle, Name);
  dlclose(Handle);
  return Symbol;
}

// False if the code at this address links with another major version of LLVM. Its modules have
// another layout, so they must not be touched.
bool checkLlvm(const void *Caller, std::string &Error) {
  static std::atomic<const void *> Checked[2];
  if (Caller == Checked[0] || Caller == Checked[1])
    return true;
  void *Theirs = symbolSeenFrom(Caller, "LLVMContextCreate");
  if (Theirs && !llvm_spirv_shares_llvm(reinterpret_cast<LLVMContextRef (*)()>(Theirs))) {
    auto *GetVersion = reinterpret_cast<decltype(&LLVMGetVersion)>(symbolSeenFrom(Theirs, "LLVMGetVersion"));
    if (!GetVersion)
      return failForOtherLlvm(Error, "an LLVM before 16");
    unsigned Major, Minor, Patch;
    GetVersion(&Major, &Minor, &Patch);
    if (Major != LLVM_VERSION_MAJOR)
      return failForOtherLlvm(Error, "LLVM " + std::to_string(Major));
  }
  // A driver has a call for each direction.
  Checked[1] = Checked[0].exchange(Caller);
  return true;
}

Result lower(llvm::Module *M, const TranslatorOpts &Options, const char *Mode) {
  std::string Flags = forwardFlags(Options, Options.SPIRVAllowUnknownIntrinsics) + extensionFlags(Options) + Mode;
  return own(llvm_spirv_module_into_spirv(llvm::wrap(M), Flags.c_str()));
}

bool regularize(llvm::Module *M, const TranslatorOpts &Options, std::string &Error) {
  Result R = lower(M, Options, " -s");
  return !R->status || fail(Error, R);
}

bool raise(llvm::LLVMContext &Context, const TranslatorOpts &Options, std::istream &In, llvm::Module *&M,
           std::string &Error) {
  std::string Words = readAll(In), Flags = reverseFlags(Options) + extensionFlags(Options);
  std::vector<llvm_spirv_value> Values;
  for (auto [Id, Bits] : Options.ExternalSpecialization)
    Values.push_back({Id, Bits});
  LLVMModuleRef Made;
  Result R = own(llvm_spirv_to_module(llvm::wrap(&Context), Words.data(), Words.size(), Flags.c_str(), Values.data(),
                                      Values.size(), &Made));
  M = llvm::unwrap(Made);
  return M || fail(Error, R);
}

} // namespace

#define CALLER __builtin_return_address(0)

// As with Khronos's library, these rewrite M.

bool llvm::writeSpirv(Module *M, const TranslatorOpts &Options, std::ostream &Out, std::string &Error) {
  return checkLlvm(CALLER, Error) && deliver(lower(M, Options, ""), Out, Error);
}

bool llvm::writeSpirv(Module *M, std::ostream &Out, std::string &Error) {
  return checkLlvm(CALLER, Error) && deliver(lower(M, withAllExtensions(), ""), Out, Error);
}

bool llvm::regularizeLlvmForSpirv(Module *M, std::string &Error, const TranslatorOpts &Options) {
  return checkLlvm(CALLER, Error) && regularize(M, Options, Error);
}

bool llvm::regularizeLlvmForSpirv(Module *M, std::string &Error) {
  return checkLlvm(CALLER, Error) && regularize(M, withAllExtensions(), Error);
}

bool llvm::readSpirv(LLVMContext &Context, const TranslatorOpts &Options, std::istream &In, Module *&M,
                     std::string &Error) {
  M = nullptr;
  return checkLlvm(CALLER, Error) && raise(Context, Options, In, M, Error);
}

bool llvm::readSpirv(LLVMContext &Context, std::istream &In, Module *&M, std::string &Error) {
  M = nullptr;
  return checkLlvm(CALLER, Error) && raise(Context, withAllExtensions(), In, M, Error);
}

void TranslatorOpts::enableAllExtensions() {
  for (const Extension &E : Extensions)
    ExtStatusMap[E.Id] = true;
}

void TranslatorOpts::setSPIRVAllowUnknownIntrinsics(ArgList Prefixes) noexcept {
  SPIRVAllowUnknownIntrinsics = std::move(Prefixes);
}

bool TranslatorOpts::isSPIRVAllowUnknownIntrinsicsEnabled() const noexcept {
  return SPIRVAllowUnknownIntrinsics.has_value();
}
