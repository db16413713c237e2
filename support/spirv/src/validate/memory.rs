//! Variables, access chains, and the rules that depend on storage classes.

use error::Result;

use super::types::Type;
use super::wants::{INT, POINTER, RESULT};
use super::{Operation, Validator, limits};
use crate::{Inst, Op, OperandKind, StorageClass, memory_access};

impl<'m> Validator<'m> {
    pub(super) fn variable(&self, inst: Inst<'m>) -> Result<()> {
        let pointer = self.result_type(inst);
        let (class, data, initializer) = match (inst.op(), inst.operands()) {
            (Op::Variable, [class, rest @ ..]) => (*class, pointer.pointee(), rest.first()),
            (_, [class, rest @ ..]) => (*class, rest.first().copied(), rest.get(1)),
            _ => return Ok(()),
        };
        let class = StorageClass(class);
        ensure!(pointer.storage_class() == Some(class), "its type must point into {class} memory");
        ensure!(class != StorageClass::Generic, "a variable cannot be in Generic memory");
        ensure!(
            (class == StorageClass::Function) == self.function.is_some(),
            "the variables in functions, and no others, must be in Function memory"
        );
        let id = inst.result().map_or(0, |id| id.0);
        let held = self.types.named(data.unwrap_or(0));
        let is_private = matches!(class, StorageClass::Function | StorageClass::Private);
        ensure!(is_private || !held.has_matrix, "a cooperative matrix cannot be in {class} memory");
        let has_layout = class == StorageClass::CodeSectionINTEL
            || class == StorageClass::Input && !self.annotations.is_builtin(id);
        ensure!(!(has_layout && held.has_bool), "a boolean cannot be in {class} memory");
        let Some(&initializer) = initializer else { return Ok(()) };
        ensure!(class != StorageClass::Input, "a variable in Input memory has no initialiser");
        ensure!(!self.annotations.is_imported(id), "an imported variable has no initialiser");
        ensure!(
            self.is_constant(initializer)
                || matches!(self.op_of(initializer), Op::Variable | Op::UntypedVariableKHR),
            "the initialiser must be a constant or a global variable"
        );
        ensure!(
            data == Some(self.types.of(initializer).id),
            "the initialiser must have the variable's type"
        );
        Ok(())
    }

    #[inline]
    pub(super) fn memory(&self, operation: Operation<'m>) -> Result<()> {
        let Operation { op, result, operands } = operation;
        let ty = |&value: &u32| self.types.of(value);
        if matches!(op, Op::PredicatedLoadINTEL | Op::PredicatedStoreINTEL) {
            return predicated_operands(operands.get(3..).unwrap_or_default());
        }
        match (op, operands) {
            (Op::Load, [_, access @ ..]) => memory_operands(access),
            (Op::Store, [pointer, _, access @ ..]) => {
                let class = ty(pointer).storage_class();
                if let Some(class @ (StorageClass::UniformConstant | StorageClass::Input)) = class {
                    ensure!(false, "it writes to {class} memory, which is read-only");
                }
                memory_operands(access)
            }
            (Op::CopyMemory, [target, source, access @ ..]) => {
                let (to, from) = (ty(target).pointee(), ty(source).pointee());
                ensure!(to.or(from).is_some(), "one of the pointers must be typed");
                ensure!(agree(to, from), "both operands must point to the same type");
                memory_operands(access)
            }
            (Op::UntypedArrayLengthKHR, _) => {
                Err(super::broken(format_args!("a kernel has no arrays without a length")))
            }
            (Op::CopyMemorySized, [_, _, size, access @ ..]) => {
                ensure!(self.constant(*size) != Some(0), "the size cannot be a constant zero");
                memory_operands(access)
            }
            (Op::PtrEqual | Op::PtrNotEqual, [left, right]) => {
                let (left, right) = (ty(left), ty(right));
                ensure!(
                    left.storage_class() == right.storage_class()
                        && agree(left.pointee(), right.pointee()),
                    "both pointers must have the same type"
                );
                Ok(())
            }
            (Op::GroupAsyncCopy, [_, target, source, ..]) => {
                let (target, source) = (ty(target), ty(source));
                ensure!(
                    target.pointee() == source.pointee(),
                    "both pointers must have one pointee"
                );
                ensure!(
                    target.storage_class() != source.storage_class(),
                    "it must copy between Workgroup and CrossWorkgroup memory"
                );
                Ok(())
            }
            (
                Op::PtrCastToGeneric | Op::GenericCastToPtr | Op::GenericCastToPtrExplicit,
                [from, to @ ..],
            ) => {
                ensure!(
                    result.pointee() == ty(from).pointee(),
                    "the operand and the result must point to the same type"
                );
                ensure!(
                    to.iter().all(|&class| result.storage_class() == Some(StorageClass(class))),
                    "the result must point into the storage class that operand 2 names"
                );
                Ok(())
            }
            // `SPV_INTEL_masked_gather_scatter` allows chains on vectors of pointers.
            _ if result.op == Op::TypeVector
                && result.component_op.is_pointer_type()
                && (op.is_access_chain() || op.is_untyped_access_chain()) =>
            {
                Ok(())
            }
            (_, [base, ..]) if op.is_access_chain() => {
                let Some(data) = ty(base).pointee() else {
                    return Err(super::broken(format_args!("the base must be a typed pointer")));
                };
                self.access_chain(operation, 1, self.types.named(data))
            }
            (_, [data, ..]) if op.is_untyped_access_chain() => {
                self.access_chain(operation, 2, self.types.named(*data))
            }
            _ => Ok(()),
        }
    }

    /// `base` is the place of the pointer, which points to `data`.
    fn access_chain(&self, chain: Operation<'m>, base: usize, mut data: Type<'m>) -> Result<()> {
        self.want(chain, RESULT, &POINTER)?;
        self.want(chain, base, &POINTER)?;
        ensure!(
            chain.result.storage_class() == self.types.of(chain.operands[base - 1]).storage_class(),
            "the result must have the storage class of the base"
        );
        let has_element = !matches!(chain.op, Op::AccessChain | Op::InBoundsAccessChain)
            && !matches!(chain.op, Op::UntypedAccessChainKHR | Op::UntypedInBoundsAccessChainKHR);
        let indexes = chain.operands.get(base + usize::from(has_element)..).unwrap_or_default();
        limits::indexes(indexes.len())?;
        for place in base + 1..=chain.operands.len() {
            self.want(chain, place, &INT)?;
        }
        for &index in indexes {
            let position = if data.op == Op::TypeStruct { self.constant(index) } else { Some(0) };
            ensure!(position.is_some(), "an index into a struct must be a constant");
            data = self.member(data, position.unwrap_or(0))?;
        }
        ensure!(
            agree(chain.result.pointee(), Some(data.id)),
            "the result must point to {}, which the indexes select",
            self.types.describe(data)
        );
        Ok(())
    }
}

/// Whether two pointees are the same, or one of the pointers is untyped.
fn agree(one: Option<u32>, other: Option<u32>) -> bool {
    one.zip(other).is_none_or(|(one, other)| one == other)
}

/// The grammar has plain literals where a predicated access has its memory operands.
fn predicated_operands(words: &[u32]) -> Result<()> {
    let Some((mask, parameters)) = words.split_first() else { return Ok(()) };
    ensure!(
        mask & !(memory_access::ALIGNED | memory_access::NONTEMPORAL) == 0
            && parameters.len() == usize::from(mask & memory_access::ALIGNED != 0),
        "its memory operands can only be Nontemporal, and Aligned with a number"
    );
    memory_operands(words)
}

/// Checks the masks of an access, each with its parameters.
#[inline]
fn memory_operands(mut words: &[u32]) -> Result<()> {
    while let [mask, parameters @ ..] = words {
        if mask & memory_access::ALIGNED != 0 {
            let bytes = parameters.first().copied().unwrap_or(0);
            ensure!(
                bytes.is_power_of_two(),
                "the alignment must be a power of two, but is {bytes}"
            );
        }
        let count = match *mask {
            memory_access::ALIGNED => 1,
            _ => OperandKind::MemoryAccess.parameters(*mask).count(),
        };
        words = parameters.get(count..).unwrap_or_default();
    }
    Ok(())
}
