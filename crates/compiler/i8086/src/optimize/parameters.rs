//! Removes block parameters that always equal something else.

use index_vec::index_vec;

use crate::flow::{BlockId, PerBlock};
use crate::word::{Function, Operand, PerValue, ValueId};

/// Keeps the chosen parameters and their arguments. The function's own parameters all stay.
pub fn retain(function: &mut Function, keep: impl Fn(ValueId) -> bool) {
    if function.blocks.iter().skip(1).flat_map(|block| &block.parameters).all(|&it| keep(it)) {
        return;
    }
    let kept: PerBlock<Vec<bool>> =
        function.blocks.iter().map(|block| block.parameters.iter().map(|&it| keep(it)).collect()).collect();
    for (id, block) in function.blocks.iter_mut_enumerated() {
        block.parameters.retain(|&parameter| id == BlockId::ENTRY || keep(parameter));
        for edge in &mut block.exit.edges {
            let mut kept = kept[edge.target].iter();
            edge.arguments.retain(|_| kept.next() == Some(&true));
        }
    }
}

pub fn remove_redundant(function: &mut Function) {
    if function.blocks.iter().skip(1).all(|block| block.parameters.is_empty()) {
        return;
    }
    let (flow, homes) = (function.flow(), function.homes());
    let mut inputs: PerValue<Vec<Operand>> = index_vec![Vec::new(); function.sizes.len()];
    for edge in function.blocks.iter().flat_map(|block| &block.exit.edges) {
        for (&parameter, &argument) in function.blocks[edge.target].parameters.iter().zip(&edge.arguments) {
            inputs[parameter].push(argument);
        }
    }
    let mut replacements: PerValue<Option<Operand>> = index_vec![None; function.sizes.len()];
    let resolve = |replacements: &PerValue<Option<Operand>>, mut operand: Operand| {
        while let Some(next) = operand.value().and_then(|value| replacements[value]) {
            operand = next;
        }
        operand
    };
    for &id in &flow.order[1..] {
        let parameters = &function.blocks[id].parameters;
        for (index, &parameter) in parameters.iter().enumerate() {
            inputs[parameter].iter_mut().for_each(|input| *input = resolve(&replacements, *input));
            let mut others = (inputs[parameter].iter().copied())
                .filter(|&input| input != Operand::Value(parameter) && !matches!(input, Operand::Undefined(_)));
            // A `freeze` may have made one value of it, so it cannot stay undefined.
            let first = others.next().unwrap_or(function.sizes[parameter].constant(0));
            let available = first.value().is_none_or(|value| homes[value] != id && flow.dominates(homes[value], id));
            replacements[parameter] = if available && others.all(|other| other == first) {
                Some(first)
            } else {
                let twin = parameters[..index].iter().find(|&&earlier| inputs[earlier] == inputs[parameter]);
                twin.map(|&twin| Operand::Value(twin))
            };
        }
    }
    if replacements.iter().all(Option::is_none) {
        return;
    }
    for operand in function.blocks.iter_mut().flat_map(|block| block.operands_mut()) {
        *operand = resolve(&replacements, *operand);
    }
    retain(function, |parameter| replacements[parameter].is_none());
}
