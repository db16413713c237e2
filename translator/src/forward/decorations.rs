//! Decorations, from flags, attributes and metadata.

use std::hash::BuildHasher;

use error::{Error, Kind, Result};
use ir::{Cx, FastMath, Metadata, MetadataKind, Opcode, Slot, Type, Value, space};
use rustc_hash::{FxBuildHasher, FxHashSet};
use spirv::{Decoration, Extension, Id, Op, OperandKind, Quantifier, Version, fp_fast_math};

use super::modes::number_attribute;
use super::{Emitter, Words};
use crate::tables::Pairs;
use crate::tables::attributes::{FAST_MATH, MAX_ERROR, VC_SINGLE_ELEMENT};
use crate::tables::metadata::*;

/// The kinds of attachment that are looked for often.
pub struct Kinds {
    pub decorations: MetadataKind,
    pub loops: MetadataKind,
    pub nontemporal: MetadataKind,
    /// Names, qualifiers, decorations, buffer locations and run-time alignment.
    pub parameter_lists: [MetadataKind; 5],
    aliasing: [MetadataKind; 2],
    cache_controls: MetadataKind,
    max_error: [MetadataKind; 2],
}

impl Kinds {
    pub fn new(cx: Cx<'_>) -> Self {
        let kind = |name| cx.metadata_kind(name);
        let lists = [
            "kernel_arg_name",
            "kernel_arg_type_qual",
            PARAMETER_DECORATIONS,
            BUFFER_LOCATION,
            RUNTIME_ALIGNED,
        ];
        Self {
            decorations: kind(DECORATIONS),
            loops: kind("llvm.loop"),
            nontemporal: kind("nontemporal"),
            parameter_lists: lists.map(kind),
            aliasing: ALIASING.map(|row| kind(row.0)),
            cache_controls: kind(CACHE_CONTROLS),
            max_error: ["fpmath", MAX_ERROR].map(kind),
        }
    }
}

/// The decorations so far: target, decoration, and for one that may repeat a hash of its operands.
pub type Decorated = FxHashSet<(Id, Decoration, u64)>;

/// A pointer that a copy stands in for, with its own id and type.
type Replaced<'c> = (Value<'c>, Option<Id>, super::infer::Ty);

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
        if self.decorated.insert((id, decoration, variant)) {
            let takes_ids = decoration.parameters().iter().any(|operand| operand.0.is_id());
            let mut words = Words::from_slice(&words![id, decoration.0]);
            words.extend_from_slice(operands);
            self.builder.add(if takes_ids { Op::DecorateId } else { Op::Decorate }, &words);
        }
    }

    /// Adds a decoration that changes no meaning, if the target permits it.
    pub(super) fn hint(&mut self, id: Id, decoration: Decoration, operands: &[u32]) {
        if *self
            .permitted
            .entry(decoration)
            .or_insert_with(|| self.target.permits_decoration(decoration))
        {
            self.decorate(id, decoration, operands);
        }
    }

    pub(super) fn align(&mut self, id: Id, bytes: u32) {
        if bytes != 0 {
            self.decorate(id, Decoration::Alignment, &[bytes]);
        }
    }

    pub(super) fn fast_math(&mut self, id: Id, op: Op, flags: FastMath) {
        if flags.0 == 0 || self.in_constant {
            return;
        }
        let is_permitted = |&bit: &u32| self.target.permits(OperandKind::FPFastMathMode, bit);
        let mask = match flags.contains(FastMath::FAST) {
            true => fp_fast_math::FAST,
            false => FAST_MATH
                .iter()
                .filter(|row| flags.contains(row.1))
                .map(|row| row.0)
                .filter(is_permitted)
                .sum(),
        };
        let version =
            if (Op::FAdd..=Op::FMod).contains(&op) { Version::V1_0 } else { Version::V1_6 };
        if mask != 0 && version <= self.target.max_version {
            self.builder.require_version(version);
            self.decorate(id, Decoration::FPFastMathMode, &[mask]);
        }
    }

    /// The string attributes of `SPV_INTEL_vector_compute`, on something of type `ty`.
    pub(super) fn vector_compute(
        &mut self,
        id: Id,
        holder: Value<'c>,
        slot: Slot,
        table: &Pairs<Decoration, &str>,
        ty: Type<'c>,
    ) {
        for (decoration, name) in table.iter() {
            if let Some(number) = number_attribute(holder, slot, name) {
                self.decorate(id, decoration, &[number][..decoration.parameters().len()]);
            }
        }
        if let Some(depth) = number_attribute(holder, slot, VC_SINGLE_ELEMENT) {
            let operands = &[depth][..usize::from(ty.is_pointer())];
            self.decorate(id, Decoration::SingleElementVectorINTEL, operands);
        }
    }

    pub(super) fn attached_decorations(&mut self, id: Id, at: Value<'c>) -> Result<()> {
        let bounds = self.kinds.max_error.iter().filter_map(|&kind| at.attachment(kind));
        if let Some(bound) = bounds.filter_map(|node| error_bound(node.operand(0)?)).next() {
            self.hint(id, Decoration::FPMaxErrorDecorationINTEL, &[bound]);
        }
        let is_intrinsic = || at.called_function().and_then(|f| f.intrinsic_name()).is_some();
        let has_operands = at.is(Opcode::Load) && at.ordering() == ir::Ordering::NotAtomic;
        if !(has_operands || at.is(Opcode::Call) && is_intrinsic()) {
            for (decoration, _, list) in self.alias_lists(at)? {
                self.decorate(id, decoration, &[list.0]);
            }
        }
        self.listed_decorations(id, at, at.attachment(self.kinds.decorations))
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
            let (entry, decoration) =
                entry.zip(number.filter(|n| n.name().is_some())).ok_or_else(|| {
                    Error::new(
                        Kind::InvalidLlvmModule,
                        "a decoration must be a node that starts with its number",
                    )
                })?;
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
        let (parameters, mut words) = (decoration.parameters(), Vec::new());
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
    pub(super) fn alias_lists(&mut self, at: Value<'c>) -> Result<Vec<(Decoration, u32, Id)>> {
        let mut lists = Vec::new();
        if self.allows(Extension::INTEL_memory_access_aliasing) {
            for ((_, decoration, bit), kind) in ALIASING.into_iter().zip(self.kinds.aliasing) {
                if let Some(list) = at.attachment(kind).filter(|list| list.operand_count() > 0) {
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

    fn alias_node(&mut self, node: Metadata<'c>, op: Op) -> Id {
        if let Some(&id) = self.alias_nodes.get(&node) {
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
        self.alias_nodes.insert(node, id);
        id
    }

    /// Cache controls belong to one access, so its pointers are copied to carry them. Returns what
    /// [`Self::restore`] must undo after the instruction.
    pub(super) fn control_caches(&mut self, at: Value<'c>) -> Result<Vec<Replaced<'c>>> {
        let mut replaced: Vec<Replaced<'c>> = Vec::new();
        let entries =
            at.attachment(self.kinds.cache_controls).into_iter().flat_map(Metadata::operands);
        let mut controls = Vec::new();
        for entry in entries {
            let numbers = (0..4).map(|index| entry?.int_at(index)).collect::<Option<Words>>();
            let numbers = numbers.filter(|numbers| {
                numbers[3] < at.operand_count() && at.operand(numbers[3]).ty().is_pointer()
            });
            let numbers = numbers.ok_or_else(|| {
                let why =
                    "a cache control needs a decoration, a level, a control and a pointer's index";
                Error::new(Kind::InvalidLlvmModule, why)
            })?;
            let pointer = at.operand(numbers[3]);
            if replaced.iter().all(|old| old.0 != pointer) {
                // A cast goes before the copy, so that the call itself takes the decorated pointer.
                let own = self.typing.type_of(pointer);
                let ty = self.parameter_type(at, numbers[3] as usize).unwrap_or(own);
                let operands =
                    words![self.value_as(pointer, ty)?, self.u32_constant(0)?][..].into();
                self.typing.retype(pointer, ty);
                let to = self.pointee_of(pointer);
                let copy = self.chain(Op::PtrAccessChain, (pointer.ty(), to), ty, operands)?;
                replaced.push((pointer, self.body.ids.insert(pointer, copy), own));
            }
            controls.push((self.body.ids[&pointer], numbers));
        }
        // Compatibility: the controls of each pointer come last first.
        controls.reverse();
        controls.sort_by_key(|(copy, _)| copy.0);
        for (copy, numbers) in controls {
            self.decorate(copy, Decoration(numbers[0]), &numbers[1..3]);
        }
        Ok(replaced)
    }

    pub(super) fn restore(&mut self, replaced: Vec<Replaced<'c>>) {
        for (pointer, old, ty) in replaced {
            self.typing.retype(pointer, ty);
            match old {
                Some(id) => self.body.ids.insert(pointer, id),
                None => self.body.ids.remove(&pointer),
            };
        }
    }
}

/// The bits of the `float` that an error bound holds, as a number or as text.
fn error_bound(bound: Metadata<'_>) -> Option<u32> {
    match bound.as_string() {
        Some(text) => text.parse().ok().map(f32::to_bits),
        None => bound.as_value()?.float_bits().map(|bits| bits as u32),
    }
}

/// Some decorations describe how the host sees a variable in global memory.
fn check_place(decoration: Decoration, holder: Value<'_>) -> Result<()> {
    use Decoration as D;
    let sets_start = matches!(decoration, D::InitModeINTEL | D::LegacyInitModeINTEL);
    let is_for_host = sets_start
        || matches!(decoration, D::HostAccessINTEL | D::LegacyHostAccessINTEL)
        || matches!(decoration, D::ImplementInCSRINTEL | D::ImplementInRegisterMapINTEL);
    match holder.as_global().filter(|global| global.space() == space::GLOBAL) {
        None if is_for_host => {
            let message =
                format!("{decoration} can only be applied to a variable in global memory");
            Err(Error::new(Kind::InvalidModule, message))
        }
        Some(global) if sets_start && global.initializer().is_none() => {
            let message =
                format!("{decoration} can only be applied to a variable with an initializer");
            Err(Error::new(Kind::InvalidLlvmModule, message))
        }
        _ => Ok(()),
    }
}
