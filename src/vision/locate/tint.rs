//! What a night light, a dimmer or another colour profile did to a frame's colours, and its undoing.
//!
//! A colour is taken to have been moved to another gamut or raised to a power, and then scaled and
//! lifted channel by channel. The anchors' known colours say which of those happened.

use std::array::from_fn;
use std::sync::LazyLock;

use image::RgbImage;

type Matrix = [[f32; 3]; 3];

/// Linear sRGB in the primaries of Display P3 and of Adobe RGB, and with a fifth of its saturation gone.
const GAMUTS: [Matrix; 3] = [
    [
        [0.8225, 0.1775, 0.0],
        [0.0332, 0.9668, 0.0],
        [0.0171, 0.0724, 0.9105],
    ],
    [
        [0.7151, 0.2849, 0.0],
        [0.0, 1.0, 0.0],
        [0.0, 0.0412, 0.9588],
    ],
    [
        [0.8425, 0.1430, 0.0145],
        [0.0425, 0.9430, 0.0145],
        [0.0425, 0.1430, 0.8145],
    ],
];
/// How far a monitor's own gamut may lie towards one of those, or away from it.
const GAMUT_STRENGTHS: [f32; 5] = [1.0, 0.5, 1.5, 2.2, -0.7];
/// The gamma of Adobe RGB and of many monitors, which differs from sRGB's curve near black.
const PLAIN_GAMMA: f32 = 2.2;
/// The powers that are tried are this many steps of 4% either side of 1.
const POWER_STEPS: i32 = 12;
/// A channel that is scaled further than this has lost too many levels to be restored.
const GAINS: [f32; 2] = [0.15, 1.5];
/// A tint must leave this many times less unexplained than none does. Blur, compression or a shadow
/// on one anchor are not explained so well.
const LEAST_IMPROVEMENT: f32 = 3.0;
/// The same for each way of changing colours beyond plain scaling.
const PRICE_OF_DETAIL: f32 = 1.4;
/// A misfit that is always granted, so that no tint is fitted to rounding.
const ROUNDING: f32 = 6.0;

/// One colour of an anchor, as the client draws it and as the frame shows it.
#[derive(Debug, Clone, Copy)]
pub struct Swatch {
    pub drawn: [f32; 3],
    pub seen: [f32; 3],
    /// How many levels `seen` may be off for other reasons than a tint.
    pub error: f32,
}

/// A change of colours that can be undone; by default, none.
#[derive(Debug, Clone, PartialEq, Default)]
pub struct Tint {
    /// For each channel, the level that each seen one had before the scaling and the curve.
    levels: Option<Box<[[u8; 256]; 3]>>,
    /// From the frame's gamut back to the client's, in linear light.
    to_client: Option<Matrix>,
}

/// What a display may do to colours before it scales them.
#[derive(Debug, Clone, Copy, PartialEq)]
enum Curve {
    Straight,
    Power(f32),
    /// Other primaries, with levels as in sRGB.
    Gamut(Matrix),
    /// Other primaries, with levels by a [`PLAIN_GAMMA`].
    GammaGamut(Matrix),
}

impl Curve {
    fn all() -> impl Iterator<Item = Curve> {
        let powers = (1..=POWER_STEPS).flat_map(|step| [step, -step]);
        let gamuts = (GAMUTS.iter()).flat_map(|gamut| GAMUT_STRENGTHS.map(|by| towards(gamut, by)));
        std::iter::once(Curve::Straight)
            .chain(powers.map(|step| Curve::Power(1.04f32.powi(step))))
            .chain(gamuts.flat_map(|gamut| [Curve::Gamut(gamut), Curve::GammaGamut(gamut)]))
    }

    fn apply(self, colour: [f32; 3]) -> [f32; 3] {
        match self {
            Curve::Straight => colour,
            Curve::Power(power) => colour.map(|level| raised(level, power)),
            Curve::Gamut(gamut) => product(&gamut, colour.map(linear)).map(encoded),
            Curve::GammaGamut(gamut) => product(&gamut, colour.map(linear))
                .map(|light| raised(255.0 * light.clamp(0.0, 1.0), PLAIN_GAMMA.recip())),
        }
    }

    /// The sRGB level, still in the curve's gamut, that it turned into `level`.
    fn undo(self, level: f32) -> f32 {
        match self {
            Curve::Straight | Curve::Gamut(_) => level,
            Curve::Power(power) => raised(level, power.recip()),
            Curve::GammaGamut(_) => encoded(raised(level, PLAIN_GAMMA) / 255.0),
        }
    }
}

/// One explanation of the swatches.
struct Model {
    curve: Curve,
    /// The gain and the lift of each channel.
    lines: [(f32, f32); 3],
    cost: f32,
}

impl Model {
    /// The best with this curve that keeps black black, and the best that lifts it.
    fn with(curve: Curve, swatches: &[Swatch]) -> [Model; 2] {
        let colours: Vec<[f32; 3]> = swatches.iter().map(|at| curve.apply(at.drawn)).collect();
        [false, true].map(|is_lifted| {
            let lines = from_fn(|channel| line(swatches, &colours, channel, is_lifted));
            let details = i32::from(curve != Curve::Straight) + i32::from(is_lifted);
            let cost = misfit(swatches, &colours, lines) * PRICE_OF_DETAIL.powi(details);
            Model { curve, lines, cost }
        })
    }
}

impl Tint {
    /// The plainest tint that explains `swatches`.
    pub fn fit(swatches: &[Swatch]) -> Tint {
        let drawn: Vec<[f32; 3]> = swatches.iter().map(|swatch| swatch.drawn).collect();
        let untinted = misfit(swatches, &drawn, [(1.0, 0.0); 3]);
        if untinted < LEAST_IMPROVEMENT * ROUNDING {
            return Tint::default();
        }
        let models = Curve::all().flat_map(|curve| Model::with(curve, swatches));
        match models.min_by(|a, b| a.cost.total_cmp(&b.cost)) {
            Some(best) if best.cost * LEAST_IMPROVEMENT < untinted => Tint::undoing(&best),
            _ => Tint::default(),
        }
    }

    fn undoing(model: &Model) -> Tint {
        let levels = model.lines.map(|(gain, lift)| {
            let unscaled = |seen: usize| ((seen as f32 - lift) / gain).max(0.0);
            from_fn(|seen| model.curve.undo(unscaled(seen)).round() as u8)
        });
        Tint {
            levels: Some(Box::new(levels)),
            to_client: match &model.curve {
                Curve::Gamut(gamut) | Curve::GammaGamut(gamut) => Some(inverse(gamut)),
                Curve::Straight | Curve::Power(_) => None,
            },
        }
    }

    pub fn is_none(&self) -> bool {
        self.levels.is_none()
    }

    /// The share of a contrast that undoing it may leave wrong. A gamut is undone in linear light,
    /// where a slight error is many levels of a channel that is nearly black.
    pub fn error(&self) -> f32 {
        if self.to_client.is_some() { 0.12 } else { 0.0 }
    }

    /// `crop` in the colours that the client drew.
    pub fn undo(&self, mut crop: RgbImage) -> RgbImage {
        // The darkest levels of sRGB are 1/3294 of white apart.
        const STEPS: usize = 4096;
        static LINEAR: LazyLock<[f32; 256]> = LazyLock::new(|| from_fn(|at| linear(at as f32)));
        static ENCODED: LazyLock<[u8; STEPS + 1]> =
            LazyLock::new(|| from_fn(|at| encoded(at as f32 / STEPS as f32).round() as u8));
        let Some(levels) = &self.levels else {
            return crop;
        };
        let (lights, codes) = (&*LINEAR, &*ENCODED);
        for rgb in crop.as_chunks_mut::<3>().0 {
            *rgb = from_fn(|channel| levels[channel][usize::from(rgb[channel])]);
            if let Some(matrix) = &self.to_client {
                let light = product(matrix, rgb.map(|level| lights[usize::from(level)]));
                *rgb = light.map(|light| codes[((light * STEPS as f32 + 0.5) as usize).min(STEPS)]);
            }
        }
        crop
    }
}

/// The gain and lift that best take one channel of `colours` to what was seen, by least squares.
fn line(swatches: &[Swatch], colours: &[[f32; 3]], channel: usize, is_lifted: bool) -> (f32, f32) {
    let points = swatches.iter().zip(colours);
    let points = points.map(|(at, colour)| (colour[channel], at.seen[channel], at.error.powi(-2)));
    // A faint black and white that are unchanged settle a channel that the swatches say nothing of.
    let points = points.chain([(0.0, 0.0, 1e-5), (255.0, 255.0, 1e-5)]);
    let mean = |of: &dyn Fn(f32, f32) -> f32| {
        let sums = points
            .clone()
            .map(|(x, y, weight)| (of(x, y) * weight, weight));
        let (sum, weights) = sums.fold((0.0, 0.0), |a, b| (a.0 + b.0, a.1 + b.1));
        sum / weights
    };
    let (x0, y0) = match is_lifted {
        true => (mean(&|x, _| x), mean(&|_, y| y)),
        false => (0.0, 0.0),
    };
    let gain = mean(&|x, y| (x - x0) * (y - y0)) / mean(&|x, _| (x - x0) * (x - x0));
    let gain = gain.clamp(GAINS[0], GAINS[1]);
    (gain, y0 - gain * x0)
}

/// The summed squared errors, each in units of its swatch's own.
fn misfit(swatches: &[Swatch], colours: &[[f32; 3]], lines: [(f32, f32); 3]) -> f32 {
    let errors = swatches.iter().zip(colours).flat_map(|(swatch, colour)| {
        (0..3).map(move |channel| {
            let (gain, lift) = lines[channel];
            let expected = (gain * colour[channel] + lift).clamp(0.0, 255.0);
            ((expected - swatch.seen[channel]) / swatch.error).powi(2)
        })
    });
    ROUNDING + errors.sum::<f32>()
}

fn raised(level: f32, power: f32) -> f32 {
    255.0 * (level / 255.0).powf(power)
}

/// The light, from 0 to 1, of an sRGB level (IEC 61966-2-1).
fn linear(level: f32) -> f32 {
    match level / 255.0 {
        low @ ..0.04045 => low / 12.92,
        high => ((high + 0.055) / 1.055).powf(2.4),
    }
}

/// The sRGB level of some light.
fn encoded(light: f32) -> f32 {
    match light.clamp(0.0, 1.0) {
        low @ ..0.003_130_8 => 255.0 * 12.92 * low,
        high => 255.0 * (1.055 * high.powf(2.4f32.recip()) - 0.055),
    }
}

/// The matrix that is `strength` of the way from no change to `gamut`.
fn towards(gamut: &Matrix, strength: f32) -> Matrix {
    from_fn(|row| {
        from_fn(|column| {
            strength * gamut[row][column] + (1.0 - strength) * f32::from(row == column)
        })
    })
}

fn product(matrix: &Matrix, light: [f32; 3]) -> [f32; 3] {
    matrix.map(|row| row[0] * light[0] + row[1] * light[1] + row[2] * light[2])
}

fn inverse(matrix: &Matrix) -> Matrix {
    let cofactor = |row: usize, column: usize| {
        let at = |down: usize, across: usize| matrix[(row + down) % 3][(column + across) % 3];
        at(1, 1) * at(2, 2) - at(1, 2) * at(2, 1)
    };
    let determinant: f32 = (0..3).map(|at| matrix[0][at] * cofactor(0, at)).sum();
    from_fn(|row| from_fn(|column| cofactor(column, row) / determinant))
}
