//! Helpers: the functions that stand for an intrinsic which SPIR-V lacks.
//!
//! The forward direction, ours or the reference's, writes `llvm.bswap.i32` as a function named
//! `spirv.llvm_bswap_i32`. Anybody may use such a name, so a function becomes the intrinsic again
//! only if its body is a known one too. Any other stays a function.
//!
//! Compatibility: the Khronos tests bswap.ll, fshl.ll, fshr.ll and memset-opaque.ll, in
//! llvm-intrinsics/, look for the intrinsics.

use ir::{Function, Type};
use spirv::{Id, Inst, Op, memory_access};

use self::Operand::{Line, Number, Param, Undefined};
use super::outline::SourceFunction;
use super::{Reverse, ids};

/// No known body has more instructions.
const MAX_LINES: usize = 32;

/// Which known body a function has.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Helper {
    /// The intrinsic does the same for any arguments.
    Arithmetic,
    /// The body decides whether the stores are volatile, and ignores the argument that says so.
    Memset { is_volatile: bool },
}

/// An operand in a body, said without ids.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Operand {
    Param(usize),
    /// The result of the instruction at this position. The first is the entry block's label.
    Line(usize),
    /// A literal, or an integer constant that has this value in each lane.
    Number(u64),
    Undefined,
}

/// The instructions of a body.
type Listing = Vec<(Op, Vec<Operand>)>;

impl<'m, 'c> Reverse<'m, 'c> {
    /// Declares the intrinsic that a function spells out, if it is a helper.
    pub(super) fn raise_helper(
        &self,
        source: &SourceFunction<'m>,
        name: &str,
        signature: Type<'c>,
    ) -> Option<(Function<'c>, Helper)> {
        let name = name.strip_prefix("spirv.llvm_")?.trim_end_matches(".volatile");
        // An intrinsic has no address.
        if self.outline.addressed.contains(&source.id) {
            return None;
        }
        // The name ends in the first type, as in `umul_with_overflow_i8`; `memset` has two.
        let stem = if name.starts_with("memset_p") { "memset" } else { name.rsplit_once('_')?.0 };
        let helper = recognize(stem, &signature.params(), &self.listing(source)?)?;
        let name = format!("llvm.{}", name.replace('_', "."));
        let is_new = self.module.function(&name).is_none();
        let intrinsic = self.declare_intrinsic(&name, signature)?;
        if intrinsic.fits_intrinsic() {
            return Some((intrinsic, helper));
        }
        if is_new {
            intrinsic.erase();
        }
        None
    }

    /// The body of a function, unless it is too long or uses more than a helper would.
    fn listing(&self, source: &SourceFunction<'m>) -> Option<Listing> {
        let body = self.index.module().instructions_from(source.inst.end());
        let code: Vec<_> = body
            .take_while(|inst| inst.offset() < source.end)
            .filter(|&inst| !self.has_no_effect(inst) && !self.is_pointer_cast(inst))
            .filter(|inst| !matches!(inst.op(), Op::FunctionParameter | Op::Line | Op::NoLine))
            .take(MAX_LINES + 1)
            .collect();
        if code.len() > MAX_LINES {
            return None;
        }
        let mut listing = Listing::new();
        for &inst in &code {
            let mut operands = Vec::new();
            self.index.for_each_operand(inst, |operand| {
                for &word in operand.words {
                    if operand.kind.is_id() {
                        operands.push(self.describe_operand(Id(word), source, &code));
                    } else {
                        operands.push(Some(Number(word.into())));
                    }
                }
            });
            let mut op = inst.op();
            if op == Op::UConvert && self.integer_bits(inst) != Some(32) {
                return None;
            }
            if matches!(op, Op::InBoundsPtrAccessChain | Op::UntypedInBoundsPtrAccessChainKHR) {
                if !self.counts_bytes(inst) {
                    return None;
                }
                if op == Op::UntypedInBoundsPtrAccessChainKHR {
                    op = Op::InBoundsPtrAccessChain;
                    operands.remove(0);
                }
            }
            listing.push((op, operands.into_iter().collect::<Option<_>>()?));
        }
        Some(listing)
    }

    /// Whether an instruction is a bitcast between pointers, which changes no address.
    fn is_pointer_cast(&self, inst: Inst<'m>) -> bool {
        let is_pointer = |value: Option<Id>| {
            let ty = value.and_then(|value| self.index.type_of(value));
            ty.is_some_and(|ty| matches!(ty.op(), Op::TypePointer | Op::TypeUntypedPointerKHR))
        };
        inst.op() == Op::Bitcast && is_pointer(inst.result()) && is_pointer(inst.operand(0).map(Id))
    }

    /// The width of a result that is an integer.
    fn integer_bits(&self, inst: Inst<'m>) -> Option<u32> {
        self.index.def(inst.result_type()?).filter(|ty| ty.op() == Op::TypeInt)?.operand(0)
    }

    /// Whether the elements of an access chain are bytes.
    fn counts_bytes(&self, chain: Inst<'m>) -> bool {
        let mut element = chain.operand(0).map(Id);
        if chain.op() == Op::InBoundsPtrAccessChain {
            element = element.and_then(|base| self.pointee(base));
        }
        let element = element.and_then(|ty| self.index.def(ty));
        element.is_some_and(|ty| ty.op() == Op::TypeInt && ty.operand(0) == Some(8))
    }

    fn describe_operand(
        &self,
        mut id: Id,
        source: &SourceFunction<'m>,
        code: &[Inst<'m>],
    ) -> Option<Operand> {
        let def = self.index.def(id)?;
        if self.is_pointer_cast(def) {
            id = Id(def.operand(0)?);
        }
        if let Some(position) = source.params.iter().position(|&param| param == id) {
            return Some(Param(position));
        }
        if let Some(position) = code.iter().position(|inst| inst.result() == Some(id)) {
            return Some(Line(position));
        }
        match def.op() {
            Op::Undef => Some(Undefined),
            Op::ConstantComposite => {
                let mut lanes = ids(def.operands()).map(|lane| integer(self.index.def(lane)?));
                let first = lanes.next()??;
                lanes.all(|lane| lane == Some(first)).then_some(Number(first))
            }
            _ => integer(def).map(Number),
        }
    }
}

fn integer(constant: Inst<'_>) -> Option<u64> {
    match (constant.op(), constant.operands()) {
        (Op::ConstantNull, _) => Some(0),
        (Op::Constant, &[low]) => Some(low.into()),
        (Op::Constant, &[low, high]) => Some(u64::from(high) << 32 | u64::from(low)),
        _ => None,
    }
}

/// The helper that a body is, if it is a known one for the intrinsic `stem`.
fn recognize(stem: &str, params: &[Type<'_>], body: &Listing) -> Option<Helper> {
    if stem == "memset" {
        let widens = params.get(2)?.scalar_bits() < 32;
        let is_volatile = [false, true].into_iter().find(|&it| *body == memset(it, widens))?;
        return Some(Helper::Memset { is_volatile });
    }
    let bits = u64::from(params.first()?.scalar_bits());
    let is_known = match stem {
        "bswap" => swaps_bytes(body, bits),
        "fshl" => {
            *body == funnel_shift(bits, [Op::ShiftLeftLogical, Op::ShiftRightLogical], [0, 1])
        }
        "fshr" => {
            *body == funnel_shift(bits, [Op::ShiftRightLogical, Op::ShiftLeftLogical], [1, 0])
        }
        "umul_with_overflow" => *body == multiplication_with_overflow(),
        _ => false,
    };
    is_known.then_some(Helper::Arithmetic)
}

/// Shifts one parameter by the amount, and the other in the opposite direction by the rest.
fn funnel_shift(bits: u64, shifts: [Op; 2], params: [usize; 2]) -> Listing {
    vec![
        (Op::Label, vec![]),
        (Op::UMod, vec![Param(2), Number(bits)]),
        (shifts[0], vec![Param(params[0]), Line(1)]),
        (Op::ISub, vec![Number(bits), Line(1)]),
        (shifts[1], vec![Param(params[1]), Line(3)]),
        (Op::BitwiseOr, vec![Line(2), Line(4)]),
        (Op::ReturnValue, vec![Line(5)]),
    ]
}

/// The reference's body for `llvm.umul.with.overflow`. Its flag is wrong, so the stored modules
/// that hold it get their author's meaning only from the intrinsic.
fn multiplication_with_overflow() -> Listing {
    vec![
        (Op::Label, vec![]),
        (Op::IMul, vec![Param(0), Param(1)]),
        (Op::UDiv, vec![Line(1), Param(0)]),
        (Op::INotEqual, vec![Param(0), Line(2)]),
        (Op::CompositeInsert, vec![Line(1), Undefined, Number(0)]),
        (Op::CompositeInsert, vec![Line(3), Line(4), Number(1)]),
        (Op::ReturnValue, vec![Line(5)]),
    ]
}

/// A loop that stores one byte at a time. A counter narrower than 32 bits is widened to an index.
fn memset(is_volatile: bool, widens: bool) -> Listing {
    let (destination, byte, length) = (Param(0), Param(1), Param(2));
    let (entry, is_empty, header, counter) = (Line(0), Line(1), Line(3), Line(4));
    let line = |position: usize| Line(position + usize::from(widens));
    let (index, address, next, goes_on, exit) = (line(4), line(5), line(7), line(8), line(10));
    let volatile = if is_volatile { memory_access::VOLATILE } else { 0 };
    let access = Number((memory_access::ALIGNED | volatile).into());
    let mut body = vec![
        (Op::Label, vec![]),
        (Op::IEqual, vec![Number(0), length]),
        (Op::BranchConditional, vec![is_empty, exit, header]),
        (Op::Label, vec![]),
        (Op::Phi, vec![Number(0), entry, next, header]),
    ];
    if widens {
        body.push((Op::UConvert, vec![counter]));
    }
    body.extend([
        (Op::InBoundsPtrAccessChain, vec![destination, index]),
        (Op::Store, vec![address, byte, access, Number(1)]),
        (Op::IAdd, vec![counter, Number(1)]),
        (Op::ULessThan, vec![next, length]),
        (Op::BranchConditional, vec![goes_on, header, exit]),
        (Op::Label, vec![]),
        (Op::Return, vec![]),
    ]);
    body
}

/// Producers order the shifts and masks of a byte swap differently, so the body is run. Shifts,
/// masks and `or` move each bit on its own: a body that is right for each bit is right for all.
fn swaps_bytes(body: &Listing, bits: u64) -> bool {
    let swapped = |value: u64| value.swap_bytes() >> (64 - bits);
    matches!(bits, 16 | 32 | 64)
        && (0..bits).all(|bit| move_bits(body, bits, 1 << bit) == Some(swapped(1 << bit)))
}

/// What a body returns for an argument, if it only shifts by constants, masks and joins.
fn move_bits(body: &Listing, bits: u64, argument: u64) -> Option<u64> {
    let [(Op::Label, _), steps @ .., (Op::ReturnValue, returned)] = &body[..] else { return None };
    // By line. The label has no value.
    let mut results = vec![None];
    let value = |results: &[Option<u64>], operand| match operand {
        Param(0) => Some(argument),
        Line(position) => *results.get(position)?,
        _ => None,
    };
    for (op, operands) in steps {
        let &[left, right] = &operands[..] else { return None };
        let left = value(&results, left)?;
        let result = match (*op, right) {
            (Op::ShiftLeftLogical, Number(amount)) if amount < bits => left << amount,
            (Op::ShiftRightLogical, Number(amount)) if amount < bits => left >> amount,
            (Op::BitwiseAnd, Number(mask)) => left & mask,
            (Op::BitwiseOr, _) => left | value(&results, right)?,
            _ => return None,
        };
        results.push(Some(result & u64::MAX >> (64 - bits)));
    }
    value(&results, *returned.first()?)
}
