//! The debug instructions of a module, by id, and what they say about each other.

use std::borrow::Cow;

use ir::debug::Kind;
use rustc_hash::{FxHashMap, FxHashSet};
use spirv::{Id, Index, Inst, Op, string};

use crate::debug::exact::Exact;
use crate::debug::schema::{Field, NodeRow, op};
use crate::debug::{Flavour, PRODUCER_PREFIX, position};

/// The generator number in the header of the reference's modules, and of ours.
const TRANSLATOR: u32 = 6;

/// A debug instruction.
#[derive(Clone, Copy)]
pub struct DebugInst<'a> {
    pub op: u32,
    pub flavour: Flavour,
    pub operands: &'a [u32],
}

impl DebugInst<'_> {
    /// An operand. A missing one reads as 0, which is no id, so that looking it up finds nothing.
    pub fn word(self, position: usize) -> u32 {
        self.operands.get(position).copied().unwrap_or(0)
    }
}

/// An instruction that describes a node, with the row that reads it.
pub struct NodeInst<'m> {
    pub row: &'static NodeRow,
    pub flavour: Flavour,
    /// In the order of the row.
    operands: Cow<'m, [u32]>,
}

impl NodeInst<'_> {
    /// Each field of the row with its operands, as far as there are any.
    pub fn fields(&self) -> impl Iterator<Item = (Field, &[u32])> {
        let mut rest = &*self.operands;
        self.row.fields(self.flavour).map_while(move |(field, _)| {
            let count = if field.is_list() { rest.len() } else { 1 };
            Some((field, rest.split_off(..count)?))
        })
    }
}

pub struct DebugTable<'m> {
    pub index: &'m Index<'m>,
    sets: Vec<(u32, Flavour)>,
    /// The exact number and operands of each instruction for which the module has a stand-in.
    exact: FxHashMap<u32, Vec<u32>>,
    /// The id and the number of each instruction outside functions.
    pub order: Vec<(u32, u32)>,
    pub units: Vec<u32>,
    pub producers: Vec<String>,
    /// The first `DebugBuildIdentifier`.
    pub build_identifier: Option<u32>,
    /// The first `DebugStoragePath`.
    pub storage_path: Option<u32>,
    /// The `DebugTypeTemplate` of each type or function that has one.
    pub templates: FxHashMap<u32, u32>,
    /// The composite that lists each member.
    pub owners: FxHashMap<u32, u32>,
    /// The `DebugFunction` of each `OpFunction`.
    pub subprograms: FxHashMap<u32, u32>,
    /// The `DebugFunction`s that are entry points.
    pub mains: FxHashSet<u32>,
    /// A `DebugEntryPoint` of each unit.
    pub entry_points: FxHashMap<u32, u32>,
    /// The first `DebugSource` with a text or a checksum, by the id of its path.
    pub sources: FxHashMap<u32, u32>,
    /// Whether the numbers of parameters are literals. The reference writes them so even in the
    /// non-semantic flavours, where they should be constants.
    pub literal_arguments: bool,
}

impl<'m> DebugTable<'m> {
    pub fn new(index: &'m Index<'m>) -> Option<Self> {
        let module = index.module();
        let imports = module.head().take_while(|inst| inst.op() != Op::MemoryModel);
        let sets: Vec<_> = imports
            .filter(|inst| inst.op() == Op::ExtInstImport)
            .filter_map(|inst| {
                Some((inst.result()?.0, Flavour::named(&string(inst.operands()).0)?))
            })
            .collect();
        if sets.is_empty() {
            return None;
        }
        let mut table = Self {
            index,
            sets,
            exact: FxHashMap::default(),
            order: Vec::new(),
            units: Vec::new(),
            producers: Vec::new(),
            build_identifier: None,
            storage_path: None,
            templates: FxHashMap::default(),
            owners: FxHashMap::default(),
            subprograms: FxHashMap::default(),
            mains: FxHashSet::default(),
            entry_points: FxHashMap::default(),
            sources: FxHashMap::default(),
            literal_arguments: false,
        };
        let mut kernels = Vec::new();
        let mut in_function = false;
        for inst in module.instructions() {
            match inst.op() {
                Op::EntryPoint => kernels.extend(inst.operand(1)),
                Op::String => table.note_string(inst),
                Op::ModuleProcessed => {
                    let text = string(inst.operands()).0;
                    table.producers.extend(text.strip_prefix(PRODUCER_PREFIX).map(str::to_owned));
                }
                Op::Function | Op::FunctionEnd => in_function = inst.op() == Op::Function,
                Op::ExtInst | Op::ExtInstWithForwardRefsKHR
                    if !in_function || inst.operand(1) == Some(op::FUNCTION_DEFINITION) =>
                {
                    table.note(inst);
                }
                _ => {}
            }
        }
        // The semantic sets have no `DebugEntryPoint`, so there each kernel counts as one.
        if table.sets.iter().all(|(_, flavour)| !flavour.non_semantic) {
            table.mains.extend(kernels.iter().filter_map(|kernel| table.subprograms.get(kernel)));
        }
        (!table.units.is_empty()).then_some(table)
    }

    fn note_string(&mut self, inst: Inst<'m>) {
        if let Some(exact) = Exact::parse(inst)
            && self.index.def(exact.id).is_some_and(|stand_in| exact.belongs_to(inst, stand_in))
        {
            self.exact.insert(exact.id.0, exact.words);
        }
    }

    /// Enters what an instruction says about others.
    fn note(&mut self, inst: Inst<'m>) {
        let Some(Id(id)) = inst.result() else { return };
        let Some(debug) = self.get(id) else { return };
        let number = debug.op;
        let count = debug.operands.len();
        match number {
            op::COMPILATION_UNIT => self.units.push(id),
            op::TYPE_TEMPLATE if count > position::TEMPLATE_PARAMETERS => {
                self.templates.insert(debug.word(position::TEMPLATE_TARGET), id);
            }
            op::TYPE_COMPOSITE if debug.flavour.non_semantic => {
                let members =
                    debug.operands.get(position::COMPOSITE_MEMBERS..).unwrap_or_default().to_vec();
                self.owners.extend(members.into_iter().map(|member| (member, id)));
            }
            op::FUNCTION if !debug.flavour.non_semantic => {
                self.subprograms.insert(debug.word(position::FUNCTION_BODY), id);
            }
            op::FUNCTION_DEFINITION => {
                let subprogram = self.target(debug.word(position::DEFINITION_FUNCTION));
                self.subprograms.insert(debug.word(position::DEFINITION_BODY), subprogram);
            }
            op::ENTRY_POINT => {
                let subprogram = self.target(debug.word(position::ENTRY_POINT_FUNCTION));
                let unit = debug.word(position::ENTRY_POINT_UNIT);
                self.mains.insert(subprogram);
                self.entry_points.entry(unit).or_insert(id);
            }
            op::SOURCE if count > position::SOURCE_TEXT => {
                self.sources.entry(debug.word(position::SOURCE_PATH)).or_insert(id);
            }
            op::LOCAL_VARIABLE if count > position::LOCAL_ARGUMENT => {
                self.literal_arguments |=
                    self.constant(debug.word(position::LOCAL_ARGUMENT)).is_none();
            }
            op::BUILD_IDENTIFIER => self.build_identifier = self.build_identifier.or(Some(id)),
            op::STORAGE_PATH => self.storage_path = self.storage_path.or(Some(id)),
            _ => {}
        }
        self.order.push((id, number));
    }

    pub fn get(&self, id: u32) -> Option<DebugInst<'_>> {
        self.debug_inst(self.index.def(Id(id))?)
    }

    /// An instruction in its exact form, if it is debug information.
    pub fn debug_inst(&self, inst: Inst<'m>) -> Option<DebugInst<'_>> {
        let (Op::ExtInst | Op::ExtInstWithForwardRefsKHR, [_, id, set, words @ ..]) =
            (inst.op(), inst.words())
        else {
            return None;
        };
        let flavour = self.sets.iter().find(|known| known.0 == *set)?.1;
        let (&op, operands) = self.exact.get(id).map_or(words, Vec::as_slice).split_first()?;
        Some(DebugInst { op, flavour, operands })
    }

    /// The instruction of an id, if it describes a node, without the quirks of its producer.
    pub fn node_inst(&self, id: u32) -> Option<NodeInst<'m>> {
        let inst = self.index.def(Id(id))?;
        let DebugInst { op: mut number, flavour, operands } = self.debug_inst(inst)?;
        let mut operands = match inst.operands() {
            [_set, _number, written @ ..] if !self.exact.contains_key(&id) => {
                Cow::Borrowed(written)
            }
            _ => Cow::Owned(operands.to_vec()),
        };
        let mut kind = None;
        match number {
            // Compatibility: the reference writes a word that no specification has.
            op::IMPORTED_ENTITY if operands.len() == position::IMPORT_LENGTH + 1 => {
                operands.to_mut().remove(position::IMPORT_PADDING);
            }
            // Compatibility: the reference and the specifications give these two each other's
            // number. Only a template template parameter has a string as its second operand.
            op::TYPE_TEMPLATE_PARAMETER_PACK | op::TYPE_TEMPLATE_TEMPLATE_PARAMETER => {
                let is_named =
                    self.text(*operands.get(position::TEMPLATE_TEMPLATE_NAME)?).is_some();
                number = if is_named {
                    op::TYPE_TEMPLATE_TEMPLATE_PARAMETER
                } else {
                    op::TYPE_TEMPLATE_PARAMETER_PACK
                };
            }
            op::TYPE_TEMPLATE_PARAMETER => {
                let has_value = self.is_value(*operands.get(position::TEMPLATE_PARAMETER_VALUE)?);
                kind = Some(if has_value { Kind::ValueParameter } else { Kind::TypeParameter });
            }
            op::LEXICAL_BLOCK => {
                let has_name = operands.len() > position::BLOCK_LENGTH;
                kind = Some(if has_name { Kind::Namespace } else { Kind::Block });
            }
            _ => {}
        }
        Some(NodeInst { row: NodeRow::of_instruction(number, kind)?, flavour, operands })
    }

    /// What a template stands for; any other id stands for itself.
    pub fn target(&self, id: u32) -> u32 {
        self.get(id)
            .filter(|debug| debug.op == op::TYPE_TEMPLATE)
            .map_or(id, |debug| debug.word(position::TEMPLATE_TARGET))
    }

    /// Whether an id names something other than debug information.
    pub fn is_value(&self, id: u32) -> bool {
        self.index
            .def(Id(id))
            .is_some_and(|def| def.result_type().is_some() && self.debug_inst(def).is_none())
    }

    pub fn text(&self, id: u32) -> Option<String> {
        self.index
            .def(Id(id))
            .filter(|def| def.op() == Op::String)
            .map(|def| string(def.operands()).0)
    }

    /// The bits of an integer constant, and how many it has.
    pub fn constant(&self, id: u32) -> Option<(u64, u32)> {
        let def = self.index.def(Id(id))?;
        let ty = self.index.type_of(Id(id))?;
        let width = if ty.op() == Op::TypeInt { ty.operand(0)?.clamp(1, 64) } else { 1 };
        let bits = match (def.op(), def.operands()) {
            (Op::Constant, &[low]) if ty.op() == Op::TypeInt => low.into(),
            (Op::Constant, &[low, high]) if ty.op() == Op::TypeInt => {
                u64::from(high) << 32 | u64::from(low)
            }
            (Op::ConstantTrue, _) => 1,
            (Op::ConstantFalse | Op::ConstantNull, _) => 0,
            _ => return None,
        };
        Some((bits, width))
    }

    pub fn bits(&self, id: u32) -> u64 {
        self.constant(id).map_or(0, |(bits, _)| bits)
    }

    pub fn signed(&self, id: u32) -> Option<i64> {
        self.constant(id).map(|(bits, width)| (bits << (64 - width)) as i64 >> (64 - width))
    }

    /// A number such as a line: a literal in the semantic flavours, and a constant in the others.
    pub fn number(&self, flavour: Flavour, word: u32) -> u32 {
        if flavour.non_semantic { self.bits(word) as u32 } else { word }
    }

    pub fn number_at(&self, debug: DebugInst<'_>, position: usize) -> u32 {
        self.number(debug.flavour, debug.word(position))
    }

    pub fn dwarf_version(&self) -> u32 {
        self.get(self.units[0]).map_or(0, |unit| self.number_at(unit, position::UNIT_DWARF_VERSION))
    }

    /// Whether the operands of an array go on to its lower bounds, as the reference's do. It
    /// writes those, and the counts, with 64 bits; the plain counts that we write have 32.
    pub fn has_lower_bounds(&self, dimensions: &[u32]) -> bool {
        let is_plain = |&count: &u32| {
            self.constant(count).is_some_and(|(bits, width)| bits != 0 && width == 32)
        };
        let is_none = |&bound: &u32| self.get(bound).is_some_and(|debug| debug.op == op::INFO_NONE);
        let is_translated = self.index.module().generator() >> 16 == TRANSLATOR;
        let is_from_reference = is_translated && !dimensions.iter().all(is_plain);
        dimensions.len().is_multiple_of(2)
            && (is_from_reference || dimensions.last().is_some_and(is_none))
    }
}
