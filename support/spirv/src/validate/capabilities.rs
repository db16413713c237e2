//! A call or metadata can name anything in the grammar, but a kernel cannot have what is for shaders.

use error::Result;

use super::{Validator, broken};
use crate::grammar::Entry;
use crate::operands::Context;
use crate::{Capability as C, Decoration, Extension, Inst, Module, Op, OperandKind};

/// The core capabilities that a kernel may declare.
const OF_KERNELS: &[C] = &[
    C::Addresses,
    C::DeviceEnqueue,
    C::Float16,
    C::Float16Buffer,
    C::Float64,
    C::GenericPointer,
    C::GroupNonUniform,
    C::GroupNonUniformArithmetic,
    C::GroupNonUniformBallot,
    C::GroupNonUniformClustered,
    C::GroupNonUniformQuad,
    C::GroupNonUniformShuffle,
    C::GroupNonUniformShuffleRelative,
    C::GroupNonUniformVote,
    C::Groups,
    C::Image1D,
    C::ImageBasic,
    C::ImageBuffer,
    C::ImageMipmap,
    C::ImageReadWrite,
    C::Int8,
    C::Int16,
    C::Int64,
    C::Int64Atomics,
    C::Kernel,
    C::Linkage,
    C::LiteralSampler,
    C::Matrix,
    C::NamedBarrier,
    C::PipeStorage,
    C::Pipes,
    C::Sampled1D,
    C::SampledBuffer,
    C::SubgroupDispatch,
    C::UniformDecoration,
    C::Vector16,
];

impl Validator<'_> {
    /// Checks that a kernel may have an opcode or an enumerant, which the declared capabilities do
    /// not always show: the builder declares none for what it does not know.
    #[inline]
    pub(super) fn enabled(&self, entry: &Entry) -> Result<()> {
        let Some(first) = entry.capabilities().first() else { return Ok(()) };
        let is_enabled =
            entry.capabilities().iter().any(|&it| self.declares(it) || suits_kernels(it));
        ensure!(is_enabled, "a kernel cannot have the capability {first}");
        Ok(())
    }

    pub(super) fn capabilities(&self) -> Result<()> {
        let Some(&declared) = self.capabilities.iter().find(|&&it| !suits_kernels(it)) else {
            return Ok(());
        };
        let refusal = |it| broken(format_args!("a kernel cannot have the capability {it}"));
        let mut causes = unsuitable(self.module).peekable();
        let Some(&(inst, needed)) = causes.peek() else { return Err(refusal(declared)) };
        // Compatibility: `Shader` changes the rules for code, but variables alone may have bindings,
        // as in the Khronos test spirv_global_variable_decoration.ll.
        let has_code = self.module.instructions().any(|inst| inst.op() == Op::Function);
        if !has_code && causes.all(|(inst, _)| is_binding(inst)) {
            return Ok(());
        }
        Err(self.locate(refusal(needed), inst))
    }
}

impl OperandKind {
    /// Whether a kernel's module may have an enumerant, or only a shader's.
    pub fn suits_kernels(self, value: u32) -> bool {
        self.parts(value).all(|entry| lacking(entry).is_none())
    }
}

/// A capability that enables an entry, if a kernel may declare none that does.
fn lacking(entry: &Entry) -> Option<C> {
    let is_enabled = entry.capabilities().iter().any(|&it| suits_kernels(it));
    entry.capabilities().first().copied().filter(|_| !is_enabled)
}

/// Whether a kernel may declare the capability, with the core or with an extension that we know.
fn suits_kernels(capability: C) -> bool {
    OF_KERNELS.contains(&capability) || Extension::bringing(capability).next().is_some()
}

fn is_binding(inst: Inst<'_>) -> bool {
    let decoration = inst.operand(1).filter(|_| inst.op() == Op::Decorate).map(Decoration);
    matches!(decoration, Some(Decoration::Binding | Decoration::DescriptorSet))
}

/// Each instruction that needs a capability that no kernel may declare, and that capability.
fn unsuitable(module: &Module) -> impl Iterator<Item = (Inst<'_>, C)> {
    module.instructions().filter_map(move |inst| {
        let mut found = OperandKind::Op.entry(inst.op().0).and_then(lacking);
        inst.walk(Context::default(), |operand| {
            if operand.kind != OperandKind::Capability {
                found = found.or_else(|| operand.kind.parts(operand.words[0]).find_map(lacking));
            }
        });
        Some((inst, found?))
    })
}
