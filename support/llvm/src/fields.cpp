// The few fields of LLVM's objects that Rust reads in place, and the tables for their values.
// Each instruction is asked for them dozens of times, and a call for each was a tenth of all time.
// fields.rs has the same offsets. The fields are private, so this needs -fno-access-control.

#include "llvm-c/Core.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/Instruction.h"

#include <array>
#include <cstddef>
#include <cstdint>

using namespace llvm;

static_assert(offsetof(Value, SubclassID) == 0 && sizeof(Value::SubclassID) == 1);
static_assert(offsetof(Value, VTy) == 8);
static_assert(offsetof(Use, Val) == 0 && sizeof(Use) == 4 * sizeof(void *));
// A type's ID is a bit-field, which has no offset. It opens the word between these two.
static_assert(offsetof(Type, Context) == 0 && offsetof(Type, NumContainedTys) == sizeof(void *) + 4);

namespace {

// For a value that has no opcode, and for an expression, whose class does not tell.
constexpr LLVMOpcode NoOpcode = LLVMUserOp2, OfExpression = LLVMUserOp1;

constexpr std::array<LLVMOpcode, 256> opcodes() {
  std::array<LLVMOpcode, 256> Table{};
  for (LLVMOpcode &Entry : Table)
    Entry = NoOpcode;
#define HANDLE_INST(Number, Name, Class) Table[Value::InstructionVal + Number] = LLVM##Name;
#include "llvm/IR/Instruction.def"
  Table[Value::InstructionVal + Instruction::UserOp1] = NoOpcode;
  Table[Value::ConstantExprVal] = OfExpression;
  return Table;
}

constexpr std::array<LLVMValueKind, 256> kinds() {
  std::array<LLVMValueKind, 256> Table{};
  for (LLVMValueKind &Entry : Table)
    Entry = LLVMInstructionValueKind;
#define LLVM_C_API 1
#define HANDLE_VALUE(Name) Table[Value::Name##Val] = LLVM##Name##ValueKind;
#include "llvm/IR/Value.def"
  return Table;
}

// Types that no device has all count as fp128.
constexpr std::array<LLVMTypeKind, 256> typeKinds() {
  std::array<LLVMTypeKind, 256> Table{};
  for (LLVMTypeKind &Entry : Table)
    Entry = LLVMFP128TypeKind;
#define KIND(Name) Table[Type::Name##TyID] = LLVM##Name##TypeKind
  KIND(Void), KIND(Half), KIND(BFloat), KIND(Float), KIND(Double), KIND(Integer), KIND(Pointer);
  KIND(Array), KIND(Struct), KIND(Function), KIND(Label), KIND(TargetExt), KIND(Token);
  KIND(Metadata);
  Table[Type::FixedVectorTyID] = LLVMVectorTypeKind;
  return Table;
}

struct Uses {
  const Use *First;
  size_t Count;
};

} // namespace

extern "C" {

// By the class of a value.
extern const std::array<LLVMOpcode, 256> ir_opcodes = opcodes();
extern const std::array<LLVMValueKind, 256> ir_kinds = kinds();
// By the ID of a type.
extern const std::array<LLVMTypeKind, 256> ir_type_kinds = typeKinds();

// A function's operands are its personality and the like, which are not wanted.
Uses ir_operands(Value *V) {
  auto *U = dyn_cast<User>(V);
  return U && !isa<Function>(U) ? Uses{U->op_begin(), U->getNumOperands()} : Uses{nullptr, 0};
}

// A module that was just read has its instructions one after another in memory, and a large one
// does not fit in the cache.
Instruction *ir_next_in_walk(Instruction *I) {
  for (uintptr_t Ahead : {2048, 2112})
    __builtin_prefetch(reinterpret_cast<void *>(reinterpret_cast<uintptr_t>(I) + Ahead));
  return I->getNextNode();
}
}
