//! The name of a SPIR-V call, read and written.
//!
//! ```text
//! __spirv_ <opcode>             [<variant>] [_R<result type>] [_sat] [<rounding mode>]
//! __spirv_ ocl_<instruction>                [_R<result type>]
//! __spirv_ BuiltIn<variable>
//! ```

use std::fmt::{self, Write};

use ir::{Function, TypeKind, Value, space};
use spirv::{BuiltIn, ClOp, FPRoundingMode, Op};

use super::{Call, convention, handle_of, mangle, scalar_spelling, spelling_of};

/// Mangled names of handles start with it too.
pub(super) const PREFIX: &str = "__spirv_";
const OPENCL: &str = "ocl_";
const VARIABLE: &str = "BuiltIn";

/// An instruction that LLVM IR expresses as a call. It displays as its name without suffixes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operation {
    /// An opcode, of the core or of an extension.
    Core(Op),
    /// An instruction of `OpenCL.std`.
    OpenCl(ClOp),
    /// A load from a built-in variable, or from one of its lanes.
    Variable(BuiltIn),
}

impl From<Op> for Operation {
    fn from(op: Op) -> Self {
        Self::Core(op)
    }
}

impl From<ClOp> for Operation {
    fn from(op: ClOp) -> Self {
        Self::OpenCl(op)
    }
}

impl From<BuiltIn> for Operation {
    fn from(variable: BuiltIn) -> Self {
        Self::Variable(variable)
    }
}

impl fmt::Display for Operation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Core(op) => write!(f, "{PREFIX}{op}"),
            Self::OpenCl(op) => write!(f, "{PREFIX}{OPENCL}{op}"),
            Self::Variable(variable) => write!(f, "{PREFIX}{VARIABLE}{variable}"),
        }
    }
}

impl Operation {
    /// The opcode, unless this is of `OpenCL.std` or a variable.
    pub fn core(self) -> Option<Op> {
        match self {
            Self::Core(op) => Some(op),
            _ => None,
        }
    }
}

/// What the name of a function or of a global variable says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Name {
    pub operation: Operation,
    pub saturated: bool,
    pub rounding: Option<FPRoundingMode>,
    /// Whether the result is unsigned, if the name has the result's type.
    pub unsigned_result: Option<bool>,
    /// Whether parameter types follow.
    pub is_mangled: bool,
}

impl Name {
    /// Reads a symbol, mangled or not. The prefix must stand first, and the operation must be a
    /// whole word. Suffixes that only keep overloads apart are skipped.
    ///
    /// `printf` counts too, as the instruction of `OpenCL.std`.
    pub fn parse(symbol: &str) -> Option<Self> {
        let (operation, suffixes) = match source_name(symbol) {
            "printf" => (ClOp::printf.into(), ""),
            name => split_operation(name.strip_prefix(PREFIX)?)?,
        };
        let mut name = Self {
            operation,
            saturated: false,
            rounding: None,
            unsigned_result: None,
            is_mangled: mangle::split_name(symbol).is_some(),
        };
        for suffix in suffixes.split('_') {
            if suffix == "sat" {
                name.saturated = true;
            } else if let Some(result) = suffix.strip_prefix('R') {
                name.unsigned_result.get_or_insert(result.starts_with('u'));
            } else if let Some(mode) = FPRoundingMode::from_suffix(suffix) {
                name.rounding.get_or_insert(mode);
            }
        }
        Some(name)
    }

    /// What a declaration stands for. A function with a body stands for itself, whatever its name.
    pub fn of(function: Function<'_>) -> Option<Self> {
        if function.is_declaration() { Self::parse(&function.name()) } else { None }
    }

    /// What a value stands for, if it is a SPIR-V call.
    pub fn called_by(call: Value<'_>) -> Option<Self> {
        Self::of(call.called_function()?)
    }

    pub fn variable(self) -> Option<BuiltIn> {
        match self.operation {
            Operation::Variable(variable) => Some(variable),
            _ => None,
        }
    }
}

/// The operation that follows the prefix, and its suffixes.
fn split_operation(name: &str) -> Option<(Operation, &str)> {
    if let Some(variable) = name.strip_prefix(VARIABLE) {
        return Some((BuiltIn::from_name(variable)?.into(), ""));
    }
    if let Some(name) = name.strip_prefix(OPENCL) {
        // These names hold underscores themselves, so the longest one wins: `vstore_half_r`.
        let mut end = name.len();
        loop {
            if let Some(op) = ClOp::from_name(&name[..end]) {
                return Some((op.into(), &name[end..]));
            }
            end = name[..end].rfind('_')?;
        }
    }
    let (name, suffixes) = name.split_once('_').unwrap_or((name, ""));
    Some((Op::from_name(name)?.into(), suffixes))
}

/// A symbol without its mangling, and without the number that LLVM adds to keep names apart:
/// `sin` for `_Z3sinf` and for `sin.1`.
pub fn source_name(symbol: &str) -> &str {
    match mangle::split_name(symbol) {
        Some(name) => name,
        None => symbol.split_once('.').map_or(symbol, |(name, _)| name),
    }
}

/// Whether a symbol has the prefix of SPIR-V calls, even if no known operation follows.
pub fn is_reserved(symbol: &str) -> bool {
    source_name(symbol).starts_with(PREFIX)
}

/// The name under which SPIR-V imports a built-in variable.
pub fn variable_name(variable: BuiltIn) -> String {
    format!("{}{}", Operation::Variable(variable), variable_suffix(variable))
}

/// The unmangled name of an operation with the mangled type of its result.
pub fn name_with_result(operation: impl Into<Operation>, result: ir::Type<'_>) -> String {
    format!("{}_R{}", operation.into(), mangle::mangle_type(&spelling_of(result)))
}

/// The handle that a name's `_R` suffix says the result is, which an old `ptr` does not.
pub fn named_result_handle<'c>(cx: ir::Cx<'c>, symbol: &str) -> Option<ir::Type<'c>> {
    let (_, result) = source_name(symbol).strip_prefix(PREFIX)?.split_once("_R")?;
    // The suffix is mangled like the parameter of a function.
    handle_of(cx, mangle::leading_params(&format!("_Z1f{result}")).first()?)
}

/// The masks of a sub-group keep the names that they had in `SPV_KHR_shader_ballot`.
fn variable_suffix(variable: BuiltIn) -> &'static str {
    if variable.is_subgroup_mask() { "KHR" } else { "" }
}

impl Call<'_> {
    /// The name with all its suffixes, unmangled.
    pub(crate) fn name(&self) -> String {
        let mut name = String::with_capacity(48);
        write!(name, "{}", self.operation).expect("a string takes any text");
        name += self.variant_suffix().unwrap_or_default();
        if convention::names_result(self) {
            name += "_R";
            self.push_result_name(&mut name);
        }
        if self.saturated {
            name += "_sat";
        }
        if let Some(mode) = self.rounding.and_then(FPRoundingMode::suffix) {
            name.extend(["_", mode]);
        }
        name
    }

    /// Mangles a name with the arguments as they are spelled.
    pub(crate) fn mangle(&self, name: &str) -> String {
        mangle::mangled(name, self.args.iter().map(|arg| &arg.spelling))
    }

    /// What keeps apart the overloads that have the same mangled parameters.
    fn variant_suffix(&self) -> Option<&'static str> {
        match self.operation {
            Operation::Variable(variable) => Some(variable_suffix(variable)),
            Operation::Core(Op::GenericCastToPtrExplicit) => match self.result.space()? {
                space::PRIVATE => Some("_ToPrivate"),
                space::GLOBAL => Some("_ToGlobal"),
                space::LOCAL => Some("_ToLocal"),
                _ => None,
            },
            Operation::Core(Op::BuildNDRange) => match self.args.first()?.ty().len() {
                0 | 1 => Some("_1D"),
                2 => Some("_2D"),
                3 => Some("_3D"),
                _ => None,
            },
            Operation::Core(Op::CreatePipeFromPipeStorage)
                if self.result.kind() == TypeKind::Target =>
            {
                let access = *self.result.target_ints().first()?;
                ["_read", "_write", "_read_write"].get(access as usize).copied()
            }
            _ => None,
        }
    }

    /// `uint4` where OpenCL C has a name for the result's type, and the mangled type elsewhere.
    fn push_result_name(&self, name: &mut String) {
        let element = scalar_spelling(self.result, convention::has_unsigned_result(self));
        if let Some(text) = element.scalar_name() {
            *name += text;
        } else if element == mangle::Type::BFloat {
            *name += &mangle::mangle_type(&element);
        } else {
            *name += &mangle::mangle_type(&self.result_spelling);
            return;
        }
        if let Some(lanes) = self.result.lanes() {
            *name += &lanes.to_string();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn operation(symbol: &str) -> Option<Operation> {
        Name::parse(symbol).map(|name| name.operation)
    }

    #[test]
    fn a_name_is_read_mangled_or_not() {
        for symbol in
            ["_Z17__spirv_IAddCarryii.1", "__spirv_IAddCarry_v1i32", "__spirv_IAddCarry.2"]
        {
            assert_eq!(operation(symbol), Some(Op::IAddCarry.into()), "{symbol}");
        }
        assert_eq!(operation("__spirv_ocl_vstore_half_r"), Some(ClOp::vstore_half_r.into()));
        assert_eq!(operation("__spirv_ocl_vload_half_Rfloat"), Some(ClOp::vload_half.into()));
    }

    #[test]
    fn a_name_that_only_resembles_one_is_not_read() {
        for symbol in [
            "trace__spirv_EnqueueKernel_calls",
            "_Z32trace__spirv_EnqueueKernel_callsv",
            "__spirv_EnqueueKernels",
            "__spirv_ocl_",
            "__spirv_BuiltInWorkgroupIds",
        ] {
            assert_eq!(operation(symbol), None, "{symbol}");
        }
    }

    #[test]
    fn suffixes_are_read_as_they_are_written() {
        let context = ir::Context::new();
        let cx = context.cx();
        let mut call =
            Call::of_values(Op::ConvertFToU, cx.i8().vector(2), &[cx.float().vector(2).zero()]);
        call.saturated = true;
        call.rounding = Some(FPRoundingMode::RTN);
        let symbol = call.symbol();
        assert_eq!(symbol, "_Z35__spirv_ConvertFToU_Ruchar2_sat_rtnDv2_f");
        let name = Name::parse(&symbol).unwrap();
        assert_eq!((name.saturated, name.rounding), (true, call.rounding));
        assert_eq!(name.unsigned_result, Some(true));
    }

    #[test]
    fn every_variable_is_read_from_its_name() {
        for variable in BuiltIn::all() {
            assert_eq!(operation(&variable_name(variable)), Some(variable.into()));
        }
    }
}
