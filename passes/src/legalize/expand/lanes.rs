//! Operations on vectors, one lane at a time.

use ir::{Opcode, Type, TypeKind, Value};

use super::Site;
use crate::legalize::legalizer::Legalizer;

impl<'c> Site<'_, 'c> {
    /// The lanes of a vector. A scalar is its own only lane.
    pub fn lanes(&self, value: Value<'c>) -> Vec<Value<'c>> {
        (0..value.ty().lanes().unwrap_or(1)).map(|index| self.lane_of(value, index)).collect()
    }

    /// One lane of a vector. A scalar stands for itself in each lane.
    pub fn lane_of(&self, value: Value<'c>, index: u32) -> Value<'c> {
        if value.ty().is_vector() { self.lane(value, index) } else { value }
    }

    /// The vector or the scalar of type `ty` that has these lanes.
    pub fn of_lanes(&self, ty: Type<'c>, lanes: &[Value<'c>]) -> Value<'c> {
        if ty.is_vector() { self.vector(lanes) } else { lanes[0] }
    }
}

/// Whether this works on vectors, and on each of their lanes alone.
pub fn is_lanewise(instruction: Value<'_>, opcode: Opcode) -> bool {
    use Opcode::{FCmp, FNeg, ICmp, Select};
    (opcode.is_binary() || opcode.is_cast() || matches!(opcode, FNeg | ICmp | FCmp | Select))
        && instruction.operand(0).ty().is_vector()
}

/// The vectors that an instruction gives: its result, or each member of that.
fn results(ty: Type<'_>) -> Vec<Type<'_>> {
    if ty.kind() == TypeKind::Struct { ty.fields().collect() } else { vec![ty] }
}

/// The result of an instruction for one lane.
fn scalar_result(ty: Type<'_>) -> Type<'_> {
    if ty.kind() != TypeKind::Struct {
        return ty.scalar();
    }
    ty.cx().literal_struct(&ty.fields().map(Type::scalar).collect::<Vec<_>>(), false)
}

/// Whether the intrinsic gives vectors and exists for scalars too, as only lanewise ones do.
pub fn has_scalar_overload<'c>(legalizer: &Legalizer<'_, 'c>, call: Value<'c>, name: &str) -> bool {
    let params: Vec<_> = call.args().map(|arg| arg.ty().scalar()).collect();
    let signature = scalar_result(call.ty()).function(&params, false);
    results(call.ty()).first().is_some_and(|result| result.is_vector())
        && legalizer.module.intrinsic_of_type(name, signature).is_some()
}

/// Repeats an instruction for each lane, and puts the results together.
pub fn scalarize<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    let inputs = site.inputs();
    let scalar = scalar_result(site.ty());
    let mut lanes = Vec::new();
    for lane in 0..results(site.ty())[0].len() as u32 {
        let inputs: Vec<_> = inputs.iter().map(|&input| site.lane_of(input, lane)).collect();
        lanes.push(site.repeat(scalar, &inputs));
    }
    if site.ty().is_vector() {
        return site.vector(&lanes);
    }
    // Each lane gave a struct of scalars, and the result is a struct of vectors.
    let mut members = Vec::new();
    for index in 0..scalar.len() as u32 {
        let fields: Vec<_> = lanes.iter().map(|&lane| site.extract_value(lane, &[index])).collect();
        members.push(site.vector(&fields));
    }
    site.aggregate(&members)
}
