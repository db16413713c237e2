//! The manual's table of extensions. With `BLESS=1` the test rewrites it.

use std::fmt::Write;

use llvm_spirv_translator::spirv::{Decoration, ExecutionMode, Extension, Extensions, Op, Target};

use crate::extensions::{instructions, without};

const PAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/extensions.md");
const HEADING: &str = "| Extension | In LLVM IR | When it is off | Adds to SPIR-V |\n";

const CALLS: &str = "`__spirv_*` calls";
const REFUSED: &str = "refused";
const DROPPED: &str = "left out";
const REWRITTEN: &str = "rewritten without it";
const LOOP: &str = "`atomicrmw` becomes a loop; calls are refused";
const NOTHING: &str = "no effect";

/// What asks for the extension, and what happens to that when the extension is not allowed.
fn usage(extension: Extension) -> (&'static str, &'static str) {
    use Extension::*;
    match extension {
        KHR_bfloat16 => ("the type `bfloat`", REFUSED),
        KHR_bit_instructions => {
            ("`llvm.bitreverse`", "the intrinsic is rewritten; calls are refused")
        }
        KHR_cooperative_matrix => {
            ("`target(\"spirv.CooperativeMatrixKHR\", ...)` and its calls", REFUSED)
        }
        KHR_expect_assume => ("`llvm.assume`, `llvm.expect`", DROPPED),
        KHR_float_controls => ("float modes in `!spirv.ExecutionMode`, below SPIR-V 1.4", DROPPED),
        KHR_fma => ("`llvm.fma`, `fma`", "`fma` of OpenCL.std"),
        KHR_integer_dot_product => (CALLS, "needs SPIR-V 1.6"),
        KHR_linkonce_odr => ("`linkonce_odr`", "exported"),
        KHR_no_integer_wrap_decoration => ("`nsw`, `nuw`, below SPIR-V 1.4", DROPPED),
        KHR_non_semantic_info => {
            ("non-semantic debug information, auxiliary data", "their flags allow it")
        }
        KHR_untyped_pointers => ("every pointer", "typed pointers"),
        EXT_arithmetic_fence | INTEL_arithmetic_fence => ("`llvm.arithmetic.fence`", DROPPED),
        EXT_float8 | EXT_ocp_microscaling_types | INTEL_float4 | INTEL_fp_conversions => {
            ("`__builtin_spirv_*` conversions", REFUSED)
        }
        EXT_image_raw10_raw12 => {
            ("a channel type compared with `CLK_UNSIGNED_INT_RAW1{0,2}_EXT`", REFUSED)
        }
        EXT_long_vector => ("vectors of other than 2, 3, 4, 8 or 16 lanes", REWRITTEN),
        EXT_optnone | INTEL_optnone => ("`optnone`", DROPPED),
        EXT_relaxed_printf_string_address_space => {
            ("a `printf` format outside constant memory", REFUSED)
        }
        EXT_shader_atomic_float16_add => ("atomic addition of `half`", REFUSED),
        EXT_shader_atomic_float_add => ("`atomicrmw fadd`, `fsub`", LOOP),
        EXT_shader_atomic_float_min_max => ("`atomicrmw fmin`, `fmax`", LOOP),
        INTEL_16bit_atomics => {
            ("atomics on `i16` or `bfloat`", "`i16` is written undeclared; `bfloat` is refused")
        }
        INTEL_arbitrary_precision_integers => {
            ("integers of other than 8, 16, 32 or 64 bits", REWRITTEN)
        }
        INTEL_bfloat16_arithmetic => ("arithmetic on `bfloat`", REFUSED),
        INTEL_blocking_pipes => (CALLS, "imported functions"),
        INTEL_cache_controls => {
            ("`!spirv.DecorationCacheControlINTEL`, `!spirv.Decorations`", REFUSED)
        }
        INTEL_complex_float_mul_div | INTEL_fast_composite | INTEL_optimization_hints => {
            ("nothing; the name is accepted", NOTHING)
        }
        INTEL_debug_module => ("`DIModule`", DROPPED),
        INTEL_device_barrier => ("a barrier whose scope may be the device", "a plain barrier"),
        INTEL_float_controls2 => ("`\"VCFloatControl\"`", DROPPED),
        INTEL_fp_fast_math_mode => ("`contract`, `reassoc`", DROPPED),
        INTEL_fp_max_error => ("`!fpmath`; `\"fpbuiltin-max-error\"`", "left out; refused"),
        INTEL_fpga_argument_interfaces => ("`!spirv.ParameterDecorations`", REFUSED),
        INTEL_fpga_buffer_location => ("`!kernel_arg_buffer_location`", DROPPED),
        INTEL_fpga_cluster_attributes => ("`!stall_enable`, `!stall_free`", DROPPED),
        INTEL_fpga_dsp_control => ("`!prefer_dsp`", DROPPED),
        INTEL_fpga_invocation_pipelining_attributes => {
            ("`!initiation_interval`, `!max_concurrency`, `!pipeline_kernel`", DROPPED)
        }
        INTEL_fpga_latency_control => ("annotations", DROPPED),
        INTEL_fpga_loop_controls => ("FPGA hints in `!llvm.loop`", DROPPED),
        INTEL_fpga_memory_accesses | INTEL_fpga_memory_attributes => {
            ("annotations", "`UserSemantic` text")
        }
        INTEL_fpga_reg => ("the annotation `__builtin_intel_fpga_reg`", DROPPED),
        INTEL_function_pointers => ("a function as a value; an indirect call", REFUSED),
        INTEL_function_variants => ("nothing; read with `--fnvar-spec-enable`", NOTHING),
        INTEL_global_variable_decorations
        | INTEL_global_variable_fpga_decorations
        | INTEL_global_variable_host_access => ("`!spirv.Decorations` on a variable", REFUSED),
        INTEL_hw_thread_queries | INTEL_token_type => ("nothing; it is only read", NOTHING),
        INTEL_inline_assembly => ("`call asm`", REFUSED),
        INTEL_int4 => ("the type `i4`", REWRITTEN),
        INTEL_io_pipes => ("`!io_pipe_id`", DROPPED),
        INTEL_kernel_attributes => ("`!max_work_group_size` and like kernel metadata", DROPPED),
        INTEL_long_composites => (
            "a struct or constant of more than 65,535 words",
            "constants are rewritten; structs are refused",
        ),
        INTEL_loop_fuse => ("`!loop_fuse`", DROPPED),
        INTEL_masked_gather_scatter => {
            ("vectors of pointers, `llvm.masked.gather`, `llvm.masked.scatter`", REWRITTEN)
        }
        INTEL_maximum_registers => ("`!RegisterAllocMode`", "`UserSemantic` text"),
        INTEL_memory_access_aliasing => ("`!alias.scope`, `!noalias`", DROPPED),
        INTEL_rounded_divide_sqrt => ("constrained `fdiv` and `sqrt`", "the rounding is left out"),
        INTEL_runtime_aligned => ("`!kernel_arg_runtime_aligned`", DROPPED),
        INTEL_subgroup_matrix_multiply_accumulate_float4
        | INTEL_subgroup_matrix_multiply_accumulate_float8 => {
            ("bits of a multiplication's mask", REFUSED)
        }
        INTEL_subgroup_requirements => ("`!intel_reqd_sub_group_size` of -1", "a plain size of -1"),
        INTEL_unstructured_loop_controls => {
            ("`!llvm.loop` on a loop without an exit test", DROPPED)
        }
        INTEL_usm_storage_classes => ("address spaces 5 and 6", "global memory"),
        INTEL_variable_length_array => ("an `alloca` of run-time size", REFUSED),
        INTEL_vector_compute => ("`\"VC...\"` attributes", DROPPED),
        _ => (CALLS, REFUSED),
    }
}

/// Up to four items, and how many more there are.
fn some(items: impl IntoIterator<Item = String>) -> String {
    let mut items: Vec<_> = items.into_iter().map(|item| format!("`{item}`")).collect();
    items.dedup();
    let more = items.split_off(items.len().min(4)).len();
    items.join(", ") + &if more == 0 { String::new() } else { format!(" and {more} more") }
}

fn row(extension: Extension) -> String {
    let (off, (trigger, fallback)) = (without(extension), usage(extension));
    let on = Target { extensions: Extensions::all(), ..off };
    let ops: Vec<Op> = instructions(extension).collect();
    let decorations =
        Decoration::all().filter(|&it| on.permits_decoration(it) && !off.permits_decoration(it));
    let modes = ExecutionMode::all().filter(|&it| on.permits_mode(it) && !off.permits_mode(it));
    let added = (ops.iter().map(|op| format!("Op{op}")))
        .chain(decorations.map(|decoration| decoration.to_string()))
        .chain(modes.map(|mode| mode.to_string()));
    let functions = some(passes::builtins::function_names(&ops).map(str::to_owned));
    let separator = if functions.is_empty() { "" } else { "; " };
    format!("| `{extension}` | {trigger}{separator}{functions} | {fallback} | {} |", some(added))
}

#[test]
fn the_table_of_extensions_is_current() {
    let page = std::fs::read_to_string(PAGE).unwrap();
    let (text, _) = page.split_once(HEADING).expect("the page ends with the table");
    let mut current = format!("{text}{HEADING}|---|---|---|---|\n");
    Extension::all().for_each(|extension| writeln!(current, "{}", row(extension)).unwrap());
    if std::env::var_os("BLESS").is_some() {
        return std::fs::write(PAGE, current).unwrap();
    }
    assert!(page == current, "docs/extensions.md is stale: run this test with BLESS=1");
}
