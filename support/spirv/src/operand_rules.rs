//! What the instructions of extensions ask of their operands, beyond the grammar. Few validators
//! know these rules, so they are checked on writing and on reading.

use error::{Error, Kind, Result};

use crate::{AddressingModel, Id, Index, Inst, Module, Op, Scope, StorageClass};

/// A kind of element that an instruction takes: the opcode of its type, its widths, its name.
type Elements = (Op, &'static [u32], &'static str);

const FLOAT: Elements = (Op::TypeFloat, &[32], "floating-point 32-bit");
const SHORT: Elements = (Op::TypeInt, &[16], "integer 16-bit");
const HALF_OR_FLOAT: Elements = (Op::TypeFloat, &[16, 32], "floating-point 16-bit or 32-bit");

/// The use of a cooperative matrix that has the highest number.
const ACCUMULATOR: u32 = 2;

impl Module {
    /// Applies the rules to a module from outside. Without an extension, none applies.
    pub(crate) fn check_operand_rules(&self) -> Result<()> {
        if !self.head().any(|inst| inst.op() == Op::Extension) {
            return Ok(());
        }
        let index = Index::unchecked(self);
        self.instructions()
            .try_for_each(|inst| check(&index, inst).map_err(|error| error.at_word(inst.offset())))
    }
}

#[inline]
pub(crate) fn check(index: &Index<'_>, inst: Inst<'_>) -> Result<()> {
    if inst.op() < Op::TypeCooperativeMatrixKHR {
        return Ok(());
    }
    Rules { index, inst }.broken().map_or(Ok(()), |rule| Err(violation(inst.op(), &rule)))
}

pub(crate) fn violation(op: Op, rule: &str) -> Error {
    Error::new(Kind::InvalidInstruction, format!("Op{op}\n{rule}"))
}

struct Rules<'a, 'm> {
    index: &'a Index<'m>,
    inst: Inst<'a>,
}

/// The first rule that does not hold.
fn first<const N: usize>(rules: [(bool, &str); N]) -> Option<String> {
    rules.into_iter().find(|(holds, _)| !holds).map(|(_, rule)| rule.to_owned())
}

impl<'m> Rules<'_, 'm> {
    /// An operand that is not defined breaks no rule here: the index reports it.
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
            (Op::TypeCooperativeMatrixKHR, &[_, scope, _, _, role]) => first([
                (self.is_at_most(scope, Scope::Invocation.0), "Unsupported Scope parameter"),
                (
                    self.is_at_most(role, ACCUMULATOR),
                    "Incorrect Use parameter, should be MatrixA, MatrixB or Accumulator",
                ),
            ]),
            (Op::TaskSequenceCreateINTEL, &[function, pipeline, cluster, get, put]) => first([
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
            ]),
            _ => None,
        }
    }

    fn result(&self) -> Option<Inst<'m>> {
        self.index.def(self.inst.result_type()?)
    }

    fn operand_type(&self, position: usize) -> Option<Inst<'m>> {
        self.index.type_of(Id(self.inst.operand(position)?))
    }

    /// A constant that is specialised later may be anything.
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

    fn lanewise(&self, from: Elements, to: Elements) -> Option<String> {
        let (result, result_shape) = self.split(self.result()?)?;
        let (input, input_shape) = self.split(self.operand_type(0)?)?;
        for (side, ty, (op, widths, name)) in [("Result", result, to), ("Input", input, from)] {
            if ty.op() != op || !widths.contains(&ty.operand(0)?) {
                return Some(format!("{side} value must be a scalar or vector of {name} type"));
            }
        }
        let rule = "Input type must have the same number of components as result type";
        first([(result_shape.iter().take(3).eq(input_shape.iter().take(3)), rule)])
    }

    fn bitwise_function(&self) -> Option<String> {
        let result = self.result()?;
        let is_like_result =
            |position| self.operand_type(position).and_then(Inst::result) == result.result();
        let table = self.index.def(Id(self.inst.operand(3)?))?;
        first([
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
        let (model, handle) = (AddressingModel(model.operand(0)?), self.operand_type(0)?);
        if !is_int(handle, if model == AddressingModel::Physical32 { 32 } else { 64 }) {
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
        let is_pointer = matches!(pointer.op(), Op::TypePointer | Op::TypeUntypedPointerKHR);
        first([
            (is_pointer, "Ptr must be a pointer"),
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
