//! What a build tells its user about size and stack.

use std::collections::BTreeSet;

use i8086::StackUse;
use ne_linker::{Item, SMALLEST_SAFE_STACK};
use platform::System;

pub fn stack_summary(stack: &StackUse, system: System) -> String {
    let more = stack.recursive.as_ref().map(|name| format!(", or more if `{name}` recurses")).unwrap_or_default();
    format!("{} bytes of stack{more}", stack_needed(stack, system))
}

/// With the system's share.
pub fn stack_needed(stack: &StackUse, system: System) -> u32 {
    let smallest = if system == System::Windows { SMALLEST_SAFE_STACK } else { 0 };
    (stack.bytes + stack.reserve).max(smallest.into())
}

/// A warning, if the deepest chain of calls leaves the system too little of the stack.
pub fn stack_warning(stack: &StackUse, size: u16, system: System) -> Option<String> {
    let needed = stack_needed(stack, system);
    let advice = match system {
        _ if needed > u16::MAX.into() => "That cannot fit the 64 KB data segment. Make these frames smaller.".into(),
        System::Dos => format!("Set `stack-size` in [package.metadata.win16] to at least {needed}."),
        System::Windows => format!("Set STACKSIZE in the .def file to at least {needed}."),
    };
    (needed > size.into()).then(|| {
        format!(
            "the stack has {size} bytes, but the deepest chain of calls takes {} and {system} needs {} more. \
             Its largest frames are:\n{}{advice}",
            stack.bytes,
            needed - stack.bytes,
            largest_frames(stack)
        )
    })
}

fn largest_frames(stack: &StackUse) -> String {
    const SHOWN: usize = 6;
    let frames = BTreeSet::from_iter(stack.frames.iter().zip(&stack.chain));
    let shown = Vec::from_iter(frames.into_iter().rev().take(SHOWN));
    let rest = stack.bytes.saturating_sub(shown.iter().map(|(bytes, _)| **bytes).sum());
    let others = (rest > 0).then(|| format!("{rest:>10}  in all for the rest of the chain\n"));
    shown.iter().map(|(bytes, name)| format!("{bytes:>10}  {name}\n")).chain(others).collect()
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
    fn a_chain_that_no_stack_can_hold_shows_its_largest_frames_and_asks_for_no_size() {
        let mut stack = StackUse::default();
        (stack.chain, stack.frames) = (1..=20).map(|number| (format!("f{number}"), number % 10 * 100 + number)).unzip();
        stack.bytes = 70_000;
        let warning = stack_warning(&stack, 8192, System::Dos).unwrap();
        let lines = Vec::from_iter(warning.lines().skip(1).map(str::trim));
        assert_eq!(lines[..2], ["919  f19", "909  f9"]);
        assert_eq!(lines[6], "65122  in all for the rest of the chain");
        assert_eq!(lines[7..], ["That cannot fit the 64 KB data segment. Make these frames smaller."]);
    }

    #[test]
    fn the_summary_names_recursion_unless_only_a_panic_leads_to_it() {
        let summary = |call: &str| {
            let ir = format!(
                "define i8 @start.dos(i1 %bad) {{\nstart:\n  br i1 %bad, label %odd, label %fine\n\
                 odd:\n  call void @again(i1 %bad)\n  {call}\nfine:\n  ret i8 0\n}}\n\
                 define internal void @again(i1 %more) {{\nstart:\n  br i1 %more, label %on, label %end\n\
                 on:\n  call void @again(i1 %more)\n  call void @again(i1 %more)\n  ret void\nend:\n  ret void\n}}\n\
                 define void @runtime.trap() {{\n  unreachable\n}}"
            );
            stack_summary(&i8086::compile(&ir, &[]).unwrap().stack, System::Dos)
        };
        assert!(summary("ret i8 1").ends_with("bytes of stack, or more if `again` recurses"));
        assert!(summary("unreachable").ends_with("bytes of stack"));
    }

    #[test]
    fn warns_only_when_the_deepest_chain_does_not_fit() {
        let ir = "define i8 @start.dos(i16 %psp) {\n  call void @big()\n  ret i8 0\n}\n\
                  define internal void @big() {\n  %a = alloca [1000 x i8]\n  store volatile i8 0, ptr %a\n  ret void\n}\n\
                  define void @runtime.trap() {\n  unreachable\n}";
        let stack = i8086::compile(ir, &[]).unwrap().stack;
        // Two return addresses, BP and the array make 1006.
        assert_eq!(stack_summary(&stack, System::Dos), "1262 bytes of stack");
        assert_eq!(stack_warning(&stack, 1262, System::Dos), None);
        let warning = stack_warning(&stack, 1260, System::Dos).unwrap();
        assert!(warning.contains("1002  big\n") && warning.ends_with("at least 1262."), "{warning}");
        assert!(stack_warning(&StackUse::default(), 2046, System::Windows).unwrap().ends_with("at least 2048."));
    }
}
