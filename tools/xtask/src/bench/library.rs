//! `writeSpirv` and `readSpirv` inside one process, as a driver pays for them. One client runs on
//! Khronos's library and on ours, with the same LLVM.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use super::{Cost, Khronos, Program, Row};
use crate::shell::{DEFAULT_LLVM, cargo, llvm_config, output_of, root, run};

pub struct LibraryRace {
    ours: Program,
    peer: Program,
}

impl LibraryRace {
    pub fn build(khronos: &Khronos, folder: &Path) -> Result<Self> {
        let (prefix, client) = (folder.join("installed"), folder.join("client"));
        run(cargo()
            .args(["xtask", "install", "--dynamic-llvm", "--khronos-headers"])
            .args([&khronos.headers(), Path::new("--prefix"), &prefix])
            // This build would otherwise replace the program that is measured.
            .env("CARGO_TARGET_DIR", folder.join("target")))?;
        let llvm =
            output_of(llvm_config(DEFAULT_LLVM).args(["--cxxflags", "--ldflags", "--libs"]))?;
        run(Command::new("c++")
            .args([&root().join("tools/xtask/src/bench/client.cpp"), Path::new("-o"), &client])
            .args([Path::new("-I"), &khronos.headers(), Path::new("-L"), &prefix.join("lib")])
            .args(["-O1", "-lLLVMSPIRVLib"])
            .args(llvm.split_whitespace()))?;
        Ok(Self {
            ours: khronos.loading(Some(&prefix.join("lib")), &client),
            peer: khronos.loading(None, &client),
        })
    }

    /// Modules that the peer cannot take there and back are left out.
    pub fn both_ways(&self, name: &str, modules: &[PathBuf], rounds: u32) -> Result<Vec<Row>> {
        let mut rows = ["writeSpirv", "readSpirv"].map(|call| Row {
            name: format!("{name}, {call}"),
            inputs: 0,
            ours: Cost::default(),
            peer: Cost::default(),
            back_end: None,
            floor: None,
        });
        for module in modules {
            if seconds(&self.peer, module)?.is_none() {
                continue;
            }
            // The libraries take turns, so that a change in the machine's load touches both alike.
            let mut best = [[f64::INFINITY; 2]; 2];
            for (side, client) in (0..rounds).flat_map(|_| [(0, &self.ours), (1, &self.peer)]) {
                let times = seconds(client, module)?;
                let times =
                    times.with_context(|| format!("a call fails on {}", module.display()))?;
                for (best, time) in best[side].iter_mut().zip(times) {
                    *best = best.min(time);
                }
            }
            let [ours, peer] = best;
            for (row, (ours, peer)) in rows.iter_mut().zip(ours.into_iter().zip(peer)) {
                row.inputs += 1;
                row.ours.seconds += ours;
                row.peer.seconds += peer;
            }
        }
        Ok(rows.into_iter().filter(|row| row.inputs > 0).collect())
    }
}

/// The time of each direction, unless the client fails.
fn seconds(client: &Program, module: &Path) -> Result<Option<Vec<f64>>> {
    let Program(words) = client;
    let run = Command::new(&words[0]).args(&words[1..]).arg(module).output()?;
    if !run.status.success() {
        return Ok(None);
    }
    let times = String::from_utf8(run.stdout)?;
    Ok(Some(times.split_whitespace().map(str::parse).collect::<Result<_, _>>()?))
}
