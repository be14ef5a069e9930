//! Guesses the registers in which a function's callers will have its arguments, before any of them is compiled.
//!
//! A value that is also passed to a finished function, or is the result of a call, is likely to be in the register
//! that this needs. Each call gives a vote. So the methods of one type come to agree on a register for `self`.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use crate::convention::{Convention, Location, RESULTS};
use crate::machine::Register;
use crate::symbols::SymbolId;
use crate::word::{Base, Function, Operand, Target};

/// Of the calls that one value is passed to, only so many have a say.
const MOST_VOTERS: usize = 16;

/// A function, and the place of one of its parameters.
type Parameter = (SymbolId, usize);

/// What one caller does with one value.
#[derive(Default)]
struct Passing {
    arrives_in: Option<Register>,
    parameters: Vec<Parameter>,
}

pub struct Wishes {
    values: Vec<Passing>,
    /// The indexes of the values that each parameter is given.
    arguments: FxHashMap<Parameter, Vec<usize>>,
}

impl Wishes {
    pub fn of(functions: &BTreeMap<SymbolId, Function>) -> Wishes {
        let (mut values, mut arguments) = (Vec::<Passing>::new(), FxHashMap::<_, Vec<usize>>::default());
        for function in functions.values() {
            let mut indexes: FxHashMap<Operand, usize> = FxHashMap::default();
            for (instruction, call) in function.instructions().filter_map(|it| Some((it, it.as_call()?))) {
                let mut index = |operand: Operand, values: &mut Vec<Passing>| {
                    let index = *indexes.entry(operand).or_insert(values.len());
                    values.resize_with(values.len().max(index + 1), Passing::default);
                    index
                };
                for (&result, register) in instruction.results.iter().zip(RESULTS) {
                    let index = index(Operand::Value(result), &mut values);
                    values[index].arrives_in = Some(register.sized(function.sizes[result]));
                }
                let (Target::Near(callee) | Target::Pure(callee)) = call.target else { continue };
                for (at, &argument) in call.arguments.iter().enumerate() {
                    if let Operand::Value(_) | Operand::Address(Base::Locals, _) = argument {
                        let index = index(argument, &mut values);
                        values[index].parameters.push((callee, at));
                        arguments.entry((callee, at)).or_default().push(index);
                    }
                }
            }
        }
        Wishes { values, arguments }
    }

    /// For each function, those whose conventions [`Self::for_parameter`] looks up. They are in no order.
    pub fn voters(&self) -> FxHashMap<SymbolId, Vec<SymbolId>> {
        let mut voters: FxHashMap<SymbolId, Vec<SymbolId>> = FxHashMap::default();
        for (&(function, _), indexes) in &self.arguments {
            let others = indexes.iter().flat_map(|&index| self.values[index].parameters.iter().take(MOST_VOTERS));
            voters.entry(function).or_default().extend(others.map(|&(callee, _)| callee));
        }
        voters
    }

    /// The register with the most votes, and their number.
    pub fn for_parameter(
        &self,
        parameter: Parameter,
        conventions: &FxHashMap<SymbolId, Convention>,
    ) -> Option<(Register, u16)> {
        let register = |(callee, at): &Parameter| match conventions.get(callee)?.parameters.get(*at)? {
            &(_, Location::Register(register)) => Some(register),
            _ => None,
        };
        let mut votes: BTreeMap<Register, f32> = BTreeMap::new();
        for &index in self.arguments.get(&parameter)? {
            let Passing { arrives_in, parameters } = &self.values[index];
            let known = Vec::from_iter(parameters.iter().take(MOST_VOTERS).filter_map(register).chain(*arrives_in));
            known.iter().for_each(|&register| *votes.entry(register).or_default() += 1.0 / known.len() as f32);
        }
        let (register, votes) = votes.into_iter().max_by(|a, b| a.1.total_cmp(&b.1))?;
        Some((register, votes.round() as u16)).filter(|&(_, votes)| votes > 0)
    }
}
