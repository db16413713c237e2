//! A row for each kind of node: its instruction, and the field that each operand holds.

use ir::debug::{Kind, Link, Node, Number};

use super::Flavour;
use super::codes::{Code, flag, tag};

/// The numbers of the instructions.
pub mod op {
    pub const NONE: u32 = 0;
    pub const UNIT: u32 = 1;
    pub const BASIC: u32 = 2;
    pub const POINTER: u32 = 3;
    pub const QUALIFIER: u32 = 4;
    pub const ARRAY: u32 = 5;
    pub const VECTOR: u32 = 6;
    pub const TYPEDEF: u32 = 7;
    pub const SIGNATURE: u32 = 8;
    pub const ENUM: u32 = 9;
    pub const COMPOSITE: u32 = 10;
    pub const MEMBER: u32 = 11;
    pub const INHERITANCE: u32 = 12;
    pub const POINTER_TO_MEMBER: u32 = 13;
    pub const TEMPLATE: u32 = 14;
    pub const PARAMETER: u32 = 15;
    /// Compatibility: the specifications number this and the next the other way round.
    pub const PARAMETER_PACK: u32 = 16;
    pub const TEMPLATE_PARAMETER: u32 = 17;
    pub const GLOBAL: u32 = 18;
    pub const DECLARATION: u32 = 19;
    pub const FUNCTION: u32 = 20;
    pub const BLOCK: u32 = 21;
    pub const DISCRIMINATOR: u32 = 22;
    pub const SCOPE: u32 = 23;
    pub const NO_SCOPE: u32 = 24;
    pub const INLINED_AT: u32 = 25;
    pub const LOCAL: u32 = 26;
    pub const DECLARE: u32 = 28;
    pub const VALUE: u32 = 29;
    pub const OPERATION: u32 = 30;
    pub const EXPRESSION: u32 = 31;
    pub const IMPORT: u32 = 34;
    pub const SOURCE: u32 = 35;
    pub const MODULE_INTEL: u32 = 36;
    pub const DEFINITION: u32 = 101;
    pub const SOURCE_CONTINUED: u32 = 102;
    pub const LINE: u32 = 103;
    pub const NO_LINE: u32 = 104;
    pub const BUILD_IDENTIFIER: u32 = 105;
    pub const STORAGE_PATH: u32 = 106;
    pub const ENTRY_POINT: u32 = 107;
    pub const MODULE: u32 = 200;
    pub const SUBRANGE: u32 = 201;
    pub const DYNAMIC_ARRAY: u32 = 202;
    pub const STRING: u32 = 203;
}

/// What an operand may refer to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    /// A type, or nothing for `void`.
    Type,
    /// A type. Where there is none, LLVM gets an unspecified one.
    KnownType,
    Signature,
    /// A member, a base class or a method.
    Element,
    StaticMember,
    Declaration,
    Parameter,
    Subrange,
    /// A variable or an expression.
    Computed,
    /// That, or an integer.
    Bound,
    Expression,
    /// What an import can name.
    Entity,
    Location,
}

/// What an operand holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    Text(Link),
    Source,
    Parent,
    Number(Number),
    /// A size or an offset, which is a constant in every flavour.
    Bits(Number),
    Coded(Number, Code),
    /// With the flags that come back.
    Flags(u64),
    Ref(Link, Class),
    /// A boolean constant.
    Switch,
    /// The constant of a static member or a template parameter.
    Value,
    /// The version of the instruction set.
    Version,
    DwarfVersion,
    /// An operand that no field corresponds to.
    Unused,
    /// The count of a vector.
    Lanes,
    /// The `OpVariable` of a global, or the expression for its value.
    Storage,
    /// The `OpFunction` of a subprogram.
    Body,
    /// The number of a function's parameter, from 1.
    Argument,
    /// All remaining operands, like the three after it.
    List(Link, Class),
    /// The counts of an array, and then as many lower bounds.
    Dimensions,
    /// Pairs of a value and a name.
    Enumerators,
    /// A result type and the parameters' types.
    Types,
    /// No operand: the next slot exists only in some flavours.
    If(When),
    /// No operand: the slots after it are left out if they are absent and last.
    Optional,
}

/// A group of flavours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum When {
    Semantic,
    NonSemantic,
    Basic,
    Extended,
}

impl When {
    fn holds(self, flavour: Flavour) -> bool {
        match self {
            Self::Semantic => !flavour.non_semantic,
            Self::NonSemantic => flavour.non_semantic,
            Self::Basic => !flavour.extended,
            Self::Extended => flavour.extended,
        }
    }
}

/// One kind of node.
pub struct Row {
    pub op: u32,
    pub kind: Kind,
    /// The tags that it serves, the usual one first. None means any.
    pub tags: &'static [u64],
    slots: &'static [Slot],
}

const NAME: Slot = Slot::Text(Link::Name);
const LINKAGE_NAME: Slot = Slot::Text(Link::LinkageName);
const TYPE: Slot = Slot::Ref(Link::Type, Class::Type);
const KNOWN_TYPE: Slot = Slot::Ref(Link::Type, Class::KnownType);
const LINE: Slot = Slot::Number(Number::Line);
const COLUMN: Slot = Slot::Number(Number::Column);
const SIZE: Slot = Slot::Bits(Number::Size);
const OFFSET: Slot = Slot::Bits(Number::Offset);
const MEMBERS: Slot = Slot::List(Link::Elements, Class::Element);
const STORAGE_CLASS: Slot = Slot::Coded(Number::AddressSpace, Code::StorageClass);
const STATIC_MEMBER: Slot = Slot::Ref(Link::Declaration, Class::StaticMember);

#[rustfmt::skip]
const ROWS: &[Row] = {
    use Slot::{Coded, Flags, If, List, Optional, Parent, Ref, Source, Text};
    use When::{Basic, Extended, NonSemantic, Semantic};
    use flag::*;

    const fn row(op: u32, kind: Kind, tags: &'static [u64], slots: &'static [Slot]) -> Row {
        Row { op, kind, tags, slots }
    }
    const fn computed(link: Link) -> Slot { Ref(link, Class::Computed) }
    const fn bound(link: Link) -> Slot { Ref(link, Class::Bound) }
    const SIGNATURE: Slot = Ref(Link::Type, Class::Signature);
    const SUBRANGES: Slot = List(Link::Elements, Class::Subrange);
    const FUNCTION_FLAGS: Slot =
        Flags(ACCESS | ARTIFICIAL | EXPLICIT | PROTOTYPED | LVALUE | RVALUE | LOCAL | OPTIMIZED);
    const MODULE: &[Slot] = &[
        NAME, Source, LINE, Parent, Text(Link::Macros), Text(Link::IncludePath),
        Text(Link::ApiNotes), Slot::Number(Number::Switch),
    ];

    &[
        row(op::UNIT, Kind::Unit, &[], &[
            Slot::Version, Slot::DwarfVersion, Source, Coded(Number::Language, Code::Language),
            If(Extended), Text(Link::Producer),
        ]),
        row(op::BASIC, Kind::BasicType, &[tag::BASE, tag::UNSPECIFIED], &[
            NAME, SIZE, Coded(Number::Encoding, Code::Encoding), If(NonSemantic), Flags(0),
        ]),
        row(op::POINTER, Kind::DerivedType, &[tag::POINTER, tag::REFERENCE, tag::RVALUE_REFERENCE], &[
            TYPE, STORAGE_CLASS, Flags(ARTIFICIAL | OBJECT_POINTER | LVALUE | RVALUE),
        ]),
        row(op::QUALIFIER, Kind::DerivedType, &[tag::CONST, tag::VOLATILE, tag::RESTRICT, tag::ATOMIC], &[
            TYPE, Coded(Number::Tag, Code::Qualifier),
        ]),
        row(op::VECTOR, Kind::CompositeType, &[tag::ARRAY], &[KNOWN_TYPE, Slot::Lanes]),
        row(op::DYNAMIC_ARRAY, Kind::CompositeType, &[tag::ARRAY], &[
            KNOWN_TYPE, computed(Link::Expression), computed(Link::Associated),
            computed(Link::Allocated), bound(Link::Rank), SUBRANGES,
        ]),
        row(op::ARRAY, Kind::CompositeType, &[tag::ARRAY], &[
            KNOWN_TYPE, If(Basic), Slot::Dimensions, If(Extended), SUBRANGES,
        ]),
        row(op::SUBRANGE, Kind::Subrange, &[], &[
            bound(Link::LowerBound), bound(Link::UpperBound), bound(Link::Count),
            Optional, bound(Link::Stride),
        ]),
        row(op::STRING, Kind::StringType, &[tag::STRING], &[
            NAME, Slot::Unused, Ref(Link::Expression, Class::Expression), SIZE, computed(Link::Count),
        ]),
        row(op::TYPEDEF, Kind::DerivedType, &[tag::TYPEDEF], &[NAME, TYPE, Source, LINE, COLUMN, Parent]),
        row(op::SIGNATURE, Kind::SubroutineType, &[], &[Flags(LVALUE | RVALUE), Slot::Types]),
        row(op::ENUM, Kind::CompositeType, &[tag::ENUMERATION], &[
            NAME, TYPE, Source, LINE, COLUMN, Parent, SIZE, Flags(ENUM_CLASS | DECLARATION),
            Slot::Enumerators,
        ]),
        row(op::COMPOSITE, Kind::CompositeType, &[tag::STRUCTURE, tag::CLASS, tag::UNION], &[
            NAME, Coded(Number::Tag, Code::Composite), Source, LINE, COLUMN, Parent, LINKAGE_NAME,
            SIZE, Flags(DECLARATION | BY_VALUE | BY_REFERENCE), MEMBERS,
        ]),
        row(op::MEMBER, Kind::DerivedType, &[tag::MEMBER, tag::VARIABLE], &[
            NAME, KNOWN_TYPE, Source, LINE, COLUMN, If(Semantic), Parent, OFFSET, SIZE,
            Flags(ACCESS | ARTIFICIAL | STATIC | BIT_FIELD), Optional, Slot::Value,
        ]),
        row(op::INHERITANCE, Kind::DerivedType, &[tag::INHERITANCE], &[
            If(Semantic), Parent, KNOWN_TYPE, OFFSET, SIZE, Flags(ACCESS),
        ]),
        row(op::POINTER_TO_MEMBER, Kind::DerivedType, &[tag::POINTER_TO_MEMBER], &[
            KNOWN_TYPE, Ref(Link::Subject, Class::KnownType),
        ]),
        row(op::PARAMETER, Kind::ValueParameter, &[tag::TEMPLATE_VALUE], &[
            NAME, TYPE, Slot::Value, Source, LINE, COLUMN,
        ]),
        row(op::PARAMETER, Kind::TypeParameter, &[], &[NAME, TYPE, Slot::Unused, Source, LINE, COLUMN]),
        row(op::PARAMETER_PACK, Kind::ValueParameter, &[tag::TEMPLATE_PACK], &[
            NAME, Source, LINE, COLUMN, List(Link::Subject, Class::Parameter),
        ]),
        row(op::TEMPLATE_PARAMETER, Kind::ValueParameter, &[tag::TEMPLATE_TEMPLATE], &[
            NAME, Text(Link::Subject), Source, LINE, COLUMN,
        ]),
        row(op::GLOBAL, Kind::GlobalVariable, &[], &[
            NAME, KNOWN_TYPE, Source, LINE, COLUMN, Parent, LINKAGE_NAME, Slot::Storage,
            Flags(LOCAL | DEFINITION), Optional, STATIC_MEMBER,
        ]),
        row(op::FUNCTION, Kind::Subprogram, &[], &[
            NAME, SIGNATURE, Source, LINE, COLUMN, Parent, LINKAGE_NAME, FUNCTION_FLAGS,
            Slot::Number(Number::ScopeLine), If(Semantic), Slot::Body,
            Optional, Ref(Link::Declaration, Class::Declaration), If(Extended), Text(Link::TargetName),
        ]),
        row(op::DECLARATION, Kind::Subprogram, &[], &[
            NAME, SIGNATURE, Source, LINE, COLUMN, Parent, LINKAGE_NAME, FUNCTION_FLAGS,
        ]),
        row(op::BLOCK, Kind::Block, &[], &[Source, LINE, COLUMN, Parent]),
        row(op::BLOCK, Kind::Namespace, &[], &[
            Source, LINE, COLUMN, Parent, NAME, If(Extended), Slot::Switch,
        ]),
        row(op::DISCRIMINATOR, Kind::BlockFile, &[], &[Source, Slot::Number(Number::Discriminator), Parent]),
        row(op::INLINED_AT, Kind::Location, &[], &[
            LINE, If(Extended), COLUMN, Parent, Optional, Ref(Link::Subject, Class::Location),
        ]),
        row(op::LOCAL, Kind::LocalVariable, &[], &[
            NAME, KNOWN_TYPE, Source, LINE, COLUMN, Parent, Flags(ARTIFICIAL | OBJECT_POINTER),
            Optional, Slot::Argument,
        ]),
        row(op::IMPORT, Kind::Import, &[tag::IMPORTED_DECLARATION, tag::IMPORTED_MODULE], &[
            NAME, Coded(Number::Tag, Code::Import), Source, Ref(Link::Subject, Class::Entity), LINE,
            COLUMN, Parent,
        ]),
        row(op::MODULE, Kind::Module, &[], MODULE),
        row(op::MODULE_INTEL, Kind::Module, &[], MODULE),
    ]
};

impl Row {
    /// The row that writes a node, if the flavour has one.
    pub fn of_node(node: &Node<'_>, flavour: Flavour) -> Option<&'static Self> {
        ROWS.iter().find(|row| {
            row.kind == node.kind
                && (row.tags.is_empty() || row.tags.contains(&node[Number::Tag]))
                && (flavour.extended || row.op < op::MODULE)
                && row.suits(node)
        })
    }

    fn suits(&self, node: &Node<'_>) -> bool {
        let has = |flag| node[Number::Flags] & flag != 0;
        match self.op {
            op::VECTOR => has(flag::VECTOR),
            op::DYNAMIC_ARRAY => [Link::Expression, Link::Associated, Link::Allocated, Link::Rank]
                .iter()
                .any(|&link| node[link].is_some()),
            op::FUNCTION => has(flag::DEFINITION),
            // A virtual base is not at the offset that the node gives.
            op::INHERITANCE => !has(flag::VIRTUAL),
            _ => true,
        }
    }

    /// The row that reads an instruction. Namespaces and type parameters have the second.
    pub fn of_instruction(op: u32, second: bool) -> Option<&'static Self> {
        ROWS.iter().filter(|row| row.op == op).nth(second.into())
    }

    /// The slots that a flavour has, each with whether it is optional.
    pub fn slots(&self, flavour: Flavour) -> impl Iterator<Item = (Slot, bool)> + use<> {
        let (mut exists, mut optional) = (true, false);
        self.slots.iter().filter_map(move |&slot| {
            match slot {
                Slot::If(when) => exists = when.holds(flavour),
                Slot::Optional => optional = true,
                _ if std::mem::replace(&mut exists, true) => return Some((slot, optional)),
                _ => {}
            }
            None
        })
    }
}

impl Slot {
    pub fn link(self) -> Option<Link> {
        match self {
            Self::Text(link) | Self::Ref(link, _) | Self::List(link, _) => Some(link),
            _ => None,
        }
    }

    /// Whether it takes all remaining operands.
    pub fn is_list(self) -> bool {
        matches!(self, Self::List(..) | Self::Dimensions | Self::Enumerators | Self::Types)
    }
}
