//! Every rule that the verifiers know. Each one's comment is also its message.

use strum::EnumMessage;

#[derive(Clone, Copy, Debug, PartialEq, strum::Display, EnumMessage, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Rule {
    // Both forms.
    /// A function has an entry block, and every edge leads to one of its other blocks.
    Edges,
    /// From `simplify` to `schedule`, and from `layout` on, every block can be reached.
    Reachable,
    /// All of a function's returns are alike, and need at most four registers for their result.
    Returns,

    // The word form.
    /// A value is defined once.
    OneDefinition,
    /// A value's definition dominates each of its uses.
    Dominance,
    /// An operation has the number and the widths of arguments and results that it is defined for.
    Signature,
    /// An exit has the arguments and the number of edges that its kind needs.
    ExitShape,
    /// An edge passes one argument of the same width for each parameter of its block.
    EdgeArguments,
    /// A test of several words is a sum or difference, and does not ask for zero: only the top word would tell.
    WideTest,
    /// An address in the frame lies among the locals or the scratch words, as the rest comes later.
    WordBases,
    /// A displacement is constant. An address has an index only from `addressing` on, and then is not in the frame.
    AddressParts,
    /// From `selects` on, there is no select.
    NoSelects,
    /// From `sink` on, only a jump passes arguments.
    SplitEdges,

    // The machine form.
    /// What returns or jumps away ends its block, and that block's exit agrees with it.
    BlockEnd,
    /// An instruction has operands of kinds that the 8086 has an encoding for.
    Operands,
    /// Each operand has the width that its instruction works on.
    Widths,
    /// A register stands only where the 8086 allows it: BX, SI or DI in an address, and AX to DX for halves.
    RegisterClass,
    /// An instruction lists each register that it reads or writes without naming it.
    ImplicitRegisters,
    /// A virtual register is written on every path before it is read.
    Written,
    /// Until `allocate`, a real register is read only in the block that sets it, or as a parameter.
    LocalRealRegisters,
    /// Parameters arrive together, before anything else happens.
    ParametersFirst,
    /// From `allocate` on, every register is real.
    NoVirtualRegisters,
    /// From `copies` on there is no `pack`, `parameter` or `undefined`, and from `frame` on no `barrier`.
    NoPseudoInstructions,
    /// Until `frame`, an address names a part of the frame that exists. From then on, it counts from BP.
    FrameBases,
    /// A flag is read only where every path has set it.
    Flags,
    /// Memory is reached through ES only where every path has set ES, with no call or string instruction since.
    ExtraSegment,
    /// The stack has one even depth at each point, nothing pops more than was pushed, and a return finds it empty.
    StackDepth,
    /// An address counts from BP only where BP points at the frame.
    FramePointer,
    /// From `frame` on, a function leaves SI, DI, BP, DS and what it `restores` as it found them, but for what it `spoils`.
    PreservedRegisters,

    // Between functions.
    /// A call has the distance of its callee's return, and pushes as much as that pops.
    CallMatchesReturn,
    /// A call lists every register that its callee changes.
    Clobbers,
    /// From `segments` on, a near call or jump to a function stays in its segment.
    NearCalls,
    /// A shared routine is one block. If it is called, it keeps clear of its return address, and leaves on the stack
    /// what the call says.
    Routines,
}

impl Rule {
    pub fn statement(self) -> String {
        self.get_documentation().unwrap_or_default().trim_end().replace('\n', " ")
    }
}

#[cfg(test)]
mod tests {
    use strum::VariantArray;

    #[test]
    fn the_file_tests_break_every_rule() {
        let cases = [
            include_str!("../../tests/passes/verify-word.test"),
            include_str!("../../tests/passes/verify-machine.test"),
            include_str!("../../tests/passes/verify-program.test"),
        ]
        .concat();
        let unbroken: Vec<_> =
            super::Rule::VARIANTS.iter().filter(|rule| !cases.contains(&format!("breaks the rule `{rule}`"))).collect();
        assert!(unbroken.is_empty(), "no case breaks {unbroken:?}");
    }
}
