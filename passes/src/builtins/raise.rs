//! From instructions to calls.

use error::Result;
use ir::{Builder, Function, Module, Type, Value};
use rustc_hash::{FxHashMap, FxHashSet};
use spirv::{BuiltIn, ClOp, Op};

use super::callees::{Callees, Placement, call_with_attributes};
use super::row::{self, Naming, Row};
use super::template::Parts;
use super::{Environment, opencl};
use crate::spirv_call::{Arg, Call, Operation, convention, to_opencl};
use crate::{Cascade, erase_dead_instructions};

/// Writes the calls that instructions become in one module.
///
/// The functions that it declares have no names until [`Raiser::finish`]. No function may be
/// erased before then.
pub struct Raiser<'m, 'c> {
    module: &'m Module<'c>,
    environment: Environment,
    /// The rows that each operation is offered to, found at its first use.
    rows: FxHashMap<Operation, Vec<&'static Row>>,
    callees: Callees<'m, 'c>,
    /// The functions that pair an image with a sampler, which OpenCL C passes apart.
    pairings: FxHashSet<Function<'c>>,
}

impl<'m, 'c> Raiser<'m, 'c> {
    pub fn new(module: &'m Module<'c>, environment: Environment) -> Self {
        Self {
            module,
            environment,
            rows: FxHashMap::default(),
            callees: Callees::new(module),
            pairings: FxHashSet::default(),
        }
    }

    /// Writes the call for an instruction, and gives a value of its result type. What OpenCL C
    /// cannot say stays a SPIR-V call in every environment.
    pub fn raise(&mut self, builder: &Builder<'c>, mut call: Call<'c>) -> Result<Value<'c>> {
        convention::guess_pointees(&mut call);
        if call.is(Op::UntypedPrefetchKHR) && call.args.len() >= 2 {
            // This is a `prefetch` of bytes. The operands after the count are only hints.
            call.operation = ClOp::prefetch.into();
            call.args[0] = call.args[0].value.into();
            call.args.truncate(2);
        }
        let is_opencl = self.environment != Environment::SpirvIr;
        let rows = self.rows.entry(call.operation).or_insert_with(|| {
            let available = row::all().filter(|row| is_opencl || row.naming == Naming::Dotted);
            available.filter(|row| row.raises(call.operation)).collect()
        });
        for &row in rows.iter() {
            let mut site = Raising {
                module: self.module,
                environment: self.environment,
                builder,
                row,
                parts: Parts::default(),
                callees: &self.callees,
                pairings: &self.pairings,
            };
            if let Some(value) = (row.shape.raise)(&mut site, &call) {
                return Ok(value);
            }
        }
        Ok(self.spirv_call(builder, call))
    }

    /// Reads a built-in variable, or with an index one lane of it.
    pub fn builtin_variable(
        &mut self,
        builder: &Builder<'c>,
        variable: BuiltIn,
        result: Type<'c>,
        index: Option<Value<'c>>,
    ) -> Result<Value<'c>> {
        let args: Vec<_> = index.into_iter().map(Arg::from).collect();
        self.raise(builder, Call::new(variable, args, result))
    }

    /// Writes the SPIR-V call for an instruction, in any environment.
    pub fn spirv_call(&mut self, builder: &Builder<'c>, mut call: Call<'c>) -> Value<'c> {
        let result = call.result;
        let name = call.name();
        if call.operation.core().is_some_and(Op::is_unary_relational) {
            pass_conditions_as_bytes(builder, &mut call);
        }
        if self.environment == Environment::SpirvIr {
            convention::qualify(&mut call);
        } else {
            spell_as_opencl(&mut call);
        }
        let placement = match call.operation {
            Operation::Variable(_) => Placement::AtEnd,
            _ => Placement::AtFirstUse,
        };
        let symbol = call.mangle(&name);
        let callee = self.callees.get(symbol, call.function_type(), call.operation, placement);
        if call.is(Op::SampledImage) || call.is(Op::VmeImageINTEL) {
            self.pairings.insert(callee);
        }
        let value = call_with_attributes(builder, callee, &call.values());
        if call.result == result { value } else { builder.resize(value, result, false) }
    }

    /// Names and orders the declarations, and erases what the calls have made useless.
    pub fn finish(self) {
        if self.environment != Environment::SpirvIr {
            for pairing in self.pairings {
                erase_dead_instructions(pairing.calls(), Cascade::No, |_| true);
            }
        }
        self.callees.finish();
        opencl::erase_unused_switches(self.module);
        opencl::name_switch_calls(self.module);
    }
}

/// C has no vectors of Booleans, so the relational functions take and give vectors of bytes.
fn pass_conditions_as_bytes<'c>(builder: &Builder<'c>, call: &mut Call<'c>) {
    let as_bytes = |ty: Type<'c>| {
        (ty.is_vector() && ty.element().is_bool()).then(|| ty.with_scalar(builder.cx().i8()))
    };
    for arg in &mut call.args {
        if let Some(bytes) = as_bytes(arg.ty()) {
            *arg = builder.resize(arg.value, bytes, true).into();
        }
    }
    if let Some(bytes) = as_bytes(call.result) {
        call.result = bytes;
    }
}

fn spell_as_opencl(call: &mut Call<'_>) {
    for arg in &mut call.args {
        to_opencl(&mut arg.spelling);
    }
}

/// One instruction that a row may take.
pub struct Raising<'a, 'c> {
    pub module: &'a Module<'c>,
    pub environment: Environment,
    pub builder: &'a Builder<'c>,
    pub row: &'static Row,
    /// The shape sets these for [`Self::name`].
    pub parts: Parts,
    callees: &'a Callees<'a, 'c>,
    pairings: &'a FxHashSet<Function<'c>>,
}

impl<'c> Raising<'_, 'c> {
    /// The row's name with the parts that are set, if OpenCL C has that function.
    pub fn name(&self) -> Option<String> {
        self.row.name.write(&self.parts)
    }

    /// Calls a function of OpenCL C.
    pub fn call(&self, name: &str, mut call: Call<'c>) -> Value<'c> {
        spell_as_opencl(&mut call);
        let symbol = match self.row.naming {
            Naming::Mangled => call.mangle(name),
            Naming::Unmangled | Naming::Dotted => name.to_owned(),
        };
        let callee =
            self.callees.get(symbol, call.function_type(), call.operation, Placement::AtEnd);
        call_with_attributes(self.builder, callee, &call.values())
    }

    /// Declares a function whose symbol the shape has spelled itself.
    pub fn declare(&self, symbol: String, ty: Type<'c>, operation: Operation) -> Function<'c> {
        self.callees.get(symbol, ty, operation, Placement::AtFirstUse)
    }

    /// The image and the sampler that a value was made from.
    pub fn unpair(&self, pair: &Arg<'c>) -> Option<[Arg<'c>; 2]> {
        let callee = pair.value.called_function()?;
        let is_pair = self.pairings.contains(&callee) && pair.value.args().len() == 2;
        is_pair.then(|| [0, 1].map(|index| pair.value.operand(index).into()))
    }
}
