//! The spelling of `OpIAddCarry` and `OpISubBorrow` that the reverse translation uses.

use ir::{Builder, Module, Opcode, Value};

const FORMS: [(&str, &str); 2] =
    [("uadd.with.overflow", "IAddCarry"), ("usub.with.overflow", "ISubBorrow")];

/// The reverse translation widens the flag of an overflow intrinsic and pairs it with the result.
/// Afterwards that is one instruction again, or each round trip would wrap it once more.
pub fn fold_carries(module: &Module<'_>) {
    for intrinsic in module.functions().filter(|function| function.is_declaration()) {
        let name = intrinsic.intrinsic_name();
        let Some((_, instruction)) = FORMS.iter().find(|form| Some(form.0) == name) else {
            continue;
        };
        for call in intrinsic.calls() {
            let Some(pair) = widened_pair(call) else { continue };
            let (args, ty) = ([call.operand(0), call.operand(1)], call.operand(0).ty());
            let name =
                format!("__spirv_{instruction}_v{}i{}", ty.lanes().unwrap_or(1), ty.scalar_bits());
            let callee = module.declare_builtin(&name, pair.ty().function(&[ty; 2], false));
            let parts = pair.operands().collect();
            pair.replace(Builder::before(pair).call(callee, &args));
            crate::dead::erase_dead_copies(parts);
            if !call.is_used() {
                call.erase();
            }
        }
    }
}

/// The `insertvalue` that completes `{ result, zext flag }`.
fn widened_pair(call: Value<'_>) -> Option<Value<'_>> {
    let part = |index| {
        call.users()
            .into_iter()
            .find(|user| user.is(Opcode::ExtractValue) && user.path() == [index])
    };
    let (result, ty) = (part(0)?, call.operand(0).ty());
    let carry = part(1)?.only_user().filter(|user| user.is(Opcode::ZExt))?;
    let pair = carry.only_user().filter(|user| user.is(Opcode::InsertValue))?;
    let half = pair.operand(0);
    let is_whole = pair.ty() == call.cx().literal_struct(&[ty; 2], false)
        && matches!(ty.scalar_bits(), 8 | 16 | 32 | 64)
        && matches!(ty.lanes(), None | Some(2..=4 | 8 | 16))
        && pair.path() == [1]
        && half.is(Opcode::InsertValue)
        && (half.path(), half.operand(1)) == (&[0], result);
    is_whole.then_some(pair)
}
