//! Writes the seeds of each fuzz target to `test/fuzz/corpus/TARGET`.

use std::path::Path;
use std::{fs, io};

fn main() -> io::Result<()> {
    let modules = llvm_spirv_fuzz::modules();
    for target in llvm_spirv_fuzz::TARGETS {
        let corpus = Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus").join(target.name);
        fs::create_dir_all(&corpus)?;
        for (number, seed) in modules.iter().flat_map(target.seeds).enumerate() {
            fs::write(corpus.join(format!("seed-{number}")), seed)?;
        }
    }
    Ok(())
}
