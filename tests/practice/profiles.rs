//! Writes the shipped profiles and templates from the table's own layout and art, and checks that
//! the committed ones are current. RAILBIRD_BLESS=1 rewrites them.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use image::{DynamicImage, GenericImage, GenericImageView, RgbImage};
use railbird::cards::{Card, Rank, Suit};
use railbird::unstable::game::{ActionKind, MAX_SEATS, Seat};
use railbird::unstable::practice::art::{Colour, Painter, Palette};
use railbird::unstable::practice::layout::{self, Slot};
use railbird::unstable::practice::{Cards, Face, Occupant, PreAction, Scene, Theme, WINDOW_TITLE};
use railbird::unstable::text::format_duration;
use railbird::unstable::vision::{ControlKind, Rect};

use crate::injector::MAX_LAG;

/// How many pixels a region may be off. Marks are cut this much smaller than their regions.
const SLACK: u32 = 2;

pub fn is_blessing() -> bool {
    std::env::var_os("RAILBIRD_BLESS").is_some()
}

/// Checks that the PNG at `path` shows `picture`, give or take another platform's rounding.
pub fn assert_current(path: &Path, picture: &RgbImage) {
    if is_blessing() {
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        let file = fs::File::create(path).unwrap();
        use image::codecs::png::{CompressionType, FilterType, PngEncoder};
        let best = PngEncoder::new_with_quality(file, CompressionType::Best, FilterType::NoFilter);
        return picture.write_with_encoder(best).unwrap();
    }
    let same = image::open(path)
        .map(DynamicImage::into_rgb8)
        .is_ok_and(|kept| {
            kept.dimensions() == picture.dimensions()
                && kept
                    .iter()
                    .zip(picture.iter())
                    .all(|(a, b)| a.abs_diff(*b) <= 2)
        });
    assert!(
        same,
        "{} is out of date; run with RAILBIRD_BLESS=1",
        path.display()
    );
}

fn area(r: Rect) -> String {
    format!("[{}, {}, {}, {}]", r.x, r.y, r.width, r.height)
}

fn colour([r, g, b]: Colour) -> String {
    format!("\"#{r:02X}{g:02X}{b:02X}\"")
}

fn list(items: impl IntoIterator<Item = String>) -> String {
    format!("[{}]", items.into_iter().collect::<Vec<_>>().join(", "))
}

fn text(at: Rect, font: &str, always: bool) -> String {
    let always = if always { ", always = true" } else { "" };
    format!(
        "{{ at = {}, font = \"{font}\", centred = true{always} }}",
        area(at)
    )
}

fn shrunk(r: Rect) -> Rect {
    let inner = Rect::new(r.x, r.y, r.width - 2 * SLACK, r.height - 2 * SLACK);
    inner.translated(SLACK as i32, SLACK as i32)
}

fn meaning(kind: ActionKind) -> String {
    kind.to_string().replace(' ', "_")
}

/// Cuts templates out of scenes that each show one thing.
struct Cutter {
    painter: Painter,
    templates: BTreeMap<String, RgbImage>,
}

impl Cutter {
    fn cut(&mut self, file: &str, r: Rect, arrange: impl FnOnce(&mut Scene)) {
        let mut scene = Scene::default();
        arrange(&mut scene);
        let crop = self
            .painter
            .paint(&scene)
            .view(r.x as u32, r.y as u32, r.width, r.height);
        self.templates
            .insert(format!("{file}.png"), crop.to_image());
    }

    /// Cuts a mark for `region`, and gives its line of the profile.
    fn mark(
        &mut self,
        means: &str,
        file: &str,
        region: Rect,
        arrange: impl FnOnce(&mut Scene),
    ) -> String {
        self.cut(file, shrunk(region), arrange);
        format!("    {{ means = \"{means}\", file = \"{file}.png\" }},\n")
    }

    fn deck(&mut self) {
        let slot = layout::board(0);
        let mut cut = |file: String, part: Rect, card| {
            self.cut(&file, part.translated(slot.x, slot.y), |scene| {
                scene.board.push(card)
            });
        };
        for rank in Rank::ALL {
            cut(
                format!("deck/rank_{rank}"),
                layout::CARD_RANK,
                Card::new(rank, Suit::Spades),
            );
        }
        for suit in Suit::ALL {
            cut(
                format!("deck/suit_{suit}"),
                layout::CARD_SUIT,
                Card::new(Rank::Ace, suit),
            );
        }
    }

    fn figures(&mut self, theme: Theme) {
        let sign = theme.money(Default::default()).replace(['0', ',', ' '], "");
        let signs = [
            ("currency", sign.chars().next().unwrap()),
            ("comma", ','),
            ("dot", '.'),
        ];
        let signs = signs.map(|(name, letter)| (name.to_owned(), letter));
        for (name, letter) in ('0'..='9')
            .map(|digit| (digit.to_string(), digit))
            .chain(signs)
        {
            let mask = Palette::of(theme).figures().mask(letter, 18);
            self.templates.insert(format!("figures/{name}.png"), mask);
        }
    }

    fn buttons(&mut self) -> String {
        use ActionKind::*;
        let slots = [
            Slot::Fold,
            Slot::Call,
            Slot::Call,
            Slot::Raise,
            Slot::Raise,
            Slot::AllIn,
        ];
        let actions = slots
            .into_iter()
            .zip([Fold, Check, Call, Bet, Raise, AllIn]);
        let mut live: Vec<_> = actions
            .map(|(slot, k)| (meaning(k), slot, ControlKind::Act(k)))
            .collect();
        live.push(("rebuy".to_owned(), Slot::AllIn, ControlKind::Rebuy));
        live.push(("leave".to_owned(), Slot::Leave, ControlKind::Leave));
        let mut lines = String::new();
        let mut add = |means: &str, name: &str, slot: Slot, face| {
            lines += &self.mark(means, &format!("buttons/{name}"), slot.caption(), |scene| {
                scene.buttons[slot as usize] = Some((face, None));
            });
        };
        for (means, slot, kind) in live {
            add(&means, &means, slot, Face::Live(kind));
        }
        for (ticked, suffix) in [(false, ""), (true, "_ticked")] {
            let face = |ahead| Face::Ahead(ahead, ticked);
            add(
                "nothing",
                &format!("check_fold{suffix}"),
                Slot::Fold,
                face(PreAction::CheckFold),
            );
            add(
                "nothing",
                &format!("call_any{suffix}"),
                Slot::Call,
                face(PreAction::CallAny),
            );
        }
        let sit = self.mark("sit", "buttons/sit", layout::place(Seat(0)).name, |scene| {
            scene.seats[0].occupant = Occupant::Offered;
        });
        lines + &sit
    }

    fn marks(&mut self) -> String {
        let place = layout::place(Seat(0));
        let back = self.mark("back", "back", place.cards, |s| {
            s.seats[0].cards = Cards::Down
        });
        let dealer = self.mark("dealer", "dealer", place.dealer, |s| {
            s.dealer = Some(Seat(0))
        });
        let hero = self.mark("hero", "hero", place.star, |s| {
            s.seats[0].occupant = Occupant::Hero
        });
        let actions = ActionKind::ALL.map(|kind| {
            let file = format!("actions/{}", meaning(kind));
            self.mark(&meaning(kind), &file, place.action, |s| {
                s.seats[0].action = Some(kind)
            })
        });
        let sets = [
            ("cards", back),
            ("dealer", dealer),
            ("hero", hero),
            ("actions", actions.concat()),
            ("buttons", self.buttons()),
        ];
        sets.map(|(set, lines)| format!("\n[marks.{set}]\npictures = [\n{lines}]\n"))
            .concat()
    }

    /// The bare table, and the same with the regions that may be blank on a plate or in the field.
    fn backdrops(&mut self) -> String {
        let bare = self.painter.paint(&Scene::default()).clone();
        let mut blanks = bare.clone();
        let mut copy = |r: Rect, occupant| {
            let mut scene = Scene {
                field: Some(Default::default()),
                ..Scene::default()
            };
            scene.seats.iter_mut().for_each(|s| s.occupant = occupant);
            let (x, y) = (r.x as u32, r.y as u32);
            let part = self.painter.paint(&scene).view(x, y, r.width, r.height);
            blanks.copy_from(&*part, x, y).unwrap();
        };
        copy(layout::FIELD_TEXT, Occupant::NoChair);
        for place in (0..MAX_SEATS as u8).map(Seat).map(layout::place) {
            copy(place.stack, Occupant::Offered);
            copy(place.star, Occupant::Opponent);
        }
        self.templates.insert("bare.png".to_owned(), bare);
        self.templates.insert("blanks.png".to_owned(), blanks);
        r#"[{ file = "bare.png" }, { file = "blanks.png" }]"#.to_owned()
    }

    fn anchor(&mut self, file: &str, at: Rect) -> String {
        self.cut(file, at, |_| {});
        format!(
            "\n[[anchors]]\nfile = \"{file}.png\"\nat = [{}, {}]\n",
            at.x, at.y
        )
    }
}

fn seat(seat: Seat) -> String {
    let place = layout::place(seat);
    format!(
        "\n[[seats]]\nhole = {}\ncards = {}\nstack = {}\nbet = {}\ndealer = {}\naction = {}\nhero = {}\nsit = {}\n",
        list(place.hole.map(area)),
        area(place.cards),
        text(place.stack, "money", false),
        text(place.bet, "money", false),
        area(place.dealer),
        area(place.action),
        area(place.star),
        area(place.name),
    )
}

fn button(slot: Slot) -> String {
    let shows = match slot {
        Slot::Fold => r#""fold""#,
        Slot::Call => r#""check", "call""#,
        Slot::Raise => r#""bet", "raise""#,
        Slot::AllIn => r#""all_in", "rebuy""#,
        Slot::Leave => r#""leave""#,
    };
    let amount = slot
        .amount()
        .map(|at| format!("amount = {}\n", text(at, "money", false)));
    let (at, caption, amount) = (
        area(slot.area()),
        area(slot.caption()),
        amount.unwrap_or_default(),
    );
    format!("\n[[buttons]]\nat = {at}\nshows = [{shows}]\ncaption = {caption}\n{amount}")
}

fn profile(theme: Theme, cutter: &mut Cutter) -> String {
    let palette = Palette::of(theme);
    cutter.deck();
    cutter.figures(theme);
    format!(
        r#"# The practice table's {theme} theme. tests/practice/profiles.rs writes this file and its templates.
version = 1
name = "{name}"
size = [{width}, {height}]
templates = "../templates/{name}"
decimals = {decimals}
slack = {SLACK}
backdrops = {backdrops}

[play]
practice = "{theme}"
window = "{WINDOW_TITLE}"
max_lag = "{max_lag}"
raise_to = {raise_to}
{logo}{heading}
[table]
board = {board}
pot = {pot}
small_blind = {small_blind}
big_blind = {big_blind}
hand_number = {hand_number}
{seats}{buttons}
[amount_field]
at = {field}
amount = {typed}

[fonts]
money = {{ glyphs = "figures", ink = [{ink}], currency = true }}
plain = {{ glyphs = "figures", ink = [{ink}] }}

[[decks]]
name = "{theme}"
rank = {rank}
suit = {suit}
glyphs = "deck"
faded = []
{marks}"#,
        name = theme.profile_name(),
        width = layout::WINDOW.width,
        height = layout::WINDOW.height,
        decimals = theme.decimals(),
        backdrops = cutter.backdrops(),
        max_lag = format_duration(MAX_LAG),
        raise_to = theme.raises_to(),
        logo = cutter.anchor("logo", layout::LOGO),
        heading = cutter.anchor("heading", layout::HEADING),
        board = list((0..5).map(layout::board).map(area)),
        pot = text(layout::POT, "money", false),
        small_blind = text(layout::BLINDS[0], "money", true),
        big_blind = text(layout::BLINDS[1], "money", true),
        hand_number = text(layout::HAND_NUMBER, "plain", true),
        seats = (0..MAX_SEATS as u8).map(Seat).map(seat).collect::<String>(),
        buttons = Slot::ALL.map(button).concat(),
        field = area(layout::FIELD),
        typed = text(layout::FIELD_TEXT, "plain", false),
        ink = colour(palette.ink),
        rank = area(layout::CARD_RANK),
        suit = area(layout::CARD_SUIT),
        marks = cutter.marks(),
    )
}

#[test]
fn the_shipped_profiles_and_templates_are_current() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    for theme in Theme::ALL {
        let (painter, templates) = (Painter::new(theme), BTreeMap::new());
        let mut cutter = Cutter { painter, templates };
        let (profile, name) = (profile(theme, &mut cutter), theme.profile_name());
        let path = root.join(format!("calibration/{name}.toml"));
        if is_blessing() {
            fs::write(&path, &profile).unwrap();
        }
        let kept = fs::read_to_string(&path).unwrap();
        assert!(
            kept.lines().eq(profile.lines()),
            "{name}.toml is out of date; run with RAILBIRD_BLESS=1"
        );
        for (file, picture) in &cutter.templates {
            assert_current(&root.join("templates").join(name).join(file), picture);
        }
    }
}
