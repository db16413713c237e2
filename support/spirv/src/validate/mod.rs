//! Checks a module that is about to be written, so that a translation is valid or an error.
//!
//! The rules are those of the specification that `spirv-val` enforces and that LLVM IR can break.
//! What LLVM's verifier already promises, such as dominance, is not checked again, and neither are
//! the operands of debug information. The work is constant for each operand.

/// Fails with the formatted rule unless the condition holds.
macro_rules! ensure {
    ($holds:expr, $($rule:tt)+) => {{
        let holds: bool = $holds;
        if !holds {
            return Err($crate::validate::broken(format_args!($($rule)+)));
        }
    }};
}

/// Makes a function that gives the signature of an opcode. A row is `A B ..family => [wants];`.
macro_rules! signatures {
    ($(#[$doc:meta])* fn $name:ident($kind:ty) {
        $($($member:ident)* $(..$family:ident)* => $wants:expr;)*
    }) => {
        $(#[$doc])*
        pub fn $name(op: $kind) -> &'static [Want] {
            match op {
                $($(<$kind>::$member => &const { $wants },)*)*
                $($(_ if op.$family() => &const { $wants },)*)*
                _ => &[],
            }
        }
    };
}

mod annotations;
mod capabilities;
mod composites;
mod declarations;
mod form;
mod functions;
mod images;
mod limits;
mod memory;
mod numbers;
mod opencl;
mod place;
mod repeats;
mod signatures;
mod types;
mod wants;

use std::fmt;

use error::{Error, Kind, Result};

use crate::{Capability, ClOp, Id, Index, Inst, InstructionSet, Module, Op, OperandKind, Section};
use types::{Type, Types};

impl Module {
    /// Checks the grammar, the types of operands and results, storage classes, decorations and the
    /// universal limits. The module must be laid out as a [`Builder`](crate::Builder) does it.
    pub fn validate(&self) -> Result<()> {
        let mut validator = Validator::new(self);
        validator.capabilities()?;
        let mut repeats = repeats::Repeats::new();
        for inst in self.instructions() {
            if let Some(likeness) = validator.likeness(inst)
                && std::mem::replace(repeats.slot(&likeness), likeness) == likeness
            {
                continue;
            }
            validator.instruction(inst).map_err(|error| validator.locate(error, inst))?;
        }
        Ok(())
    }
}

/// The error for a broken rule. [`Validator::locate`] says which instruction broke it.
#[cold]
fn broken(rule: fmt::Arguments<'_>) -> Error {
    Error::new(Kind::InvalidInstruction, rule.to_string())
}

/// Each file adds the methods for one subject.
struct Validator<'m> {
    module: &'m Module,
    index: Index<'m>,
    types: Types<'m>,
    /// The width of `size_t`.
    address_width: u32,
    capabilities: Vec<Capability>,
    annotations: annotations::Annotations,
    counts: limits::Counts,
    /// Where the first function starts, once that is reached.
    first_function: usize,
    /// The `OpFunction` of the function that is being checked.
    function: Option<Inst<'m>>,
    /// Where its current block starts.
    block: usize,
}

impl<'m> Validator<'m> {
    fn new(module: &'m Module) -> Self {
        let declarations = module.instructions().take_while(|inst| inst.op() == Op::Capability);
        Self {
            module,
            index: Index::unchecked(module),
            types: Types::new(module),
            address_width: 64,
            capabilities: declarations.filter_map(|inst| inst.operand(0)).map(Capability).collect(),
            annotations: Default::default(),
            counts: Default::default(),
            first_function: usize::MAX,
            function: None,
            block: 0,
        }
    }

    fn instruction(&mut self, inst: Inst<'m>) -> Result<()> {
        let op = inst.op();
        if op == Op::Function {
            self.function = Some(inst);
            self.first_function = self.first_function.min(inst.offset());
        }
        self.form(inst)?;
        self.limits(inst)?;
        match op.section() {
            Section::Name | Section::String => Ok(()),
            _ if op == Op::ExtInst => self.extended(inst),
            _ if matches!(op, Op::Variable | Op::UntypedVariableKHR) => self.variable(inst),
            Section::Function if op.is_structural() => self.structure(inst),
            Section::Function => {
                let result = self.result_type(inst);
                self.computation(Operation { op, result, operands: inst.operands() })
            }
            Section::Global => self.declaration(inst),
            _ => self.annotation(inst),
        }
    }

    /// Checks what an instruction and a constant expression have in common.
    fn computation(&self, operation: Operation<'m>) -> Result<()> {
        if let Some(entry) = OperandKind::Op.entry(operation.op.0) {
            self.enabled(entry)?;
        }
        // The specification gives `OpQuantizeToF16` to kernels too.
        ensure!(
            !operation.op.is_graphics() || operation.op == Op::QuantizeToF16,
            "only shaders have it"
        );
        self.signature(operation, signatures::of(operation.op))?;
        self.memory(operation)?;
        self.composite(operation)?;
        self.numbers(operation)?;
        self.image(operation)
    }

    fn extended(&self, inst: Inst<'m>) -> Result<()> {
        let Some((op, operands)) = self.opencl_instruction(inst) else { return Ok(()) };
        let operation = Operation { op: inst.op(), result: self.result_type(inst), operands };
        self.signature(operation, opencl::signature(op))?;
        // Compatibility: these compute nothing, and take `bfloat` in the Khronos tests
        // vload_vstore.ll and nan_bfloat.ll.
        if op.is_vector_load() || op.is_vector_store() || op == ClOp::nan {
            return Ok(());
        }
        self.standard_floats(operation.result)?;
        self.standard_floats(self.types.of(operands.first().copied().unwrap_or(0)))
    }

    /// The instruction of `OpenCL.std` that an `OpExtInst` is, with its arguments.
    fn opencl_instruction(&self, inst: Inst<'m>) -> Option<(ClOp, &'m [u32])> {
        let (Op::ExtInst, [set, number, arguments @ ..]) = (inst.op(), inst.operands()) else {
            return None;
        };
        let is_opencl = self.index.set(Id(*set)) == Some(InstructionSet::OpenCl);
        is_opencl.then_some((ClOp(*number), arguments))
    }

    fn declares(&self, capability: Capability) -> bool {
        self.capabilities.contains(&capability)
    }

    fn result_type(&self, inst: Inst<'m>) -> Type<'m> {
        self.types.named(inst.result_type().map_or(0, |ty| ty.0))
    }

    /// The opcode that defines an id, or `OpNop`.
    fn op_of(&self, id: u32) -> Op {
        self.index.def(Id(id)).map_or(Op::Nop, Inst::op)
    }

    fn is_constant(&self, id: u32) -> bool {
        let op = self.op_of(id);
        op.section() == Section::Global
            && self.types.of(id).id != 0
            && !matches!(op, Op::Variable | Op::UntypedVariableKHR | Op::Undef)
    }

    /// The value of an integer constant that cannot be specialised.
    fn constant(&self, id: u32) -> Option<u64> {
        let def = self.index.def(Id(id)).filter(|_| self.types.of(id).op == Op::TypeInt)?;
        match (def.op(), def.operands()) {
            (Op::ConstantNull, _) => Some(0),
            (Op::Constant, &[low]) => Some(low.into()),
            (Op::Constant, &[low, high]) => Some(u64::from(high) << 32 | u64::from(low)),
            _ => None,
        }
    }
}

/// An instruction, a constant expression or a call of `OpenCL.std`.
#[derive(Clone, Copy)]
struct Operation<'m> {
    op: Op,
    result: Type<'m>,
    operands: &'m [u32],
}
