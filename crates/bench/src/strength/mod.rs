//! The figures of `docs/strength.md`: how well and how fast Flip and Gomoku play.

mod matches;
mod peers;
mod speed;

use anyhow::{Result, ensure};
use boardgame::files::Stored;
use boardgame::{Game, Level};
use flip_core::Position as Flip;
use gomoku_core::rules::Position as Gomoku;

use crate::Workspace;
use matches::{Contestant, Ours};
pub use peers::{EMACS, GRHINO};
use peers::{Emacs, GRhino};

const LEVELS: [&str; 4] = ["Easy", "Classic", "Hard", "Master"];
/// Each is played twice.
const OPENINGS: u16 = 100;
/// For each of GRhino's levels: the weakest of ours that meets it, and the openings. At the top it takes minutes a game.
const AGAINST_GRHINO: [(Level, u16); 5] = [
    (Level::Classic, OPENINGS),
    (Level::Classic, OPENINGS),
    (Level::Perfect, OPENINGS),
    (Level::Perfect, 10),
    (Level::Perfect, 1),
];

#[derive(clap::Args)]
pub struct Options {
    /// Plays only the opponents with this in their name, such as `GRhino 2` or `Emacs`
    #[arg(long, value_name = "TEXT", default_value = "", hide_default_value = true)]
    against: String,
    /// The openings of every match [default: 100, but 10 and 1 against GRhino's top two levels]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=5000))]
    openings: Option<u16>,
}

pub fn print_speed(workspace: &Workspace) -> Result<()> {
    let renju = Gomoku::NUMBER + players::RULE_SET * Gomoku::number(gomoku_core::Rules::Renju);
    speed::print(workspace, &[("Flip", Flip::NUMBER), ("Gomoku", Gomoku::NUMBER), ("Renju", renju)])
}

pub fn print_scores(options: &Options) -> Result<()> {
    let mut flip = own_levels::<Flip>();
    for (level, (weakest, openings)) in (1..).zip(AGAINST_GRHINO) {
        let start = Box::new(move || Ok(Box::new(GRhino::new(level)?) as _));
        flip.push(Opponent { name: format!("GRhino {level}"), start, weakest, openings });
    }
    let mut gomoku = own_levels::<Gomoku>();
    let start = Box::new(|| Ok(Box::new(Emacs::new()?) as _));
    gomoku.push(Opponent { name: "Emacs".into(), start, weakest: Level::Easy, openings: OPENINGS });

    flip.retain(|opponent| opponent.name.contains(&options.against));
    gomoku.retain(|opponent| opponent.name.contains(&options.against));
    ensure!(flip.len() + gomoku.len() > 0, "no opponent has `{}` in its name", options.against);
    print_table("Flip", 8, &flip, options)?;
    print_table("Gomoku", 4, &gomoku, options)
}

/// A row of a table.
struct Opponent<G> {
    name: String,
    start: Box<dyn Fn() -> Result<Box<dyn Contestant<G>>>>,
    /// The first of our levels to play it.
    weakest: Level,
    openings: u16,
}

fn own_levels<G: Game + 'static>() -> Vec<Opponent<G>> {
    let opponent = |&[level, weakest]: &[Level; 2]| Opponent {
        name: LEVELS[level as usize].into(),
        start: Box::new(move || Ok(Box::new(Ours::new(level)) as _)),
        weakest,
        openings: OPENINGS,
    };
    Level::ALL.array_windows().map(opponent).collect()
}

fn print_table<G: Game>(game: &str, opening_plies: usize, opponents: &[Opponent<G>], options: &Options) -> Result<()> {
    if opponents.is_empty() {
        return Ok(());
    }
    println!("| {game}, against | {} |\n|---|--:|--:|--:|--:|", LEVELS.join(" | "));
    for opponent in opponents {
        let openings = matches::openings::<G>(options.openings.unwrap_or(opponent.openings), opening_plies);
        let (mut contestant, mut row) = ((opponent.start)()?, format!("| {} |", opponent.name));
        for level in Level::ALL {
            if level >= opponent.weakest {
                row += &format!(" {}", matches::play(&mut Ours::new(level), contestant.as_mut(), &openings)?);
            }
            row += " |";
        }
        println!("{row}");
    }
    println!();
    Ok(())
}
