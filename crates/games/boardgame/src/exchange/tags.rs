//! The lines such as `[Rules "Normal"]` that may come before a list of moves, as they do in chess's PGN.

use super::diagram::{self, Style};
use super::{Diagram, Input, Output, Problem, Transcript, Word, quote};
use crate::Side;
use crate::record::Concession;
use arrayvec::ArrayVec;

/// The values of `Termination`.
const TERMINATIONS: [(Concession, &[u8]); 3] = [
    (Concession::WhiteResigned, b"White resigned"),
    (Concession::BlackResigned, b"Black resigned"),
    (Concession::Draw, b"Draw agreed"),
];

/// Reads a tag from after its `[`. Those that follow the moves belong to another game, and change nothing.
pub(super) fn read(input: &mut Input, transcript: &mut Transcript) -> Result<(), Problem> {
    let mut name = Word::new();
    input.take_while(u8::is_ascii_alphanumeric, &mut name);
    name.make_ascii_lowercase();
    // The quotation marks may be curly ones.
    input.skip_while(|&byte| matches!(byte, b' ' | b'\t' | b'"' | 0x80..));
    match &name[..] {
        _ if !transcript.moves.is_empty() => {}
        b"position" | b"fen" => {
            let start = transcript.start.insert(Diagram::empty(Side::White));
            diagram::read(input.ahead(), &transcript.notation, start)?.ok_or(Problem::ImpossiblePosition)?;
        }
        b"rules" => transcript.rules = rule_set(&value(input), transcript)?,
        b"termination" => {
            let value = value(input);
            let known = TERMINATIONS.iter().find(|(_, text)| text.eq_ignore_ascii_case(&value));
            transcript.result = known.and_then(|(concession, _)| concession.result());
        }
        _ => {}
    }
    skip_rest(input);
    Ok(())
}

/// The letters and digits of the value, with single spaces between its words.
fn value(input: &mut Input) -> ArrayVec<u8, 24> {
    let mut value = ArrayVec::new();
    let text = input.ahead().split(|byte| b"\"]\n".contains(byte)).next().unwrap_or_default();
    for word in text.split(|byte| !byte.is_ascii_alphanumeric()).filter(|word| !word.is_empty()) {
        if !value.is_empty() {
            _ = value.try_push(b' ');
        }
        word.iter().for_each(|&byte| _ = value.try_push(byte));
    }
    value
}

/// A quoted value may have brackets in it.
fn skip_rest(input: &mut Input) {
    let line = input.ahead().split(|&byte| byte == b'\n').next().unwrap_or_default();
    let end = line.windows(2).position(|pair| pair == b"\"]").map(|quote| quote + 1);
    match end.or_else(|| line.iter().position(|&byte| byte == b']')) {
        Some(end) => (0..=end).for_each(|_| _ = input.take()),
        None => input.skip_line(),
    }
}

/// A rule set goes by its name, or by its number from 1.
fn rule_set(name: &[u8], transcript: &Transcript) -> Result<u8, Problem> {
    let notation = transcript.notation;
    let is_named = |&index: &u8| {
        name == [b'1' + index]
            || notation.rule_names.get(usize::from(index)).is_some_and(|it| it.eq_ignore_ascii_case(name))
    };
    let known = (0..notation.rule_sets).find(is_named).or((notation.rule_sets == 1).then_some(0));
    known.ok_or_else(|| Problem::UnknownRules(quote(name)))
}

pub(super) fn write(transcript: &Transcript, output: &mut Output) {
    let notation = transcript.notation;
    if notation.rule_sets > 1 {
        let number = [b'1' + transcript.rules];
        let name = notation.rule_names.get(usize::from(transcript.rules)).copied().unwrap_or(&number);
        output.text(b"[Rules \"").text(name).text(b"\"]\n");
    }
    if let Some(start) = &transcript.start {
        diagram::write(start, &notation, Style::Rows, output.text(b"[Position \""));
        output.text(b"\"]\n");
    }
    if let Some((_, text)) = TERMINATIONS.iter().find(|(concession, _)| *concession == transcript.concession()) {
        output.text(b"[Termination \"").text(text).text(b"\"]\n");
    }
}
