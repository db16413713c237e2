//! Listings, and how two of them differ.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use similar::TextDiff;

/// A program as sections of lines, by title.
pub type Listing = BTreeMap<String, Vec<Line>>;

/// One statement about a program.
#[derive(Clone, Debug, Default)]
pub struct Line {
    /// What must stay exactly as it is.
    pub text: String,
    /// What an optimiser may assume. Losing a promise is harmless, and gaining one is not.
    pub promises: Vec<String>,
}

impl From<String> for Line {
    fn from(text: String) -> Self {
        Self { text, promises: Vec::new() }
    }
}

/// A part of a program that means something else after the round trip.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Difference {
    /// A function or a variable as `@name`, or a description of another part of the module.
    pub place: String,
    /// The hunks of a unified diff of its canonical forms.
    pub diff: String,
}

impl Difference {
    /// The statements that a place has lost and gained, if there are any.
    pub(super) fn of_statements<'s>(
        place: String,
        lost: impl Iterator<Item = &'s String>,
        gained: impl Iterator<Item = &'s String>,
    ) -> Option<Self> {
        let lost: String = lost.map(|statement| format!("{statement}\n")).collect();
        let gained: String = gained.map(|statement| format!("gains {statement}\n")).collect();
        (lost != gained).then(|| Self { diff: hunks(&place, &lost, &gained), place })
    }
}

/// After this long the search for the shortest diff settles for a longer one.
const DIFF_TIMEOUT: Duration = Duration::from_secs(1);

pub fn differences(before: &Listing, after: &Listing) -> Vec<Difference> {
    let places: BTreeSet<_> = before.keys().chain(after.keys()).collect();
    let difference = |place: &String| {
        let [old, new] = [before, after].map(|side| side.get(place).map_or(&[][..], Vec::as_slice));
        let old_text: String = old.iter().flat_map(|line| [&line.text, "\n"]).collect();
        let new_text = with_gained_promises(old, new);
        (old_text != new_text)
            .then(|| Difference { place: place.clone(), diff: hunks(place, &old_text, &new_text) })
    };
    places.into_iter().filter_map(difference).collect()
}

/// Promises are compared only if all else is equal, for only then do the lines pair up.
fn with_gained_promises(old: &[Line], new: &[Line]) -> String {
    let is_aligned = old.iter().map(|line| &line.text).eq(new.iter().map(|line| &line.text));
    let mut text = String::new();
    for (index, line) in new.iter().enumerate() {
        text += &line.text;
        for promise in &line.promises {
            if is_aligned && !old[index].promises.contains(promise) {
                text.extend(["  ; gains ", promise]);
            }
        }
        text.push('\n');
    }
    text
}

fn hunks(place: &str, old: &str, new: &str) -> String {
    let diff = TextDiff::configure().timeout(DIFF_TIMEOUT).diff_lines(old, new);
    let unified = diff.unified_diff();
    let hunks = unified.iter_hunks();
    hunks.map(|hunk| hunk.to_string().replacen('\n', &format!(" {place}\n"), 1)).collect()
}
