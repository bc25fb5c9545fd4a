//! Scores, and the choice of a best or a usual value.

/// What something was seen to be, and how well that fits: 1 is a perfect match.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Scored<T> {
    pub value: T,
    pub score: f32,
}

impl<T> Scored<T> {
    pub const fn new(value: T, score: f32) -> Scored<T> {
        Scored { value, score }
    }

    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> Scored<U> {
        Scored::new(change(self.value), self.score)
    }
}

/// The candidate with the highest `score`; of equals, the first.
pub fn best_of<T>(
    candidates: impl IntoIterator<Item = T>,
    score: impl Fn(&T) -> f32,
) -> Option<Scored<T>> {
    let scored = candidates.into_iter().map(|value| (score(&value), value));
    let (score, value) = scored.reduce(|best, next| if next.0 > best.0 { next } else { best })?;
    Some(Scored { value, score })
}

/// Whether the best score stands clear of the runner-up's: it leaves under half as much unexplained.
pub fn has_margin(best: f32, runner_up: f32) -> bool {
    1.0 - runner_up >= 2.0 * (1.0 - best) + 0.005
}

/// The middle one of `values`, or the lower of the two in the middle.
pub fn median<T: Ord>(values: impl IntoIterator<Item = T>) -> Option<T> {
    let mut values: Vec<T> = values.into_iter().collect();
    values.sort_unstable();
    let middle = values.len().checked_sub(1)? / 2;
    values.into_iter().nth(middle)
}

/// The value that has `percent` of `values` below it.
pub fn percentile<T: Ord + Copy>(values: impl Iterator<Item = T>, percent: usize) -> Option<T> {
    let mut values: Vec<T> = values.collect();
    let place = values.len() * percent / 100;
    (place < values.len()).then(|| *values.select_nth_unstable(place).1)
}

/// At most `count` of `items`, evenly spaced.
pub fn thinned<T>(items: &[T], count: usize) -> impl Iterator<Item = &T> + Clone {
    items.iter().step_by(items.len().div_ceil(count).max(1))
}
