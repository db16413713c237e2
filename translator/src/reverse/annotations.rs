//! The decorations that LLVM IR has as `llvm.*.annotation` calls and `llvm.global.annotations`.

use error::Result;
use ir::{Builder, Linkage, Opcode, Type, Value, space};
use rustc_hash::FxHashMap;

use super::instructions::Step;
use super::{Reverse, ensure};
use crate::tables::text;

const SECTION: &str = "llvm.metadata";

/// The annotations so far.
#[derive(Default)]
pub struct Annotations<'c> {
    /// The variable that holds each text.
    strings: FxHashMap<String, Value<'c>>,
    /// The annotated pointer to a member of an alloca.
    members: FxHashMap<(Value<'c>, u64), Value<'c>>,
    /// Each annotated variable or function, with a text.
    globals: Vec<[Value<'c>; 2]>,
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
        let string = self
            .annotations
            .strings
            .get(&text)
            .copied()
            .unwrap_or_else(|| self.new_string(&text).aligned(1));
        *self.annotations.strings.entry(text).or_insert(string)
    }

    /// Calls an annotation intrinsic, with no file, line or arguments.
    fn annotate(
        &self,
        name: &'static str,
        value: Value<'c>,
        string: Value<'c>,
    ) -> Result<Value<'c>> {
        let function = self.checked_intrinsic(name, &[value.ty(), string.ty()])?;
        let unknown = function.params().skip(2).map(|param| param.ty().poison());
        self.call(function, &[value, string].into_iter().chain(unknown).collect::<Vec<_>>())
    }

    /// Annotates the result of an instruction, and gives the value for later uses.
    pub(super) fn annotate_pointer(
        &mut self,
        id: u32,
        mut pointer: Value<'c>,
    ) -> Result<Value<'c>> {
        let is_variable = pointer.strip_casts().is(Opcode::Alloca);
        for text in text::print(self.outline.decorations(id).iter().copied()) {
            let string = self.shared_string(text);
            match is_variable {
                true => _ = self.annotate("llvm.var.annotation", pointer, string)?,
                false => pointer = self.annotate("llvm.ptr.annotation", pointer, string)?,
            }
        }
        Ok(pointer)
    }

    /// Annotates each member of a variable whose struct has decorated ones.
    pub(super) fn annotate_members(&mut self, variable: u32, alloca: Value<'c>) -> Result<()> {
        let (all, ty) = (&self.outline.members, alloca.allocated_type());
        let held = if all.is_empty() { None } else { self.pointee(variable) };
        let Some(members) = held.and_then(|held| all.get(&held)) else { return Ok(()) };
        self.spend(8 * members.len() as u64)?;
        for decorations in members.chunk_by(|a, b| a.0 == b.0) {
            let (member, texts) =
                (decorations[0].0, text::print(decorations.iter().map(|found| found.1)));
            if texts.is_empty() {
                continue;
            }
            ensure(
                ty.member(member.into()).is_some(),
                "a decoration is on a member that does not exist",
            )?;
            let mut pointer = self.builder.gep(
                ty,
                alloca,
                &[0, member].map(|index| self.cx.const_i32(index)),
                true,
            );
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
        let members = Some(&self.annotations.members).filter(|members| !members.is_empty())?;
        let [element, member] = indices else { return None };
        let pointer = *members.get(&(base, member.as_int()?))?;
        (element.is_zero() && base.allocated_type() == ty).then_some(pointer)
    }

    pub(super) fn annotate_global(&mut self, id: u32, global: Value<'c>) {
        let decorations = self.outline.decorations(id).iter().copied();
        if !decorations.clone().any(|found| text::is_printed(found.0)) {
            return;
        }
        for text in text::print(decorations) {
            let string = self.new_string(&text);
            string.set_section(SECTION);
            self.annotations.globals.push([global, string]);
        }
    }

    pub(super) fn add_global_annotations(&self) {
        let (cx, pointer) = (self.cx, self.cx.pointer(space::PRIVATE));
        let entry = |&[global, string]: &[Value<'c>; 2]| {
            let target = Builder::new(cx).to_space(global, space::PRIVATE);
            [target, string, pointer.poison(), cx.i32().poison(), pointer.poison()]
        };
        let entries: Vec<_> = self.annotations.globals.iter().map(entry).collect();
        if let Some(list) = self.add_list("llvm.global.annotations", &entries) {
            list.set_section(SECTION);
        }
    }

    /// Adds one of LLVM's arrays of structs, unless it would be empty or the module has it.
    pub(super) fn add_list<const N: usize>(
        &self,
        name: &str,
        entries: &[[Value<'c>; N]],
    ) -> Option<Value<'c>> {
        let first = entries.first().filter(|_| self.module.global(name).is_none())?;
        let ty = self.cx.literal_struct(&first.map(Value::ty), false);
        let entries: Vec<_> = entries.iter().map(|entry| ty.const_aggregate(entry)).collect();
        let array = ty.array(entries.len() as u64).const_aggregate(&entries);
        let global = self.module.add_global(name, array.ty(), space::PRIVATE);
        global.set_initializer(array);
        global.set_linkage(Linkage::Appending);
        Some(*global)
    }

    pub(super) fn fpga_register(&mut self, step: &Step<'m, 'c>) -> Result<Value<'c>> {
        let [value] = self.values(step.args)?;
        let (ty, string) = (value.ty(), self.new_string(text::FPGA_REG));
        if ty.is_pointer() {
            return self.annotate("llvm.ptr.annotation", value, string);
        }
        // The intrinsics take only integers and pointers.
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
