//! For OpenCL, an instruction becomes functions that clang's `opencl-c.h` declares, or plain IR,
//! whatever the types of its operands.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use llvm_spirv_translator::internal::{ir, to_llvm};
use llvm_spirv_translator::{Environment, ToLlvm, spirv};
use passes::builtins::function_names;
use passes::spirv_call::source_name;
use regex::Regex;
use spirv::{BuiltIn, ClOp, Op, Section, Target};

use crate::builtins::{BASE, callers, clang, declarations, forward};
use crate::translate::report;

/// Instructions, a colon, the result's type and the operands. A name in lower case is of
/// `OpenCL.std`, and one with `@` a built-in variable.
///
/// An operand is a type, or after `=` a constant or a literal. `i32x4` is a vector, and `i32*Global`
/// a pointer. An image has a dimension, a depth flag, an array flag and an access qualifier. Each
/// name in braces takes all the [`choices`] in turn.
const FORMS: &str = "
acos acosh acospi asin asinh asinpi atan atanh atanpi cbrt ceil cos cosh cospi erf erfc exp exp2 \
exp10 expm1 fabs floor lgamma log log2 log10 log1p logb rint round rsqrt sin sinh sinpi sqrt tan \
tanh tanpi tgamma trunc degrees radians sign: f{f}{n} f{f}{n}
half_cos half_exp half_exp2 half_exp10 half_log half_log2 half_log10 half_recip half_rsqrt half_sin \
half_sqrt half_tan native_cos native_exp native_exp2 native_exp10 native_log native_log2 \
native_log10 native_recip native_rsqrt native_sin native_sqrt native_tan: f32{n} f32{n}
half_divide half_powr native_divide native_powr: f32{n} f32{n} f32{n}
atan2 atan2pi copysign fdim fmod hypot maxmag minmag nextafter pow powr remainder fmax fmin \
fmax_common fmin_common step: f{f}{n} f{f}{n} f{f}{n}
fma mad mix smoothstep fclamp bitselect: f{f}{n} f{f}{n} f{f}{n} f{f}{n}
ldexp pown rootn: f{f}{n} f{f}{n} i32{n}
fract modf sincos: f{f}{n} f{f}{n} f{f}{n}*{space}
frexp lgamma_r: f{f}{n} f{f}{n} i32{n}*{space}
remquo: f{f}{n} f{f}{n} f{f}{n} i32{n}*{space}
ilogb: i32{n} f{f}{n}
nan: f{f}{n} i{f}{n}
cross: f{f}x3 f{f}x3 f{f}x3
normalize: f{f}{short} f{f}{short}
length: f{f} f{f}{short}
distance: f{f} f{f}{short} f{f}{short}
fast_normalize: f32{short} f32{short}
fast_length: f32 f32{short}
fast_distance: f32 f32{short} f32{short}
s_abs u_abs clz ctz popcount: i{i}{n} i{i}{n}
s_abs_diff u_abs_diff s_add_sat u_add_sat s_sub_sat u_sub_sat s_hadd u_hadd s_rhadd u_rhadd s_max \
u_max s_min u_min s_mul_hi u_mul_hi rotate: i{i}{n} i{i}{n} i{i}{n}
s_clamp u_clamp s_mad_hi u_mad_hi s_mad_sat u_mad_sat bitselect select: i{i}{n} i{i}{n} i{i}{n} i{i}{n}
s_mul24 u_mul24: i32{n} i32{n} i32{n}
s_mad24 u_mad24: i32{n} i32{n} i32{n} i32{n}
s_upsample u_upsample: i64{n} i32{n} i32{n}
select: f{f}{n} f{f}{n} f{f}{n} i{f}{n}
shuffle: {kind}{f}x4 {kind}{f}x8 i{f}x4
shuffle2: {kind}{f}x4 {kind}{f}x2 {kind}{f}x2 i{f}x4
prefetch: void {number}{n}*Global i{wide}
vloadn: {number}x{lanes} i{wide} {number}*{readable} ={lanes}
vload_half: f32 i{wide} f16*{readable}
vload_halfn vloada_halfn: f32x{lanes} i{wide} f16*{readable} ={lanes}
vstoren: void {number}x{lanes} i{wide} {number}*{space}
vstore_half: void f{wide} i64 f16*{space}
vstore_half_r: void f{wide} i64 f16*{space} =RTZ
vstore_halfn vstorea_halfn: void f{wide}x{lanes} i64 f16*{space}
vstore_halfn_r vstorea_halfn_r: void f{wide}x{lanes} i64 f16*{space} =RTP
printf: i32 i8*Constant i32

BitCount: i{i}{n} i{j}{n}
SMulExtended UMulExtended IAddCarry ISubBorrow: pair.i{i}{n} i{i}{n} i{i}{n}
SatConvertSToU SatConvertUToS: i{i}{n} i{j}{n}
Dot: f{f} f{f}x{lanes} f{f}x{lanes}
Any All: bool boolx{lanes}
IsNan IsInf IsFinite IsNormal SignBitSet: bool{n} f{f}{n}
Ordered Unordered LessOrGreater: bool{n} f{f}{n} f{f}{n}
GenericPtrMemSemantics: i32 {number}*Generic

ControlBarrier: void =%{scope} =%{memory} =%{order}
MemoryBarrier: void =%{scope} =%{order}
AtomicLoad: {atomic} {atomic}*{space} =%1 =%{order}
AtomicStore: void {atomic}*{space} =%1 =%{order} {atomic}
AtomicExchange: {atomic} {atomic}*{space} =%{scope} =%{order} {atomic}
AtomicIIncrement AtomicIDecrement: i{wide} i{wide}*{space} =%1 =%{order}
AtomicIAdd AtomicISub AtomicSMin AtomicUMin AtomicSMax AtomicUMax AtomicAnd AtomicOr AtomicXor: \
i{wide} i{wide}*{space} =%2 =%{order} i{wide}
AtomicCompareExchange AtomicCompareExchangeWeak: i{wide} i{wide}*{space} =%1 =%{order} =%0 i{wide} i{wide}
AtomicFlagTestAndSet: bool i32*{space} =%1 =%{order}
AtomicFlagClear: void i32*{space} =%1 =%{order}

GroupAsyncCopy: event =%2 {number}{n}*Local {number}{n}*Global i{wide} i{wide} event
GroupWaitEvents: void =%2 i32 event*{private}
GroupAll GroupAny: bool =%{group} bool
GroupBroadcast: {value}{short} =%{group} {value}{short} i{wide}
GroupBroadcast: {value} =%2 {value} i{wide}x3
GroupIAdd GroupSMin GroupUMin GroupSMax GroupUMax: i{i}{short} =%{group} ={scan} i{i}{short}
GroupFAdd GroupFMin GroupFMax: f{f}{short} =%{group} ={scan} f{f}{short}
GroupNonUniformElect: bool =%3
GroupNonUniformAll GroupNonUniformAny: bool =%3 bool
GroupNonUniformAllEqual: bool =%3 {value}{short}
GroupNonUniformBroadcastFirst: {value}{short} =%3 {value}{short}
GroupNonUniformBroadcast GroupNonUniformShuffle GroupNonUniformShuffleXor GroupNonUniformShuffleUp \
GroupNonUniformShuffleDown: {value}{short} =%3 {value}{short} i{wide}
GroupNonUniformBallot: i32x4 =%3 bool
GroupNonUniformInverseBallot: bool =%3 i32x4
GroupNonUniformBallotBitExtract: bool =%3 i32x4 i{i}
GroupNonUniformBallotBitCount: i{i} =%3 ={scan} i32x4
GroupNonUniformBallotFindLSB GroupNonUniformBallotFindMSB: i{i} =%3 i32x4
GroupNonUniformIAdd GroupNonUniformIMul GroupNonUniformSMin GroupNonUniformUMin GroupNonUniformSMax \
GroupNonUniformUMax GroupNonUniformBitwiseAnd GroupNonUniformBitwiseOr GroupNonUniformBitwiseXor: \
i{i}{short} =%3 ={scan} i{i}{short}
GroupNonUniformFAdd GroupNonUniformFMul GroupNonUniformFMin GroupNonUniformFMax: \
f{f}{short} =%3 ={scan} f{f}{short}
GroupNonUniformLogicalAnd GroupNonUniformLogicalOr GroupNonUniformLogicalXor: \
bool{short} =%3 ={scan} bool{short}

ImageRead: {texel}x4 image.1D.0.0.ReadOnly i{i}
ImageRead: {texel}x4 image.2D.0.0.ReadOnly i{i}x2
ImageRead: {texel}x4 image.3D.0.0.ReadOnly i{wide}x3 =Lod =%0
ImageRead: f32{depth} image.2D.1.0.ReadOnly i32x2
ImageSampleExplicitLod: {texel}x4 sampled.image.1D.0.1.ReadOnly {kind}{f}x2 =Lod =%0
ImageSampleExplicitLod: {texel}x4 sampled.image.2D.0.1.ReadOnly {kind}{f}x3 =Lod =%0
ImageSampleExplicitLod: f32{depth} sampled.image.2D.1.0.ReadOnly f{f}x2 =Lod f{f}
ImageSampleExplicitLod: {kind}32x4 sampled.image.3D.0.0.ReadOnly f{f}x3 =Grad f{f}x3 f{f}x3
ImageWrite: void image.2D.0.0.WriteOnly i{i}x2 {texel}x4 =Lod =%0
ImageWrite: void image.2D.0.1.WriteOnly i{i}x3 {kind}32x4 =Lod i{wide}
ImageWrite: void image.2D.1.0.WriteOnly i32x2 f32{depth}
ImageQuerySizeLod: i{wide}x3 image.3D.0.0.ReadOnly =%0
ImageQuerySizeLod: i{wide}x3 image.2D.0.1.ReadOnly =%0
ImageQuerySize: i{wide} image.Buffer.0.0.ReadOnly
ImageQueryFormat ImageQueryOrder ImageQueryLevels: i{wide} image.2D.0.0.ReadOnly

@GlobalInvocationId @GlobalSize @GlobalOffset @LocalInvocationId @WorkgroupSize @WorkgroupId \
@EnqueuedWorkgroupSize @NumWorkgroups: i{wide}x3
@WorkDim @GlobalLinearId @LocalInvocationIndex @SubgroupSize @SubgroupMaxSize @NumSubgroups \
@NumEnqueuedSubgroups @SubgroupId @SubgroupLocalInvocationId: i{wide}
@SubgroupEqMask @SubgroupGeMask @SubgroupGtMask @SubgroupLeMask @SubgroupLtMask: i32x4
";

/// Core instructions that have a function and no form: LLVM has them, their functions are clang's
/// own and not in the header, or `builtins.rs` already tries the only types that they allow.
const WITHOUT_FORM: &str = "^(.?Convert|F(Ord|Unord)|Store|Bit(Field|Reverse)|.*Pipe|.*Event\
    |.*Queue|IsValidReserveId|EnqueueMarker|BuildNDRange|GenericCast|ImageQuerySamples)";

/// Core instructions that need no row of the built-ins: LLVM has them, they are part of an access to
/// an image, or they take a block and become clang's own functions.
const WITHOUT_FUNCTION: &str = "^(Nop|Function.*|Label|Phi|.*Merge|Branch.*|Switch|Return.*\
    |Unreachable|Load|Copy.*|.*AccessChain|Lifetime.*|SizeOf|Ptr.*|.*ToPtr|ConvertPtrToU|Bitcast\
    |Composite.*|Vector.*|Matrix.*|Transpose|OuterProduct|Select|Not|Logical.*|Bitwise.*|Shift.*\
    |[ISUF](Negate|Add|Sub|Mul|Div|Mod|Rem)|IAddCarry|ISubBorrow|LessOrGreater\
    |(I|S|U|FUnord)(Not|LessThan|GreaterThan)?(Equal)?|Image|SampledImage\
    |EnqueueKernel|GetKernel(NDrange|WorkGroup|Preferred).*)$";

fn choices(name: &str) -> &'static str {
    match name {
        "f" => "16 32 64",
        "i" | "j" => "8 16 32 64",
        "wide" => "32 64",
        "kind" => "i f",
        "n" => " x2 x3 x4 x8 x16",
        "short" => " x3",
        "depth" => " x4",
        "lanes" => "2 3 4 8 16",
        "number" => "i8 i16 i32 i64 f16 f32 f64",
        "value" => "bool i8 i16 i32 i64 f16 f32 f64",
        "atomic" => "i8 i32 i64 f16 f32 f64",
        "texel" => "i32 f16 f32",
        "space" => "Private Global Local Generic",
        "readable" => "Private Global Local Generic Constant",
        "private" => "Private Generic",
        "scope" | "memory" => "0 1 2 3 4",
        "group" => "2 3",
        "order" => "0 784",
        "scan" => "Reduce InclusiveScan ExclusiveScan",
        _ => panic!("unknown choice {name}"),
    }
}

/// Every way to fill the braces.
fn expand(form: &str) -> Vec<String> {
    let Some((_, rest)) = form.split_once('{') else { return vec![form.to_owned()] };
    let (name, _) = rest.split_once('}').unwrap();
    let filled = choices(name).split(' ').map(|word| form.replace(&format!("{{{name}}}"), word));
    filled.flat_map(|form| expand(&form)).collect()
}

/// Each instruction's name with its types.
fn forms() -> impl Iterator<Item = (&'static str, &'static str)> {
    let lines = FORMS.lines().filter_map(|line| line.split_once(": "));
    lines.flat_map(|(names, types)| names.split(' ').map(move |name| (name, types)))
}

/// The sections of a module in assembly.
#[derive(Default)]
struct Assembly {
    decorations: String,
    globals: String,
    functions: String,
    ids: BTreeMap<String, String>,
    function_count: usize,
}

impl Assembly {
    /// The id of what this instruction declares.
    fn declare(&mut self, instruction: String) -> String {
        let next = format!("%t{}", self.ids.len());
        let id = self.ids.entry(instruction).or_insert_with_key(|instruction| {
            writeln!(self.globals, "{next} = {instruction}").unwrap();
            next
        });
        id.clone()
    }

    fn ty(&mut self, name: &str) -> String {
        let instruction = if let Some((pointee, space)) = name.split_once('*') {
            let class = match space {
                "Private" => "Function",
                "Global" => "CrossWorkgroup",
                "Local" => "Workgroup",
                "Constant" => "UniformConstant",
                other => other,
            };
            format!("OpTypePointer {class} {}", self.ty(pointee))
        } else if let Some(member) = name.strip_prefix("pair.") {
            format!("OpTypeStruct {0} {0}", self.ty(member))
        } else if let ["image", dim, depth, arrayed, access] = Vec::from_iter(name.split('.'))[..] {
            format!("OpTypeImage {} {dim} {depth} {arrayed} 0 0 Unknown {access}", self.ty("void"))
        } else if let Some(image) = name.strip_prefix("sampled.") {
            format!("OpTypeSampledImage {}", self.ty(image))
        } else if let Some((lane, lanes)) = name.split_once('x') {
            format!("OpTypeVector {} {lanes}", self.ty(lane))
        } else {
            match name.split_at(1) {
                ("i", bits) => format!("OpTypeInt {bits} 0"),
                ("f", bits) => format!("OpTypeFloat {bits}"),
                (first, rest) => format!("OpType{}{rest}", first.to_uppercase()),
            }
        };
        self.declare(instruction)
    }

    /// Adds a function that passes its parameters to an instruction, and returns the result.
    fn add(&mut self, name: &str, types: &str) {
        self.function_count += 1;
        let id = format!("%f{}", self.function_count);
        let (result_name, operand_names) = types.split_once(' ').unwrap_or((types, ""));
        let result = self.ty(result_name);
        let mut signature = format!("OpTypeFunction {result}");
        let mut params = String::new();
        let mut operands = String::new();
        let mut pairing = String::new();
        for (position, operand) in operand_names.split_whitespace().enumerate() {
            if let Some(number) = operand.strip_prefix("=%") {
                let int = self.ty("i32");
                operands += &self.declare(format!("OpConstant {int} {number}"));
            } else if let Some(literal) = operand.strip_prefix('=') {
                operands += literal;
            } else if let Some(image) = operand.strip_prefix("sampled.") {
                for (part, name) in [("image", image), ("sampler", "sampler")] {
                    let ty = self.ty(name);
                    write!(signature, " {ty}").unwrap();
                    writeln!(params, "{id}_{part} = OpFunctionParameter {ty}").unwrap();
                }
                let ty = self.ty(operand);
                pairing = format!("{id}_pair = OpSampledImage {ty} {id}_image {id}_sampler");
                write!(operands, "{id}_pair").unwrap();
            } else {
                let ty = self.ty(operand);
                write!(signature, " {ty}").unwrap();
                writeln!(params, "{id}_{position} = OpFunctionParameter {ty}").unwrap();
                write!(operands, "{id}_{position}").unwrap();
            }
            operands += " ";
        }
        let instruction = if let Some(variable) = name.strip_prefix('@') {
            let pointer = self.ty(&format!("{result_name}*Input"));
            writeln!(self.globals, "{id}_variable = OpVariable {pointer} Input").unwrap();
            writeln!(self.decorations, "OpDecorate {id}_variable BuiltIn {variable}").unwrap();
            format!("{id}_result = OpLoad {result} {id}_variable")
        } else if ClOp::from_name(name).is_some() {
            format!("{id}_result = OpExtInst {result} %std {name} {operands}")
        } else if result_name == "void" {
            format!("Op{name} {operands}")
        } else {
            format!("{id}_result = Op{name} {result} {operands}")
        };
        let end = match result_name {
            "void" => "OpReturn".to_owned(),
            _ => format!("OpReturnValue {id}_result"),
        };
        let signature = self.declare(signature);
        let export = format!("LinkageAttributes \"f{}\" Export", self.function_count);
        writeln!(self.decorations, "OpDecorate {id} {export}").unwrap();
        writeln!(self.functions, "{id} = OpFunction {result} None {signature}\n{params}").unwrap();
        writeln!(self.functions, "{id}_start = OpLabel\n{pairing}\n{instruction}").unwrap();
        writeln!(self.functions, "{end}\nOpFunctionEnd").unwrap();
    }

    fn finish(self) -> spirv::Module {
        let head = "OpCapability Addresses\nOpCapability Kernel\nOpCapability Linkage\n\
            %std = OpExtInstImport \"OpenCL.std\"\nOpMemoryModel Physical64 OpenCL\n";
        let text = [head, &self.decorations, &self.globals, &self.functions].concat();
        spirv::Module::from_assembly(text.as_bytes()).unwrap_or_else(|error| panic!("{error}"))
    }
}

/// The symbols of the header's functions that have one of these names.
fn header_symbols(standard: &str, names: &BTreeSet<&str>) -> BTreeSet<String> {
    let mut wanted = Vec::from_iter(declarations(standard));
    wanted.retain(|[name, ..]| names.contains(name.as_str()));
    let text = clang(standard, &["-S", "-emit-llvm", "-O0", "-o", "-"], &callers(&wanted));
    let text = String::from_utf8(text).unwrap();
    let symbol = Regex::new(r"@(\w+)\(").unwrap();
    let lines = text.lines().filter(|line| line.starts_with("declare "));
    lines.filter_map(|line| Some(symbol.captures(line)?[1].to_owned())).collect()
}

/// The functions that a module imports in an environment. It must translate forward again.
fn imports(module: &spirv::Module, environment: Environment) -> BTreeSet<String> {
    let cx = ir::Context::new();
    let mut options = ToLlvm::default();
    options.environment = environment;
    let raised = to_llvm(&cx, module, &options).unwrap_or_else(|error| panic!("{error}"));
    let declared = raised.functions().filter(|function| function.is_declaration());
    let mut symbols: BTreeSet<_> = declared.map(|function| function.name().into_owned()).collect();
    symbols.retain(|symbol| !symbol.starts_with("llvm.") && symbol != "printf");
    forward(raised);
    symbols
}

#[test]
fn every_import_is_in_the_header() {
    let mut assembly = Assembly::default();
    for (name, form) in forms() {
        for types in expand(form) {
            assembly.add(name, &types);
        }
    }
    let module = assembly.finish();
    let old = imports(&module, Environment::OpenCl12);
    let new = imports(&module, Environment::OpenCl20);
    assert!(old.len() > 3000 && new.len() > 3000);
    let names = old.iter().chain(&new).map(|symbol| source_name(symbol)).collect();
    let old_header = header_symbols("-cl-std=CL1.2", &names);
    let new_header = header_symbols(BASE, &names);

    // The exceptions of docs/builtins.md: each is a function of the other version.
    let only_new = "work_group_|sub_group_|get_fence|get_enqueued_|_linear_id|wait_group_events\
        |mip_levels|read_image.*ocl_sampler.*(Dv2_ff|S1_S1_)$|write_image.*_ii";
    let only_old = "vloada?_half|vstore";
    let mut faults = Vec::new();
    for (version, imports, header, other_header, exceptions) in [
        ("1.2", &old, &old_header, &new_header, only_new),
        ("2.0", &new, &new_header, &old_header, only_old),
    ] {
        let exceptions = Regex::new(exceptions).unwrap();
        for symbol in imports.difference(header) {
            if !exceptions.is_match(symbol) || !other_header.contains(symbol) {
                faults.push(format!("OpenCL C {version} lacks {symbol}"));
            }
        }
    }
    report(&faults);
}

/// The instructions of the core that the body of a kernel may hold.
fn core_instructions() -> impl Iterator<Item = Op> {
    /// The opcodes of extensions start here.
    const FIRST_EXTENSION: u32 = 4096;
    let is_for_kernels = |op: Op| !op.is_graphics() && Target::unrestricted().permits_op(op);
    Op::all().filter(move |&op| {
        op.0 < FIRST_EXTENSION && op.section() == Section::Function && is_for_kernels(op)
    })
}

fn has_function(op: &Op) -> bool {
    function_names(&[*op]).next().is_some()
}

#[test]
fn every_instruction_has_a_form() {
    let covered: BTreeSet<_> = forms().map(|(name, _)| name).collect();
    let without_form = Regex::new(WITHOUT_FORM).unwrap();
    let core = core_instructions().filter(has_function).map(|op| op.to_string());
    let mut missing: Vec<_> = core.filter(|name| !without_form.is_match(name)).collect();
    missing.extend(ClOp::all().map(|op| op.to_string()));
    missing.retain(|name| !covered.contains(name.as_str()));
    report(&missing);
    let mut variables = covered.iter().filter_map(|name| name.strip_prefix('@'));
    assert!(variables.all(|name| BuiltIn::from_name(name).is_some()));
}

#[test]
fn the_manual_lists_every_instruction_that_lacks_a_function() {
    let manual = include_str!("../../../docs/builtins.md");
    let (_, exceptions) = manual.split_once("These are the exceptions").unwrap();
    let without_function = Regex::new(WITHOUT_FUNCTION).unwrap();
    let others = core_instructions().filter(|op| !has_function(op));
    let mut unlisted: Vec<_> = others.map(|op| op.to_string()).collect();
    unlisted.retain(|name| !without_function.is_match(name));
    unlisted.retain(|name| !exceptions.contains(&format!("`Op{name}`")));
    report(&unlisted);
}
