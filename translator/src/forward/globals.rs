//! Program-scope variables, and linkage.

use error::{Error, Kind, Result};
use ir::{Global, Linkage, Module, Opcode, Slot, TypeKind, Value, ValueKind, space};
use rustc_hash::FxHashMap;
use spirv::{BuiltIn, Decoration, Extension, Id, LinkageType, Op, StorageClass, Target};

use super::callees::builtin_named;
use super::infer::Ty;
use super::{Emitter, Words, with_string};
use crate::tables::attributes::VC_VARIABLE;
use crate::tables::metadata::IO_PIPE;
use crate::tables::types::PIPE_STORAGE_STRUCT;

/// Whether a variable only speaks to the compiler, and SPIR-V has no use or no form for it.
fn is_left_out(global: Global<'_>, target: Target) -> bool {
    let has_no_class = global.space() == space::PRIVATE && !computes(global, target);
    let has_no_addresses = !target.allows(Extension::INTEL_function_pointers);
    match global.name_bytes() {
        b"llvm.global.annotations" => true,
        b"llvm.global_ctors" | b"llvm.global_dtors" => has_no_class || has_no_addresses,
        b"llvm.used" | b"llvm.compiler.used" => {
            let mut listed = global.initializer().into_iter().flat_map(Value::operands);
            has_no_class
                || has_no_addresses && listed.any(|item| item.strip_casts().as_function().is_some())
        }
        _ => has_no_class && (global.section() == "llvm.metadata" || is_annotation_text(global)),
    }
}

/// The reverse translation puts the texts of annotations in no section.
fn is_annotation_text(global: Global<'_>) -> bool {
    let is_text = |used: ir::Use<'_>| {
        let intrinsic = used.user().called_function().and_then(ir::Function::intrinsic_name);
        used.index() > 0 && intrinsic.is_some_and(|name| name.ends_with("annotation"))
    };
    global.is_used() && global.uses().into_iter().all(is_text)
}

/// Whether a variable is one of `SPV_INTEL_vector_compute`, which may be private.
fn computes(global: Global<'_>, target: Target) -> bool {
    target.allows(Extension::INTEL_vector_compute)
        && global.has_attribute(Slot::Function, VC_VARIABLE.0[0].1)
}

/// The variables in module order, but each after those that its initialiser mentions.
pub fn in_order<'c>(module: &Module<'c>, target: Target) -> Result<Vec<Global<'c>>> {
    let (mut order, mut is_done) = (Vec::new(), FxHashMap::default());
    let roots = module.globals().filter(|&global| !is_left_out(global, target));
    let mut pending: Vec<_> = roots.map(|global| (*global, false)).collect();
    pending.reverse();
    while let Some((value, is_leaving)) = pending.pop() {
        if is_leaving {
            is_done.insert(value, true);
            order.extend(value.as_global());
            continue;
        }
        match is_done.get(&value) {
            Some(true) => continue,
            Some(false) => {
                let mut path = pending.iter().rev().filter(|step| step.1);
                let global = path.find_map(|step| step.0.as_global()).map_or(value, |found| *found);
                let why = "The initializer of this variable leads back to it, and in SPIR-V a \
                           variable's address cannot be used before its declaration.";
                return Err(about(global, Error::new(Kind::InvalidInstruction, why))
                    .help("store the address in a kernel instead"));
            }
            None => is_done.insert(value, false),
        };
        pending.push((value, true));
        let start = pending.len();
        let parts = value.operands().filter(|part| {
            matches!(part.kind(), ValueKind::Global | ValueKind::Aggregate | ValueKind::Expression)
        });
        pending.extend(parts.map(|part| (part, false)));
        pending[start..].reverse();
    }
    Ok(order)
}

fn check_builtin(builtin: BuiltIn) -> Result<()> {
    if !matches!(builtin, BuiltIn::SubDeviceIDINTEL | BuiltIn::GlobalHWThreadIDINTEL) {
        return Ok(());
    }
    // Compatibility: only Intel's compiler writes these, and scripts match its advice.
    let advice = "Please report to https://github.com/intel/llvm in case if you see this error.";
    Err(Error::new(Kind::DeprecatedExtension, Extension::INTEL_hw_thread_queries.name())
        .detail(advice))
}

/// Refuses the built-in variables that are no longer written, as the input declares them.
pub fn check_builtins(module: &Module<'_>) -> Result<()> {
    module.globals().try_for_each(|global| {
        let checked = builtin_named(&global.name()).map_or(Ok(()), check_builtin);
        checked.map_err(|error| error.detail(format!("Ref LLVM Value:\n{}", *global)))
    })
}

/// Adds the start of a variable's definition to an error.
fn about(global: Value<'_>, error: Error) -> Error {
    let text: String = global.to_string().chars().take(200).collect();
    error.detail(format!("Original LLVM value:\n{text}"))
}

impl<'c> Emitter<'_, 'c> {
    pub(super) fn variable_id(&mut self, global: Value<'c>) -> Result<Id> {
        self.globals.get(&global).copied().ok_or_else(|| {
            let why = "This variable is meant for the compiler alone, but the program uses it.";
            about(global, Error::new(Kind::InvalidInstruction, why))
        })
    }

    pub(super) fn global(&mut self, global: Global<'c>) -> Result<()> {
        let made = self.opaque_constant(global).transpose();
        let id = made.unwrap_or_else(|| self.variable(global));
        let id = id.map_err(|error| about(*global, error))?;
        self.globals.insert(*global, id);
        self.name(id, global.name_bytes());
        if let Some(pipe) = global.metadata(IO_PIPE).and_then(|node| node.int_at(0)) {
            self.hint(id, Decoration::IOPipeStorageINTEL, &[pipe]);
        }
        Ok(())
    }

    /// A variable of one of two struct types stands for a constant with those three operands.
    fn opaque_constant(&mut self, global: Global<'c>) -> Result<Option<Id>> {
        let (op, name) = match &*global.value_type().name() {
            "spirv.ConstantSampler" => (Op::ConstantSampler, "spirv.Sampler"),
            PIPE_STORAGE_STRUCT => (Op::ConstantPipeStorage, "spirv.PipeStorage"),
            _ => return Ok(None),
        };
        let field = |index| Some(global.initializer()?.member(index)?.as_int()? as u32);
        let Some(operands) = (0..3).map(field).collect::<Option<Words>>() else { return Ok(None) };
        let ty = self.fixed(self.cx.target_type(name, &[], &[]));
        self.typing.retype(*global, ty);
        let ty = self.type_id(ty)?;
        Ok(Some(self.declare(op, Some(ty), &operands)))
    }

    fn variable(&mut self, global: Global<'c>) -> Result<Id> {
        let (ty, builtin) = (self.typing.type_of(*global), builtin_named(&global.name()));
        let to = self.pointee_of(*global);
        let computes = computes(global, self.target);
        let class = match self.storage_class(global.space())? {
            StorageClass::Function if computes => StorageClass::Private,
            StorageClass::Function => {
                let why = "Global variable cannot have Function storage class. \
                           Consider setting a proper address space.";
                return Err(Error::new(Kind::InvalidInstruction, why));
            }
            class => class,
        };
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
            self.decorate_builtin(id, builtin)?;
            self.builtins.entry(builtin).or_insert((id, to));
        }
        self.align(id, global.alignment());
        if computes {
            self.vector_compute(id, *global, Slot::Function, &VC_VARIABLE, global.value_type());
        }
        self.listed_decorations(id, *global, global.attachment(self.kinds.decorations))?;
        Ok(id)
    }

    fn initializer(&mut self, global: Global<'c>, ty: Ty) -> Result<Option<Id>> {
        let is_ours = !matches!(global.linkage(), Linkage::AvailableExternally | Linkage::Common);
        let Some(value) = global.initializer().filter(|_| is_ours) else { return Ok(None) };
        if !value.is_undef() {
            return self.as_constant(|emitter| emitter.value_as(value, ty)).map(Some);
        }
        // Compatibility: a struct that is not yet undefined elsewhere has undefined members.
        let is_spelled_out =
            value.ty().kind() == TypeKind::Struct && !self.constants.contains_key(&(value, ty));
        is_spelled_out.then(|| self.composite(value, ty)).transpose()
    }

    /// The instruction for a variable whose address has this type.
    pub(super) fn variable_operands(
        &mut self,
        pointer: Ty,
        class: StorageClass,
        initializer: Option<Id>,
    ) -> Result<(Op, Words)> {
        let (mut op, mut operands) = (Op::Variable, Words::from_slice(&[class.0]));
        let is_untyped = self.is_untyped(pointer) && class != StorageClass::Private;
        if let Some(to) = self.typing.arena.pointee(pointer).filter(|_| is_untyped) {
            op = Op::UntypedVariableKHR;
            operands.push(self.type_id(to)?.0);
        }
        operands.extend(initializer.map(|id| id.0));
        Ok((op, operands))
    }

    pub(super) fn decorate_builtin(&mut self, id: Id, builtin: BuiltIn) -> Result<()> {
        check_builtin(builtin)?;
        self.decorate(id, Decoration::BuiltIn, &[builtin.0]);
        Ok(())
    }

    pub(super) fn linkage(&mut self, object: Value<'c>, id: Id) -> Result<()> {
        let linkage = match object.linkage() {
            _ if object.is_declaration() => LinkageType::Import,
            Linkage::Internal | Linkage::Private => return Ok(()),
            // The body is as good as the definition elsewhere, which a kernel is seldom linked to.
            Linkage::AvailableExternally if object.as_function().is_some() => return Ok(()),
            Linkage::AvailableExternally => LinkageType::Import,
            Linkage::LinkOnceOdr if self.allows(Extension::KHR_linkonce_odr) => {
                LinkageType::LinkOnceODR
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
