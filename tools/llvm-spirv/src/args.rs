//! The flags and their help. This file depends on clap alone, so that other tools can include it.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::{Arg, ArgAction, Args, Parser, ValueEnum};

pub const EXAMPLES: &str = "\
Examples:
  llvm-spirv kernel.bc                         write kernel.spv
  llvm-spirv kernel.ll --spirv-tools-dis -o -  show the SPIR-V as assembly
  llvm-spirv --spirv-ext=+all kernel.bc        allow every extension
  llvm-spirv -r -S kernel.spv -o -             show the LLVM IR of a SPIR-V module
  llvm-spirv --out-dir out *.bc                translate many files on all cores
  llvm-spirv --link a.bc b.spv -o all.spv      join LLVM IR and SPIR-V into one module
  llvm-spirv --round-trip kernel.bc            check that translation keeps the program

Every option takes one dash or two. @FILE reads further arguments from FILE.";

const VERSIONS: [&str; 7] = ["1.0", "1.1", "1.2", "1.3", "1.4", "1.5", "1.6"];

/// Translates between LLVM IR and OpenCL SPIR-V.
#[derive(Debug, Parser)]
#[command(name = "llvm-spirv", after_help = EXAMPLES, args_override_self = true, max_term_width = 100)]
pub struct Arguments {
    /// LLVM bitcode or text; or SPIR-V as binary, text or assembly [default: standard input]
    #[arg(value_name = "INPUT")]
    pub inputs: Vec<PathBuf>,
    /// The output, or - for standard output [default: the input's name with a new suffix]
    #[arg(short, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Write the output of each input into this directory
    #[arg(long, value_name = "DIR", conflicts_with_all = ["output", "fnvar_spv_out", "spec_const_info", "spirv_print_report"])]
    pub out_dir: Option<PathBuf>,
    /// How many inputs to translate at once [default: one for each core]
    #[arg(short, value_name = "N")]
    pub jobs: Option<NonZeroUsize>,
    /// Print the version of this program and of its LLVM
    #[arg(long)]
    pub version: bool,

    #[command(flatten, next_help_heading = "Modes (default: LLVM IR to SPIR-V)")]
    pub modes: Modes,
    #[command(flatten, next_help_heading = "Checking a round trip")]
    pub check: Check,
    #[command(flatten, next_help_heading = "Looking inside")]
    pub inside: Inside,
    #[command(flatten, next_help_heading = "Output forms")]
    pub forms: Forms,
    #[command(flatten, next_help_heading = "Both directions")]
    pub both: Both,
    #[command(flatten, next_help_heading = "LLVM IR to SPIR-V")]
    pub forward: Forward,
    #[command(flatten, next_help_heading = "SPIR-V to LLVM IR")]
    pub reverse: Reverse,
    #[command(flatten, next_help_heading = "Function variants (with -r)")]
    pub variants: Variants,

    /// Switches that scripts pass, and that change nothing here.
    #[arg(long = "spirv-debug", hide = true, aliases = [
        "spirv-expand-step", "spirv-verify-regularize-passes", "spirv-use-llvm-backend-target",
        "opaque-pointers",
    ])]
    _ignored: bool,
}

#[derive(Debug, Args)]
pub struct Modes {
    /// Translate SPIR-V to LLVM IR
    #[arg(short)]
    pub reverse: bool,
    /// Rewrite LLVM IR as for translation, and stop there
    #[arg(short = 's')]
    pub regularize: bool,
    /// Join all inputs, LLVM IR or SPIR-V, into the one SPIR-V module that -o names
    #[arg(long, conflicts_with_all = [
        "reverse", "regularize", "to_text", "to_binary", "spec_const_info", "spirv_print_report",
        "round_trip", "out_dir", "passes",
    ])]
    pub link: bool,
    /// Convert SPIR-V to the text format
    #[arg(long)]
    pub to_text: bool,
    /// Convert SPIR-V to the binary form
    #[arg(long)]
    pub to_binary: bool,
    /// List the specialisation constants of a SPIR-V module
    #[arg(long)]
    pub spec_const_info: bool,
    /// List the version, models, capabilities and extensions of a SPIR-V module
    #[arg(long)]
    pub spirv_print_report: bool,
}

#[derive(Debug, Args)]
pub struct Check {
    /// Translate there and back, and say whether the program is the same (status 0) or not (1)
    #[arg(long, conflicts_with = "Modes")]
    pub round_trip: bool,
    /// Check this SPIR-V module, made from the input earlier or by another tool
    #[arg(long, value_name = "FILE", requires = "round_trip")]
    pub against: Option<PathBuf>,
    /// Report in JSON, one line for each input
    #[arg(long, requires = "round_trip")]
    pub json: bool,
}

#[derive(Debug, Args)]
#[group(conflicts_with = "round_trip")]
pub struct Inside {
    /// Run only these passes, and write LLVM IR; `help` lists them, also with -r or -s
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    pub passes: Vec<String>,
    /// Print the LLVM IR after these passes, or after `all`, on standard error
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    pub print_after: Vec<String>,
    /// Print the time of each stage on standard error
    #[arg(long)]
    pub time_passes: bool,
}

#[derive(Debug, Args)]
pub struct Forms {
    /// Write SPIR-V in the text format (.spt)
    #[arg(long)]
    pub spirv_text: bool,
    /// Write SPIR-V as standard assembly (.spvasm)
    #[arg(long)]
    pub spirv_tools_dis: bool,
    /// Write LLVM IR as text (.ll)
    #[arg(short = 'S')]
    pub llvm_text: bool,
}

#[derive(Debug, Args)]
pub struct Both {
    /// The newest SPIR-V version to write or accept [default: 1.6]
    #[arg(long, value_name = "VERSION", value_parser = VERSIONS, hide_possible_values = true)]
    pub spirv_max_version: Option<String>,
    /// Allow (+NAME, +all) or forbid (-NAME, -all) extensions, from left to right; `help` lists
    /// them [default: none, but all with -r]
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    pub spirv_ext: Vec<String>,
    /// Carry attributes and metadata in NonSemantic.AuxData
    #[arg(long)]
    pub spirv_preserve_auxdata: bool,
    /// Carry the type names of kernel arguments in OpString
    #[arg(long = "preserve-ocl-kernel-arg-type-metadata-through-string")]
    pub kernel_arg_type_strings: bool,
    /// Keep functions in address space 9, the storage class CodeSectionINTEL
    #[arg(long)]
    pub spirv_emit_function_ptr_addr_space: bool,
    /// How a failed translation ends the program
    #[arg(long, value_name = "HOW", default_value = "exit")]
    pub spirv_error_handling: ErrorHandling,
}

#[derive(Debug, Args)]
#[command(mut_args = switch_with_default)]
pub struct Forward {
    /// Write exactly this SPIR-V version, not the lowest that serves
    #[arg(long, value_name = "VERSION", value_parser = VERSIONS, hide_possible_values = true)]
    pub spirv_version: Option<String>,
    /// Set or replace the target triple, such as spir64-unknown-unknown
    #[arg(long, value_name = "TRIPLE")]
    pub mtriple: Option<String>,
    /// Let drivers fuse floating-point operations: where the IR allows it, never, or always
    #[arg(long, value_name = "WHEN", default_value = "on")]
    pub spirv_fp_contract: Contraction,
    /// Import unknown intrinsics: all, or those with one of these prefixes
    #[arg(long, value_name = "PREFIXES", num_args = 0..=1, require_equals = true, default_missing_value = "", value_delimiter = ',')]
    pub spirv_allow_unknown_intrinsics: Vec<String>,
    /// Translate llvm.fmuladd to mad, not to a multiplication and an addition [default: true]
    #[arg(long, value_name = "BOOL")]
    pub spirv_replace_fmuladd_with_ocl_mad: Option<bool>,
    /// The same choice, by naming the set that mad comes from
    #[arg(long, value_name = "SET")]
    pub spirv_ext_inst: Vec<InstructionSet>,
    /// Promote allocas to values first
    #[arg(long)]
    pub spirv_mem2reg: bool,
    /// Rewrite IR that SPIR-V cannot express, rather than refuse it
    #[arg(long, value_name = "BOOL", action = ArgAction::Set, default_value_t = true)]
    pub spirv_legalize: bool,
    /// Rewrite vector extracts and inserts so that no index is variable
    #[arg(long)]
    pub spirv_lower_dynamic_vector_index: bool,
    /// Turn constant expressions in functions into instructions
    #[arg(long, value_name = "BOOL", action = ArgAction::Set, default_value_t = true)]
    pub spirv_lower_const_expr: bool,
    /// Remove the opencl.* metadata that -s replaces
    #[arg(long, value_name = "BOOL", action = ArgAction::Set, default_value_t = true)]
    pub spirv_erase_cl_md: bool,
    /// The instruction set for debug information [default: ocl-100]
    #[arg(long, value_name = "SET")]
    pub spirv_debug_info_version: Option<DebugFormat>,
    /// Allow DWARF operations beyond those of OpenCL.DebugInfo.100
    #[arg(long)]
    pub spirv_allow_extra_diexpressions: bool,
}

#[derive(Debug, Args)]
pub struct Reverse {
    /// How to spell calls to built-ins [default: CL1.2]
    #[arg(long, value_name = "ENV")]
    pub spirv_target_env: Option<Environment>,
    /// What built-in variables become [default: function]
    #[arg(long, value_name = "FORM")]
    pub spirv_builtin_format: Option<BuiltinFormat>,
    /// Give address spaces 0 to 9 other numbers, as in 0:5,4:0
    #[arg(long, value_name = "FROM:TO,...", value_delimiter = ',')]
    pub spirv_addrspace_map: Vec<String>,
    /// The address space of functions [default: what 0 becomes]
    #[arg(long, value_name = "N")]
    pub spirv_function_program_addrspace: Option<u32>,
    /// Give kernels !kernel_arg_name
    #[arg(long)]
    pub spirv_gen_kernel_arg_name_md: bool,
    /// Set specialisation constants, as in "1:i32:7 2:f32:0.5"
    #[arg(long, value_name = "ID:TYPE:VALUE ...")]
    pub spec_const: Option<String>,
    /// Leave the other specialisation constants open, for a translation back to SPIR-V
    #[arg(long)]
    pub keep_spec_constants: bool,
}

#[derive(Debug, Default, PartialEq, Args)]
pub struct Variants {
    /// Keep the variants for the device below; a part not given matches anything
    #[arg(long)]
    pub fnvar_spec_enable: bool,
    /// The device's category
    #[arg(long, value_name = "N")]
    pub fnvar_category: Option<u32>,
    /// Its family within the category
    #[arg(long, value_name = "N")]
    pub fnvar_family: Option<u32>,
    /// Its architecture within the family
    #[arg(long, value_name = "N")]
    pub fnvar_arch: Option<u32>,
    /// Its instruction set
    #[arg(long, value_name = "N")]
    pub fnvar_target: Option<u32>,
    /// Its features within the instruction set
    #[arg(long, value_name = "N,...", value_delimiter = ',')]
    pub fnvar_features: Option<Vec<u32>>,
    /// Its SPIR-V capabilities, by number
    #[arg(long, value_name = "N,...", value_delimiter = ',')]
    pub fnvar_capabilities: Option<Vec<u32>>,
    /// Also save the SPIR-V that remains
    #[arg(long, value_name = "FILE")]
    pub fnvar_spv_out: Option<PathBuf>,
}

/// A switch that is on by default takes its value only after `=`, like the other switches.
fn switch_with_default(arg: Arg) -> Arg {
    if arg.get_value_names().is_some_and(|names| names == ["BOOL"]) {
        arg.num_args(0..=1).require_equals(true).hide_possible_values(true)
    } else {
        arg
    }
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub enum ErrorHandling {
    Exit,
    Abort,
    Ignore,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum Contraction {
    On,
    Off,
    Fast,
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub enum InstructionSet {
    None,
    #[value(name = "OpenCL.std")]
    OpenCl,
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub enum DebugFormat {
    #[value(name = "ocl-100")]
    OpenCl100,
    Legacy,
    #[value(name = "nonsemantic-shader-100")]
    NonSemantic100,
    #[value(name = "nonsemantic-shader-200")]
    NonSemantic200,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum Environment {
    #[value(name = "CL1.2")]
    OpenCl12,
    #[value(name = "CL2.0")]
    OpenCl20,
    #[value(name = "SPV-IR")]
    SpirvIr,
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub enum BuiltinFormat {
    Function,
    Global,
}
