//! The triples and data layouts that go with each addressing model.

use spirv::AddressingModel;

/// How LLVM describes the target of one addressing model.
pub struct Architecture {
    pub addressing: AddressingModel,
    /// The triple of a module that was SPIR-V.
    pub triple: &'static str,
    /// The data layout as clang writes it. An input without a layout gets this one.
    pub short_layout: &'static str,
    /// The same layout with LLVM's defaults spelled out, as the SPIR specification gives it. A
    /// module that was SPIR-V gets this one.
    pub full_layout: &'static str,
}

macro_rules! architecture {
    ($addressing:ident, $triple:literal, short: $short:literal, full: $full:literal) => {
        Architecture {
            addressing: AddressingModel::$addressing,
            triple: $triple,
            short_layout: concat!(
                $short,
                "-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024"
            ),
            full_layout: concat!(
                $full,
                "-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-f32:32:32-f64:64:64-v16:16:16\
                 -v24:32:32-v32:32:32-v48:64:64-v64:64:64-v96:128:128-v128:128:128-v192:256:256\
                 -v256:256:256-v512:512:512-v1024:1024:1024"
            ),
        }
    };
}

const ARCHITECTURES: &[Architecture] = &[
    architecture!(Physical32, "spir-unknown-unknown", short: "e-p:32:32", full: "e-p:32:32:32"),
    architecture!(Physical64, "spir64-unknown-unknown", short: "e", full: "e-p:64:64:64"),
];

/// The row of an addressing model. Only the physical models have one.
pub fn architecture(addressing: AddressingModel) -> Option<&'static Architecture> {
    ARCHITECTURES.iter().find(|row| row.addressing == addressing)
}
