//! What there is to say about input that compiles.

use source_text::{Diagnostic, Warnings};

use crate::files::Span;
use crate::tokens::Mistake;

pub enum Note {
    Warning(Mistake),
    /// It will not work as written, but Microsoft's RC lets it through.
    Flaw(Mistake),
    /// Microsoft's RC makes other bytes of this.
    Difference(Mistake),
    /// Microsoft's RC lacks this, so the script was not written for it.
    Extension,
}

impl Note {
    pub fn warning(span: Span, message: impl Into<String>, remedy: &str) -> Self {
        Self::Warning(Mistake::new(span, message, remedy))
    }

    /// `theirs` says what Microsoft's RC does, and starts with a verb.
    pub fn difference(span: Span, theirs: &str, remedy: &str) -> Self {
        Self::Difference(Mistake::new(span, format!("Microsoft's RC differs here: it {theirs}"), remedy))
    }
}

#[derive(Default)]
pub struct Notes {
    warnings: Warnings,
    differences: Warnings,
    first_flaw: Option<Diagnostic>,
    has_extension: bool,
}

impl Notes {
    pub fn add(&mut self, note: Note, report: impl FnOnce(Mistake) -> Diagnostic) {
        match note {
            Note::Flaw(mistake) if self.first_flaw.is_none() => {
                let flaw = self.first_flaw.insert(report(mistake));
                self.warnings.add(|| flaw.clone());
            }
            Note::Warning(mistake) | Note::Flaw(mistake) => self.warnings.add(|| report(mistake)),
            Note::Difference(mistake) => self.differences.add(|| report(mistake)),
            Note::Extension => self.has_extension = true,
        }
    }

    /// Whether another flaw would be reported.
    pub fn takes_warnings(&self) -> bool {
        self.first_flaw.is_none() || !self.warnings.is_full()
    }

    pub fn add_warning(&mut self, warning: Diagnostic) {
        self.warnings.add(|| warning);
    }

    /// Only in a script that Microsoft's RC could have compiled is a flaw no error, and a difference worth a warning.
    pub fn into_warnings(mut self) -> Result<Vec<Diagnostic>, Diagnostic> {
        if !self.has_extension {
            self.differences.into_vec().into_iter().for_each(|difference| self.warnings.add(|| difference));
        } else if let Some(flaw) = self.first_flaw {
            return Err(flaw);
        }
        Ok(self.warnings.into_vec())
    }
}
