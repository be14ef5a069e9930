//! What the player sees can be built for any front end.

use std::process::Command;

#[test]
fn only_a_game_s_program_depends_on_windows() {
    let uses_windows = |packages: &[&str]| {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(["tree", "--offline", "--edges=normal,build", "--prefix=none"]);
        let output = cargo.args(packages.iter().flat_map(|name| ["--package", name])).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8_lossy(&output.stdout).lines().any(|line| line.starts_with("win16"))
    };
    assert!(!uses_windows(&["picture", "commands", "texts", "twoeat", "flip", "gomoku", "connect-four"]));
    assert!(uses_windows(&["shell"]));
}
