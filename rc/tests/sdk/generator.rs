//! Writes random scripts from the grammar of Microsoft's RC.
//!
//! One warning could hide another, silent difference. So the forms that may earn a warning are numbered as quirks, and
//! a script has at most one kind of them.

use fastrand::Rng;

pub struct Script {
    pub text: Vec<u8>,
    pub files: Vec<(String, Vec<u8>)>,
    /// A word or a character was dropped, doubled or added at random, so the script may not be legal.
    pub is_damaged: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Quirk {
    Arithmetic,
    Style,
    Name,
    Text,
    Comment,
    Macro,
    Condition,
    Inclusion,
    Repetition,
    File,
    Damage,
}

const QUIRKS: [Quirk; 11] = {
    use Quirk::*;
    [Arithmetic, Style, Name, Text, Comment, Macro, Condition, Inclusion, Repetition, File, Damage]
};

struct Generator {
    rng: Rng,
    quirk: Option<Quirk>,
    /// The chance in 100 of unusual spacing, letter case and spelling.
    oddness: u32,
    has_windows_h: bool,
    definitions: String,
    files: Vec<(String, Vec<u8>)>,
    /// Rises, to keep names and ids apart.
    serial: u32,
    menus: Vec<String>,
    has_strings: bool,
}

pub fn generate(seed: u64) -> Script {
    let mut rng = Rng::with_seed(seed);
    let quirk = QUIRKS.get(rng.usize(..QUIRKS.len() * 3 / 2)).copied();
    let (oddness, has_windows_h) = (rng.choice([0, 5, 15, 40]).unwrap(), rng.u32(..20) == 0);
    let (definitions, files, serial, menus, has_strings) = Default::default();
    Generator { rng, quirk, oddness, has_windows_h, definitions, files, serial, menus, has_strings }.script()
}

/// Choices.
impl Generator {
    fn chance(&mut self, percent: u32) -> bool {
        self.rng.u32(..100) < percent
    }

    fn is_odd(&mut self) -> bool {
        self.chance(self.oddness)
    }

    fn has(&mut self, quirk: Quirk, percent: u32) -> bool {
        self.quirk == Some(quirk) && self.chance(percent)
    }

    fn pick(&mut self, choices: &[&str]) -> String {
        choices[self.rng.usize(..choices.len())].to_owned()
    }

    fn repeat(&mut self, least: usize, most: usize, mut item: impl FnMut(&mut Self) -> String) -> String {
        (0..self.rng.usize(least..=most)).map(|_| item(self)).collect()
    }

    fn unique(&mut self) -> u32 {
        self.serial += self.rng.u32(1..12);
        self.serial
    }
}

/// Spacing and words.
impl Generator {
    fn space(&mut self) -> String {
        if self.has(Quirk::Comment, 2) {
            self.pick(&["/**/", " ; a /* b\n c */\n", " ;/* a\n b */\n", " ; /* a */ b\n"])
        } else if self.is_odd() {
            self.pick(&[
                "\t",
                "   ",
                " \t ",
                "\n",
                "\n\n\t",
                " /* a */ ",
                " /* ;\n\" */ ",
                " ; it's\n",
                "\x0C",
                " \x01",
            ])
        } else {
            " ".into()
        }
    }

    fn line_end(&mut self) -> String {
        if self.is_odd() {
            self.pick(&[" ", " \n", "\n\n", " ; \"é\n", "\t;\\\n", " /***/\n", "\n\x0C\n"])
        } else {
            "\n".into()
        }
    }

    fn comma(&mut self) -> String {
        if self.is_odd() { self.pick(&[",", " ,", " , ", ",\n", ",\t"]) } else { ", ".into() }
    }

    /// Where Microsoft's RC takes any number of commas.
    fn commas(&mut self) -> String {
        if self.is_odd() { self.pick(&[" ", ",,", ", ,", "\n"]) } else { self.comma() }
    }

    fn keyword(&mut self, choices: &[&str]) -> String {
        let (word, is_odd) = (self.pick(choices), self.is_odd());
        word.chars()
            .map(|letter| if is_odd && self.rng.bool() { letter.to_ascii_lowercase() } else { letter })
            .collect()
    }

    fn block(&mut self, least: usize, mut item: impl FnMut(&mut Self) -> String) -> String {
        let begin = self.keyword(&["BEGIN", "BEGIN", "{"]) + &self.line_end();
        let items = self.repeat(least, 3, |this| this.conditional(&mut item) + &this.line_end());
        self.line_end() + &begin + &items + &self.keyword(&["END", "END", "}"])
    }

    fn text(&mut self) -> String {
        let contents = self.repeat(0, 4, |this| {
            if this.has(Quirk::Text, 25) {
                this.pick(&[
                    r"\n", r"\r", r"\x41", r"\q", r"\'", r"\8", r"\1011", r"\400", r"\0", "\t", "\n", "\n  ", "\\\n",
                    r"\é", "&x", "/*", r#"\""#,
                ])
            } else if this.is_odd() {
                this.pick(&[
                    "\"\"", r"\\", r"\t", r"\T", r"\a", r"\101", r"\7 ", r"\351", ";", "*/", "//", "'", "#", ",", "  ",
                    "{", "END", "öß", "««", "é", "%d", "(",
                ])
            } else {
                this.pick(&["a", "File", "x y", "Z", "..."])
            }
        });
        let text = format!("\"{contents}\"");
        if contents.contains('\n') { text } else { self.perhaps_macro(text) }
    }

    fn name(&mut self) -> String {
        let number = self.unique();
        let forms: &[&str] = if self.has(Quirk::Name, 50) {
            &[
                "(N)", "0xN", "N+1", "N|8", "Nst", "-N", "\"aN\"", "aN,", "N,", "0", "ERROR", "70N00", "(aN)", "N.5",
                "'a'",
            ]
        } else if self.is_odd() {
            &[
                "0N",
                "NL",
                "_N",
                "aN.b",
                "a-N",
                "aN+b",
                "$N",
                "@N",
                "aN!",
                "a#N",
                "aN,b",
                "aN(b)",
                "aN'",
                r"a\N",
                "a/N",
                "*N",
                "aN&",
                "[N]",
                "End",
                "Begin",
                "Language",
                "Menu",
                "Preload",
                "Popup",
                "VersionInfo",
            ]
        } else {
            &["N", "N", "nameN", "My_N"]
        };
        let form = self.pick(forms);
        let name = form.replace('N', &number.to_string());
        if form.contains('N') { self.perhaps_macro(name) } else { name }
    }
}

/// Numbers.
impl Generator {
    fn literal(&mut self, value: u32) -> String {
        let text = match if self.is_odd() { self.rng.u32(..7) } else { 7 } {
            0 => format!("{value:#x}"),
            1 => format!("0X{value:04X}"),
            2 => format!("{value:#o}"),
            // Its preprocessor refuses an 8 or a 9 after a leading zero.
            3 if !value.to_string().contains(['8', '9']) => format!("0{value}"),
            4 => format!("{value}L"),
            5 => format!("{value:#x}l"),
            _ => value.to_string(),
        };
        self.perhaps_macro(text)
    }

    fn sum(&mut self, value: u32) -> String {
        if self.has(Quirk::Arithmetic, 15) {
            let form = self.pick(&[
                "16 | A + B",
                "A | (B + 3)",
                "A+B|5",
                "(A|B)+1",
                "A-B",
                "A -B",
                "A + -B",
                "A+65536",
                "(A",
                "A)",
                "A+4294967296",
            ]);
            let other = self.rng.u32(..20);
            return form.replace('B', &other.to_string()).replace('A', &value.to_string());
        }
        if !self.is_odd() {
            return self.literal(value);
        }
        let part = self.rng.u32(..=value);
        let text = match self.rng.u32(..5) {
            0 => format!("({})", self.sum(value)),
            1 => format!("{}+{}", self.literal(part), self.literal(value - part)),
            2 => format!("{} + ({} + -1)", self.literal(part), self.literal(value - part + 1)),
            3 => format!("{} | {}", self.literal(value & part), self.literal(value & !part)),
            _ => format!("(({}))", self.literal(value)),
        };
        self.perhaps_macro(text)
    }

    fn id(&mut self) -> String {
        let id = self.unique() + if self.is_odd() { self.rng.u32(..60) * 1024 } else { 0 };
        self.sum(id)
    }

    fn rectangle(&mut self, is_dialog: bool) -> String {
        let [x, y, width, height] = [0; 4].map(|_| self.rng.u32(..300));
        let y = if self.is_odd() { format!("-{}", self.literal(y)) } else { self.sum(y) };
        let is_plain = is_dialog && self.quirk != Some(Quirk::Arithmetic);
        let height = if is_plain { self.literal(height) } else { self.sum(height) };
        [self.sum(x), self.comma(), y, self.commas(), self.sum(width), self.commas(), height].concat()
    }

    /// The low bits, which choose a kind of control, are left alone.
    fn style_term(&mut self) -> String {
        let bits = 1 << self.rng.u32(4..32);
        let term = if self.has_windows_h {
            self.pick(&[
                "WS_BORDER",
                "WS_GROUP",
                "WS_TABSTOP",
                "WS_VISIBLE",
                "WS_POPUPWINDOW",
                "WS_CHILD",
                "ES_AUTOHSCROLL",
            ])
        } else {
            self.literal(bits)
        };
        match if self.is_odd() { self.rng.u32(..3) } else { 3 } {
            0 => format!("{} {term}", self.keyword(&["NOT"])),
            1 => format!("({term})"),
            _ => term,
        }
    }

    fn style(&mut self) -> String {
        let first = self.style_term();
        if self.has(Quirk::Style, 50) {
            let form = self.pick(&[
                "? || ¿",
                "? |",
                "? | | ¿",
                "NOT (? | ¿)",
                "? | NOT NOT ¿",
                "? - 16",
                "? -16",
                "(? | ¿",
                "? | ¿)",
                "",
                "¿ | (NOT ? | ¿)",
            ]);
            return form.replace('?', &first).replace('¿', &self.style_term());
        }
        first + &self.repeat(0, 3, |this| this.pick(&[" | ", " | ", "|", " |\n", " "]) + &this.style_term())
    }
}

/// The preprocessor.
impl Generator {
    fn directive(&mut self, text: &str) -> String {
        let hash = if self.is_odd() { self.pick(&["  #", "#  ", "\t#\t"]) } else { "#".into() };
        let end = if self.is_odd() { self.pick(&[" ", " /* a */", "\t/* a\n b */"]) } else { String::new() };
        format!("\n{hash}{text}{end}\n")
    }

    fn perhaps_macro(&mut self, text: String) -> String {
        if !self.chance(12) {
            return text;
        }
        let name = format!("{}{}", self.pick(&["ID_", "m", "_M"]), self.unique());
        let (definition, call) = match self.rng.u32(..5) {
            _ if self.has(Quirk::Macro, 40) => match self.rng.u32(..4) {
                0 => (format!("{name} {text} ; note"), name),
                1 => (format!("{name}(a) {text}"), format!("{name}(9)")),
                2 => (format!("{name} 1\n#define {name} {text}"), name),
                _ => (format!("{}{name} {text}", "L".repeat(29)), "L".repeat(29) + &name),
            },
            0 if !text.contains([',', '\'']) => (format!("{name}(p) p"), format!("{name}({text})")),
            1 if !text.contains([',', '\'']) => (format!("{name}( p , q_ ) q_"), format!("{name} ((1,2),{text})")),
            2 if self.is_odd() => (format!("{name} \\\n\t{text}"), name),
            3 if self.is_odd() => (format!("{name} 0\n#undef {name}\n#define {name}\t{text}"), name),
            _ => (format!("{name} {text}"), name),
        };
        let line = self.directive(&format!("define {definition}"));
        self.definitions += &line;
        call
    }

    fn condition(&mut self, depth: u32) -> String {
        match self.rng.u32(..if depth == 0 { 2 } else { 7 }) {
            _ if self.has(Quirk::Condition, 20) => {
                self.pick(&["65536", "0xFFFF", "32767", "200", "defined(IDOK)", "TRUE"])
            }
            0 => self.pick(&["0", "1", "2", "010", "0x1F", "3L", "'a'", r"'\n'"]),
            1 => self.pick(&["defined(RC_INVOKED)", "defined( NONE )", "NONE", "RC_INVOKED"]),
            2 => format!("({})", self.condition(depth - 1)),
            3 => format!("{} {}", self.pick(&["!", "-", "~"]), self.condition(depth - 1)),
            4 => format!("({} ? {} : {})", self.condition(0), self.condition(depth - 1), self.condition(0)),
            _ => {
                let sign = self.pick(&[
                    "+", "-", "*", "&", "|", "^", "&&", "||", "==", "!=", "<", ">=", ">> 1 |", "/ 2 +", "% 3 -",
                ]);
                format!("{} {sign} {}", self.condition(depth - 1), self.condition(depth - 1))
            }
        }
    }

    /// An item, or a choice of items.
    fn conditional(&mut self, item: &mut impl FnMut(&mut Self) -> String) -> String {
        if !self.chance(if self.quirk == Some(Quirk::Condition) { 30 } else { 6 }) {
            return item(self);
        }
        let tests_name = self.chance(25);
        let opening = match tests_name {
            true => self.pick(&["ifdef RC_INVOKED", "ifndef RC_INVOKED", "ifdef NONE", "ifndef NONE"]),
            false => format!("if {}", self.condition(2)),
        };
        let mut text = self.directive(&opening) + &item(self);
        if self.rng.bool() && (!tests_name || self.has(Quirk::Condition, 30)) {
            let another = format!("elif {}", self.condition(2));
            text += &(self.directive(&another) + &item(self));
        }
        let end = self.pick(&["endif", "endif", "endif NONE"]);
        text + &self.directive("else") + &item(self) + &self.directive(&end)
    }
}

/// Statements.
impl Generator {
    fn options(&mut self) -> String {
        let all =
            ["PRELOAD", "LOADONCALL", "FIXED", "MOVEABLE", "DISCARDABLE", "PURE", "IMPURE", "SHARED", "NONSHARED"];
        let most = if self.rng.bool() { 3 } else { 0 };
        self.repeat(0, most, |this| this.space() + &this.keyword(&all))
    }

    fn menu_options(&mut self) -> String {
        let all = ["CHECKED", "GRAYED", "INACTIVE", "MENUBREAK", "MENUBARBREAK"];
        self.repeat(0, 2, |this| this.commas() + &this.keyword(&all)) + if self.is_odd() { "," } else { "" }
    }

    fn menu_item(&mut self, is_bar: bool) -> String {
        match self.rng.u32(..6) {
            0 => [self.keyword(&["MENUITEM"]), self.space(), self.keyword(&["SEPARATOR"]), self.pick(&["", ","])]
                .concat(),
            1 | 2 if is_bar => {
                let heading = [self.keyword(&["POPUP"]), self.space(), self.text(), self.menu_options()].concat();
                heading + &self.block(1, |this| this.menu_item(false))
            }
            _ => {
                [self.keyword(&["MENUITEM"]), self.space(), self.text(), self.commas(), self.id(), self.menu_options()]
                    .concat()
            }
        }
    }

    fn control(&mut self) -> String {
        let gap = if self.is_odd() { self.commas() } else { self.space() };
        let texts = ["LTEXT", "CTEXT", "RTEXT", "PUSHBUTTON", "DEFPUSHBUTTON", "CHECKBOX", "RADIOBUTTON", "GROUPBOX"];
        let start = match self.rng.u32(..8) {
            0 => self.keyword(&["EDITTEXT", "LISTBOX"]) + &gap,
            1 => {
                [self.keyword(&["ICON"]), gap, self.pick(&["\"\"", "\"Own\"", "32513", "(7)", "40000"]), self.commas()]
                    .concat()
            }
            2 | 3 => {
                let class = self.keyword(&["BUTTON", "EDIT", "STATIC", "LISTBOX"]);
                let quoted = format!("\"{class}\"");
                let class =
                    self.pick(&[&class, &quoted, "\"ScrollBar\"", r#""a\\b c""#, "\"#32770\"", "130", "\"Café\""]);
                let start =
                    [self.keyword(&["CONTROL"]), gap, self.text(), self.commas(), self.id(), self.commas()].concat();
                return [start, class, self.commas(), self.style(), self.comma(), self.rectangle(false)].concat();
            }
            _ => [self.keyword(&texts), gap, self.text(), self.commas()].concat(),
        };
        let style = match self.rng.u32(..3) {
            0 => self.comma() + &self.style(),
            _ => if self.is_odd() { "," } else { "" }.to_owned(),
        };
        [start, self.id(), self.commas(), self.rectangle(false), style].concat()
    }

    fn dialog(&mut self) -> String {
        let mut lines = vec![
            [self.keyword(&["STYLE"]), self.commas(), self.style()].concat(),
            [self.keyword(&["CAPTION"]), self.space(), self.text()].concat(),
            [self.keyword(&["CLASS"]), self.space(), self.pick(&["\"Own\"", "\"\"", "7", r#""a\tb""#])].concat(),
        ];
        if let Some(menu) = self.menus.last().cloned() {
            lines.push([self.keyword(&["MENU"]), self.space(), menu].concat());
        }
        if self.has(Quirk::Repetition, 70) {
            lines.extend([format!("STYLE {}", self.style()), format!("CAPTION {}", self.text()), "CLASS 8".into()]);
        }
        self.rng.shuffle(&mut lines);
        lines.truncate(self.rng.usize(..=lines.len()));
        let heading: String = lines.iter().map(|line| self.line_end() + line).collect();
        self.space() + &self.rectangle(true) + &heading + &self.block(0, Self::control)
    }

    fn accelerator(&mut self) -> String {
        let key = self.unique();
        let letter = char::from(b'a' + (key % 26) as u8);
        let (key, mut options) = match self.rng.u32(..6) {
            _ if self.has(Quirk::Repetition, 20) => (key.to_string(), vec!["ASCII", "VIRTKEY"]),
            _ if self.has(Quirk::Text, 20) => (format!("\"{letter}x\""), vec![]),
            0 => (format!("\"{letter}\""), vec![]),
            1 => (self.keyword(&[&format!("\"^{}\"", letter.to_ascii_uppercase())]), vec![]),
            2 => (format!("\"\\{:o}\"", 128 + key % 127), vec!["ASCII"]),
            3 => (self.literal(key), vec!["ASCII"]),
            _ => (self.literal(key), vec!["VIRTKEY"]),
        };
        options.extend(["NOINVERT", "SHIFT", "CONTROL"].into_iter().filter(|_| self.chance(30)));
        self.rng.shuffle(&mut options);
        let options: String = options.iter().map(|option| self.comma() + &self.keyword(&[option])).collect();
        [key, self.comma(), self.id(), options].concat()
    }

    fn bytes(&mut self, count: usize) -> Vec<u8> {
        (0..count).map(|_| self.rng.u8(..)).collect()
    }

    fn shape(&mut self, size: u16) -> Vec<u8> {
        let header = [self.rng.u16(..size), self.rng.u16(..size), size, size, size / 8, 0].map(u16::to_le_bytes);
        [header.concat(), self.bytes(usize::from(size * size / 4))].concat()
    }

    /// An icon, a cursor or a bitmap of Windows 1.x, with its type.
    fn image(&mut self) -> (&'static str, Vec<u8>) {
        let (kind, tag, size) = [("ICON", 1, 64), ("CURSOR", 3, 32), ("BITMAP", 2, 0)][self.rng.usize(..3)];
        let flag = self.rng.u8(..if size == 0 { 2 } else { 3 });
        let mut file = vec![tag, flag];
        if size == 0 {
            let (width, height) = (self.rng.u16(1..40), self.rng.u16(1..9));
            let row = width.div_ceil(16) * 2;
            file.extend([0, width, height, row, 0x101, 0, 0].map(u16::to_le_bytes).concat());
            file.extend(self.bytes(usize::from(row * height)));
        } else {
            file.extend(self.shape(size));
            file.extend(if flag == 2 { self.shape(32) } else { Vec::new() });
        }
        file.extend(if self.has(Quirk::File, 40) { self.bytes(5) } else { Vec::new() });
        (kind, file)
    }

    fn font(&mut self) -> Vec<u8> {
        let mut file = [vec![0, self.rng.u8(1..=2)], self.bytes(120), b"Device\0Face\0".to_vec()].concat();
        let (length, device) = (file.len() as u32, if self.rng.bool() { 122u32 } else { 0 });
        file[2..6].copy_from_slice(&length.to_le_bytes());
        file[101..109].copy_from_slice(&[device, 129].map(u32::to_le_bytes).concat());
        file
    }

    /// Stores a file, and returns a way to name it.
    fn file(&mut self, contents: Vec<u8>) -> String {
        let (stored, written) = [
            ("FN.BIN", "fN.bin"),
            ("FN", "FN"),
            ("F_N.A$", r".\f_N.a$"),
            ("F-N.B", "\"f-N.b\""),
            ("SUB/TN.X", r"sub\tN.x"),
            ("SUB/TN.X", "Sub/tN.x"),
            ("SUB/TN.X", r#""sub\\tN.x""#),
            ("FIXED.N", "fixed.N"),
            ("FN", "fN."),
            ("FN.BIT", "fN.bitmap"),
        ][if self.has(Quirk::File, 30) {
            self.rng.usize(8..10)
        } else if self.is_odd() {
            self.rng.usize(..8)
        } else {
            0
        }];
        let number = self.files.len().to_string();
        self.files.push((stored.replacen('N', &number, 1), contents));
        written.replace('N', &number)
    }

    fn statement(&mut self) -> String {
        let mut name = self.name();
        let (kind, body) = match self.rng.u32(..12) {
            0 | 1 if !std::mem::replace(&mut self.has_strings, true) => {
                let heading = self.keyword(&["STRINGTABLE"]) + &self.options();
                return heading + &self.block(1, |this| this.id() + &this.commas() + &this.text());
            }
            2 | 3 => {
                self.menus.push(name.clone());
                (self.keyword(&["MENU", "MENU", "4"]), self.block(1, |this| this.menu_item(true)))
            }
            4..=6 => (self.keyword(&["DIALOG"]), self.dialog()),
            7 => (self.keyword(&["ACCELERATORS"]), self.block(1, Self::accelerator)),
            8 => {
                let (kind, contents) = self.image();
                (self.keyword(&[kind]), self.space() + &self.file(contents))
            }
            9 => {
                let contents = self.font();
                name = self.unique().to_string();
                (self.keyword(&["FONT"]), self.space() + &self.file(contents))
            }
            _ => {
                let length = if self.has(Quirk::File, 30) { 0 } else { self.rng.usize(1..40) };
                let contents = self.bytes(length);
                self.serial += 9;
                let kind = if self.has(Quirk::Name, 20) { "RCDATA".into() } else { self.name() };
                // These would carry on an expression, or mark a block.
                let prefix = if kind.starts_with(['*', '-']) || kind == "Begin" || kind == "End" { "t" } else { "" };
                (format!("{prefix}{kind}"), self.space() + &self.file(contents))
            }
        };
        let gap = if name.chars().all(char::is_alphabetic) { " ".into() } else { self.space() };
        [name, gap, kind, self.options(), body].concat()
    }
}

/// Whole files.
impl Generator {
    /// Latin-1, with the line ends of DOS or Unix or both, and perhaps an odd end.
    fn save(&mut self, text: &str) -> Vec<u8> {
        let share = self.rng.choice([100, 100, 0, 50]).unwrap();
        let end = if self.is_odd() { self.pick(&["", "\n\x1A", "\n\x1A\x1A\x1A", "\n\n  "]) } else { "\n".into() };
        let lines = (text.to_owned() + &end).chars().map(|latin1| latin1 as u8).collect::<Vec<_>>();
        lines
            .into_iter()
            .flat_map(|byte| if byte == b'\n' && self.chance(share) { vec![b'\r', byte] } else { vec![byte] })
            .collect()
    }

    /// Stores `text` as a file, and returns the line that includes it.
    fn include(&mut self, text: &str, line: &str, extension: &str) -> String {
        let name = format!("i{}.{extension}", self.files.len());
        let contents = self.save(&format!("{text}\n"));
        self.files.push((name.to_ascii_uppercase(), contents));
        format!("\n{}\n", line.replace('?', &name))
    }

    fn damage(&mut self, text: &str) -> String {
        let is_by_word = self.rng.bool();
        let mut pieces: Vec<&str> = text.split_inclusive(|last: char| !is_by_word || !last.is_alphanumeric()).collect();
        let at = self.rng.usize(..pieces.len());
        let sign = char::from(self.rng.u8(b' '..=b'~')).to_string();
        match self.rng.u32(..4) {
            0 => _ = pieces.remove(at),
            1 => pieces.insert(at, pieces[self.rng.usize(..pieces.len())]),
            2 => pieces.insert(at, pieces[at]),
            _ => pieces.insert(at, &sign),
        }
        pieces.concat()
    }

    fn script(mut self) -> Script {
        let mut body = self.repeat(1, 3, |this| {
            let statement = this.statement();
            if this.has(Quirk::Inclusion, 50) {
                let (line, extension) = [("#include \"?\"", "dlg"), ("rcinclude ?", "h")][this.rng.usize(..2)];
                this.include(&statement, line, extension)
            } else if this.chance(8) {
                let line = this.pick(&["rcinclude ?", "RCINCLUDE\t?", "  rcInclude  ? /* a */"]);
                this.include(&statement, &line, "dlg")
            } else {
                statement + &this.line_end()
            }
        });
        if self.has(Quirk::Repetition, 30) {
            body += &self.pick(&[
                "\nEND",
                "\n\x1Aleft over",
                "\n#if 1",
                "\n#\n",
                "\n#if 0\n#\n#else\n#\n9999 MENU { MENUITEM SEPARATOR }\n#endif\n#",
            ]);
        }
        let mut head = std::mem::take(&mut self.definitions);
        if self.chance(25) {
            let line = self.pick(&["#include \"?\"", "#include \".\\?\"", "# include\"?\""]);
            head = self.include(
                &format!("{head}\ntypedef struct {{ int a; }} T; /* C */\nint f(); char c = '\"';"),
                &line,
                "h",
            );
        }
        if self.has_windows_h {
            head.insert_str(0, &self.pick(&["#include <windows.h>\n", "#include \"WINDOWS.H\"\n"]));
        }
        let (text, is_damaged) = (head + &body, self.quirk == Some(Quirk::Damage));
        let text = if is_damaged { self.damage(&text) } else { text };
        Script { text: self.save(&text), files: self.files, is_damaged }
    }
}
