//! The traits of a game, passed on to the chosen one.

use crate::chosen::{Methods, chosen};
use crate::{Engine, Moves, Position, RuleSet, Variant};
use boardgame::exchange::Format;
use boardgame::files::table::Table;
use boardgame::files::{Fault, ForeignSaves, Saved, Stored};
use boardgame::notation::MoveText;
use boardgame::study::Objection;
use boardgame::{
    Appraisal, Cell, Ending, FileSpec, Foul, Game, GameResult, Level, Move, Oracle, Outcome, Progress, Random, Reason,
    Record, Settings, Shortlist, Side, Spec,
};
use core::ffi::CStr;
use core::ops::RangeInclusive;
use picture::{Area, Art, Canvas, Layout, Phrase, Sketch};
use texts::TextId;

/// The pictures of the chosen game.
pub struct AnyArt;

fn game() -> &'static dyn Methods {
    chosen().game
}

/// Fails the build of any code that uses the constant.
const fn not_constant<T>() -> T {
    panic!("code for every game must read this through `spec()`, `file_spec()` or `stone_width()`")
}

impl Game for Position {
    const SIZE: u8 = not_constant();
    const ENDINGS: u8 = not_constant();
    const OPTIONS: &[bool] = not_constant();
    const SOLVED: bool = not_constant();
    const PUZZLE_PLIES: [RangeInclusive<u8>; 3] = not_constant();
    const TRAP_REPLIES: u16 = not_constant();
    const PIECES_MOVE: bool = not_constant();
    const MARKS_TARGETS: bool = not_constant();
    const RANKS_FROM_TOP: bool = not_constant();
    const EXERCISES: u8 = not_constant();
    const CAN_BE_SET_UP: bool = not_constant();
    const NUMBERING_OPTION: Option<u8> = not_constant();
    /// Only the first release's front ends read what is made of these.
    const REASONS: &[Reason] = &[];
    type Engine = Engine;
    type Rules = RuleSet;
    type Moves = Moves;

    fn spec() -> &'static Spec {
        &chosen().spec
    }

    fn start(rules: RuleSet, player_opens: bool) -> Self {
        game().start(rules, player_opens)
    }

    fn set_up(rules: RuleSet, to_move: Side, cells: &[u8]) -> Result<Self, Objection> {
        game().set_up(rules, to_move, cells)
    }

    fn rules(&self) -> RuleSet {
        game().rules(self)
    }

    fn to_move(&self) -> Side {
        game().to_move(self)
    }

    fn piece(&self, cell: Cell) -> Option<Side> {
        game().piece(self, cell)
    }

    fn count(&self, side: Side) -> u8 {
        game().count(self, side)
    }

    fn moves(&self) -> Moves {
        game().moves(self)
    }

    fn is_legal(&self, step: Move) -> bool {
        game().is_legal(self, step)
    }

    fn fouls(&self, found: &mut dyn FnMut(Cell, Foul)) {
        game().fouls(self, found);
    }

    fn exercise(number: u8) -> Option<(Self, Move)> {
        game().exercise(number)
    }

    fn play(&self, step: Move) -> Self {
        game().play(self, step)
    }

    fn result(&self) -> Option<GameResult> {
        game().result(self)
    }

    fn draw(record: &Record<Self>) -> Option<Ending> {
        game().draw(record)
    }

    fn is_in_winning_line(&self, cell: Cell) -> bool {
        game().is_in_winning_line(self, cell)
    }

    fn is_chosen_by(step: Move, cell: Cell) -> bool {
        game().is_chosen_by(step, cell)
    }

    fn notation(step: Move) -> MoveText {
        game().notation(step)
    }

    fn outcome(&self) -> Option<Outcome> {
        unreachable!("only programs of the first release ask")
    }
}

impl Stored for Position {
    const STEM: &[u8] = not_constant();
    const NUMBER: u8 = not_constant();
    const RULES: &[RuleSet] = not_constant();
    const RULE_NAMES: &[&[u8]] = not_constant();
    const FORMATS: &[Format] = not_constant();
    const FOREIGN_SAVES: Option<ForeignSaves> = not_constant();
    const TABLE_VERSION: u8 = not_constant();

    fn file_spec() -> &'static FileSpec<RuleSet> {
        &chosen().file_spec
    }

    fn number(rules: RuleSet) -> u8 {
        rules.0
    }

    fn arrange(rules: RuleSet, to_move: Side, cells: &[u8]) -> Option<Self> {
        game().arrange(rules, to_move, cells)
    }

    fn import(bytes: &[u8], saved: &mut Saved<Self>) -> Result<(), Fault> {
        game().import(bytes, saved)
    }

    fn table_name(rules: RuleSet) -> Option<&'static CStr> {
        game().table_name(rules)
    }

    fn probe(&self, table: &impl Table) -> Option<u8> {
        Self::with_oracle(table, |oracle| oracle(self))
    }

    /// A trait object cannot have a generic method, but only one of the games has tables.
    fn with_oracle<R>(table: &impl Table, work: impl FnOnce(Oracle<Self>) -> R) -> R {
        twoeat_core::Position::with_oracle(table, |oracle| work(&|position| oracle(Variant::unwrap(position))))
    }
}

#[allow(clippy::missing_trait_methods)]
impl Iterator for Moves {
    type Item = Move;

    fn next(&mut self) -> Option<Move> {
        game().next_move(self)
    }
}

impl boardgame::Engine<Position> for Engine {
    const MAX_DEPTH: u8 = not_constant();
    const REVIEW_DEPTH: u8 = not_constant();

    fn begin(&mut self, position: &Position, level: Level) {
        game().begin(self, position, level);
    }

    fn think(&mut self, random: &mut Random) -> Progress {
        game().think(self, random)
    }

    fn hurry(&mut self) {
        game().hurry(self);
    }

    fn begin_appraisal(&mut self, position: &Position, depth: u8) {
        game().begin_appraisal(self, position, depth);
    }

    fn appraise(&mut self) -> Option<Appraisal> {
        game().appraise(self)
    }

    fn shortlist(&self) -> Option<Shortlist> {
        game().shortlist(self)
    }
}

impl Art for AnyArt {
    type Game = Position;

    const STONE: i16 = not_constant();

    fn stone_width() -> i16 {
        chosen().stone_width
    }

    fn rules_name(rules: RuleSet) -> TextId {
        game().rules_name(rules)
    }

    fn ending(ending: Ending) -> TextId {
        game().ending(ending)
    }

    fn foul(foul: Foul) -> TextId {
        game().foul(foul)
    }

    fn exercise(number: u8) -> (TextId, TextId) {
        game().exercise_texts(number)
    }

    fn paint_board(canvas: &mut Canvas, layout: &Layout) {
        game().paint_board(canvas, layout);
    }

    fn paint_cell(canvas: &mut Canvas, cell: Cell, area: &Area, stone: Option<(Side, &Area)>, rules: RuleSet) {
        game().paint_cell(canvas, cell, area, stone, rules);
    }

    fn paint_options(canvas: &mut Canvas, cell: Cell, area: &Area, settings: &Settings) {
        game().paint_options(canvas, cell, area, settings);
    }

    fn paint_rules(canvas: &mut Canvas, area: &Area, rules: RuleSet) {
        game().paint_rules(canvas, area, rules);
    }

    fn paint_count(canvas: &mut Canvas, area: &Area, side: Side, count: u8) {
        game().paint_count(canvas, area, side, count);
    }

    fn draw_emblem(sketch: &mut Sketch) {
        game().draw_emblem(sketch);
    }

    fn name(_: RuleSet) -> Phrase {
        unreachable!("only programs of the first release ask")
    }
}
