// Changes the numbers of address spaces with LLVM's value mapper. spaces.rs declares the calls.

#include "llvm/IR/Constants.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Intrinsics.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/ValueMapper.h"

using namespace llvm;

namespace {

// Two spaces may swap their numbers, so nothing may be mapped twice. Each global is replaced by a
// new one, to which its contents move.
class Renumbering final : ValueMapTypeRemapper, ValueMaterializer {
public:
  Renumbering(Module &M, ArrayRef<uint32_t> Spaces, unsigned Program) : M(M), Spaces(Spaces), Program(Program) {}

  void run() {
    for (GlobalValue &Old : M.global_values())
      Replaced.emplace_back(&Old, nullptr);
    for (auto &[Old, New] : Replaced) {
      New = declare(*Old);
      // Only setName makes LLVM see that a function is an intrinsic.
      std::string Name = Old->getName().str();
      Old->setName("");
      New->setName(Name);
      // A function may now be in another space than the pointers to it.
      Values[Old] = ConstantExpr::getPointerBitCastOrAddrSpaceCast(New, remapType(Old->getType()));
      if (auto *Mention = ValueAsMetadata::getIfExists(Old))
        Values.MD()[Mention].reset(ValueAsMetadata::get(New));
    }
    for (auto [Old, New] : Replaced)
      define(*Old, *New);
    for (NamedMDNode &Named : M.named_metadata())
      for (unsigned I = 0; I != Named.getNumOperands(); ++I)
        Named.setOperand(I, mapper().mapMDNode(*Named.getOperand(I)));
    Values.clear();
    for (auto [Old, New] : Replaced) {
      Old->removeDeadConstantUsers();
      Old->eraseFromParent();
      New->removeDeadConstantUsers();
    }
  }

private:
  Module &M;
  ArrayRef<uint32_t> Spaces;
  unsigned Program;
  DenseMap<Type *, Type *> Types;
  ValueToValueMapTy Values;
  SmallVector<std::pair<GlobalValue *, GlobalValue *>> Replaced;

  ValueMapper mapper() {
    return ValueMapper(Values, RF_IgnoreMissingLocals | RF_ReuseAndMutateDistinctMDs, this, this);
  }

  unsigned space(unsigned Old) { return Old < Spaces.size() ? Spaces[Old] : Old; }

  Type *remapType(Type *Old) override {
    if (Type *Known = Types.lookup(Old))
      return Known;
    Type *New = rebuild(Old);
    Types[Old] = New;
    return New;
  }

  Type *rebuild(Type *Old) {
    if (Old->isPointerTy())
      return PointerType::get(M.getContext(), space(Old->getPointerAddressSpace()));
    SmallVector<Type *> All;
    for (Type *Part : Old->subtypes())
      All.push_back(remapType(Part));
    ArrayRef<Type *> Parts = All;
    if (Parts == Old->subtypes())
      return Old;
    if (auto *Array = dyn_cast<ArrayType>(Old))
      return ArrayType::get(Parts[0], Array->getNumElements());
    if (auto *Vector = dyn_cast<VectorType>(Old))
      return VectorType::get(Parts[0], Vector->getElementCount());
    if (auto *Signature = dyn_cast<FunctionType>(Old))
      return FunctionType::get(Parts[0], Parts.drop_front(), Signature->isVarArg());
    auto *Struct = dyn_cast<StructType>(Old);
    if (!Struct)
      return Old;
    if (Struct->isLiteral())
      return StructType::get(M.getContext(), Parts, Struct->isPacked());
    std::string Name = Struct->getName().str();
    Struct->setName("");
    return StructType::create(M.getContext(), Parts, Name, Struct->isPacked());
  }

  // The mapper would keep a cast between two spaces that have become one.
  Value *materialize(Value *Old) override {
    auto *Cast = dyn_cast<ConstantExpr>(Old);
    if (!Cast || Cast->getOpcode() != Instruction::AddrSpaceCast)
      return nullptr;
    Constant *Pointer = mapper().mapConstant(*Cast->getOperand(0));
    return ConstantExpr::getPointerBitCastOrAddrSpaceCast(Pointer, remapType(Cast->getType()));
  }

  GlobalValue *declare(GlobalValue &Old) {
    Type *Held = remapType(Old.getValueType());
    unsigned Space = space(Old.getAddressSpace());
    if (auto *F = dyn_cast<Function>(&Old)) {
      Space = F->getAddressSpace() == 0 ? Program : Space;
      Function *New = Function::Create(cast<FunctionType>(Held), F->getLinkage(), Space, "", &M);
      New->copyAttributesFrom(F);
      New->setAttributes(remapAttributes(F->getAttributes()));
      return New;
    }
    if (auto *G = dyn_cast<GlobalVariable>(&Old)) {
      if (isListOfFunctions(*G))
        Held = listOfFunctions(cast<ArrayType>(Held));
      auto *New = new GlobalVariable(M, Held, G->isConstant(), G->getLinkage(), nullptr, "", nullptr,
                                     G->getThreadLocalMode(), Space);
      New->copyAttributesFrom(G);
      return New;
    }
    GlobalAlias *New = GlobalAlias::create(Held, Space, Old.getLinkage(), "", &M);
    New->copyAttributesFrom(cast<GlobalAlias>(&Old));
    return New;
  }

  AttributeList remapAttributes(AttributeList List) {
    for (unsigned Index : List.indexes())
      for (Attribute Old : List.getAttributes(Index))
        if (Old.isTypeAttribute())
          List = List.replaceAttributeTypeAtIndex(M.getContext(), Index, Old.getKindAsEnum(),
                                                  remapType(Old.getValueAsType()));
    return List;
  }

  // The verifier wants the functions of these lists in the program's space, without a cast.
  static bool isListOfFunctions(GlobalVariable &G) {
    auto *List = dyn_cast<ArrayType>(G.getValueType());
    auto *Entry = List ? dyn_cast<StructType>(List->getElementType()) : nullptr;
    return Entry && Entry->getNumElements() == 3 && Entry->getElementType(1)->isPointerTy() &&
           (G.getName() == "llvm.global_ctors" || G.getName() == "llvm.global_dtors");
  }

  Type *listOfFunctions(ArrayType *List) {
    SmallVector<Type *> Fields(List->getElementType()->subtypes());
    Fields[1] = PointerType::get(M.getContext(), Program);
    return ArrayType::get(StructType::get(M.getContext(), Fields), List->getNumElements());
  }

  static Constant *castEntries(Constant *Old, ArrayType *List) {
    auto *Entry = cast<StructType>(List->getElementType());
    SmallVector<Constant *> Entries;
    for (unsigned I = 0; I != List->getNumElements(); ++I) {
      auto Field = [&](unsigned Index) { return Old->getAggregateElement(I)->getAggregateElement(Index); };
      Constant *Callee = ConstantExpr::getPointerBitCastOrAddrSpaceCast(Field(1), Entry->getElementType(1));
      Entries.push_back(ConstantStruct::get(Entry, {Field(0), Callee, Field(2)}));
    }
    return ConstantArray::get(List, Entries);
  }

  void define(GlobalValue &Old, GlobalValue &New) {
    if (auto *Alias = dyn_cast<GlobalAlias>(&Old)) {
      cast<GlobalAlias>(New).setAliasee(mapper().mapConstant(*Alias->getAliasee()));
      return Alias->setAliasee(nullptr);
    }
    cast<GlobalObject>(New).copyMetadata(cast<GlobalObject>(&Old), 0);
    if (auto *F = dyn_cast<Function>(&Old))
      return moveBody(*F, cast<Function>(New));
    auto &From = cast<GlobalVariable>(Old), &To = cast<GlobalVariable>(New);
    SmallVector<std::pair<unsigned, MDNode *>> Attachments;
    To.getAllMetadata(Attachments);
    To.clearMetadata();
    for (auto [Kind, Node] : Attachments)
      To.addMetadata(Kind, *mapper().mapMDNode(*Node));
    if (From.hasInitializer()) {
      Constant *Initial = mapper().mapConstant(*From.getInitializer());
      if (Initial->getType() != To.getValueType())
        Initial = castEntries(Initial, cast<ArrayType>(To.getValueType()));
      To.setInitializer(Initial);
      From.setInitializer(nullptr);
    }
  }

  void moveBody(Function &Old, Function &New) {
    // The mapper maps the types of the parameters, so it must find the old ones.
    for (auto [From, To] : zip(Old.args(), New.args())) {
      To.mutateType(From.getType());
      To.takeName(&From);
      From.replaceAllUsesWith(&To);
    }
    New.splice(New.end(), &Old);
    mapper().remapFunction(New);
    for (Instruction &I : make_early_inc_range(instructions(New))) {
      if (auto *Call = dyn_cast<CallBase>(&I)) {
        if (auto *Callee = dyn_cast<Function>(Call->getCalledOperand()->stripPointerCasts()))
          Call->setCalledOperand(Callee);
      } else if (isa<AddrSpaceCastInst>(I) && I.getType() == I.getOperand(0)->getType()) {
        I.replaceAllUsesWith(I.getOperand(0));
        I.eraseFromParent();
      }
    }
  }
};

} // namespace

extern "C" {

void ir_renumber_spaces(Module &M, const uint32_t *Spaces, size_t Count, uint32_t Program) {
  std::string Layout = M.getDataLayoutStr();
  for (auto [Letter, Space] : {std::pair("A", Spaces[0]), std::pair("P", Program)})
    if (Space != 0)
      Layout += (Layout.empty() ? "" : "-") + (Letter + std::to_string(Space));
  M.setDataLayout(Layout);
  Renumbering(M, ArrayRef(Spaces, Count), Program).run();
}

void ir_rename_intrinsics(Module &M) {
  for (Function &Old : make_early_inc_range(M))
    if (auto New = Intrinsic::remangleIntrinsicFunction(&Old)) {
      Old.replaceAllUsesWith(*New);
      Old.eraseFromParent();
    }
}

} // extern "C"
