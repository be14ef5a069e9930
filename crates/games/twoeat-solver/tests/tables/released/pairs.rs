//! Byte pair encoding. Each byte stands for a run of values, so a reader can skip through a block without unpacking it.

/// A value, or `None` where any will do.
pub(crate) type Wanted = Option<u8>;

/// The meaning of up to 256 symbols. The first stand for one value each, and each later one for two earlier ones.
pub(crate) struct Dictionary {
    pub(crate) halves: Vec<[u8; 2]>,
    pub(crate) runs: Vec<Vec<u8>>,
}

impl Dictionary {
    /// Gives each free symbol to the pair that is then most common in `blocks`.
    pub(crate) fn learn(blocks: &[&[Wanted]]) -> Self {
        let mut texts: Vec<Vec<u8>> =
            blocks.iter().map(|block| block.iter().map(|it| it.unwrap_or(0)).collect()).collect();
        let greatest = texts.iter().flatten().copied().max().unwrap_or(0);
        let runs: Vec<_> = (0..=greatest).map(|value| vec![value]).collect();
        let mut dictionary = Self { halves: vec![[0; 2]; runs.len()], runs };
        while let Ok(symbol) = u8::try_from(dictionary.runs.len()) {
            let pair = most_common_pair(&texts);
            texts.iter_mut().for_each(|text| replace(text, pair, symbol));
            dictionary.runs.push(pair.iter().flat_map(|&half| dictionary.runs[usize::from(half)].clone()).collect());
            dictionary.halves.push(pair);
        }
        dictionary
    }

    /// The fewest symbols that spell `block`. The last may run past its end.
    pub(crate) fn spell(&self, block: &[Wanted]) -> Vec<u8> {
        // For each place, the length of the best spelling from there on, and its first symbol.
        let mut best = vec![(0, 0); block.len() + 1];
        let after = |place: usize, symbol: u8| block.len().min(place + self.runs[usize::from(symbol)].len());
        for place in (0..block.len()).rev() {
            let fits = |run: &[u8]| run.iter().zip(&block[place..]).all(|(&value, it)| it.is_none_or(|it| it == value));
            let symbols = (0..=u8::MAX).filter(|&symbol| fits(&self.runs[usize::from(symbol)]));
            let choices = symbols.map(|symbol| (best[after(place, symbol)].0 + 1, symbol));
            best[place] = choices.min().expect("every value has a symbol of its own");
        }
        let (mut spelling, mut place) = (Vec::new(), 0);
        while place < block.len() {
            spelling.push(best[place].1);
            place = after(place, best[place].1);
        }
        spelling
    }
}

fn most_common_pair(texts: &[Vec<u8>]) -> [u8; 2] {
    let mut counts = vec![0u32; 1 << 16];
    for text in texts {
        let mut counted = None;
        for &pair in text.array_windows() {
            // Three alike hold one pair, not two.
            counted = (counted != Some(pair)).then_some(pair);
            counts[usize::from(u16::from_le_bytes(pair))] += u32::from(counted.is_some());
        }
    }
    (0..=u16::MAX).max_by_key(|&pair| counts[usize::from(pair)]).unwrap_or(0).to_le_bytes()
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
