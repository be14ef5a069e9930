//! What a build tells its user about size and stack.

use std::collections::BTreeSet;

use i8086::StackUse;
use ne_linker::{Item, SMALLEST_SAFE_STACK};
use platform::System;

pub fn stack_summary(stack: &StackUse) -> String {
    let more = if stack.is_lower_bound { ", or more through recursion" } else { "" };
    format!("{} bytes of stack{more}", stack.bytes)
}

/// A warning, if the deepest chain of calls leaves the system too little of the stack.
pub fn stack_warning(stack: &StackUse, size: u16, system: System) -> Option<String> {
    let (smallest, setting) = match system {
        System::Dos => (0, "`stack-size` in [package.metadata.win16]"),
        System::Windows => (u32::from(SMALLEST_SAFE_STACK), "STACKSIZE in the .def file"),
    };
    let reserve = stack.reserve.max(smallest.saturating_sub(stack.bytes));
    let needed = stack.bytes + reserve;
    (needed > size.into()).then(|| {
        format!(
            "the stack has {size} bytes, but these calls take {} and {system} needs {reserve} more:\n    {}\n\
             Set {setting} to at least {needed}.",
            stack.bytes,
            chain_lines(stack).join("\n    ")
        )
    })
}

/// A short chain in full, or else the functions of it that are worth making smaller.
fn chain_lines(stack: &StackUse) -> Vec<String> {
    const MOST_LINES: usize = 12;
    if stack.chain.len() <= MOST_LINES {
        return stack.chain.clone();
    }
    let frames = BTreeSet::from_iter(stack.frames.iter().zip(&stack.chain));
    let largest = frames.iter().rev().take(MOST_LINES / 2).map(|(bytes, name)| format!("{bytes:>6}  {name}"));
    [format!("{} calls, of which these have the largest frames:", stack.chain.len())]
        .into_iter()
        .chain(largest)
        .collect()
}

pub fn function_sizes(functions: &[Item]) -> String {
    let total: u64 = functions.iter().map(|function| function.size).sum();
    let rows: String = functions.iter().map(|function| format!("{:>6}  {}\n", function.size, function.name)).collect();
    format!("{rows}{total:>6}  bytes of code\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_chain_is_cut_down_to_its_largest_frames() {
        let mut stack = StackUse::default();
        (stack.chain, stack.frames) = (1..=20).map(|number| (format!("f{number}"), number % 10 * 100 + number)).unzip();
        let lines = chain_lines(&stack);
        assert_eq!(lines[..3], ["20 calls, of which these have the largest frames:", "   919  f19", "   909  f9"]);
        assert_eq!(lines.len(), 7);
    }

    #[test]
    fn warns_only_when_the_deepest_chain_does_not_fit() {
        let ir = "define i8 @start.dos(i16 %psp) {\n  call void @big()\n  ret i8 0\n}\n\
                  define internal void @big() {\n  %a = alloca [1000 x i8]\n  store volatile i8 0, ptr %a\n  ret void\n}\n\
                  define void @runtime.trap() {\n  unreachable\n}";
        let stack = i8086::compile(ir, &[]).unwrap().stack;
        // Two return addresses, BP and the array.
        assert_eq!(stack_summary(&stack), "1006 bytes of stack");
        assert_eq!(stack_warning(&stack, 1262, System::Dos), None);
        let warning = stack_warning(&stack, 1260, System::Dos).unwrap();
        assert!(warning.contains("start.dos\n    big\n") && warning.ends_with("at least 1262."), "{warning}");
        assert!(stack_warning(&StackUse::default(), 2046, System::Windows).unwrap().ends_with("at least 2048."));
    }
}
