//! Built-in variables that are read through a pointer which is only known at run time.
//!
//! No memory holds a built-in variable, so each gets an address in the last page, where no object
//! lies. A function that may read one copies them all to a private array, laid out like that page.
//!
//! ```llvm
//! %p = select i1 %c, ptr addrspace(7) @WorkgroupId, ptr addrspace(7) @LocalInvocationId
//! %x = load i64, ptr addrspace(7) %p
//! ; becomes, in short,
//! %p = select i1 %c, ptr addrspace(7) inttoptr (-4096), ptr addrspace(7) inttoptr (-4064)
//! %x = load i64, ptr (%copies + %p - -4096)
//! ```

use error::{Kind, Result};
use ir::{Builder, Function, Global, IntPredicate, Module, Opcode, Value, ValueKind, space};
use passes::builtins::Raiser;
use rustc_hash::{FxHashMap, FxHashSet};
use spirv::BuiltIn;

use crate::reverse::flow::{Flow, source_operand};
use crate::reverse::intrinsics::checked_intrinsic;
use crate::reverse::limit;

/// The bytes at the end of each address space that hold no object.
const PAGE: u64 = 4096;
/// The bytes for one variable: the largest has the size of four `size_t`.
const SLOT: u32 = 32;

/// Replaces these variables, and all that reads them.
pub fn replace<'c>(
    module: &Module<'c>,
    raiser: &mut Raiser<'_, 'c>,
    variables: &[(Global<'c>, BuiltIn)],
) -> Result<()> {
    let Some(&(first, _)) = variables.first() else { return Ok(()) };
    let size = u64::from(SLOT) * variables.len() as u64;
    if size >= PAGE {
        let what = "the number of built-in variables whose address is taken";
        return Err(first.locate(limit(what, PAGE / u64::from(SLOT) - 1)));
    }
    let readers = possible_readers(module, variables)?;
    let mut inputs = module.globals().filter(|global| global.space() == space::INPUT);
    let has_other_inputs = inputs.any(|input| variables.iter().all(|&(it, _)| it != input));

    let mut copies_by_function = FxHashMap::default();
    for (reader, operand) in readers {
        let function = reader.function();
        let copies = match copies_by_function.get(&function) {
            Some(&copies) => copies,
            None => copy_variables(module, raiser, variables, function)?,
        };
        copies_by_function.insert(function, copies);
        let is_certain =
            reader.operand(operand).ty().space() == Some(space::INPUT) && !has_other_inputs;
        let read = Read { module, reader, operand, copies };
        if is_certain {
            read.redirect()?;
        } else {
            read.redirect_if_within(size)?;
        }
    }
    for (slot, &(global, _)) in (0..).zip(variables) {
        let address = module.size_type().const_signed(slot * i64::from(SLOT) - PAGE as i64);
        global.replace_uses(Builder::new(module.cx()).cast(Opcode::IntToPtr, address, global.ty()));
        global.erase();
    }
    Ok(())
}

/// Whether a variable is in `@llvm.used` or its kin, which take nothing but symbols.
pub fn is_pinned(value: Value<'_>) -> bool {
    let is_in_list = |member: Value<'_>| {
        let lists = member.users().into_iter().filter(|user| user.kind() == ValueKind::Aggregate);
        let mut holders = lists.flat_map(Value::users).filter_map(Value::as_global);
        holders.any(|holder| holder.linkage() == ir::Linkage::Appending)
    };
    let mut casts = value.users().into_iter().filter(|user| user.kind() == ValueKind::Expression);
    is_in_list(value) || casts.any(is_in_list)
}

/// The loads and copies that may read one of the variables, each with the operand that it reads.
fn possible_readers<'c>(
    module: &Module<'c>,
    variables: &[(Global<'c>, BuiltIn)],
) -> Result<Vec<(Value<'c>, u32)>> {
    let flow = Flow::of(module, variables.iter().map(|&(global, _)| *global));
    if let Some(call) = flow.foreign_calls.first() {
        let message = "OpenCL has no memory for a built-in variable, so this call cannot read one";
        return Err(call.error(Kind::InvalidModule, message));
    }
    let traced: FxHashSet<_> = flow.accesses.into_iter().collect();
    let mut readers = Vec::new();
    for instruction in module.functions().flat_map(Function::instructions) {
        let Some(operand) = source_operand(instruction) else { continue };
        let space = instruction.operand(operand).ty().space().unwrap_or_default();
        let is_suspect = flow.escapes && (flow.spaces.contains(&space) || space == space::GENERIC);
        if is_suspect || traced.contains(&instruction) {
            readers.push((instruction, operand));
        }
    }
    Ok(readers)
}

/// Fills an array with the variables' values, at the start of a function.
fn copy_variables<'c>(
    module: &Module<'c>,
    raiser: &mut Raiser<'_, 'c>,
    variables: &[(Global<'c>, BuiltIn)],
    function: Function<'c>,
) -> Result<Value<'c>> {
    let cx = module.cx();
    let start = function.instructions().find(|instruction| !instruction.is(Opcode::Alloca));
    let builder = Builder::before(start.expect("the function has a reader"));
    let slot_type = cx.i8().array(SLOT.into());
    let copies = builder.temporary(slot_type.array(variables.len() as u64)).aligned(SLOT);
    for (index, &(global, builtin)) in (0..).zip(variables) {
        let ty = global.value_type();
        let slot = builder.gep(slot_type, copies, &[cx.const_i32(index)], true);
        let fits = ty.is_sized() && module.size_of(ty) <= SLOT.into();
        let dimension = ty.member(0).filter(|element| element.is_int() && ty.len() == 3);
        if fits && let Some(element) = dimension {
            for lane in (0..3).map(|lane| cx.const_i32(lane)) {
                let value = raiser.builtin_variable(&builder, builtin, element, Some(lane))?;
                builder.store(value, builder.gep(element, slot, &[lane], true));
            }
        } else if fits && ty.scalar().is_int() {
            builder.store(raiser.builtin_variable(&builder, builtin, ty, None)?, slot);
        } else {
            let message = format!("the built-in variable {builtin} cannot have the type {ty}");
            return Err(global.error(Kind::InvalidModule, message));
        }
    }
    Ok(copies)
}

/// A load or a copy that may read a built-in variable.
struct Read<'m, 'c> {
    module: &'m Module<'c>,
    reader: Value<'c>,
    /// Which operand is the address.
    operand: u32,
    /// The function's array of the variables' values.
    copies: Value<'c>,
}

impl<'c> Read<'_, 'c> {
    fn redirect(&self) -> Result<()> {
        let builder = Builder::before(self.reader);
        let offset = self.offset(&builder);
        self.reader.replace(self.read_copy(&builder, offset)?);
        Ok(())
    }

    /// Branches, since the address may also be that of real memory.
    fn redirect_if_within(&self, size: u64) -> Result<()> {
        let reader = self.reader;
        let builder = Builder::before(reader);
        let offset = self.offset(&builder);
        let is_builtin = builder.icmp(IntPredicate::Ult, offset, offset.ty().const_int(size));
        let head = reader.block();
        let of_memory = reader.split_block("");
        let next = reader.next().expect("a reader is no terminator");
        let join = next.split_block("");
        let of_builtin = reader.function().append_block("");
        of_builtin.move_after(head);

        head.terminator().expect("a split leaves a branch").erase();
        builder.go_to_end(head);
        builder.branch_if(is_builtin, of_builtin, of_memory);
        builder.go_to_end(of_builtin);
        let value = self.read_copy(&builder, offset)?;
        builder.branch(join);
        if reader.is_used() {
            let phi = Builder::before(next).phi(reader.ty());
            reader.replace_uses(phi);
            phi.add_incoming(value, of_builtin);
            phi.add_incoming(reader, of_memory);
        }
        Ok(())
    }

    /// How far into the last page the address lies.
    fn offset(&self, builder: &Builder<'c>) -> Value<'c> {
        let size_type = self.module.size_type();
        let address = builder.cast(Opcode::PtrToInt, self.reader.operand(self.operand), size_type);
        builder.binary(Opcode::Add, address, size_type.const_int(PAGE))
    }

    /// Does what the reader does, but reads the array.
    fn read_copy(&self, builder: &Builder<'c>, offset: Value<'c>) -> Result<Value<'c>> {
        let source = builder.gep(self.module.cx().i8(), self.copies, &[offset], false);
        if self.reader.is(Opcode::Load) {
            let load = builder.load(self.reader.ty(), source);
            return Ok(load.aligned(self.reader.alignment().min(SLOT)));
        }
        let mut args: Vec<_> = self.reader.args().collect();
        args[1] = source;
        let types = [0, 1, 2].map(|position| args[position].ty());
        let memcpy = checked_intrinsic(self.module, "llvm.memcpy", &types)?;
        Ok(builder.call(memcpy, &args))
    }
}
