//! The instructions of extensions as `__spirv_*` calls: each argument becomes the operand at its
//! position, and is still there after a round trip.

use std::collections::HashMap;
use std::sync::LazyLock;

use llvm_spirv_translator::{Environment, ToLlvm, ToSpirv, spirv};
use spirv::{Capability, Extension, Extensions, Id, Index, Module, Op, OperandKind};
use spirv::{Quantifier, Target, Version};

use crate::sample_files::SAMPLES;
use crate::translate::{Check, declares, lower, raise, report, validate};

const MATRIX: &str = r#"target("spirv.CooperativeMatrixKHR", float, 3, 8, 8, 2)"#;
const IMAGE: &str = r#"target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0)"#;

/// The lines of `calls.txt`: for an instruction, its result and its leading arguments.
static SIGNATURES: LazyLock<HashMap<Op, Vec<String>>> = LazyLock::new(|| {
    let mut signatures = HashMap::new();
    let lines = include_str!("../samples/calls.txt").lines();
    for line in lines.filter(|line| !line.is_empty() && !line.starts_with('#')) {
        let (names, types) = line.split_once(": ").expect(line);
        let types = types.replace("MATRIX", MATRIX).replace("IMAGE", IMAGE);
        for name in names.split(' ') {
            let op = Op::from_name(name).expect(name);
            signatures.insert(op, types.split("; ").map(str::to_owned).collect());
        }
    }
    signatures
});

/// The newest version that has no extension built in, with every extension but those that would
/// bring what `extension` does.
pub fn without(extension: Extension) -> Target {
    let mut extensions = Extensions::all();
    extensions.remove(extension);
    for capability in Capability::all() {
        if Extension::bringing(capability).any(|other| other == extension) {
            for twin in Extension::bringing(capability) {
                extensions.remove(twin);
            }
        }
    }
    Target { max_version: Version::V1_3, extensions }
}

/// The instructions that need an extension.
pub fn instructions(extension: Extension) -> impl Iterator<Item = Op> {
    let off = without(extension);
    let on = Target { extensions: Extensions::all(), ..off };
    Op::all().filter(move |&op| on.permits_op(op) && !off.permits_op(op))
}

/// Those that are tested as calls: all that `calls.txt` gives types, and all that no sample states.
pub fn called_instructions(extension: Extension) -> impl Iterator<Item = Op> {
    instructions(extension).filter(|op| match SIGNATURES.get(op) {
        Some(types) => types[0] != "none",
        None => {
            let name = format!("Op{op}");
            let cases = SAMPLES.iter().flat_map(|sample| &sample.cases);
            let mut stated = cases.flat_map(|case| &case.spirv);
            !stated.any(|line| line.split(' ').any(|word| word == name))
        }
    })
}

/// The options for a call of one of the extension's instructions.
pub fn options(extension: Extension) -> ToSpirv {
    let target = without(extension);
    let mut options = ToSpirv::default();
    options.max_version = target.max_version;
    options.extensions = target.extensions;
    options.extensions.remove(Extension::KHR_untyped_pointers);
    options.extensions.insert(extension);
    options
}

/// What an operand is, in terms that hold for every translation of the calling function.
#[derive(Debug, PartialEq)]
enum Operand {
    /// The caller's parameter at this position.
    Parameter(usize),
    Constant(u32),
    Literal(u32),
    Function,
    Type,
    Other(Op),
}

/// A function that calls an instruction with arguments that all differ.
pub struct Caller {
    pub source: String,
    operands: Vec<Operand>,
}

/// The kinds of an instruction's required operands, and of the optional ids that follow them.
fn operand_kinds(op: Op) -> impl Iterator<Item = OperandKind> {
    let operands = op.grammar().unwrap().operands.iter();
    let passed = operands.take_while(|&&(kind, quantifier)| {
        quantifier == Quantifier::One || quantifier == Quantifier::ZeroOrOne && kind.is_id()
    });
    passed.map(|&(kind, _)| kind)
}

fn default_argument(kind: OperandKind, position: usize) -> String {
    match kind {
        OperandKind::IdScope => "i32 3".to_owned(),
        OperandKind::LiteralInteger => format!("i32 {}", 10 + position),
        _ if kind.is_id() => "i32".to_owned(),
        _ => "i32 1".to_owned(),
    }
}

impl Caller {
    pub fn of(op: Op) -> Self {
        let given = SIGNATURES.get(&op).map_or(&[][..], Vec::as_slice);
        let mut types = Vec::new();
        let mut params = Vec::new();
        let mut args = Vec::new();
        let mut operands = Vec::new();
        for (position, kind) in operand_kinds(op).enumerate() {
            let argument = given.get(1 + position).cloned();
            let argument = argument.unwrap_or_else(|| default_argument(kind, position));
            if let Some(number) = argument.strip_prefix("i32 ") {
                let number = number.parse().unwrap();
                let operand = if kind.is_id() { Operand::Constant } else { Operand::Literal };
                operands.push(operand(number));
                types.push("i32".to_owned());
                args.push(argument);
            } else if argument == "ptr @task" {
                operands.push(Operand::Function);
                types.push("ptr".to_owned());
                args.push(argument);
            } else {
                operands.push(Operand::Parameter(params.len()));
                params.push(format!("{argument} %a{position}"));
                args.push(format!("{argument} %a{position}"));
                types.push(argument);
            }
        }
        // The call takes a matrix, and the instruction takes its type.
        if op == Op::CooperativeMatrixLengthKHR {
            operands = vec![Operand::Type];
        }

        let (result, binding, returned) = if op.grammar().unwrap().has_result_type {
            (given.first().map_or("i32", String::as_str), "%r = ", "%r")
        } else {
            ("void", "", "")
        };
        let [types, params, args] = [types, params, args].map(|list| list.join(", "));
        let source = format!(
            "declare spir_func {result} @__spirv_{op}({types})
             define spir_func i32 @task() {{ ret i32 1 }}
             define spir_func {result} @f({params}) {{
               {binding}call spir_func {result} @__spirv_{op}({args})
               ret {result} {returned}
             }}"
        );
        Self { source, operands }
    }

    fn check_operands(&self, module: &Module, op: Op) -> Check {
        let found = operands_of(module, op).ok_or("it is not written")?;
        if found != self.operands {
            return Err(format!("its operands are {found:?}, and not {:?}", self.operands));
        }
        Ok(())
    }
}

/// The operands of the first instruction with this opcode.
fn operands_of(module: &Module, op: Op) -> Option<Vec<Operand>> {
    let index = Index::new(module).unwrap();
    let mut parameters = Vec::new();
    for inst in module.instructions() {
        match inst.op() {
            Op::Function => parameters.clear(),
            Op::FunctionParameter => parameters.extend(inst.result()),
            found if found == op => {
                let mut operands = Vec::new();
                index.for_each_operand(inst, |operand| {
                    operands.push(if operand.kind.is_id() {
                        describe(&index, &parameters, Id(operand.words[0]))
                    } else {
                        Operand::Literal(operand.words[0])
                    });
                });
                return Some(operands);
            }
            _ => {}
        }
    }
    None
}

fn describe(index: &Index<'_>, parameters: &[Id], id: Id) -> Operand {
    if let Some(position) = parameters.iter().position(|&parameter| parameter == id) {
        return Operand::Parameter(position);
    }
    let def = index.def(id).unwrap();
    match def.op() {
        Op::Constant => Operand::Constant(def.operands()[0]),
        Op::Function => Operand::Function,
        Op::Bitcast | Op::PtrCastToGeneric => describe(index, parameters, Id(def.operands()[0])),
        op if op.is_type() => Operand::Type,
        op => Operand::Other(op),
    }
}

fn check(extension: Extension, op: Op) -> Check {
    let caller = Caller::of(op);
    let forward = options(extension);
    let module = lower(&caller.source, &forward).map_err(|error| format!("forward: {error}"))?;
    caller.check_operands(&module, op)?;
    if !declares(&module, extension) {
        return Err(format!("{extension} is not declared"));
    }
    // The validator takes the type of the first for a value, and lets only calls take a function.
    if !matches!(op, Op::VmeImageINTEL | Op::TaskSequenceCreateINTEL) {
        validate(&module)?;
    }
    for environment in [Environment::SpirvIr, Environment::OpenCl20] {
        // OpenCL C has no type for a function to return this image as.
        if (op, environment) == (Op::VmeImageINTEL, Environment::OpenCl20) {
            continue;
        }
        let mut reverse = ToLlvm::default();
        reverse.environment = environment;
        let again = raise(&module, &reverse).and_then(|returned| lower(&returned, &forward));
        let again = again.map_err(|error| format!("through {environment:?}: {error}"))?;
        caller.check_operands(&again, op).map_err(|why| format!("after {environment:?}: {why}"))?;
    }
    Ok(())
}

#[test]
fn every_call_keeps_its_operands_both_ways() {
    let mut checked = 0;
    let mut faults = Vec::new();
    for extension in Extension::all() {
        for op in called_instructions(extension) {
            checked += 1;
            if let Err(fault) = check(extension, op) {
                faults.push(format!("Op{op}: {fault}"));
            }
        }
    }
    report(&faults);
    assert!(checked > 200, "only {checked} instructions were found");
}
