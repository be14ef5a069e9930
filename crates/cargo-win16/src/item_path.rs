//! The Rust paths by which a programmer knows a function, from its symbol.

/// Its path without generic arguments, as in `app::Board::draw`. A method also has one through the module that holds
/// its `impl`, as in `app::paint::draw`.
pub fn of_function(symbol: &str) -> Vec<String> {
    let own = without_generics(&format!("{:#}", rustc_demangle::demangle(symbol)));
    let name = own.rsplit("::").find(|part| !part.starts_with('{')).unwrap_or_default();
    let through_module = module_of_impl(symbol).map(|module| format!("{module}::{name}"));
    through_module.into_iter().chain([own]).collect()
}

/// A path as a programmer may write it, such as `my-app::r#type::Board<u8>`, in the form of [`of_function`].
pub fn as_in_symbols(path: &str) -> String {
    without_generics(path.trim()).replace("r#", "").replace('-', "_")
}

pub fn is_within(path: &str, outer: &str) -> bool {
    path.strip_prefix(outer).is_some_and(|rest| rest.is_empty() || rest.starts_with("::"))
}

/// Makes `a::B::f` of `<a::B<u8> as c::D>::f::<u8>`.
fn without_generics(name: &str) -> String {
    let name = name.replace("->", "");
    let (name, outermost) = name.strip_prefix('<').map_or((&*name, 0), |rest| (rest, 1));
    let (mut path, mut depth, mut shown) = (String::new(), outermost, Some(outermost));
    for letter in name.chars() {
        match letter {
            '<' => depth += 1,
            '>' if depth == 1 => (depth, shown) = (0, Some(0)),
            '>' => depth -= 1,
            ' ' if Some(depth) == shown => shown = None,
            _ if Some(depth) == shown => path.push(letter),
            _ => {}
        }
    }
    Vec::from_iter(path.split("::").filter(|part| !part.is_empty())).join("::")
}

/// The demangler leaves this out, but a symbol in rustc's `v0` scheme begins with it.
fn module_of_impl(symbol: &str) -> Option<String> {
    fn skip_disambiguator(text: &str) -> &str {
        text.strip_prefix('s').and_then(|rest| rest.split_once('_')).map_or(text, |(_, rest)| rest)
    }
    let mut rest = symbol.strip_prefix("_R")?;
    let mut parts = None;
    // The tags of the nested paths come first, down to the crate's. Then come their names, from the crate's on.
    loop {
        let (tag, after) = rest.split_at_checked(1)?;
        (rest, parts) = match tag {
            "I" => (after, parts),
            "N" => (after.get(1..)?, parts.map(|parts| parts + 1)),
            "M" | "X" => (skip_disambiguator(after), Some(1)),
            "C" => break rest = after,
            _ => return None,
        };
    }
    let names = (0..parts?).map(|_| {
        let text = skip_disambiguator(rest);
        let (length, text) = text.split_at(text.find(|letter: char| !letter.is_ascii_digit())?);
        let name;
        (name, rest) = text.strip_prefix('_').unwrap_or(text).split_at_checked(length.parse().ok()?)?;
        Some(name)
    });
    Some(names.collect::<Option<Vec<_>>>()?.join("::"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_may_be_written_as_in_rust_in_cargo_or_in_the_map() {
        for path in ["my_app::type::Board::go", "my-app::r#type::Board<u8>::go", "<my_app::type::Board<u8>>::go"] {
            assert_eq!(as_in_symbols(path), "my_app::type::Board::go");
        }
    }

    #[test]
    fn a_method_is_found_through_its_type_and_through_the_module_of_its_impl() {
        let cases: [(&str, &[&str]); 5] = [
            ("_RINvNtCs1_3app5files4savehEB4_", &["app::files::save"]),
            ("_RNvMs_NtCs1_3app5paintINtCs2_3lib5BoardhE4draw", &["app::paint::draw", "lib::Board::draw"]),
            ("_RNCNvMNtCs1_3app5paintNtCs2_3lib5Board4draw0", &["app::paint::draw", "lib::Board::draw::{closure#0}"]),
            ("_RNvXCs1_3appNtCs2_3lib5BoardNtCs3_4core5Clone5clone", &["app::clone", "lib::Board::clone"]),
            ("callback.Timer", &["callback.Timer"]),
        ];
        for (symbol, paths) in cases {
            assert_eq!(of_function(symbol), paths, "{symbol}");
        }
    }
}
