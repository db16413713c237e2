//! The scan of a module, with the rules for needs that depend on types and constants.

use error::{Error, Kind, Result};
use rustc_hash::FxHashSet;

use super::{Need, Needs};
use crate::operands::Context;
use crate::{
    Capability as C, Decoration, Dim, ExecutionMode, Extension, FPEncoding, GroupOperation, Id,
    Index, Inst, InstructionSet, Module, Op, OperandKind, Scope, Section, Version, image_operands,
    string,
};

/// The bits of a matrix multiplication's operands that mark 8-bit and 4-bit floats.
const MATRIX_FLOAT8: u32 = 0x3_c000;
const MATRIX_FLOAT4: u32 = 0xc_0000;

/// The element type of a value.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Scalar {
    Int(u32),
    Float(u32),
    Encoded(FPEncoding),
    Other,
}

const BFLOAT: Scalar = Scalar::Encoded(FPEncoding::BFloat16KHR);

struct Scan<'a> {
    needs: &'a mut Needs,
    index: Index<'a>,
    /// For each opcode seen so far, whether it has operands with needs of their own.
    ops: Vec<Option<bool>>,
    enumerants: FxHashSet<(OperandKind, u32)>,
    has_entry_point: bool,
    has_bfloat: bool,
    /// Whether there is a `half` type, and `Float16` is not yet known to be needed.
    has_half: bool,
}

impl Needs {
    /// Adds all that the instructions of a laid-out module need.
    pub fn scan(&mut self, module: &Module) -> Result<()> {
        let mut scan = Scan {
            needs: self,
            index: Index::unchecked(module),
            ops: Vec::new(),
            enumerants: FxHashSet::default(),
            has_entry_point: false,
            has_bfloat: false,
            has_half: false,
        };
        let mut function = None;
        for inst in module.instructions() {
            if inst.op() == Op::Function {
                function = inst.result();
            }
            scan.instruction(inst).map_err(|error| locate(error, module, inst, function))?;
        }
        if !scan.has_entry_point {
            scan.capability(C::Linkage)?;
        }
        scan.capability(C::Addresses)
    }
}

fn locate(error: Error, module: &Module, inst: Inst<'_>, function: Option<Id>) -> Error {
    let name = module.instructions().find_map(|inst| match (inst.op(), inst.words()) {
        (Op::EntryPoint, [_, id, name @ ..]) | (Op::Name, [id, name @ ..])
            if Some(Id(*id)) == function =>
        {
            Some(string(name).0)
        }
        _ => None,
    });
    let what = match (inst.op(), inst.operand(1)) {
        (Op::Decorate | Op::DecorateId, Some(value)) => {
            format!("the decoration {}", Decoration(value))
        }
        (Op::ExecutionMode, Some(value)) => format!("the execution mode {}", ExecutionMode(value)),
        (op, _) => format!("Op{op}"),
    };
    name.into_iter().fold(error.at_instruction(format!("needed by {what}")), Error::in_function)
}

impl<'a> Scan<'a> {
    fn capability(&mut self, capability: C) -> Result<()> {
        self.needs.add(Need::Capability(capability))
    }

    fn version(&mut self, version: Version) -> Result<()> {
        self.needs.add(Need::Version(version))
    }

    fn allows(&self, extension: Extension) -> bool {
        self.needs.target.allows(extension)
    }

    fn instruction(&mut self, inst: Inst<'a>) -> Result<()> {
        self.by_rule(inst)?;
        if self.has_half || self.has_bfloat {
            self.small_float_arithmetic(inst)?;
        }
        if !self.opcode(inst.op())? {
            return Ok(());
        }
        let mut result = Ok(());
        inst.walk(Context::default(), |operand| {
            if result.is_ok() && !operand.kind.entries().is_empty() {
                result = self.enumerant(operand.kind, operand.words[0]);
            }
        });
        result
    }

    /// Adds the needs of an opcode when it is first seen, and says whether its operands have any.
    fn opcode(&mut self, op: Op) -> Result<bool> {
        let slot = op.0 as usize;
        if let Some(&Some(known)) = self.ops.get(slot) {
            return Ok(known);
        }
        if !is_atomic(op) {
            self.enumerant(OperandKind::Op, op.0)?;
        }
        let operands = OperandKind::Op.operands(op.0);
        let has_enumerants = op == Op::LoopControlINTEL
            || operands.iter().any(|(kind, _)| !kind.entries().is_empty());
        self.ops.resize(self.ops.len().max(slot + 1), None);
        Ok(*self.ops[slot].insert(has_enumerants))
    }

    fn enumerant(&mut self, kind: OperandKind, value: u32) -> Result<()> {
        if !self.enumerants.insert((kind, value)) {
            return Ok(());
        }
        match kind {
            OperandKind::Capability => self.capability(C(value)),
            // The grammar's capabilities for these are those of graphics.
            OperandKind::Dim | OperandKind::ImageFormat => Ok(()),
            OperandKind::ImageOperands if value & image_operands::MIN_LOD != 0 => Ok(()),
            OperandKind::MatrixMultiplyAccumulateOperands => [
                (MATRIX_FLOAT8, Extension::INTEL_subgroup_matrix_multiply_accumulate_float8),
                (MATRIX_FLOAT4, Extension::INTEL_subgroup_matrix_multiply_accumulate_float4),
            ]
            .into_iter()
            .filter(|(bits, _)| value & bits != 0)
            .try_for_each(|(_, extension)| self.needs.add(Need::Extension(extension))),
            _ => kind
                .parts(value)
                .flat_map(|entry| Need::of(kind, entry))
                .try_for_each(|need| self.needs.add(need)),
        }
    }

    fn by_rule(&mut self, inst: Inst<'a>) -> Result<()> {
        match (inst.op(), inst.operands()) {
            (Op::Extension, name) => self.declared_extension(&string(name).0),
            (Op::ExtInstImport, name) if string(name).0.starts_with("NonSemantic.") => {
                self.non_semantic()
            }
            (Op::EntryPoint, _) => {
                self.has_entry_point = true;
                Ok(())
            }
            (Op::ExecutionMode, &[_, mode, ..]) => self.mode(ExecutionMode(mode)),
            (Op::Decorate, &[target, decoration, ..]) => {
                self.decoration(Id(target), Decoration(decoration))
            }
            (Op::DecorateId, _) if self.needs.target.max_version >= Version::V1_2 => {
                self.version(Version::V1_2)
            }
            (Op::TypeInt, &[width, ..]) => self.integer(width),
            (Op::TypeFloat, _) => self.float(inst),
            (Op::TypeVector, &[element, count]) => self.vector(Id(element), count),
            (Op::TypeImage, operands) => self.image(operands),
            (Op::TypeCooperativeMatrixKHR, _) => self.matrix(inst),
            (Op::SpecConstantOp, &[op, ..]) => self.spec_constant_op(Op(op)),
            (Op::CopyMemory | Op::CopyMemorySized, _) => self.copy(inst),
            (Op::Select, &[condition, ..]) => self.select(inst, Id(condition)),
            (Op::ImageSampleExplicitLod, &[_, _, mask, lod, ..]) => {
                self.level_of_detail(mask, Id(lod))
            }
            (Op::ImageRead, &[_, _, mask, lod, ..])
            | (Op::ImageWrite, &[_, _, _, mask, lod, ..]) => self.level_of_detail(mask, Id(lod)),
            (Op::ControlBarrier, &[scope, ..]) => self.barrier(Id(scope)),
            (Op::GroupNonUniformBroadcast, &[_, _, lane]) if self.constant(Id(lane)).is_none() => {
                self.version(Version::V1_5)
            }
            (Op::Dot, _) if self.result_scalar(inst) == BFLOAT => {
                self.capability(C::BFloat16DotProductKHR)
            }
            (Op::ConvertFToBF16INTEL | Op::ConvertBF16ToFINTEL, _) => {
                self.on_matrix(inst, C::CooperativeMatrixBFloat16ComponentTypeINTEL)
            }
            (Op::RoundFToTF32INTEL, _) => {
                self.on_matrix(inst, C::CooperativeMatrixTF32ComponentTypeINTEL)
            }
            (op, &[vector, ..]) if (Op::SDot..=Op::SUDotAccSat).contains(&op) => {
                self.dot_product(Id(vector))
            }
            (op, &[_, operation, ..])
                if (Op::GroupNonUniformIAdd..=Op::GroupNonUniformLogicalXor).contains(&op) =>
            {
                self.group_operation(GroupOperation(operation))
            }
            (op, _) if is_atomic(op) => self.atomic(inst),
            _ => Ok(()),
        }
    }

    /// The element of a vector or matrix type, or the type itself.
    fn scalar(&self, ty: Option<Inst<'a>>) -> Scalar {
        let element = ty.and_then(|ty| match ty.op() {
            Op::TypeVector | Op::TypeCooperativeMatrixKHR => self.index.def(Id(ty.operand(0)?)),
            _ => Some(ty),
        });
        match element.map(|ty| (ty.op(), ty.operands())) {
            Some((Op::TypeInt, &[width, ..])) => Scalar::Int(width),
            Some((Op::TypeFloat, &[width])) => Scalar::Float(width),
            Some((Op::TypeFloat, &[_, encoding])) => Scalar::Encoded(FPEncoding(encoding)),
            _ => Scalar::Other,
        }
    }

    fn result_type(&self, inst: Inst<'a>) -> Option<Inst<'a>> {
        self.index.def(inst.result_type()?)
    }

    fn result_scalar(&self, inst: Inst<'a>) -> Scalar {
        self.scalar(self.result_type(inst))
    }

    /// The low word of a scalar constant.
    fn constant(&self, id: Id) -> Option<u32> {
        let def = self.index.def(id)?;
        match def.op() {
            Op::Constant => def.operand(0),
            Op::ConstantNull => Some(0),
            _ => None,
        }
    }

    fn declared_extension(&mut self, name: &str) -> Result<()> {
        let extension =
            Extension::from_name(name).ok_or_else(|| Error::new(Kind::RequiresExtension, name))?;
        self.needs.add(Need::Extension(extension))
    }

    fn non_semantic(&mut self) -> Result<()> {
        self.needs.add(Need::Extension(Extension::KHR_non_semantic_info))
    }

    fn mode(&mut self, mode: ExecutionMode) -> Result<()> {
        let is_lifetime = matches!(mode, ExecutionMode::Initializer | ExecutionMode::Finalizer);
        if is_lifetime && self.needs.target.max_version < Version::V1_1 {
            return Err(Error::new(Kind::Requires1_1, "Initializer/Finalizer Execution Mode"));
        }
        Ok(())
    }

    fn decoration(&mut self, target: Id, decoration: Decoration) -> Result<()> {
        let op = || self.index.def(target).map(Inst::op);
        match decoration {
            Decoration::FPRoundingMode
                if op() == Some(Op::FDiv) && self.allows(Extension::INTEL_rounded_divide_sqrt) =>
            {
                self.capability(C::RoundedDivideSqrtINTEL)
            }
            _ => Ok(()),
        }
    }

    fn integer(&mut self, width: u32) -> Result<()> {
        self.capability(match width {
            32 => return Ok(()),
            8 => C::Int8,
            16 => C::Int16,
            64 => C::Int64,
            4 if self.allows(Extension::INTEL_int4) => C::Int4TypeINTEL,
            _ => C::ArbitraryPrecisionIntegersINTEL,
        })
    }

    fn float(&mut self, ty: Inst<'a>) -> Result<()> {
        match self.scalar(Some(ty)) {
            Scalar::Float(16) => {
                self.has_half = true;
                let mut head = self
                    .index
                    .module()
                    .instructions()
                    .take_while(|inst| inst.op().section() <= Section::Source);
                if head.any(|inst| {
                    inst.op() == Op::SourceExtension && string(inst.words()).0 == "cl_khr_fp16"
                }) {
                    self.capability(C::Float16)?;
                }
                self.capability(C::Float16Buffer)
            }
            Scalar::Float(64) => self.capability(C::Float64),
            scalar => {
                self.has_bfloat |= scalar == BFLOAT;
                Ok(())
            }
        }
    }

    /// `Float16Buffer` and `BFloat16TypeKHR` allow storage and conversion only.
    fn small_float_arithmetic(&mut self, inst: Inst<'a>) -> Result<()> {
        let within = |first, last| (first..=last).contains(&inst.op());
        let ty = match inst.op() {
            Op::ExtInst
                if inst.operand(0).and_then(|set| self.index.set(Id(set)))
                    == Some(InstructionSet::OpenCl) =>
            {
                let is_load = inst
                    .operand(1)
                    .and_then(|op| crate::ClOp(op).name())
                    .is_some_and(|name| name.starts_with("vload"));
                self.result_type(inst).filter(|_| !is_load)
            }
            Op::FmaKHR => self.result_type(inst),
            _ if within(Op::FNegate, Op::VectorTimesScalar) => self.result_type(inst),
            _ if within(Op::IsNan, Op::Unordered)
                || within(Op::FOrdEqual, Op::FUnordGreaterThanEqual) =>
            {
                inst.operand(0).and_then(|value| self.index.type_of(Id(value)))
            }
            _ => None,
        };
        match self.scalar(ty.filter(|ty| ty.op() != Op::TypeCooperativeMatrixKHR)) {
            Scalar::Float(16) => {
                self.has_half = false;
                self.capability(C::Float16)
            }
            BFLOAT => self.capability(C::BFloat16ArithmeticINTEL),
            _ => Ok(()),
        }
    }

    fn vector(&mut self, element: Id, count: u32) -> Result<()> {
        if self
            .index
            .def(element)
            .is_some_and(|ty| matches!(ty.op(), Op::TypePointer | Op::TypeUntypedPointerKHR))
        {
            self.capability(C::MaskedGatherScatterINTEL)?;
        }
        let computes = self.needs.capabilities.contains(&C::VectorComputeINTEL);
        match count {
            2..=4 => Ok(()),
            8 | 16 => self.capability(C::Vector16),
            _ if self.allows(Extension::EXT_long_vector) && !computes => {
                self.capability(C::LongVectorEXT)
            }
            _ if self.allows(Extension::INTEL_vector_compute) => self.capability(C::VectorAnyINTEL),
            _ => {
                let (first, second) = (Extension::EXT_long_vector, Extension::INTEL_vector_compute);
                Err(Error::new(Kind::RequiresExtension, format!("{first} or {second}"))
                    .needing(first.name()))
            }
        }
    }

    fn image(&mut self, operands: &[u32]) -> Result<()> {
        let &[_, dim, _, _, multisampled, _, _, ref access @ ..] = operands else { return Ok(()) };
        let rules = [
            (true, C::ImageBasic),
            (dim == Dim::Dim1D.0, C::Sampled1D),
            (dim == Dim::DimBuffer.0, C::SampledBuffer),
            (access == [crate::AccessQualifier::ReadWrite.0], C::ImageReadWrite),
            (multisampled != 0, C::ImageMipmap),
        ];
        rules.into_iter().filter(|rule| rule.0).try_for_each(|rule| self.capability(rule.1))
    }

    fn level_of_detail(&mut self, mask: u32, level: Id) -> Result<()> {
        let is_mipmapped = mask & image_operands::GRAD != 0
            || mask & image_operands::LOD != 0 && self.constant(level) != Some(0);
        if is_mipmapped { self.capability(C::ImageMipmap) } else { Ok(()) }
    }

    fn matrix(&mut self, ty: Inst<'a>) -> Result<()> {
        self.capability(match self.scalar(Some(ty)) {
            BFLOAT => C::BFloat16CooperativeMatrixKHR,
            Scalar::Int(4) if self.allows(Extension::INTEL_int4) => C::Int4CooperativeMatrixINTEL,
            Scalar::Encoded(FPEncoding::Float8E4M3EXT | FPEncoding::Float8E5M2EXT) => {
                C::Float8CooperativeMatrixEXT
            }
            Scalar::Encoded(FPEncoding::Float4E2M1INTEL) => C::Float4E2M1CooperativeMatrixINTEL,
            _ => return Ok(()),
        })
    }

    fn on_matrix(&mut self, inst: Inst<'a>, capability: C) -> Result<()> {
        match self.result_type(inst).map(Inst::op) {
            Some(Op::TypeCooperativeMatrixKHR) => self.capability(capability),
            _ => Ok(()),
        }
    }

    fn spec_constant_op(&mut self, op: Op) -> Result<()> {
        self.enumerant(OperandKind::Op, op.0)
    }

    fn copy(&mut self, inst: Inst<'a>) -> Result<()> {
        let mut masks = 0;
        inst.walk(Context::default(), |operand| {
            masks += usize::from(operand.kind == OperandKind::MemoryAccess)
        });
        if masks > 1 { self.version(Version::V1_4) } else { Ok(()) }
    }

    /// One condition may choose between composites only since 1.4.
    fn select(&mut self, inst: Inst<'a>, condition: Id) -> Result<()> {
        let is_composite = self
            .result_type(inst)
            .is_some_and(|ty| matches!(ty.op(), Op::TypeVector | Op::TypeArray | Op::TypeStruct));
        match is_composite
            && self.index.type_of(condition).is_some_and(|ty| ty.op() == Op::TypeBool)
        {
            true => self.version(Version::V1_4),
            false => Ok(()),
        }
    }

    fn barrier(&mut self, scope: Id) -> Result<()> {
        let may_span_device = self.constant(scope).is_none_or(|scope| scope == Scope::Device.0);
        match may_span_device && self.allows(Extension::INTEL_device_barrier) {
            true => self.capability(C::DeviceBarrierINTEL),
            false => Ok(()),
        }
    }

    fn dot_product(&mut self, vector: Id) -> Result<()> {
        let ty = self.index.type_of(vector);
        self.capability(match ty.map(|ty| (ty.op(), ty.operand(1))) {
            Some((Op::TypeInt, _)) => C::DotProductInput4x8BitPacked,
            Some((_, Some(4))) if self.scalar(ty) == Scalar::Int(8) => C::DotProductInput4x8Bit,
            _ => C::DotProductInputAll,
        })
    }

    fn group_operation(&mut self, operation: GroupOperation) -> Result<()> {
        match operation {
            GroupOperation::ClusteredReduce => self.capability(C::GroupNonUniformClustered),
            _ => Ok(()),
        }
    }

    fn atomic(&mut self, inst: Inst<'a>) -> Result<()> {
        let scalar = match inst.op() {
            Op::AtomicStore => {
                self.scalar(inst.operand(3).and_then(|value| self.index.type_of(Id(value))))
            }
            _ => self.result_scalar(inst),
        };
        let only_moves = (Op::AtomicLoad..=Op::AtomicCompareExchangeWeak).contains(&inst.op());
        if inst.op() == Op::AtomicFAddEXT {
            self.needs.add(Need::Extension(Extension::EXT_shader_atomic_float_add))?;
        }
        let capability = match (inst.op(), scalar) {
            (Op::AtomicFAddEXT, BFLOAT) => C::AtomicBFloat16AddINTEL,
            (Op::AtomicFAddEXT, Scalar::Float(16)) => C::AtomicFloat16AddEXT,
            (Op::AtomicFAddEXT, Scalar::Float(64)) => C::AtomicFloat64AddEXT,
            (Op::AtomicFAddEXT, _) => C::AtomicFloat32AddEXT,
            (Op::AtomicFMinEXT | Op::AtomicFMaxEXT, _) => {
                self.needs.add(Need::Extension(Extension::EXT_shader_atomic_float_min_max))?;
                match scalar {
                    BFLOAT => C::AtomicBFloat16MinMaxINTEL,
                    Scalar::Float(16) => C::AtomicFloat16MinMaxEXT,
                    Scalar::Float(64) => C::AtomicFloat64MinMaxEXT,
                    _ => C::AtomicFloat32MinMaxEXT,
                }
            }
            (_, BFLOAT) => C::AtomicBFloat16LoadStoreINTEL,
            (_, Scalar::Int(64)) => C::Int64Atomics,
            (_, Scalar::Int(16)) if !self.allows(Extension::INTEL_16bit_atomics) => return Ok(()),
            (_, Scalar::Int(16)) if only_moves => C::AtomicInt16CompareExchangeINTEL,
            (_, Scalar::Int(16)) => C::Int16AtomicsINTEL,
            _ => return Ok(()),
        };
        self.capability(capability)
    }
}

fn is_atomic(op: Op) -> bool {
    (Op::AtomicLoad..=Op::AtomicXor).contains(&op)
        || matches!(op, Op::AtomicFAddEXT | Op::AtomicFMinEXT | Op::AtomicFMaxEXT)
}
