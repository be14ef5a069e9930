//! The game, played as a front end plays it.

use boardgame::files::{self, Disk, Fault};
use boardgame::{Cell, Controller, Direction, Event, Game, GameResult, Level, Name, Opponent, Random, Scene, Side};
use boardgame::{Worth, notation};
use connect_four_core::{FOUR_IN_A_ROW, FULL_BOARD, Position};
use std::collections::HashMap;

type Program = Controller<Position>;

/// Clicks the top cell of each column, given by its letter.
fn click(program: &mut Program, columns: &str) {
    for letter in columns.bytes() {
        assert!(program.handle(Event::Press(Cell(letter - b'a'))).played.is_some(), "{}", char::from(letter));
    }
}

fn two_players(columns: &str) -> Program {
    let mut program = Program::new(1);
    program.handle(Event::SetOpponent(Opponent::Human));
    click(&mut program, columns);
    program
}

fn let_computer_move(program: &mut Program) -> Option<(Level, Worth)> {
    program.handle(Event::PauseOver);
    let mut result = None;
    while program.is_thinking() {
        result = program.handle(Event::Think).result;
    }
    result
}

#[test]
fn the_positions_after_each_ply_are_as_many_as_published() {
    // OEIS A212693. The first wins come at the seventh ply.
    let mut positions = vec![Position::start((), true)];
    for count in [7, 49, 238, 1120, 4263, 16_422, 54_859, 184_275] {
        let next = positions.iter().flat_map(|position| position.moves().map(|step| position.play(step)));
        let cells = |position: &Position| -> [u8; 42] {
            std::array::from_fn(|cell| position.piece(Cell(cell as u8)).map_or(2, |side| side as u8))
        };
        positions =
            next.map(|position| (cells(&position), position)).collect::<HashMap<_, _>>().into_values().collect();
        assert_eq!(positions.len(), count);
    }
}

#[test]
fn four_win_in_each_direction_and_are_marked() {
    for (columns, line) in [
        ("ddeeffg", [38, 39, 40, 41]),
        ("abababa", [14, 21, 28, 35]),
        ("abbcdccdgdd", [17, 23, 29, 35]),
        ("gffedeedadd", [17, 25, 33, 41]),
    ] {
        let scene = Scene::of(&two_players(columns));
        assert_eq!(scene.status().result, Some(GameResult { winner: Some(Side::Black), ending: FOUR_IN_A_ROW }));
        assert!(Cell::all::<Position>().filter(|&cell| scene.look(cell).winning).eq(line.map(Cell)), "{columns}");
    }
}

#[test]
fn a_line_does_not_run_over_the_edge() {
    // Black has f2, g2, a1 and b1, which are neighbours by their numbers.
    assert_eq!(two_players("afbgfdg").record().result(), None);
}

#[test]
fn a_full_column_takes_no_disc_and_a_full_board_is_a_draw() {
    let mut program = two_players("aaaaaa");
    assert_eq!(program.handle(Event::Press(Cell(0))).played, None);
    click(&mut program, "bbbbbbcccccceddddddeeeeeffffffgggggg");
    assert_eq!(program.record().result(), Some(GameResult { winner: None, ending: FULL_BOARD }));
}

#[test]
fn the_cursor_reaches_each_corner_and_no_further() {
    let mut program = two_players("");
    for (direction, corner) in [(Direction::Up, 3), (Direction::Right, 6), (Direction::Down, 41), (Direction::Left, 35)]
    {
        (0..9).for_each(|_| _ = program.handle(Event::Arrow(direction)));
        assert_eq!(program.cursor(), Some(Cell(corner)));
    }
    assert_eq!(program.handle(Event::Choose).played.map(|step| step.to.rank::<Position>()), Some(1));
}

#[test]
fn a_move_is_written_and_read_as_its_column() {
    let position = *two_players("ccaaaaaa").record().position();
    let step = notation::parse(&position, " C\r\n").unwrap();
    assert_eq!((step.to, &Position::notation(step)[..]), (Cell(23), &b"c"[..]));
    assert_eq!(["a", "h", "c3", ""].map(|text| notation::parse(&position, text)), [None; 4]);
}

#[test]
fn the_computer_beats_random_moves_and_a_hint_blocks_a_three() {
    for seed in 0..10 {
        let (mut program, mut random, mut result) = (Program::new(seed), Random::new(seed), None);
        program.handle(Event::SetLevel(Level::Hard));
        while program.record().result().is_none() {
            program.handle(Event::Press(Cell(random.below(42) as u8)));
            result = let_computer_move(&mut program);
        }
        assert_eq!(result, Some((Level::Hard, Worth::Losing)), "seed {seed}");
    }
    let mut program = two_players("gagag");
    program.handle(Event::Hint);
    let_computer_move(&mut program);
    assert_eq!(program.hint(), notation::parse(program.record().position(), "g"));
}

#[derive(Default)]
struct Folder(HashMap<Vec<u8>, Vec<u8>>);

impl Disk for Folder {
    fn read(&mut self, name: &[u8], buffer: &mut [u8]) -> Result<usize, Fault> {
        Ok(std::io::Read::read(&mut &self.0.get(name).ok_or(Fault::Missing)?[..], buffer).unwrap())
    }

    fn write(&mut self, name: &[u8], bytes: &[u8]) -> Result<(), Fault> {
        self.0.insert(name.into(), bytes.into());
        Ok(())
    }

    fn rename(&mut self, from: &[u8], to: &[u8]) -> Result<(), Fault> {
        let bytes = self.0.remove(from).ok_or(Fault::Missing)?;
        self.write(to, &bytes)
    }

    fn remove(&mut self, name: &[u8]) -> Result<(), Fault> {
        self.0.remove(name).map(drop).ok_or(Fault::Missing)
    }

    fn list(&mut self, found: &mut dyn FnMut(&[u8])) -> Result<(), Fault> {
        self.0.keys().for_each(|name| found(name));
        Ok(())
    }
}

#[test]
fn a_save_states_the_shape_of_the_board_and_comes_back_whole() {
    let (mut folder, mut program, mut loaded) = (Folder::default(), two_players("ddeg"), Program::new(2));
    program.handle(Event::Undo);
    let place = files::place_for::<Position>(&mut folder, None).unwrap();
    files::save(&mut folder, place, &mut program, &Name::new(b"Four"), &[6, 8, 24, 0, 0]).unwrap();
    assert_eq!(folder.0[&b"FOUR01.GAM"[..]][53], 0x67);
    files::load(&mut folder, place.0, None, &mut loaded).unwrap();
    assert_eq!(loaded.record().position(), program.record().position());
    loaded.handle(Event::Redo);
    assert_eq!(loaded.record().position(), two_players("ddeg").record().position());
}

#[test]
fn two_computers_play_over_a_link() {
    let mut ends = [1, 2].map(Program::new);
    let exchange = |ends: &mut [Program; 2]| {
        let mut line = Vec::new();
        for turn in 0..60 {
            ends[turn % 2].exchange(&std::mem::take(&mut line), 0, &mut |bytes| line.extend(bytes));
        }
    };
    ends.iter_mut().for_each(|end| _ = end.handle(Event::Call));
    exchange(&mut ends);
    let black = usize::from(ends[0].far_side() == Some(Side::Black));
    for (ply, column) in "a b a b a b a".split(' ').enumerate() {
        click(&mut ends[(black + ply) % 2], column);
        exchange(&mut ends);
    }
    let won = GameResult { winner: Some(Side::Black), ending: FOUR_IN_A_ROW };
    assert_eq!(ends.each_ref().map(|end| end.record().result()), [Some(won); 2]);
}
