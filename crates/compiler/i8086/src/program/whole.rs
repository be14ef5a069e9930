//! The passes that see the whole program at once.

use super::{FAR_TRAP, NEAR_OVERFLOW, OVERFLOW, Program, TRAP};
use crate::error::Error;
use crate::machine::{CodeSegment, Constant};
use crate::object_file::{Item, Placement};
use crate::references::References;
use crate::stack::{self, CallGraph, Knowledge, Limit};
use crate::stubs::STACK_LIMIT;
use crate::symbols::SymbolId;
use crate::word::Base;
use crate::{Pass, assemble, fall_through, finish, forward, outline, references, segments};

impl Program<'_> {
    pub(super) fn finish(mut self) -> Result<Self, Error> {
        for pass in self.due(Pass::Forward..=Pass::Outline) {
            self.step_on_all(pass, |this| match pass {
                Pass::Forward => this.forward(),
                Pass::StackCheck => this.check_stack(),
                Pass::Segments => this.divide(),
                _ => this.outline(),
            })?;
        }
        if self.passes.contains(&Pass::Assemble) {
            for symbol in Vec::from_iter(self.machine_functions.keys().copied()) {
                let items = self.step(Pass::Assemble, symbol, |this| {
                    Ok(assemble::assemble(&this.machine_functions[&symbol], symbol, &mut this.symbols))
                })?;
                self.items.extend(items);
            }
            fall_through::arrange(&mut self.items, &self.machine_functions);
            if self.symbols.is_library() {
                self.move_constants_to_code()?;
            }
        }
        Ok(self)
    }

    fn forward(&mut self) {
        self.machine_functions.append(&mut self.stubs);
        let mut needed = references::taken_addresses(&self.machine_functions, &self.items);
        needed.extend(&self.roots);
        let is_private = |symbol| !needed.contains(&symbol) && !self.public.contains(&symbol);
        finish::saves::run(&mut self.machine_functions, is_private, |symbol| !self.conventions.contains_key(&symbol));
        for (caller, callee) in forward::run(&mut self.machine_functions, |symbol| needed.contains(&symbol)) {
            self.pointer_calls.inline(caller, callee);
        }
        // The later passes may call these.
        let stubs = [OVERFLOW, NEAR_OVERFLOW, FAR_TRAP].into_iter().filter_map(|name| self.symbols.find_supplied(name));
        let roots: Vec<SymbolId> = self.roots.iter().copied().chain(stubs).collect();
        references::drop_unused(&mut self.machine_functions, &mut self.items, &roots);

        let placed = &self.compiler.platform.segments.functions;
        for (&symbol, function) in &mut self.machine_functions {
            if let Some(segment) = placed.get(self.symbols.name(symbol)) {
                function.segment = CodeSegment::named(segment);
            }
        }
    }

    fn check_stack(&mut self) {
        let (platform, functions) = (self.compiler.platform, &mut self.machine_functions);
        let taken = references::taken_addresses(functions, &self.items);
        let pointees = (taken.into_iter())
            .filter(|symbol| !self.callbacks.contains(symbol))
            .map(|symbol| (symbol, self.conventions.get(&symbol).map(|it| it.parameters.len())))
            .collect();
        let may_be_far = self.starts.len() > 1 || segments::may_be_several(functions, &platform.segments);
        // It takes the other's name, by which a debugger knows it.
        let near_overflow = self.symbols.find_supplied(NEAR_OVERFLOW).and_then(|symbol| functions.remove(&symbol));
        if let Some(stub) = near_overflow.filter(|_| !may_be_far) {
            functions.insert(self.symbols.supplied(OVERFLOW), stub);
        }
        let knowledge = Knowledge { pointees, pointer_calls: &self.pointer_calls, may_be_far, symbols: &self.symbols };
        let mut calls = CallGraph::of(functions, &knowledge);
        if let Some(check) = &platform.stack_check {
            let limit = match (&platform.library, self.symbols.find_supplied(STACK_LIMIT)) {
                (Some(library), _) => Limit::StoredAt(Constant { base: None, offset: library.stack_limit_at }),
                (None, Some(word)) => Limit::StoredAt(Constant { base: Some(Base::Symbol(word)), offset: 0 }),
                (None, None) => Limit::Symbol(self.symbols.supplied(&check.limit)),
            };
            let overflow = self.symbols.supplied(OVERFLOW);
            stack::add_checks(functions, &mut calls, (&self.starts, &self.callbacks), (check, limit, overflow));
        }
        calls.drop_unlikely_calls();
        let references = References::of(functions, &self.items);
        for start in self.starts.iter().copied().map(Some).chain(self.starts.is_empty().then_some(None)) {
            // A pointer in one program cannot lead to the code of another.
            let is_own = |root: &SymbolId| Some(*root) == start || !self.starts.contains(root);
            let own = references.reach(&Vec::from_iter(self.roots.iter().copied().filter(is_own)), |_| false);
            let calls = calls.leading_to(&own.into_iter().collect());
            let entries = (start, &self.callbacks[..]);
            let unfolded = stack::unfold(&calls, entries, &self.pointer_calls.lenders);
            // Unfolding cuts a cycle into several, which may count more frames, so either figure may be the tighter one.
            let find = |calls| stack::find_use(calls, entries, platform.stack_check.as_ref(), &self.symbols);
            let found =
                unfolded.iter().chain([&calls]).map(find).min_by_key(|it| it.bytes + it.reserve).unwrap_or_default();
            self.stack_uses.insert(start.map_or("", |start| self.symbols.name(start)).into(), found);
        }
    }

    fn divide(&mut self) {
        let context = segments::Context {
            wanted: &self.compiler.platform.segments,
            roots: &self.roots,
            starts: &self.starts,
            conventions: &self.conventions,
            pointer_calls: &self.pointer_calls,
            callbacks: &self.callbacks,
            local_stubs: &self.local_stubs,
            traps: self.symbols.find_supplied(TRAP).zip(self.symbols.find_supplied(FAR_TRAP)),
        };
        segments::run(&mut self.machine_functions, &mut self.items, &mut self.symbols, &context);
    }

    fn outline(&mut self) {
        let has_handlers = self.symbols.find_supplied(STACK_LIMIT).is_some();
        if outline::run(&mut self.machine_functions, &mut self.symbols) || has_handlers {
            let symbol = self.symbols.supplied(outline::RETURN_ADDRESS);
            self.items.push(Item::new(symbol, Placement::Zeroed, 2, vec![0; 2]));
        }
    }
}
