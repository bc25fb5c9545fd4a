//! Finds buttons by what their captions say.

use super::amounts::is_same_height;
use super::colours::{SAME_SURFACE, is_among};
use super::scene::Scene;
use super::words::{Number, Phrase, resembles};
use crate::game::ActionKind;
use crate::vision::profile::seek::{Buttons, Prompt, Tones};
use crate::vision::{Rect, colour_gap};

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
/// Words that may come before an action's.
const OPENERS: [&str; 5] = ["place", "make", "submit", "confirm", "go"];
/// Words that may follow it.
const FILLERS: [&str; 6] = ["to", "by", "or", "bb", "chips", "auf"];
/// The caption of a button that starts a game ends in one of these, and that of one which ends it starts so.
const ANEW: [&str; 6] = ["game", "table", "match", "again", "restart", "rematch"];
const LEAVING: [&str; 5] = ["leave", "quit", "exit", "end", "close"];
/// How far a prompt is followed, as it is often below or beside a result of any length.
pub const PROMPT_REACH: u16 = 160;

/// The caption of an action's button.
#[derive(Debug, Clone)]
pub struct Caption<'a> {
    /// What it names: one action, or two as in `Check/Call`.
    pub actions: Vec<ActionKind>,
    pub phrase: &'a Phrase,
    /// The amount in those or under them.
    pub number: Option<&'a Number>,
}

/// The actions that `words` name, if they are nothing but a caption.
fn actions(words: &[String]) -> Option<Vec<ActionKind>> {
    let (mut named, mut at) = (Vec::new(), 0);
    let action = |word: &str| ACTIONS.iter().find(|(known, _)| resembles(word, known));
    while at < words.len() {
        let pair = (words.get(at..at + 2)).and_then(|pair| action(&pair.concat()));
        match pair.or(action(&words[at])) {
            Some(&(_, kind)) => named.push(kind),
            None if at == 0 && OPENERS.contains(&words[at].as_str()) => {}
            None if at > 0 && FILLERS.contains(&words[at].as_str()) => {}
            None => return None,
        }
        at += 1 + usize::from(pair.is_some());
    }
    // `Check/Fold` is chosen ahead of a turn, and `Call (all in)` is a call.
    let is_early = named.len() > 1 && named.contains(&ActionKind::Fold);
    if named.len() > 1 {
        named.retain(|&kind| kind != ActionKind::AllIn);
    }
    (!named.is_empty() && !is_early).then_some(named)
}

/// Whether `phrase` names a size, such as `1/2 pot` or `Max`.
pub fn is_preset(phrase: &Phrase) -> bool {
    let text = phrase.text.to_lowercase().replace(' ', "");
    let share = text.trim_end_matches("pot").trim_end_matches("bb");
    let share = share.trim_end_matches(['x', '%', '*']);
    let is_share = share
        .chars()
        .all(|c| c.is_ascii_digit() || "/.\u{fffd}".contains(c))
        && (share.len() < text.len() || share.contains('/'));
    is_share || ["min", "max", "half", "halfpot"].contains(&&*text)
}

/// All in `scene` that reads as a caption.
pub fn captions(scene: &Scene) -> impl Iterator<Item = Caption<'_>> {
    scene.phrases.iter().filter_map(|phrase| {
        // Letters that are set wide apart may be read with a space between them.
        let letters = || phrase.text.replace(|it: char| !it.is_alphabetic(), "");
        let actions = actions(&phrase.words).or_else(|| actions(&[letters().to_lowercase()]))?;
        // In a row of sizes, `All in` only sets one.
        let is_fellow = |other: &Phrase| {
            let [across, down] = other.area.gaps(phrase.area);
            down == 0
                && across <= 8 * phrase.area.height
                && other.paint.gap(phrase.paint) <= SAME_SURFACE
                && is_preset(other)
        };
        if actions == [ActionKind::AllIn] && scene.phrases.iter().any(is_fellow) {
            return None;
        }
        let is_beside = |other: &&Phrase| {
            let [across, down] = other.area.gaps(phrase.area);
            let is_under = across == 0 && other.area.y > phrase.area.y;
            let is_after = down == 0 && other.area.x > phrase.area.x;
            other.words.is_empty()
                && (is_under || is_after)
                && 2 * across.max(down) <= 3 * phrase.area.height
                && colour_gap(&other.paint.ground, &phrase.paint.ground) <= SAME_SURFACE
        };
        let mut with_amount = [phrase]
            .into_iter()
            .chain(scene.phrases.iter().filter(is_beside));
        let number = with_amount.find_map(|it| it.numbers.first());
        Some(Caption {
            actions,
            phrase,
            number,
        })
    })
}

impl Caption<'_> {
    pub fn names(&self, kinds: &[ActionKind]) -> bool {
        self.actions.iter().any(|it| kinds.contains(it))
    }
}

impl Buttons {
    /// Where the middle of a caption may be.
    pub fn area(&self) -> Rect {
        let height = i32::from(self.height);
        self.at.0.grown(3 * height, height)
    }

    /// Whether nothing hides their place, as far as is known of its looks.
    pub fn is_uncovered(&self, scene: &Scene) -> bool {
        let seen = scene.thumbnail.tones(self.at.0.grown(4, 4));
        self.empty.is_empty() || seen.is_some_and(|it| is_among(it, &self.empty, SAME_SURFACE))
    }

    /// Their captions, live or not.
    pub fn shown<'a>(&self, scene: &'a Scene) -> impl Iterator<Item = Caption<'a>> {
        captions(scene).filter(|it| self.area().contains(it.phrase.area.center()))
    }

    /// Whether they are on show, unless their place is hidden.
    pub fn are_shown(&self, scene: &Scene) -> Option<bool> {
        match self.shown(scene).next() {
            None => self.is_uncovered(scene).then_some(false),
            Some(_) => Some(true),
        }
    }

    /// The captions of the buttons that would respond. Of two for one action, the likelier comes first.
    pub fn live<'a>(&self, scene: &'a Scene) -> Vec<Caption<'a>> {
        let is_live = |Caption { phrase, .. }: &Caption| {
            let gap = phrase.paint.nearest(&self.paints);
            2 * phrase.area.height.abs_diff(self.height.into()) <= self.height.into()
                && gap <= 2 * SAME_SURFACE
                && gap < phrase.paint.nearest(&self.idle)
        };
        let mut live: Vec<Caption> = self.shown(scene).filter(is_live).collect();
        live.sort_by_key(|it| it.phrase.paint.nearest(&self.paints));
        live
    }
}

/// What `phrase` says as a prompt's caption. That may count down: `New round in 5`.
pub fn caption_text(phrase: &Phrase) -> String {
    let words = phrase.words.iter().filter(|word| *word != "in");
    words.map(String::as_str).collect()
}

/// Whether a button with this [`caption_text`] starts a game, and not just a hand.
pub fn starts_game(text: &str) -> bool {
    ANEW.iter().any(|it| text.ends_with(it)) && !LEAVING.iter().any(|it| text.starts_with(it))
}

impl Prompt {
    /// Where the middle of its caption may be.
    pub fn area(&self) -> Rect {
        let (height, reach) = (self.at.0.height as i32, i32::from(self.reach));
        self.at.0.grown(reach.max(4 * height), height + reach)
    }

    /// Whether `phrase` is its caption, in any colours. One button may say both `Bet` and `Raise to`.
    pub fn names(&self, phrase: &Phrase) -> bool {
        let bets = |text: &str| ["bet", "raise"].iter().any(|it| text.starts_with(it));
        let text = caption_text(phrase);
        let is_either = bets(&self.text) && bets(&text) && actions(&phrase.words).is_some();
        (resembles(&text, &self.text) || is_either)
            && self.area().contains(phrase.area.center())
            && is_same_height(phrase.area.height, self.at.0.height)
    }

    /// The look of its place in `scene`, by which one with no words is known.
    pub fn tones(&self, scene: &Scene) -> Option<Tones> {
        scene.thumbnail.tones(self.at.0)
    }

    fn is_due(&self, scene: &Scene) -> bool {
        (self.when.iter()).all(|it| it.looks.read(&scene.thumbnail, &it.at) == Some(true))
    }

    /// Where to press it, if it is on show and would respond.
    pub fn place(&self, scene: &Scene) -> Option<Rect> {
        if !self.text.is_empty() {
            return Some(self.find(scene)?.area);
        }
        let is_shown = is_among(self.tones(scene)?, &[self.paint], SAME_SURFACE);
        (is_shown && self.is_due(scene)).then_some(self.at.0)
    }

    /// Where its button is, if that now has the words of one that starts a game. One beside it may be there
    /// all the time, and would give up a hand that has yet to be paid.
    pub fn as_new_game(&self, scene: &Scene) -> Option<Rect> {
        let is_own = |it: &&Phrase| {
            it.area.gaps(self.at.0)[0] == 0
                && self.area().contains(it.area.center())
                && it.paint.gap(self.paint.into()) <= SAME_SURFACE
                && starts_game(&caption_text(it))
        };
        Some(scene.phrases.iter().find(is_own)?.area)
    }

    /// Its caption, if that is on show and would respond.
    pub fn find<'a>(&self, scene: &'a Scene) -> Option<&'a Phrase> {
        let is_live = |phrase: &&Phrase| {
            let gap = phrase.paint.gap(self.paint.into());
            self.names(phrase) && gap <= 2 * SAME_SURFACE && gap < phrase.paint.nearest(&self.idle)
        };
        let found = (scene.phrases.iter().filter(is_live)).filter(|_| self.is_due(scene));
        found.min_by_key(|it| it.area.distance(self.at.0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::vision::profile::Area;

    #[test]
    fn the_next_hands_button_starts_a_game_only_in_its_column_and_by_such_words() {
        let known = &Scene::of_lines(&[("Deal next hand", [100, 100])]).phrases[0];
        let prompt = Prompt {
            at: Area(known.area),
            paint: known.paint.into(),
            reach: 40,
            ..Prompt::default()
        };
        let starts = |text, at| prompt.as_new_game(&Scene::of_lines(&[(text, at)]));
        assert!(starts("Start fresh table", [90, 70]).is_some());
        assert_eq!(starts("New game", [205, 100]), None);
        assert_eq!(starts("Leave table", [90, 100]), None);
    }

    #[test]
    fn an_all_in_among_presets_is_no_action() {
        for (neighbour, count) in [("1/2 Pot", 0), ("Raise", 2)] {
            let scene = Scene::of_lines(&[(neighbour, [10, 10]), ("All-in", [90, 10])]);
            assert_eq!(captions(&scene).count(), count);
        }
    }

    #[test]
    fn a_caption_whose_letters_stand_apart_names_its_action() {
        for (text, action) in [
            ("FOL D", ActionKind::Fold),
            ("CHE CK", ActionKind::Check),
            ("RAlISE", ActionKind::Raise),
        ] {
            let scene = Scene::of_lines(&[(text, [5, 5])]);
            assert_eq!(captions(&scene).next().unwrap().actions, [action]);
        }
    }
}
