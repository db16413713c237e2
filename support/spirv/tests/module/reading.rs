use error::Kind;
use llvm_spirv_module::*;

use crate::{SAMPLE, assemble};

fn complaint(instructions: &str) -> String {
    let text = format!("119734787 65536 0 9 0\n{instructions}");
    Index::new(&Module::from_text(text.as_bytes()).unwrap()).unwrap_err().message().to_owned()
}

#[test]
fn the_index_refuses_a_malformed_module() {
    assert_eq!(complaint("2 TypeVoid 1\n2 TypeBool 1"), "%1 is defined twice");
    assert_eq!(complaint("4 TypeVector 1 2 4"), "OpTypeVector uses %2, which is not defined");
    assert_eq!(complaint("3 TypeInt 1 32"), "OpTypeInt has too few operands");
    assert_eq!(complaint("2 TypeVoid 1\n4 Store 1 1 2"), "OpStore has too few operands");
    assert_eq!(complaint("2 TypeVoid 0"), "%0 is not between 0 and the bound, 9");
}

#[test]
fn a_bound_beyond_reason_is_refused_before_a_table_is_made() {
    let mut words = assemble(SAMPLE).words().to_vec();
    words[3] = u32::MAX;
    assert_eq!(Module::from_words(words).unwrap_err().kind(), Kind::LimitExceeded);
}

/// Every reader and writer must get through whatever the one before it accepts.
fn survive(bytes: &[u8]) -> bool {
    let Ok(module) = Module::read(bytes) else { return false };
    assert!(!module.to_text(Extensions::all()).is_empty() && !module.to_assembly().is_empty());
    assert!(module.spec_constants().len() < module.words().len());
    if let Ok(normal) = module.normalize() {
        assert!(Module::from_words(normal.words().to_vec()).is_ok());
    }
    Index::new(&module).is_ok()
}

#[test]
fn damaged_input_in_any_form_is_refused_or_read() {
    let module = assemble(SAMPLE);
    let mut state = 1u32;
    let mut random = || {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (state >> 8) as usize
    };
    for sound in [module.to_bytes(), module.to_text(Extensions::all()), module.to_assembly()] {
        let accepted = (0..1000).filter(|_| {
            let mut bytes = sound.clone();
            bytes[random() % sound.len()] = sound[random() % sound.len()];
            survive(&bytes[..random() % sound.len()]);
            survive(&bytes)
        });
        assert!((1..1000).contains(&accepted.count()));
    }
}
