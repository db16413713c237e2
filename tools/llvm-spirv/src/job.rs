//! What the flags ask for, checked and put in the library's terms.

use std::path::PathBuf;

use translator::internal::{Pass, REVERSE_PASSES, ReversePass};
use translator::spirv::{Device, Extension, Extensions, Form, Version};
use translator::{Contraction, DebugFormat, Environment, Result, ToLlvm, ToSpirv};

use crate::args::{self, Arguments, Modes, Variants};
use crate::spec_const::{self, Assignment};
use crate::spelling::did_you_mean;
use crate::{inspect, usage};

/// What to do with each input.
pub enum Job {
    Forward {
        options: ToSpirv,
        form: Form,
    },
    /// Runs the given passes, or else all that translation runs.
    Regularize {
        options: ToSpirv,
        only: Vec<Pass>,
        as_text: bool,
    },
    Reverse(Reverse),
    Convert(Form),
    Report {
        constants: bool,
        module: bool,
    },
}

/// A translation to LLVM IR.
pub struct Reverse {
    pub options: ToLlvm,
    pub passes: Vec<ReversePass>,
    pub constants: Vec<Assignment>,
    pub save_spirv: Option<PathBuf>,
    pub as_text: bool,
}

impl Job {
    pub fn new(args: &Arguments) -> Result<Self> {
        let Arguments { modes, forms, inside, .. } = args;
        // A mistake in the options of either direction counts in every mode.
        let mut forward = to_spirv(args)?;
        let reverse = to_llvm(args)?;
        check_modes(modes)?;
        let as_text = forms.llvm_text;
        let form = if forms.spirv_tools_dis {
            Form::Assembly
        } else if forms.spirv_text || modes.to_text {
            Form::Text
        } else {
            Form::Binary
        };

        if modes.reverse {
            let passes = if inside.passes.is_empty() {
                REVERSE_PASSES.to_vec()
            } else {
                inspect::reverse_passes(&inside.passes)?
            };
            let constants =
                spec_const::parse(args.reverse.spec_const.as_deref().unwrap_or_default())?;
            let save_spirv = args.variants.fnvar_spv_out.clone();
            let job = Reverse { options: reverse, passes, constants, save_spirv, as_text };
            return Ok(Self::Reverse(job));
        }

        let only = inspect::forward_passes(&inside.passes)?;
        forward.mem2reg |= inside.passes.iter().any(|name| name == "mem2reg");
        let is_report = modes.spec_const_info || modes.spirv_print_report;
        let names_passes = !only.is_empty() || !inside.print_after.is_empty();
        if names_passes && (modes.to_text || modes.to_binary || is_report) {
            return Err(usage("--passes and --print-after need LLVM IR as the input, or -r"));
        }

        if modes.to_text {
            Ok(Self::Convert(form))
        } else if modes.to_binary {
            Ok(Self::Convert(Form::Binary))
        } else if modes.regularize || !only.is_empty() {
            Ok(Self::Regularize { options: forward, only, as_text })
        } else if is_report {
            Ok(Self::Report { constants: modes.spec_const_info, module: modes.spirv_print_report })
        } else if as_text {
            Err(usage("-S writes LLVM IR, and needs -r or -s")
                .help("for SPIR-V as text, use --spirv-tools-dis or --spirv-text"))
        } else {
            Ok(Self::Forward { options: forward, form })
        }
    }

    /// The suffix of the default output. Reports have none, and go to standard output.
    pub fn suffix(&self) -> Option<&'static str> {
        Some(match *self {
            Self::Forward { form, .. } | Self::Convert(form) => match form {
                Form::Binary => "spv",
                Form::Text => "spt",
                Form::Assembly => "spvasm",
            },
            Self::Regularize { as_text: true, .. } => "regularized.ll",
            Self::Regularize { .. } => "regularized.bc",
            Self::Reverse(Reverse { as_text: true, .. }) => "ll",
            Self::Reverse(_) => "bc",
            Self::Report { .. } => return None,
        })
    }
}

/// The options of a round trip. By default built-ins come back as SPIR-V calls, which lose
/// no operand.
pub fn both_directions(args: &Arguments) -> Result<(ToSpirv, ToLlvm)> {
    if args.reverse.spec_const.is_some() {
        return Err(usage("--spec-const can be used only with -r"));
    }
    let mut reverse = to_llvm(args)?;
    if args.reverse.spirv_target_env.is_none() {
        reverse.environment = Environment::SpirvIr;
    }
    Ok((to_spirv(args)?, reverse))
}

/// A note for each option that belongs to the other direction.
pub fn ignored_options(Arguments { modes, forward, reverse, .. }: &Arguments) -> Vec<String> {
    let forward_options = [
        ("spirv-ext-inst", !forward.spirv_ext_inst.is_empty()),
        ("spirv-allow-unknown-intrinsics", !forward.spirv_allow_unknown_intrinsics.is_empty()),
        (
            "spirv-replace-fmuladd-with-ocl-mad",
            forward.spirv_replace_fmuladd_with_ocl_mad.is_some(),
        ),
        ("spirv-debug-info-version", forward.spirv_debug_info_version.is_some()),
    ];
    let reverse_options = [
        ("spirv-target-env", reverse.spirv_target_env.is_some()),
        ("spirv-builtin-format", reverse.spirv_builtin_format.is_some()),
        ("spirv-addrspace-map", !reverse.spirv_addrspace_map.is_empty()),
        ("spirv-function-program-addrspace", reverse.spirv_function_program_addrspace.is_some()),
        ("keep-spec-constants", reverse.keep_spec_constants),
    ];
    let (direction, options) = if modes.reverse {
        ("LLVM IR to SPIR-V", &forward_options[..])
    } else {
        ("SPIR-V to LLVM IR", &reverse_options[..])
    };
    let mut notes = Vec::new();
    for &(name, is_given) in options {
        if is_given {
            notes.push(format!(
                "Note: --{name} option ignored as it only affects translation from {direction}"
            ));
        }
    }
    notes
}

/// Fails with the first message whose condition holds.
fn refuse(rules: &[(bool, &str)]) -> Result<()> {
    for &(is_broken, message) in rules {
        if is_broken {
            return Err(usage(message));
        }
    }
    Ok(())
}

fn check_modes(&Modes { reverse, regularize, to_text, to_binary, .. }: &Modes) -> Result<()> {
    refuse(&[
        (
            to_text && (to_binary || reverse || regularize),
            "Cannot use -to-text with -to-binary, -r, -s",
        ),
        (to_binary && (reverse || regularize), "Cannot use -to-binary with -to-text, -r, -s"),
        (reverse && regularize, "Cannot have both -r and -s options"),
    ])
}

fn version(text: Option<&str>) -> Result<Option<Version>> {
    text.map(str::parse).transpose()
}

fn to_spirv(Arguments { both, forward, .. }: &Arguments) -> Result<ToSpirv> {
    let mut options = ToSpirv::default();
    options.debug_format = match forward.spirv_debug_info_version {
        None | Some(args::DebugFormat::OpenCl100) => DebugFormat::OpenCl100,
        Some(args::DebugFormat::Legacy) => DebugFormat::Legacy,
        Some(args::DebugFormat::NonSemantic100) => DebugFormat::NonSemantic100,
        Some(args::DebugFormat::NonSemantic200) => DebugFormat::NonSemantic200,
    };
    options.extensions = extensions(Extensions::none(), &both.spirv_ext)?;
    options.altera_integers = asks_for_altera_integers(&both.spirv_ext);
    let not_forbidden = extensions(Extensions::all(), &both.spirv_ext)?;
    for extension in Extension::all().filter(|&extension| !not_forbidden.contains(extension)) {
        options.never_implied.insert(extension);
    }

    let ceiling = version(both.spirv_max_version.as_deref())?.unwrap_or(Version::LATEST);
    let exact = version(forward.spirv_version.as_deref())?;
    let sets = &forward.spirv_ext_inst;
    let as_mad = forward.spirv_replace_fmuladd_with_ocl_mad;
    refuse(&[
        (exact > Some(ceiling), "Error: --spirv-version is above --spirv-max-version"),
        (sets.len() > 1, "Error: --spirv-ext-inst cannot be used more than once"),
        (
            !sets.is_empty() && as_mad.is_some(),
            "Error: --spirv-ext-inst and --spirv-replace-fmuladd-with-ocl-mad cannot be used together. \
             Both choose how llvm.fmuladd is translated.",
        ),
    ])?;
    options.max_version = exact.unwrap_or(ceiling);
    options.exact_version = exact.is_some();
    options.fmuladd_as_mad = as_mad.unwrap_or(*sets != [args::InstructionSet::None]);
    options.triple = forward.mtriple.clone();
    options.contraction = match forward.spirv_fp_contract {
        args::Contraction::On => Contraction::On,
        args::Contraction::Off => Contraction::Off,
        args::Contraction::Fast => Contraction::Fast,
    };
    options.unknown_intrinsics = forward.spirv_allow_unknown_intrinsics.clone();
    options.mem2reg = forward.spirv_mem2reg;
    options.legalize = forward.spirv_legalize;
    options.lower_dynamic_vector_index = forward.spirv_lower_dynamic_vector_index;
    options.lower_constant_expressions = forward.spirv_lower_const_expr;
    options.erase_opencl_metadata = forward.spirv_erase_cl_md;
    options.extra_debug_expressions = forward.spirv_allow_extra_diexpressions;
    options.preserve_auxdata = both.spirv_preserve_auxdata;
    options.kernel_arg_type_strings = both.kernel_arg_type_strings;
    options.function_address_space = both.spirv_emit_function_ptr_addr_space;
    Ok(options)
}

fn to_llvm(Arguments { modes, both, reverse, variants, .. }: &Arguments) -> Result<ToLlvm> {
    let mut options = ToLlvm::default();
    options.max_version = version(both.spirv_max_version.as_deref())?.unwrap_or(Version::LATEST);
    options.extensions = extensions(options.extensions, &both.spirv_ext)?;
    options.environment = match reverse.spirv_target_env {
        None | Some(args::Environment::OpenCl12) => Environment::OpenCl12,
        Some(args::Environment::OpenCl20) => Environment::OpenCl20,
        Some(args::Environment::SpirvIr) => Environment::SpirvIr,
    };
    options.builtins_as_globals = reverse.spirv_builtin_format == Some(args::BuiltinFormat::Global);
    options.specialization.device = device(variants, modes.reverse)?;
    options.keep_spec_constants = reverse.keep_spec_constants;
    for entry in &reverse.spirv_addrspace_map {
        map_address_space(&mut options.address_spaces, entry)?;
    }
    options.program_address_space = reverse.spirv_function_program_addrspace;
    options.kernel_arg_names = reverse.spirv_gen_kernel_arg_name_md;
    options.preserve_auxdata = both.spirv_preserve_auxdata;
    options.kernel_arg_type_strings = both.kernel_arg_type_strings;
    options.function_address_space = both.spirv_emit_function_ptr_addr_space;
    Ok(options)
}

/// Applies an entry of `--spirv-addrspace-map`.
fn map_address_space(spaces: &mut [u32], entry: &str) -> Result<()> {
    let Some((from, to)) = entry.split_once(':') else {
        return Err(usage(format!(
            "Error: Invalid format for --spirv-addrspace-map entry \"{entry}\". Expected \"from:to\"."
        )));
    };
    let not_valid = |text, what| {
        usage(format!("Error: --spirv-addrspace-map: \"{text}\" is not a valid {what}."))
    };
    let space = from.trim().parse().ok().and_then(|from: usize| spaces.get_mut(from));
    let space = space.ok_or_else(|| not_valid(from, "SPIRAddressSpace index (0-9)"))?;
    *space = to.trim().parse().map_err(|_| not_valid(to, "unsigned address space number"))?;
    Ok(())
}

fn device(flags: &Variants, is_reverse: bool) -> Result<Option<Device>> {
    if *flags == Variants::default() {
        return Ok(None);
    }
    let device = Device {
        category: flags.fnvar_category,
        family: flags.fnvar_family,
        architecture: flags.fnvar_arch,
        target: flags.fnvar_target,
        features: flags.fnvar_features.clone(),
        capabilities: flags.fnvar_capabilities.clone(),
    };
    refuse(&[
        (!is_reverse, "--fnvar-xxx flags can be used only with -r"),
        (!flags.fnvar_spec_enable, "--fnvar-xxx flags need to be enabled with --fnvar-spec-enable"),
        (
            device.category.is_none() && device.family.or(device.architecture).is_some(),
            "FnVar: Device category must be specified if the family or architecture are specified.",
        ),
        (
            device.family.is_none() && device.architecture.is_some(),
            "FnVar: Device family must be specified if the architecture is specified.",
        ),
        (
            device.target.is_none() && device.features.is_some(),
            "Device target must be specified if the features are specified.",
        ),
    ])?;
    Ok(Some(device))
}

/// Applies the items of `--spirv-ext` to a set.
fn extensions(mut set: Extensions, items: &[String]) -> Result<Extensions> {
    for item in items {
        match item.split_at_checked(1).filter(|(_, name)| !name.is_empty()) {
            Some(("+", "all")) => set.insert_all(),
            Some(("-", "all")) => set = Extensions::none(),
            Some(("+", name)) => set.insert(extension(name)?),
            Some(("-", name)) => set.remove(extension(name)?),
            _ => {
                return Err(usage(
                    "Invalid value of --spirv-ext, expected format is:\n\t--spirv-ext=+EXT_NAME,-EXT_NAME",
                ));
            }
        }
    }
    Ok(set)
}

/// Compatibility: Intel's name wins where both are allowed, as the Khronos test
/// SPV_ALTERA_arbitrary_precision_integers/arbitrary-precision-integers.ll expects.
fn asks_for_altera_integers(items: &[String]) -> bool {
    let allows = |name| items.iter().any(|item| item.strip_prefix('+') == Some(name));
    let intel = Extension::INTEL_arbitrary_precision_integers.name();
    allows(Extension::ALTERA_INTEGERS) && !allows(intel) && !allows("all")
}

fn extension(name: &str) -> Result<Extension> {
    Extension::from_name(name).ok_or_else(|| {
        let guess = did_you_mean(name, Extension::all().map(Extension::name));
        usage(format!("Unknown extension '{name}' was specified via --spirv-ext option"))
            .help(format!("{guess}--spirv-ext=help lists the names"))
    })
}
