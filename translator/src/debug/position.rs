//! The positions of single operands, counted from the one after the instruction's number.
//!
//! Those of nodes are worked out from the [`schema`](super::schema) while compiling. The other
//! instructions have no row there, and their layout stands here.

use ir::debug::{Link, Number};

use super::Flavour;
use super::schema::{Field, ROWS, op};

/// The position of the field that matches a pattern, in the first row for an instruction. Without a
/// flavour it is the position in `OpenCL.DebugInfo.100`. A field that is missing does not compile.
macro_rules! position {
    ($op:ident, $field:pat) => {
        position!($op, $field, Flavour::OPENCL_100)
    };
    ($op:ident, $field:pat, $flavour:expr) => {{
        let fields = fields_of(op::$op);
        let mut index = 0;
        while !matches!(fields[index], $field) {
            index += 1;
        }
        operand_count(fields.split_at(index).0, $flavour)
    }};
}

const fn fields_of(op: u32) -> &'static [Field] {
    let mut index = 0;
    while ROWS[index].op != op {
        index += 1;
    }
    ROWS[index].fields
}

/// How many operands these fields have in a flavour.
const fn operand_count(mut fields: &[Field], flavour: Flavour) -> usize {
    let mut count = 0;
    let mut exists = true;
    while let [field, rest @ ..] = fields {
        match field {
            Field::If(when) => exists = when.holds(flavour),
            Field::Optional => {}
            _ if exists => count += 1,
            _ => exists = true,
        }
        fields = rest;
    }
    count
}

pub const UNIT_DWARF_VERSION: usize = position!(COMPILATION_UNIT, Field::DwarfVersion);
pub const UNIT_SOURCE: usize = position!(COMPILATION_UNIT, Field::Source);
pub const UNIT_LANGUAGE: usize = position!(COMPILATION_UNIT, Field::Coded(Number::Language, _));

pub const POINTER_STORAGE_CLASS: usize = position!(TYPE_POINTER, Field::StorageClass);
pub const TYPEDEF_BASE: usize = position!(TYPEDEF, Field::Ref(Link::Type, _));
pub const VECTOR_ELEMENT: usize = position!(TYPE_VECTOR, Field::Ref(Link::Type, _));
pub const VECTOR_LANES: usize = position!(TYPE_VECTOR, Field::Lanes);
pub const ARRAY_ELEMENT: usize = position!(TYPE_ARRAY, Field::Ref(Link::Type, _));
pub const ARRAY_DIMENSIONS: usize = position!(TYPE_ARRAY, Field::Dimensions);
pub const ENUM_SIZE: usize = position!(TYPE_ENUM, Field::Bits(Number::Size));
pub const ENUM_ENUMERATORS: usize = position!(TYPE_ENUM, Field::Enumerators);

pub const COMPOSITE_TAG: usize = position!(TYPE_COMPOSITE, Field::Coded(Number::Tag, _));
pub const COMPOSITE_PARENT: usize = position!(TYPE_COMPOSITE, Field::Parent);
pub const COMPOSITE_SIZE: usize = position!(TYPE_COMPOSITE, Field::Bits(Number::Size));
pub const COMPOSITE_FLAGS: usize = position!(TYPE_COMPOSITE, Field::Flags(_));
pub const COMPOSITE_MEMBERS: usize = position!(TYPE_COMPOSITE, Field::List(..));

/// Only in the semantic flavours.
pub const MEMBER_PARENT: usize = position!(TYPE_MEMBER, Field::Parent);
/// The derived class. Only in the semantic flavours.
pub const INHERITANCE_CHILD: usize = position!(TYPE_INHERITANCE, Field::Parent);

/// The base class.
pub const fn inheritance_base(flavour: Flavour) -> usize {
    position!(TYPE_INHERITANCE, Field::Ref(Link::Type, _), flavour)
}

pub const TEMPLATE_PARAMETER_TYPE: usize =
    position!(TYPE_TEMPLATE_PARAMETER, Field::Ref(Link::Type, _));
pub const TEMPLATE_PARAMETER_VALUE: usize = position!(TYPE_TEMPLATE_PARAMETER, Field::Value);
/// The name of the template that a template template parameter stands for.
pub const TEMPLATE_TEMPLATE_NAME: usize =
    position!(TYPE_TEMPLATE_TEMPLATE_PARAMETER, Field::Text(Link::Subject));

/// A `DebugFunctionDeclaration` has its type in the same place.
pub const FUNCTION_TYPE: usize = position!(FUNCTION, Field::Ref(Link::Type, _));
const _: () = assert!(FUNCTION_TYPE == position!(FUNCTION_DECLARATION, Field::Ref(Link::Type, _)));
/// Only in the semantic flavours.
pub const FUNCTION_BODY: usize = position!(FUNCTION, Field::Body);

pub const fn function_declaration(flavour: Flavour) -> usize {
    position!(FUNCTION, Field::Ref(Link::Declaration, _), flavour)
}

pub const GLOBAL_STORAGE: usize = position!(GLOBAL_VARIABLE, Field::Storage);
pub const LOCAL_ARGUMENT: usize = position!(LOCAL_VARIABLE, Field::Argument);
pub const DISCRIMINATOR_SOURCE: usize = position!(LEXICAL_BLOCK_DISCRIMINATOR, Field::Source);
pub const DISCRIMINATOR_PARENT: usize = position!(LEXICAL_BLOCK_DISCRIMINATOR, Field::Parent);

/// A `DebugLexicalBlock` with more operands than this has a name, and so is a namespace.
pub const BLOCK_LENGTH: usize = operand_count(fields_of(op::LEXICAL_BLOCK), Flavour::OPENCL_100);
/// The operands of a `DebugImportedEntity`, by its specification.
pub const IMPORT_LENGTH: usize = operand_count(fields_of(op::IMPORTED_ENTITY), Flavour::OPENCL_100);
/// In the semantic flavours, the reference has a 0 here, after the tag, that no specification has.
pub const IMPORT_PADDING: usize = position!(IMPORTED_ENTITY, Field::Coded(Number::Tag, _)) + 1;

// DebugTypeTemplate: target, parameters...
pub const TEMPLATE_TARGET: usize = 0;
pub const TEMPLATE_PARAMETERS: usize = 1;

// DebugSource: path, text. In version 200 also: path, kind of checksum, checksum, text.
pub const SOURCE_PATH: usize = 0;
pub const SOURCE_TEXT: usize = 1;
pub const SOURCE_CHECKSUM_KIND: usize = 1;
pub const SOURCE_CHECKSUM: usize = 2;
pub const SOURCE_TEXT_AFTER_CHECKSUM: usize = 3;

// DebugSourceContinued, DebugBuildIdentifier and DebugStoragePath start with their string.
pub const STRING: usize = 0;

// DebugEntryPoint: DebugFunction, compilation unit, producer, command line.
pub const ENTRY_POINT_FUNCTION: usize = 0;
pub const ENTRY_POINT_UNIT: usize = 1;
pub const ENTRY_POINT_PRODUCER: usize = 2;
pub const ENTRY_POINT_COMMAND_LINE: usize = 3;

// DebugFunctionDefinition: DebugFunction, OpFunction.
pub const DEFINITION_FUNCTION: usize = 0;
pub const DEFINITION_BODY: usize = 1;

// DebugOperation: operation, operands...
pub const OPERATION_CODE: usize = 0;
pub const OPERATION_OPERANDS: usize = 1;

// DebugMacroDef: source, line, name, value. DebugMacroUndef: source, line, DebugMacroDef.
pub const MACRO_SOURCE: usize = 0;
pub const MACRO_LINE: usize = 1;
pub const MACRO_NAME: usize = 2;
pub const MACRO_VALUE: usize = 3;
pub const MACRO_DEFINITION: usize = 2;

// DebugScope: scope, inlined at.
pub const SCOPE_SCOPE: usize = 0;
pub const SCOPE_INLINED_AT: usize = 1;

// DebugLine: source, first line, last line, first column, last column.
pub const LINE_SOURCE: usize = 0;
pub const LINE_FIRST_LINE: usize = 1;
pub const LINE_FIRST_COLUMN: usize = 3;

// DebugDeclare and DebugValue: variable, address or value, expression, indexes...
pub const RECORD_VARIABLE: usize = 0;
pub const RECORD_VALUE: usize = 1;
pub const RECORD_EXPRESSION: usize = 2;
pub const RECORD_INDEXES: usize = 3;
