//! Program-scope variables, and linkage.

use error::{Error, Kind, Result};
use ir::{Global, Linkage, Module, Opcode, Slot, TypeKind, Value, ValueKind, space};
use passes::spirv_call::handle;
use rustc_hash::{FxHashMap, FxHashSet};
use spirv::{Decoration, Extension, Id, LinkageType, Op, StorageClass, Target};

use super::body::Destination;
use super::builtin_variables::builtin_named;
use super::infer::Ty;
use super::interface::Visit;
use super::{Emitter, Words, with_string};
use crate::tables::attributes::{COMMON_INITIALIZER, VC_GLOBAL, VC_VARIABLE};
use crate::tables::metadata::IO_PIPE;
use crate::tables::types::{PIPE_STORAGE_STRUCT, SAMPLER_STRUCT};

/// The ids of the variables.
#[derive(Default)]
pub struct Globals<'c>(FxHashMap<Value<'c>, Id>);

impl<'c> Globals<'c> {
    pub fn id_of(&self, global: Value<'c>) -> Option<Id> {
        self.0.get(&global).copied()
    }
}

/// Whether a variable only speaks to the compiler, and SPIR-V has no use or no form for it.
fn is_left_out(global: Global<'_>, target: Target) -> bool {
    let has_no_class = global.space() == space::PRIVATE && !is_vector_compute(global, target);
    let has_no_addresses = !target.allows(Extension::INTEL_function_pointers);
    match global.name_bytes() {
        b"llvm.global.annotations" => true,
        b"llvm.global_ctors" | b"llvm.global_dtors" => has_no_class || has_no_addresses,
        _ if is_used_list(*global) => {
            let mut listed = global.initializer().into_iter().flat_map(Value::operands);
            has_no_class || listed.any(|item| !is_expressible_member(item, has_no_addresses))
        }
        _ => has_no_class && (global.section() == "llvm.metadata" || is_annotation_text(global)),
    }
}

/// Whether SPIR-V has a form for a member of `@llvm.used`, which is cast to the list's pointer type.
fn is_expressible_member(member: Value<'_>, has_no_addresses: bool) -> bool {
    let object = member.strip_casts();
    if object.as_function().is_some() {
        return !has_no_addresses;
    }
    let [from, to] = [object, member].map(|side| side.ty().space());
    from == to || (to == Some(space::GENERIC) && from != Some(space::CONSTANT))
}

/// Whether a variable lists what the optimiser must keep. Any module may have such a list, so it is
/// no symbol. After `spirv-link` there may be several, and `-r` numbers their names.
fn is_used_list(object: Value<'_>) -> bool {
    let name = object.name_bytes();
    object.linkage() == Linkage::Appending
        && (name.starts_with(b"llvm.used") || name.starts_with(b"llvm.compiler.used"))
}

/// Whether only annotations use a global, as their text. Clang puts such a text in the section
/// `llvm.metadata`, but a module that was SPIR-V has it in none.
fn is_annotation_text(global: Global<'_>) -> bool {
    let is_text = |used: ir::Use<'_>| {
        let intrinsic = used.user().called_function().and_then(ir::Function::intrinsic_name);
        used.index() > 0 && intrinsic.is_some_and(|name| name.ends_with("annotation"))
    };
    global.is_used() && global.uses().into_iter().all(is_text)
}

/// Whether a variable is one of `SPV_INTEL_vector_compute`, which may be private.
fn is_vector_compute(global: Global<'_>, target: Target) -> bool {
    target.allows(Extension::INTEL_vector_compute)
        && global.has_attribute(Slot::Function, VC_GLOBAL)
}

/// The variables in module order, but each after those that its initialiser mentions.
pub fn in_order<'c>(module: &Module<'c>, target: Target) -> Result<Vec<Global<'c>>> {
    let roots = module.globals().filter(|&global| !is_left_out(global, target));
    let mut pending: Vec<_> = roots.map(|global| Visit::Enter(*global)).collect();
    pending.reverse();
    let mut order = Vec::new();
    let mut entered = FxHashSet::default();
    let mut finished = FxHashSet::default();
    while let Some(visit) = pending.pop() {
        match visit {
            Visit::Leave(value) => {
                finished.insert(value);
                order.extend(value.as_global());
            }
            Visit::Enter(value) if finished.contains(&value) => {}
            Visit::Enter(value) => {
                if !entered.insert(value) {
                    return Err(cyclic_initializer(value, &pending));
                }
                pending.push(Visit::Leave(value));
                let start = pending.len();
                pending.extend(value.operands().filter(may_hold_address).map(Visit::Enter));
                pending[start..].reverse();
            }
        }
    }
    Ok(order)
}

fn may_hold_address(constant: &Value<'_>) -> bool {
    matches!(constant.kind(), ValueKind::Global | ValueKind::Aggregate | ValueKind::Expression)
}

/// Blames the innermost variable that the walk has entered and not left.
fn cyclic_initializer<'c>(value: Value<'c>, pending: &[Visit<Value<'c>>]) -> Error {
    let innermost = pending.iter().rev().find_map(|visit| match visit {
        Visit::Leave(entered) => entered.as_global(),
        Visit::Enter(_) => None,
    });
    let why = "The initializer of this variable leads back to it, and in SPIR-V a variable's \
               address cannot be used before its declaration.";
    let global = innermost.map_or(value, |global| *global);
    with_definition(global, Error::new(Kind::InvalidInstruction, why))
        .help("store the address in a kernel instead")
}

/// Adds the start of a variable's definition to an error.
fn with_definition(global: Value<'_>, error: Error) -> Error {
    let text: String = global.to_string().chars().take(200).collect();
    error.detail(format!("Original LLVM value:\n{text}"))
}

impl<'c> Emitter<'_, 'c> {
    pub(super) fn variable_id(&mut self, global: Value<'c>) -> Result<Id> {
        self.globals.id_of(global).ok_or_else(|| {
            let why = "This variable is meant for the compiler alone, but the program uses it.";
            with_definition(global, Error::new(Kind::InvalidInstruction, why))
        })
    }

    /// The address of a variable as LLVM types it. A variable for vector compute is in `Private`
    /// memory, but its address mixes with those in `Function` memory.
    pub(super) fn variable_address(&mut self, value: Value<'c>, ty: Ty) -> Result<Id> {
        let id = self.variable_id(value)?;
        let is_private = value.as_global().is_some_and(|global| {
            global.space() == space::PRIVATE && is_vector_compute(global, self.target)
        });
        if is_private {
            self.emit_in(Destination::Constant, Op::Bitcast, ty, &[id.0])
        } else {
            Ok(id)
        }
    }

    pub(super) fn global(&mut self, global: Global<'c>) -> Result<()> {
        let id = match self.opaque_constant(global) {
            Ok(Some(constant)) => Ok(constant),
            Ok(None) => self.variable(global),
            Err(error) => Err(error),
        };
        let id = id.map_err(|error| with_definition(*global, error))?;
        self.globals.0.insert(*global, id);
        self.name(id, global.name_bytes());
        if let Some(pipe) = global.metadata(IO_PIPE).and_then(|node| node.int_at(0)) {
            self.hint(id, Decoration::IOPipeStorageINTEL, &[pipe]);
        }
        Ok(())
    }

    /// A variable of one of two struct types stands for a constant with those three operands.
    fn opaque_constant(&mut self, global: Global<'c>) -> Result<Option<Id>> {
        let (op, type_op) = match &*global.value_type().name() {
            SAMPLER_STRUCT => (Op::ConstantSampler, Op::TypeSampler),
            PIPE_STORAGE_STRUCT => (Op::ConstantPipeStorage, Op::TypePipeStorage),
            _ => return Ok(None),
        };
        let field = |index| Some(global.initializer()?.member(index)?.as_int()? as u32);
        let Some(operands) = (0..3).map(field).collect::<Option<Words>>() else { return Ok(None) };
        let ty = self.fixed(handle::plain(self.cx, type_op));
        self.typing.retype(*global, ty);
        let ty = self.type_id(ty)?;
        Ok(Some(self.declare(op, Some(ty), &operands)))
    }

    fn variable(&mut self, global: Global<'c>) -> Result<Id> {
        self.specialize_length(global)?;
        let ty = self.typing.type_of(*global);
        let builtin = builtin_named(&global.name());
        let to = self.pointee_of(*global);
        let is_vector_compute = is_vector_compute(global, self.target);
        let class = match self.storage_class(global.space())? {
            StorageClass::Function if is_vector_compute => StorageClass::Private,
            StorageClass::Function => {
                // Compatibility: the Khronos test GlobalVarNoAddrspace.ll expects these words.
                let why = "Global variable cannot have Function storage class. \
                           Consider setting a proper address space.";
                let error = Error::new(Kind::InvalidInstruction, why);
                if global.has_attribute(Slot::Function, VC_GLOBAL) {
                    return Err(error.needing(Extension::INTEL_vector_compute.name()));
                }
                return Err(error);
            }
            class => class,
        };
        // The pointee gets its id first, even where the pointer is untyped.
        self.type_id(to)?;
        let mut type_id = self.type_id(ty)?;
        if class == StorageClass::Private {
            let to = self.type_id(to)?;
            type_id = self.intern(Op::TypePointer, &words![class.0, to]);
        }
        let initializer = self.initializer(global, to)?;
        let (op, operands) = self.variable_operands(ty, class, initializer)?;
        let id = self.declare(op, Some(type_id), &operands);
        self.mentions.add_variable(id, class, initializer);

        self.linkage(*global, id)?;
        if global.is_read_only() {
            self.decorate(id, Decoration::Constant, &[]);
        }
        if let Some(builtin) = builtin {
            self.register_builtin(builtin, id, to)?;
        }
        self.align(id, global.alignment());
        if is_vector_compute {
            self.vector_compute(id, *global, Slot::Function, &VC_VARIABLE, global.value_type());
        }
        self.listed_decorations(id, *global, global.attachment(self.kinds.decorations))?;
        Ok(id)
    }

    fn initializer(&mut self, global: Global<'c>, ty: Ty) -> Result<Option<Id>> {
        let has_initializer = global.linkage() != Linkage::AvailableExternally;
        let Some(value) = global.initializer().filter(|_| has_initializer) else { return Ok(None) };
        if let Some(id) = self.specialized_initializer(global, value, ty)? {
            return Ok(Some(id));
        }
        if global.linkage() == Linkage::Common {
            let ty = self.type_id(ty)?;
            let zero = self.declare(Op::ConstantNull, Some(ty), &[]);
            self.name(zero, COMMON_INITIALIZER.as_bytes());
            return Ok(Some(zero));
        }
        if !value.is_undef() {
            let constant =
                self.nested(|this| this.value_as_in(Destination::Constant, value, ty))?;
            return Ok(Some(constant.id()));
        }
        // Compatibility: an undefined struct is a composite of undefined members, as the Khronos
        // test undef_initializer.ll expects, unless it has an `OpUndef` already.
        if value.ty().kind() == TypeKind::Struct && !self.constants.is_declared(value, ty) {
            return self.composite(value, ty).map(Some);
        }
        Ok(None)
    }

    /// The instruction for a variable whose address has this type.
    pub(super) fn variable_operands(
        &mut self,
        pointer: Ty,
        class: StorageClass,
        initializer: Option<Id>,
    ) -> Result<(Op, Words)> {
        let mut op = Op::Variable;
        let mut operands = Words::from_slice(&[class.0]);
        let is_untyped = self.is_untyped(pointer) && class != StorageClass::Private;
        if let Some(to) = self.typing.arena.pointee(pointer).filter(|_| is_untyped) {
            op = Op::UntypedVariableKHR;
            operands.push(self.type_id(to)?.0);
        }
        operands.extend(initializer.map(|id| id.0));
        Ok((op, operands))
    }

    pub(super) fn linkage(&mut self, object: Value<'c>, id: Id) -> Result<()> {
        let linkage = match object.linkage() {
            _ if object.is_declaration() => LinkageType::Import,
            Linkage::Internal | Linkage::Private => return Ok(()),
            _ if object.name_bytes().is_empty() || is_used_list(object) => return Ok(()),
            // The body is as good as the definition elsewhere, which a kernel is seldom linked to.
            Linkage::AvailableExternally if object.as_function().is_some() => return Ok(()),
            Linkage::AvailableExternally => LinkageType::Import,
            Linkage::LinkOnceOdr | Linkage::WeakOdr if self.allows(Extension::KHR_linkonce_odr) => {
                LinkageType::LinkOnceODR
            }
            Linkage::Weak if self.target.prefers(Extension::AMD_weak_linkage) => {
                LinkageType::WeakAMD
            }
            _ => LinkageType::Export,
        };
        self.link(id, object.name_bytes(), linkage)
    }

    pub(super) fn link(&mut self, id: Id, name: &[u8], linkage: LinkageType) -> Result<()> {
        let mut operands = with_string(&[], exact_name(name)?);
        operands.push(linkage.0);
        self.decorate(id, Decoration::LinkageAttributes, &operands);
        Ok(())
    }
}

/// A name by which a driver or a linker finds something.
pub fn exact_name(name: &[u8]) -> Result<&[u8]> {
    if name.contains(&0) {
        let message = format!("the name {} holds a zero byte", String::from_utf8_lossy(name));
        return Err(Error::new(Kind::InvalidLlvmModule, message));
    }
    Ok(name)
}

/// The text of a string constant that a pointer leads to.
pub fn string_at(pointer: Value<'_>) -> Option<String> {
    let mut pointer = pointer.strip_casts();
    while pointer.is(Opcode::GetElementPtr) {
        pointer = pointer.operand(0).strip_casts();
    }
    let initializer = pointer.as_global()?.initializer()?;
    let bytes = if initializer.is_zero() { &[] } else { initializer.as_bytes()? };
    Some(String::from_utf8_lossy(bytes.split(|&byte| byte == 0).next()?).into_owned())
}
