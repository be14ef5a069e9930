//! EXPORTS and IMPORTS.

use ne_format::{EntryName, Export, Import, exports};
use source_text::Diagnostic;

use crate::parser::Parser;

impl Parser<'_> {
    /// `name [= symbol] [@ordinal] [RESIDENTNAME] [NODATA] [parameter words]`
    pub fn export(&mut self) -> Result<(), Diagnostic> {
        let name = self.tokens.name("a name to export")?;
        let mut export = Export::new(&name.text);
        let mut end = name.span.end;
        if self.tokens.take_if("=").is_some() {
            let symbol = self.tokens.name("the symbol to export")?;
            (export.symbol, end) = (symbol.text, symbol.span.end);
        }
        if self.places.exports.insert(name.text.to_ascii_uppercase(), name.span.start..end).is_some() {
            let remedy = "remove one, or rename it: Windows ignores letter case in these names";
            return Err(self.tokens.diagnostic(&name, format!("`{}` is exported twice", name.text), remedy));
        }
        if self.tokens.take_if("@").is_some() {
            let token = self.tokens.peek().clone();
            let ordinal = self.tokens.number("an ordinal", 1)?;
            if let Some(other) = self.ordinals.insert(ordinal, name.text) {
                let message = format!("`{other}` already has the ordinal {ordinal}");
                return Err(self.tokens.diagnostic(&token, message, "give each export a number of its own"));
            }
            export.ordinal = Some(ordinal);
        }
        self.export_options(&mut export)?;
        self.module.exports.push(export);
        Ok(())
    }

    fn export_options(&mut self, export: &mut Export) -> Result<(), Diagnostic> {
        loop {
            let token = self.tokens.peek().clone();
            if token.is("RESIDENTNAME") {
                export.resident_name = true;
            } else if token.is("NODATA") && self.is_library() {
                export.no_data = true;
            } else if token.is("NODATA") {
                self.warn(&token, "NODATA has no effect: only a library's exports share a data segment", "remove it");
            } else if token.is("NONAME") && !token.starts_line {
                self.unmet(&token, "every export keeps its name");
            } else if token.is("PRIVATE") && !token.starts_line {
                self.unmet(&token, "no import library is made");
            } else if token.is_number() {
                let message = "a count of parameter words has no effect in real mode";
                self.warn(&token, message, "remove it, or put `@` before it if it is an ordinal");
            } else if token.starts_line || self.is_at_statement() || self.tokens.look(1).is("@") {
                return Ok(());
            } else {
                return Err(self.tokens.expected("RESIDENTNAME or NODATA", "put each export on a line of its own"));
            }
            self.tokens.take();
        }
    }

    /// `[symbol =] module.entry`
    pub fn import(&mut self) -> Result<(), Diagnostic> {
        let first = self.tokens.name("a name to import")?;
        let has_symbol = self.tokens.take_if("=").is_some();
        let module = if has_symbol { self.tokens.name("a module's name")? } else { first.clone() };
        if self.tokens.take_if(".").is_none() {
            return Err(self.tokens.expected("`.`", "write an import as `MODULE.Name` or `symbol = MODULE.ordinal`"));
        }
        let entry_token = self.tokens.peek().clone();
        let entry = if entry_token.is_number() {
            EntryName::Ordinal(self.tokens.number("an ordinal", 1)?)
        } else {
            EntryName::Name(self.tokens.name("an entry's name or ordinal")?.text)
        };
        if exports::is_system_module(&module.text) && exports::find(&module.text, &entry).is_none() {
            let message = format!("Windows 1.03 does not export `{}.{entry}`", module.text);
            let error = self.tokens.source.diagnostic(module.span.start..entry_token.span.end, message);
            return Err(error.with_remedy("do without it, or look for it at run time with GetProcAddress"));
        }
        let mut import = Import::new(module.text, entry);
        let symbol = if has_symbol { Some(first) } else { Some(entry_token).filter(|token| !token.is_number()) };
        if let Some(symbol) = symbol {
            if !self.import_symbols.insert(symbol.text.to_ascii_uppercase()) {
                let remedy = "remove one, or give it a symbol of its own: `symbol = MODULE.Name`";
                return Err(self.tokens.diagnostic(&symbol, format!("`{}` is imported twice", symbol.text), remedy));
            }
            import.symbol = Some(symbol.text);
        }
        self.module.imports.push(import);
        Ok(())
    }
}
