//! From instructions to calls.

use error::Result;
use ir::{Builder, Convention, Function, Module, Opcode, Slot, Value, space};
use rustc_hash::{FxHashMap, FxHashSet};
use spirv::{BuiltIn, ClOp, Op};

use crate::builtins::name::Parts;
use crate::builtins::row::{self, Row};
use crate::builtins::{Arg, Call, Environment, Operation, convention, mangle};

/// Writes the calls that instructions become in one module.
///
/// The functions that it declares have no names until [`Raiser::finish`], so that they never take
/// the name of one of the module's own. No function may be erased before then.
pub struct Raiser<'m, 'c> {
    module: &'m Module<'c>,
    environment: Environment,
    rows: FxHashMap<Operation, Vec<&'static Row>>,
    declarations: Declarations<'c>,
}

#[derive(Default)]
struct Declarations<'c> {
    by_name: FxHashMap<(String, ir::Type<'c>), Function<'c>>,
    in_order: Vec<Declared<'c>>,
    /// Those that pair an image with a sampler, which OpenCL C passes apart.
    pairings: FxHashSet<Function<'c>>,
}

struct Declared<'c> {
    function: Function<'c>,
    name: String,
    /// Compatibility: tests check which declarations follow all definitions.
    goes_last: bool,
}

/// One instruction that a row may take.
pub struct Raising<'a, 'c> {
    pub module: &'a Module<'c>,
    pub environment: Environment,
    pub b: &'a Builder<'c>,
    pub row: &'static Row,
    pub parts: Parts,
    declarations: &'a mut Declarations<'c>,
}

impl<'m, 'c> Raiser<'m, 'c> {
    pub fn new(module: &'m Module<'c>, environment: Environment) -> Self {
        Self { module, environment, rows: FxHashMap::default(), declarations: Default::default() }
    }

    /// Writes the call for an instruction, and gives a value of its result type. What OpenCL C
    /// cannot say stays a `__spirv_*` call in every environment.
    pub fn raise(&mut self, b: &Builder<'c>, mut call: Call<'c>) -> Result<Value<'c>> {
        let Self { module, environment, .. } = *self;
        let is_opencl = environment != Environment::SpirvIr;
        convention::guess_pointees(&mut call);
        if let (true, [pointer, _, ..]) =
            (call.is(Op::UntypedPrefetchKHR), call.args.as_mut_slice())
        {
            // It counts bytes, and its further operands are hints.
            *pointer = pointer.value.into();
            call.args.truncate(2);
            call.operation = ClOp::prefetch.into();
        }
        let rows = self.rows.entry(call.operation).or_insert_with(|| {
            let rows = row::all().filter(|row| is_opencl || !row.is_opencl());
            rows.filter(|row| row.covers(call.operation)).collect()
        });
        for &row in rows.iter() {
            let (parts, declarations) = (Parts::default(), &mut self.declarations);
            let mut site = Raising { module, environment, b, row, parts, declarations };
            if let Some(value) = (row.shape.raise)(&mut site, &call) {
                return Ok(value);
            }
        }
        Ok(self.instruction(b, call))
    }

    /// Reads a built-in variable, or with an index one lane of it.
    pub fn builtin_variable(
        &mut self,
        b: &Builder<'c>,
        variable: BuiltIn,
        result: ir::Type<'c>,
        index: Option<Value<'c>>,
    ) -> Result<Value<'c>> {
        let args: Vec<_> = index.into_iter().map(Arg::from).collect();
        self.raise(b, Call::new(Operation::Variable(variable), args, result))
    }

    /// The `__spirv_*` call. C has no vectors of Booleans, so those of predicates are bytes.
    fn instruction(&mut self, b: &Builder<'c>, mut call: Call<'c>) -> Value<'c> {
        let (result, name) = (call.result, call.name());
        let as_bytes = |ty: ir::Type<'c>| {
            (ty.is_vector() && ty.element().is_bool()).then(|| ty.with_scalar(b.cx().i8()))
        };
        if call.operation.within(Op::Any, Op::SignBitSet) {
            for arg in &mut call.args {
                as_bytes(arg.ty()).inspect(|&bytes| *arg = b.resize(arg.value, bytes, true).into());
            }
            call.result = as_bytes(result).unwrap_or(result);
        }
        match self.environment {
            Environment::SpirvIr => convention::qualify(&mut call),
            _ => {
                call.args.iter_mut().for_each(|arg| crate::spirv_call::to_opencl(&mut arg.spelling))
            }
        }
        let goes_last = matches!(call.operation, Operation::Variable(_));
        let callee = self.declarations.get(self.module, symbol(&name, &call), &call, goes_last);
        if call.is(Op::SampledImage) || call.is(Op::VmeImageINTEL) {
            self.declarations.pairings.insert(callee);
        }
        let value = invoke(b, callee, &call.values());
        if call.result == result { value } else { b.resize(value, result, false) }
    }

    /// Names and orders the declarations, and erases what the calls have made useless.
    pub fn finish(self) {
        let Self { module, environment, declarations, .. } = self;
        let mut in_memory = Vec::new();
        for Declared { function, name, goes_last } in declarations.in_order {
            if environment != Environment::SpirvIr && declarations.pairings.contains(&function) {
                function.calls().into_iter().filter(|call| !call.is_used()).for_each(Value::erase);
            }
            if !function.is_used() {
                function.erase();
            } else if is_returned_in_memory(function) {
                in_memory.push((function, name));
            } else {
                if goes_last {
                    function.move_before(None);
                }
                christen(module, function, &name);
            }
        }
        for (function, name) in in_memory {
            return_through_pointer(module, function, &name);
        }
        crate::builtins::opencl::erase_unused_switches(module);
        crate::builtins::opencl::name_switch_calls(module);
    }
}

/// Names a declaration, or merges it with the module's own of that name.
fn christen<'c>(module: &Module<'c>, function: Function<'c>, name: &str) {
    let is_same = |known: &Function<'c>| {
        known.is_declaration()
            && (known.ty(), known.value_type(), known.convention())
                == (function.ty(), function.value_type(), function.convention())
    };
    match module.function(name).filter(is_same) {
        Some(known) => {
            function.replace_uses(*known);
            function.erase();
        }
        None => drop(function.named(name)),
    }
}

/// Structs are, and the results of arbitrary precision that have more than 64 bits.
fn is_returned_in_memory(function: Function<'_>) -> bool {
    let result = function.result_type();
    result.kind() == ir::TypeKind::Struct
        || function.convention() == Convention::C && result.scalar_bits() > 64
}

/// Makes each call return through a pointer, as in C. A struct that is only stored goes straight there.
fn return_through_pointer<'c>(module: &Module<'c>, function: Function<'c>, name: &str) {
    let (cx, result) = (module.cx(), function.result_type());
    let mut by_space = FxHashMap::default();
    for call in function.calls() {
        let is_pure = |next: &Value<'c>| next.opcode().is_some_and(Opcode::is_cast);
        let next =
            std::iter::successors(call.next(), |next| next.next()).find(|next| !is_pure(next));
        let store = next.filter(|&next| {
            result.is_aggregate()
                && next.is(Opcode::Store)
                && !next.is_volatile()
                && call.only_user() == Some(next)
        });
        let b = Builder::before(store.unwrap_or(call));
        let pointer = store.map_or_else(|| b.temporary(result), |store| store.operand(1));
        let passed = if result.is_int() { b.to_space(pointer, space::GENERIC) } else { pointer };
        let args: Vec<_> = std::iter::once(passed).chain(call.args()).collect();
        let callee = *by_space.entry(passed.ty()).or_insert_with(|| {
            let params: Vec<_> = args.iter().map(|arg| arg.ty()).collect();
            let callee = module.add_function("", cx.void().function(&params, false));
            callee.set_convention(function.convention());
            callee.add_attribute(Slot::Param(0), cx.type_attribute("sret", result));
            callee.named(name);
            callee
        });
        invoke(&b, callee, &args);
        match store {
            Some(store) => [store, call].into_iter().for_each(Value::erase),
            None => call.replace(b.load(result, pointer)),
        }
    }
    function.erase();
}

fn symbol(name: &str, call: &Call<'_>) -> String {
    mangle::mangled(name, call.args.iter().map(|arg| &arg.spelling))
}

/// A call with its callee's attributes.
pub fn invoke<'c>(b: &Builder<'c>, callee: Function<'c>, args: &[Value<'c>]) -> Value<'c> {
    let call = b.call(callee, args);
    call.copy_attributes(*callee);
    call
}

impl<'c> Declarations<'c> {
    fn get(
        &mut self,
        module: &Module<'c>,
        name: String,
        call: &Call<'c>,
        last: bool,
    ) -> Function<'c> {
        self.of_type(module, name, call.function_type(), call.operation, last)
    }

    fn of_type(
        &mut self,
        module: &Module<'c>,
        name: String,
        ty: ir::Type<'c>,
        operation: Operation,
        goes_last: bool,
    ) -> Function<'c> {
        *self.by_name.entry((name, ty)).or_insert_with_key(|(name, _)| {
            let function = module.add_function("", ty);
            function.set_convention(Convention::SpirFunc);
            convention::add_attributes(function, operation);
            self.in_order.push(Declared { function, name: name.clone(), goes_last });
            function
        })
    }
}

impl<'c> Raising<'_, 'c> {
    /// The row's name with the parts that are set.
    pub fn name(&self) -> Option<String> {
        self.parts.write(self.row.name)
    }

    /// Calls a function of OpenCL C.
    pub fn call(&mut self, name: &str, mut call: Call<'c>) -> Value<'c> {
        call.args.iter_mut().for_each(|arg| crate::spirv_call::to_opencl(&mut arg.spelling));
        let name = if self.row.is_mangled() { symbol(name, &call) } else { name.to_owned() };
        invoke(self.b, self.declarations.get(self.module, name, &call, true), &call.values())
    }

    /// Declares a function that is not mangled.
    pub fn declare(
        &mut self,
        name: String,
        ty: ir::Type<'c>,
        operation: Operation,
    ) -> Function<'c> {
        self.declarations.of_type(self.module, name, ty, operation, false)
    }

    /// The image and the sampler that a value was made from.
    pub fn unpair(&self, pair: &Arg<'c>) -> Option<[Arg<'c>; 2]> {
        let callee = pair.value.called_function()?;
        let is_pair = self.declarations.pairings.contains(&callee) && pair.value.args().len() == 2;
        is_pair.then(|| [0, 1].map(|index| pair.value.operand(index).into()))
    }
}
