//! Trains the network that reads lettering, on text that it renders in the fonts of a folder.
//!
//! ```sh
//! cargo run --release --example recogniser -- /usr/share/fonts src/vision/text/recogniser.bin
//! ```

mod phrases;
mod render;

use std::path::Path;

use anyhow::{Context, bail};
use railbird::unstable::vision::text::network::{CLASSES, Matrix, Network, STRIDE};
use railbird::unstable::vision::text::strip::ROWS;

use render::Fonts;

const BATCHES: usize = 24_000;
/// The least number of columns in a batch.
const BATCH_COLUMNS: usize = 1200;
const LEARNING_RATE: f32 = 0.002;

/// Strips end to end, and the class and the column of each character in them.
#[derive(Default)]
struct Batch {
    columns: Vec<[f32; ROWS]>,
    characters: Vec<(usize, f32)>,
}

impl Batch {
    fn new(fonts: &Fonts, rng: &mut fastrand::Rng) -> Batch {
        let mut batch = Batch::default();
        while batch.columns.len() < BATCH_COLUMNS {
            let Some((strip, characters)) = fonts.sample(rng) else {
                continue;
            };
            let start = batch.columns.len() as f32;
            let placed = characters
                .into_iter()
                .map(|(class, x)| (class, start + strip.column_at(x)));
            batch.characters.extend(placed);
            batch.columns.extend(strip.columns);
            batch.columns.extend([[0.0; ROWS]; 2 * STRIDE]);
        }
        batch
    }

    /// Turns `chances` into the slope of the loss, and gives the share of characters missed.
    ///
    /// A character may be named at either of the two steps around its middle, or at both. Every
    /// other step should be blank.
    fn slopes(&self, chances: &mut [f32]) -> f32 {
        let steps = chances.as_chunks_mut::<{ CLASSES.len() }>().0;
        let mut targets = vec![(0, 0.0); steps.len()];
        let mut missed = 0;
        for &(class, column) in &self.characters {
            let first = ((column / STRIDE as f32 - 0.5) as usize).min(steps.len() - 2);
            let [a, b] = [first, first + 1].map(|step| steps[step]);
            if targets[first].0 != 0 {
                targets[first + 1] = (class, 1.0);
                continue;
            }
            let (both, left, right) = (a[class] * b[class], a[class] * b[0], a[0] * b[class]);
            let any = both + left + right + f32::MIN_POSITIVE;
            targets[first] = (class, (both + left) / any);
            targets[first + 1] = (class, (both + right) / any);
            missed += usize::from(any < 0.5);
        }
        for (step, (class, share)) in steps.iter_mut().zip(targets) {
            step[class] -= share;
            step[0] -= 1.0 - share;
        }
        missed as f32 / self.characters.len() as f32
    }
}

/// The slope of the loss for each weight of each layer, and the share of characters missed.
fn gradients(network: &Network, batch: &Batch) -> (Vec<Vec<f32>>, f32) {
    let mut gathered = Vec::new();
    let mut slopes = network.run(&batch.columns, |seen| gathered.push(seen));
    let missed = batch.slopes(&mut slopes);
    let mut gradients = Vec::new();
    for (depth, (layer, seen)) in network.0.iter().zip(&gathered).enumerate().rev() {
        let (after, fan_in) = (Matrix::new(&slopes, layer.outputs), layer.fan_in());
        gradients.push(Matrix::new(seen, fan_in).transposed().times(after));
        if depth == 0 {
            break;
        }
        let spread = after.times(Matrix::new(&layer.weights, layer.outputs).transposed());
        let steps = seen.len() / fan_in;
        slopes = vec![0.0; steps * layer.inputs];
        for step in 0..steps {
            for (index, &tap) in layer.taps.iter().enumerate() {
                let Some(source) = step.checked_add_signed(tap).filter(|&at| at < steps) else {
                    continue;
                };
                let from = step * fan_in + index * layer.inputs;
                let sums = &mut slopes[source * layer.inputs..][..layer.inputs];
                for ((sum, slope), input) in sums.iter_mut().zip(&spread[from..]).zip(&seen[from..])
                {
                    *sum += if *input > 0.0 { *slope } else { 0.0 };
                }
            }
        }
    }
    gradients.reverse();
    (gradients, missed)
}

fn main() -> anyhow::Result<()> {
    let [_, folder, out] = &std::env::args().collect::<Vec<_>>()[..] else {
        bail!("usage: recogniser FONT_FOLDER OUT_FILE");
    };
    let fonts = Fonts::load(Path::new(folder))?;
    let mut rng = fastrand::Rng::with_seed(1);
    let mut network = Network::new(|fan_in| (2.0 * rng.f32() - 1.0) * (6.0 / fan_in as f32).sqrt());
    let mut moments: Vec<Vec<[f32; 2]>> = (network.0.iter())
        .map(|layer| vec![[0.0; 2]; layer.weights.len()])
        .collect();
    let mut missed = 0.0;
    for done in 1..=BATCHES {
        let (gradients, share) = gradients(&network, &Batch::new(&fonts, &mut rng));
        // Adam (Kingma and Ba, 2015) with weight decay, at a rate that warms up and then falls.
        let rate = LEARNING_RATE * (done as f32 / 300.0).min(1.0 - done as f32 / BATCHES as f32);
        for ((layer, moments), slopes) in network.0.iter_mut().zip(&mut moments).zip(gradients) {
            for ((weight, [mean, square]), slope) in
                layer.weights.iter_mut().zip(moments).zip(slopes)
            {
                // The small terms keep the moments of an idle weight from becoming subnormal.
                *mean = 0.9 * *mean + 0.1 * slope + 1e-20;
                *square = 0.99 * *square + 0.01 * slope * slope + 1e-12;
                *weight -= rate * (*mean / square.sqrt() + 0.03 * *weight);
            }
        }
        missed += share;
        if done % 1000 == 0 {
            eprintln!("{done}: {:.2}% of characters missed", missed / 10.0);
            missed = 0.0;
            std::fs::write(out, network.to_bytes())
                .with_context(|| format!("cannot write {out}"))?;
        }
    }
    Ok(())
}
