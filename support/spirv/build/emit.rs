//! Writes the tables and their named constants as Rust.

use std::collections::{BTreeMap, BTreeSet};

use crate::{Entry, Table, Tables};

/// The kinds that get a type of their own.
const NEWTYPES: &str = "Op ClOp Capability Decoration StorageClass ExecutionMode ExecutionModel \
    BuiltIn Scope GroupOperation LinkageType FunctionParameterAttribute FPRoundingMode FPEncoding \
    Dim SourceLanguage AddressingModel MemoryModel AccessQualifier";

/// The masks that get a module of constants.
const MASKS: [(&str, &str); 6] = [
    ("MemoryAccess", "memory_access"),
    ("LoopControl", "loop_control"),
    ("FunctionControl", "function_control"),
    ("ImageOperands", "image_operands"),
    ("MemorySemantics", "memory_semantics"),
    ("FPFastMathMode", "fp_fast_math"),
];

/// The texts of the items, one after another.
fn concat<T>(items: impl IntoIterator<Item = T>, each: impl FnMut(T) -> String) -> String {
    items.into_iter().map(each).collect()
}

fn spellings(entry: &Entry) -> impl Iterator<Item = &String> {
    [&entry.standard, &entry.text].into_iter().chain(&entry.aliases)
}

/// The value of each spelling. Where two values share a name, the higher value gets it.
fn by_name(table: &Table) -> BTreeMap<&String, u32> {
    let entries = table.entries.iter();
    entries.flat_map(|(&value, entry)| spellings(entry).map(move |name| (name, value))).collect()
}

/// The source that `src/enums.rs` includes.
pub fn constants(tables: &Tables) -> String {
    let types = concat(NEWTYPES.split_whitespace(), |kind| {
        let names = by_name(&tables[kind]).into_iter();
        let names = names
            .filter(|(name, _)| !name.contains("ALTERA") && name.starts_with(char::is_alphabetic));
        format!(
            "newtype! {{ {kind}: {} }}\n",
            concat(names, |(name, value)| format!("{name} = {value},"))
        )
    });
    let masks = concat(MASKS, |(kind, module)| {
        let bits = concat(&tables[kind].entries, |(bit, entry)| {
            format!("/// `{}`.\npub const {}: u32 = {bit};\n", entry.standard, entry.constant)
        });
        format!(
            "/// The bits of a `{kind}` mask.\npub mod {module} {{ pub const NONE: u32 = 0;\n{bits} }}\n"
        )
    });
    types + &masks
}

/// The source that `src/grammar.rs` includes.
pub fn tables(tables: &Tables) -> String {
    let operands =
        tables.values().flat_map(|table| table.entries.values()).flat_map(|e| &e.operands);
    let used = operands.map(|operand| operand.trim_end_matches(['?', '*']));
    let kinds: BTreeSet<&str> = used.chain(tables.keys().map(String::as_str)).collect();
    let kinds = concat(kinds, |kind| format!("{kind},"));

    let mut pools = Pools::default();
    let arms = concat(tables, |(kind, values)| {
        format!(
            "OperandKind::{kind} => {{ static TABLE: Table = {}; &TABLE }}\n",
            table(values, &mut pools)
        )
    });
    format!(
        "/// What an operand is. The instruction sets count as kinds too.\n\
         #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]\npub enum OperandKind {{ {kinds} }}\n\
         fn table(kind: OperandKind) -> Option<&'static Table> {{\n\
         Some(match kind {{ {arms} _ => return None }}) }}\n\
         static NAMES: &str = {:?};\n\
         static OPERANDS: Operands = &[{}];\n\
         static CAPABILITIES: &[Capability] = &[{}];\n{}",
        String::from_iter(pools.names.items),
        pools.operands.items.join(","),
        pools.capabilities.items.join(","),
        opcodes(&tables["Op"])
    )
}

/// What the entries refer to by position. A pointer for each would cost a relocation at every
/// start.
#[derive(Default)]
struct Pools {
    /// The names are ASCII, so a character is a byte.
    names: Pool<char>,
    operands: Pool<String>,
    capabilities: Pool<String>,
}

/// Lists, one after another.
#[derive(Default)]
struct Pool<T> {
    items: Vec<T>,
    starts: BTreeMap<Vec<T>, usize>,
}

impl<T: Clone + Ord> Pool<T> {
    /// Stores a list once, and gives the Rust expression for it.
    fn add(&mut self, list: impl IntoIterator<Item = T>) -> String {
        let list = Vec::from_iter(list);
        let start = *self.starts.entry(list.clone()).or_insert_with(|| {
            self.items.extend_from_slice(&list);
            self.items.len() - list.len()
        });
        format!("Span({start}, {})", start + list.len())
    }
}

fn table(table: &Table, pools: &mut Pools) -> String {
    let entries = concat(&table.entries, |(value, entry)| {
        format!(
            "Entry {{ value: {value}, text: {}, standard: {}, operands: {}, capabilities: {} }},\n",
            pools.names.add(entry.text.chars()),
            pools.names.add(entry.standard.chars()),
            pools.operands.add(operands(entry)),
            pools.capabilities.add(entry.capabilities.iter().map(|it| format!("Capability::{it}"))),
        )
    });
    let by_name = concat(by_name(table), |(name, value)| {
        format!("({}, {value}),", pools.names.add(name.chars()))
    });
    format!(
        "Table {{ is_mask: {}, has_parameters: {}, entries: &[{entries}], by_name: &[{by_name}] }}",
        table.is_mask,
        table.entries.values().any(|entry| !entry.operands.is_empty()),
    )
}

/// The operands after the result type and the result.
fn operands(entry: &Entry) -> Vec<String> {
    let operands = entry.operands.iter().filter(|operand| !operand.starts_with("IdResult"));
    let expressions = operands.map(|operand| {
        let (kind, quantifier) = if let Some(kind) = operand.strip_suffix('?') {
            (kind, "ZeroOrOne")
        } else if let Some(kind) = operand.strip_suffix('*') {
            (kind, "ZeroOrMore")
        } else {
            (operand.as_str(), "One")
        };
        format!("(OperandKind::{kind}, Quantifier::{quantifier})")
    });
    expressions.collect()
}

/// The grammar of each opcode, and an index from opcodes into it.
fn opcodes(table: &Table) -> String {
    let grammars = concat(table.entries.values(), |entry| {
        let has = |kind: &str| entry.operands.iter().any(|operand| operand == kind);
        assert!(has("IdResult") || !has("IdResultType"), "only a result has a type");
        format!(
            "Grammar {{ has_result_type: {}, has_result: {}, section: Section::{}, operands: &[{}] }},\n",
            has("IdResultType"),
            has("IdResult"),
            section(&entry.text),
            operands(entry).join(",")
        )
    });
    let (mut slots, mut result_words) = (Vec::new(), Vec::new());
    for (slot, (&opcode, entry)) in table.entries.iter().enumerate() {
        slots.resize(opcode as usize, u16::MAX);
        slots.push(slot as u16);
        result_words.resize(opcode as usize, 0);
        result_words.push(entry.operands.len() - operands(entry).len());
    }
    format!(
        "static GRAMMARS: &[Grammar] = &[{grammars}];\n\
         static SLOTS: &[u16] = &{slots:?};\n\
         static RESULT_WORDS: &[u8] = &{result_words:?};\n"
    )
}

/// The variant of `Section` for the opcode with this name.
fn section(op: &str) -> &str {
    let starts = |prefixes: &[&str]| prefixes.iter().any(|prefix| op.starts_with(prefix));
    match op {
        "Capability" | "ConditionalCapabilityINTEL" => "Capability",
        "Extension" | "ConditionalExtensionINTEL" => "Extension",
        "ExtInstImport" => "Import",
        "EntryPoint" | "ConditionalEntryPointINTEL" => "EntryPoint",
        "ExecutionMode" | "ExecutionModeId" => "ExecutionMode",
        "Source" | "SourceContinued" => "Source",
        "Name" | "MemberName" => "Name",
        "MemoryModel" | "String" | "SourceExtension" | "ModuleProcessed" => op,
        "DecorationGroup" | "GroupDecorate" | "GroupMemberDecorate" => "Annotation",
        "Undef" | "PoisonKHR" | "Variable" | "UntypedVariableKHR" => "Global",
        "AsmTargetINTEL" | "AsmINTEL" => "Assembly",
        "ExtInst" | "ExtInstWithForwardRefsKHR" | "Line" | "NoLine" => "ExtInst",
        _ if starts(&["Alias"]) => "Alias",
        _ if starts(&["Decorate", "MemberDecorate"]) => "Annotation",
        _ if starts(&["Type", "Constant", "SpecConstant"]) => "Global",
        _ => "Function",
    }
}
