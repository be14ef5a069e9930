//! Othello games in GGF and SGF.

use super::*;

const START: &str = "BO[8 -------- -------- -------- ---O*--- ---*O--- -------- -------- -------- *]";

#[test]
fn a_game_is_read_as_othello_programs_write_it() {
    for text in [
        &format!("(;GM[Othello]PC[Club]PB[a1]PW[b2:3]RE[?]TI[5:00//2:00]TY[8]{START}B[F5//0.01]W[d6/-2.8/4]B[C3];)"),
        "(;FF[4]GM[2]\nSZ[8]AB[e4][d5]AW[d4][e5]PL[B]\nB[f5];W[d6](;B[c3])(;B[c5]))",
        "My game:\n(;B[f5]W[d6]B[c3])",
    ] {
        assert_eq!(copy(&open::<Flip>(text)), "f5d6c3\r\n", "{text}");
    }
}

#[test]
fn a_pass_is_written_as_a_move() {
    let text = write(&open::<Flip>("d3c3b3b2f5a3a1c1e3"), &Flip::FORMATS[1]);
    let moves = "B[D3]W[C3]B[B3]W[B2]B[F5]W[A3]B[A1]W[C1]B[PA]W[E3]";
    assert_eq!(text, format!("(;GM[Othello]TY[8]{START}{moves};)\r\n"));
}

#[test]
fn only_the_first_game_of_an_archive_is_read() {
    let mut game = Controller::<Flip>::new(1);
    assert_eq!(paste(&mut game, b"(;GM[2]B[f5];)\n(;GM[2]B[d3];)"), Ok(Some(Remark::FirstOfSeveral)));
    assert_eq!(moves(&game), "f5");
}

#[test]
fn a_mistake_is_named() {
    for (text, expected) in [
        ("(;B[f5]W[a1];)", illegal(2, "a1")),
        ("(;B[f5]\nW[j10];)", unreadable(2, "j10")),
        ("(;GM[4]SZ[15];B[hh])", Problem::OtherGame),
        ("(;GM[2]SZ[10];B[f5])", Problem::OtherGame),
        ("(;BO[8 ---O*--- *];)", Problem::ImpossiblePosition),
        ("(;B[f5]W[d6", Problem::CutShort),
        ("(;GM[Othello];)", Problem::NoGame),
    ] {
        assert_eq!(problem::<Flip>(text), expected, "{text}");
    }
}
