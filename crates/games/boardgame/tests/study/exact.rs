//! What analysis calls exact, against brute force that shares no code with the engines.

use super::*;
use boardgame::{Flaw, Score, Value};
use std::collections::HashMap;

/// A board of Flip: 1 for a disc of the side to move, -1 for one of the other.
type Discs = [i8; 64];

fn discs(position: &Flip) -> Discs {
    let sign = |side| if side == position.to_move() { 1 } else { -1 };
    std::array::from_fn(|cell| position.piece(Cell(cell as u8)).map_or(0, sign))
}

/// The board after a disc on `cell`, as the other side sees it, if that is a move.
fn after(board: &Discs, cell: usize) -> Option<Discs> {
    if board[cell] != 0 {
        return None;
    }
    let mut next = *board;
    for (right, down) in [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)] {
        let at = |distance: i32| {
            let (column, row) = (cell as i32 % 8 + distance * right, cell as i32 / 8 + distance * down);
            ((0..8).contains(&column) && (0..8).contains(&row)).then(|| (8 * row + column) as usize)
        };
        let end = (1..).find(|&distance| at(distance).is_none_or(|cell| board[cell] != -1)).unwrap();
        if end > 1 && at(end).is_some_and(|cell| board[cell] == 1) {
            (0..end).for_each(|distance| next[at(distance).unwrap()] = 1);
        }
    }
    (next[cell] == 1).then(|| next.map(|disc| -disc))
}

/// The final lead of the side to move, by trying everything.
fn lead(board: &Discs, passed: bool) -> i8 {
    let best = (0..64).filter_map(|cell| after(board, cell)).map(|next| -lead(&next, false)).max();
    best.unwrap_or_else(|| if passed { board.iter().sum() } else { -lead(&board.map(|disc| -disc), true) })
}

fn lead_after(position: &Flip, step: Move) -> i8 {
    -lead(&after(&discs(position), step.to.0.into()).unwrap(), false)
}

fn for_black<G: Game>(position: &G) -> i8 {
    if position.to_move() == Side::Black { 1 } else { -1 }
}

fn play_at_random<G: Game>(table: &mut Controller<G>, plies: usize, seed: u64) {
    let mut chance = Rng::with_seed(seed);
    for _ in 0..plies {
        if let Some(step) = chance.choice(Vec::from_iter(table.shown().legal_moves())) {
            click(table, step);
        }
    }
}

#[test]
fn in_flips_endgame_every_move_has_its_true_lead_and_the_line_keeps_the_best() {
    for seed in 0..12 {
        let mut table = two_players::<Flip>("");
        play_at_random(&mut table, 51 + seed as usize % 6, seed);
        act(&mut table, &[Action::Analysis]);
        finish(&mut table, None);
        let (found, mut position) = (sheet(&table), *table.shown().position());
        assert_eq!(found.candidates.len(), position.moves().count());
        for &(step, score) in &found.candidates {
            assert_eq!(score, Score::Lead(lead_after(&position, step)), "{seed}");
        }
        let best = lead(&discs(&position), false) * for_black(&position);
        found.line.iter().for_each(|&step| position = position.play(step));
        assert!(position.result().is_some(), "{seed}");
        let reached = position.count(Side::Black) as i8 - position.count(Side::White) as i8;
        assert_eq!((found.score, reached), (Some(Score::Lead(best)), best), "{seed}");
    }
}

#[test]
fn flips_middle_game_is_an_estimate_that_deepens() {
    let mut table = two_players::<Flip>("f5 d6 c3 d3 c4");
    act(&mut table, &[Action::Analysis]);
    for depth in 2..5 {
        assert!((0..2000).any(|_| table.think(None).changed && sheet(&table).depth == depth));
        let found = sheet(&table);
        assert!(matches!(found.score, Some(Score::Estimate(_))) && found.line.len() == usize::from(depth));
        assert_eq!(found.line[0], found.candidates.iter().rev().max_by_key(|(_, score)| score.rank()).unwrap().0);
    }
}

#[test]
fn the_review_of_flip_finds_the_true_mistakes_of_the_endgame() {
    let mut flaws = 0;
    for seed in 0..2 {
        let mut table = two_players::<Flip>("");
        play_at_random(&mut table, 60, seed);
        act(&mut table, &[Action::ReviewGame]);
        finish(&mut table, None);
        let summary = sheet(&table).summary.unwrap();
        assert_eq!((summary.percent, sheet(&table).graph.len()), (100, 61));
        assert!((46..=48).contains(&summary.exact_from));
        for ply in 51..60 {
            act(&mut table, &[Action::GoTo(ply)]);
            let (found, position) = (sheet(&table), *table.shown().position());
            let (best, played) =
                (lead(&discs(&position), false), lead_after(&position, found.entry(ply + 1).unwrap().step));
            let flaw = match best.clamp(-24, 24) - played.clamp(-24, 24) {
                _ if played.signum() < best.signum() => Some(Flaw::Blunder),
                loss => (loss >= 6).then_some(Flaw::Mistake),
            };
            assert_eq!(found.score, Some(Score::Lead(best * for_black(&position))));
            assert_eq!(found.mistake.map(|it| (it.flaw, lead_after(&position, it.better))), flaw.zip(Some(best)));
            flaws += usize::from(flaw.is_some());
        }
    }
    assert!(flaws > 0);
}

type Key = (u16, u16);

fn key(position: &TwoEat) -> Key {
    (position.pieces(position.to_move()), position.pieces(position.to_move().other()))
}

/// The plies to the end of every decided position that can follow `start`: even for a loss, and odd for a win.
fn solve(start: TwoEat) -> HashMap<Key, u8> {
    let (mut positions, mut numbers, mut children) = (vec![start], HashMap::from([(key(&start), 0)]), Vec::new());
    while let Some(&position) = positions.get(children.len()) {
        children.push(Vec::from_iter(position.moves().map(|step| position.play(step)).map(|next| {
            *numbers.entry(key(&next)).or_insert_with(|| {
                positions.push(next);
                positions.len() - 1
            })
        })));
    }
    let mut plies = vec![None::<u8>; positions.len()];
    for round in 0.. {
        let decided = Vec::from_iter((0..plies.len()).filter(|&at| {
            let mut next = children[at].iter().map(|&child| plies[child].map(|plies| plies % 2));
            plies[at].is_none()
                && if round % 2 == 0 { next.all(|it| it == Some(1)) } else { next.any(|it| it == Some(0)) }
        }));
        if decided.is_empty() {
            break;
        }
        decided.iter().for_each(|&at| plies[at] = Some(round));
    }
    positions.iter().zip(plies).filter_map(|(position, plies)| Some((key(position), plies?))).collect()
}

#[test]
fn two_eat_one_is_exact_with_its_table_and_only_an_estimate_without() {
    let start = TwoEat::parse("b.b./..../..../ww.w w", twoeat_core::Rules::Normal).unwrap();
    let solution = solve(start);
    let oracle = |position: &TwoEat| solution.get(&key(position)).copied().filter(|plies| plies % 2 == 0);
    let value = |position: &TwoEat| match solution.get(&key(position)) {
        None => Value::Draw,
        Some(&plies) if plies % 2 == 0 => Value::Loss(plies),
        Some(&plies) => Value::Win(plies),
    };
    let value_of = |position: &TwoEat, step| value(&position.play(step)).for_last_mover();
    let mut table = two_players::<TwoEat>("");
    act(&mut table, &[Action::SetUp]);
    set_up(&mut table, |cell| start.piece(cell));
    act(&mut table, &[Action::PlayFromHere]);
    let mut chance = Rng::with_seed(3);
    for _ in 0..30 {
        let position = *table.record().position();
        let quiet = position.moves().filter(|&step| position.play(step).result().is_none());
        click(&mut table, chance.choice(Vec::from_iter(quiet)).unwrap());
    }
    act(&mut table, &[Action::ReviewGame, Action::Analysis]);
    let mut blunders = Vec::new();
    for (ply, played) in (0..).zip(table.record().moves().to_vec()) {
        act(&mut table, &[Action::GoTo(ply)]);
        finish(&mut table, Some(&oracle));
        let (found, position) = (sheet(&table), *table.shown().position());
        assert_eq!(found.candidates.len(), position.moves().count());
        assert!(found.candidates.iter().all(|&(step, score)| score == Score::Solved(value_of(&position, step))));
        found.line.iter().fold(position, |position, &step| {
            assert_eq!(value_of(&position, step), value(&position));
            position.play(step)
        });
        let spoils = value_of(&position, played).worth() < value(&position).worth();
        assert_eq!(found.mistake.map(|it| value_of(&position, it.better)), spoils.then(|| value(&position)), "{ply}");
        blunders.extend(spoils.then_some(ply));
    }
    assert!(blunders.len() > 1);
    assert_eq!(sheet(&table).summary.unwrap().exact_from, 0);
    act(&mut table, &[Action::End]);
    for &ply in &blunders {
        act(&mut table, &[Action::NextMistake]);
        assert_eq!(sheet(&table).ply, ply);
    }
    act(&mut table, &[Action::PreviousMistake]);
    assert_eq!(sheet(&table).ply, blunders[blunders.len() - 2]);

    act(&mut table, &[Action::Start]);
    assert!((0..1000).any(|_| table.think(None).changed && sheet(&table).depth == 3));
    assert!(!sheet(&table).score.unwrap().is_exact());
}

#[test]
fn a_game_that_is_drawn_by_repetition_ends_level() {
    let mut table = two_players::<TwoEat>(&"a1-a2 a4-a3 a2-a1 a3-a4 ".repeat(2));
    act(&mut table, &[Action::ReviewGame]);
    finish(&mut table, None);
    assert_eq!(sheet(&table).score, Some(Score::Solved(Value::Draw)));
}
