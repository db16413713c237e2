//! Checks the hand-written facts against the grammar and the opcodes' names.

use llvm_spirv_module::*;

/// More operands than any instruction with a fact has.
const MAX_POSITION: usize = 16;

fn operands(op: Op) -> Operands {
    op.grammar().unwrap().operands
}

fn kind_at(operands: Operands, position: usize) -> Option<OperandKind> {
    operands.get(position).map(|&(kind, _)| kind)
}

/// Asserts that a family is exactly the opcodes whose names satisfy `by_name`.
fn assert_family(family: fn(Op) -> bool, by_name: impl Fn(&str) -> bool) {
    let members: Vec<_> = Op::all().filter(|&op| family(op)).collect();
    let named: Vec<_> = Op::all().filter(|op| by_name(op.name().unwrap())).collect();
    assert_eq!(members, named);
    assert!(!members.is_empty());
}

#[test]
fn families_agree_with_the_names_of_their_members() {
    assert_family(Op::is_atomic, |name| name.starts_with("Atomic"));
    assert_family(Op::is_atomic_flag, |name| name.starts_with("AtomicFlag"));
    assert_family(Op::is_compare_exchange, |name| name.contains("CompareExchange"));
    assert_family(Op::is_fixed_point, |name| name.starts_with("Fixed"));
    assert_family(Op::is_arbitrary_float, |name| name.starts_with("ArbitraryFloat"));
    assert_family(Op::is_kernel_query, |name| name.starts_with("GetKernel"));
    assert_family(Op::is_logical, |name| name.starts_with("Logical"));
    assert_family(Op::is_accumulating_dot_product, |name| name.contains("DotAccSat"));
    assert_family(Op::is_access_chain, |name| name.ends_with("AccessChain"));
    assert_family(Op::is_untyped_access_chain, |name| name.ends_with("AccessChainKHR"));
    assert_family(Op::is_dot_product, |name| {
        ["SDot", "UDot", "SUDot"].iter().any(|prefix| name.starts_with(prefix))
    });
    assert_family(Op::is_logical_group_operation, |name| {
        name.starts_with("Group") && name.contains("Logical")
    });
}

#[test]
fn opencl_families_agree_with_the_names_of_their_members() {
    for op in ClOp::all() {
        let name = op.name().unwrap();
        assert_eq!(op.is_vector_load(), name.starts_with("vload"), "{op}");
        assert_eq!(op.is_vector_store(), name.starts_with("vstore"), "{op}");
        assert_eq!(op.accesses_halves(), name.contains("_half"), "{op}");
        if name.starts_with("u_") {
            assert!((0..op.operands().len()).all(|at| op.has_unsigned_operand(at)), "{op}");
        }
    }
}

#[test]
fn every_role_is_at_an_operand_of_the_right_kind() {
    for op in Op::all() {
        let mut ids = Vec::new();
        ids.extend(op.const_pointer_operand());
        ids.extend(op.condition_operand());
        ids.extend(op.texel_operand());
        ids.extend(op.queue_operand());
        ids.extend(op.nd_range_operand());
        ids.extend(op.event_operands().into_iter().flatten());
        ids.extend(op.pipe_operand().map(|(position, _)| position));
        for position in ids {
            assert_eq!(kind_at(operands(op), position), Some(OperandKind::IdRef), "{op}");
        }
        if let Some(position) = op.image_mask_operand() {
            assert_eq!(kind_at(operands(op), position), Some(OperandKind::ImageOperands), "{op}");
        }
        if let Some(position) = op.signedness_operand() {
            assert_eq!(kind_at(operands(op), position), Some(OperandKind::LiteralInteger), "{op}");
        }
    }
}

#[test]
fn every_unsigned_or_const_operand_exists() {
    // Motion estimation is unsigned by default, at any position.
    for op in Op::all().filter(|op| !op.is_avc()) {
        for position in operands(op).len()..MAX_POSITION {
            assert!(!op.has_unsigned_operand(position), "{op} at {position}");
        }
    }
    for op in ClOp::all() {
        for position in op.operands().len()..MAX_POSITION {
            assert!(!op.has_unsigned_operand(position), "{op} at {position}");
        }
        if let Some(position) = op.const_pointer_operand() {
            assert_eq!(kind_at(op.operands(), position), Some(OperandKind::IdRef), "{op}");
        }
    }
}

#[test]
fn an_instruction_with_a_fact_about_its_result_has_one() {
    for op in Op::all() {
        if op.names_result_type() || op.has_unsigned_result() || op.yields_condition() {
            assert!(op.grammar().unwrap().has_result_type, "{op}");
        }
    }
}

#[test]
fn atomics_and_group_operations_have_the_operands_that_callers_assume() {
    use OperandKind::{GroupOperation, IdMemorySemantics, IdRef, IdScope};
    for op in Op::all() {
        let start: Vec<_> = operands(op).iter().take(3).map(|&(kind, _)| kind).collect();
        if op.is_atomic() {
            assert_eq!(start, [IdRef, IdScope, IdMemorySemantics], "{op}");
        }
        if op.is_non_uniform_arithmetic() || op.is_logical_group_operation() {
            assert_eq!(start, [IdScope, GroupOperation, IdRef], "{op}");
            assert!(op.is_convergent(), "{op}");
        }
    }
}

#[test]
fn the_enqueue_layouts_end_where_the_grammar_does() {
    assert_eq!(operands(Op::EnqueueMarker).len(), enqueue_marker::RET_EVENT + 1);
    assert_eq!(
        operands(Op::EnqueueKernel)[enqueue_kernel::LOCAL_SIZES..],
        [(OperandKind::IdRef, Quantifier::ZeroOrMore)]
    );
    let block = Op::EnqueueKernel.block_operands().unwrap();
    assert_eq!(
        [block.param, block.param_size, block.param_align],
        [enqueue_kernel::PARAM, enqueue_kernel::PARAM_SIZE, enqueue_kernel::PARAM_ALIGN]
    );
    for op in Op::all().filter(|op| op.is_kernel_query()) {
        assert_eq!(operands(op).len(), op.block_operands().unwrap().param_align + 1, "{op}");
    }
}

#[test]
fn every_rounding_mode_is_found_by_both_its_names() {
    for mode in FPRoundingMode::all() {
        assert_eq!(FPRoundingMode::from_suffix(&mode.to_string().to_lowercase()), Some(mode));
        assert_eq!(FPRoundingMode::from_llvm_name(mode.llvm_name().unwrap()), Some(mode));
    }
}

#[test]
fn the_member_limit_is_the_most_that_a_composite_constant_holds() {
    let fits = |members: u64| {
        let mut builder =
            Builder::new(Target { extensions: Extensions::none(), ..Target::unrestricted() });
        let [ty, member, composite] = [builder.id().0, builder.id().0, builder.id().0];
        let mut words = vec![ty, composite];
        words.resize(2 + members as usize, member);
        builder.add(Op::ConstantComposite, &words);
        builder.finish().is_ok()
    };
    assert!(fits(MAX_MEMBERS));
    assert!(!fits(MAX_MEMBERS + 1));
}
