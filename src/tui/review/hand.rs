//! One hand, step by step.

use crate::game::{Event, Hand, MAX_SEATS, Next};
use crate::history::stats::{pot_shares, tables};
use crate::study::review::{Grade, Played, Taken, worst_of};
use crate::tui::canvas::{BOLD, Canvas, PLAIN};
use crate::tui::screen::Targets;
use crate::tui::widgets::hand::{self, mark, position};
use crate::tui::widgets::{cards, window};

/// The hand as it stood before an event, or at its end.
struct Step {
    hand: Hand,
    event: Option<Event>,
    /// Which of the hero's turns it is, if it is one.
    turn: Option<usize>,
}

pub struct Walk {
    /// Its place among the hands under review.
    pub index: usize,
    played: Played,
    steps: Vec<Step>,
    at: usize,
    /// Whether the step is to be the worst decision, once the grades are there.
    seeks_worst: bool,
    /// At this step, in percent, if every hand that is still in is known.
    equities: [Option<f64>; MAX_SEATS],
}

impl Walk {
    /// Opens the hand at the hero's `turn`, or else at the worst decision.
    pub fn new(index: usize, played: Played, turn: Option<usize>) -> Walk {
        let (end, mut turns) = (&played.history.hand, 0..);
        let moments = end
            .moments()
            .into_iter()
            .map(|(hand, event)| (hand, Some(event.clone())));
        let steps = moments
            .chain([(end.clone(), None)])
            .map(|(hand, event)| Step {
                turn: (hand.next() == Next::Act(played.hero) && event.is_some())
                    .then(|| turns.next())
                    .flatten(),
                hand,
                event,
            });
        let mut walk = Walk {
            index,
            steps: steps.collect(),
            played,
            at: 0,
            seeks_worst: false,
            equities: [None; MAX_SEATS],
        };
        walk.go_to_turn(turn.unwrap_or(0));
        walk.seeks_worst = turn.is_none();
        walk
    }

    pub fn go_to(&mut self, step: usize) {
        (self.at, self.seeks_worst) = (step.min(self.steps.len() - 1), false);
        let hand = &self.steps[self.at].hand;
        let live = Some(hand.live()).filter(|live| live.len() > 1 && hand.next() != Next::Over);
        let shares = live.and_then(|live| pot_shares(hand, live, live, hand.board()));
        self.equities = [None; MAX_SEATS];
        for seat in hand.live().iter() {
            self.equities[seat.index()] = shares.map(|shares| 100.0 * shares[seat.index()]);
        }
    }

    fn go_to_turn(&mut self, turn: usize) {
        self.go_to(
            self.steps
                .iter()
                .position(|step| step.turn == Some(turn))
                .unwrap_or(0),
        );
    }

    pub fn step(&mut self, by: isize) {
        self.go_to(self.at.saturating_add_signed(by));
    }

    /// Goes to the hero's next decision or the one before, round the ends.
    pub fn step_decision(&mut self, forward: bool) {
        let count = self.steps.len();
        let mut others =
            (1..=count).map(|far| (self.at + if forward { far } else { count - far }) % count);
        self.go_to(
            others
                .find(|&at| self.steps[at].turn.is_some())
                .unwrap_or(self.at),
        );
    }

    pub fn take_grades(&mut self, grades: &[Grade]) {
        if let Some(worst) = worst_of(grades).filter(|_| self.seeks_worst) {
            self.go_to_turn(worst.turn);
        }
    }

    /// The hero's decision at this step, or else the last one before it, or else the first.
    pub fn decision(&self) -> Option<&Hand> {
        let (earlier, later) = self.steps.split_at(self.at + 1);
        earlier
            .iter()
            .rev()
            .chain(later)
            .find(|step| step.turn.is_some())
            .map(|step| &step.hand)
    }

    pub fn draw(
        &self,
        canvas: &mut Canvas,
        grades: Option<&[Grade]>,
        targets: &mut Targets<usize>,
    ) {
        let (width, height, played, step) = (
            canvas.width(),
            canvas.height(),
            &self.played,
            &self.steps[self.at],
        );
        let grade_at = |step: &Step| grades?.iter().find(|grade| Some(grade.turn) == step.turn);
        let side = if width >= 76 {
            (width / 4).clamp(24, 40)
        } else {
            0
        };
        let lower = (height * 2 / 5).clamp(8, 12);
        let (main, upper) = (width - side, height - lower);

        let title = format!(
            "Hand {} · {} · {:+.1} bb",
            played.number(),
            tables::name(played.player()),
            played.net()
        );
        let felt = hand::felt(&step.hand, played.hero, step.hand.live(), self.equities);
        felt.draw(&mut canvas.boxed(&title, 0, 0, main, upper));

        let line = &mut canvas.boxed("Actions", main, 0, side, upper);
        for (y, at) in (0..).zip(window(self.at, self.steps.len(), line.height())) {
            targets.add(line.rect(0, y, line.width(), 1), at);
            self.draw_step(
                &mut line.part(0, y, line.width(), 1),
                at,
                grade_at(&self.steps[at]),
            );
        }

        let pane = &mut canvas.boxed("", 0, upper - 1, width, lower + 1);
        let Some(grade) = grade_at(step) else {
            return pane.notice(match (step.turn, grades) {
                (Some(_), None) => "Grading…",
                (Some(_), Some(_)) => "This decision has no grade.",
                (None, _) => "n goes to the next decision.",
            });
        };
        let left = (pane.width() / 2).clamp(28, 44);
        hand::grade(&mut pane.part(0, 0, left, pane.height()), grade);
        let words = &mut pane.part(left + 3, 0, pane.width() - left - 3, pane.height());
        let mut y = words.paragraph(0, &grade.reason, PLAIN);
        if let Some(thought) = played
            .history
            .thoughts
            .iter()
            .find(|it| it.turn == grade.turn && it.reason != grade.reason)
        {
            y = words.paragraph(y, &format!("The bot: {}", thought.reason), PLAIN);
        }
        words.paragraph(y, &format!("{}.", grade.basis), words.theme.muted());
    }

    fn draw_step(&self, row: &mut Canvas, at: usize, grade: Option<&Grade>) {
        let Step { hand, event, turn } = &self.steps[at];
        let style = match turn {
            _ if at == self.at => row.theme.selected(),
            Some(_) => BOLD,
            None => PLAIN,
        };
        if let Some((sign, ink)) = grade.map(|grade| mark(grade.verdict)) {
            row.text(0, 0, sign, row.theme.ink(ink).bold());
        }
        match (hand.next(), event) {
            (_, Some(Event::Dealt(board))) => {
                let x = row.text(2, 0, "deal", style) + 1;
                cards::inline(row, x, 0, board[hand.board().len()..].iter().copied())
            }
            (Next::Act(seat), Some(event)) if let Some(taken) = Taken::of_event(hand, event) => row
                .fit(
                    2,
                    0,
                    row.width(),
                    &format!("{} {taken}", position(hand, seat)),
                    style,
                ),
            (Next::Over, _) => row.text(2, 0, "the end", style),
            _ => row.text(2, 0, "no more was seen", style),
        };
    }
}
