//! `freeze`, which SPIR-V lacks. It can be dropped once its operand is never poison or undefined.
//!
//! ```text
//! %next = add nsw i32 %x, 1     ; becomes: %next = add i32 %x, 1
//! %frozen = freeze i32 %next
//! ```
//!
//! [`sources`] finds what the operands are computed from. Only those instructions change, since
//! drivers optimise with the flags of the others.

mod sources;

use ir::{Builder, Function, IntPredicate, Module, Opcode, Slot, Value, ValueKind, space};
use rustc_hash::{FxHashMap, FxHashSet};

use super::legalizer::MAX_DEPTH;
use crate::members::{Holds, zero_or_undef};

/// The attributes that make a value poison if it breaks them.
const POISON_ATTRIBUTES: [&str; 4] = ["range", "nonnull", "align", "nofpclass"];

/// Afterwards `freezes` are gone. Returns the functions that have new instructions.
pub fn remove<'c>(module: &Module<'c>, freezes: &[Value<'c>]) -> FxHashSet<Function<'c>> {
    let sources = sources::find(module, freezes);
    let mut definer = Definer {
        module,
        handles: Holds::handles(),
        constants: FxHashMap::default(),
        changed: FxHashSet::default(),
    };
    for (user, index) in sources.constant_operands {
        user.set_operand(index, definer.constant(user.operand(index), 0));
    }
    for variable in sources.variables {
        definer.initialize(variable);
    }
    for value in sources.values {
        definer.define(value);
    }
    for &freeze in freezes {
        let operand = freeze.operand(0);
        // In unreachable code an instruction may be its own operand.
        freeze.replace_uses(if operand == freeze { freeze.ty().undef() } else { operand });
        freeze.erase();
    }
    definer.changed
}

/// Picks a value wherever LLVM leaves one open.
struct Definer<'a, 'c> {
    module: &'a Module<'c>,
    handles: Holds<'c>,
    constants: FxHashMap<Value<'c>, Value<'c>>,
    changed: FxHashSet<Function<'c>>,
}

impl<'c> Definer<'_, 'c> {
    fn builder_before(&mut self, instruction: Value<'c>) -> Builder<'c> {
        self.changed.insert(instruction.function());
        Builder::before(instruction)
    }

    /// A constant with zero for each undefined member. `depth` bounds the recursion.
    fn constant(&mut self, constant: Value<'c>, depth: u32) -> Value<'c> {
        if constant.is_undef() {
            return zero_or_undef(&mut self.handles, constant.ty());
        }
        if constant.kind() != ValueKind::Aggregate || depth > MAX_DEPTH {
            return constant;
        }
        if let Some(&known) = self.constants.get(&constant) {
            return known;
        }
        let members: Vec<_> = constant.operands().map(|it| self.constant(it, depth + 1)).collect();
        let defined = constant.ty().const_aggregate(&members);
        self.constants.insert(constant, defined);
        defined
    }

    /// Has a global, an `alloca`, or the `alloca` of a `lifetime.start` begin as zero.
    fn initialize(&mut self, start: Value<'c>) {
        if let Some(global) = start.as_global() {
            // Local memory cannot have an initialiser.
            if let Some(contents) = global.initializer().filter(|_| global.space() != space::LOCAL)
            {
                global.set_initializer(self.constant(contents, 0));
            }
            return;
        }
        let variable = if start.is(Opcode::Alloca) { start } else { start.lifetime_variable() };
        let variable = variable.strip_casts();
        if !variable.is(Opcode::Alloca) {
            return;
        }
        let ty = variable.allocated_type();
        if self.handles.within(ty) || ty.scalar().kind() == ir::TypeKind::Other {
            return;
        }
        let builder = self.builder_before(start.next().expect("it is no terminator"));
        let count = variable.operand(0);
        if count.as_int() == Some(1) && !ty.is_aggregate() {
            builder.store(ty.zero(), variable).aligned(variable.alignment());
            return;
        }
        let size_type = self.module.size_type();
        let count = builder.resize(count, size_type, false);
        let size = builder.mul(count, size_type.const_int(self.module.size_of(ty)));
        let memset = self.module.intrinsic("llvm.memset", &[variable.ty(), size_type]);
        builder.call(memset, &[variable, ty.cx().i8().zero(), size, ty.cx().const_bool(false)]);
    }

    /// Keeps a parameter, a function or an instruction from making poison of defined operands.
    fn define(&mut self, value: Value<'c>) {
        use Opcode::*;
        if let Some((function, index)) = value.as_parameter() {
            // The `align` of a `byval` parameter is that of the copy.
            if !function.has_attribute(Slot::Param(index), "byval") {
                for holder in function.calls().into_iter().chain([*function]) {
                    drop_poison_attributes(holder, Slot::Param(index));
                }
            }
            return;
        }
        let Some(opcode) = value.opcode() else {
            drop_poison_attributes(value, Slot::Result);
            return;
        };
        value.drop_poison_flags();
        match opcode {
            Shl | LShr | AShr => self.bound(value, 1, value.ty().scalar_bits()),
            ExtractElement | InsertElement => {
                if let Some(lanes) = value.operand(0).ty().lanes() {
                    self.bound(value, value.operand_count() - 1, lanes);
                }
            }
            ShuffleVector => self.fill_mask(value),
            FPToSI => self.saturate(value, "llvm.fptosi.sat"),
            FPToUI => self.saturate(value, "llvm.fptoui.sat"),
            Load => {
                for name in ["range", "nonnull", "align"] {
                    value.attach(value.cx().metadata_kind(name), None);
                }
            }
            Call => define_call(value),
            _ => {}
        }
    }

    /// Keeps a shift's amount or a lane's index below `limit`.
    fn bound(&mut self, user: Value<'c>, index: u32, limit: u32) {
        let operand = user.operand(index);
        let ty = operand.ty();
        let always_fits = ty.scalar_bits() < 32 && 1 << ty.scalar_bits() <= limit;
        let is_masked = operand.is(Opcode::And) && is_below(operand.operand(1), limit);
        if always_fits || is_masked || is_below(operand, limit) {
            return;
        }
        let builder = self.builder_before(user);
        let last = ty.const_int(u64::from(limit) - 1);
        let bounded = if limit.is_power_of_two() {
            builder.and(operand, last)
        } else {
            builder.select(builder.icmp(IntPredicate::Ult, operand, last), operand, last)
        };
        user.set_operand(index, bounded);
    }

    /// Picks the first lane where the mask picks none.
    fn fill_mask(&mut self, shuffle: Value<'c>) {
        let mask = shuffle.shuffle_mask();
        if mask.iter().any(|&lane| lane < 0) {
            let mask: Vec<_> = mask.into_iter().map(|lane| lane.max(0)).collect();
            let builder = self.builder_before(shuffle);
            shuffle.replace(builder.shuffle(shuffle.operand(0), shuffle.operand(1), &mask));
        }
    }

    /// A conversion is poison out of range, unless it saturates.
    fn saturate(&mut self, conversion: Value<'c>, name: &'static str) {
        // A decoration may ask for another rounding, which the intrinsic lacks.
        if conversion.metadata("spirv.Decorations").is_some() {
            return;
        }
        let number = conversion.operand(0);
        let intrinsic = self.module.intrinsic(name, &[conversion.ty(), number.ty()]);
        conversion.replace(self.builder_before(conversion).call(intrinsic, &[number]));
    }
}

fn define_call(call: Value<'_>) {
    drop_poison_attributes(call, Slot::Result);
    let name = call.called_function().and_then(Function::intrinsic_name);
    if matches!(name, Some("abs" | "ctlz" | "cttz")) {
        // This argument makes the result poison for the least integer, or for zero.
        call.set_operand(1, call.cx().const_bool(false));
    }
}

fn drop_poison_attributes(holder: Value<'_>, slot: Slot) {
    for name in POISON_ATTRIBUTES {
        if holder.has_attribute(slot, name) {
            holder.remove_attribute(slot, name);
        }
    }
}

/// Whether a value is a constant with each lane below `limit`.
fn is_below(value: Value<'_>, limit: u32) -> bool {
    let fits = |lane: Value<'_>| lane.as_int().is_some_and(|number| number < limit.into());
    match value.ty().lanes() {
        Some(lanes) => (0..lanes).all(|lane| value.member(lane.into()).is_some_and(fits)),
        None => fits(value),
    }
}
