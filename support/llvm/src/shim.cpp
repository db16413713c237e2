// Accessors and constructors that LLVM's C API lacks. shim.rs declares them. No translation here.

#include "llvm-c/Core.h"
#include "llvm/ADT/TypeSwitch.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Transforms/Utils/LoopSimplify.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"
#include "llvm/Transforms/Utils/ValueMapper.h"

using namespace llvm;

#if LLVM_VERSION_MAJOR >= 23
#define getIntrinsicSignature isSignatureValid
#endif

static const char *expose(StringRef Text, size_t *Length) {
  *Length = Text.size();
  return Text.data();
}

extern "C" {

// Modules

bool ir_is_broken(Module *M, bool *DebugInfoIsBroken, char **Why) {
  std::string Text;
  raw_string_ostream Stream(Text);
  bool Broken = verifyModule(*M, &Stream, DebugInfoIsBroken);
  *Why = strdup(Text.c_str());
  return Broken;
}

Value *ir_find_function(Module *M, const char *Name, size_t Length) {
  return M->getFunction(StringRef(Name, Length));
}
Value *ir_find_global(Module *M, const char *Name, size_t Length) {
  return M->getNamedGlobal(StringRef(Name, Length));
}
void ir_replace_in_initializers(Module *M, Value **Pairs, size_t Count) {
  ValueToValueMapTy Map;
  for (size_t I = 0; I < Count; ++I)
    Map[Pairs[2 * I]] = Pairs[2 * I + 1];
  ValueMapper Mapper(Map, RF_NoModuleLevelChanges);
  for (GlobalVariable &G : M->globals())
    if (G.hasInitializer())
      G.setInitializer(Mapper.mapConstant(*G.getInitializer()));
}
void ir_clear_dso_local(GlobalValue *G) { G->setDSOLocal(G->isImplicitDSOLocal()); }

void ir_erase_named_metadata(NamedMDNode *N) { N->eraseFromParent(); }
unsigned ir_named_metadata_count(NamedMDNode *N) { return N->getNumOperands(); }
Metadata *ir_named_metadata_operand(NamedMDNode *N, unsigned I) { return N->getOperand(I); }
void ir_named_metadata_add(NamedMDNode *N, MDNode *Operand) { N->addOperand(Operand); }

// Metadata

bool ir_metadata_is_node(Metadata *M) { return isa<MDNode>(M); }
unsigned ir_metadata_count(Metadata *M) { return isa<MDNode>(M) ? cast<MDNode>(M)->getNumOperands() : 0; }
Metadata *ir_metadata_operand(MDNode *N, unsigned I) { return N->getOperand(I).get(); }
Value *ir_metadata_value(Metadata *M) {
  return isa<ValueAsMetadata>(M) ? cast<ValueAsMetadata>(M)->getValue() : nullptr;
}
const char *ir_metadata_string(Metadata *M, size_t *Length) {
  return isa<MDString>(M) ? expose(cast<MDString>(M)->getString(), Length) : nullptr;
}
Metadata *ir_distinct_node(LLVMContext *C, Metadata **Operands, size_t Count, bool FirstIsSelf) {
  MDNode *N = MDNode::getDistinct(*C, ArrayRef(Operands, Count));
  if (FirstIsSelf)
    N->replaceOperandWith(0, N);
  return N;
}
const char *ir_metadata_kind_name(LLVMContext *C, unsigned Kind, size_t *Length) {
  SmallVector<StringRef, 64> Names;
  C->getMDKindNames(Names);
  return expose(Names[Kind], Length);
}
bool ir_has_attachments(Value *V) {
  if (auto *I = dyn_cast<Instruction>(V))
    return I->hasMetadataOtherThanDebugLoc();
  return isa<GlobalObject>(V) && cast<GlobalObject>(V)->hasMetadata();
}
Metadata *ir_attachment(Value *V, unsigned Kind) {
  if (auto *I = dyn_cast<Instruction>(V))
    return I->getMetadata(Kind);
  return isa<GlobalObject>(V) ? cast<GlobalObject>(V)->getMetadata(Kind) : nullptr;
}
void ir_attach(Value *V, unsigned Kind, MDNode *N) {
  if (auto *I = dyn_cast<Instruction>(V))
    I->setMetadata(Kind, N);
  else if (auto *G = dyn_cast<GlobalObject>(V))
    G->setMetadata(Kind, N);
}

// Values and constants

void ir_take_name(Value *To, Value *From) { To->takeName(From); }
void ir_set_type(Value *V, Type *T) { V->mutateType(T); }
unsigned ir_operand_number(Use *U) { return U->getOperandNo(); }
unsigned ir_parameter_number(Argument *A) { return A->getArgNo(); }
const uint64_t *ir_int_words(ConstantInt *C, size_t *Count) {
  *Count = C->getValue().getNumWords();
  return C->getValue().getRawData();
}
const char *ir_raw_data(ConstantDataSequential *C, size_t *Length) {
  return expose(C->getRawDataValues(), Length);
}
uint64_t ir_float_bits(ConstantFP *C) {
  return C->getValueAPF().bitcastToAPInt().getRawData()[0];
}
void ir_describe_in_pieces(Value *Whole, Value **Pieces, size_t Count, unsigned Bits) {
  auto *Local = LocalAsMetadata::getIfExists(Whole);
  if (!Local)
    return;
  for (DbgVariableRecord *Record : Local->getAllDbgVariableRecordUsers()) {
    auto Size = Record->getFragmentSizeInBits();
    if (!Record->isDbgValue() || Record->getExpression()->isComplex() || !Size)
      continue;
    if (*Size <= Bits) {
      Record->replaceVariableLocationOp(Whole, Pieces[0]);
      continue;
    }
    for (uint64_t I = 0; I < Count && I * Bits < *Size; ++I) {
      auto Fragment = DIExpression::createFragmentExpression(
          Record->getExpression(), I * Bits, std::min<uint64_t>(Bits, *Size - I * Bits));
      if (!Fragment)
        continue;
      DbgVariableRecord *Piece = Record->clone();
      Piece->replaceVariableLocationOp(Whole, Pieces[I]);
      Piece->setExpression(*Fragment);
      Piece->insertAfter(Record);
    }
  }
}
bool ir_constraints_fit(FunctionType *T, const char *Constraints, size_t Length) {
  return !errorToBool(InlineAsm::verify(T, StringRef(Constraints, Length)));
}
void ir_drop_dead_users(Constant *C) { C->removeDeadConstantUsers(); }
Value *ir_expand_before(ConstantExpr *E, Instruction *Before) {
  Instruction *I = E->getAsInstruction();
  I->insertBefore(Before->getIterator());
  return I;
}
Value *ir_fold(Instruction *I) { return ConstantFoldInstruction(I, I->getDataLayout()); }
bool ir_constant_offset(Module *M, GEPOperator *G, int64_t *Offset) {
  const DataLayout &Layout = M->getDataLayout();
  APInt Sum(Layout.getIndexSizeInBits(G->getPointerAddressSpace()), 0);
  if (!G->accumulateConstantOffset(Layout, Sum))
    return false;
  *Offset = Sum.getSExtValue();
  return true;
}

// Attributes. The holder is a function, a call or a variable; a variable has one slot.

static AttributeSet attributesOf(Value *V, unsigned Slot) {
  if (auto *F = dyn_cast<Function>(V))
    return F->getAttributes().getAttributes(Slot);
  if (auto *C = dyn_cast<CallBase>(V))
    return C->getAttributes().getAttributes(Slot);
  return isa<GlobalVariable>(V) ? cast<GlobalVariable>(V)->getAttributes() : AttributeSet();
}
const Attribute *ir_attributes(Value *V, unsigned Slot, size_t *Count) {
  AttributeSet Set = attributesOf(V, Slot);
  *Count = Set.getNumAttributes();
  return Set.begin();
}
const void *ir_attribute_list(Value *V) {
  if (auto *F = dyn_cast<Function>(V))
    return F->getAttributes().getRawPointer();
  return isa<CallBase>(V) ? cast<CallBase>(V)->getAttributes().getRawPointer() : nullptr;
}
void ir_add_attribute(Value *V, unsigned Slot, LLVMAttributeRef A) {
  if (auto *F = dyn_cast<Function>(V))
    F->addAttributeAtIndex(Slot, unwrap(A));
  else if (auto *C = dyn_cast<CallBase>(V))
    C->addAttributeAtIndex(Slot, unwrap(A));
  else if (auto *G = dyn_cast<GlobalVariable>(V))
    G->setAttributes(G->getAttributes().addAttributes(
        V->getContext(), AttributeSet::get(V->getContext(), {unwrap(A)})));
}
void ir_add_attributes(Value *V, const unsigned *Slots, const Attribute *Attributes, size_t Count) {
  LLVMContext &C = V->getContext();
  auto *F = dyn_cast<Function>(V);
  // The function's slot wraps around to 0, before the result and the parameters.
  SmallVector<AttrBuilder> Builders;
  for (unsigned I = 0, End = 2 + (F ? F->arg_size() : cast<CallBase>(V)->arg_size()); I < End; ++I)
    Builders.emplace_back(C, attributesOf(V, I - 1));
  for (size_t I = 0; I < Count; ++I)
    if (Slots[I] + 1 < Builders.size())
      Builders[Slots[I] + 1].addAttribute(Attributes[I]);
  SmallVector<AttributeSet> Sets;
  for (AttrBuilder &Builder : Builders)
    Sets.push_back(AttributeSet::get(C, Builder));
  auto List = AttributeList::get(C, Sets[0], Sets[1], ArrayRef(Sets).drop_front(2));
  F ? F->setAttributes(List) : cast<CallBase>(V)->setAttributes(List);
}
const char *ir_attribute_name(LLVMAttributeRef Ref, size_t *Length) {
  Attribute A = unwrap(Ref);
  return expose(A.isStringAttribute() ? A.getKindAsString()
                                      : Attribute::getNameFromAttrKind(A.getKindAsEnum()),
                Length);
}
char *ir_attribute_text(LLVMAttributeRef A) { return strdup(unwrap(A).getAsString().c_str()); }
// 0: none, 1: a plain keyword, 2: takes an integer, 3: takes a type.
unsigned ir_attribute_payload(unsigned Number) {
  auto Kind = Attribute::AttrKind(Number);
  return Attribute::isEnumAttrKind(Kind) + 2 * Attribute::isIntAttrKind(Kind) +
         3 * Attribute::isTypeAttrKind(Kind);
}
void ir_copy_attributes(Value *To, Value *From) {
  AttributeList List = isa<Function>(From) ? cast<Function>(From)->getAttributes()
                                           : cast<CallBase>(From)->getAttributes();
  if (auto *F = dyn_cast<Function>(To))
    F->setAttributes(List);
  else
    cast<CallBase>(To)->setAttributes(List);
}

// Instructions

// Unlike the builder's, these constructors never fold.
Value *ir_insert(IRBuilder<> *B, Instruction *I) { return B->Insert(I); }
Value *ir_new_binary(unsigned Opcode, Value *L, Value *R) {
  return BinaryOperator::Create(Instruction::BinaryOps(Opcode), L, R);
}
Value *ir_new_negation(Value *V) { return UnaryOperator::CreateFNeg(V); }
Value *ir_new_cast(unsigned Opcode, Value *V, Type *To) {
  return CastInst::Create(Instruction::CastOps(Opcode), V, To);
}
Value *ir_new_compare(unsigned Predicate, Value *L, Value *R) {
  auto P = CmpInst::Predicate(Predicate);
  return CmpInst::Create(CmpInst::isIntPredicate(P) ? Instruction::ICmp : Instruction::FCmp, P, L, R);
}
Value *ir_new_select(Value *C, Value *T, Value *F) { return SelectInst::Create(C, T, F); }
Value *ir_new_extract_element(Value *V, Value *I) { return ExtractElementInst::Create(V, I); }
Value *ir_new_insert_element(Value *V, Value *E, Value *I) { return InsertElementInst::Create(V, E, I); }
Value *ir_new_gep(Type *T, Value *Base, Value **Indices, size_t Count) {
  return GetElementPtrInst::Create(T, Base, ArrayRef(Indices, Count));
}
Value *ir_new_alloca(Type *T, unsigned Space, Value *Count, IRBuilder<> *B) {
  return new AllocaInst(T, Space, Count, B->GetInsertBlock()->getDataLayout().getPrefTypeAlign(T));
}
unsigned ir_opcode_number(LLVMOpcode FromCApi) {
  switch (FromCApi) {
#define HANDLE_INST(Number, Opcode, Class) \
  case LLVM##Opcode:                       \
    return Number;
#include "llvm/IR/Instruction.def"
  }
  return 0;
}
bool ir_cast_is_valid(unsigned Opcode, Type *From, Type *To) {
  return CastInst::castIsValid(Instruction::CastOps(Opcode), From, To);
}
Value *ir_build_extract_value(IRBuilder<> *B, Value *V, const unsigned *Path, size_t Depth) {
  return B->CreateExtractValue(V, ArrayRef(Path, Depth));
}
Value *ir_build_insert_value(IRBuilder<> *B, Value *V, Value *E, const unsigned *Path, size_t Depth) {
  return B->CreateInsertValue(V, E, ArrayRef(Path, Depth));
}
Value *ir_build_shuffle(IRBuilder<> *B, Value *L, Value *R, const int *Mask, size_t Count) {
  return B->CreateShuffleVector(L, R, ArrayRef(Mask, Count));
}
void ir_move_before(Instruction *I, Instruction *Before) {
  I->moveBefore(*Before->getParent(), Before->getIterator());
}
void ir_copy_flags(Instruction *To, Value *From) { To->copyIRFlags(From); }
void ir_copy_attachments(Instruction *To, Instruction *From) { To->copyMetadata(*From); }
void ir_drop_poison_flags(Instruction *I) { I->dropPoisonGeneratingFlags(); }
unsigned ir_wrap_flags(Value *V) {
  auto *O = dyn_cast<OverflowingBinaryOperator>(V);
  return O ? O->hasNoSignedWrap() + 2 * O->hasNoUnsignedWrap() : 0;
}
unsigned ir_other_flags(Value *V) {
  auto *Exact = dyn_cast<PossiblyExactOperator>(V);
  auto *Disjoint = dyn_cast<PossiblyDisjointInst>(V);
  auto *NonNegative = dyn_cast<PossiblyNonNegInst>(V);
  return (Exact && Exact->isExact()) + 2 * (Disjoint && Disjoint->isDisjoint()) +
         4 * (NonNegative && NonNegative->hasNonNeg());
}
#if LLVM_VERSION_MAJOR >= 23
bool ir_prefers_number_to_nan(AtomicRMWInst *I) {
  return is_contained({AtomicRMWInst::FMaximumNum, AtomicRMWInst::FMinimumNum}, I->getOperation());
}
bool ir_is_elementwise(AtomicRMWInst *I) { return I->isElementwise(); }
#else
bool ir_prefers_number_to_nan(AtomicRMWInst *) { return false; }
bool ir_is_elementwise(AtomicRMWInst *) { return false; }
#endif
const char *ir_sync_scope(Instruction *I, size_t *Length) {
  SmallVector<StringRef, 8> Names;
  I->getContext().getSyncScopeNames(Names);
  return expose(Names[getAtomicSyncScopeID(I).value_or(SyncScope::System)], Length);
}
void ir_set_sync_scope(Instruction *I, const char *Name, size_t Length) {
  SyncScope::ID Scope = I->getContext().getOrInsertSyncScopeID(StringRef(Name, Length));
  TypeSwitch<Instruction *>(I).Case<LoadInst, StoreInst, FenceInst, AtomicRMWInst, AtomicCmpXchgInst>(
      [&](auto *Atomic) { Atomic->setSyncScopeID(Scope); });
}
Value *ir_case_value(SwitchInst *S, unsigned Successor) {
  return SwitchInst::CaseHandle(S, Successor - 1).getCaseValue();
}
void ir_set_incoming_block(PHINode *P, unsigned I, BasicBlock *B) { P->setIncomingBlock(I, B); }
BasicBlock *ir_split_block(Instruction *I) { return I->getParent()->splitBasicBlock(I); }

// Functions

const char *ir_intrinsic_name(Function *F, size_t *Length) {
  Intrinsic::ID Id = F->getIntrinsicID();
  return expose(Id ? Intrinsic::getBaseName(Id) : "", Length);
}
Function *ir_intrinsic_of_type(Module *M, const char *Name, size_t Length, FunctionType *T) {
  Intrinsic::ID Id = LLVMLookupIntrinsicID(Name, Length);
  SmallVector<Type *, 4> Overloads;
  if (!Id || !Intrinsic::getIntrinsicSignature(Id, T, Overloads))
    return nullptr;
  return unwrap<Function>(LLVMGetIntrinsicDeclaration(wrap(M), Id, wrap(Overloads.data()), Overloads.size()));
}
bool ir_fits_intrinsic(Function *F) {
  SmallVector<Type *> Overloads;
  return Intrinsic::getIntrinsicSignature(F, Overloads) && !Intrinsic::remangleIntrinsicFunction(F);
}
void ir_take_body(Function *To, Function *From) { To->splice(To->begin(), From); }
void ir_delete_body(Function *F) { F->deleteBody(); }
void ir_copy_properties(GlobalObject *To, GlobalObject *From) {
  if (isa<Function>(To) && isa<Function>(From))
    cast<Function>(To)->copyAttributesFrom(cast<Function>(From));
  else if (isa<GlobalVariable>(To) && isa<GlobalVariable>(From))
    cast<GlobalVariable>(To)->copyAttributesFrom(cast<GlobalVariable>(From));
  To->setLinkage(From->getLinkage());
  To->copyMetadata(From, 0);
}
Value *ir_add_function(Module *M, FunctionType *T, unsigned Space, const char *Name, size_t Length) {
  return Function::Create(T, GlobalValue::ExternalLinkage, Space, StringRef(Name, Length), M);
}
void ir_move_function(Function *F, Function *Before) {
  auto &List = F->getParent()->getFunctionList();
  List.splice(Before ? Before->getIterator() : List.end(), List, F->getIterator());
}
void ir_move_global(GlobalVariable *G, GlobalVariable *Before) {
  Module *M = G->getParent();
  M->removeGlobalVariable(G);
  M->insertGlobalVariable(Before ? Before->getIterator() : M->global_end(), G);
}

DominatorTree *ir_dominators(Function *F) { return new DominatorTree(*F); }
void ir_dispose_dominators(DominatorTree *T) { delete T; }
bool ir_dominates(DominatorTree *T, BasicBlock *A, BasicBlock *B) { return T->dominates(A, B); }
BasicBlock *ir_immediate_dominator(DominatorTree *T, BasicBlock *B) {
  DomTreeNode *N = T->getNode(B);
  return N && N->getIDom() ? N->getIDom()->getBlock() : nullptr;
}

void ir_promote_allocas(Function *F) {
  DominatorTree Tree(*F);
  for (;;) {
    SmallVector<AllocaInst *> Allocas;
    for (Instruction &I : F->getEntryBlock())
      if (auto *A = dyn_cast<AllocaInst>(&I); A && isAllocaPromotable(A))
        Allocas.push_back(A);
    if (Allocas.empty())
      return;
    PromoteMemToReg(Allocas, Tree);
  }
}

void ir_simplify_loops(Function *F) {
  DominatorTree Tree(*F);
  LoopInfo Loops(Tree);
  for (Loop *L : Loops)
    simplifyLoop(L, &Tree, &Loops, nullptr, nullptr, nullptr, false);
}
}
