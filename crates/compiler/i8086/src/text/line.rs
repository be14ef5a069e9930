//! Takes one line of text apart. A `;` starts a comment.

pub type Result<T> = std::result::Result<T, String>;

/// Tables are as long as the highest number of a value or register, so that is limited.
const MAX_NUMBER: usize = 1 << 20;

pub fn is_word_letter(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || matches!(letter, '_' | '.')
}

/// What is left of a line. It never starts with a space.
#[derive(Clone, Copy)]
pub struct Line<'t>(&'t str);

impl<'t> Line<'t> {
    pub fn new(text: &'t str) -> Self {
        Line(text.trim())
    }

    fn take(&mut self, length: usize) -> &'t str {
        let (taken, rest) = self.0.split_at(length);
        self.0 = rest.trim_start();
        taken
    }

    pub fn is_at_end(&self) -> bool {
        self.0.is_empty() || self.starts_with(";")
    }

    pub fn starts_with(&self, mark: &str) -> bool {
        self.0.starts_with(mark)
    }

    pub fn expected(&self, what: &str) -> String {
        match self.is_at_end() {
            true => format!("expected {what} before the end of the line"),
            false => format!("expected {what} at `{}`", self.0),
        }
    }

    pub fn eat(&mut self, mark: &str) -> bool {
        self.starts_with(mark) && !self.take(mark.len()).is_empty()
    }

    pub fn expect(&mut self, mark: &str) -> Result<()> {
        if self.eat(mark) { Ok(()) } else { Err(self.expected(&format!("`{mark}`"))) }
    }

    pub fn expect_end(&self) -> Result<()> {
        if self.is_at_end() { Ok(()) } else { Err(self.expected("the end of the line")) }
    }

    pub fn peek_word(&self) -> &'t str {
        self.0.split(|letter| !is_word_letter(letter)).next().unwrap_or_default()
    }

    pub fn word(&mut self) -> Result<&'t str> {
        match self.peek_word().len() {
            0 => Err(self.expected("a name")),
            length => Ok(self.take(length)),
        }
    }

    pub fn eat_word(&mut self, word: &str) -> bool {
        self.peek_word() == word && self.eat(word)
    }

    /// The number in a name such as `L3`, if one with this prefix comes next. A `.` ends it.
    pub fn numbered(&mut self, prefix: &str) -> Option<usize> {
        let name = self.peek_word().split('.').next()?;
        let number = name.strip_prefix(prefix)?.parse().ok().filter(|&number| number < MAX_NUMBER)?;
        self.take(name.len());
        Some(number)
    }

    /// A word in decimal, signed or not.
    pub fn number(&mut self) -> Result<u16> {
        let sign = usize::from(self.starts_with("-"));
        let length = sign + self.0[sign..].bytes().take_while(u8::is_ascii_digit).count();
        let text = &self.0[..length];
        let number = text.parse().or(text.parse::<i16>().map(i16::cast_unsigned));
        let number = number.map_err(|_| self.expected("a number of 16 bits"))?;
        self.take(length);
        Ok(number)
    }

    /// The name in `@name` or `@"name"`.
    pub fn symbol(&mut self) -> Result<&'t str> {
        self.expect("@")?;
        let Some(quoted) = self.0.strip_prefix('"') else { return self.word() };
        let (name, _) = quoted.split_once('"').ok_or("the name has no closing quotation mark")?;
        self.take(name.len() + 2);
        Ok(name)
    }

    /// One or more items with commas between them.
    pub fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.eat(",") {
            items.push(item(self)?);
        }
        Ok(items)
    }

    /// A list in parentheses. If it is empty, they may be left out.
    pub fn parenthesized<T>(&mut self, item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        if !self.eat("(") || self.eat(")") {
            return Ok(Vec::new());
        }
        let items = self.list(item)?;
        self.expect(")").map(|()| items)
    }
}
