//! Divides an instruction's words into operands, by the grammar.

use smallvec::SmallVec;

use crate::grammar::{OperandKind, Operands, Quantifier};
use crate::module::string_words;
use crate::{Inst, Op};

/// An extended instruction set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InstructionSet {
    /// `OpenCL.std`.
    OpenCl,
    /// `SPIRV.debug` or `OpenCL.DebugInfo.100`.
    Debug,
    /// `NonSemantic.Shader.DebugInfo.100` or `.200`.
    ShaderDebug,
    /// `NonSemantic.AuxData`.
    AuxData,
    /// Any other set that may be ignored.
    OtherNonSemantic,
}

impl InstructionSet {
    /// The set that an `OpExtInstImport` of this name imports.
    pub fn from_name(name: &str) -> Option<Self> {
        Some(match name {
            "OpenCL.std" => Self::OpenCl,
            "SPIRV.debug" | "OpenCL.DebugInfo.100" => Self::Debug,
            "NonSemantic.Shader.DebugInfo.100" | "NonSemantic.Shader.DebugInfo.200" => {
                Self::ShaderDebug
            }
            "NonSemantic.AuxData" => Self::AuxData,
            _ if name.starts_with("NonSemantic.") => Self::OtherNonSemantic,
            _ => return None,
        })
    }

    /// The table of its instructions.
    pub(crate) fn kind(self) -> OperandKind {
        match self {
            Self::OpenCl => OperandKind::ClOp,
            Self::Debug => OperandKind::DebugOp,
            Self::ShaderDebug => OperandKind::ShaderDebugOp,
            Self::AuxData => OperandKind::AuxDataOp,
            Self::OtherNonSemantic => OperandKind::UnknownOp,
        }
    }
}

/// What the rest of the module says about an instruction's operands.
#[derive(Clone, Copy, Default)]
pub(crate) struct Context {
    /// The set of an `OpExtInst`. Without one, its arguments count as literals.
    pub set: Option<InstructionSet>,
    /// The words in each case value of an `OpSwitch`.
    pub case_words: usize,
}

/// One operand: never a pair, and never empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Operand<'a> {
    /// What the grammar says the operand is.
    pub kind: OperandKind,
    /// Its words: one, but for strings and wide numbers.
    pub words: &'a [u32],
}

/// The operands that an instruction still expects. Readers and writers of every form share it.
pub struct Expected {
    /// The parameters that earlier operands call for, as a stack. They come before `rest`.
    pending: SmallVec<[(OperandKind, Quantifier); 16]>,
    /// The instruction's own operands that are still to come.
    rest: Operands,
    set: Option<InstructionSet>,
}

impl Expected {
    /// The operands after the result type and the result.
    #[inline]
    pub fn of(op: Op, set: Option<InstructionSet>) -> Self {
        let rest = match op {
            // The grammar lists plain literals, but they are a mask and its parameters.
            Op::LoopControlINTEL => &[(OperandKind::LoopControl, Quantifier::ZeroOrOne)],
            _ => op.grammar().map_or(&[][..], |grammar| grammar.operands),
        };
        Self { pending: SmallVec::new(), rest, set }
    }

    /// The operands of an extended instruction.
    pub fn of_operands(rest: Operands) -> Self {
        Self { pending: SmallVec::new(), rest, set: None }
    }

    /// The kind of the next operand. Any beyond the grammar's count as literals, since producers
    /// add some.
    #[inline]
    pub fn next_kind(&mut self) -> OperandKind {
        use OperandKind::*;
        let kind = match (self.pending.last(), self.rest) {
            (Some(&(kind, Quantifier::ZeroOrMore)), _)
            | (None, &[(kind, Quantifier::ZeroOrMore), ..]) => kind,
            (Some(&(kind, _)), _) => {
                self.pending.pop();
                kind
            }
            (None, &[(kind, _), ref rest @ ..]) => {
                self.rest = rest;
                kind
            }
            (None, []) => LiteralInteger,
        };
        let (first, second) = match kind {
            PairIdRefIdRef => (IdRef, IdRef),
            PairIdRefLiteralInteger => (IdRef, LiteralInteger),
            PairLiteralIntegerIdRef => (LiteralContextDependentNumber, IdRef),
            LiteralExtInstInteger => return self.set.map_or(kind, InstructionSet::kind),
            _ => return kind,
        };
        self.pending.push((second, Quantifier::One));
        first
    }

    /// Takes note of the value of the operand just read, which decides what follows.
    pub fn saw(&mut self, kind: OperandKind, value: u32) {
        use OperandKind::*;
        match kind {
            LiteralInteger | LiteralString | LiteralContextDependentNumber | IdRef => {}
            LiteralSpecConstantOpInteger => self.rest = Op.operands(value),
            LiteralExtInstInteger | ClOp | DebugOp => self.rest = kind.operands(value),
            // The arguments of non-semantic instructions are all ids.
            ShaderDebugOp | AuxDataOp | UnknownOp => {}
            CountedPairs => {
                let count = (value as usize).min(crate::module::MAX_WORD_COUNT);
                self.pending
                    .extend(std::iter::repeat_n((PairIdRefLiteralInteger, Quantifier::One), count));
            }
            _ if !kind.has_parameters() => {}
            _ if !kind.is_mask() => {
                for &parameter in kind.operands(value).iter().rev() {
                    self.pending.push(parameter);
                }
            }
            _ if value == 0 => {}
            _ => {
                let start = self.pending.len();
                self.pending.extend(kind.parameters(value));
                self.pending[start..].reverse();
            }
        }
    }

    /// Whether the instruction must end here.
    pub(crate) fn is_exhausted(&self) -> bool {
        self.pending.is_empty() && self.rest.is_empty()
    }

    /// Whether the instruction may end here.
    #[inline]
    pub fn is_satisfied(&self) -> bool {
        self.pending.iter().chain(self.rest).all(|&(_, quantifier)| quantifier != Quantifier::One)
    }
}

impl<'a> Inst<'a> {
    /// Visits the operands after the result type and the result, and says whether all that the
    /// grammar requires are there.
    #[inline]
    pub(crate) fn walk(self, context: Context, mut visit: impl FnMut(Operand<'a>)) -> bool {
        let mut expected = Expected::of(self.op(), context.set);
        let mut rest = self.operands();
        while let Some(&first) = rest.first() {
            let kind = expected.next_kind();
            let length = match kind {
                OperandKind::IdRef => 1,
                OperandKind::LiteralString => string_words(rest).unwrap_or(usize::MAX),
                OperandKind::LiteralContextDependentNumber if self.op() == Op::Switch => {
                    context.case_words.max(1)
                }
                OperandKind::LiteralContextDependentNumber => rest.len(),
                _ => {
                    expected.saw(kind, first);
                    1
                }
            };
            let Some((words, after)) = rest.split_at_checked(length) else { return false };
            visit(Operand { kind, words });
            rest = after;
        }
        expected.is_satisfied()
    }
}
