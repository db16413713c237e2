//! What a signature can ask of a result or an operand, and how an error says it.

use error::Result;

use super::types::Type;
use super::{Operation, Validator};
use crate::{AccessQualifier, Op, Scope, StorageClass, order};

/// The place of the result in a signature. The operands follow, from 1.
pub const RESULT: usize = 0;

/// A demand on one result or operand. A `usize` is the place of another in the same signature.
#[derive(Clone, Copy)]
pub enum Want {
    /// Also stands for the result of an instruction that has none, and for a literal.
    Any,
    All(&'static [Want]),
    /// A type that is declared by this opcode.
    Is(Op),
    /// A scalar or a vector, whose components are declared by one of these opcodes.
    Of(&'static [Op]),
    Widths(&'static [u32]),
    /// A scalar has one lane.
    Lanes(&'static [u32]),
    /// An integer as wide as an address.
    Size,
    /// A pointer into one of these storage classes, or into any if there are none.
    Pointer(&'static [StorageClass]),
    /// An untyped pointer points to anything.
    PointsTo(&'static Want),
    /// A pipe with one of these access qualifiers.
    Pipe(&'static [AccessQualifier]),
    TypeOf(usize),
    ComponentOf(usize),
    SameComponentAs(usize),
    LanesOf(usize),
    WidthOf(usize),
    OtherWidthThan(usize),
    HalfWidthOf(usize),
    /// What the pointer in that place points to.
    PointeeOf(usize),
    /// The type of both members of the struct in that place.
    BothMembersOf(usize),
    /// A literal that counts the lanes in that place.
    CountOf(usize),
    Constant,
    /// A 32-bit integer, which is one of these scopes if it is constant.
    Scopes(&'static [Scope]),
    /// A 32-bit integer. If it is constant, it has at most one memory order, and none of these.
    SemanticsWithout(u32),
}

use Want::{All, Is, Lanes, Of, TypeOf, Widths};

pub const VOID: Want = Is(Op::TypeVoid);
pub const BOOL: Want = Is(Op::TypeBool);
pub const INT: Want = Is(Op::TypeInt);
pub const FLOAT: Want = Is(Op::TypeFloat);
pub const VECTOR: Want = Is(Op::TypeVector);
pub const SCALAR: Want = Lanes(&[1]);
pub const BOOLS: Want = Of(&[Op::TypeBool]);
pub const INTS: Want = Of(&[Op::TypeInt]);
pub const FLOATS: Want = Of(&[Op::TypeFloat]);
pub const NUMBERS: Want = Of(&[Op::TypeInt, Op::TypeFloat]);
pub const INT32: Want = All(&[INT, Widths(&[32])]);
pub const INT32S: Want = All(&[INTS, Widths(&[32])]);
pub const POINTER: Want = Want::Pointer(&[]);
pub const SAME: Want = TypeOf(RESULT);

/// The bits of `MemorySemantics` that only shaders have: uniform memory, and Vulkan's memory model.
const SHADER_SEMANTICS: u32 = 0xf040;

impl<'m> Validator<'m> {
    /// Checks the result and the operands that are there. The grammar says how many those are.
    pub(super) fn signature(&self, operation: Operation<'m>, wants: &[Want]) -> Result<()> {
        for (place, want) in wants.iter().enumerate().take(operation.operands.len() + 1) {
            self.want(operation, place, want)?;
        }
        Ok(())
    }

    pub(super) fn want(&self, operation: Operation<'m>, place: usize, want: &Want) -> Result<()> {
        let ty = self.type_at(operation, place);
        let word = place.checked_sub(1).and_then(|at| operation.operands.get(at));
        let word = word.copied().unwrap_or(0);
        let Some(unmet) = self.unmet(operation, want, ty, word) else { return Ok(()) };
        let found = match (unmet, self.constant(word)) {
            (Want::CountOf(_), _) => word.to_string(),
            (Want::Scopes(_) | Want::SemanticsWithout(_), Some(value)) if ty.width == 32 => {
                value.to_string()
            }
            _ => self.types.describe(ty),
        };
        Err(super::broken(format_args!("{} must {}, but is {found}", name(place), unmet.phrase())))
    }

    #[inline]
    fn type_at(&self, operation: Operation<'m>, place: usize) -> Type<'m> {
        match place {
            RESULT => operation.result,
            _ => self.types.of(operation.operands.get(place - 1).copied().unwrap_or(0)),
        }
    }

    /// The first part of a want that an operand, which is `word` and has the type `ty`, lacks.
    fn unmet(
        &self,
        operation: Operation<'m>,
        want: &Want,
        ty: Type<'m>,
        word: u32,
    ) -> Option<Want> {
        let at = |place| self.type_at(operation, place);
        let is_int32 = || ty.op == Op::TypeInt && ty.width == 32;
        let holds = match *want {
            Want::Any => true,
            All(parts) => return parts.iter().find_map(|it| self.unmet(operation, it, ty, word)),
            Is(op) => ty.op == op,
            Of(ops) => {
                ops.contains(&ty.component_op)
                    && (ty.op != Op::TypeCooperativeMatrixKHR || takes_matrices(operation.op))
            }
            Widths(widths) => widths.contains(&ty.width),
            Lanes(lanes) => lanes.contains(&ty.lanes),
            Want::Size => ty.op == Op::TypeInt && ty.width == self.address_width,
            Want::Pointer(classes) => {
                // Only a cast takes a vector of pointers.
                let pointer = if operation.op.is_storage_class_cast() {
                    self.types.named(ty.component)
                } else {
                    ty
                };
                let class = pointer.storage_class().map(enclosing_class);
                class.is_some_and(|class| classes.is_empty() || classes.contains(&class))
            }
            Want::PointsTo(pointee) => ty
                .pointee()
                .is_none_or(|to| self.unmet(operation, pointee, self.types.named(to), 0).is_none()),
            Want::Pipe(accesses) => {
                ty.op == Op::TypePipe && accesses.iter().any(|access| ty.operands == [access.0])
            }
            TypeOf(place) => ty == at(place),
            Want::ComponentOf(place) => ty.id == at(place).component,
            Want::SameComponentAs(place) => ty.component == at(place).component,
            Want::LanesOf(place) => ty.lanes == at(place).lanes,
            Want::WidthOf(place) => ty.width == at(place).width,
            Want::OtherWidthThan(place) => ty.component != at(place).component,
            Want::HalfWidthOf(place) => ty.width.checked_mul(2) == Some(at(place).width),
            Want::PointeeOf(place) => at(place).pointee().is_none_or(|to| to == ty.id),
            Want::BothMembersOf(place) => at(place).operands == [ty.id, ty.id],
            Want::CountOf(place) => word == at(place).lanes,
            Want::Constant => self.is_constant(word),
            Want::Scopes(scopes) => {
                let is_listed = |value| scopes.contains(&Scope(value as u32));
                is_int32() && self.constant(word).is_none_or(is_listed)
            }
            Want::SemanticsWithout(orders) => {
                let bits = self.constant(word).unwrap_or(0) as u32;
                is_int32()
                    && (bits & order::ALL).count_ones() <= 1
                    && bits & (orders | SHADER_SEMANTICS) == 0
            }
        };
        (!holds).then_some(*want)
    }
}

/// The two classes of `SPV_INTEL_usm_storage_classes` are parts of `CrossWorkgroup`.
fn enclosing_class(class: StorageClass) -> StorageClass {
    match class {
        StorageClass::DeviceOnlyINTEL | StorageClass::HostOnlyINTEL => StorageClass::CrossWorkgroup,
        _ => class,
    }
}

/// Whether the instruction works on each component of a cooperative matrix, as on a vector.
fn takes_matrices(op: Op) -> bool {
    op.is_conversion()
        || matches!(op, Op::FAdd | Op::FSub | Op::FMul | Op::FDiv | Op::FNegate)
        || matches!(op, Op::IAdd | Op::ISub | Op::IMul | Op::SDiv | Op::UDiv | Op::SNegate)
}

impl Want {
    /// What follows "must" in an error.
    fn phrase(self) -> String {
        let component = |op: &Op| match *op {
            Op::TypeInt => "integer".to_owned(),
            Op::TypeFloat => "float".to_owned(),
            _ => "boolean".to_owned(),
        };
        match self {
            Self::Any => String::new(),
            All(parts) => parts.iter().map(|part| part.phrase()).collect::<Vec<_>>().join(" and "),
            Is(op @ (Op::TypeInt | Op::TypeFloat | Op::TypeBool)) => {
                format!("be a scalar {}", component(&op))
            }
            Is(op) => format!("be an Op{op}"),
            Of([op, ..]) if op.is_pointer_type() => "be a pointer".to_owned(),
            Of(ops) => format!("be a scalar or vector of {}s", either(ops.iter().map(component))),
            Widths(widths) => format!("have components of {} bits", either(widths)),
            Lanes([1]) => "be a scalar".to_owned(),
            Lanes(lanes) => format!("have {} components", either(lanes)),
            Self::Size => "be an integer as wide as an address".to_owned(),
            Self::Pointer([]) => "be a pointer".to_owned(),
            Self::Pointer(classes) => format!("point into {} memory", either(classes)),
            Self::PointsTo(pointee) => format!("point to data that must {}", pointee.phrase()),
            Self::Pipe(accesses) => format!("be a {} pipe", either(accesses)),
            TypeOf(place) => format!("have the type of {}", name(place)),
            Self::ComponentOf(place) => format!("have the type of a component of {}", name(place)),
            Self::SameComponentAs(place) => format!("have components like {}", name(place)),
            Self::LanesOf(place) => format!("have as many components as {}", name(place)),
            Self::WidthOf(place) => format!("have components as wide as {}", name(place)),
            Self::OtherWidthThan(place) => format!("differ in width from {}", name(place)),
            Self::HalfWidthOf(place) => format!("have components half as wide as {}", name(place)),
            Self::PointeeOf(place) => format!("have the type that {} points to", name(place)),
            Self::BothMembersOf(place) => {
                format!("have the type of both members of {}", name(place))
            }
            Self::CountOf(place) => format!("be the number of components of {}", name(place)),
            Self::Constant => "be a constant".to_owned(),
            Self::Scopes(scopes) => format!("be the 32-bit scope {}", either(scopes)),
            Self::SemanticsWithout(_) => {
                "be 32-bit memory semantics of kernels, with one order that suits the instruction"
                    .to_owned()
            }
        }
    }
}

fn name(place: usize) -> String {
    if place == RESULT { "the result".to_owned() } else { format!("operand {place}") }
}

/// `a, b or c`.
fn either(choices: impl IntoIterator<Item = impl ToString>) -> String {
    let mut choices: Vec<String> = choices.into_iter().map(|it| it.to_string()).collect();
    let last = choices.pop().unwrap_or_default();
    if choices.is_empty() { last } else { format!("{} or {last}", choices.join(", ")) }
}
