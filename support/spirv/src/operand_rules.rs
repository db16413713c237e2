//! What the instructions of extensions ask of their operands, beyond the grammar. Few validators
//! know these rules, so they are checked on writing and on reading.

use error::{Error, Kind, Result};

use crate::{AddressingModel, Id, Index, Inst, Module, Op, Scope, StorageClass};

/// The elements that an instruction takes or gives.
#[derive(Clone, Copy)]
struct Elements {
    /// The opcode of their type.
    op: Op,
    widths: &'static [u32],
    /// What an error calls them.
    name: &'static str,
}

const FLOAT: Elements =
    Elements { op: Op::TypeFloat, widths: &[32], name: "floating-point 32-bit" };
const SHORT: Elements = Elements { op: Op::TypeInt, widths: &[16], name: "integer 16-bit" };
const HALF_OR_FLOAT: Elements =
    Elements { op: Op::TypeFloat, widths: &[16, 32], name: "floating-point 16-bit or 32-bit" };

/// `MatrixAccumulatorKHR`, the highest value of a cooperative matrix's `Use`.
const ACCUMULATOR: u32 = 2;

impl Module {
    /// Applies the rules to a module from outside. Without an extension, none applies.
    pub(crate) fn check_operand_rules(&self) -> Result<()> {
        if !self.head().any(|inst| inst.op() == Op::Extension) {
            return Ok(());
        }
        let index = Index::unchecked(self);
        for inst in self.instructions() {
            check(&index, inst).map_err(|error| error.at_word(inst.offset()))?;
        }
        Ok(())
    }
}

/// Applies the rules to one instruction.
#[inline]
pub(crate) fn check(index: &Index<'_>, inst: Inst<'_>) -> Result<()> {
    match (Rules { index, inst }).broken() {
        Some(rule) => Err(violation(inst.op(), &rule)),
        None => Ok(()),
    }
}

/// The error for an instruction that breaks a rule.
pub(crate) fn violation(op: Op, rule: &str) -> Error {
    Error::new(Kind::InvalidInstruction, format!("Op{op}\n{rule}"))
}

struct Rules<'a, 'm> {
    index: &'a Index<'m>,
    inst: Inst<'a>,
}

/// The first rule that does not hold.
fn first_broken<const N: usize>(rules: [(bool, &str); N]) -> Option<String> {
    rules.into_iter().find(|(holds, _)| !holds).map(|(_, rule)| rule.to_owned())
}

impl<'m> Rules<'_, 'm> {
    /// The text of the first rule that the instruction breaks. An operand that is not defined
    /// breaks no rule here: the index reports it.
    #[inline]
    fn broken(&self) -> Option<String> {
        match (self.inst.op(), self.inst.operands()) {
            (Op::ConvertFToBF16INTEL, _) => self.lanewise(FLOAT, SHORT),
            (Op::ConvertBF16ToFINTEL, _) => self.lanewise(SHORT, FLOAT),
            (Op::RoundFToTF32INTEL, _) => self.lanewise(FLOAT, FLOAT),
            (Op::FSigmoidINTEL, _) => self.lanewise(HALF_OR_FLOAT, HALF_OR_FLOAT),
            (Op::BitwiseFunctionINTEL, _) => self.bitwise_function(),
            (Op::ConvertHandleToImageINTEL, _) => self.bindless(Op::TypeImage),
            (Op::ConvertHandleToSamplerINTEL, _) => self.bindless(Op::TypeSampler),
            (Op::ConvertHandleToSampledImageINTEL, _) => self.bindless(Op::TypeSampledImage),
            (Op::SubgroupBlockPrefetchINTEL, _) => self.prefetch(),
            (Op::TypeCooperativeMatrixKHR, &[_, scope, _, _, role]) => first_broken([
                (self.is_at_most(scope, Scope::Invocation.0), "Unsupported Scope parameter"),
                (
                    self.is_at_most(role, ACCUMULATOR),
                    "Incorrect Use parameter, should be MatrixA, MatrixB or Accumulator",
                ),
            ]),
            (Op::TaskSequenceCreateINTEL, &[function, pipeline, cluster, get, put]) => {
                first_broken([
                    (
                        self.index.def(Id(function))?.op() == Op::Function,
                        "First argument is expected to be a function.",
                    ),
                    (
                        pipeline.cast_signed() >= -1,
                        "Pipeline must be a 32 bit integer with the value bigger or equal to -1.",
                    ),
                    (
                        (-1..=1).contains(&cluster.cast_signed()),
                        "ClusterMode valid values are -1, 0, 1.",
                    ),
                    (get.cast_signed() >= 0, "GetCapacity must be an unsigned 32-bit integer."),
                    (put.cast_signed() >= 0, "AsyncCapacity must be an unsigned 32-bit integer."),
                ])
            }
            _ => None,
        }
    }

    fn result(&self) -> Option<Inst<'m>> {
        self.index.def(self.inst.result_type()?)
    }

    fn operand_type(&self, position: usize) -> Option<Inst<'m>> {
        self.index.type_of(Id(self.inst.operand(position)?))
    }

    /// Whether a constant is within a limit. A specialisation constant always passes.
    fn is_at_most(&self, id: u32, limit: u32) -> bool {
        let constant = self.index.def(Id(id)).filter(|def| def.op() == Op::Constant);
        constant.and_then(|def| def.operand(0)).is_none_or(|value| value <= limit)
    }

    /// The element type, and the operands that give the shape.
    fn split(&self, ty: Inst<'m>) -> Option<(Inst<'m>, &'m [u32])> {
        match (ty.op(), ty.operands()) {
            (Op::TypeVector | Op::TypeCooperativeMatrixKHR, [element, shape @ ..]) => {
                Some((self.index.def(Id(*element))?, shape))
            }
            _ => Some((ty, &[])),
        }
    }

    /// The rules of an instruction that maps each lane of its operand to a lane of its result.
    fn lanewise(&self, from: Elements, to: Elements) -> Option<String> {
        let (result, result_shape) = self.split(self.result()?)?;
        let (input, input_shape) = self.split(self.operand_type(0)?)?;
        for (side, ty, Elements { op, widths, name }) in
            [("Result", result, to), ("Input", input, from)]
        {
            if ty.op() != op || !widths.contains(&ty.operand(0)?) {
                return Some(format!("{side} value must be a scalar or vector of {name} type"));
            }
        }
        let rule = "Input type must have the same number of components as result type";
        // A matrix's shape is its scope, rows and columns. Its use, which comes fourth, may differ.
        let has_same_shape = result_shape.iter().take(3).eq(input_shape.iter().take(3));
        first_broken([(has_same_shape, rule)])
    }

    fn bitwise_function(&self) -> Option<String> {
        let result = self.result()?;
        let is_like_result =
            |position| self.operand_type(position).and_then(Inst::result) == result.result();
        let table = self.index.def(Id(self.inst.operand(3)?))?;
        first_broken([
            (
                self.split(result)?.0.op() == Op::TypeInt,
                "Result type must be an integer scalar or vector.",
            ),
            ((0..3).all(is_like_result), "A, B and C must have the result type."),
            (
                table.op().section() == crate::Section::Global && is_int(self.operand_type(3)?, 32),
                "LUTIndex must be a 32-bit scalar integer constant.",
            ),
        ])
    }

    fn bindless(&self, result: Op) -> Option<String> {
        let model = self.index.module().head().find(|inst| inst.op() == Op::MemoryModel)?;
        let model = AddressingModel(model.operand(0)?);
        let handle = self.operand_type(0)?;
        let pointer_width = if model == AddressingModel::Physical32 { 32 } else { 64 };
        if !is_int(handle, pointer_width) {
            let size = handle.operand(0).filter(|_| handle.op() == Op::TypeInt).unwrap_or(0);
            return Some(format!(
                "Parameter value must be a 32-bit scalar in case of Physical32 addressing model or \
                 a 64-bit scalar in case of Physical64 addressing model\n\
                 Type size: {size}\nAddressing model: {model}"
            ));
        }
        (self.result()?.op() != result).then(|| format!("The result type must be Op{result}"))
    }

    fn prefetch(&self) -> Option<String> {
        let pointer = self.operand_type(0)?;

        first_broken([
            (pointer.op().is_pointer_type(), "Ptr must be a pointer"),
            (
                pointer.operand(0) == Some(StorageClass::CrossWorkgroup.0),
                "Ptr must be in CrossWorkgroup storage class",
            ),
            (is_int(self.operand_type(1)?, 32), "NumBytes must be a 32-bit integer scalar"),
        ])
    }
}

fn is_int(ty: Inst<'_>, width: u32) -> bool {
    ty.op() == Op::TypeInt && ty.operand(0) == Some(width)
}
