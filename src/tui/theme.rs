//! Colours that stay legible whatever the terminal's background and depth.
//!
//! The background is never known, so text uses the terminal's own colours or a mid-tone that
//! contrasts with both black and white, and whatever paints a background also sets its foreground.

use ratatui::style::{Color, Modifier, Style};
use ratatui::text::Span;

use crate::cards::Suit;

/// How many colours the terminal shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Theme {
    /// 24-bit colour.
    True,
    /// The xterm palette of 256.
    Indexed,
    /// The sixteen named colours.
    Ansi,
    /// None: emphasis comes from bold, underline and reverse.
    Mono,
}

/// A colour, with its stand-in among the sixteen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Colour([u8; 3], Color);

impl Colour {
    pub const ACCENT: Self = Self([44, 134, 214], Color::LightBlue);
    pub const GOOD: Self = Self([38, 152, 74], Color::Green);
    pub const BAD: Self = Self([226, 68, 68], Color::Red);
    pub const WARN: Self = Self([184, 122, 0], Color::Magenta);
    // Bright black is the background itself in some palettes.
    pub const MUTED: Self = Self([125, 130, 140], Color::Reset);
    pub const LINE: Self = Self([112, 118, 130], Color::DarkGray);
    pub const WHITE: Self = Self([250, 250, 246], Color::White);
    pub const BLACK: Self = Self([20, 22, 26], Color::Black);
    pub const FELT: Self = Self([14, 98, 62], Color::Green);
    pub const SLOT: Self = Self([8, 76, 46], Color::Green);
    pub const RAIL: Self = Self([104, 68, 42], Color::Yellow);
    pub const PLATE: Self = Self([46, 51, 62], Color::Black);
    pub const GOLD: Self = Self([250, 204, 72], Color::LightYellow);
    pub const BACK: Self = Self([46, 84, 160], Color::Blue);
    pub const PAINT: Self = Self([110, 204, 140], Color::LightGreen);
    pub const PARTIAL: Self = Self([236, 214, 130], Color::LightYellow);
    pub const FOLD: Self = Self([126, 178, 240], Color::LightBlue);

    /// The colour of one of `count` sizes of bet, smallest first; always light enough for black text.
    pub fn size(index: usize, count: usize) -> Self {
        const COLOURS: [Colour; 5] = [
            Colour([250, 214, 120], Color::LightYellow),
            Colour([248, 166, 92], Color::Yellow),
            Colour([238, 110, 100], Color::LightRed),
            Colour([236, 130, 190], Color::LightMagenta),
            Colour([180, 140, 236], Color::Magenta),
        ];
        let chosen: &[usize] = match count {
            1 => &[2],
            2 => &[1, 2],
            3 => &[0, 2, 3],
            _ => &[0, 1, 2, 3, 4],
        };
        COLOURS[chosen[index % chosen.len()]]
    }

    /// The colour that stands for a player in bars and charts.
    pub fn player(index: usize) -> Self {
        const COLOURS: [Colour; 5] = [
            Colour::ACCENT,
            Colour([208, 104, 28], Color::Red),
            Colour([160, 100, 220], Color::Magenta),
            Colour([16, 148, 144], Color::Cyan),
            Colour([214, 78, 150], Color::Green),
        ];
        COLOURS[index % COLOURS.len()]
    }

    /// The four-colour deck, as printed on a white card.
    pub fn suit(suit: Suit) -> Self {
        match suit {
            Suit::Clubs => Self([16, 138, 54], Color::Green),
            Suit::Diamonds => Self([36, 112, 232], Color::LightBlue),
            Suit::Hearts => Self([220, 44, 52], Color::Red),
            Suit::Spades => Self::BLACK,
        }
    }

    /// Red through amber to green as `share` goes from 0 to 1; always light enough for black text.
    fn heat(share: f64) -> Self {
        const STOPS: [[f64; 3]; 5] = [
            [226., 86., 80.],
            [240., 150., 84.],
            [238., 214., 112.],
            [146., 204., 108.],
            [52., 172., 104.],
        ];
        const NAMED: [Color; 5] = [
            Color::LightRed,
            Color::Yellow,
            Color::LightYellow,
            Color::LightGreen,
            Color::Green,
        ];
        let at = share.clamp(0., 1.) * 4.;
        let low = (at as usize).min(3);
        let blend = |channel: usize| {
            let (from, to) = (STOPS[low][channel], STOPS[low + 1][channel]);
            (from + (to - from) * (at - low as f64)) as u8
        };
        Self([0, 1, 2].map(blend), NAMED[at.round() as usize])
    }
}

impl Theme {
    /// The theme that the environment asks for; `variable` looks one up.
    pub fn detect(variable: impl Fn(&str) -> Option<String>) -> Self {
        let value = |name| variable(name).unwrap_or_default();
        let term = value("TERM");
        if !value("NO_COLOR").is_empty() || term == "dumb" || term.starts_with("vt") {
            Self::Mono
        } else if matches!(value("COLORTERM").as_str(), "truecolor" | "24bit")
            || term.ends_with("-direct")
            || !value("WT_SESSION").is_empty()
        {
            Self::True
        } else if term.contains("256color") {
            Self::Indexed
        } else {
            Self::Ansi
        }
    }

    fn nearest(self, Colour(rgb, named): Colour) -> Color {
        match self {
            Self::True => Color::Rgb(rgb[0], rgb[1], rgb[2]),
            Self::Indexed => Color::Indexed(nearest_indexed(rgb)),
            Self::Ansi => named,
            Self::Mono => Color::Reset,
        }
    }

    /// Text in `colour` on whatever lies beneath.
    pub(super) fn fg(self, colour: Colour) -> Style {
        Style::new().fg(self.nearest(colour))
    }

    /// Text on a painted background; reversed where there is no colour.
    pub(super) fn on(self, colour: Colour, ground: Colour) -> Style {
        match self {
            Self::Mono => Style::new().add_modifier(Modifier::REVERSED),
            _ => self.fg(colour).bg(self.nearest(ground)),
        }
    }

    /// Like [`Self::on`], for a background that is only decoration and may be left out.
    pub(super) fn over(self, colour: Colour, ground: Colour) -> Style {
        self.fg(colour).bg(self.nearest(ground))
    }

    pub(super) fn muted(self) -> Style {
        self.fg(Colour::MUTED)
    }

    pub(super) fn tint(self, colour: Colour, text: impl ToString) -> Span<'static> {
        Span::styled(text.to_string(), self.fg(colour))
    }

    /// `text` that matters less.
    pub(super) fn dim(self, text: impl ToString) -> Span<'static> {
        self.tint(Colour::MUTED, text)
    }

    /// A key's name, or anything else that should catch the eye.
    pub(super) fn accent(self) -> Style {
        self.fg(Colour::ACCENT).bold()
    }

    /// The item under the cursor.
    pub(super) fn selected(self) -> Style {
        self.on(Colour::WHITE, Colour([30, 104, 184], Color::Blue))
            .bold()
    }

    /// A cell of a heat map. Without colour, the upper half of the scale is reversed.
    pub(super) fn heat(self, share: f64) -> Style {
        match self {
            Self::Mono if share < 0.5 => Style::new(),
            _ => self.on(Colour::BLACK, Colour::heat(share)),
        }
    }

    /// A card's name on the terminal's own background, where black might not show.
    pub(super) fn suit(self, suit: Suit) -> Style {
        match suit {
            Suit::Spades => Style::new().fg(Color::Reset).bold(),
            _ => self.fg(Colour::suit(suit)).bold(),
        }
    }
}

/// The nearest entry in the xterm palette's colour cube or its grey ramp.
pub(super) fn nearest_indexed(rgb: [u8; 3]) -> u8 {
    const LEVELS: [u8; 6] = [0, 95, 135, 175, 215, 255];
    let [low, high] = [Ord::min, Ord::max].map(|pick| rgb.into_iter().fold(rgb[0], pick));
    if high - low < 24 && high < 240 {
        return 232 + (low.midpoint(high).saturating_sub(3) / 10).min(23);
    }
    let [r, g, b] = rgb.map(|value| {
        (0..6u8)
            .min_by_key(|&step| LEVELS[usize::from(step)].abs_diff(value))
            .unwrap_or(0)
    });
    16 + 36 * r + 6 * g + b
}

#[cfg(test)]
mod tests {
    use super::*;

    /// WCAG's contrast ratio.
    fn contrast(a: [u8; 3], b: [u8; 3]) -> f64 {
        let [a, b] = [a, b].map(|rgb| {
            let [r, g, b] = rgb.map(|c| ((f64::from(c) / 255. + 0.055) / 1.055).powf(2.4));
            0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05
        });
        a.max(b) / a.min(b)
    }

    #[test]
    fn text_contrasts_with_dark_and_light_backgrounds() {
        let suits = [Suit::Clubs, Suit::Diamonds, Suit::Hearts].map(Colour::suit);
        let colours = [
            Colour::ACCENT,
            Colour::GOOD,
            Colour::BAD,
            Colour::WARN,
            Colour::MUTED,
        ];
        for colour in colours
            .into_iter()
            .chain(suits)
            .chain((0..5).map(Colour::player))
        {
            for ground in [[0; 3], [30; 3], [255; 3]] {
                assert!(contrast(colour.0, ground) > 3.4, "{colour:?} on {ground:?}");
            }
        }
        for step in 0..=20 {
            assert!(contrast(Colour::BLACK.0, Colour::heat(f64::from(step) / 20.).0) > 4.5);
        }
    }
}
