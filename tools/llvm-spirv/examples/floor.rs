//! The floor of `cargo xtask bench`: what LLVM alone costs, built as the program is.
//!
//! `floor STAGE INPUT -o OUTPUT` stops after the stage `start`, `parse`, `verify` or `write`.

use std::error::Error;
use std::mem::ManuallyDrop;
use std::{env, fs};

use translator::Kind;
use translator::internal::ir;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, stage, input, _, output] = &env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: floor STAGE INPUT -o OUTPUT".into());
    };
    let cx = ManuallyDrop::new(ir::Context::new());
    if stage == "start" {
        return Ok(());
    }
    llvm_spirv::heap::prepare_for(fs::metadata(input)?.len() as usize);
    let bytes = fs::read(input)?;
    let module = ManuallyDrop::new(cx.parse(&bytes, input)?);
    if stage != "parse" {
        module.verify(Kind::InvalidLlvmModule)?;
    }
    if stage == "write" {
        fs::write(output, module.to_bitcode())?;
    }
    Ok(())
}
