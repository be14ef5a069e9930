//! What there is to say about input that compiles.

use source_text::{Diagnostic, Warnings};

use crate::files::Span;
use crate::tokens::Mistake;

pub enum Note {
    Warning(Mistake),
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
    has_extension: bool,
}

impl Notes {
    pub fn add(&mut self, note: Note, report: impl FnOnce(Mistake) -> Diagnostic) {
        match note {
            Note::Warning(mistake) => self.warnings.add(|| report(mistake)),
            Note::Difference(mistake) => self.differences.add(|| report(mistake)),
            Note::Extension => self.has_extension = true,
        }
    }

    pub fn add_warning(&mut self, warning: Diagnostic) {
        self.warnings.add(|| warning);
    }

    /// A difference is worth a warning only in a script that Microsoft's RC could have compiled.
    pub fn into_warnings(mut self) -> Vec<Diagnostic> {
        if !self.has_extension {
            self.differences.into_vec().into_iter().for_each(|difference| self.warnings.add(|| difference));
        }
        self.warnings.into_vec()
    }
}
