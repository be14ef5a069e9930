//! Writes `flip-core/src/weights.bin`. It starts from no knowledge, and in each round plays games with the weights so
//! far and fits them anew.

mod fit;
mod games;

use boardgame::Random;
use std::path::Path;

/// The games of each round, and the slices of search for each of their moves.
const ROUNDS: [(u16, u16); 9] =
    [(2000, 4), (2000, 4), (2000, 4), (2000, 4), (3000, 6), (3000, 6), (4000, 6), (6000, 8), (24000, 10)];

fn main() -> std::io::Result<()> {
    let (mut model, mut seeds) = (fit::Model::new(), 1..);
    for (games, slices) in ROUNDS {
        let (weights, mut examples) = (model.weights(), Vec::new());
        for seed in seeds.by_ref().take(games.into()) {
            games::play(&weights, slices, &mut Random::new(seed), &mut examples);
        }
        println!("{} positions from {games} games: the error is {:.2} discs", examples.len(), model.fit(&examples));
    }
    let weights = model.weights();
    let bytes = weights.patterns.iter().chain(weights.factors.as_flattened()).map(|&weight| weight as u8);
    std::fs::write(
        Path::new(env!("CARGO_MANIFEST_DIR")).join("../flip-core/src/weights.bin"),
        bytes.collect::<Vec<_>>(),
    )
}
