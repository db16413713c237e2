//! Expanding an instruction once, in a helper function that each of its kind then calls.

use ir::{Builder, Function, Linkage, Type, Value};

use super::{Rule, Site};

impl<'c> Site<'_, 'c> {
    /// The full name of the intrinsic, with `_` for each dot: `llvm_bswap_i32`.
    pub fn helper_name(&self) -> String {
        self.instruction.callee().name().replace('.', "_")
    }

    /// Calls a helper such as `spirv.llvm_bswap_i32`, which the reverse direction turns back into
    /// the intrinsic.
    ///
    /// Compatibility: the Khronos tests bswap.ll, fshl.ll and fshr.ll look for the names.
    pub(super) fn outline_reversibly(&self, suffix: &str, rule: Rule) -> Value<'c> {
        self.outline(&format!("spirv.{}{suffix}", self.helper_name()), rule)
    }

    /// Calls a helper that does what the instruction does. The first time, `rule` builds its body.
    pub(super) fn outline(&self, name: &str, rule: Rule) -> Value<'c> {
        let inputs = self.inputs();
        let params: Vec<_> = inputs.iter().map(|input| input.ty()).collect();
        let signature = self.ty().function(&params, false);
        // A function of the input is never taken for a helper: it may do anything, whatever its name.
        let key = (name.to_owned(), signature);
        let known = self.pending.helpers_by_name.borrow().get(&key).copied();
        let helper = known.unwrap_or_else(|| self.define_helper(name, signature, rule));
        self.pending.helpers_by_name.borrow_mut().insert(key, helper);
        self.call(helper, &inputs).copy_attachments(self.instruction)
    }

    /// Makes a function that holds a copy of the instruction, and applies `rule` to the copy.
    fn define_helper(&self, name: &str, signature: Type<'c>, rule: Rule) -> Function<'c> {
        let helper = self.module.add_function(name, signature);
        // Another module may hold the same helper, and the two must link.
        helper.set_linkage(Linkage::Internal);
        let builder = Builder::new(self.cx());
        builder.go_to_end(helper.append_block("entry"));
        let has_result = !self.ty().is_void();
        let ret = builder.ret(has_result.then(|| self.ty().poison()));
        let params: Vec<_> = helper.params().collect();
        let copy = self.at(ret).copy_of(self.instruction, self.ty(), &params);
        if has_result {
            ret.set_operand(0, copy);
        }
        self.at(copy).apply(rule);
        self.pending.helpers.borrow_mut().push(helper);
        helper
    }
}
