//! Says where a rule is broken, in the names that the module keeps from its source.

use error::{Error, Kind};

use super::Validator;
use crate::{Decoration, ExecutionMode, Id, Inst, Op, Section, string};

impl<'m> Validator<'m> {
    /// Adds the instruction, the function and the position in the source to an error.
    #[cold]
    pub(super) fn locate(&self, mut error: Error, inst: Inst<'m>) -> Error {
        if error.kind() == Kind::InvalidInstruction {
            let is_code = self.surroundings(inst).0.is_some();
            let kind = if is_code { error.kind() } else { Kind::InvalidModule };
            error = Error::new(kind, format!("{}: {}", self.title(inst), error.message()));
        }
        let subject = match inst.op().section() {
            Section::EntryPoint => inst.operand(1).map(Id),
            Section::Annotation | Section::ExecutionMode => inst.operand(0).map(Id),
            _ => inst.result(),
        };
        let subject = subject.and_then(|id| self.index.def(id)).unwrap_or(inst);
        if let Some(name) = self.name(subject).filter(|_| subject.op() != Op::Function) {
            error = error.at_instruction(format!("%{name} = Op{}", subject.op()));
        }
        let user = if subject.op().is_type() { self.first_use(subject) } else { subject };
        let (function, line) = self.surroundings(user);
        if let Some(name) = function.and_then(|function| self.name(function)) {
            error = error.in_function(name);
        }
        match line.and_then(|line| self.position(line)) {
            Some(position) => error.at_source(position),
            None => error,
        }
    }

    /// The instruction, or what it calls or states.
    fn title(&self, inst: Inst<'m>) -> String {
        if let Some((op, _)) = self.opencl_instruction(inst) {
            return format!("OpenCL.std {op}");
        }
        let callee = |id| self.name(self.index.def(Id(id))?);
        match (inst.op(), inst.operands()) {
            (Op::Decorate | Op::DecorateId, &[_, kind, ..]) => {
                format!("the decoration {}", Decoration(kind))
            }
            (Op::ExecutionMode | Op::ExecutionModeId, &[_, mode, ..]) => {
                format!("the execution mode {}", ExecutionMode(mode))
            }
            (Op::SpecConstantOp, &[op, ..]) => format!("the constant expression Op{}", Op(op)),
            (Op::FunctionCall, &[id, ..]) if let Some(name) = callee(id) => {
                format!("the call of {name}")
            }
            (op, _) => format!("Op{op}"),
        }
    }

    fn name(&self, named: Inst<'m>) -> Option<String> {
        let result = named.result()?;
        self.module.head().find_map(|inst| match (inst.op(), inst.words()) {
            (Op::EntryPoint, [_, id, name @ ..]) | (Op::Name, [id, name @ ..])
                if *id == result.0 =>
            {
                Some(string(name).0)
            }
            _ => None,
        })
    }

    /// The first value or function that has a type.
    fn first_use(&self, ty: Inst<'m>) -> Inst<'m> {
        let has_type = |inst: &Inst<'m>| {
            let signature = inst.operand(1).filter(|_| inst.op() == Op::Function).map(Id);
            inst.result_type() == ty.result() || signature == ty.result()
        };
        self.module.instructions().find(has_type).unwrap_or(ty)
    }

    /// The `OpFunction` and the `OpLine` that an instruction comes under.
    fn surroundings(&self, inst: Inst<'m>) -> (Option<Inst<'m>>, Option<Inst<'m>>) {
        let (mut function, mut line) = (None, None);
        for earlier in self.module.instructions().take_while(|it| it.offset() <= inst.offset()) {
            match earlier.op() {
                Op::Function => (function, line) = (Some(earlier), None),
                Op::Line if function.is_some() => line = Some(earlier),
                Op::NoLine | Op::Label => line = None,
                _ => {}
            }
        }
        (function, line)
    }

    fn position(&self, line: Inst<'m>) -> Option<String> {
        let &[file, line, column] = line.operands() else { return None };
        let file = string(self.index.def(Id(file))?.operands()).0;
        Some(format!("{file}:{line}:{column}"))
    }
}
