//! The type of each id, in a form that is quick to ask.

use crate::{Inst, Module, Op, StorageClass};

/// A type. A scalar is its own component.
#[derive(Clone, Copy)]
pub struct Type<'m> {
    /// 0 stands for no type at all.
    pub id: u32,
    pub op: Op,
    pub operands: &'m [u32],
    /// The id and the opcode of the components of a vector or a cooperative matrix.
    pub component: u32,
    pub component_op: Op,
    /// The bits in a component that is a number, or 0.
    pub width: u32,
    /// 1 for a scalar, and 0 for a matrix.
    pub lanes: u32,
    /// Whether `OpConstantNull` may have the type.
    pub has_null: bool,
    /// Whether a boolean is part of it.
    pub has_bool: bool,
    /// Whether a cooperative matrix is part of it.
    pub has_matrix: bool,
    /// Whether it is made of numbers and pointers alone.
    pub is_concrete: bool,
}

impl Type<'_> {
    const NONE: Self = Self {
        id: 0,
        op: Op::Nop,
        operands: &[],
        component: 0,
        component_op: Op::Nop,
        width: 0,
        lanes: 1,
        has_null: false,
        has_bool: false,
        has_matrix: false,
        is_concrete: false,
    };

    pub fn is_pointer(self) -> bool {
        self.op.is_pointer_type()
    }

    /// Whether it is an integer or a float, or has them as components.
    pub fn is_numeric(self) -> bool {
        self.width != 0
    }

    pub fn storage_class(self) -> Option<StorageClass> {
        self.operands.first().filter(|_| self.is_pointer()).map(|&class| StorageClass(class))
    }

    /// The id of what a typed pointer points to.
    pub fn pointee(self) -> Option<u32> {
        self.operands.get(1).copied().filter(|_| self.op == Op::TypePointer)
    }
}

impl PartialEq for Type<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

pub struct Types<'m> {
    /// [`Type::NONE`] comes first.
    declared: Vec<Type<'m>>,
    /// For each id, the position in `declared` of the type that it is or has.
    positions: Vec<u32>,
}

impl<'m> Types<'m> {
    pub fn new(module: &'m Module) -> Self {
        let mut types =
            Self { declared: vec![Type::NONE], positions: vec![0; module.bound() as usize] };
        for inst in module.instructions() {
            let Some(id) = inst.result() else { continue };
            let position = match inst.result_type() {
                Some(ty) => types.position(ty.0),
                None if inst.op() != Op::Label && inst.op().is_type() => types.declare(id.0, inst),
                None => continue,
            };
            if let Some(slot) = types.positions.get_mut(id.0 as usize) {
                *slot = position;
            }
        }
        types
    }

    fn declare(&mut self, id: u32, inst: Inst<'m>) -> u32 {
        let (op, operands) = (inst.op(), inst.operands());
        let mut scalar = Type {
            id,
            op,
            operands,
            component: id,
            component_op: op,
            has_null: op.is_type_with_null(),
            has_bool: op == Op::TypeBool,
            is_concrete: matches!(op, Op::TypeInt | Op::TypeFloat | Op::TypePointer),
            ..Type::NONE
        };
        if let (Op::TypeStruct, members) | (Op::TypeArray, [members @ .., _]) = (op, operands) {
            // A member that is not declared yet is a pointer.
            let members = || members.iter().map(|&id| self.named(id)).filter(|ty| ty.id != 0);
            scalar.has_null = members().all(|ty| ty.has_null);
            scalar.has_bool = members().any(|ty| ty.has_bool);
            scalar.has_matrix = members().any(|ty| ty.has_matrix);
            scalar.is_concrete = members().all(|ty| ty.is_concrete);
        }
        let of = |component, lanes| Type { id, op, operands, lanes, ..self.named(component) };
        let ty = match (op, operands) {
            (Op::TypeInt | Op::TypeFloat, &[width, ..]) => Type { width, ..scalar },
            (Op::TypeVector, &[component, lanes]) => of(component, lanes),
            (Op::TypeCooperativeMatrixKHR | Op::TypeVectorIdEXT, &[component, ..]) => {
                Type { has_matrix: op == Op::TypeCooperativeMatrixKHR, ..of(component, 0) }
            }
            _ => scalar,
        };
        self.declared.push(ty);
        self.declared.len() as u32 - 1
    }

    #[inline]
    fn position(&self, id: u32) -> u32 {
        self.positions.get(id as usize).copied().unwrap_or(0)
    }

    /// The type that has this id.
    #[inline]
    pub fn named(&self, id: u32) -> Type<'m> {
        let ty = self.declared[self.position(id) as usize];
        if ty.id == id { ty } else { Type::NONE }
    }

    /// The type of a value.
    #[inline]
    pub fn of(&self, value: u32) -> Type<'m> {
        let ty = self.declared[self.position(value) as usize];
        if ty.id == value { Type::NONE } else { ty }
    }

    /// The type as an error names it: `4 x float32`, `CrossWorkgroup pointer to int8`.
    pub fn describe(&self, ty: Type<'m>) -> String {
        match (ty.storage_class(), ty.pointee()) {
            (Some(class), Some(to)) => {
                format!("{class} pointer to {}", self.describe_flat(self.named(to)))
            }
            (Some(class), None) => format!("{class} pointer"),
            _ => self.describe_flat(ty),
        }
    }

    /// Follows no pointer, because pointers can form a cycle.
    fn describe_flat(&self, ty: Type<'m>) -> String {
        let component = match ty.component_op {
            Op::Nop => return "no value".to_owned(),
            Op::TypeInt => format!("int{}", ty.width),
            Op::TypeFloat => format!("float{}", ty.width),
            op => format!("Op{op}"),
        };
        match ty.op {
            Op::TypeVector => format!("{} x {component}", ty.lanes),
            Op::TypeCooperativeMatrixKHR => format!("a matrix of {component}"),
            _ => component,
        }
    }
}
