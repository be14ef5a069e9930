//! Every position, through the shipped tables and the game's own code.

use boardgame::files::{Fault, Stored, table};
use boardgame::{Game, Value};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use std::io::Write;
use std::process::{Command, Output, Stdio};
use twoeat_core::{Position, Rules};
use twoeat_solver::{Solution, audit, positions, shipped_table, shipped_tables};

/// The totals and the longest game come from an independent solver.
fn check(rules: Rules, totals: [u32; 3], longest: &str, its_value: Value) {
    let solution = Solution::new(rules);
    let found = audit(&solution, &shipped_table(rules).unwrap());
    assert_eq!([found.wins, found.draws, found.losses], totals);
    assert_eq!((totals.iter().sum::<u32>(), solution.distinct().count()), (2_200_380, 276_363));
    assert_eq!((found.wrong_values, found.wrong_moves), (0, 0));
    assert_eq!(solution.value(&Position::start(rules, true)), Value::Draw);
    assert_eq!(solution.value(&Position::parse(longest, rules).unwrap()), its_value);
    let slowest = solution.distinct().map(|(_, _, value)| value.rank().abs()).filter(|&rank| rank > 0).min();
    assert_eq!(slowest, Some(its_value.rank().abs()));
}

#[test]
fn normal_is_solved() {
    check(Rules::Normal, [1_170_911, 386_918, 642_551], "wwbw/...b/...w/bb.. w", Value::Loss(54));
}

#[test]
fn challenge_is_solved() {
    check(Rules::Challenge, [766_414, 1_003_921, 430_045], "wwwb/..bb/.w../.b.. w", Value::Win(91));
}

#[test]
fn both_tables_fit_160_kilobytes() {
    assert!(shipped_tables().unwrap().iter().map(|(_, table)| table.len()).sum::<usize>() <= 160_000);
}

#[test]
fn a_table_that_is_short_newer_or_for_other_rules_is_refused() {
    let mut bytes = shipped_table(Rules::Normal).unwrap();
    let check = |bytes: &[u8], rules| table::check::<Position>(&bytes, rules);
    assert_eq!(check(&bytes, Rules::Normal), Ok(()));
    assert_eq!(check(&bytes, Rules::Challenge), Err(Fault::Damaged));
    for length in [0, 9, 10, 5000, bytes.len() - 1] {
        assert_eq!(check(&bytes[..length], Rules::Normal), Err(Fault::Damaged));
    }
    bytes[4] = 2;
    bytes.truncate(bytes.len() - 2);
    bytes.extend(table::checksum(&bytes.as_slice(), bytes.len() as u16).to_le_bytes());
    assert_eq!(check(&bytes, Rules::Normal), Err(Fault::Newer));
}

fn probe(input: &str) -> Output {
    let mut solver = Command::new(env!("CARGO_BIN_EXE_twoeat-solver"));
    solver.args(["probe", "--rules", "normal"]).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut solver = solver.spawn().unwrap();
    solver.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    solver.wait_with_output().unwrap()
}

#[test]
fn the_probe_command_answers_each_line_and_names_a_bad_one() {
    let output = probe("\u{feff}www./wb../.b../...b w\r\n\r\nwwb./bb../..../.... w\nnonsense");
    let expected = "www./wb../.b../...b w\twin 29\tc4-c3\nwwb./bb../..../.... w\tloss 0\t-\n";
    assert_eq!(String::from_utf8_lossy(&output.stdout), expected);
    assert!(!output.status.success() && String::from_utf8_lossy(&output.stderr).contains("line 4"));
    assert_eq!(probe("www./wb../.b../...b w\rwwb./bb../..../.... w\r\x1A").stdout, expected.as_bytes());
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 32, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn damage_is_noticed_and_cannot_hang_a_probe(at in 0..8000usize, junk in prop::collection::vec(1..=255u8, 1..900)) {
        let mut bytes = shipped_table(Rules::Challenge).unwrap();
        bytes[at * at / 1300..].iter_mut().zip(junk).for_each(|(byte, junk)| *byte ^= junk);
        prop_assert_eq!(table::check::<Position>(&bytes.as_slice(), Rules::Challenge), Err(Fault::Damaged));
        positions(Rules::Challenge).take(200_000).step_by(97).for_each(|position| _ = position.probe(&bytes.as_slice()));
    }
}
