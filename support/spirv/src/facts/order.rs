//! The order in `MemorySemantics`.

use crate::memory_semantics::{ACQUIRE, ACQUIRE_RELEASE, RELEASE, SEQUENTIALLY_CONSISTENT};

/// The bits that give an order.
pub const ALL: u32 = ACQUIRE | RELEASE | ACQUIRE_RELEASE | SEQUENTIALLY_CONSISTENT;

/// Whether a compare-exchange would be ordered more strongly when it fails than when it succeeds.
pub fn is_stronger(failure: u32, success: u32) -> bool {
    failure & !success & SEQUENTIALLY_CONSISTENT != 0
        || failure & ACQUIRE != 0 && success & ALL == 0
}
