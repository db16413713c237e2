//! One limit on all that legalisation writes, so that the output stays in proportion to the input.

use std::cell::Cell;

use error::{Kind, Result};
use ir::Value;

/// The instructions that may be written for any module, and for each instruction that it has.
const BASE: u64 = 1 << 20;
const PER_INSTRUCTION: u64 = 256;

#[derive(Default)]
pub struct Budget {
    read: Cell<u64>,
    written: Cell<u64>,
}

impl Budget {
    /// Notes that the input has this many more instructions.
    pub fn earn(&self, instructions: u64) {
        self.read.set(self.read.get() + instructions);
    }

    pub fn spend(&self, instructions: u64) {
        self.written.set(self.written.get() + instructions);
    }

    /// Fails at `place` once too much is spent. No single rule writes much beyond the limit, since
    /// each is linear in the parts of its values.
    pub fn check(&self, place: Value<'_>) -> Result<()> {
        if self.written.get() <= BASE + PER_INSTRUCTION * self.read.get() {
            return Ok(());
        }
        let message = format!(
            "legalisation would write more than {BASE} instructions, and {PER_INSTRUCTION} for \
             each one of the input"
        );
        Err(place.error(Kind::LimitExceeded, message))
    }
}
