//! Rewrites the code around variables that got no register.

use index_vec::index_vec;
use rustc_hash::FxHashMap;

use super::Extent;
use super::colour::Remedy;
use super::graph::Graph;
use crate::flow::{BlockId, Flow};
use crate::machine::{Function, Instruction, Memory, Mention, Opcode, Operand, PerRegister, Register, Role};
use crate::word::Base;

/// A variable, the first instruction of a run, and each place in the run that names the variable.
type Run = (Register, usize, Vec<(usize, Mention)>);

struct Rewriter<'a> {
    function: &'a mut Function,
    extents: &'a mut PerRegister<Extent>,
    /// For each variable that now lives in the frame, its place there.
    homes: FxHashMap<Register, Memory>,
}

pub fn rewrite(
    function: &mut Function,
    flow: &Flow,
    graph: &Graph,
    failures: &[(Register, Remedy)],
    extents: &mut PerRegister<Extent>,
) -> Result<(), String> {
    let mut this = Rewriter { function, extents, homes: FxHashMap::default() };
    let mut relaxed: PerRegister<bool> = index_vec![false; graph.nodes.len()];
    for &(variable, remedy) in failures {
        if remedy == Remedy::Relax
            && (this.extents[variable] != Extent::Instruction || graph.nodes[variable].class.is_empty())
        {
            relaxed[variable] = true;
        } else if this.extents[variable] == Extent::Instruction {
            return Err(format!("no register is left for {variable}"));
        } else {
            let home = this.function.variables[variable]
                .home
                .unwrap_or_else(|| Memory::at(Base::Spill(this.function.new_slot()), 0));
            this.homes.insert(variable, home);
        }
    }
    this.split_around_loops(flow, graph);
    for &id in &flow.order {
        let code = std::mem::take(&mut this.function.blocks[id].instructions);
        let mut rewritten = Vec::with_capacity(code.len());
        for instruction in this.split_into_runs(code) {
            this.rewrite_instruction(instruction, &relaxed, &mut rewritten);
        }
        // Parameters arrive together, before anything is stored.
        rewritten.sort_by_key(|instruction| instruction.opcode != Opcode::Parameter);
        this.function.blocks[id].instructions = rewritten;
    }
    Ok(())
}

fn rename(instruction: &mut Instruction, from: Register, to: Register) {
    instruction.registers_mut().filter(|register| **register == from).for_each(|register| *register = to);
}

/// A copy to itself is kept for the checker, and is no reason to hold a register.
fn is_idle(instruction: &Instruction) -> bool {
    instruction.opcode == Opcode::Mov && instruction.operands[0] == instruction.operands[1]
}

impl Rewriter<'_> {
    fn piece(&mut self, of: Register, extent: Extent) -> Register {
        let piece = self.function.new_register(self.function.variables[of].size);
        self.function.variables[piece].home = self.homes.get(&of).copied();
        self.function.variables[piece].wish = self.function.variables[of].wish;
        self.extents.push(extent);
        piece
    }

    fn copy(&self, to: Register, from: Register) -> Instruction {
        Instruction::mov(self.function.variables[to].size, to, from)
    }

    /// Gives a variable a piece of its own in each outermost loop that uses it and that it reaches beyond.
    fn split_around_loops(&mut self, flow: &Flow, graph: &Graph) {
        for (index, region) in flow.loops.iter_enumerated() {
            let targets = region.blocks.iter().flat_map(|&block| &flow.successors[block]);
            let mut exits: Vec<BlockId> = targets.copied().filter(|&next| !flow.is_in_loop(next, index)).collect();
            exits.sort_unstable();
            exits.dedup();
            let entries: Vec<BlockId> =
                flow.predecessors[region.header].iter().copied().filter(|&it| !flow.is_in_loop(it, index)).collect();
            let code = region.blocks.iter().flat_map(|&block| &self.function.blocks[block].instructions);
            let mut used: Vec<(Register, bool)> = (code.filter(|it| !is_idle(it)).flat_map(Instruction::mentions))
                .filter(|it| self.homes.contains_key(&it.register))
                .map(|it| (it.register, !it.role.writes()))
                .collect();
            used.sort_unstable();
            used.dedup_by_key(|(variable, _)| *variable);

            for (variable, is_only_read) in used {
                let enters = graph.liveness.is_live_in(region.header, variable);
                let mut leaves = exits.iter().copied().filter(|&exit| graph.liveness.is_live_in(exit, variable));
                let has_edge_blocks = entries.iter().all(|&entry| flow.successors[entry].len() == 1)
                    && (is_only_read
                        || leaves
                            .clone()
                            .all(|exit| flow.predecessors[exit].iter().all(|&it| flow.is_in_loop(it, index))));
                let is_smaller = matches!(self.extents[variable], Extent::Region(depth) if depth < region.depth);
                if !(is_smaller && has_edge_blocks && (enters || leaves.clone().next().is_some())) {
                    continue;
                }
                let piece = self.piece(variable, Extent::Region(region.depth));
                for &block in &region.blocks {
                    self.function.blocks[block].instructions.iter_mut().for_each(|it| rename(it, variable, piece));
                }
                let (load, store) = (self.copy(piece, variable), self.copy(variable, piece));
                entries
                    .iter()
                    .filter(|_| enters)
                    .for_each(|&entry| self.function.blocks[entry].instructions.push(load));
                for exit in leaves.by_ref().filter(|_| !is_only_read) {
                    self.function.blocks[exit].instructions.insert(0, store);
                }
            }
        }
    }

    /// Gives a variable a piece for each run of instructions that uses it enough, with no call inside.
    fn split_into_runs(&mut self, mut code: Vec<Instruction>) -> Vec<Instruction> {
        let mut runs: Vec<Run> = Vec::new();
        let mut open: FxHashMap<Register, usize> = FxHashMap::default();
        for (at, instruction) in code.iter().enumerate() {
            let mut mentions: Vec<Mention> = instruction.mentions().collect();
            mentions.retain(|it| {
                self.homes.contains_key(&it.register) && matches!(self.extents[it.register], Extent::Region(_))
            });
            for mention in mentions {
                if is_idle(instruction) && !open.contains_key(&mention.register) {
                    continue;
                }
                let run = *open.entry(mention.register).or_insert_with(|| {
                    runs.push((mention.register, at, Vec::new()));
                    runs.len() - 1
                });
                runs[run].2.push((at, mention));
            }
            if matches!(instruction.opcode, Opcode::Call(_)) {
                open.clear();
            }
        }

        let mut additions: Vec<(usize, Instruction)> = Vec::new();
        for (variable, first, mentions) in runs {
            let real: Vec<&(usize, Mention)> = mentions.iter().filter(|(at, _)| !is_idle(&code[*at])).collect();
            let needs_register =
                |&&(at, mention): &&(usize, Mention)| mention.role.writes() || !self.can_fold(&code[at], mention);
            if real.len() < if real.iter().any(needs_register) { 2 } else { 3 } {
                continue;
            }
            let piece = self.piece(variable, Extent::Run);
            if real.iter().any(|(at, mention)| *at == first && mention.role.reads()) {
                additions.push((2 * first, self.copy(piece, variable)));
            }
            if let Some(&&(last, _)) = real.iter().rfind(|(_, mention)| mention.role.writes()) {
                additions.push((2 * last + 1, self.copy(variable, piece)));
            }
            mentions.iter().for_each(|&(at, _)| rename(&mut code[at], variable, piece));
        }
        additions.sort_by_key(|&(place, _)| place);
        let mut additions = additions.into_iter().peekable();
        let mut merged = Vec::with_capacity(code.len());
        for (at, instruction) in code.into_iter().enumerate() {
            merged.extend(
                std::iter::from_fn(|| additions.next_if(|&(place, _)| place <= 2 * at)).map(|(_, added)| added),
            );
            merged.push(instruction);
        }
        merged.extend(additions.map(|(_, added)| added));
        merged
    }

    fn can_fold(&self, instruction: &Instruction, mention: Mention) -> bool {
        instruction.operands[mention.operand].memory().is_none()
            && instruction.mentions().filter(|other| other.register == mention.register).count() == 1
            && instruction.accepts_memory(mention.operand, Memory::default())
    }

    /// The operand with the frame in place of its register.
    fn in_frame(&self, operand: Operand) -> Operand {
        match operand {
            Operand::Register(register) if let Some(&home) = self.homes.get(&register) => home.into(),
            Operand::Half(register, half) if let Some(home) = self.homes.get(&register) => {
                home.plus(half as u16).into()
            }
            other => other,
        }
    }

    fn rewrite_instruction(
        &mut self,
        mut instruction: Instruction,
        relaxed: &PerRegister<bool>,
        code: &mut Vec<Instruction>,
    ) {
        let folded =
            Instruction { operands: instruction.operands.map(|operand| self.in_frame(operand)), ..instruction };
        if is_idle(&folded) {
            return code.extend(folded.origin.map(|_| folded));
        }
        let mut stores = Vec::new();
        // Addresses first: they need a register whatever the other operand does. Then sources, which fold cheapest.
        let mut mentions: Vec<Mention> = instruction.mentions().collect();
        mentions.sort_by_key(|it| {
            (instruction.operands[it.operand].memory().is_none(), it.role != Role::Modify, it.role.writes())
        });
        for mention in mentions {
            let variable = mention.register;
            if !instruction.operands[mention.operand].registers().any(|register| register == variable) {
                continue;
            }
            let is_relaxed = relaxed.get(variable) == Some(&true) && mention.allowed.is_some();
            let home = self.homes.get(&variable).map(|&home| Operand::Memory(home));
            if home.is_some() && self.can_fold(&instruction, mention) {
                instruction.operands[mention.operand] = self.in_frame(instruction.operands[mention.operand]);
            } else if home.is_some() || is_relaxed {
                let size = self.function.variables[variable].size;
                let (temporary, place) = (self.piece(variable, Extent::Instruction), home.unwrap_or(variable.into()));
                // One temporary for each operand, as two may need different kinds of register.
                let operand = &mut instruction.operands[mention.operand];
                operand.registers_mut().find(|it| **it == variable).into_iter().for_each(|it| *it = temporary);
                code.extend(mention.role.reads().then(|| Instruction::mov(size, temporary, place)));
                stores.extend(mention.role.writes().then(|| Instruction::mov(size, place, temporary)));
            }
        }
        code.push(instruction);
        code.extend(stores);
    }
}
