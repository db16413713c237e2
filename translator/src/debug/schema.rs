//! A row for each kind of node: its instruction, and the field that each operand holds.
//!
//! Both directions walk the rows. Code that needs one operand finds it in [`super::position`].

use ir::debug::{Kind, Link, Node, Number};

use super::Flavour;
use super::codes::{Enumeration, flag, tag};

/// The numbers of the instructions, under the specifications' names without `Debug`. All flavours
/// share them. Those from 101 are non-semantic, and those from 200 are in version 200 only.
pub mod op {
    pub const INFO_NONE: u32 = 0;
    pub const COMPILATION_UNIT: u32 = 1;
    pub const TYPE_BASIC: u32 = 2;
    pub const TYPE_POINTER: u32 = 3;
    pub const TYPE_QUALIFIER: u32 = 4;
    pub const TYPE_ARRAY: u32 = 5;
    pub const TYPE_VECTOR: u32 = 6;
    pub const TYPEDEF: u32 = 7;
    pub const TYPE_FUNCTION: u32 = 8;
    pub const TYPE_ENUM: u32 = 9;
    pub const TYPE_COMPOSITE: u32 = 10;
    pub const TYPE_MEMBER: u32 = 11;
    pub const TYPE_INHERITANCE: u32 = 12;
    pub const TYPE_PTR_TO_MEMBER: u32 = 13;
    pub const TYPE_TEMPLATE: u32 = 14;
    pub const TYPE_TEMPLATE_PARAMETER: u32 = 15;
    /// Compatibility: the specifications number this and the next the other way round. These are
    /// the numbers of the reference, which drivers have as their reader.
    pub const TYPE_TEMPLATE_PARAMETER_PACK: u32 = 16;
    pub const TYPE_TEMPLATE_TEMPLATE_PARAMETER: u32 = 17;
    pub const GLOBAL_VARIABLE: u32 = 18;
    pub const FUNCTION_DECLARATION: u32 = 19;
    pub const FUNCTION: u32 = 20;
    pub const LEXICAL_BLOCK: u32 = 21;
    pub const LEXICAL_BLOCK_DISCRIMINATOR: u32 = 22;
    pub const SCOPE: u32 = 23;
    pub const NO_SCOPE: u32 = 24;
    pub const INLINED_AT: u32 = 25;
    pub const LOCAL_VARIABLE: u32 = 26;
    pub const DECLARE: u32 = 28;
    pub const VALUE: u32 = 29;
    pub const OPERATION: u32 = 30;
    pub const EXPRESSION: u32 = 31;
    pub const MACRO_DEF: u32 = 32;
    pub const MACRO_UNDEF: u32 = 33;
    pub const IMPORTED_ENTITY: u32 = 34;
    pub const SOURCE: u32 = 35;
    pub const MODULE_INTEL: u32 = 36;
    pub const FUNCTION_DEFINITION: u32 = 101;
    pub const SOURCE_CONTINUED: u32 = 102;
    pub const LINE: u32 = 103;
    pub const NO_LINE: u32 = 104;
    pub const BUILD_IDENTIFIER: u32 = 105;
    pub const STORAGE_PATH: u32 = 106;
    pub const ENTRY_POINT: u32 = 107;
    pub const MODULE: u32 = 200;
    pub const TYPE_SUBRANGE: u32 = 201;
    pub const TYPE_ARRAY_DYNAMIC: u32 = 202;
    pub const TYPE_STRING: u32 = 203;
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
    /// A variable, an expression or an integer.
    Bound,
    Expression,
    /// What an import can name.
    Entity,
    Location,
}

/// What an operand holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    Text(Link),
    Source,
    Parent,
    Number(Number),
    /// A size or an offset, which is a constant in every flavour.
    Bits(Number),
    Coded(Number, Enumeration),
    /// The address space of a pointer type.
    StorageClass,
    /// All flags are written; only those in this mask are read back.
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
    /// A list of nodes. This and the next three take all remaining operands.
    List(Link, Class),
    /// The counts of an array, and then as many lower bounds.
    Dimensions,
    /// Pairs of a value and a name.
    Enumerators,
    /// A result type and the parameters' types.
    Types,
    /// No operand: the next field exists only in some flavours.
    If(When),
    /// No operand: the fields after it are left out if they are absent and last.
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
    pub const fn holds(self, flavour: Flavour) -> bool {
        match self {
            Self::Semantic => !flavour.non_semantic,
            Self::NonSemantic => flavour.non_semantic,
            Self::Basic => !flavour.extended,
            Self::Extended => flavour.extended,
        }
    }
}

/// One kind of node.
pub struct NodeRow {
    pub op: u32,
    pub kind: Kind,
    /// The DWARF tags of its nodes, the usual one first. An empty list allows any tag.
    pub tags: &'static [u64],
    pub fields: &'static [Field],
}

const NAME: Field = Field::Text(Link::Name);
const LINKAGE_NAME: Field = Field::Text(Link::LinkageName);
const TYPE: Field = Field::Ref(Link::Type, Class::Type);
const KNOWN_TYPE: Field = Field::Ref(Link::Type, Class::KnownType);
const LINE: Field = Field::Number(Number::Line);
const COLUMN: Field = Field::Number(Number::Column);
const SIZE: Field = Field::Bits(Number::Size);
const OFFSET: Field = Field::Bits(Number::Offset);
const MEMBERS: Field = Field::List(Link::Elements, Class::Element);

const STATIC_MEMBER: Field = Field::Ref(Link::Declaration, Class::StaticMember);

#[rustfmt::skip]
pub const ROWS: &[NodeRow] = {
    use Field::{Coded, Flags, If, List, Optional, Parent, Ref, Source, Text};
    use When::{Basic, Extended, NonSemantic, Semantic};
    use flag::*;

    const fn row(op: u32, kind: Kind, tags: &'static [u64], fields: &'static [Field]) -> NodeRow {
        NodeRow { op, kind, tags, fields }
    }
    const fn computed(link: Link) -> Field { Ref(link, Class::Computed) }
    const fn bound(link: Link) -> Field { Ref(link, Class::Bound) }
    const SIGNATURE: Field = Ref(Link::Type, Class::Signature);
    const SUBRANGES: Field = List(Link::Elements, Class::Subrange);
    const FUNCTION_FLAGS: Field =
        Flags(ACCESS | ARTIFICIAL | EXPLICIT | PROTOTYPED | LVALUE | RVALUE | LOCAL | OPTIMIZED);
    const MODULE: &[Field] = &[
        NAME, Source, LINE, Parent, Text(Link::Macros), Text(Link::IncludePath),
        Text(Link::ApiNotes), Field::Number(Number::Switch),
    ];

    &[
        row(op::COMPILATION_UNIT, Kind::Unit, &[], &[
            Field::Version, Field::DwarfVersion, Source,
            Coded(Number::Language, Enumeration::Language), If(Extended), Text(Link::Producer),
        ]),
        row(op::TYPE_BASIC, Kind::BasicType, &[tag::BASE, tag::UNSPECIFIED], &[
            NAME, SIZE, Coded(Number::Encoding, Enumeration::Encoding), If(NonSemantic), Flags(0),
        ]),
        row(op::TYPE_POINTER, Kind::DerivedType,
            &[tag::POINTER, tag::REFERENCE, tag::RVALUE_REFERENCE], &[
            TYPE, Field::StorageClass, Flags(ARTIFICIAL | OBJECT_POINTER | LVALUE | RVALUE),
        ]),
        row(op::TYPE_QUALIFIER, Kind::DerivedType,
            &[tag::CONST, tag::VOLATILE, tag::RESTRICT, tag::ATOMIC], &[
            TYPE, Coded(Number::Tag, Enumeration::Qualifier),
        ]),
        row(op::TYPE_VECTOR, Kind::CompositeType, &[tag::ARRAY], &[KNOWN_TYPE, Field::Lanes]),
        row(op::TYPE_ARRAY_DYNAMIC, Kind::CompositeType, &[tag::ARRAY], &[
            KNOWN_TYPE, computed(Link::Expression), computed(Link::Associated),
            computed(Link::Allocated), bound(Link::Rank), SUBRANGES,
        ]),
        row(op::TYPE_ARRAY, Kind::CompositeType, &[tag::ARRAY], &[
            KNOWN_TYPE, If(Basic), Field::Dimensions, If(Extended), SUBRANGES,
        ]),
        row(op::TYPE_SUBRANGE, Kind::Subrange, &[], &[
            bound(Link::LowerBound), bound(Link::UpperBound), bound(Link::Count), Optional,
            bound(Link::Stride),
        ]),
        row(op::TYPE_STRING, Kind::StringType, &[tag::STRING], &[
            NAME, Field::Unused, Ref(Link::Expression, Class::Expression), SIZE,
            computed(Link::Count),
        ]),
        row(op::TYPEDEF, Kind::DerivedType, &[tag::TYPEDEF], &[
            NAME, TYPE, Source, LINE, COLUMN, Parent,
        ]),
        row(op::TYPE_FUNCTION, Kind::SubroutineType, &[], &[Flags(LVALUE | RVALUE), Field::Types]),
        row(op::TYPE_ENUM, Kind::CompositeType, &[tag::ENUMERATION], &[
            NAME, TYPE, Source, LINE, COLUMN, Parent, SIZE, Flags(ENUM_CLASS | DECLARATION),
            Field::Enumerators,
        ]),
        row(op::TYPE_COMPOSITE, Kind::CompositeType, &[tag::STRUCTURE, tag::CLASS, tag::UNION], &[
            NAME, Coded(Number::Tag, Enumeration::Composite), Source, LINE, COLUMN, Parent,
            LINKAGE_NAME, SIZE, Flags(DECLARATION | BY_VALUE | BY_REFERENCE), MEMBERS,
        ]),
        row(op::TYPE_MEMBER, Kind::DerivedType, &[tag::MEMBER, tag::VARIABLE], &[
            NAME, KNOWN_TYPE, Source, LINE, COLUMN, If(Semantic), Parent, OFFSET, SIZE,
            Flags(ACCESS | ARTIFICIAL | STATIC | BIT_FIELD), Optional, Field::Value,
        ]),
        row(op::TYPE_INHERITANCE, Kind::DerivedType, &[tag::INHERITANCE], &[
            If(Semantic), Parent, KNOWN_TYPE, OFFSET, SIZE, Flags(ACCESS),
        ]),
        row(op::TYPE_PTR_TO_MEMBER, Kind::DerivedType, &[tag::POINTER_TO_MEMBER], &[
            KNOWN_TYPE, Ref(Link::Subject, Class::KnownType),
        ]),
        row(op::TYPE_TEMPLATE_PARAMETER, Kind::ValueParameter, &[tag::TEMPLATE_VALUE], &[
            NAME, TYPE, Field::Value, Source, LINE, COLUMN,
        ]),
        row(op::TYPE_TEMPLATE_PARAMETER, Kind::TypeParameter, &[], &[
            NAME, TYPE, Field::Unused, Source, LINE, COLUMN,
        ]),
        row(op::TYPE_TEMPLATE_PARAMETER_PACK, Kind::ValueParameter, &[tag::TEMPLATE_PACK], &[
            NAME, Source, LINE, COLUMN, List(Link::Subject, Class::Parameter),
        ]),
        row(op::TYPE_TEMPLATE_TEMPLATE_PARAMETER, Kind::ValueParameter,
            &[tag::TEMPLATE_TEMPLATE], &[
            NAME, Text(Link::Subject), Source, LINE, COLUMN,
        ]),
        row(op::GLOBAL_VARIABLE, Kind::GlobalVariable, &[], &[
            NAME, KNOWN_TYPE, Source, LINE, COLUMN, Parent, LINKAGE_NAME, Field::Storage,
            Flags(LOCAL | DEFINITION), Optional, STATIC_MEMBER,
        ]),
        row(op::FUNCTION, Kind::Subprogram, &[], &[
            NAME, SIGNATURE, Source, LINE, COLUMN, Parent, LINKAGE_NAME, FUNCTION_FLAGS,
            Field::Number(Number::ScopeLine), If(Semantic), Field::Body, Optional,
            Ref(Link::Declaration, Class::Declaration), If(Extended), Text(Link::TargetName),
        ]),
        row(op::FUNCTION_DECLARATION, Kind::Subprogram, &[], &[
            NAME, SIGNATURE, Source, LINE, COLUMN, Parent, LINKAGE_NAME, FUNCTION_FLAGS,
        ]),
        row(op::LEXICAL_BLOCK, Kind::Block, &[], &[Source, LINE, COLUMN, Parent]),
        row(op::LEXICAL_BLOCK, Kind::Namespace, &[], &[
            Source, LINE, COLUMN, Parent, NAME, If(Extended), Field::Switch,
        ]),
        row(op::LEXICAL_BLOCK_DISCRIMINATOR, Kind::BlockFile, &[], &[
            Source, Field::Number(Number::Discriminator), Parent,
        ]),
        row(op::INLINED_AT, Kind::Location, &[], &[
            LINE, If(Extended), COLUMN, Parent, Optional, Ref(Link::Subject, Class::Location),
        ]),
        row(op::LOCAL_VARIABLE, Kind::LocalVariable, &[], &[
            NAME, KNOWN_TYPE, Source, LINE, COLUMN, Parent, Flags(ARTIFICIAL | OBJECT_POINTER),
            Optional, Field::Argument,
        ]),
        row(op::IMPORTED_ENTITY, Kind::Import,
            &[tag::IMPORTED_DECLARATION, tag::IMPORTED_MODULE], &[
            NAME, Coded(Number::Tag, Enumeration::Import), Source,
            Ref(Link::Subject, Class::Entity), LINE, COLUMN, Parent,
        ]),
        row(op::MODULE, Kind::Module, &[], MODULE),
        row(op::MODULE_INTEL, Kind::Module, &[], MODULE),
    ]
};

impl NodeRow {
    /// The row that writes a node, if the flavour has one.
    pub fn of_node(node: &Node<'_>, flavour: Flavour) -> Option<&'static Self> {
        ROWS.iter().find(|row| {
            row.kind == node.kind
                && (row.tags.is_empty() || row.tags.contains(&node[Number::Tag]))
                && (flavour.extended || row.op < op::MODULE)
                && row.suits(node)
        })
    }

    /// Chooses among the rows that share a kind and a tag.
    fn suits(&self, node: &Node<'_>) -> bool {
        let has = |flag| node[Number::Flags] & flag != 0;
        match self.op {
            op::TYPE_VECTOR => has(flag::VECTOR),
            op::TYPE_ARRAY_DYNAMIC => {
                [Link::Expression, Link::Associated, Link::Allocated, Link::Rank]
                    .iter()
                    .any(|&link| node[link].is_some())
            }
            op::FUNCTION => has(flag::DEFINITION),
            // A virtual base is not at the offset that the node gives.
            op::TYPE_INHERITANCE => !has(flag::VIRTUAL),
            _ => true,
        }
    }

    /// The row that reads an instruction. `kind` chooses where two rows share the instruction.
    pub fn of_instruction(op: u32, kind: Option<Kind>) -> Option<&'static Self> {
        ROWS.iter().find(|row| row.op == op && kind.is_none_or(|kind| row.kind == kind))
    }

    /// The fields that a flavour has, each with whether it is optional.
    pub fn fields(&self, flavour: Flavour) -> impl Iterator<Item = (Field, bool)> + use<> {
        let mut exists = true;
        let mut optional = false;
        self.fields.iter().filter_map(move |&field| {
            match field {
                Field::If(when) => exists = when.holds(flavour),
                Field::Optional => optional = true,
                _ if exists => return Some((field, optional)),
                _ => exists = true,
            }
            None
        })
    }
}

impl Field {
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
