//! Finds out which object a pointer points into, through casts, copies and calls.

use ir::{Module, Opcode, Value, ValueKind};

/// A position in an alloca, a global or a function.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Address<'c> {
    pub base: Value<'c>,
    pub offset: i64,
}

impl<'c> Address<'c> {
    /// Looks through casts and constant `getelementptr`s only, so the base may be any value.
    pub fn of(module: &Module<'c>, pointer: Value<'c>) -> Self {
        let mut address = Self { base: pointer.strip_casts(), offset: 0 };
        for _ in 0..MAX_STEPS {
            let Some(offset) = module.constant_offset(address.base) else { break };
            address = Self { base: address.base.operand(0).strip_casts(), ..address.plus(offset) };
        }
        address
    }

    pub fn plus(self, bytes: i64) -> Self {
        Self { offset: self.offset.wrapping_add(bytes), ..self }
    }
}

/// How many values one question may visit. Real code takes a dozen; cycles take all.
const MAX_STEPS: u32 = 200;

/// Answers questions about memory that is written once, as block literals and the variables
/// that hold blocks are.
pub struct Tracer<'m, 'c> {
    module: &'m Module<'c>,
    steps_left: u32,
}

impl<'m, 'c> Tracer<'m, 'c> {
    pub fn new(module: &'m Module<'c>) -> Self {
        Self { module, steps_left: MAX_STEPS }
    }

    /// Where `pointer` points, if that is the same on every path.
    pub fn resolve(&mut self, pointer: Value<'c>) -> Option<Address<'c>> {
        self.steps_left = self.steps_left.checked_sub(1)?;
        let Address { base, offset } = Address::of(self.module, pointer);
        let sources = match (base.kind(), base.opcode()) {
            (ValueKind::Global | ValueKind::Function, _) | (_, Some(Opcode::Alloca)) => {
                return Some(Address { base, offset });
            }
            (ValueKind::Argument, _) => self.passed_to(base)?,
            (_, Some(Opcode::Phi)) => base.operands().collect(),
            (_, Some(Opcode::Select)) => base.operands().skip(1).collect(),
            (_, Some(Opcode::Load)) => {
                let slot = self.resolve(base.operand(0))?;
                self.contents(slot)?
            }
            _ => return None,
        };
        let mut addresses = sources.into_iter().map(|source| self.resolve(source));
        let first = addresses.next()??;
        addresses.all(|other| other == Some(first)).then(|| first.plus(offset))
    }

    /// The values that are ever stored at an address, if they can all be seen.
    pub fn contents(&self, address: Address<'c>) -> Option<Vec<Value<'c>>> {
        let Some(global) = address.base.as_global() else { return self.stores_to(address) };
        let initializer = global.initializer().filter(|_| global.is_read_only())?;
        Some(vec![self.constant_at(initializer, address.offset.try_into().ok()?)?])
    }

    /// The values that a parameter receives, if they can all be seen.
    fn passed_to(&self, parameter: Value<'c>) -> Option<Vec<Value<'c>>> {
        let (function, position) = parameter.as_parameter()?;
        let literals = crate::blocks::literals_passed_to(self.module, parameter);
        if !literals.is_empty() {
            return Some(literals);
        }
        let calls = function.calls();
        let sees_all_callers =
            function.linkage().is_local() && calls.len() == function.uses().len();
        if !sees_all_callers {
            return None;
        }
        calls.iter().map(|call| call.args().nth(position as usize)).collect()
    }

    fn stores_to(&self, Address { base, offset }: Address<'c>) -> Option<Vec<Value<'c>>> {
        // Nothing writes to a literal once it is built, wherever its address goes.
        let may_escape = base.is(Opcode::Alloca) && !base.allocated_type().is_pointer();
        let mut stored = Vec::new();
        // Pointers into the object, each with its offset if that is constant.
        let mut pending = vec![(base, Some(0i64))];
        while let Some((pointer, at)) = pending.pop() {
            let distance = at.map(|at| offset.wrapping_sub(at));
            for used in pointer.uses() {
                let user = used.user();
                match user.opcode()? {
                    Opcode::BitCast | Opcode::AddrSpaceCast => pending.push((user, at)),
                    Opcode::GetElementPtr => {
                        let step = self.module.constant_offset(user);
                        pending.push((user, at.zip(step).map(|(at, step)| at.wrapping_add(step))));
                    }
                    Opcode::Store if used.index() == 1 => {
                        stored.extend(self.part_of(user.operand(0), distance?))
                    }
                    Opcode::Call if used.index() == 0 && may_overwrite(user, distance) => {
                        return None;
                    }
                    Opcode::Load => {}
                    _ if may_escape || is_lifetime_marker(user) => {}
                    _ => return None,
                }
            }
        }
        Some(stored)
    }

    /// What lies `offset` bytes into a stored value. Only a constant is looked into.
    fn part_of(&self, value: Value<'c>, offset: i64) -> Option<Value<'c>> {
        if value.is_constant() {
            return self.constant_at(value, offset.try_into().ok()?);
        }
        (offset == 0).then_some(value)
    }

    /// The scalar that starts `offset` bytes into a constant.
    fn constant_at(&self, mut constant: Value<'c>, mut offset: u64) -> Option<Value<'c>> {
        while !constant.ty().is_empty() {
            let ty = constant.ty();
            let (index, start) = if ty.kind() == ir::TypeKind::Struct {
                let starts =
                    (0..ty.len()).map(|field| (field, self.module.offset_of(ty, field as u32)));
                starts.take_while(|&(_, start)| start <= offset).last()?
            } else {
                let stride = self.module.size_of(ty.element());
                (offset.checked_div(stride)?, offset - offset % stride)
            };
            constant = constant.member(index)?;
            offset -= start;
        }
        (offset == 0).then_some(constant)
    }
}

/// Whether a call copies or fills bytes, and may reach `distance` bytes into its destination.
fn may_overwrite(call: Value<'_>, distance: Option<i64>) -> bool {
    let intrinsic = call.called_function().and_then(|callee| callee.intrinsic_name());
    if !matches!(intrinsic, Some("memcpy" | "memmove" | "memset")) {
        return false;
    }
    let length = call.operand(2).as_signed().unwrap_or(i64::MAX);
    distance.is_none_or(|distance| (0..length).contains(&distance))
}

fn is_lifetime_marker(instruction: Value<'_>) -> bool {
    let intrinsic = instruction.called_function().and_then(|callee| callee.intrinsic_name());
    matches!(intrinsic, Some("lifetime.start" | "lifetime.end"))
}
