// Usage: client MODULE. Prints the CPU seconds of writeSpirv and of readSpirv.

#include <LLVMSPIRVLib.h>
#include <llvm/IRReader/IRReader.h>
#include <llvm/Support/SourceMgr.h>

#include <ctime>
#include <sstream>

// Runs a call, and lowers Best to its time.
template <class Call> static bool timed(double &Best, Call Run) {
  std::clock_t Start = std::clock();
  bool Done = Run();
  Best = std::min(Best, double(std::clock() - Start) / CLOCKS_PER_SEC);
  return Done;
}

int main(int, char **Arguments) {
  SPIRV::TranslatorOpts Options;
  Options.setDesiredBIsRepresentation(SPIRV::BIsRepresentation::OpenCL20);
  double Write = 1e9, Read = 1e9;
  // The first round pays for what each library sets up once.
  for (int Round = 0; Round < 2; ++Round) {
    llvm::LLVMContext Source, Target;
    llvm::SMDiagnostic Problem;
    auto M = llvm::parseIRFile(Arguments[1], Problem, Source);
    std::stringstream Words;
    std::string Error;
    llvm::Module *Back;
    if (!M || !timed(Write, [&] { return llvm::writeSpirv(M.get(), Options, Words, Error); }) ||
        !timed(Read, [&] { return llvm::readSpirv(Target, Options, Words, Back, Error); }))
      return 1;
    delete Back;
  }
  std::cout << Write << " " << Read << "\n";
}
