//! Recognises what raising writes around a built-in's call, so that lowering can take it away.
//!
//! A function of OpenCL C and its instruction often have different types. Raising converts one
//! way and lowering the other, so without these folds each round trip would make a module longer.
//! They run during lowering, and not as a pass of their own, because most need the call as it was.

use ir::{IntPredicate, Opcode, Type, Value};

use crate::spirv_call::mangle;

/// Whether a value is an instruction with this opcode, and no constant expression.
fn is_instruction(value: Value<'_>, opcode: Opcode) -> bool {
    value.is_instruction() && value.is(opcode)
}

/// Cancels the conversion that lowering has put behind an instruction against the users that
/// convert it back, and erases it if that leaves it none.
///
/// ```llvm
/// %number = select i1 %flag, i32 1, i32 0   ; from lowering
/// %again = trunc i32 %number to i1          ; from raising: this is %flag
/// ```
pub fn cancel_with_users(conversion: Value<'_>) {
    let mut has_cancelled = false;
    for user in conversion.users() {
        let source = conversion.operand(0);
        if let Some(last) = truncation_through_bytes(conversion, user) {
            last.replace(source);
            user.erase();
            has_cancelled = true;
        } else if is_inverse(conversion, user) && user.ty() == source.ty() {
            user.replace(source);
            has_cancelled = true;
        }
    }
    if has_cancelled && !conversion.is_used() {
        conversion.erase();
    }
}

/// The second of two truncations that give back the conditions of a `select`.
fn truncation_through_bytes<'c>(select: Value<'c>, first: Value<'c>) -> Option<Value<'c>> {
    if !select.is(Opcode::Select) || !first.is(Opcode::Trunc) {
        return None;
    }
    let second = first.only_user()?;
    (second.is(Opcode::Trunc) && second.ty() == select.operand(0).ty()).then_some(second)
}

/// Whether `second` gives back the first operand of `first`, provided that it has its type.
fn is_inverse<'c>(first: Value<'c>, second: Value<'c>) -> bool {
    let Some(opcodes) = first.opcode().zip(second.opcode()) else { return false };
    match opcodes {
        (Opcode::Select, Opcode::Trunc) => true,
        (Opcode::Select, Opcode::ICmp) => {
            second.int_predicate() == IntPredicate::Ne && second.operand(1).is_zero()
        }
        (Opcode::Add, Opcode::Sub) | (Opcode::LShr, Opcode::Shl) => {
            second.operand(1) == first.operand(1)
        }
        (Opcode::ExtractElement, Opcode::InsertElement) => {
            second.operand(0).is_undef() && second.operand(2) == first.operand(1)
        }
        (Opcode::ShuffleVector, Opcode::ShuffleVector) => {
            let lanes = first.operand(0).ty().len();
            second.operand(1).is_constant()
                && (0..lanes as i32).eq(second.shuffle_mask())
                && first.ty().len() > lanes
        }
        _ => false,
    }
}

/// The Booleans that `numbers` were extended from: `%flag` for `zext i1 %flag to i32`.
pub fn extended_conditions(numbers: Value<'_>, extension: Opcode) -> Option<Value<'_>> {
    if !is_instruction(numbers, extension) {
        return None;
    }
    Some(numbers.operand(0)).filter(|source| source.ty().scalar().is_bool())
}

/// The vector whose first lanes these are, in order. Raising passes the ids of a broadcast so.
pub fn source_of_lanes<'c>(lanes: &[Value<'c>]) -> Option<Value<'c>> {
    for (index, &lane) in (0..).zip(lanes) {
        let is_in_place = is_instruction(lane, Opcode::ExtractElement)
            && lane.operand(0) == lanes[0].operand(0)
            && lane.operand(1).as_int() == Some(index);
        if !is_in_place {
            return None;
        }
    }
    Some(lanes.first()?.operand(0))
}

/// The vector of three lanes that a gradient of four was padded from.
pub fn unpadded_gradient(gradient: Value<'_>) -> Option<Value<'_>> {
    let is_padded = is_instruction(gradient, Opcode::ShuffleVector)
        && gradient.operand(0).ty().len() == 3
        && gradient.shuffle_mask()[..3] == [0, 1, 2];
    is_padded.then(|| gradient.operand(0))
}

/// The argument, if `value` calls the function of this name that renumbers a scope, an order or
/// fence flags at run time.
pub fn renumbered<'c>(value: Value<'c>, function: &str) -> Option<Value<'c>> {
    let callee = value.called_function()?;
    let number = value.cx().i32();
    (callee.name() == function && callee.value_type() == number.function(&[number], false))
        .then(|| value.operand(0))
}

/// The size of an image array, put together from two calls.
pub struct RebuiltSizes<'c> {
    pub vector: Value<'c>,
    /// The other call, and the instructions between the calls and the vector.
    pub steps: Vec<Value<'c>>,
}

/// Finds the vector of `lanes` sizes whose last lane is `layers`, and whose others come from one
/// more call about the same image.
///
/// ```llvm
/// %dim = call <2 x i32> @get_image_dim(%image)
/// %widened = shufflevector <2 x i32> %dim, <2 x i32> poison, <3 x i32> <i32 0, i32 1, i32 2>
/// %layers = call i32 @get_image_array_size(%image)
/// %vector = insertelement <3 x i32> %widened, i32 %layers, i32 2
/// ```
pub fn rebuilt_sizes(layers: Value<'_>, lanes: u32) -> Option<RebuiltSizes<'_>> {
    let resized = layers.only_user().filter(|user| user.is(Opcode::Trunc) || user.is(Opcode::ZExt));
    let vector = resized.unwrap_or(layers).only_user()?;
    let is_last_lane = vector.is(Opcode::InsertElement)
        && vector.ty().lanes() == Some(lanes)
        && vector.operand(2).as_int() == Some((lanes - 1).into());
    if !is_last_lane || !vector.operand(0).is_instruction() {
        return None;
    }
    let widened = vector.operand(0);
    let (other_sizes, name) = match (widened.opcode()?, lanes) {
        (Opcode::InsertElement, 2) if widened.operand(2).is_zero() => {
            (widened.operand(1), "get_image_width")
        }
        // Compatibility: the Khronos test check_ro_qualifier.ll pads with `undef`, and wants its
        // two calls to stay two queries.
        (Opcode::ShuffleVector, 3)
            if widened.shuffle_mask()[..2] == [0, 1]
                && widened.operand(1) == widened.operand(1).ty().poison() =>
        {
            (widened.operand(0), "get_image_dim")
        }
        _ => return None,
    };
    let call = if other_sizes.is(Opcode::ZExt) { other_sizes.operand(0) } else { other_sizes };
    let callee = call.called_function().filter(|callee| callee.is_declaration())?;
    if mangle::split_name(&callee.name()) != Some(name) || !call.args().eq(layers.args()) {
        return None;
    }
    let mut steps = vec![call, other_sizes, widened];
    steps.extend(resized);
    Some(RebuiltSizes { vector, steps })
}

/// The `alloca` that `pointer` is made from, if it has just one other use.
fn private_variable(pointer: Value<'_>) -> Option<Value<'_>> {
    Some(pointer.operand(0)).filter(|it| it.is(Opcode::Alloca) && it.uses().len() == 2)
}

/// The store of a `ty` that fills a private variable, right before `pointer` is made from it.
fn filling_store<'c>(pointer: Value<'c>, ty: Type<'c>) -> Option<Value<'c>> {
    let variable = private_variable(pointer)?;
    let store = pointer.previous()?;
    (store.is(Opcode::Store) && store.operand(1) == variable && store.operand(0).ty() == ty)
        .then_some(store)
}

/// The store that puts an array of type `ty` in memory only for the sake of `decayed`, which must
/// be a `getelementptr`. Raising passes the sizes of an ND-range so.
///
/// ```llvm
/// store [2 x i64] %sizes, ptr %variable
/// %decayed = getelementptr [2 x i64], ptr %variable, i32 0, i32 0
/// ```
pub fn spill_of_array<'c>(decayed: Value<'c>, ty: Type<'c>) -> Option<Value<'c>> {
    if !decayed.is_instruction() {
        return None;
    }
    filling_store(decayed, ty).filter(|_| decayed.uses().len() == 1)
}

/// A value that passes through a variable, to be compared and exchanged.
pub struct ExpectedInMemory<'c> {
    /// It stores the comparator.
    pub store: Value<'c>,
    /// It loads the old value.
    pub load: Value<'c>,
}

/// Finds a compare-exchange of `ty` that is only called for the old value.
///
/// ```llvm
/// store i32 %comparator, ptr %variable
/// %expected = addrspacecast ptr %variable to ptr addrspace(4)
/// call i1 @atomic_compare_exchange_strong_explicit(%object, %expected, ...)
/// %old = load i32, ptr addrspace(4) %expected
/// ```
pub fn expected_in_memory<'c>(
    call: Value<'c>,
    expected: Value<'c>,
    ty: Type<'c>,
) -> Option<ExpectedInMemory<'c>> {
    if call.is_used() || !is_instruction(expected, Opcode::AddrSpaceCast) {
        return None;
    }
    let store = filling_store(expected, ty)?;
    let load = call.next()?;
    let loads_old_value = load.is(Opcode::Load)
        && load.ty() == ty
        && load.operand(0) == expected
        && load.block() == expected.block()
        && expected.uses().len() == 2;
    loads_old_value.then_some(ExpectedInMemory { store, load })
}

/// The load behind a call, if the call writes through `sret` to a variable that only it reads.
///
/// ```llvm
/// %sret = addrspacecast ptr %variable to ptr addrspace(4)
/// call void @f(ptr addrspace(4) sret(i66) %sret)
/// %result = load i66, ptr %variable
/// ```
pub fn load_of_result<'c>(call: Value<'c>, sret: Value<'c>) -> Option<Value<'c>> {
    if !is_instruction(sret, Opcode::AddrSpaceCast) {
        return None;
    }
    let variable = private_variable(sret)?;
    let load = call.next()?;
    (load.is(Opcode::Load) && load.operand(0) == variable && sret.uses().len() == 1).then_some(load)
}
