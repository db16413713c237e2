//! Types whose pointers know what they point to, and the unification that fills in unknowns.

use ir::{Cx, Type, TypeKind, space};
use rustc_hash::FxHashMap;

/// Pointers to pointers nest this deep; below, they point to bytes.
const MAX_DEPTH: u8 = 32;
/// The parts of a type that are searched for the unknown that it is to replace.
const MAX_SEARCH: usize = 512;

/// A type in an [`Arena`]. Settled types are equal exactly if they are the same type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Ty(u32);

impl Ty {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shape<'c> {
    Unknown,
    /// A pointer into this address space, or in old IR a handle.
    UnknownPointer(u32),
    /// An unknown that has been solved.
    Same(Ty),
    /// A type with nothing to infer. Any pointer in it points to bytes, so none is recursive.
    Plain(Type<'c>),
    /// With `typed`, it keeps its pointee under `SPV_KHR_untyped_pointers`.
    Pointer {
        space: u32,
        to: Ty,
        typed: bool,
    },
    Array(u64, Ty),
    Vector(u32, Ty),
    /// An entry of [`Arena::signature`].
    Function(u32),
}

struct Node<'c> {
    shape: Shape<'c>,
    settled: Option<Ty>,
    depth: u8,
}

/// Which address spaces have a storage class of their own.
#[derive(Clone, Copy)]
pub struct Spaces {
    pub usm: bool,
    pub code: bool,
}

pub struct Arena<'c> {
    cx: Cx<'c>,
    spaces: Spaces,
    nodes: Vec<Node<'c>>,
    interned: FxHashMap<Shape<'c>, Ty>,
    fixed: FxHashMap<Type<'c>, Ty>,
    /// The pointer fields of structs that stand for handles.
    handle_fields: FxHashMap<(Type<'c>, u64), Ty>,
    signatures: Vec<Vec<Ty>>,
    functions: FxHashMap<Vec<Ty>, Ty>,
}

impl<'c> Arena<'c> {
    pub fn new(cx: Cx<'c>, spaces: Spaces) -> Self {
        Self {
            cx,
            spaces,
            nodes: Vec::new(),
            interned: FxHashMap::default(),
            fixed: FxHashMap::default(),
            handle_fields: FxHashMap::default(),
            signatures: Vec::new(),
            functions: FxHashMap::default(),
        }
    }

    pub fn shape(&self, ty: Ty) -> Shape<'c> {
        self.nodes[ty.index()].shape
    }

    /// The result and then the parameters.
    pub fn signature(&self, function: Ty) -> &[Ty] {
        match self.shape(function) {
            Shape::Function(entry) => &self.signatures[entry as usize],
            _ => &[],
        }
    }

    fn push(&mut self, shape: Shape<'c>) -> Ty {
        self.nodes.push(Node { shape, settled: None, depth: 0 });
        Ty(self.nodes.len() as u32 - 1)
    }

    pub fn make(&mut self, shape: Shape<'c>) -> Ty {
        if let Some(&known) = self.interned.get(&shape) {
            return known;
        }
        let new = self.push(shape);
        self.interned.insert(shape, new);
        new
    }

    pub fn unknown(&mut self) -> Ty {
        self.push(Shape::Unknown)
    }

    pub fn byte(&mut self) -> Ty {
        self.fixed(self.cx.i8())
    }

    /// The address space that stands in for this one.
    pub fn space(&self, space: u32) -> u32 {
        match space {
            space::DEVICE | space::HOST if !self.spaces.usm => space::GLOBAL,
            space::CODE if !self.spaces.code => space::PRIVATE,
            _ => space,
        }
    }

    pub fn pointer(&mut self, space: u32, to: Ty) -> Ty {
        self.make(Shape::Pointer { space: self.space(space), to, typed: false })
    }

    /// The pointer, or vector of pointers, that has the form of `like` and points to `to`.
    pub fn pointer_like(&mut self, like: Type<'c>, to: Ty) -> Ty {
        let pointer = self.pointer(like.space().unwrap_or_default(), to);
        like.lanes().map_or(pointer, |lanes| self.make(Shape::Vector(lanes, pointer)))
    }

    /// The pointer that keeps its pointee under `SPV_KHR_untyped_pointers`.
    pub fn typed(&mut self, pointer: Ty) -> Ty {
        match self.shape(pointer) {
            Shape::Pointer { space, to, .. } => {
                self.make(Shape::Pointer { space, to, typed: true })
            }
            _ => pointer,
        }
    }

    pub fn function(&mut self, signature: Vec<Ty>) -> Ty {
        if let Some(&known) = self.functions.get(&signature) {
            return known;
        }
        let new = self.push(Shape::Function(self.signatures.len() as u32));
        self.signatures.push(signature.clone());
        self.functions.insert(signature, new);
        new
    }

    /// The type whose pointers all point to bytes.
    #[inline]
    pub fn fixed(&mut self, ty: Type<'c>) -> Ty {
        match self.fixed.get(&ty) {
            Some(&known) => known,
            None => self.new_fixed(ty),
        }
    }

    fn new_fixed(&mut self, ty: Type<'c>) -> Ty {
        let new = self.around_pointer(ty, |arena, pointer| {
            let byte = arena.byte();
            arena.pointer_like(pointer, byte)
        });
        let new = new.unwrap_or_else(|| self.make(Shape::Plain(ty)));
        self.fixed.insert(ty, new);
        new
    }

    /// The type with a new unknown for its pointers, unless they are in a struct.
    pub fn open(&mut self, ty: Type<'c>) -> Ty {
        let open = self.around_pointer(ty, |arena, pointer| match pointer.space() {
            Some(space) if pointer.is_pointer() => {
                arena.push(Shape::UnknownPointer(arena.space(space)))
            }
            _ => {
                let to = arena.unknown();
                arena.pointer_like(pointer, to)
            }
        });
        open.unwrap_or_else(|| self.fixed(ty))
    }

    /// Rebuilds a pointer, or arrays of one, around what `inner` makes of the pointer.
    fn around_pointer(
        &mut self,
        mut ty: Type<'c>,
        inner: impl FnOnce(&mut Self, Type<'c>) -> Ty,
    ) -> Option<Ty> {
        let mut lengths = smallvec::SmallVec::<[u64; 4]>::new();
        while ty.kind() == TypeKind::Array && lengths.len() < MAX_DEPTH.into() {
            lengths.push(ty.len());
            ty = ty.element();
        }
        ty.space()?;
        let inner = inner(self, ty);
        Some(lengths.into_iter().rfold(inner, |ty, length| self.make(Shape::Array(length, ty))))
    }

    /// The type of a field, or of any element.
    pub fn member(&mut self, ty: Ty, index: u64) -> Ty {
        match self.shape(ty) {
            Shape::Array(_, element) | Shape::Vector(_, element) => element,
            Shape::Plain(plain) => match self.handle_fields.get(&(plain, index)) {
                Some(&handle) => handle,
                None => plain.member(index).map_or(ty, |member| self.fixed(member)),
            },
            _ => ty,
        }
    }

    /// Gives a pointer field the type of a handle. It must come before any use of the struct.
    pub fn hold_handle(&mut self, structure: Type<'c>, field: u64, handle: Type<'c>) {
        let handle = self.fixed(handle);
        self.handle_fields.insert((structure, field), handle);
    }

    /// What a pointer, or each of a vector of them, points to.
    #[inline]
    pub fn pointee(&self, ty: Ty) -> Option<Ty> {
        let scalar = if let Shape::Vector(_, lane) = self.shape(ty) { lane } else { ty };
        if let Shape::Pointer { to, .. } = self.shape(scalar) { Some(to) } else { None }
    }

    /// The type, if it is an image, a sampler, an event or the like.
    pub fn handle(&self, ty: Ty) -> Option<Type<'c>> {
        match self.shape(ty) {
            Shape::Plain(plain) if plain.kind() == TypeKind::Target => Some(plain),
            _ => None,
        }
    }

    /// The type that a solved unknown stands for. The search shortens the path behind it.
    pub fn find(&mut self, mut ty: Ty) -> Ty {
        while let Shape::Same(next) = self.shape(ty) {
            if let Shape::Same(after) = self.shape(next) {
                self.nodes[ty.index()].shape = Shape::Same(after);
            }
            ty = next;
        }
        ty
    }

    /// Makes two types equal, as far as their unknowns allow.
    pub fn unify(&mut self, left: Ty, right: Ty) {
        self.unify_within(left, right, &mut { MAX_SEARCH });
    }

    fn unify_within(&mut self, left: Ty, right: Ty, budget: &mut usize) {
        let left = self.find(left);
        let right = self.find(right);
        if left == right || *budget == 0 {
            return;
        }
        *budget -= 1;
        match (self.shape(left), self.shape(right)) {
            (Shape::Unknown, _) => self.solve(left, right),
            (_, Shape::Unknown) => self.solve(right, left),
            (Shape::UnknownPointer(space), _) if self.fits(right, space) => self.solve(left, right),
            (_, Shape::UnknownPointer(space)) if self.fits(left, space) => self.solve(right, left),
            (Shape::Pointer { space: a, to: x, .. }, Shape::Pointer { space: b, to: y, .. })
            | (Shape::Vector(a, x), Shape::Vector(b, y))
                if a == b =>
            {
                self.unify_within(x, y, budget)
            }
            (Shape::Array(a, x), Shape::Array(b, y)) if a == b => self.unify_within(x, y, budget),
            (Shape::Function(_), Shape::Function(_)) => {
                let left = self.signature(left).to_vec();
                let right = self.signature(right).to_vec();
                for (x, y) in left.into_iter().zip(right) {
                    self.unify_within(x, y, budget);
                }
            }
            _ => {}
        }
    }

    /// Whether an LLVM pointer into this address space can have the type.
    pub fn fits(&self, ty: Ty, wanted: u32) -> bool {
        match self.shape(ty) {
            Shape::UnknownPointer(space) | Shape::Pointer { space, .. } => {
                space == self.space(wanted)
            }
            _ => self.handle(ty).is_some(),
        }
    }

    fn solve(&mut self, unknown: Ty, solution: Ty) {
        if !self.may_contain(solution, unknown, &mut { MAX_SEARCH }) {
            self.nodes[unknown.index()].shape = Shape::Same(solution);
        }
    }

    fn may_contain(&mut self, ty: Ty, part: Ty, budget: &mut usize) -> bool {
        let ty = self.find(ty);
        if ty == part || *budget == 0 {
            return true;
        }
        *budget -= 1;
        match self.shape(ty) {
            Shape::Pointer { to, .. } | Shape::Array(_, to) | Shape::Vector(_, to) => {
                self.may_contain(to, part, budget)
            }
            Shape::Function(_) => {
                self.signature(ty).to_vec().into_iter().any(|ty| self.may_contain(ty, part, budget))
            }
            _ => false,
        }
    }

    /// The type with bytes for what is still unknown. Nothing may be unified afterwards.
    #[inline]
    pub fn settle(&mut self, ty: Ty) -> Ty {
        self.nodes[ty.index()].settled.unwrap_or_else(|| self.settle_below(ty, 0))
    }

    fn settle_below(&mut self, ty: Ty, above: u8) -> Ty {
        let root = self.find(ty);
        if let Some(settled) = self.nodes[root.index()].settled {
            self.nodes[ty.index()].settled = Some(settled);
            return settled;
        }
        let byte = self.byte();
        let mut depth = 0;
        let mut inner = |arena: &mut Self, ty| {
            let settled = arena.settle_below(ty, above.saturating_add(1));
            depth = depth.max(arena.nodes[settled.index()].depth.saturating_add(1));
            (settled, depth)
        };
        let settled = match self.shape(root) {
            Shape::Unknown => byte,
            Shape::UnknownPointer(space) => self.pointer(space, byte),
            Shape::Pointer { space, to, typed } => {
                let to = (above < MAX_DEPTH).then(|| inner(self, to));
                let to = to.filter(|&(_, depth)| depth <= MAX_DEPTH).map_or(byte, |(to, _)| to);
                self.make(Shape::Pointer { space, to, typed })
            }
            Shape::Array(length, element) => {
                let (element, _) = inner(self, element);
                self.make(Shape::Array(length, element))
            }
            Shape::Vector(lanes, lane) => {
                let (lane, _) = inner(self, lane);
                self.make(Shape::Vector(lanes, lane))
            }
            Shape::Function(_) => {
                let parts = self.signature(root).to_vec();
                let parts = parts.into_iter().map(|part| inner(self, part).0).collect();
                self.function(parts)
            }
            Shape::Plain(_) | Shape::Same(_) => root,
        };
        if self.pointee(settled) != Some(byte) {
            self.nodes[settled.index()].depth = depth;
        }
        for alias in [ty, root, settled] {
            self.nodes[alias.index()].settled = Some(settled);
        }
        settled
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn arena(context: &ir::Context) -> Arena<'_> {
        Arena::new(context.cx(), Spaces { usm: false, code: false })
    }

    #[test]
    fn the_first_use_wins() {
        let context = ir::Context::new();
        let cx = context.cx();
        let mut arena = arena(&context);
        let value = arena.open(cx.pointer(1));
        let [first, second] = [cx.float(), cx.i32()].map(|to| {
            let to = arena.fixed(to);
            arena.pointer(1, to)
        });
        arena.unify(value, first);
        arena.unify(value, second);
        assert_eq!(arena.settle(value), first);
    }

    #[test]
    fn a_pointer_to_itself_points_to_bytes() {
        let context = ir::Context::new();
        let cx = context.cx();
        let mut arena = arena(&context);
        let value = arena.open(cx.pointer(0));
        let outer = arena.pointer(0, value);
        arena.unify(value, outer);
        assert_eq!(arena.settle(value), arena.fixed(cx.pointer(0)));
    }

    #[test]
    fn a_long_chain_of_pointers_is_cut() {
        let context = ir::Context::new();
        let cx = context.cx();
        let mut arena = arena(&context);
        let links: Vec<_> = (0..100_000).map(|_| arena.open(cx.pointer(0))).collect();
        for pair in links.windows(2) {
            let pointer = arena.pointer(0, pair[1]);
            arena.unify(pair[0], pointer);
        }
        for &link in links.iter().rev() {
            let settled = arena.settle(link);
            let depth = std::iter::successors(Some(settled), |&ty| arena.pointee(ty)).count();
            assert!(depth <= usize::from(MAX_DEPTH) + 2);
        }
    }
}
