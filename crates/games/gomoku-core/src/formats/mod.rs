//! The formats in which Gomoku programs exchange games. `docs/exchange.md` describes them.

mod psq;
mod sgf;
mod stones;

use boardgame::exchange::{Format, Problem};

/// SGF comes first, since more programs read it.
pub(crate) const FORMATS: &[Format] = &[
    Format { extension: b"SGF", begins: sgf::begins, read: sgf::read, write: sgf::write },
    Format { extension: b"PSQ", begins: psq::begins, read: psq::read, write: psq::write },
];

/// Gomocup's names for the rule sets, in the order in which files number them.
pub(crate) const RULE_NAMES: &[&[u8]] = &[b"Freestyle", b"Standard", b"Renju"];
const FREE_STYLE: u8 = 0;
const EXACTLY_FIVE: u8 = 1;
const RENJU: u8 = 2;

/// What other programs have in their names for the rule sets, with `None` for games that differ from all of ours. Renju
/// often goes by the name of its opening rule.
const RULE_WORDS: [(&[u8], Option<u8>); 15] = [
    (b"caro", None),
    (b"pente", None),
    (b"connect", None),
    // "Free Renju" is Renju with no opening rule.
    (b"renju", Some(RENJU)),
    (b"free", Some(FREE_STYLE)),
    (b"rif", Some(RENJU)),
    (b"yamaguchi", Some(RENJU)),
    (b"soosyrv", Some(RENJU)),
    (b"taraguchi", Some(RENJU)),
    (b"tarannikov", Some(RENJU)),
    (b"sakata", Some(RENJU)),
    (b"jonsson", Some(RENJU)),
    (b"standard", Some(EXACTLY_FIVE)),
    (b"exact", Some(EXACTLY_FIVE)),
    (b"swap2", Some(EXACTLY_FIVE)),
];

/// The rule set that `name` stands for, if it says which. Editors that are made for Go write names such as "Japanese".
fn rule_set(name: &[u8]) -> Result<Option<u8>, Problem> {
    let is_in_name = |word: &[u8]| name.windows(word.len()).any(|part| part.eq_ignore_ascii_case(word));
    Ok(match name {
        // The numbers of Gomocup's protocol, and Piskvork's own for Renju.
        b"0" => Some(FREE_STYLE),
        b"1" => Some(EXACTLY_FIVE),
        b"2" | b"4" => Some(RENJU),
        _ => match RULE_WORDS.iter().find(|(word, _)| is_in_name(word)) {
            Some((_, None)) => return Err(Problem::UnknownRules(boardgame::exchange::quote(name))),
            known => known.and_then(|&(_, rules)| rules),
        },
    })
}
