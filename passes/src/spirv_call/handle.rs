//! Handles: images, samplers, events and the other opaque types, under each of their names.
//!
//! | Where | A device event | An image |
//! |---|---|---|
//! | SPIR-V | `OpTypeDeviceEvent` | `OpTypeImage` |
//! | LLVM IR | `target("spirv.DeviceEvent")` | `target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0)` |
//! | the name of a SPIR-V call | `__spirv_DeviceEvent *` | `__spirv_Image__void_1_0_0_0_0_0_0 *` |
//! | a mangled name of OpenCL C | `ocl_clkevent` | `ocl_image2d_ro` |
//! | a struct of old IR | `opencl.clk_event_t` | `opencl.image2d_ro_t`, `spirv.Image._void_1_0_0_0_0_0_0` |
//! | `kernel_arg_type` | `clk_event_t` | `image2d_t` |

use ir::space::{CONSTANT, GLOBAL, PRIVATE};
use ir::{Cx, TypeKind};
use spirv::{AccessQualifier, Dim, Op};

use super::avc;
use super::mangle::Type;
use super::name::PREFIX;

const TARGET_PREFIX: &str = "spirv.";
const OPENCL_PREFIX: &str = "ocl_";

/// The function that makes a sampler from OpenCL C's bits.
pub const SAMPLER_INITIALIZER: &str = "__translate_sampler_initializer";

/// One kind of handle.
#[derive(Debug, PartialEq, Eq)]
pub struct Handle {
    /// The opcode that declares the type.
    pub op: Op,
    /// The name of LLVM's target type.
    pub target_name: &'static str,
    pub parameters: Parameters,
    /// The address space of the pointer that stands for the handle in a mangled name, and in IR
    /// without target types.
    pub space: u32,
    /// The type's name in OpenCL C, without `_t`. Images and pipes have many, so none is here.
    opencl: Option<&'static str>,
    /// What follows `ocl_` where OpenCL C mangles the type.
    mangled: Option<&'static str>,
}

/// The parameters of a target type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Parameters {
    None,
    /// An access qualifier.
    Access,
    /// The operands of `OpTypeImage`: the sampled type and seven numbers.
    Image,
    /// Those of an image. In SPIR-V the one operand is that image's type.
    WrappedImage,
    /// The element type, then scope, rows, columns and use. In SPIR-V those four are constants.
    Matrix,
}

impl Parameters {
    pub fn has_type(self) -> bool {
        matches!(self, Self::Image | Self::WrappedImage | Self::Matrix)
    }

    pub fn number_count(self) -> usize {
        match self {
            Self::None => 0,
            Self::Access => 1,
            Self::Matrix => 4,
            Self::Image | Self::WrappedImage => 7,
        }
    }
}

const fn handle(op: Op, target_name: &'static str, parameters: Parameters, space: u32) -> Handle {
    Handle { op, target_name, parameters, space, opencl: None, mangled: None }
}

/// A handle of motion estimation. Its mangled name keeps the `_t`.
macro_rules! avc {
    ($op:ident, $target:literal, $opencl:literal) => {
        handle(Op::$op, concat!("spirv.Avc", $target, "INTEL"), Parameters::None, PRIVATE).opencl(
            concat!("intel_sub_group_avc_", $opencl),
            concat!("intel_sub_group_avc_", $opencl, "_t"),
        )
    };
}

#[rustfmt::skip]
static HANDLES: &[Handle] = &[
    handle(Op::TypeImage, "spirv.Image", Parameters::Image, GLOBAL),
    handle(Op::TypeSampledImage, "spirv.SampledImage", Parameters::WrappedImage, GLOBAL),
    handle(Op::TypeSampler, "spirv.Sampler", Parameters::None, CONSTANT)
        .opencl("sampler", "sampler"),
    handle(Op::TypeEvent, "spirv.Event", Parameters::None, PRIVATE)
        .opencl("event", "event"),
    handle(Op::TypeDeviceEvent, "spirv.DeviceEvent", Parameters::None, PRIVATE)
        .opencl("clk_event", "clkevent"),
    handle(Op::TypeQueue, "spirv.Queue", Parameters::None, PRIVATE)
        .opencl("queue", "queue"),
    handle(Op::TypeReserveId, "spirv.ReserveId", Parameters::None, PRIVATE)
        .opencl("reserve_id", "reserveid"),
    handle(Op::TypePipe, "spirv.Pipe", Parameters::Access, GLOBAL),
    handle(Op::TypePipeStorage, "spirv.PipeStorage", Parameters::None, GLOBAL),
    handle(Op::TypeNamedBarrier, "spirv.NamedBarrier", Parameters::None, PRIVATE),
    handle(Op::TypeCooperativeMatrixKHR, "spirv.CooperativeMatrixKHR", Parameters::Matrix, GLOBAL),
    handle(Op::TypeBufferSurfaceINTEL, "spirv.BufferSurfaceINTEL", Parameters::Access, GLOBAL),
    handle(Op::TypeTaskSequenceINTEL, "spirv.TaskSequenceINTEL", Parameters::None, GLOBAL),
    handle(Op::TypeVmeImageINTEL, "spirv.VmeImageINTEL", Parameters::WrappedImage, GLOBAL),
    avc!(TypeAvcImePayloadINTEL, "ImePayload", "ime_payload"),
    avc!(TypeAvcRefPayloadINTEL, "RefPayload", "ref_payload"),
    avc!(TypeAvcSicPayloadINTEL, "SicPayload", "sic_payload"),
    avc!(TypeAvcMcePayloadINTEL, "McePayload", "mce_payload"),
    avc!(TypeAvcMceResultINTEL, "MceResult", "mce_result"),
    avc!(TypeAvcImeResultINTEL, "ImeResult", "ime_result"),
    avc!(TypeAvcRefResultINTEL, "RefResult", "ref_result"),
    avc!(TypeAvcSicResultINTEL, "SicResult", "sic_result"),
    avc!(TypeAvcImeResultSingleReferenceStreamoutINTEL,
        "ImeResultSingleReferenceStreamout", "ime_result_single_reference_streamout"),
    avc!(TypeAvcImeResultDualReferenceStreamoutINTEL,
        "ImeResultDualReferenceStreamout", "ime_result_dual_reference_streamout"),
    avc!(TypeAvcImeSingleReferenceStreaminINTEL,
        "ImeSingleReferenceStreamin", "ime_single_reference_streamin"),
    avc!(TypeAvcImeDualReferenceStreaminINTEL,
        "ImeDualReferenceStreamin", "ime_dual_reference_streamin"),
];

impl Handle {
    const fn opencl(self, name: &'static str, mangled: &'static str) -> Self {
        Self { opencl: Some(name), mangled: Some(mangled), ..self }
    }

    /// The handle that an opcode declares.
    pub fn of_op(op: Op) -> Option<&'static Self> {
        HANDLES.iter().find(|handle| handle.op == op)
    }

    /// The handle that a target type is, whatever its parameters.
    pub fn of_type(ty: ir::Type<'_>) -> Option<&'static Self> {
        if ty.kind() != TypeKind::Target {
            return None;
        }
        Self::named(ty.name().strip_prefix(TARGET_PREFIX)?)
    }

    fn named(name: &str) -> Option<&'static Self> {
        HANDLES.iter().find(|handle| handle.name() == name)
    }

    /// `Image`, `DeviceEvent` and so on.
    pub fn name(&self) -> &'static str {
        &self.target_name[TARGET_PREFIX.len()..]
    }

    /// Whether this is a payload, a result or a stream of motion estimation.
    pub fn is_avc(&self) -> bool {
        self.name().starts_with("Avc")
    }

    /// What `kernel_arg_type` says. For an image, see [`Image::kernel_arg_type`].
    pub fn kernel_arg_type(&self) -> String {
        match self.opencl {
            Some(name) => format!("{name}_t"),
            None if self.op == Op::TypePipe => "pipe".to_owned(),
            None => self.name().to_owned(),
        }
    }
}

/// The target type that `op` declares, which must be a handle without parameters.
pub fn plain(cx: Cx<'_>, op: Op) -> ir::Type<'_> {
    target_type(cx, op, &[], &[])
}

/// The type of a pipe with this access qualifier: 0 to read, 1 to write.
pub fn pipe(cx: Cx<'_>, access: u32) -> ir::Type<'_> {
    target_type(cx, Op::TypePipe, &[], &[access])
}

/// The target type that `op` declares, which must be a handle.
pub fn target_type<'c>(
    cx: Cx<'c>,
    op: Op,
    types: &[ir::Type<'c>],
    numbers: &[u32],
) -> ir::Type<'c> {
    let handle = Handle::of_op(op).expect("callers name the opcode of a handle");
    cx.target_type(handle.target_name, types, numbers)
}

/// The suffixes of OpenCL C's names, by the number of SPIR-V's access qualifier.
const ACCESS_SUFFIXES: [&str; 3] = ["_ro", "_wo", "_rw"];

fn access(suffix: &str) -> Option<u32> {
    ACCESS_SUFFIXES.iter().position(|&known| known == suffix).map(|number| number as u32)
}

/// Names from before OpenCL C 2.0 have no suffix, and then count as read-only.
fn optional_access(suffix: &str) -> Option<u32> {
    if suffix.is_empty() { Some(0) } else { access(suffix) }
}

/// The parameters of an image type that OpenCL C can express.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Image {
    pub dim: Dim,
    pub depth: bool,
    pub arrayed: bool,
    pub multisampled: bool,
    pub access: u32,
}

impl Image {
    /// `1d` comes after the name that starts with it.
    const DIMS: [(&str, Dim); 4] =
        [("1d_buffer", Dim::Buffer), ("1d", Dim::Dim1D), ("2d", Dim::Dim2D), ("3d", Dim::Dim3D)];

    /// The parameters of an image, or of a type that wraps one.
    pub fn of(ty: ir::Type<'_>) -> Option<Self> {
        if ty.kind() != TypeKind::Target {
            return None;
        }
        Self::from_numbers(&ty.target_ints())
    }

    /// Reads the seven operands of `OpTypeImage` that follow the sampled type.
    pub fn from_numbers(numbers: &[u32]) -> Option<Self> {
        let &[dim, depth, arrayed, multisampled, _sampled, _format, access] = numbers else {
            return None;
        };
        Some(Self {
            dim: Dim(dim),
            depth: depth == 1,
            arrayed: arrayed == 1,
            multisampled: multisampled == 1,
            access,
        })
    }

    /// Reads `2d_array_ro`. Names from before OpenCL C 2.0 have fewer underscores.
    fn parse(name: &str) -> Option<Self> {
        let name = name.replace("1dbuffer", "1d_buffer");
        let (mut rest, dim) =
            Self::DIMS.iter().find_map(|&(text, dim)| Some((name.strip_prefix(text)?, dim)))?;
        let mut take = |word| match rest.trim_start_matches('_').strip_prefix(word) {
            Some(after) => {
                rest = after;
                true
            }
            None => false,
        };
        let arrayed = take("array");
        let multisampled = take("msaa");
        let depth = take("depth");
        Some(Self { dim, depth, arrayed, multisampled, access: optional_access(rest)? })
    }

    fn dim_name(self) -> Option<&'static str> {
        Self::DIMS.iter().find(|row| row.1 == self.dim).map(|row| row.0)
    }

    /// `image2d_array_depth` and the like.
    fn stem(self, dim: &str) -> String {
        let array = if self.arrayed { "_array" } else { "" };
        let msaa = if self.multisampled { "_msaa" } else { "" };
        let depth = if self.depth { "_depth" } else { "" };
        format!("image{dim}{array}{msaa}{depth}")
    }

    fn opencl_class(self) -> Option<String> {
        let access = ACCESS_SUFFIXES.get(self.access as usize)?;
        Some(format!("{OPENCL_PREFIX}{}{access}", self.stem(self.dim_name()?)))
    }

    /// What `kernel_arg_type` says. A dimensionality that OpenCL C lacks counts as `2d`.
    pub fn kernel_arg_type(self) -> String {
        self.stem(self.dim_name().unwrap_or("2d")) + "_t"
    }

    pub fn ty(self, cx: Cx<'_>) -> ir::Type<'_> {
        let [depth, arrayed, multisampled] =
            [self.depth, self.arrayed, self.multisampled].map(u32::from);
        let numbers = [self.dim.0, depth, arrayed, multisampled, 0, 0, self.access];
        target_type(cx, Op::TypeImage, &[cx.void()], &numbers)
    }
}

/// Whether this is an image without an access qualifier, as in names from before OpenCL C 2.0.
pub(crate) fn lacks_access(spelling: &Type) -> bool {
    let Type::Named(name) = spelling else { return false };
    name.starts_with("ocl_image") && !ACCESS_SUFFIXES.iter().any(|access| name.ends_with(access))
}

/// Whether a mangled name may spell a handle. This is much cheaper than demangling it.
pub fn may_be_spelled_in(symbol: &str) -> bool {
    symbol.contains(OPENCL_PREFIX) || symbol.contains(PREFIX)
}

/// The handle that the name of a mangled class or of an old opaque struct stands for.
pub fn handle_type<'c>(cx: Cx<'c>, name: &str) -> Option<ir::Type<'c>> {
    if let Some(name) = name.strip_prefix(OPENCL_PREFIX).or_else(|| name.strip_prefix("opencl.")) {
        // LLVM numbers the structs of one name: `opencl.event_t.3`.
        let name = name.split('.').next()?;
        return from_opencl_name(cx, name.strip_suffix("_t").unwrap_or(name));
    }
    if let Some(rest) = name.strip_prefix("intel.buffer") {
        let access = access(rest.strip_suffix("_t")?)?;
        return Some(target_type(cx, Op::TypeBufferSurfaceINTEL, &[], &[access]));
    }
    let name = name.strip_prefix(PREFIX).or_else(|| name.strip_prefix(TARGET_PREFIX))?;
    let (handle, parameters) = split_parameters(name)?;
    let mut words = parameters.split('_');
    let mut element = None;
    if handle.parameters.has_type() {
        element = Some(element_type(cx, words.next()?)?);
    }
    let mut numbers = Vec::new();
    for _ in 0..handle.parameters.number_count() {
        numbers.push(words.next()?.parse().ok()?);
    }
    Some(cx.target_type(handle.target_name, element.as_slice(), &numbers))
}

/// The handle that a parameter with this spelling is. In SPIR-V calls a handle is spelled as a
/// pointer, while a pointer to an `ocl_*` type is a real one.
pub fn handle_of<'c>(cx: Cx<'c>, spelling: &Type) -> Option<ir::Type<'c>> {
    match (spelling, spelling.pointee()) {
        (Type::Named(name), _) => handle_type(cx, name),
        (_, Some(Type::Named(name))) if !name.starts_with(OPENCL_PREFIX) => handle_type(cx, name),
        _ => None,
    }
}

/// Reads an entry of `kernel_arg_access_qual`.
pub(crate) fn access_named(name: &str) -> Option<AccessQualifier> {
    match name {
        "read_only" => Some(AccessQualifier::ReadOnly),
        "write_only" => Some(AccessQualifier::WriteOnly),
        "read_write" => Some(AccessQualifier::ReadWrite),
        _ => None,
    }
}

/// The handle that a kernel's metadata describes: `type_name` is from `kernel_arg_type`, `access`
/// from `kernel_arg_access_qual`, and `kernel_arg_type_qual` says whether it is a pipe.
pub fn of_kernel_arg<'c>(
    cx: Cx<'c>,
    type_name: &str,
    access: Option<&str>,
    is_pipe: bool,
) -> Option<ir::Type<'c>> {
    let access = access.and_then(access_named).unwrap_or(AccessQualifier::ReadOnly).0;
    if is_pipe {
        return Some(pipe(cx, access));
    }
    let name = type_name.strip_suffix("_t")?;
    if name.starts_with("image") {
        return from_opencl_name(cx, &format!("{name}{}", ACCESS_SUFFIXES[access as usize]));
    }
    from_opencl_name(cx, name)
}

/// The handle that an instruction returns, if its operands do not matter for that.
pub fn result_handle(cx: Cx<'_>, op: Op) -> Option<ir::Type<'_>> {
    let handle = match op {
        Op::GroupAsyncCopy => Op::TypeEvent,
        Op::CreateUserEvent => Op::TypeDeviceEvent,
        Op::GetDefaultQueue => Op::TypeQueue,
        Op::ReserveReadPipePackets
        | Op::ReserveWritePipePackets
        | Op::GroupReserveReadPipePackets
        | Op::GroupReserveWritePipePackets => Op::TypeReserveId,
        _ => avc::result(op)?,
    };
    Some(plain(cx, handle))
}

/// Splits `Pipe__0` or `Pipe._0`.
fn split_parameters(name: &str) -> Option<(&'static Handle, &str)> {
    let (base, parameters) = name.split_once(['_', '.']).unwrap_or((name, ""));
    Some((Handle::named(base)?, parameters.trim_start_matches('_')))
}

/// Reads a name of OpenCL C, or its mangled form, without prefix and `_t`.
fn from_opencl_name<'c>(cx: Cx<'c>, name: &str) -> Option<ir::Type<'c>> {
    if let Some(image) = name.strip_prefix("image") {
        return Some(Image::parse(image)?.ty(cx));
    }
    if let Some(suffix) = name.strip_prefix("pipe") {
        return Some(pipe(cx, optional_access(suffix)?));
    }
    let handle = HANDLES.iter().find(|it| it.opencl == Some(name) || it.mangled == Some(name))?;
    Some(cx.target_type(handle.target_name, &[], &[]))
}

/// The words for a handle's type parameter. The first word for a type is the one written.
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

fn element_type<'c>(cx: Cx<'c>, word: &str) -> Option<ir::Type<'c>> {
    let word = word.strip_prefix('u').unwrap_or(word);
    if let Some((_, ty)) = elements(cx).into_iter().find(|element| element.0 == word) {
        return Some(ty);
    }
    let bits = word.strip_prefix('i')?.parse().ok()?;
    (1..=ir::Type::MAX_INT_BITS).contains(&bits).then(|| cx.int(bits))
}

/// How a SPIR-V call spells a target type, which need not be a known handle.
pub(super) fn spelling(ty: ir::Type<'_>) -> Type {
    let name = ty.name();
    let base = name.strip_prefix(TARGET_PREFIX).unwrap_or(&name);
    let mut words = Vec::new();
    for element in ty.target_types() {
        let known = elements(ty.cx()).into_iter().find(|known| known.1 == element);
        words.push(known.map_or_else(|| element.to_string(), |(word, _)| word.to_owned()));
    }
    words.extend(ty.target_ints().iter().map(u32::to_string));
    let separator = if words.is_empty() { "" } else { "__" };
    let space = Handle::named(base).map_or(PRIVATE, |handle| handle.space);
    Type::Named(format!("{PREFIX}{base}{separator}{}", words.join("_"))).pointer(space)
}

/// The class that OpenCL C mangles for the handle that SPIR-V calls spell so.
pub(super) fn opencl_class(spelling: &Type) -> Option<String> {
    let Type::Named(name) = spelling.pointee()? else { return None };
    let (handle, parameters) = split_parameters(name.strip_prefix(PREFIX)?)?;
    if handle.op == Op::TypeImage {
        let numbers: Vec<_> = parameters.split('_').filter_map(|word| word.parse().ok()).collect();
        return Image::from_numbers(&numbers)?.opencl_class();
    }
    Some(format!("{OPENCL_PREFIX}{}", handle.mangled?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_target_type_is_named_after_its_opcode() {
        for handle in HANDLES {
            assert_eq!(handle.op.name(), Some(&*format!("Type{}", handle.name())));
        }
    }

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
        let plain = HANDLES.iter().filter_map(|handle| handle.mangled);
        for name in plain.chain(["image1d_buffer_ro", "image2d_array_msaa_depth_rw"]) {
            let name = format!("ocl_{name}");
            let ty = handle_type(context.cx(), &name).unwrap();
            assert_eq!(handle_of(context.cx(), &spelling(ty)), Some(ty));
            assert_eq!(opencl_class(&spelling(ty)), Some(name));
        }
    }
}
