//! Parses, sorts and matches versions.

use semver::{Version, VersionReq};

use crate::input::hidden;

pub fn run() {
    let inputs = hidden(["1.10.0", "1.2.3-beta.11", "1.2.3-beta.2+a-long-build-name.5", "2.0.0", "1.2.3"]);
    let mut versions = inputs.map(|input| Version::parse(input).unwrap());
    versions.sort_unstable();
    let wanted = VersionReq::parse(hidden(">=1.2.3-beta.3, <2")).unwrap();
    versions.iter().for_each(|version| println!("{version} {wanted} {}", wanted.matches(version)));
    println!("{}", Version::parse(hidden("1.02.3")).unwrap_err());
}
