//! Checks a function against the rules of its form, and against what the passes so far have promised.
//!
//! The verifiers share no analysis with the passes but [`crate::flow`] and [`crate::liveness`], and they assume
//! nothing that they have not checked first.

mod flags;
mod machine;
mod operands;
mod program;
mod rule;
pub mod stack;
mod word;

pub use self::machine::machine;
pub use self::program::program;
use self::rule::Rule;
pub use self::word::word;
use crate::flow::{BlockId, Flow, PerBlock};
use crate::text::{self, Names};

/// A rule that is broken, and where.
pub struct Violation {
    rule: Rule,
    block: BlockId,
    place: Box<Place>,
}

/// With a copy of the function, which may be one that only the verifier has.
enum Place {
    Block,
    WordInstruction(crate::word::Function, usize),
    WordExit(crate::word::Function),
    MachineInstruction(crate::machine::Function, usize),
    MachineExit(crate::machine::Exit),
}

impl Violation {
    fn new(rule: Rule, block: BlockId, place: Place) -> Violation {
        Violation { rule, block, place: place.into() }
    }

    pub fn describe(&self, names: &Names) -> String {
        let Violation { rule, block, .. } = *self;
        let line = match &*self.place {
            Place::Block => None,
            Place::WordInstruction(function, at) => {
                Some(text::word::Writer { function, names }.instruction(&function.blocks[block].instructions[*at]))
            }
            Place::WordExit(function) => {
                Some(text::word::Writer { function, names }.exit(&function.blocks[block].exit))
            }
            Place::MachineInstruction(function, at) => {
                Some(text::machine::Writer { function, names }.instruction(&function.blocks[block].instructions[*at]))
            }
            Place::MachineExit(exit) => text::machine::exit(exit),
        };
        let line = line.map(|line| format!(", at `{line}`")).unwrap_or_default();
        format!("the rule `{rule}` in {block}{line}\n{}", rule.statement())
    }
}

fn require(holds: bool, rule: Rule) -> Result<(), Rule> {
    if holds { Ok(()) } else { Err(rule) }
}

/// The flow of a function, once its edges are known to be sound.
fn checked_flow(successors: PerBlock<Vec<BlockId>>, must_reach_all: bool) -> Result<Flow, Violation> {
    let is_stray = |&target: &BlockId| target == BlockId::ENTRY || target >= successors.len();
    let stray = successors.position(|targets| targets.iter().any(is_stray));
    if let Some(block) = stray.or(successors.is_empty().then_some(BlockId::ENTRY)) {
        return Err(Violation::new(Rule::Edges, block, Place::Block));
    }
    let flow = Flow::new(successors.into_iter().map(Into::into).collect());
    match flow.successors.indices().find(|&block| must_reach_all && !flow.is_reachable(block)) {
        Some(block) => Err(Violation::new(Rule::Reachable, block, Place::Block)),
        None => Ok(flow),
    }
}

/// What is known at one point of a function in the machine form.
trait Facts: Clone + PartialEq {
    fn step(&mut self, instruction: &crate::machine::Instruction) -> Result<(), Rule>;

    fn leave(&mut self, _block: &crate::machine::Block) -> Result<(), Rule> {
        Ok(())
    }

    /// Keeps what the other path knows too.
    fn meet(&mut self, other: &Self) -> Result<(), Rule>;
}

/// Carries facts along every path. They only ever shrink, so what fails on the way would fail at the end too.
fn follow_paths<F: Facts>(function: &crate::machine::Function, flow: &Flow, at_entry: F) -> Result<(), Violation> {
    let mut at_start: PerBlock<Option<F>> = function.blocks.iter().map(|_| None).collect();
    at_start[BlockId::ENTRY] = Some(at_entry);
    let mut stale: PerBlock<bool> = at_start.iter().map(Option::is_some).collect();
    while stale.contains(&true) {
        for &id in &flow.order {
            let Some(mut facts) = at_start[id].clone().filter(|_| std::mem::take(&mut stale[id])) else { continue };
            let block = &function.blocks[id];
            machine::each_instruction(function, id, |_, instruction| facts.step(instruction))?;
            facts.leave(block).map_err(|rule| Violation::new(rule, id, Place::MachineExit(block.exit.clone())))?;
            for &next in &flow.successors[id] {
                let mut met = at_start[next].clone().unwrap_or_else(|| facts.clone());
                met.meet(&facts).map_err(|rule| Violation::new(rule, next, Place::Block))?;
                stale[next] |= at_start[next].as_ref() != Some(&met);
                at_start[next] = Some(met);
            }
        }
    }
    Ok(())
}
