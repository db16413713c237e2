//! Images, samplers, events and the other opaque types: their `target("spirv.*")` types, and
//! their names in OpenCL C and in `__spirv_*` calls.

use ir::{Cx, TypeKind, space};
use spirv::Op;

use crate::builtins::mangle::Type;
use crate::builtins::name::{camel_case, snake_case};

/// The handles without parameters: SPIR-V's name, the mangled one, and the old struct's.
const SIMPLE: [(&str, &str, &str); 5] = [
    ("Sampler", "sampler", "sampler"),
    ("Event", "event", "event"),
    ("DeviceEvent", "clkevent", "clk_event"),
    ("Queue", "queue", "queue"),
    ("ReserveId", "reserveid", "reserve_id"),
];

/// The handles that only `__spirv_*` calls name, and how many parameters each has.
const OTHERS: [(&str, usize); 8] = [
    ("Image", 8),
    ("SampledImage", 8),
    ("VmeImageINTEL", 8),
    ("CooperativeMatrixKHR", 5),
    ("Pipe", 1),
    ("BufferSurfaceINTEL", 1),
    ("PipeStorage", 0),
    ("TaskSequenceINTEL", 0),
];

const ACCESS: [&str; 3] = ["_ro", "_wo", "_rw"];
const AVC: &str = "intel_sub_group_avc_";

/// The parameters of an image type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Image {
    pub dim: spirv::Dim,
    pub depth: bool,
    pub arrayed: bool,
    pub multisampled: bool,
    pub access: u32,
}

impl Image {
    const DIMS: [(&str, u32); 4] = [("1d_buffer", 5), ("1d", 0), ("2d", 1), ("3d", 2)];

    /// Of an image, or of a type that wraps one.
    pub fn of(ty: ir::Type<'_>) -> Option<Self> {
        Self::from_numbers(&(ty.kind() == TypeKind::Target).then(|| ty.target_ints())?)
    }

    fn from_numbers(numbers: &[u32]) -> Option<Self> {
        let &[dim, depth, arrayed, multisampled, _, _, access] = numbers else { return None };
        let [depth, arrayed, multisampled] = [depth, arrayed, multisampled].map(|flag| flag == 1);
        Some(Self { dim: spirv::Dim(dim), depth, arrayed, multisampled, access })
    }

    /// Reads `2d_array_ro`. Names from before OpenCL 2.0 have no access, and fewer underscores.
    fn parse(name: &str) -> Option<Self> {
        let name = name.replace("1dbuffer", "1d_buffer");
        let (mut rest, dim) =
            Self::DIMS.iter().find_map(|&(text, dim)| Some((name.strip_prefix(text)?, dim)))?;
        let [arrayed, multisampled, depth] = ["array", "msaa", "depth"].map(|word| {
            rest.trim_start_matches('_').strip_prefix(word).map(|after| rest = after).is_some()
        });
        let access = if rest.is_empty() { 0 } else { access(rest)? };
        Some(Self { dim: spirv::Dim(dim), depth, arrayed, multisampled, access })
    }

    fn opencl_name(self) -> Option<String> {
        let (dim, _) = Self::DIMS.iter().find(|(_, dim)| *dim == self.dim.0)?;
        let word = |present, word| if present { word } else { "" };
        let (array, msaa) = (word(self.arrayed, "_array"), word(self.multisampled, "_msaa"));
        let (depth, access) = (word(self.depth, "_depth"), ACCESS.get(self.access as usize)?);
        Some(format!("ocl_image{dim}{array}{msaa}{depth}{access}"))
    }

    pub fn ty(self, cx: Cx<'_>) -> ir::Type<'_> {
        let [depth, arrayed, multisampled] =
            [self.depth, self.arrayed, self.multisampled].map(u32::from);
        let numbers = [self.dim.0, depth, arrayed, multisampled, 0, 0, self.access];
        cx.target_type("spirv.Image", &[cx.void()], &numbers)
    }
}

fn access(suffix: &str) -> Option<u32> {
    (0..).zip(ACCESS).find(|(_, name)| *name == suffix).map(|(number, _)| number)
}

pub(crate) fn lacks_access(spelling: &Type) -> bool {
    let has_access = |name: &str| ACCESS.iter().any(|access| name.ends_with(access));
    matches!(spelling, Type::Named(name) if name.starts_with("ocl_image") && !has_access(name))
}

/// The handle that a mangled class name or an old opaque struct's name stands for:
/// `ocl_image2d_ro`, `__spirv_Pipe__0`, `opencl.queue_t` or `spirv.Image._void_1_0_0_0_0_0_0`.
pub fn handle_type<'c>(cx: Cx<'c>, name: &str) -> Option<ir::Type<'c>> {
    if let Some(name) = name.strip_prefix("ocl_").or_else(|| name.strip_prefix("opencl.")) {
        let name = name.split('.').next()?;
        return opencl_handle(cx, name.strip_suffix("_t").unwrap_or(name));
    }
    if let Some(suffix) = name.strip_prefix("intel.buffer").and_then(|rest| rest.strip_suffix("_t"))
    {
        return Some(cx.target_type("spirv.BufferSurfaceINTEL", &[], &[access(suffix)?]));
    }
    let name = name.strip_prefix("__spirv_").or_else(|| name.strip_prefix("spirv."))?;
    let (base, parameters) = split_parameters(name);
    spirv_handle(cx, base, parameters)
}

/// The handle that a parameter with this spelling is. In `__spirv_*` calls a handle is spelled as
/// a pointer, while a pointer to an `ocl_*` type is a real one.
pub fn handle_of<'c>(cx: Cx<'c>, spelling: &Type) -> Option<ir::Type<'c>> {
    match (spelling, spelling.pointee()) {
        (Type::Named(name), _) => handle_type(cx, name),
        (_, Some(Type::Named(name))) if !name.starts_with("ocl_") => handle_type(cx, name),
        _ => None,
    }
}

fn split_parameters(name: &str) -> (&str, &str) {
    let (base, parameters) = name.split_once(['_', '.']).unwrap_or((name, ""));
    (base, parameters.trim_start_matches('_'))
}

fn opencl_handle<'c>(cx: Cx<'c>, name: &str) -> Option<ir::Type<'c>> {
    if let Some(image) = name.strip_prefix("image") {
        return Some(Image::parse(image)?.ty(cx));
    }
    if let Some(suffix) = name.strip_prefix("pipe") {
        let access = if suffix.is_empty() { 0 } else { access(suffix)? };
        return Some(cx.target_type("spirv.Pipe", &[], &[access]));
    }
    if let Some(kind) = name.strip_prefix(AVC) {
        return spirv_handle(cx, &format!("Avc{}INTEL", camel_case(kind)), "");
    }
    spirv_handle(
        cx,
        SIMPLE.iter().find(|(_, mangled, old)| [*mangled, *old].contains(&name))?.0,
        "",
    )
}

fn spirv_handle<'c>(cx: Cx<'c>, base: &str, parameters: &str) -> Option<ir::Type<'c>> {
    let count = match OTHERS.iter().find(|(name, _)| *name == base) {
        Some(&(_, count)) => count,
        None if SIMPLE.iter().any(|(name, ..)| *name == base) => 0,
        None if base.starts_with("Avc") => Op::from_name(&format!("Type{base}")).map(|_| 0)?,
        None => return None,
    };
    let mut words = parameters.split('_');
    let types = if count > 1 { vec![element_type(cx, words.next()?)?] } else { Vec::new() };
    let numbers = words.take(count - types.len()).map(|word| word.parse().ok());
    let numbers: Vec<u32> = numbers.collect::<Option<_>>()?;
    (types.len() + numbers.len() == count)
        .then(|| cx.target_type(&format!("spirv.{base}"), &types, &numbers))
}

fn elements(cx: Cx<'_>) -> [(&'static str, ir::Type<'_>); 10] {
    [
        ("void", cx.void()),
        ("char", cx.i8()),
        ("short", cx.int(16)),
        ("uint", cx.i32()),
        ("int", cx.i32()),
        ("long", cx.i64()),
        ("half", cx.half()),
        ("float", cx.float()),
        ("double", cx.double()),
        ("bfloat16", cx.bfloat()),
    ]
}

fn element_type<'c>(cx: Cx<'c>, name: &str) -> Option<ir::Type<'c>> {
    let name = name.strip_prefix('u').unwrap_or(name);
    let sized = || {
        let bits = name.strip_prefix('i')?.parse().ok()?;
        (1..=ir::Type::MAX_INT_BITS).contains(&bits).then(|| cx.int(bits))
    };
    elements(cx).into_iter().find(|element| element.0 == name).map(|(_, ty)| ty).or_else(sized)
}

/// How a `__spirv_*` call spells a type: signed, and with a handle or an array as a pointer.
/// An LLVM pointer does not know its pointee, so it points to `char`.
pub fn spelling_of(ty: ir::Type<'_>) -> Type {
    match ty.kind() {
        TypeKind::Void => Type::Void,
        TypeKind::Half => Type::Half,
        TypeKind::BFloat => Type::BFloat,
        TypeKind::Float => Type::Float,
        TypeKind::Double => Type::Double,
        TypeKind::Int if ty.is_bool() => Type::Bool,
        TypeKind::Int => Type::int(ty.scalar_bits(), true),
        TypeKind::Vector => Type::Vector(ty.len() as u32, Box::new(spelling_of(ty.element()))),
        TypeKind::Array => spelling_of(ty.element()).pointer(space::PRIVATE),
        TypeKind::Pointer => Type::CHAR.pointer(ty.space().unwrap_or_default()),
        TypeKind::Function => Type::Block,
        TypeKind::Target => handle_spelling(ty),
        _ if ty.name().is_empty() => Type::named("structtype"),
        _ => Type::named(ty.name().trim_start_matches("struct.")),
    }
}

fn handle_spelling(ty: ir::Type<'_>) -> Type {
    let name = ty.name();
    let base = name.strip_prefix("spirv.").unwrap_or(&name);
    let element = |element: ir::Type<'_>| {
        let known = elements(ty.cx()).into_iter().find(|known| known.1 == element);
        known.map_or_else(|| element.to_string(), |(name, _)| name.to_owned())
    };
    let numbers = ty.target_ints().into_iter().map(|number| number.to_string());
    let parameters: Vec<_> = ty.target_types().into_iter().map(element).chain(numbers).collect();
    let separator = if parameters.is_empty() { "" } else { "__" };
    let space = match base {
        "Sampler" => space::CONSTANT,
        _ if OTHERS.iter().any(|(name, _)| *name == base) => space::GLOBAL,
        _ => space::PRIVATE,
    };
    Type::Named(format!("__spirv_{base}{separator}{}", parameters.join("_"))).pointer(space)
}

/// How a `__spirv_*` call spells what a pointer of OpenCL C points to.
pub(crate) fn pointee_spelling(cx: Cx<'_>, pointee: &Type) -> Type {
    match (pointee, handle_of(cx, pointee)) {
        (_, Some(handle)) => spelling_of(handle),
        (Type::Atomic(value), _) => (**value).clone(),
        (Type::Void, _) => Type::CHAR,
        _ => pointee.clone(),
    }
}

/// The handle that an instruction returns, if its operands do not matter for that.
pub fn result_handle(cx: Cx<'_>, op: Op) -> Option<ir::Type<'_>> {
    let name = match op {
        Op::GroupAsyncCopy => "Event",
        Op::CreateUserEvent => "DeviceEvent",
        Op::GetDefaultQueue => "Queue",
        Op::ReserveReadPipePackets
        | Op::ReserveWritePipePackets
        | Op::GroupReserveReadPipePackets
        | Op::GroupReserveWritePipePackets => "ReserveId",
        _ => {
            return spirv_handle(
                cx,
                &format!("Avc{}INTEL", crate::builtins::ext::avc_result(op)?),
                "",
            );
        }
    };
    spirv_handle(cx, name, "")
}

/// Respells a handle, or a pointer to one, as OpenCL C does.
pub(crate) fn to_opencl(spelling: &mut Type) {
    if let Some(name) = opencl_name(spelling) {
        *spelling = Type::Named(name);
    } else if let Some(inner) = spelling.inner_mut() {
        to_opencl(inner);
    }
}

/// The name in OpenCL C of the handle that `__spirv_*` calls spell so.
fn opencl_name(spelling: &Type) -> Option<String> {
    let Type::Named(name) = spelling.pointee()? else { return None };
    let (base, parameters) = split_parameters(name.strip_prefix("__spirv_")?);
    if base == "Image" {
        let numbers = parameters.split('_').filter_map(|word| word.parse().ok());
        return Image::from_numbers(&numbers.collect::<Vec<_>>())?.opencl_name();
    }
    match base.strip_prefix("Avc").and_then(|rest| rest.strip_suffix("INTEL")) {
        Some(kind) => Some(format!("ocl_{AVC}{}_t", snake_case(kind))),
        None => Some(format!("ocl_{}", SIMPLE.iter().find(|(name, ..)| *name == base)?.1)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_of_a_handle_gives_its_type() {
        let context = ir::Context::new();
        let ty = |name| handle_type(context.cx(), name).map(|ty| ty.to_string());
        let image = Some(r#"target("spirv.Image", void, 1, 1, 1, 0, 0, 0, 1)"#.to_owned());
        assert_eq!(ty("ocl_image2d_array_depth_wo"), image);
        assert_eq!(ty("opencl.image2d_array_depth_wo_t.3"), image);
        assert_eq!(ty("__spirv_Image__void_1_1_1_0_0_0_1"), image);
        assert_eq!(ty("spirv.Image._void_1_1_1_0_0_0_1"), image);
        assert_eq!(ty("opencl.clk_event_t"), ty("ocl_clkevent"));
        assert_eq!(ty("__spirv_Image__void_1"), None);
        assert_eq!(ty("ocl_imagery"), None);
    }

    #[test]
    fn opencl_names_come_back() {
        let context = ir::Context::new();
        for name in [
            "ocl_image1d_buffer_ro",
            "ocl_image2d_array_msaa_depth_rw",
            "ocl_reserveid",
            "ocl_intel_sub_group_avc_ime_result_single_reference_streamout_t",
        ] {
            let ty = handle_type(context.cx(), name).unwrap();
            assert_eq!(handle_of(context.cx(), &spelling_of(ty)), Some(ty));
            assert_eq!(opencl_name(&spelling_of(ty)).as_deref(), Some(name));
        }
    }
}
