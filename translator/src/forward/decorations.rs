//! Decorations, and the metadata that asks for them.

use std::hash::BuildHasher;

use error::{Error, Kind, Result};
use ir::{Function, Metadata, Opcode, Value, space};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use spirv::{Decoration, Extension, Id, Op, OperandKind, Quantifier, Version};

use super::{Emitter, Words};
use crate::tables::metadata::{self, ALIASING, Holds};

/// The decorations so far.
#[derive(Default)]
pub struct Decorations<'c> {
    /// The target and the decoration; for one that may repeat, also a hash of its operands.
    present: FxHashSet<(Id, Decoration, u64)>,
    /// A cache of [`spirv::Target::permits_decoration`].
    permitted: FxHashMap<Decoration, bool>,
    /// The declarations of alias domains, scopes and lists of scopes.
    alias_nodes: FxHashMap<Metadata<'c>, Id>,
}

/// Whether a target may have the decoration several times, with different operands.
fn may_repeat(decoration: Decoration) -> bool {
    use Decoration as D;
    crate::tables::text::is_repeatable(decoration)
        || matches!(decoration, D::FuncParamAttr | D::ArgumentAttributeINTEL)
        || matches!(decoration, D::FunctionRoundingModeINTEL | D::FunctionDenormModeINTEL)
        || decoration == D::FunctionFloatingPointModeINTEL
}

impl<'c> Emitter<'_, 'c> {
    /// Adds a decoration, unless the target has it: metadata may repeat what attributes say.
    pub(super) fn decorate(&mut self, id: Id, decoration: Decoration, operands: &[u32]) {
        let variant = if may_repeat(decoration) { FxBuildHasher.hash_one(operands) } else { 0 };
        if self.decorations.present.insert((id, decoration, variant)) {
            let takes_ids = decoration.parameters().iter().any(|operand| operand.0.is_id());
            let mut words = Words::from_slice(&words![id, decoration.0]);
            words.extend_from_slice(operands);
            self.builder.add(if takes_ids { Op::DecorateId } else { Op::Decorate }, &words);
        }
    }

    /// Adds a decoration that changes no meaning, if the target permits it.
    pub(super) fn hint(&mut self, id: Id, decoration: Decoration, operands: &[u32]) {
        let permitted = self.decorations.permitted.entry(decoration);
        if *permitted.or_insert_with(|| self.target.permits_decoration(decoration)) {
            self.decorate(id, decoration, operands);
        }
    }

    pub(super) fn align(&mut self, id: Id, bytes: u32) {
        if bytes != 0 {
            self.decorate(id, Decoration::Alignment, &[bytes]);
        }
    }

    /// Decorates a function for its metadata.
    pub(super) fn function_attachments(&mut self, id: Id, function: Function<'c>) -> Result<()> {
        for &(decoration, name, holds) in metadata::FUNCTION {
            let number = |name, index| function.metadata(name)?.int_at(index);
            let first = number(name, 0).filter(|_| self.target.permits_decoration(decoration));
            let Some(first) = first else { continue };
            let operands = match holds {
                Holds::Presence | Holds::NonZero if first == 0 => continue,
                Holds::FirstOperand(second) => [first, number(second, 0).unwrap_or(0)],
                _ => [first, number(name, 1).unwrap_or(0)],
            };
            self.decorate(id, decoration, &operands[..decoration.parameters().len()]);
        }
        self.listed_decorations(id, *function, function.attachment(self.kinds.decorations))
    }

    /// Decorates the result of an instruction for its metadata.
    pub(super) fn attached_decorations(&mut self, id: Id, inst: Value<'c>) -> Result<()> {
        let bounds = self.kinds.max_error.iter().filter_map(|&kind| inst.attachment(kind));
        if let Some(bound) = bounds.filter_map(|node| error_bound(node.operand(0)?)).next() {
            self.hint(id, Decoration::FPMaxErrorDecorationINTEL, &[bound]);
        }
        let is_intrinsic = || inst.called_function().and_then(|f| f.intrinsic_name()).is_some();
        // A plain load has its alias scopes among its memory operands.
        let has_operands = inst.is(Opcode::Load) && inst.ordering() == ir::Ordering::NotAtomic;
        let has_decorate_id = self.target.max_version >= Version::V1_2;
        if has_decorate_id && !(has_operands || inst.is(Opcode::Call) && is_intrinsic()) {
            for (decoration, _, list) in self.alias_lists(inst)? {
                self.decorate(id, decoration, &[list.0]);
            }
        }
        self.listed_decorations(id, inst, inst.attachment(self.kinds.decorations))
    }

    /// The decorations of `!spirv.Decorations`, or of an entry of `!spirv.ParameterDecorations`.
    pub(super) fn listed_decorations(
        &mut self,
        id: Id,
        holder: Value<'c>,
        list: Option<Metadata<'c>>,
    ) -> Result<()> {
        for entry in list.into_iter().flat_map(Metadata::operands) {
            let entry = entry.filter(|entry| entry.is_node());
            let number = entry.and_then(|entry| entry.int_at(0)).map(Decoration);
            let (Some(entry), Some(decoration)) = (entry, number.filter(|it| it.name().is_some()))
            else {
                let why = "a decoration must be a node that starts with its number";
                return Err(Error::new(Kind::InvalidLlvmModule, why));
            };
            // The instruction's own flags say this, and the optimiser keeps only those true.
            if decoration == Decoration::FPFastMathMode {
                continue;
            }
            if !may_have(holder, decoration) {
                continue;
            }
            // Only the reference has this decoration. The specification has a parameter attribute.
            if decoration == Decoration::RuntimeAlignedINTEL {
                let attribute = spirv::FunctionParameterAttribute::RuntimeAlignedINTEL;
                if holder.kind() == ir::ValueKind::Argument && entry.int_at(1) != Some(0) {
                    self.decorate(id, Decoration::FuncParamAttr, &[attribute.0]);
                }
                continue;
            }
            check_place(decoration, holder)?;
            let operands = self.decoration_operands(decoration, entry)?;
            self.decorate(id, decoration, &operands);
        }
        Ok(())
    }

    fn decoration_operands(
        &mut self,
        decoration: Decoration,
        entry: Metadata<'c>,
    ) -> Result<Vec<u32>> {
        let malformed = || {
            let message = format!("the operands of the decoration {decoration} do not fit it");
            Error::new(Kind::InvalidLlvmModule, message)
        };
        let parameters = decoration.parameters();
        let mut words = Vec::new();
        let required = parameters.iter().filter(|operand| operand.1 == Quantifier::One).count();
        if entry.operand_count() as usize <= required {
            return Err(malformed());
        }
        for (position, operand) in entry.operands().skip(1).enumerate() {
            let operand = operand.ok_or_else(malformed)?;
            let repeated = parameters.last().filter(|last| last.1 == Quantifier::ZeroOrMore);
            let Some(&(kind, _)) = parameters.get(position).or(repeated) else { break };
            let number = || operand.as_int().or_else(|| operand.as_value()?.float_bits());
            match kind {
                OperandKind::LiteralString => spirv::push_string(
                    &mut words,
                    operand.as_string().ok_or_else(malformed)?.as_bytes(),
                ),
                _ if kind.is_id() && operand.is_node() => words.push(self.formula(operand)?.0),
                _ if kind.is_id() => {
                    let constant = operand.as_value().filter(|value| value.as_int().is_some());
                    words.push(self.plain_constant(constant.ok_or_else(malformed)?)?.0);
                }
                _ => words.push(number().ok_or_else(malformed)? as u32),
            }
        }
        Ok(words)
    }

    /// The lists of alias scopes on an instruction, each with its decoration and its mask bit.
    pub(super) fn alias_lists(&mut self, inst: Value<'c>) -> Result<Vec<(Decoration, u32, Id)>> {
        let mut lists = Vec::new();
        if self.allows(Extension::INTEL_memory_access_aliasing) {
            for ((_, decoration, bit), kind) in ALIASING.into_iter().zip(self.kinds.aliasing) {
                if let Some(list) = inst.attachment(kind).filter(|list| list.operand_count() > 0) {
                    lists.push((
                        decoration,
                        bit,
                        self.alias_node(list, Op::AliasScopeListDeclINTEL),
                    ));
                }
            }
        }
        Ok(lists)
    }

    /// Declares a list of scopes, a scope `!{self, domain}` or a domain, as `op` says.
    fn alias_node(&mut self, node: Metadata<'c>, op: Op) -> Id {
        if let Some(&id) = self.decorations.alias_nodes.get(&node) {
            return id;
        }
        let (parts, part_op) = match op {
            Op::AliasScopeListDeclINTEL => (0..node.operand_count(), Op::AliasScopeDeclINTEL),
            Op::AliasScopeDeclINTEL => (1..2, Op::AliasDomainDeclINTEL),
            _ => (0..0, op),
        };
        let parts = parts.filter_map(|index| node.operand(index));
        let operands: Words = parts.map(|part| self.alias_node(part, part_op).0).collect();
        let id = self.declare(op, None, &operands);
        self.decorations.alias_nodes.insert(node, id);
        id
    }
}

/// The bits of the `float` that an error bound holds, as a number or as text.
fn error_bound(bound: Metadata<'_>) -> Option<u32> {
    match bound.as_string() {
        Some(text) => text.parse().ok().map(f32::to_bits),
        None => bound.as_value()?.float_bits().map(|bits| bits as u32),
    }
}

/// Whether SPIR-V allows a decoration on what `holder` becomes. A validator does not check this
/// for a decoration group, so the lists that `-r` writes can have others, which mean nothing.
fn may_have(holder: Value<'_>, decoration: Decoration) -> bool {
    use Decoration as D;
    let is_variable = holder.as_global().is_some() || holder.is(Opcode::Alloca);
    let is_object = is_variable || holder.as_parameter().is_some() && holder.ty().is_pointer();
    match decoration {
        D::Constant | D::Invariant | D::Location | D::Binding | D::DescriptorSet => is_variable,
        D::Restrict | D::Aliased | D::RestrictPointer | D::AliasedPointer => is_object,
        D::Volatile | D::Coherent => is_object,
        // The validator keeps these promises for the images and buffers of shaders.
        D::NonWritable | D::NonReadable => false,
        _ => true,
    }
}

/// Some decorations describe how the host sees a variable in global memory.
fn check_place(decoration: Decoration, holder: Value<'_>) -> Result<()> {
    use Decoration as D;
    let is_init_mode = matches!(decoration, D::InitModeINTEL | D::LegacyInitModeINTEL);
    let is_for_host = is_init_mode
        || matches!(decoration, D::HostAccessINTEL | D::LegacyHostAccessINTEL)
        || matches!(decoration, D::ImplementInCSRINTEL | D::ImplementInRegisterMapINTEL);
    match holder.as_global().filter(|global| global.space() == space::GLOBAL) {
        None if is_for_host => {
            let message =
                format!("{decoration} can only be applied to a variable in global memory");
            Err(Error::new(Kind::InvalidModule, message))
        }
        Some(global) if is_init_mode && global.initializer().is_none() => {
            let message =
                format!("{decoration} can only be applied to a variable with an initializer");
            Err(Error::new(Kind::InvalidLlvmModule, message))
        }
        _ => Ok(()),
    }
}
