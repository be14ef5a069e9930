//! The game builds into a Windows program. `released-game.scenario` plays it.

use cargo_win16::{BuildOptions, Program, Toolchain};
use std::path::Path;

#[test]
fn the_game_builds_with_its_own_strings() {
    let programs = Program::all(&Path::new(env!("CARGO_MANIFEST_DIR")).join("Cargo.toml")).unwrap();
    let program = programs.iter().find(|program| program.package == "released-game").unwrap();
    let (mut options, folder) = (BuildOptions::default(), tempfile::tempdir().unwrap());
    (options.out_dir, options.quiet) = (Some(folder.path().into()), true);
    let exe = std::fs::read(Toolchain::locate().unwrap().build(program, &options).unwrap().exe).unwrap();
    for text in ["Three stones\nin a line", "No square\nis left"] {
        assert!(exe.windows(text.len()).any(|bytes| bytes == text.as_bytes()), "{text}");
    }
}
