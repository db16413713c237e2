//! The declarations of `shim.cpp`.

use std::ffi::{c_char, c_void};

use llvm_sys::prelude::{
    LLVMAttributeRef as Attribute, LLVMBasicBlockRef as Block, LLVMBuilderRef as Builder,
    LLVMContextRef as Context, LLVMMetadataRef as Metadata, LLVMModuleRef as Module,
    LLVMNamedMDNodeRef as Named, LLVMTypeRef as Type, LLVMUseRef as Use, LLVMValueRef as Value,
};

type Text = *const c_char;
type Length = *mut usize;

unsafe extern "C" {
    pub fn ir_parse(
        cx: Context,
        bytes: *const u8,
        length: usize,
        name: Text,
        why: *mut *mut c_char,
    ) -> Module;
    pub fn ir_is_broken(module: Module, debug_info: *mut bool, why: *mut *mut c_char) -> bool;
    pub fn ir_find_function(module: Module, name: *const u8, length: usize) -> Value;
    pub fn ir_find_global(module: Module, name: *const u8, length: usize) -> Value;
    pub fn ir_replace_in_initializers(module: Module, pairs: *mut Value, count: usize);
    pub fn ir_clear_dso_local(global: Value);
    pub fn ir_erase_named_metadata(named: Named);
    pub fn ir_named_metadata_count(named: Named) -> u32;
    pub fn ir_named_metadata_operand(named: Named, index: u32) -> Metadata;
    pub fn ir_named_metadata_add(named: Named, node: Metadata);

    pub fn ir_metadata_is_node(metadata: Metadata) -> bool;
    pub fn ir_metadata_count(metadata: Metadata) -> u32;
    pub fn ir_metadata_operand(node: Metadata, index: u32) -> Metadata;
    pub fn ir_metadata_value(metadata: Metadata) -> Value;
    pub fn ir_metadata_string(metadata: Metadata, length: Length) -> Text;
    pub fn ir_distinct_node(
        cx: Context,
        operands: *mut Metadata,
        count: usize,
        first_is_self: bool,
    ) -> Metadata;
    pub fn ir_metadata_kind_name(cx: Context, kind: u32, length: Length) -> Text;
    pub fn ir_has_attachments(value: Value) -> bool;
    pub fn ir_attachment(value: Value, kind: u32) -> Metadata;
    pub fn ir_attach(value: Value, kind: u32, node: Metadata);

    pub fn ir_take_name(to: Value, from: Value);
    pub fn ir_set_type(value: Value, ty: Type);
    pub fn ir_operand_number(used: Use) -> u32;
    pub fn ir_parameter_number(parameter: Value) -> u32;
    pub fn ir_int_words(constant: Value, count: Length) -> *const u64;
    pub fn ir_raw_data(constant: Value, length: Length) -> Text;
    pub fn ir_float_bits(constant: Value) -> u64;
    pub fn ir_describe_in_pieces(whole: Value, pieces: *mut Value, count: usize, bits: u32);
    pub fn ir_constraints_fit(signature: Type, constraints: *const u8, length: usize) -> bool;
    pub fn ir_drop_dead_users(constant: Value);
    pub fn ir_fold(instruction: Value) -> Value;
    pub fn ir_expand_before(expression: Value, before: Value) -> Value;
    pub fn ir_constant_offset(module: Module, gep: Value, offset: *mut i64) -> bool;

    pub fn ir_attributes(holder: Value, slot: u32, count: Length) -> *const Attribute;
    pub fn ir_add_attribute(holder: Value, slot: u32, attribute: Attribute);
    pub fn ir_add_attributes(
        holder: Value,
        slots: *const u32,
        attributes: *const Attribute,
        count: usize,
    );
    pub fn ir_attribute_name(attribute: Attribute, length: Length) -> Text;
    pub fn ir_attribute_text(attribute: Attribute) -> *mut c_char;
    pub fn ir_attribute_payload(kind: u32) -> u32;
    pub fn ir_attribute_list(holder: Value) -> *const c_void;
    pub fn ir_copy_attributes(to: Value, from: Value);

    pub fn ir_insert(builder: Builder, instruction: Value) -> Value;
    pub fn ir_new_binary(opcode: u32, left: Value, right: Value) -> Value;
    pub fn ir_new_negation(value: Value) -> Value;
    pub fn ir_new_cast(opcode: u32, value: Value, to: Type) -> Value;
    pub fn ir_new_compare(predicate: u32, left: Value, right: Value) -> Value;
    pub fn ir_new_select(condition: Value, yes: Value, no: Value) -> Value;
    pub fn ir_new_extract_element(vector: Value, index: Value) -> Value;
    pub fn ir_new_insert_element(vector: Value, element: Value, index: Value) -> Value;
    pub fn ir_new_gep(ty: Type, base: Value, indices: *mut Value, count: usize) -> Value;
    pub fn ir_new_alloca(ty: Type, space: u32, count: Value, builder: Builder) -> Value;
    pub fn ir_opcode_number(from_c_api: u32) -> u32;
    pub fn ir_cast_is_valid(opcode: u32, from: Type, to: Type) -> bool;
    pub fn ir_build_extract_value(
        builder: Builder,
        aggregate: Value,
        path: *const u32,
        depth: usize,
    ) -> Value;
    pub fn ir_build_insert_value(
        builder: Builder,
        aggregate: Value,
        member: Value,
        path: *const u32,
        depth: usize,
    ) -> Value;
    pub fn ir_build_shuffle(
        builder: Builder,
        left: Value,
        right: Value,
        mask: *const i32,
        count: usize,
    ) -> Value;
    pub fn ir_move_before(instruction: Value, before: Value);
    pub fn ir_copy_flags(to: Value, from: Value);
    pub fn ir_copy_attachments(to: Value, from: Value);
    pub fn ir_drop_poison_flags(instruction: Value);
    pub fn ir_wrap_flags(value: Value) -> u32;
    pub fn ir_other_flags(value: Value) -> u32;
    pub fn ir_prefers_number_to_nan(update: Value) -> bool;
    pub fn ir_is_elementwise(update: Value) -> bool;
    pub fn ir_sync_scope(instruction: Value, length: Length) -> Text;
    pub fn ir_set_sync_scope(atomic: Value, name: *const u8, length: usize);
    pub fn ir_case_value(switch: Value, successor: u32) -> Value;
    pub fn ir_set_incoming_block(phi: Value, index: u32, block: Block);
    pub fn ir_split_block(instruction: Value) -> Block;

    pub fn ir_intrinsic_name(function: Value, length: Length) -> Text;
    pub fn ir_intrinsic_of_type(module: Module, name: *const u8, length: usize, ty: Type) -> Value;
    pub fn ir_fits_intrinsic(function: Value) -> bool;
    pub fn ir_take_body(to: Value, from: Value);
    pub fn ir_delete_body(function: Value);
    pub fn ir_copy_properties(to: Value, from: Value);
    pub fn ir_add_function(
        module: Module,
        ty: Type,
        space: u32,
        name: *const u8,
        length: usize,
    ) -> Value;
    pub fn ir_move_function(function: Value, before: Value);
    pub fn ir_move_global(global: Value, before: Value);
    pub fn ir_dominators(function: Value) -> *mut c_void;
    pub fn ir_dispose_dominators(tree: *mut c_void);
    pub fn ir_dominates(tree: *mut c_void, above: Block, below: Block) -> bool;
    pub fn ir_immediate_dominator(tree: *mut c_void, block: Block) -> Block;
    pub fn ir_promote_allocas(function: Value);
    pub fn ir_simplify_loops(function: Value);
}
