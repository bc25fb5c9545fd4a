//! Sorting points into clusters by k-means.

use crate::simd::floats::{FloatRow, WIDTH};
use crate::simd::{Simd, kernel};

/// How often the centres move to the middle of their points.
const ROUNDS: usize = 3;

/// Weighted points, all with one number of coordinates.
#[derive(Debug, Default)]
pub(super) struct Points {
    coordinates: Vec<Vec<f32>>,
    weights: Vec<f32>,
}

impl Points {
    pub fn push(&mut self, weight: f32, point: impl IntoIterator<Item = f32>) {
        for (at, coordinate) in point.into_iter().enumerate() {
            if at == self.coordinates.len() {
                self.coordinates.push(Vec::new());
            }
            self.coordinates[at].push(coordinate);
        }
        self.weights.push(weight);
    }

    /// Which of at most `count` clusters each point is in.
    pub fn clusters(&self, count: usize) -> Vec<u8> {
        let rows = |values: &Vec<f32>| {
            let row = |it: &[f32]| FloatRow(std::array::from_fn(|at| it[at.min(it.len() - 1)]));
            values.chunks(WIDTH).map(row).collect()
        };
        let columns: Vec<Vec<FloatRow>> = self.coordinates.iter().map(rows).collect();
        let mut nearest = Nearest {
            columns: &columns,
            distances: vec![f32::MAX; self.weights.len()],
            clusters: vec![0; self.weights.len()],
        };
        // Each new centre is the point that those before it serve worst.
        for cluster in 0..count {
            let errors = nearest
                .distances
                .iter()
                .zip(&self.weights)
                .map(|(a, b)| a * b);
            let worst = errors
                .enumerate()
                .fold((0, 0.0), |a, b| if b.1 > a.1 { b } else { a });
            if worst.1 > 0.0 {
                let centre: Vec<f32> = self.coordinates.iter().map(|it| it[worst.0]).collect();
                offer(Simd::chosen(), &mut nearest, cluster, &centre);
            }
        }
        for _ in 0..ROUNDS {
            let (mut weights, width) = (vec![0.0; count], columns.len());
            let mut centres = vec![0.0; count * width];
            for (at, (&cluster, weight)) in nearest.clusters.iter().zip(&self.weights).enumerate() {
                weights[usize::from(cluster)] += weight;
                let sums = centres[usize::from(cluster) * width..].iter_mut();
                (sums.zip(&self.coordinates)).for_each(|(sum, column)| *sum += weight * column[at]);
            }
            nearest.distances.fill(f32::MAX);
            for cluster in (0..count).filter(|&cluster| weights[cluster] > 0.0) {
                let centre = &mut centres[cluster * width..][..width];
                centre.iter_mut().for_each(|sum| *sum /= weights[cluster]);
                offer(Simd::chosen(), &mut nearest, cluster, centre);
            }
        }
        nearest.clusters
    }
}

/// For each point, the nearest centre so far and the square of its distance.
struct Nearest<'a> {
    columns: &'a [Vec<FloatRow>],
    distances: Vec<f32>,
    clusters: Vec<u8>,
}

kernel!(
    /// Offers every point the `centre` of one more `cluster`.
    fn offer<F: Floats>(nearest: &mut Nearest<'_>, cluster: usize, centre: &[f32]) {
        let rows = (nearest.distances.chunks_mut(WIDTH)).zip(nearest.clusters.chunks_mut(WIDTH));
        for (row, (distances, clusters)) in rows.enumerate() {
            let mut sum = F::splat(0.0);
            for (column, &coordinate) in nearest.columns.iter().zip(centre) {
                let apart = F::load(&column[row]) - F::splat(coordinate);
                sum = sum + apart * apart;
            }
            for ((least, best), distance) in distances.iter_mut().zip(clusters).zip(sum.row().0) {
                *best = if distance < *least {
                    cluster as u8
                } else {
                    *best
                };
                *least = distance.min(*least);
            }
        }
    }
);
