//! Makes machine code for one function after another. Callees come first, so that callers know their conventions.

use rustc_hash::FxHashMap;

use super::{Program, TRAP};
use crate::convention::{Convention, Location};
use crate::error::{Error, Failure};
use crate::pointers::PointerCalls;
use crate::symbols::{ModuleId, SymbolId};
use crate::wishes::Wishes;
use crate::word::Target;
use crate::{Pass, allocate, finish, machine, select, verify};

impl Program<'_> {
    pub(super) fn generate_all(&mut self) -> Result<(), Error> {
        if !self.passes.contains(&Pass::Select) {
            return Ok(());
        }
        self.pointer_calls = PointerCalls::of(&self.word_functions, &self.items, &self.public);
        let wishes = Wishes::of(&self.word_functions);
        for symbol in self.callees_first()? {
            match self.generate(symbol, &wishes) {
                // The last pass that was asked for has done its work, which may help to explain the later fault.
                Err(_) if self.machine_functions.contains_key(&symbol) => break,
                outcome => outcome?,
            }
        }
        Ok(())
    }

    fn callees(&self, symbol: SymbolId) -> Vec<SymbolId> {
        let calls = self.word_functions[&symbol].instructions().filter_map(|it| match it.as_call()?.target {
            Target::Near(callee) | Target::Pure(callee) => Some(callee),
            Target::Import(_) | Target::Indirect => None,
        });
        calls.filter(|callee| self.word_functions.contains_key(callee)).collect()
    }

    /// A function that is called before it is compiled, which only recursion causes, becomes public.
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
                Some(false) => drop(self.public.insert(callee)),
                Some(true) => {}
            }
        }
        Ok(order)
    }

    /// Only finished code shows a function's convention. So this goes that far even if the passes are to stop
    /// earlier, and then keeps a copy from that point.
    fn generate(&mut self, symbol: SymbolId, wishes: &Wishes) -> Result<(), Error> {
        let select::Selected { mut function, parameters } = self.step(Pass::Select, symbol, |this| {
            let mut source = this.word_functions.remove(&symbol).expect("each function is generated once");
            // The frames of `z` are small only if their prologues are shared, which takes a static.
            if this.symbols.is_library() {
                source.goal = source.goal.min(llvm_text::Goal::Size);
            }
            let context = select::Context {
                conventions: &this.conventions,
                trap: this.symbols.supplied(TRAP),
                any_segment_loads: this.compiler.platform.data.any_segment_loads,
                wish: &|at| wishes.for_parameter((symbol, at), &this.conventions),
                chooses_parameters: !this.public.contains(&symbol),
            };
            Ok(select::select(&source, &context)?)
        })?;
        self.check(Pass::Select, symbol, || verify::machine(&function, Pass::Select))?;

        let mut chosen = Vec::new().into_iter();
        for pass in Pass::each(Pass::Allocate..=Pass::Layout) {
            if !self.passes.contains(&pass) {
                self.machine_functions.entry(symbol).or_insert_with(|| function.clone());
            }
            self.machine_pass(pass, symbol, &mut function)?;
            if pass == Pass::Allocate {
                chosen = allocate::parameter_registers(&function).into_iter();
            }
        }
        let locate = |(size, fixed): (_, Option<Location>)| {
            (size, fixed.or_else(|| chosen.next().flatten().map(Location::Register)).unwrap_or(Location::Unused))
        };
        let parameters = parameters.into_iter().map(locate).collect();
        self.conventions.insert(symbol, Convention { parameters, clobbers: function.clobbers() });
        self.machine_functions.entry(symbol).or_insert(function);
        Ok(())
    }

    /// Runs and checks one of the passes from `allocate` to `layout`.
    pub(super) fn machine_pass(
        &mut self,
        pass: Pass,
        symbol: SymbolId,
        function: &mut machine::Function,
    ) -> Result<(), Error> {
        self.step(pass, symbol, |_| {
            match pass {
                Pass::Allocate => allocate::allocate(function).map_err(Failure::Check)?,
                _ => finish::run(pass, function),
            }
            Ok(())
        })?;
        self.check(pass, symbol, || verify::machine(function, pass))
    }
}
