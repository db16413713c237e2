//! The chores and the cargo features of version 0.1.0 stay.

use std::process::Command;

const BUILD_FLAGS: &str = "--llvm --dynamic-llvm --profile --target";

fn output_of(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn each_chore_keeps_its_flags() {
    let chores = [
        ("lit", "--tool".to_owned()),
        ("campaign", "--tool".to_owned()),
        ("bench", "--tool --peer --rounds --no-docs".to_owned()),
        ("install", format!("{BUILD_FLAGS} --prefix --libdir --destdir")),
        ("package", format!("{BUILD_FLAGS} --maintainer --no-source")),
    ];
    for (chore, flags) in chores {
        let help = output_of(Command::new(env!("CARGO_BIN_EXE_xtask")).args([chore, "--help"]));
        for flag in flags.split(' ') {
            assert!(help.split_whitespace().any(|word| word == flag), "{chore} has lost {flag}");
        }
    }
}

#[test]
fn each_package_keeps_its_features() {
    for package in ["llvm-spirv", "llvm-spirv-c", "llvm-spirv-translator"] {
        // Cargo refuses a feature that the package lacks, and prints those that are on.
        let features = output_of(
            Command::new(env!("CARGO"))
                .args(["tree", "--depth=0", "--format={f}", "--package", package])
                .args(["--edges=normal", "--features=llvm19,dynamic-llvm"]),
        );
        let features: Vec<&str> = features.trim().split(',').collect();
        for feature in ["default", "dynamic-llvm", "llvm19", "llvm22"] {
            assert!(features.contains(&feature), "{package} has lost {feature}");
        }
    }
}
