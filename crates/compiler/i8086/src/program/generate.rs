//! Makes machine code for each function. Callees come first, so that callers know their conventions.
//!
//! The functions have one order, and each is told only of those before it. So the code is the same on any number of cores.

use rustc_hash::FxHashMap;

use super::step::{Runner, Stop};
use super::{Program, TRAP};
use crate::convention::{Convention, Location, parameter_sizes};
use crate::error::{Error, Failure};
use crate::parallel::{self, Job};
use crate::pointers::PointerCalls;
use crate::symbols::{ModuleId, SymbolId};
use crate::wishes::Wishes;
use crate::word::{self, Target};
use crate::{Pass, allocate, machine, select, verify};

struct Generated {
    symbol: SymbolId,
    /// As the last of the passes that were asked for has left it.
    function: Option<machine::Function>,
    convention: Result<Convention, Stop>,
}

impl Program<'_> {
    pub(super) fn generate_all(&mut self) -> Result<(), Error> {
        if !self.passes.contains(&Pass::Select) || self.word_functions.is_empty() {
            return Ok(());
        }
        self.pointer_calls = PointerCalls::of(&self.word_functions, &self.items, &self.public);
        let (wishes, order) = (Wishes::of(&self.word_functions), self.callees_first()?);
        let (trap, needs) = (self.symbols.supplied(TRAP), self.needs(&order, &wishes));
        let mut sources = std::mem::take(&mut self.word_functions);
        let jobs = order.into_iter().zip(needs).map(|(symbol, needs)| {
            let mut source = sources.remove(&symbol).expect("each function is generated once");
            // The frames of `z` are small only if their prologues are shared, which takes a static.
            if self.symbols.is_library() {
                source.goal = source.goal.min(llvm_text::Goal::Size);
            }
            Job { cost: source.instructions().count(), input: (symbol, source, self.runner(symbol)), needs }
        });
        let (platform, public, last) = (self.compiler.platform, &self.public, *self.passes.end());
        let recursive = &self.conventions;
        let generated = parallel::run(jobs.collect(), |(symbol, source, runner), earlier: &[&Generated]| {
            let known = earlier.iter().filter_map(|it| Some((it.symbol, it.convention.as_ref().ok()?.clone())));
            let mut conventions = recursive.clone();
            conventions.extend(known);
            let context = select::Context {
                conventions: &conventions,
                trap,
                any_segment_loads: platform.data.any_segment_loads,
                wish: &|at| wishes.for_parameter((symbol, at), &conventions),
                own: match public.contains(&symbol) {
                    true => Some(Convention::standard(parameter_sizes(&source))),
                    false => recursive.get(&symbol).cloned(),
                },
            };
            let mut function = None;
            let convention = generate(&source, &context, runner, last, &mut function);
            Generated { symbol, function, convention }
        });
        for Generated { symbol, function, convention } in generated {
            self.machine_functions.extend(function.map(|function| (symbol, function)));
            match convention {
                Ok(convention) => drop(self.conventions.insert(symbol, convention)),
                // The last pass that was asked for has done its work, which may help to explain the later fault.
                Err(_) if self.machine_functions.contains_key(&symbol) => break,
                Err(stop) => return Err(self.explain(symbol, stop)),
            }
        }
        Ok(())
    }

    /// For each function, the places of the earlier ones whose conventions bear on its code.
    fn needs(&self, order: &[SymbolId], wishes: &Wishes) -> Vec<Vec<usize>> {
        let places = FxHashMap::from_iter(order.iter().copied().zip(0..));
        let mut voters = wishes.voters();
        let of_function = |(own, symbol): (usize, &SymbolId)| {
            let others = self.callees(*symbol).into_iter().chain(voters.remove(symbol).unwrap_or_default());
            let mut needs = Vec::from_iter(others.filter_map(|it| places.get(&it).copied()).filter(|&it| it < own));
            needs.sort_unstable();
            needs.dedup();
            needs
        };
        order.iter().enumerate().map(of_function).collect()
    }

    fn callees(&self, symbol: SymbolId) -> Vec<SymbolId> {
        let calls = self.word_functions[&symbol].instructions().filter_map(|it| match it.as_call()?.target {
            Target::Near(callee) | Target::Pure(callee) => Some(callee),
            Target::Import(_) | Target::Indirect => None,
        });
        calls.filter(|callee| self.word_functions.contains_key(callee)).collect()
    }

    /// A function that is called before it is compiled, which only recursion causes, gets its convention now.
    fn callees_first(&mut self) -> Result<Vec<SymbolId>, Error> {
        let mut order = Vec::new();
        let mut finished: FxHashMap<SymbolId, bool> = FxHashMap::default();
        let mut path: Vec<(Option<SymbolId>, Vec<SymbolId>)> =
            vec![(None, self.word_functions.keys().rev().copied().collect())];
        while let Some((caller, callees)) = path.last_mut() {
            let Some(callee) = callees.pop() else {
                order.extend(*caller);
                finished.extend(caller.map(|caller| (caller, true)));
                path.pop();
                continue;
            };
            match finished.get(&callee) {
                None => {
                    finished.insert(callee, false);
                    path.push((Some(callee), self.callees(callee)));
                }
                // LLVM can turn a helper's loop back into the operation that the helper stands for.
                Some(false) if self.symbols.origin(callee).is_some_and(|(module, _)| module != ModuleId::PROGRAM) => {
                    let failure = Failure::Check("this helper needs itself".into());
                    return Err(failure.within(Pass::Legalize, self.symbols.readable_name(callee)));
                }
                Some(false) if !self.public.contains(&callee) => {
                    self.conventions
                        .entry(callee)
                        .or_insert_with(|| Convention::recursive(&self.word_functions[&callee]));
                }
                Some(_) => {}
            }
        }
        Ok(order)
    }
}

/// Only finished code shows a function's convention. So this goes that far even if `last` is an earlier pass. `kept`
/// gets the function as it stands after `last`.
fn generate(
    source: &word::Function,
    context: &select::Context,
    runner: Runner,
    last: Pass,
    kept: &mut Option<machine::Function>,
) -> Result<Convention, Stop> {
    let select::Selected { mut function, parameters } =
        runner.step(Pass::Select, || Ok(select::select(source, context)?))?;
    runner.check(Pass::Select, || verify::machine(&function, Pass::Select))?;

    let mut chosen = Vec::new().into_iter();
    for pass in Pass::each(Pass::Allocate..=Pass::Layout) {
        if pass > last {
            kept.get_or_insert_with(|| function.clone());
        }
        runner.machine_pass(pass, &mut function)?;
        if pass == Pass::Allocate {
            chosen = allocate::parameter_registers(&function).into_iter();
        }
    }
    let locate = |(size, fixed): (_, Option<Location>)| {
        (size, fixed.or_else(|| chosen.next().flatten().map(Location::Register)).unwrap_or(Location::Unused))
    };
    let convention =
        Convention { parameters: parameters.into_iter().map(locate).collect(), clobbers: function.clobbers() };
    kept.get_or_insert(function);
    Ok(convention)
}
