//! Random programs must print what their generator works out. `WIN16_SEEDS=FIRST..END` chooses others.

use std::ops::Range;

use cargo_win16::{Model, Toolchain};
use compiler_tests::random;

fn check(model: Model, usual_seeds: Range<u64>) {
    let seeds = std::env::var("WIN16_SEEDS").map_or(usual_seeds, |text| random::parse_seeds(&text).unwrap());
    let failures = random::failures(&Toolchain::locate().unwrap(), model, seeds);
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn random_programs_print_what_they_should() {
    // These have a batch of each kind but the smallest segments, which the differential tests use.
    check(Model::Small, 500..1000);
}

#[test]
fn random_programs_print_what_they_should_in_the_large_model() {
    check(Model::Large, 200..600);
}
