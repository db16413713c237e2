//! What a function's attributes, name and metadata say of its parameters.

use std::borrow::Cow;

use ir::{Cx, Function, Slot, Type, Value};
use passes::spirv_call::handle;
use passes::spirv_call::mangle::{self, Type as Spelling};
use rustc_hash::FxHashMap;

use super::{Arena, Shape, Ty, Typing};

/// The attributes that carry a pointee. The first two fix it under untyped pointers too.
const TYPED_ATTRIBUTES: [&str; 4] = ["byval", "sret", "byref", "elementtype"];

/// How many levels of pointers are taken from the name of a type.
const MAX_STARS: usize = 4;

impl<'c> Typing<'c> {
    pub(super) fn declare(
        &mut self,
        function: Function<'c>,
        was_spirv: bool,
        spellings: &mut Spellings<'c>,
    ) {
        let has_pointer = function.params().any(|param| param.ty().is_pointer());
        let name = function.name();
        let is_declaration = function.is_declaration();
        let may_help = || is_declaration || handle::may_be_spelled_in(&name);
        let spellings = if has_pointer && may_help() { spellings.of(function) } else { &[] };
        let literal = has_pointer.then(|| passes::literal_parameter(function)).flatten();

        let result = function.result_type();
        let mut signature = vec![if result.is_aggregate() {
            self.arena.fixed(result)
        } else {
            self.arena.open(result)
        }];
        for (index, param) in (0..).zip(function.params()) {
            let spelling = spellings.get(index as usize).and_then(Option::as_ref);
            if param.ty().is_pointer() {
                let stated = self.by_attribute(function, index, param).or_else(|| {
                    let handle = spelling.and_then(|found| handle::handle_of(param.cx(), found));
                    match handle.or_else(|| kernel_handle(function, index)) {
                        Some(handle) => Some(self.arena.fixed(handle)),
                        None if literal == Some(param) => Some(self.arena.fixed(param.ty())),
                        // A definition's uses say more than its name, which is all that a
                        // declaration has.
                        None if is_declaration => Some(self.by_spelling(param, spelling?)),
                        None if was_spirv => self.as_reported(function, index, param),
                        None => self.by_type_name(function, index, param),
                    }
                });
                if let Some(ty) = stated {
                    self.values.insert(param, ty);
                }
            }
            signature.push(self.of_any(param));
        }
        let signature = self.arena.function(signature);
        self.signatures.insert(function, signature);
    }

    fn by_attribute(&mut self, function: Function<'c>, index: u32, param: Value<'c>) -> Option<Ty> {
        let attributes = function.attributes(Slot::Param(index));
        let (to, name) = attributes.iter().find_map(|found| Some((found.ty()?, found.name())))?;
        let position = TYPED_ATTRIBUTES.iter().position(|typed| *typed == name)?;
        let space = self.arena.space(param.ty().space()?);
        let to = self.arena.open(to);
        Some(self.arena.make(Shape::Pointer { space, to, typed: self.untyped && position < 2 }))
    }

    /// A kernel's buffer of numbers has the type that its source gave it, since a runtime reports
    /// that to the host. The uses would mislead: the optimiser narrows loads, and steps over bytes.
    fn by_type_name(&mut self, kernel: Function<'c>, index: u32, param: Value<'c>) -> Option<Ty> {
        // Compatibility: an unused parameter points to bytes, as in the reference's output.
        if !kernel.is_kernel() || self.untyped || !param.is_used() {
            return None;
        }
        let element = number_named(type_name(kernel, index)?.strip_suffix('*')?)?;
        let to = self.arena.fixed(plain_type(param.cx(), &element)?);
        Some(self.arena.pointer_like(param.ty(), to))
    }

    /// A kernel that was SPIR-V gets back the types whose names a runtime reported for it.
    fn as_reported(&mut self, kernel: Function<'c>, index: u32, param: Value<'c>) -> Option<Ty> {
        let name = type_name(kernel, index)?;
        let element = name.trim_end_matches('*');
        let stars = name.len() - element.len();
        // An untyped pointer is reported as `int*` too.
        if !(1..=MAX_STARS).contains(&stars) || self.untyped && name == "int*" {
            return None;
        }
        let space = self.arena.space(param.ty().space()?);
        let mut ty = self.arena.fixed(reported_type(param.cx(), element)?);
        for _ in 0..stars {
            ty = self.arena.make(Shape::Pointer { space, to: ty, typed: self.untyped });
        }
        Some(ty)
    }

    /// A pointer to an unknown class points to bytes.
    fn by_spelling(&mut self, param: Value<'c>, spelling: &Spelling) -> Ty {
        let ty = self.arena.spelled(spelling, param.ty());
        ty.unwrap_or_else(|| self.arena.fixed(param.ty()))
    }
}

impl<'c> Arena<'c> {
    /// The type of a pointer parameter with this spelling, unless it names an unknown class.
    pub fn spelled(&mut self, spelling: &Spelling, param: Type<'c>) -> Option<Ty> {
        if let Some(handle) = handle::handle_of(param.cx(), spelling) {
            return Some(self.fixed(handle));
        }
        let to = match spelling.pointee()? {
            inner @ Spelling::Pointer { space, .. } => {
                self.spelled(inner, param.cx().pointer(*space))?
            }
            other => self.fixed(plain_type(param.cx(), other)?),
        };
        Some(self.pointer_like(param, to))
    }
}

fn plain_type<'c>(cx: Cx<'c>, spelling: &Spelling) -> Option<Type<'c>> {
    Some(match spelling {
        Spelling::Void | Spelling::Bool => cx.i8(),
        Spelling::Int { bits: bits @ (8 | 16 | 32 | 64), .. } => cx.int(*bits),
        Spelling::Half => cx.half(),
        Spelling::BFloat => cx.bfloat(),
        Spelling::Float => cx.float(),
        Spelling::Double => cx.double(),
        Spelling::Vector(lanes, lane) if spirv::VECTOR_LENGTHS.contains(lanes) => {
            let lane = plain_type(cx, lane).filter(|lane| lane.is_int() || lane.is_float())?;
            lane.vector(*lanes)
        }
        Spelling::Atomic(inner) => plain_type(cx, inner)?,
        Spelling::Named(name) => handle::handle_type(cx, name)?,
        _ => return None,
    })
}

/// The demangled parameters of functions, so that each name is demangled once.
#[derive(Default)]
pub struct Spellings<'c>(FxHashMap<Function<'c>, Vec<Option<Spelling>>>);

impl<'c> Spellings<'c> {
    pub fn of(&mut self, function: Function<'c>) -> &[Option<Spelling>] {
        self.0.entry(function).or_insert_with(|| spellings_of(function))
    }
}

/// How the mangled name spells each parameter. It leaves out `sret` and `this`.
fn spellings_of(function: Function<'_>) -> Vec<Option<Spelling>> {
    let Some(signature) = mangle::demangle(&function.name()) else { return Vec::new() };
    let missing = function.params().len().checked_sub(signature.params.len());
    let has_result = usize::from(function.has_attribute(Slot::Param(0), "sret"));
    let is_member = usize::from(signature.name.contains("::"));
    let unnamed = missing.unwrap_or(0).min(has_result + is_member);
    let spelled = signature.params.into_iter().map(Some);
    std::iter::repeat_n(None, unnamed).chain(spelled).collect()
}

/// The handle that a kernel's metadata declares a parameter to be.
pub(super) fn kernel_handle(kernel: Function<'_>, index: u32) -> Option<Type<'_>> {
    if !kernel.is_kernel() {
        return None;
    }
    let entry = |name: &str| kernel.metadata(name)?.string_at(index);
    let name = type_name(kernel, index)?;
    let access = entry("kernel_arg_access_qual");
    if name.ends_with('*') && access.as_deref().is_none_or(|access| access == "none") {
        return None;
    }
    let is_pipe = entry("kernel_arg_type_qual").is_some_and(|text| text.contains("pipe"));
    handle::of_kernel_arg(kernel.cx(), &name, access.as_deref(), is_pipe)
}

/// How a kernel's metadata names the type of a parameter; without typedefs, if it can.
fn type_name(kernel: Function<'_>, index: u32) -> Option<Cow<'_, str>> {
    let entry = |name: &str| kernel.metadata(name)?.string_at(index);
    entry("kernel_arg_base_type").or_else(|| entry("kernel_arg_type"))
}

/// A type to which `-r` gives this name, unless the name tells too little.
fn reported_type<'c>(cx: Cx<'c>, name: &str) -> Option<Type<'c>> {
    match name {
        "void" => return Some(cx.void()),
        "bool" => return Some(cx.bool()),
        "" | "array" => return None,
        _ if name.starts_with("bfloat16") || name.contains("(*)") => return None,
        _ => {}
    }
    if let Some(number) = number_named(name) {
        return plain_type(cx, &number);
    }
    if name.ends_with("_t")
        && let Some(handle) = handle::of_kernel_arg(cx, name, None, false)
    {
        return Some(handle);
    }
    let has_members = name.starts_with("struct ") || name.starts_with("union ");
    let name = if has_members { name.replacen(' ', ".", 1) } else { name.to_owned() };
    // LLVM keeps no struct that nothing uses, and only the name matters then.
    Some(cx.struct_named(&name).unwrap_or_else(|| {
        let stand_in = cx.new_struct(&name);
        if has_members {
            stand_in.set_fields(&[cx.i8()], false);
        }
        stand_in
    }))
}

/// Reads `float`, `float4`, and Clang's `float __attribute__((ext_vector_type(4)))`.
fn number_named(name: &str) -> Option<Spelling> {
    let (scalar, lanes) = match name.split_once(" __attribute__((ext_vector_type(") {
        Some((scalar, rest)) => (scalar, rest.strip_suffix(")))")?),
        None => name.split_at(name.trim_end_matches(|c: char| c.is_ascii_digit()).len()),
    };
    let scalar = Spelling::scalar_named(scalar)?;
    if lanes.is_empty() {
        return Some(scalar);
    }
    Some(Spelling::Vector(lanes.parse().ok()?, Box::new(scalar)))
}
