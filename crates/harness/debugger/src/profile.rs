//! Adds up the monitor's samples.

use std::collections::HashMap;
use std::fmt;

use boot::monitor::{IN_CALL, SAMPLE_WORDS, SAMPLES_A_SECOND, SIGNATURE};
use debug_file::{Address, DebugFile, Place, ReturnAddress};

use crate::{Module, code};

/// What the [monitor](boot::monitor) has sent at one tick of its clock.
pub type Sample = [[u8; 2]; SAMPLE_WORDS];

const OUTSIDE: &str = "(idle, or in the system or another program)";
/// The calls in which a program waits for its user.
const WAITING: [&str; 2] = ["GETMESSAGE", "WAITMESSAGE"];

/// What a row of a profile stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grouping {
    /// A function of the EXE, with all that was inlined into it.
    Functions,
    /// A line of the program's own source, with the library's code that was inlined there.
    Lines,
}

/// Where the time went.
#[derive(Clone, Debug)]
pub struct Profile {
    /// Each row's samples and its name, the most first.
    pub rows: Vec<(usize, String)>,
}

/// A segment, and the offset and the bytes that tell it from all others.
pub(crate) struct Signature<'a, 'm> {
    file: &'a DebugFile<'m>,
    segment: u16,
    pub bytes: (u16, [u8; SIGNATURE]),
}

/// A segment that has none is too small to matter, and counts as the system's.
pub(crate) fn signatures<'a, 'm>(modules: &'a [Module<'m>]) -> impl Iterator<Item = Signature<'a, 'm>> {
    let segments = Vec::from_iter(modules.iter().flat_map(|Module { file, .. }| {
        file.segments().map(move |(it, code)| (file, it.number, code::fixed_bytes(file, it.number, code)))
    }));
    (0..segments.len()).filter_map(move |own| {
        let (file, segment, ref bytes) = segments[own];
        let window =
            |start: usize| bytes[start..].first_chunk::<SIGNATURE>()?.iter().copied().collect::<Option<Vec<u8>>>();
        let is_unique = |&start: &usize| {
            let others = segments
                .iter()
                .filter(|(.., other)| other.get(start..start + SIGNATURE) == bytes.get(start..start + SIGNATURE));
            window(start).is_some() && others.count() == 1
        };
        // Many programs begin alike.
        let start = (bytes.len() / 2..bytes.len()).chain(0..bytes.len() / 2).find(is_unique)?;
        Some(Signature { file, segment, bytes: (start as u16, window(start)?.try_into().ok()?) })
    })
}

impl Profile {
    /// It leaves out the time before the program's first sample, and after its last.
    pub(crate) fn of(samples: &[Sample], modules: &[Module], grouping: Grouping) -> Profile {
        let signatures = Vec::from_iter(signatures(modules));
        let name = |sample: &Sample| {
            let [which, offset, stack @ ..] = sample.map(u16::from_le_bytes);
            let Signature { file, segment, .. } = signatures.get(usize::from(which & !IN_CALL).checked_sub(1)?)?;
            let address = Address { segment: *segment, offset };
            if which & IN_CALL == 0 {
                return row(file, in_caller(file, address, &stack), grouping);
            }
            let import = file.import_before(address)?;
            if WAITING.contains(&import) {
                return Some(OUTSIDE.into());
            }
            let caller = row(file, address.with_offset(offset.wrapping_sub(1)), grouping)?;
            Some(format!("{import}, called from {caller}"))
        };
        let names = Vec::from_iter(samples.iter().map(name).skip_while(Option::is_none));
        let mut counts: HashMap<&str, usize> = HashMap::new();
        for name in names.iter().rev().skip_while(|name| name.is_none()) {
            *counts.entry(name.as_deref().unwrap_or(OUTSIDE)).or_default() += 1;
        }
        let mut rows = Vec::from_iter(counts.into_iter().map(|(name, count)| (count, name.to_owned())));
        rows.sort_by(|a, b| b.0.cmp(&a.0).then_with(|| a.1.cmp(&b.1)));
        Profile { rows }
    }

    /// How many there are in all.
    pub fn samples(&self) -> usize {
        self.rows.iter().map(|(count, _)| count).sum()
    }
}

/// The time in a run that several functions share is that of the function which has called it.
fn in_caller(file: &DebugFile, mut address: Address, mut stack: &[u16]) -> Address {
    while file.function_at(address).is_some_and(|function| function.name.starts_with("i8086."))
        && let Some((ReturnAddress::AboveSp(bytes), false)) = file.return_address(address)
        && let Some([after, rest @ ..]) = stack.get(usize::from(bytes / 2)..)
    {
        (address, stack) = (address.with_offset(after.wrapping_sub(1)), rest);
    }
    address
}

fn row(file: &DebugFile, address: Address, grouping: Grouping) -> Option<String> {
    let function = file.function_at(address)?.name;
    if function.starts_with(crate::code::SHARED) {
        return Some("(beginnings and endings that functions share)".into());
    }
    let places = if grouping == Grouping::Lines { file.places(address) } else { Vec::new() };
    Some(match places.iter().find(|place| place.is_programs_own()).or(places.last()) {
        Some(Place { function, file, line: line @ 1.., .. }) => format!("{function} at {file}:{line}"),
        _ => function.trim_end_matches(".far").into(),
    })
}

impl fmt::Display for Profile {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let total = self.samples();
        writeln!(f, "{total} samples in {:.1} s of the machine's time", total as f64 / f64::from(SAMPLES_A_SECOND))?;
        writeln!(f, "  Share  Samples  Where")?;
        let share = |count: usize| 100.0 * count as f64 / total as f64;
        self.rows.iter().try_for_each(|(count, name)| writeln!(f, "{:6.1}% {count:8}  {name}", share(*count)))
    }
}
