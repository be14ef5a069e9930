//! Gives registers to variables, the most densely used first.

use index_vec::{Idx, index_vec};

use super::Extent;
use super::graph::{Graph, Node};
use super::reloads::Reload;
use crate::machine::{Function, PerRegister, REAL_REGISTERS, Register, RegisterSet};

/// What to do about a variable that got no register.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Remedy {
    /// Copy it at the instructions that need a particular kind of register.
    Relax,
    Split,
}

pub struct Colouring {
    pub registers: PerRegister<Option<Register>>,
    pub failures: Vec<(Register, Remedy)>,
}

struct Colourer<'a> {
    nodes: &'a PerRegister<Node>,
    registers: PerRegister<Option<Register>>,
    /// For each variable and real register, how many neighbours stand in the way.
    blockers: PerRegister<[u32; REAL_REGISTERS]>,
    blocked: PerRegister<RegisterSet>,
    /// Those that have had their turn.
    decided: PerRegister<bool>,
    /// SI and DI cost a push and a pop when they are first used.
    saved: RegisterSet,
    /// What each must keep out of, so that a reload stays needless.
    banned: PerRegister<RegisterSet>,
    /// The weight of all the moves that the choices so far save.
    total_savings: f32,
}

/// What variables had before: their registers, and their bans.
#[derive(Default)]
struct Undo {
    registers: Vec<(Register, Option<Register>)>,
    bans: Vec<(Register, RegisterSet)>,
    saved: RegisterSet,
}

/// `reloads` is called only if every variable gets a register.
pub fn colour(
    graph: &Graph,
    function: &Function,
    extents: &PerRegister<Extent>,
    reloads: impl FnOnce() -> Vec<Vec<Reload>>,
) -> Colouring {
    let nodes = &graph.nodes;
    let real = nodes.indices().map(|register| Some(register).filter(|register| !register.is_virtual()));
    let mut this = Colourer {
        nodes,
        registers: real.collect(),
        blockers: index_vec![[0; REAL_REGISTERS]; nodes.len()],
        blocked: index_vec![RegisterSet::NONE; nodes.len()],
        decided: index_vec![false; nodes.len()],
        saved: RegisterSet::NONE,
        banned: index_vec![RegisterSet::NONE; nodes.len()],
        total_savings: 0.0,
    };
    let urgency = |variable: Register| {
        let node = &nodes[variable];
        match extents[variable] {
            Extent::Instruction => 1e9 / node.available().len() as f32,
            _ => node.spill_cost / node.length,
        }
    };
    let mut order: Vec<Register> = nodes.indices().skip(REAL_REGISTERS).filter(|&it| nodes[it].is_used).collect();
    order.sort_by(|&a, &b| urgency(b).total_cmp(&urgency(a)));

    let mut failures = Vec::new();
    for &variable in &order {
        let node = &nodes[variable];
        this.decided[variable] = true;
        let is_pointless = node.spill_cost <= 0.0 && function.variables[variable].home.is_some();
        if is_pointless && extents[variable] != Extent::Instruction {
            failures.push((variable, Remedy::Split));
        } else if let Some(register) = this.best(variable, this.free(variable)).or_else(|| this.make_room(variable)) {
            this.set(variable, Some(register));
        } else {
            let others = RegisterSet::all(function.variables[variable].size) - node.taken - this.blocked[variable];
            let relax = node.class.is_empty() || !others.is_empty() && node.relax_cost < node.spill_cost;
            failures.push((variable, if relax { Remedy::Relax } else { Remedy::Split }));
        }
    }
    if failures.is_empty() {
        for _ in 0..3 {
            order.iter().for_each(|&variable| this.improve(variable));
        }
        reloads().into_iter().for_each(|group| this.spare_reloads(group));
        order.iter().for_each(|&variable| this.improve(variable));
    }
    Colouring { registers: this.registers, failures }
}

impl Colourer<'_> {
    fn free(&self, variable: Register) -> RegisterSet {
        self.nodes[variable].available() - self.blocked[variable] - self.banned[variable]
    }

    fn set(&mut self, variable: Register, new: Option<Register>) {
        let old = std::mem::replace(&mut self.registers[variable], new);
        let savings = |register: Option<Register>| register.map_or(0.0, |it| self.savings(variable, it));
        self.total_savings += savings(new) - savings(old);
        let covered = |register: Option<Register>| register.map_or(RegisterSet::NONE, Register::overlapping);
        for &neighbour in &self.nodes[variable].neighbours {
            let (counts, blocked) = (&mut self.blockers[neighbour], &mut self.blocked[neighbour]);
            covered(new).iter().for_each(|register| counts[register.index()] += 1);
            covered(old).iter().for_each(|register| counts[register.index()] -= 1);
            *blocked = (*blocked | covered(new)) - covered(old).iter().filter(|it| counts[it.index()] == 0).collect();
        }
        self.saved = self.saved | covered(new);
    }

    /// The weight of the moves that this choice saves for certain.
    fn savings(&self, variable: Register, register: Register) -> f32 {
        let affinities = self.nodes[variable].affinities.iter();
        affinities
            .filter(|it| self.registers[it.other].is_some_and(|other| it.relation.holds(register, other)))
            .map(|it| it.weight)
            .sum()
    }

    /// Also counts what the choice means for variables that are still to come.
    fn merit(&self, variable: Register, register: Register) -> f32 {
        let node = &self.nodes[variable];
        let mut merit = self.savings(variable, register);
        for affinity in node.affinities.iter().filter(|it| it.other.is_virtual() && !self.decided[it.other]) {
            if let Some(theirs) = self.free(affinity.other).iter().find(|&it| affinity.relation.holds(register, it)) {
                merit += 0.5 * affinity.weight + 0.5 * self.savings(affinity.other, theirs).min(affinity.weight);
            }
        }
        for &neighbour in node.neighbours.iter().filter(|&&neighbour| !self.decided[neighbour]) {
            let free = self.free(neighbour);
            let lost = free & register.overlapping();
            if !lost.is_empty() {
                let left = (free - lost).len() as f32;
                merit -= 0.5 * self.nodes[neighbour].spill_cost.max(0.0) / (1.0 + left).powi(3);
                merit -= 0.6 * lost.iter().map(|it| self.savings(neighbour, it)).fold(0.0, f32::max);
            }
        }
        let needs_saving = (RegisterSet::INDEXES - self.saved).contains(register);
        merit - if needs_saving { 0.9 } else { 0.0 }
    }

    fn best(&self, variable: Register, choices: RegisterSet) -> Option<Register> {
        if choices.len() == 1 {
            return choices.iter().next();
        }
        let rated = choices.iter().map(|register| (self.merit(variable, register), register));
        rated.reduce(|best, next| if next.0 > best.0 { next } else { best }).map(|(_, register)| register)
    }

    /// Moves the neighbours in `register` elsewhere. Returns what they had, or `None` after changing nothing.
    fn vacate(
        &mut self,
        variable: Register,
        register: Register,
        depth: u32,
    ) -> Option<Vec<(Register, Option<Register>)>> {
        const MAX_MOVED: u32 = 12;
        if self.blockers[variable][register.index()] > MAX_MOVED {
            return None;
        }
        let mut undo = Vec::new();
        let own = self.registers[variable];
        undo.push((variable, own));
        self.set(variable, Some(register));
        for &neighbour in &self.nodes[variable].neighbours {
            let old = self.registers[neighbour];
            if !old.is_some_and(|old| register.overlapping().contains(old)) {
                continue;
            }
            if let Some(other) = self.best(neighbour, self.free(neighbour)) {
                undo.push((neighbour, old));
                self.set(neighbour, Some(other));
                continue;
            }
            // It may be able to trade places with a neighbour of its own.
            let others = self.nodes[neighbour].available() - register.overlapping();
            let traded = others.iter().filter(|_| depth > 0).find_map(|other| self.vacate(neighbour, other, depth - 1));
            match traded {
                Some(more) => undo.extend(more),
                None => return self.restore(undo),
            }
        }
        // A trade may have moved another neighbour into the register, or this variable out of it.
        let settled = self.registers[variable] == Some(register) && self.free(variable).contains(register);
        if settled { Some(undo) } else { self.restore(undo) }
    }

    fn restore<T>(&mut self, undo: Vec<(Register, Option<Register>)>) -> Option<T> {
        undo.into_iter().rev().for_each(|(variable, old)| self.set(variable, old));
        None
    }

    fn make_room(&mut self, variable: Register) -> Option<Register> {
        let mut choices: Vec<Register> = self.nodes[variable].available().iter().collect();
        choices.sort_by_key(|register| self.blockers[variable][register.index()]);
        let depth = u32::from(self.nodes[variable].neighbours.len() < 64);
        choices.into_iter().find(|&register| self.vacate(variable, register, depth).is_some())
    }

    /// Tries each register that would save a move, and keeps it if everyone who had to yield loses less.
    fn improve(&mut self, variable: Register) {
        for register in (self.nodes[variable].available() - self.banned[variable]).iter() {
            let Some(current) = self.registers[variable] else { return };
            if self.savings(variable, register) <= self.savings(variable, current) {
                continue;
            }
            let (before, saved) = (self.score(), self.saved);
            let registers = self.vacate(variable, register, 0).unwrap_or_default();
            if self.score() <= before + 0.01 {
                self.undo(Undo { registers, bans: Vec::new(), saved });
            }
        }
    }

    fn score(&self) -> f32 {
        self.total_savings - 0.9 * (self.saved & RegisterSet::INDEXES).len() as f32
    }

    fn undo(&mut self, undo: Undo) {
        self.restore::<()>(undo.registers);
        undo.bans.into_iter().rev().for_each(|(variable, old)| self.banned[variable] = old);
        self.saved = undo.saved;
    }

    /// Gives the group the register that spares it the most, and then what is left of the group another.
    fn spare_reloads(&mut self, mut group: Vec<Reload>) {
        let mut choices = group.iter().fold(RegisterSet::NONE, |choices, reload| choices | reload.choices);
        while !group.is_empty() {
            let mut best = None;
            for register in choices.iter() {
                let (gain, undos) = self.spare_with(&group, register);
                undos.into_iter().rev().for_each(|(_, undo)| self.undo(undo));
                best = best.filter(|&(most, _)| most >= gain).or(Some((gain, register)));
            }
            let Some((_, register)) = best.filter(|&(gain, _)| gain > 0.0) else { return };
            self.spare_with(&group, register).1.into_iter().rev().for_each(|(at, _)| drop(group.remove(at)));
            choices = choices - RegisterSet::of(&[register]);
        }
    }

    /// The gain, and the index of each reload that this register spares.
    fn spare_with(&mut self, group: &[Reload], register: Register) -> (f32, Vec<(usize, Undo)>) {
        let (mut total, mut undos) = (0.0, Vec::new());
        for (at, reload) in group.iter().enumerate().filter(|(_, reload)| reload.choices.contains(register)) {
            let (before, mut undo) = (self.score(), Undo { saved: self.saved, ..Undo::default() });
            let gain = self.keep_in(reload, register, &mut undo).map(|()| self.score() - before + reload.cost);
            match gain.filter(|&gain| gain > 0.0) {
                Some(gain) => {
                    total += gain;
                    undos.push((at, undo));
                }
                None => self.undo(undo),
            }
        }
        (total, undos)
    }

    fn keep_in(&mut self, reload: &Reload, register: Register, undo: &mut Undo) -> Option<()> {
        let is_allowed = |&it: &Register| (self.nodes[it].available() - self.banned[it]).contains(register);
        reload.holders.iter().all(is_allowed).then_some(())?;
        let others = (RegisterSet::WORDS | RegisterSet::BYTES) - RegisterSet::of(&[register]);
        let holders = reload.holders.iter().map(|&holder| (holder, others));
        for (variable, ban) in holders.chain(reload.written.iter().map(|&other| (other, register.overlapping()))) {
            undo.bans.push((variable, self.banned[variable]));
            self.banned[variable] = self.banned[variable] | ban;
        }
        for &variable in reload.holders.iter().chain(&reload.written) {
            if !self.banned[variable].contains(self.registers[variable]?) {
                continue;
            }
            let mut choices = (self.nodes[variable].available() - self.banned[variable]).iter();
            let best = self.best(variable, self.free(variable));
            undo.registers.extend(best.into_iter().chain(&mut choices).find_map(|it| self.vacate(variable, it, 0))?);
        }
        Some(())
    }
}
