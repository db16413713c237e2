//! Loop controls, and the entries of `!llvm.loop` that stand for them.

use spirv::loop_control::*;

use super::Pairs;

/// What every entry's name starts with.
pub const PREFIX: &str = "llvm.loop.";

/// The bits that have one literal, which is also the one `i32` of their entry.
pub const COUNTS: Pairs<u32, &str> = Pairs(&[
    (DEPENDENCY_LENGTH, "ivdep.safelen"),
    (PARTIAL_COUNT, "unroll.count"),
    (INITIATION_INTERVAL_INTEL, "ii.count"),
    (MAX_CONCURRENCY_INTEL, "max_concurrency.count"),
    (PIPELINE_ENABLE_INTEL, "intel.pipelining.enable"),
    (LOOP_COALESCE_INTEL, "coalesce.count"),
    (MAX_INTERLEAVING_INTEL, "max_interleaving.count"),
    (SPECULATED_ITERATIONS_INTEL, "intel.speculated.iterations.count"),
    (MAX_REINVOCATION_DELAY_INTEL, "intel.max_reinvocation_delay.count"),
]);

/// The bits that have no operand.
pub const FLAGS: Pairs<u32, &str> = Pairs(&[
    (UNROLL, "unroll.enable"),
    (DONT_UNROLL, "unroll.disable"),
    (DEPENDENCY_INFINITE, "ivdep.enable"),
    (NO_FUSION_INTEL, "fusion.disable"),
]);

/// [`UNROLL`], with a [`PARTIAL_COUNT`] of 1.
pub const UNROLL_FULL: &str = "unroll.full";

/// [`LOOP_COALESCE_INTEL`] with the count 0.
pub const COALESCE_ALL: &str = "coalesce.enable";

/// The three 64-bit numbers of [`LOOP_COUNT_INTEL`]. One that is absent is -1.
pub const LOOP_COUNTS: [&str; 3] =
    ["intel.loopcount_min", "intel.loopcount_max", "intel.loopcount_avg"];

/// [`DEPENDENCY_ARRAY_INTEL`]: index groups, and then the safe length unless it is 0.
pub const PARALLEL_ACCESS: &str = "parallel_access_indices";

/// The attachment that puts a `getelementptr` in index groups.
pub const INDEX_GROUP: &str = "llvm.index.group";
