//! Folds what the reverse direction writes for one SPIR-V instruction into that instruction again.
//! Without this, each round trip would make a module longer.
//!
//! The idioms around a call of OpenCL C are folded while that call is lowered, in `builtins`.

use ir::{Builder, Function, Module, Opcode, Value};
use spirv::{Op, VECTOR_LENGTHS};

use crate::dead::erase_dead_copies;
use crate::legalize::has_opencl_width;
use crate::spirv_call::{Declarations, Name};

/// Afterwards a lane of a built-in variable is read by one call. The reverse direction rebuilds
/// the whole vector, from one call for each lane, even to take just one lane from it:
///
/// ```text
/// %x = call i64 @WorkgroupId(i32 0)
/// %v = insertelement <3 x i64> poison, i64 %x, i32 0   ; and so for lanes 1 and 2
/// %id = extractelement <3 x i64> %whole, i32 0         ; becomes %x
/// ```
pub fn fold_builtin_vectors(module: &Module<'_>) {
    for function in module.functions() {
        if Name::of(function).is_some_and(|name| name.variable().is_some()) {
            fold_lanes_of(function);
        }
    }
}

fn fold_lanes_of(variable: Function<'_>) {
    let calls = variable.calls();
    let mut inserts: Vec<_> = calls.iter().filter_map(|call| call.only_user()).collect();
    inserts.retain(|user| user.is(Opcode::InsertElement));
    let mut extracts: Vec<_> = inserts.iter().flat_map(|insert| insert.users()).collect();
    extracts.retain(|user| user.is(Opcode::ExtractElement));
    if extracts.is_empty() {
        return;
    }

    for extract in extracts {
        let Some(lane) = inserted_lane(extract) else { continue };
        if let Some(guard) = range_guard(extract) {
            guard.replace(extract);
        }
        extract.replace(lane);
    }
    erase_dead_copies(inserts);
    for call in calls {
        if !call.is_used() {
            call.erase();
        }
    }
}

/// The value that a chain of inserts has put in the lane which `extract` reads.
fn inserted_lane(extract: Value<'_>) -> Option<Value<'_>> {
    let lane = extract.operand(1).as_int()?;
    let mut vector = extract.operand(0);
    for _ in 0..vector.ty().len() {
        if !vector.is(Opcode::InsertElement) {
            break;
        }
        if vector.operand(2).as_int()? == lane {
            return Some(vector.operand(1));
        }
        vector = vector.operand(0);
    }
    None
}

/// The `select i1 true, %extract, %default` that guards against a lane out of range. It can go,
/// as the emitter adds one to each read of a lane.
fn range_guard(extract: Value<'_>) -> Option<Value<'_>> {
    extract.only_user().filter(|user| {
        user.is(Opcode::Select) && user.operand(0).as_int() == Some(1) && user.operand(1) == extract
    })
}

/// Afterwards an overflow intrinsic whose flag is only widened and paired with the result is an
/// `OpIAddCarry` or an `OpISubBorrow`:
///
/// ```text
/// %both = call { i32, i1 } @llvm.uadd.with.overflow.i32(i32 %a, i32 %b)
/// %carry = zext i1 %flag to i32
/// %pair = insertvalue { i32, i32 } %with_sum, i32 %carry, 1   ; becomes the SPIR-V call
/// ```
pub fn fold_carries(module: &Module<'_>) {
    let declarations = Declarations::new(module);
    for intrinsic in module.functions() {
        let op = match intrinsic.intrinsic_name() {
            Some("uadd.with.overflow") => Op::IAddCarry,
            Some("usub.with.overflow") => Op::ISubBorrow,
            _ => continue,
        };
        for call in intrinsic.calls() {
            let Some(pair) = widened_pair(call) else { continue };
            let args = [call.operand(0), call.operand(1)];
            let members = pair.operands().collect();
            pair.replace(declarations.call(&Builder::before(pair), op, pair.ty(), &args));
            erase_dead_copies(members);
            if !call.is_used() {
                call.erase();
            }
        }
    }
}

/// The `insertvalue` that completes `{ result, zext flag }`, if SPIR-V has its type.
fn widened_pair(call: Value<'_>) -> Option<Value<'_>> {
    let member = |index| {
        let mut users = call.users().into_iter();
        users.find(|user| user.is(Opcode::ExtractValue) && user.path() == [index])
    };
    let result = member(0)?;
    let carry = member(1)?.only_user().filter(|user| user.is(Opcode::ZExt))?;
    let pair = carry.only_user().filter(|user| user.is(Opcode::InsertValue))?;
    let with_result = pair.operand(0);

    let ty = result.ty();
    let has_legal_type = pair.ty() == call.cx().literal_struct(&[ty, ty], false)
        && has_opencl_width(ty)
        && ty.lanes().is_none_or(|lanes| VECTOR_LENGTHS.contains(&lanes));
    let holds_both = pair.path() == [1]
        && with_result.is(Opcode::InsertValue)
        && with_result.path() == [0]
        && with_result.operand(1) == result;
    (has_legal_type && holds_both).then_some(pair)
}
