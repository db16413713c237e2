//! The decorations that LLVM IR has as `llvm.*.annotation` calls and `llvm.global.annotations`.

use error::Result;
use ir::{Builder, Linkage, Opcode, Type, Value, space};
use rustc_hash::FxHashMap;
use spirv::Id;

use super::globals::METADATA_SECTION;
use super::instructions::Step;
use super::outline::Decorations;
use super::{Reverse, ensure};
use crate::tables::text;

/// The annotations so far.
#[derive(Default)]
pub struct Annotations<'c> {
    /// The variable that holds each text.
    strings: FxHashMap<String, Value<'c>>,
    /// The annotated pointer to a member of an alloca.
    members: FxHashMap<(Value<'c>, u64), Value<'c>>,
    /// Each annotated variable or function, with a text.
    globals: Vec<(Value<'c>, Value<'c>)>,
}

impl<'m, 'c> Reverse<'m, 'c> {
    fn new_string(&self, text: &str) -> Value<'c> {
        let bytes = self.cx.const_bytes(&[text.as_bytes(), &[0]].concat());
        let global = self.module.add_global("", bytes.ty(), space::PRIVATE);
        global.set_initializer(bytes);
        global.set_linkage(Linkage::Private);
        global.set_read_only(true);
        global.set_unnamed_addr();
        *global
    }

    fn shared_string(&mut self, text: String) -> Value<'c> {
        if let Some(&string) = self.annotations.strings.get(&text) {
            return string;
        }
        let string = self.new_string(&text).aligned(1);
        self.annotations.strings.insert(text, string);
        string
    }

    /// Calls an annotation intrinsic, with no file, line or arguments.
    fn annotate(
        &self,
        name: &'static str,
        value: Value<'c>,
        string: Value<'c>,
    ) -> Result<Value<'c>> {
        let function = self.checked_intrinsic(name, &[value.ty(), string.ty()])?;
        let mut args = vec![value, string];
        args.extend(function.params().skip(2).map(|param| param.ty().poison()));
        self.call(function, &args)
    }

    /// Annotates the result of an instruction, and gives the value for later uses.
    pub(super) fn annotate_pointer(
        &mut self,
        decorations: Decorations<'m>,
        mut pointer: Value<'c>,
    ) -> Result<Value<'c>> {
        let is_variable = pointer.strip_casts().is(Opcode::Alloca);
        for text in text::print(decorations.iter()) {
            let string = self.shared_string(text);
            if is_variable {
                self.annotate("llvm.var.annotation", pointer, string)?;
            } else {
                pointer = self.annotate("llvm.ptr.annotation", pointer, string)?;
            }
        }
        Ok(pointer)
    }

    /// Annotates each member of a variable whose struct has decorated ones.
    pub(super) fn annotate_members(&mut self, variable: Id, alloca: Value<'c>) -> Result<()> {
        let by_struct = &self.outline.members;
        if by_struct.is_empty() {
            return Ok(());
        }
        let Some(all) = self.pointee(variable).and_then(|ty| by_struct.get(&ty)) else {
            return Ok(());
        };
        self.budget.spend(8 * all.len() as u64)?;
        let ty = alloca.allocated_type();
        for of_member in all.chunk_by(|a, b| a.0 == b.0) {
            let (member, _) = of_member[0];
            let texts = text::print(of_member.iter().map(|&(_, decorated)| decorated));
            if texts.is_empty() {
                continue;
            }
            let exists = ty.member(member.into()).is_some();
            ensure(exists, "a decoration is on a member that does not exist")?;
            let indices = [self.cx.const_i32(0), self.cx.const_i32(member)];
            let mut pointer = self.builder.gep(ty, alloca, &indices, true);
            for text in texts {
                let string = self.shared_string(text);
                pointer = self.annotate("llvm.ptr.annotation", pointer, string)?;
            }
            self.annotations.members.insert((alloca, member.into()), pointer);
        }
        Ok(())
    }

    /// The annotated pointer that an access chain leads to, if there is one.
    #[inline]
    pub(super) fn annotated_member(
        &self,
        base: Value<'c>,
        ty: Type<'c>,
        indices: &[Value<'c>],
    ) -> Option<Value<'c>> {
        if self.annotations.members.is_empty() {
            return None;
        }
        let [element, member] = indices else { return None };
        let pointer = *self.annotations.members.get(&(base, member.as_int()?))?;
        (element.is_zero() && base.allocated_type() == ty).then_some(pointer)
    }

    /// Records the annotations of a variable or a function, for [`Self::add_global_annotations`].
    pub(super) fn annotate_global(&mut self, id: Id, global: Value<'c>) {
        let decorations = self.outline.decorations(id);
        if !decorations.iter().any(|(decoration, _)| text::is_printed(decoration)) {
            return;
        }
        for text in text::print(decorations.iter()) {
            let string = self.new_string(&text);
            string.set_section(METADATA_SECTION);
            self.annotations.globals.push((global, string));
        }
    }

    pub(super) fn add_global_annotations(&self) {
        let no_pointer = self.cx.pointer(space::PRIVATE).poison();
        let no_line = self.cx.i32().poison();
        let mut entries = Vec::new();
        for &(global, string) in &self.annotations.globals {
            let target = Builder::new(self.cx).to_space(global, space::PRIVATE);
            entries.push([target, string, no_pointer, no_line, no_pointer]);
        }
        if let Some(array) = self.add_appending_array("llvm.global.annotations", &entries) {
            array.set_section(METADATA_SECTION);
        }
    }

    /// `OpFPGARegINTEL`. The intrinsics take only integers and pointers, so a float goes as its
    /// bits, and anything else through memory.
    pub(super) fn fpga_register(&mut self, step: &Step<'m, 'c>) -> Result<Value<'c>> {
        let [value] = self.operands(step.args)?;
        let ty = value.ty();
        let string = self.new_string(text::FPGA_REG);
        if ty.is_pointer() {
            return self.annotate("llvm.ptr.annotation", value, string);
        }
        if ty.is_int() || ty.is_float() {
            let bits = self.builder.bitcast(value, self.cx.int(ty.scalar_bits()));
            return Ok(self.builder.bitcast(self.annotate("llvm.annotation", bits, string)?, ty));
        }
        ensure(ty.is_sized(), "the operand must have a size")?;
        let memory = self.temporary(ty);
        self.builder.store(value, memory);
        Ok(self.builder.load(ty, self.annotate("llvm.ptr.annotation", memory, string)?))
    }
}
