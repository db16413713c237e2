//! Builds a vector or an aggregate from its members.

use ir::{Builder, Type, Value};

/// The constant members go in at once. Folding them in one by one would take quadratic time.
pub fn compose<'c>(builder: &Builder<'c>, ty: Type<'c>, members: &[Value<'c>]) -> Value<'c> {
    let or_undef =
        |&member: &Value<'c>| if member.is_constant() { member } else { member.ty().undef() };
    let start = ty.const_aggregate(&members.iter().map(or_undef).collect::<Vec<_>>());
    let rest = (0..).zip(members).filter(|(_, member)| !member.is_constant());
    rest.fold(start, |all, (index, &member)| match ty.is_vector() {
        true => builder.with_lane(all, index, member),
        false => builder.insert_value(all, member, &[index]),
    })
}
