//! Piskvork's format, in which Gomocup publishes its games.
//!
//! After the line `Piskvorky 15x15, 11:11, 0`, each move has a line with its column and row, from 1 at the top left, and
//! its time in milliseconds. Then come the players' names and a code, and in Gomocup's files a line such as `1,Renju`.
//! Piskvork reads no further than the names, so we put the rules and the number of set-up stones after them.

use boardgame::Side;
use boardgame::exchange::{Input, Output, Problem, Transcript, Word};

use super::stones::{Point, Stones, point_of, points_of};
use super::{RULE_NAMES, rule_set};

const SIGNATURE: &[u8] = b"Piskvorky";
const SET_UP: &[u8] = b"Setup";

pub(super) fn begins(text: &[u8]) -> bool {
    text.split_at_checked(SIGNATURE.len()).is_some_and(|(first, rest)| {
        first.eq_ignore_ascii_case(SIGNATURE) && rest.trim_ascii_start().first().is_some_and(u8::is_ascii_digit)
    })
}

pub(super) fn read(input: &mut Input, transcript: &mut Transcript) -> Result<(), Problem> {
    let (mut stones, mut text) = (Stones::new(), Word::new());
    input.skip_while(|byte| !byte.is_ascii_digit());
    let size = read_pair(input, b"xX", &mut text).filter(|size| size.iter().all(|&side| side > 0));
    stones.size = size.ok_or_else(|| Problem::Unreadable(input.line(), text))?;
    // A line that is not a move is an error only if a move follows it.
    let mut other_line = None;
    loop {
        input.skip_line();
        input.skip_while(|&byte| byte <= b' ');
        let mut text = Word::new();
        match input.peek() {
            None => return stones.copy_to(transcript),
            Some(b'#' | b';') => continue,
            _ => {}
        }
        if let Some(point) = read_pair(input, b",;\t", &mut text) {
            other_line.take().map_or(Ok(()), Err)?;
            stones.play(point.map(|number| number.wrapping_sub(1)), stones.to_move(), &text)?;
        } else {
            let mut word = Word::new();
            input.take_while(u8::is_ascii_alphabetic, &mut word);
            read_field(input, &word, &mut stones, transcript)?;
            word.iter().for_each(|&byte| _ = text.try_push(byte));
            input.take_while(u8::is_ascii_graphic, &mut text);
            other_line.get_or_insert(Problem::Unreadable(input.line(), text));
        }
    }
}

fn skip_spaces(input: &mut Input) {
    input.skip_while(|&byte| byte == b' ');
}

/// Reads two numbers with one of `separators` between them, as far as they are there, and adds them to `text`.
fn read_pair(input: &mut Input, separators: &[u8], text: &mut Word) -> Option<Point> {
    let first = input.take_number(text)?;
    skip_spaces(input);
    _ = text.try_push(input.peek().filter(|byte| separators.contains(byte))?);
    input.take();
    input.skip_while(|byte| b" \t".contains(byte));
    Some([first, input.take_number(text)?].map(|number| number.min(u8::MAX.into()) as u8))
}

/// Takes note of a line after the moves, whose first `word` has been read.
fn read_field(input: &mut Input, word: &[u8], stones: &mut Stones, transcript: &mut Transcript) -> Result<(), Problem> {
    // An engine's name, such as `RENJU.zip`, says nothing of the rules.
    let rest_of_line = input.ahead().split(|&byte| byte == b'\n').next().unwrap_or_default();
    if rest_of_line.contains(&b'.') {
        return Ok(());
    }
    if word.eq_ignore_ascii_case(SET_UP) {
        input.skip_while(|byte| b" \t".contains(byte));
        stones.set_up = input.take_number(&mut Word::new()).unwrap_or(0).into();
    } else if word.eq_ignore_ascii_case(b"Fastgame") {
        transcript.rules = super::FREE_STYLE;
    } else if word.eq_ignore_ascii_case(b"Caro") || RULE_NAMES.iter().any(|name| name.eq_ignore_ascii_case(word)) {
        transcript.rules = rule_set(word)?.unwrap_or(transcript.rules);
    }
    Ok(())
}

pub(super) fn write(transcript: &Transcript, output: &mut Output) {
    output.text(SIGNATURE).text(b" 15x15, 0:0, 0\n");
    let mut write_move = |[column, row]: Point| {
        output.number(u16::from(column) + 1).byte(b',').number(u16::from(row) + 1).text(b",0\n");
    };
    // The format has only moves, so the sides take turns to put down the stones of the first position.
    let mut set_up = 0;
    if let Some(start) = &transcript.start {
        let mut sides = [Side::Black, Side::White].map(|side| points_of(start, side));
        while let Some(point) = sides[usize::from(set_up % 2)].next() {
            write_move(point);
            set_up += 1;
        }
    }
    transcript.moves().for_each(|step| write_move(point_of(step.to)));
    // These are Piskvork's names for two people, and its code for a game that was not played in a tournament.
    output.text(b"homo-1\nhomo-2\n-1\n").text(RULE_NAMES[usize::from(transcript.rules)]).byte(b'\n');
    if set_up > 0 {
        output.text(SET_UP).byte(b' ').number(set_up).byte(b'\n');
    }
}
