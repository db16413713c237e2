//! Every row of the tables has a case in `tests/samples`.
//!
//! The cases state both sides by hand, and the test `tables` translates them. So a wrong row fails
//! there, and a row that no case reaches fails here.

use std::collections::BTreeSet;
use std::fmt::{Debug, Display};
use std::fs;

use passes::spirv_call::Handle;
use spirv::{Decoration, FPEncoding, Module, Op};

use super::small_floats::{Conversion, Format};
use super::{Pairs, attributes, float_control, loops, metadata, operators, text, types};

/// One case, as the text that it has in each language.
struct Case {
    llvm: String,
    spirv: String,
}

/// The rest of each line that starts with `key`.
fn lines_with(text: &str, key: &str) -> String {
    text.lines().filter_map(|line| line.strip_prefix(key)).collect::<Vec<_>>().join("\n")
}

fn cases() -> Vec<Case> {
    let mut cases = Vec::new();
    for entry in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples")).unwrap() {
        let path = entry.unwrap().path();
        if path.extension().is_none_or(|suffix| suffix != "samples") {
            continue;
        }
        for sample in fs::read_to_string(path).unwrap().split("\n== ") {
            let module = lines_with(sample, "  ");
            // The first part is the one case of a module without a hole, and else states nothing.
            for part in sample.split("\nir ") {
                let filling = part.lines().next().unwrap().trim();
                let llvm = module.replace('$', filling) + "\n" + &lines_with(part, "back ");
                cases.push(Case { llvm, spirv: lines_with(part, "spirv ") });
            }
        }
    }
    cases.retain(|case| !case.spirv.is_empty());
    cases
}

/// Whether `name` is in `text`, and not only as part of a longer name.
fn mentions(text: &str, name: &str) -> bool {
    let is_in_name = |letter: char| letter.is_alphanumeric() || letter == '_';
    text.match_indices(name).any(|(start, _)| {
        let continues_before = name.starts_with(is_in_name) && text[..start].ends_with(is_in_name);
        let continues_after =
            name.ends_with(is_in_name) && text[start + name.len()..].starts_with(is_in_name);
        !continues_before && !continues_after
    })
}

/// The rows, each as what a case must mention in SPIR-V and in LLVM IR.
#[derive(Default)]
struct Rows(BTreeSet<(Option<String>, String)>);

impl Rows {
    fn add(&mut self, spirv: impl Display, llvm: impl Display) {
        self.0.insert((Some(spirv.to_string()), llvm.to_string()));
    }

    /// A row whose SPIR-V side has no name at hand, such as a bit of a mask.
    fn add_llvm(&mut self, llvm: impl Display) {
        self.0.insert((None, llvm.to_string()));
    }

    fn add_pairs<S: Copy + PartialEq + Display>(&mut self, table: &Pairs<S, &str>) {
        for (spirv, llvm) in table.iter() {
            self.add(spirv, llvm);
        }
    }

    /// The names of LLVM's opcodes and predicates are their keywords, but for the case.
    fn add_operators<L: Copy + Debug>(&mut self, table: &Pairs<Op, L>) {
        for (op, llvm) in table.iter() {
            self.add(format!("Op{op}"), format!("{llvm:?}").to_lowercase());
        }
    }

    fn assert_all_have_cases(&self) {
        assert!(!self.0.is_empty());
        let cases = cases();
        let has_case = |(spirv, llvm): &(Option<String>, String)| {
            cases.iter().any(|case| {
                mentions(&case.llvm, llvm)
                    && spirv.as_ref().is_none_or(|name| mentions(&case.spirv, name))
            })
        };
        let missing: Vec<_> = self.0.iter().filter(|row| !has_case(row)).collect();
        assert!(missing.is_empty(), "no case in tests/samples states {missing:#?}");
    }
}

#[test]
fn attributes_have_cases() {
    use attributes::*;
    let mut rows = Rows::default();
    for (_, name) in FUNCTION_CONTROLS.iter() {
        rows.add("OpFunction", name);
    }
    rows.add_pairs(&PARAMETERS);
    rows.add_pairs(&VC_FUNCTION);
    rows.add_pairs(&VC_KERNEL);
    for (decoration, name) in VC_PARAMETER.iter() {
        // The text format leaves the vendor out of one name, and the cases are in assembly.
        rows.add(format!("{}INTEL", decoration.to_string().trim_end_matches("INTEL")), name);
    }
    rows.add_pairs(&VC_VARIABLE);
    rows.add(Decoration::SingleElementVectorINTEL, VC_SINGLE_ELEMENT);
    rows.add(Decoration::ReferencedIndirectlyINTEL, REFERENCED_INDIRECTLY);
    rows.add(Decoration::FPMaxErrorDecorationINTEL, MAX_ERROR);
    rows.assert_all_have_cases();
}

#[test]
fn fast_math_flags_have_cases() {
    let mut masks = Vec::new();
    for case in cases().iter().filter(|case| mentions(&case.spirv, "FPFastMathMode")) {
        let decoration =
            Module::from_assembly(format!("%r = OpLabel {}", case.spirv).as_bytes()).unwrap();
        masks.extend(decoration.words().last().copied());
    }
    for (bit, _) in attributes::FAST_MATH.iter() {
        assert!(masks.contains(&bit), "no case in tests/samples states the flag {bit:#x}");
    }
}

#[test]
fn float_controls_have_cases() {
    let mut rows = Rows::default();
    for (_, setting) in (0..1 << 12).flat_map(float_control::lower) {
        rows.add(setting.mode, float_control::ATTRIBUTE);
        rows.add(setting.decoration, float_control::ATTRIBUTE);
    }
    rows.assert_all_have_cases();
}

#[test]
fn loop_controls_have_cases() {
    use loops::*;
    let mut names = vec![UNROLL_FULL, COALESCE_ALL, PARALLEL_ACCESS];
    names.extend(COUNTS.iter().chain(FLAGS.iter()).map(|(_, name)| name));
    names.extend(LOOP_COUNTS);
    let mut rows = Rows::default();
    for name in names {
        rows.add("OpLoopMerge", format!("{PREFIX}{name}"));
    }
    rows.add("DependencyArrayINTEL", INDEX_GROUP);
    rows.assert_all_have_cases();
}

#[test]
fn metadata_has_cases() {
    use metadata::*;
    let mut rows = Rows::default();
    rows.add_pairs(&MODES);
    for (mode, strings) in INTERFACES.iter() {
        rows.add(mode, INTERFACE);
        for string in strings {
            rows.add(mode, string);
        }
    }
    for &(decoration, name, holds) in FUNCTION {
        rows.add(decoration, name);
        if let Holds::FirstOperand(second) = holds {
            rows.add(decoration, second);
        }
    }
    for (name, decoration, _) in ALIASING {
        rows.add(decoration, name);
    }
    rows.add("NamedMaximumRegistersINTEL", AUTOMATIC_REGISTERS);
    rows.add(Decoration::BufferLocationINTEL, BUFFER_LOCATION);
    rows.add(Decoration::RuntimeAlignedINTEL, RUNTIME_ALIGNED);
    rows.add(Decoration::IOPipeStorageINTEL, IO_PIPE);
    for name in [CACHE_CONTROLS, DECORATIONS, PARAMETER_DECORATIONS, EXECUTION_MODES] {
        rows.add_llvm(name);
    }
    rows.assert_all_have_cases();
}

#[test]
fn annotation_keywords_have_cases() {
    let mut rows = Rows::default();
    for decoration in Decoration::all().filter(|&it| text::is_printed(it)) {
        // The operands are zeros or empty strings. The keyword is what precedes them.
        let printed = text::print([(decoration, &[0; 4][..])].into_iter()).concat();
        match printed.split([':', '}']).next().filter(|keyword| !keyword.is_empty()) {
            Some(keyword) => rows.add(decoration, keyword),
            None => rows.add(decoration, "llvm.var.annotation"),
        }
    }
    rows.add("OpFPGARegINTEL", text::FPGA_REG);
    rows.assert_all_have_cases();
}

#[test]
fn small_formats_have_cases() {
    let mut formats = Vec::new();
    for bits in 1..=64 {
        formats.extend([Format::Int(bits), Format::Float(bits, None)]);
        formats.extend(FPEncoding::all().map(|encoding| Format::Float(bits, Some(encoding))));
    }
    let cases = cases();
    let names = cases.iter().flat_map(|case| case.llvm.split_whitespace());
    let stated: Vec<_> = names.filter_map(Conversion::from_name).collect();
    // Only a format of the table converts to a small one.
    formats.retain(|&from| Conversion::of(Op::FConvert, from, Format::Int(4), false).is_some());
    assert!(!formats.is_empty());
    for format in formats {
        let has_case = stated.iter().any(|it| it.from == format || it.to == format);
        assert!(has_case, "no case in tests/samples converts {format:?}");
    }
}

#[test]
fn operators_have_cases() {
    use operators::*;
    let mut rows = Rows::default();
    rows.add_operators(&BINARY);
    rows.add_operators(&LOGICAL);
    rows.add_operators(&CASTS);
    rows.add_operators(&INT_COMPARISONS);
    rows.add_operators(&FLOAT_COMPARISONS);
    rows.assert_all_have_cases();
}

#[test]
fn types_have_cases() {
    let mut rows = Rows::default();
    for (class, space) in types::SPACES.iter() {
        match space {
            0 => rows.add(format!("OpTypePointer {class}"), "ptr"),
            _ => rows.add(format!("OpTypePointer {class}"), format!("addrspace({space})")),
        }
    }
    for handle in Op::all().filter_map(Handle::of_op) {
        rows.add(format!("Op{}", handle.op), handle.target_name);
    }
    rows.add("OpConstantPipeStorage", types::PIPE_STORAGE_STRUCT);
    rows.add("OpConstantSampler", passes::spirv_call::handle::SAMPLER_INITIALIZER);
    rows.assert_all_have_cases();
}
