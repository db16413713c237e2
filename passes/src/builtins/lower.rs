//! From built-in functions to `__spirv_*` calls.

use error::Result;
use ir::{Builder, Convention, Function, IntPredicate, Module, Opcode, Slot, Value};
use rustc_hash::FxHashMap;
use spirv::Target;

use crate::builtins::mangle::{self, Type};
use crate::builtins::name::{Part, Parts};
use crate::builtins::row::{self, Row};
use crate::builtins::{Arg, Call, handle, spelling_of, undo};

type Declarations<'c> = FxHashMap<(String, ir::Type<'c>), Function<'c>>;

/// One call of a built-in function that is being rewritten.
pub struct Lowering<'a, 'c> {
    pub module: &'a Module<'c>,
    pub target: Target,
    /// In front of the call.
    pub b: &'a Builder<'c>,
    pub name: &'a str,
    pub row: &'static Row,
    pub parts: Parts,
    /// What the row's signature binds.
    pub generic: ir::Type<'c>,
    pub original: Value<'c>,
    /// The `sret` argument.
    pub destination: Option<Value<'c>>,
    declarations: &'a mut Declarations<'c>,
    /// Instructions to erase if the call was their last user.
    pub spent: &'a mut Vec<Value<'c>>,
    wrapper: Option<Value<'c>>,
    /// The callee's new name, if nothing else about its calls changes.
    renamed: Option<String>,
}

/// A declaration that fits a row.
struct Builtin<'c> {
    name: String,
    row: &'static Row,
    parts: Parts,
    generic: ir::Type<'c>,
    /// With the function's parameters for arguments.
    call: Call<'c>,
    has_sret: bool,
    /// Whether its images have no access, as in names from before OpenCL C 2.0.
    lacks_access: bool,
}

/// Afterwards each call of a built-in function of OpenCL C is a mangled `__spirv_*` call.
/// A function that has a body, or other types than the built-in of its name, is left alone.
pub fn lower(module: &Module<'_>, target: &Target) -> Result<()> {
    let declared = module.functions().filter(|function| function.is_declaration());
    let mut builtins: Vec<_> =
        declared.filter_map(|function| Some((function, recognise(function)?))).collect();
    // It looks at the other calls that measure its image, so it must come before them.
    builtins.sort_by_key(|(_, builtin)| builtin.name != "get_image_array_size");
    let (b, mut declarations, mut spent) =
        (Builder::new(module.cx()), Declarations::default(), vec![]);
    b.set_folding(false);
    for (function, builtin) in builtins {
        let mut calls = function.calls();
        let is_only_called = calls.len() == function.uses().len();
        let all = calls.len();
        calls.retain(|call| call.call_type() == function.value_type());
        let may_rename = is_only_called && calls.len() == all && !builtin.lacks_access;
        let mut renamed = None;
        for original in calls {
            b.go_before(original);
            let mut values = original.args();
            let mut site = Lowering {
                module,
                target: *target,
                b: &b,
                name: &builtin.name,
                row: builtin.row,
                parts: builtin.parts,
                generic: builtin.generic,
                original,
                destination: if builtin.has_sret { values.next() } else { None },
                declarations: &mut declarations,
                spent: &mut spent,
                wrapper: None,
                renamed: may_rename.then(String::new),
            };
            let mut call = builtin.call.clone();
            call.args.iter_mut().zip(&mut values).for_each(|(arg, value)| arg.value = value);
            call.args.extend(values.map(Arg::from));
            if builtin.lacks_access {
                crate::builtins::opencl::add_access(&mut call);
            }
            match (builtin.row.shape.lower)(&mut site, call) {
                Some(value) if value == original && site.renamed.is_some() => {
                    renamed = site.renamed;
                    break;
                }
                // Only unreachable code can be its own operand.
                Some(value) if value == original => {}
                Some(value) => original.replace(value),
                None => {}
            }
            site.wrapper.into_iter().for_each(undo::cancel_with_users);
            undo::erase_unused(&mut spent);
        }
        match renamed {
            Some(name) => drop(function.named(name)),
            None if function.is_used() => {}
            None => function.erase(),
        }
    }
    crate::builtins::opencl::erase_unused_switches(module);
    Ok(())
}

fn recognise(function: Function<'_>) -> Option<Builtin<'_>> {
    let symbol = function.name();
    let mangled = mangle::split_name(&symbol);
    let name = mangled.or_else(|| symbol.split('.').next())?;
    if name.starts_with("__spirv_") || name == "llvm" || !function.is_used() {
        return None;
    }
    let rows = row::all().filter(|row| row.is_mangled() == mangled.is_some());
    let mut named = rows.filter_map(|row| Some((row, Parts::read(row.name, name)?))).peekable();
    named.peek()?;

    let sret = function.param(0).and_then(|_| function.attribute(Slot::Param(0), "sret")?.ty());
    let result = sret.unwrap_or(function.result_type());
    let spellings = mangle::leading_params(&symbol);
    let lacks_access = spellings.iter().any(handle::lacks_access);
    let mut spellings = spellings.into_iter();
    let params = function.params().skip(sret.is_some().into());
    let mut args: Vec<_> = params.map(|value| spelled(value, spellings.next())).collect();
    let (row, parts, generic) = named.find_map(|(row, parts)| {
        let generic = row.pattern.bind(result, &args)?;
        let has_lanes = parts[Part::Lanes].is_none_or(|n| n == generic.lanes().unwrap_or(1));
        let may_return_so = sret.is_none() || row.pattern.result() == b'o';
        (has_lanes && may_return_so).then_some((row, parts, generic))
    })?;
    for (arg, slot) in args.iter_mut().zip(row.pattern.params()) {
        let unmangled = match slot.letter {
            b'r' => "__spirv_Pipe__0",
            b'w' => "__spirv_Pipe__1",
            b'd' => "__spirv_ReserveId",
            _ => continue,
        };
        if arg.ty().is_pointer() {
            arg.spelling = spelling_of(crate::builtins::handle_type(function.cx(), unmangled)?);
        }
    }
    let call = Call::new(row.operation(&args), args, result);
    Some(Builtin {
        name: name.to_owned(),
        row,
        parts,
        generic,
        call,
        has_sret: sret.is_some(),
        lacks_access,
    })
}

/// A parameter with what its mangled type adds to its LLVM type: a sign, a pointee or a handle.
fn spelled(value: Value<'_>, mangled: Option<Type>) -> Arg<'_> {
    let (cx, mut arg) = (value.cx(), Arg::from(value));
    let Some(mangled) = mangled.filter(|_| value.ty().kind() != ir::TypeKind::Target) else {
        return arg;
    };
    match (crate::builtins::handle_of(cx, &mangled), mangled.pointee(), value.ty().space()) {
        (Some(handle), ..) => arg.spelling = spelling_of(handle),
        (_, Some(pointee), Some(space)) => {
            arg.spelling = crate::spirv_call::pointee_spelling(cx, pointee).pointer(space);
        }
        _ if matches!(mangled, Type::Named(_)) => arg.spelling = mangled,
        _ => arg.spelling.set_signed(!mangled.is_unsigned()),
    }
    arg
}

impl<'c> Lowering<'_, 'c> {
    pub fn number(&self, number: u32) -> Arg<'c> {
        Arg::number(self.b.cx(), number)
    }

    pub fn variant(&self) -> u32 {
        self.parts[Part::Variant].unwrap_or_default()
    }

    /// Writes the `__spirv_*` call for an instruction.
    pub fn instruction(&mut self, mut call: Call<'c>) -> Value<'c> {
        let name = call.symbol();
        let returned = self.destination.map(|destination| {
            call.args.insert(0, destination.into());
            let result = std::mem::replace(&mut call.result, self.b.cx().void());
            self.b.cx().type_attribute("sret", result)
        });
        let (module, ty) = (self.module, call.function_type());
        let callee = *self.declarations.entry((name, ty)).or_insert_with_key(|(name, _)| {
            let known = module.function(name);
            known.filter(|known| known.is_declaration() && known.value_type() == ty).unwrap_or_else(
                || {
                    let function = module.add_function(name, ty);
                    function.set_convention(Convention::SpirFunc);
                    function.add_flag(Slot::Function, "nounwind");
                    returned.inspect(|&sret| function.add_attribute(Slot::Param(0), sret));
                    function
                },
            )
        });
        let value = self.b.call(callee, &call.values());
        returned.inspect(|&sret| value.add_attribute(Slot::Param(0), sret));
        if value.ty() == self.original.ty() {
            value.copy_flags(self.original).copy_attachments(self.original);
        }
        value
    }

    /// The same, for an instruction whose result is the built-in's. If it also has the same
    /// operands, a new name for the callee does for all its calls at once.
    pub fn last_instruction(&mut self, mut call: Call<'c>) -> Value<'c> {
        let is_same = call.result == self.original.ty()
            && self.original.args().eq(call.args.iter().map(|arg| arg.value));
        if is_same && self.renamed.is_some() {
            self.renamed = Some(call.symbol());
            return self.original;
        }
        self.instruction(call)
    }

    /// An integer as a Boolean.
    pub fn predicate(&mut self, number: Value<'c>) -> Value<'c> {
        match number.as_int() {
            _ if number.ty().is_bool() => number,
            Some(constant) => self.b.cx().const_bool(constant != 0),
            None => self
                .widened_flags(number, Opcode::ZExt)
                .unwrap_or_else(|| self.b.icmp(IntPredicate::Ne, number, number.ty().zero())),
        }
    }

    /// The Booleans that `numbers` were extended from.
    pub fn widened_flags(&mut self, numbers: Value<'c>, extension: Opcode) -> Option<Value<'c>> {
        let flags = (numbers.is_instruction() && numbers.is(extension)).then(|| numbers.operand(0));
        flags.filter(|flags| flags.ty().scalar().is_bool()).inspect(|_| self.spent.push(numbers))
    }

    /// Booleans as the built-in returns them: 1 for a scalar, and -1 in each lane of a vector.
    pub fn truth(&mut self, flags: Value<'c>) -> Value<'c> {
        let ty = self.original.ty();
        if ty == flags.ty() {
            return flags;
        }
        let yes = if ty.is_vector() { ty.all_ones() } else { ty.const_int(1) };
        self.wrapped(self.b.select(flags, yes, ty.zero()))
    }

    /// Notes that the built-in's value is a conversion of the instruction's.
    pub fn wrapped(&mut self, value: Value<'c>) -> Value<'c> {
        *self.wrapper.insert(value)
    }
}
