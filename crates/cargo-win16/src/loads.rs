//! Finds the resources that a program loads and its script lacks.
//!
//! `win16` calls a function that does not exist wherever it loads a resource. After inlining, the calls whose arguments
//! are constants say what the script must have. The code generator leaves all of them out.

use anyhow::{Error, anyhow};
use llvm_text::{Argument, Module};
use ne_format::ResourceId;
use platform::System;
use source_text::Source;

/// A resource's type and id.
pub type Load = (u16, u16);

/// The loads whose type and id are constants.
pub fn find(module: &Module) -> Vec<Load> {
    let number = |argument: &Argument| argument.value.as_u64().map(|number| number as u16);
    let load = |arguments: &[Argument]| if let [kind, id] = arguments { number(kind).zip(number(id)) } else { None };
    module.calls_to(System::RESOURCE_MARKER).filter_map(load).collect()
}

/// Fails at the first load that `script` does not satisfy. `name` is the program's.
pub fn check(loads: &[Load], script: Option<&rc::Compiled>, name: &str) -> Result<(), Error> {
    let loads = loads.iter().map(|&(kind, id)| (ResourceId::Number(kind), id));
    let mut missing = loads.filter(|(kind, id)| !script.is_some_and(|script| script.has(kind, *id)));
    let Some((kind, id)) = missing.next() else { return Ok(()) };
    let kind = if kind == ResourceId::STRINGS { "string".into() } else { kind.type_name() };
    let Some(script) = script else { return Err(anyhow!("the program loads {kind} {id}, but there is no {name}.rc")) };

    let message = format!("the program loads {kind} {id}, which the script does not have");
    let remedy = format!("add the {kind} to {name}.rc, or load another id");
    let prefix = format!("ID{}", kind[..1].to_ascii_uppercase());
    let names = script.ids.iter().filter(|it| it.value == id).map(|it| it.name.as_str());
    let likeliest = names.min_by_key(|name| (!name.starts_with(&prefix), !name.starts_with("IDR")));
    Err(match likeliest.and_then(|name| definition(script, name)) {
        Some((source, span)) => source.diagnostic(span, message).with_remedy(remedy).into(),
        None => anyhow!("{}: {message}; {remedy}", script.files[0].display()),
    })
}

/// Where `#define name` stands.
fn definition(script: &rc::Compiled, name: &str) -> Option<(Source, std::ops::Range<usize>)> {
    script.files.iter().filter_map(|path| Source::read(path).ok()).find_map(|source| {
        let text = source.text();
        let (start, _) = text.match_indices(name).find(|&(start, _)| {
            text[..start].trim_end().ends_with("define") && text[start + name.len()..].starts_with(char::is_whitespace)
        })?;
        Some((source, start..start + name.len()))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_marking_calls_with_constant_arguments_are_loads() {
        let ir = r#"
            @text = constant [40 x i8] c" call @win16.loads_resource(i32 1, i16 1"
            define void @f(i16 %id) {
              tail call void @win16.loads_resource(i32 noundef 5, i16 noundef zeroext -2) #7, !noalias !3
              call void @win16.loads_resource(i32 4, i16 noundef %id)
              call void @other(i32 3, i16 3)
              ret void
            }
            declare void @win16.loads_resource(i32, i16)
            declare void @other(i32, i16)"#;
        assert_eq!(find(&llvm_text::parse(ir).unwrap()), [(5, 0xFFFE)]);
    }
}
