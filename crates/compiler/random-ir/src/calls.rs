//! Random calls: by name, and through pointers that come from memory, from a vtable, from a function or from
//! a choice. Some pointers are passed down before they are called.

use crate::{Callee, Term, Writer};

/// Where a vtable has its method.
fn slot(is_large: bool) -> u8 {
    if is_large { 8 } else { 6 }
}

/// What those calls use.
pub fn shared_support(is_large: bool) -> String {
    format!(
        "define internal ptr @pass_on(ptr %function) {{
start:
  ret ptr %function
}}
define internal ptr @method(ptr %vtable) {{
start:
  %slot = getelementptr i8, ptr %vtable, i16 {}
  %method = load ptr, ptr %slot
  ret ptr %method
}}
",
        slot(is_large)
    )
}

/// The places that hold a function's address, and a function that calls any pointer of its type.
pub fn support(name: &str, result: u32, parameters: &str) -> String {
    format!(
        "@{name}.address = internal global ptr @{name}
@{name}.vtable = internal constant {{ ptr, i16, i16, ptr }} {{ ptr null, i16 0, i16 1, ptr @{name} }}
define internal i{result} @{name}.apply(ptr %function, ptr %shared, {parameters}) {{
start:
  %result = call i{result} %function(ptr %shared, {parameters})
  ret i{result} %result
}}"
    )
}

impl Writer<'_> {
    pub(crate) fn call(&mut self) -> Term {
        let callee = self.callees[self.rng.usize(..self.callees.len())].clone();
        let is_twin = |other: &&Callee| {
            other.name != callee.name && (&other.parameters, other.result) == (&callee.parameters, callee.result)
        };
        let twin = self.callees.iter().find(is_twin).cloned().filter(|_| self.rng.bool());
        let rival = twin.map(|twin| (self.condition(0), twin));
        let mut arguments: Vec<Term> = callee.parameters.iter().map(|&width| self.argument(width)).collect();
        for at in 0..self.pointers.len() {
            arguments.push(self.scoped(|this| this.any_pointer(0, at == 1)));
        }
        let list = Vec::from_iter(arguments.iter().map(Term::to_string)).join(", ");
        let mut target = self.function_pointer(&callee);
        if let Some((flag, twin)) = &rival {
            let other = self.function_pointer(twin);
            target = self.term(16, format!("select i1 {}, ptr {other}, ptr {target}", flag.name), |_| 0).name;
        }
        let head = match self.rng.u8(..6) {
            0 if callee.is_open => format!("@{}.apply(ptr {target}, ", callee.name),
            _ => format!("{target}("),
        };
        self.term(callee.result, format!("call i{} {head}ptr %shared, {list})", callee.result), move |state| {
            let chosen = rival.as_ref().filter(|(flag, _)| (flag.evaluate)(state) == 1).map_or(&callee, |it| &it.1);
            let values: Vec<u128> = arguments.iter().map(|it| (it.evaluate)(state)).collect();
            (chosen.run)(&values, &mut state.memories[0])
        })
    }

    fn argument(&mut self, width: u32) -> Term {
        if width == 32 && self.is_large_turn(1) { self.scoped(|this| this.index(0)) } else { self.operand(width, 0) }
    }

    fn function_pointer(&mut self, callee: &Callee) -> String {
        let slot = slot(self.module.large.is_some());
        let instruction = match self.rng.u8(..12) {
            _ if !callee.is_open => return format!("@{}", callee.name),
            0 => format!("load ptr, ptr @{}.address", callee.name),
            1 => format!("call ptr @pass_on(ptr @{})", callee.name),
            2 => format!("call ptr @method(ptr @{}.vtable)", callee.name),
            3 => format!("load ptr, ptr getelementptr (i8, ptr @{}.vtable, i16 {slot})", callee.name),
            _ => return format!("@{}", callee.name),
        };
        self.term(16, instruction, |_| 0).name
    }
}
