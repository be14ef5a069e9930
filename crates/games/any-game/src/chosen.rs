//! The game that the program has chosen, as a trait object.

use crate::{Engine, Moves, Position, RuleSet, Variant};
use boardgame::files::{Fault, Saved, Stored};
use boardgame::notation::MoveText;
use boardgame::study::Objection;
use boardgame::{
    Appraisal, Cell, Ending, Engine as _, FileSpec, Foul, GameResult, Level, Move, Progress, Random, Record, Settings,
    Shortlist, Side, Spec,
};
use core::ffi::CStr;
use core::marker::PhantomData;
use picture::{Area, Art, Canvas, Layout, Sketch};
use spin::Once;
use texts::TextId;

static CHOSEN: Once<Chosen> = Once::new();

pub(crate) struct Chosen {
    pub(crate) spec: Spec,
    pub(crate) file_spec: FileSpec<RuleSet>,
    pub(crate) stone_width: i16,
    pub(crate) game: &'static dyn Methods,
}

/// Makes [`Position`] and [`AnyArt`](crate::AnyArt) stand for the game that `A` draws. Only the first call counts, and
/// it must come before any use of them.
pub fn choose<A: Art<Game: Variant> + 'static>() {
    const RULE_SETS: &[RuleSet] = &[RuleSet(0), RuleSet(1), RuleSet(2)];
    CHOSEN.call_once(|| {
        const {
            Chosen {
                spec: Spec::of::<A::Game>(),
                file_spec: FileSpec::of::<A::Game>(RULE_SETS.split_at(A::Game::RULES.len()).0),
                stone_width: A::STONE,
                game: &MethodsOf::<A>(PhantomData),
            }
        }
    });
}

pub(crate) fn chosen() -> &'static Chosen {
    CHOSEN.get().expect("no game has been chosen")
}

/// The methods of `Game`, `Stored`, `Engine` and `Art`, in that order, and what the wrapped types need of their own.
pub(crate) trait Methods: Sync {
    fn start(&self, rules: RuleSet, player_opens: bool) -> Position;
    fn set_up(&self, rules: RuleSet, to_move: Side, cells: &[u8]) -> Result<Position, Objection>;
    fn rules(&self, position: &Position) -> RuleSet;
    fn to_move(&self, position: &Position) -> Side;
    fn piece(&self, position: &Position, cell: Cell) -> Option<Side>;
    fn count(&self, position: &Position, side: Side) -> u8;
    fn moves(&self, position: &Position) -> Moves;
    fn is_legal(&self, position: &Position, step: Move) -> bool;
    fn fouls(&self, position: &Position, found: &mut dyn FnMut(Cell, Foul));
    fn exercise(&self, number: u8) -> Option<(Position, Move)>;
    fn play(&self, position: &Position, step: Move) -> Position;
    fn result(&self, position: &Position) -> Option<GameResult>;
    fn draw(&self, record: &Record<Position>) -> Option<Ending>;
    fn is_in_winning_line(&self, position: &Position, cell: Cell) -> bool;
    fn is_chosen_by(&self, step: Move, cell: Cell) -> bool;
    fn notation(&self, step: Move) -> MoveText;

    fn arrange(&self, rules: RuleSet, to_move: Side, cells: &[u8]) -> Option<Position>;
    fn import(&self, bytes: &[u8], saved: &mut Saved<Position>) -> Result<(), Fault>;
    fn table_name(&self, rules: RuleSet) -> Option<&'static CStr>;

    fn begin(&self, engine: &mut Engine, position: &Position, level: Level);
    fn think(&self, engine: &mut Engine, random: &mut Random) -> Progress;
    fn hurry(&self, engine: &mut Engine);
    fn begin_appraisal(&self, engine: &mut Engine, position: &Position, depth: u8);
    fn appraise(&self, engine: &mut Engine) -> Option<Appraisal>;
    fn shortlist(&self, engine: &Engine) -> Option<Shortlist>;

    fn rules_name(&self, rules: RuleSet) -> TextId;
    fn ending(&self, ending: Ending) -> TextId;
    fn foul(&self, foul: Foul) -> TextId;
    fn exercise_texts(&self, number: u8) -> (TextId, TextId);
    fn paint_board(&self, canvas: &mut Canvas, layout: &Layout);
    fn paint_cell(&self, canvas: &mut Canvas, cell: Cell, area: &Area, stone: Option<(Side, &Area)>, rules: RuleSet);
    fn paint_options(&self, canvas: &mut Canvas, cell: Cell, area: &Area, settings: &Settings);
    fn paint_rules(&self, canvas: &mut Canvas, area: &Area, rules: RuleSet);
    fn paint_count(&self, canvas: &mut Canvas, area: &Area, side: Side, count: u8);
    fn draw_emblem(&self, sketch: &mut Sketch);

    fn next_move(&self, moves: &mut Moves) -> Option<Move>;
}

struct MethodsOf<A>(PhantomData<fn() -> A>);

fn own_rules<G: Variant>(rules: RuleSet) -> G::Rules {
    G::RULES[usize::from(rules.0)]
}

impl<G: Variant, A: Art<Game = G>> Methods for MethodsOf<A> {
    fn start(&self, rules: RuleSet, player_opens: bool) -> Position {
        G::start(own_rules::<G>(rules), player_opens).wrap()
    }

    fn set_up(&self, rules: RuleSet, to_move: Side, cells: &[u8]) -> Result<Position, Objection> {
        G::set_up(own_rules::<G>(rules), to_move, cells).map(G::wrap)
    }

    fn rules(&self, position: &Position) -> RuleSet {
        RuleSet(G::number(G::unwrap(position).rules()))
    }

    fn to_move(&self, position: &Position) -> Side {
        G::unwrap(position).to_move()
    }

    fn piece(&self, position: &Position, cell: Cell) -> Option<Side> {
        G::unwrap(position).piece(cell)
    }

    fn count(&self, position: &Position, side: Side) -> u8 {
        G::unwrap(position).count(side)
    }

    fn moves(&self, position: &Position) -> Moves {
        G::wrap_moves(G::unwrap(position).moves())
    }

    fn is_legal(&self, position: &Position, step: Move) -> bool {
        G::unwrap(position).is_legal(step)
    }

    fn fouls(&self, position: &Position, found: &mut dyn FnMut(Cell, Foul)) {
        G::unwrap(position).fouls(found);
    }

    fn exercise(&self, number: u8) -> Option<(Position, Move)> {
        G::exercise(number).map(|(position, step)| (position.wrap(), step))
    }

    fn play(&self, position: &Position, step: Move) -> Position {
        G::unwrap(position).play(step).wrap()
    }

    fn result(&self, position: &Position) -> Option<GameResult> {
        G::unwrap(position).result()
    }

    fn draw(&self, record: &Record<Position>) -> Option<Ending> {
        G::DRAW(record)
    }

    fn is_in_winning_line(&self, position: &Position, cell: Cell) -> bool {
        G::unwrap(position).is_in_winning_line(cell)
    }

    fn is_chosen_by(&self, step: Move, cell: Cell) -> bool {
        G::is_chosen_by(step, cell)
    }

    fn notation(&self, step: Move) -> MoveText {
        G::notation(step)
    }

    fn arrange(&self, rules: RuleSet, to_move: Side, cells: &[u8]) -> Option<Position> {
        G::arrange(own_rules::<G>(rules), to_move, cells).map(G::wrap)
    }

    fn import(&self, bytes: &[u8], saved: &mut Saved<Position>) -> Result<(), Fault> {
        let mut own = saved.with_start(*G::unwrap(&saved.start));
        G::import(bytes, &mut own).map(|()| *saved = own.with_start(own.start.wrap()))
    }

    fn table_name(&self, rules: RuleSet) -> Option<&'static CStr> {
        G::table_name(own_rules::<G>(rules))
    }

    fn begin(&self, engine: &mut Engine, position: &Position, level: Level) {
        G::unwrap_engine_mut(engine).begin(G::unwrap(position), level);
    }

    fn think(&self, engine: &mut Engine, random: &mut Random) -> Progress {
        G::unwrap_engine_mut(engine).think(random)
    }

    fn hurry(&self, engine: &mut Engine) {
        G::unwrap_engine_mut(engine).hurry();
    }

    fn begin_appraisal(&self, engine: &mut Engine, position: &Position, depth: u8) {
        G::unwrap_engine_mut(engine).begin_appraisal(G::unwrap(position), depth);
    }

    fn appraise(&self, engine: &mut Engine) -> Option<Appraisal> {
        G::unwrap_engine_mut(engine).appraise()
    }

    fn shortlist(&self, engine: &Engine) -> Option<Shortlist> {
        G::unwrap_engine(engine)?.shortlist()
    }

    fn rules_name(&self, rules: RuleSet) -> TextId {
        A::rules_name(own_rules::<G>(rules))
    }

    fn ending(&self, ending: Ending) -> TextId {
        A::ending(ending)
    }

    fn foul(&self, foul: Foul) -> TextId {
        A::foul(foul)
    }

    fn exercise_texts(&self, number: u8) -> (TextId, TextId) {
        A::exercise(number)
    }

    fn paint_board(&self, canvas: &mut Canvas, layout: &Layout) {
        A::paint_board(canvas, layout);
    }

    fn paint_cell(&self, canvas: &mut Canvas, cell: Cell, area: &Area, stone: Option<(Side, &Area)>, rules: RuleSet) {
        A::paint_cell(canvas, cell, area, stone, own_rules::<G>(rules));
    }

    fn paint_options(&self, canvas: &mut Canvas, cell: Cell, area: &Area, settings: &Settings) {
        A::paint_options(canvas, cell, area, settings);
    }

    fn paint_rules(&self, canvas: &mut Canvas, area: &Area, rules: RuleSet) {
        A::paint_rules(canvas, area, own_rules::<G>(rules));
    }

    fn paint_count(&self, canvas: &mut Canvas, area: &Area, side: Side, count: u8) {
        A::paint_count(canvas, area, side, count);
    }

    fn draw_emblem(&self, sketch: &mut Sketch) {
        A::draw_emblem(sketch);
    }

    fn next_move(&self, moves: &mut Moves) -> Option<Move> {
        G::unwrap_moves(moves).next()
    }
}
