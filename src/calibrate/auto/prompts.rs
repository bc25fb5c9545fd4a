//! Finds the buttons that start the next hand or game.

use itertools::Itertools;

use super::evidence::{Click, Frame};
use super::indicators;
use super::moves::{Play, phrase_at};
use super::tracks::{best, score};
use crate::vision::Rect;
use crate::vision::profile::Area;
use crate::vision::profile::seek::{Prompt, Tones};
use crate::vision::seek::buttons::{PROMPT_REACH, caption_text};
use crate::vision::seek::colours::{SAME_STATE, SAME_SURFACE, is_among, remember};
use crate::vision::seek::words::{Phrase, resembles};
use crate::vision::stats::median;

/// What such buttons say, without spaces. These are believed with no click on them.
const USUAL: [&str; 19] = [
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
    "goon",
    "playagain",
    "dealagain",
    "rematch",
    "newgame",
    "startgame",
    "start",
];
/// A button with no words is known by so many pixels on each side of where it was pressed.
const LOOK_REACH: i32 = 12;

/// The button whose caption is `phrase`, which may be `reach` pixels further up or down.
pub fn prompt(phrase: &Phrase, reach: u16) -> Prompt {
    Prompt {
        at: Area(phrase.area),
        text: caption_text(phrase),
        paint: phrase.paint.into(),
        reach,
        ..Prompt::default()
    }
}

/// `pressed` as it was before the pointer came over it, in the frames up to the one at `frame`.
pub fn before_hover<'a>(frames: &'a [Frame], frame: usize, pressed: &Phrase) -> Vec<&'a Phrase> {
    let same = |frame: &'a Frame| {
        let mut phrases = frame.scene.phrases.iter();
        phrases.find(|it| it.words == pressed.words && it.area.distance(pressed.area) == 0)
    };
    frames[..=frame]
        .iter()
        .rev()
        .take(2)
        .map_while(same)
        .collect()
}

/// The buttons that the user pressed for the next hand, and those with a usual caption that no turn shows.
pub fn learn(frames: &[Frame], play: &Play) -> Vec<Prompt> {
    let turns = frames.iter().filter(|it| it.is_turn()).collect_vec();
    let pressed = play.deals.iter().flat_map(|&click| {
        let phrase = phrase_at(frames, click).filter(|it| !it.words.is_empty());
        phrase.map_or(Vec::new(), |it| before_hover(frames, click.frame, it))
    });
    let is_usual = |it: &&Phrase| {
        USUAL
            .iter()
            .any(|usual| resembles(&caption_text(it), usual))
    };
    // A user who never pressed one did not need to.
    let unproved = frames
        .iter()
        .filter(|it| !it.is_turn() && play.moves.is_empty());
    let usual = unproved.flat_map(|it| &it.scene.phrases).filter(is_usual);
    let mut prompts: Vec<Prompt> = Vec::new();
    for phrase in pressed.chain(usual) {
        let mut new = prompt(phrase, PROMPT_REACH);
        let is_known = |it: &Prompt| {
            (it.text == new.text && it.area().contains(phrase.area.center()))
                && phrase.paint.gap(it.paint.into()) <= SAME_STATE
        };
        if prompts.iter().any(is_known) {
            continue;
        }
        let in_play = turns
            .iter()
            .flat_map(|it| &it.scene.phrases)
            .filter(|it| new.names(it));
        let (lit, dim): (Vec<&Phrase>, _) =
            in_play.partition(|it| it.paint.gap(phrase.paint) <= SAME_STATE);
        remember(&mut new.idle, dim.iter().map(|it| it.paint.into()));
        if 4 * lit.len() > turns.len() {
            // It is lit in mid-hand too, so something else must say when the hand is over.
            let ends = play.deals.iter().map(|it| &frames[it.frame]).collect_vec();
            let later = |it: &&Frame| {
                turns
                    .iter()
                    .any(|turn| turn.hand == it.hand && turn.file >= it.file)
            };
            let open = frames
                .iter()
                .filter(|it| it.facts.turn.is_some())
                .filter(later);
            new.when = indicators::find(&ends, &open.collect_vec(), phrase.area);
            if new.when.is_empty() {
                continue;
            }
        }
        prompts.push(new);
    }
    prompts.extend(by_look(frames, play, &prompts));
    prompts
}

/// The button for the next hand, if none that is `known` by its words explains the user's clicks.
fn by_look(frames: &[Frame], play: &Play, known: &[Prompt]) -> Option<Prompt> {
    let is_explained = |click: &&Click| {
        let scene = &frames[click.frame].scene;
        known.iter().any(|it| it.place(scene).is_some())
    };
    let clicks = (play.deals.iter().filter(|it| !is_explained(it))).collect_vec();
    let ends = clicks.iter().map(|it| &frames[it.frame]).collect_vec();
    let x = median(clicks.iter().map(|it| it.at.x))?;
    let y = median(clicks.iter().map(|it| it.at.y))?;
    let mut prompt = Prompt {
        at: Area(Rect::new(x, y, 0, 0).grown(LOOK_REACH, LOOK_REACH)),
        ..Prompt::default()
    };
    let looks = ends.iter().filter_map(|it| prompt.tones(&it.scene));
    let looks = looks.collect_vec();
    let alike = |look: &Tones| {
        looks
            .iter()
            .filter(|it| is_among(**it, &[*look], SAME_SURFACE))
            .count() as i64
    };
    prompt.paint = best(looks.iter().copied(), alike)?;
    let turns = frames.iter().filter(|it| it.is_turn()).collect_vec();
    prompt.when = indicators::find(&ends, &turns, prompt.at.0);
    let shows =
        |frames: &[&Frame]| score(frames.iter().map(|it| prompt.place(&it.scene).is_some()));
    let ([found, missed], [in_play, _]) = (shows(&ends), shows(&turns));
    (!prompt.when.is_empty() && found > missed && in_play == 0).then_some(prompt)
}
