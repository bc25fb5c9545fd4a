//! The order of the starting hands, which gives `15%` its meaning.

use std::sync::LazyLock;

use super::{Combo, HandClass, Range, Rank};

/// Best first by exact all-in equity against one random hand, as `railbird chart` lists them.
const BY_STRENGTH: [HandClass; HandClass::COUNT] = classes(
    "\
    AA KK QQ JJ TT 99 88 AKs 77 AQs AJs AKo ATs AQo AJo KQs 66 A9s ATo KJs \
    A8s KTs KQo A7s A9o KJo 55 QJs K9s A5s A6s A8o KTo QTs A4s A7o K8s A3s QJo K9o \
    A5o A6o Q9s K7s JTs A2s QTo 44 A4o K6s K8o Q8s A3o K5s J9s Q9o JTo K7o A2o K4s \
    Q7s K6o K3s T9s J8s 33 Q6s Q8o K5o J9o K2s Q5s T8s K4o J7s Q4s Q7o T9o J8o K3o \
    Q6o Q3s 98s T7s J6s K2o 22 Q2s Q5o J5s T8o J7o Q4o 97s J4s T6s J3s Q3o 98o 87s \
    T7o J6o 96s J2s Q2o T5s J5o T4s 97o 86s J4o T6o 95s T3s 76s J3o 87o T2s 85s 96o \
    J2o T5o 94s 75s T4o 93s 86o 65s 84s 95o T3o 92s 76o 74s T2o 54s 85o 64s 83s 94o \
    75o 82s 73s 93o 65o 53s 63s 84o 92o 43s 74o 72s 54o 64o 52s 62s 83o 42s 82o 73o \
    53o 63o 32s 43o 72o 52o 62o 42o 32o ",
);

/// Reads names such as `AKs`, each followed by a space, at compile time.
const fn classes(names: &str) -> [HandClass; HandClass::COUNT] {
    const fn rank(letter: u8) -> Rank {
        let mut index = 0;
        while Rank::ALL[index].to_char() as u8 != letter {
            index += 1;
        }
        Rank::ALL[index]
    }

    let names = names.as_bytes();
    let mut classes = [HandClass::new(Rank::Ace, Rank::Ace, false); HandClass::COUNT];
    let (mut at, mut place) = (0, 0);
    while place < HandClass::COUNT {
        let suiting = names[at + 2];
        classes[place] = HandClass::new(rank(names[at]), rank(names[at + 1]), suiting == b's');
        at += if suiting == b' ' { 3 } else { 4 };
        place += 1;
    }
    classes
}

/// For each starting hand, the share of all combos that are better, counting half of its own.
static TOP_SHARES: LazyLock<[f32; HandClass::COUNT]> = LazyLock::new(|| {
    let mut shares = [0.0; HandClass::COUNT];
    let mut better = 0.0;
    for class in HandClass::by_strength() {
        let own = class.combos().count() as f32 / Combo::COUNT as f32;
        shares[class.index()] = better + own / 2.0;
        better += own;
    }
    shares
});

impl HandClass {
    /// Where it stands before the flop: near 0 for aces, near 1 for the worst hand.
    pub(crate) fn top_share(self) -> f32 {
        TOP_SHARES[self.index()]
    }

    /// All 169, from `AA` down to `32o`, by their equity against one random hand.
    pub const fn by_strength() -> &'static [HandClass; HandClass::COUNT] {
        &BY_STRENGTH
    }
}

/// The fewest leading classes whose combos come nearest to `percent` of all; any share above 0 has `AA`.
pub(super) fn top_classes(percent: f64) -> &'static [HandClass] {
    let wanted = percent / 100.0 * Combo::COUNT as f64;
    let mut held = 0.0;
    let nearer = HandClass::by_strength().iter().take_while(|class| {
        let size = class.combo_count() as f64;
        held += size;
        held - size / 2.0 < wanted
    });
    &HandClass::by_strength()[..nearer.count().max(usize::from(percent > 0.0))]
}

impl Range {
    /// The best `percent` of all hands: whole classes, in the order of [`HandClass::by_strength`].
    ///
    /// ```
    /// assert_eq!(railbird::cards::Range::top(3.5).to_string(), "88+,AKs");
    /// ```
    pub fn top(percent: f64) -> Range {
        let mut taken = [false; HandClass::COUNT];
        for class in top_classes(percent) {
            taken[class.index()] = true;
        }
        Range::from_fn(|combo| f64::from(taken[combo.class().index()]))
    }
}
