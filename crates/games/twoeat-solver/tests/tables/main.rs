//! Every position, through the shipped tables and the game's own code.

mod released;

use boardgame::files::table::Table;
use boardgame::files::{Fault, Stored, crc, table};
use boardgame::{Game, Random, Value};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use std::cell::Cell;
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

/// The length and the CRC are those of the file that the first release wrote.
fn check_released(rules: Rules, length: usize, its_crc: u16) {
    let (bytes, shipped) = (released::table(&Solution::new(rules)), shipped_table(rules).unwrap());
    assert_eq!((bytes.len(), crc(&bytes)), (length, its_crc));
    assert_eq!(table::check::<Position>(&bytes.as_slice(), rules), Ok(()));
    // Play depends only on these answers, and that from the shipped table is audited.
    let answers = |table: &[u8]| -> Vec<_> {
        Position::with_oracle(&table, |oracle| {
            positions(rules).filter(|position| position.result().is_none()).map(|position| oracle(&position)).collect()
        })
    };
    let released = answers(&bytes);
    assert!(released.len() > 2_190_000 && released == answers(&shipped));
}

#[test]
fn the_released_normal_table_still_plays_perfectly() {
    check_released(Rules::Normal, 65_292, 0x370A);
}

#[test]
fn the_released_challenge_table_still_plays_perfectly() {
    check_released(Rules::Challenge, 53_958, 0x8F4A);
}

#[test]
fn both_tables_fit_110_kilobytes() {
    assert!(shipped_tables().unwrap().iter().map(|(_, table)| table.len()).sum::<usize>() <= 110_000);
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
    bytes[4] += 1;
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

struct Counted<'a> {
    bytes: &'a [u8],
    reads: Cell<u32>,
}

impl Table for Counted<'_> {
    fn length(&self) -> u16 {
        self.bytes.length()
    }

    fn byte(&self, offset: u16) -> u8 {
        self.reads.update(|reads| reads + 1);
        self.bytes.byte(offset)
    }

    fn word(&self, offset: u16) -> u16 {
        self.reads.update(|reads| reads + 1);
        self.bytes.word(offset)
    }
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

    #[test]
    fn no_bytes_of_either_version_make_a_probe_read_on_and_on(version in 1..=2u8, seed: u16, mask: u8) {
        let mut random = Random::new(seed);
        let mut bytes: Vec<_> = (0..u16::MAX).map(|_| random.below(256) as u8 & mask).collect();
        bytes[4] = version;
        for position in positions(Rules::Normal).step_by(9973) {
            let table = Counted { bytes: &bytes, reads: Cell::new(0) };
            position.probe(&table);
            // Two for each symbol of a block, and four for each symbol of a dictionary.
            prop_assert!(table.reads.get() <= 6 * 256 + 64);
        }
    }
}
