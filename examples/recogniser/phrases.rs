//! What a poker table might say.

use fastrand::Rng;

const WORDS: &str = "fold check call bet raise all-in all in allin to by pot total stack chips \
    bets blind blinds big small next hand new game deal start play again round continue rebuy \
    folded min max half you player bot dealer current balance money bank wins turn flop river \
    restart confirm amount cash waiting high card pair";
const RANKS: [&str; 13] = [
    "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A",
];
const SUITS: [char; 4] = ['♣', '♦', '♥', '♠'];
/// Stand-ins for icons, chips and whatever else is no lettering.
const ODDMENTS: &str = "●◉◎■□▲▼►◄★☆✓✕→←↑↓☺☻♛♚⚙⚑⛀⛁⛂⛃▮▯▒░◆◐◑❖✪✱#&@*%=<>!";

/// A line of text. A card's index is marked, since it is drawn in more ways.
pub struct Phrase {
    pub text: String,
    pub is_index: bool,
}

fn pick<T: Copy>(rng: &mut Rng, from: &[T]) -> T {
    from[rng.usize(..from.len())]
}

fn word(rng: &mut Rng) -> String {
    let word: String = match rng.u8(..5) {
        0 => (0..rng.u8(2..7)).map(|_| rng.lowercase()).collect(),
        _ => pick(rng, &WORDS.split_whitespace().collect::<Vec<_>>()).to_owned(),
    };
    match rng.u8(..10) {
        0..3 => word.to_uppercase(),
        3 => word,
        _ => word[..1].to_uppercase() + &word[1..],
    }
}

fn amount(rng: &mut Rng) -> String {
    let length = pick(rng, &[1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 4, 5, 6]);
    let mark = pick(rng, &["", "", "", ",", ",", "."]);
    let mut text = String::new();
    for left in (0..length).rev() {
        let is_round = left < 2 && rng.u8(..4) == 0;
        text.push(match text.is_empty() && length > 1 {
            true => rng.char('1'..='9'),
            false if is_round => '0',
            false => rng.digit(10),
        });
        text += if left == 3 { mark } else { "" };
    }
    match rng.u8(..24) {
        0 | 1 => text += &format!(".{}{}", rng.digit(10), rng.digit(10)),
        2 | 3 => {
            let unit = pick(rng, &["k", "K", "M", " BB", "BB", " bb"]);
            text += &format!(".{}{unit}", rng.digit(10));
        }
        4 => text += pick(rng, &["k", "K", " BB", " €", "€", "$", " $", "%", "x"]),
        _ => {}
    }
    let sign = pick(
        rng,
        &["", "", "", "", "", "$", "$", "$", "$", "$ ", "€", "£"],
    );
    format!("{sign}{text}")
}

fn oddment(rng: &mut Rng) -> char {
    pick(rng, &ODDMENTS.chars().collect::<Vec<_>>())
}

pub fn phrase(rng: &mut Rng) -> Phrase {
    let kind = rng.u8(..40);
    let text = match kind {
        0..9 => pick(rng, &RANKS).to_owned(),
        9..12 => pick(rng, &SUITS).to_string(),
        12 => {
            let gap = pick(rng, &["", " "]);
            format!("{}{gap}{}", pick(rng, &RANKS), pick(rng, &SUITS))
        }
        13..15 => oddment(rng).to_string(),
        15..25 => amount(rng),
        25..31 => {
            let between = pick(rng, &[" ", " ", ": ", ": ", ":"]);
            format!("{}{between}{}", word(rng), amount(rng))
        }
        31 => format!("{} ({})", word(rng), amount(rng)),
        32 => {
            let (between, end) = pick(rng, &[("/", ""), (" / ", ""), (" (", ")"), (" ", "")]);
            format!("{}{between}{}{end}", amount(rng), amount(rng))
        }
        33 => format!("{} {}", oddment(rng), amount(rng)),
        34 => format!("{}{}", pick(rng, &["+", "-"]), amount(rng)),
        35 => format!("{}{}{}", word(rng), pick(rng, &[" ", " ", "/"]), word(rng)),
        _ => word(rng),
    };
    Phrase {
        text,
        is_index: kind < 15,
    }
}
