//! A tour of the practice table that shows everything that calibration needs a frame of.

use std::collections::HashSet;
use std::time::Duration;

use image::RgbImage;

use super::art::Painter;
use super::client::Client;
use super::layout::Slot;
use super::options::Options;
use super::scene::{Cards, Face, Occupant, Scene};
use crate::cards::{Rank, Suit};
use crate::desktop::Key;
use crate::game::{ActionKind, Chips, Seat};
use crate::vision::ControlKind;

/// Something that calibration needs a frame of.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
enum Feature {
    Control(ControlKind),
    Board(usize),
    NoHoleCards,
    Dealer(Seat),
    Bet(usize),
    Rank(Rank),
    Suit(Suit),
    /// In the pot or the hero's stack, which a user labels.
    Digit(char),
}

impl Feature {
    /// Those that a short run may well miss.
    fn needed() -> Vec<Feature> {
        let buttons = [ActionKind::Check, ActionKind::Bet, ActionKind::Raise];
        let mut features = vec![Feature::Board(5)];
        features.extend(buttons.map(ControlKind::Act).map(Feature::Control));
        features.extend(Rank::ALL.map(Feature::Rank));
        features.extend(Suit::ALL.map(Feature::Suit));
        features.extend(('0'..='9').map(Feature::Digit));
        features
    }

    fn shown(scene: &Scene) -> Vec<Feature> {
        let mut features = vec![Feature::Board(scene.board.len())];
        features.extend(scene.dealer.map(Feature::Dealer));
        features.extend(controls(scene).map(Feature::Control));
        for (at, seat) in scene.seats.iter().enumerate() {
            features.extend((seat.bet > Chips::ZERO).then_some(Feature::Bet(at)));
        }
        let hero = scene.seats.iter().find(|it| it.occupant == Occupant::Hero);
        let mut cards = scene.board.to_vec();
        match hero.map(|hero| hero.cards) {
            Some(Cards::Up(hole)) => cards.extend(hole),
            _ => features.push(Feature::NoHoleCards),
        }
        for card in cards {
            features.extend([Feature::Rank(card.rank()), Feature::Suit(card.suit())]);
        }
        for amount in [Some(scene.pot), hero.map(|hero| hero.stack)] {
            if let Some(Chips(chips @ 1..)) = amount {
                features.extend(chips.to_string().chars().map(Feature::Digit));
            }
        }
        features
    }
}

fn controls(scene: &Scene) -> impl Iterator<Item = ControlKind> {
    scene.targets().filter_map(|(face, _)| match face {
        Face::Live(kind) => Some(kind),
        Face::Ahead(..) => None,
    })
}

/// Plays the practice table as a person would who wants to see everything once, and gives `keep`
/// each frame with what it truly shows: `turns` turns, some waits, whatever is new, and at last a
/// lost stack.
pub fn tour(
    options: Options,
    turns: usize,
    mut keep: impl FnMut(&RgbImage, &Scene) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let (theme, mut dice) = (options.theme, fastrand::Rng::with_seed(options.seed));
    let pace = Duration::from_millis(500);
    let mut client = Client::new(&Options { pace, ..options })?;
    let mut painter = Painter::new(theme);
    let press = |client: &mut Client, kind| client.click(Some(Face::Live(kind)));
    let (mut taken, mut seen) = (0, HashSet::new());
    loop {
        let scene = client.scene.clone();
        let act = |kind| controls(&scene).find(|&it| it == ControlKind::Act(kind));
        let passive = act(ActionKind::Check).or(act(ActionKind::Call));
        let chore =
            controls(&scene).find(|it| matches!(it, ControlKind::Sit(_) | ControlKind::Rebuy));
        let waiting = dice.u8(..24) == 0;

        let known = seen.len();
        seen.extend(Feature::shown(&scene));
        let is_new = seen.len() > known;
        let toured = taken >= turns && Feature::needed().iter().all(|it| seen.contains(it));
        if is_new || taken < turns && (passive.is_some() || waiting) {
            keep(painter.paint(&scene), &scene)?;
        }

        if let Some(chore) = chore {
            if chore == ControlKind::Rebuy && toured {
                return Ok(());
            }
            press(&mut client, chore);
        } else if let Some(passive) = passive {
            taken += 1;
            let button = match scene.buttons[Slot::Raise as usize] {
                _ if toured => act(ActionKind::AllIn),
                // An odd amount now and then brings every digit onto the table.
                Some((Face::Live(raise), Some(least))) if dice.u8(..5) == 0 => {
                    press(&mut client, ControlKind::Amount);
                    client.press(Key::SelectAll);
                    let amount = theme.spell(least + Chips(dice.u64(1..10)));
                    amount.chars().for_each(|c| client.press(Key::Char(c)));
                    Some(raise)
                }
                _ => act(ActionKind::Fold).filter(|_| dice.u8(..6) == 0),
            };
            press(&mut client, button.unwrap_or(passive));
        }
        client.wait_for_change(Duration::from_secs(1));
    }
}
