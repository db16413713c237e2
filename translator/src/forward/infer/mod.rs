//! What each opaque pointer points to.
//!
//! Variables and `getelementptr` fix their own types. For the rest the first use wins, in module
//! order, and the emitter casts at each use that disagrees. So a poor guess costs a cast, and never
//! the meaning.

mod arena;
mod samplers;
mod signatures;
mod strides;

use ir::{Function, Module, Opcode, Type, Value, ValueKind, space};
use passes::spirv_call::handle;
use rustc_hash::FxHashMap;

use super::callees::{Callee, Yields};
use super::origin::was_spirv;
use crate::tables::metadata::CACHE_CONTROLS;
use crate::tables::types::PIPE_STORAGE_STRUCT;
pub use arena::{Arena, Shape, Spaces, Ty};
pub use signatures::Spellings;

/// The types of a module's values, and what its calls are.
pub struct Typing<'c> {
    pub arena: Arena<'c>,
    /// Pointers, and the integers that are samplers in old IR.
    values: FxHashMap<Value<'c>, Ty>,
    has_integer_samplers: bool,
    /// The source types of `getelementptr`, where they hold pointers or are not the stated ones.
    sources: FxHashMap<Value<'c>, Ty>,
    callees: FxHashMap<Function<'c>, Callee>,
    signatures: FxHashMap<Function<'c>, Ty>,
    untyped: bool,
}

impl<'c> Typing<'c> {
    /// `globals` lists each variable after those that its initialiser mentions.
    pub fn infer(
        module: &Module<'c>,
        globals: &[ir::Global<'c>],
        spaces: Spaces,
        untyped: bool,
    ) -> Self {
        let mut typing = Self {
            arena: Arena::new(module.cx(), spaces),
            values: FxHashMap::default(),
            has_integer_samplers: false,
            sources: FxHashMap::default(),
            callees: FxHashMap::default(),
            signatures: FxHashMap::default(),
            untyped,
        };
        let mut spellings = Spellings::default();
        for function in module.functions().filter(|function| function.is_declaration()) {
            let callee = Callee::of(function, &mut spellings, &mut typing.arena);
            typing.callees.insert(function, callee);
        }
        typing.find_integer_samplers(module);
        typing.find_pipe_storage_fields(globals);
        for function in module.functions() {
            typing.declare(function, was_spirv(module, function), &mut spellings);
        }
        for &global in globals {
            typing.initialize(global);
        }
        let mut casts = Vec::new();
        for function in module.functions() {
            for instruction in function.instructions() {
                typing.visit(instruction, function, &mut casts);
            }
        }
        for cast in casts {
            typing.carry_handle(cast);
        }
        typing
    }

    /// OpenCL C++ keeps a pipe storage in a struct, as the address of the variable that describes it.
    fn find_pipe_storage_fields(&mut self, globals: &[ir::Global<'c>]) {
        for storage in globals.iter().filter(|it| it.value_type().name() == PIPE_STORAGE_STRUCT) {
            let handle = handle::plain(storage.cx(), spirv::Op::TypePipeStorage);
            let ty = self.arena.fixed(handle);
            self.retype(**storage, ty);
            for used in
                storage.uses().into_iter().filter(|it| it.user().kind() == ValueKind::Aggregate)
            {
                self.arena.hold_handle(used.user().ty(), used.index().into(), handle);
            }
        }
    }

    /// The settled type of a value. `null` and `undef` point to bytes.
    #[inline]
    pub fn type_of(&mut self, value: Value<'c>) -> Ty {
        match self.inferred(value) {
            Some(ty) => self.arena.settle(ty),
            None => self.arena.fixed(value.ty()),
        }
    }

    /// [`Self::of`], which spares most values the lookup.
    #[inline]
    fn inferred(&mut self, value: Value<'c>) -> Option<Ty> {
        let may_infer = value.ty().scalar().is_pointer() || self.has_integer_samplers;
        if may_infer { self.of(value) } else { None }
    }

    /// The settled type that a `getelementptr` steps through.
    pub fn source_of(&mut self, gep: Value<'c>) -> Ty {
        let source = self.source(gep);
        self.arena.settle(source)
    }

    /// The settled type of a function.
    pub fn signature_of(&mut self, function: Function<'c>) -> Ty {
        self.arena.settle(self.signatures[&function])
    }

    /// Overrules inference, for a value that has not been used yet.
    pub fn retype(&mut self, value: Value<'c>, ty: Ty) {
        self.values.insert(value, ty);
    }

    pub fn callee(&self, function: Function<'c>) -> Callee {
        self.callees.get(&function).cloned().unwrap_or(Callee::Function)
    }

    /// The type so far, of a value that has one to infer.
    #[inline]
    fn of(&mut self, value: Value<'c>) -> Option<Ty> {
        self.values.get(&value).copied().or_else(|| self.first_guess(value))
    }

    fn first_guess(&mut self, value: Value<'c>) -> Option<Ty> {
        let llvm = value.ty();
        llvm.space().filter(|_| !takes_any_type(value))?;
        let ty = match value.opcode() {
            Some(Opcode::Alloca) => {
                let space =
                    llvm.space().filter(|&space| space == space::GENERIC).unwrap_or(space::PRIVATE);
                self.points_to_open(value.cx().pointer(space), value.allocated_type())
            }
            Some(Opcode::GetElementPtr) => {
                let source = self.source(value);
                let indices = value.operands().skip(2);
                let step =
                    |ty, index: Value<'c>| self.arena.member(ty, index.as_int().unwrap_or(0));
                let to = indices.fold(source, step);
                self.arena.pointer_like(llvm, to)
            }
            Some(Opcode::ExtractValue) => self.arena.fixed(llvm),
            Some(Opcode::Call) => self.result_of(value),
            _ => match value.as_function() {
                Some(function) => self.address_of(function),
                None if value.as_global().is_some() => {
                    self.points_to_open(llvm, value.value_type())
                }
                None => self.arena.open(llvm),
            },
        };
        self.values.insert(value, ty);
        Some(ty)
    }

    /// The type so far of any value, as a load or a store sees it.
    fn of_any(&mut self, value: Value<'c>) -> Ty {
        match self.inferred(value) {
            Some(ty) => ty,
            None if value.ty().scalar().is_pointer() => self.arena.open(value.ty()),
            None => self.arena.fixed(value.ty()),
        }
    }

    fn points_to_open(&mut self, like: Type<'c>, to: Type<'c>) -> Ty {
        let to = self.arena.open(to);
        self.arena.pointer_like(like, to)
    }

    fn address_of(&mut self, function: Function<'c>) -> Ty {
        let space = function.ty().space().unwrap_or(space::PRIVATE);
        self.arena.pointer(space, self.signatures[&function])
    }

    fn source(&mut self, gep: Value<'c>) -> Ty {
        if strides::steps_over_bytes(gep) {
            let known = self.sources.get(&gep).copied();
            let source = known.unwrap_or_else(|| self.element_behind(gep));
            self.sources.insert(gep, source);
            return source;
        }
        let fixed = self.arena.fixed(gep.source_type());
        match self.arena.shape(fixed) {
            Shape::Plain(_) => fixed,
            _ => *self.sources.entry(gep).or_insert_with(|| self.arena.open(gep.source_type())),
        }
    }

    fn result_of(&mut self, call: Value<'c>) -> Ty {
        let Some(function) = direct_callee(call) else { return self.arena.open(call.ty()) };
        match self.callee(function) {
            Callee::Function => self.arena.signature(self.signatures[&function])[0],
            Callee::Sampler(sampler) => sampler,
            Callee::Instruction(instruction) => match instruction.yields {
                Yields::Handle(handle) => handle,
                _ => self.arena.open(call.ty()),
            },
            Callee::Intrinsic("stacksave") => self.arena.fixed(call.ty()),
            _ => self.arena.open(call.ty()),
        }
    }

    /// Notes that a use wants a value to have a type. An earlier use that disagrees wins.
    fn want(&mut self, value: Value<'c>, wanted: Ty) {
        if let Some(ty) = self.of(value) {
            self.arena.unify(ty, wanted);
        }
    }

    fn want_pointee(&mut self, pointer: Value<'c>, to: Ty) {
        let Some(ty) = self.of(pointer).map(|ty| self.arena.find(ty)) else { return };
        match self.arena.shape(ty) {
            Shape::Pointer { to: known, .. } => self.arena.unify(known, to),
            _ => {
                let wanted = self.arena.pointer_like(pointer.ty(), to);
                self.arena.unify(ty, wanted);
            }
        }
    }

    /// Notes that a value is loaded from a pointer, or stored to it.
    fn accesses(&mut self, pointer: Value<'c>, value: Value<'c>) {
        let to = self.of_any(value);
        self.want_pointee(pointer, to);
    }

    fn share_type(&mut self, value: Value<'c>, others: impl Iterator<Item = Value<'c>>) {
        if value.ty().space().is_some() {
            let ty = self.of_any(value);
            for other in others {
                self.want(other, ty);
            }
        }
    }

    fn share_pointee(&mut self, values: [Value<'c>; 2]) {
        if values[0].ty().space().is_some() {
            let to = self.arena.unknown();
            for value in values {
                self.want_pointee(value, to);
            }
        }
    }

    /// A variable that holds addresses takes their type, if they all have one.
    fn initialize(&mut self, global: ir::Global<'c>) {
        let Some((initializer, ty)) = global.initializer().zip(self.of(*global)) else { return };
        let mut slot = self.arena.pointee(ty).unwrap_or(ty);
        while let Shape::Array(_, element) = self.arena.shape(slot) {
            slot = element;
        }
        if matches!(self.arena.shape(slot), Shape::Plain(_)) {
            return;
        }
        let mut pending = vec![initializer];
        let mut common = None;
        let mut seen = rustc_hash::FxHashSet::default();
        while let Some(value) = pending.pop() {
            if value.kind() == ValueKind::Aggregate && value.ty().is_aggregate() {
                pending.extend(value.operands().filter(|&member| seen.insert(member)));
                continue;
            }
            if value.is(Opcode::AddrSpaceCast) {
                self.share_pointee([value.operand(0), value]);
            }
            let Some(ty) = self.of(value).map(|ty| self.arena.find(ty)) else { continue };
            if *common.get_or_insert(ty) != ty {
                common = Some(self.arena.fixed(value.ty()));
                break;
            }
        }
        if let Some(ty) = common {
            self.arena.unify(slot, ty);
        }
    }

    fn visit(&mut self, inst: Value<'c>, function: Function<'c>, casts: &mut Vec<Value<'c>>) {
        let Some(opcode) = inst.opcode() else { return };
        match opcode {
            Opcode::Load => self.accesses(inst.operand(0), inst),
            Opcode::Store => self.accesses(inst.operand(1), inst.operand(0)),
            Opcode::AtomicRMW | Opcode::AtomicCmpXchg => {
                self.accesses(inst.operand(0), inst.operand(1))
            }
            Opcode::GetElementPtr => {
                let source = self.source(inst);
                self.want_pointee(inst.operand(0), source);
            }
            Opcode::Phi if inst.ty().space().is_some() => self.phi(inst),
            Opcode::Freeze => self.share_type(inst, inst.operands()),
            Opcode::AddrSpaceCast => self.change_space(inst),
            Opcode::Select => self.share_type(inst, inst.operands().skip(1)),
            Opcode::ICmp => self.share_type(inst.operand(0), inst.operands()),
            Opcode::ExtractElement => self.share_pointee([inst.operand(0), inst]),
            Opcode::InsertElement | Opcode::ShuffleVector => {
                for index in 0..2 {
                    self.share_pointee([inst.operand(index), inst]);
                }
            }
            Opcode::BitCast if inst.ty().is_pointer() => casts.push(inst),
            Opcode::InsertValue if inst.operand(1).ty().space().is_some() => {
                let member = self.arena.fixed(inst.operand(1).ty());
                self.want(inst.operand(1), member);
            }
            Opcode::Ret if inst.operand_count() == 1 => {
                self.want(inst.operand(0), self.arena.signature(self.signatures[&function])[0])
            }
            Opcode::Call => self.call(inst),
            _ => {}
        }
    }

    /// Gives a phi and its operands one type. An operand that is itself a phi, not yet visited,
    /// brings in its own operands at once. So here `%a` decides the type before `%c` can:
    ///
    /// ```llvm
    /// %p = phi ptr [ %q, %loop ], [ %c, %entry ]
    /// %q = phi ptr [ %a, %left ], [ %b, %right ]
    /// ```
    fn phi(&mut self, phi: Value<'c>) {
        for operand in phi.operands() {
            let is_new = operand.is(Opcode::Phi) && !self.values.contains_key(&operand);
            self.share_type(phi, [operand].into_iter());
            if is_new {
                self.share_type(operand, operand.operands());
            }
        }
    }

    /// A cast keeps the pointee. Under untyped pointers, the cast of a typed pointer is typed too.
    fn change_space(&mut self, cast: Value<'c>) {
        self.share_pointee([cast.operand(0), cast]);
        let Some(operand) = self.of(cast.operand(0)).filter(|_| self.untyped) else { return };
        if let Shape::Pointer { to, typed: true, .. } = self.arena.shape(operand) {
            let space = self.arena.space(cast.ty().space().unwrap_or_default());
            self.values.insert(cast, self.arena.make(Shape::Pointer { space, to, typed: true }));
        }
    }

    fn call(&mut self, call: Value<'c>) {
        let Some(function) = direct_callee(call) else {
            let parts = [call].into_iter().chain(call.args()).map(|part| self.of_any(part));
            let parts = parts.collect();
            let signature = self.arena.function(parts);
            return self.want_pointee(call.callee(), signature);
        };
        match self.callee(function) {
            Callee::Function => {
                let signature = self.signatures[&function];
                // Compatibility: a callee whose pointers have cache controls takes bytes, as the
                // Khronos test multiple-decoration-single-arg.ll expects.
                let takes_bytes = call.has_attachments() && call.metadata(CACHE_CONTROLS).is_some();
                for (position, arg) in (1..).zip(call.args()) {
                    let param = self.arena.signature(signature).get(position).copied();
                    if let Some(param) = param.filter(|_| takes_bytes) {
                        let bytes = self.arena.fixed(arg.ty());
                        self.arena.unify(param, bytes);
                    }
                    if let Some(param) = param {
                        self.want(arg, param);
                    }
                }
            }
            Callee::Instruction(instruction) => {
                for (position, arg) in call.args().enumerate() {
                    if let Some(wanted) = instruction.wants(position, arg, &mut self.arena) {
                        self.want(arg, wanted);
                    }
                }
                match instruction.yields {
                    Yields::SamePointee => self.share_pointee([call.operand(0), call]),
                    Yields::Pointee => self.accesses(call.operand(0), call),
                    _ => {}
                }
            }
            Callee::Intrinsic(name) => self.intrinsic(call, name),
            _ => {}
        }
    }

    fn intrinsic(&mut self, call: Value<'c>, name: &str) {
        let (pointer, to) = match name {
            "memcpy" | "memcpy.inline" => {
                return self.share_pointee([call.operand(0), call.operand(1)]);
            }
            "memset" | "memset.inline" | "var.annotation" | "ptr.annotation" => {
                (call.operand(0), call.cx().i8())
            }
            "masked.gather" => (call.operand(0), call.ty().scalar()),
            "masked.scatter" => (call.operand(1), call.operand(0).ty().scalar()),
            _ => return,
        };
        let to = self.arena.fixed(to);
        self.want_pointee(pointer, to);
        if name == "ptr.annotation" {
            self.want_pointee(call, to);
        }
    }

    /// A cast between pointers gives its result a type of its own, but a handle stays one.
    fn carry_handle(&mut self, cast: Value<'c>) {
        let sides = [cast, cast.operand(0)].map(|side| self.of_any(side));
        let [result, operand] = sides.map(|side| self.arena.find(side));
        if self.arena.handle(result).or(self.arena.handle(operand)).is_some() {
            self.arena.unify(result, operand);
        }
    }
}

/// Whether a constant has whatever type its use wants.
pub fn takes_any_type(value: Value<'_>) -> bool {
    matches!(value.kind(), ValueKind::Null | ValueKind::Undef | ValueKind::Aggregate)
}

/// The function that a call names, unless it calls it with another signature.
pub fn direct_callee(call: Value<'_>) -> Option<Function<'_>> {
    call.called_function().filter(|function| function.value_type() == call.call_type())
}
