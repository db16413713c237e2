//! Functions: their declarations, their places, and which of them stay.

use error::Result;
use ir::{Builder, Convention, Function, Linkage, Type, TypeKind};
use spirv::{LinkageType, Op, Section};

use super::globals::linkage;
use super::values::Entity;
use super::{Reverse, at, ensure, first, id_of, invalid};
use crate::tables::metadata::{self, Holds};

/// The counterpart of an `OpFunction`.
#[derive(Clone, Copy)]
pub struct Declared<'c> {
    pub function: Function<'c>,
    /// The position of the `OpFunction` that makes it a kernel: its own, or its wrapper's.
    pub kernel: Option<usize>,
    /// Whether it has had its first use, or needs none because another stands for it.
    is_reached: bool,
    /// Whether `function` is an intrinsic, or belongs to another `OpFunction`.
    is_borrowed: bool,
}

impl<'m, 'c> Reverse<'m, 'c> {
    /// Every function gets its name before any built-in is declared, and its place at first use.
    pub(super) fn declare_functions(&mut self) -> Result<()> {
        let all = &self.outline.functions;
        for (position, source) in all.iter().enumerate() {
            self.entities[id_of(source.inst) as usize] = Entity::Function(position);
        }
        for (position, source) in all.iter().enumerate() {
            let declared =
                self.declare_function(position).map_err(|error| at(source.inst, error))?;
            self.functions.push(declared);
        }
        Ok(())
    }

    fn declare_function(&mut self, position: usize) -> Result<Declared<'c>> {
        let source = &self.outline.functions[position];
        let id = id_of(source.inst);
        let signature = self.ty(first::<2>(source.inst.operands())?[1])?;
        ensure(signature.kind() == TypeKind::Function, "the last operand must be a function type")?;
        let params = source.params.iter().map(|&param| self.result_type(self.def(param)?));
        let is_matched = params.collect::<Result<Vec<_>>>()? == signature.params();
        // Some producers leave out the parameters of an import.
        let is_bare = source.params.is_empty() && !source.has_body;
        ensure(is_matched || is_bare, "the parameters must be those of the function's type")?;

        let entry = self.outline.entry(id);
        let (name, kind) = match entry {
            Some(entry) => (entry.names[0].clone(), Some(LinkageType::Export)),
            None => self.outline.symbol(id),
        };
        let borrowed =
            |function| Declared { function, kernel: None, is_reached: false, is_borrowed: true };
        if let Some(callee) = entry.and_then(|_| self.wrapped_by(position, &name, signature)) {
            let function = self.functions[callee].function;
            function.set_linkage(Linkage::External);
            self.functions[callee].kernel = Some(position);
            self.entities[id as usize] = Entity::Function(callee);
            return Ok(Declared { is_reached: true, ..borrowed(function) });
        }
        if let Some(intrinsic) = self.intrinsic_for(&name, signature, source.has_body) {
            return Ok(borrowed(intrinsic));
        }
        let twin = self.module.function(&name).filter(|twin| {
            !source.has_body && twin.value_type() == signature && !twin.linkage().is_local()
        });
        if let Some(twin) = twin {
            return Ok(borrowed(twin));
        }
        let space = if self.outline.addressed.contains(&id) { self.function_space() } else { 0 };
        let function = self.module.add_function_in(space, "", signature);
        function.set_linkage(linkage(kind, source.has_body));
        self.claim_name(*function, &name);
        Ok(Declared { kernel: entry.map(|_| position), is_borrowed: false, ..borrowed(function) })
    }

    /// The earlier function of a kernel's name, if the kernel does nothing but call it.
    fn wrapped_by(&self, kernel: usize, name: &str, signature: Type<'c>) -> Option<usize> {
        let source = &self.outline.functions[kernel];
        let namesake = self.module.function(name)?;
        let mut body = self.index.module().instructions_from(source.inst.end()).filter(|inst| {
            let is_remark = inst.op().section() == Section::ExtInst && !self.is_opencl(*inst);
            !is_remark && !matches!(inst.op(), Op::FunctionParameter | Op::Label | Op::Nop)
        });
        let (call, exit) = (body.next()?, body.next()?);
        let (callee, args) = call.operands().split_first()?;
        let Entity::Function(callee) = self.entity(*callee) else { return None };
        let declared = self.functions.get(callee)?;
        let is_wrapper = (call.op(), exit.op()) == (Op::FunctionCall, Op::Return)
            && args == source.params
            && (declared.function, namesake.value_type()) == (namesake, signature)
            && declared.kernel.is_none()
            && !declared.is_borrowed
            && self.outline.functions[callee].has_body;
        is_wrapper.then_some(callee)
    }

    /// The intrinsic that an import names, or that a function `spirv.llvm_*` spells out.
    fn intrinsic_for(
        &self,
        name: &str,
        signature: Type<'c>,
        has_body: bool,
    ) -> Option<Function<'c>> {
        let spelled_out = name.strip_prefix("spirv.").filter(|name| name.starts_with("llvm_"));
        let name = match spelled_out {
            Some(name) => name.trim_end_matches(".volatile").replace('_', "."),
            None if name.starts_with("llvm.") && !has_body => name.to_owned(),
            None => return None,
        };
        let mut result = signature.result();
        if result.kind() == TypeKind::Struct {
            result = self.cx.literal_struct(&result.fields().collect::<Vec<_>>(), false);
        }
        let signature = result.function(&signature.params(), false);
        if let Some(function) = self.module.function(&name) {
            return (function.value_type() == signature).then_some(function);
        }
        let function = self.module.add_function(&name, signature);
        if spelled_out.is_some() && !function.fits_intrinsic() {
            function.erase();
            return None;
        }
        Some(function)
    }

    /// The function that an operand names.
    pub(super) fn function(&mut self, id: u32) -> Result<Function<'c>> {
        match self.entity(id) {
            Entity::Function(position) => self.reach(position),
            _ => Err(invalid(format!("%{id} must be a function"))),
        }
    }

    /// Notes a use of a function. The first gives it its place, its attributes and soon its body.
    pub(super) fn reach(&mut self, position: usize) -> Result<Function<'c>> {
        let declared = self.functions.get_mut(position);
        let declared = declared.ok_or_else(|| invalid("a type must not depend on a function"))?;
        let Declared { function, is_borrowed, .. } = *declared;
        if std::mem::replace(&mut declared.is_reached, true) {
            return Ok(function);
        }
        function.move_before(None);
        if !is_borrowed {
            let source = &self.outline.functions[position];
            let described = self.nested(|this| this.describe_function(position));
            described.map_err(|error| at(source.inst, error).in_function(function.name()))?;
            self.reached.extend(source.has_body.then_some(position));
        }
        Ok(function)
    }

    fn describe_function(&mut self, position: usize) -> Result<()> {
        let Declared { function, kernel, .. } = self.functions[position];
        let (outline, source) = (self.outline, &self.outline.functions[position]);
        let id = id_of(source.inst);
        function.set_convention(kernel.map_or(Convention::SpirFunc, |_| Convention::SpirKernel));
        let wrapper = kernel.filter(|&kernel| kernel != position).map(|at| &outline.functions[at]);
        self.add_function_attributes(function, source, wrapper)?;
        for source in wrapper.into_iter().chain([source]) {
            source
                .params
                .iter()
                .zip(function.params())
                .for_each(|(&id, param)| self.name(id, param));
        }

        if kernel.is_none() && self.needs_parameter_decorations(&source.params) {
            self.list_parameter_decorations(function, &source.params)?;
        }
        self.add_function_metadata(id, function);
        self.annotate_global(id, *function);
        Ok(())
    }

    fn add_function_metadata(&self, id: u32, function: Function<'c>) {
        for &(decoration, name, holds) in metadata::FUNCTION {
            let Some(operands) = self.outline.find(id, decoration) else { continue };
            let attach = |name, operands| function.set_metadata(name, self.cx.int_node(operands));
            match (holds, operands) {
                (Holds::Presence, _) => attach(name, &[1]),
                (Holds::FirstOperand(other), [_, second, ..]) => {
                    attach(name, &operands[..1]);
                    if *second != 0 {
                        attach(other, &operands[1..2]);
                    }
                }
                _ => attach(name, operands),
            }
        }
    }
}

/// Gives a declaration a body that calls a function of the same type.
pub fn forward_to<'c>(function: Function<'c>, callee: Function<'c>) {
    let builder = Builder::new(function.cx());
    builder.go_to_end(function.append_block(""));
    let call = builder.call(callee, &function.params().collect::<Vec<_>>());
    call.copy_attributes(*callee);
    builder.ret((!call.ty().is_void()).then_some(call));
}
