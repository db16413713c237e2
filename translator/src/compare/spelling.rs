//! Types, constants and symbols as text that depends only on what they mean.

use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;

use ir::{Module, Opcode, Type, TypeKind, Value, ValueKind, space};
use passes::spirv_call::Handle;
use rustc_hash::{FxHashMap, FxHashSet};

/// A longer text is replaced by a number, as in `#0`. Otherwise the text of nested aggregates could
/// grow exponentially.
const MAX_INLINE: usize = 100;

/// What the listings of the two sides agree on.
#[derive(Default)]
pub struct Shared {
    /// The names that both sides have. Internal symbols with other names are numbered.
    pub names: FxHashSet<Vec<u8>>,
    /// The kinds of handle, such as `spirv.Image`, that have been spelled as such.
    stated_handles: FxHashSet<String>,
    /// Whether any other kind is spelled as the pointer that old IR has for it.
    pub handles_as_pointers: bool,
    /// Whether a sampler is spelled as the `i32` that SPIR 1.2 has for it.
    pub samplers_as_integers: bool,
    /// Whether a handle has been spelled in one of those ways.
    pub hides_handles: bool,
    /// Whether image instructions are listed without the sign of their texels.
    pub hides_texel_signs: bool,
    /// The number of each long text.
    numbers: FxHashMap<Rc<str>, usize>,
}

/// Spells the parts of one module.
pub struct Spelling<'a, 'c> {
    pub module: &'a Module<'c>,
    shared: &'a mut Shared,
    types: FxHashMap<Type<'c>, Rc<str>>,
    constants: FxHashMap<Value<'c>, Rc<str>>,
    numbered_symbols: usize,
    /// The long texts that this side uses, by number.
    pub abbreviations: BTreeMap<usize, Rc<str>>,
    /// The functions and variables that have been mentioned, and not yet listed.
    pub mentioned: VecDeque<Value<'c>>,
}

/// `@name`, quoted unless it is an identifier.
pub fn symbol(name: &[u8]) -> String {
    let is_plain = name.iter().all(|byte| byte.is_ascii_alphanumeric() || b"_.$".contains(byte));
    let quote = if is_plain { "" } else { "\"" };
    format!("@{quote}{}{quote}", name.escape_ascii())
}

/// Whether other modules or the host can refer to a function or a variable by name.
pub fn is_visible(symbol: Value<'_>) -> bool {
    !symbol.linkage().is_local()
        || symbol.as_function().is_some_and(|function| function.is_kernel())
}

pub fn is_sampler(ty: Type<'_>) -> bool {
    Handle::of_type(ty).is_some_and(|handle| handle.op == spirv::Op::TypeSampler)
}

/// The function that a constant is the address of, in whichever address space.
pub fn as_code(value: Value<'_>) -> Option<Value<'_>> {
    let is_address = value.kind() == ValueKind::Expression && value.ty().is_pointer();
    is_address.then(|| value.strip_casts()).filter(|it| it.kind() == ValueKind::Function)
}

/// The type of a variable, with one element in an empty array at its end. SPIR-V has no empty
/// array, and room after the end of a variable changes nothing.
pub fn filled(ty: Type<'_>) -> Type<'_> {
    match ty.kind() {
        TypeKind::Array if ty.len() <= 1 => filled(ty.element()).array(1),
        TypeKind::Struct if !ty.is_opaque_struct() => {
            let mut fields: Vec<_> = ty.fields().collect();
            if let Some(last) = fields.last_mut() {
                *last = filled(*last);
            }
            ty.cx().literal_struct(&fields, ty.is_packed())
        }
        _ => ty,
    }
}

impl<'a, 'c> Spelling<'a, 'c> {
    pub fn new(module: &'a Module<'c>, shared: &'a mut Shared) -> Self {
        Self {
            module,
            shared,
            types: FxHashMap::default(),
            constants: FxHashMap::default(),
            numbered_symbols: 0,
            abbreviations: BTreeMap::new(),
            mentioned: VecDeque::new(),
        }
    }

    /// Whether a symbol is listed under its name.
    pub fn keeps_name(&self, symbol: Value<'c>) -> bool {
        let name = symbol.name_bytes();
        !name.is_empty() && (is_visible(symbol) || self.shared.names.contains(name))
    }

    fn abbreviate(&mut self, text: String) -> Rc<str> {
        let text = Rc::<str>::from(text);
        if text.len() <= MAX_INLINE {
            return text;
        }
        let next = self.shared.numbers.len();
        let number = *self.shared.numbers.entry(text.clone()).or_insert(next);
        self.abbreviations.insert(number, text);
        format!("#{number}").into()
    }

    /// Structs are spelled by their fields, whatever their names.
    pub fn ty(&mut self, ty: Type<'c>) -> Rc<str> {
        if let Some(known) = self.types.get(&ty) {
            return known.clone();
        }
        let text = match ty.kind() {
            TypeKind::Struct if ty.is_opaque_struct() => "opaque".to_owned(),
            TypeKind::Struct if ty.is_packed() => format!("<{{{}}}>", self.types(ty.fields())),
            TypeKind::Struct => format!("{{{}}}", self.types(ty.fields())),
            TypeKind::Array => format!("[{} x {}]", ty.len(), self.ty(ty.element())),
            TypeKind::Target => self.handle(ty),
            _ => ty.to_string(),
        };
        let text = self.abbreviate(text);
        self.types.insert(ty, text.clone());
        text
    }

    fn handle(&mut self, ty: Type<'c>) -> String {
        if self.is_integer_sampler(ty) {
            self.shared.hides_handles = true;
            return "i32".to_owned();
        }
        let kind = ty.name().into_owned();
        if !self.shared.handles_as_pointers || self.shared.stated_handles.contains(&kind) {
            self.shared.stated_handles.insert(kind);
            return ty.to_string();
        }
        self.shared.hides_handles = true;
        let space = Handle::of_type(ty).map_or(space::PRIVATE, |handle| handle.space);
        ty.cx().pointer(space).to_string()
    }

    fn is_integer_sampler(&self, ty: Type<'c>) -> bool {
        self.shared.samplers_as_integers && is_sampler(ty)
    }

    pub fn hides_texel_signs(&self) -> bool {
        self.shared.hides_texel_signs
    }

    pub fn size_of(&self, ty: Type<'c>) -> u64 {
        self.module.size_of(if self.is_integer_sampler(ty) { ty.cx().i32() } else { ty })
    }

    /// A constant sampler, with its type.
    pub fn sampler(&self, bits: u64) -> String {
        format!("{} {bits}", if self.shared.samplers_as_integers { "i32" } else { "sampler" })
    }

    fn types(&mut self, types: impl Iterator<Item = Type<'c>>) -> String {
        types.map(|ty| self.ty(ty)).collect::<Vec<_>>().join(", ")
    }

    /// A constant without its type. `undef` and `poison` are one.
    pub fn constant(&mut self, value: Value<'c>) -> Rc<str> {
        if let Some(known) = self.constants.get(&value) {
            return known.clone();
        }
        let text = match value.kind() {
            ValueKind::Function | ValueKind::Global => self.mention(value).into(),
            _ => {
                let text = self.spell_constant(value);
                self.abbreviate(text)
            }
        };
        self.constants.insert(value, Rc::clone(&text));
        text
    }

    pub fn typed_constant(&mut self, value: Value<'c>) -> String {
        format!("{} {}", self.ty(value.ty()), self.constant(value))
    }

    fn mention(&mut self, value: Value<'c>) -> String {
        self.mentioned.push_back(value);
        if self.keeps_name(value) {
            return symbol(value.name_bytes());
        }
        self.numbered_symbols += 1;
        format!("@<{}>", self.numbered_symbols)
    }

    fn spell_constant(&mut self, value: Value<'c>) -> String {
        match value.kind() {
            ValueKind::Undef => "undef".to_owned(),
            ValueKind::Null
                if matches!(value.ty().kind(), TypeKind::Pointer | TypeKind::Target) =>
            {
                "null".to_owned()
            }
            ValueKind::Null => "zeroinitializer".to_owned(),
            ValueKind::Expression => self.expression(value),
            ValueKind::Alias => self.constant(value.operand(0)).to_string(),
            ValueKind::InlineAsm => format!("asm {:?}", value.as_inline_asm()),
            _ if let Some(bytes) = value.as_bytes() => format!("c\"{}\"", bytes.escape_ascii()),
            _ if !value.ty().is_empty() => match self.members(value) {
                members if members.iter().all(|member| &**member == "undef") => "undef".to_owned(),
                members => format!("[{}]", members.join(", ")),
            },
            _ => {
                let text = value.to_string();
                text.split_once(' ').map_or(&*text, |(_, untyped)| untyped).to_owned()
            }
        }
    }

    pub fn members(&mut self, aggregate: Value<'c>) -> Vec<Rc<str>> {
        let members = (0..aggregate.ty().len()).filter_map(|index| aggregate.member(index));
        members.map(|member| self.constant(member)).collect()
    }

    /// The `n` of `ptrtoint (inttoptr n)`, if neither cast changes its width.
    fn address_of_number(&self, value: Value<'c>) -> Option<Value<'c>> {
        let pointer = value.is(Opcode::PtrToInt).then(|| value.operand(0))?;
        let number = pointer.is(Opcode::IntToPtr).then(|| pointer.operand(0))?;
        (number.ty() == value.ty() && number.ty() == self.module.size_type()).then_some(number)
    }

    fn expression(&mut self, value: Value<'c>) -> String {
        if let Some(same) = as_code(value).or_else(|| self.address_of_number(value)) {
            return self.constant(same).to_string();
        }
        match self.module.constant_offset(value) {
            Some(0) => self.constant(value.operand(0)).to_string(),
            Some(offset) => format!("({} + {offset})", self.constant(value.operand(0))),
            None => {
                let opcode = value.opcode().unwrap_or(Opcode::Other);
                let mut parts: Vec<_> =
                    value.operands().map(|operand| self.typed_constant(operand)).collect();
                if opcode == Opcode::GetElementPtr {
                    parts.insert(0, self.ty(value.source_type()).to_string());
                }
                format!("{}({})", keyword(opcode), parts.join(", "))
            }
        }
    }
}

/// An opcode, a predicate or an ordering, much as LLVM spells it.
pub fn keyword(name: impl std::fmt::Debug) -> String {
    format!("{name:?}").to_lowercase()
}
