//! Refuses a constant whose address outlives the frame that its copy would be in.

use error::{Kind, Result};
use ir::{Function, Global, Module, Opcode, Slot, Value, space};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::frames::has_unseen_callers;
use crate::legalize::regions::{Region, Regions, is_copy};
use crate::members::Holds;

pub const HELP: &str = "put the constant in address space 1 or 2, or compile for OpenCL 2.0";

/// `users` are the functions that use the constants, with their callers.
pub fn refuse<'c>(
    module: &Module<'c>,
    constants: &[Global<'c>],
    users: &[Function<'c>],
) -> Result<()> {
    let mut regions = Regions::analyze(module);
    let in_region: FxHashMap<_, _> = constants.iter().map(|&it| (regions.of(*it), it)).collect();
    let exported: FxHashSet<_> = users.iter().copied().filter(|&f| has_unseen_callers(f)).collect();
    let lasting = lasting_regions(module, &mut regions, &exported);
    let mut pointers = private_pointers();

    for instruction in module.functions().flat_map(Function::instructions) {
        let operand = |index| instruction.operand(index);
        let (value, destination) = match instruction.opcode() {
            Some(Opcode::Ret) if instruction.operand_count() == 1 => (operand(0), None),
            Some(Opcode::Store) => (operand(0), Some(operand(1))),
            Some(Opcode::AtomicRMW) => (operand(1), Some(operand(0))),
            Some(Opcode::AtomicCmpXchg) => (operand(2), Some(operand(0))),
            Some(Opcode::Call) if is_copy(instruction) => (operand(1), Some(operand(0))),
            _ => continue,
        };
        let value = if value.is(Opcode::PtrToInt) { value.operand(0) } else { value };
        let region = regions.of(value);
        let escaping = if is_copy(instruction) {
            regions.contents(region)
        } else {
            pointers.within(value.ty()).then_some(region)
        };
        let Some(constant) = escaping.and_then(|region| in_region.get(&region)) else { continue };
        let how = match destination {
            None if exported.contains(&instruction.function()) => {
                "is returned to a caller that may be in another module"
            }
            Some(pointer) if lasting.contains(&regions.of(pointer)) => {
                "is stored where it may be read after the kernel or the exported function has ended"
            }
            _ => continue,
        };
        let why = format!(
            "The address of the constant @{} {how}. In SPIR-V address space 0 holds only the \
             variables of a function.",
            constant.name()
        );
        return Err(instruction.error(Kind::InvalidInstruction, why).help(HELP));
    }
    Ok(())
}

/// Asks for the pointers that may point to private memory.
pub fn private_pointers<'c>() -> Holds<'c> {
    Holds::new(|ty| matches!(ty.space(), Some(space::PRIVATE | space::GENERIC)))
}

/// The memory from which an address may be read after the root that stored it has returned.
fn lasting_regions<'c>(
    module: &Module<'c>,
    regions: &mut Regions<'c>,
    exported: &FxHashSet<Function<'c>>,
) -> FxHashSet<Region> {
    let variables = module.globals().filter(|global| !global.is_read_only());
    let buffers = module.functions().filter(|function| function.is_kernel()).flat_map(references);
    let shared = regions.reachable(variables.map(|global| *global).chain(buffers));

    // What a kernel leaves in a buffer does no harm if no code takes it for an address.
    let mut pointers = private_pointers();
    let mut instructions = module.functions().flat_map(Function::instructions);
    let is_read_back = instructions.any(|it| match it.opcode() {
        Some(Opcode::Load) => {
            pointers.within(it.ty()) && shared.contains(&regions.of(it.operand(0)))
        }
        Some(Opcode::IntToPtr) => pointers.within(it.ty()),
        _ => is_copy(it) && shared.contains(&regions.of(it.operand(1))),
    });

    let of_callers = exported.iter().flat_map(|&function| references(function).chain([*function]));
    let mut lasting = regions.reachable(of_callers);
    if is_read_back || !exported.is_empty() {
        lasting.extend(shared);
    }
    lasting
}

/// The parameters that are not the function's own copies.
fn references(function: Function<'_>) -> impl Iterator<Item = Value<'_>> {
    let is_copied = move |index| function.has_attribute(Slot::Param(index), "byval");
    (0..).zip(function.params()).filter(move |&(index, _)| !is_copied(index)).map(|(_, it)| it)
}
