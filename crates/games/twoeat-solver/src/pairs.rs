//! Byte pair encoding. Each byte stands for a run of values, so a reader can skip through a row without unpacking it.

/// A value, or `None` where any will do.
pub(crate) type Wanted = Option<u8>;

/// Some of the places in a row, with bit `n` for place `n`.
type Places = u128;

/// Values in the form that is quickest to match symbols against.
pub(crate) struct Row {
    /// The places up to the last one whose value matters.
    places: Places,
    /// For each value, the places that want another.
    misfits: Vec<Places>,
}

impl Row {
    /// The row of at most 128 `values`, of which none is above `greatest`.
    pub(crate) fn new(values: &[Wanted], greatest: u8) -> Self {
        let places_where = |test: &dyn Fn(u8) -> bool| {
            values.iter().rfold(0, |places: Places, wanted| places << 1 | Places::from(wanted.is_some_and(test)))
        };
        Self {
            places: Places::MAX.unbounded_shr(places_where(&|_| true).leading_zeros()),
            misfits: (0..=greatest).map(|value| places_where(&|wanted| wanted != value)).collect(),
        }
    }
}

#[derive(Clone, Copy)]
struct Symbol {
    /// How many values it stands for.
    length: u32,
    /// The two lower symbols that it is made of. A symbol without them stands for its own number.
    halves: Option<[u8; 2]>,
}

/// The meaning of up to 256 symbols.
pub(crate) struct Dictionary {
    symbols: Vec<Symbol>,
}

impl Dictionary {
    /// A symbol for each value up to `greatest`, and no others.
    pub(crate) fn new(greatest: u8) -> Self {
        Self { symbols: vec![Symbol { length: 1, halves: None }; usize::from(greatest) + 1] }
    }

    fn symbol(&self, number: u8) -> Symbol {
        self.symbols[usize::from(number)]
    }

    /// Gives each free symbol to the pair that is then most common in the spellings of `rows`.
    pub(crate) fn fill(&mut self, rows: &[&Row]) {
        let mut texts: Vec<_> = rows.iter().map(|row| self.spell(row)).collect();
        while let (Ok(number), Some(pair)) = (u8::try_from(self.symbols.len()), self.most_common_pair(&texts)) {
            texts.iter_mut().for_each(|text| replace(text, pair, number));
            self.symbols.push(Symbol { length: self.length_of(pair), halves: Some(pair) });
        }
    }

    fn length_of(&self, pair: [u8; 2]) -> u32 {
        self.symbol(pair[0]).length + self.symbol(pair[1]).length
    }

    fn most_common_pair(&self, texts: &[Vec<u8>]) -> Option<[u8; 2]> {
        let (mut counts, mut best, mut most) = (vec![0u32; 1 << 16], None, 0);
        for text in texts {
            let mut counted = None;
            for &pair in text.array_windows() {
                // Three alike hold one pair, not two.
                counted = (counted != Some(pair)).then_some(pair);
                let count = &mut counts[usize::from(u16::from_le_bytes(pair))];
                *count += u32::from(counted.is_some());
                if *count > most && self.length_of(pair) <= Places::BITS {
                    (best, most) = (Some(pair), *count);
                }
            }
        }
        best
    }

    /// Frees the `count` symbols that `rows` use least, among the pairs that no other symbol is made of.
    pub(crate) fn prune(&mut self, rows: &[&Row], count: usize) {
        let mut uses = [0u32; 256];
        rows.iter().flat_map(|row| self.spell(row)).for_each(|number| uses[usize::from(number)] += 1);
        for _ in 0..count {
            let mut is_half = [false; 256];
            self.symbols.iter().filter_map(|it| it.halves).flatten().for_each(|half| is_half[usize::from(half)] = true);
            let spare = (0..self.symbols.len()).filter(|&it| self.symbols[it].halves.is_some() && !is_half[it]);
            let Some(rarest) = spare.min_by_key(|&number| uses[number]) else { return };
            // Its halves will have to stand in for it.
            for half in self.symbols.remove(rarest).halves.into_iter().flatten() {
                uses[usize::from(half)] += uses[rarest];
            }
            uses.copy_within(rarest + 1.., rarest);
            for half in self.symbols.iter_mut().filter_map(|it| it.halves.as_mut()).flatten() {
                *half -= u8::from(usize::from(*half) > rarest);
            }
        }
    }

    /// For each symbol, the places of `row` at which it cannot begin.
    fn misfits(&self, row: &Row) -> Vec<Places> {
        let mut misfits = row.misfits.clone();
        for [first, second] in self.symbols.iter().filter_map(|symbol| symbol.halves) {
            misfits.push(misfits[usize::from(first)] | misfits[usize::from(second)] >> self.symbol(first).length);
        }
        misfits
    }

    /// For each number of symbols that is too few for `row`, the places from which so many do not reach its end.
    fn out_of_reach(&self, row: &Row, misfits: &[Places]) -> Vec<Places> {
        let mut by_length = [Places::MAX; Places::BITS as usize + 1];
        self.symbols.iter().zip(misfits).for_each(|(symbol, misfits)| by_length[symbol.length as usize] &= misfits);
        let steps: Vec<_> = (0..).zip(by_length).filter(|&(_, misfits)| misfits != Places::MAX).collect();
        let one_more = |&far: &Places| {
            Some(steps.iter().fold(far, |still, &(length, misfits)| still & (misfits | far.unbounded_shr(length))))
        };
        std::iter::successors(Some(row.places), one_more).take_while(|far| far & 1 != 0).collect()
    }

    /// The length of what [`spell`](Self::spell) gives.
    pub(crate) fn cost(&self, row: &Row) -> usize {
        self.out_of_reach(row, &self.misfits(row)).len()
    }

    /// The fewest symbols that spell `row`. The last may run past its end.
    pub(crate) fn spell(&self, row: &Row) -> Vec<u8> {
        let misfits = self.misfits(row);
        let (mut spelling, mut place) = (Vec::new(), 0);
        for far in self.out_of_reach(row, &misfits).into_iter().rev() {
            let leads_on = |&number: &u8| {
                let end = place + self.symbol(number).length;
                (misfits[usize::from(number)] >> place | far.unbounded_shr(end)) & 1 == 0
            };
            let number = (0..=u8::MAX).find(leads_on).expect("every value has a symbol of its own");
            place += self.symbol(number).length;
            spelling.push(number);
        }
        spelling
    }

    /// The value that a symbol repeats, if it has only one.
    fn only_value(&self, number: u8) -> Option<u8> {
        let Some([first, second]) = self.symbol(number).halves else { return Some(number) };
        self.only_value(first).filter(|&value| self.only_value(second) == Some(value))
    }

    /// The lengths less one, the first halves and the second halves, as a table holds them.
    pub(crate) fn bytes(&self) -> [[u8; 256]; 3] {
        let [mut lengths, mut firsts, mut seconds] = [[0; 256]; 3];
        for (number, symbol) in (0..=u8::MAX).zip(&self.symbols) {
            // A reader gets to the value of a plain run in one step, however long it is.
            let halves = self.only_value(number).map(|value| [value; 2]).or(symbol.halves).unwrap_or_default();
            let index = usize::from(number);
            (lengths[index], [firsts[index], seconds[index]]) = ((symbol.length - 1) as u8, halves);
        }
        [lengths, firsts, seconds]
    }
}

fn replace(text: &mut Vec<u8>, pair: [u8; 2], symbol: u8) {
    let (mut read, mut written) = (0, 0);
    while read < text.len() {
        let matches = text[read] == pair[0] && text.get(read + 1) == Some(&pair[1]);
        text[written] = if matches { symbol } else { text[read] };
        read += 1 + usize::from(matches);
        written += 1;
    }
    text.truncate(written);
}
