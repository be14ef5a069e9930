//! A model of the first release's end of a link, which later ones have to play with. It never changes.
//!
//! That release lets its player do anything to a linked game while it is hung up, takes any longer copy of its game
//! unasked, and knows nothing of withdrawing a request.

use boardgame::files::Stored;
use boardgame::link::{Line, News, Packet, Receiver, Request};
use boardgame::{Cell, Ending, Event, GameResult, Move, Random, Record, Side};

use crate::pair::Program;

const JOIN: u8 = 1;
const UNDO: u8 = 2;
const DRAW: u8 = 3;
const REMATCH: u8 = 4;
const NO: u8 = 1;
const YES: u8 = 2;
const ANEW: u8 = 3;
const AGREED: u8 = 3;

#[derive(Default)]
struct Meeting {
    peer: u16,
    far_plies: usize,
    round: u8,
    answer: u8,
    ask: u8,
    question: u8,
    shown: bool,
    copying: bool,
    plan: (u8, Option<Side>),
    patience: u8,
}

#[derive(Default)]
struct Link {
    open: bool,
    number: u16,
    rules: u8,
    has_played: bool,
    acknowledged: bool,
    wait: u8,
    noise: u8,
    news: Option<News>,
    receiver: Receiver,
}

/// The first position, every move, the plies played, the ending and the side.
type Save<G> = (G, Vec<Move>, usize, u8, Option<Side>);

pub struct Released<G: Stored> {
    record: Record<G>,
    ending: u8,
    /// The player's side in a linked game.
    side: Option<Side>,
    link: Link,
    meeting: Meeting,
    seed: u16,
    random: Random,
    save: Option<Save<G>>,
}

impl<G: Stored> Released<G> {
    pub fn new(seed: u16) -> Self {
        let record = Record::new(G::start(G::Rules::default(), true));
        let (link, meeting) = Default::default();
        Self { record, ending: 0, side: None, link, meeting, seed, random: Random::new(seed), save: None }
    }

    fn player(&self) -> Side {
        self.side.unwrap_or(self.record.start().to_move())
    }

    fn moves(&self) -> &[Move] {
        if self.side.is_some() { self.record.played() } else { &[] }
    }

    fn rules(&self) -> u8 {
        G::number(self.record.start().rules())
    }

    fn claim(&self) -> u8 {
        if self.side.is_some() && self.result().is_none() { 1 + u8::from(self.link.has_played) } else { 0 }
    }

    fn check(&self, plies: usize, side: Side) -> [u8; 4] {
        let mix = |check: u32, step: &Move| {
            (check ^ u32::from_le_bytes([step.from.0, step.to.0, 0, 0])).wrapping_mul(0x9E37_79B1)
        };
        self.moves()[..plies].iter().fold(u32::from(self.rules() * 2 + side as u8 + 1), mix).to_le_bytes()
    }

    fn is_held(&self) -> bool {
        self.meeting.ask != 0 || self.meeting.question != 0 || self.meeting.copying
    }

    fn has_moved(&self) -> bool {
        self.moves().len() > usize::from(self.player() != self.record.start().to_move())
    }

    fn hurry(&mut self) {
        (self.link.wait, self.link.acknowledged) = (0, false);
    }

    fn end(&mut self, ending: u8) {
        self.ending = if self.record.result().is_none() { ending } else { 0 };
        self.hurry();
    }

    fn meet(&mut self, peer: u16) {
        (self.meeting, self.link.rules) = (Meeting { peer, ask: JOIN, ..Meeting::default() }, self.rules());
        self.hurry();
    }

    fn meet_again(&mut self) {
        self.link.number = self.link.number.wrapping_add(2 + 2 * u16::from(self.link.noise));
        self.meet(0);
    }

    fn proposed_start(&self) -> G {
        G::start(G::RULES[usize::from(self.link.rules)], true)
    }

    fn reply(&mut self, yes: bool) {
        let meeting = &mut self.meeting;
        meeting.answer = if yes { YES } else { NO };
        if meeting.question == JOIN {
            (self.link.open, meeting.answer, meeting.copying) = (yes, meeting.plan.0, true);
        }
        self.settle(if yes { self.meeting.question } else { 0 }, self.player().other());
    }

    fn settle(&mut self, granted: u8, asker: Side) {
        let meeting = &mut self.meeting;
        (meeting.ask, meeting.question, meeting.shown, meeting.round) = (0, 0, false, meeting.round.wrapping_add(1));
        let new_side =
            if granted == REMATCH { self.side.map(Side::other) } else { meeting.plan.1.filter(|_| granted == JOIN) };
        match granted {
            UNDO if self.record.undo(Some(asker)) => self.end(0),
            DRAW => self.end(AGREED),
            _ if new_side.is_some() => {
                (self.record, self.ending, self.side) = (Record::new(self.proposed_start()), 0, new_side)
            }
            _ => {}
        }
        self.hurry();
    }

    /// `None` is a frame that breaks the rules.
    fn hear(&mut self, frame: &[u8]) -> Option<()> {
        let word = |at: usize| u16::from_le_bytes([frame[at], frame[at + 1]]);
        let [round, answer, ask, rules, side, claim, ending] = *frame[6..].first_chunk()?;
        let (sender, for_me, far_plies, from) =
            (word(2), word(4) == self.link.number, word(14).into(), word(16).into());
        let stranger = sender != self.meeting.peer;
        if sender == self.link.number || stranger && for_me && answer != 0 {
            self.meet_again();
            return Some(());
        }
        if stranger {
            self.meet(sender);
        }
        self.meeting.far_plies = far_plies;
        if !for_me {
            return Some(());
        }
        (self.meeting.patience, self.meeting.answer) = (45, self.meeting.answer.max(NO));
        if round == self.meeting.round.wrapping_add(1) {
            let asked = Some(self.meeting.ask).filter(|&asked| asked != 0)?;
            self.link.news = (answer == NO).then_some(News::Refused).or(self.link.news);
            self.meeting.plan.1 = (answer == ANEW).then_some(self.proposed_start().to_move());
            self.settle(if answer == NO { 0 } else { asked }, self.player());
        }
        let plies = self.moves().len();
        if round != self.meeting.round || from > plies {
            return Some(());
        }
        let agrees = frame[18..22] == self.check(from, self.player().other());
        let related = agrees && from > 0;
        let rank = |claim, plies, ending, number| (if related { 0 } else { claim }, plies, ending, number);
        if self.meeting.ask != JOIN && agrees {
            self.follow(frame, plies - from, far_plies)?;
        } else if self.meeting.ask != JOIN {
            self.meet_again();
        } else if ask == JOIN
            && from == plies.min(far_plies)
            && rank(self.claim(), plies, self.ending, self.link.number) < rank(claim, far_plies, ending, sender)
        {
            (self.link.rules, self.meeting.question) = (rules, JOIN);
            self.meeting.plan = match (related, claim) {
                (true, _) => (YES, None),
                (false, 0) => (ANEW, Some(self.proposed_start().to_move().other())),
                (false, _) => (YES, Some([Side::Black, Side::White][usize::from(side)])),
            };
            if related || self.claim() == 0 || !self.has_moved() {
                self.reply(true);
            }
        }
        Some(())
    }

    fn follow(&mut self, frame: &[u8], known: usize, far_plies: usize) -> Option<()> {
        let [ask, rules, _, _, ending, count] = *frame[8..].first_chunk()?;
        let (copying, before) = (self.meeting.copying, (self.moves().len(), self.ending));
        for step in frame[22..].chunks(2).take(count.into()).skip(known) {
            (copying || self.record.position().to_move() != self.player()).then_some(())?;
            self.record.play(Move { from: Cell(step[0]), to: Cell(step[1]) }).ok()?;
            self.end(if copying { 0 } else { self.ending });
        }
        let level = far_plies == self.moves().len();
        if level && ending > self.ending {
            (copying || ending == self.player().other() as u8 + 1).then_some(())?;
            self.end(ending);
        }
        if before != (self.moves().len(), self.ending) && std::mem::take(&mut self.meeting.ask) != 0 {
            self.link.news = Some(News::Crossed);
        }
        if level && ending == self.ending {
            (self.meeting.copying, self.link.has_played, self.link.acknowledged) = (false, true, self.meeting.ask == 0);
            if ask != 0 && (self.meeting.ask == 0 || self.player() == Side::Black) {
                (self.link.rules, self.meeting.ask, self.meeting.question) = (rules, 0, ask);
            }
        }
        Some(())
    }

    /// The player has no name.
    fn frame(&self) -> Vec<u8> {
        let (meeting, moves) = (&self.meeting, self.moves());
        let from = moves.len().min(meeting.far_plies);
        let lacking = &moves[from..moves.len().min(from + 6)];
        let mut frame = vec![1, G::NUMBER];
        frame.extend([self.link.number, meeting.peer].map(u16::to_le_bytes).as_flattened());
        frame.extend([meeting.round, meeting.answer, meeting.ask, self.link.rules, self.player() as u8]);
        frame.extend([self.claim(), self.ending, lacking.len() as u8]);
        frame.extend([moves.len() as u16, from as u16].map(u16::to_le_bytes).as_flattened());
        frame.extend(self.check(from, self.player()));
        frame.extend(lacking.iter().filter(|_| meeting.ask != JOIN).flat_map(|step| [step.from.0, step.to.0]));
        frame.resize(34, 0);
        frame
    }

    fn ask(&mut self, ask: u8, rules: u8) {
        (self.meeting.ask, self.link.rules) = (ask, rules);
        self.hurry();
    }
}

impl<G: Stored> Program<G> for Released<G> {
    fn handle(&mut self, event: Event<G::Rules>) {
        let (open, playing) = (self.link.open, self.result().is_none());
        let free = open && !self.is_held();
        match event {
            Event::Call if !open => {
                self.link = Link { open: true, number: self.random.below(u16::MAX) | 1, ..Link::default() };
                self.meet(0);
            }
            Event::HangUp => self.link.open = false,
            Event::Undo if !open && self.record.undo(None) => self.ending = 0,
            Event::Redo if !open && self.record.redo() => self.ending = 0,
            Event::Undo if free && self.has_moved() => self.ask(UNDO, self.rules()),
            Event::Ask(Request::Draw) if free && playing => self.ask(DRAW, self.rules()),
            Event::NewGame(rules) if free => self.ask(REMATCH, G::number(rules)),
            Event::Resign if free && playing => self.end(self.player() as u8 + 1),
            Event::Answer(yes) if open && self.meeting.shown => self.reply(yes),
            _ => {}
        }
    }

    /// Games against the computer are left out.
    fn click(&mut self, step: Move) {
        let in_turn = !self.is_held() && self.record.position().to_move() == self.player();
        if self.side.is_some() && self.ending == 0 && (in_turn || !self.link.open) && self.record.play(step).is_ok() {
            self.hurry();
        }
    }

    fn exchange(&mut self, received: &[u8], clock: u8) -> Vec<u8> {
        self.link.noise = self.link.noise.wrapping_mul(5).wrapping_add(clock).wrapping_add(received.len() as u8);
        self.meeting.patience = self.meeting.patience.saturating_sub(1);
        for &byte in received {
            if let Some(frame) = self.link.receiver.push(byte).map(<[u8]>::to_vec) {
                // It ignores what follows the 34 bytes that it knows.
                assert_eq!((frame.len().min(34), frame[0], frame[1]), (34, 1, G::NUMBER));
                if self.link.open && self.hear(&frame).is_none() {
                    (self.link.open, self.link.news) = (false, Some(News::Illegal));
                }
            }
        }
        self.link.wait = self.link.wait.saturating_sub(1);
        if !self.link.open || self.link.wait > 0 {
            return Vec::new();
        }
        self.link.wait = if self.link.acknowledged || self.meeting.patience == 0 { 8 } else { 3 };
        Packet::new(&self.frame()).as_bytes().to_vec()
    }

    fn take_news(&mut self) -> Option<News> {
        let questions = [News::AsksToJoin, News::AsksToUndo, News::AsksForDraw, News::AsksForRematch];
        self.link.news.take().or_else(|| {
            let question = questions[usize::from(self.meeting.question.checked_sub(1)?)];
            (!std::mem::replace(&mut self.meeting.shown, true)).then_some(question)
        })
    }

    fn line(&self) -> Option<Line> {
        self.link.open.then_some(match self.meeting {
            Meeting { ask: JOIN, .. } => Line::Calling,
            Meeting { patience: 0, .. } => Line::Down,
            Meeting { copying: true, .. } => Line::Calling,
            Meeting { ask: 0, .. } => Line::Up,
            _ => Line::Asking,
        })
    }

    fn record(&self) -> &Record<G> {
        &self.record
    }

    fn result(&self) -> Option<GameResult> {
        let (winner, ending) = match self.ending {
            0 => return self.record.result(),
            1 => (Some(Side::Black), Ending::Resignation),
            2 => (Some(Side::White), Ending::Resignation),
            _ => (None, Ending::Agreement),
        };
        Some(GameResult { winner, ending })
    }

    fn side(&self) -> Option<Side> {
        self.side.filter(|_| self.link.open)
    }

    fn store(&mut self) {
        let record = &self.record;
        self.save = Some((*record.start(), record.moves().to_vec(), record.played().len(), self.ending, self.side));
    }

    fn start(&mut self) {
        *self = Self { save: self.save.take(), ..Self::new(self.seed) };
        if let Some((start, moves, plies, ending, side)) = &self.save {
            (self.record, self.ending, self.side) = (Record::new(*start), *ending, *side);
            moves.iter().for_each(|&step| self.record.play(step).unwrap());
            (*plies..moves.len()).for_each(|_| _ = self.record.undo(None));
        }
    }
}
