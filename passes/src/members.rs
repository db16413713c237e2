//! What a type holds, at any depth.

use ir::{Type, TypeKind, Value};
use rustc_hash::{FxHashMap, FxHashSet};

/// A question about the scalars and handles in a type. It remembers its answers for aggregates.
pub struct Holds<'c> {
    accepts: fn(Type<'c>) -> bool,
    aggregates: FxHashMap<Type<'c>, bool>,
}

impl<'c> Holds<'c> {
    pub fn new(accepts: fn(Type<'c>) -> bool) -> Self {
        Self { accepts, aggregates: FxHashMap::default() }
    }

    /// Asks for images, events, queues and their like.
    pub fn handles() -> Self {
        Self::new(|ty| ty.kind() == TypeKind::Target)
    }

    pub fn within(&mut self, ty: Type<'c>) -> bool {
        if !ty.is_aggregate() {
            return (self.accepts)(ty.scalar());
        }
        *self.aggregates.entry(ty).or_insert_with(|| search(ty, self.accepts))
    }
}

fn search<'c>(root: Type<'c>, accepts: fn(Type<'c>) -> bool) -> bool {
    let mut seen = FxHashSet::default();
    let mut pending = vec![root];
    while let Some(ty) = pending.pop() {
        match ty.kind() {
            _ if !seen.insert(ty) => {}
            TypeKind::Struct => pending.extend(ty.fields()),
            TypeKind::Array | TypeKind::Vector => pending.push(ty.element()),
            _ if accepts(ty) => return true,
            _ => {}
        }
    }
    false
}

/// Zero, or `undef` for a type with a handle, which may have no zero.
pub fn zero_or_undef<'c>(handles: &mut Holds<'c>, ty: Type<'c>) -> Value<'c> {
    if handles.within(ty) { ty.undef() } else { ty.zero() }
}
