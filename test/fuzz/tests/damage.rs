//! Each fuzz target's property, on seeded damage to the project's test cases.

use fastrand::Rng;
use llvm_spirv_fuzz::{TARGETS, modules};

const INPUTS_PER_TARGET: u64 = 3000;

/// Up to three edits. They take whole words, so that a binary module stays readable.
fn damage(input: &mut Vec<u8>, rng: &mut Rng) {
    for _ in 0..rng.usize(1..=3) {
        let words = input.len() / 4;
        if words == 0 {
            return;
        }
        let at = 4 * rng.usize(..words);
        let from = 4 * rng.usize(..words);
        match rng.u8(..10) {
            0 => input.truncate(at),
            1 => drop(input.drain(at..at + 4)),
            2 => input[at..at + 4].fill(0xff),
            3 | 4 => input[at + rng.usize(..4)] ^= 1 << rng.u8(..8),
            5 | 6 => input[at] = input[at].wrapping_add_signed(rng.i8(-3..=3)),
            _ => input.copy_within(from..from + 4, at),
        }
    }
}

#[test]
fn damaged_inputs_break_no_property() {
    let modules = modules();
    for target in TARGETS {
        let seeds: Vec<_> = modules.iter().flat_map(target.seeds).collect();
        assert!(seeds.len() >= 10, "{} has too few seeds", target.name);
        for seed in 0..INPUTS_PER_TARGET {
            let mut rng = Rng::with_seed(seed);
            let mut input = seeds[rng.usize(..seeds.len())].clone();
            damage(&mut input, &mut rng);
            let outcome = std::panic::catch_unwind(|| (target.property)(&input));
            assert!(outcome.is_ok(), "{} fails on {}", target.name, input.escape_ascii());
        }
    }
}
