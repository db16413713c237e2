//! The benchmark's results as Markdown tables.

use anyhow::{Context, Result};

use super::{Cost, Row};

const START: &str = "<!-- cargo xtask bench writes from here -->\n";
const END: &str = "<!-- to here -->\n";

/// In the order of [`Row::cells`].
const PROGRAMS: &str = "llvm-spirv | Floor | Khronos | LLVM's back end";

impl Row {
    pub fn speed_up(&self) -> f64 {
        self.peer.seconds / self.ours.seconds
    }

    fn cells(&self, show: fn(Cost) -> String) -> String {
        let missing = if self.name.ends_with("forward") { "fails" } else { "" };
        let costs = [Some(self.ours), self.floor, Some(self.peer), self.back_end];
        costs.map(|cost| cost.map_or(missing.into(), show)).join(" | ")
    }
}

fn milliseconds(cost: Cost) -> String {
    format!("{:.*}", usize::from(cost.seconds < 0.1), cost.seconds * 1e3)
}

pub fn tables(rows: &[Row], machine: &str, rounds: u32) -> String {
    let rule = |columns| format!("|---|{}\n", "--:|".repeat(columns));
    let mut calls = format!(
        "| CPU time of library calls, ms | Modules | llvm-spirv | Khronos | Speed-up |\n{}",
        rule(4)
    );
    let mut times = format!(
        "| CPU time of programs, ms | Modules | {PROGRAMS} | Speed-up | Times the floor |\n{}",
        rule(7)
    );
    let mut memory = format!("| Peak memory, MiB | {PROGRAMS} |\n{}", rule(4));
    for row @ Row { name, inputs, ours, peer, floor, .. } in rows {
        let speed_up = row.speed_up();
        let Some(floor) = floor else {
            let [ours, peer] = [*ours, *peer].map(milliseconds);
            calls += &format!("| {name} | {inputs} | {ours} | {peer} | {speed_up:.1} |\n");
            continue;
        };
        let (cells, floors) = (row.cells(milliseconds), ours.seconds / floor.seconds);
        times += &format!("| {name} | {inputs} | {cells} | {speed_up:.1} | {floors:.1} |\n");
        memory += &format!("| {name} | {} |\n", row.cells(|cost| (cost.bytes >> 20).to_string()));
    }
    format!(
        "{calls}\n{times}\n{memory}\nMeasured on {machine}; the best of {rounds} runs of each \
         module.\n"
    )
}

/// The page, with `text` in place of the earlier results.
pub fn splice(page: &str, text: &str) -> Result<String> {
    let parts =
        page.split_once(START).and_then(|(head, rest)| Some((head, rest.split_once(END)?.1)));
    let (head, tail) = parts.with_context(|| format!("the page lacks the lines\n{START}{END}"))?;
    Ok(format!("{head}{START}\n{text}\n{END}{tail}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_row_gives_its_ratios_and_replaces_the_earlier_results() {
        let cost = |seconds| Cost { seconds, bytes: 3 << 20 };
        let ours = cost(0.03);
        let peer = cost(0.24);
        let floor = Some(cost(0.02));
        let row = Row { name: "A, forward".into(), inputs: 2, ours, peer, back_end: None, floor };
        let call = Row { name: "A, readSpirv".into(), floor: None, ..row };
        let page = format!("before\n{START}old\n{END}after\n");
        let rows = [call, row];
        assert!(super::super::chart::draw(&rows).unwrap().contains("A, readSpirv"));
        let page = splice(&page, &tables(&rows, "a CPU", 3)).unwrap();
        assert!(page.contains("| A, readSpirv | 2 | 30.0 | 240 | 8.0 |\n"), "{page}");
        assert!(
            page.contains("| A, forward | 2 | 30.0 | 20.0 | 240 | fails | 8.0 | 1.5 |\n"),
            "{page}"
        );
        assert!(page.starts_with("before\n") && page.ends_with("after\n") && !page.contains("old"));
    }
}
