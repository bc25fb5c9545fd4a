//! The card reader, on decks that other people have drawn and that it was not trained on.

use std::process::Command;

use image::{DynamicImage, Rgba, RgbaImage, imageops};
use itertools::iproduct;
use railbird::cards::Card;
use railbird::unstable::vision::Rect;
use railbird::unstable::vision::recognise::{Face, read_card};

/// Those of GNOME's decks whose ranks are written as in English.
const DECKS: &str = "anglo anglo_bitmap anglo_modern anglo_modern_4_color anglo_poker atlasnye bellot \
    gnomangelo neoclassical neoclassical_4_color ornamental plastic simplistic tango tango_nuevo tigullio";
const CARD_HEIGHT: u32 = 110;

/// A deck's sheet, which has a row for each suit and one for the backs.
fn sheet(deck: &str) -> RgbaImage {
    let output = Command::new("rsvg-convert")
        .args(["--height", &(5 * CARD_HEIGHT).to_string()])
        .arg(format!("/usr/share/aisleriot/cards/{deck}.svgz"))
        .output()
        .unwrap();
    assert!(output.status.success(), "{output:?}");
    image::load_from_memory(&output.stdout).unwrap().to_rgba8()
}

/// What is read of one card of `sheet`, laid on felt.
fn read(sheet: &RgbaImage, column: usize, row: usize) -> Option<Card> {
    let [left, right] = [0, 1].map(|next| (sheet.width() * (column as u32 + next) + 6) / 13);
    let area = Rect::new(20, 20, right - left, CARD_HEIGHT);
    let top = row as u32 * CARD_HEIGHT;
    let card = imageops::crop_imm(sheet, left, top, area.width, area.height);
    let felt = Rgba([20, 100, 50, 255]);
    let mut table = RgbaImage::from_pixel(area.width + 40, area.height + 40, felt);
    imageops::overlay(&mut table, &*card, 20, 20);
    match read_card(&DynamicImage::from(table).to_rgb8(), area)? {
        (Face::Up(card), _) => Some(card),
        _ => None,
    }
}

#[test]
#[ignore = "needs Debian's gnome-cards-data and librsvg2-bin"]
fn cards_of_strange_decks_are_seldom_refused_or_misread() {
    let (mut refused, mut misread) = (Vec::new(), Vec::new());
    for deck in DECKS.split(' ') {
        let sheet = sheet(deck);
        let ranks = "A23456789TJQK".chars().enumerate();
        for ((column, rank), (row, suit)) in iproduct!(ranks, "cdhs".chars().enumerate()) {
            let card: Card = format!("{rank}{suit}").parse().unwrap();
            match read(&sheet, column, row) {
                None => refused.push(format!("{deck}: {card}")),
                Some(other) if other != card => misread.push(format!("{deck}: {card} as {other}")),
                Some(_) => {}
            }
        }
    }
    println!(
        "misread: {misread:?}\n{} refused: {refused:?}",
        refused.len()
    );
    assert!(misread.is_empty() && refused.len() <= 4);
}
