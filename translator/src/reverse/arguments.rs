//! The `!kernel_arg_*` attachments, from which a runtime learns what a kernel takes.

use std::collections::BTreeSet;

use error::Result;
use ir::{Function, Metadata, Value, space};
use passes::spirv_call::Handle;
use passes::spirv_call::handle::Image;
use spirv::{Decoration, FunctionParameterAttribute as Parameter, Id, Inst, Op};

use super::{Reverse, ids, invalid};
use crate::tables::metadata::{
    ARGUMENT_SPACES, ARGUMENT_STRINGS, BUFFER_LOCATION, PARAMETER_DECORATIONS, RUNTIME_ALIGNED,
};

const ACCESS: &str = "kernel_arg_access_qual";
const TYPE: &str = "kernel_arg_type";
const QUALIFIERS: &str = "kernel_arg_type_qual";
const BASE_TYPE: &str = "kernel_arg_base_type";
const NAME: &str = "kernel_arg_name";

/// In the order in which they print.
pub const ATTACHMENTS: [&str; 9] = [
    ARGUMENT_SPACES,
    ACCESS,
    TYPE,
    QUALIFIERS,
    BASE_TYPE,
    NAME,
    BUFFER_LOCATION,
    RUNTIME_ALIGNED,
    PARAMETER_DECORATIONS,
];

/// The name of a type is cut short at this depth, after this many bytes, and after this many
/// parameters of a function.
const MAX_DEPTH: u32 = 32;
const MAX_NAME: usize = 4096;
const MAX_PARAMS: usize = 256;

/// The module's strings. Those of the form `attachment.kernel.item,item,` hold an attachment as
/// the source had it.
pub struct TypeStrings(BTreeSet<String>);

impl TypeStrings {
    /// The list for one attachment of a kernel. Names of kernels and of types may both hold dots,
    /// so the number of items must fit too.
    fn list(&self, attachment: &str, kernel: Function<'_>) -> Option<&str> {
        if self.0.is_empty() {
            return None;
        }
        let prefix = format!("{attachment}.{}.", kernel.name());
        let mut lists = self.0.range(prefix.clone()..).map_while(|text| text.strip_prefix(&prefix));
        lists.find(|list| items(list).count() == kernel.params().len())
    }
}

/// What the attachments say about one parameter.
struct Argument<'c> {
    value: Value<'c>,
    space: u32,
    access: &'static str,
    type_name: String,
    qualifiers: String,
    buffer_location: Option<u32>,
    is_runtime_aligned: bool,
}

impl<'m, 'c> Reverse<'m, 'c> {
    pub(super) fn argument_type_strings(&self) -> TypeStrings {
        let strings = self.outline.strings.iter().map(|inst| spirv::string(inst.operands()).0);
        TypeStrings(strings.filter(|text| text.starts_with("kernel_arg_")).collect())
    }

    /// Keeps the strings about a kernel as they are, whether or not the attachments follow them.
    fn list_type_strings(&self, kernel: Function<'c>, strings: &TypeStrings) {
        let mut nodes = Vec::new();
        for attachment in ATTACHMENTS {
            if let Some(list) = strings.list(attachment, kernel) {
                let [attachment, list] = [attachment, list].map(|it| self.cx.metadata_string(it));
                nodes.push(self.cx.node(&[kernel.to_metadata(), attachment, list]));
            }
        }
        if !nodes.is_empty() {
            self.module.add_named_metadata(ARGUMENT_STRINGS, &nodes);
        }
    }

    pub(super) fn describe_arguments(
        &self,
        kernel: Function<'c>,
        params: &[Id],
        strings: &TypeStrings,
    ) -> Result<()> {
        let cx = self.cx;
        let mut arguments = Vec::with_capacity(params.len());
        for (&id, param) in params.iter().zip(kernel.params()) {
            arguments.push(self.describe_argument(id, param)?);
        }
        self.list_type_strings(kernel, strings);
        let attach = |name, describe: &dyn Fn(&Argument<'c>) -> Metadata<'c>| {
            let list = strings.list(name, kernel).filter(|_| self.options.kernel_arg_type_strings);
            let column: Vec<_> = match list {
                Some(list) => items(list).map(|item| cx.metadata_string(item)).collect(),
                None => arguments.iter().map(describe).collect(),
            };
            kernel.set_metadata(name, cx.node(&column));
        };
        attach(ARGUMENT_SPACES, &|arg| cx.metadata_i32(arg.space));
        attach(ACCESS, &|arg| cx.metadata_string(arg.access));
        attach(TYPE, &|arg| cx.metadata_string(&arg.type_name));
        attach(QUALIFIERS, &|arg| cx.metadata_string(&arg.qualifiers));
        attach(BASE_TYPE, &|arg| cx.metadata_string(&arg.type_name));
        if self.options.kernel_arg_names {
            attach(NAME, &|arg| cx.metadata_string(&arg.value.name()));
        }
        if arguments.iter().any(|arg| arg.buffer_location.is_some()) {
            // The attachment has -1 for a parameter without a location.
            attach(BUFFER_LOCATION, &|arg| {
                cx.metadata_i32(arg.buffer_location.unwrap_or(u32::MAX))
            });
        }
        if arguments.iter().any(|arg| arg.is_runtime_aligned) {
            attach(RUNTIME_ALIGNED, &|arg| cx.const_bool(arg.is_runtime_aligned).to_metadata());
        }
        Ok(())
    }

    fn describe_argument(&self, id: Id, value: Value<'c>) -> Result<Argument<'c>> {
        let decorations = self.outline.decorations(id);
        let type_id = self.type_id(id).ok_or_else(|| invalid("a parameter must have a type"))?;
        let ty = self.def(type_id)?;
        let access = match ty.op() {
            Op::TypeImage => Some(ty.operand(7).unwrap_or(0)),
            Op::TypePipe => ty.operand(0),
            _ => None,
        };
        let space = match access {
            Some(_) => space::GLOBAL,
            None => value.ty().space().unwrap_or(space::PRIVATE),
        };

        let mut type_name = String::new();
        // OpenCL's SPIR-V has no signed types. Only the extension of a narrow integer tells.
        if ty.op() == Op::TypeInt && decorations.has_attribute(Parameter::Zext) {
            type_name.push('u');
        }
        let by_value = self.pointee(id).filter(|_| decorations.has_attribute(Parameter::ByVal));
        self.write_type(&mut type_name, by_value.unwrap_or(type_id), MAX_DEPTH);

        let mut qualifiers = Vec::new();
        if decorations.has(Decoration::Volatile) {
            qualifiers.push("volatile");
        }
        if decorations.has_attribute(Parameter::NoAlias) {
            qualifiers.push("restrict");
        }
        if ty.op() == Op::TypePipe {
            qualifiers.push("pipe");
        }

        Ok(Argument {
            value,
            space,
            access: match access {
                Some(0) => "read_only",
                Some(1) => "write_only",
                Some(2) => "read_write",
                _ => "none",
            },
            type_name,
            qualifiers: qualifiers.join(" "),
            buffer_location: decorations.literal(Decoration::BufferLocationINTEL),
            is_runtime_aligned: decorations.has(Decoration::RuntimeAlignedINTEL)
                || decorations.has_attribute(Parameter::RuntimeAlignedINTEL),
        })
    }

    /// Appends the name that OpenCL C has for a type.
    fn write_type(&self, out: &mut String, id: Id, depth: u32) {
        if depth == 0 || out.len() >= MAX_NAME {
            return;
        }
        let Some(def) = self.index.def(id) else { return };
        match (def.op(), def.operands()) {
            (Op::TypePointer, &[_, pointee, ..]) => {
                self.write_type(out, Id(pointee), depth - 1);
                if self.index.def(Id(pointee)).is_some_and(|def| def.op() != Op::TypeFunction) {
                    out.push('*');
                }
            }
            (Op::TypeFunction, [result, params @ ..]) => {
                self.write_type(out, Id(*result), depth - 1);
                out.push_str(" (*)(");
                for (position, param) in ids(params).enumerate().take(MAX_PARAMS) {
                    if position > 0 {
                        out.push(',');
                    }
                    self.write_type(out, param, depth - 1);
                }
                out.push_str(if params.is_empty() { "void)" } else { ")" });
            }
            (Op::TypeVector | Op::TypeMatrix, &[element, lanes, ..]) => {
                self.write_type(out, Id(element), depth - 1);
                out.push_str(&lanes.to_string());
            }
            (Op::TypeInt, &[bits, ..]) if !matches!(bits, 8 | 16 | 32 | 64) => {
                out.push_str(&format!("int{bits}_t"));
            }
            (Op::TypeStruct, _) => {
                let name = self.outline.name(id);
                if name.starts_with("struct.") || name.starts_with("union.") {
                    out.push_str(&name.replacen('.', " ", 1));
                } else {
                    out.push_str(&name);
                }
            }
            (Op::TypeOpaque, name) => out.push_str(&spirv::string(name).0),
            (Op::TypeImage, [_sampled_type, numbers @ ..]) => {
                let mut numbers = numbers.to_vec();
                // The last, the access qualifier, is optional.
                numbers.resize(7, 0);
                out.extend(Image::from_numbers(&numbers).map(Image::kernel_arg_type));
            }
            (op, _) => match Handle::of_op(op) {
                Some(handle) => out.push_str(&handle.kernel_arg_type()),
                None => out.push_str(fixed_name(def)),
            },
        }
    }
}

/// The name of a type that is not put together from its operands' names.
fn fixed_name(def: Inst<'_>) -> &'static str {
    match (def.op(), def.operands()) {
        (Op::TypeVoid, _) => "void",
        (Op::TypeBool, _) => "bool",
        (Op::TypeInt | Op::TypeFloat, [..=8, ..]) => "char",
        (Op::TypeInt, [16, ..]) => "short",
        (Op::TypeInt, [32, ..]) => "int",
        (Op::TypeInt, _) => "long",
        (Op::TypeFloat, [16]) => "half",
        (Op::TypeFloat, [16, ..]) => "bfloat16",
        (Op::TypeFloat, [32, ..]) => "float",
        (Op::TypeFloat, _) => "double",
        (Op::TypeArray, _) => "array",
        // Compatibility: a runtime gets this from the reference too, through `clGetKernelArgInfo`.
        // No Khronos test needs it.
        (Op::TypeUntypedPointerKHR, _) => "int*",
        (op, _) => op.name().unwrap_or_default().trim_start_matches("Type"),
    }
}

/// The items of a list in which each ends in a comma. Commas in brackets belong to their item.
fn items(list: &str) -> impl Iterator<Item = &str> {
    let mut open_brackets = 0;
    let ends_item = move |character| {
        match character {
            '<' | '(' => open_brackets += 1,
            '>' | ')' => open_brackets -= 1,
            _ => {}
        }
        character == ',' && open_brackets == 0
    };
    list.split_inclusive(ends_item).map(|item| item.strip_suffix(',').unwrap_or(item))
}
