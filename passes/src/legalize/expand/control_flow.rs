//! Branches and loops inside what a rule builds.

use ir::{Block, IntPredicate, Value};

use super::Site;

/// The two halves of a block that was split, and a new, empty block between them.
struct Split<'c> {
    head: Block<'c>,
    body: Block<'c>,
    tail: Block<'c>,
}

impl<'c> Site<'_, 'c> {
    /// Splits the block at the builder, which is left at the end of `head`. Neither `head` nor
    /// `body` has a terminator.
    fn split_block(&self) -> Split<'c> {
        let head = self.anchor.get().block();
        let tail = self.anchor.get().split_block("");
        if let Some(branch) = head.terminator() {
            branch.erase();
        }
        let body = head.function().append_block("");
        body.move_after(head);
        self.go_to_end(head);
        Split { head, body, tail }
    }

    /// Builds code that runs only if `condition` holds. Returns the values that `build` gives
    /// where it has run, and `otherwise` where it has not.
    pub fn if_then<const N: usize>(
        &self,
        condition: Value<'c>,
        otherwise: [Value<'c>; N],
        build: impl FnOnce() -> [Value<'c>; N],
    ) -> [Value<'c>; N] {
        if condition.is_undef() || condition.is_zero() {
            return otherwise;
        }
        if condition.as_int().is_some() {
            return build();
        }
        let Split { head, body, tail } = self.split_block();
        self.branch_if(condition, body, tail);
        self.go_to_end(body);
        let exit = self.branch(tail);
        let outer = self.anchor.replace(exit);
        self.go_before(exit);
        let built = build();
        self.anchor.set(outer);
        self.go_before(outer);
        std::array::from_fn(|index| {
            let phi = self.phi(otherwise[index].ty());
            phi.add_incoming(otherwise[index], head);
            phi.add_incoming(built[index], exit.block());
            phi
        })
    }

    /// Builds a loop of one block, which `skip` bypasses. `step` gives the next state and whether
    /// to go on. The last state is returned, and may be used only if there is no `skip`.
    pub fn do_while<const N: usize>(
        &self,
        skip: Option<Value<'c>>,
        start: [Value<'c>; N],
        step: impl FnOnce([Value<'c>; N]) -> ([Value<'c>; N], Value<'c>),
    ) -> [Value<'c>; N] {
        let Split { head, body, tail } = self.split_block();
        match skip {
            Some(skip) => self.branch_if(skip, tail, body),
            None => self.branch(body),
        };
        self.go_to_end(body);
        let state = start.map(|value| self.phi(value.ty()));
        let (next, goes_on) = step(state);
        self.branch_if(goes_on, body, tail);
        for index in 0..N {
            state[index].add_incoming(start[index], head);
            state[index].add_incoming(next[index], body);
        }
        self.go_before(self.anchor.get());
        next
    }

    /// Builds a loop over the indices below `count`. `skip` bypasses it, and must hold if `count`
    /// is zero.
    pub fn for_each_index(&self, count: Value<'c>, skip: Value<'c>, body: impl FnOnce(Value<'c>)) {
        self.do_while(Some(skip), [count.ty().zero()], |[index]| {
            body(index);
            let next = self.add(index, index.ty().const_int(1));
            ([next], self.icmp(IntPredicate::Ult, next, count))
        });
    }
}
