//! Each pass by itself, from text to text.

mod blocks;
mod enqueue;
mod regularize;

use error::{Kind, Result};
use ir::{Context, Module};

/// The module after a pass, which must leave it valid.
fn after(source: &str, pass: impl FnOnce(&Module<'_>) -> Result<()>) -> Result<String> {
    let (context, source) = (Context::new(), format!("target triple = \"spir64\"\n{source}"));
    let module = context.parse(source.as_bytes(), "test").unwrap();
    pass(&module)?;
    module.verify(Kind::Unverifiable).unwrap();
    Ok(module.to_text())
}

fn after_plain(source: &str, pass: fn(&Module<'_>)) -> String {
    after(source, |module| {
        pass(module);
        Ok(())
    })
    .unwrap()
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "{part}\nis not in\n{text}");
}
