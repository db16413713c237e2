//! The forward fuzzer's first cases: each gives a valid module, or an error.

use llvm_spirv_fuzz::forward::{Case, Outcome, Seeds};

const CASES: u64 = 1500;

#[test]
fn mutated_ir_is_translated_validly_or_refused() {
    let seeds = Seeds::of_test_cases();
    let mut valid = 0;
    for number in 0..CASES {
        let case = Case::new(&seeds, number);
        match case.run() {
            Outcome::Valid => valid += 1,
            Outcome::Unjudged | Outcome::Refused(_) => {}
            Outcome::Fault(message) => panic!("case {number}: {message}\n{}", case.to_file()),
        }
    }
    assert!(valid > CASES / 3, "only {valid} cases are translated");
}
