//! SGF and PSQ.

use super::*;
use gomoku_core::Rules;

fn psq(game: &Controller<Gomoku>) -> String {
    write(game, Format::for_file(Gomoku::FORMATS, b"game.psq"))
}

#[test]
fn both_formats_have_the_documented_text() {
    let sgf = "(;FF[4]GM[4]SZ[15]RU[Renju]RE[W+R]PL[W]\r\nAB[ca][hh]\r\nAW[ao]\r\n;W[ih];B[ig])\r\n";
    let game = open::<Gomoku>(sgf);
    assert_eq!((&*moves(&game), &*copy(&game)), ("i8 i9", sgf));
    let lines = "Piskvorky 15x15, 0:0, 0|3,1,0|1,15,0|8,8,0|9,8,0|9,7,0|homo-1|homo-2|-1|Renju|Setup 3|";
    assert_eq!(psq(&game), lines.replace('|', "\r\n"));
}

#[test]
fn the_game_is_the_first_variation_of_an_sgf_file() {
    for text in [
        &b"(;B[hh];W[ih];B[ig])"[..],
        b"From: Ann\n\n( ;FF[3]GaMe[4]SiZe[15]\n; Black [hh] ;W[i\nh]BL[12.5];B[ig];W[])\nBye",
        b"(;GM[1]SZ[15]RU[Japanese]C[(;B[aa\\]) \\\\];B[hh](;W[ih]LB[aa:A][bb:B](;B[ig])(;B[aa]C[)]))(;W[aa]AB[bb]))",
        b"(;GM[5]5A[aa][bb]SZ[15];B[hh];W[ih];B[ig];)---",
        b"(;GM[4];B[H8];W[swap];W[I8];B[i9])",
        b"(;CA[Big5]C[\xB3\x5C];B[hh]C[\xA4\x5D];W[ih];B[ig])",
        b"(;CA[Shift_JIS]C[\x95\x5C];B[hh]C[\xB1];W[ih];B[ig])",
        b"h8i8i9",
    ] {
        assert_eq!(moves(&open::<Gomoku>(text)), "h8 i8 i9");
    }
    let mut game = Controller::<Gomoku>::new(1);
    assert_eq!(paste(&mut game, b"(;B[hh](;W[aa])(;W[bb]))\n(;B[cc])"), Ok(Some(Remark::FirstOfSeveral)));
}

#[test]
fn stones_are_set_up_singly_or_in_rectangles() {
    let game = open::<Gomoku>("(;AB[aa:bb];AE[bb]AW[hh:ih];W[oo])");
    assert!(copy(&game).ends_with("PL[W]\r\nAB[aa][ba][ab]\r\nAW[hh][ih]\r\n;W[oo])\r\n"), "{}", copy(&game));
}

#[test]
fn the_rules_go_by_the_names_that_other_programs_use() {
    let names = [("Free-style", Rules::FreeStyle), ("0", Rules::FreeStyle), ("Gomoku Standard", Rules::ExactlyFive)];
    for (name, rules) in
        names.into_iter().chain(["renju", "Free Renju", "RIF", "Soosyrv-8", "4"].map(|name| (name, Rules::Renju)))
    {
        let mut game = open::<Gomoku>(if rules == Rules::Renju { "(;RU[0])" } else { "(;RU[Renju])" });
        paste(&mut game, format!("(;RU[{name}];B[hh])").as_bytes()).unwrap();
        assert_eq!(game.record().start().rules(), rules, "{name}");
    }
    let rules = |end| open::<Gomoku>(format!("Piskvorky 15x15, 11:11, 0\n8,8,0\n{end}")).record().start().rules();
    assert_eq!(rules("A.zip\nB.zip\n-1\n2,Standard2"), Rules::ExactlyFive);
    assert_eq!(rules("RENJU.zip\n5ROW.zip\n-1"), Rules::FreeStyle);
}

#[test]
fn a_game_from_a_larger_board_is_moved_onto_ours() {
    for (text, expected) in [
        ("Piskvorky 20x20, 7:7, 0\n11,11,0\n12,10,0\n", "h8 i9"),
        ("Piskvorky 20x20, 7:7, 0\n20,1,0\n6,15,0\n", "o15 a1"),
        ("(;GM[4]SZ[19];B[jj])", "h8"),
    ] {
        let mut game = Controller::<Gomoku>::new(1);
        assert_eq!((paste(&mut game, text.as_bytes()), &*moves(&game)), (Ok(Some(Remark::OtherBoard)), expected));
    }
    assert_eq!(problem::<Gomoku>("Piskvorky 20x20, 7:7, 0\n20,1,0\n5,1,0\n"), Problem::BoardTooLarge);
}

#[test]
fn a_mistake_is_named() {
    let double_three = ";B[gh];W[aa];B[fh];W[ca];B[hg];W[ea];B[hf];W[ga];B[hh])";
    assert_eq!(open::<Gomoku>(format!("(;RU[Standard]{double_three}")).record().moves().len(), 9);
    for (text, expected) in [
        (&*format!("(;RU[Renju]{double_three}"), illegal(9, "h8")),
        ("(;B[hh];W[ih];B[ih])", illegal(3, "i8")),
        ("(;B[hh];B[ih])", illegal(2, "ih")),
        ("(;B[hh];W[];B[ih])", illegal(2, "ih")),
        ("(;AB[aa];W[hh];B[hp])", illegal(2, "hp")),
        ("(;B[hh]\n;W[h])", unreadable(2, "h")),
        ("(;B[hh];AW[aa])", unreadable(1, "AW")),
        ("(;B[hh];W[ih]", Problem::CutShort),
        ("(;AB[aa][bb];W[hh])", Problem::ImpossiblePosition),
        ("(;AB[aa]PL[B])", Problem::ImpossiblePosition),
        ("(;GM[1]SZ[19];B[pd])", Problem::OtherGame),
        ("(;GM[1];B[dd])", Problem::OtherGame),
        ("(;GM[2])", Problem::OtherGame),
        ("(;RU[Caro])", Problem::UnknownRules(quote(b"caro"))),
        ("Piskvorky 15x15, 0:0, 0\n8,8,0\n8,8,0", illegal(2, "h8")),
        ("Piskvorky 15x15, 0:0, 0\n8,8,0\n0,16,0", illegal(2, "0,16")),
        ("Piskvorky 15x15, 0:0, 0\n8,8,0\n9.8\n7,7,0", unreadable(3, "9.8")),
        ("Piskvorky 15x15, 0:0, 0\n8,8,0\nSetup 2", Problem::ImpossiblePosition),
    ] {
        assert_eq!(problem::<Gomoku>(text), expected, "{text}");
    }
}
