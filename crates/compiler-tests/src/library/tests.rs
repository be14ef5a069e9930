//! Reads the list of tests that rustc has put in a module, and finds what each of them uses.

use std::collections::BTreeSet;

use anyhow::{Context, Result};
use cargo_win16::Model;
use llvm_text::{Callee, Definition, Module, Operation, SymbolId, Value, ValueKind};

pub struct Test {
    pub name: String,
    pub function: SymbolId,
    pub should_panic: bool,
    pub is_ignored: bool,
    /// Every function and static that it may reach.
    pub uses: BTreeSet<SymbolId>,
}

pub fn list(module: &Module, model: Model) -> Result<Vec<Test>> {
    let list = module.symbols.iter().position(|symbol| symbol.name == "tests.list");
    let argument = (0..module.symbols.len()).flat_map(|id| operations(module, id)).find_map(|it| match it {
        Operation::Call { callee: Callee::Value(callee), arguments, .. } if as_symbol(callee) == list => {
            arguments.first()
        }
        _ => None,
    });
    let table = argument.and_then(|it| as_symbol(&it.value)).context("rustc wrote no list of tests")?;
    let read = |entry| read(module, entry, model).context("rustc describes a test in an unknown way");
    Constant::of(module, table).addresses.into_iter().map(read).collect()
}

/// From the guest's `TestDescAndFn`.
fn read(module: &Module, entry: SymbolId, model: Model) -> Option<Test> {
    let Constant { addresses, bytes } = Constant::of(module, entry);
    let after_length = bytes.get(if model == Model::Small { 2 } else { 4 }..)?;
    let (&[function, name], &[should_panic, ignore]) = (addresses.first_chunk()?, after_length.first_chunk()?);
    Some(Test {
        name: String::from_utf8(Constant::of(module, name).bytes).ok()?,
        function,
        should_panic: should_panic != 0,
        is_ignored: ignore != 0,
        uses: reached_from(module, [function]),
    })
}

/// The contents of a static, with the addresses taken out from between the other bytes.
#[derive(Default)]
struct Constant {
    addresses: Vec<SymbolId>,
    bytes: Vec<u8>,
}

impl Constant {
    fn of(module: &Module, symbol: SymbolId) -> Constant {
        let mut constant = Constant::default();
        if let Definition::Variable(variable) = &module.symbols[symbol].definition {
            constant.add(&variable.initial);
        }
        constant
    }

    fn add(&mut self, value: &Value) {
        match &value.kind {
            ValueKind::Symbol(symbol) => self.addresses.push(*symbol),
            ValueKind::Bytes(bytes) => self.bytes.extend(bytes),
            ValueKind::Aggregate(members) => members.iter().for_each(|member| self.add(member)),
            _ => self.bytes.extend(vec![0; value.ty.size() as usize]),
        }
    }
}

fn as_symbol(value: &Value) -> Option<SymbolId> {
    if let ValueKind::Symbol(symbol) = value.kind { Some(symbol) } else { None }
}

pub fn operations(module: &Module, symbol: SymbolId) -> impl Iterator<Item = &Operation> {
    let blocks = match &module.symbols[symbol].definition {
        Definition::Function(function) => &function.blocks[..],
        _ => &[],
    };
    blocks.iter().flat_map(|block| &block.instructions).map(|instruction| &instruction.operation)
}

pub fn reached_from(module: &Module, roots: impl IntoIterator<Item = SymbolId>) -> BTreeSet<SymbolId> {
    let (mut found, mut pending) = (BTreeSet::new(), Vec::from_iter(roots));
    while let Some(symbol) = pending.pop() {
        if found.insert(symbol) {
            let mut visit = |value: &Value| add_symbols(value, &mut pending);
            match &module.symbols[symbol].definition {
                Definition::Variable(variable) => visit(&variable.initial),
                Definition::Alias(target) => visit(target),
                _ => operations(module, symbol).for_each(|operation| operation.for_each_operand(&mut visit)),
            }
        }
    }
    found
}

fn add_symbols(value: &Value, symbols: &mut Vec<SymbolId>) {
    match &value.kind {
        ValueKind::Symbol(symbol) => symbols.push(*symbol),
        ValueKind::Aggregate(members) => members.iter().for_each(|member| add_symbols(member, symbols)),
        ValueKind::Expression(operation) => operation.for_each_operand(&mut |value| add_symbols(value, symbols)),
        _ => {}
    }
}
