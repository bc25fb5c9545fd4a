//! The shipped equilibria: a page for each number of players, depth and ante.
//!
//! A page starts with a player who is first in. One page serves that position at every table, so the
//! button's is the same at three seats as at ten.

use std::io::{Read, Write};
use std::sync::OnceLock;

use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;
use rayon::prelude::*;

use super::ending::Model;
use super::matchups::{ByClass, CLASSES, Held, MATCHUPS, by_class, each};
use super::realisation::REALISATION;
use super::round::{Menu, Round};
use super::tree::{Stakes, Tree};
use crate::cancel::Cancel;
use crate::game::MAX_SEATS;

const DEPTHS: [f32; 16] = [
    5.0, 6.0, 7.0, 8.0, 10.0, 12.0, 15.0, 20.0, 25.0, 30.0, 40.0, 50.0, 70.0, 100.0, 150.0, 200.0,
];
/// All of a table's antes together, in big blinds.
const ANTES: [f32; 2] = [0.0, 1.0];
const PAGES: usize = DEPTHS.len() * ANTES.len() * MAX_SEATS;
const MENU: Menu = Menu {
    push_or_fold: false,
    most_entrants: 3,
};
/// The nodes times the iterations of a page that is neither small nor large.
const VISITS: usize = 200_000;
/// A stored share is a whole number out of this.
const ONE: f32 = 20.0;

/// Where each page ends, and then each page deflated: the shares of each move but a decision's first.
static BOOK: &[u8] = include_bytes!("../../../tables/preflop.bin");

impl Model<'static> {
    pub fn shipped() -> Model<'static> {
        Model {
            matchups: &MATCHUPS,
            realisation: &REALISATION,
        }
    }
}

/// The tree of page `number`, with nothing solved.
fn blank(number: usize) -> Tree {
    let (players, table) = (number % MAX_SEATS + 1, number / MAX_SEATS);
    let (depth, antes) = (DEPTHS[table / ANTES.len()], ANTES[table % ANTES.len()]);
    // No game has one player, so that place is for a table of two.
    let stacks = vec![depth; players.max(2)];
    Tree::new(
        Round::with_blinds(&stacks, players == 1, antes),
        MENU,
        false,
    )
}

fn nearest(known: &[f32], distance: impl Fn(f32) -> f32) -> usize {
    let by = |a: &usize, b: &usize| distance(known[*a]).total_cmp(&distance(known[*b]));
    (0..known.len()).min_by(by).unwrap_or_default()
}

/// The page nearest to a game between so many `players`, of whom the first is first in.
pub(crate) fn page(players: usize, heads_up: bool, depth: f32, antes: f32) -> &'static Tree {
    static OPENED: [OnceLock<Tree>; PAGES] = [const { OnceLock::new() }; PAGES];
    let depth = nearest(&DEPTHS, |known| (known / depth.max(1.0)).ln().abs());
    let table = depth * ANTES.len() + nearest(&ANTES, |known| (known - antes).abs());
    let number = table * MAX_SEATS + if heads_up { 0 } else { players - 1 };
    OPENED[number].get_or_init(|| open(number))
}

fn open(number: usize) -> Tree {
    let (ends, pages) = BOOK.split_at(4 * PAGES);
    let end = |page: usize| u32::from_le_bytes(ends.as_chunks().0[page]) as usize;
    let mut bytes = Vec::new();
    ZlibDecoder::new(&pages[number.checked_sub(1).map_or(0, end)..end(number)])
        .read_to_end(&mut bytes)
        .expect("the shipped book is whole");
    let (mut tree, mut rows) = (blank(number), bytes.as_chunks::<CLASSES>().0.iter());
    for id in 0..tree.nodes.len() {
        let children = tree.nodes[id].children.clone();
        if let [first, others @ ..] = &mut tree.nodes[children] {
            *first.shares = [1.0; CLASSES];
            for node in others {
                let row = rows.next().expect("the book was built for this tree");
                *node.shares = row.map(|share| f32::from(share) / ONE);
                let rest = first.shares.iter_mut().zip(&*node.shares);
                rest.for_each(|(rest, share)| *rest = ((*rest - share) * ONE).round() / ONE);
            }
        }
    }
    assert!(rows.next().is_none(), "the book was built for this tree");
    tree
}

/// How likely each hand is once those before the first of `round` have folded, at a table of six.
/// They fold low cards, and so leave more high ones.
fn after_folds(round: &Round) -> ByClass {
    let folds = if round.is_heads_up() {
        0
    } else {
        6usize.saturating_sub(round.players.len())
    };
    let folded = Held::new(by_class(|class| f32::from(class.top_share() > 0.25)));
    each(|class| (folded.met[class] / folded.met[0]).powi(folds as i32))
}

/// Solves every page, and gives the book as it is stored.
pub fn write(model: Model) -> Vec<u8> {
    let solved = |number: usize| {
        let mut tree = blank(number);
        let stakes = Stakes {
            model,
            ranges: &vec![after_folds(&tree.root); tree.root.players.len()],
            payouts: &[],
        };
        let iterations = (VISITS / tree.nodes.len()).clamp(120, 800) as u32;
        tree.solve(stakes, iterations, &Cancel::NEVER);
        let mut deflated = ZlibEncoder::new(Vec::new(), Compression::best());
        for node in tree.nodes.iter().filter(|node| !node.children.is_empty()) {
            // Rounding the running sum keeps a decision's shares adding up to one.
            let mut sums = *tree.nodes[node.children.start].shares;
            for child in &tree.nodes[node.children.clone()][1..] {
                let row: [u8; CLASSES] = std::array::from_fn(|class| {
                    let before = (sums[class] * ONE).round();
                    sums[class] += child.shares[class];
                    ((sums[class] * ONE).round() - before) as u8
                });
                deflated.write_all(&row).expect("a vector takes any write");
            }
        }
        deflated.finish().expect("a vector takes any write")
    };
    let pages: Vec<Vec<u8>> = (0..PAGES)
        .into_par_iter()
        .with_max_len(1)
        .map(solved)
        .collect();
    let ends = pages.iter().scan(0, |end, page| {
        *end += page.len() as u32;
        Some(end.to_le_bytes())
    });
    ends.flatten().chain(pages.concat()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_page_is_solved_and_fits_its_tree() {
        assert!(BOOK.len() < 5_900_000);
        for number in 0..PAGES {
            let tree = open(number);
            let folds = &tree.nodes[1].shares;
            // Aces come first, and the last column but one of the last row is 32o.
            assert_eq!(folds[0], 0.0, "page {number}");
            assert!(
                folds[CLASSES - 2] > 0.9 || tree.root.players.len() == 2,
                "page {number}"
            );
        }
    }
}
