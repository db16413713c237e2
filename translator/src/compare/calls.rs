//! The rules that rewrite calls: built-in variables, conditions passed as integers, and built-ins
//! that are plain LLVM instructions.

use ir::{Builder, IntPredicate, Slot, Type, Value};
use passes::DIMENSIONS;
use passes::spirv_call::{Name, Operation};
use spirv::{BuiltIn, ClOp, Op, Scope};

use super::builtins::{self, Native};
use super::rewrite::Rewriter;
use super::vendors;

impl<'c> Rewriter<'_, 'c> {
    pub(super) fn rewrite_call(&mut self, call: Value<'c>) -> Option<Value<'c>> {
        let callee = call.called_function()?;
        let mut args: Vec<_> = call.args().collect();
        if let Some(name) = callee.intrinsic_name() {
            return self.intrinsic(call, name, &args);
        }
        if let Some(conversion) = vendors::small_conversion(call) {
            return self.convert_small(call, conversion);
        }
        let Some(operation) = builtins::operation_of(call) else {
            return self.bounded_operation(call, &callee.name(), &args);
        };
        if operation.core().is_some_and(Op::has_arbitrary_precision) {
            args = self.loaded_numbers(callee, &args);
        }
        if let Some(result) = callee.attribute(Slot::Param(0), "sret") {
            let value = self.call(operation, result.ty()?, &args[1..]);
            return Some(self.builder.store(value, args[0]));
        }
        let ty = call.ty();
        if !call.args().eq(args.iter().copied()) {
            return Some(self.call(operation, ty, &args));
        }
        match operation {
            Operation::Variable(variable) => self.builtin_lane(variable, ty, *args.first()?),
            // A prefetch changes nothing but the caches, and is removed.
            Operation::OpenCl(ClOp::prefetch) | Operation::Core(Op::UntypedPrefetchKHR) => {
                Some(call)
            }
            Operation::Core(op @ (Op::AtomicIIncrement | Op::AtomicIDecrement)) if ty.is_int() => {
                let op = if op == Op::AtomicIIncrement { Op::AtomicIAdd } else { Op::AtomicISub };
                let args = [&args[..], &[ty.const_int(1)]].concat();
                Some(self.call(op, ty, &args))
            }
            Operation::Core(op) => {
                if let Some(native) = builtins::native(op)
                    && builtins::modifiers(call, &mut args.clone()).is_empty()
                    && let Some(inst) = self.native(native, ty, &args)
                {
                    return Some(inst.set_fast_math(call.fast_math()));
                }
                self.expanded(op, ty, &args)
                    .or_else(|| self.group_operation(op, ty, &args))
                    .or_else(|| self.matrix_operation(op, ty, &args))
                    .or_else(|| self.relaxed_atomic(op, ty, &args))
                    .or_else(|| self.with_conditions(op, ty, args))
            }
            Operation::OpenCl(op) => self.without_pointer(op, call, &args),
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
            (Op::SMulExtended | Op::UMulExtended, &[left, right])
                if left == right && left.scalar().is_int() && ty.has_members(args) =>
            {
                let upper = if op == Op::SMulExtended { ClOp::s_mul_hi } else { ClOp::u_mul_hi };
                let high = self.call(upper, left, args);
                let low = builder.mul(args[0], args[1]);
                builder.insert_value(builder.insert_value(ty.undef(), low, &[0]), high, &[1])
            }
            (Op::BitCount, &[number])
                if number != ty
                    && number.scalar().is_int()
                    && ty.scalar().is_int()
                    && number.lanes() == ty.lanes() =>
            {
                builder.resize(self.call(op, number, args), ty, false)
            }
            // OpenCL C's `dot` takes no more than four lanes.
            (Op::Dot, &[left, right])
                if left == right && is_lane(left, ty) && ty.is_float() && left.len() > 4 =>
            {
                let products = builder.fmul(args[0], args[1]);
                let mut sum = builder.lane(products, 0);
                for lane in 1..left.lanes()? {
                    sum = builder.fadd(sum, builder.lane(products, lane));
                }
                sum
            }
            // A work-item that waits only for itself only orders memory.
            (Op::ControlBarrier, &[_, _, _])
                if args[0].as_int() == Some(Scope::Invocation.0.into()) =>
            {
                self.call(Op::MemoryBarrier, ty, &args[1..])
            }
            (Op::CompositeConstruct, _) if ty.has_members(args) => self.composite(ty, args),
            _ => return None,
        })
    }

    /// A constant, a vector, or an aggregate that is built in memory as the reverse translation
    /// does.
    pub(super) fn composite(&self, ty: Type<'c>, members: &[Value<'c>]) -> Value<'c> {
        if members.iter().all(|member| member.is_constant()) {
            return ty.const_aggregate(members);
        }
        let builder = &self.builder;
        if ty.is_vector() {
            return builder.vector(members);
        }
        let whole = builder.temporary(ty);
        for (index, &member) in (0..).zip(members) {
            let path = [0, index].map(|step| ty.cx().const_i32(step));
            let store = builder.store(member, builder.gep(ty, whole, &path, true));
            if ty.is_packed() {
                store.aligned(1);
            }
        }
        builder.load(ty, whole)
    }

    /// Rewrites a test that is declared with integers in place of `i1`: first its operand, and in
    /// the next round its result. True is 1, or -1 in a vector.
    fn with_conditions(&self, op: Op, ty: Type<'c>, mut args: Vec<Value<'c>>) -> Option<Value<'c>> {
        if !op.is_test() {
            return None;
        }
        let is_number = |ty: Type<'c>| ty.scalar().int_bits().is_some_and(|bits| bits > 1);
        if let Some(position) = op.condition_operand()
            && let Some(arg) = args.get_mut(position)
            && is_number(arg.ty())
        {
            *arg = self.builder.icmp(IntPredicate::Ne, *arg, arg.ty().zero());
            return Some(self.call(op, ty, &args));
        }
        if !is_number(ty) {
            return None;
        }
        let test = self.call(op, ty.with_scalar(ty.cx().bool()), &args);
        Some(self.builder.resize(test, ty, ty.is_vector()))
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
                let is_int = left.ty().scalar().is_int();
                let is_float = left.ty().scalar().is_float();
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

    /// A built-in variable of three lanes, from a call for each.
    fn builtin_vector(&self, variable: BuiltIn, lane: Type<'c>) -> Value<'c> {
        let lanes =
            (0..DIMENSIONS).map(|index| self.call(variable, lane, &[lane.cx().const_i32(index)]));
        let lanes: Vec<_> = lanes.collect();
        self.builder.vector(&lanes)
    }

    /// A lane of a built-in variable whose index is not a constant below 3. Beyond the last
    /// dimension a size is 1, and anything else 0, as in `get_global_size(3)`.
    fn builtin_lane(&self, variable: BuiltIn, ty: Type<'c>, index: Value<'c>) -> Option<Value<'c>> {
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
        let vector = self.builtin_vector(variable, ty);
        let builder = &self.builder;
        let exists =
            builder.icmp(IntPredicate::Ult, index, index.ty().const_int(DIMENSIONS.into()));
        let lane =
            builder.extract_element(vector, builder.select(exists, index, index.ty().zero()));
        Some(builder.select(exists, lane, beyond))
    }

    /// A load of a built-in variable, or of one of its lanes.
    pub(super) fn builtin_load(&self, load: Value<'c>) -> Option<Value<'c>> {
        let passes::Address { base, offset } = passes::Address::of(self.module, load.operand(0));
        let global = base.as_global().filter(|global| global.is_declaration())?;
        let variable = Name::parse(&global.name())?.variable()?;
        let ty = load.ty();
        let whole = global.value_type();
        let stride = self.module.size_of(ty) as i64;
        match whole.lanes() {
            Some(DIMENSIONS) if ty == whole && offset == 0 => {
                Some(self.builtin_vector(variable, ty.element()))
            }
            Some(DIMENSIONS) if ty == whole.element() && offset.checked_rem(stride) == Some(0) => {
                let index =
                    u32::try_from(offset / stride).ok().filter(|&index| index < DIMENSIONS)?;
                Some(self.call(variable, ty, &[ty.cx().const_i32(index)]))
            }
            _ => (ty == whole && offset == 0).then(|| self.call(variable, ty, &[])),
        }
    }
}
