//! The memory ordering of a compare-exchange.

use ir::{Ordering, Value};

/// The weakest ordering that covers both outcomes of a `cmpxchg`. LLVM lets the failure be
/// ordered more strongly than the success, and SPIR-V does not:
///
/// ```text
/// cmpxchg ptr %p, i32 %old, i32 %new release acquire   ; succeeds as acq_rel
/// ```
pub fn compare_exchange_ordering(cmpxchg: Value<'_>) -> Ordering {
    match (cmpxchg.ordering(), cmpxchg.failure_ordering()) {
        (_, Ordering::SeqCst) => Ordering::SeqCst,
        (Ordering::Monotonic, Ordering::Acquire) => Ordering::Acquire,
        (Ordering::Release, Ordering::Acquire) => Ordering::AcqRel,
        (success, _) => success,
    }
}
