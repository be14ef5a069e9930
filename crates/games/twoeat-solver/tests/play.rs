//! The levels, hints, verdicts and puzzles of a controller, with the real tables and without.

use boardgame::files::Stored;
use boardgame::{Cell, Effects, Event, Game, Grade, Hint, Level, Move, Opponent, Oracle, Puzzle, Random, Scene};
use boardgame::{Controller, Side, Switch, Value, Verdict, Worth};
use std::collections::HashSet;
use twoeat_core::{Position, Rules};
use twoeat_solver::{analyse, positions, shipped_table};

struct Sitting {
    controller: Controller<Position>,
    table: Option<Vec<u8>>,
    results: Vec<(Level, Worth)>,
}

impl Sitting {
    fn new(rules: Rules, level: Level, seed: u16) -> Self {
        let mut sitting =
            Self { controller: Controller::new(seed), table: shipped_table(rules).ok(), results: Vec::new() };
        sitting.send(Event::SetLevel(level));
        sitting.send(Event::NewGame(rules));
        sitting
    }

    /// Handles `event`, and lets the controller finish all its thinking.
    fn send(&mut self, event: Event<Rules>) -> Effects {
        let effects = self.controller.handle(event);
        self.results.extend(effects.result);
        self.controller.handle(Event::PauseOver);
        while self.controller.is_thinking() {
            let table = self.table.as_deref().filter(|_| self.controller.wants_table());
            let oracle = table.map(|table| move |position: &Position| position.probe(&table));
            let effects = self.controller.think(oracle.as_ref().map(|oracle| oracle as Oracle<_>));
            self.results.extend(effects.result);
            self.controller.handle(Event::PauseOver);
        }
        effects
    }

    fn play(&mut self, step: Move) -> Effects {
        self.controller.handle(Event::Press(step.from));
        self.send(Event::Press(step.to))
    }

    fn position(&self) -> Position {
        *self.controller.record().position()
    }

    fn value(&self, position: &Position) -> Value {
        Value::of(position, &|position| position.probe(&self.table.as_deref().unwrap()))
    }

    fn hint(&mut self) -> Move {
        self.send(Event::Hint);
        self.controller.hint().unwrap()
    }

    /// Plays like a beginner, who captures when that is possible and sees no threat.
    fn finish_as_beginner(&mut self, random: &mut Random) {
        while self.controller.record().result().is_none() {
            let position = self.position();
            let step = position.moves().min_by_key(|&step| (position.play(step).count(Side::Black), random.below(99)));
            self.play(step.unwrap());
        }
    }
}

#[test]
fn a_beginner_wins_often_at_easy_and_never_at_perfect() {
    let mut games = HashSet::new();
    let wins = Level::ALL.map(|level| {
        let won = (0..40).filter(|&seed| {
            let mut sitting = Sitting::new(Position::RULES[usize::from(seed % 2)], level, seed);
            sitting.finish_as_beginner(&mut Random::new(1));
            games.insert(format!("{:?}", sitting.controller.record().played()));
            assert_eq!((sitting.results.len(), sitting.results[0].0), (1, level));
            sitting.results[0].1 == Worth::Winning
        });
        won.count()
    });
    assert!(wins[0] >= 10 && wins[1] < wins[0] && wins[2] <= wins[1] && wins[3] == 0, "{wins:?}");
    assert!(games.len() > 120, "games vary: {}", games.len());
}

#[test]
fn a_game_counts_once_and_against_the_weakest_level_that_moved() {
    let mut sitting = Sitting::new(Rules::Normal, Level::Easy, 1);
    let step = sitting.hint();
    sitting.play(step);
    assert!(sitting.controller.is_at_stake());
    sitting.send(Event::SetLevel(Level::Perfect));
    for _ in 0..2 {
        sitting.finish_as_beginner(&mut Random::new(1));
        assert!(!sitting.controller.is_at_stake());
        sitting.send(Event::Undo);
    }
    assert_eq!(sitting.results, [(Level::Easy, Worth::Losing)]);
    sitting.send(Event::SetOpponent(Opponent::Human));
    sitting.send(Event::NewGame(Rules::Normal));
    sitting.finish_as_beginner(&mut Random::new(1));
    assert_eq!(sitting.results.len(), 1, "a game of two players does not count");
}

#[test]
fn without_a_table_the_game_plays_on_by_search() {
    let mut sitting = Sitting { table: None, ..Sitting::new(Rules::Normal, Level::Perfect, 1) };
    sitting.send(Event::Toggle(Switch::Verdict));
    sitting.send(Event::NewPuzzle(Grade::Short));
    assert_eq!((sitting.controller.verdict(), sitting.controller.puzzle()), (None, None));
    let step = sitting.hint();
    sitting.play(step);
    sitting.finish_as_beginner(&mut Random::new(1));
    assert_eq!(sitting.results, [(Level::Hard, Worth::Losing)]);
}

#[test]
fn in_a_drawn_position_perfect_leaves_more_ways_to_go_wrong_than_chance_would() {
    let sitting = Sitting::new(Rules::Normal, Level::Perfect, 1);
    let table = sitting.table.as_deref().unwrap();
    let traps = |after: Position| {
        let losing = after.moves().filter(|&reply| sitting.value(&after.play(reply)).worth() == Worth::Winning);
        losing.count() as f64 / after.moves().count() as f64
    };
    let (mut chosen, mut by_chance) = (0.0, 0.0);
    for position in positions(Rules::Normal).step_by(997).filter(|position| sitting.value(position) == Value::Draw) {
        let drawn: Vec<_> =
            position.moves().map(|step| position.play(step)).filter(|it| sitting.value(it) == Value::Draw).collect();
        by_chance += drawn.iter().copied().map(traps).sum::<f64>() / drawn.len() as f64;
        chosen += traps(position.play(analyse(position, &|position| position.probe(&table), 5).1.unwrap()));
    }
    assert!(chosen > 1.1 * by_chance, "{chosen} against {by_chance}");
}

#[test]
fn hints_win_every_puzzle_in_the_stated_number_of_moves() {
    for seed in 0..36 {
        let (grade, lengths) = [(Grade::Short, 2..=3), (Grade::Medium, 4..=6), (Grade::Long, 7..=12)][seed % 3].clone();
        let mut sitting = Sitting::new(Position::RULES[seed % 2], Level::Easy, seed as u16);
        sitting.send(Event::NewPuzzle(grade));
        let Some(Puzzle::WinIn(length)) = sitting.controller.puzzle() else { panic!("no puzzle") };
        assert!(lengths.contains(&length));
        for left in (1..=length).rev() {
            assert_eq!(sitting.controller.puzzle(), Some(Puzzle::WinIn(left)));
            let step = sitting.hint();
            let scene = Scene::of(&sitting.controller);
            assert_eq!([step.from, step.to].map(|cell| scene.look(cell).hint), [Some(Hint::From), Some(Hint::To)]);
            sitting.play(step);
            assert_eq!(sitting.controller.hint(), None);
        }
        assert_eq!((sitting.controller.puzzle(), sitting.results.len()), (Some(Puzzle::Solved), 0));
    }
}

#[test]
fn a_slower_move_misses_the_puzzle_and_undo_tries_again() {
    let mut sitting = Sitting::new(Rules::Normal, Level::Easy, 3);
    sitting.send(Event::NewPuzzle(Grade::Medium));
    let (position, task) = (sitting.position(), sitting.controller.puzzle());
    let slower = |step: &Move| sitting.value(&position.play(*step)).for_last_mover() != sitting.value(&position);
    for step in position.moves().filter(slower).collect::<Vec<_>>() {
        sitting.play(step);
        assert_eq!(sitting.controller.puzzle(), Some(Puzzle::Missed));
        sitting.send(Event::Undo);
        assert_eq!(sitting.controller.puzzle(), task);
    }
    assert!(sitting.controller.is_available(Event::Redo), "some move was tried");
}

#[test]
fn verdicts_name_the_winner_and_mark_every_move() {
    let mut sitting = Sitting::new(Rules::Normal, Level::Easy, 1);
    let (mut random, mut seen) = (Random::new(2), HashSet::new());
    sitting.send(Event::SetOpponent(Opponent::Human));
    assert_eq!(sitting.controller.verdict(), None);
    sitting.send(Event::Toggle(Switch::Verdict));
    while sitting.controller.record().result().is_none() {
        let position = sitting.position();
        let verdict = match sitting.value(&position) {
            Value::Draw => Verdict::Draw,
            Value::Win(plies) => Verdict::Wins(position.to_move(), plies / 2 + 1),
            Value::Loss(plies) => Verdict::Wins(position.to_move().other(), plies / 2),
        };
        assert_eq!(Scene::of(&sitting.controller).status().verdict, Some(verdict));
        for step in position.moves() {
            sitting.send(Event::Press(step.from));
            let worth = sitting.value(&position.play(step)).for_last_mover().worth();
            assert_eq!(Scene::of(&sitting.controller).look(step.to).worth, Some(worth));
            seen.insert(worth as u8);
        }
        let step = position.moves().min_by_key(|_| random.below(99)).unwrap();
        let captured = Cell::all::<Position>().filter(|&cell| position.piece(cell) != position.play(step).piece(cell));
        assert_eq!(sitting.play(step).captured, captured.count() > 2);
    }
    assert_eq!((seen.len(), sitting.controller.verdict()), (3, None));
}

#[test]
fn pondering_saves_the_reply_all_its_work_and_changes_no_move() {
    let table = shipped_table(Rules::Normal).unwrap();
    // Returns the game, and how many positions were looked up after the player's moves.
    let play = |seed: u16, slices: usize| {
        let (mut sitting, mut player) = (Sitting::new(Rules::Normal, Level::Perfect, seed), Random::new(seed));
        let (controller, probes) = (&mut sitting.controller, std::cell::Cell::new(0));
        let oracle = |position: &Position| position.probe(&table.as_slice());
        let counting = |position: &Position| {
            probes.set(probes.get() + 1);
            oracle(position)
        };
        while controller.record().result().is_none() && controller.record().played().len() < 24 {
            for _ in 0..slices {
                controller.think(Some(&oracle));
            }
            assert_eq!(controller.is_pondering(), slices < 1000);
            let step = controller.record().legal_moves().min_by_key(|_| player.below(99)).unwrap();
            for event in [Event::Press(step.from), Event::Press(step.to), Event::PauseOver] {
                controller.handle(event);
            }
            while controller.is_thinking() {
                controller.think(Some(&counting));
            }
        }
        (controller.record().played().to_vec(), probes.get())
    };
    for seed in 0..8 {
        let [plain, interrupted, patient] = [0, 7, 1000].map(|slices| play(seed, slices));
        assert!(plain.1 > 100 && patient.1 == 0);
        assert_eq!([&interrupted.0, &patient.0], [&plain.0; 2]);
    }
}
