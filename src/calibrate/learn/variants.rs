//! Choosing templates among many labelled samples, some of them covered or mislabelled.

use std::cmp::Reverse;

/// No glyph keeps more looks than this, as each costs time in every reading.
const MOST_VARIANTS: usize = 8;

/// A sample that a label names.
#[derive(Debug, Clone)]
pub struct Named<'a, T> {
    pub name: String,
    pub picture: T,
    pub file: &'a str,
}

/// How alike pictures must be, by a likeness whose best is 1.
#[derive(Debug, Clone, Copy)]
pub struct Bars {
    /// From here up, two pictures are one look.
    pub same: f32,
    /// Below this, a rarer look is not the glyph at all.
    pub related: f32,
}

/// The looks of each name, commonest first. A look that more samples give another name is taken
/// for a mistaken label: it is left out, with a warning.
pub fn choose<'a, T>(
    samples: Vec<Named<'a, T>>,
    likeness: impl Fn(&T, &T) -> f32,
    bars: Bars,
    warnings: &mut Vec<String>,
) -> Vec<(String, T)> {
    let mut looks: Vec<(Named<'a, T>, usize)> = Vec::new();
    for sample in samples {
        let same = |look: &Named<'a, T>| {
            look.name == sample.name && likeness(&look.picture, &sample.picture) >= bars.same
        };
        match looks.iter_mut().find(|(look, _)| same(look)) {
            Some((_, count)) => *count += 1,
            None => looks.push((sample, 1)),
        }
    }
    looks.sort_by_key(|(_, count)| Reverse(*count));

    let mut kept: Vec<Named<'a, T>> = Vec::new();
    for (look, _) in looks {
        let nearest = |own: bool| {
            let others = kept.iter().filter(|other| (other.name == look.name) == own);
            let scored = others.map(|other| (likeness(&other.picture, &look.picture), other));
            scored.max_by(|a, b| a.0.total_cmp(&b.0))
        };
        let (own, rival) = (nearest(true), nearest(false));
        if let Some((_, rival)) = rival.filter(|(score, _)| *score >= bars.same) {
            let (name, other) = (spoken(&look.name), spoken(&rival.name));
            let warning = format!(
                "{}: what is labelled {name} looks like the {other} in {}; check both labels",
                look.file, rival.file
            );
            warnings.extend(Some(warning).filter(|warning| !warnings.contains(warning)));
            continue;
        }
        let bar = rival.map_or(0.0, |(score, _)| score).max(bars.related);
        let variants = kept.iter().filter(|other| other.name == look.name).count();
        if own.is_none_or(|(score, _)| score > bar) && variants < MOST_VARIANTS {
            kept.push(look);
        }
    }
    kept.into_iter()
        .map(|look| (look.name, look.picture))
        .collect()
}

/// A glyph's name in a sentence: `rank T`, `7`.
pub fn spoken(name: &str) -> String {
    name.replace('_', " ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mislabelled_or_covered_sample_is_outvoted() {
        let samples = [
            ("1", 10),
            ("2", 11),
            ("1", 10),
            ("2", 50),
            ("2", 50),
            ("2", 60),
            ("1", 99),
        ];
        let samples = samples.map(|(name, picture)| Named {
            name: name.to_owned(),
            picture,
            file: "f",
        });
        let likeness = |a: &i32, b: &i32| 1.0 - a.abs_diff(*b) as f32 / 100.0;
        let mut warnings = Vec::new();
        let kept = choose(
            samples.to_vec(),
            likeness,
            Bars {
                same: 0.97,
                related: 0.6,
            },
            &mut warnings,
        );
        let kept: Vec<_> = kept
            .iter()
            .map(|(name, picture)| (name.as_str(), *picture))
            .collect();
        assert_eq!(kept, [("1", 10), ("2", 50), ("2", 60)]);
        assert_eq!(
            warnings,
            ["f: what is labelled 2 looks like the 1 in f; check both labels"]
        );
    }
}
