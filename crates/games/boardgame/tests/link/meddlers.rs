//! Players who hang up, change their copies, lose them and link again. Nobody's game may change without consent.

use boardgame::files::Stored;
use boardgame::link::{Line, News, Request};
use boardgame::{Ending, Event, GameResult, Side};

use crate::cable::End;
use crate::pair::{Copy, Pair, Program};
use crate::released::Released;

const TICKS: usize = 1500;

/// What a player has agreed to, and what is on the screen.
#[derive(Default)]
struct Player {
    /// The game as it would be if the player's request were granted.
    requested: Option<Copy>,
    /// Whether the player has agreed to join a game that is still being copied.
    joining: bool,
    question: Option<News>,
    /// The game when the link was closed, and when it was stored.
    left: Option<Copy>,
    stored: Option<Copy>,
}

#[derive(Debug, Default)]
struct Counts {
    joined: usize,
    refused: usize,
    own_moves_copied: usize,
    withdrawn: usize,
    resigned_while_held: usize,
    tried_while_hung_up: usize,
}

fn resignation(side: Side) -> Option<GameResult> {
    Some(GameResult { winner: Some(side.other()), ending: Ending::Resignation })
}

/// Whether the far player alone may take a game from `before` to `after`, or with `joining` the two together.
fn is_allowed(before: Option<&Copy>, after: &Copy, joining: bool) -> bool {
    let empty = Copy { moves: Vec::new(), result: None, ..*after };
    let before = before.filter(|copy| !copy.moves.is_empty() || copy.result.is_some()).unwrap_or(&empty);
    let Some(gained) = after.moves.strip_prefix(&before.moves[..]) else { return false };
    let speaks_for_player =
        after.result == resignation(after.side) || after.result.is_some_and(|end| end.ending == Ending::Agreement);
    let is_result_kept = match before.result {
        // Whatever comes of a move that crossed a resignation, the player who resigned is no worse off.
        own if own == resignation(after.side) && after.result.is_none() => false,
        own if own == resignation(after.side) || own.is_none() => own == after.result || !speaks_for_player || joining,
        settled => settled == after.result && gained.is_empty(),
    };
    (before.rules, before.side) == (after.rules, after.side)
        && is_result_kept
        && (joining || gained.iter().all(|&(mover, _)| mover != after.side))
}

struct Trial<G: Stored> {
    pair: Pair<G>,
    players: [Player; 2],
    seed: u16,
}

impl<G: Stored> Trial<G> {
    fn is_available(&self, index: usize, event: Event<G::Rules>) -> bool {
        self.pair.ends[index].current().is_some_and(|end| end.controller.is_available(event))
    }

    /// One tick, in which an end of this release must keep to what its player has agreed to.
    fn tick(&mut self, index: usize, counts: &mut Counts) {
        let before = self.pair.copy(index);
        self.pair.tick(index);
        let (after, asking) = (self.pair.copy(index), self.is_available(index, Event::Withdraw));
        let (end, player) = (&mut self.pair.ends[index], &mut self.players[index]);
        if let Some(after) = after.as_ref().filter(|_| end.current().is_some() && after != before) {
            let granted = player.requested.as_ref().is_some_and(|game| is_allowed(Some(game), after, false));
            let unasked = granted || is_allowed(before.as_ref(), after, false);
            let agreed = player.joining && is_allowed(before.as_ref(), after, true);
            assert!(unasked || agreed, "seed {}: {before:?} became {after:?}", self.seed);
            counts.own_moves_copied += usize::from(!unasked);
        }
        if end.line().is_some() {
            player.left = after;
        }
        player.requested.take_if(|_| !asking);
        player.joining &= end.line() != Some(Line::Up);
        if player.question.is_none() {
            let news = end.take_news();
            assert_ne!(news, Some(News::Illegal), "seed {}", self.seed);
            player.question = news.filter(|news| news.is_question());
        }
    }

    fn answer(&mut self, index: usize, yes: bool, counts: &mut Counts) {
        let Some(question) = self.players[index].question.take() else { return };
        if question == News::AsksToJoin && self.is_available(index, Event::Answer(yes)) {
            self.players[index].joining = yes;
            *if yes { &mut counts.joined } else { &mut counts.refused } += 1;
        }
        self.pair.ends[index].handle(Event::Answer(yes));
    }

    fn ask(&mut self, index: usize, event: Event<G::Rules>) {
        if let Some(mut game) = self.pair.copy(index).filter(|_| self.is_available(index, event)) {
            game.result = None;
            match event {
                Event::Undo => game.moves.truncate(game.moves.iter().rposition(|step| step.0 == game.side).unwrap()),
                Event::NewGame(_) => game.moves.clear(),
                _ => game.result = Some(GameResult { winner: None, ending: Ending::Agreement }),
            }
            self.players[index].requested = Some(game);
        }
        self.pair.ends[index].handle(event);
    }

    fn resign(&mut self, index: usize, counts: &mut Counts) {
        let (held, available) =
            (!self.is_available(index, Event::Ask(Request::Draw)), self.is_available(index, Event::Resign));
        let before = self.pair.copy(index);
        self.pair.ends[index].handle(Event::Resign);
        let player = &mut self.players[index];
        if let Some(game) = player.left.as_mut().filter(|game| available && game.result.is_none()) {
            game.result = resignation(game.side);
        }
        if let Some(game) = before.filter(|game| self.pair.ends[index].current().is_some() && game.result.is_none()) {
            (player.requested, player.joining) = (None, false);
            assert_eq!(
                self.pair.copy(index),
                Some(Copy { result: resignation(game.side), ..game }),
                "seed {}",
                self.seed
            );
            counts.resigned_while_held += usize::from(held);
        }
    }

    /// Whatever was tried meanwhile, an end of this release comes back with the game that it left with.
    fn call(&mut self, index: usize) {
        if self.pair.ends[index].line().is_none() {
            self.pair.ends[index].handle(Event::Call);
            let player = &mut self.players[index];
            (player.requested, player.joining) = (None, false);
            if self.pair.ends[index].current().is_some() {
                assert_eq!(self.pair.copy(index), player.left, "seed {}", self.seed);
            }
        }
    }

    fn meddle(&mut self, index: usize, counts: &mut Counts) {
        let open = self.pair.ends[index].line().is_some();
        let (end, player, chance) = (&mut self.pair.ends[index], &mut self.players[index], &mut self.pair.chance);
        let (roll, yes, rules) = (chance.u16(..1000), chance.u8(..4) > 0, *chance.choice(G::RULES).unwrap());
        counts.tried_while_hung_up += usize::from(!open && roll < 400 && player.left.is_some());
        match roll {
            0..200 if player.left.is_some() => {
                let moves: Vec<_> = end.record().legal_moves().collect();
                chance.choice(moves).into_iter().for_each(|step| end.click(step));
            }
            200..320 if !open => end.handle(Event::Undo),
            320..400 if !open => end.handle(Event::Redo),
            400..500 => self.call(index),
            500..650 => self.answer(index, yes, counts),
            650..665 if open => self.ask(index, Event::Undo),
            665..675 if open => self.ask(index, Event::Ask(Request::Draw)),
            675..685 if open => self.ask(index, Event::NewGame(rules)),
            685..735 => {
                counts.withdrawn += usize::from(player.requested.take().is_some());
                end.handle(Event::Withdraw);
            }
            735..740 => self.resign(index, counts),
            740..750 => end.handle(Event::HangUp),
            750..780 => {
                end.store();
                player.stored.clone_from(&player.left);
            }
            780..785 => {
                end.start();
                (player.left, player.question) = (player.stored.clone(), None);
            }
            785..788 => self.pair.pulled = true,
            788..830 => self.pair.pulled = false,
            _ => {}
        }
    }
}

fn play<G: Stored + 'static>(seed: u16, far: Box<dyn Program<G>>, counts: &mut Counts) {
    let pair = Pair::linked([Box::new(End::<G>::new(seed)), far], seed.into());
    let mut trial = Trial { pair, players: Default::default(), seed };
    trial.pair.noise = [0, 100, 1000][usize::from(seed % 3)];
    (0..2).for_each(|index| trial.tick(index, counts));
    for _ in 0..TICKS {
        let index = trial.pair.chance.usize(..2);
        trial.meddle(index, counts);
        trial.tick(index, counts);
    }
    // Two players who agree to everything always find a game.
    (trial.pair.noise, trial.pair.pulled) = (0, false);
    for index in (0..200).map(|turn| turn % 2) {
        trial.call(index);
        trial.answer(index, true, counts);
        trial.tick(index, counts);
    }
    assert!(trial.pair.agrees(), "seed {seed}");
}

fn play_many<G: Stored + 'static>(trials: u16) {
    let mut counts = Counts::default();
    for seed in 0..trials {
        play(seed, Box::new(End::<G>::new(seed + seed % 2)), &mut counts);
        play(seed, Box::new(Released::<G>::new(seed + seed % 2)), &mut counts);
    }
    println!("{counts:?}");
    let Counts { joined, refused, own_moves_copied, withdrawn, resigned_while_held, tried_while_hung_up } = counts;
    for count in [joined, refused, own_moves_copied, withdrawn, resigned_while_held, tried_while_hung_up] {
        assert!(count > usize::from(trials / 2), "{counts:?}");
    }
}

#[test]
fn no_game_of_two_eat_one_changes_without_consent() {
    play_many::<twoeat_core::Position>(500);
}

#[test]
fn no_game_of_flip_changes_without_consent() {
    play_many::<flip_core::Position>(250);
}

#[test]
fn no_game_of_gomoku_changes_without_consent() {
    play_many::<gomoku_core::rules::Position>(250);
}
