//! Reads the files in `tests/samples`. The README there describes them.

use std::fs;
use std::sync::LazyLock;

use llvm_spirv_translator::spirv::{Device, Extension, Extensions, Version};
use llvm_spirv_translator::{Environment, ToLlvm, ToSpirv};
use regex::{Captures, Regex};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples");

/// The samples of all files, in the order of the files' names.
pub static SAMPLES: LazyLock<Vec<Sample>> = LazyLock::new(|| {
    let mut paths: Vec<_> = fs::read_dir(FOLDER).unwrap().map(|it| it.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|suffix| suffix == "samples"));
    paths.sort();
    let mut samples = Vec::new();
    for path in paths {
        let text = format!("\n{}", fs::read_to_string(path).unwrap());
        samples.extend(text.split("\n== ").skip(1).map(Sample::parse));
    }
    samples
});

/// A module with a hole, and the cases that fill it.
#[derive(Default)]
pub struct Sample {
    pub extension: Option<Extension>,
    pub title: String,
    module: String,
    pub forward: ToSpirv,
    pub reverse: ToLlvm,
    /// The [`Case::complaint`] of the cases that state none.
    complaint: Option<String>,
    pub cases: Vec<Case>,
}

#[derive(Default)]
pub struct Case {
    /// What fills the hole.
    pub ir: String,
    pub spirv: Vec<String>,
    pub back: Vec<String>,
    /// Part of the message with which `spirv-val` refuses the module, if it does.
    pub complaint: Option<String>,
    pub is_one_way: bool,
}

fn extension_named(name: &str) -> Extension {
    Extension::from_name(name).unwrap_or_else(|| panic!("{name} is no extension"))
}

impl Sample {
    fn parse(text: &str) -> Self {
        let (heading, body) = text.split_once('\n').unwrap();
        let (extension, title) = heading.split_once(": ").expect(heading);
        let mut sample = Self { title: title.to_owned(), ..Self::default() };
        sample.extension = (extension != "core").then(|| extension_named(extension));
        sample.forward.extensions = Extensions::from_iter(sample.extension);
        sample.reverse.environment = Environment::OpenCl20;
        for line in body.lines().filter(|line| !line.is_empty()) {
            let (key, value) = line.split_once(' ').expect(line);
            sample.read_line(key, value.trim());
        }
        assert!(!sample.cases.is_empty(), "{heading}: there is no case");
        for case in &mut sample.cases {
            if case.complaint.is_none() {
                case.complaint = sample.complaint.clone();
            }
            if case.back.is_empty() {
                case.back.push(case.ir.clone());
            }
            let is_complete = !case.spirv.is_empty() && !case.back[0].is_empty();
            assert!(is_complete, "{heading}: a case must state both directions");
        }
        sample
    }

    fn read_line(&mut self, key: &str, value: &str) {
        match key {
            "#" => {}
            "" => self.module += &format!("{value}\n"),
            "with" => {
                for name in value.split(' ') {
                    self.forward.extensions.insert(extension_named(name));
                }
            }
            "option" => self.set_option(value),
            "unvalidated" => match self.cases.last_mut() {
                Some(case) => case.complaint = Some(value.to_owned()),
                None => self.complaint = Some(value.to_owned()),
            },
            "ir" => self.cases.push(Case { ir: value.to_owned(), ..Case::default() }),
            "spirv" => self.last_case().spirv.push(value.to_owned()),
            "back" => self.last_case().back.push(value.to_owned()),
            "one-way" => self.last_case().is_one_way = true,
            _ => panic!("{}: no line starts with {key}", self.title),
        }
    }

    fn set_option(&mut self, name: &str) {
        match name {
            "spirv-1.3" => self.forward.max_version = Version::V1_3,
            "spirv-ir" => self.reverse.environment = Environment::SpirvIr,
            "auxdata" => {
                self.forward.preserve_auxdata = true;
                self.reverse.preserve_auxdata = true;
            }
            "function-address-space" => {
                self.forward.function_address_space = true;
                self.reverse.function_address_space = true;
            }
            "variants" => {
                self.reverse.specialization.device =
                    Some(Device { target: Some(4), ..Device::default() });
            }
            _ => panic!("{}: {name} is no option", self.title),
        }
    }

    fn last_case(&mut self) -> &mut Case {
        if self.cases.is_empty() {
            self.cases.push(Case::default());
        }
        self.cases.last_mut().unwrap()
    }

    /// Whether the module is SPIR-V assembly, and not LLVM IR.
    pub fn is_only_read(&self) -> bool {
        self.module.starts_with("OpCapability")
    }

    /// The module of one case.
    pub fn source(&self, case: &Case) -> String {
        static REPEAT: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r"repeat\((\d+), ([^)]*)\)").unwrap());
        static TEXT: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"text\(([^)]*)\)").unwrap());

        let source = self.module.replace('$', &case.ir);
        let source = TEXT.replace_all(&source, |found: &Captures<'_>| {
            format!(r#"[{} x i8] c"{}\00""#, found[1].len() + 1, &found[1])
        });
        let source = REPEAT.replace_all(&source, |found: &Captures<'_>| {
            vec![&found[2]; found[1].parse().unwrap()].join(", ")
        });
        source.into_owned()
    }
}
