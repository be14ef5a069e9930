//! 10,000 games between restless players on a bad line.

use boardgame::files::Stored;
use boardgame::link::{Line, News, Request};
use boardgame::{Ending, Event};

use crate::UP;
use crate::cable::Cable;

const MAX_TICKS: usize = 100_000;

#[derive(Debug, Default)]
struct Counts {
    spoiled_bytes: usize,
    comparisons: usize,
    ended_by_the_rules: usize,
    ended_by_the_players: usize,
    granted: usize,
    crossed: usize,
    lines_down: usize,
    restarts: usize,
}

/// One thing that the player at `index` or the world might do. Returns whether it has the ends meet again.
fn meddle<G: Stored>(cable: &mut Cable<G>, index: usize, restarts: bool, counts: &mut Counts) -> bool {
    let (end, chance) = (&mut cable.ends[index], &mut cable.chance);
    match chance.u16(..2000) {
        0..1000 if end.is_to_move() => {
            let moves: Vec<_> = end.controller.record().legal_moves().collect();
            end.click(chance.choice(moves).unwrap());
        }
        1000..1400 => match end.controller.take_news() {
            Some(news) if news.is_question() => {
                let yes = chance.bool();
                counts.granted += usize::from(yes);
                end.controller.handle(Event::Answer(yes));
                end.controller.handle(Event::Call);
            }
            Some(News::Crossed) => counts.crossed += 1,
            None | Some(News::Refused) => {}
            Some(news) => panic!("{news:?}"),
        },
        1400..1410 => _ = end.controller.handle(Event::Undo),
        1410 => _ = end.controller.handle(Event::Ask(Request::Draw)),
        1411 => _ = end.controller.handle(Event::NewGame(*chance.choice(G::RULES).unwrap())),
        1412 => {
            let asking = end.controller.is_available(Event::Withdraw);
            return end.controller.handle(Event::Resign).changed && asking;
        }
        1413..1416 => cable.pulled = true,
        1416..1446 => cable.pulled = false,
        1446..1452 if restarts => {
            if chance.bool() {
                end.store();
            }
            end.start();
            end.controller.handle(Event::Call);
            counts.restarts += 1;
            return true;
        }
        _ => {}
    }
    false
}

/// Plays until both ends show the same result. One of them may be some moves behind, but never anywhere else.
fn play<G: Stored>(seed: u16, counts: &mut Counts) {
    let mut cable = Cable::<G>::between([seed, seed + u16::from(!seed.is_multiple_of(7))]);
    let restarts = seed.is_multiple_of(3);
    cable.call();
    assert_eq!(cable.lines(), UP, "seed {seed}");
    cable.noise = [30, 60, 200, 1000][usize::from(seed % 4)];
    let (mut was_down, mut may_call) = (false, false);
    for _ in 0..MAX_TICKS {
        let index = cable.chance.usize(..2);
        may_call |= meddle(&mut cable, index, restarts, counts);
        cable.tick(index);
        let lines = cable.lines();
        // Meeting again would mend a difference, and so hide it.
        assert!(may_call || !lines.contains(&Some(Line::Calling)), "seed {seed}");
        was_down |= lines.contains(&Some(Line::Down));
        if lines != UP {
            continue;
        }
        let [near, far] = cable.ends.each_ref().map(|end| end.controller.record());
        let shared = near.played().len().min(far.played().len());
        assert!(near.start() == far.start() && near.played()[..shared] == far.played()[..shared], "seed {seed}");
        counts.comparisons += 1;
        if let Some(result) = near.result().filter(|_| cable.agrees()) {
            match result.ending {
                Ending::Resignation | Ending::Agreement => counts.ended_by_the_players += 1,
                _ => counts.ended_by_the_rules += 1,
            }
            counts.spoiled_bytes += cable.spoiled;
            counts.lines_down += usize::from(was_down);
            return;
        }
    }
    panic!("seed {seed}: the game never ended");
}

fn play_many<G: Stored>(games: u16) {
    let mut counts = Counts::default();
    (0..games).for_each(|seed| play::<G>(seed, &mut counts));
    println!("{counts:?}");
    let Counts { ended_by_the_rules, ended_by_the_players, granted, crossed, lines_down, restarts, .. } = counts;
    for count in [ended_by_the_rules, ended_by_the_players, granted, crossed, lines_down, restarts] {
        assert!(count > usize::from(games / 10), "{counts:?}");
    }
    assert!(counts.spoiled_bytes.min(counts.comparisons) > 20 * usize::from(games), "{counts:?}");
}

#[test]
fn the_boards_of_4000_games_of_two_eat_one_never_differ() {
    play_many::<twoeat_core::Position>(4000);
}

#[test]
fn the_boards_of_3000_games_of_flip_never_differ() {
    play_many::<flip_core::Position>(3000);
}

#[test]
fn the_boards_of_3000_games_of_gomoku_never_differ() {
    play_many::<gomoku_core::rules::Position>(3000);
}
