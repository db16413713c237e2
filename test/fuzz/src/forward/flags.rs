//! The translator's options, each with the flag that sets it.

use fastrand::Rng;
use translator::spirv::{Extension, Extensions, Version};
use translator::{Contraction, DebugFormat, ToSpirv};

use super::pick;

#[derive(Default)]
pub struct Flags {
    pub options: ToSpirv,
    /// The same, as arguments of the program.
    pub spelled: Vec<String>,
}

type Setter = fn(&mut ToSpirv);

const SWITCHES: &[(&str, Setter)] = &[
    ("--spirv-mem2reg", |it| it.mem2reg = true),
    ("--spirv-lower-const-expr=false", |it| it.lower_constant_expressions = false),
    ("--spirv-replace-fmuladd-with-ocl-mad=false", |it| it.fmuladd_as_mad = false),
    ("--spirv-fp-contract=off", |it| it.contraction = Contraction::Off),
    ("--spirv-preserve-auxdata", |it| it.preserve_auxdata = true),
    ("--preserve-ocl-kernel-arg-type-metadata-through-string", |it| {
        it.kernel_arg_type_strings = true
    }),
    ("--spirv-emit-function-ptr-addr-space", |it| it.function_address_space = true),
    ("--spirv-allow-unknown-intrinsics", |it| it.unknown_intrinsics = vec![String::new()]),
    ("--spirv-debug-info-version=nonsemantic-shader-100", |it| {
        it.debug_format = DebugFormat::NonSemantic100
    }),
    ("--spirv-legalize=false", |it| it.legalize = false),
    ("--spirv-lower-dynamic-vector-index", |it| it.lower_dynamic_vector_index = true),
];

impl Flags {
    pub(super) fn any(rng: &mut Rng) -> Self {
        let mut flags = Self::default();
        match rng.u8(..4) {
            0 => {
                flags.options.extensions = Extensions::all();
                flags.spelled.push("--spirv-ext=+all".to_owned());
            }
            1 => {
                let chosen: Vec<_> = Extension::all().filter(|_| rng.bool()).collect();
                let names: Vec<_> = chosen.iter().map(|it| format!("+{it}")).collect();
                flags.spelled.push(format!("--spirv-ext={}", names.join(",")));
                for extension in chosen {
                    flags.options.extensions.insert(extension);
                }
            }
            _ => {}
        }
        if rng.u8(..3) == 0 {
            let version = pick(&Version::all().collect::<Vec<_>>(), rng);
            flags.options.max_version = version;
            flags.spelled.push(format!("--spirv-max-version={version}"));
        }
        for (flag, set) in SWITCHES.iter().filter(|_| rng.u8(..12) == 0) {
            set(&mut flags.options);
            flags.spelled.push((*flag).to_owned());
        }
        flags
    }
}
