//! CODE, DATA and SEGMENTS.

use std::collections::BTreeMap;

use ne_linker::DataInstances;
use source_text::Diagnostic;

use crate::parser::Parser;
use crate::tokens::Token;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SegmentKind {
    Code,
    Data,
}

/// The attributes that answer one question exclude each other.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Question {
    Moves,
    Discards,
    Loads,
    Shares,
    CodeAccess,
    DataAccess,
    Instances,
    UsesPorts,
    Conforms,
    Expands,
    Size,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Answer {
    /// What the linker does in any case.
    AlwaysSo,
    Preload(bool),
    Shared(bool),
    Instances(DataInstances),
    /// It does not take effect, for this reason.
    Unmet(&'static str),
}

const STAYS_FIXED: Answer = Answer::Unmet("every segment is linked FIXED, so that far pointers into it stay valid");
const NOT_PROTECTED: Answer = Answer::Unmet("Windows 1.03 runs in real mode, where no memory is protected");

const ATTRIBUTES: [(&str, Question, Answer); 26] = [
    ("FIXED", Question::Moves, Answer::AlwaysSo),
    ("MOVEABLE", Question::Moves, STAYS_FIXED),
    ("MOVABLE", Question::Moves, STAYS_FIXED),
    ("NONDISCARDABLE", Question::Discards, Answer::AlwaysSo),
    ("DISCARDABLE", Question::Discards, STAYS_FIXED),
    ("PRELOAD", Question::Loads, Answer::Preload(true)),
    ("LOADONCALL", Question::Loads, Answer::Preload(false)),
    ("SHARED", Question::Shares, Answer::Shared(true)),
    ("PURE", Question::Shares, Answer::Shared(true)),
    ("NONSHARED", Question::Shares, Answer::Shared(false)),
    ("IMPURE", Question::Shares, Answer::Shared(false)),
    ("EXECUTEREAD", Question::CodeAccess, Answer::AlwaysSo),
    ("EXECUTEONLY", Question::CodeAccess, NOT_PROTECTED),
    ("EXECUTE-ONLY", Question::CodeAccess, NOT_PROTECTED),
    ("READWRITE", Question::DataAccess, Answer::AlwaysSo),
    ("READONLY", Question::DataAccess, NOT_PROTECTED),
    ("NONE", Question::Instances, Answer::Instances(DataInstances::None)),
    ("SINGLE", Question::Instances, Answer::Instances(DataInstances::Single)),
    ("MULTIPLE", Question::Instances, Answer::Instances(DataInstances::Multiple)),
    ("IOPL", Question::UsesPorts, Answer::AlwaysSo),
    ("NOIOPL", Question::UsesPorts, NOT_PROTECTED),
    ("NONCONFORMING", Question::Conforms, Answer::AlwaysSo),
    ("CONFORMING", Question::Conforms, NOT_PROTECTED),
    ("NOEXPANDDOWN", Question::Expands, Answer::AlwaysSo),
    ("EXPANDDOWN", Question::Expands, NOT_PROTECTED),
    ("HUGE", Question::Size, Answer::Unmet("a segment holds 65,520 bytes")),
];

impl Parser<'_> {
    /// One line of SEGMENTS.
    pub fn segment(&mut self) -> Result<(), Diagnostic> {
        let name = self.tokens.name("a segment's name")?;
        let kind = match name.text.to_ascii_uppercase().as_str() {
            "_TEXT" => Some(SegmentKind::Code),
            "_DATA" | "DGROUP" => Some(SegmentKind::Data),
            _ => None,
        };
        if kind.is_none() {
            let message =
                format!("`{}` has no effect: all code is linked into _TEXT and all data into _DATA", name.text);
            self.warn(&name, &message, "remove this line");
        }
        if self.tokens.take_if("CLASS").is_some() {
            let class = self.tokens.quoted("the class", "CLASS 'CODE'")?;
            let actual = if kind == Some(SegmentKind::Data) { "DATA" } else { "CODE" };
            if kind.is_some() && !class.text.eq_ignore_ascii_case(actual) {
                self.warn(&class, &format!("the class has no effect: `{}` is always {actual}", name.text), "remove it");
            }
        }
        if self.tokens.peek().is_number() {
            let token = self.tokens.peek().clone();
            if self.tokens.number("the least size", 0)? > 0 && kind.is_some() {
                self.warn(&token, "the least size has no effect: a segment is as large as its contents", "remove it");
            }
        }
        self.attributes(kind)
    }

    /// Reads the attributes of a segment, or of one that does not exist and has been warned about.
    pub fn attributes(&mut self, segment: Option<SegmentKind>) -> Result<(), Diagnostic> {
        let mut answers: BTreeMap<Question, (Answer, Token)> = BTreeMap::new();
        while let Some((_, question, answer)) = ATTRIBUTES.into_iter().find(|(word, ..)| self.tokens.peek().is(word)) {
            let token = self.tokens.take();
            if let Some((other, earlier)) = answers.insert(question, (answer, token.clone()))
                && other != answer
            {
                let message = format!("`{}` contradicts `{}`", token.text, earlier.text);
                return Err(self.tokens.diagnostic(&token, message, "keep one of them"));
            }
        }
        if !self.tokens.peek().starts_line && !self.is_at_statement() {
            let remedy = "the usual ones are FIXED, PRELOAD and, for data, MULTIPLE or SINGLE";
            return Err(self.tokens.expected("a segment attribute", remedy));
        }
        let Some(segment) = segment else { return Ok(()) };
        // In reverse, so that SHARED is judged after SINGLE or MULTIPLE has been applied.
        answers
            .into_iter()
            .rev()
            .try_for_each(|(question, (answer, token))| self.apply(segment, question, answer, &token))
    }

    fn apply(
        &mut self,
        segment: SegmentKind,
        question: Question,
        answer: Answer,
        token: &Token,
    ) -> Result<(), Diagnostic> {
        let is_code = segment == SegmentKind::Code;
        let is_misplaced = match question {
            Question::CodeAccess => !is_code,
            Question::DataAccess | Question::Instances => is_code,
            _ => false,
        };
        if is_misplaced {
            let message = format!("`{}` does not apply to {}", token.text, if is_code { "code" } else { "data" });
            return Err(self.tokens.diagnostic(token, message, "remove it"));
        }
        let is_shared = is_code || self.module.data_instances != DataInstances::Multiple;
        match answer {
            Answer::AlwaysSo => {}
            Answer::Preload(preload) if is_code => self.module.code.preload = preload,
            Answer::Preload(preload) => self.module.data.preload = preload,
            Answer::Shared(shared) if shared == is_shared => {}
            Answer::Shared(_) => self.unmet(token, "instances share all code, and each has its own data if MULTIPLE"),
            Answer::Unmet(reason) => self.unmet(token, reason),
            Answer::Instances(instances) => return self.set_instances(instances, token),
        }
        Ok(())
    }

    pub fn unmet(&mut self, token: &Token, reason: &str) {
        self.warn(token, &format!("{} has no effect: {reason}", token.text.to_ascii_uppercase()), "remove it");
    }

    fn set_instances(&mut self, instances: DataInstances, token: &Token) -> Result<(), Diagnostic> {
        let (message, remedy) = match (self.is_library(), instances) {
            (true, DataInstances::Multiple) => ("a library has only one data segment", "write SINGLE"),
            (false, DataInstances::None) => ("a program needs a data segment for its stack", "write MULTIPLE"),
            (false, DataInstances::Single) => {
                self.unmet(token, "Windows 1.03 still starts a second instance, which needs a stack of its own");
                return Ok(());
            }
            _ => {
                self.module.data_instances = instances;
                return self.check_heap_has_segment(token);
            }
        };
        Err(self.tokens.diagnostic(token, message, remedy))
    }
}
