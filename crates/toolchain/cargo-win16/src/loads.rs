//! Finds the resources that a program loads and its script lacks.
//!
//! `win16` calls a function that does not exist wherever it loads a resource. After inlining, the calls whose arguments
//! are constants say what the script must have. Then all of them are taken out, so they cost nothing.

use anyhow::{Error, anyhow};
use ne_linker::ResourceId;
use source_text::Source;

const MARKER: &str = "@win16.loads_resource(";

/// A resource's type and id.
pub type Load = (u16, u16);

/// The IR without the marking calls, and the loads that they reveal.
pub fn extract(ir: &str) -> (String, Vec<Load>) {
    let (mut rest, mut loads) = (String::with_capacity(ir.len()), Vec::new());
    for line in ir.split_inclusive('\n') {
        let is_call = |head: &str| head.starts_with(' ') && head.contains("call ") && !head.contains('"');
        match line.split_once(MARKER).filter(|(head, _)| is_call(head)) {
            Some((_, arguments)) => loads.extend(constants(arguments)),
            None => rest += line,
        }
    }
    (rest, loads)
}

/// From text such as `i32 noundef 5, i16 -1) #3`.
fn constants(arguments: &str) -> Option<Load> {
    let number = |argument: &str| argument.rsplit(' ').next()?.parse::<i32>().ok().map(|value| value as u16);
    let (kind, id) = arguments.rsplit_once(')')?.0.rsplit_once(", i16 ")?;
    Some((number(kind)?, number(id)?))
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
    fn every_marking_call_goes_and_the_constant_ones_are_kept_as_loads() {
        let kept =
            "@s = constant [30 x i8] c\" call @win16.loads_resource(\"\ndeclare void @win16.loads_resource(i32, i16)\n";
        let calls = "  tail call void @win16.loads_resource(i32 noundef 5, i16 noundef zeroext -2) #7, !noalias !3\n  \
                     call void @win16.loads_resource(i32 4, i16 noundef %12)\n";
        assert_eq!(extract(&format!("{calls}{kept}")), (kept.to_owned(), vec![(5, 0xFFFE)]));
    }
}
