//! From built-in functions to SPIR-V calls.

use error::Result;
use ir::{Builder, IntPredicate, Module, Opcode, Slot, Value};
use spirv::Target;

use super::recognize::{Builtin, recognize};
use super::template::{Part, extent};
use super::{idioms, opencl};
use crate::spirv_call::{Arg, Call, Declarations, mark_as_builtin};
use crate::{Cascade, erase_dead_instructions};

/// Afterwards each call of a built-in function of OpenCL C is a mangled SPIR-V call.
/// A function that has a body, or other types than the built-in of its name, is left alone.
pub fn lower(module: &Module<'_>, target: &Target) -> Result<()> {
    let mut builtins: Vec<_> = module.functions().filter_map(recognize).collect();
    // `get_image_array_size` goes first, because `idioms::rebuilt_sizes` must still find the
    // other calls that measure its image.
    builtins.sort_by_key(|builtin| builtin.parts[Part::Extent] != Some(extent::ARRAY_SIZE));
    let builder = Builder::new(module.cx());
    builder.set_folding(false);
    let declarations = Declarations::new(module);
    for builtin in &builtins {
        lower_calls(module, *target, &builder, &declarations, builtin);
    }
    opencl::erase_unused_switches(module);
    Ok(())
}

/// Rewrites the calls of one function, or renames the function if nothing else changes.
fn lower_calls<'c>(
    module: &Module<'c>,
    target: Target,
    builder: &Builder<'c>,
    declarations: &Declarations<'_, 'c>,
    builtin: &Builtin<'c>,
) {
    let function = builtin.function;
    let mut calls = function.calls();
    calls.retain(|call| call.call_type() == function.value_type());
    let may_rename = calls.len() == function.uses().len() && !builtin.lacks_access;
    for original in calls {
        builder.go_before(original);
        let mut values = original.args();
        let mut site = Lowering {
            module,
            target,
            builder,
            declarations,
            builtin,
            original,
            sret: if builtin.has_sret { values.next() } else { None },
            may_rename,
            new_name: None,
            conversion: None,
            maybe_dead: Vec::new(),
        };
        let mut call = builtin.call.clone();
        for (arg, value) in call.args.iter_mut().zip(&mut values) {
            arg.value = value;
        }
        call.args.extend(values.map(Arg::from));
        if builtin.lacks_access {
            opencl::add_access(&mut call);
        }

        let value = (builtin.row.shape.lower)(&mut site, call);
        if let Some(name) = site.new_name {
            function.named(name);
            return;
        }
        // In unreachable code, a call can be its own operand and so its own replacement.
        if let Some(value) = value.filter(|&value| value != original) {
            original.replace(value);
        }
        if let Some(conversion) = site.conversion {
            idioms::cancel_with_users(conversion);
        }
        erase_dead_instructions(site.maybe_dead, Cascade::No, |_| true);
    }
    if !function.is_used() {
        function.erase();
    }
}

/// One call of a built-in function that is being rewritten.
pub struct Lowering<'a, 'c> {
    pub module: &'a Module<'c>,
    pub target: Target,
    /// It writes in front of the call.
    pub builder: &'a Builder<'c>,
    pub declarations: &'a Declarations<'a, 'c>,
    pub builtin: &'a Builtin<'c>,
    pub original: Value<'c>,
    /// The pointer through which the call returns its result.
    pub sret: Option<Value<'c>>,
    /// Whether the function has no other use than calls that are all lowered alike.
    may_rename: bool,
    new_name: Option<String>,
    conversion: Option<Value<'c>>,
    maybe_dead: Vec<Value<'c>>,
}

impl<'c> Lowering<'_, 'c> {
    pub fn number(&self, number: u32) -> Arg<'c> {
        Arg::number(self.builder.cx(), number)
    }

    /// What the function's name says of a part.
    pub fn part(&self, part: Part) -> Option<u32> {
        self.builtin.parts[part]
    }

    /// Erases these instructions, from the last, if they are unused once the call is gone.
    pub fn erase_later(&mut self, instructions: impl IntoIterator<Item = Value<'c>>) {
        self.maybe_dead.extend(instructions);
    }

    /// Writes the SPIR-V call for an instruction.
    pub fn instruction(&mut self, mut call: Call<'c>) -> Value<'c> {
        let cx = self.builder.cx();
        let symbol = call.symbol();
        let mut sret = None;
        if let Some(pointer) = self.sret {
            sret = Some(cx.type_attribute("sret", call.result));
            call.args.insert(0, pointer.into());
            call.result = cx.void();
        }
        let callee = self.declarations.function(symbol, call.function_type(), |function| {
            mark_as_builtin(function);
            if let Some(sret) = sret {
                function.add_attribute(Slot::Param(0), sret);
            }
        });
        let value = self.builder.call(callee, &call.values());
        if let Some(sret) = sret {
            value.add_attribute(Slot::Param(0), sret);
        }
        if value.ty() == self.original.ty() {
            value.copy_flags(self.original).copy_attachments(self.original);
        }
        value
    }

    /// Like [`Self::instruction`], for an instruction whose result is the built-in's. If it also
    /// has the same operands, the callee is renamed, which lowers all its calls at once.
    pub fn final_instruction(&mut self, mut call: Call<'c>) -> Value<'c> {
        let is_same = call.result == self.original.ty()
            && self.original.args().eq(call.args.iter().map(|arg| arg.value));
        if is_same && self.may_rename {
            self.new_name = Some(call.symbol());
            return self.original;
        }
        self.instruction(call)
    }

    /// Notes that the built-in's value is this conversion of the instruction's. It is cancelled
    /// against users that convert it back.
    pub fn converted(&mut self, conversion: Value<'c>) -> Value<'c> {
        self.conversion = Some(conversion);
        conversion
    }

    /// An integer as a Boolean.
    pub fn condition_from(&mut self, number: Value<'c>) -> Value<'c> {
        if number.ty().is_bool() {
            return number;
        }
        if let Some(constant) = number.as_int() {
            return self.builder.cx().const_bool(constant != 0);
        }
        if let Some(condition) = idioms::extended_conditions(number, Opcode::ZExt) {
            self.erase_later([number]);
            return condition;
        }
        self.builder.icmp(IntPredicate::Ne, number, number.ty().zero())
    }

    /// Booleans as the built-in returns them: 1 for a scalar, and -1 in each lane of a vector.
    pub fn result_from(&mut self, conditions: Value<'c>) -> Value<'c> {
        let ty = self.original.ty();
        if ty == conditions.ty() {
            return conditions;
        }
        let yes = if ty.is_vector() { ty.all_ones() } else { ty.const_int(1) };
        self.converted(self.builder.select(conditions, yes, ty.zero()))
    }
}
