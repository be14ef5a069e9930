//! Huffman's code: builds the tree, writes the bits, and reads them back.

use crate::{mix, next};

const SYMBOLS: usize = 32;
const NODES: usize = 2 * SYMBOLS - 1;
const ROOT: usize = NODES - 1;

#[derive(Clone, Copy, Default)]
struct Node {
    weight: u16,
    parent: Option<u8>,
    children: [u8; 2],
}

fn lightest_orphan(nodes: &[Node]) -> usize {
    let orphans = nodes.iter().enumerate().filter(|(_, node)| node.parent.is_none());
    orphans.min_by_key(|(_, node)| node.weight).map_or(0, |(index, _)| index)
}

fn build(text: &[u8], nodes: &mut [Node; NODES]) {
    nodes.fill(Node::default());
    for &symbol in text {
        nodes[usize::from(symbol)].weight += 1;
    }
    for parent in SYMBOLS..NODES {
        for side in 0..2 {
            let child = lightest_orphan(&nodes[..parent]);
            nodes[child].parent = Some(parent as u8);
            nodes[parent].children[side] = child as u8;
            nodes[parent].weight += nodes[child].weight;
        }
    }
}

/// Returns the number of bits.
fn encode(text: &[u8], nodes: &[Node; NODES], output: &mut [u8]) -> usize {
    output.fill(0);
    let (mut bits, mut path) = (0, [false; SYMBOLS]);
    for &symbol in text {
        let (mut node, mut depth) = (symbol, 0);
        while let Some(parent) = nodes[usize::from(node)].parent {
            path[depth] = nodes[usize::from(parent)].children[1] == node;
            depth += 1;
            node = parent;
        }
        for &is_right in path[..depth].iter().rev() {
            if is_right {
                output[bits / 8] |= 1 << (bits % 8);
            }
            bits += 1;
        }
    }
    bits
}

fn decode(input: &[u8], bits: usize, nodes: &[Node; NODES]) -> u16 {
    let (mut node, mut checksum) = (ROOT, 0);
    for bit in 0..bits {
        node = nodes[node].children[usize::from(input[bit / 8] >> (bit % 8) & 1)].into();
        if node < SYMBOLS {
            checksum = mix(checksum, node as u16);
            node = ROOT;
        }
    }
    checksum
}

/// Codes texts in which some symbols are far more common than others.
pub fn run(mut seed: u16) -> u16 {
    let (mut text, mut packed, mut nodes) = ([0; 600], [0; 400], [Node::default(); NODES]);
    let mut checksum = 0;
    for _ in 0..3 {
        for symbol in &mut text {
            seed = next(seed);
            *symbol = (seed & seed >> 8 & 31) as u8;
        }
        build(&text, &mut nodes);
        let bits = encode(&text, &nodes, &mut packed);
        checksum = mix(checksum, bits as u16 ^ decode(&packed, bits, &nodes));
    }
    checksum
}
