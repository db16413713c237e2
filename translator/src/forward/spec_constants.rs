//! Specialisation constants: their SPIR-V calls, and the *formulas* that stand for such calls in
//! metadata. A formula has the call's name, a value of its type, and its arguments:
//!
//! ```llvm
//! !0 = !{!"SpecConstant", i32 poison, i32 7, i32 16}
//! !1 = !{!"SpecConstantOp", i32 poison, i32 128, !0, i32 1}   ; 128 is OpIAdd
//! ```

use error::{Error, Kind, Result};
use ir::{Function, Global, Metadata, Type, TypeKind, Value};
use rustc_hash::FxHashMap;
use spirv::{Decoration, Expected, Id, Op};

use super::body::{Destination, Outcome};
use super::constants::scalar;
use super::infer::Ty;
use super::instructions::untranslatable;
use super::{Emitter, Words};
use crate::tables::metadata::{SPEC_CONSTANTS, SPEC_INITIALIZER, SPEC_LENGTH, SPEC_MODES};

const SCALAR_RULE: &str = "A specialization constant needs a constant id and a constant default.";

/// The specialisation constants so far.
#[derive(Default)]
pub struct SpecConstants<'c> {
    /// By `SpecId`, type and default. A host sees each constant once, however many functions use it.
    scalars: FxHashMap<(u32, Type<'c>, Value<'c>), Id>,
    formulas: FxHashMap<Metadata<'c>, Id>,
}

impl<'c> Emitter<'_, 'c> {
    /// The SPIR-V call for `OpSpecConstant`, whose arguments are the `SpecId` and the default.
    pub(super) fn spec_constant(&mut self, call: Value<'c>) -> Result<Outcome> {
        if call.args().len() != 2 {
            return Err(untranslatable(SCALAR_RULE));
        }
        self.spec_scalar(call.ty(), call.operand(0), call.operand(1))
    }

    fn spec_scalar(
        &mut self,
        ty: Type<'c>,
        spec_id: Value<'c>,
        default: Value<'c>,
    ) -> Result<Outcome> {
        let is_number = default.int_words().is_some() || default.float_bits().is_some();
        // A boolean's default may be any number.
        let fits = is_number && (ty.is_bool() || default.ty() == ty);
        let Some(spec_id) = spec_id.as_int().filter(|_| fits).map(|number| number as u32) else {
            return Err(untranslatable(SCALAR_RULE));
        };
        if let Some(&known) = self.spec_constants.scalars.get(&(spec_id, ty, default)) {
            return Ok(Outcome::Reused(known));
        }
        let (op, literal) = if !ty.is_bool() {
            (Op::SpecConstant, scalar(default).1)
        } else if default.is_zero() {
            (Op::SpecConstantFalse, Words::new())
        } else {
            (Op::SpecConstantTrue, Words::new())
        };
        let type_id = self.plain_id(ty)?;
        let id = self.declare(op, Some(type_id), &literal);
        self.constants.mark_specialized(id);
        self.decorate(id, Decoration::SpecId, &[spec_id]);
        self.spec_constants.scalars.insert((spec_id, ty, default), id);
        Ok(Outcome::Defined(id))
    }

    /// Whether a value in the current function has become a specialisation constant.
    pub(super) fn is_spec_constant(&self, value: Value<'c>) -> bool {
        self.body.id_of(value).is_some_and(|id| self.constants.is_specialized(id))
    }

    /// The SPIR-V call for `OpSpecConstantOp`. Its operands start with the opcode.
    pub(super) fn spec_operation(
        &mut self,
        call: Value<'c>,
        ty: Ty,
        operands: &[u32],
    ) -> Result<Id> {
        let are_constant = call.args().all(|arg| arg.is_constant() || self.is_spec_constant(arg));
        match operands {
            [op, operands @ ..] if are_constant => {
                self.emit_in(Destination::Constant, Op(*op), ty, operands)
            }
            _ => {
                Err(untranslatable("The operands of a specialization constant must be constants."))
            }
        }
    }

    /// The id of a formula, or of a plain constant in metadata.
    pub(super) fn formula(&mut self, node: Metadata<'c>) -> Result<Id> {
        if let Some(value) = node.as_value() {
            let ty = self.fixed(value.ty());
            let id = self.value_as_in(Destination::Constant, value, ty)?.id();
            return self.as_member(value, id);
        }
        if let Some(&known) = self.spec_constants.formulas.get(&node) {
            return Ok(known);
        }
        let id = self.nested(|this| this.new_formula(node))?;
        self.spec_constants.formulas.insert(node, id);
        Ok(id)
    }

    fn new_formula(&mut self, node: Metadata<'c>) -> Result<Id> {
        let op = node.string_at(0).and_then(|name| Op::from_name(&name));
        let value_at =
            |index| node.operand(index).and_then(Metadata::as_value).ok_or_else(malformed);
        let ty = value_at(1)?.ty();
        let op = match op {
            Some(Op::SpecConstant) => {
                return Ok(self.spec_scalar(ty, value_at(2)?, value_at(3)?)?.id());
            }
            Some(op @ (Op::SpecConstantOp | Op::SpecConstantComposite)) => op,
            _ => return Err(malformed()),
        };
        let operands = self.formula_operands(Expected::of(op, None), node.operands().skip(2))?;
        let type_id = self.plain_id(ty)?;
        match (op, &operands[..]) {
            (Op::SpecConstantOp, [inner, operands @ ..]) => {
                Ok(self.declare_operation(Op(*inner), type_id, operands))
            }
            (Op::SpecConstantComposite, members) if members.len() as u64 == ty.len() => {
                Ok(self.declare_composite(op, type_id, members))
            }
            _ => Err(malformed()),
        }
    }

    /// Operands in metadata as ids or as literals, whichever the grammar expects.
    fn formula_operands(
        &mut self,
        mut expected: Expected,
        operands: impl Iterator<Item = Option<Metadata<'c>>>,
    ) -> Result<Words> {
        let mut words = Words::new();
        for operand in operands {
            let operand = operand.ok_or_else(malformed)?;
            let kind = expected.next_kind();
            if kind.is_id() {
                words.push(self.formula(operand)?.0);
            } else {
                let literal = operand.as_int().ok_or_else(malformed)? as u32;
                expected.saw(kind, literal);
                words.push(literal);
            }
        }
        if expected.is_satisfied() { Ok(words) } else { Err(malformed()) }
    }

    /// Declares the constants that the module lists, whether or not it uses them.
    pub(super) fn listed_spec_constants(&mut self) -> Result<()> {
        for node in self.module.named_metadata(SPEC_CONSTANTS) {
            self.formula(node)?;
        }
        Ok(())
    }

    /// Adds the execution modes of a kernel that have formulas among their operands.
    pub(super) fn specialized_modes(&mut self, kernel: Function<'c>, id: Id) -> Result<()> {
        for mode in kernel.metadata(SPEC_MODES).into_iter().flat_map(Metadata::operands) {
            let mut expected = Expected::of(Op::ExecutionModeId, None);
            // The metadata leaves out the first operand, the kernel.
            expected.next_kind();
            let mode = mode.ok_or_else(malformed)?;
            let mut words = self.formula_operands(expected, mode.operands())?;
            words.insert(0, id.0);
            self.builder.add(Op::ExecutionModeId, &words);
        }
        Ok(())
    }

    /// Gives an array the length that its formula says. No LLVM type has that length, so a new
    /// opaque struct stands for the array's type, and each use casts the variable's address.
    pub(super) fn specialize_length(&mut self, global: Global<'c>) -> Result<()> {
        let Some(length) = global.metadata(SPEC_LENGTH) else { return Ok(()) };
        if global.value_type().kind() != TypeKind::Array {
            return Err(malformed());
        }
        let operands = words![self.plain_id(global.value_type().element())?, self.formula(length)?];
        let array = self.intern(Op::TypeArray, &operands);
        let stand_in = self.fixed(self.cx.new_struct(""));
        self.types.set_id(stand_in, array);
        let pointer = self.typing.arena.pointer_like(global.ty(), stand_in);
        self.typing.retype(*global, pointer);
        Ok(())
    }

    /// The initialiser of a variable of the type `ty`, if a formula decides it.
    pub(super) fn specialized_initializer(
        &mut self,
        global: Global<'c>,
        default: Value<'c>,
        ty: Ty,
    ) -> Result<Option<Id>> {
        if let Some(formula) = global.metadata(SPEC_INITIALIZER) {
            let stated = formula.operand(1).and_then(Metadata::as_value).map(Value::ty);
            if stated != Some(default.ty()) {
                return Err(malformed());
            }
            return self.formula(formula).map(Some);
        }
        if global.metadata(SPEC_LENGTH).is_none() || default.is_undef() {
            return Ok(None);
        }
        if !default.is_zero() {
            return Err(untranslatable("An array of a specialized length can only start as zero."));
        }
        let type_id = self.type_id(ty)?;
        Ok(Some(self.declare(Op::ConstantNull, Some(type_id), &[])))
    }
}

#[cold]
fn malformed() -> Error {
    Error::new(Kind::InvalidLlvmModule, "the metadata of a specialization constant is malformed")
}
