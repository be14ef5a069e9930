//! Random calls: by name, and through pointers that come from memory, from a vtable, from a function or from
//! a choice. Some pointers are passed down before they are called.

use crate::{Callee, Term, Writer};

/// What those calls use.
pub const SUPPORT: &str = "define internal ptr @pass_on(ptr %function) {
start:
  ret ptr %function
}
define internal ptr @method(ptr %vtable) {
start:
  %slot = getelementptr i8, ptr %vtable, i16 6
  %method = load ptr, ptr %slot
  ret ptr %method
}
";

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
        let arguments: Vec<Term> = callee.parameters.iter().map(|&width| self.operand(width, 0)).collect();
        let list = arguments.iter().map(|it| format!("i{} {}", it.width, it.name)).collect::<Vec<_>>().join(", ");
        let mut target = self.function_pointer(&callee);
        if let Some((flag, twin)) = &rival {
            let other = self.function_pointer(twin);
            target = self.term(16, format!("select i1 {}, ptr {other}, ptr {target}", flag.name), |_| 0).name;
        }
        let head = match self.rng.u8(..6) {
            0 => format!("@{}.apply(ptr {target}, ", callee.name),
            _ => format!("{target}("),
        };
        self.term(callee.result, format!("call i{} {head}ptr %shared, {list})", callee.result), move |state| {
            let chosen = rival.as_ref().filter(|(flag, _)| (flag.evaluate)(state) == 1).map_or(&callee, |it| &it.1);
            let values: Vec<u128> = arguments.iter().map(|it| (it.evaluate)(state)).collect();
            (chosen.run)(&values, &mut state.memories[0])
        })
    }

    fn function_pointer(&mut self, callee: &Callee) -> String {
        let instruction = match self.rng.u8(..12) {
            0 => format!("load ptr, ptr @{}.address", callee.name),
            1 => format!("call ptr @pass_on(ptr @{})", callee.name),
            2 => format!("call ptr @method(ptr @{}.vtable)", callee.name),
            3 => format!("load ptr, ptr getelementptr (i8, ptr @{}.vtable, i16 6)", callee.name),
            _ => return format!("@{}", callee.name),
        };
        self.term(16, instruction, |_| 0).name
    }
}
