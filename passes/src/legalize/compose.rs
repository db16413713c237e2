//! Builds a vector or an aggregate from its members.

use ir::{Builder, Type, Value};

/// The constant members go in at once. Folding them in one by one would take quadratic time.
pub fn compose<'c>(builder: &Builder<'c>, ty: Type<'c>, members: &[Value<'c>]) -> Value<'c> {
    let or_undef =
        |&member: &Value<'c>| if member.is_constant() { member } else { member.ty().undef() };
    let mut whole = ty.const_aggregate(&members.iter().map(or_undef).collect::<Vec<_>>());
    for (index, &member) in (0..).zip(members) {
        if member.is_constant() {
            continue;
        }
        whole = if ty.is_vector() {
            builder.with_lane(whole, index, member)
        } else {
            builder.insert_value(whole, member, &[index])
        };
    }
    whole
}
