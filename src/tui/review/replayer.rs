//! One hand, step by step.

use ratatui::style::Stylize;
use ratatui::text::Span;

use crate::game::{Event, Hand, MAX_SEATS, Next};
use crate::history::stats::pot_shares;
use crate::report::stats::name;
use crate::report::{Cells, fill};
use crate::study::review::{Grade, HeroHand, Step, worst_of};
use crate::tui::canvas::{BOLD, Canvas, FILL, PLAIN, length};
use crate::tui::commands::{ABOVE, CLICK, Input, direction};
use crate::tui::screen::Reply;
use crate::tui::theme::{Colour, Theme};
use crate::tui::widgets::cards;
use crate::tui::widgets::cursor::Cursor;
use crate::tui::widgets::hand::{self, mark};

pub struct Replayer {
    /// Its place among the hands under review.
    pub index: usize,
    played: HeroHand,
    steps: Vec<Step>,
    cursor: Cursor,
    /// Whether the step is to be the worst decision, once the grades are there.
    seeks_worst: bool,
    /// At this step, in percent, if every hand that is still in is known.
    equities: [Option<f64>; MAX_SEATS],
}

impl Replayer {
    /// Opens the hand at the hero's `turn`, or else at the worst decision.
    pub fn new(index: usize, played: HeroHand, turn: Option<usize>) -> Replayer {
        let mut replayer = Replayer {
            index,
            steps: played.steps(),
            played,
            cursor: Cursor::default(),
            seeks_worst: false,
            equities: [None; MAX_SEATS],
        };
        replayer.go_to_turn(turn.unwrap_or(0));
        replayer.seeks_worst = turn.is_none();
        replayer
    }

    pub fn commands(&mut self, input: &mut Input) -> Reply {
        let at = self.cursor.at;
        commands! { input;
            "←→ | hl" as key, "step", "step through the hand; go to its start or its end"
                => self.go_to(at.saturating_add_signed(direction(key).0 as isize)),
            "Home", "", ABOVE => self.go_to(0),
            "End", "", ABOVE => self.go_to(usize::MAX),
            "Space", "", "" => self.go_to(at + 1),
            CLICK as place, "", "" => self.cursor.under(place).map(|step| self.go_to(step)),
            "n | Tab", "next decision", "the next decision, or the one before"
                => self.step_decision(true),
            "N | Shift-Tab", "", ABOVE => self.step_decision(false),
        }
    }

    fn go_to(&mut self, step: usize) {
        (self.cursor.at, self.seeks_worst) = (step.min(self.steps.len() - 1), false);
        let hand = &self.steps[self.cursor.at].hand;
        let live = Some(hand.live()).filter(|live| live.len() > 1 && hand.next() != Next::Over);
        let shares = live.and_then(|live| pot_shares(hand, live, live, hand.board()));
        self.equities = [None; MAX_SEATS];
        for seat in hand.live().iter() {
            self.equities[seat.index()] = shares.map(|shares| 100.0 * shares[seat.index()]);
        }
    }

    fn go_to_turn(&mut self, turn: usize) {
        let step = self.steps.iter().position(|step| step.turn == Some(turn));
        self.go_to(step.unwrap_or(0));
    }

    /// Goes to the hero's next decision or the one before, round the ends.
    fn step_decision(&mut self, forward: bool) {
        let (at, count) = (self.cursor.at, self.steps.len());
        let others = (1..=count).map(|far| at + if forward { far } else { count - far });
        let next = (others.map(|step| step % count)).find(|&step| self.steps[step].turn.is_some());
        self.go_to(next.unwrap_or(at));
    }

    pub fn take_grades(&mut self, grades: &[Grade]) {
        if let Some(worst) = worst_of(grades).filter(|_| self.seeks_worst) {
            self.go_to_turn(worst.turn);
        }
    }

    /// The hero's decision at this step, or else the last one before it, or else the first.
    pub fn decision(&self) -> Option<&Hand> {
        let (earlier, later) = self.steps.split_at(self.cursor.at + 1);
        let mut steps = earlier.iter().rev().chain(later);
        Some(&steps.find(|step| step.turn.is_some())?.hand)
    }

    pub fn draw(&mut self, canvas: Canvas, grades: Option<&[Grade]>) {
        let (theme, played, step) = (canvas.theme, &self.played, &self.steps[self.cursor.at]);
        let grade_at = |step: &Step| step.grade(grades?);
        let side = match canvas.width() {
            ..76 => 0,
            width => (width / 4).clamp(24, 40),
        };
        let [upper, _] = canvas.rows([FILL, length((canvas.height() * 2 / 5).clamp(8, 12))]);
        let [table, actions] = upper.columns([FILL, length(side)]);

        let (number, name) = (played.number(), name(played.player()));
        let title = format!("Hand {number} · {name} · {:+.1} bb", played.net());
        let felt = hand::felt(&step.hand, played.hero, step.hand.live(), self.equities);
        felt.draw(table.boxed(&title));
        let row = |at: usize| line(&self.steps[at], theme, grade_at(&self.steps[at]));
        (self.cursor).scroll(actions.boxed("Actions"), [fill("")], self.steps.len(), row);

        // This box shares a border with those above it.
        let pane = canvas.below(upper.height() - 1).boxed("");
        let Some(grade) = grade_at(step) else {
            return pane.notice(match (step.turn, grades) {
                (Some(_), None) => "Grading…",
                (Some(_), Some(_)) => "This decision has no grade.",
                (None, _) => "n goes to the next decision.",
            });
        };
        let [figures, words] = pane.columns([length((pane.width() / 2).clamp(28, 44)), FILL]);
        hand::grade(figures, grade);
        let mut words = words.indent(3).paragraph(&grade.advice.reason);
        let mut thoughts = played.history.thoughts.iter();
        if let Some(thought) =
            thoughts.find(|it| it.turn == grade.turn && it.reason != grade.advice.reason)
        {
            words = words.paragraph(format!("The bot: {}", thought.reason));
        }
        words.paragraph(theme.dim(format!("{}.", grade.advice.basis)));
    }
}

fn line(step: &Step, theme: Theme, grade: Option<&Grade>) -> Cells {
    let (hand, style) = (&step.hand, if step.turn.is_some() { BOLD } else { PLAIN });
    let what = match (step.played, &step.event) {
        (Some(it), _) => {
            Span::styled(format!("{} {it}", hand.setup().seat_name(it.seat)), style).into()
        }
        (_, Some(Event::Dealt(board))) => {
            let cards = board[hand.board().len()..].iter().copied();
            spans!["deal ", cards::inline(theme, cards)]
        }
        _ if hand.next() == Next::Over => "the end".into(),
        _ => "no more was seen".into(),
    };
    let (sign, colour) = grade.map_or((" ", Colour::MUTED), |grade| mark(grade.judgement));
    vec![spans![theme.tint(colour, sign).bold(), " ", what]]
}
