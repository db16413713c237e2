//! The `!kernel_arg_*` attachments, from which a runtime learns what a kernel takes.

use std::collections::BTreeSet;
use std::fmt::Write;

use error::Result;
use ir::{Function, Metadata, space};
use spirv::{Decoration, Dim, FunctionParameterAttribute as Parameter, Id, Inst, Op};

use super::{Reverse, id_of};
use crate::tables::metadata::{BUFFER_LOCATION, PARAMETER_DECORATIONS, RUNTIME_ALIGNED};

const TYPE: &str = "kernel_arg_type";
const QUALIFIER: &str = "kernel_arg_type_qual";

/// In the order in which they print.
pub const ATTACHMENTS: [&str; 9] = [
    "kernel_arg_addr_space",
    "kernel_arg_access_qual",
    TYPE,
    QUALIFIER,
    "kernel_arg_base_type",
    "kernel_arg_name",
    BUFFER_LOCATION,
    RUNTIME_ALIGNED,
    PARAMETER_DECORATIONS,
];

/// The name of a type is cut short at this depth, and after this many bytes.
const MAX_DEPTH: u32 = 32;
const MAX_NAME: usize = 4096;

/// The module's strings. Some are `attachment.kernel.item,item,`.
pub type TypeStrings = BTreeSet<String>;

impl<'m, 'c> Reverse<'m, 'c> {
    pub(super) fn argument_type_strings(&self) -> TypeStrings {
        let strings = self.outline.strings.iter().filter(|_| self.options.kernel_arg_type_strings);
        strings.map(|inst| spirv::string(inst.operands()).0).collect()
    }

    pub(super) fn describe_arguments(
        &mut self,
        kernel: Function<'c>,
        params: &[u32],
        strings: &TypeStrings,
    ) -> Result<()> {
        let (cx, outline) = (self.cx, self.outline);
        let mut columns: [Vec<Metadata<'c>>; 8] = Default::default();
        let (mut has_location, mut has_alignment) = (false, false);
        for (&id, param) in params.iter().zip(kernel.params()) {
            let ty = self.def(self.type_id(id).unwrap_or_default())?;
            let has = |wanted: Parameter| {
                outline.decorations(id).contains(&(Decoration::FuncParamAttr, &[wanted.0][..]))
            };
            let access = match ty.op() {
                Op::TypeImage => Some(ty.operand(7).unwrap_or(0)),
                Op::TypePipe => ty.operand(0),
                _ => None,
            };
            let space =
                access.map(|_| space::GLOBAL).or(param.ty().space()).unwrap_or(space::PRIVATE);
            let access = access
                .and_then(|access| ["read_only", "write_only", "read_write"].get(access as usize));
            let mut name =
                String::from(if has(Parameter::Zext) && ty.op() == Op::TypeInt { "u" } else { "" });
            let named = self.pointee(id).filter(|_| has(Parameter::ByVal)).unwrap_or(id_of(ty));
            self.write_type(&mut name, named, MAX_DEPTH);
            let qualifiers = [
                (outline.has(id, Decoration::Volatile), "volatile"),
                (has(Parameter::NoAlias), "restrict"),
                (ty.op() == Op::TypePipe, "pipe"),
            ];
            let qualifiers: Vec<_> =
                qualifiers.iter().filter(|row| row.0).map(|row| row.1).collect();
            let location = outline.literal(id, Decoration::BufferLocationINTEL);
            let is_aligned = outline.has(id, Decoration::RuntimeAlignedINTEL)
                || has(Parameter::RuntimeAlignedINTEL);
            has_location |= location.is_some();
            has_alignment |= is_aligned;
            let name = cx.metadata_string(&name);
            let row = [
                cx.metadata_i32(space),
                cx.metadata_string(access.unwrap_or(&"none")),
                name,
                cx.metadata_string(&qualifiers.join(" ")),
                name,
                cx.metadata_string(&if self.options.kernel_arg_names {
                    param.name()
                } else {
                    "".into()
                }),
                cx.metadata_i32(location.unwrap_or(u32::MAX)),
                cx.const_bool(is_aligned).to_metadata(),
            ];
            columns.iter_mut().zip(row).for_each(|(column, cell)| column.push(cell));
        }
        let wanted = [true; 5].into_iter().chain([
            self.options.kernel_arg_names,
            has_location,
            has_alignment,
        ]);
        for ((name, mut column), _) in
            ATTACHMENTS.into_iter().zip(columns).zip(wanted).filter(|row| row.1)
        {
            if let Some(list) = listed(strings, name, kernel) {
                column = items(list).map(|item| cx.metadata_string(item)).collect();
            }
            kernel.set_metadata(name, cx.node(&column));
        }
        Ok(())
    }

    /// Appends the name that OpenCL C has for a type.
    fn write_type(&self, out: &mut String, id: u32, depth: u32) {
        let Some(def) = self.index.def(Id(id)).filter(|_| depth > 0 && out.len() < MAX_NAME) else {
            return;
        };
        let inner = |out: &mut String, id| self.write_type(out, id, depth - 1);
        match (def.op(), def.operands()) {
            (Op::TypePointer, &[_, pointee, ..]) => {
                inner(out, pointee);
                if self.def(pointee).is_ok_and(|pointee| pointee.op() != Op::TypeFunction) {
                    out.push('*');
                }
            }
            (Op::TypeFunction, [result, params @ ..]) => {
                inner(out, *result);
                out.push_str(" (*)(");
                for (position, &param) in params.iter().enumerate().take(256) {
                    out.push_str(if position > 0 { "," } else { "" });
                    inner(out, param);
                }
                out.push_str(if params.is_empty() { "void)" } else { ")" });
            }
            (Op::TypeVector | Op::TypeMatrix, &[element, lanes, ..]) => {
                inner(out, element);
                _ = write!(out, "{lanes}");
            }
            (Op::TypeInt, &[bits, ..]) if !matches!(bits, 8 | 16 | 32 | 64) => {
                _ = write!(out, "int{bits}_t")
            }
            (Op::TypeStruct, _) => match self.outline.name(id) {
                name if name.starts_with("struct.") || name.starts_with("union.") => {
                    out.push_str(&name.replacen('.', " ", 1));
                }
                name => out.push_str(&name),
            },
            (Op::TypeOpaque, name) => out.push_str(&spirv::string(name).0),
            (Op::TypeImage, &[_, dim, depth, arrayed, multisampled, ..]) => {
                out.push_str(match Dim(dim) {
                    Dim::Buffer => "image1d_buffer",
                    Dim(0) => "image1d",
                    Dim(2) => "image3d",
                    _ => "image2d",
                });
                let parts =
                    [(arrayed, "_array"), (multisampled, "_msaa"), (depth, "_depth"), (1, "_t")];
                out.extend(parts.iter().filter(|part| part.0 == 1).map(|part| part.1));
            }
            _ => out.push_str(plain_name(def)),
        }
    }
}

fn plain_name(def: Inst<'_>) -> &'static str {
    match (def.op(), def.operands()) {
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
        (Op::TypeUntypedPointerKHR, _) => "int*",
        (Op::TypePipe, _) => "pipe",
        (Op::TypeSampler, _) => "sampler_t",
        (Op::TypeQueue, _) => "opencl.queue_t",
        (Op::TypeEvent, _) => "opencl.event_t",
        (Op::TypeDeviceEvent, _) => "opencl.clk_event_t",
        (Op::TypeReserveId, _) => "opencl.reserve_id_t",
        (op, _) if op != Op::TypeVoid => op.name().unwrap_or_default().trim_start_matches("Type"),
        _ => "void",
    }
}

/// The list that replaces an attachment. Names of kernels and of types may both hold dots, so
/// the number of items must fit too.
fn listed<'s>(strings: &'s TypeStrings, attachment: &str, kernel: Function<'_>) -> Option<&'s str> {
    strings.first()?;
    let prefix = format!("{attachment}.{}.", kernel.name());
    let mut lists = strings.range(prefix.clone()..).map_while(|text| text.strip_prefix(&prefix));
    lists.find(|list| items(list).count() == kernel.params().len())
}

/// The items of a list in which each ends in a comma. Commas in brackets belong to their item.
fn items(list: &str) -> impl Iterator<Item = &str> {
    let mut open = 0;
    list.split_inclusive(move |c| {
        open += i32::from(matches!(c, '<' | '(')) - i32::from(matches!(c, '>' | ')'));
        c == ',' && open == 0
    })
    .map(|item| item.strip_suffix(',').unwrap_or(item))
}
