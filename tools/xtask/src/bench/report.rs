//! The benchmark's results as Markdown tables and as a chart.

use anyhow::{Context, Result};

use super::{Cost, Row};

const START: &str = "<!-- cargo xtask bench writes from here -->\n";
const END: &str = "<!-- to here -->\n";

/// The name and the colour of each program, in the order of [`Row::costs`].
const PROGRAMS: [(&str, &str); 4] = [
    ("llvm-spirv", "#0b62d6"),
    ("Floor", "#9aa3ad"),
    ("Khronos llvm-spirv-19", "#d9730d"),
    ("LLVM's back end", "#7a4fb5"),
];

impl Row {
    fn costs(&self) -> [Option<Cost>; 4] {
        [Some(self.ours), Some(self.floor), Some(self.peer), self.back_end]
    }

    fn cells(&self, show: fn(Cost) -> String) -> String {
        let missing = if self.name.ends_with("forward") { "fails" } else { "" };
        self.costs().map(|cost| cost.map_or(missing.into(), show)).join(" | ")
    }
}

fn milliseconds(cost: Cost) -> String {
    format!("{:.*}", usize::from(cost.seconds < 0.1), cost.seconds * 1e3)
}

pub fn tables(rows: &[Row], machine: &str, rounds: u32) -> String {
    let programs = PROGRAMS.map(|(name, _)| name).join(" | ");
    let mut times = format!(
        "| CPU time, ms | Modules | {programs} | Speed-up over Khronos | Times the floor |\n|---|{}\n",
        "--:|".repeat(7)
    );
    let mut memory = format!("| Peak memory, MiB | {programs} |\n|---|{}\n", "--:|".repeat(4));
    for row @ Row { name, inputs, ours, peer, floor, .. } in rows {
        times += &format!(
            "| {name} | {inputs} | {} | {:.1} | {:.1} |\n",
            row.cells(milliseconds),
            peer.seconds / ours.seconds,
            ours.seconds / floor.seconds
        );
        memory += &format!("| {name} | {} |\n", row.cells(|cost| (cost.bytes >> 20).to_string()));
    }
    format!("{times}\n{memory}\nMeasured on {machine}; the best of {rounds} runs of each module.\n")
}

/// The page, with `text` in place of the earlier results.
pub fn splice(page: &str, text: &str) -> Result<String> {
    let parts =
        page.split_once(START).and_then(|(head, rest)| Some((head, rest.split_once(END)?.1)));
    let (head, tail) = parts.with_context(|| format!("the page lacks the lines\n{START}{END}"))?;
    Ok(format!("{head}{START}\n{text}\n{END}{tail}"))
}

/// A group of bars for each row, scaled to the peer's. A longer bar fades out at the edge.
pub fn chart(rows: &[Row]) -> String {
    const LEFT: f64 = 190.0;
    const PEER_WIDTH: f64 = 400.0;
    const MAX_WIDTH: f64 = 470.0;
    let mut body = String::from(
        "<text x='12' y='22' font-weight='bold'>CPU time, relative to Khronos llvm-spirv-19 \
         (shorter is faster)</text>\n",
    );
    let mut x = 12;
    for (name, colour) in PROGRAMS {
        body += &format!("<rect x='{x}' y='36' width='11' height='11' fill='{colour}'/>");
        body += &format!("<text x='{}' y='46'>{name}</text>\n", x + 16);
        x += 40 + 7 * name.len();
    }
    let mut y = 66;
    for row in rows {
        body += &format!(
            "<text x='{}' y='{}' text-anchor='end'>{}</text>\n",
            LEFT - 8.0,
            y + 10,
            row.name
        );
        for (cost, (_, colour)) in row.costs().into_iter().zip(PROGRAMS) {
            let Some(cost) = cost else { continue };
            let whole = PEER_WIDTH * cost.seconds / row.peer.seconds;
            let width = whole.min(MAX_WIDTH);
            let end = LEFT + whole.min(MAX_WIDTH);
            body += &format!(
                "<rect x='{LEFT}' y='{y}' width='{width:.1}' height='11' fill='{colour}'/>"
            );
            if whole > MAX_WIDTH {
                body += &format!(
                    "<rect x='{}' y='{y}' width='50' height='11' fill='url(#fade)'/>",
                    end - 50.0
                );
            }
            let label = milliseconds(cost);
            body += &format!(
                "<text x='{:.1}' y='{}' font-size='11'>{label} ms</text>\n",
                end + 5.0,
                y + 10
            );
            y += 13;
        }
        y += 12;
    }
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='740' height='{y}' font-family='sans-serif' \
         font-size='13'>\n<linearGradient id='fade'><stop stop-color='white' stop-opacity='0'/>\
         <stop offset='1' stop-color='white'/></linearGradient>\n\
         <rect width='100%' height='100%' fill='white'/>\n{body}</svg>\n"
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_row_gives_its_ratios_and_replaces_the_earlier_results() {
        let cost = |seconds| Cost { seconds, bytes: 3 << 20 };
        let ours = cost(0.03);
        let peer = cost(0.24);
        let floor = cost(0.02);
        let row = Row { name: "A, forward".into(), inputs: 2, ours, peer, back_end: None, floor };
        let page = format!("before\n{START}old\n{END}after\n");
        let page = splice(&page, &tables(&[row], "a CPU", 3)).unwrap();
        assert!(
            page.contains("| A, forward | 2 | 30.0 | 20.0 | 240 | fails | 8.0 | 1.5 |\n"),
            "{page}"
        );
        assert!(page.starts_with("before\n") && page.ends_with("after\n") && !page.contains("old"));
    }
}
