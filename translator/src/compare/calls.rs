//! The rules that rewrite calls: intrinsics, built-in variables, and built-ins that are plain
//! LLVM instructions.

use ir::{Builder, IntPredicate, Opcode, Slot, Type, Value};
use spirv::BuiltIn;

use super::builtins::{self, Builtin, Native};
use super::rewrite::Rewriter;

/// The dimensions of an ND-range.
const DIMENSIONS: u32 = 3;

/// Whether an intrinsic only informs tools. If it has a result, that is its first argument.
pub fn is_hint(name: &str) -> bool {
    const HINTS: [&str; 7] = [
        "expect",
        "invariant.",
        "fake.use",
        "experimental.noalias.scope.decl",
        "instrprof.",
        "lifetime.",
        "assume",
    ];
    name.ends_with("annotation") || HINTS.iter().any(|start| name.starts_with(start))
}

impl<'c> Rewriter<'_, 'c> {
    pub(super) fn rewrite_call(&mut self, call: Value<'c>) -> Option<Value<'c>> {
        let callee = call.called_function()?;
        let args: Vec<_> = call.args().collect();
        if let Some(name) = callee.intrinsic_name() {
            return self.intrinsic(call, name, &args);
        }
        match Builtin::called_by(call)? {
            builtin if let Some(result) = callee.attribute(Slot::Param(0), "sret") => {
                let value = self.call(builtin, "", result.ty()?, &args[1..]);
                Some(self.builder.store(value, args[0]))
            }
            Builtin::Variable(variable) => self.builtin_lane(variable, call.ty(), *args.first()?),
            builtin @ Builtin::Core(op) => {
                let is_plain = builtin.modifiers(call, &mut args.clone()).is_empty();
                let native = builtins::native(op).filter(|_| is_plain)?;
                Some(self.native(native, call.ty(), &args)?.set_fast_math(call.fast_math()))
            }
            _ => None,
        }
    }

    fn intrinsic(&mut self, call: Value<'c>, name: &str, args: &[Value<'c>]) -> Option<Value<'c>> {
        let (ty, fast) = (call.ty(), call.fast_math());
        match name {
            "assume" if !self.omitted.assumptions => None,
            "lifetime.start" | "lifetime.end" if !self.omitted.lifetimes => None,
            "invariant.start" => Some(ty.undef()),
            _ if is_hint(name) => Some(args.first().copied().unwrap_or(call)),
            "is.constant" => Some(ty.const_int(args[0].is_constant().into())),
            "fmuladd" if !self.options.fmuladd_as_mad => {
                let product =
                    self.builder.binary(Opcode::FMul, args[0], args[1]).set_fast_math(fast);
                Some(self.builder.binary(Opcode::FAdd, product, args[2]).set_fast_math(fast))
            }
            _ => {
                let (builtin, count) = builtins::for_intrinsic(name, args.len())?;
                Some(self.call(builtin, "", ty, &args[..count]).set_fast_math(fast))
            }
        }
    }

    /// The instruction, if the types suit it.
    fn native(&self, native: Native, ty: Type<'c>, args: &[Value<'c>]) -> Option<Value<'c>> {
        let is_test = |left: Value<'c>| ty == left.ty().with_scalar(ty.cx().bool());
        let cast = |opcode, from: Value<'c>| {
            let fits = from.ty() == ty || Builder::can_cast(opcode, from.ty(), ty);
            fits.then(|| self.builder.cast(opcode, from, ty))
        };
        match (native, args) {
            (Native::Cast(opcode), &[from]) => cast(opcode, from),
            (Native::Resize(down, up), &[from]) => {
                cast(if ty.scalar_bits() < from.ty().scalar_bits() { down } else { up }, from)
            }
            (_, &[left, right]) if left.ty() == right.ty() => {
                let (is_int, is_float) =
                    (left.ty().scalar().is_int(), left.ty().scalar().is_float());
                match native {
                    Native::IntOperation(opcode) if is_int && left.ty() == ty => {
                        Some(self.builder.binary(opcode, left, right))
                    }
                    Native::FloatOperation(opcode) if is_float && left.ty() == ty => {
                        Some(self.builder.binary(opcode, left, right))
                    }
                    Native::Ints(test) if is_int && is_test(left) => {
                        Some(self.builder.icmp(test, left, right))
                    }
                    Native::Floats(test) if is_float && is_test(left) => {
                        Some(self.builder.fcmp(test, left, right))
                    }
                    _ => None,
                }
            }
            _ => None,
        }
    }

    fn builtin_vector(&mut self, variable: BuiltIn, lane: Type<'c>) -> Value<'c> {
        let lanes = (0..DIMENSIONS).map(|index| {
            self.call(Builtin::Variable(variable), "", lane, &[lane.cx().const_i32(index)])
        });
        let lanes: Vec<_> = lanes.collect();
        self.builder.vector(&lanes)
    }

    /// Beyond the last dimension a size is 1, and anything else 0.
    fn builtin_lane(
        &mut self,
        variable: BuiltIn,
        ty: Type<'c>,
        index: Value<'c>,
    ) -> Option<Value<'c>> {
        if !ty.is_int() || !index.ty().is_int() {
            return None;
        }
        let is_size = matches!(
            variable,
            BuiltIn::GlobalSize
                | BuiltIn::WorkgroupSize
                | BuiltIn::EnqueuedWorkgroupSize
                | BuiltIn::NumWorkgroups
        );
        let beyond = ty.const_int(is_size.into());
        if let Some(index) = index.as_int() {
            return (index >= DIMENSIONS.into()).then_some(beyond);
        }
        let (vector, builder) = (self.builtin_vector(variable, ty), &self.builder);
        let exists =
            builder.icmp(IntPredicate::Ult, index, index.ty().const_int(DIMENSIONS.into()));
        let lane =
            builder.extract_element(vector, builder.select(exists, index, index.ty().zero()));
        Some(builder.select(exists, lane, beyond))
    }

    /// A load of a built-in variable, or of one of its lanes.
    pub(super) fn builtin_load(&mut self, load: Value<'c>) -> Option<Value<'c>> {
        let passes::Address { base, offset } = passes::Address::of(self.module, load.operand(0));
        let global = base.as_global().filter(|global| global.is_declaration())?;
        let builtin @ Builtin::Variable(variable) = Builtin::named(&global.name())? else {
            return None;
        };
        let (ty, whole) = (load.ty(), global.value_type());
        let stride = self.module.size_of(ty) as i64;
        match whole.lanes() {
            Some(DIMENSIONS) if ty == whole && offset == 0 => {
                Some(self.builtin_vector(variable, ty.element()))
            }
            Some(DIMENSIONS) if ty == whole.element() && offset.checked_rem(stride) == Some(0) => {
                let index =
                    u32::try_from(offset / stride).ok().filter(|&index| index < DIMENSIONS)?;
                Some(self.call(builtin, "", ty, &[ty.cx().const_i32(index)]))
            }
            _ => (ty == whole && offset == 0).then(|| self.call(builtin, "", ty, &[])),
        }
    }
}
