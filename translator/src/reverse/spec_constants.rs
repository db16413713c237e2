//! Specialisation constants that stay open, under [`ToLlvm::keep_spec_constants`].
//!
//! A constant is *kept* if it has a `SpecId` and no value was given for it, or is made of one that
//! is kept. In a function it is a SPIR-V call. Where LLVM has no place for a call it is a *formula*:
//! a node with the call's name, its type and its arguments.
//!
//! ```llvm
//! %n = call i32 @__spirv_SpecConstant(i32 7, i32 16)
//! %m = call i32 @__spirv_SpecConstantOp(i32 128, i32 %n, i32 1)   ; 128 is OpIAdd
//!
//! !0 = !{!"SpecConstant", i32 poison, i32 7, i32 16}
//! !1 = !{!"SpecConstantOp", i32 poison, i32 128, !0, i32 1}
//! ```
//!
//! Outside functions, `Reverse::value` gives what a kept constant is by default.
//!
//! [`ToLlvm::keep_spec_constants`]: crate::ToLlvm::keep_spec_constants

use error::{Error, Result};
use ir::{Builder, Convention, Function, Global, Metadata, Slot, Type, TypeKind, Value, ValueKind};
use passes::spirv_call::mangle::{Signature, mangle};
use passes::spirv_call::{Operation, name_with_result, spelling_of};
use rustc_hash::FxHashMap;
use spirv::{Decoration, Id, Inst, Op};

use super::calls::signature;
use super::constants::is_compound;
use super::fates::declarations;
use super::globals::{METADATA_SECTION, initializer};
use super::{Reverse, at, ensure, first_ids, ids, invalid, limit};
use crate::tables::metadata::{SPEC_CONSTANTS, SPEC_INITIALIZER, SPEC_LENGTH};

/// How deeply a formula may nest. LLVM recurses over metadata.
const MAX_DEPTH: u32 = 128;

/// The kept constants.
#[derive(Default)]
pub struct SpecConstants<'c> {
    /// How deeply each nests. One with a `SpecId` has the depth 0.
    depths: FxHashMap<Id, u32>,
    formulas: FxHashMap<Id, Metadata<'c>>,
    /// The declaration of each SPIR-V call.
    callees: FxHashMap<(Op, Type<'c>), Function<'c>>,
    /// The variables that have a formula.
    variables: Vec<Value<'c>>,
}

/// An argument of a kept constant's call.
enum Argument<'c> {
    Literal(Value<'c>),
    Id(Id),
}

/// The error for a kept constant in a place that LLVM IR has only for numbers.
#[cold]
pub fn cannot_keep(id: Id) -> Error {
    invalid(format!("{id} depends on a specialisation constant, which LLVM IR cannot keep here"))
        .help("give the constant a value with --spec-const")
}

impl<'m, 'c> Reverse<'m, 'c> {
    pub(super) fn find_spec_constants(&mut self) {
        if !self.options.keep_spec_constants {
            return;
        }
        for (id, def) in declarations(self.index) {
            let depth = match def.op() {
                Op::SpecConstant | Op::SpecConstantTrue | Op::SpecConstantFalse => {
                    let spec_id = self.outline.decorations(id).literal(Decoration::SpecId);
                    let is_open = |spec_id| self.options.specialization.value(spec_id).is_none();
                    spec_id.is_some_and(is_open).then_some(0)
                }
                op if is_compound(op) => {
                    let operands = self.constant_operands(def);
                    let depths = operands.iter().filter_map(|id| self.kept.depths.get(id));
                    depths.max().map(|deepest| deepest + 1)
                }
                _ => None,
            };
            self.kept.depths.extend(depth.map(|depth| (id, depth)));
        }
    }

    #[inline]
    pub(super) fn is_kept(&self, id: Id) -> bool {
        !self.kept.depths.is_empty() && self.kept.depths.contains_key(&id)
    }

    /// The opcode and the arguments of a kept constant's call, unless decorations change its value.
    fn spec_arguments(&mut self, id: Id, def: Inst<'m>) -> Result<Option<(Op, Vec<Argument<'c>>)>> {
        let cx = self.cx;
        let decorations = self.outline.decorations(id);
        if decorations.has(Decoration::SaturatedConversion)
            || decorations.has(Decoration::FPRoundingMode)
        {
            return Ok(None);
        }
        Ok(Some(match def.op() {
            Op::SpecConstantOp => {
                let mut arguments = Vec::new();
                self.index.for_each_operand(def, |operand| {
                    let word = operand.words[0];
                    arguments.push(match operand.kind.is_id() {
                        true => Argument::Id(Id(word)),
                        false => Argument::Literal(cx.const_i32(word)),
                    });
                });
                (Op::SpecConstantOp, arguments)
            }
            Op::SpecConstantComposite | Op::ConstantComposite => {
                let members = self.continued_operands(def);
                (Op::SpecConstantComposite, ids(&members).map(Argument::Id).collect())
            }
            op if op.is_replicated_constant() => {
                let [member] = first_ids(def.operands())?;
                let count = self.result_type(def)?.len();
                self.budget.spend(count)?;
                (Op::SpecConstantComposite, (0..count).map(|_| Argument::Id(member)).collect())
            }
            _ => {
                let spec_id = cx.const_i32(decorations.literal(Decoration::SpecId).unwrap_or(0));
                let ty = self.result_type(def)?;
                let default = self.scalar_constant(id, def, ty)?;
                (Op::SpecConstant, vec![Argument::Literal(spec_id), Argument::Literal(default)])
            }
        }))
    }

    /// The call for a kept constant. One that has to do with addresses or handles has none, and is
    /// computed by ordinary instructions.
    pub(super) fn spec_call(&mut self, id: Id, def: Inst<'m>) -> Result<Option<Value<'c>>> {
        let ty = self.result_type(def)?;
        let Some((op, arguments)) = self.spec_arguments(id, def)?.filter(|_| is_data(ty)) else {
            return Ok(None);
        };
        let mut args = Vec::with_capacity(arguments.len());
        for argument in arguments {
            let value = match argument {
                Argument::Literal(value) => value,
                Argument::Id(operand) => self.value(operand)?,
            };
            if !self.is_spec_argument(value)? {
                return Ok(None);
            }
            args.push(value);
        }
        let callee = self.spec_callee(op, ty, &args)?;
        let call = self.builder.call(callee, &args);
        self.name(id, call);
        Ok(Some(call))
    }

    /// Whether a value is the call for a kept constant, or a constant that holds no address.
    fn is_spec_argument(&self, value: Value<'c>) -> Result<bool> {
        self.budget.spend(1)?;
        if let Some(callee) = value.called_function() {
            let is_callee = |op| self.kept.callees.get(&(op, callee.value_type())) == Some(&callee);
            let ops = [Op::SpecConstant, Op::SpecConstantOp, Op::SpecConstantComposite];
            return Ok(ops.into_iter().any(is_callee));
        }
        if value.kind() != ValueKind::Aggregate {
            let is_number = value.is_constant() && value.kind() != ValueKind::Expression;
            return Ok(is_number && is_data(value.ty()));
        }
        for member in value.operands() {
            if !self.is_spec_argument(member)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn spec_callee(&mut self, op: Op, ty: Type<'c>, args: &[Value<'c>]) -> Result<Function<'c>> {
        let key = (op, signature(ty, args)?);
        if let Some(&callee) = self.kept.callees.get(&key) {
            return Ok(callee);
        }
        let name = match op {
            Op::SpecConstant => Operation::Core(op).to_string(),
            _ => name_with_result(op, ty),
        };
        let params = args.iter().map(|arg| spelling_of(arg.ty())).collect();
        let callee = self.declare(&mangle(&Signature { name, params }), ty, args)?;
        callee.set_convention(Convention::SpirFunc);
        // If the optimiser merged two calls, their arguments would no longer be constants.
        for flag in ["nomerge", "nounwind", "willreturn"] {
            callee.add_flag(Slot::Function, flag);
        }
        callee.add_attribute(Slot::Function, self.cx.int_attribute("memory", 0));
        self.kept.callees.insert(key, callee);
        Ok(callee)
    }

    /// A constant as metadata: a formula if it is kept, and else its value.
    pub(super) fn formula(&mut self, id: Id) -> Result<Metadata<'c>> {
        let Some(&depth) = self.kept.depths.get(&id) else {
            let value = self.value(id)?;
            ensure(value.is_constant(), "LLVM has no constant for an operand")?;
            return Ok(value.to_metadata());
        };
        if let Some(&formula) = self.kept.formulas.get(&id) {
            return Ok(formula);
        }
        let def = self.def(id)?;
        if depth > MAX_DEPTH {
            return Err(at(def, limit("the nesting of a specialisation constant", MAX_DEPTH)));
        }
        let ty = self.result_type(def)?;
        let Some((op, arguments)) = self.spec_arguments(id, def)?.filter(|_| is_data(ty)) else {
            return Err(cannot_keep(id));
        };
        let mut operands =
            vec![self.cx.metadata_string(&op.to_string()), ty.poison().to_metadata()];
        for argument in arguments {
            operands.push(match argument {
                Argument::Literal(value) => value.to_metadata(),
                Argument::Id(operand) => self.nested(|this| this.formula(operand))?,
            });
        }
        let formula = self.cx.node(&operands);
        self.kept.formulas.insert(id, formula);
        Ok(formula)
    }

    /// The element type and the length, if a type is an array whose length is kept.
    pub(super) fn kept_array(&self, ty: Id) -> Option<(Id, Id)> {
        if self.kept.depths.is_empty() {
            return None;
        }
        let def = self.index.def(ty).filter(|def| def.op() == Op::TypeArray)?;
        let &[element, length] = def.operands() else { return None };
        self.is_kept(Id(length)).then_some((Id(element), Id(length)))
    }

    /// [`Self::kept_array`] for what a pointer points to.
    #[inline]
    pub(super) fn kept_pointee(&self, pointer: Id) -> Option<(Id, Id)> {
        if self.kept.depths.is_empty() { None } else { self.kept_array(self.pointee(pointer)?) }
    }

    /// A kept length as the count of an `alloca`. It has the width of an address, since the optimiser
    /// would otherwise extend it with an instruction, which is no constant.
    pub(super) fn kept_count(&mut self, length: Id) -> Result<Value<'c>> {
        let count = self.value(length)?;
        if !count.ty().is_int() || !self.is_spec_argument(count)? {
            return Err(cannot_keep(length));
        }
        let size_type = self.module.size_type();
        if count.ty() == size_type {
            return Ok(count);
        }
        let args = [self.cx.const_i32(Op::UConvert.0), count];
        let callee = self.spec_callee(Op::SpecConstantOp, size_type, &args)?;
        Ok(self.builder.call(callee, &args))
    }

    /// The type that a variable outside functions has by default, if its length is kept.
    pub(super) fn default_array(&mut self, variable: Id) -> Result<Option<Type<'c>>> {
        let Some((element, length)) = self.kept_pointee(variable) else { return Ok(None) };
        let element = self.ty(element)?;
        ensure(element.is_sized(), "a variable must have a size")?;
        let default = self.value(length)?.as_int().ok_or_else(|| cannot_keep(length))?;
        Ok(Some(element.array(default)))
    }

    /// The value that a variable's initialiser has by default.
    pub(super) fn default_initializer(
        &mut self,
        variable: Id,
        initializer: Id,
        ty: Type<'c>,
    ) -> Result<Value<'c>> {
        match (self.kept_pointee(variable), self.def(initializer)?.op()) {
            (None, _) => self.value(initializer),
            (Some(_), Op::ConstantNull) => Ok(ty.zero()),
            (Some(_), Op::Undef | Op::PoisonKHR) => Ok(ty.undef()),
            (Some((_, length)), _) => Err(cannot_keep(length)),
        }
    }

    /// Attaches the formula of a variable's length or initialiser, and tells whether there is one.
    pub(super) fn keep_variable(
        &mut self,
        id: Id,
        def: Inst<'m>,
        global: Global<'c>,
    ) -> Result<bool> {
        let (name, constant) = match (self.kept_pointee(id), initializer(def)) {
            (Some((_, length)), _) => (SPEC_LENGTH, length),
            (None, Some(value)) if self.is_kept(value) => (SPEC_INITIALIZER, value),
            _ => return Ok(false),
        };
        global.set_metadata(name, self.formula(constant)?);
        // The optimiser must not take the default for the value, nor split the variable.
        global.set_read_only(false);
        if global.name_bytes().is_empty() {
            global.named("specialized");
        }
        self.kept.variables.push(Builder::new(self.cx).to_space(*global, ir::space::PRIVATE));
        Ok(true)
    }

    /// Lists the constants, since a host may set one that nothing uses, and pins the variables.
    pub(super) fn finish_spec_constants(&mut self) -> Result<()> {
        if self.kept.depths.is_empty() {
            return Ok(());
        }
        for (id, def) in declarations(self.index) {
            if self.kept.depths.get(&id) == Some(&0) {
                let formula = self.formula(id).map_err(|error| at(def, error))?;
                self.module.add_named_metadata(SPEC_CONSTANTS, &[formula]);
            }
        }
        // The module may have one of the lists as a variable of its own.
        let mut lists = ["llvm.compiler.used", "llvm.used"].into_iter();
        if let Some(list) = lists.find_map(|name| self.add_appending(name, &self.kept.variables)) {
            list.set_section(METADATA_SECTION);
        }
        Ok(())
    }
}

/// Whether values of a type are neither addresses nor handles.
fn is_data(mut ty: Type<'_>) -> bool {
    while ty.kind() == TypeKind::Array {
        ty = ty.element();
    }
    ty.is_sized() && ty.space().is_none() && ty.kind() != TypeKind::Target
}
