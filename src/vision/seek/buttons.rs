//! Finds buttons by what their captions say.

use image::RgbImage;
use itertools::Itertools;

use super::amounts::amount_of;
use super::colours::{is_same_paint, paint, polarities};
use super::shape::Glyphs;
use crate::game::{ActionKind, Chips};
use crate::vision::profile::seek::{Buttons, Prompt};
use crate::vision::text::lines::Line;
use crate::vision::text::words::{Phrase, phrases, resembles};
use crate::vision::{Control, ControlKind, Field, Rect};

/// The words of action buttons, as the recogniser spells them.
const ACTIONS: [(&str, ActionKind); 16] = [
    ("fold", ActionKind::Fold),
    ("check", ActionKind::Check),
    ("call", ActionKind::Call),
    ("bet", ActionKind::Bet),
    ("raise", ActionKind::Raise),
    ("allin", ActionKind::AllIn),
    ("retirarse", ActionKind::Fold),
    ("pasar", ActionKind::Check),
    ("igualar", ActionKind::Call),
    ("apostar", ActionKind::Bet),
    ("subir", ActionKind::Raise),
    ("passen", ActionKind::Fold),
    ("schieben", ActionKind::Check),
    ("mitgehen", ActionKind::Call),
    ("setzen", ActionKind::Bet),
    ("erhohen", ActionKind::Raise),
];
/// Words that may follow an action's.
const FILLERS: [&str; 4] = ["to", "by", "or", "bb"];
/// What the buttons that start the next hand or game say, without spaces.
const PROMPTS: [&str; 18] = [
    "nexthand",
    "nextround",
    "newhand",
    "newround",
    "dealnexthand",
    "dealnewhand",
    "startnewhand",
    "startnexthand",
    "starthand",
    "dealcards",
    "deal",
    "continue",
    "playagain",
    "dealagain",
    "rematch",
    "newgame",
    "startgame",
    "start",
];

/// How far up or down such a button is followed, as it is often below a result of any length.
pub const PROMPT_REACH: i32 = 160;

/// The words of `phrase`. Single letters are left out, as they are icons or keys to press.
fn words(phrase: &Phrase) -> Vec<String> {
    let text = phrase.text();
    let words = text.split(|c: char| !c.is_ascii_lowercase());
    words.filter(|it| it.len() > 1).map(str::to_owned).collect()
}

/// Whether `read` is `word`. An `i` and an `l` look alike in many fonts, and two may read as one.
/// A `!` at the end reads as either.
fn spells(read: &str, word: &str) -> bool {
    let plain = |text: &str| String::from_iter(text.replace('i', "l").chars().dedup());
    let slips = read.chars().zip(word.chars()).filter(|(a, b)| a != b);
    [word, &format!("{word}l")]
        .iter()
        .any(|it| plain(read) == plain(it))
        || (read.len() == word.len() && word.len() > 4 && slips.count() == 1)
}

/// The actions that `phrase` names, if it is nothing but a caption. `Check/Call` names two.
pub fn actions(phrase: &Phrase) -> Vec<ActionKind> {
    let (words, mut named, mut at) = (words(phrase), Vec::new(), 0);
    let action = |word: &str| ACTIONS.iter().find(|(known, _)| spells(word, known));
    while at < words.len() {
        let pair = words
            .get(at..at + 2)
            .and_then(|pair| action(&pair.concat()));
        match pair.or(action(&words[at])) {
            Some(&(_, kind)) => named.push(kind),
            None if at > 0 && FILLERS.contains(&words[at].as_str()) => {}
            None => return Vec::new(),
        }
        at += 1 + usize::from(pair.is_some());
    }
    named
}

/// Whether `text` is one of the usual captions of a button that starts the next hand or game.
pub fn is_usual_prompt(text: &str) -> bool {
    PROMPTS.contains(&text)
}

/// What `phrase` says as the caption of such a button.
pub fn prompt_text(phrase: &Phrase) -> String {
    let mut words = words(phrase);
    // It may count down: "New round in 5".
    words.pop_if(|word| spells(word, "in"));
    let text = words.concat();
    let usual = PROMPTS.into_iter().find(|known| spells(&text, known));
    usual.map_or(text, str::to_owned)
}

/// All that is looked at for the captions in `area`.
pub fn area_of(area: Rect, height: u32) -> Rect {
    area.grown(4 * height as i32, height as i32)
}

/// The live action buttons. A caption that names two actions gives a control for each.
pub fn read_buttons(
    image: &RgbImage,
    buttons: &Buttons,
    digits: &Glyphs,
    decimals: u8,
) -> Vec<Control> {
    let (area, height) = (buttons.at.0, u32::from(buttons.height));
    let is_live = |seen| (buttons.paints.iter()).any(|it| is_same_paint(seen, paint(it)));
    let polarities = polarities(&buttons.paints);
    let wanted = |line: &Line| {
        line.body.intersection(area).is_some()
            && 4 * line.body.height.abs_diff(height) <= height + 2
            && line.blobs.iter().any(|blob| is_live(blob.paint))
    };
    let found = phrases(image, area_of(area, height), &polarities, height, wanted);
    let mut controls = Vec::new();
    for caption in found.iter().flat_map(Phrase::parts) {
        let amount = match &caption.numbers()[..] {
            [] if caption.text().contains('$') => Field::Unreadable,
            [] => Field::Absent,
            [number] => {
                let amount = amount_of(image, number, digits, decimals).ok();
                amount.map(|amount| Chips(amount.chips)).into()
            }
            _ => Field::Unreadable,
        };
        if is_live(caption.line.paint) && area.contains(caption.line.body.center()) {
            controls.extend(actions(&caption).into_iter().map(|kind| Control {
                kind: ControlKind::Act(kind),
                area: caption.line.body,
                amount,
            }));
        }
    }
    controls
}

/// How far a prompt's caption may be from where it was seen.
pub fn prompt_area(prompt: &Prompt) -> Rect {
    area_of(prompt.at.0, prompt.at.0.height).grown(0, PROMPT_REACH)
}

/// Where `known` is on show, if it is.
pub fn read_prompt(image: &RgbImage, known: &Prompt) -> Option<Rect> {
    let (usual, height) = (paint(&known.paint), known.at.0.height);
    let wanted = |line: &Line| {
        is_same_paint(line.paint, usual) && 4 * line.body.height.abs_diff(height) <= height
    };
    let area = prompt_area(known);
    let found = phrases(image, area, &[usual.polarity()], height, wanted);
    let mut captions = found.iter().flat_map(Phrase::parts);
    // Words that the recogniser has not been taught may read a little differently each time.
    let caption = captions.find(|caption| match prompt_text(caption) {
        text if is_usual_prompt(&known.text) => text == known.text,
        text => resembles(&text, &known.text),
    })?;
    Some(caption.line.body)
}
