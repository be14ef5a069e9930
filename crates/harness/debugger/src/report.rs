//! Puts faults and addresses into words.

use debug_file::{Address, DebugFile, Place};

use crate::backtrace::Frame;
use crate::code::{self, Fault};
use crate::origins::{self, Origin};

/// The most frames in one round of a recursion that is shown only once.
const LONGEST_ROUND: usize = 16;
/// In a release build all of these end in a trap. The function that was inlined there tells them apart.
const CAUSES: [(&str, &str); 9] = [
    ("alloc::alloc::handle_alloc_error", "the heap is full"),
    ("alloc::raw_vec::", "the heap is full, or a capacity is too large"),
    ("core::panicking::panic_bounds_check", "an index is out of bounds"),
    ("core::slice::index::", "a range is out of bounds"),
    ("core::option::unwrap_failed", "`unwrap` was given `None`"),
    ("core::option::expect_failed", "`expect` was given `None`"),
    ("core::result::unwrap_failed", "`unwrap` or `expect` was given an `Err`"),
    ("core::panicking::panic_const::panic_const_div_by_zero", "a divisor is zero"),
    ("core::panicking::panic_const::panic_const_rem_by_zero", "a divisor is zero"),
];

/// The first frame is that of the breakpoint. Unless it `is_full`, the backtrace leaves out the frames of Rust's library
/// and of the runtime above the first of the program's own.
pub fn fault(frames: &[Frame], is_full: bool) -> Option<String> {
    let is_out_of_memory = frames.iter().any(|frame| Fault::begun_by(frame.function) == Some(Fault::OutOfMemory));
    let fault = if is_out_of_memory { Fault::OutOfMemory } else { Fault::begun_by(frames.first()?.function)? };
    let frames = Vec::from_iter(frames.iter().filter(|frame| !code::is_generated(frame.function)));
    let first = frames.first()?;
    let what = match fault {
        Fault::Trap | Fault::Panic => "panicked",
        Fault::OutOfMemory => "ran out of memory",
        Fault::Abort => "aborted",
        Fault::StackOverflow => "overflowed its stack",
    };
    let own_places = |frame: &&Frame| {
        let mut places =
            Vec::from_iter(frame.origins.iter().filter_map(|it| it.iter().find(|it| it.is_programs_own())).cloned());
        places.dedup();
        Some(places).filter(|places| !places.is_empty())
    };
    let named = |place: &Place| format!(" in `{}` at {}", place.function, place.in_source().unwrap_or_default());
    let places = Vec::from_iter(frames.iter().find_map(own_places).iter().flatten().map(named)).join(", or");
    let causes = Vec::from_iter(first.origins.iter().map(cause));
    let cause = causes
        .first()
        .copied()
        .flatten()
        .filter(|&one| fault == Fault::Trap && causes.iter().all(|&it| it == Some(one)));
    let mut text = format!(
        "{} {what}{places}{}\nstack backtrace:\n",
        first.module,
        cause.map(|it| format!(": {it}")).unwrap_or_default()
    );

    let (mut rest, mut numbering) = (&frames[..], Numbering { is_full, ..Numbering::default() });
    while !rest.is_empty() {
        let (length, rounds) = repetition(rest);
        let first = numbering.next;
        for frame in &rest[..length] {
            text.extend(frame.import.map(|import| format!("      (called back from {import})\n")));
            text += &numbering.list(&frame.origins);
        }
        if rounds > 1 && numbering.next > first {
            text += &format!("      (and {} more times from frame {first})\n", rounds - 1);
        }
        rest = &rest[length * rounds..];
    }
    Some(text)
}

fn cause(origin: &Origin) -> Option<&'static str> {
    let of_place =
        |place: &Place| CAUSES.iter().find(|(start, _)| place.function.trim_start_matches('<').starts_with(start));
    origin.iter().rev().find_map(of_place).map(|&(_, cause)| cause)
}

/// The length of the round with which the frames begin, and how often it comes.
fn repetition(frames: &[&Frame]) -> (usize, usize) {
    let is_same = |a: &[&Frame], b: &[&Frame]| a.iter().map(|it| it.address).eq(b.iter().map(|it| it.address));
    let rounds = |length| frames.chunks(length).take_while(|round| is_same(round, &frames[..length])).count();
    let lengths = 1..=LONGEST_ROUND.min(frames.len());
    lengths.map(|length| (length, rounds(length))).find(|&(_, rounds)| rounds > 2).unwrap_or((1, 1))
}

/// Lists places as Rust's own backtraces do.
#[derive(Default)]
struct Numbering {
    is_full: bool,
    next: usize,
    has_met_program: bool,
}

impl Numbering {
    fn list(&mut self, origins: &[Origin]) -> String {
        let mut lists = Vec::from_iter(origins.iter().map(|origin| self.shown(origin)).filter(|it| !it.is_empty()));
        lists.dedup();
        self.has_met_program |= origins.iter().flatten().any(Place::is_programs_own);
        let mut text = String::new();
        for (at, places) in lists.iter().enumerate() {
            if lists.len() > 1 {
                text += if at == 0 { "      (shared code, reached from here)\n" } else { "      (or from here)\n" };
            }
            for (number, place) in (self.next..).zip(places) {
                text += &format!("{number:4}: {}\n", place.function);
                text.extend(place.in_source().map(|source| format!("             at {source}\n")));
            }
        }
        self.next += lists.iter().map(Vec::len).max().unwrap_or(0);
        text
    }

    fn shown<'a>(&self, origin: &'a Origin) -> Vec<&'a Place> {
        let mut has_met_program = self.has_met_program;
        let is_shown = |place: &&Place| {
            has_met_program |= place.is_programs_own();
            // How the library panics is the same everywhere.
            let is_machinery = ["core::panicking::", "core::intrinsics::", "__rustc::"]
                .iter()
                .any(|it| place.function.starts_with(it));
            self.is_full
                || if has_met_program {
                    place.is_programs_own() || place.file.starts_with("cargo/")
                } else {
                    !is_machinery
                }
        };
        origin.iter().filter(is_shown).collect()
    }
}

/// The function, file and line of an address, and of each call through which it was inlined. `None` if it is in no
/// function.
pub fn describe(file: &DebugFile, address: Address) -> Option<String> {
    let function = file.function_at(address)?;
    let origins = origins::of(file, address, None);
    let mut numbering = Numbering { is_full: crate::wants_full_backtrace(), ..Numbering::default() };
    let offset = address.offset - function.address.offset;
    let mut text = format!("{address} is in `{}`, at {offset:04x} in the listing\n", function.name);
    let summary = |origin: &Origin| {
        let place = origin.iter().find(|it| it.is_programs_own())?;
        let cause = cause(origin).map(|it| format!(": {it}")).unwrap_or_default();
        Some(format!("    in `{}` at {}{cause}\n", place.function, place.in_source()?))
    };
    let mut summaries = Vec::new();
    for line in origins.iter().filter_map(summary) {
        summaries.extend((!summaries.contains(&line)).then_some(line));
    }
    if !summaries.is_empty() {
        text += if summaries.len() > 1 { "It stands for one of these lines:\n" } else { "It stands for this line:\n" };
    }
    Some(text + &summaries.concat() + &numbering.list(&origins))
}
