//! The operations of location expressions.

/// DWARF's and LLVM's numbers for the operations that get special treatment.
pub const DEREF: u64 = 0x06;
pub const CONSTU: u64 = 0x10;
pub const SWAP: u64 = 0x16;
pub const XDEREF: u64 = 0x18;
pub const STACK_VALUE: u64 = 0x9f;
pub const FRAGMENT: u64 = 0x1000;
pub const ARGUMENT: u64 = 0x1005;

/// The last of SPIR-V's numbers that the specifications have.
pub const LAST_PUBLISHED: u32 = 9;

/// The operations in the order of SPIR-V's numbers, from 0. Those that LLVM also numbers in
/// sequence form a run: (LLVM's number of the first, how many there are, the operands of each).
/// So `(0x08, 8, 1)` is the eight from `DW_OP_const1u` to `DW_OP_const8s`, with one operand each.
#[rustfmt::skip]
const RUNS: &[(u64, u32, usize)] = &[
    // deref, plus, minus, plus_uconst, bit_piece, swap, xderef, stack_value, constu, fragment
    (DEREF, 1, 0), (0x22, 1, 0), (0x1c, 1, 0), (0x23, 1, 1), (0x9d, 1, 2), (SWAP, 1, 0),
    (XDEREF, 1, 0), (STACK_VALUE, 1, 0), (CONSTU, 1, 1), (FRAGMENT, 1, 2),
    // convert, addr, const1u to const8s, consts, dup to pick, rot
    (0x1001, 1, 2), (0x03, 1, 1), (0x08, 8, 1), (0x11, 1, 1), (0x12, 4, 0), (0x17, 1, 0),
    // abs to div, mod to or, shl to xor, bra, eq to ne, skip
    (0x19, 3, 0), (0x1d, 5, 0), (0x24, 4, 0), (0x28, 1, 1), (0x29, 6, 0), (0x2f, 1, 1),
    // lit and reg, breg, regx and fbreg, bregx, piece to xderef_size, nop and push_object_address
    (0x30, 64, 0), (0x70, 32, 1), (0x90, 2, 1), (0x92, 1, 2), (0x93, 3, 1), (0x96, 2, 0),
    // call2 to call_ref, form_tls_address and call_frame_cfa, implicit_value, implicit_pointer
    (0x98, 3, 1), (0x9b, 2, 0), (0x9e, 1, 2), (0xa0, 1, 2),
    // addrx and constx, entry_value, const_type, regval_type to xderef_type, reinterpret
    (0xa1, 2, 1), (0xa3, 1, 2), (0xa4, 1, 3), (0xa5, 3, 2), (0xa9, 1, 1),
    // arg, implicit_pointer, tag_offset
    (ARGUMENT, 1, 1), (0x1004, 1, 0), (0x1002, 1, 1),
];

/// One operation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Operation {
    pub spirv: u32,
    pub llvm: u64,
    pub operands: usize,
}

impl Operation {
    /// Searches the runs. `place` takes SPIR-V's and LLVM's number of the first operation of a run,
    /// and returns how far beyond that the wanted one is.
    fn find(place: impl Fn(u32, u64) -> Option<u64>) -> Option<Self> {
        let mut spirv = 0;
        for &(llvm, count, operands) in RUNS {
            if let Some(at) = place(spirv, llvm).filter(|&at| at < count.into()) {
                return Some(Self { spirv: spirv + at as u32, llvm: llvm + at, operands });
            }
            spirv += count;
        }
        None
    }

    pub fn from_spirv(spirv: u32) -> Option<Self> {
        Self::find(|first, _| spirv.checked_sub(first).map(u64::from))
    }
}

/// Each operation of LLVM's expression with its operands, if SPIR-V has a number for all.
pub fn split(mut elements: &[u64]) -> Option<Vec<(Operation, &[u64])>> {
    let mut steps = Vec::new();
    while let Some((&llvm, rest)) = elements.split_first() {
        let operation = Operation::find(|_, first| llvm.checked_sub(first))?;
        let operands;
        (operands, elements) = rest.split_at_checked(operation.operands)?;
        steps.push((operation, operands));
    }
    Some(steps)
}

/// The expression without its fragment, and the fragment's three elements if it has one.
pub fn split_fragment(elements: &[u64]) -> (&[u64], &[u64]) {
    let [body @ .., FRAGMENT, _, _] = elements else { return (elements, &[]) };
    // The number of `FRAGMENT` may also be an operand, as in `DW_OP_constu 4096`.
    if let Some(steps) = split(elements)
        && steps.last().is_none_or(|(last, _)| last.llvm != FRAGMENT)
    {
        return (elements, &[]);
    }
    elements.split_at(body.len())
}

/// The expression without the operations by which clang names an address space.
pub fn without_address_space(elements: &[u64]) -> &[u64] {
    match elements {
        [rest @ .., CONSTU, _, SWAP, XDEREF] => rest,
        _ => elements,
    }
}

/// How many values the expression picks from a list; 0 if it takes the one that is implied.
pub fn argument_count(elements: &[u64]) -> u64 {
    if !elements.contains(&ARGUMENT) {
        return 0;
    }
    let steps = split(elements).unwrap_or_default();
    let picks = steps.iter().filter(|(operation, _)| operation.llvm == ARGUMENT);
    picks.map(|(_, operands)| operands[0].saturating_add(1)).max().unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_runs_give_each_operation_its_number() {
        let llvm = |spirv| Operation::from_spirv(spirv).map(|operation| operation.llvm);
        assert_eq!(llvm(LAST_PUBLISHED), Some(FRAGMENT));
        let lit0 = 0x30;
        let regx = 0x90;
        let call2 = 0x98;
        let const_type = 0xa4;
        assert_eq!([46, 142, 150, 160].map(llvm), [lit0, regx, call2, const_type].map(Some));
        assert_eq!([165, 167, 168].map(llvm), [Some(ARGUMENT), Some(0x1002), None]);
    }

    #[test]
    fn an_operand_is_not_taken_for_an_operation() {
        let elements = [CONSTU, FRAGMENT, SWAP, XDEREF];
        assert_eq!(split_fragment(&elements), (&elements[..], &[][..]));
        assert_eq!(split_fragment(&[DEREF, FRAGMENT, 0, 8]), (&[DEREF][..], &[FRAGMENT, 0, 8][..]));
        assert_eq!(argument_count(&[CONSTU, ARGUMENT, DEREF]), 0);
        assert_eq!(argument_count(&[ARGUMENT, 1, ARGUMENT, 0]), 2);
    }
}
