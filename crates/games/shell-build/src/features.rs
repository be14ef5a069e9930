//! Holds what a game's resource script says that the game has against what its Rust says.
//!
//! A build script cannot see the game's Rust, so it writes assertions for the compiler to check. They are about the type
//! `ThisGame`, which `texts::include_catalogue!` declares.

const GAME: &str = "<ThisGame as ::boardgame::Game>";
const STORED: &str = "<ThisGame as ::boardgame::files::Stored>";

/// Rust that compiles only if the game is as `script` says, and the menus have an item for all that it offers.
pub fn assertions(script: &rc::Compiled) -> String {
    let number = |name: &str| script.ids.iter().rfind(|id| id.name == name).map_or(0, |id| id.value);
    let file = script.files[0].file_name().unwrap_or_default().display();
    let mut checks = vec![
        (format!("{STORED}::RULES.len() <= 6"), "the Game menu has room for only six rule sets".to_owned()),
        (format!("{GAME}::OPTIONS.len() <= 8"), "the Options menu has room for only eight options".to_owned()),
        (
            format!("{STORED}::RULES.len() == {}", number("RULE_SETS").max(1)),
            format!("{file} must define RULE_SETS as the length of `Stored::RULES`"),
        ),
        (
            format!("{GAME}::OPTIONS.len() == {}", number("OWN_OPTIONS")),
            format!("{file} must define OWN_OPTIONS as the length of `Game::OPTIONS`"),
        ),
    ];
    for (name, in_rust, meaning) in [
        ("SOLVED", format!("{GAME}::SOLVED"), "`Game::SOLVED` is true"),
        ("PIECES_MOVE", format!("{GAME}::PIECES_MOVE"), "`Game::PIECES_MOVE` is true"),
        ("LESSON", format!("{GAME}::EXERCISES > 0"), "`Game::EXERCISES` is above 0"),
    ] {
        checks.push(if number(&format!("DEFINES_{name}")) == 1 {
            (in_rust, format!("{file} may define {name} only if {meaning}"))
        } else {
            (
                format!("!({in_rust})"),
                format!("{file} must define {name} before it includes the shell's script, since {meaning}"),
            )
        });
    }
    let item = |(test, message)| format!("#[allow(clippy::all)]\nconst _: () = assert!({test}, {message:?});\n");
    checks.into_iter().map(item).collect()
}
