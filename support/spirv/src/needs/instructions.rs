//! What instructions need because of their operands' types and values.

use error::{Error, Kind, Result};

use super::Need;
use super::scan::Scan;
use super::types::{BFLOAT, Scalar};
use crate::operand_rules::violation;
use crate::operands::Context;
use crate::{
    Capability as C, ClOp, Decoration, ExecutionMode, Extension, GroupOperation, Id, Inst,
    InstructionSet, Op, OperandKind, Scope, StorageClass, Version, image_operands, memory_access,
    string,
};

/// The number of `DebugTypePointer` in the sets for debug information.
const DEBUG_TYPE_POINTER: u32 = 3;

impl<'a> Scan<'a> {
    /// Adds the needs that the grammar does not give.
    pub(super) fn by_rule(&mut self, inst: Inst<'a>) -> Result<()> {
        match (inst.op(), inst.operands()) {
            (Op::Extension, name) => self.declared_extension(&string(name).0),
            (Op::ExtInstImport, name) if string(name).0.starts_with("NonSemantic.") => {
                self.needs.add(Need::Extension(Extension::KHR_non_semantic_info))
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
            (Op::SpecConstantOp, &[op, ..]) => self.enumerant(OperandKind::Op, op),
            (Op::CopyMemory | Op::CopyMemorySized, _) => self.copy(inst),
            (Op::Select, &[condition, ..]) => self.select(inst, Id(condition)),
            (Op::ImageWrite, &[_, _, _, mask, lod, ..]) => self.written_level(mask, Id(lod)),
            (Op::ExtInst, &[set, DEBUG_TYPE_POINTER, _, class, ..]) => {
                self.debug_pointer(Id(set), StorageClass(class))
            }
            (Op::PredicatedLoadINTEL | Op::PredicatedStoreINTEL, &[_, _, _, mask, ..])
                if mask & memory_access::VOLATILE != 0 =>
            {
                Err(violation(inst.op(), "A predicated access cannot be volatile"))
            }
            (Op::ControlBarrier, &[scope, ..]) => self.barrier(Id(scope)),
            (Op::GroupNonUniformBroadcast | Op::GroupNonUniformQuadBroadcast, &[_, _, lane])
                if self.constant(Id(lane)).is_none() =>
            {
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
            (op, &[vector, ..]) if op.is_dot_product() => self.dot_product(Id(vector)),
            (op, &[_, operation, ..]) if op.is_non_uniform_arithmetic() => {
                self.group_operation(GroupOperation(operation))
            }
            (Op::SubgroupMatrixMultiplyAccumulateINTEL, [_, _, _, _, mask @ ..])
            | (Op::SubgroupScaledMatrixMultiplyAccumulateINTEL, [_, _, _, _, _, _, mask @ ..]) => {
                self.capability(C::SubgroupMatrixMultiplyAccumulateINTEL)?;
                self.enumerant(OperandKind::Op, inst.op().0)?;
                for &mask in mask {
                    self.small_float_matrices(inst.op(), mask)?;
                }
                Ok(())
            }
            (op, _) if op.is_fixed_point() => {
                self.arbitrary_precision(Extension::INTEL_arbitrary_precision_fixed_point, "Fixed")
            }
            (op, _) if op.is_arbitrary_float() => self.arbitrary_precision(
                Extension::INTEL_arbitrary_precision_floating_point,
                "Floating",
            ),
            (op, _) if op.is_atomic_on_number() => self.atomic(inst),
            _ => Ok(()),
        }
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

    fn mode(&mut self, mode: ExecutionMode) -> Result<()> {
        let is_lifetime = matches!(mode, ExecutionMode::Initializer | ExecutionMode::Finalizer);
        if is_lifetime && self.needs.target.max_version < Version::V1_1 {
            return Err(Error::new(Kind::Requires1_1, "Initializer/Finalizer Execution Mode"));
        }
        Ok(())
    }

    fn decoration(&mut self, target: Id, decoration: Decoration) -> Result<()> {
        let is_division_or_root = || {
            self.index.def(target).is_some_and(|def| match (def.op(), def.operands()) {
                (Op::ExtInst, &[_, number, ..]) => ClOp(number) == ClOp::sqrt,
                (op, _) => op == Op::FDiv,
            })
        };
        match decoration {
            Decoration::FPRoundingMode
                if is_division_or_root() && self.allows(Extension::INTEL_rounded_divide_sqrt) =>
            {
                self.capability(C::RoundedDivideSqrtINTEL)
            }
            _ => Ok(()),
        }
    }

    /// Adds the capability to compute with halves or bfloats, if the instruction does so.
    /// `Float16Buffer` and `BFloat16TypeKHR` allow storage and conversion only.
    pub(super) fn small_float_arithmetic(&mut self, inst: Inst<'a>) -> Result<()> {
        let ty = match (inst.op(), inst.operands()) {
            (Op::ExtInst, &[set, number, ..])
                if self.index.set(Id(set)) == Some(InstructionSet::OpenCl) =>
            {
                let op = ClOp(number);
                let computes = !op.is_vector_load() && op != ClOp::nan;
                self.result_type(inst).filter(|_| computes)
            }
            (op, _) if op.is_float_arithmetic() || op == Op::FmaKHR => self.result_type(inst),
            (op, &[value, ..]) if op.is_float_class_test() || op.is_float_comparison() => {
                self.index.type_of(Id(value))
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

    /// A pointer type of the debug information may be the only one in generic memory. The
    /// non-semantic sets have the storage class as a constant, which needs nothing.
    fn debug_pointer(&mut self, set: Id, class: StorageClass) -> Result<()> {
        if class == StorageClass::Generic && self.index.set(set) == Some(InstructionSet::Debug) {
            self.capability(C::GenericPointer)?;
        }
        Ok(())
    }

    /// OpenCL ties `ImageMipmap` to `cl_khr_mipmap_image_writes`. A read at a level must not
    /// declare it, as a driver with only `cl_khr_mipmap_image` may refuse the capability.
    fn written_level(&mut self, mask: u32, level: Id) -> Result<()> {
        let is_mipmapped = mask & image_operands::LOD != 0 && self.constant(level) != Some(0);
        if is_mipmapped { self.capability(C::ImageMipmap) } else { Ok(()) }
    }

    /// Adds a capability that a conversion needs only when it converts a cooperative matrix.
    fn on_matrix(&mut self, inst: Inst<'a>, capability: C) -> Result<()> {
        let extension = Extension::INTEL_joint_matrix;
        match self.result_type(inst).map(Inst::op) {
            Some(Op::TypeCooperativeMatrixKHR) if !self.allows(extension) => {
                let rule = format!(
                    "Can be used with cooperative matrices only when {extension} is enabled"
                );
                Err(violation(inst.op(), &rule).needing(extension.name()))
            }
            Some(Op::TypeCooperativeMatrixKHR) => self.capability(capability),
            _ => Ok(()),
        }
    }

    /// Adds the extensions for the bits of a matrix multiplication's mask that mark 8-bit and
    /// 4-bit floats.
    fn small_float_matrices(&mut self, op: Op, mask: u32) -> Result<()> {
        for (bits, format, extension) in [
            (0x3_c000, "FP8", Extension::INTEL_subgroup_matrix_multiply_accumulate_float8),
            (0xc_0000, "FP4", Extension::INTEL_subgroup_matrix_multiply_accumulate_float4),
        ] {
            if mask & bits != 0 {
                let user = || format!("needed by Op{op} with {format} operand flags");
                self.needs.add(Need::Extension(extension)).map_err(|e| e.at_instruction(user()))?;
            }
        }
        Ok(())
    }

    /// Refuses an instruction of arbitrary precision whose extension is not allowed.
    // Compatibility: the error is not the usual one for a missing extension, because the Khronos
    // tests capability-arbitrary-precision-fixed-point-numbers.ll and
    // capability-arbitrary-precision-floating-point.ll match this wording.
    fn arbitrary_precision(&self, extension: Extension, kind: &str) -> Result<()> {
        if self.allows(extension) {
            return Ok(());
        }
        let message = format!(
            "{kind} point instructions can't be translated correctly without enabled {extension} \
             extension!"
        );
        Err(Error::new(Kind::InvalidInstruction, message).needing(extension.name()))
    }

    /// A copy may have separate masks for its target and its source only since 1.4.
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
        let is_scalar = self.index.type_of(condition).is_some_and(|ty| ty.op() == Op::TypeBool);
        if is_composite && is_scalar {
            self.version(Version::V1_4)?;
        }
        Ok(())
    }

    fn barrier(&mut self, scope: Id) -> Result<()> {
        let may_span_device = self.constant(scope).is_none_or(|scope| scope == Scope::Device.0);
        if may_span_device && self.allows(Extension::INTEL_device_barrier) {
            self.capability(C::DeviceBarrierINTEL)?;
        }
        Ok(())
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

    /// The only atomic vectors are those of two or four halves.
    fn vector_atomic(&mut self, inst: Inst<'a>, lanes: Option<u32>) -> Result<()> {
        if self.result_scalar(inst) != Scalar::Float(16) || !matches!(lanes, Some(2 | 4)) {
            return Err(violation(inst.op(), "A vector must have two or four halves"));
        }
        self.capability(C::AtomicFloat16VectorNV)
    }

    fn atomic(&mut self, inst: Inst<'a>) -> Result<()> {
        let vector = self.result_type(inst).filter(|ty| ty.op() == Op::TypeVector);
        let takes_lanes = matches!(
            inst.op(),
            Op::AtomicExchange | Op::AtomicFAddEXT | Op::AtomicFMinEXT | Op::AtomicFMaxEXT
        );
        if let Some(vector) = vector.filter(|_| takes_lanes) {
            return self.vector_atomic(inst, vector.operand(1));
        }
        let scalar = match inst.op() {
            Op::AtomicStore => {
                self.scalar(inst.operand(3).and_then(|value| self.index.type_of(Id(value))))
            }
            _ => self.result_scalar(inst),
        };

        let add = Extension::EXT_shader_atomic_float_add;
        match (inst.op(), scalar) {
            // The extension for halves builds on the other, so allowing it allows both.
            (Op::AtomicFAddEXT, Scalar::Float(16)) => {
                self.needs.extensions.insert(add.to_string());
            }
            (Op::AtomicFAddEXT, _) => self.needs.add(Need::Extension(add))?,
            _ => {}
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
            (_, Scalar::Int(16)) if inst.op().is_atomic_move() => {
                C::AtomicInt16CompareExchangeINTEL
            }
            (_, Scalar::Int(16)) => C::Int16AtomicsINTEL,
            _ => return Ok(()),
        };
        self.capability(capability)
    }
}
