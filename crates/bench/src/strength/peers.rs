//! Other people's programs as contestants. Each is a child process that answers a line with a line.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

use anyhow::{Context, Result, ensure};
use boardgame::{Cell, Game, Move, Side};
use host_tools::Tool;

use super::matches::Contestant;

pub const GRHINO: Tool = Tool::Other { program: "gtp-rhino", packages: &["grhino"] };
pub const EMACS: Tool = Tool::Other { program: "emacs", packages: &["emacs-nox"] };

struct Peer {
    child: Child,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
}

impl Peer {
    fn start(tool: Tool, arguments: &[&str]) -> Result<Self> {
        let mut command = Command::new(tool.path()?);
        let mut child = command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let (input, output) = child.stdin.take().zip(child.stdout.take()).context("the peer has no pipes")?;
        Ok(Self { child, input, output: BufReader::new(output) })
    }

    /// Sends `request`, and returns what follows the `=` in the next line that is not empty.
    fn ask(&mut self, request: &str) -> Result<String> {
        self.input.write_all(format!("{request}\n").as_bytes()).context("the peer has ended")?;
        let mut answer = String::new();
        while answer.trim().is_empty() {
            ensure!(self.output.read_line(&mut answer)? > 0, "the peer ended at `{request}`");
        }
        let result = answer.trim().strip_prefix('=');
        Ok(result.with_context(|| format!("the peer answered `{request}` with `{}`", answer.trim()))?.trim().into())
    }
}

impl Drop for Peer {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn placement<G: Game>(column: u8, row: u8) -> Result<Move> {
    Cell::at::<G>(column, row).map(|cell| Move { from: cell, to: cell }).context("the peer's move is off the board")
}

/// GRhino, over the Go Text Protocol. It passes by itself.
pub struct GRhino(Peer);

type Flip = flip_core::Position;

impl GRhino {
    pub fn new(level: u8) -> Result<Self> {
        // It takes the best move of its book rather than a random one, so a match can be repeated.
        Peer::start(GRHINO, &["--book=0", &format!("--level={level}")]).map(Self)
    }
}

fn colour(side: Side) -> &'static str {
    if side == Side::Black { "black" } else { "white" }
}

impl Contestant<Flip> for GRhino {
    fn new_game(&mut self, _side: Side, _seed: u16) -> Result<()> {
        self.0.ask("clear_board").map(drop)
    }

    fn observe(&mut self, side: Side, step: Move) -> Result<()> {
        let (file, rank) = (char::from(b'a' + step.to.column::<Flip>()), step.to.row::<Flip>() + 1);
        self.0.ask(&format!("play {} {file}{rank}", colour(side))).map(drop)
    }

    fn choose(&mut self, position: &Flip) -> Result<Move> {
        let answer = self.0.ask(&format!("reg_genmove {}", colour(position.to_move())))?.to_lowercase();
        let [file, rank] = answer.as_bytes().try_into().with_context(|| format!("GRhino played `{answer}`"))?;
        placement::<Flip>(file.wrapping_sub(b'a'), rank.wrapping_sub(b'1'))
    }
}

/// The `gomoku` of Emacs, called through the functions that its own commands use.
pub struct Emacs {
    peer: Peer,
    side: Side,
}

type Gomoku = gomoku_core::rules::Position;

impl Emacs {
    pub fn new() -> Result<Self> {
        let serve = r#"(while t (send-string-to-terminal (format "= %s\n" (eval (read (read-string ""))))))"#;
        let peer = Peer::start(EMACS, &["--quick", "--batch", "--load", "gomoku", "--eval", serve])?;
        Ok(Self { peer, side: Side::Black })
    }
}

impl Contestant<Gomoku> for Emacs {
    fn new_game(&mut self, side: Side, seed: u16) -> Result<()> {
        self.side = side;
        self.peer.ask(&format!(r#"(progn (random "{seed}") (gomoku-start-game 15 15))"#)).map(drop)
    }

    fn observe(&mut self, side: Side, step: Move) -> Result<()> {
        let (x, y) = (step.to.column::<Gomoku>() + 1, step.to.row::<Gomoku>() + 1);
        let stone = if side == self.side { 6 } else { 1 };
        self.peer.ask(&format!("(gomoku-play-move (gomoku-xy-to-index {x} {y}) {stone})")).map(drop)
    }

    fn choose(&mut self, _position: &Gomoku) -> Result<Move> {
        let answer = self.peer.ask("(gomoku-strongest-square)")?;
        // Its rows are 16 long, and it counts both ways from 1.
        let index: u16 = answer.parse().with_context(|| format!("Emacs played `{answer}`"))?;
        placement::<Gomoku>((index as u8 % 16).wrapping_sub(1), ((index / 16) as u8).wrapping_sub(1))
    }
}
