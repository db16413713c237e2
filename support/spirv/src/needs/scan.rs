//! One pass over a module, which asks the grammar and the rules what each instruction needs.

use error::{Error, Result};
use rustc_hash::FxHashSet;

use super::{Need, Needs};
use crate::operands::Context;
use crate::{
    Capability as C, Decoration, ExecutionMode, Extension, Id, Index, Inst, Module, Op,
    OperandKind, StorageClass, Version, image_operands, memory_access, string,
};

/// The state of the pass.
pub(super) struct Scan<'a> {
    pub needs: &'a mut Needs,
    pub index: Index<'a>,
    /// For each opcode seen so far, whether it has operands with needs of their own.
    ops: Vec<Option<bool>>,
    /// The enumerants whose needs have been added.
    enumerants: FxHashSet<(OperandKind, u32)>,
    pub has_entry_point: bool,
    pub has_bfloat: bool,
    /// Whether there is a `half` type, and `Float16` is not yet known to be needed.
    pub has_half: bool,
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

/// Whether this is one of the commonest instructions, in a form that any target has.
#[inline]
fn needs_nothing(inst: Inst<'_>) -> bool {
    const ALIGNMENT: u32 = Decoration::Alignment.0;
    const FUNCTION: u32 = StorageClass::Function.0;
    matches!(
        (inst.op(), inst.words()),
        (Op::Load, [_, _, _, memory_access::ALIGNED, _])
            | (Op::Store, [_, _, memory_access::ALIGNED, _])
            | (Op::Decorate, [_, ALIGNMENT, _])
            | (Op::Variable, [_, _, FUNCTION, ..])
            | (Op::Name | Op::Label | Op::Branch | Op::Constant, _)
    )
}

/// Adds to an error the instruction that caused it, and the name of its function.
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
    let error = error.at_instruction(format!("needed by {what}"));
    match name {
        Some(name) => error.in_function(name),
        None => error,
    }
}

impl<'a> Scan<'a> {
    pub fn capability(&mut self, capability: C) -> Result<()> {
        self.needs.add(Need::Capability(capability))
    }

    pub fn version(&mut self, version: Version) -> Result<()> {
        self.needs.add(Need::Version(version))
    }

    pub fn allows(&self, extension: Extension) -> bool {
        self.needs.target.allows(extension)
    }

    fn instruction(&mut self, inst: Inst<'a>) -> Result<()> {
        if needs_nothing(inst) {
            return Ok(());
        }
        self.by_rule(inst)?;
        if self.has_half || self.has_bfloat {
            self.small_float_arithmetic(inst)?;
        }
        let has_enumerants = self.opcode(inst.op())?;
        crate::operand_rules::check(&self.index, inst)?;
        if !has_enumerants {
            return Ok(());
        }
        // A frequent instruction that needs no walk.
        if let (Op::Decorate, &[_, decoration]) = (inst.op(), inst.operands()) {
            return self.enumerant(OperandKind::Decoration, decoration);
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
        // An atomic's capability depends on its type, so `Self::atomic` chooses it.
        if !op.is_atomic_on_number() {
            self.enumerant(OperandKind::Op, op.0)?;
        }
        let operands = OperandKind::Op.operands(op.0);
        let has_enumerants = op == Op::LoopControlINTEL
            || operands.iter().any(|(kind, _)| !kind.entries().is_empty());
        if self.ops.len() <= slot {
            self.ops.resize(slot + 1, None);
        }
        self.ops[slot] = Some(has_enumerants);
        Ok(has_enumerants)
    }

    /// Adds the needs of an opcode, an enumerant or a mask when it is first seen.
    pub fn enumerant(&mut self, kind: OperandKind, value: u32) -> Result<()> {
        if !self.enumerants.insert((kind, value)) {
            return Ok(());
        }
        match kind {
            OperandKind::Capability => self.capability(C(value)),
            // The grammar's capabilities for these are those of graphics.
            OperandKind::Dim | OperandKind::ImageFormat => Ok(()),
            OperandKind::ImageOperands if value & image_operands::MIN_LOD != 0 => Ok(()),
            _ => {
                let target = self.needs.target;
                for need in kind.parts(value).flat_map(|entry| Need::of(kind, entry, target)) {
                    self.needs.add(need)?;
                }
                Ok(())
            }
        }
    }
}
