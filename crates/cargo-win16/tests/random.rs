//! Random programs must print what their generator works out. `WIN16_SEEDS=FIRST..END` chooses others.

use cargo_win16::Toolchain;
use compiler_tests::random;

#[test]
fn random_programs_print_what_they_should() {
    // These have a batch of each kind but the smallest segments, which the differential tests use.
    let seeds = std::env::var("WIN16_SEEDS").map_or(500..1000, |text| random::parse_seeds(&text).unwrap());
    let failures = random::failures(&Toolchain::locate().unwrap(), seeds);
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}
