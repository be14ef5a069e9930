//! CODE, DATA and SEGMENTS.

use std::collections::BTreeMap;

use ne_format::{DataInstances, SegmentOptions};
use source_text::Diagnostic;

use crate::parser::Parser;
use crate::tokens::Token;

#[derive(Clone, Copy, PartialEq, Eq)]
enum SegmentKind {
    Code,
    Data,
}

/// What one line says about how a segment is loaded.
#[derive(Clone, Copy, Default)]
pub struct Stated {
    preload: Option<bool>,
    moveable: Option<bool>,
    discardable: Option<bool>,
}

impl Stated {
    /// Takes what the line does not say, or imply, from `options`.
    pub fn over(self, mut options: SegmentOptions) -> SegmentOptions {
        options.preload = self.preload.unwrap_or(options.preload);
        options.discardable = self.discardable.unwrap_or(options.discardable && self.moveable != Some(false));
        options.moveable = self.moveable.unwrap_or(options.moveable || options.discardable);
        options
    }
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
    Moveable(bool),
    Discardable(bool),
    Shared(bool),
    Instances(DataInstances),
    /// It does not take effect, for this reason.
    Unmet(&'static str),
}

const NOT_PROTECTED: Answer = Answer::Unmet("Windows 1.03 runs in real mode, where no memory is protected");

const ATTRIBUTES: [(&str, Question, Answer); 26] = [
    ("FIXED", Question::Moves, Answer::Moveable(false)),
    ("MOVEABLE", Question::Moves, Answer::Moveable(true)),
    ("MOVABLE", Question::Moves, Answer::Moveable(true)),
    ("NONDISCARDABLE", Question::Discards, Answer::Discardable(false)),
    ("DISCARDABLE", Question::Discards, Answer::Discardable(true)),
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
    pub fn code(&mut self) -> Result<(), Diagnostic> {
        self.module.code = self.attributes(Some(SegmentKind::Code))?.over(self.module.code);
        Ok(())
    }

    pub fn data(&mut self) -> Result<(), Diagnostic> {
        self.module.data = self.attributes(Some(SegmentKind::Data))?.over(self.module.data);
        Ok(())
    }

    /// One line of SEGMENTS.
    pub fn segment(&mut self) -> Result<(), Diagnostic> {
        let name = self.tokens.name("a segment's name")?;
        let kind = self.class(&name)?;
        if self.tokens.peek().is_number() {
            let token = self.tokens.peek().clone();
            if self.tokens.number("the least size", 0)? > 0 && kind.is_some() {
                self.warn(&token, "the least size has no effect: a segment is as large as its contents", "remove it");
            }
        }
        let stated = self.attributes(kind)?;
        match kind {
            Some(SegmentKind::Code) => {
                let key = name.text.to_ascii_uppercase();
                if self.places.segments.insert(key.clone(), name.span.clone()).is_some() {
                    let message = format!("`{}` is listed twice: where the lines differ, this one counts", name.text);
                    self.warn(&name, &message, "keep one of them");
                }
                self.code_segments.push((key, stated));
            }
            Some(SegmentKind::Data) => self.module.data = stated.over(self.module.data),
            None => {}
        }
        Ok(())
    }

    /// Reads the class, if there is one, and says what the segment holds. `None` means that it cannot exist.
    fn class(&mut self, name: &Token) -> Result<Option<SegmentKind>, Diagnostic> {
        let is_named = |text: &str| name.text.eq_ignore_ascii_case(text);
        let is_data = is_named("_DATA") || is_named("DGROUP");
        let (kind, actual) = if is_data { (SegmentKind::Data, "DATA") } else { (SegmentKind::Code, "CODE") };
        if self.tokens.take_if("CLASS").is_some() {
            let class = self.tokens.quoted("the class", "CLASS 'CODE'")?;
            // To Microsoft's linkers, a class that does not end in CODE makes a data segment.
            if !is_data && !is_named("_TEXT") && !class.text.to_ascii_uppercase().ends_with("CODE") {
                let message =
                    format!("`{}` has no effect: its class is not CODE, and all data is linked into _DATA", name.text);
                self.warn(name, &message, "remove this line, or its class if the segment is for code");
                return Ok(None);
            }
            if !class.text.eq_ignore_ascii_case(actual) {
                self.warn(&class, &format!("the class has no effect: `{}` is always {actual}", name.text), "remove it");
            }
        }
        Ok(Some(kind))
    }

    /// Gives the code segments their options. CODE may follow SEGMENTS, so this waits for the end of the file.
    pub fn settle_code_segments(&mut self) {
        for (name, stated) in std::mem::take(&mut self.code_segments) {
            let options = stated.over(self.module.code_options(&name));
            self.module.segments.insert(name, options);
        }
    }

    /// Reads the attributes of a segment, or of one that does not exist and has been warned about.
    fn attributes(&mut self, segment: Option<SegmentKind>) -> Result<Stated, Diagnostic> {
        let mut answers: BTreeMap<Question, (Answer, Token)> = BTreeMap::new();
        while let Some((_, question, answer)) = ATTRIBUTES.into_iter().find(|(word, ..)| self.tokens.peek().is(word)) {
            let token = self.tokens.take();
            if let Some((other, earlier)) = answers.insert(question, (answer, token.clone()))
                && other != answer
            {
                return Err(self.contradiction(&token, &earlier));
            }
        }
        if !self.tokens.peek().starts_line && !self.is_at_statement() {
            let remedy = "the usual ones are PRELOAD, LOADONCALL, FIXED, MOVEABLE, DISCARDABLE and, for data, MULTIPLE";
            return Err(self.tokens.expected("a segment attribute", remedy));
        }
        let mut stated = Stated::default();
        let Some(segment) = segment else { return Ok(stated) };
        if segment == SegmentKind::Code
            && let Some((Answer::Moveable(false), fixed)) = answers.get(&Question::Moves)
            && let Some((Answer::Discardable(true), discardable)) = answers.get(&Question::Discards)
        {
            return Err(self.contradiction(discardable, fixed));
        }
        // In reverse, so that SHARED is judged after SINGLE or MULTIPLE has been applied.
        for (question, (answer, token)) in answers.into_iter().rev() {
            self.apply(segment, question, answer, &token, &mut stated)?;
        }
        Ok(stated)
    }

    fn contradiction(&self, token: &Token, other: &Token) -> Diagnostic {
        self.tokens.diagnostic(token, format!("`{}` contradicts `{}`", token.text, other.text), "keep one of them")
    }

    fn apply(
        &mut self,
        segment: SegmentKind,
        question: Question,
        answer: Answer,
        token: &Token,
        stated: &mut Stated,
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
            Answer::Preload(preload) => stated.preload = Some(preload),
            Answer::Moveable(moveable) if is_code => stated.moveable = Some(moveable),
            Answer::Discardable(discardable) if is_code => stated.discardable = Some(discardable),
            Answer::Discardable(true) => self.unmet(token, "data that has changed cannot be read from the file again"),
            // MOVEABLE allows a move and does not demand one. Data stays put, so that far pointers to it stay valid.
            Answer::Moveable(_) | Answer::Discardable(false) => {}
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
