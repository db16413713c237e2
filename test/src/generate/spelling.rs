//! Instructions that `lli` gets wrong on x86, which it is therefore given in a simpler spelling:
//! whatever packs or passes lanes of odd widths, wide funnel shifts, `minimumnum` of a NaN, and the
//! `freeze` of a wide `undef`.

use super::program::Program;
use super::types::{Type, Value, int};

/// Starts a line that only `lli` sees.
const ONLY_FOR_LLI: &str = "; lli:";
/// Ends a line that `lli` does not see.
const NOT_FOR_LLI: &str = "; not for lli";

/// The code as `lli` is given it.
pub fn for_lli(code: &str) -> String {
    let lines = code.lines().filter(|line| !line.ends_with(NOT_FOR_LLI));
    lines.map(|line| line.replace(ONLY_FOR_LLI, "") + "\n").collect()
}

fn shares_bytes(ty: Type) -> bool {
    ty.lanes.is_some() && !ty.bits.is_multiple_of(8)
}

fn has_odd_lanes(ty: Type) -> bool {
    shares_bytes(ty) || ty.lanes.is_some() && !ty.bits.is_power_of_two()
}

impl Program {
    /// Adds `instruction` for the translator, and what `simpler` adds for `lli`.
    pub fn spelled<T>(&mut self, instruction: String, simpler: impl FnOnce(&mut Self) -> T) -> T {
        self.line(format!("{instruction} {NOT_FOR_LLI}"));
        let outer = std::mem::replace(&mut self.prefix, ONLY_FOR_LLI);
        let result = simpler(self);
        self.prefix = outer;
        result
    }

    /// [`spelled`](Self::spelled) for an instruction with a result.
    pub fn spelled_op(
        &mut self,
        ty: Type,
        instruction: String,
        simpler: impl FnOnce(&mut Self) -> Value,
    ) -> Value {
        let name = self.name("%v");
        self.spelled(format!("{name} = {instruction}"), |p| {
            let result = simpler(p);
            p.line(format!("{name} = bitcast {result} to {ty}"));
        });
        ty.literal(name)
    }

    pub fn bitcast(&mut self, value: &Value, to: Type) -> Value {
        self.spelled_op(to, format!("bitcast {value} to {to}"), |p| {
            let bits = p.pack(value);
            p.unpack(&bits, to)
        })
    }

    /// `address` has its type, and may be followed by an alignment.
    pub fn load(&mut self, ty: Type, address: &str) -> Value {
        let instruction = format!("load {ty}, {address}");
        if shares_bytes(ty) {
            self.spelled_op(ty, instruction, |p| p.load_bits(ty, address))
        } else {
            self.op(ty, instruction)
        }
    }

    pub fn load_bits(&mut self, ty: Type, address: &str) -> Value {
        let bits = self.load(int(ty.total_bits()), address);
        self.unpack(&bits, ty)
    }

    pub fn store(&mut self, value: &Value, address: &str) {
        let instruction = format!("store {value}, {address}");
        if !shares_bytes(value.ty) {
            return self.line(instruction);
        }
        self.spelled(instruction, |p| {
            let bits = p.pack(value);
            p.store(&bits, address);
        })
    }

    fn pack(&mut self, value: &Value) -> Value {
        let ty = value.ty;
        let whole = int(value.ty.total_bits());
        if !has_odd_lanes(ty) {
            return self.cast("bitcast", value, whole);
        }
        (0..ty.count()).fold(whole.zero(), |all, index| {
            let lane = self.lane(value, index);
            let lane = self.resize("zext", &lane, whole);
            let lane = self.binary("shl", &lane, &whole.splat(index * ty.bits));
            self.binary("or", &all, &lane)
        })
    }

    fn unpack(&mut self, bits: &Value, ty: Type) -> Value {
        if !has_odd_lanes(ty) {
            return self.cast("bitcast", bits, ty);
        }
        (0..ty.count()).fold(ty.zero(), |all, index| {
            let lane = self.binary("lshr", bits, &bits.ty.splat(index * ty.bits));
            let lane = self.resize("zext", &lane, ty.scalar());
            self.op(ty, format!("insertelement {all}, {lane}, i32 {index}"))
        })
    }
}
