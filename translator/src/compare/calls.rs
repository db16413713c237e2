//! The rules that rewrite calls: built-in variables, conditions passed as integers, and built-ins
//! that are plain LLVM instructions.

use ir::{Builder, IntPredicate, Slot, Type, Value};
use spirv::{BuiltIn, ClOp, Op};

use super::builtins::{self, Builtin, Native};
use super::rewrite::Rewriter;

/// The dimensions of an ND-range.
const DIMENSIONS: u32 = 3;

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
            // It changes nothing but the caches.
            Builtin::OpenCl(ClOp::prefetch) | Builtin::Core(Op::UntypedPrefetchKHR) => Some(call),
            Builtin::Core(op @ (Op::AtomicIIncrement | Op::AtomicIDecrement))
                if call.ty().is_int() =>
            {
                let op = if op == Op::AtomicIIncrement { Op::AtomicIAdd } else { Op::AtomicISub };
                let args = [&args[..], &[call.ty().const_int(1)]].concat();
                Some(self.call(Builtin::Core(op), "", call.ty(), &args))
            }
            builtin @ Builtin::Core(op) => {
                let is_plain = builtin.modifiers(call, &mut args.clone()).is_empty();
                let native = builtins::native(op).filter(|_| is_plain);
                let native = native.and_then(|native| self.native(native, call.ty(), &args));
                let native = native.map(|it| it.set_fast_math(call.fast_math()));
                let native = native.or_else(|| self.expanded(op, call.ty(), &args));
                native.or_else(|| self.with_conditions(op, call.ty(), args))
            }
            _ => None,
        }
    }

    /// The instructions for an operation on vectors, aggregates or pointers, if the types suit it.
    fn expanded(&self, op: Op, ty: Type<'c>, args: &[Value<'c>]) -> Option<Value<'c>> {
        let builder = &self.builder;
        let is_lane =
            |vector: Type<'c>, lane: Type<'c>| vector.is_vector() && vector.element() == lane;
        let types: Vec<_> = args.iter().map(|arg| arg.ty()).collect();
        Some(match (op, &types[..]) {
            (Op::Select, &[test, yes, no])
                if (yes, no) == (ty, ty)
                    && (test.is_bool() || test == ty.with_scalar(ty.cx().bool())) =>
            {
                builder.select(args[0], args[1], args[2])
            }
            (Op::VectorExtractDynamic, &[vector, index])
                if is_lane(vector, ty) && index.is_int() =>
            {
                builder.extract_element(args[0], args[1])
            }
            (Op::VectorInsertDynamic, &[vector, lane, index])
                if vector == ty && is_lane(ty, lane) && index.is_int() =>
            {
                builder.insert_element(args[0], args[1], args[2])
            }
            (Op::PtrEqual | Op::PtrNotEqual, &[left, right])
                if left == right && left.is_pointer() && ty.is_bool() =>
            {
                let test = if op == Op::PtrEqual { IntPredicate::Eq } else { IntPredicate::Ne };
                builder.icmp(test, args[0], args[1])
            }
            (Op::IAddCarry | Op::ISubBorrow, &[left, right])
                if left == right && left.scalar().is_int() && ty.has_members(args) =>
            {
                let result = match op {
                    Op::IAddCarry => builder.add(args[0], args[1]),
                    _ => builder.sub(args[0], args[1]),
                };
                let wraps = if op == Op::IAddCarry { IntPredicate::Ult } else { IntPredicate::Ugt };
                let carry = builder.resize(builder.icmp(wraps, result, args[0]), left, false);
                builder.insert_value(builder.insert_value(ty.undef(), result, &[0]), carry, &[1])
            }
            (Op::CompositeConstruct, _) if ty.has_members(args) => match ty.is_vector() {
                _ if args.iter().all(|arg| arg.is_constant()) => ty.const_aggregate(args),
                true => builder.vector(args),
                false => {
                    let whole = builder.temporary(ty);
                    for (index, &member) in (0..).zip(args) {
                        let path = [0, index].map(|step| ty.cx().const_i32(step));
                        builder.store(member, builder.gep(ty, whole, &path, true));
                    }
                    builder.load(ty, whole)
                }
            },
            _ => return None,
        })
    }

    /// A test whose declaration has integers in place of truth values. True is -1 in a vector.
    fn with_conditions(
        &mut self,
        op: Op,
        ty: Type<'c>,
        mut args: Vec<Value<'c>>,
    ) -> Option<Value<'c>> {
        let is_number = |ty: Type<'c>| ty.scalar().int_bits().is_some_and(|bits| bits > 1);
        let position = builtins::condition_operand(op);
        if let Some(arg) = position.and_then(|at| args.get_mut(at)).filter(|it| is_number(it.ty()))
        {
            *arg = self.builder.icmp(IntPredicate::Ne, *arg, arg.ty().zero());
            return Some(self.call(Builtin::Core(op), "", ty, &args));
        }
        (builtins::is_test(op) && is_number(ty)).then(|| {
            let test = self.call(Builtin::Core(op), "", ty.with_scalar(ty.cx().bool()), &args);
            self.builder.resize(test, ty, ty.is_vector())
        })
    }

    /// The instruction, if the types suit it.
    pub(super) fn native(
        &self,
        native: Native,
        ty: Type<'c>,
        args: &[Value<'c>],
    ) -> Option<Value<'c>> {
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
