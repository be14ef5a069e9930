//! The words of one line of a script, and the values that they spell.

use std::collections::VecDeque;
use std::time::Duration;

use harness_common::Point;

pub(super) type Parsed<T> = Result<T, String>;

/// The rest of a line. A quoted word has lost its quotes, and `\xNN` in it has become the character U+00NN.
#[derive(Clone)]
pub(super) struct Words(VecDeque<String>);

impl Words {
    pub fn split(line: &str) -> Parsed<Self> {
        let mut words = VecDeque::new();
        let mut rest = line.trim_start();
        while !rest.is_empty() && !rest.starts_with('#') {
            let (word, after) = match rest.strip_prefix('"') {
                Some(quoted) => unquote(quoted)?,
                None => {
                    let (word, after) = rest.split_once(char::is_whitespace).unwrap_or((rest, ""));
                    (word.to_owned(), after)
                }
            };
            words.push_back(word);
            rest = after.trim_start();
        }
        Ok(Self(words))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The next word, which the line must have. `what` says what it should be.
    pub fn text(&mut self, what: &str) -> Parsed<String> {
        self.0.pop_front().ok_or_else(|| format!("expected {what}"))
    }

    /// The next word as a keyword or a name, in which case does not matter.
    pub fn name(&mut self, what: &str) -> Parsed<String> {
        Ok(self.text(what)?.to_lowercase())
    }

    /// Takes the next word if it is `keyword`.
    pub fn take(&mut self, keyword: &str) -> bool {
        self.0.pop_front_if(|word| word.eq_ignore_ascii_case(keyword)).is_some()
    }

    /// Takes the words up to the first that ends in a colon, if the line opens with such a list of `allowed` words.
    pub fn label(&mut self, allowed: impl Fn(&str) -> bool) -> Option<Self> {
        let last = self.0.iter().position(|word| !allowed(word))?;
        self.0[last] = self.0[last].strip_suffix(':')?.to_owned();
        Some(Self(self.0.drain(..=last).collect()))
    }

    /// One or more values, to the end of the line.
    pub fn each<T>(&mut self, mut read: impl FnMut(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut values = vec![read(self)?];
        while !self.is_empty() {
            values.push(read(self)?);
        }
        Ok(values)
    }

    pub fn end(&self) -> Parsed<()> {
        self.0.front().map_or(Ok(()), |word| Err(format!("unexpected `{word}`")))
    }

    pub fn point(&mut self) -> Parsed<Point> {
        point(&self.text("a position such as 320,175")?)
    }

    pub fn size(&mut self) -> Parsed<(u16, u16)> {
        let word = self.name("a size such as 300x200")?;
        pair(&word, 'x')
            .filter(|size| size.0 > 0 && size.1 > 0)
            .ok_or(format!("`{word}` is not a size such as 300x200"))
    }

    pub fn duration(&mut self) -> Parsed<Duration> {
        const HOUR: Duration = Duration::from_secs(3600);
        let word = self.name("a time such as 500ms or 2s")?;
        let number = |unit| word.strip_suffix(unit)?.parse().ok();
        let duration = number("ms").map(Duration::from_millis).or(number("s").map(Duration::from_secs));
        duration
            .filter(|&time| time <= HOUR)
            .ok_or(format!("`{word}` is not a time such as 500ms or 2s, up to an hour"))
    }

    /// Text as the bytes of a guest's file.
    pub fn bytes(&mut self) -> Parsed<Vec<u8>> {
        let byte = |character| u8::try_from(character).map_err(|_| format!("{character:?} is not a byte: use \\xNN"));
        self.text("text in quotes")?.chars().map(byte).collect()
    }
}

pub(super) fn point(word: &str) -> Parsed<Point> {
    pair(word, ',').map(|(x, y)| Point { x, y }).ok_or(format!("`{word}` is not a position such as 320,175"))
}

fn pair(word: &str, separator: char) -> Option<(u16, u16)> {
    let (first, second) = word.split_once(separator)?;
    Some((first.parse().ok()?, second.parse().ok()?))
}

/// Reads up to the closing quote, and returns the text and what follows.
fn unquote(quoted: &str) -> Parsed<(String, &str)> {
    let mut text = String::new();
    let mut characters = quoted.chars();
    loop {
        text.push(match characters.next().ok_or("the closing quote is missing")? {
            '"' => return Ok((text, characters.as_str())),
            '\\' => match characters.next() {
                Some('r') => '\r',
                Some('n') => '\n',
                Some('t') => '\t',
                Some(itself @ ('\\' | '"')) => itself,
                Some('x') => {
                    let digits: String = characters.by_ref().take(2).collect();
                    u8::from_str_radix(&digits, 16).map_err(|_| "\\x needs two hex digits")?.into()
                }
                _ => return Err(r#"unknown escape: use \r \n \t \\ \" or \xNN"#.into()),
            },
            character => character,
        });
    }
}
