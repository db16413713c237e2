// Accessors and constructors for debug information. debug/ declares them. No translation here.

#include "llvm/BinaryFormat/Dwarf.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/IR/BasicBlock.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/DebugProgramInstruction.h"
#include "llvm/IR/GlobalVariable.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

#include <cstddef>

using namespace llvm;

#if LLVM_VERSION_MAJOR >= 21
#define NO_ENUM_KIND std::nullopt,
#else
#define NO_ENUM_KIND
#endif

#if LLVM_VERSION_MAJOR >= 22
#define LANGUAGE_OF(Unit) (Unit)->getSourceLanguage().getName()
#else
#define LANGUAGE_OF(Unit) (Unit)->getSourceLanguage()
#endif

namespace {

// Kind, Fields and Record mirror Kind and Node of debug/node.rs, and Record of debug/code.rs.
enum class Kind : uint32_t {
  Other, File, Unit, BasicType, DerivedType, CompositeType, SubroutineType, StringType, Subrange,
  Enumerator, Subprogram, Block, BlockFile, Namespace, Module, TypeParameter, ValueParameter,
  LocalVariable, GlobalVariable, GlobalExpression, Import, Location, Expression,
};

struct Fields {
  Kind Class;
  bool Distinct;
  uint64_t Tag, Line, Column, Size, Offset, Flags, Encoding, AddressSpace, ScopeLine, Argument,
      Discriminator, Language, DwoId, ChecksumKind, Switch;
  MDString *Name, *LinkageName;
  Metadata *File, *Scope, *Type, *Elements, *TemplateParameters, *Declaration, *Unit, *Subject, *Expression;
  MDString *TargetName, *Directory, *Checksum, *SourceText, *Producer, *CommandLine, *SplitName;
  Metadata *Enums, *Globals, *Imports;
  MDString *Macros, *IncludePath, *ApiNotes;
  Metadata *Associated, *Allocated, *Rank, *Count, *LowerBound, *UpperBound, *Stride;
};

struct Record {
  bool IsDeclare;
  Metadata *Values;
  DILocalVariable *Variable;
  DIExpression *Expression;
  DILocation *Location;
};

// The Rust side asserts the same figures. A new kind or field changes both lists.
constexpr size_t Pointer = sizeof(void *);
constexpr size_t numberAt(size_t Index) { return 8 + Index * sizeof(uint64_t); }
constexpr size_t linkAt(size_t Index) { return 128 + Index * Pointer; }

static_assert(uint32_t(Kind::Subprogram) == 10);
static_assert(uint32_t(Kind::Expression) == 22);
static_assert(offsetof(Fields, Distinct) == 4);
static_assert(offsetof(Fields, Tag) == numberAt(0));
static_assert(offsetof(Fields, Flags) == numberAt(5));
static_assert(offsetof(Fields, Switch) == numberAt(14));
static_assert(offsetof(Fields, Name) == linkAt(0));
static_assert(offsetof(Fields, File) == linkAt(2));
static_assert(offsetof(Fields, TargetName) == linkAt(11));
static_assert(offsetof(Fields, Enums) == linkAt(18));
static_assert(offsetof(Fields, Associated) == linkAt(24));
static_assert(offsetof(Fields, Stride) == linkAt(30));
static_assert(sizeof(Fields) == linkAt(31));

static_assert(offsetof(Record, Values) == Pointer);
static_assert(offsetof(Record, Variable) == 2 * Pointer);
static_assert(offsetof(Record, Expression) == 3 * Pointer);
static_assert(offsetof(Record, Location) == 4 * Pointer);
static_assert(sizeof(Record) == 5 * Pointer);

// Mirrors Macro of debug/macros.rs. The kinds are DWARF's.
struct Macro {
  uint32_t Class, Line;
  Metadata *Subject, *Contents;
};

static_assert(sizeof(Macro) == 8 + 2 * Pointer);

using Visit = void(void *, const void *);

constexpr uint64_t IsLocal = uint64_t(DISubprogram::SPFlagLocalToUnit) << 32;
constexpr uint64_t IsDefinition = uint64_t(DISubprogram::SPFlagDefinition) << 32;

// Each overload reads the fields that one class adds to its base class.

void read(DIFile *N, Fields &F) {
  F.Name = N->getRawFilename();
  F.Directory = N->getRawDirectory();
  F.SourceText = N->getRawSource();
  if (auto Sum = N->getRawChecksum()) {
    F.ChecksumKind = Sum->Kind;
    F.Checksum = Sum->Value;
  }
}

void read(DICompileUnit *N, Fields &F) {
  F.Language = LANGUAGE_OF(N);
  F.DwoId = N->getDWOId();
  F.SplitName = N->getRawSplitDebugFilename();
  F.Producer = N->getRawProducer();
  F.CommandLine = N->getRawFlags();
  F.Enums = N->getRawEnumTypes();
  F.Elements = N->getRawRetainedTypes();
  F.Globals = N->getRawGlobalVariables();
  F.Imports = N->getRawImportedEntities();
}

void read(DIType *N, Fields &F) {
  F.Name = N->getRawName();
  F.Scope = N->getRawScope();
  F.Line = N->getLine();
  F.Flags = N->getFlags();
  F.Size = N->getSizeInBits();
  F.Offset = N->getOffsetInBits();
}

void read(DIBasicType *N, Fields &F) { F.Encoding = N->getEncoding(); }

void read(DIDerivedType *N, Fields &F) {
  F.Type = N->getRawBaseType();
  F.Subject = N->getRawExtraData();
  if (auto Space = N->getDWARFAddressSpace())
    F.AddressSpace = uint64_t(*Space) + 1;
}

void read(DICompositeType *N, Fields &F) {
  F.Type = N->getRawBaseType();
  F.Elements = N->getRawElements();
  F.LinkageName = N->getRawIdentifier();
  F.TemplateParameters = N->getRawTemplateParams();
  F.Expression = N->getRawDataLocation();
  F.Associated = N->getRawAssociated();
  F.Allocated = N->getRawAllocated();
  F.Rank = N->getRawRank();
}

void read(DISubroutineType *N, Fields &F) { F.Elements = N->getRawTypeArray(); }

void read(DIStringType *N, Fields &F) {
  F.Expression = N->getRawStringLocationExp();
  F.Count = N->getRawStringLengthExp() ? N->getRawStringLengthExp() : N->getRawStringLength();
}

void read(DISubrange *N, Fields &F) {
  F.Count = N->getRawCountNode();
  F.Stride = N->getRawStride();
  F.LowerBound = N->getRawLowerBound();
  F.UpperBound = N->getRawUpperBound();
}

void read(DIEnumerator *N, Fields &F) {
  const APInt &Value = N->getValue();
  APInt Wide = N->isUnsigned() ? Value.zextOrTrunc(64) : Value.sextOrTrunc(64);
  F.Name = N->getRawName();
  if (N->isUnsigned() ? Value.isIntN(64) : Value.isSignedIntN(64))
    F.Subject = ConstantAsMetadata::get(ConstantInt::get(N->getContext(), Wide));
}

void read(DISubprogram *N, Fields &F) {
  F.Name = N->getRawName();
  F.LinkageName = N->getRawLinkageName();
  F.TargetName = N->getRawTargetFuncName();
  F.Scope = N->getRawScope();
  F.Unit = N->getRawUnit();
  F.Line = N->getLine();
  F.ScopeLine = N->getScopeLine();
  F.Type = N->getRawType();
  F.Declaration = N->getRawDeclaration();
  F.Elements = N->getRawRetainedNodes();
  F.TemplateParameters = N->getRawTemplateParams();
  F.Flags = uint64_t(N->getSPFlags()) << 32 | N->getFlags();
}

void read(DILexicalBlock *N, Fields &F) {
  F.Scope = N->getRawScope();
  F.Line = N->getLine();
  F.Column = N->getColumn();
}

void read(DILexicalBlockFile *N, Fields &F) {
  F.Scope = N->getRawScope();
  F.Discriminator = N->getDiscriminator();
}

void read(DINamespace *N, Fields &F) {
  F.Name = N->getRawName();
  F.Scope = N->getRawScope();
  F.Switch = N->getExportSymbols();
}

void read(DIModule *N, Fields &F) {
  F.Name = N->getRawName();
  F.Scope = N->getRawScope();
  F.Line = N->getLineNo();
  F.Switch = N->getIsDecl();
  F.Macros = N->getRawConfigurationMacros();
  F.IncludePath = N->getRawIncludePath();
  F.ApiNotes = N->getRawAPINotesFile();
}

void read(DITemplateParameter *N, Fields &F) {
  F.Name = N->getRawName();
  F.Type = N->getRawType();
}

void read(DITemplateValueParameter *N, Fields &F) { F.Subject = N->getValue(); }

void read(DIVariable *N, Fields &F) {
  F.Name = N->getRawName();
  F.Scope = N->getRawScope();
  F.File = N->getRawFile();
  F.Line = N->getLine();
  F.Type = N->getRawType();
}

void read(DILocalVariable *N, Fields &F) {
  F.Argument = N->getArg();
  F.Flags = N->getFlags();
}

void read(DIGlobalVariable *N, Fields &F) {
  F.LinkageName = N->getRawLinkageName();
  F.Declaration = N->getRawStaticDataMemberDeclaration();
  F.Flags = (N->isLocalToUnit() ? IsLocal : 0) | (N->isDefinition() ? IsDefinition : 0);
}

void read(DIGlobalVariableExpression *N, Fields &F) {
  F.Subject = N->getRawVariable();
  F.Expression = N->getRawExpression();
}

void read(DIImportedEntity *N, Fields &F) {
  F.Name = N->getRawName();
  F.Scope = N->getRawScope();
  F.File = N->getRawFile();
  F.Line = N->getLine();
  F.Subject = N->getRawEntity();
}

void read(DILocation *N, Fields &F) {
  F.Line = N->getLine();
  F.Column = N->getColumn();
  F.Scope = N->getRawScope();
  F.Subject = N->getRawInlinedAt();
}

void read(DIScope *N, Fields &F) { F.File = N->getRawFile(); }

void read(DINode *N, Fields &F) { F.Tag = N->getTag(); }

void read(MDNode *N, Fields &F) { F.Distinct = N->isDistinct(); }

// Reads the fields of each of these classes that the node belongs to.
template <class... Classes> void readAs(Metadata *M, Fields &F) {
  ((isa<Classes>(M) ? read(cast<Classes>(M), F) : void()), ...);
}

template <class Class, class... Arguments> Metadata *make(LLVMContext &C, const Fields &F, Arguments... All) {
  return F.Distinct ? Class::getDistinct(C, All...) : Class::get(C, All...);
}

// Finds metadata that LLVM's verifier would follow for ever, or until the stack runs out.
struct DepthCheck {
  DepthCheck(unsigned MaxChain, unsigned MaxDepth) : MaxChain(MaxChain), MaxDepth(MaxDepth) {}

  unsigned MaxChain, MaxDepth;
  // The lengths of the chains that start at these nodes.
  DenseMap<const Metadata *, unsigned> Lengths;
  SmallPtrSet<const Metadata *, 32> Visited;
  SmallVector<std::pair<const MDNode *, unsigned>> Path;

  // The links that LLVM follows without looking for cycles.
  static const Metadata *next(const Metadata *M) {
    if (auto *Block = dyn_cast<DILexicalBlockBase>(M))
      return Block->getRawScope();
    if (auto *Location = dyn_cast<DILocation>(M))
      return Location->getRawInlinedAt();
    auto *Derived = dyn_cast<DIDerivedType>(M);
    return Derived ? Derived->getRawBaseType() : nullptr;
  }

  // Whether the chain from M ends within MaxChain links.
  bool chainEnds(const Metadata *M) {
    unsigned Length = 0;
    for (const Metadata *Link = next(M); Link && Length < MaxChain; Link = next(Link)) {
      unsigned Known = Lengths.lookup(Link);
      Length += Known + 1;
      if (Known)
        break;
    }
    if (Length > 1 && !isa<DILocation>(M))
      Lengths[M] = Length;
    return Length < MaxChain;
  }

  // Puts a node that is new on the path. False if that breaks a limit.
  bool enter(const Metadata *M) {
    auto *N = dyn_cast_or_null<MDNode>(M);
    if (!N || !Visited.insert(N).second)
      return true;
    Path.emplace_back(N, 0);
    return Path.size() < MaxDepth && chainEnds(N);
  }

  // Walks depth first from Root. False if some path breaks a limit.
  bool operator()(const Metadata *Root) {
    bool Sound = enter(Root);
    while (Sound && !Path.empty()) {
      auto &[N, Next] = Path.back();
      if (Next < N->getNumOperands())
        Sound = enter(N->getOperand(Next++));
      else
        Path.pop_back();
    }
    return Sound;
  }

  // Most locations occur once, so only what they refer to is remembered. LLVM's reader takes any
  // metadata for the location of a record, even what is no node.
  bool location(const Metadata *M) {
    auto *N = dyn_cast_or_null<MDNode>(M);
    return N ? all_of(N->operands(), std::ref(*this)) : !M;
  }

  bool attachments(const GlobalObject &G) {
    SmallVector<MDNode *, 1> All;
    G.getMetadata(LLVMContext::MD_dbg, All);
    return all_of(All, std::ref(*this));
  }
};

} // namespace

extern "C" {

// Nodes

Kind ir_debug_kind(Metadata *M) {
  switch (M->getMetadataID()) {
  case Metadata::DIFileKind: return Kind::File;
  case Metadata::DICompileUnitKind: return Kind::Unit;
  case Metadata::DIBasicTypeKind: return Kind::BasicType;
  case Metadata::DIDerivedTypeKind: return Kind::DerivedType;
  case Metadata::DICompositeTypeKind: return Kind::CompositeType;
  case Metadata::DISubroutineTypeKind: return Kind::SubroutineType;
  case Metadata::DIStringTypeKind: return Kind::StringType;
  case Metadata::DISubrangeKind: return Kind::Subrange;
  case Metadata::DIEnumeratorKind: return Kind::Enumerator;
  case Metadata::DISubprogramKind: return Kind::Subprogram;
  case Metadata::DILexicalBlockKind: return Kind::Block;
  case Metadata::DILexicalBlockFileKind: return Kind::BlockFile;
  case Metadata::DINamespaceKind: return Kind::Namespace;
  case Metadata::DIModuleKind: return Kind::Module;
  case Metadata::DITemplateTypeParameterKind: return Kind::TypeParameter;
  case Metadata::DITemplateValueParameterKind: return Kind::ValueParameter;
  case Metadata::DILocalVariableKind: return Kind::LocalVariable;
  case Metadata::DIGlobalVariableKind: return Kind::GlobalVariable;
  case Metadata::DIGlobalVariableExpressionKind: return Kind::GlobalExpression;
  case Metadata::DIImportedEntityKind: return Kind::Import;
  case Metadata::DILocationKind: return Kind::Location;
  case Metadata::DIExpressionKind: return Kind::Expression;
  default: return Kind::Other;
  }
}

void ir_debug_read(Metadata *M, Fields *F) {
  readAs<MDNode, DINode, DIScope, DIFile, DICompileUnit, DIType, DIBasicType, DIDerivedType, DICompositeType,
         DISubroutineType, DIStringType, DISubrange, DIEnumerator, DISubprogram, DILexicalBlock,
         DILexicalBlockFile, DINamespace, DIModule, DITemplateParameter, DITemplateValueParameter, DIVariable,
         DILocalVariable, DIGlobalVariable, DIGlobalVariableExpression, DIImportedEntity, DILocation>(M, *F);
}

Metadata *ir_debug_make(LLVMContext &C, const Fields &F) {
  auto Flags = DINode::DIFlags(uint32_t(F.Flags));
  auto *File = cast_or_null<DIFile>(F.File);
  auto *Scope = cast_or_null<DIScope>(F.Scope);
  auto Text = [](MDString *S) { return S ? S->getString() : StringRef(); };
  Metadata *None = nullptr;
  switch (F.Class) {
  case Kind::File: {
    std::optional<DIFile::ChecksumInfo<MDString *>> Sum;
    if (F.ChecksumKind)
      Sum.emplace(DIFile::ChecksumKind(F.ChecksumKind), F.Checksum);
    return make<DIFile>(C, F, F.Name, F.Directory, Sum, F.SourceText);
  }
  case Kind::Unit:
    return DICompileUnit::getDistinct(C, uint16_t(F.Language), F.File, F.Producer, false, F.CommandLine, 0, F.SplitName,
                                      DICompileUnit::FullDebug, F.Enums, F.Elements, F.Globals, F.Imports, None,
                                      F.DwoId, true, false, 0, false, nullptr, nullptr);
  case Kind::BasicType:
    return make<DIBasicType>(C, F, F.Tag, F.Name, F.Size, 0u, F.Encoding, Flags);
  case Kind::DerivedType: {
    auto Space = F.AddressSpace ? std::optional<unsigned>(F.AddressSpace - 1) : std::nullopt;
    return make<DIDerivedType>(C, F, F.Tag, Text(F.Name), File, F.Line, Scope, cast_or_null<DIType>(F.Type), F.Size,
                               0u, F.Offset, Space, std::nullopt, Flags, F.Subject);
  }
  case Kind::CompositeType:
    return make<DICompositeType>(C, F, F.Tag, F.Name, F.File, F.Line, F.Scope, F.Type, F.Size, 0u, F.Offset, Flags,
                                 F.Elements, 0u, NO_ENUM_KIND None, F.TemplateParameters, F.LinkageName, None,
                                 F.Expression, F.Associated, F.Allocated, F.Rank);
  case Kind::SubroutineType:
    return make<DISubroutineType>(C, F, Flags, uint8_t(0), F.Elements);
  case Kind::StringType: {
    bool Computed = isa_and_nonnull<DIExpression>(F.Count);
    return make<DIStringType>(C, F, F.Tag, F.Name, Computed ? None : F.Count, Computed ? F.Count : None, F.Expression,
                              F.Size, 0u, 0u);
  }
  case Kind::Subrange:
    return make<DISubrange>(C, F, F.Count, F.LowerBound, F.UpperBound, F.Stride);
  case Kind::Enumerator:
    return make<DIEnumerator>(C, F, mdconst::extract<ConstantInt>(F.Subject)->getValue(), false, F.Name);
  case Kind::Subprogram:
    return make<DISubprogram>(C, F, F.Scope, F.Name, F.LinkageName, F.File, F.Line, F.Type, F.ScopeLine, None, 0u, 0,
                              Flags, DISubprogram::DISPFlags(F.Flags >> 32), F.Unit, F.TemplateParameters,
                              F.Declaration, F.Elements, None, None, F.TargetName);
  case Kind::Block:
    return make<DILexicalBlock>(C, F, F.Scope, F.File, F.Line, F.Column);
  case Kind::BlockFile:
    return make<DILexicalBlockFile>(C, F, F.Scope, F.File, F.Discriminator);
  case Kind::Namespace:
    return make<DINamespace>(C, F, F.Scope, F.Name, F.Switch != 0);
  case Kind::Module:
    return make<DIModule>(C, F, F.File, F.Scope, F.Name, F.Macros, F.IncludePath, F.ApiNotes, F.Line, F.Switch != 0);
  case Kind::TypeParameter:
    return make<DITemplateTypeParameter>(C, F, F.Name, F.Type, false);
  case Kind::ValueParameter:
    return make<DITemplateValueParameter>(C, F, F.Tag, F.Name, F.Type, false, F.Subject);
  case Kind::LocalVariable:
    return make<DILocalVariable>(C, F, F.Scope, F.Name, F.File, F.Line, F.Type, F.Argument, Flags, 0u, None);
  case Kind::GlobalVariable:
    return make<DIGlobalVariable>(C, F, F.Scope, F.Name, F.LinkageName, F.File, F.Line, F.Type, (F.Flags & IsLocal) != 0,
                                  (F.Flags & IsDefinition) != 0, F.Declaration, None, 0u, None);
  case Kind::GlobalExpression:
    return make<DIGlobalVariableExpression>(C, F, F.Subject, F.Expression);
  case Kind::Import:
    return make<DIImportedEntity>(C, F, F.Tag, F.Scope, F.Subject, F.File, F.Line, F.Name);
  case Kind::Location:
    return make<DILocation>(C, F, F.Line, F.Column, F.Scope, F.Subject);
  default:
    return nullptr;
  }
}

void ir_debug_replace(MDNode *N, unsigned Index, Metadata *With) { N->replaceOperandWith(Index, With); }

const uint64_t *ir_debug_elements(DIExpression *E, size_t *Count) {
  *Count = E->getNumElements();
  return E->getElements().data();
}
Metadata *ir_debug_expression(LLVMContext &C, const uint64_t *Elements, size_t Count) {
  DIExpression *E = DIExpression::get(C, ArrayRef(Elements, Count));
  return E->isValid() ? E : nullptr;
}

bool ir_debug_is_too_deep(Module &M, unsigned MaxChain, unsigned MaxDepth) {
  DepthCheck Check(MaxChain, MaxDepth);
  bool Sound = all_of(M.global_objects(), [&](GlobalObject &G) { return Check.attachments(G); });
  for (Function &F : M)
    for (Instruction &I : instructions(F)) {
      Sound = Sound && Check.location(I.getDebugLoc().getAsMDNode());
      for (DbgRecord &R : I.getDbgRecordRange()) {
        auto *Variable = dyn_cast<DbgVariableRecord>(&R);
        Sound = Sound && Check.location(R.getDebugLoc().getAsMDNode()) &&
                Check(Variable ? Variable->getRawVariable() : cast<DbgLabelRecord>(R).getRawLabel());
      }
    }
  NamedMDNode *Units = M.getNamedMetadata("llvm.dbg.cu");
  return !Sound || (Units && !all_of(Units->operands(), std::ref(Check)));
}

// Macros

Metadata *ir_debug_macros(DICompileUnit *Unit) { return Unit->getRawMacros(); }
void ir_debug_set_macros(DICompileUnit *Unit, Metadata *List) { Unit->replaceMacros(dyn_cast<MDTuple>(List)); }

bool ir_debug_read_macro(Metadata *M, Macro *F) {
  if (auto *File = dyn_cast<DIMacroFile>(M)) {
    *F = {dwarf::DW_MACINFO_start_file, File->getLine(), File->getRawFile(), File->getRawElements()};
    return true;
  }
  auto *N = dyn_cast<DIMacro>(M);
  if (!N || (N->getMacinfoType() != dwarf::DW_MACINFO_define && N->getMacinfoType() != dwarf::DW_MACINFO_undef))
    return false;
  *F = {N->getMacinfoType(), N->getLine(), N->getRawName(), N->getRawValue()};
  return true;
}
Metadata *ir_debug_make_macro(LLVMContext &C, const Macro &F) {
  if (F.Class == dwarf::DW_MACINFO_start_file)
    return DIMacroFile::get(C, F.Class, F.Line, F.Subject, F.Contents);
  return DIMacro::get(C, F.Class, F.Line, dyn_cast_or_null<MDString>(F.Subject), dyn_cast_or_null<MDString>(F.Contents));
}

// Code

void ir_debug_records(Instruction *I, Visit *Show, void *State) {
  for (DbgVariableRecord &R : filterDbgVars(I->getDbgRecordRange())) {
    Record Fields{R.isDbgDeclare(), R.getRawLocation(), R.getVariable(), R.getExpression(), R.getDebugLoc().get()};
    if (Fields.Values && Fields.Location && (R.isDbgDeclare() || R.isDbgValue() || R.isDbgAssign()))
      Show(State, &Fields);
  }
}
void ir_debug_append_record(BasicBlock *B, const Record &R) {
  using Type = DbgVariableRecord::LocationType;
  Type Class = R.IsDeclare ? Type::Declare : Type::Value;
  B->insertDbgRecordBefore(new DbgVariableRecord(R.Values, R.Variable, R.Expression, R.Location, Class), B->end());
}

void ir_debug_values(Metadata *M, Visit *Show, void *State) {
  auto *One = dyn_cast<ValueAsMetadata>(M);
  auto *List = dyn_cast<DIArgList>(M);
  for (ValueAsMetadata *Item : List ? List->getArgs() : ArrayRef(&One, One ? 1 : 0)) {
    Value *V = Item->getValue();
    Show(State, &V);
  }
}
Metadata *ir_debug_value_list(Value **Values, size_t Count) {
  SmallVector<ValueAsMetadata *> Items;
  for (Value *V : ArrayRef(Values, Count))
    Items.push_back(ValueAsMetadata::get(V));
  return DIArgList::get(Values[0]->getContext(), Items);
}

void ir_debug_attach(GlobalVariable *G, DIGlobalVariableExpression *E) { G->addDebugInfo(E); }

} // extern "C"
