//! The table in `docs/crates.md`, which is the survey's only record.

use std::fmt;

use anyhow::{Context, Result, bail, ensure};
use cargo_win16::Model;

/// One case, and what is recorded of it.
#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    /// The crate in backticks, and then a word if it has several cases.
    pub(super) title: String,
    pub(super) version: String,
    /// The smallest in which it works.
    pub(super) model: Option<Model>,
    /// Of the EXE, in the small model and in the large.
    pub(super) sizes: [String; 2],
    /// If a model fails, this says why, and ends with a part of the failure's text in backticks.
    pub(super) note: String,
}

const MODELS: [(&str, Option<Model>); 3] =
    [("small", Some(Model::Small)), ("large", Some(Model::Large)), ("none", None)];

fn is_row(line: &str) -> bool {
    line.starts_with("| `")
}

impl Row {
    fn parse(line: &str) -> Result<Row> {
        let cells = Vec::from_iter(line.trim().trim_matches('|').split('|').map(str::trim));
        let [title, version, model, small, large, note] = cells[..] else { bail!("a row has six cells") };
        let (_, model) = MODELS.into_iter().find(|it| it.0 == model).context("the model is small, large or none")?;
        let sizes = [small.into(), large.into()];
        let row = Row { title: title.into(), version: version.into(), model, sizes, note: note.into() };
        ensure!(model == Some(Model::Small) || row.quote().is_some(), "the note must end with a quote in backticks");
        Ok(row)
    }

    /// The name of the case, and of its feature.
    pub fn case(&self) -> String {
        self.title.replace('`', "").replace(' ', "-")
    }

    pub(super) fn package(&self) -> &str {
        self.title.split('`').nth(1).unwrap_or_default()
    }

    pub(super) fn quote(&self) -> Option<&str> {
        let (_, quote) = self.note.strip_suffix('`')?.rsplit_once('`')?;
        Some(quote).filter(|quote| !quote.is_empty())
    }
}

impl fmt::Display for Row {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Row { title, version, model, sizes: [small, large], note } = self;
        let (model, _) = MODELS.into_iter().find(|it| it.1 == *model).expect("each has a name");
        let line = format!("| {title} | {version} | {model} | {small} | {large} | {note} |");
        out.write_str(&line.replace("  |", " |"))
    }
}

/// The rows of the page's table.
pub fn read(page: &str) -> Result<Vec<Row>> {
    let rows = page.lines().filter(|line| is_row(line));
    rows.map(|line| Row::parse(line).with_context(|| format!("cannot read the row {line}"))).collect()
}

/// The page, with these rows in place of those that have the same titles.
pub fn renewed(page: &str, rows: &[Row]) -> String {
    let renew = |line: &str| {
        let new = Row::parse(line).ok().and_then(|old| rows.iter().find(|new| new.title == old.title));
        new.map_or_else(|| line.to_owned(), Row::to_string) + "\n"
    };
    page.lines().map(renew).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    const PAGE: &str =
        "Text\n|---|\n| `a` | 1.0 | small | 2 | 3 | |\n| `b` two | 2.0 | none | | | Its `X`: `too big` |\n";

    #[test]
    fn renewing_changes_only_the_rows_that_are_given() {
        let mut rows = read(PAGE).unwrap();
        assert_eq!((&*rows[1].case(), rows[1].package(), rows[1].quote()), ("b-two", "b", Some("too big")));
        assert_eq!(renewed(PAGE, &rows), PAGE);
        rows[0].sizes[1] = "40".into();
        assert_eq!(renewed(PAGE, &rows[..1]), PAGE.replace("| 3 |", "| 40 |"));
    }

    #[test]
    fn a_row_must_name_a_model_and_quote_any_failure() {
        for (old, new) in [("small", "tiny"), ("small", "large"), ("`too big`", "too big"), ("| 2 |", "|")] {
            assert!(read(&PAGE.replace(old, new)).is_err(), "{new}");
        }
    }
}
