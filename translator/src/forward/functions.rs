//! Function declarations, and the frame of their bodies.

use error::{Error, Kind, Result};
use ir::Function;
use rustc_hash::FxHashMap;
use spirv::{Code, Id, Op};

use super::callees::Callee;
use super::{Emitter, control_flow};

/// The functions so far.
#[derive(Default)]
pub struct Functions<'c> {
    /// In order of first mention.
    codes: Vec<(Function<'c>, Code)>,
    /// The id of each function, and its position in `codes`.
    declared: FxHashMap<Function<'c>, (Id, usize)>,
}

impl<'c> Functions<'c> {
    pub fn id_of(&self, function: Function<'c>) -> Option<Id> {
        self.declared.get(&function).map(|&(id, _)| id)
    }

    /// Takes the finished code. The ids stay known.
    pub fn take_codes(&mut self) -> Vec<(Function<'c>, Code)> {
        std::mem::take(&mut self.codes)
    }
}

/// The ids of a function's parameters follow its own.
pub fn parameter_id(function: Id, index: u32) -> Id {
    Id(function.0 + 1 + index)
}

impl<'c> Emitter<'_, 'c> {
    /// Declares the imported functions, and then translates the defined ones.
    pub(super) fn all_functions(&mut self) -> Result<()> {
        for function in self.module.functions().filter(|function| function.is_declaration()) {
            if matches!(self.typing.callee(function), Callee::Function) {
                self.function_id(function)?;
            }
        }
        for function in self.module.functions().filter(|function| !function.is_declaration()) {
            self.define(function).map_err(|error| error.in_function(function.name()))?;
        }
        Ok(())
    }

    /// The id of a function, which is declared when first asked for.
    pub(super) fn function_id(&mut self, function: Function<'c>) -> Result<Id> {
        match self.functions.id_of(function) {
            Some(id) => Ok(id),
            None => self.declare_function(function).map_err(|e| e.in_function(function.name())),
        }
    }

    fn declare_function(&mut self, function: Function<'c>) -> Result<Id> {
        if function.value_type().is_variadic() {
            let message = format!("{} is variadic.", function.name());
            return Err(Error::new(Kind::UnsupportedVarArgFunction, message));
        }
        let signature = self.typing.signature_of(function);
        let types = self.signature_ids(signature)?;
        let type_id = self.type_id(signature)?;

        let id = self.builder.id();
        let mut code = Code::default();
        code.push(Op::Function, &words![types[0], id, self.function_control(function), type_id]);
        for &ty in &types[1..] {
            code.push_result(Op::FunctionParameter, Id(ty), self.builder.id(), &[]);
        }
        if function.is_declaration() {
            code.push(Op::FunctionEnd, &[]);
        }
        self.functions.declared.insert(function, (id, self.functions.codes.len()));
        self.functions.codes.push((function, code));
        self.mentions.add(id, Vec::new());

        // The entry point names a kernel.
        if !function.is_kernel() || function.is_declaration() {
            self.name_function(id, function);
            self.linkage(*function, id)?;
        }
        self.describe_parameters(function, id)?;
        self.function_attributes(id, function);
        if function.has_attachments() {
            self.function_attachments(id, function)?;
        }
        Ok(id)
    }

    /// Compatibility: the readers in drivers take a function whose last name is `spirv.llvm_bswap_i32`
    /// for a declaration of that intrinsic, and then reject it if it is not exported. So a local one
    /// gets a second name, without the prefix (test/cases/legalize/driver-readers.ll).
    fn name_function(&mut self, id: Id, function: Function<'c>) {
        let name = function.name_bytes();
        self.name(id, name);
        if function.linkage().is_local()
            && let Some(plain_name) = name.strip_prefix(b"spirv.")
        {
            self.name(id, plain_name);
        }
    }

    fn define(&mut self, function: Function<'c>) -> Result<()> {
        let id = self.function_id(function)?;
        let blocks = control_flow::block_order(function);
        self.body.reset();
        self.edge_casts = Default::default();
        self.allocas = Default::default();
        self.mentions.begin_function();
        for (index, param) in (0..).zip(function.params()) {
            self.body.bind(param, parameter_id(id, index));
        }
        for &block in &blocks {
            let label = self.builder.id();
            self.body.bind(block.value(), label);
            self.name(label, block.value().name_bytes());
            self.plan_edge_casts(block);
        }
        self.find_loops(function, &blocks);

        for (position, &block) in blocks.iter().enumerate() {
            // The entry block gets its label at the end, before the variables.
            if position > 0 {
                self.emit_void(Op::Label, &[self.body.label(block).0]);
            }
            for instruction in block.instructions() {
                self.mark(instruction);
                self.instruction(instruction).map_err(|error| instruction.locate(error))?;
            }
        }
        self.resolve_pending()?;

        let (_, position) = self.functions.declared[&function];
        self.body.append_to(&mut self.functions.codes[position].1, blocks[0]);
        self.mentions.end_function(id);
        Ok(())
    }
}
