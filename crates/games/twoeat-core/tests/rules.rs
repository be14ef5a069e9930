//! The rules and the notation.

use boardgame::{Game, GameResult, Side};
use twoeat_core::{MoveName, NotationError, Position, Rules, endings, parse_move};

fn count_paths(position: Position, counts: &mut [u32]) {
    let Some((count, deeper)) = counts.split_first_mut() else { return };
    for step in position.moves() {
        *count += 1;
        if !deeper.is_empty() {
            count_paths(position.play(step), deeper);
        }
    }
}

/// These tests also run on the 8086, which has time for less.
const PLIES: usize = if cfg!(target_os = "dos") { 6 } else { 9 };

fn paths(rules: Rules) -> [u32; PLIES] {
    let mut counts = [0; PLIES];
    count_paths(Position::start(rules, true), &mut counts);
    counts
}

// The counts come from an independent solver.
#[test]
fn normal_move_counts() {
    assert_eq!(paths(Rules::Normal), [4, 16, 124, 906, 6256, 41644, 306458, 2195582, 15158916][..PLIES]);
}

#[test]
fn challenge_move_counts() {
    assert_eq!(paths(Rules::Challenge), [4, 16, 124, 938, 6524, 43698, 328850, 2428098, 16952518][..PLIES]);
}

#[test]
fn captures() {
    use Rules::{Challenge, Normal};
    for (why, rules, before, step, after) in [
        ("the middle piece moves", Normal, "bb../..../w.b./.w.. w", "b1-b2", "bb../..../ww../.... b"),
        ("the end piece moves", Normal, "bb../..../.bw./...w w", "d1-d2", "bb../..../..ww/.... b"),
        ("a gap", Normal, "bb../..../w..b/.w.. w", "b1-b2", "bb../..../ww.b/.... b"),
        ("four in the line", Normal, "b.../..../w.bb/.w.. w", "b1-b2", "b.../..../wwbb/.... b"),
        ("only the mover takes", Normal, "..../..../bb../..ww w", "c1-c2", "..../..../bbw./...w b"),
        ("row and column", Normal, ".b.b/.w.b/w.b./.w.. w", "b1-b2", "...b/.w.b/ww../.... b"),
        ("a line not reached", Normal, "wwb./...b/..../w... w", "a1-b1", "wwb./...b/..../.w.. b"),
        ("between, in Normal", Normal, "bb../..../wb../..w. w", "c1-c2", "bb../..../wbw./.... b"),
        ("between", Challenge, "bb../..../wb../..w. w", "c1-c2", "bb../..../w.w./.... b"),
        ("beside, in Challenge", Challenge, "bb../..../w.b./.w.. w", "b1-b2", "bb../..../wwb./.... b"),
        ("stepping between is safe", Challenge, "..../..../b.b./.w.w w", "b1-b2", "..../..../bwb./...w b"),
    ] {
        let position = Position::parse(before, rules).unwrap();
        assert_eq!(position.play(parse_move(step).unwrap()).to_string(), after, "{why}");
    }
}

#[test]
fn endings() {
    let won = |side, ending| Some(GameResult { winner: Some(side), ending });
    for (text, result) in [
        ("bb../..../..../ww.. w", None),
        ("bb../..../..../w... w", won(Side::Black, endings::TOO_FEW_PIECES)),
        (".b.b/.bb./..../w... b", won(Side::Black, endings::TOO_FEW_PIECES)),
        ("..../..../..../ww.. b", won(Side::White, endings::TOO_FEW_PIECES)),
        ("..../..../bb../wwb. w", won(Side::Black, endings::NO_MOVE)),
        ("..../..../bb../wwb. b", None),
    ] {
        let position = Position::parse(text, Rules::Normal).unwrap();
        assert_eq!(position.result(), result, "{text}");
        assert_eq!(position.moves().next().is_none(), result.is_some(), "{text}");
    }
}

#[test]
fn notation_round_trips() {
    let start = Position::start(Rules::Normal, true);
    assert_eq!(start.to_string(), "bbbb/..../..../wwww w");
    assert_eq!(Position::parse(" bbbb/..../..../wwww\tw\r\n", Rules::Normal), Ok(start));
    let names: Vec<_> = start.moves().map(|step| MoveName(step).to_string()).collect();
    assert_eq!(names, ["a1-a2", "b1-b2", "c1-c2", "d1-d2"]);
    assert!(names.iter().map(|name| parse_move(name).unwrap()).eq(start.moves()));
}

#[test]
fn bad_notation_names_its_fault() {
    for (text, error) in [
        ("", NotationError::Board),
        ("bbbb/..../wwww w", NotationError::Board),
        ("bbbb/...../.../wwww w", NotationError::Board),
        ("bbbb/..x./..../wwww w", NotationError::Board),
        ("bbbb/..../..../wwww", NotationError::Side),
        ("bbbb/..../..../wwww w b", NotationError::Side),
        ("bbbb/b.../..../wwww w", NotationError::TooManyPieces),
    ] {
        assert_eq!(Position::parse(text, Rules::Normal), Err(error), "{text}");
    }
    for text in ["", "b1b2", "e1-d1", "a0-a1", "a4-a5", "b1-b2 "] {
        assert_eq!(parse_move(text), Err(NotationError::Move), "{text}");
    }
}
