//! What is different in a library, whose data segment is that of its caller.
//!
//! Its own statics are all far. That leaves the constants which the code generator and its helpers add, such as jump
//! tables and the pointers to far statics. They lie beside the code, and are read through CS.

use rustc_hash::FxHashSet;

use super::Program;
use crate::error::{Error, Unsupported};
use crate::machine::{CodeSegment, Instruction, Opcode};
use crate::object_file::Placement;

impl Program<'_> {
    /// Call it when the functions have been assembled.
    pub(super) fn move_constants_to_code(&mut self) -> Result<(), Error> {
        let refuse = |symbol, construct| Err(Unsupported::new(construct).within(self.symbols.readable_name(symbol)));
        let near = || self.items.iter().filter(|it| !it.is_far && !matches!(it.placement, Placement::Code(_)));
        if let Some(item) = near().find(|item| item.placement != Placement::Constant) {
            return refuse(item.symbol, "a near variable in a library");
        }
        let constants = FxHashSet::from_iter(near().map(|item| item.symbol));
        let takes_address = |instruction: &Instruction| {
            let mut operands =
                instruction.operands.iter().filter(|it| it.memory().is_none() || instruction.opcode == Opcode::Lea);
            operands.any(|&(mut operand)| operand.symbol_mut().is_some_and(|symbol| constants.contains(symbol)))
        };
        for (&symbol, function) in &self.machine_functions {
            if function.segment != CodeSegment::default() {
                return refuse(symbol, "a second code segment in a library");
            }
            if function.instructions().any(takes_address) {
                return refuse(symbol, "the address of a near constant in a library");
            }
        }
        let items = self.items.iter_mut().filter(|item| constants.contains(&item.symbol));
        items.for_each(|item| item.placement = Placement::BesideCode);
        Ok(())
    }
}
