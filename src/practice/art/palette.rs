//! Each theme's colours and typeface.

use super::canvas::{Colour, WHITE, rgb};
use super::lettering::Lettering;
use crate::cards::Suit;
use crate::game::ActionKind;
use crate::practice::theme::Theme;

#[derive(Debug, Clone, Copy)]
pub struct Palette {
    pub floor: Colour,
    pub bar: Colour,
    pub felt: Colour,
    pub rail: Colour,
    /// The seats' plates, the pot's, and the amount field.
    pub plate: Colour,
    /// Every amount, and most other text.
    pub ink: Colour,
    pub faint_ink: Colour,
    pub accent: Colour,
    pub card_back: Colour,
    /// The buttons: fold; check or call; bet or raise; all in.
    pub actions: [Colour; 4],
    /// The paper and the ink of a card, by [`Suit::index`].
    suits: [(Colour, Colour); 4],
    face: fn() -> &'static [u8],
}

impl Palette {
    pub const fn of(theme: Theme) -> Palette {
        let black = (rgb(0xFBFAF5), rgb(0x1A1C22));
        let red = (rgb(0xFBFAF5), rgb(0xC9202C));
        match theme {
            Theme::Classic => Palette {
                floor: rgb(0x20262E),
                bar: rgb(0x12161B),
                felt: rgb(0x1B6B45),
                rail: rgb(0x5B3620),
                plate: rgb(0x0C0F13),
                ink: WHITE,
                faint_ink: rgb(0x9BA7B4),
                accent: rgb(0xF0BE4A),
                card_back: rgb(0xA32632),
                actions: [rgb(0xA8323A), rgb(0x25744A), rgb(0x2560A8), rgb(0x9A5A12)],
                suits: [black, red, red, black],
                face: dejavu::sans::bold,
            },
            Theme::Midnight => Palette {
                floor: rgb(0x17132B),
                bar: rgb(0x2A2250),
                felt: rgb(0x1C3F78),
                rail: rgb(0x33364A),
                plate: rgb(0x090716),
                ink: rgb(0xFFF0B8),
                faint_ink: rgb(0xA79FD6),
                accent: rgb(0x4FE0E8),
                card_back: rgb(0x6C3FC4),
                actions: [rgb(0x8F2A5E), rgb(0x136C74), rgb(0x5A3CB8), rgb(0x96481C)],
                suits: [
                    (rgb(0x1F8A3C), WHITE),
                    (rgb(0x2474E0), WHITE),
                    (rgb(0xD02C38), WHITE),
                    (rgb(0x3C3F48), WHITE),
                ],
                face: dejavu::serif::bold,
            },
        }
    }

    /// The lettering of every number that has to be read.
    pub fn figures(&self) -> Lettering {
        self.lettering(15.0)
    }

    pub(super) fn lettering(&self, size: f32) -> Lettering {
        Lettering::new((self.face)(), size)
    }

    pub(super) fn suit(&self, suit: Suit) -> (Colour, Colour) {
        self.suits[suit.index()]
    }

    pub(super) fn action(&self, kind: ActionKind) -> Colour {
        self.actions[match kind {
            ActionKind::Fold => 0,
            ActionKind::Check | ActionKind::Call => 1,
            ActionKind::Bet | ActionKind::Raise => 2,
            ActionKind::AllIn => 3,
        }]
    }
}
