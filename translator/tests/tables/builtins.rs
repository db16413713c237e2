//! Every function that clang's `opencl-c.h` declares goes forward, is valid, and comes back.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use llvm_spirv_translator::internal::{ir, to_llvm, to_spirv};
use llvm_spirv_translator::{Environment, ToLlvm, ToSpirv, spirv};
use passes::spirv_call::mangle::{Signature, Type, demangle};
use regex::Regex;
use spirv::{Extension, Extensions, Op};

use crate::translate::run;

/// Functions that stay imports, as SPIR-V has no instruction for them.
const IMPORTED: &str = "^(amd_|arm_|intel_sub_group_(block_prefetch|broadcast|reduce|scan|ime_))";

/// Functions that may come back as instructions of LLVM, or as nothing.
const NATIVE: &str = "^(convert_|atomic_init|bit_reverse|dot$|any$|all$\
    |is(equal|notequal|greater|less|ordered|unordered))";

/// Functions that come back under another name for the same operation: a pattern and its
/// replacement, applied to both names in this order.
const EQUIVALENT: &[(&str, &str)] = &[
    // The old atomics are the new ones with a relaxed order, and the new have defaults.
    ("^atom_", "atomic_"),
    ("_explicit$", ""),
    ("^atomic_(fetch_)?(add|inc)$", "atomic_add"),
    ("^atomic_(fetch_)?(sub|dec)$", "atomic_add"),
    ("^atomic_fetch_", "atomic_"),
    ("^atomic_xchg$", "atomic_exchange"),
    ("^atomic_(cmpxchg|compare_exchange_weak)$", "atomic_compare_exchange_strong"),
    ("^work_group_barrier$", "barrier"),
    ("^((read_|write_)mem_fence|atomic_work_item_fence)$", "mem_fence"),
    ("^async_work_group_strided_copy$", "async_work_group_copy"),
    // On floats these are one instruction.
    ("^f(min|max)$", "$1"),
    // All sizes are lanes of one query.
    ("^get_image_(width|height|depth|dim|array_size)$", "get_image_dim"),
    // Without saturation the result's sign changes no bit, and integers are never rounded.
    ("^convert_u?([a-z]+[0-9]*)(_rt.)?$", "convert_$1"),
    ("^(convert_.*_sat)_rt.$", "$1"),
    ("^vstorea_half(_rt.)?$", "vstore_half$1"),
    ("_us_int$", "_su_int"),
    ("^(intel_sub_group_block_[a-z]+)_ui", "$1"),
    ("^intel_sub_group_avc_(ime|ref|sic)_", "intel_sub_group_avc_mce_"),
];

/// Functions whose result depends on the sign of their first parameter's elements.
const SIGNED: &str = "^(abs|abs_diff|(add|sub|mad)_sat|r?hadd|(mul|mad)(_hi|24)|upsample|clamp\
    |(.*_)?(min|max)(_explicit)?|convert_(half|float|double).*|convert_.*_sat.*)$";

/// Functions that come back with more, fewer or wider parameters: defaults are written out,
/// scalars are splatted, signs become bytes, and pointers become generic.
const RESHAPED: &str = "^(atom|async_work_group_copy|ndrange_|.*barrier|.*mem_fence\
    |a(ll|ny)$|f?(min|max)$|clamp|mix|step|smoothstep|ldexp|intel_sub_group_avc_)";

/// What a program prints, given `input`. It must succeed.
fn output_of(program: &str, args: &[&str], input: &[u8]) -> Vec<u8> {
    let output = run(program, args, input);
    assert!(output.status.success(), "{program}: {}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

pub fn forward(module: ir::Module<'_>) -> spirv::Module {
    // With these two, `fma` and every pointer would take another route than by default.
    let mut options = ToSpirv::default();
    options.extensions = Extensions::all();
    options.extensions.remove(Extension::KHR_fma);
    options.extensions.remove(Extension::KHR_untyped_pointers);
    options.mem2reg = true;
    to_spirv(&module, &options).unwrap_or_else(|error| panic!("{error}"))
}

fn back<'c>(
    cx: &'c ir::Context,
    module: &spirv::Module,
    environment: Environment,
) -> ir::Module<'c> {
    let mut options = ToLlvm::default();
    options.environment = environment;
    to_llvm(cx, module, &options).unwrap_or_else(|error| panic!("{environment:?}: {error}"))
}

pub fn clang(standard: &str, args: &[&str], source: &str) -> Vec<u8> {
    let major = ir::llvm_version().split('.').next().unwrap().to_owned();
    let common = ["-target", "spir64", "-x", "cl", standard, "-cl-no-stdinc", "-w", "-include"];
    output_of(
        &format!("clang-{major}"),
        &[&common, &["opencl-c.h"][..], args].concat(),
        source.as_bytes(),
    )
}

/// A name, a result type and the parameters' types.
pub type Declaration = [String; 3];

/// All that the header declares but `printf`, which is not overloaded and has cases of its own.
pub fn declarations(standard: &str) -> BTreeSet<Declaration> {
    let dump = clang(standard, &["-fsyntax-only", "-Xclang", "-ast-dump"], "");
    let dump = String::from_utf8(dump).unwrap();
    let prototype = Regex::new(r" (\w+) '([^'(]*)\(([^')]*)\)").unwrap();
    let lines = dump.lines().filter(|line| line[1..].starts_with("-FunctionDecl"));
    let found =
        lines.map(|line| prototype.captures(line).expect(line).extract().1.map(str::to_owned));
    found.filter(|[name, ..]: &Declaration| name != "printf").collect()
}

/// The names of the built-ins, with few of the many conversions and stores.
pub fn names() -> impl Iterator<Item = String> {
    let names: BTreeSet<_> = declarations(BASE).into_iter().map(|[name, ..]| name).collect();
    let many =
        Regex::new("^amd_|_rt[zpn]|^convert_(u|short|long|half|double)|[^t](3|8|16)").unwrap();
    names.into_iter().filter(move |name| !many.is_match(name))
}

/// Whether `spirv-val` knows what a function becomes. It takes the types of motion estimation for
/// instructions, and lacks the level of detail that `cl_khr_mipmap_image_writes` gives a write.
fn can_be_validated([name, _, params]: &Declaration) -> bool {
    !(name.contains("_avc_") || name.starts_with("write_image") && params.split(", ").count() == 4)
}

/// For each declaration, a function `calls_N` that passes its parameters on.
pub fn callers(declarations: &[Declaration]) -> String {
    let mut source = String::from("#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n");
    for (index, [name, result, params]) in declarations.iter().enumerate() {
        let types = params.split(", ").filter(|ty| !["", "void"].contains(ty)).enumerate();
        let (params, mut args): (Vec<_>, Vec<_>) =
            types.map(|(at, ty)| (format!("{ty} a{at}"), format!("a{at}"))).unzip();
        if name.contains("clustered") {
            *args.last_mut().unwrap() = "2".to_owned();
        }
        let params = params.join(", ");
        let args = args.join(", ");
        let verb = if result == "void " { "" } else { "return" };
        writeln!(source, "{result} calls_{index}({params}) {{ {verb} {name}({args}); }}").unwrap();
    }
    source
}

/// The mangled functions that each `calls_N` calls.
fn callees(module: &ir::Module<'_>) -> BTreeMap<String, Vec<Signature>> {
    let callers = module.functions().filter(|function| function.name().starts_with("calls_"));
    let of = |function: ir::Function<'_>| {
        let called = function.instructions().filter_map(|inst| inst.called_function());
        (
            function.name().into_owned(),
            called.filter_map(|callee| demangle(&callee.name())).collect(),
        )
    };
    callers.map(of).collect()
}

/// The opcodes of each function, by its name.
fn bodies(module: &spirv::Module) -> BTreeMap<String, Vec<Op>> {
    let names: BTreeMap<_, _> = (module.instructions().filter(|inst| inst.op() == Op::Name))
        .map(|inst| (inst.words()[0], spirv::string(&inst.words()[1..]).0))
        .collect();
    let mut bodies = BTreeMap::<_, Vec<_>>::new();
    let mut name = None;
    for inst in module.instructions() {
        if inst.op() == Op::Function {
            name = names.get(&inst.words()[1]).cloned();
        }
        if let Some(name) = &name {
            bodies.entry(name.clone()).or_default().push(inst.op());
        }
    }
    bodies
}

/// A type without its sign and its qualifiers.
fn bare(ty: &Type) -> Type {
    let mut ty = match ty {
        Type::Pointer { space, to, .. } => bare(to).pointer(*space),
        Type::Void => Type::CHAR,
        _ => ty.clone(),
    };
    ty.set_signed(true);
    ty
}

struct Rules {
    imported: Regex,
    native: Regex,
    signed: Regex,
    reshaped: Regex,
    equivalent: Vec<(Regex, &'static str)>,
}

impl Rules {
    fn new() -> Self {
        let regex = |pattern| Regex::new(pattern).unwrap();
        let [imported, native, signed, reshaped] = [IMPORTED, NATIVE, SIGNED, RESHAPED].map(regex);
        let equivalent = EQUIVALENT.iter().map(|&(from, to)| (regex(from), to)).collect();
        Self { imported, native, signed, reshaped, equivalent }
    }

    fn canonical(&self, name: &str) -> String {
        (self.equivalent.iter())
            .fold(name.to_owned(), |name, (from, to)| from.replace(&name, *to).into_owned())
    }

    fn comes_back(&self, original: &Signature, returned: &[Signature]) -> bool {
        let name = original.name.as_str();
        if returned.is_empty() {
            return self.native.is_match(name);
        }
        let is_unsigned = |function: &Signature| function.params.first().map(Type::is_unsigned);
        returned.iter().any(|found| {
            (found.name == name || self.canonical(&found.name) == self.canonical(name))
                && (is_unsigned(found) == is_unsigned(original) || !self.signed.is_match(name))
                && (found.params.iter().map(bare).eq(original.params.iter().map(bare))
                    || self.reshaped.is_match(name))
        })
    }
}

fn check(standard: &str, environment: Environment, declarations: Vec<Declaration>) {
    let cx = ir::Context::new();
    let rules = Rules::new();
    let bitcode = clang(standard, &["-c", "-emit-llvm", "-O0", "-o", "-"], &callers(&declarations));
    let module = cx.parse(&bitcode, standard).unwrap();
    let originals = callees(&module);
    assert!(originals.len() > 50 && originals.len() == declarations.len());

    let first = forward(module);
    if declarations.iter().all(can_be_validated) {
        output_of("spirv-val", &[], &first.to_bytes());
    }
    let imports = bodies(&first).into_keys().filter_map(|name| demangle(&name));
    let imports = imports.filter(|import| !rules.imported.is_match(&import.name));
    let mut faults: BTreeSet<_> =
        imports.map(|import| format!("{} is imported", import.name)).collect();

    let raised = back(&cx, &first, environment);
    let returned = callees(&raised);
    let second = forward(raised);
    let third = bodies(&forward(back(&cx, &second, environment)));
    let second = bodies(&second);
    for (caller, original) in &originals {
        let [original] = original.as_slice() else { panic!("{caller} calls {original:?}") };
        let returned = &returned[caller];
        if !rules.comes_back(original, returned) {
            faults.insert(format!("{original:?} comes back as {returned:?}"));
        }
        let second = &second[caller];
        let third = &third[caller];
        if third.len() > second.len() {
            faults.insert(format!("{} keeps growing, from {second:?} to {third:?}", original.name));
        }
    }
    let some: Vec<_> = faults.iter().map(String::as_str).take(20).collect();
    assert!(faults.is_empty(), "{} faults, among them:\n{}", faults.len(), some.join("\n"));
}

/// The other versions check what they add to this one.
pub const BASE: &str = "-cl-std=CL2.0";

#[test]
fn opencl_c_2_0() {
    let (validated, others): (Vec<_>, _) =
        declarations(BASE).into_iter().partition(can_be_validated);
    assert!(validated.len() > 10_000);
    check(BASE, Environment::OpenCl20, validated);
    check(BASE, Environment::OpenCl20, others);
}

#[test]
fn opencl_c_1_2() {
    let base = declarations(BASE);
    let standard = "-cl-std=CL1.2";
    let comes_back_otherwise = Regex::new("^atom|barrier|fence").unwrap();
    let differs = |it: &Declaration| !base.contains(it) || comes_back_otherwise.is_match(&it[0]);
    let added = declarations(standard).into_iter().filter(differs).collect::<Vec<_>>();
    assert!(added.iter().all(can_be_validated));
    check(standard, Environment::OpenCl12, added);
}

#[test]
fn opencl_c_3_0() {
    let standard = "-cl-std=CL3.0";
    let added = Vec::from_iter(&declarations(standard) - &declarations(BASE));
    assert!(added.iter().all(can_be_validated));
    check(standard, Environment::OpenCl20, added);
}
