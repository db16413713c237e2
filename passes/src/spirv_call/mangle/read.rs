//! Reading mangled names: as much of the grammar as finding parameter types takes.

use super::{CODES, Signature, Type};

/// How deep types and names may nest. Deeper names are not read.
const MAX_NESTING: usize = 64;

/// Longer class names count as unknown, as each substitution would copy them.
const MAX_CLASS_NAME: usize = 1024;

/// The name in `_Z<length><name>...`, whatever follows it.
pub fn split_name(mangled: &str) -> Option<&str> {
    Reader::new(mangled.strip_prefix("_Z")?, false).source_name()
}

/// The name and the parameters, if all of them can be read. A suffix such as `.1` is ignored.
pub fn demangle(mangled: &str) -> Option<Signature> {
    let text = mangled.strip_prefix("_Z")?;
    // The name does not say which language counted its substitutions, so both ways are tried.
    [false, true].into_iter().find_map(|private_is_qualifier| {
        let mut reader = Reader::new(text, private_is_qualifier);
        let signature = reader.encoding()?;
        reader.at_end().then_some(signature)
    })
}

/// The result type, which only the name of a template spells.
pub fn template_result(mangled: &str) -> Option<Type> {
    Reader::new(mangled.strip_prefix("_Z")?, false).result()
}

/// The parameters up to the first that cannot be read: some producers miscount substitutions.
pub fn leading_params(mangled: &str) -> Vec<Type> {
    let partly = || Reader::new(mangled.strip_prefix("_Z")?, false).encoding();
    demangle(mangled).or_else(partly).map(|signature| signature.params).unwrap_or_default()
}

/// A type with the qualifiers that a pointer to it would record.
#[derive(Clone)]
struct Qualified {
    ty: Type,
    space: u32,
    constant: bool,
    volatile: bool,
}

impl From<Type> for Qualified {
    fn from(ty: Type) -> Self {
        Self { ty, space: 0, constant: false, volatile: false }
    }
}

struct Name {
    text: String,
    /// The template arguments of the last part that has any.
    arguments: Vec<Type>,
    /// Whether a function of this name spells its result type.
    spells_result: bool,
}

struct Reader<'a> {
    rest: &'a str,
    substitutions: Vec<Qualified>,
    template_arguments: Vec<Type>,
    depth: usize,
    /// In OpenCL C, `private` is a qualifier that takes a substitution but is not written.
    private_is_qualifier: bool,
}

/// A type that no device has, or that does not matter here.
fn unknown() -> Type {
    Type::Named(String::new())
}

fn class(name: &str) -> Type {
    if name.len() > MAX_CLASS_NAME { unknown() } else { Type::named(name) }
}

impl<'a> Reader<'a> {
    fn new(rest: &'a str, private_is_qualifier: bool) -> Self {
        Self {
            rest,
            substitutions: Vec::new(),
            template_arguments: Vec::new(),
            depth: 0,
            private_is_qualifier,
        }
    }

    fn at_end(&self) -> bool {
        self.rest.is_empty() || self.rest.starts_with('.')
    }

    /// `St` is no substitution, but the start of a name in `std`.
    fn at_substitution(&self) -> bool {
        self.rest.starts_with('S') && !self.rest.starts_with("St")
    }

    fn eat(&mut self, prefix: &str) -> bool {
        let Some(rest) = self.rest.strip_prefix(prefix) else { return false };
        self.rest = rest;
        true
    }

    fn expect(&mut self, prefix: &str) -> Option<()> {
        self.eat(prefix).then_some(())
    }

    fn take(&mut self, length: usize) -> Option<&'a str> {
        let (taken, rest) = self.rest.split_at_checked(length)?;
        self.rest = rest;
        Some(taken)
    }

    /// The text up to `end`, which is skipped.
    fn until(&mut self, end: char) -> Option<&'a str> {
        let (taken, rest) = self.rest.split_once(end)?;
        self.rest = rest;
        Some(taken)
    }

    fn source_name(&mut self) -> Option<&'a str> {
        let digits = self.rest.bytes().take_while(u8::is_ascii_digit).count();
        let length = self.take(digits)?.parse().ok()?;
        self.take(length)
    }

    /// The index in `S_`, `S0_`, `T_` and the like, after the letter.
    fn index(&mut self, radix: u32) -> Option<usize> {
        match self.until('_')? {
            "" => Some(0),
            digits => usize::from_str_radix(digits, radix).ok()?.checked_add(1),
        }
    }

    /// Runs `read` one level deeper, within [`MAX_NESTING`].
    fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        self.depth += 1;
        let result = if self.depth > MAX_NESTING { None } else { read(self) };
        self.depth -= 1;
        result
    }

    fn result(&mut self) -> Option<Type> {
        let name = self.name().filter(|name| name.spells_result)?;
        self.template_arguments = name.arguments;
        Some(self.ty()?.ty)
    }

    /// Reads a function's name and parameters, and stops in front of the first parameter that cannot be read.
    fn encoding(&mut self) -> Option<Signature> {
        let name = self.name()?;
        self.template_arguments = name.arguments;
        if name.spells_result {
            self.ty()?;
        }
        let mut params = Vec::new();
        while !self.at_end() && !self.eat("z") {
            let before = self.rest;
            let Some(param) = self.ty() else {
                self.rest = before;
                break;
            };
            params.push(param.ty);
        }
        params.retain(|param| *param != Type::Void);
        Some(Signature { name: name.text, params })
    }

    /// Reads a name. Of `a::b::c`, the prefixes `a` and `a::b` become substitutions.
    fn name(&mut self) -> Option<Name> {
        if self.eat("Z") {
            return self.nested(Self::local_name);
        }
        let is_nested = self.eat("N");
        if is_nested {
            self.qualifiers(&mut unknown().into())?;
            self.rest = self.rest.trim_start_matches(['R', 'O']);
        }
        let mut name = Name { text: String::new(), arguments: Vec::new(), spells_result: false };
        let mut is_constructor = false;
        loop {
            let is_substitution = self.at_substitution();
            name.spells_result = self.rest.starts_with('I') && !is_constructor;
            if self.eat("I") {
                name.arguments = self.nested(Self::arguments)?;
            } else {
                is_constructor = self.rest.starts_with(['C', 'D']);
                self.name_part(&mut name.text)?;
            }
            // A nested name ends in `E`. Any other can only go on with template arguments.
            let is_complete = if is_nested { self.eat("E") } else { !self.rest.starts_with('I') };
            if is_complete {
                return Some(name);
            }
            if !is_substitution {
                self.substitutions.push(class(&name.text).into());
            }
        }
    }

    /// The name of something inside a function, such as a lambda.
    fn local_name(&mut self) -> Option<Name> {
        self.encoding()?;
        self.expect("E")?;
        let name = self.name()?;
        if self.eat("_") {
            self.take(1)?;
        }
        Some(name)
    }

    /// Appends one part of a name: an identifier, a lambda, an operator or a constructor.
    fn name_part(&mut self, text: &mut String) -> Option<()> {
        if self.eat("St") {
            text.push_str("std");
        } else if self.rest.starts_with(['S', 'T']) {
            *text = if let Type::Named(name) = self.reference()?.ty { name } else { String::new() };
            return Some(());
        }
        if !text.is_empty() {
            text.push_str("::");
        }
        self.eat("L");
        if self.eat("Ul") {
            self.nested(Self::arguments)?;
            self.until('_')?;
        } else if self.eat("Ut") {
            self.until('_')?;
        } else if self.rest.starts_with(|first: char| first.is_ascii_digit()) {
            text.push_str(self.source_name()?);
        } else {
            let is_special = |first: char| first.is_ascii_lowercase() || "CD".contains(first);
            text.push_str(self.take(2).filter(|code| code.starts_with(is_special))?);
        }
        while self.eat("B") {
            self.source_name()?;
        }
        Some(())
    }

    /// Types, literals and packs, up to an `E`.
    fn arguments(&mut self) -> Option<Vec<Type>> {
        let mut arguments = Vec::new();
        while !self.eat("E") {
            arguments.push(if self.eat("L") {
                self.ty()?;
                self.until('E').map(|_| unknown())?
            } else if self.eat("J") {
                self.nested(Self::arguments).map(|_| unknown())?
            } else {
                self.ty()?.ty
            });
        }
        Some(arguments)
    }

    /// A substitution or a template parameter.
    fn reference(&mut self) -> Option<Qualified> {
        if self.eat("T") {
            let index = self.index(10)?;
            return Some(self.template_arguments.get(index)?.clone().into());
        }
        self.expect("S")?;
        // The abbreviations for classes of the standard library.
        if self.rest.starts_with(['a', 'b', 's', 'i', 'o', 'd']) {
            return self.take(1).map(|_| class("std").into());
        }
        let index = self.index(36)?;
        self.substitutions.get(index).cloned()
    }

    fn ty(&mut self) -> Option<Qualified> {
        if let Some((_, ty)) = CODES.iter().find(|(code, _)| self.eat(code)) {
            return Some(ty.clone().into());
        }
        // `long double`, and the numbers of 128 bits.
        if self.rest.starts_with(['e', 'g', 'n', 'o']) {
            return self.take(1).map(|_| unknown().into());
        }
        let is_substitution = self.at_substitution();
        let ty = if is_substitution {
            let known = self.reference()?;
            if !self.eat("I") {
                return Some(known);
            }
            self.nested(Self::arguments).map(|_| known)?
        } else {
            self.nested(Self::compound)?
        };
        // Substitutions can nest a type more deeply than its text is nested.
        if ty.ty.layers().count() > MAX_NESTING {
            return None;
        }
        self.substitutions.push(ty.clone());
        Some(ty)
    }

    fn boxed(&mut self) -> Option<Box<Type>> {
        Some(Box::new(self.ty()?.ty))
    }

    /// Reads a type that is made of others, or a class.
    fn compound(&mut self) -> Option<Qualified> {
        let ty = if self.eat("P") || self.eat("R") || self.eat("O") {
            self.pointer()?
        } else if self.eat("Dv") {
            Type::Vector(self.until('_')?.parse().ok().filter(|&lanes| lanes > 0)?, self.boxed()?)
        } else if self.eat("A") {
            Type::Array(self.until('_')?.parse().unwrap_or(0), self.boxed()?)
        } else if self.eat("U7_Atomic") {
            Type::Atomic(self.boxed()?)
        } else if self.eat("U13block_pointer") {
            self.ty()?.ty
        } else if self.eat("F") {
            self.arguments().map(|_| Type::Block)?
        } else if self.eat("DB") || self.eat("DU") {
            self.until('_').map(|_| unknown())?
        } else if self.eat("Dn") {
            unknown()
        } else if self.rest.starts_with(['U', 'r', 'V', 'K']) {
            return self.qualified();
        } else if self.rest.starts_with('T') {
            return self.reference();
        } else if self
            .rest
            .starts_with(|first: char| first.is_ascii_digit() || "NSZ".contains(first))
        {
            class(&self.name()?.text)
        } else {
            return None;
        };
        Some(ty.into())
    }

    fn pointer(&mut self) -> Option<Type> {
        let pointee = self.ty()?;
        if self.private_is_qualifier && pointee.space == 0 && !pointee.constant && !pointee.volatile
        {
            self.substitutions.push(pointee.clone());
        }
        let Qualified { ty, space, constant, volatile } = pointee;
        Some(Type::Pointer { space, constant, volatile, to: Box::new(ty) })
    }

    fn qualified(&mut self) -> Option<Qualified> {
        let mut qualified = unknown().into();
        self.qualifiers(&mut qualified)?;
        Some(Qualified { ty: self.ty()?.ty, ..qualified })
    }

    /// Reads qualifiers in any order, because old compilers put the address space last.
    fn qualifiers(&mut self, onto: &mut Qualified) -> Option<()> {
        loop {
            if self.eat("K") {
                onto.constant = true;
            } else if self.eat("V") {
                onto.volatile = true;
            } else if !self.rest.starts_with("U7_Atomic")
                && !self.rest.starts_with("U13block_pointer")
                && self.eat("U")
            {
                onto.space = address_space(self.source_name()?).unwrap_or(onto.space);
            } else if !self.eat("r") {
                return Some(());
            }
        }
    }
}

fn address_space(qualifier: &str) -> Option<u32> {
    const NAMES: [&str; 5] = ["private", "global", "constant", "local", "generic"];
    let (language, space) = qualifier.split_at_checked(2)?;
    match language {
        "AS" => space.parse().ok(),
        _ => (0..).zip(NAMES).find(|(_, name)| *name == space).map(|(number, _)| number),
    }
}
